/* The ranges that are known before the run: the parts of a record, its blocks, and the fields of an object.
 */
#include "machine/map_layout.h"

#include <stdlib.h>

#include "machine/data.h"
#include "machine/heap/object.h"
#include "program/source_language.h"

void ranges_add(Arena *arena, CellRanges *ranges, CellRange range)
{
    if (range.count)
        PUSH(arena, *ranges, range);
}

CellRange plain_range(Role role, int64_t address, size_t count)
{
    return (CellRange){.role = role, .address = address, .count = count};
}

CellRange symbol_range(Role role, Symbol *const *symbol, int64_t sp)
{
    CellRange range = plain_range(role, sp + (*symbol)->offset, (size_t)symbol_cells(*symbol));

    range.symbols = symbol;
    range.kind = (*symbol)->kind;
    range.type = (*symbol)->type;
    range.datatype = symbol_is_data(*symbol) ? (*symbol)->datatype : NULL;
    range.language = range.datatype ? (*symbol)->scope->procedure->language : NULL;
    return range;
}

static int compare_addresses(const void *a, const void *b)
{
    int64_t left = ((const CellRange *)a)->address, right = ((const CellRange *)b)->address;

    return (left > right) - (left < right);
}

void ranges_sort(CellRanges *ranges, size_t first)
{
    if (ranges->count > first)
        qsort(ranges->items + first, ranges->count - first, sizeof(CellRange), compare_addresses);
}

void map_add_part(Arena *arena, CellRanges *ranges, const Procedure *procedure, RecordPart part, int64_t sp)
{
    static const Role roles[RECORD_PARTS] = {
        [PART_TOP] = ROLE_TOP,
        [PART_OLD_SP] = ROLE_OLD_SP,
        [PART_RETURN] = ROLE_RETURN,
        [PART_GLOBAL_DISPLAY] = ROLE_GLOBAL_DISPLAY,
        [PART_OLD_TOP] = ROLE_OLD_TOP,
        [PART_STATE] = ROLE_STATE,
        [PART_PARAMETER_COUNT] = ROLE_PARAMETER_COUNT,
        [PART_ACCESS] = ROLE_ACCESS,
        [PART_SAVED_DISPLAY] = ROLE_SAVED_DISPLAY,
        [PART_SEARCH_LINK] = ROLE_SEARCH_LINK,
    };
    int64_t address = sp + procedure->offsets[part];

    if (procedure->offsets[part] == NO_CELL || part == PART_LOCALS)
        return;
    if (part == PART_FORMALS) {
        for (size_t i = 0; i < procedure->formals.count; i++)
            ranges_add(arena, ranges, symbol_range(ROLE_FORMAL, &procedure->formals.items[i], sp));
    } else if (part == PART_RESULT) {
        ranges_add(arena, ranges, symbol_range(ROLE_RESULT, &procedure->result, sp));
    } else if (part == PART_DISPLAY) {
        CellRange display = plain_range(ROLE_DISPLAY, address, procedure->level + 1);

        display.first_level = procedure->scheme->first_level;
        ranges_add(arena, ranges, display);
    } else if (part == PART_TEMPORARIES) {
        ranges_add(arena, ranges,
                   plain_range(ROLE_TEMPORARY, address, (size_t)procedure->partial_result_cells));
    } else {
        CellRange range = plain_range(roles[part], address, 1);
        const char *label = scheme_parts(procedure->scheme)->labels[part];

        range.label = *label ? label : procedure->language->part_labels[part];
        ranges_add(arena, ranges, range);
    }
}

void map_add_parts(Arena *arena, CellRanges *ranges, const Procedure *procedure, int64_t sp)
{
    size_t first = ranges->count;

    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++)
        map_add_part(arena, ranges, procedure, part, sp);
    ranges_sort(ranges, first);
}

static void add_values(Arena *arena, CellRanges *ranges, Role role, const Scope *block,
                       const SymbolList *list, int64_t sp)
{
    if (block_has_data(block) || block->procedure->scheme->has_shallow_access || !list->count) {
        for (size_t i = 0; i < list->count; i++)
            ranges_add(arena, ranges, symbol_range(role, &list->items[i], sp));
        return;
    }

    CellRange range = plain_range(role, sp + list->items[0]->offset, list->count);
    range.symbols = list->items;
    ranges_add(arena, ranges, range);
}

void map_add_block(Arena *arena, CellRanges *ranges, const Scope *block, int64_t sp)
{
    size_t first = ranges->count;

    if (block->has_top_cell)
        ranges_add(arena, ranges, plain_range(ROLE_TOP, sp + block->top, 1));
    add_values(arena, ranges, ROLE_LOCAL, block, &block->variables, sp);
    for (size_t i = 0; i < block->arrays.count; i++) {
        if (!symbol_is_fixed_array(block->arrays.items[i]))
            ranges_add(arena, ranges, symbol_range(ROLE_DOPE, &block->arrays.items[i], sp));
    }
    add_values(arena, ranges, ROLE_TEMPORARY, block, &block->temporaries, sp);
    for (size_t i = first; block->kind == SCOPE_BLOCK && i < ranges->count; i++)
        ranges->items[i].block = block;
}

void map_add_owns(Arena *arena, CellRanges *ranges, const SymbolList *owns)
{
    for (size_t i = owns->count; i-- > 0;)
        ranges_add(arena, ranges,
                   symbol_range(owns->items[i]->rank ? ROLE_DOPE : ROLE_LOCAL, &owns->items[i], 0));
}

void map_add_object(Arena *arena, CellRanges *ranges, const Class *class, HeapAddress block)
{
    size_t first = ranges->count;

    ranges_add(arena, ranges,
               (CellRange){.role = ROLE_CLASS,
                           .address = block + OBJECT_CLASS,
                           .count = class != &block_class,
                           .label = class->datatype ? N_("type") : NULL});
    for (size_t i = 0; i < class->stored.count; i++) {
        Symbol *const *attribute = &class->stored.items[i];

        ranges_add(arena, ranges,
                   symbol_range((*attribute)->rank ? ROLE_DOPE : ROLE_LOCAL, attribute, block));
    }
    for (size_t i = first; i < ranges->count; i++)
        ranges->items[i].is_in_heap = true;
}
