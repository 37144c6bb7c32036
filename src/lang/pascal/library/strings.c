/* Strings, and numbers as strings. A short string has its length in its first cell, and then a character in
 * each. A long one lies in the heap. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lang/pascal/library/library.h"

typedef struct {
    char bytes[PASCAL_SHORT_STRING + 1];
} Chars;

Characters pascal_characters(PrimitiveCall *call, size_t operand)
{
    const DataType *type = operand_type(call, operand);
    const Cell *cells = call->operands[operand].address;
    size_t length = 0;

    if (type->kind == DATA_CHARACTER)
        return (Characters){&call->operands[operand], 1};
    if (datatype_is_long_string(type)) {
        Elements elements = data_elements(call->origin->machine, type, cells);

        return (Characters){elements.count ? elements.first : cells, (size_t)elements.count};
    }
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

    for (; length < text.length && length < PASCAL_SHORT_STRING; length++)
        chars.bytes[length] = character_at(text, length);
    chars.bytes[length] = '\0';
    return chars;
}

/* Where the characters of a string are to be written. */
typedef struct {
    Cell *cells;
    size_t length;
} Room;

/* Sets the length of a string. A short string drops what does not fit. For a long one the heap may move, so
 * the caller must ask for the characters of its operands again. */
static Room room_in(PrimitiveCall *call, const DataType *type, Cell **string, size_t length)
{
    if (datatype_is_long_string(type)) {
        primitive_resize_string(call, type, string, (int64_t)length);
        return (Room){length ? data_elements(call->origin->machine, type, *string).first : *string, length};
    }
    (*string)->integer = length < (size_t)type->high ? (int64_t)length : type->high;
    return (Room){*string + 1, (size_t)(*string)->integer};
}

static Room operand_room(PrimitiveCall *call, size_t operand, size_t length)
{
    return room_in(call, operand_type(call, operand), (Cell **)&call->operands[operand].address, length);
}

/* The last result is dropped first, so that it is not copied. */
static Room result_room(PrimitiveCall *call, size_t length)
{
    room_in(call, call->expr->datatype, &call->result.address, 0);
    return room_in(call, call->expr->datatype, &call->result.address, length);
}

static void put_text(Room room, size_t start, const char *text)
{
    for (size_t i = start; i < room.length; i++)
        room.cells[i].integer = (uint8_t)text[i - start];
}

void pascal_store_string(PrimitiveCall *call, size_t operand, size_t kept, String text)
{
    put_text(operand_room(call, operand, kept + text.length), kept, text.bytes);
}

static void give_text(PrimitiveCall *call, const char *text)
{
    put_text(result_room(call, strlen(text)), 0, text);
}

/* Gives a part of the first operand. */
static Room give_part(PrimitiveCall *call, size_t start, size_t length)
{
    Room room = result_room(call, length);

    memcpy(room.cells, pascal_characters(call, 0).cells + start, room.length * sizeof(Cell));
    return room;
}

static size_t total_length(PrimitiveCall *call)
{
    size_t length = 0;

    for (size_t i = 0; i < operand_count(call); i++)
        length += pascal_characters(call, i).length;
    return length;
}

/* Fills the room with the operands. One that is the room itself still counts with its `old_length`. */
static void put_operands(PrimitiveCall *call, Room room, size_t old_length)
{
    size_t length = 0;

    for (size_t i = 0; i < operand_count(call); i++) {
        Characters part = pascal_characters(call, i);
        size_t count = part.cells == room.cells ? old_length : part.length;

        count = count < room.length - length ? count : room.length - length;
        if (part.cells != room.cells + length)
            memcpy(room.cells + length, part.cells, count * sizeof(Cell));
        length += count;
    }
    memset(room.cells + length, 0, (room.length - length) * sizeof(Cell));
}

static void concatenate(PrimitiveCall *call)
{
    const DataType *type = call->expr->datatype;

    put_operands(call,
                 is_string(type) ? result_room(call, total_length(call))
                                 : (Room){call->result.address, (size_t)type->size},
                 0);
}

static void extend(PrimitiveCall *call)
{
    size_t old_length = pascal_characters(call, 0).length;

    put_operands(call, operand_room(call, 0, total_length(call)), old_length);
}

static void unshare(PrimitiveCall *call)
{
    operand_room(call, 0, pascal_characters(call, 0).length);
    call->result = call->operands[0];
}

static int order_of(Characters left, Characters right)
{
    size_t i = 0;

    while (i < left.length && i < right.length && character_at(left, i) == character_at(right, i))
        i++;

    int first = i < left.length ? (uint8_t)character_at(left, i) : -1;
    int second = i < right.length ? (uint8_t)character_at(right, i) : -1;
    return (first > second) - (first < second);
}

static void compare(PrimitiveCall *call)
{
    Characters left = pascal_characters(call, 0);

    call->result.integer = order_of(left, pascal_characters(call, 1));
}

static void place_among(PrimitiveCall *call)
{
    Characters text = pascal_characters(call, 0);
    size_t place = 1;

    while (place < operand_count(call) && order_of(text, pascal_characters(call, place)))
        place++;
    call->result.integer = place < operand_count(call) ? (int64_t)place : 0;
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

    give_part(call, start, operand_count(call) > 2 ? clamped(call->operands[2].integer, rest) : rest);
}

static void substring(PrimitiveCall *call)
{
    Characters text = pascal_characters(call, 0);
    size_t end = clamped(call->operands[2].integer, text.length),
           start = offset_of(call->operands[1].integer, text);

    give_part(call, start, end > start ? end - start : 0);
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
    Characters text = pascal_characters(call, 0);
    size_t start = offset_of(call->operands[1].integer, text);
    size_t count =
        call->operands[1].integer < 1 ? 0 : clamped(call->operands[2].integer, text.length - start);
    Cell *cells = operand_room(call, 0, text.length).cells;

    memmove(cells + start, cells + start + count, (text.length - start - count) * sizeof *cells);
    operand_room(call, 0, text.length - count);
}

static void insert(PrimitiveCall *call)
{
    Characters text = pascal_characters(call, 1);
    size_t start = offset_of(call->operands[2].integer, text), count = pascal_characters(call, 0).length;
    Room room = operand_room(call, 1, text.length + count);
    const Cell *part = pascal_characters(call, 0).cells;

    /* From the end, because the two strings may be one. */
    for (size_t i = room.length; i-- > start;)
        room.cells[i] = i >= start + count ? room.cells[i - count] : part[i - start];
}

/* A short string may still have characters after its old end. */
static void resize(PrimitiveCall *call)
{
    const DataType *type = operand_type(call, 0);
    size_t old = type->kind == DATA_STRING ? data_string_length(type, call->operands[0].address) : SIZE_MAX;
    Room room = operand_room(call, 0, clamped(call->operands[1].integer, INT32_MAX));

    for (size_t i = old; i < room.length; i++)
        room.cells[i].integer = (uint64_t)room.cells[i].integer > UINT8_MAX ? 0 : room.cells[i].integer;
}

static void repeat_character(PrimitiveCall *call)
{
    Room room = result_room(call, clamped(call->operands[1].integer, INT32_MAX));

    for (size_t i = 0; i < room.length; i++)
        room.cells[i] = call->operands[0];
}

static void change_case(PrimitiveCall *call, int first, int shift)
{
    Room room = {&call->result, 1};

    if (call->expr->type == TYPE_AGGREGATE)
        room = give_part(call, 0, pascal_characters(call, 0).length);
    else
        call->result = call->operands[0];
    for (size_t i = 0; i < room.length; i++) {
        if (room.cells[i].integer >= first && room.cells[i].integer <= first + 'z' - 'a')
            room.cells[i].integer += shift;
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
    size_t start = 0;

    while (right && text.length && text.cells[text.length - 1].integer <= ' ')
        text.length--;
    while (left && start < text.length && text.cells[start].integer <= ' ')
        start++;
    give_part(call, start, text.length - start);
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

/* A program gets no words from the command line. */
static void command_word(PrimitiveCall *call)
{
    give_text(call, call->operands[0].integer ? "" : call->expr->point.span.source->name);
}

const PascalRoutine pascal_concatenate =
    KNOWN("concat", FROM_SYSTEM, NULL, 0, concatenate, NULL, INTRINSIC_CONCATENATE);
const PascalRoutine pascal_extend = {.primitive = {.name = "extend", .run = extend, .variables = 1}};
const PascalRoutine pascal_unshare = {
    .primitive = {.name = "unshare", .run = unshare, .gives_variable = true}};
const PascalRoutine pascal_compare = PURE("compare", FROM_SYSTEM, NULL, 0, compare);
const PascalRoutine pascal_place_among = {.primitive = {.name = "place among", .run = place_among}};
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
    ROUTINE("stringofchar", FROM_SYSTEM, "ci", 'l', repeat_character),
    ROUTINE("paramstr", FROM_SYSTEM, "i", 's', command_word),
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
