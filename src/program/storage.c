#include "program/storage.h"

const StorageRules *storage_rules(StorageKind kind)
{
    static const StorageRules rules[] = {
        [STACK_STORAGE] = {"stack", .is_ordered = true, .is_stack = true},
        [STATIC_STORAGE] = {"static", .is_permanent = true},
        [HEAP_STORAGE] = {"heap", .is_ordered = true, .keeps_records = true},
    };

    return &rules[kind];
}
