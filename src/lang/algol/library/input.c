/* Reading bytes, numbers and Boolean values. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/algol/library/tables.h"

int get_byte(const Call *call, int64_t channel)
{
    LibraryState *state = library_state(call);

    channel = input_channel(call, channel);
    if (channel >= 0 && channel < CHANNEL_COUNT && state->inputs[channel].is_peeked) {
        state->inputs[channel].is_peeked = false;
        return state->inputs[channel].last_byte;
    }

    int byte = stream_get(call_origin(call), call->sp, channel);
    state->inputs[channel].last_byte = byte;
    return byte;
}

int peek_byte(const Call *call, int64_t channel)
{
    int byte = get_byte(call, channel);

    library_state(call)->inputs[input_channel(call, channel)].is_peeked = byte != EOF;
    return byte;
}

int get_character(const Call *call, int64_t channel)
{
    int byte = get_byte(call, channel);

    if (byte == EOF)
        fault_end_of_input(call, channel);
    return byte;
}

/* Skips separators, and then reads up to the next separator. That separator is read too. */
static void get_item(const Call *call, int64_t channel, DataItem *item)
{
    const DialectRules *dialect = call_dialect(call);
    bool is_complete = false;
    int byte = EOF;

    while (!is_complete) {
        byte = get_byte(call, channel);
        if (!dialect->numbers_hold_blanks || (byte != ' ' && byte != '\t'))
            is_complete = item_takes(
                item, byte > 0 && dialect->separators && strchr(dialect->separators, byte) ? ' ' : byte);
    }
    call_channels(call)->open[input_channel(call, channel)].skips_line_feed = byte == '\r';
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
    if (!take(from, "+", to, "") && !take(from, "-", to, "-") && !take(from, "−", to, "-"))
        take(from, "–", to, "-");
}

static bool take_digits(const char **from, char **to)
{
    const char *start = *from;

    while (**from >= '0' && **from <= '9')
        *(*to)++ = *(*from)++;
    return *from > start;
}

/* Rewrites an ALGOL number in the form of C. Returns false if the item is not a number.
 * strtod alone would also accept "0x10" and "nan". */
static bool translate(const DataItem *item, Type type, const char *dialect_ten, char *to)
{
    const char *from = item->bytes;

    take_sign(&from, &to);

    bool is_valid = take_digits(&from, &to);
    if (type == TYPE_REAL) {
        bool has_point = take(&from, ".", &to, ".");

        is_valid = take_digits(&from, &to) || is_valid;

        const char *ten = is_valid ? "e" : "1e";
        if ((is_valid || !has_point) &&
            (take(&from, "#", &to, ten) || take(&from, "⏨", &to, ten) ||
             (dialect_ten && take(&from, dialect_ten, &to, ten)) ||
             (is_valid && (take(&from, "e", &to, ten) || take(&from, "E", &to, ten))))) {
            take_sign(&from, &to);
            is_valid = take_digits(&from, &to);
        }
    }
    *to = '\0';
    return is_valid && from == item->bytes + item->length;
}

Value get_number(const Call *call, int64_t channel, Type type)
{
    DataItem item = {0};
    char numeral[LONGEST_ITEM + 4];
    Value value = {.type = type};

    get_item(call, channel, &item);
    if (!item.length)
        fault_end_of_input(call, channel);
    if (item.length == LONGEST_ITEM)
        fault_item(call, &item, ITEM_TOO_LONG);
    if (!translate(&item, type, call_dialect(call)->ten, numeral))
        fault_item(call, &item, type == TYPE_REAL ? ITEM_NO_NUMBER : ITEM_NO_INTEGER);
    errno = 0;
    if (type == TYPE_REAL)
        value.cell.real = strtod(numeral, NULL);
    else
        value.cell.integer = strtoll(numeral, NULL, 10);
    if (type == TYPE_REAL ? isinf(value.cell.real) : errno == ERANGE)
        fault_item(call, &item, ITEM_TOO_LARGE);
    return value;
}

Value get_boolean(const Call *call, int64_t channel)
{
    DataItem item = {0};
    char letters[LONGEST_ITEM + 1], *end = letters;

    get_item(call, channel, &item);
    if (!item.length)
        fault_end_of_input(call, channel);
    for (size_t i = 0; i < item.length; i++) {
        if (!strchr("'\"_!\xCC\xB2", item.bytes[i]))
            *end++ = item.bytes[i];
    }
    *end = '\0';
    if (strcasecmp(letters, "true") != 0 && strcasecmp(letters, "false") != 0)
        fault(call_origin(call), call->sp, "'%s' read '%s', which is not true or false", call->builtin->name,
              call_excerpt(call, (String){item.bytes, item.length}));
    return (Value){.type = TYPE_BOOLEAN, .cell.integer = strcasecmp(letters, "true") == 0};
}
