/* sequence_hooks.h: what observers, collectors and other kinds of storage add to a call. The sequence does
 * not need any of it, so a first reading can skip this file. */
#ifndef EVAL_SEQUENCE_HOOKS_H
#define EVAL_SEQUENCE_HOOKS_H

#include "eval/binding.h"
#include "machine/record_store.h"

/* Whether the hooks have anything to do. */
ALWAYS_INLINE bool needs_hooks(const Machine *machine)
{
    return machine->is_probed || machine->heap.cells || machine->shallow;
}

/* Makes the call only if the hooks are needed. */
#define HOOK(machine, call) (UNLIKELY(needs_hooks(machine)) ? (call) : (void)0)

void before_actual(Linkage *linkage, size_t index);
void after_actual(Linkage *linkage, SequenceStep step, size_t index);
void after_call_step(Linkage *linkage, SequenceStep step);
/* The record is complete, and the actuals' frame is still open. */
void before_entry(Linkage *linkage);
void after_entry(ActiveCall *call);

void before_return(ActiveCall *call);
void after_return_step(ActiveCall *call, SequenceStep step);
void after_return(ActiveCall *call);

ALWAYS_INLINE bool gathers_in_record(const Linkage *linkage)
{
    return !linkage->call->routine->store->claim_record;
}

/* In a heap, a record gets all its cells before the first step. Returns the first of them. */
Cell *allocate_record(ActiveCall *call, AuxFrame *frame, const Cell *environment);
/* The actuals are always gathered above TOP. This moves them into a record that lies elsewhere. */
void move_actuals(Linkage *linkage, SequenceStep step);

#endif
