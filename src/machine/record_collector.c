/* Mark and sweep for the records of heap_store.h. The roots are the active calls. A path to a record may also
 * lead through objects, so the search follows those too, but it frees none of them. */
#include "machine/data.h"
#include "machine/heap/object.h"
#include "machine/heap_store.h"
#include "machine/observer.h"

/* A collection is due when the newly kept cells pay for the last one, at this rate. In a small program, that
 * is at the next call. */
enum { EFFORT_PER_NEW_CELL = 4, CELLS_PER_EFFORT = 16 };

typedef struct {
    Arena *arena;
    Arena scratch; /* for the ranges of one record */
    const Machine *machine;
    bool *is_reached, *has_reached_object;
    VECTOR(const KeptRecord *) unscanned_records;
    VECTOR(HeapAddress) unscanned_objects;
    size_t effort;
} Marker;

static void mark_object(Marker *marker, Reference object)
{
    const Heap *heap = &marker->machine->heap;

    if (!heap_has_object(heap, object) || marker->has_reached_object[reference_address(object)])
        return;
    marker->has_reached_object[reference_address(object)] = true;
    if (object_class(marker->machine, heap_object(heap, object))->has_pointers)
        PUSH(marker->arena, marker->unscanned_objects, reference_address(object));
}

static void mark_cell(void *context, const Cell *cell)
{
    Marker *marker = context;
    const Heap *heap = &marker->machine->heap;
    const KeptRecord *record = kept_record_at(marker->machine, cell);
    bool *is_reached = record ? &marker->is_reached[record - marker->machine->kept->list.items] : NULL;

    if (heap_contains(heap, cell))
        mark_object(marker, heap_reference(heap, heap_block_around(heap, cell)));
    if (!is_reached || *is_reached)
        return;
    *is_reached = true;
    PUSH(marker->arena, marker->unscanned_records, record);
}

static void mark_pointer(void *context, Cell *cell)
{
    Marker *marker = context;

    marker->effort++;
    if (pointer_is_in_stack(cell->integer))
        mark_cell(marker, pointer_address(marker->machine, cell->integer));
    else
        mark_object(marker, pointer_reference(&marker->machine->heap, cell->integer));
}

static void scan_ranges(Marker *marker, CellRanges ranges)
{
    for (const CellRange *range = ranges.items; range && range < ranges.items + ranges.count; range++) {
        range_visit_links(marker->machine, range, mark_cell, marker);
        range_visit_pointers(marker->machine, range, mark_pointer, marker);
        marker->effort += 1 + range->count / CELLS_PER_EFFORT;
    }
    arena_clear(&marker->scratch);
}

static void scan_calls(Marker *marker, const ProgramPoint *point, Cell *sp)
{
    const Machine *machine = marker->machine;
    Activation activation = activation_newest(machine, point, sp);

    do
        scan_ranges(marker, map_scope(&marker->scratch, machine, activation.point->scope, activation.record));
    while (activation_older(&activation));

    for (const AuxFrame *frame = machine->registers.aux_frame; frame; frame = frame->outer) {
        mark_cell(marker, frame->thunk.environment);
        if (frame->call && frame->call->procedure) {
            mark_cell(marker, frame->call->environment);
            scan_ranges(marker, map_pending_call(&marker->scratch, machine, frame->call, frame->top));
        }
    }
}

static void scan_holds(Marker *marker)
{
    for (size_t i = 0; i < marker->machine->registers.holds; i++) {
        Hold *hold = &marker->machine->heap.holds[i];

        if (hold->kind == HOLD_OBJECT)
            mark_pointer(marker, &hold->object);
        else if (hold->kind == HOLD_OWN)
            mark_cell(marker, *hold->address);
        else if (hold->kind == HOLD_TEMPORARY && hold->datatype)
            data_visit(hold->datatype, hold->first, hold->count, mark_pointer, marker);
    }
}

/* `environment` is one more root, or NULL. */
static Marker mark(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                   const Cell *environment)
{
    Marker marker = {.arena = arena,
                     .scratch.memory = arena->memory,
                     .machine = machine,
                     .is_reached = kept_records_active(arena, machine),
                     .has_reached_object = NEW_ARRAY(arena, bool, (size_t)machine->heap.size + 1),
                     .effort = machine->heap.size / CELLS_PER_EFFORT / CELLS_PER_EFFORT};

    mark_cell(&marker, environment);
    scan_ranges(&marker, map_owns(&marker.scratch, machine));
    scan_calls(&marker, point, sp);
    scan_holds(&marker);
    while (marker.unscanned_records.count || marker.unscanned_objects.count) {
        if (marker.unscanned_objects.count) {
            HeapAddress block = marker.unscanned_objects.items[--marker.unscanned_objects.count];

            scan_ranges(&marker, map_object(&marker.scratch, machine, block));
        } else {
            const KeptRecord *record = marker.unscanned_records.items[--marker.unscanned_records.count];

            scan_ranges(&marker, map_returned_record(&marker.scratch, machine, record));
        }
    }
    return marker;
}

const bool *kept_records_reached(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    return mark(arena, machine, point, sp, NULL).is_reached;
}

/* A dead record keeps its objects alive, so the records also follow each collection of objects. */
static bool is_due(const Machine *machine)
{
    const KeptRecords *kept = machine->kept;

    if (!kept || !kept->list.count || machine->registers.heap_is_frozen)
        return false;
    return (kept->new_cells && kept->new_cells * EFFORT_PER_NEW_CELL >= kept->last_effort) ||
           kept->object_collections != machine->heap.collections;
}

void collect_records(const EventOrigin *call, Cell *sp, const Cell *environment)
{
    Machine *machine = call->machine;
    KeptRecords *kept = machine->kept;

    if (!is_due(machine))
        return;

    Arena arena = {.memory = machine->memory};
    Marker marker = mark(&arena, machine, call->point, sp, environment);
    VECTOR(KeptRecord) freed = {0};

    for (size_t i = 0; machine->is_probed && i < kept->list.count; i++) {
        if (!marker.is_reached[i])
            PUSH(&arena, freed, kept->list.items[i]);
    }
    kept_records_sweep(machine, marker.is_reached);
    kept->new_cells = 0;
    kept->last_effort = marker.effort;
    kept->object_collections = machine->heap.collections;
    for (size_t i = 0; i < freed.count; i++)
        machine_tell(&(Event){.kind = EVENT_COLLECTED,
                              .origin = call,
                              .sp = sp,
                              .procedure = freed.items[i].body.scope->procedure,
                              .cell = freed.items[i].first});
    arena_clear(&arena);
}
