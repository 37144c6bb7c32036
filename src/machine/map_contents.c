/* What one cell of a range holds. */
#include <assert.h>

#include "machine/array.h"
#include "machine/data.h"
#include "machine/map.h"
#include "machine/marks.h"

const Symbol *range_symbol(const CellRange *range, size_t index)
{
    if (!range->symbols)
        return NULL;
    if (range->datatype)
        return range->symbols[0];
    return range->symbols[range->role == ROLE_LOCAL || range->role == ROLE_TEMPORARY ? index : 0];
}

/* Where the variable starts in its range. */
static size_t data_start_index(const CellRange *range)
{
    return range->role == ROLE_FORMAL ? (size_t)formal_value_cell(range->symbols[0]->mode) : 0;
}

bool range_has_data(const CellRange *range, size_t index)
{
    if (!range->datatype || (range->symbols && symbol_is_holder(range->symbols[0])))
        return false;
    return range->role != ROLE_FORMAL ||
           (range->datatype->kind != DATA_OPEN_ARRAY && formal_cell(range, index) == FORMAL_VALUE);
}

DataPart range_part(const CellRange *range, size_t index, PartQuery query)
{
    const DataType *type = range->datatype;
    size_t start = data_start_index(range);

    query.language = range->language;
    query.cells = range->live ? range->live + start : NULL;
    if (range->role == ROLE_ELEMENT)
        return data_element_part_at(&query, type->element, (int64_t)range->count / type->element->size,
                                    (int64_t)index);

    DataPart part = data_part_at(&query, type, (int64_t)(index - start));
    part.offset += (int64_t)start;
    return part;
}

static CellContents data_in(const Machine *machine, const CellRange *range, size_t index)
{
    DataPart part = range_part(range, index, (PartQuery){0});

    return (CellContents){.what = HOLDS_DATA,
                          .cell = range_cell(machine, range, (size_t)part.offset),
                          .part = part,
                          .within = index - (size_t)part.offset};
}

FormalCell formal_cell(const CellRange *formal, size_t index)
{
    static const FormalCell closure[] = {FORMAL_CODE, FORMAL_ENVIRONMENT, FORMAL_VALUE};

    assert(formal->symbols);

    Mode mode = formal->symbols[0]->mode;

    if (formal->symbols[0]->kind == KIND_UNSPECIFIED) {
        if (index < CLOSURE_CELLS)
            return closure[index];
        if (formal->kind == KIND_UNSPECIFIED)
            return FORMAL_SPARE;
        index -= CLOSURE_CELLS;
    }
    if (formal->kind == KIND_ARRAY)
        return index ? FORMAL_SPARE : FORMAL_DOPE;
    if (symbol_is_open_array(formal->symbols[0]))
        return index == OPEN_LENGTH ? FORMAL_VALUE : FORMAL_ADDRESS;
    if (formal->kind == KIND_STRING)
        return FORMAL_STRING;
    if (formal->kind != KIND_SIMPLE || mode_is_delayed(mode))
        return closure[index < CLOSURE_CELLS ? index : CLOSURE_CELLS];
    return mode == MODE_VALUE || index ? FORMAL_VALUE : FORMAL_ADDRESS;
}

Cell *formal_find_cell(const Machine *machine, const CellRange *formal, FormalCell wanted)
{
    /* The value of an open array is its first two cells. */
    if (formal->datatype && wanted == FORMAL_VALUE)
        return symbol_is_open_array(formal->symbols[0]) ? range_cell(machine, formal, 0)
               : range_has_data(formal, formal->count - 1)
                   ? range_cell(machine, formal, data_start_index(formal))
                   : NULL;
    /* From the end, because the cells of an unspecified formal's mode come after its own closure. */
    for (size_t i = formal->datatype && formal->count > CLOSURE_CELLS ? CLOSURE_CELLS : formal->count;
         i-- > 0;) {
        if (formal_cell(formal, i) == wanted)
            return range_cell(machine, formal, i);
    }
    return NULL;
}

Cell *formal_references(const Machine *machine, const CellRange *formal, size_t *count)
{
    *count = 0;
    if (formal->type != TYPE_REFERENCE)
        return NULL;

    Cell *value = formal_find_cell(machine, formal, FORMAL_VALUE);
    const Cell *dope = formal_find_cell(machine, formal, FORMAL_DOPE);

    if (dope && mode_copies(formal->symbols[0]->mode)) {
        *count = dope_size(dope->address);
        return dope->address[DOPE_ELEMENTS].address;
    }
    *count = value != NULL;
    return value;
}

void range_visit_pointers(const Machine *machine, const CellRange *range, ReferenceVisitor *visit,
                          void *context)
{
    const DataType *type = range->datatype;

    if (!type || range->unfilled || !range_has_data(range, range->count - 1))
        return;
    if (range->role == ROLE_ELEMENT)
        data_visit(type->element, range_cell(machine, range, 0), range->count / (size_t)type->element->size,
                   visit, context);
    else
        data_visit(type, range_cell(machine, range, data_start_index(range)), 1, visit, context);
}

/* A reference that has not been assigned to is `none`. */
static CellContents value_in(const Machine *machine, Cell *cell, Type type)
{
    bool has_value = type == TYPE_REFERENCE || !is_unassigned(machine, cell);

    return (CellContents){.what = has_value ? HOLDS_VALUE : HOLDS_UNASSIGNED, .cell = cell, .type = type};
}

static CellContents count_in(Cell *cell)
{
    return (CellContents){.what = HOLDS_VALUE, .cell = cell, .type = TYPE_INTEGER};
}

static CellContents address_in(Cell *cell, PointerKind pointer)
{
    return (CellContents){.what = HOLDS_ADDRESS, .cell = cell, .pointer = pointer, .target = cell->address};
}

/* An array whose dope vector is not shown is passed as FORTRAN passes it: as the address of its first
 * element. */
static CellContents array_in(const Machine *machine, Cell *cell)
{
    CellContents contents = address_in(cell, POINTER_DATA);

    if (cell->address && map_fixed_array(machine, cell->address))
        contents.target = cell->address[DOPE_ELEMENTS].address;
    return contents;
}

static CellContents formal_contents(const Machine *machine, const CellRange *formal, size_t index)
{
    Cell *cell = range_cell(machine, formal, index);

    if (range_has_data(formal, index))
        return data_in(machine, formal, index);
    switch (formal_cell(formal, index)) {
    case FORMAL_VALUE: return formal->datatype ? count_in(cell) : value_in(machine, cell, formal->type);
    case FORMAL_ADDRESS: return address_in(cell, POINTER_DATA);
    case FORMAL_DOPE: return array_in(machine, cell);
    case FORMAL_CODE:
    case FORMAL_STRING: return (CellContents){.what = HOLDS_CODE, .cell = cell};
    case FORMAL_ENVIRONMENT: return address_in(cell, POINTER_ENVIRONMENT);
    case FORMAL_SPARE: break;
    }
    return (CellContents){.what = HOLDS_NOTHING, .cell = cell};
}

/* Under static storage, a record exists before its procedure has ever been called. */
static bool was_never_called(const Machine *machine, const CellRange *formal)
{
    const Procedure *procedure = formal->symbols[0]->scope->procedure;
    const PendingCall *call = machine->registers.aux_frame->call;

    if (!procedure->extent || record_return_point(procedure, machine->base + procedure->address))
        return false;
    return !call || call->procedure != procedure || is_unassigned(machine, range_cell(machine, formal, 0));
}

static CellContents variable_contents(const Machine *machine, const CellRange *range, size_t index)
{
    Cell *cell = range_cell(machine, range, index);
    const Symbol *symbol = range_symbol(range, index);

    if (range_has_data(range, index))
        return data_in(machine, range, index);
    if (!symbol)
        return (CellContents){.what = HOLDS_UNASSIGNED, .cell = cell};
    if (symbol->storage == STORAGE_LEFT_PART || symbol_is_holder(symbol))
        return address_in(cell, POINTER_DATA);
    return value_in(machine, cell, range->type == TYPE_NONE ? symbol->type : range->type);
}

/* A search link lives on the C stack, so in a static record it is valid only during the call. */
static const Cell *search_link_target(const Machine *machine, const Cell *cell)
{
    const CallFrame *call = machine->registers.call;

    while (!machine->storage.is_ordered && call &&
           record_part(call->procedure, call->record, PART_SEARCH_LINK) != cell)
        call = call->caller;
    return call && cell->link ? cell->link->record : NULL;
}

CellContents range_contents(const Machine *machine, const CellRange *range, size_t index)
{
    Cell *cell = range_cell(machine, range, index);
    CellContents unassigned = {.what = HOLDS_UNASSIGNED, .cell = cell};

    if (index >= range->count - range->unfilled)
        return unassigned;
    switch (range->role) {
    case ROLE_TOP:
    case ROLE_OLD_TOP: return address_in(cell, POINTER_TOP);
    case ROLE_OLD_SP: return address_in(cell, POINTER_CONTROL);
    case ROLE_RETURN: return (CellContents){.what = HOLDS_RETURN, .cell = cell};
    case ROLE_GLOBAL_DISPLAY: return address_in(cell, POINTER_COPIED_FROM);
    case ROLE_PARAMETER_COUNT: return count_in(cell);
    case ROLE_FORMAL:
        return was_never_called(machine, range) ? unassigned : formal_contents(machine, range, index);
    case ROLE_DISPLAY:
    case ROLE_ACCESS:
    case ROLE_SAVED_DISPLAY: return address_in(cell, POINTER_DISPLAY);
    case ROLE_SEARCH_LINK:
        return (CellContents){.what = HOLDS_ADDRESS,
                              .cell = cell,
                              .pointer = POINTER_SEARCH,
                              .target = search_link_target(machine, cell)};
    case ROLE_DOPE:
        /* A dope vector means nothing until its array has been given room. */
        if (!(cell - index)[DOPE_ELEMENTS].address)
            return unassigned;
        return index == DOPE_ELEMENTS ? address_in(cell, POINTER_DATA) : count_in(cell);
    case ROLE_RESULT:
    case ROLE_LOCAL:
    case ROLE_TEMPORARY:
    case ROLE_ELEMENT: return variable_contents(machine, range, index);
    case ROLE_CLASS: return (CellContents){.what = HOLDS_CLASS, .cell = cell};
    case ROLE_STATE:
    case ROLE_FREE:
    case ROLE_UNUSED: break;
    }
    return (CellContents){.what = HOLDS_NOTHING, .cell = cell};
}
