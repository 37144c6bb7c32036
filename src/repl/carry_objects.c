/* Gives the objects of a class that has been declared again the new class.
 *
 * If no class has changed its layout, each object only gets the number of its new class. Otherwise each
 * object gets a copy in the new layout. The copies take over the values, and the references are then
 * led from the old objects to the copies. */
#include <string.h>

#include "eval/generators.h"
#include "machine/heap/allocate.h"
#include "machine/heap/holds.h"
#include "machine/heap/names.h"
#include "machine/heap/roots.h"
#include "repl/mending.h"

static bool are_alike(const Symbol *a, const Symbol *b)
{
    return a->name == b->name && a->kind == b->kind && a->type == b->type && a->rank == b->rank;
}

static bool have_same_text(Span a, Span b)
{
    String one = span_text(a), other = span_text(b);

    return one.length == other.length && memcmp(one.bytes, other.bytes, one.length) == 0;
}

/* The lower and the upper bound of each dimension, as the class or a prefix declares them. */
static CheckedExprList bounds_of(const Class *class, const Symbol *array)
{
    for (; class; class = class->prefix) {
        for (size_t i = 0; i < class->segments.count; i++) {
            const ArraySegment *segment = &class->segments.items[i];

            for (size_t j = 0; j < segment->arrays.count; j++) {
                if (segment->arrays.items[j] == array)
                    return segment->bounds;
            }
        }
    }
    return (CheckedExprList){0};
}

/* Whether the attributes have the same type, and their bounds are written in the same way. */
static bool is_unchanged(const Class *now, const Symbol *attribute, const Class *old, const Symbol *earlier)
{
    if (attribute->kind != earlier->kind || attribute->type != earlier->type ||
        attribute->rank != earlier->rank)
        return false;

    CheckedExprList bounds = bounds_of(now, attribute), earlier_bounds = bounds_of(old, earlier);
    for (size_t i = 0; i < bounds.count && i < earlier_bounds.count; i++) {
        if (!have_same_text(bounds.items[i]->point.span, earlier_bounds.items[i]->point.span))
            return false;
    }
    return true;
}

bool class_may_replace(const Class *now, const Class *old)
{
    if (strcmp(now->name, old->name) != 0 || now->stored.count != old->stored.count ||
        now->dispatch.count != old->dispatch.count)
        return false;
    for (size_t i = 0; i < now->stored.count; i++) {
        if (now->stored.items[i]->name != old->stored.items[i]->name ||
            !is_unchanged(now, now->stored.items[i], old, old->stored.items[i]))
            return false;
    }
    for (size_t i = 0; i < now->dispatch.count; i++) {
        if (!are_alike(now->dispatch.items[i].specification, old->dispatch.items[i].specification))
            return false;
    }
    return true;
}

/* `numbers` gives the number of each class's successor, or 0. */
static bool continues(const uint32_t *numbers, const Class *now, const Class *old)
{
    return now == old || (now && old && now->number && numbers[old->number] == now->number);
}

static bool takes_old_objects(const uint32_t *numbers, const Class *now, const Class *old)
{
    if (!class_may_replace(now, old) || !continues(numbers, now->prefix, old->prefix))
        return false;
    for (size_t i = 0; i < now->stored.count; i++) {
        if (!continues(numbers, now->stored.items[i]->qualification, old->stored.items[i]->qualification))
            return false;
    }
    return true;
}

/* Objects refer to each other, so either all of them change their class in place or none does. */
static bool change_in_place(Machine *machine, const uint32_t *numbers)
{
    const Declarations *declared = &machine->declared;

    for (size_t i = 0; i < declared->classes.count; i++) {
        if (numbers[i] && !takes_old_objects(numbers, declared->classes.items[numbers[i]]->class,
                                             declared->classes.items[i]->class))
            return false;
    }
    FOR_EACH_BLOCK (&machine->heap, block) {
        uint32_t *number = &machine->heap.cells[block].object.class_number;

        *number = numbers[*number] ? numbers[*number] : *number;
    }
    return true;
}

/* The attribute of the object whose cells the new one can take as they are, or NULL. */
static const Symbol *unchanged_in(const Machine *machine, const Cell *object, const Class *now,
                                  const Symbol *attribute)
{
    const Class *old = object_class(machine, object)->class;
    const Symbol *earlier = carry_predecessor(old->stored, now->stored, attribute);

    return earlier && is_unchanged(now, attribute, old, earlier) ? earlier : NULL;
}

/* The bounds may use the parameters, so the draft has those of the object while they are evaluated. */
static void evaluate_bounds(Carrier *carrier, Cell *object, const LoadedClass *loaded, Cell *draft)
{
    Machine *machine = carrier->machine;
    const SymbolList *parameters = &loaded->class->parameters;
    size_t height = machine->registers.holds;

    for (size_t i = 0; i < parameters->count; i++) {
        const Symbol *parameter = parameters->items[i];
        const Symbol *earlier = unchanged_in(machine, object, loaded->class, parameter);
        Cell value = earlier ? object[earlier->offset] : (Cell){0};

        if (parameter->type == TYPE_REFERENCE)
            value.integer = (int64_t)hold_reference(
                machine, reference_fits(machine, value.integer, parameter) ? value.integer : NONE_REFERENCE);
        draft[parameter->offset] = value;
    }
    generator_describe_arrays(&carrier->origin, loaded, draft);
    holds_release(machine, height);
    for (size_t i = 0; i < parameters->count; i++)
        draft[parameters->items[i]->offset] = (Cell){0};
}

/* The cells of the copy, without the elements. An array keeps its bounds unless their text has changed. */
static Cell *draft_for(Carrier *carrier, size_t hold, const LoadedClass *loaded)
{
    Machine *machine = carrier->machine;
    const Class *now = loaded->class;
    Cell *object = heap_object(&machine->heap, held_reference(machine, hold));
    Cell *draft = NEW_ARRAY(carrier->arena, Cell, (size_t)now->cells);
    size_t unchanged = 0;

    while (unchanged < loaded->arrays.count &&
           unchanged_in(machine, object, now, loaded->arrays.items[unchanged]))
        unchanged++;
    if (unchanged < loaded->arrays.count)
        evaluate_bounds(carrier, object, loaded, draft);
    object = heap_object(&machine->heap, held_reference(machine, hold));
    for (size_t i = 0; i < loaded->arrays.count; i++) {
        const Symbol *array = loaded->arrays.items[i], *earlier = unchanged_in(machine, object, now, array);

        if (earlier)
            memcpy(draft + array->offset, object + earlier->offset,
                   (DOPE_DIMENSIONS + DIMENSION_CELLS * array->rank) * sizeof(Cell));
    }
    draft[OBJECT_CLASS].object = (ObjectHeader){now->number, object[OBJECT_CLASS].object.site};
    return draft;
}

/* Makes an empty copy of the held object, and holds that too. */
static void make_copy(Carrier *carrier, size_t hold, const LoadedClass *loaded)
{
    Machine *machine = carrier->machine;
    Heap *heap = &machine->heap;
    const Cell *draft = draft_for(carrier, hold, loaded);
    uint64_t size = (uint64_t)loaded->class->cells;
    uint32_t named_count = heap->named_count;

    for (size_t i = 0; i < loaded->arrays.count; i++) {
        size_t elements = dope_size(draft + loaded->arrays.items[i]->offset);

        size += elements < HEAP_LIMIT ? elements : HEAP_LIMIT;
    }

    HeapAddress block = heap_allocate(&carrier->origin, machine->base, size);
    heap->named_count = named_count; /* a copy takes the name of its original, and no new one */
    object_fill(machine, loaded, heap->cells + block, draft);
    hold_reference(machine, heap_reference(heap, block));
}

/* Each variable and attribute whose class allows it now leads to the copy. */
static void lead_to_copies(Carrier *carrier)
{
    Machine *machine = carrier->machine;
    Roots roots = roots_find(carrier->arena, machine, carrier->origin.point, machine->base);

    for (const Root *root = roots.list.items; root < roots.list.items + roots.list.count; root++) {
        for (size_t i = 0; root->symbol && i < root->count; i++)
            carry_cell(carrier, root->symbol, root->first + i, root->symbol, root->first + i);
    }
    FOR_EACH_BLOCK (&machine->heap, block) {
        Cell *object = machine->heap.cells + block;
        SymbolList attributes = object_class(machine, object)->class->stored;

        for (size_t i = 0; i < attributes.count; i++) {
            if (attributes.items[i]->type == TYPE_REFERENCE)
                carry_variable(carrier, attributes.items[i], object, attributes.items[i], object);
        }
    }
}

static void copy_objects(Carrier *carrier, const uint32_t *numbers)
{
    Machine *machine = carrier->machine;
    Heap *heap = &machine->heap;
    Roots roots = roots_find(carrier->arena, machine, carrier->origin.point, machine->base);
    const bool *is_reached = roots_reach(carrier->arena, machine, &roots);
    size_t first = machine->registers.holds;

    /* The holds are those of the originals, and then those of their copies in the same order. */
    FOR_EACH_BLOCK (heap, block) {
        if (is_reached[block] && numbers[heap->cells[block].object.class_number])
            hold_reference(machine, heap_reference(heap, block));
    }
    carrier->copied = machine->registers.holds - first;
    for (size_t hold = first; hold < first + carrier->copied; hold++) {
        uint32_t number = heap_object(heap, held_reference(machine, hold))->object.class_number;

        make_copy(carrier, hold, machine->declared.classes.items[numbers[number]]);
    }

    /* Nothing moves from here on. */
    carrier->copies = NEW_ARRAY(carrier->arena, Reference, heap->size);
    for (size_t hold = first; hold < first + carrier->copied; hold++)
        carrier->copies[reference_address(held_reference(machine, hold))] =
            held_reference(machine, hold + carrier->copied);
    holds_release(machine, first);
    FOR_EACH_BLOCK (heap, block) {
        if (!carrier->copies[block])
            continue;

        Cell *object = heap->cells + block, *copy = heap_object(heap, carrier->copies[block]);
        carry_list(carrier, object_class(machine, object)->class->stored, object,
                   object_class(machine, copy)->class->stored, copy);
        heap_move_name(heap, block, heap_address(heap, copy));
    }
    lead_to_copies(carrier);
}

void carry_objects(Carrier *carrier, SymbolList old)
{
    Machine *machine = carrier->machine;
    uint32_t *numbers = NEW_ARRAY(carrier->arena, uint32_t, machine->declared.classes.count);

    for (size_t i = 0; i < old.count; i++) {
        const Symbol *now = carry_successor(carrier, old.items[i]);

        if (old.items[i]->kind == KIND_CLASS && now && now->kind == KIND_CLASS)
            numbers[old.items[i]->qualification->number] = now->qualification->number;
    }
    if (!change_in_place(machine, numbers))
        copy_objects(carrier, numbers);
}
