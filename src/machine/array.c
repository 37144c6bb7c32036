#include "machine/array.h"

#include <inttypes.h>
#include <string.h>

#include "machine/fault.h"
#include "machine/marks.h"

void dope_set_bounds(Cell *dope, size_t dimension, int64_t lower, int64_t upper)
{
    Cell *cells = dope + DOPE_DIMENSIONS + DIMENSION_CELLS * dimension;
    uint64_t distance = (uint64_t)upper - (uint64_t)lower;

    cells[DIMENSION_LOWER].integer = lower;
    cells[DIMENSION_UPPER].integer = upper;
    if (upper < lower)
        cells[DIMENSION_EXTENT].integer = 0;
    else
        cells[DIMENSION_EXTENT].integer = distance < INT64_MAX ? (int64_t)distance + 1 : INT64_MAX;
}

size_t dope_size(const Cell *dope)
{
    size_t size = 1;

    /* No early return: a later dimension that is empty makes the array empty. */
    for (size_t i = 0; i < dope_rank(dope); i++) {
        if (__builtin_mul_overflow(size, dimension_extent(dope_dimension(dope, i)), &size))
            size = SIZE_MAX;
    }
    return size;
}

size_t dope_translate(size_t index, const Cell *from, const Cell *to)
{
    size_t translated = 0, stride = 1;

    for (size_t i = dope_rank(from); i-- > 0;) {
        const Cell *old = dope_dimension(from, i), *new = dope_dimension(to, i);
        uint64_t along =
            dimension_index(new, old[DIMENSION_LOWER].integer + (int64_t)(index % dimension_extent(old)));

        if (along >= dimension_extent(new))
            return SIZE_MAX;
        index /= (size_t)dimension_extent(old);
        translated += (size_t)along * stride;
        stride *= (size_t)dimension_extent(new);
    }
    return translated;
}

const char *dope_bounds_text(Arena *arena, const Cell *dope)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < dope_rank(dope); i++) {
        const Cell *dimension = dope_dimension(dope, i);

        text_format(&text, "%s%" PRId64 ":%" PRId64, i ? ", " : "[", dimension[DIMENSION_LOWER].integer,
                    dimension[DIMENSION_UPPER].integer);
    }
    text_add(&text, "]");
    return text_chars(&text);
}

const char *dope_subscripts_text(Arena *arena, const Cell *dope, size_t index)
{
    Text text = {.arena = arena};
    size_t stride = dope_size(dope);

    for (size_t i = 0; i < dope_rank(dope); i++) {
        const Cell *dimension = dope_dimension(dope, i);

        stride /= (size_t)dimension_extent(dimension);
        text_format(&text, "%s%" PRId64, i ? "," : "[",
                    dimension[DIMENSION_LOWER].integer + (int64_t)(index / stride));
        index %= stride;
    }
    text_add(&text, "]");
    return text_chars(&text);
}

void array_check_room(const EventOrigin *origin, Cell *sp, const Cell *dope, const Cell *top, size_t cells)
{
    const Machine *machine = origin->machine;

    if (LIKELY(cells <= machine->limit / sizeof(Cell) && machine_has_room(machine, top + cells)))
        return;
    /* If a small array does not fit, the real cause is something else that has filled the stack. */
    if (machine->is_interrupted || cells < machine->limit / sizeof(Cell) / 64)
        fault_no_room(origin, sp);
    fault_throw(origin, sp,
                fault_message(origin, "the array %s%s does not fit in the memory limit of %s, which %s sets",
                              origin->symbol->name->text, dope_bounds_text(machine->diags->arena, dope),
                              fault_limit(origin), fault_limit_setter(origin)),
                OUTCOME_LIMIT);
}

void array_place(const EventOrigin *origin, Cell *sp, Cell *dope, Cell **top)
{
    size_t size = dope_size(dope);
    Cell *elements = *top + 1;

    array_check_room(origin, sp, dope, *top, size);
    dope[DOPE_ELEMENTS].address = memset(elements, 0, size * sizeof(Cell));
    *top += size;
    if (origin->machine->is_probed)
        mark_unassigned(origin->machine, elements, size, true);
}

void fault_rank(const EventOrigin *origin, Cell *sp, const Cell *dope, size_t count)
{
    fault(
        origin, sp,
        PLURAL("'%s' has %zu dimension but is given %s", "'%s' has %zu dimensions but is given %s",
               dope_rank(dope)),
        origin->symbol->name->text, dope_rank(dope),
        arena_format(origin->machine->diags->arena, PLURAL("%zu subscript", "%zu subscripts", count), count));
}

void fault_subscripts(const EventOrigin *origin, Cell *sp, const Cell *dope, const int64_t *subscripts)
{
    Text given = {.arena = origin->machine->diags->arena};
    const char *name = origin->symbol->name->text;

    for (size_t i = 0; i < dope_rank(dope); i++)
        text_format(&given, "%s%" PRId64, i ? ", " : "", subscripts[i]);
    fault(origin, sp, "%s[%s] is outside %s%s", name, text_chars(&given), name,
          dope_bounds_text(given.arena, dope));
}
