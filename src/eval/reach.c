#include "eval/reach.h"

#include "machine/one_display.h"
#include "machine/record.h"

static Cell *own_record(const Node *node, Cell *sp)
{
    (void)node;
    return sp;
}

static Cell *stack_base(const Node *node, Cell *sp)
{
    (void)sp;
    return node->origin.machine->base;
}

static Cell *through_one_display(const Node *node, Cell *sp)
{
    (void)sp;
    return node->origin.machine->one_display->entries.items[node->name.address.where];
}

static Cell *along_access_links(const Node *node, Cell *sp)
{
    const Procedure *procedure = node->origin.point->scope->procedure;
    size_t level = (size_t)node->name.address.where;
    Cell *record = record_at_level(node->origin.machine, procedure, sp, level);

    if (node->origin.machine->tells_steps) {
        TakenStep step = {{CALLER, STEP_FOLLOW_LINKS, PART_ACCESS},
                          .count = procedure->level - level,
                          .value = machine_address(node->origin.machine, record)};
        const Symbol *symbol = node->origin.symbol;

        machine_tell(&(Event){.kind = EVENT_STEP,
                              .origin = &node->origin,
                              .sp = sp,
                              .step = &step,
                              .symbol = symbol,
                              .procedure = symbol->procedure});
    }
    return record;
}

static Cell *in_result_register(const Node *node, Cell *sp)
{
    const Machine *machine = node->origin.machine;

    return result_register(machine, record_at_level(machine, node->origin.point->scope->procedure, sp,
                                                    (size_t)node->name.address.where));
}

static Cell *in_static_cell(const Node *node, Cell *sp)
{
    const Machine *machine = node->origin.machine;
    const Cell *record =
        record_at_level(machine, node->origin.point->scope->procedure, sp, (size_t)node->name.address.where);

    return shallow_home(machine, node->origin.symbol, record);
}

NameAddress reach_record(const ProgramPoint *point, size_t level)
{
    const Procedure *procedure = point->scope->procedure;

    if (level == procedure->level && procedure->reach != REACH_DISPLAY)
        return (NameAddress){.find_record = own_record};
    switch (procedure->reach) {
    case REACH_DISPLAY: return (NameAddress){.where = procedure->offsets[PART_DISPLAY] + (int32_t)level};
    case REACH_ACCESS_LINKS: return (NameAddress){.find_record = along_access_links, .where = (int32_t)level};
    case REACH_ONE_DISPLAY: return (NameAddress){.find_record = through_one_display, .where = (int32_t)level};
    case REACH_FIXED:
        return (NameAddress){.find_record = stack_base,
                             .offset = procedure_at_level(procedure, level)->address};
    case REACH_PROGRAM_ONLY: break;
    }
    return (NameAddress){.find_record = stack_base};
}

NameAddress reach_base(const ProgramPoint *point)
{
    return point->scope->procedure->reach == REACH_DISPLAY ? reach_record(point, 0)
                                                           : (NameAddress){.find_record = stack_base};
}

NameAddress reach_symbol(const ProgramPoint *point, const Symbol *symbol)
{
    if (symbol->offset == NO_CELL)
        return (NameAddress){.find_record = in_result_register, .where = (int32_t)symbol_level(symbol)};
    if (symbol_has_static_cell(symbol))
        return (NameAddress){.find_record = in_static_cell, .where = (int32_t)symbol_level(symbol)};

    NameAddress address =
        symbol->storage == STORAGE_OWN ? reach_base(point) : reach_record(point, symbol_level(symbol));

    address.offset += symbol->offset;
    return address;
}
