/* The instructions that open a block, and that give its arrays their room above TOP. */
#include <inttypes.h>

#include "program/layout.h"
#include "view/quadruples/instructions.h"

static const char *own_cell(const Coder *coder, int32_t offset)
{
    return record_cell(coder, coder->here, offset);
}

static const char *top_of(const Coder *coder, const Scope *block)
{
    return block->top == NO_CELL ? coder->top : own_cell(coder, block->top);
}

static const char *dimension_cell(const Coder *coder, const Symbol *array, size_t dimension, int32_t cell)
{
    return own_cell(coder, array->offset + DOPE_DIMENSIONS + DIMENSION_CELLS * (int32_t)dimension + cell);
}

static const char *number(const Coder *coder, int64_t value)
{
    return arena_format(coder->arena, "%" PRId64, value);
}

/* An own array, and any array under static storage, has its room outside the stack. */
static bool lies_on_stack(const Coder *coder, const Symbol *array)
{
    return array->storage == STORAGE_LOCAL && scheme_storage(coder->here->scheme)->is_stack;
}

static void fill_dimension(Coder *coder, const Symbol *array, size_t dimension,
                           const char *const values[DIMENSION_CELLS])
{
    const char *const purposes[] = {[DIMENSION_LOWER] = _("the lower bound"),
                                    [DIMENSION_UPPER] = _("the upper bound"),
                                    [DIMENSION_EXTENT] = _("the extent")};

    for (int32_t cell = 0; cell < DIMENSION_CELLS; cell++)
        add_move(coder, dimension_cell(coder, array, dimension, cell), values[cell], purposes[cell]);
}

void add_bounds(Coder *coder, const Quadruple *bounds)
{
    const char *lower = operand_value(coder, bounds->arg1), *upper = operand_value(coder, bounds->arg2);

    if (lies_on_stack(coder, bounds->array))
        fill_dimension(
            coder, bounds->array, bounds->index,
            (const char *[]){lower, upper, arena_format(coder->arena, "%s - %s + 1", upper, lower)});
}

static void take_room(Coder *coder, const Symbol *array)
{
    const char *top = top_of(coder, array->scope->block), *name = array->name->text;
    const char *size = dimension_cell(coder, array, 0, DIMENSION_EXTENT);

    add_move(coder, own_cell(coder, array->offset + DOPE_RANK), number(coder, (int64_t)array->rank),
             _("the rank"));
    add_move(coder, own_cell(coder, array->offset + DOPE_ELEMENTS), plus(coder, top, 1),
             arena_format(coder->arena, _("the elements of %s start here"), name));
    for (size_t i = 1; i < array->rank; i++) {
        add_move(
            coder, "X",
            arena_format(coder->arena, "%s * %s", size, dimension_cell(coder, array, i, DIMENSION_EXTENT)),
            i + 1 == array->rank ? _("the number of elements") : "");
        size = "X";
    }
    add_move(coder, top, arena_format(coder->arena, "%s + %s", top, size), _("take room for them"));
}

/* An array with constant bounds has no quadruples of its own. It gets its room right after the array before
 * it. */
static void add_fixed_arrays(Coder *coder, const Scope *block, size_t first)
{
    for (size_t i = first; i < block->arrays.count && lies_on_stack(coder, block->arrays.items[i]); i++) {
        const Symbol *array = block->arrays.items[i];
        const NameEntry *entry = listing_entry(coder->listing, array);

        if (!entry->bounds)
            return;
        for (size_t k = 0; k < array->rank; k++)
            fill_dimension(coder, array, k,
                           (const char *[]){number(coder, entry->bounds[2 * k]->integer),
                                            number(coder, entry->bounds[2 * k + 1]->integer),
                                            number(coder, fixed_extent(entry, k))});
        take_room(coder, array);
    }
}

void add_array(Coder *coder, const Symbol *array)
{
    const Scope *block = array->scope->block;
    size_t index = 0;

    if (!lies_on_stack(coder, array))
        return;
    take_room(coder, array);
    while (block->arrays.items[index] != array)
        index++;
    add_fixed_arrays(coder, block, index + 1);
}

void add_block(Coder *coder, const Scope *block)
{
    if (!block)
        return;
    if (block->has_top_cell)
        add_move(coder, top_of(coder, block), top_of(coder, block->parent->block),
                 arena_format(coder->arena, _("the TOP of block %zu"), block->number));
    add_fixed_arrays(coder, block, 0);
}
