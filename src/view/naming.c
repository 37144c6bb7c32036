#include "view/naming.h"

#include "view/stack/caption.h"

CellName name_cell_in(Arena *arena, const Machine *machine, const Scope *scope, const Cell *record,
                      const Cell *cell)
{
    Arena scratch = {.memory = arena->memory};
    int64_t address = machine_address(machine, cell);
    Pieces pieces = address < 0 ? pieces_of_statics(&scratch, machine)
                                : pieces_in_scope(&scratch, machine, scope, record);
    const Piece *piece = pieces_find(&pieces, address);
    CellName name = {0};

    if (piece && piece->symbols) {
        size_t index = (size_t)(address - piece->address);

        name = (CellName){caption_name(arena, piece, index), piece_symbol(piece, index),
                          address < 0 ? NULL : record};
    }
    arena_clear(&scratch);
    return name;
}

CellName name_cell(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                   const Cell *cell)
{
    const Scope *scope = point->scope;
    const Cell *display = sp + scope->procedure->display;

    /* Most cells asked for are visible from the site, and are found without a walk down the stack. */
    while (scope->procedure->level && display[scope->procedure->level].address > cell)
        scope = record_owner(scope)->scope->parent;

    CellName name = name_cell_in(arena, machine, scope, display[scope->procedure->level].address, cell);
    if (name.text || cell < machine->base)
        return name;

    Activation frame = activation_newest(machine, point, sp);
    while (frame.record > cell)
        activation_older(&frame);
    return name_cell_in(arena, machine, frame.point->scope, frame.record, cell);
}
