/* The ranges of the records and objects of a run. map_layout.c has those that are known before the run, and
 * map_contents.c tells what one cell of a range holds. */
#include "machine/map.h"

#include <assert.h>
#include <stdlib.h>

#include "machine/array.h"
#include "machine/data.h"
#include "machine/heap/object.h"
#include "machine/heap_store.h"
#include "machine/map_layout.h"
#include "program/source_language.h"

typedef struct {
    Arena *arena;
    const Machine *machine;
    CellRanges ranges;
} Mapper;

static CellRange formal_in_record(const Machine *machine, Symbol *const *formal, const Cell *record)
{
    CellRange range = symbol_range(ROLE_FORMAL, formal, machine_address(machine, record));

    range.live = record + (*formal)->offset;
    if (range.kind != KIND_UNSPECIFIED || range.count == CLOSURE_CELLS)
        return range;

    /* If an unspecified formal uses the cells of its mode, then its code is the code that reads those cells.
     */
    const ClosureCode *code = closure_at(record + (*formal)->offset).code;
    if (code && code->symbol == *formal && !code->argument) {
        range.kind = code->kind;
        range.type = code->type;
    }
    return range;
}

CellRange map_formal(const Machine *machine, Symbol *const *formal, const Cell *record)
{
    CellRange range = formal_in_record(machine, formal, record);

    range.live = symbol_cell(machine, *formal, record);
    range.address = machine_address(machine, range.live);
    return range;
}

/* Whether a formal's address leads to a copy that the call has made for itself. */
static bool is_own_copy(const Machine *machine, const Cell *cell, const Cell *record)
{
    const KeptRecord *kept = kept_record_at(machine, cell);

    return cell > record && (const void *)cell < (const void *)machine->results &&
           (!kept || kept->sp == record) && !shallow_moves_cell(machine, cell);
}

static void add_data_copy(Mapper *mapper, CellRange formal, const Cell *record)
{
    const Machine *machine = mapper->machine;
    const Cell *cells = range_cell(machine, &formal, 0);
    const DataType *type = formal.datatype;
    bool is_open = type->kind == DATA_OPEN_ARRAY;

    if ((!is_open && formal.symbols[0]->mode != MODE_REFERENCE) ||
        !is_own_copy(machine, cells->address, record))
        return;
    formal.live = cells->address;
    formal.role = is_open ? ROLE_ELEMENT : ROLE_TEMPORARY;
    formal.address = machine_address(machine, cells->address);
    formal.count = (size_t)(is_open ? cells[OPEN_LENGTH].integer * type->element->size : type->size);
    ranges_add(mapper->arena, &mapper->ranges, formal);
}

/* Above the record lie the copy of an array, and an expression that was passed by reference from a block that
 * has no temporary for it. */
static void add_copy(Mapper *mapper, CellRange formal, const Cell *record)
{
    const Machine *machine = mapper->machine;
    const Symbol *symbol = formal.symbols[0];
    if (formal.datatype) {
        add_data_copy(mapper, formal, record);
        return;
    }

    const Cell *dope = formal_find_cell(machine, &formal, FORMAL_DOPE);
    const Cell *variable = formal_find_cell(machine, &formal, FORMAL_ADDRESS);

    if (dope && mode_copies(symbol->mode)) {
        formal.role = ROLE_DOPE;
        formal.address = machine_address(machine, dope->address);
        formal.count = dope_cells(dope_rank(dope->address));
        ranges_add(mapper->arena, &mapper->ranges, formal);
    } else if (variable && symbol->mode == MODE_REFERENCE &&
               is_own_copy(machine, variable->address, record)) {
        formal.role = ROLE_TEMPORARY;
        formal.address = machine_address(machine, variable->address);
        formal.count = 1;
        ranges_add(mapper->arena, &mapper->ranges, formal);
    }
}

static void add_elements(Mapper *mapper, CellRange range)
{
    range.dope = range_cell(mapper->machine, &range, 0);
    if (!range.dope[DOPE_ELEMENTS].address)
        return;
    range.role = ROLE_ELEMENT;
    range.address += range.dope[DOPE_ELEMENTS].address - range.dope;
    range.count = dope_size(range.dope);
    ranges_add(mapper->arena, &mapper->ranges, range);
}

/* The cell has the value of this owner of a static cell. Without one, it holds nothing, and has that name. */
static CellRange moved_value(const Machine *machine, const Cell *cell, const CellOwner *owner,
                             Symbol *const *name)
{
    CellRange range = symbol_range(ROLE_LOCAL, owner ? &owner->variable.symbol : name, 0);

    range.address = machine_address(machine, cell);
    range.live = cell;
    range.owner = owner ? owner->variable.record : NULL;
    range.unfilled = !owner;
    return range;
}

/* Under shallow access, the cell of a variable has the value of the variable that it hides. */
static void note_saved_value(const Machine *machine, CellRange *range, const Cell *record)
{
    const CellOwner *owner = range->symbols ? shallow_owner(machine, range->symbols[0], record) : NULL;
    const Scope *block = range->block;

    if (!owner)
        return;
    *range = moved_value(machine, range->live, owner->is_first ? NULL : owner - 1, range->symbols);
    range->block = block;
    range->is_saved = true;
}

/* Adds what the ranges from `first` on lead to. */
static void add_dependents(Mapper *mapper, size_t first, const Cell *record)
{
    for (size_t i = first; i < mapper->ranges.count; i++) {
        CellRange *range = &mapper->ranges.items[i];

        range->live = range_cell(mapper->machine, range, 0);
        if (mapper->machine->shallow)
            note_saved_value(mapper->machine, range, record);
        if (range->role == ROLE_FORMAL) {
            *range = formal_in_record(mapper->machine, range->symbols, record);
            if (mapper->machine->storage.is_ordered)
                add_copy(mapper, *range, record);
        } else if (range->role == ROLE_DOPE) {
            add_elements(mapper, *range);
        }
    }
}

/* Sorts the ranges from `first` on, and adds one like `filler` for each gap from `start` up to `end`. */
static void fill_gaps(Mapper *mapper, size_t first, int64_t start, int64_t end, CellRange filler)
{
    size_t count = mapper->ranges.count;

    ranges_sort(&mapper->ranges, first);
    for (size_t i = first; i <= count; i++) {
        CellRange next = i < count ? mapper->ranges.items[i] : plain_range(ROLE_UNUSED, end, 0);

        filler.address = start;
        filler.count = next.address > start ? (size_t)(next.address - start) : 0;
        ranges_add(mapper->arena, &mapper->ranges, filler);
        start = next.address + (int64_t)next.count;
    }
    ranges_sort(&mapper->ranges, first);
}

/* The block, with the elements of the arrays whose dope vectors are not shown. */
static void add_block(Mapper *mapper, const Scope *block, int64_t sp)
{
    map_add_block(mapper->arena, &mapper->ranges, block, sp);
    for (size_t i = 0; i < block->arrays.count && symbol_is_fixed_array(block->arrays.items[i]); i++) {
        CellRange dope = symbol_range(ROLE_DOPE, &block->arrays.items[i], sp);

        dope.block = block;
        add_elements(mapper, dope);
    }
}

static void add_scope(Mapper *mapper, const Scope *scope, const Cell *record)
{
    const Procedure *owner = scope_record_owner(scope);
    int64_t sp = machine_address(mapper->machine, record);

    for (RecordPart part = 0; part < PART_TEMPORARIES; part++)
        map_add_part(mapper->arena, &mapper->ranges, owner, part, sp);
    for (; scope; scope = scope_outer_in_record(scope)) {
        if (scope->kind != SCOPE_LABELS)
            add_block(mapper, scope->block, sp);
    }
    add_dependents(mapper, 0, record);
}

CellRange map_result_register(const Machine *machine, const Procedure *function, const Cell *record)
{
    CellRange range = symbol_range(ROLE_RESULT, &function->result, 0);

    range.address = machine_address(machine, result_register(machine, record));
    return range;
}

CellRanges map_scope(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record)
{
    Mapper mapper = {.arena = arena, .machine = machine};

    add_scope(&mapper, scope, record);
    if (result_is_in_register(scope->procedure))
        ranges_add(arena, &mapper.ranges, map_result_register(machine, scope->procedure, record));
    ranges_sort(&mapper.ranges, 0);
    return mapper.ranges;
}

CellRanges map_owns(Arena *arena, const Machine *machine)
{
    Mapper mapper = {.arena = arena, .machine = machine};

    map_add_owns(arena, &mapper.ranges, &machine->declared.owns);
    add_dependents(&mapper, 0, machine->base);
    for (size_t i = 0; machine->shallow && i < machine->shallow->by_cell.count; i++) {
        const ShallowName *name = machine->shallow->by_cell.items[i];

        ranges_add(arena, &mapper.ranges,
                   moved_value(machine, name->cell, name->owners.count ? &LAST(name->owners) : NULL,
                               &name->first_variable));
        LAST(mapper.ranges).is_name_cell = true;
    }
    ranges_sort(&mapper.ranges, 0);
    return mapper.ranges;
}

static void add_data_object(Mapper *mapper, const Class *class, HeapAddress block)
{
    const Cell *object = mapper->machine->heap.cells + block;
    CellRange range = {.role = ROLE_LOCAL,
                       .address = block + VARIABLE_HEADER,
                       .count = (size_t) class->datatype->size,
                       .datatype = class->datatype,
                       .language = mapper->machine->language,
                       .live = object + VARIABLE_HEADER,
                       .is_in_heap = true};

    assert(mapper->ranges.items);
    if (class->holds_elements && datatype_is_long_string(class->datatype)) {
        /* Its length and its characters lie as those of any string do. */
        range.datatype =
            datatype_string(mapper->arena, class->datatype->element, object[DYNAMIC_LENGTH].integer);
        range.count = (size_t)range.datatype->size;
    } else if (class->holds_elements) {
        CellRange length = range;

        length.datatype = &plain_integer;
        length.label = "length";
        ranges_add(mapper->arena, &mapper->ranges, length);
        range.role = ROLE_ELEMENT;
        range.address++;
        range.live++;
        range.count = (size_t)(object[DYNAMIC_LENGTH].integer * class->datatype->element->size);
    }
    ranges_add(mapper->arena, &mapper->ranges, range);
}

CellRanges map_object(Arena *arena, const Machine *machine, HeapAddress block)
{
    Mapper mapper = {.arena = arena, .machine = machine};
    const Class *class = object_class(machine, machine->heap.cells + block)->class;

    map_add_object(arena, &mapper.ranges, class, block);
    if (class->datatype)
        add_data_object(&mapper, class, block);
    for (size_t i = 0; i < mapper.ranges.count; i++)
        if (mapper.ranges.items[i].role == ROLE_DOPE)
            add_elements(&mapper, mapper.ranges.items[i]);
    fill_gaps(&mapper, 0, block, block + machine->heap.sizes[block],
              (CellRange){.role = ROLE_UNUSED, .is_in_heap = true});
    return mapper.ranges;
}

static void add_all_blocks(Mapper *mapper, const Scope *block, int64_t sp)
{
    add_block(mapper, block, sp);
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        add_all_blocks(mapper, block->inner_blocks.items[i], sp);
}

static const Symbol *fixed_array_in(const Scope *block, int64_t offset)
{
    const Symbol *found = NULL;

    for (size_t i = 0; !found && i < block->arrays.count; i++)
        found = block->arrays.items[i]->offset == offset ? block->arrays.items[i] : NULL;
    for (size_t i = 0; !found && i < block->inner_blocks.count; i++)
        found = fixed_array_in(block->inner_blocks.items[i], offset);
    return found;
}

const Symbol *map_fixed_array(const Machine *machine, const Cell *dope)
{
    const Symbol *found = NULL;

    for (size_t i = 0; !found && dope < machine->base && i < machine->declared.procedures.count; i++) {
        const Procedure *procedure = machine->declared.procedures.items[i];

        found = fixed_array_in(procedure->scope, machine_address(machine, dope) - procedure->address);
    }
    return found;
}

CellRanges map_static_record(Arena *arena, const Machine *machine, const Procedure *procedure)
{
    Mapper mapper = {.arena = arena, .machine = machine};
    const Scope *outermost = procedure->scope;
    bool is_entry = outermost->kind == SCOPE_BLOCK;

    if (!is_entry)
        map_add_parts(arena, &mapper.ranges, procedure, procedure->address);
    add_all_blocks(&mapper, outermost, procedure->address);
    add_dependents(&mapper, 0, machine->base + procedure->address);
    fill_gaps(&mapper, 0, is_entry ? outermost->start : procedure->address,
              procedure->address + procedure->extent, plain_range(ROLE_UNUSED, 0, 0));
    return mapper.ranges;
}

static bool span_holds(Span outer, Span inner)
{
    return outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

/* The cells of the `temporaries` part. A cell without a symbol holds nothing that is still needed. */
static void add_partial_results(Mapper *mapper, const Activation *activation)
{
    const Procedure *procedure = activation_procedure(activation);
    int64_t sp = machine_address(mapper->machine, activation->record),
            start = sp + procedure->offsets[PART_TEMPORARIES];
    size_t first = mapper->ranges.count;

    for (size_t i = 0; i < procedure->partial_results.count; i++) {
        Symbol *const *symbol = &procedure->partial_results.items[i];

        if (span_holds((*symbol)->lifetime, activation->innermost->span))
            ranges_add(mapper->arena, &mapper->ranges, symbol_range(ROLE_TEMPORARY, symbol, sp));
    }
    if (procedure->partial_result_cells)
        fill_gaps(mapper, first, start, start + procedure->partial_result_cells,
                  plain_range(ROLE_TEMPORARY, 0, 0));
}

static int64_t first_address(const Machine *machine, const PendingCall *call)
{
    return machine_address(machine, call->cells) + (call->procedure ? call->procedure->first : 0);
}

static void add_filled_formals(Mapper *mapper, const PendingCall *call)
{
    size_t first = mapper->ranges.count;

    for (size_t i = 0; i < call->formals_filled; i++)
        ranges_add(mapper->arena, &mapper->ranges,
                   symbol_range(ROLE_FORMAL, &call->procedure->formals.items[i],
                                machine_address(mapper->machine, call->cells)));
    add_dependents(mapper, first, call->cells);
}

/* A record that is half filled, and is in use up to `last`, as cells of its caller. */
static void add_pending_call(Mapper *mapper, const PendingCall *call, const Cell *last)
{
    const Machine *machine = mapper->machine;
    size_t first = mapper->ranges.count;

    add_filled_formals(mapper, call);
    fill_gaps(mapper, first, first_address(machine, call), machine_address(machine, last) + 1,
              plain_range(ROLE_TEMPORARY, 0, 0));
    for (size_t i = first; i < mapper->ranges.count; i++)
        mapper->ranges.items[i].is_pending = true;
}

CellRanges map_pending_call(Arena *arena, const Machine *machine, const PendingCall *call, const Cell *last)
{
    const Procedure *procedure = call->procedure;
    Mapper mapper = {.arena = arena, .machine = machine};
    CellRanges *ranges = &mapper.ranges;
    int64_t sp = machine_address(machine, call->cells), end = machine_address(machine, last) + 1;

    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (part != PART_FORMALS && !(call->parts_filled >> part & 1))
            map_add_part(arena, ranges, procedure, part, sp);
    }
    for (size_t i = call->formals_filled; i < procedure->formals.count; i++)
        ranges_add(arena, ranges, symbol_range(ROLE_FORMAL, &procedure->formals.items[i], sp));
    map_add_block(arena, ranges, procedure->scope, sp);
    if (procedure_body_block(procedure))
        map_add_block(arena, ranges, procedure_body_block(procedure), sp);
    for (CellRange *range = ranges->items; range && range < ranges->items + ranges->count; range++)
        range->unfilled = range->count - (range->role == ROLE_DISPLAY ? call->entries_filled : 0);

    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (call->parts_filled >> part & 1)
            map_add_part(arena, ranges, procedure, part, sp);
    }
    add_filled_formals(&mapper, call);
    fill_gaps(&mapper, 0, first_address(machine, call), end, plain_range(ROLE_UNUSED, 0, 0));
    while (ranges->count && LAST(*ranges).address >= end)
        ranges->count--;
    return *ranges;
}

CellRanges map_activation(Arena *arena, const Machine *machine, const Activation *activation,
                          const Cell *last)
{
    Mapper mapper = {.arena = arena, .machine = machine};

    add_scope(&mapper, activation->point->scope, activation->record);
    add_partial_results(&mapper, activation);
    for (const AuxFrame *frame = activation->frames; frame != activation->older; frame = frame->outer) {
        if (frame->call && machine->storage.is_ordered && frame->top <= last)
            add_pending_call(&mapper, frame->call, frame->top);
    }
    fill_gaps(&mapper, 0, machine_address(machine, activation_first(activation)),
              machine_address(machine, last) + 1, plain_range(ROLE_UNUSED, 0, 0));
    return mapper.ranges;
}

static int compare_with_range(const void *key, const void *item)
{
    int64_t address = *(const int64_t *)key;
    const CellRange *range = item;

    return (address >= range->address + (int64_t)range->count) - (address < range->address);
}

const CellRange *map_find(const CellRanges *ranges, int64_t address)
{
    if (!ranges->count)
        return NULL;
    return bsearch(&address, ranges->items, ranges->count, sizeof(CellRange), compare_with_range);
}
