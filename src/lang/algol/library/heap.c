/* The standard procedures for objects. */
#include "lang/algol/library/tables.h"
#include "machine/heap/allocate.h"
#include "machine/heap/collection.h"
#include "machine/heap/dispose.h"
#include "machine/heap/names.h"
#include "machine/marks.h"

static void put_attribute(const Call *call, const Symbol *attribute, const Cell *cell)
{
    const Machine *machine = call_origin(call)->machine;
    Arena *arena = machine->diags->arena;

    put_text(call, CHANNEL_OUTPUT, attribute->name->text);
    if (attribute->kind == KIND_ARRAY) {
        put_text(call, CHANNEL_OUTPUT, dope_bounds_text(arena, cell));
        return;
    }
    put_text(call, CHANNEL_OUTPUT, " = ");
    put_text(call, CHANNEL_OUTPUT, cell_text(arena, machine, attribute->type, cell));
}

/* "node at H3: key = 1, next = H0" */
void put_object(const Call *call, Reference reference)
{
    const Machine *machine = call_origin(call)->machine;
    const Heap *heap = &machine->heap;
    HeapAddress block = reference_address(reference);

    if (reference == NONE_REFERENCE) {
        put_text(call, CHANNEL_OUTPUT, "none");
        return;
    }
    if (!heap_key_fits(heap, reference)) {
        put_format(call, CHANNEL_OUTPUT, "H%u%s", block, _(" (dangling)"));
        return;
    }

    const Class *class = object_class(machine, heap->cells + block)->class;
    put_text(call, CHANNEL_OUTPUT, class->name);
    if (class == &block_class)
        put_format(call, CHANNEL_OUTPUT, "(%u)", heap->sizes[block]);
    if (heap_object_name(heap, block))
        put_format(call, CHANNEL_OUTPUT, " %s", heap_object_name(heap, block));
    put_format(call, CHANNEL_OUTPUT, _(" at H%u"), block);
    for (size_t i = 0; i < class->stored.count; i++) {
        put_text(call, CHANNEL_OUTPUT, i ? ", " : ": ");
        put_attribute(call, class->stored.items[i], heap->cells + block + class->stored.items[i]->offset);
    }
}

static void dispose(Call *call)
{
    EventOrigin actual = {call_origin(call)->machine, call->node->call.site->actuals[0]->point, NULL};
    Reference reference = take_value(call, TYPE_REFERENCE).cell.integer;

    object_use(&actual, call->sp, reference);
    heap_dispose(call_origin(call), call->sp, reference);
}

static void collect(Call *call)
{
    heap_check_idle(call_origin(call), call->sp);
    if (call_origin(call)->machine->heap.cells)
        heap_collect(call_origin(call), call->sp);
}

const Builtin heap_procedures[] = {
    PROCEDURE("dispose", "R", dispose, "(r): frees the object that r refers to"),
    PROCEDURE("collect", "", collect, ": runs the garbage collector"),
    {0},
};
