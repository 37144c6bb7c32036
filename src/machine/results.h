/* results.h: the register R, which holds the result of a function whose record has no cell for it.
 *
 * A function may assign its result, and then call another function. So each live call of a function has its
 * own copy of the register, as if every caller saved it. The copies form a stack outside the records. */
#ifndef MACHINE_RESULTS_H
#define MACHINE_RESULTS_H

#include "machine/machine.h"

typedef struct ResultRegister {
    Cell value;
    const Cell *record;
    const Procedure *function;
} ResultRegister;

static inline bool result_is_in_register(const Procedure *procedure)
{
    return procedure->result && procedure->result->offset == NO_CELL;
}

/* Gives a register to the call that has this record. Returns NULL if there is no room. */
Cell *result_register_open(Machine *machine, const Procedure *function, const Cell *record);
/* The register of a live call. */
Cell *result_register(const Machine *machine, const Cell *record);
/* The register that this cell is, or NULL if it is any other cell. */
const ResultRegister *result_register_at(const Machine *machine, const Cell *cell);

#endif
