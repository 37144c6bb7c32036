/* The forms that calls need in a program with objects. The fast tree does not run under reference counting.
 */
#include "eval/objects.h"
#include "eval/fast/form.h"
#include "machine/heap/holds.h"

/* Makes the object the first formal of the next record, and goes on by its class. */
Result dispatch(const Fast *node, Cell *sp)
{
    const Heap *heap = &node->origin.machine->heap;
    Cell reference = move_value(node, &node->list.index, sp);
    const Cell *object = heap_object(heap, reference.integer);

    if (UNLIKELY(!heap_key_fits(heap, reference.integer)))
        fault_reference(&(EventOrigin){node->origin.machine, &node->source->point, NULL}, sp,
                        reference.integer);

    const Fast *call = node->list.items[object[OBJECT_CLASS].object.class_number];
    if (UNLIKELY(!call))
        fault_undefined_virtual(&node->origin, sp, object);
    *place_cell(node->list.object, sp) = reference;
    return fast_proceed(call, sp);
}

/* The collector does not see a record that is half filled. So a reference in it is held while later actuals
 * run. */
Result hold_formal_cell(const Fast *node, Cell *sp)
{
    hold_cells(node->origin.machine, HOLD_TEMPORARY, place_cell(node->formal.place, sp), 1);
    return fast_proceed(node->next, sp);
}

Result release_holds(const Fast *node, Cell *sp)
{
    node->origin.machine->registers.holds -= node->holds;
    return fast_proceed(node->next, sp);
}

/* Runs the body of a procedure of an object, which may not be disposed of meanwhile. */
Result run_in_object(const Fast *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    size_t hold = hold_reference(machine, sp[AT_FORMALS].integer);

    hold_forbid_dispose(machine, hold);

    Result result = fast_proceed(node->next, sp);
    holds_release(machine, hold);
    return result;
}
