/* bytes.h: what the shared builder and the session ask of the tree for a memory of bytes. */
#ifndef EVAL_BYTES_BYTES_H
#define EVAL_BYTES_BYTES_H

#include "eval/builder.h"

static inline bool point_has_bytes(const ProgramPoint *point)
{
    return point->scope->procedure->model != NULL;
}

/* Gives the machine a memory for the unit, which is not loaded yet. An entry keeps the program's. */
void declare_byte_memory(Machine *machine, const CompiledUnit *unit);

/* An integer that is 0 if the scalar is. */
Node *build_byte_test(Builder *builder, const CheckedExpr *expr);
/* A CHECKED_PROCEDURE_STATEMENT, a CHECKED_GOTO or a CHECKED_RETURN. NULL for the other kinds. */
Node *build_byte_statement(Builder *builder, const CheckedStmt *stmt, Node *next);
/* What comes before `next` when control goes from the point to another scope of its procedure: it leaves some
 * blocks, and enters others. */
Node *with_block_changes(Builder *builder, const ProgramPoint *from, const Scope *to, Node *next);

/* These two throw the outcome of a run that does not reach its end. */
void run_in_bytes(Machine *machine, const CompiledUnit *unit, const HeapOptions *heap);
void run_entry_in_bytes(Machine *machine, const CompiledUnit *unit, const ProgramPoint *point, Cell *sp);

#endif
