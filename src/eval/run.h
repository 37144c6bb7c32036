/* run.h: starting a unit. Each of these throws the outcome of a run that does not reach its end. */
#ifndef EVAL_RUN_H
#define EVAL_RUN_H

#include "eval/build.h"

void run_program(Machine *machine, CompiledUnit *unit);
/* In the record of the program that has run before. */
void run_entry(Machine *machine, const CompiledUnit *unit);
/* As a procedure that is called by the code at `point`, whose environment is `sp`. */
void run_at_breakpoint(Machine *machine, const CompiledUnit *unit, const ProgramPoint *point, Cell *sp);

/* Makes the records that exist before any call, from the address `start` on. run_program and run_entry do
 * this themselves. */
void load_records(Machine *machine, const CompiledUnit *unit, int32_t start);

#endif
