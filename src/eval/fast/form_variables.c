/* The forms for elements that have no shape, and for addresses that must outlast a call. */
#include "eval/fast/form.h"
#include "eval/objects.h"
#include "eval/places.h"
#include "machine/array.h"

ALWAYS_INLINE const Cell *find_dope(const Fast *node, Cell *sp)
{
    const Heap *heap = &node->origin.machine->heap;
    const Cell *cell = place_cell(node->element.place, sp);

    if (node->element.route == DOPE_IS_THERE)
        return cell;
    if (LIKELY(node->element.route == DOPE_BY_ADDRESS))
        return cell->address;
    if (node->element.route == DOPE_BY_CLOSURE)
        return eval_address(nodes_of(cell[CLOSURE_CODE].code)->dope, cell[CLOSURE_ENVIRONMENT].address);
    if (!heap_key_fits(heap, cell->integer))
        fast_replay(node, sp);
    return heap_object(heap, cell->integer) + node->element.offset;
}

static COLD _Noreturn void fail_element(const Fast *node, Cell *sp, const Cell *dope,
                                        const int64_t *subscripts)
{
    if (node->replays)
        fast_replay(node, sp);
    if (dope_rank(dope) != node->element.rank)
        fault_rank(&node->origin, sp, dope, node->element.rank);
    fault_subscripts(&node->origin, sp, dope, subscripts);
}

ALWAYS_INLINE Cell element(const Fast *node, Cell *sp, size_t rank)
{
    int64_t subscripts[MOST_SUBSCRIPTS];
    uint64_t index = 0;

#pragma GCC unroll 3
    for (size_t i = 0; i < rank; i++)
        subscripts[i] = move_value(node, &node->element.subscripts[i], sp).integer;

    const Cell *dope = find_dope(node, sp);
    if (dope_rank(dope) != rank)
        fail_element(node, sp, dope, subscripts);
#pragma GCC unroll 3
    for (size_t i = 0; i < rank; i++) {
        uint64_t along = dimension_index(dope_dimension(dope, i), subscripts[i]);

        if (along >= dimension_extent(dope_dimension(dope, i)))
            fail_element(node, sp, dope, subscripts);
        index = index * dimension_extent(dope_dimension(dope, i)) + along;
    }

    const Cell *cell = dope[DOPE_ELEMENTS].address + index;
    return (Cell){.integer = node->element.gives_address ? address_value(cell) : cell->integer};
}

#define ELEMENT(name, rank)                                         \
    static FORM(name)                                               \
    {                                                               \
        return go_on_with(node, sp, fuel, element(node, sp, rank)); \
    }

ELEMENT(element_1, 1)
ELEMENT(element_2, 2)
ELEMENT(element_3, 3)
ELEMENT(element_n, node->element.rank)

Form *element_form(size_t rank)
{
    return rank == 1 ? element_1 : rank == 2 ? element_2 : rank == 3 ? element_3 : element_n;
}

static NEVER_INLINE Cell assign_with_hold(const Fast *node, Cell *sp, Cell *cell)
{
    size_t hold = hold_variable(node->origin.machine, &cell);
    Cell value = fast_run(node->assign.value, sp);

    release_variable(&node->origin, sp, hold);
    return *cell = value;
}

/* Finds the left part before the value (Report 4.2.3). A call in the value may move an object or an own
 * array.
 */
FORM(assign_nested)
{
    const Machine *machine = node->origin.machine;
    Cell *cell = fast_run(node->assign.address, sp).address, value;

    if (heap_contains(&machine->heap, cell) || cell < machine->base)
        value = assign_with_hold(node, sp, cell);
    else
        *cell = value = fast_run(node->assign.value, sp);
    return go_on_with(node, sp, fuel, value);
}

/* The collector does not see a record that is half filled. So a formal that leads into the heap is held while
 * later actuals run. */
FORM(hold_value)
{
    hold_data(node->origin.machine, HOLD_TEMPORARY, node->origin.symbol->datatype, place_cell(node->left, sp),
              1);
    return go_on(node, sp, 0, fuel, 0);
}

/* A formal or a `with` has got an address. This always takes one hold, so that the release need not ask. */
FORM(hold_shared)
{
    Machine *machine = node->origin.machine;
    Cell *cell = place_cell(node->left, sp);

    if (heap_contains(&machine->heap, cell->address))
        hold_shared_address(machine, node->origin.symbol, cell);
    else
        hold_reference(machine, NONE_REFERENCE);
    return go_on(node, sp, 0, fuel, 0);
}

FORM(release_holds)
{
    Machine *machine = node->origin.machine;

    holds_release_above(machine, machine->registers.holds - node->holds);
    return go_on_with(node, sp, fuel, (Cell){.integer = integer});
}
