/* An array formal has one cell, with the address of a dope vector: that of the actual, or that of a copy. */
#include <string.h>

#include "eval/arithmetic.h"
#include "eval/binding.h"
#include "eval/objects.h"
#include "eval/thunks.h"
#include "machine/heap/count.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"

void bind_shared_array(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Closure array = actual_closure(actual, linkage->sp);

    cells->address = closure_dope(linkage->node, linkage->sp, array);
    if (binding->spec.qualification && array.code->qualification != binding->spec.qualification)
        fault_shared_class(&(EventOrigin){machine_of(linkage), actual->point, NULL}, linkage->sp, binding);
}

static void copy_elements(const EventOrigin *origin, Cell *sp, const Cell *from, Type from_type,
                          const Cell *to, Type to_type)
{
    const Cell *source = from[DOPE_ELEMENTS].address;
    Cell *copy = to[DOPE_ELEMENTS].address;
    size_t size = dope_size(to);

    for (size_t i = 0; i < size; i++)
        copy[i] = value_as(origin, sp, (Value){.type = from_type, .cell = source[i]}, to_type).cell;
    for (size_t i = 0; origin->machine->is_probed && i < size; i++)
        mark_unassigned(origin->machine, &copy[i], 1, is_unassigned(origin->machine, &source[i]));
}

static void check_elements(const EventOrigin *origin, Cell *sp, const Cell *dope, const Class *wanted)
{
    for (size_t i = 0, size = wanted ? dope_size(dope) : 0; i < size; i++)
        object_check_class(origin, sp, dope[DOPE_ELEMENTS].address[i].integer, wanted);
}

static void note_original_array(Linkage *linkage, const Binding *binding, Closure array, Cell *dope)
{
    Machine *machine = machine_of(linkage);
    LValue *original = &linkage->copy_backs[binding->index];

    *original = (LValue){
        .cell = dope, .type = array.code->type, .class_limit = class_limit(array.code->qualification)};
    if (heap_contains(&machine->heap, dope))
        hold_forbid_dispose(machine, hold_address(machine, &original->cell));
}

/* The copy's dope vector and elements go above the record. */
void bind_copied_array(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Closure array = actual_closure(actual, linkage->sp);
    Cell *original = closure_dope(linkage->node, linkage->sp, array);
    size_t length = dope_cells(dope_rank(original));
    EventOrigin origin = {machine_of(linkage), actual->point, binding->formal};
    Cell *dope = memcpy(raise_top(linkage, length), original, length * sizeof(Cell));

    array_place(&origin, linkage->sp, dope, &linkage->top);
    linkage->frame.top = linkage->top;
    if (binding->spec.mode != MODE_RESULT)
        copy_elements(&origin, linkage->sp, original, array.code->type, dope, binding->spec.type);
    check_elements(&origin, linkage->sp, dope, binding->spec.qualification);
    if (binding->copies_back)
        note_original_array(linkage, binding, array, original);
    cells->address = dope;
}

static bool has_same_bounds(const Cell *dope, const Cell *other)
{
    return memcmp(&dope[DOPE_RANK].integer, &other[DOPE_RANK].integer,
                  (dope_cells(dope_rank(dope)) - DOPE_RANK) * sizeof(Cell)) == 0;
}

void copy_back_array(const EventOrigin *origin, Cell *sp, const Binding *binding, const Cell *copy,
                     LValue original)
{
    if (!has_same_bounds(copy, original.cell))
        fault(origin, sp, "'%s' cannot be copied back, because its bounds changed during the call",
              fault_quote(origin));
    check_elements(origin, sp, copy, lvalue_class(origin->machine, original));
    if (original.type == TYPE_REFERENCE && origin->machine->heap.counts_references)
        count_copy(&origin->machine->heap, original.cell, copy);
    copy_elements(origin, sp, copy, binding->spec.type, original.cell, original.type);
}
