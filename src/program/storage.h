/* storage.h: the kinds of storage for records. Code outside this table asks what a kind does, never which it
 * is. machine/record_store.h has what each kind does during a run. */
#ifndef PROGRAM_STORAGE_H
#define PROGRAM_STORAGE_H

#include <stdbool.h>

typedef enum { STACK_STORAGE, STATIC_STORAGE, HEAP_STORAGE } StorageKind;

typedef struct {
    const char *name; /* as --storage takes it */
    /* Each call has a new record, which is made where the caller puts the actuals. A newer call has a higher
     * address, and its arrays and copies lie above its record. */
    bool is_ordered;
    /* Each record also lies just above its caller's. So there is a TOP register, which a call raises. */
    bool is_stack;
    /* A record stays after its return, for as long as something reaches it. */
    bool keeps_records;
    /* Each procedure has one record for the whole run, with all its blocks and arrays. Its address is known
     * before the run, and its variables keep their values. */
    bool is_permanent;
} StorageRules;

const StorageRules *storage_rules(StorageKind kind);

#endif
