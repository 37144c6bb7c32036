#include "program/layout.h"

int32_t formal_value_cell(Mode mode)
{
    if (mode == MODE_NEED)
        return CLOSURE_CELLS;
    return mode_copies_back(mode) ? 1 : 0;
}

static int32_t formal_cells(const Symbol *formal)
{
    bool has_own_cells = formal->mode != MODE_NAME && formal->mode != MODE_MACRO;

    /* What an unspecified formal's mode needs comes after its code and environment. */
    if (formal->kind == KIND_UNSPECIFIED && has_own_cells)
        return CLOSURE_CELLS + formal_value_cell(formal->mode) + 1;
    if (symbol_holds_closure(formal))
        return CLOSURE_CELLS;
    return formal->kind == KIND_SIMPLE ? formal_value_cell(formal->mode) + 1 : 1;
}

int32_t symbol_cells(const Symbol *symbol)
{
    if (symbol->storage == STORAGE_FORMAL)
        return formal_cells(symbol);
    if (symbol->kind == KIND_ARRAY)
        return (int32_t)dope_cells(symbol->rank);
    return symbol->kind == KIND_SIMPLE ? 1 : 0;
}

static int32_t place(Symbol *symbol, int32_t offset)
{
    symbol->offset = offset;
    return offset + symbol_cells(symbol);
}

static int32_t place_all(SymbolList symbols, int32_t offset)
{
    for (size_t i = 0; i < symbols.count; i++)
        offset = place(symbols.items[i], offset);
    return offset;
}

/* Places the block's cells from `offset` on, and returns where the longest of its inner blocks ends. */
static int32_t place_block(Scope *block, int32_t offset)
{
    if (block->kind == SCOPE_BLOCK)
        block->top = offset++;
    offset = place_all(block->variables, offset);
    offset = place_all(block->arrays, offset);
    offset = place_all(block->temporaries, offset);
    block->end = offset;

    /* Siblings are never alive together, so they all start at the same cell. */
    for (size_t i = 0; i < block->inner_blocks.count; i++) {
        int32_t end = place_block(block->inner_blocks.items[i], block->end);

        offset = end > offset ? end : offset;
    }
    return offset;
}

void layout_procedure(Procedure *procedure, bool has_search_link)
{
    int32_t offset = place_all(procedure->formals, CELL_FORMALS);

    procedure->display = offset;
    offset += (int32_t)procedure->level + 1;
    if (has_search_link)
        procedure->search_link = offset++;
    if (procedure->result)
        offset = place(procedure->result, offset);
    procedure->length = place_block(procedure->scope, offset);
}

void layout_entry(Procedure *entry, int32_t start)
{
    entry->display = CELL_FORMALS;
    entry->length = place_block(entry->scope, start);
}
