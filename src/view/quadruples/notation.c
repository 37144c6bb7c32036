#include "view/quadruples/notation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

#define OPCODE_NOTATION(name, spelling, form) {spelling, form},

static const struct {
    const char *spelling, *form;
} notations[] = {OPCODES(OPCODE_NOTATION)};

static const char *const operator_signs[] = {
    [OP_ADD] = "+",           [OP_SUBTRACT] = "-",    [OP_MULTIPLY] = "*",      [OP_DIVIDE] = "/",
    [OP_QUOTIENT] = "div",    [OP_POWER] = "^",       [OP_LESS] = "<",          [OP_NOT_GREATER] = "<=",
    [OP_EQUAL] = "=",         [OP_NOT_LESS] = ">=",   [OP_GREATER] = ">",       [OP_NOT_EQUAL] = "<>",
    [OP_AND] = "and",         [OP_OR] = "or",         [OP_IMPLIES] = "implies", [OP_EQUIVALENT] = "equiv",
    [OP_NOT] = "not",         [OP_NEGATE] = "uminus", [OP_REMAINDER] = "mod",   [OP_MODULO] = "mod",
    [OP_BIT_AND] = "and",     [OP_BIT_OR] = "or",     [OP_BIT_XOR] = "xor",     [OP_SHIFT_LEFT] = "shl",
    [OP_SHIFT_RIGHT] = "shr",
};

/* The shortest text that gives the same real again. It never looks like an integer. */
static const char *real_text(Arena *arena, double value)
{
    Numeral numeral = numeral_rounded(value, 15);

    for (int digits = 16; digits <= 17 && strtod(numeral.chars, NULL) != value; digits++)
        numeral = numeral_rounded(value, digits);
    return arena_format(arena, "%s%s", numeral.chars, strpbrk(numeral.chars, ".e") ? "" : ".0");
}

/* A string stays on one line. */
static const char *string_text(Arena *arena, String string)
{
    Text text = {.arena = arena};

    text_add(&text, "\"");
    for (size_t offset = 0; offset < string.length;) {
        size_t start = offset;
        int32_t character = string_next(string, &offset);

        if (character == '\n')
            text_add(&text, "\\n");
        else if (character == '"' || character == '\\')
            text_format(&text, "\\%c", (char)character);
        else if (character < ' ' || character == 0x7F)
            text_format(&text, "\\x%02x", (unsigned char)string.bytes[start]);
        else
            text_add_printable(&text, (String){string.bytes + start, offset - start});
    }
    text_add(&text, "\"");
    return text_chars(&text);
}

static const char *constant_text(Arena *arena, Operand constant)
{
    if (constant.text)
        return constant.text;
    if (constant.type == TYPE_STRING)
        return string_text(arena, *constant.string);
    if (constant.type == TYPE_REAL)
        return real_text(arena, constant.real);
    if (constant.type == TYPE_BOOLEAN)
        return constant.integer ? "true" : "false";
    return arena_format(arena, "%" PRId64, constant.integer);
}

const char *operand_text(Arena *arena, const Listing *listing, Operand operand)
{
    const char *address = operand.is_address ? "&" : "";

    switch (operand.kind) {
    case OPERAND_NONE: break;
    case OPERAND_CONSTANT: return constant_text(arena, operand);
    case OPERAND_NAME: return arena_format(arena, "%s%s", address, operand.name->symbol->name->text);
    case OPERAND_STANDARD: return arena_format(arena, "%s%s", address, operand.text);
    case OPERAND_TEMPORARY:
        return arena_format(arena, "%s%s%zu", address, listing->temporary_prefix, operand.number);
    case OPERAND_TARGET: return arena_format(arena, "%zu", operand.target->number);
    case OPERAND_SECTION:
        return operand.section->thunk_number ? arena_format(arena, "thunk%zu", operand.section->thunk_number)
                                             : operand.section->procedure->name;
    case OPERAND_BLOCK: return arena_format(arena, "%zu", operand.block->number);
    case OPERAND_EXTENT:
        return arena_format(arena, "%s.d%zu", operand.name->symbol->name->text, operand.number);
    case OPERAND_ARRAY_OFFSET: return arena_format(arena, "%s.C", operand.name->symbol->name->text);
    }
    return "_";
}

const char *operator_text(Arena *arena, const Quadruple *quadruple)
{
    const char *spelling = notations[quadruple->opcode].spelling;

    if (!strstr(notations[quadruple->opcode].form, "$o"))
        return spelling;
    return arena_format(arena, "%s%s", spelling, operator_signs[quadruple->op]);
}

const char *statement_text(Arena *arena, const Listing *listing, const Quadruple *quadruple)
{
    Text text = {.arena = arena};

    for (const char *form = notations[quadruple->opcode].form; *form; form++) {
        if (*form != '$')
            text_add_bytes(&text, form, 1);
        else if (*++form == 'o')
            text_add(&text, operator_signs[quadruple->op]);
        else if (*form == 'r')
            text_add(&text, operand_text(arena, listing, quadruple->result));
        else
            text_add(&text, operand_text(arena, listing, *form == '1' ? quadruple->arg1 : quadruple->arg2));
    }
    return text_chars(&text);
}

const char *quadruple_text(Arena *arena, const Listing *listing, const Quadruple *quadruple)
{
    return arena_format(arena, "(%s, %s, %s, %s)", operator_text(arena, quadruple),
                        operand_text(arena, listing, quadruple->arg1),
                        operand_text(arena, listing, quadruple->arg2),
                        operand_text(arena, listing, quadruple->result));
}
