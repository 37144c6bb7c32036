/* Own arrays, whose bounds may differ each time their block is entered (Report 5.2.5).
 * Their elements lie in the static area, after two cells of bookkeeping. */
#include <string.h>

#include "machine/array.h"
#include "machine/fault.h"
#include "machine/heap/count.h"
#include "machine/heap/holds.h"
#include "machine/map.h"

typedef struct {
    const Cell *old, *wanted;
    size_t old_size;
    Cell *elements;
} Reshaping;

static void follow(const Reshaping *reshaping, Cell **address)
{
    const Cell *old_elements = reshaping->old[DOPE_ELEMENTS].address;

    if (*address == old_elements + OWN_DROPPED)
        *address = reshaping->elements + OWN_DROPPED;
    if (!*address || *address < old_elements || *address >= old_elements + reshaping->old_size)
        return;

    size_t index = dope_translate((size_t)(*address - old_elements), reshaping->old, reshaping->wanted);
    *address = index == SIZE_MAX ? reshaping->elements + OWN_DROPPED : reshaping->elements + index;
}

static void follow_formals(const Reshaping *reshaping, const Machine *machine, const Procedure *procedure,
                           Cell *record, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        CellRange formal = map_formal(machine, &procedure->formals.items[i], record);

        for (size_t j = 0; j < formal.count; j++) {
            if (formal_cell(&formal, j) == FORMAL_ADDRESS)
                follow(reshaping, &range_cell(machine, &formal, j)->address);
        }
    }
}

/* Every address of an element must follow that element to its new place. */
static void follow_references(const Reshaping *reshaping, const EventOrigin *origin, Cell *sp)
{
    const Machine *machine = origin->machine;
    Activation activation = activation_newest(machine, origin->point, sp);

    for (size_t i = 0; i < machine->registers.holds; i++) {
        if (machine->heap.holds[i].kind == HOLD_OWN)
            follow(reshaping, machine->heap.holds[i].address);
    }
    for (const AuxFrame *frame = machine->registers.aux_frame; frame; frame = frame->outer) {
        if (frame->call)
            follow_formals(reshaping, machine, frame->call->procedure, frame->call->cells,
                           frame->call->formals_filled);
    }
    do {
        const Procedure *procedure = activation_procedure(&activation);

        follow_formals(reshaping, machine, procedure, activation.record, procedure->formals.count);
    } while (activation_older(&activation));
}

/* Room doubles, so that all the room ever taken is no more than a few times the largest size. */
static Cell *find_room(const EventOrigin *origin, Cell *sp, Cell *elements, const Cell *wanted,
                       const Cell *top)
{
    size_t size = dope_size(wanted), capacity = elements ? (size_t)elements[OWN_CAPACITY].integer : 0;

    if (elements && size <= capacity)
        return elements;
    array_check_room(origin, sp, wanted, top, size);
    capacity = size > 2 * capacity ? size : 2 * capacity;
    array_check_room(origin, sp, wanted, top, capacity + OWN_HEADER);

    Cell *room = machine_extend_static(origin->machine, capacity + OWN_HEADER);
    if (!room)
        fault_no_room(origin, sp);
    room[OWN_HEADER + OWN_CAPACITY].integer = (int64_t)capacity;
    return room + OWN_HEADER;
}

void array_reshape_own(const EventOrigin *origin, Cell *sp, Cell *dope, const Cell *wanted, Cell *top)
{
    size_t shape_bytes = (dope_cells(dope_rank(wanted)) - DOPE_RANK) * sizeof(Cell);
    Cell *old_elements = dope[DOPE_ELEMENTS].address;

    if (old_elements && memcmp(&dope[DOPE_RANK].integer, &wanted[DOPE_RANK].integer, shape_bytes) == 0)
        return;

    Reshaping reshaping = {dope, wanted, old_elements ? dope_size(dope) : 0, NULL};
    array_check_room(origin, sp, wanted, top, reshaping.old_size);
    reshaping.elements = find_room(origin, sp, old_elements, wanted, top + reshaping.old_size);
    if (old_elements) {
        const Cell *saved = memcpy(top + 1, old_elements, reshaping.old_size * sizeof(Cell));

        memset(reshaping.elements, 0, dope_size(wanted) * sizeof(Cell));
        for (size_t i = 0; i < reshaping.old_size; i++) {
            size_t index = dope_translate(i, dope, wanted);

            if (index != SIZE_MAX)
                reshaping.elements[index] = saved[i];
            else if (origin->symbol->type == TYPE_REFERENCE && origin->machine->heap.counts_references)
                count_down(&origin->machine->heap, saved[i].integer);
        }
        reshaping.elements[OWN_DROPPED] = old_elements[OWN_DROPPED];
        follow_references(&reshaping, origin, sp);
    }
    dope[DOPE_ELEMENTS].address = reshaping.elements;
    memcpy(&dope[DOPE_RANK], &wanted[DOPE_RANK], shape_bytes);
}
