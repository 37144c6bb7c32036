/* scanf and its kin (C99 7.19.6.2). The host finds the value of a number, after its text has been read here.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lang/c/library/conversion.h"
#include "lang/streams.h"

typedef struct {
    FormatActuals actuals;
    CStream *stream;
    BytePointer string;
    uint64_t taken, end_of_field;
    DataItem item;
} Scanner;

static bool is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* EOF also at the end of the field. */
static int peek(const Scanner *scanner)
{
    if (scanner->taken == scanner->end_of_field)
        return EOF;
    if (scanner->stream)
        return c_peek(scanner->actuals.call, scanner->stream);

    int byte = c_byte_at(scanner->actuals.call, scanner->string, scanner->taken);
    return byte ? byte : EOF;
}

static char take(Scanner *scanner)
{
    int byte = scanner->stream ? c_read(scanner->actuals.call, scanner->stream) : peek(scanner);

    scanner->taken++;
    return (char)byte;
}

static void skip_space(Scanner *scanner)
{
    while (is_space(peek(scanner)))
        take(scanner);
}

/* Adds the next byte to the item, if it is one of these. Case does not matter. */
static bool take_one_of(Scanner *scanner, const char *bytes)
{
    int byte = peek(scanner);

    if (byte <= 0 || byte >= 0x80 || !strchr(bytes, tolower(byte)) || scanner->item.length == LONGEST_ITEM)
        return false;
    scanner->item.bytes[scanner->item.length++] = take(scanner);
    scanner->item.bytes[scanner->item.length] = '\0';
    return true;
}

static bool take_digits(Scanner *scanner, int base)
{
    size_t start = scanner->item.length;

    while (take_one_of(scanner, base == 8 ? "01234567" : base == 10 ? "0123456789" : "0123456789abcdef"))
        continue;
    return scanner->item.length > start;
}

static bool take_word(Scanner *scanner, const char *word)
{
    while (*word && take_one_of(scanner, (char[]){*word, '\0'}))
        word++;
    return !*word;
}

static BytePointer next_address(Scanner *scanner, Conversion conversion)
{
    return next_format_actual(&scanner->actuals, conversion, DATA_POINTER, 0).integer;
}

static bool scan_integer(Scanner *scanner, Conversion conversion, BytePointer to)
{
    int base = conversion.letter == 'o' ? 8 : strchr("xXp", conversion.letter) ? 16 : 10;

    take_one_of(scanner, "+-");

    bool has_zero = take_one_of(scanner, "0");
    if (has_zero && (base == 16 || conversion.letter == 'i'))
        base = take_one_of(scanner, "x") || base == 16 ? 16 : 8;
    if (!take_digits(scanner, base) && !has_zero)
        return false;
    if (!conversion.is_skipped)
        c_put_integer(scanner->actuals.call, to, conversion.letter == 'p' ? 0 : conversion_size(conversion),
                      strchr("di", conversion.letter) ? strtoll(scanner->item.bytes, NULL, base)
                                                      : (int64_t)strtoull(scanner->item.bytes, NULL, base));
    return true;
}

static bool take_real_item(Scanner *scanner)
{
    take_one_of(scanner, "+-");
    if (take_one_of(scanner, "n"))
        return take_word(scanner, "an");
    if (take_one_of(scanner, "i"))
        return take_word(scanner, "nf") && (!take_one_of(scanner, "i") || take_word(scanner, "nity"));

    bool has_digits = take_one_of(scanner, "0");
    int base = has_digits && take_one_of(scanner, "x") ? 16 : 10;
    has_digits |= take_digits(scanner, base);
    if (take_one_of(scanner, "."))
        has_digits |= take_digits(scanner, base);
    if (has_digits && take_one_of(scanner, base == 16 ? "p" : "e")) {
        take_one_of(scanner, "+-");
        take_digits(scanner, 10);
    }
    return has_digits;
}

static bool scan_real(Scanner *scanner, Conversion conversion, BytePointer to)
{
    const PrimitiveCall *call = scanner->actuals.call;
    bool is_double = conversion.length == 'l';

    if (!take_real_item(scanner))
        return false;
    if (!conversion.is_skipped)
        bytes_assign(user_of(call), to, c_scalar_type(call, DATA_REAL, is_double ? 8 : 4),
                     (Cell){.real = is_double ? strtod(scanner->item.bytes, NULL)
                                              : strtof(scanner->item.bytes, NULL)});
    return true;
}

static bool is_in_set(String set, int byte)
{
    const uint8_t *members = (const uint8_t *)set.bytes;
    bool is_negated = members[0] == '^';

    for (size_t i = is_negated; i < set.length; i++) {
        size_t first = i;

        i += i + 2 < set.length && members[i + 1] == '-' ? 2 : 0;
        if (members[first] <= byte && byte <= members[i])
            return !is_negated;
    }
    return is_negated;
}

static bool scan_characters(Scanner *scanner, Conversion conversion, BytePointer to)
{
    const PrimitiveCall *call = scanner->actuals.call;
    uint64_t length = 0;

    for (int byte; (byte = peek(scanner)) != EOF; length++) {
        if (conversion.letter == 's' ? is_space(byte)
                                     : conversion.letter == '[' && !is_in_set(conversion.set, byte))
            break;
        c_put_bytes(call, to, length, (String){&(char){take(scanner)}, !conversion.is_skipped});
    }
    if (length && conversion.letter != 'c' && !conversion.is_skipped)
        c_put_string(call, to, length, (String){0});
    return length;
}

static bool scan_field(Scanner *scanner, Conversion conversion)
{
    BytePointer to = conversion.is_skipped ? 0 : next_address(scanner, conversion);

    if (conversion.letter == 'n') {
        if (!conversion.is_skipped)
            c_put_integer(scanner->actuals.call, to, conversion_size(conversion), (int64_t)scanner->taken);
        return true;
    }
    if (!strchr("c[", conversion.letter))
        skip_space(scanner);
    if (conversion.width > 0 || conversion.letter == 'c')
        scanner->end_of_field = scanner->taken + (conversion.width > 0 ? (uint64_t)conversion.width : 1);
    scanner->item.length = 0;

    bool fits = strchr("cs[", conversion.letter)                ? scan_characters(scanner, conversion, to)
                : conversion_class(conversion) == CONVERTS_REAL ? scan_real(scanner, conversion, to)
                                                                : scan_integer(scanner, conversion, to);
    scanner->end_of_field = UINT64_MAX;
    return fits;
}

static bool match(Scanner *scanner, char byte)
{
    if (peek(scanner) != (uint8_t)byte)
        return false;
    take(scanner);
    return true;
}

int64_t c_scan(FormatActuals actuals, CStream *stream, BytePointer string)
{
    Scanner scanner = {actuals, stream, string, .end_of_field = UINT64_MAX};
    int64_t assigned = 0;
    bool fits = true;

    for (const char **format = &scanner.actuals.format; fits && **format;) {
        if (is_space(**format)) {
            skip_space(&scanner);
            ++*format;
        } else if (**format != '%') {
            fits = match(&scanner, *(*format)++);
        } else {
            Conversion conversion = next_conversion(&scanner.actuals, true);

            if (conversion.letter == '%')
                skip_space(&scanner);
            fits = conversion.letter == '%' ? match(&scanner, '%') : scan_field(&scanner, conversion);
            assigned += fits && !conversion.is_skipped && !strchr("n%", conversion.letter);
        }
    }
    return !fits && !assigned && peek(&scanner) == EOF ? EOF : assigned;
}
