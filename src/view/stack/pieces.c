#include "view/stack/pieces.h"

#include <stdlib.h>

#include "machine/array.h"

static void add(Arena *arena, Pieces *pieces, Piece piece)
{
    if (piece.count)
        PUSH(arena, *pieces, piece);
}

static Piece plain_piece(Role role, int64_t address, size_t count)
{
    return (Piece){.role = role, .address = address, .count = count};
}

static Piece symbol_piece(Role role, Symbol *const *symbol, int64_t sp)
{
    Piece piece = plain_piece(role, sp + (*symbol)->offset, (size_t)symbol_cells(*symbol));

    piece.symbols = symbol;
    piece.kind = (*symbol)->kind;
    piece.type = (*symbol)->type;
    return piece;
}

void pieces_add_head(Arena *arena, Pieces *pieces, const Procedure *procedure, int64_t sp)
{
    static const Role link_data[CELL_FORMALS] = {
        [CELL_TOP] = ROLE_TOP,         [CELL_OLD_SP] = ROLE_OLD_SP,
        [CELL_RETURN] = ROLE_RETURN,   [CELL_GLOBAL_DISPLAY] = ROLE_GLOBAL_DISPLAY,
        [CELL_OLD_TOP] = ROLE_OLD_TOP, [CELL_COUNT] = ROLE_COUNT,
    };

    for (int offset = 0; offset < CELL_FORMALS; offset++)
        add(arena, pieces, plain_piece(link_data[offset], sp + offset, 1));
    for (size_t i = 0; i < procedure->formals.count; i++)
        add(arena, pieces, symbol_piece(ROLE_FORMAL, &procedure->formals.items[i], sp));
    add(arena, pieces, plain_piece(ROLE_DISPLAY, sp + procedure->display, procedure->level + 1));
    if (procedure->search_link)
        add(arena, pieces, plain_piece(ROLE_DYNAMIC_LINK, sp + procedure->search_link, 1));
    if (procedure->result)
        add(arena, pieces, symbol_piece(ROLE_RESULT, &procedure->result, sp));
}

static void add_values(Arena *arena, Pieces *pieces, Role role, const SymbolList *list, int64_t sp)
{
    if (!list->count)
        return;

    Piece piece = plain_piece(role, sp + list->items[0]->offset, list->count);
    piece.symbols = list->items;
    add(arena, pieces, piece);
}

void pieces_add_block(Arena *arena, Pieces *pieces, const Scope *block, int64_t sp)
{
    size_t first = pieces->count;

    if (block->kind == SCOPE_BLOCK)
        add(arena, pieces, plain_piece(ROLE_TOP, sp + block->top, 1));
    add_values(arena, pieces, ROLE_LOCAL, &block->variables, sp);
    for (size_t i = 0; i < block->arrays.count; i++)
        add(arena, pieces, symbol_piece(ROLE_DOPE, &block->arrays.items[i], sp));
    add_values(arena, pieces, ROLE_TEMPORARY, &block->temporaries, sp);
    for (size_t i = first; i < pieces->count; i++)
        pieces->items[i].block = block;
}

void pieces_add_owns(Arena *arena, Pieces *pieces, const SymbolList *owns)
{
    for (size_t i = owns->count; i-- > 0;)
        add(arena, pieces, symbol_piece(owns->items[i]->rank ? ROLE_DOPE : ROLE_LOCAL, &owns->items[i], 0));
}

Piece piece_of_formal(const Machine *machine, Symbol *const *formal, const Cell *record)
{
    Piece piece = symbol_piece(ROLE_FORMAL, formal, machine_address(machine, record));
    const Cell *cells = record + (*formal)->offset;

    /* An unspecified formal that took on cells of its own has its own record as its environment. */
    if (piece.kind == KIND_UNSPECIFIED && cells[CLOSURE_ENVIRONMENT].address == record) {
        piece.kind = cells[CLOSURE_CODE].code->kind;
        piece.type = cells[CLOSURE_CODE].code->type;
    }
    return piece;
}

/* An array's copy, or an expression passed by reference from a block that has no temporary for it. */
static void add_copy(Arena *arena, Pieces *pieces, const Machine *machine, Piece formal)
{
    const Symbol *symbol = formal.symbols[0];
    const Cell *cells =
        machine->base + formal.address + (symbol->kind == KIND_UNSPECIFIED ? CLOSURE_CELLS : 0);

    if (formal.kind == KIND_ARRAY && mode_copies(symbol->mode)) {
        formal.role = ROLE_DOPE;
        formal.count = dope_cells(dope_rank(cells->address));
    } else if (formal.kind == KIND_SIMPLE && symbol->mode == MODE_REFERENCE && cells->address > cells) {
        formal.role = ROLE_TEMPORARY;
        formal.count = 1;
    } else {
        return;
    }
    formal.address = machine_address(machine, cells->address);
    add(arena, pieces, formal);
}

static void add_elements(Arena *arena, Pieces *pieces, const Machine *machine, Piece piece)
{
    piece.dope = machine->base + piece.address;
    if (!piece.dope[DOPE_ELEMENTS].address)
        return;
    piece.role = ROLE_ELEMENT;
    piece.address = machine_address(machine, piece.dope[DOPE_ELEMENTS].address);
    piece.count = dope_size(piece.dope);
    add(arena, pieces, piece);
}

static int compare_addresses(const void *a, const void *b)
{
    int64_t left = ((const Piece *)a)->address, right = ((const Piece *)b)->address;

    return (left > right) - (left < right);
}

/* Adds what the fixed cells lead to, and puts everything in order. */
static void complete(Arena *arena, Pieces *pieces, const Machine *machine, const Cell *record)
{
    for (size_t i = 0; i < pieces->count; i++) {
        if (pieces->items[i].role == ROLE_FORMAL) {
            pieces->items[i] = piece_of_formal(machine, pieces->items[i].symbols, record);
            add_copy(arena, pieces, machine, pieces->items[i]);
        } else if (pieces->items[i].role == ROLE_DOPE) {
            add_elements(arena, pieces, machine, pieces->items[i]);
        }
    }
    if (pieces->count)
        qsort(pieces->items, pieces->count, sizeof(Piece), compare_addresses);
}

const Procedure *record_owner(const Scope *scope)
{
    while (scope->kind != SCOPE_PROCEDURE)
        scope = scope->parent;
    return scope->procedure;
}

Pieces pieces_in_scope(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record)
{
    int64_t sp = machine_address(machine, record);
    Pieces pieces = {0};

    pieces_add_head(arena, &pieces, record_owner(scope), sp);
    for (; scope; scope = scope_outer_in_record(scope)) {
        if (scope->kind != SCOPE_LABELS)
            pieces_add_block(arena, &pieces, scope->block, sp);
    }
    complete(arena, &pieces, machine, record);
    return pieces;
}

Pieces pieces_of_statics(Arena *arena, const Machine *machine)
{
    Pieces pieces = {0};

    pieces_add_owns(arena, &pieces, &machine->owns);
    complete(arena, &pieces, machine, machine->base);
    return pieces;
}

/* The procedure whose actuals are being evaluated, if the text of the call settles that. */
static const Procedure *pending_callee(const Detour *detour)
{
    const EventOrigin *origin = detour->origin;

    if (!origin->symbol || origin->point->macro || origin->point->scope->procedure->has_dynamic_scope)
        return NULL;
    return origin->symbol->procedure;
}

/* The start of a record that is not complete: room for the link data, then the formals filled so far.
 * Once a copy lies above the record, its top no longer tells which formals those are. */
static void add_pending(Arena *arena, Pieces *pieces, const Machine *machine, const Detour *detour,
                        int64_t sp)
{
    const Procedure *callee = pending_callee(detour);
    int64_t length = machine_address(machine, detour->top) + 1 - sp;
    bool is_known = callee && length >= CELL_FORMALS && length < callee->display;
    Piece room = plain_piece(ROLE_TEMPORARY, sp, is_known ? CELL_FORMALS : (size_t)length);

    room.is_pending = true;
    add(arena, pieces, room);
    for (size_t i = 0; is_known && i < callee->formals.count && callee->formals.items[i]->offset < length;
         i++) {
        Piece formal = piece_of_formal(machine, &callee->formals.items[i], machine->base + sp);

        formal.is_pending = true;
        add(arena, pieces, formal);
    }
}

static void add_pending_calls(Arena *arena, Pieces *pieces, const Machine *machine, const Activation *frame,
                              const Cell *own_top)
{
    for (const Detour *detour = frame->detours; detour != frame->older; detour = detour->outer) {
        const Cell *below = detour->outer == frame->older ? own_top : detour->outer->top;

        if (detour->top > below)
            add_pending(arena, pieces, machine, detour, machine_address(machine, below) + 1);
    }
}

Pieces pieces_of_frame(Arena *arena, const Machine *machine, const Activation *frame, const Cell *last)
{
    const Scope *scope = frame->point->scope;
    Pieces known = pieces_in_scope(arena, machine, scope, frame->record), pieces = {0};
    int64_t next = machine_address(machine, frame->record), end = machine_address(machine, last) + 1;

    add_pending_calls(arena, &known, machine, frame, frame->record[scope->block->top].address);
    qsort(known.items, known.count, sizeof(Piece), compare_addresses);
    for (size_t i = 0; i <= known.count; i++) {
        Piece piece = i < known.count ? known.items[i] : plain_piece(ROLE_UNUSED, end, 0);

        if (piece.address > next)
            add(arena, &pieces, plain_piece(ROLE_UNUSED, next, (size_t)(piece.address - next)));
        add(arena, &pieces, piece);
        next = piece.address + (int64_t)piece.count;
    }
    return pieces;
}

static int compare_with_piece(const void *key, const void *item)
{
    int64_t address = *(const int64_t *)key;
    const Piece *piece = item;

    return (address >= piece->address + (int64_t)piece->count) - (address < piece->address);
}

const Piece *pieces_find(const Pieces *pieces, int64_t address)
{
    if (!pieces->count)
        return NULL;
    return bsearch(&address, pieces->items, pieces->count, sizeof(Piece), compare_with_piece);
}

const Symbol *piece_symbol(const Piece *piece, size_t index)
{
    if (!piece->symbols)
        return NULL;
    return piece->symbols[piece->role == ROLE_LOCAL || piece->role == ROLE_TEMPORARY ? index : 0];
}
