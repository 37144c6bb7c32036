/* The notation of instructions, and those that open a block. */
#include "view/quadruples/instructions.h"

#include <inttypes.h>

#include "view/quadruples/notation.h"

void add_instruction(Coder *coder, const char *text, const char *purpose)
{
    PUSH(coder->arena, coder->instructions, (Instruction){text, purpose});
}

void add_move(Coder *coder, const char *to, const char *from, const char *purpose)
{
    add_instruction(coder, arena_format(coder->arena, "%s := %s", to, from), purpose);
}

const char *cell_at(const Coder *coder, int32_t offset, const char *base)
{
    return arena_format(coder->arena, "%" PRId32 "[%s]", offset, base);
}

const char *plus(const Coder *coder, const char *base, int32_t offset)
{
    return offset ? arena_format(coder->arena, "%s %c %" PRId32, base, offset < 0 ? '-' : '+',
                                 offset < 0 ? -offset : offset)
                  : base;
}

const char *record_cell(const Coder *coder, const Procedure *procedure, int32_t offset)
{
    if (procedure->reach == REACH_FIXED)
        return arena_format(coder->arena, "[%" PRId32 "]", procedure->address + offset);
    return cell_at(coder, offset, coder->sp);
}

const char *environment_at(Coder *coder, size_t level)
{
    const Procedure *procedure = coder->here;

    if (procedure->reach == REACH_FIXED)
        return arena_format(coder->arena, "%" PRId32, procedure_at_level(procedure, level)->address);
    if (level == procedure->level)
        return coder->sp;
    if (procedure->reach == REACH_DISPLAY)
        return cell_at(coder, procedure->offsets[PART_DISPLAY] + (int32_t)level, coder->sp);
    if (procedure->reach == REACH_ONE_DISPLAY)
        return arena_format(coder->arena, "display[%zu]", level);
    if (procedure->reach == REACH_PROGRAM_ONLY)
        return "0";

    const char *link = cell_at(coder, procedure->offsets[PART_ACCESS], coder->sp);
    while ((procedure = procedure->enclosing)->level > level) {
        add_move(coder, "X", link, _("follow an access link"));
        link = cell_at(coder, procedure->offsets[PART_ACCESS], "X");
    }
    return link;
}

const char *operand_value(const Coder *coder, Operand operand)
{
    bool is_address = operand.is_address;

    if (operand.kind == OPERAND_NAME && operand.name->symbol->kind == KIND_ARRAY)
        is_address = operand.name->symbol->storage != STORAGE_FORMAL;
    operand.is_address = false;

    const char *text = operand_text(coder->arena, coder->listing, operand);
    return is_address ? arena_format(coder->arena, "addr(%s)", text) : text;
}

void add_block(Coder *coder, const Scope *block)
{
    if (!block || !block->has_top_cell)
        return;

    int32_t outer = block->parent->block->top;
    add_move(coder, record_cell(coder, coder->here, block->top),
             outer == NO_CELL ? coder->top : record_cell(coder, coder->here, outer),
             arena_format(coder->arena, _("the TOP of block %zu"), block->number));
}

InstructionList quadruple_sequence(Arena *arena, const Listing *listing, const CodeSection *section,
                                   const Quadruple *quadruple)
{
    const Scheme *scheme = section->procedure->scheme;
    Coder coder = {arena,
                   listing,
                   section,
                   section->procedure,
                   with_register_names(arena, scheme, "SP"),
                   .top = with_register_names(arena, scheme, "TOP")};
    Opcode opcode = quadruple->opcode;

    /* A standard procedure has no record, and a thunk has none either. */
    if (quadruple->call && !quadruple->callee && !quadruple->is_general)
        return coder.instructions;
    if (opcode == QUAD_PAR)
        add_par(&coder, quadruple);
    else if (opcode == QUAD_CALL || opcode == QUAD_CALL_FUNCTION)
        add_call(&coder, quadruple);
    else if (opcode == QUAD_ENTRY)
        add_entry(&coder);
    else if (opcode == QUAD_BLOCK)
        add_block(&coder, quadruple->arg1.block);
    else if ((opcode == QUAD_RETURN || opcode == QUAD_RETURN_VALUE) && !section->thunk_number)
        add_return(&coder);
    return coder.instructions;
}
