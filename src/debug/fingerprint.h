/* fingerprint.h: finds out whether a piece of code changed the state of the machine.
 *
 * A fingerprint is a hash of the cells in use, the state of the random numbers and the positions of the open
 * files. Take one before the code runs, and test it afterwards. Hashing a large array before each of many
 * small entries would take quadratic time, so the work has a budget. Without budget, the answer is "changed",
 * which is always safe. */
#ifndef DEBUG_FINGERPRINT_H
#define DEBUG_FINGERPRINT_H

#include "machine/machine.h"

/* All zero is a full budget. */
typedef struct {
    size_t spent; /* cells that were hashed; each new fingerprint pays some of them back */
} FingerprintBudget;

typedef struct {
    const Cell *first, *last; /* NULL if there was no budget */
    uint64_t hash;
} Fingerprint;

/* It covers the static area, the heap, and the stack up to `top`. If `top` is NULL, the answer will be
 * "changed". */
Fingerprint fingerprint_take(const Machine *machine, const Cell *top, FingerprintBudget *budget);
bool fingerprint_has_changed(const Machine *machine, const Fingerprint *before);

#endif
