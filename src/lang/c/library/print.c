/* printf and its kin (C99 7.19.6.1). The host writes the digits of a number, and the rest is done here. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lang/c/library/conversion.h"

typedef struct {
    FormatActuals actuals;
    CStream *stream;
    BytePointer buffer;
    uint64_t room, sent;
    Text *text; /* what is not sent yet. A call that faults prints nothing, unless it is very long. */
} Printer;

static void send(Printer *printer, bool is_last)
{
    const PrimitiveCall *call = printer->actuals.call;
    String text = text_string(printer->text);
    uint64_t most = printer->room ? printer->room - 1 : 0, done = printer->sent < most ? printer->sent : most;

    printer->sent += text.length;
    if (printer->stream) {
        c_write(call, printer->stream, text);
    } else if (printer->room) {
        text.length = text.length < most - done ? text.length : (size_t)(most - done);
        (is_last ? c_put_string : c_put_bytes)(call, printer->buffer, done, text);
    }
    text_truncate(printer->text, 0);
    fault_if_interrupted(call->origin, call->sp);
}

/* Widens the field that starts at `start`. Zeros go after its sign and its 0x, which take `prefix` bytes. */
static void pad(Text *text, size_t start, size_t prefix, Conversion conversion)
{
    size_t length = text->length - start;

    if (conversion.width <= 0 || (size_t)conversion.width <= length)
        return;

    size_t gap = (size_t)conversion.width - length;
    text_add_blanks(text, gap);
    if (conversion.is_left)
        return;
    prefix = conversion.has_zeros ? prefix : 0;
    memmove(text->bytes + start + prefix + gap, text->bytes + start + prefix, length - prefix);
    memset(text->bytes + start + prefix, conversion.has_zeros ? '0' : ' ', gap);
}

static void add_sign(Text *text, bool is_negative, Conversion conversion)
{
    text_add(text, is_negative ? "-" : conversion.has_plus ? "+" : conversion.has_blank ? " " : "");
}

/* These three return the length of the prefix. */
static size_t print_integer(Printer *printer, Conversion *conversion)
{
    Text *text = printer->text;
    int32_t size = c_scalar_type(printer->actuals.call, DATA_INTEGER, conversion_size(*conversion))->size;
    int unused = 64 - 8 * size, digits = conversion->precision < 0 ? 1 : conversion->precision;
    uint64_t top =
        (uint64_t)next_format_actual(&printer->actuals, *conversion, DATA_INTEGER, size < 4 ? 4 : size)
            .integer
        << unused;
    bool is_signed = conversion->letter == 'd' || conversion->letter == 'i',
         is_negative = is_signed && top >> 63;
    uint64_t magnitude = (is_negative ? -top : top) >> unused;
    size_t start = text->length;

    conversion->has_zeros &= conversion->precision < 0;
    if (is_signed)
        add_sign(text, is_negative, *conversion);
    if (tolower(conversion->letter) == 'x' && conversion->is_alternate && magnitude)
        text_add(text, "0x");

    size_t prefix = text->length - start;
    if (conversion->letter == 'o')
        text_format(text, conversion->is_alternate ? "%#.*" PRIo64 : "%.*" PRIo64, digits, magnitude);
    else
        text_format(text, tolower(conversion->letter) == 'x' ? "%.*" PRIx64 : "%.*" PRIu64, digits,
                    magnitude);
    return prefix;
}

static size_t print_real(Printer *printer, Conversion *conversion)
{
    Text *text = printer->text;
    double value = next_format_actual(&printer->actuals, *conversion, DATA_REAL, 8).real;
    bool has_point = conversion->is_alternate;
    int letter = tolower(conversion->letter);
    size_t start = text->length;

    conversion->has_zeros &= isfinite(value) != 0;
    add_sign(text, signbit(value), *conversion);

    size_t prefix = text->length - start + (letter == 'a' ? 2 : 0);
    text_format(text,
                letter == 'f'   ? (has_point ? "%#.*f" : "%.*f")
                : letter == 'e' ? (has_point ? "%#.*e" : "%.*e")
                : letter == 'g' ? (has_point ? "%#.*g" : "%.*g")
                                : (has_point ? "%#.*a" : "%.*a"),
                conversion->precision, fabs(value));
    return prefix;
}

static size_t print_other(Printer *printer, Conversion *conversion)
{
    PrimitiveCall *call = printer->actuals.call;
    bool is_character = conversion->letter == 'c';
    int64_t value = next_format_actual(&printer->actuals, *conversion,
                                       is_character ? DATA_INTEGER : DATA_POINTER, is_character ? 4 : 0)
                        .integer;

    conversion->has_zeros = false;
    if (is_character) {
        text_add_bytes(printer->text, &(char){(char)value}, 1);
    } else if (conversion->letter == 'n') {
        c_put_integer(call, value, conversion_size(*conversion),
                      (int64_t)(printer->sent + printer->text->length));
    } else if (conversion->letter == 's') {
        String string = bytes_until(user_of(call), value, 0,
                                    conversion->precision < 0 ? UINT64_MAX : (uint64_t)conversion->precision);

        text_add_bytes(printer->text, string.bytes, string.length);
    } else if (value) {
        text_format(printer->text, "0x%" PRIx64, pointer_bits(value));
    } else {
        text_add(printer->text, "(nil)");
    }
    return 0;
}

static int field_from_actual(Printer *printer, Conversion conversion)
{
    const PrimitiveCall *call = printer->actuals.call;
    int32_t value = (int32_t)next_format_actual(&printer->actuals, conversion, DATA_INTEGER, 4).integer;

    if (value > FIELD_LIMIT || value < -FIELD_LIMIT)
        fault(call->origin, call->sp, "'%s' is wider than %d, which is the limit", "*", FIELD_LIMIT);
    return value;
}

static void print_field(Printer *printer, Conversion conversion)
{
    Text *text = printer->text;
    size_t start = text->length;

    if (conversion.width == FROM_ACTUAL) {
        conversion.width = field_from_actual(printer, conversion);
        conversion.is_left |= conversion.width < 0;
        conversion.width = conversion.width < 0 ? -conversion.width : conversion.width;
    }
    if (conversion.precision == FROM_ACTUAL)
        conversion.precision = field_from_actual(printer, conversion);

    size_t prefix = strchr("cnsp", conversion.letter)               ? print_other(printer, &conversion)
                    : conversion_class(conversion) == CONVERTS_REAL ? print_real(printer, &conversion)
                                                                    : print_integer(printer, &conversion);
    for (size_t i = start; isupper(conversion.letter) && i < text->length; i++)
        text->bytes[i] = (char)toupper(text->bytes[i]);
    pad(text, start, prefix, conversion);
}

int64_t c_print(FormatActuals actuals, CStream *stream, BytePointer buffer, uint64_t room)
{
    enum { LONG_TEXT = 1 << 16 };
    Printer printer = {actuals, stream, buffer, room, .text = &c_state(actuals.call)->scratch};

    text_truncate(printer.text, 0);
    for (const char **format = &printer.actuals.format; **format;) {
        size_t plain = strcspn(*format, "%");

        text_add_bytes(printer.text, *format, plain);
        *format += plain;
        if (!**format)
            break;

        Conversion conversion = next_conversion(&printer.actuals, false);
        if (conversion.letter == '%')
            text_add(printer.text, "%");
        else
            print_field(&printer, conversion);
        if (printer.text->length > LONG_TEXT)
            send(&printer, false);
    }
    send(&printer, true);
    return stream && !stream->may_write ? -1 : (int64_t)printer.sent;
}
