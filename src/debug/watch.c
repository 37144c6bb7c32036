#include "debug/watch.h"

#include <string.h>

#include "debug/watch_bytes.h"
#include "machine/array.h"
#include "machine/data_text.h"
#include "machine/map.h"
#include "machine/marks.h"
#include "machine/shallow_access.h"

/* A whole variable, or one element of an array. */
typedef struct {
    Text text; /* of its last value */
    bool was_unassigned;
} WatchedItem;

struct Watch {
    const Machine *machine;
    const char *name;
    ByteWatch *bytes; /* in a memory of bytes; the rest is then empty */
    Type type;
    const DataType *datatype, *item_type; /* the first is that of the whole */
    const Cell *dope;                     /* a copy, for the subscripts */
    size_t count, item_cells;
    WatchedItem *items;
    Cell *old;

    /* In the stack: its cells, and the call and the block with which it ends. */
    const Cell *first;
    size_t depth;
    const Scope *block;
    Declared moving; /* under shallow access: the variable, whose value is not in its own cell */

    /* In the heap, where `first` is NULL: the object may move, and so may the whole heap. */
    HeapAddress object, offset;
    uint64_t collections; /* those that the watch has seen */
};

size_t watch_size(const Evaluation *variable)
{
    if (variable->is_in_bytes)
        return !variable->cell ? 0 : variable->datatype->parts ? (size_t)variable->datatype->parts : 1;
    if (variable->dope)
        return variable->dope[DOPE_ELEMENTS].address ? dope_size(variable->dope) : 0;
    return !variable->cell ? 0 : variable->datatype ? (size_t)variable->datatype->size : 1;
}

const char *watch_name(const Watch *watch)
{
    return watch->name;
}

static const Cell *item_at(const Watch *watch, size_t index)
{
    if (watch->moving.symbol && watch->machine->shallow)
        return shallow_home(watch->machine, watch->moving.symbol, watch->moving.record);

    const Cell *first =
        watch->first ? watch->first : watch->machine->heap.cells + watch->object + watch->offset;

    return first + index * watch->item_cells;
}

static bool has_changed(const Watch *watch, size_t index)
{
    const Cell *cells = item_at(watch, index), *old = watch->old + index * watch->item_cells;

    for (size_t i = 0; i < watch->item_cells; i++) {
        if (cells[i].integer != old[i].integer)
            return true;
    }
    return watch->type != TYPE_REFERENCE && !watch->datatype &&
           watch->items[index].was_unassigned != is_unassigned(watch->machine, cells);
}

static void remember(Watch *watch, size_t index)
{
    const Machine *machine = watch->machine;
    const Cell *cells = item_at(watch, index);
    WatchedItem *item = &watch->items[index];
    Arena scratch = {.memory = item->text.arena->memory};

    memcpy(watch->old + index * watch->item_cells, cells, watch->item_cells * sizeof(Cell));
    item->was_unassigned = is_unassigned(machine, cells);
    text_truncate(&item->text, 0);
    text_add(&item->text, watch->item_type ? data_text(&scratch, machine, watch->item_type, cells)
                                           : cell_text(&scratch, machine, watch->type, cells));
    arena_clear(&scratch);
}

static void find_owner(Watch *watch, Memory *memory, RunPosition stop)
{
    const Machine *machine = watch->machine;
    Activation activation = activation_newest(machine, stop.point, stop.sp);
    Arena scratch = {.memory = memory};
    bool is_found;

    watch->depth = machine_depth(machine) + 1;
    do {
        CellRanges map = map_scope(&scratch, machine, activation.point->scope, activation.record);
        const CellRange *range = map_find(&map, machine_address(machine, watch->first));

        is_found = range != NULL;
        watch->block = range ? range->block : NULL;
        watch->depth--;
        arena_clear(&scratch);
    } while (!is_found && activation_older(&activation));
}

Watch *watch_new(Arena *arena, const Machine *machine, const char *name, const Evaluation *variable,
                 const RunPosition *stop)
{
    const Heap *heap = &machine->heap;
    const Cell *dope = variable->dope, *first = dope ? dope[DOPE_ELEMENTS].address : variable->cell;
    size_t size = watch_size(variable), dope_length = dope ? dope_cells(dope_rank(dope)) : 0;
    const DataType *item_type = variable->datatype;
    Watch *watch = NEW(arena, Watch);

    if (variable->is_in_bytes) {
        *watch = (Watch){machine, arena_format(arena, "%s", name),
                         .bytes = byte_watch_new(arena, machine, variable)};
        return watch;
    }
    while (item_type && item_type->kind == DATA_ARRAY && item_type->element->size)
        item_type = item_type->element;

    size_t item_cells = item_type ? (size_t)item_type->size : 1;
    *watch = (Watch){
        .machine = machine,
        .name = arena_format(arena, "%s", name),
        .type = variable->type,
        .datatype = variable->datatype,
        .dope = dope ? memcpy(NEW_ARRAY(arena, Cell, dope_length), dope, dope_length * sizeof(Cell)) : NULL,
        .item_type = item_type,
        .count = size / item_cells,
        .item_cells = item_cells,
        .old = NEW_ARRAY(arena, Cell, size),
        .collections = heap->collections};
    if (heap_contains(heap, first)) {
        watch->object = heap_block_around(heap, first);
        watch->offset = heap_address(heap, first) - watch->object;
    } else {
        watch->moving = shallow_variable_in(machine, first);
        watch->first = watch->moving.symbol ? watch->moving.record + watch->moving.symbol->offset : first;
        if (stop && !machine->storage.is_permanent)
            find_owner(watch, arena->memory, *stop);
    }
    watch->items = NEW_ARRAY(arena, WatchedItem, watch->count);
    for (size_t i = 0; i < watch->count; i++) {
        watch->items[i].text.arena = arena;
        remember(watch, i);
    }
    return watch;
}

bool watch_refresh(Watch *watch)
{
    const Heap *heap = &watch->machine->heap;

    if (watch->bytes)
        return byte_watch_refresh(watch->bytes);
    if (!watch->first &&
        (!(heap->flags[watch->object] & FLAG_BLOCK) ||
         (watch->collections != heap->collections && collector_moves(heap->options.collector))))
        return false;
    for (size_t i = 0; i < watch->count; i++) {
        if (has_changed(watch, i))
            remember(watch, i);
    }
    return true;
}

static WatchNews follow_heap(Watch *watch, const HeapStep *step)
{
    bool is_its_object = !watch->first && step->block == watch->object;

    if (is_its_object && step->kind == HEAP_MOVE)
        watch->object = step->to;
    if (is_its_object && (step->kind == HEAP_DISPOSE || step->kind == HEAP_UNREFERENCED ||
                          step->kind == HEAP_SWEEP || step->kind == HEAP_ABANDON))
        return WATCH_GONE;
    if (step->kind != HEAP_COLLECTED)
        return WATCH_SAME;
    /* A reference that only follows its object has not changed. */
    watch->collections = watch->machine->heap.collections;
    return watch_refresh(watch) ? WATCH_SAME : WATCH_GONE;
}

static bool is_outside(const Watch *watch, const Scope *scope)
{
    size_t depth = machine_depth(watch->machine);

    if (depth != watch->depth || !watch->block)
        return depth < watch->depth;
    while (scope && scope->block != watch->block)
        scope = scope->parent;
    return !scope;
}

static const char *subscripts_text(Arena *arena, const Watch *watch, size_t index)
{
    size_t offset = index * watch->item_cells;
    Text text = {.arena = arena};

    if (watch->dope)
        return dope_subscripts_text(arena, watch->dope, index);
    for (const DataType *array = watch->datatype; array != watch->item_type; array = array->element) {
        Cell subscript = {.integer = array->low + (int64_t)(offset / (size_t)array->element->size)};

        text_format(&text, "[%s]", data_text(arena, watch->machine, array->index, &subscript));
        offset %= (size_t)array->element->size;
    }
    return text_chars(&text);
}

WatchNews watch_notice(Watch *watch, const Event *event, Text *out)
{
    WatchNews news = WATCH_SAME;

    if (watch->bytes)
        return byte_watch_notice(watch->bytes, watch->name, event, out);
    if (event->kind == EVENT_HEAP)
        return follow_heap(watch, event->heap_step);
    if (event->kind == EVENT_STOP && is_outside(watch, event->origin->point->scope))
        return WATCH_GONE;
    if (event->kind != EVENT_STORE && event->kind != EVENT_STOP && event->kind != EVENT_RETURN)
        return WATCH_SAME;
    /* Its block has ended, and the next statement will say so. */
    if (watch->moving.symbol && !shallow_owner(watch->machine, watch->moving.symbol, watch->moving.record))
        return WATCH_SAME;
    for (size_t i = 0; i < watch->count; i++) {
        if (!has_changed(watch, i))
            continue;

        const char *old = arena_format(out->arena, "%s", text_chars(&watch->items[i].text));
        const char *subscripts = subscripts_text(out->arena, watch, i);

        remember(watch, i);
        text_add(out, news == WATCH_CHANGED ? "; " : "");
        text_format(out, _("%s%s changed from %s to %s"), watch->name, subscripts, old,
                    text_chars(&watch->items[i].text));
        news = WATCH_CHANGED;
    }
    return news;
}

bool watch_ends(const Watch *watch, const Event *event)
{
    if (watch->bytes)
        return byte_watch_ends(watch->bytes, event);
    return event->kind == EVENT_RETURN && machine_depth(watch->machine) == watch->depth;
}

/* The code may be built again before the next run, so the watch cannot keep any part of it. */
bool watch_outlasts_run(Watch *watch, const Cell *top)
{
    watch->block = NULL;
    watch->moving.symbol = NULL;
    return !watch->bytes && !watch->datatype && !watch->depth && (!watch->first || watch->first <= top);
}
