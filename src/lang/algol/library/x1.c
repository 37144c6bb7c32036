/* The procedures of the Mathematical Centre's system for the Electrologica X1. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "eval/binding.h"
#include "eval/probes.h"
#include "lang/algol/library/tables.h"
#include "platform/platform.h"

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
    const ClosureCode *counter = take_actual(call);
    int64_t first = take_integer(call), last = take_integer(call);
    const ClosureCode *expr = take_actual(call);

    /* Like a for statement, this leaves the counter one past the limit. */
    for (int64_t i = first;; i++) {
        call_poll(call);
        call_assign(call, counter, integer_value(i));
        if (i > last)
            break;
        if (machine->limits.steps)
            count_thunk(call->node, call->sp);
        call->result.real += actual_value(call->node, call->sp, expr, TYPE_REAL).cell.real;
        if (i == INT64_MAX)
            break;
    }
}

static void even(Call *call)
{
    call->result.integer = take_integer(call) % 2 ? -1 : 1;
}

/* The number has `count` digits and an exponent of `exponent_width`, and then a blank. */
static bool put_floating(const Call *call, int64_t count, int64_t exponent_width, Value x)
{
    Picture picture = picture_of("S.");

    if (count < 1 || count > MOST_DIGITS || exponent_width < 1 || exponent_width > MOST_DIGITS)
        return false;
    picture_add(&picture, 'D', count);
    picture_add(&picture, 'E', 1);
    picture_add(&picture, 'S', 1);
    picture_add_whole(&picture, exponent_width);
    return put_picture(call, CHANNEL_OUTPUT, &picture, x, "⏨");
}

/* A number that did not fit its layout is written with all its digits. Every number ends with a blank. */
static void finish_number(const Call *call, bool has_fitted, Value x)
{
    if (!has_fitted && !put_floating(call, 13, 3, x))
        put_value(call, CHANNEL_OUTPUT, x);
    put_text(call, CHANNEL_OUTPUT, " ");
}

static void put_fixed(Call *call, bool has_sign)
{
    int64_t before = take_integer(call), after = take_integer(call);
    double x = take_real(call);
    Picture picture = picture_of(has_sign ? "S" : "-");
    bool is_valid =
        before >= 0 && before <= MOST_DIGITS && after >= 0 && after <= MOST_DIGITS && before + after > 0;

    if (is_valid) {
        picture_add_whole(&picture, before);
        picture_add(&picture, '.', after > 0);
        picture_add(&picture, 'D', after);
    }
    finish_number(
        call, is_valid && put_picture(call, CHANNEL_OUTPUT, &picture, real_value(has_sign ? x : fabs(x)), ""),
        real_value(x));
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
    bool has_exponent_width = call_count(call) == 3;
    int64_t count = take_integer(call);
    int64_t exponent_width = has_exponent_width ? take_integer(call) : 2;
    Value x = real_value(take_real(call));

    finish_number(call, put_floating(call, count, exponent_width, x), x);
}

/* The X1's codes for the symbols that are not digits or letters. */
static const char *const symbols[] = {
    [64] = "+", "-", "×", "/", "÷", "↑",        ">",          "≥",  "=",          "≤", "<",  "≠",
    "¬",        "∧", "∨", "⊃", "≡", [87] = ",", ".",          "⏨",  ":",          ";", ":=", " ",
    [98] = "(", ")", "[", "]", "`", "'",        [118] = "\t", "\n", [121] = "\"", "?",
};

/* The codes from 0 to 62. Code 36 is not used. */
static const char alphanumerics[] = "0123456789abcdefghijklmnopqrstuvwxyz\0ABCDEFGHIJKLMNOPQRSTUVWXYZ";

static void prsym(Call *call)
{
    uint64_t code = (uint64_t)take_integer(call);

    if (code < sizeof alphanumerics && alphanumerics[code])
        put_bytes(call, CHANNEL_OUTPUT, &alphanumerics[code], 1);
    else
        put_text(call, CHANNEL_OUTPUT, code < COUNT_OF(symbols) && symbols[code] ? symbols[code] : "⎕");
}

/* A character that the X1 did not have is read as "?". */
static void resym(Call *call)
{
    char character[5] = {(char)get_character(call, CHANNEL_INPUT)};

    for (size_t i = 1;
         i < 4 && (uint8_t)character[0] >= 0xC0 && (peek_byte(call, CHANNEL_INPUT) & 0xC0) == 0x80; i++)
        character[i] = (char)get_byte(call, CHANNEL_INPUT);

    const char *wanted = character[0] == '*' ? "×" : character[0] == '@' ? "⏨" : character;
    const char *found = character[0] ? memchr(alphanumerics, character[0], sizeof alphanumerics) : NULL;
    size_t code = 0;

    while (code < COUNT_OF(symbols) - 1 && !(symbols[code] && strcmp(symbols[code], wanted) == 0))
        code++;
    call->result.integer = found ? found - alphanumerics : (int64_t)code;
}

static void time_of_day(Call *call)
{
    call->result.real = platform_time_of_day();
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
    PROCEDURE("FLOT", "oir", flot,
              "(n, m, x): writes x with n digits, and an exponent of m; m may be left out"),
    PROCEDURE("PRSYM", "i", prsym, "(n): writes the symbol that has the code n on the X1"),
    FUNCTION(TYPE_INTEGER, "RESYM", "", resym, ": reads a symbol and gives its code on the X1"),
    PROCEDURE("SETRANDOM", "r", run_set_random, "(x): starts the random numbers that belong to x"),
    FUNCTION(TYPE_REAL, "TIMEOFDAY", "", time_of_day, ": the seconds since midnight"),
    {0},
};

static const Builtin own_procedures[] = {
    {.name = "print",
     .parameters = "*",
     .run = print,
     .is_unpassable = true,
     .help = N_("(…): writes the values with a blank between them")},
    {0},
};

const DialectRules x1_dialect = {.symbols = &x1_symbols, .procedures = own_procedures};
