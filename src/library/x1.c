/* The procedures of the Mathematical Centre's system for the Electrologica X1. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "eval/binding.h"
#include "eval/probes.h"
#include "library/tables.h"

/* More digits than any real has before or after its point, so that printf writes it exactly. */
enum { EXACT_DIGITS = 1100, MOST_DIGITS = 100 };

static void nlcr(Call *call)
{
    put_text(call, CHANNEL_OUTPUT, "\n");
}

static void tab(Call *call)
{
    put_text(call, CHANNEL_OUTPUT, "\t");
}

static void space(Call *call)
{
    put_blanks(call, CHANNEL_OUTPUT, take_integer(call));
}

static void printtext(Call *call)
{
    put_string(call, CHANNEL_OUTPUT, take_string(call));
}

static void read_number(Call *call)
{
    call->result = get_number(call, CHANNEL_INPUT, TYPE_REAL).cell;
}

static void sum(Call *call)
{
    const Machine *machine = call_origin(call)->machine;
    const Actual *counter = take_actual(call);
    int64_t first = take_integer(call), last = take_integer(call);
    const Actual *expr = take_actual(call);

    for (int64_t i = first; i <= last; i++) {
        if (machine->is_interrupted)
            fault_no_room(call_origin(call), call->sp);
        if (machine->limits.steps)
            count_thunk(call->node, call->sp);
        call_assign(call, counter, integer_value(i));
        call->result.real += actual_value(call->node, call->sp, expr, TYPE_REAL).cell.real;
        if (i == INT64_MAX)
            break;
    }
}

static void even(Call *call)
{
    call->result.integer = take_integer(call) % 2 ? -1 : 1;
}

/* Keeps the first `count` digits, rounding halves up, which printf would round to even.
 * The first digit is a spare 0, to take any carry. */
static void round_digits(char *digits, size_t count)
{
    bool carries = digits[count] >= '5';

    digits[count] = '\0';
    for (; carries; count--) {
        carries = digits[count - 1] == '9';
        digits[count - 1] = (char)(carries ? '0' : digits[count - 1] + 1);
    }
}

static void put_floating(const Call *call, int64_t count, int64_t exponent_width, double x)
{
    char digits[EXACT_DIGITS + 16];

    if (!isfinite(x)) {
        put_format(call, CHANNEL_OUTPUT, "%s ", numeral_rounded(x, 1).chars);
        return;
    }
    if (count < 1 || count > MOST_DIGITS || exponent_width < 1 || exponent_width > MOST_DIGITS) {
        count = 13;
        exponent_width = 3;
    }
    snprintf(digits, sizeof digits, "%.*e", EXACT_DIGITS, fabs(x));

    long exponent = x == 0 ? 0 : strtol(strchr(digits, 'e') + 1, NULL, 10) + 1;
    digits[1] = digits[0];
    digits[0] = '0';
    round_digits(digits, (size_t)count + 1);

    bool carried = digits[0] != '0';
    exponent += carried;
    put_format(call, CHANNEL_OUTPUT, "%c.%.*s⏨%c%*ld ", x < 0 ? '-' : '+', (int)count, digits + !carried,
               exponent < 0 ? '-' : '+', (int)exponent_width, labs(exponent));
}

static void put_fixed(Call *call, bool has_sign)
{
    int64_t before = take_integer(call), after = take_integer(call);
    double x = take_real(call);
    char digits[2 * EXACT_DIGITS];

    if (isfinite(x) && before >= 0 && before <= MOST_DIGITS && after >= 0 && after <= MOST_DIGITS &&
        before + after > 0) {
        snprintf(digits, sizeof digits, "0%.*f", EXACT_DIGITS, fabs(x));

        char *point = strchr(digits, '.');
        const char *first = digits;
        memmove(point, point + 1, strlen(point));
        round_digits(digits, (size_t)(point - digits + after));
        while (*first == '0' && first < point - (before > 0))
            first++;
        if (point - first <= before) {
            put_format(call, CHANNEL_OUTPUT, "%c%*.*s%s%s ",
                       !has_sign ? ' '
                       : x < 0   ? '-'
                                 : '+',
                       (int)before, (int)(point - first), first, after ? "." : "", point);
            return;
        }
    }
    put_floating(call, 13, 3, x);
}

static void fixt(Call *call)
{
    put_fixed(call, true);
}

static void absfixt(Call *call)
{
    put_fixed(call, false);
}

static void flot(Call *call)
{
    int64_t count = take_integer(call), exponent_width = take_integer(call);

    put_floating(call, count, exponent_width, take_real(call));
}

static void print(Call *call)
{
    for (const char *gap = ""; call_has_more(call); gap = " ") {
        if (peek_actual(call)->kind == KIND_STRING) {
            put_text(call, CHANNEL_OUTPUT, gap);
            printtext(call);
            continue;
        }

        Value value = take_value(call, TYPE_ANY);
        put_text(call, CHANNEL_OUTPUT, gap);
        if (value.type == TYPE_REAL)
            put_text(call, CHANNEL_OUTPUT, numeral_rounded(value.cell.real, 13).chars);
        else
            put_value(call, CHANNEL_OUTPUT, value);
    }
}

const Builtin x1_procedures[] = {
    PROCEDURE("NLCR", "", nlcr, ": writes a line end"),
    PROCEDURE("TAB", "", tab, ": writes a tab"),
    PROCEDURE("SPACE", "i", space, "(n): writes n blanks"),
    PROCEDURE("PRINTTEXT", "s", printtext, "(string): writes the string"),
    FUNCTION(TYPE_REAL, "read", "", read_number, ": the next number of the input"),
    FUNCTION(TYPE_REAL, "SUM", "viix", sum, "(i, first, last, x): the sum of x as i runs from first to last"),
    FUNCTION(TYPE_INTEGER, "EVEN", "i", even, "(n): 1 if n is even, otherwise -1"),
    PROCEDURE("FIXT", "iir", fixt,
              "(n, m, x): writes x with a sign, n digits before the point and m after it"),
    PROCEDURE("ABSFIXT", "iir", absfixt, "(n, m, x): as FIXT, with a blank for the sign"),
    PROCEDURE("FLOT", "iir", flot, "(n, m, x): writes x with n digits, and an exponent of m"),
    {0},
};

const Builtin x1_dialect[] = {
    {.name = "print",
     .parameters = "*",
     .run = print,
     .is_unpassable = true,
     .help = "(…): writes the values with a blank between them"},
    {0},
};
