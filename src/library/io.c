/* Bytes and numbers in and out, for all the libraries. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "library/tables.h"

enum { LONGEST_NUMBER = 1000 };

static Channels *channels_of(const Call *call)
{
    return &call_origin(call)->machine->channels;
}

static void notice_interrupt(const Call *call)
{
    if (call_origin(call)->machine->is_interrupted)
        fault_no_room(call_origin(call), call->sp);
}

void put_bytes(const Call *call, int64_t channel, const char *bytes, size_t length)
{
    if (!channel_write(channels_of(call), channel, bytes, length))
        fault_channel(call_origin(call), call->sp);
}

void put_string(const Call *call, int64_t channel, String string)
{
    put_bytes(call, channel, string.bytes, string.length);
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

void put_blanks(const Call *call, int64_t channel, int64_t count)
{
    enum { MOST_BLANKS = 1000000 };

    if (count > MOST_BLANKS)
        fault(call_origin(call), call->sp, "a width of %" PRId64 " is past the limit of %d", count,
              MOST_BLANKS);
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

int get_byte(const Call *call, int64_t channel)
{
    int byte = channel_read(channels_of(call), channel);

    if (byte == CHANNEL_FAILED)
        fault_channel(call_origin(call), call->sp);
    notice_interrupt(call);
    return byte;
}

typedef struct {
    char bytes[LONGEST_NUMBER + 1];
    size_t length;
} Item;

static bool drop_suffix(Item *item, const char *suffix)
{
    size_t length = strlen(suffix);

    if (item->length < length || memcmp(item->bytes + item->length - length, suffix, length) != 0)
        return false;
    item->length -= length;
    return true;
}

/* Skips white space, reads up to the next, and consumes that. */
static void get_item(const Call *call, int64_t channel, Item *item)
{
    /* The byte-order mark, and the no-break and ideographic spaces. */
    static const char *const blanks[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE3\x80\x80"};

    for (int byte; item->length < LONGEST_NUMBER && (byte = get_byte(call, channel)) != EOF;) {
        bool is_blank = byte == ' ' || (byte >= '\t' && byte <= '\r');

        if (!is_blank)
            item->bytes[item->length++] = (char)byte;
        for (size_t i = 0; byte >= 0x80 && i < COUNT_OF(blanks); i++)
            is_blank = is_blank || drop_suffix(item, blanks[i]);
        if (is_blank && item->length) {
            channels_of(call)->open[channel].skips_line_feed = byte == '\r';
            break;
        }
    }
    item->bytes[item->length] = '\0';
}

static bool take(const char **from, const char *spelling, char **to, const char *meaning)
{
    if (strncmp(*from, spelling, strlen(spelling)) != 0)
        return false;
    *from += strlen(spelling);
    *to = stpcpy(*to, meaning);
    return true;
}

static void take_sign(const char **from, char **to)
{
    if (!take(from, "+", to, "") && !take(from, "-", to, "-"))
        take(from, "−", to, "-");
}

static bool take_digits(const char **from, char **to)
{
    const char *start = *from;

    while (**from >= '0' && **from <= '9')
        *(*to)++ = *(*from)++;
    return *from > start;
}

/* Rewrites an ALGOL numeral as C's, since strtod would take "0x10" and "nan" too. False if it is none. */
static bool translate(const Item *item, Type type, char *to)
{
    const char *from = item->bytes;

    take_sign(&from, &to);

    bool is_sound = take_digits(&from, &to);
    if (type == TYPE_REAL) {
        bool has_point = take(&from, ".", &to, ".");

        is_sound = take_digits(&from, &to) || is_sound;

        const char *ten = is_sound ? "e" : "1e";
        if ((is_sound || !has_point) &&
            (take(&from, "#", &to, ten) || take(&from, "⏨", &to, ten) ||
             (is_sound && (take(&from, "e", &to, ten) || take(&from, "E", &to, ten))))) {
            take_sign(&from, &to);
            is_sound = take_digits(&from, &to);
        }
    }
    *to = '\0';
    return is_sound && from == item->bytes + item->length;
}

static _Noreturn void fault_item(const Call *call, const Item *item, const char *complaint)
{
    const char *shown =
        arena_excerpt(call_origin(call)->machine->diags->arena, (String){item->bytes, item->length}, 40);

    if (memchr(item->bytes, ',', item->length))
        complaint = "has a comma; numbers are separated by blanks, and a fraction follows a point";
    else if (memchr(item->bytes, '\0', item->length))
        complaint = "has NUL bytes, as UTF-16 does; data must be UTF-8";
    fault(call_origin(call), call->sp, "'%s' read '%s', which %s", call->builtin->name, shown, complaint);
}

Value get_number(const Call *call, int64_t channel, Type type)
{
    Item item = {0};
    char numeral[LONGEST_NUMBER + 4];
    Value value = {.type = type};

    get_item(call, channel, &item);
    if (!item.length)
        fault(call_origin(call), call->sp, "'%s' found the end of the input on channel %" PRId64,
              call->builtin->name, channel);
    if (item.length == LONGEST_NUMBER)
        fault_item(call, &item, "is too long for a number");
    if (!translate(&item, type, numeral))
        fault_item(call, &item, type == TYPE_REAL ? "is not a number" : "is not an integer");
    errno = 0;
    if (type == TYPE_REAL)
        value.cell.real = strtod(numeral, NULL);
    else
        value.cell.integer = strtoll(numeral, NULL, 10);
    if (type == TYPE_REAL ? isinf(value.cell.real) : errno == ERANGE)
        fault_item(call, &item, "is too large");
    return value;
}
