/* The size of an object depends on its actuals, so they are evaluated before it exists. They wait in a draft
 * of the object on the C stack. For a reference, the draft has the number of a hold. */
#include "eval/generators.h"

#include <string.h>

#include "eval/calls.h"
#include "machine/fault.h"
#include "machine/heap/allocate.h"
#include "machine/heap/collection.h"
#include "machine/heap/count.h"
#include "machine/heap/fit.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"

typedef struct Generator {
    const LoadedClass *loaded;
    NodeList actuals;
    Cell header;
} Generator;

static Value given_value(const Node *node, Cell *sp)
{
    Cell cell = node->constant;

    (void)sp;
    if (node->type == TYPE_REFERENCE)
        cell.integer = held_reference(node->origin.machine, (size_t)cell.integer);
    return (Value){.type = node->type, .cell = cell};
}

TYPED_EVALUATORS(given_value)

const ClosureCode *give_actual(GivenActual *given, const Node *call, const ProgramPoint *point, Type type,
                               Cell value)
{
    given->value =
        (Node){.as = given_value_for(type), .origin = call->origin, .type = type, .constant = value};
    given->nodes =
        (ClosureNodes){.code = {.kind = KIND_SIMPLE, .type = type, .point = point}, .value = &given->value};
    return &given->nodes.code;
}

static void ensure_c_stack(const Node *node, Cell *sp, size_t bytes)
{
    Cell *top = machine_stack_top(node->origin.machine, sp, node->top).top;

    ensure_room(&node->origin, sp, top + bytes / sizeof(Cell));
}

static void call_with(const Node *node, Cell *sp, const ClosureCode *procedure, const ClosureCode **actuals)
{
    const Routine *routine = nodes_of(procedure)->routine;
    CallSite site = {.routine = routine, .actuals = actuals, .count = routine->procedure->formals.count};
    Node call = {.top = node->top, .type = TYPE_NONE, .origin = node->origin, .call.site = &site};

    call_closure(&call, sp, (Closure){procedure, node->origin.machine->base});
}

/* Returns the record of that call. Its variables hold the bounds until the next call. */
static NEVER_INLINE const Cell *call_bounds(const Node *node, Cell *sp, const LoadedClass *loaded,
                                            const Cell *draft)
{
    const SymbolList *parameters = &loaded->class->parameters;

    ensure_c_stack(node, sp, 2 * parameters->count * sizeof(GivenActual));

    GivenActual given[parameters->count + 1];
    const ClosureCode *actuals[parameters->count + 1];

    for (size_t i = 0; i < parameters->count; i++)
        actuals[i] = give_actual(&given[i], node,
                                 (node->generator ? node->generator->actuals.items[i] : node)->origin.point,
                                 parameters->items[i]->type, draft[parameters->items[i]->offset]);
    call_with(node, sp, loaded->bounds, actuals);
    return node->origin.machine->returned_record;
}

static int64_t bound_value(const CheckedExpr *bound, const Cell *record)
{
    return record && bound->kind != CHECKED_CONSTANT ? record[bound->named.use.symbol->offset].integer
                                                     : bound->integer;
}

/* Fills the dope vectors of the draft, those of the prefix first. Returns the number of elements. */
static uint64_t describe_arrays(const Node *node, Cell *sp, const LoadedClass *loaded, Cell *draft)
{
    uint64_t elements = loaded->prefix ? describe_arrays(node, sp, loaded->prefix, draft) : 0;
    const Cell *record = loaded->bounds ? call_bounds(node, sp, loaded, draft) : NULL;

    for (size_t i = 0; i < loaded->class->segments.count; i++) {
        const ArraySegment *segment = &loaded->class->segments.items[i];

        for (size_t j = 0; j < segment->arrays.count; j++) {
            Cell *dope = draft + segment->arrays.items[j]->offset;

            dope[DOPE_RANK].integer = (int64_t)segment->bounds.count / 2;
            for (size_t k = 0; k < dope_rank(dope); k++)
                dope_set_bounds(dope, k, bound_value(segment->bounds.items[2 * k], record),
                                bound_value(segment->bounds.items[2 * k + 1], record));
            if (__builtin_add_overflow(elements, dope_size(dope), &elements) || elements > INT64_MAX)
                elements = INT64_MAX;
        }
    }
    return elements;
}

void generator_describe_arrays(const EventOrigin *origin, const LoadedClass *loaded, Cell *draft)
{
    Node node = {.origin = *origin, .top = origin->point->scope->block->top, .generator = NULL};

    describe_arrays(&node, origin->machine->base, loaded, draft);
}

static HeapAddress allocate(const Node *node, Cell *sp, uint64_t size)
{
    Heap *heap = &node->origin.machine->heap;
    HeapAddress block = size < SMALL_BLOCK ? heap_allocate_quickly(heap, (uint32_t)size) : NO_ADDRESS;

    return block != NO_ADDRESS ? block : heap_allocate(&node->origin, sp, size);
}

static void fill_object(Machine *machine, const LoadedClass *loaded, Cell *object, const Cell *draft)
{
    const Class *class = loaded->class;

    object_fill(machine, loaded, object, draft);
    for (size_t i = 0; i < class->parameters.count; i++) {
        Cell *cell = object + class->parameters.items[i]->offset;

        if (class->parameters.items[i]->type == TYPE_REFERENCE) {
            cell->integer = held_reference(machine, (size_t)cell->integer);
            if (machine->heap.counts_references)
                count_up(&machine->heap, cell->integer);
        }
        if (machine->is_probed)
            mark_unassigned(machine, cell, 1, false);
    }
}

static NEVER_INLINE HeapAddress make_object(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    const Generator *generator = node->generator;
    const Class *class = generator->loaded->class;
    size_t first_hold = machine->registers.holds;

    ensure_c_stack(node, sp, (size_t) class->cells * sizeof(Cell));

    Cell draft[class->cells];
    memset(draft, 0, sizeof draft);
    draft[OBJECT_CLASS] = generator->header;
    for (size_t i = 0; i < class->parameters.count; i++) {
        Value value = eval_value(generator->actuals.items[i], sp);

        if (value.type == TYPE_REFERENCE)
            value.cell.integer = (int64_t)hold_reference(machine, value.cell.integer);
        draft[class->parameters.items[i]->offset] = value.cell;
    }

    uint64_t elements =
        generator->loaded->arrays.count ? describe_arrays(node, sp, generator->loaded, draft) : 0;
    HeapAddress block = allocate(node, sp, (uint64_t) class->cells + elements);

    fill_object(machine, generator->loaded, machine->heap.cells + block, draft);
    holds_release(machine, first_hold);
    return block;
}

static void tell_new(const Node *node, Cell *sp, HeapAddress block)
{
    if (node->origin.machine->is_probed)
        heap_tell(&node->origin, sp, heap_step(node->origin.machine, HEAP_NEW, block));
}

static NEVER_INLINE Reference run_bodies(const Node *node, Cell *sp, Reference object)
{
    Machine *machine = node->origin.machine;
    const LoadedClass *loaded = node->generator->loaded;
    size_t hold = hold_reference(machine, object);
    GivenActual given;
    const ClosureCode *this =
        give_actual(&given, node, node->origin.point, TYPE_REFERENCE, (Cell){.integer = (int64_t)hold});

    for (size_t i = 0; i < loaded->bodies.count; i++)
        call_with(node, sp, loaded->bodies.items[i], &this);
    object = held_reference(machine, hold);
    holds_release(machine, hold);
    return object;
}

static int64_t new_object(const Node *node, Cell *sp)
{
    HeapAddress block = make_object(node, sp);
    Reference object = heap_reference(&node->origin.machine->heap, block);

    tell_new(node, sp, block);
    return node->generator->loaded->bodies.count ? run_bodies(node, sp, object) : object;
}

static int64_t new_block(const Node *node, Cell *sp)
{
    Heap *heap = &node->origin.machine->heap;
    int64_t size = eval_integer(node->generator->actuals.items[0], sp);

    if (size < 1)
        fault(&node->origin, sp, "a block needs 1 cell or more, but this one is given %lld", (long long)size);

    HeapAddress block = allocate(node, sp, (uint64_t)size);
    heap->cells[block] = node->generator->header;
    tell_new(node, sp, block);
    return heap_reference(heap, block);
}

Node *node_generator(NodeMaker *maker, const ProgramPoint *point, const Class *class, NodeList actuals)
{
    Node *node = node_new(maker, TYPE_REFERENCE, point, class->symbol);
    Generator *generator = NEW(maker->arena, Generator);

    *generator = (Generator){maker->machine->declared.classes.items[class->number], actuals,
                             object_header(maker->machine, class, point->span)};
    node->as.integer = class == &block_class ? new_block : new_object;
    node->generator = generator;
    return node;
}
