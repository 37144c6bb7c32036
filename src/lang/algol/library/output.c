/* Writing bytes, numbers and layouts. */
#include <inttypes.h>
#include <string.h>

#include "base/number.h"
#include "lang/algol/library/tables.h"
#include "lang/algol/syntax/cursor.h"

enum { MOST_REPEATS = 1000000 };

void put_string(const Call *call, int64_t channel, String string)
{
    const DialectRules *dialect = call_dialect(call);

    if (dialect->write)
        dialect->write(call, channel, string);
    else
        stream_put(call_origin(call), call->sp, output_channel(call, channel), string);
}

void put_bytes(const Call *call, int64_t channel, const char *bytes, size_t length)
{
    put_string(call, channel, (String){bytes, length});
}

void put_text(const Call *call, int64_t channel, const char *text)
{
    put_bytes(call, channel, text, strlen(text));
}

void put_format(const Call *call, int64_t channel, const char *format, ...)
{
    char text[512]; /* the largest real has 309 digits */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    put_text(call, channel, text);
}

static void check_repeats(const Call *call, int64_t count)
{
    if (count > MOST_REPEATS)
        fault(call_origin(call), call->sp, "a width of %" PRId64 " is past the limit of %d", count,
              MOST_REPEATS);
}

void put_repeated(const Call *call, int64_t channel, String string, int64_t count)
{
    check_repeats(call, count);
    for (; count > 0 && string.length; count--) {
        call_poll(call);
        put_string(call, channel, string);
    }
}

void put_blanks(const Call *call, int64_t channel, int64_t count)
{
    check_repeats(call, count);
    for (; count > 0; count -= 256)
        put_format(call, channel, "%*s", count < 256 ? (int)count : 256, "");
}

void put_value(const Call *call, int64_t channel, Value value)
{
    if (value.type == TYPE_INTEGER)
        put_format(call, channel, "%" PRId64, value.cell.integer);
    else if (value.type == TYPE_REAL)
        put_text(call, channel, numeral_rounded(value.cell.real, 12).chars);
    else if (value.type == TYPE_BOOLEAN)
        put_text(call, channel, value.cell.integer ? "true" : "false");
    else
        fault(call_origin(call), call->sp, "%s cannot be printed", kind_description(KIND_SIMPLE, value.type));
}

bool put_picture(const Call *call, int64_t channel, Picture *picture, Value number, const char *ten)
{
    if (!picture_fill(picture, number))
        return false;

    size_t before_ten = strcspn(picture->columns, "E");
    put_bytes(call, channel, picture->columns, before_ten);
    if (before_ten < picture->length) {
        put_text(call, channel, ten);
        put_text(call, channel, picture->columns + before_ten + 1);
    }
    return true;
}

void put_character(const Call *call, int64_t channel, String string, int64_t place)
{
    if (place < 1 || (uint64_t)place > string.length)
        fault(call_origin(call), call->sp, "'%s' is asked for character %" PRId64 " of a string of %zu",
              call->builtin->name, place, string.length);
    put_bytes(call, channel, &string.bytes[place - 1], 1);
}

/* The cursor stands after the opening quote of an inner string. Other characters are written as they are. */
static void put_inner_string(const Call *call, int64_t channel, Cursor *cursor)
{
    for (int64_t count = -1; cursor_peek(*cursor) != END_OF_TEXT && !cursor_take_bytes(cursor, "’");) {
        size_t start = cursor->offset;
        int32_t character = cursor_next(cursor), letter = character | 0x20;
        String text = {cursor->text.bytes + start, cursor->offset - start};

        if (is_digit(character)) {
            count = (count < 0 ? 0 : 10 * count) + character - '0';
            check_repeats(call, count);
        } else if (!is_blank(character)) {
            if (letter == 'c' || letter == 's' || letter == 'p')
                text = string_of(letter == 'c' ? "\n" : letter == 's' ? " " : "\f");
            put_repeated(call, channel, text, count < 0 ? 1 : count);
            count = -1;
        }
    }
}

void put_with_layout(const Call *call, int64_t channel, String string)
{
    Cursor cursor = {string, 0};

    while (cursor.offset < string.length) {
        if (cursor_take_bytes(&cursor, "‘"))
            put_inner_string(call, channel, &cursor);
        else
            put_bytes(call, channel, &string.bytes[cursor.offset++], 1);
    }
}
