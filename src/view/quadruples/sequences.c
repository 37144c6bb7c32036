/* The caller fills the cells of the new record while that record is still above TOP. So the cell with the
 * offset k is (k + 1)[TOP] for the caller, and k[SP] for the callee. */
#include "view/quadruples/sequences.h"

#include <inttypes.h>

#include "program/layout.h"
#include "view/quadruples/notation.h"

typedef struct {
    Arena *arena;
    const Listing *listing;
    const CodeSection *section;
    const Procedure *here; /* SP points to its record */
    InstructionList instructions;
} Sequence;

static void add(Sequence *sequence, const char *text, const char *purpose)
{
    PUSH(sequence->arena, sequence->instructions, (Instruction){text, purpose});
}

static void assign(Sequence *sequence, const char *to, const char *from, const char *purpose)
{
    add(sequence, arena_format(sequence->arena, "%s := %s", to, from), purpose);
}

static const char *cell(const Sequence *sequence, int32_t offset, const char *base)
{
    return arena_format(sequence->arena, "%" PRId32 "[%s]", offset, base);
}

static const char *sum(const Sequence *sequence, const char *base, int32_t offset)
{
    return arena_format(sequence->arena, "%s + %" PRId32, base, offset);
}

static bool has_part(const Procedure *procedure, RecordPart part)
{
    return procedure->offsets[part] != NO_CELL;
}

static const char *fixed_cell(const Sequence *sequence, const Procedure *procedure, int32_t offset)
{
    return arena_format(sequence->arena, "[%" PRId32 "]", procedure->address + offset);
}

static const char *own_cell(const Sequence *sequence, int32_t offset)
{
    return sequence->here->scheme->is_static ? fixed_cell(sequence, sequence->here, offset)
                                             : cell(sequence, offset, "SP");
}

static const char *own_part(const Sequence *sequence, RecordPart part)
{
    return own_cell(sequence, sequence->here->offsets[part]);
}

static const char *callee_cell(const Sequence *sequence, const Procedure *callee, int32_t offset)
{
    return callee->scheme->is_static ? fixed_cell(sequence, callee, offset)
                                     : cell(sequence, offset + 1, "TOP");
}

/* The SP of the procedure of this level around the current one. This can add instructions that use X. */
static const char *environment(Sequence *sequence, size_t level)
{
    const Procedure *procedure = sequence->here;

    if (procedure->reach == REACH_FIXED)
        return arena_format(sequence->arena, "%" PRId32, procedure_at_level(procedure, level)->address);
    if (level == procedure->level)
        return "SP";
    if (procedure->reach == REACH_DISPLAY)
        return cell(sequence, procedure->offsets[PART_DISPLAY] + (int32_t)level, "SP");
    if (procedure->reach == REACH_ONE_DISPLAY)
        return arena_format(sequence->arena, "display[%zu]", level);
    if (procedure->reach == REACH_PROGRAM_ONLY)
        return "0";

    const char *link = cell(sequence, procedure->offsets[PART_ACCESS], "SP");
    while ((procedure = procedure->enclosing)->level > level) {
        assign(sequence, "X", link, _("follow an access link"));
        link = cell(sequence, procedure->offsets[PART_ACCESS], "X");
    }
    return link;
}

/* A call from a thunk goes above all cells in use, so a thunk leaves TOP as it finds it. */
static void load_top(Sequence *sequence, const Quadruple *quadruple)
{
    const Scope *block = quadruple->point->scope->block;

    if (block->top != NO_CELL && !sequence->section->thunk_number)
        assign(sequence, "TOP", own_cell(sequence, block->top), _("the TOP of this block"));
}

static const char *operand_value(const Sequence *sequence, Operand operand)
{
    bool is_address = operand.is_address;

    if (operand.kind == OPERAND_NAME && operand.name->symbol->kind == KIND_ARRAY)
        is_address = operand.name->symbol->storage != STORAGE_FORMAL;
    operand.is_address = false;

    const char *text = operand_text(sequence->arena, sequence->listing, operand);
    return is_address ? arena_format(sequence->arena, "addr(%s)", text) : text;
}

/* A thunk, procedure, label or switch is passed as its code and its environment. */
static void pass_closure(Sequence *sequence, Operand actual, const char *code_cell,
                         const char *environment_cell, const char *name)
{
    Arena *arena = sequence->arena;
    const Symbol *symbol = actual.kind == OPERAND_NAME ? actual.name->symbol : NULL;
    const char *text = operand_value(sequence, actual);
    bool is_passed_on = actual.kind == OPERAND_TEMPORARY || (symbol && symbol_holds_closure(symbol));
    size_t level = symbol && symbol->kind != KIND_ARRAY ? symbol_level(symbol) : sequence->here->level;

    assign(sequence, code_cell, is_passed_on ? arena_format(arena, "%s.code", text) : text,
           arena_format(arena, _("the code for %s"), name));
    assign(sequence, environment_cell,
           is_passed_on ? arena_format(arena, "%s.environment", text)
                        : environment(sequence, actual.kind == OPERAND_STANDARD ? 0 : level),
           arena_format(arena, _("the environment for %s"), name));
}

static void add_par(Sequence *sequence, const Quadruple *par)
{
    const Procedure *callee = par->callee;

    if (par->is_general) {
        int32_t offset = CLOSURE_CELLS * (int32_t)par->index;

        pass_closure(sequence, par->arg1, cell(sequence, offset + CLOSURE_CODE, "A"),
                     cell(sequence, offset + CLOSURE_ENVIRONMENT, "A"),
                     arena_format(sequence->arena, "#%zu", par->index + 1));
        return;
    }
    if (par->index == 0)
        load_top(sequence, par);

    const Symbol *formal = callee->formals.items[par->index];
    const char *first = callee_cell(sequence, callee, formal->offset);
    if (symbol_holds_closure(formal))
        pass_closure(sequence, par->arg1, first,
                     callee_cell(sequence, callee, formal->offset + CLOSURE_ENVIRONMENT), formal->name->text);
    else
        assign(sequence, first, operand_value(sequence, par->arg1),
               arena_format(sequence->arena, _("the formal %s"), formal->name->text));
}

/* Where the caller finds a part of the new record. `callee` is NULL for the formal procedure `name`.
 * The offset is then known only if the parts before it have the same size in every record. */
static const char *callee_part(const Sequence *sequence, const Procedure *callee, const char *name,
                               RecordPart part)
{
    const PartList *parts = scheme_parts(sequence->here->scheme);
    int32_t offset = 0;

    if (callee)
        return callee_cell(sequence, callee, callee->offsets[part]);
    for (; parts->items[offset] != part; offset++) {
        RecordPart before = parts->items[offset];

        if (before == PART_DISPLAY ||
            !(part_is_link(before) || before == PART_TOP || before == PART_PARAMETER_COUNT))
            return arena_format(sequence->arena, "(%s.%s + 1)[TOP]", name, part_name(part));
    }
    return cell(sequence, offset + 1, "TOP");
}

/* The caller's links. The address of the global display goes in G if the record has no cell for it. */
static void link_record(Sequence *sequence, const Procedure *callee, const char *name, const char *count)
{
    const Scheme *scheme = sequence->here->scheme;
    const char *outer = callee ? NULL : arena_format(sequence->arena, "%s.environment", name);

    assign(sequence, callee_part(sequence, callee, name, PART_OLD_SP),
           sequence->section->thunk_number ? _("newest SP") : "SP", _("the control link"));
    if (scheme_has(scheme, PART_ACCESS)) {
        outer = callee ? environment(sequence, callee->level - 1) : outer;
        assign(sequence, callee_part(sequence, callee, name, PART_ACCESS), outer, _("the access link"));
    }
    if (scheme_has(scheme, PART_DISPLAY)) {
        assign(sequence,
               scheme_has(scheme, PART_GLOBAL_DISPLAY)
                   ? callee_part(sequence, callee, name, PART_GLOBAL_DISPLAY)
                   : "G",
               callee ? sum(sequence, environment(sequence, callee->level - 1),
                            callee->enclosing->offsets[PART_DISPLAY])
                      : arena_format(sequence->arena, "%s + %s.d", outer, name),
               _("the global display"));
    }
    if (scheme_has(scheme, PART_PARAMETER_COUNT))
        assign(sequence, callee_part(sequence, callee, name, PART_PARAMETER_COUNT), count,
               _("the parameter count"));
}

static void add_call(Sequence *sequence, const Quadruple *call)
{
    Arena *arena = sequence->arena;
    const char *name = operand_value(sequence, call->arg1);
    const Procedure *callee = call->callee;
    bool changes_display = !callee && sequence->here->reach == REACH_ONE_DISPLAY;

    if (call->is_general || call->arg2.integer == 0)
        load_top(sequence, call);
    if (call->is_general && call->arg2.integer > 0)
        add(sequence, arena_format(arena, "BIND %s, A", name), _("fill the formal cells from the list A"));
    if (!sequence->here->scheme->is_static)
        link_record(sequence, callee, name, operand_value(sequence, call->arg2));
    if (changes_display)
        add(sequence, arena_format(arena, "DISPLAY %s.environment", name),
            _("set the display for the callee"));
    add(sequence, arena_format(arena, "JSR %s%s", name, callee ? "" : ".code"), "");
    if (changes_display)
        add(sequence, "DISPLAY SP", _("restore the display"));
    if (call->opcode == QUAD_CALL_FUNCTION)
        assign(sequence, operand_value(sequence, call->result), "R", _("the result"));
}

static void add_block(Sequence *sequence, const Scope *block)
{
    if (!block || !block->has_top_cell)
        return;

    int32_t outer = block->parent->block->top;
    assign(sequence, own_cell(sequence, block->top), outer == NO_CELL ? "TOP" : own_cell(sequence, outer),
           arena_format(sequence->arena, _("the TOP of block %zu"), block->number));
}

static void copy_display(Sequence *sequence)
{
    const Procedure *here = sequence->here;
    bool has_cell = has_part(here, PART_GLOBAL_DISPLAY);

    if (has_cell)
        assign(sequence, "X", own_part(sequence, PART_GLOBAL_DISPLAY), _("the global display"));
    for (int32_t level = 0; level <= (int32_t)here->level; level++)
        assign(sequence, own_cell(sequence, here->offsets[PART_DISPLAY] + level),
               level < (int32_t)here->level ? cell(sequence, level, has_cell ? "X" : "G") : "SP",
               arena_format(sequence->arena, "display[%" PRId32 "]", level));
}

static void add_entry(Sequence *sequence)
{
    const Procedure *here = sequence->here;

    if (!here->scheme->is_static)
        assign(sequence, "SP", "TOP + 1", _("the new record starts here"));
    assign(sequence, own_part(sequence, PART_RETURN), _("return address"), "");
    if (has_part(here, PART_OLD_TOP))
        assign(sequence, own_part(sequence, PART_OLD_TOP), "TOP", _("the old TOP"));
    if (!here->scheme->is_static)
        assign(sequence, "TOP", sum(sequence, "TOP", here->length), _("add the length L"));
    for (size_t i = 0; i < here->formals.count; i++) {
        const Symbol *formal = here->formals.items[i];

        if (formal->kind == KIND_ARRAY && formal->mode == MODE_VALUE)
            add(sequence, arena_format(sequence->arena, "COPY %s", formal->name->text),
                _("copy the array above TOP, and raise TOP"));
    }
    if (has_part(here, PART_TOP))
        assign(sequence, own_part(sequence, PART_TOP), "TOP", _("the TOP of the procedure"));
    if (has_part(here, PART_DISPLAY))
        copy_display(sequence);
    if (has_part(here, PART_SAVED_DISPLAY)) {
        const char *entry = arena_format(sequence->arena, "display[%zu]", here->level);

        assign(sequence, own_part(sequence, PART_SAVED_DISPLAY), entry, _("save the entry of this level"));
        assign(sequence, entry, "SP", "");
    }
    add_block(sequence, sequence->section->block);
}

static void add_return(Sequence *sequence)
{
    const Procedure *here = sequence->here;

    if (here->result)
        assign(sequence, "R", own_part(sequence, PART_RESULT), _("the result"));
    if (has_part(here, PART_SAVED_DISPLAY))
        assign(sequence, arena_format(sequence->arena, "display[%zu]", here->level),
               own_part(sequence, PART_SAVED_DISPLAY), _("restore the entry of this level"));
    if (!here->scheme->is_static) {
        assign(sequence, "TOP", has_part(here, PART_OLD_TOP) ? own_part(sequence, PART_OLD_TOP) : "SP - 1",
               _("free the record"));
        assign(sequence, "SP", own_part(sequence, PART_OLD_SP), _("follow the control link"));
    }
    assign(sequence, "X", callee_cell(sequence, here, here->offsets[PART_RETURN]), _("the return address"));
    add(sequence, "UJ 0[X]", "");
}

InstructionList quadruple_sequence(Arena *arena, const Listing *listing, const CodeSection *section,
                                   const Quadruple *quadruple)
{
    Sequence sequence = {arena, listing, section, .here = section->procedure};
    Opcode opcode = quadruple->opcode;

    /* A standard procedure has no record, and a thunk has none either. */
    if (quadruple->call && quadruple->call->named.use.symbol->builtin)
        return sequence.instructions;
    if (opcode == QUAD_PAR)
        add_par(&sequence, quadruple);
    else if (opcode == QUAD_CALL || opcode == QUAD_CALL_FUNCTION)
        add_call(&sequence, quadruple);
    else if (opcode == QUAD_ENTRY)
        add_entry(&sequence);
    else if (opcode == QUAD_BLOCK)
        add_block(&sequence, quadruple->arg1.block);
    else if ((opcode == QUAD_RETURN || opcode == QUAD_RETURN_VALUE) && !section->thunk_number)
        add_return(&sequence);
    return sequence.instructions;
}
