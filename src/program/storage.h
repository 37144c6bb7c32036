/* storage.h: the kinds of storage for records. Code outside this table asks what a kind does, never which it
 * is. machine/record_store.h has what each kind does during a run. */
#ifndef PROGRAM_STORAGE_H
#define PROGRAM_STORAGE_H

#include <stdbool.h>

typedef enum { STACK_STORAGE, STATIC_STORAGE } StorageKind;

typedef struct {
    const char *name; /* as --storage takes it */
    /* Each record lies just above its caller's, and is made where the caller puts the actuals. So there are
     * an SP and a TOP, and a newer record has a higher address. */
    bool is_stack;
    /* Each procedure has one record for the whole run, with all its blocks and arrays. Its address is known
     * before the run, and its variables keep their values. */
    bool is_permanent;
} StorageRules;

const StorageRules *storage_rules(StorageKind kind);

#endif
