#include "machine/heap/roots.h"

#include <stdlib.h>

#include "machine/data.h"
#include "machine/heap/holds.h"
#include "machine/heap_store.h"
#include "machine/map.h"

typedef struct {
    Arena *arena;
    const Machine *machine;
    Roots roots;
    Arena scratch;        /* for the ranges of one record */
    const Symbol *symbol; /* whose pointers are being added */
} RootFinder;

static void add(RootFinder *finder, Cell *first, size_t count, const Symbol *symbol)
{
    finder->roots.cells_searched += count;
    if (count > 1 || (count == 1 && first->integer != NONE_REFERENCE))
        PUSH(finder->arena, finder->roots.list, (Root){first, count, symbol, NULL});
}

static void add_pointer(void *context, Cell *cell)
{
    RootFinder *finder = context;
    const Heap *heap = &finder->machine->heap;
    Root *last = finder->roots.list.count ? &LAST(finder->roots.list) : NULL;

    finder->roots.cells_searched++;
    if (pointer_reference(heap, cell->integer) == NONE_REFERENCE || pointer_is_stale(heap, cell->integer))
        return;
    if (finder->roots.list.count && last->symbol == finder->symbol && last->first + last->count == cell)
        last->count++;
    else
        add(finder, cell, 1, finder->symbol);
}

static void add_data(RootFinder *finder, const DataType *type, Cell *first, size_t count,
                     const Symbol *symbol)
{
    finder->symbol = symbol;
    if (first)
        data_visit(type, first, count, add_pointer, finder);
}

static void add_formal(RootFinder *finder, Symbol *const *symbol, const Cell *record)
{
    if (symbol_is_data(*symbol)) {
        add_data(finder, (*symbol)->datatype, formal_data(*symbol, record), 1, *symbol);
        return;
    }

    size_t count;
    CellRange formal = map_formal(finder->machine, symbol, record);
    Cell *first = formal_references(finder->machine, &formal, &count);

    add(finder, first, count, *symbol);
}

/* A formal is a root only during its call. A temporary without a DataType is one only while it is held. */
static void add_variables(RootFinder *finder, CellRanges ranges)
{
    for (size_t r = 0; r < ranges.count; r++) {
        const CellRange *range = &ranges.items[r];
        Cell *first = range_cell(finder->machine, range, 0);

        if (range->datatype) {
            if (range->symbols[0]->storage != STORAGE_FORMAL && !symbol_is_holder(range->symbols[0]))
                add_data(finder, range->datatype, first, 1, range->symbols[0]);
        } else if (range->role == ROLE_LOCAL || range->role == ROLE_RESULT) {
            for (size_t i = 0; i < range->count; i++)
                add(finder, first + i, range->symbols[i]->type == TYPE_REFERENCE, range->symbols[i]);
            finder->roots.cells_searched += range->count;
        } else if (range->role == ROLE_ELEMENT && range->type == TYPE_REFERENCE &&
                   range->symbols[0]->storage != STORAGE_FORMAL) {
            add(finder, first, range->count, range->symbols[0]);
        } else if (range->role == ROLE_DOPE && range->type == TYPE_REFERENCE &&
                   range->symbols[0]->storage == STORAGE_OWN && first[DOPE_ELEMENTS].address) {
            add(finder, first[DOPE_ELEMENTS].address + OWN_DROPPED, 1, NULL);
        }
    }
    finder->roots.cells_searched += 4 * ranges.count;
    arena_clear(&finder->scratch);
}

static void add_static_area(RootFinder *finder)
{
    const Machine *machine = finder->machine;

    add_variables(finder, map_owns(&finder->scratch, machine));
    /* Under static storage a variable keeps its value after its block is left, so it stays a root. */
    for (size_t i = 0; i < machine->declared.procedures.count; i++)
        add_variables(finder,
                      map_static_record(&finder->scratch, machine, machine->declared.procedures.items[i]));
}

static void add_stack(RootFinder *finder, const ProgramPoint *point, Cell *sp)
{
    const Machine *machine = finder->machine;
    Activation activation = activation_newest(machine, point, sp);

    do {
        const SymbolList *formals = &activation_procedure(&activation)->formals;

        for (size_t i = 0; i < formals->count; i++)
            add_formal(finder, &formals->items[i], activation.record);
        if (!machine->storage.is_permanent)
            add_variables(finder,
                          map_scope(&finder->scratch, machine, activation.point->scope, activation.record));
    } while (activation_older(&activation));

    for (const AuxFrame *frame = machine->registers.aux_frame; frame; frame = frame->outer) {
        for (size_t i = 0; frame->call && i < frame->call->formals_filled; i++)
            add_formal(finder, &frame->call->procedure->formals.items[i], frame->call->cells);
    }
}

/* A record that has returned is a root until its own collector frees it. */
static void add_returned_records(RootFinder *finder)
{
    const Machine *machine = finder->machine;
    const bool *is_active = kept_records_active(finder->arena, machine);

    for (size_t i = 0; i < machine->kept->list.count; i++) {
        CellRanges ranges =
            is_active[i] ? (CellRanges){0}
                         : map_returned_record(&finder->scratch, machine, &machine->kept->list.items[i]);

        for (size_t j = 0; j < ranges.count; j++) {
            finder->symbol = range_symbol(&ranges.items[j], 0);
            range_visit_pointers(machine, &ranges.items[j], add_pointer, finder);
        }
        finder->roots.cells_searched += 4 * ranges.count;
        arena_clear(&finder->scratch);
    }
}

static void add_holds(RootFinder *finder, bool those_in_stack)
{
    Hold *hold;

    for (size_t i = 0; (hold = hold_at(finder->machine, i)); i++) {
        if (hold->kind == HOLD_TEMPORARY && those_in_stack && hold->datatype)
            add_data(finder, hold->datatype, hold->first, hold->count, NULL);
        else if (hold->kind == HOLD_TEMPORARY && those_in_stack)
            add(finder, hold->first, 1, NULL);
        else if (hold->kind == HOLD_OBJECT && (hold->formal != NULL) == those_in_stack)
            PUSH(finder->arena, finder->roots.list, (Root){&hold->object, 1, hold->formal, hold->address});
    }
}

/* A formal that holds an address has its place among the other cells of the stack. */
static uintptr_t place_of(const Root *root)
{
    return root->address ? (uintptr_t)root->address : (uintptr_t)root->first;
}

static int compare_roots(const void *a, const void *b)
{
    return (place_of(a) > place_of(b)) - (place_of(a) < place_of(b));
}

Roots roots_find(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    RootFinder finder = {
        .arena = arena, .machine = machine, .roots.heap = &machine->heap, .scratch.memory = arena->memory};

    add_static_area(&finder);
    add_stack(&finder, point, sp);
    if (machine->kept)
        add_returned_records(&finder);
    add_holds(&finder, true);
    if (finder.roots.list.count)
        qsort(finder.roots.list.items, finder.roots.list.count, sizeof(Root), compare_roots);
    add_holds(&finder, false);
    return finder.roots;
}

typedef struct {
    Arena *arena;
    const Heap *heap;
    bool *is_reached;
    VECTOR(Cell *) unscanned;
} Search;

static void reach(void *context, Cell *cell)
{
    Search *search = context;

    if (!heap_has_object(search->heap, cell->integer) || search->is_reached[reference_address(cell->integer)])
        return;
    search->is_reached[reference_address(cell->integer)] = true;
    PUSH(search->arena, search->unscanned, heap_object(search->heap, cell->integer));
}

const bool *roots_reach(Arena *arena, const Machine *machine, const Roots *roots)
{
    Search search = {
        .arena = arena, .heap = &machine->heap, .is_reached = NEW_ARRAY(arena, bool, machine->heap.size)};

    roots_visit(roots, reach, &search);
    while (search.unscanned.count)
        object_visit(machine, search.unscanned.items[--search.unscanned.count], reach, &search);
    return search.is_reached;
}

void roots_visit(const Roots *roots, ReferenceVisitor *visit, void *context)
{
    for (size_t i = 0; i < roots->list.count; i++) {
        for (size_t j = 0; j < roots->list.items[i].count; j++)
            pointer_visit(roots->heap, roots->list.items[i].first + j, visit, context);
    }
}

void references_visit_all(const Machine *machine, const Roots *roots, ReferenceVisitor *visit, void *context)
{
    const Heap *heap = &machine->heap;

    roots_visit(roots, visit, context);
    FOR_EACH_BLOCK (heap, block)
        object_visit(machine, heap->cells + block, visit, context);
}
