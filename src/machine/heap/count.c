/* Reference counting (Collins, 1960). Each block knows how many references to it there are. An assignment
 * raises one count and lowers another, and the end of a block lowers those of its variables. An object whose
 * count is 0 is freed, which lowers the counts of the objects that it refers to. The counts in a cycle never
 * reach 0, so a cycle is never freed.
 *
 * The result of a function has the count 0 on its way to a variable. So an object is not freed at once. It
 * waits in a queue until the statement ends or the next object is made. With that queue, a long list is also
 * freed without recursion. */
#include "machine/heap/count.h"

#include "machine/data.h"
#include "machine/heap/collection.h"
#include "machine/heap/free_list.h"

void count_up(Heap *heap, Reference reference)
{
    reference = pointer_reference(heap, reference);
    if (heap_key_fits(heap, reference))
        heap->counts[reference_address(reference)]++;
}

void count_down(Heap *heap, Reference reference)
{
    reference = pointer_reference(heap, reference);
    if (heap_key_fits(heap, reference) && --heap->counts[reference_address(reference)] == 0)
        PUSH(&heap->arena, heap->unreferenced, reference);
}

void count_assignment(Heap *heap, const Cell *cell, Reference reference)
{
    count_up(heap, reference);
    count_down(heap, cell->integer);
}

void count_copy(Heap *heap, const Cell *to_dope, const Cell *from_dope)
{
    for (size_t i = 0, size = dope_size(to_dope); i < size; i++)
        count_assignment(heap, to_dope[DOPE_ELEMENTS].address + i,
                         from_dope[DOPE_ELEMENTS].address[i].integer);
}

void count_new_object(Heap *heap, HeapAddress block)
{
    heap->counts[block] = 0;
    PUSH(&heap->arena, heap->unreferenced, heap_reference(heap, block));
}

void count_down_cells(Heap *heap, const Cell *first, size_t count)
{
    for (size_t i = 0; i < count; i++)
        count_down(heap, first[i].integer);
}

static void count_cell_up(void *heap, Cell *cell)
{
    count_up(heap, cell->integer);
}

static void count_cell_down(void *heap, Cell *cell)
{
    count_down(heap, cell->integer);
}

void count_up_data(Heap *heap, const DataType *type, Cell *first, size_t count)
{
    data_visit(type, first, count, count_cell_up, heap);
}

void count_down_data(Heap *heap, const DataType *type, Cell *first, size_t count)
{
    data_visit(type, first, count, count_cell_down, heap);
}

static void count_down_symbols(Heap *heap, const SymbolList *symbols, const Cell *record)
{
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];

        if (symbol->datatype && !symbol_is_holder(symbol))
            count_down_data(heap, symbol->datatype, (Cell *)record + symbol->offset, 1);
    }
}

void count_down_block(Heap *heap, const Scope *block, const Cell *record)
{
    count_down_symbols(heap, &block->variables, record);
    count_down_symbols(heap, &block->temporaries, record);
    for (size_t i = 0; i < block->variables.count; i++) {
        if (block->variables.items[i]->type == TYPE_REFERENCE)
            count_down(heap, record[block->variables.items[i]->offset].integer);
    }
    for (size_t i = 0; i < block->arrays.count; i++) {
        const Cell *dope = record + block->arrays.items[i]->offset;

        if (block->arrays.items[i]->type == TYPE_REFERENCE && dope[DOPE_ELEMENTS].address)
            count_down_cells(heap, dope[DOPE_ELEMENTS].address, dope_size(dope));
    }
}

void count_down_object(Machine *machine, HeapAddress block)
{
    object_visit(machine, machine->heap.cells + block, count_cell_down, &machine->heap);
}

void count_free_garbage(const EventOrigin *origin, Cell *sp)
{
    Heap *heap = &origin->machine->heap;

    for (size_t next = 0; next < heap->unreferenced.count;) {
        Reference object = heap->unreferenced.items[next++];
        HeapAddress block = reference_address(object);

        if (next == heap->unreferenced.count)
            next = heap->unreferenced.count = 0;
        if (!heap_has_object(heap, object) || heap->counts[block])
            continue;

        HeapStep step = heap_step(origin->machine, HEAP_UNREFERENCED, block);
        count_down_object(origin->machine, block);
        free_blocks(heap, block, heap->sizes[block]);
        heap_tell(origin, sp, step);
    }
}

void count_again(const EventOrigin *origin, Cell *sp)
{
    Heap *heap = &origin->machine->heap;
    Roots roots = roots_find(&heap->scratch, origin->machine, origin->point, sp);

    heap->unreferenced.count = 0;
    FOR_EACH_BLOCK (heap, block)
        count_new_object(heap, block);
    references_visit_all(origin->machine, &roots, count_cell_up, heap);
    arena_clear(&heap->scratch);
    heap->has_stale_counts = false;
    count_free_garbage(origin, sp);
}
