/* Strings, and numbers as strings. A string has its length in its first cell, and then a character in each.
 */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lang/pascal/library/library.h"

typedef struct {
    char bytes[PASCAL_LONG_STRING + 1];
} Chars;

Characters pascal_characters(PrimitiveCall *call, size_t operand)
{
    const DataType *type = operand_type(call, operand);
    const Cell *cells = call->operands[operand].address;
    size_t length = 0;

    if (type->kind == DATA_CHARACTER)
        return (Characters){&call->operands[operand], 1};
    if (type->kind == DATA_STRING) {
        if (cells->integer == UNASSIGNED)
            data_read_unassigned(call->origin, call->sp, pascal_quote_operand(call, operand));
        return (Characters){cells + 1, data_string_length(type, cells)};
    }
    /* As in Free Pascal, an array that starts at 0 ends at its first #0. */
    for (; length < (size_t)type->size && (type->low != 0 || cells[length].integer); length++) {
        if (cells[length].integer == UNASSIGNED)
            data_read_unassigned(call->origin, call->sp, pascal_quote_operand(call, operand));
    }
    return (Characters){cells, length};
}

const char *pascal_quote_operand(const PrimitiveCall *call, size_t operand)
{
    return span_excerpt(call->origin->machine->diags->arena,
                        call->expr->primitive.operands.items[operand]->point.span);
}

static Chars chars_of(PrimitiveCall *call, size_t operand)
{
    Characters text = pascal_characters(call, operand);
    Chars chars;
    size_t length = 0;

    for (; length < text.length && length < PASCAL_LONG_STRING; length++)
        chars.bytes[length] = character_at(text, length);
    chars.bytes[length] = '\0';
    return chars;
}

/* A short string drops what does not fit. A long one would not do so in Free Pascal, so that is a fault. */
static size_t fitting(PrimitiveCall *call, const DataType *type, size_t length)
{
    if (length > (size_t)type->high && is_long_string(type))
        pascal_refuse(call, "this string would have more than %d characters, which is the limit",
                      PASCAL_LONG_STRING);
    return length < (size_t)type->high ? length : (size_t)type->high;
}

void pascal_store_string(PrimitiveCall *call, const DataType *type, Cell *string, String text)
{
    string->integer = (int64_t)fitting(call, type, text.length);
    for (int64_t i = 0; i < string->integer; i++)
        string[i + 1].integer = (uint8_t)text.bytes[i];
}

static void give_text(PrimitiveCall *call, const char *text)
{
    pascal_store_string(call, call->expr->datatype, call->result.address, string_of(text));
}

static void give_characters(PrimitiveCall *call, const Cell *cells, size_t length)
{
    Cell *string = call->result.address;

    string->integer = (int64_t)fitting(call, call->expr->datatype, length);
    memcpy(string + 1, cells, (size_t)string->integer * sizeof *cells);
}

static void concatenate(PrimitiveCall *call)
{
    const DataType *type = call->expr->datatype;
    bool is_string = type->kind == DATA_STRING;
    Cell *cells = call->result.address + is_string;
    size_t capacity = (size_t)type->size - is_string, length = 0;

    for (size_t i = 0; i < operand_count(call); i++) {
        Characters part = pascal_characters(call, i);

        if (length < capacity)
            memcpy(cells + length, part.cells,
                   (part.length < capacity - length ? part.length : capacity - length) * sizeof *cells);
        length += part.length;
    }
    if (is_string)
        call->result.address->integer = (int64_t)fitting(call, type, length);
    else if (length < capacity)
        memset(cells + length, 0, (capacity - length) * sizeof *cells);
}

static void compare(PrimitiveCall *call)
{
    Characters left = pascal_characters(call, 0), right = pascal_characters(call, 1);
    size_t i = 0;

    while (i < left.length && i < right.length && character_at(left, i) == character_at(right, i))
        i++;

    int first = i < left.length ? (uint8_t)character_at(left, i) : -1;
    int second = i < right.length ? (uint8_t)character_at(right, i) : -1;
    call->result.integer = (first > second) - (first < second);
}

static void length(PrimitiveCall *call)
{
    call->result.integer = (int64_t)pascal_characters(call, 0).length;
}

static size_t clamped(int64_t value, size_t most)
{
    return value < 0 ? 0 : (uint64_t)value > most ? most : (size_t)value;
}

/* The number of characters before a place that counts from 1. */
static size_t offset_of(int64_t place, Characters text)
{
    return place < 1 ? 0 : clamped(place - 1, text.length);
}

static void copy(PrimitiveCall *call)
{
    Characters text = pascal_characters(call, 0);
    size_t start = offset_of(call->operands[1].integer, text), rest = text.length - start;

    give_characters(call, text.cells + start,
                    operand_count(call) > 2 ? clamped(call->operands[2].integer, rest) : rest);
}

static void substring(PrimitiveCall *call)
{
    Characters text = pascal_characters(call, 0);
    size_t end = clamped(call->operands[2].integer, text.length),
           start = offset_of(call->operands[1].integer, text);

    give_characters(call, text.cells + start, end > start ? end - start : 0);
}

static void position(PrimitiveCall *call)
{
    Characters part = pascal_characters(call, 0), text = pascal_characters(call, 1);
    size_t start = operand_count(call) > 2 ? offset_of(call->operands[2].integer, text) : 0;

    call->result.integer = 0;
    for (; part.length && start + part.length <= text.length && !call->result.integer; start++) {
        if (memcmp(text.cells + start, part.cells, part.length * sizeof(Cell)) == 0)
            call->result.integer = (int64_t)start + 1;
    }
}

static void delete_characters(PrimitiveCall *call)
{
    Cell *string = call->operands[0].address;
    Characters text = pascal_characters(call, 0);
    size_t start = offset_of(call->operands[1].integer, text);
    size_t count =
        call->operands[1].integer < 1 ? 0 : clamped(call->operands[2].integer, text.length - start);

    memmove(string + 1 + start, text.cells + start + count, (text.length - start - count) * sizeof *string);
    string->integer = (int64_t)(text.length - count);
}

static void insert(PrimitiveCall *call)
{
    Cell *string = call->operands[1].address;
    Characters part = pascal_characters(call, 0), text = pascal_characters(call, 1);
    size_t start = offset_of(call->operands[2].integer, text);
    size_t total = fitting(call, operand_type(call, 1), text.length + part.length);

    /* From the end, because the two strings may be one. */
    for (size_t i = total; i > start; i--)
        string[i] = i > start + part.length ? string[i - part.length] : part.cells[i - start - 1];
    string->integer = (int64_t)total;
}

static void resize(PrimitiveCall *call)
{
    Cell *string = call->operands[0].address;
    size_t old = data_string_length(operand_type(call, 0), string);

    string->integer =
        (int64_t)fitting(call, operand_type(call, 0), clamped(call->operands[1].integer, INT32_MAX));
    for (size_t i = old + 1; i <= (size_t)string->integer; i++)
        string[i].integer = (uint64_t)string[i].integer > UINT8_MAX ? 0 : string[i].integer;
}

static void repeat_character(PrimitiveCall *call)
{
    Cell *string = call->result.address;

    string->integer =
        (int64_t)fitting(call, call->expr->datatype, clamped(call->operands[1].integer, INT32_MAX));
    for (int64_t i = 1; i <= string->integer; i++)
        string[i] = call->operands[0];
}

static void change_case(PrimitiveCall *call, int first, int shift)
{
    Characters text = pascal_characters(call, 0);
    Cell *cells = &call->result;

    if (call->expr->type == TYPE_AGGREGATE) {
        cells = call->result.address + 1;
        text.length = fitting(call, call->expr->datatype, text.length);
        cells[-1].integer = (int64_t)text.length;
    }
    for (size_t i = 0; i < text.length; i++) {
        int character = (uint8_t)character_at(text, i);

        cells[i].integer =
            character >= first && character <= first + 'z' - 'a' ? character + shift : character;
    }
}

static void upper_case(PrimitiveCall *call)
{
    change_case(call, 'a', 'A' - 'a');
}

static void lower_case(PrimitiveCall *call)
{
    change_case(call, 'A', 'a' - 'A');
}

static void trim_ends(PrimitiveCall *call, bool left, bool right)
{
    Characters text = pascal_characters(call, 0);

    while (right && text.length && text.cells[text.length - 1].integer <= ' ')
        text.length--;
    for (; left && text.length && text.cells->integer <= ' '; text.length--)
        text.cells++;
    give_characters(call, text.cells, text.length);
}

static void trim(PrimitiveCall *call)
{
    trim_ends(call, true, true);
}

static void trim_left(PrimitiveCall *call)
{
    trim_ends(call, true, false);
}

static void trim_right(PrimitiveCall *call)
{
    trim_ends(call, false, true);
}

static size_t parse_real(const char *text, const char *digits, Cell *number)
{
    const char *next = digits + strspn(digits, "0123456789");

    if (*next == '.')
        next += 1 + strspn(next + 1, "0123456789");
    if (next == digits || (next == digits + 1 && *digits == '.'))
        return (size_t)(next - text) + 1;
    if (tolower((uint8_t)*next) == 'e') {
        next += 1 + (next[1] == '+' || next[1] == '-');
        if (!isdigit((uint8_t)*next))
            return (size_t)(next - text) + 1;
        next += strspn(next, "0123456789");
    }
    if (*next || isinf(strtod(text, NULL)))
        return (size_t)(next - text) + 1;
    number->real = strtod(text, NULL);
    return 0;
}

size_t pascal_parse_number(const char *text, bool is_real, Cell *number)
{
    const char *sign = text + strspn(text, " \t"), *next = sign + (*sign == '+' || *sign == '-');
    int base = *next == '$' ? 16 : *next == '&' ? 8 : *next == '%' ? 2 : 10;
    int64_t value = 0;

    number->integer = 0;
    if (is_real)
        return parse_real(text, next, number);
    next += base != 10;
    do {
        int digit = isdigit((uint8_t)*next)    ? *next - '0'
                    : isxdigit((uint8_t)*next) ? (*next | 0x20) - 'a' + 10
                                               : base;

        if (digit >= base || __builtin_mul_overflow(value, base, &value) ||
            __builtin_add_overflow(value, *sign == '-' ? -digit : digit, &value))
            return (size_t)(next - text) + 1;
    } while (*++next);
    number->integer = value;
    return 0;
}

static void value_of(PrimitiveCall *call)
{
    pascal_parse_number(chars_of(call, 0).bytes, call->expr->type == TYPE_REAL, &call->result);
}

static void bad_place(PrimitiveCall *call)
{
    call->result.integer =
        (int64_t)pascal_parse_number(chars_of(call, 0).bytes, call->operands[1].integer, &(Cell){0});
}

static void string_to_number(PrimitiveCall *call)
{
    Chars text = chars_of(call, 0);

    if (!pascal_parse_number(text.bytes, call->expr->type == TYPE_REAL, &call->result))
        return;
    if (operand_count(call) == 1)
        fault(call->origin, call->sp,
              call->expr->type == TYPE_REAL ? _("'%.40s' is not a number") : _("'%.40s' is not an integer"),
              text.bytes);
    call->result = call->operands[1];
}

static void integer_to_string(PrimitiveCall *call)
{
    char digits[24];

    snprintf(digits, sizeof digits, operand_type(call, 0)->is_unsigned ? "%" PRIu64 : "%" PRId64,
             call->operands[0].integer);
    give_text(call, digits);
}

static void real_to_string(PrimitiveCall *call)
{
    char digits[32];

    snprintf(digits, sizeof digits, "%.15G", call->operands[0].real);

    char *exponent = strchr(digits, 'E');
    if (exponent)
        snprintf(exponent, sizeof "E-308", "E%d", (int)(strtol(exponent + 1, NULL, 10) % 1000));
    give_text(call, digits);
}

const PascalRoutine pascal_concatenate = PURE("concat", FROM_SYSTEM, NULL, 0, concatenate);
const PascalRoutine pascal_compare = PURE("compare", FROM_SYSTEM, NULL, 0, compare);
const PascalRoutine pascal_resize = {.primitive = {.name = "setlength", .run = resize, .variables = 1}};
const PascalRoutine pascal_value_of = {.primitive = {.name = "val", .run = value_of}};
const PascalRoutine pascal_bad_place = {.primitive = {.name = "val code", .run = bad_place}};
const PascalRoutine pascal_substring = {.primitive = {.name = "copy", .run = substring}};
const PascalRoutine pascal_length = KNOWN("length", FROM_SYSTEM, NULL, 0, length, NULL, INTRINSIC_LENGTH);

const PascalRoutine pascal_string_routines[] = {
    PURE("concat", FROM_SYSTEM, "s*", 's', concatenate),
    ROUTINE("copy", FROM_SYSTEM, "sii", 's', copy),
    ROUTINE("copy", FROM_SYSTEM, "si", 's', copy),
    PURE("pos", FROM_SYSTEM, "ss", 'i', position),
    PURE("pos", FROM_SYSTEM, "ssi", 'i', position),
    {{.name = "delete", .run = delete_characters, .variables = 1}, .unit = FROM_SYSTEM, .parameters = "Sii"},
    {{.name = "insert", .run = insert, .variables = 2}, .unit = FROM_SYSTEM, .parameters = "sSi"},
    PURE("upcase", FROM_SYSTEM, "c", 'c', upper_case),
    ROUTINE("upcase", FROM_SYSTEM, "s", 's', upper_case),
    PURE("lowercase", FROM_SYSTEM, "c", 'c', lower_case),
    ROUTINE("lowercase", FROM_SYSTEM, "s", 's', lower_case),
    ROUTINE("stringofchar", FROM_SYSTEM, "ci", 's', repeat_character),
    ROUTINE("uppercase", FROM_SYSUTILS, "s", 's', upper_case),
    ROUTINE("trim", FROM_SYSUTILS, "s", 's', trim),
    ROUTINE("trimleft", FROM_SYSUTILS, "s", 's', trim_left),
    ROUTINE("trimright", FROM_SYSUTILS, "s", 's', trim_right),
    ROUTINE("inttostr", FROM_SYSUTILS, "q", 's', integer_to_string),
    ROUTINE("floattostr", FROM_SYSUTILS, "r", 's', real_to_string),
    ROUTINE("strtoint", FROM_SYSUTILS, "s", 'i', string_to_number),
    ROUTINE("strtoint64", FROM_SYSUTILS, "s", 'i', string_to_number),
    ROUTINE("strtointdef", FROM_SYSUTILS, "si", 'i', string_to_number),
    ROUTINE("strtofloat", FROM_SYSUTILS, "s", 'x', string_to_number),
    {.unit = FROM_ISO},
};
