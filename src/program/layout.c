#include "program/layout.h"

#include <string.h>

int32_t formal_value_cell(Mode mode)
{
    if (mode == MODE_NEED)
        return CLOSURE_CELLS;
    return mode_copies_back(mode) ? COPY_VALUE : 0;
}

static int32_t value_cells(const Symbol *symbol)
{
    return symbol->datatype ? symbol->datatype->size : 1;
}

static int32_t formal_size(const Symbol *formal)
{
    if (symbol_is_open_array(formal))
        return OPEN_CELLS + mode_copies_back(formal->mode);
    /* An unspecified formal has its code and environment first, and then the cells of its mode. */
    if (formal->kind == KIND_UNSPECIFIED && !mode_is_thunk(formal->mode))
        return CLOSURE_CELLS + formal_value_cell(formal->mode) + 1;
    if (symbol_holds_closure(formal))
        return CLOSURE_CELLS;
    if (formal->kind != KIND_SIMPLE || formal->mode == MODE_REFERENCE)
        return 1;
    return formal_value_cell(formal->mode) + value_cells(formal);
}

int32_t symbol_cells(const Symbol *symbol)
{
    if (symbol->storage == STORAGE_FORMAL)
        return formal_size(symbol);
    if (symbol->kind == KIND_ARRAY)
        return (int32_t)dope_cells(symbol->rank);
    if (symbol->kind != KIND_SIMPLE)
        return 0;
    return symbol_is_holder(symbol) ? 1 : value_cells(symbol);
}

int32_t layout_formals_end(const Procedure *procedure)
{
    const SymbolList *formals = &procedure->formals;

    return formals->count ? LAST(*formals)->offset + symbol_cells(LAST(*formals))
                          : procedure->offsets[PART_FORMALS];
}

static int32_t place(Symbol *symbol, int32_t offset)
{
    symbol->offset = offset;
    /* A record that reaches the limit is never made, because there is no room for it. */
    return offset < OFFSET_LIMIT - symbol_cells(symbol) ? offset + symbol_cells(symbol) : OFFSET_LIMIT;
}

static int32_t place_all(SymbolList symbols, int32_t offset)
{
    for (size_t i = 0; i < symbols.count; i++)
        offset = place(symbols.items[i], offset);
    return offset;
}

static bool needs_top_cell(const Scope *block)
{
    const Scheme *scheme = block->procedure->scheme;

    if (scheme_has(scheme, PART_TOP))
        return true;
    /* With one TOP register, a block needs a cell only if it raises TOP and is left before the return. */
    return !scheme_storage(scheme)->is_permanent &&
           (block->stays_open || (block->arrays.count && !block->is_entered_once));
}

/* Places the block's cells from `offset` on, and returns where its inner blocks end.
 * `outer_top` is the TOP that is in force around the block. */
static int32_t place_block(Scope *block, int32_t offset, int32_t outer_top)
{
    block->start = offset;
    block->has_top_cell = block->kind == SCOPE_BLOCK && needs_top_cell(block);
    block->top = block->has_top_cell ? offset++ : outer_top;
    offset = place_all(block->variables, offset);
    if (!scheme_storage(block->procedure->scheme)->is_permanent)
        offset = place_all(block->arrays, offset);
    offset = place_all(block->temporaries, offset);
    block->end = offset;

    /* Siblings share their cells, but not under static storage: there a variable must keep its value. */
    for (size_t i = 0; i < block->inner_blocks.count; i++) {
        int32_t start = scheme_storage(block->procedure->scheme)->is_permanent ? offset : block->end;
        int32_t end = place_block(block->inner_blocks.items[i], start, block->top);

        offset = end > offset ? end : offset;
    }
    return offset;
}

/* The checker has numbered these cells from 0. */
static int32_t place_partial_results(Procedure *procedure, int32_t offset)
{
    for (size_t i = 0; i < procedure->partial_results.count; i++)
        procedure->partial_results.items[i]->offset += offset;
    return offset + procedure->partial_result_cells;
}

/* Returns the offset after the part. */
static int32_t place_part(Procedure *procedure, RecordPart part, int32_t offset)
{
    procedure->offsets[part] = offset;
    switch (part) {
    case PART_FORMALS: return place_all(procedure->formals, offset);
    case PART_DISPLAY: return offset + (int32_t)procedure->level + 1;
    case PART_RESULT: return place(procedure->result, offset);
    case PART_LOCALS: return place_block(procedure->scope, offset, NO_CELL);
    case PART_TEMPORARIES: return place_partial_results(procedure, offset);
    case PART_TOP:
    case PART_OLD_SP:
    case PART_RETURN:
    case PART_GLOBAL_DISPLAY:
    case PART_OLD_TOP:
    case PART_STATE:
    case PART_PARAMETER_COUNT:
    case PART_ACCESS:
    case PART_SAVED_DISPLAY:
    case PART_SEARCH_LINK: break;
    }
    return offset + 1;
}

/* No register can hold a whole array or record, or last as long as a record that is kept. */
static bool needs_cells_for_result(const Procedure *procedure)
{
    return procedure->result && !scheme_has(procedure->scheme, PART_RESULT) &&
           (!type_is_simple(procedure->result->type) || scheme_storage(procedure->scheme)->keeps_records);
}

static bool is_left_out(const Procedure *procedure, RecordPart part)
{
    if (part == PART_RESULT)
        return !procedure->result;
    /* Nobody calls the program. Only the books that give each block a TOP draw these cells for it. */
    return (part == PART_PARAMETER_COUNT || part == PART_GLOBAL_DISPLAY) && procedure->level == 0 &&
           !scheme_has(procedure->scheme, PART_TOP);
}

/* Places the parts of the scheme's list from `from` up to `to`, and returns the offset after them. */
static int32_t place_parts(Procedure *procedure, size_t from, size_t to, int32_t offset, bool has_search_link)
{
    const PartList *parts = scheme_parts(procedure->scheme);
    size_t last_link = parts->count - 1;

    while (!part_is_link(parts->items[last_link]))
        last_link--;
    for (size_t i = from; i < to; i++) {
        if (parts->items[i] == PART_LOCALS && needs_cells_for_result(procedure))
            offset = place_part(procedure, PART_RESULT, offset);
        if (!is_left_out(procedure, parts->items[i]))
            offset = place_part(procedure, parts->items[i], offset);
        if (has_search_link && i == last_link)
            offset = place_part(procedure, PART_SEARCH_LINK, offset);
    }
    return offset;
}

void layout_procedure(Procedure *procedure, bool has_search_link)
{
    const PartList *parts = scheme_parts(procedure->scheme);
    /* The program's SP is the address 0, so its record lacks the parts before SP. */
    size_t first_part = procedure->level ? 0 : parts->below_sp;

    for (size_t i = 0; i < RECORD_PARTS; i++)
        procedure->offsets[i] = NO_CELL;
    if (procedure->result)
        procedure->result->offset = NO_CELL;
    procedure->first = -place_parts(procedure, first_part, parts->below_sp, 0, has_search_link);
    procedure->length = place_parts(procedure, first_part, parts->count, procedure->first, has_search_link) -
                        procedure->first;
    /* The procedure counts as its own block 0. If it has a TOP cell, then every block has its own too. */
    procedure->scope->top = procedure->offsets[PART_TOP];
}

void layout_entry(Procedure *entry, int32_t start)
{
    const Procedure *previous = entry->scope->parent->procedure;

    memcpy(entry->offsets, previous->offsets, sizeof entry->offsets);
    entry->length = place_block(entry->scope, start, NO_CELL);
    if (entry->offsets[PART_TEMPORARIES] != NO_CELL)
        entry->length = place_part(entry, PART_TEMPORARIES, entry->length);
}

static int64_t place_elements(const Scope *block, int64_t offset)
{
    for (size_t i = 0; i < block->arrays.count && offset <= OFFSET_LIMIT; i++) {
        block->arrays.items[i]->fixed_elements.offset = (int32_t)offset;
        offset += block->arrays.items[i]->fixed_elements.count;
    }
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        offset = place_elements(block->inner_blocks.items[i], offset);
    return offset;
}

int64_t layout_fixed_address(Procedure *procedure, int64_t address)
{
    int64_t end = address + place_elements(procedure->scope, procedure->length);

    if (end <= OFFSET_LIMIT) {
        procedure->address = (int32_t)address;
        procedure->extent = (int32_t)(end - address);
    }
    return end;
}
