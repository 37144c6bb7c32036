#include "program/environment.h"

Symbol *environment_find(const Environment *environment, const Name *name)
{
    return name->id < environment->visible.count ? environment->visible.items[name->id] : NULL;
}

void environment_add(Environment *environment, Symbol *symbol)
{
    Name *name = symbol->name;

    while (environment->visible.count <= name->id)
        PUSH(environment->arena, environment->visible, NULL);
    PUSH(environment->arena, environment->shadows, (Shadow){name, environment->visible.items[name->id]});
    environment->visible.items[name->id] = symbol;
}

void environment_unwind(Environment *environment, size_t shadows)
{
    for (; environment->shadows.count > shadows; environment->shadows.count--) {
        Shadow shadow = LAST(environment->shadows);

        environment->visible.items[shadow.name->id] = shadow.hidden;
    }
}

void environment_extend(Environment *environment, const Scope *scope)
{
    VECTOR(const Scope *) inward = {0};

    environment_unwind(environment, environment->kept_shadows);
    for (const Scope *each = scope; each != environment->scope; each = each->parent)
        PUSH(environment->arena, inward, each);
    for (; inward.count; inward.count--) {
        const SymbolList *symbols = &LAST(inward)->symbols;

        for (size_t i = 0; i < symbols->count; i++) {
            if (symbols->items[i]->kind != KIND_LABEL || symbols->items[i]->storage == STORAGE_FORMAL)
                environment_add(environment, symbols->items[i]);
            environment->uses_heap |= symbols->items[i]->qualification != NULL;
        }
    }
    environment->scope = scope;
    environment->kept_shadows = environment->shadows.count;
}
