#include "program/storage.h"

const StorageRules *storage_rules(StorageKind kind)
{
    static const StorageRules rules[] = {
        [STACK_STORAGE] = {"stack", .is_stack = true},
        [STATIC_STORAGE] = {"static", .is_permanent = true},
    };

    return &rules[kind];
}
