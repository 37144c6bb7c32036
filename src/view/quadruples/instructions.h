/* instructions.h: what the files that write the instructions behind a quadruple share. */
#ifndef VIEW_QUADRUPLES_INSTRUCTIONS_H
#define VIEW_QUADRUPLES_INSTRUCTIONS_H

#include "view/quadruples/sequences.h"

typedef struct {
    Arena *arena;
    const Listing *listing;
    const CodeSection *section;
    const Procedure *here; /* whose code this is */
    const char *sp, *top;  /* the names of the registers */
    InstructionList instructions;
} Coder;

/* instructions.c */

void add_instruction(Coder *coder, const char *text, const char *purpose);
void add_move(Coder *coder, const char *to, const char *from, const char *purpose);
/* "4[TOP]" */
const char *cell_at(const Coder *coder, int32_t offset, const char *base);
/* "SP + 4", "SP - 1" or "SP" */
const char *plus(const Coder *coder, const char *base, int32_t offset);
/* A cell of the procedure's record, when that record is the newest. */
const char *record_cell(const Coder *coder, const Procedure *procedure, int32_t offset);
/* The SP of the procedure of this level around the current one. This can add instructions that use the
 * register. */
const char *environment_at(Coder *coder, size_t level, const char *in_register);
/* An operand as an instruction has it: "T1", "addr(a)". */
const char *operand_value(const Coder *coder, Operand operand);

/* instructions_blocks.c */

/* Opens a block, which may be NULL. */
void add_block(Coder *coder, const Scope *block);
void add_bounds(Coder *coder, const Quadruple *bounds);
void add_array(Coder *coder, const Symbol *array);

/* instructions_bytes.c */

void add_byte_instructions(Coder *coder, const Quadruple *quadruple);

/* sequences.c */

/* The first step of a call. `cells` is 0 unless the caller pushes a result. */
void add_result_room(Coder *coder, const Quadruple *quadruple, int32_t cells);
void add_par(Coder *coder, const Quadruple *par);
void add_call(Coder *coder, const Quadruple *quadruple);
void add_entry(Coder *coder);
void add_copy_back(Coder *coder, const Symbol *formal);
void add_return(Coder *coder);

#endif
