/* layout.h: the activation record, cell by cell. algol60-stack(7) draws it. */
#ifndef PROGRAM_LAYOUT_H
#define PROGRAM_LAYOUT_H

#include "program/symbol.h"

/* Offsets from SP. After the formals come the display, the dynamic link, the result and the blocks. */
enum {
    CELL_TOP,
    CELL_OLD_SP,
    CELL_RETURN,
    CELL_GLOBAL_DISPLAY,
    CELL_OLD_TOP,
    CELL_COUNT,
    CELL_FORMALS,
};

/* A dope vector: where the elements are, the rank, then three cells for each dimension. */
enum { DOPE_ELEMENTS, DOPE_RANK, DOPE_DIMENSIONS };
enum { DIMENSION_LOWER, DIMENSION_UPPER, DIMENSION_EXTENT, DIMENSION_CELLS };

/* The cells of a formal that holds code and an environment; one called by need has its value next. */
enum { CLOSURE_CODE, CLOSURE_ENVIRONMENT, CLOSURE_CELLS };

static inline size_t dope_cells(size_t rank)
{
    return DOPE_DIMENSIONS + DIMENSION_CELLS * rank;
}

/* How many cells it takes in its record, or in the static area. */
int32_t symbol_cells(const Symbol *symbol);
/* Of a simple formal that keeps its own value: where that is, from the formal's first cell. */
int32_t formal_value_cell(Mode mode);

/* Gives every cell of the procedure its offset, once all its blocks and temporaries are known. */
void layout_procedure(Procedure *procedure, bool has_search_link);
/* The same for a REPL entry, whose outermost block starts at `start` in the program's record. */
void layout_entry(Procedure *entry, int32_t start);

#endif
