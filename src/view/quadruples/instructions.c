/* The notation of instructions, and those that reach a non-local name. */
#include "view/quadruples/instructions.h"

#include <inttypes.h>

#include "program/layout.h"
#include "view/quadruples/emitter.h"
#include "view/quadruples/notation.h"
#include "view/style.h"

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

const char *environment_at(Coder *coder, size_t level, const char *in_register)
{
    const Procedure *procedure = coder->here;

    if (procedure->reach == REACH_FIXED)
        return arena_format(coder->arena, "%" PRId32, procedure_at_level(procedure, level)->address);
    if (level == procedure->level)
        return coder->sp;
    if (procedure->reach == REACH_DISPLAY)
        return cell_at(coder, procedure->offsets[PART_DISPLAY] + (int32_t)level, coder->sp);
    if (procedure->reach == REACH_ONE_DISPLAY)
        return arena_format(coder->arena, "display[%zu]", level + procedure->scheme->first_level);
    if (procedure->reach == REACH_PROGRAM_ONLY)
        return "0";

    const char *link = cell_at(coder, procedure->offsets[PART_ACCESS], coder->sp);
    while ((procedure = procedure->enclosing)->level > level) {
        add_move(coder, in_register, link, _("follow an access link"));
        link = cell_at(coder, procedure->offsets[PART_ACCESS], in_register);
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

static bool is_non_local(const Coder *coder, Operand operand)
{
    const Symbol *symbol = operand.kind == OPERAND_NAME ? operand.name->symbol : NULL;

    return symbol && symbol_cells(symbol) && symbol->offset != NO_CELL && symbol->storage != STORAGE_OWN &&
           symbol_level(symbol) < coder->here->level;
}

/* The cell with this offset in the record of a non-local name. The register gets the SP of that record. */
static const char *non_local_cell(Coder *coder, const Symbol *symbol, int32_t offset, const char *in_register)
{
    const Procedure *owner = symbol->scope->procedure;
    Reach reach = coder->here->reach;

    if (reach == REACH_FIXED || reach == REACH_PROGRAM_ONLY)
        return arena_format(coder->arena, "[%" PRId32 "]", owner->address + offset);

    const char *record = environment_at(coder, owner->level, in_register);
    add_move(coder, in_register, record,
             reach == REACH_ACCESS_LINKS
                 ? arena_format(coder->arena, _("follow an access link to the record that has %s"),
                                symbol->name->text)
                 : arena_format(coder->arena, _("display[%zu] gives the record that has %s"),
                                shown_level(owner), symbol->name->text));
    return cell_at(coder, offset, in_register);
}

/* Puts the cell of a non-local name in the place of that name. An array stands for the address of its
 * elements. */
static bool reach_operand(Coder *coder, Operand *operand, const char *in_register)
{
    if (!is_non_local(coder, *operand))
        return false;

    const Symbol *symbol = operand->name->symbol;
    bool is_formal = symbol->storage == STORAGE_FORMAL, is_array = symbol->kind == KIND_ARRAY;
    int32_t offset =
        symbol->offset + (is_formal && symbol->kind == KIND_SIMPLE ? formal_value_cell(symbol->mode) : 0);

    if (symbol_is_fixed_array(symbol)) {
        *operand = integer_operand(symbol->scope->procedure->address + symbol->fixed_elements.offset);
        return true;
    }

    const char *cell = non_local_cell(coder, symbol, offset, in_register);
    if (is_formal && (is_array || (symbol->mode == MODE_REFERENCE && !symbol_holds_closure(symbol)))) {
        add_move(coder, in_register, cell,
                 arena_format(coder->arena, _("the address that %s holds"), symbol->name->text));
        cell = cell_at(coder, 0, in_register);
    }
    *operand = (Operand){.kind = OPERAND_STANDARD,
                         .is_address = operand->is_address || symbol->type == TYPE_AGGREGATE,
                         .text = cell};
    return true;
}

/* Returns whether the quadruple has a non-local name. */
static bool reach_names(Coder *coder, Quadruple *quadruple)
{
    static const char *const registers[] = {"X", "Y", "Z"};
    Operand *operands[] = {&quadruple->arg1, &quadruple->arg2, &quadruple->result};
    size_t used = 0;

    /* These name a whole array or a closure, and not one cell. */
    if (quadruple->call && quadruple->arg1.kind == OPERAND_NAME &&
        (quadruple->arg1.name->symbol->kind != KIND_SIMPLE ||
         symbol_holds_closure(quadruple->arg1.name->symbol)))
        return false;
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        used += reach_operand(coder, operands[i], registers[used]);
    return used > 0;
}

/* Returns false if the quadruple is one instruction by itself. */
static bool expand(Coder *coder, const Quadruple *quadruple)
{
    Opcode opcode = quadruple->opcode;

    /* A standard procedure has no record, and a thunk has none either. */
    if (quadruple->call && !quadruple->callee && !quadruple->is_general)
        return false;
    if (opcode == QUAD_PAR || opcode == QUAD_PAR_WITH_VALUE)
        add_par(coder, quadruple);
    else if (opcode == QUAD_CALL || opcode == QUAD_CALL_FUNCTION)
        add_call(coder, quadruple);
    else if (opcode == QUAD_ENTRY)
        add_entry(coder);
    else if (opcode == QUAD_COPY_BACK)
        add_copy_back(coder, quadruple->arg1.name->symbol);
    else if ((opcode == QUAD_RETURN || opcode == QUAD_RETURN_VALUE) && !coder->section->thunk_number)
        add_return(coder);
    else if (opcode == QUAD_BLOCK)
        add_block(coder, quadruple->arg1.block);
    else if (opcode == QUAD_BOUNDS)
        add_bounds(coder, quadruple);
    else if (opcode == QUAD_ARRAY)
        add_array(coder, quadruple->arg1.name->symbol);
    else
        return false;
    return true;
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

    if (section->procedure->model) {
        add_byte_instructions(&coder, quadruple);
        return coder.instructions;
    }

    Quadruple reached = *quadruple;

    if (reached.result_cells) {
        add_result_room(&coder, &reached, reached.result_cells);
        reached.keeps_top = true;
    }

    bool has_non_local = reach_names(&coder, &reached);
    if (!expand(&coder, &reached) && (has_non_local || reached.result_cells))
        add_instruction(&coder, statement_text(arena, listing, &reached), "");
    return coder.instructions;
}
