#include "view/naming.h"

#include "machine/heap/names.h"
#include "machine/heap_store.h"
#include "view/stack/caption.h"

CellName name_cell_in(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record,
                      const Cell *cell, const DataType *wanted)
{
    const ResultRegister *result = result_register_at(machine, cell);
    const Symbol *array = map_fixed_array(machine, cell);
    const KeptRecord *kept = kept_record_at(machine, cell);

    if (kept) {
        scope = kept->body.scope;
        record = kept->sp;
    }
    if (array)
        return (CellName){caption_identifier(arena, array->name->text), array,
                          machine->base + array->scope->procedure->address};
    if (result)
        return (CellName){caption_identifier(arena, result->function->result->name->text),
                          result->function->result, result->record};

    Arena scratch = {.memory = arena->memory};
    int64_t address = machine_address(machine, cell);
    CellRanges ranges =
        address < 0 ? map_owns(&scratch, machine) : map_scope(&scratch, machine, scope, record);
    const CellRange *range = map_find(&ranges, address);
    CellName name = {0};

    if (range && range->symbols) {
        size_t index = (size_t)(address - range->address);

        name = (CellName){caption_name(arena, range, index, wanted), range_symbol(range, index),
                          range->owner  ? range->owner
                          : address < 0 ? NULL
                                        : record};
    }
    arena_clear(&scratch);
    return name;
}

/* A record can hold only cells at or above its own address. So of the records that the code sees, only the
 * nearest one below the cell is worth a look. */
static CellName name_visible_cell(Arena *arena, const Machine *machine, const Scope *scope,
                                  const Cell *record, const Cell *cell, const DataType *wanted)
{
    const Scope *best_scope = scope;
    const Cell *best = NULL;

    for (;;) {
        const Procedure *procedure = scope_record_owner(scope);

        if (record + procedure->first <= cell && (!best || record > best)) {
            best = record;
            best_scope = scope;
        }
        if (!procedure->level ||
            !(record = record_at_level(machine, procedure, record, procedure->level - 1)))
            return best ? name_cell_in(arena, machine, best_scope, best, cell, wanted) : (CellName){0};
        scope = procedure->scope->parent;
    }
}

CellName name_cell(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                   const Cell *cell, const DataType *wanted)
{
    if (machine_address(machine, cell) < 0)
        return name_cell_in(arena, machine, point->scope, sp, cell, wanted);

    /* Most cells are visible from the code, and are found without a walk through the stack. */
    CellName name = name_visible_cell(arena, machine, point->scope, sp, cell, wanted);
    Activation activation = activation_newest(machine, point, sp);

    for (const Cell *newer = NULL; !name.text;) {
        if (activation_first(&activation) <= cell && cell <= activation_top(machine, &activation, newer))
            return name_cell_in(arena, machine, activation.point->scope, activation.record, cell, wanted);
        newer = activation_first(&activation);
        if (!activation_older(&activation))
            break;
    }
    return name;
}

const char *name_heap_cell(Arena *arena, const Machine *machine, const Cell *cell, const DataType *wanted)
{
    HeapAddress address = heap_address(&machine->heap, cell), block = heap_block_around(&machine->heap, cell);
    CellRanges ranges = map_object(arena, machine, block);
    const CellRange *range = map_find(&ranges, address);

    if (range && range->datatype && !range->label) {
        const char *path = range_part(range, (size_t)(address - range->address),
                                      (PartQuery){.arena = arena, .wanted = wanted})
                               .path;

        return arena_format(arena, "%s%s", heap_block_text(arena, &machine->heap, block),
                            *path || range->role == ROLE_ELEMENT ? path : "^");
    }
    if (!range || !range->symbols)
        return arena_format(arena, "H%u", address);
    return arena_format(arena, "%s.%s", heap_block_text(arena, &machine->heap, block),
                        caption_name(arena, range, (size_t)(address - range->address), wanted));
}
