/* The declaration of classes: their prefixes, attributes and dispatch tables. */
#include "lang/algol/check/checker.h"
#include "program/layout.h"

/* A class of the block in hand. */
typedef struct {
    const Decl *decl;
    Class *made;
} Pending;

Symbol *value_formal(Checker *checker, Identifier identifier, Type type, const Class *qualification)
{
    Symbol *formal = checker_new_symbol(checker, identifier, KIND_SIMPLE, type);

    formal->storage = STORAGE_FORMAL;
    formal->mode = MODE_VALUE;
    formal->qualification = qualification;
    return formal;
}

void add_this(Checker *checker, Procedure *procedure, const Class *owner)
{
    Identifier identifier = {names_intern(checker->names, string_of("this")), procedure->span};
    SymbolList written = procedure->formals;

    procedure->member_of = owner;
    procedure->has_this = true;
    procedure->formals = (SymbolList){0};
    PUSH(checker->arena, procedure->formals, value_formal(checker, identifier, TYPE_REFERENCE, owner));
    for (size_t i = 0; i < written.count; i++)
        PUSH(checker->arena, procedure->formals, written.items[i]);
}

static void store(Checker *checker, Class *owner, SymbolList attributes)
{
    for (size_t i = 0; i < attributes.count; i++) {
        Symbol *attribute = attributes.items[i];

        attribute->storage = STORAGE_ATTRIBUTE;
        attribute->offset = owner->cells;
        /* Past the limit, an error was reported for the cells of the unit. */
        if (owner->cells <= OFFSET_LIMIT)
            owner->cells += symbol_cells(attribute);
        PUSH(checker->arena, owner->stored, attribute);
    }
}

static void inherit(Checker *checker, Class *heir)
{
    const Class *prefix = heir->prefix;

    heir->cells = prefix ? prefix->cells : OBJECT_ATTRIBUTES;
    if (!prefix)
        return;
    heir->depth = prefix->depth + 1;
    for (size_t i = 0; i < prefix->parameters.count; i++)
        PUSH(checker->arena, heir->parameters, prefix->parameters.items[i]);
    for (size_t i = 0; i < prefix->stored.count; i++)
        PUSH(checker->arena, heir->stored, prefix->stored.items[i]);
    for (size_t i = 0; i < prefix->dispatch.count; i++)
        PUSH(checker->arena, heir->dispatch, prefix->dispatch.items[i]);
}

static void declare_parameter(Checker *checker, Class *owner, const Formal *written)
{
    Symbol *parameter = checker_declare(checker, written->identifier, KIND_SIMPLE, written->type);
    const char *name = parameter->name->text;

    checker_qualify(checker, parameter, written->class_name);
    if (written->kind == KIND_UNSPECIFIED)
        diag_error(checker->diags, parameter->span,
                   "'%s' is a parameter of a class, so it needs a specification such as 'integer %s;'", name,
                   name);
    else if (written->kind != KIND_SIMPLE)
        diag_error(checker->diags, written->specification,
                   "'%s' is %s, but a parameter of a class is a number, a Boolean value or a reference", name,
                   kind_description(written->kind, written->type));
    else if (written->has_mode && written->mode != MODE_VALUE)
        diag_error(checker->diags, parameter->span,
                   "'%s' is a parameter of a class, so it cannot be called %s", name,
                   _(mode_phrase(written->mode)));
    if (written->kind != KIND_SIMPLE)
        parameter->type = TYPE_ERROR;
    PUSH(checker->arena, checker->scope->variables, parameter);
    PUSH(checker->arena, owner->parameters, parameter);
}

static bool has_specified_type(const Symbol *definition, const Symbol *specification)
{
    if (specification->type == TYPE_NONE || specification->type == TYPE_ERROR ||
        definition->type == TYPE_ERROR)
        return true;
    return definition->type == specification->type &&
           (!definition->qualification ||
            class_is_in(definition->qualification, specification->qualification));
}

/* The attribute has the name of a virtual procedure, so it takes that entry of the dispatch table. */
static void define_virtual(Checker *checker, Class *owner, Symbol *attribute, int32_t index)
{
    Dispatch *entry = &owner->dispatch.items[index];

    if (attribute->procedure && has_specified_type(attribute, entry->specification)) {
        attribute->storage = STORAGE_VIRTUAL;
        attribute->offset = index;
        entry->definition = attribute;
        return;
    }
    diag_note(diag_error(checker->diags, attribute->span, "'%s' is %s, but the virtual '%s' is %s",
                         attribute->name->text, describe_symbol_type(checker, attribute),
                         attribute->name->text, describe_symbol_type(checker, entry->specification)),
              entry->specification->span, "it is specified here");
}

static void specify_virtual(Checker *checker, Class *owner, const Decl *decl)
{
    Symbol *specification =
        checker_new_symbol(checker, decl->identifiers.items[0], KIND_PROCEDURE, decl->type);
    Symbol *own = environment_find(checker->environment, specification->name);

    if (own && own->scope != checker->scope)
        own = NULL;

    const Symbol *earlier =
        own && own->storage == STORAGE_VIRTUAL ? own : class_find(owner->prefix, specification->name);
    if (earlier && earlier->storage == STORAGE_VIRTUAL) {
        diag_note(diag_error(checker->diags, specification->span, "'%s' is already virtual",
                             specification->name->text),
                  owner->dispatch.items[earlier->offset].specification->span, "it is specified here");
        return;
    }
    checker_qualify(checker, specification, decl->class_name);
    specification->storage = STORAGE_VIRTUAL;
    specification->offset = (int32_t)owner->dispatch.count;
    PUSH(checker->arena, owner->dispatch, (Dispatch){specification, NULL});
    if (own)
        define_virtual(checker, owner, own, specification->offset);
    else
        checker_admit(checker, specification);
}

DeclList class_declarations(Checker *checker, const Decl *decl, bool switches)
{
    const Stmt *body = decl->procedure.body;
    DeclList chosen = {0};

    for (size_t i = 0; body->kind == STMT_BLOCK && i < body->block.declarations.count; i++) {
        if ((body->block.declarations.items[i]->kind == KIND_SWITCH) == switches)
            PUSH(checker->arena, chosen, body->block.declarations.items[i]);
    }
    return chosen;
}

static void declare_attributes(Checker *checker, const Decl *decl, Class *owner)
{
    Scope *scope = owner->scope = scope_open(checker, SCOPE_CLASS, owner->span, checker->scope->procedure);

    inherit(checker, owner);
    for (size_t i = 0; i < decl->procedure.formals.count; i++)
        declare_parameter(checker, owner, &decl->procedure.formals.items[i]);
    declare_all(checker, class_declarations(checker, decl, false));
    store(checker, owner, scope->variables);
    store(checker, owner, scope->arrays);
    for (size_t i = 0; i < scope->symbols.count; i++) {
        Symbol *attribute = scope->symbols.items[i];
        const Symbol *inherited = class_find(owner->prefix, attribute->name);

        if (attribute->procedure) {
            attribute->storage = STORAGE_ATTRIBUTE;
            attribute->procedure->name = attribute->procedure->shown_name =
                arena_format(checker->arena, "%s.%s", owner->name, attribute->name->text);
            add_this(checker, attribute->procedure, owner);
        }
        if (inherited && inherited->storage == STORAGE_VIRTUAL)
            define_virtual(checker, owner, attribute, inherited->offset);
    }
    for (size_t i = 0; i < decl->procedure.virtuals.count; i++)
        specify_virtual(checker, owner, decl->procedure.virtuals.items[i]);
    scope_close(checker);
    PUSH(checker->arena, checker->unit->classes, owner);
}

static void reject_long_chain(Checker *checker, Class *heir)
{
    diag_error(checker->diags, heir->span,
               "this chain of classes has more than %d prefixes, which is the limit", PREFIX_LIMIT);
    heir->prefix = NULL;
}

static void find_prefix(Checker *checker, const Pending *pending)
{
    Identifier written = pending->decl->class_name;
    const Class *prefix = written.name ? checker_find_class(checker, written) : NULL, *outer = prefix;

    for (size_t depth = 0; outer && outer != pending->made && depth < PREFIX_LIMIT; depth++)
        outer = outer->prefix;
    if (prefix == &block_class)
        diag_error(checker->diags, written.span, "the standard class 'block' cannot be a prefix");
    else if (!outer)
        pending->made->prefix = prefix;
    else if (outer == pending->made)
        diag_error(checker->diags, written.span,
                   "with the prefix '%s', the class '%s' would be a subclass of itself", prefix->name,
                   pending->made->name);
    else
        reject_long_chain(checker, pending->made);
}

/* The symbols of a block's classes have consecutive ids, so an id gives the index in `all`. */
static void declare_after_prefix(Checker *checker, const Pending *all, const Pending *pending, size_t waiting)
{
    const Class *prefix = pending->made->prefix;

    if (pending->made->scope)
        return;
    if (prefix && (waiting == PREFIX_LIMIT || prefix->depth == PREFIX_LIMIT))
        reject_long_chain(checker, pending->made);
    else if (prefix && !prefix->scope)
        declare_after_prefix(checker, all, &all[prefix->symbol->id - all->made->symbol->id], waiting + 1);
    declare_attributes(checker, pending->decl, pending->made);
}

/* At the prompt, a whole program may be one entry. */
static bool may_hold_classes(const Checker *checker)
{
    const Scope *scope = checker->scope;

    return scope->kind == SCOPE_BLOCK && scope->procedure->level == 0 &&
           (scope->stays_open || scope->parent->stays_open ||
            algol(checker)->block == algol(checker)->kept_block);
}

void declare_classes(Checker *checker, DeclList declarations)
{
    VECTOR(Pending) all = {0};

    for (size_t i = 0; i < declarations.count; i++) {
        const Decl *decl = declarations.items[i];

        if (decl->kind != KIND_CLASS)
            continue;

        Symbol *symbol = checker_declare(checker, decl->identifiers.items[0], KIND_CLASS, TYPE_NONE);
        Class *made = NEW(checker->arena, Class);

        *made = (Class){.name = symbol->name->text, .span = symbol->span, .symbol = symbol};
        symbol->qualification = made;
        checker->unit->uses_heap = true;
        if (!may_hold_classes(checker))
            diag_error(
                checker->diags, symbol->span,
                "a class can be declared only in the outermost block of the program, or at the prompt");
        PUSH(checker->arena, all, (Pending){decl, made});
    }
    /* A misplaced class has no attributes that could be checked. */
    if (!all.count || !may_hold_classes(checker))
        return;
    for (size_t i = 0; i < all.count; i++)
        find_prefix(checker, &all.items[i]);
    for (size_t i = 0; i < all.count; i++)
        declare_after_prefix(checker, all.items, &all.items[i], 0);
}
