/* layout.h: gives every cell of an activation record its offset from SP, under the procedure's scheme.
 *
 * The parts come in the scheme's order. The `locals` part holds all the blocks of the body at once:
 *
 *     begin integer a;                     | TOP 1 | a | TOP 2 | b | c |
 *       begin integer b, c; ... end;                   | TOP 3 | d |
 *       begin integer d; ... end
 *     end
 *
 * An inner block follows the block around it. Siblings are never alive together, so they start at the same
 * cell. */
#ifndef PROGRAM_LAYOUT_H
#define PROGRAM_LAYOUT_H

#include "program/symbol.h"

/* The most cells in the static area, and in the fixed part of a record. Offsets have 32 bits. */
enum { OFFSET_LIMIT = 1 << 30 };

/* A dope vector: where the elements are, the rank, then three cells for each dimension. */
enum { DOPE_ELEMENTS, DOPE_RANK, DOPE_DIMENSIONS };
enum { DIMENSION_LOWER, DIMENSION_UPPER, DIMENSION_EXTENT, DIMENSION_CELLS };

/* The cells of a formal that holds code and an environment. A formal called by need has its value next. */
enum { CLOSURE_CODE, CLOSURE_ENVIRONMENT, CLOSURE_CELLS };

/* The cells of a formal that is copied back: where the actual is, and the formal's own value. */
enum { COPY_ADDRESS, COPY_VALUE };

static inline size_t dope_cells(size_t rank)
{
    return DOPE_DIMENSIONS + DIMENSION_CELLS * rank;
}

/* How many cells the symbol takes in its record, or in the static area. */
int32_t symbol_cells(const Symbol *symbol);
/* Where a simple formal keeps its own value, counted from the formal's first cell. */
int32_t formal_value_cell(Mode mode);

/* The offset after the last formal. */
int32_t layout_formals_end(const Procedure *procedure);

/* Call it when all the blocks and temporaries of the procedure are known. */
void layout_procedure(Procedure *procedure, bool has_search_link);
/* The same for an entry at the prompt. It adds its cells to the program's record, from `start` on. */
void layout_entry(Procedure *entry, int32_t start);
/* Under static storage, puts the record and its array elements at `address`. Returns the next free address.
 */
int64_t layout_fixed_address(Procedure *procedure, int64_t address);

#endif
