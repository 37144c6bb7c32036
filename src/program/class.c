#include "program/class.h"

const Class block_class = {.name = "block"};

bool class_is_in(const Class *inner, const Class *outer)
{
    while (inner->depth > outer->depth)
        inner = inner->prefix;
    return inner == outer;
}

const Class *class_common_prefix(const Class *first, const Class *second)
{
    while (first && second && first != second) {
        if (first->depth >= second->depth)
            first = first->prefix;
        else
            second = second->prefix;
    }
    return first == second ? first : NULL;
}

bool classes_are_related(const Class *first, const Class *second)
{
    return !first || !second || class_is_in(first, second) || class_is_in(second, first);
}

Symbol *class_find(const Class *owner, const Name *name)
{
    Symbol *attribute = NULL;

    for (; !attribute && owner && owner->scope; owner = owner->prefix)
        attribute = scope_find(owner->scope, name);
    return attribute;
}

const Class *class_around(const Scope *scope)
{
    return procedure_at_level(scope->procedure, 1)->member_of;
}
