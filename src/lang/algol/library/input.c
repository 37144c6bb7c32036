/* Reading bytes, numbers and Boolean values. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lang/algol/library/tables.h"

enum { LONGEST_NUMBER = 1000, CTRL_Z = 0x1A }; /* MS-DOS ended a file with Ctrl-Z */

int get_byte(const Call *call, int64_t channel)
{
    LibraryState *state = library_state(call);

    channel = input_channel(call, channel);
    if (channel >= 0 && channel < CHANNEL_COUNT && state->inputs[channel].is_peeked) {
        state->inputs[channel].is_peeked = false;
        return state->inputs[channel].last_byte;
    }

    int byte = channel_read(call_channels(call), channel);
    if (byte == CHANNEL_FAILED)
        fault_channel(call_origin(call), call->sp);
    call_poll(call);
    state->inputs[channel].last_byte = byte;
    return byte;
}

int peek_byte(const Call *call, int64_t channel)
{
    int byte = get_byte(call, channel);

    library_state(call)->inputs[input_channel(call, channel)].is_peeked = byte != EOF;
    return byte;
}

static _Noreturn void fault_end_of_input(const Call *call, int64_t channel)
{
    fault(call_origin(call), call->sp, "'%s' found the end of the input on channel %" PRId64,
          call->builtin->name, channel);
}

int get_character(const Call *call, int64_t channel)
{
    int byte = get_byte(call, channel);

    if (byte == EOF)
        fault_end_of_input(call, channel);
    return byte;
}

/* The text of one number in the data. */
typedef struct {
    char bytes[LONGEST_NUMBER + 1];
    size_t length;
} InputItem;

static bool drop_suffix(InputItem *item, const char *suffix)
{
    size_t length = strlen(suffix);

    if (item->length < length || memcmp(item->bytes + item->length - length, suffix, length) != 0)
        return false;
    item->length -= length;
    return true;
}

/* Skips separators, and then reads up to the next separator. That separator is read too. */
static void get_item(const Call *call, int64_t channel, InputItem *item)
{
    /* The byte-order mark, the no-break space and the ideographic space. */
    static const char *const blanks[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE3\x80\x80"};
    const DialectRules *dialect = call_dialect(call);

    for (int byte; item->length < LONGEST_NUMBER && (byte = get_byte(call, channel)) != EOF;) {
        bool separates = byte == ' ' || byte == CTRL_Z || (byte >= '\t' && byte <= '\r') ||
                         (byte && dialect->separators && strchr(dialect->separators, byte));

        if (dialect->numbers_hold_blanks && (byte == ' ' || byte == '\t'))
            continue;
        if (!separates)
            item->bytes[item->length++] = (char)byte;
        for (size_t i = 0; byte >= 0x80 && i < COUNT_OF(blanks); i++)
            separates = separates || drop_suffix(item, blanks[i]);
        if (separates && item->length) {
            call_channels(call)->open[input_channel(call, channel)].skips_line_feed = byte == '\r';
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
static bool translate(const InputItem *item, Type type, const char *dialect_ten, char *to)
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

typedef enum { ITEM_TOO_LONG, ITEM_NO_NUMBER, ITEM_NO_INTEGER, ITEM_TOO_LARGE } ItemProblem;

static _Noreturn void fault_item(const Call *call, const InputItem *item, ItemProblem problem)
{
    const EventOrigin *origin = call_origin(call);
    const char *name = call->builtin->name, *shown = call_excerpt(call, (String){item->bytes, item->length});

    if (memchr(item->bytes, ',', item->length))
        fault(origin, call->sp,
              "'%s' read '%s', which has a comma; numbers are separated by blanks, and a fraction follows a "
              "point",
              name, shown);
    if (memchr(item->bytes, '\0', item->length))
        fault(origin, call->sp, "'%s' read '%s', which has NUL bytes, as UTF-16 does; data must be UTF-8",
              name, shown);
    fault(origin, call->sp,
          problem == ITEM_TOO_LONG     ? _("'%s' read '%s', which is too long for a number")
          : problem == ITEM_NO_NUMBER  ? _("'%s' read '%s', which is not a number")
          : problem == ITEM_NO_INTEGER ? _("'%s' read '%s', which is not an integer")
                                       : _("'%s' read '%s', which is too large"),
          name, shown);
}

Value get_number(const Call *call, int64_t channel, Type type)
{
    InputItem item = {0};
    char numeral[LONGEST_NUMBER + 4];
    Value value = {.type = type};

    get_item(call, channel, &item);
    if (!item.length)
        fault_end_of_input(call, channel);
    if (item.length == LONGEST_NUMBER)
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
    InputItem item = {0};
    char letters[LONGEST_NUMBER + 1], *end = letters;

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
