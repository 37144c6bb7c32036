/* Routines, and the code for each declaration. */
#include <stdlib.h>

#include "eval/binding.h"
#include "eval/builder.h"
#include "eval/bytes/bytes.h"
#include "eval/jumps.h"
#include "eval/reach.h"
#include "eval/statements.h"
#include "eval/variables.h"
#include "machine/record_store.h"
#include "program/bytes.h"

ProgramPoint *point_new(Builder *builder, Span span, const Scope *scope)
{
    ProgramPoint *point = NEW(builder->maker.arena, ProgramPoint);

    *point = (ProgramPoint){span, scope, NULL};
    return point;
}

static const Binding *build_cases(Builder *builder, const Binding *binding)
{
    const Symbol *formal = binding->formal;
    const ProgramPoint *point = point_new(builder, formal->span, formal->scope);
    Binding *cases = NEW_ARRAY(builder->maker.arena, Binding, CASE_COUNT);
    NameAddress address = reach_symbol(point, formal);

    address.offset += CLOSURE_CELLS;
    for (size_t i = 0; i < CASE_COUNT; i++) {
        FormalSpec spec = {case_specs[i].kind, case_specs[i].type, formal->mode, NULL};
        ClosureNodes *nodes = closure_nodes_new(&builder->maker, spec.kind, spec.type, point);

        cases[i] = binding_for(formal, binding->index, spec, formal->offset + CLOSURE_CELLS);
        cases[i].code = &nodes->code;
        if (spec.type == TYPE_REFERENCE)
            cases[i].class_codes = NEW(builder->maker.arena, ClassCodes);
        nodes->code.symbol = formal;
        if (spec.kind == KIND_ARRAY)
            nodes->dope = node_dope(&builder->maker, point, formal, address);
        else
            set_access(nodes, build_cells(builder, point, formal, spec.type, spec.mode, address));
    }
    return cases;
}

static void declare_routine(Builder *builder, Routine *routine, const Procedure *procedure)
{
    Binding *bindings = NEW_ARRAY(builder->maker.arena, Binding, procedure->formals.count);
    const Scope *body = procedure_body_block(procedure);

    *routine = (Routine){.procedure = procedure,
                         .bindings = bindings,
                         .store = record_store(procedure->scheme->storage),
                         .steps = sequences_for(procedure->scheme, procedure),
                         .point = {procedure->span, procedure->scope, NULL},
                         .in_body = {procedure->span, body ? body : procedure->scope, NULL}};
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        bindings[i] = binding_for(formal, i, formal_spec(formal), formal->offset);
        if (formal->kind == KIND_UNSPECIFIED && symbol_cells(formal) > CLOSURE_CELLS)
            bindings[i].cases = build_cases(builder, &bindings[i]);
        routine->copies_back = routine->copies_back || bindings[i].copies_back;
    }
}

/* Procedures, labels and switches always have code of their own. Variables have it only for a search to find.
 */
static const ClosureCode *declare_code(Builder *builder, const Symbol *symbol)
{
    Routine *routines = builder->compiled->routines;

    if (symbol->kind == KIND_CLASS || symbol->kind == KIND_CONSTANT || symbol->kind == KIND_TYPE)
        return NULL;
    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY)
        return builder->searches && !symbol_holds_closure(symbol) && symbol->scope->kind != SCOPE_CLASS
                   ? build_storage_code(builder, point_new(builder, symbol->span, symbol->scope), symbol)
                   : NULL;
    if (symbol->storage == STORAGE_FORMAL || (symbol->kind == KIND_PROCEDURE && !symbol->procedure))
        return NULL;

    const ProgramPoint *point = point_new(builder, symbol->span, symbol->scope);
    ClosureNodes *nodes = closure_nodes_new(&builder->maker, symbol->kind, symbol->type, point);

    nodes->code.symbol = symbol;
    if (symbol->kind == KIND_LABEL) {
        nodes->target = node_jump(&builder->maker, point, NULL);
        nodes->home = &routines[symbol->scope->procedure->index];
    } else if (symbol->kind == KIND_PROCEDURE) {
        nodes->routine = &routines[symbol->procedure->index];
    } else {
        nodes->elements = NEW_ARRAY(builder->maker.arena, Node *, symbol->elements.count);
    }
    return &nodes->code;
}

static void build_switch(Builder *builder, const Symbol *symbol)
{
    for (size_t i = 0; i < symbol->elements.count; i++)
        declared_nodes(builder, symbol)->elements[i] =
            count_if_limited(builder, build_expr(builder, symbol->elements.items[i]));
}

/* Every declaration gets its code before any body is built, because a body may use any of them. */
static void build_declarations(Builder *builder, const CheckedUnit *checked)
{
    Declarations *declared = &builder->maker.machine->declared;
    Arena *lasting = &builder->maker.machine->arena;

    for (size_t i = 0; i < checked->owns.count; i++)
        PUSH(lasting, declared->owns, checked->owns.items[i]);
    for (size_t i = 0; i < checked->procedures.count; i++) {
        declare_routine(builder, &builder->compiled->routines[i], checked->procedures.items[i]);
        if (checked->fixed_end)
            PUSH(lasting, declared->procedures, checked->procedures.items[i]);
    }
    while (declared->codes.count < checked->next_id)
        PUSH(lasting, declared->codes, NULL);
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++)
            declared->codes.items[symbols->items[j]->id] = declare_code(builder, symbols->items[j]);
    }
    for (size_t i = 0; checked->image && i < checked->image->labels.count; i++)
        declared->codes.items[checked->image->labels.items[i]->id] =
            declare_code(builder, checked->image->labels.items[i]);
    build_classes(builder, checked);
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++)
            build_switch(builder, symbols->items[j]);
    }
}

static int compare_stops(const void *a, const void *b)
{
    Span left = (*(StopPoint *const *)a)->point->span, right = (*(StopPoint *const *)b)->point->span;

    if (left.source != right.source)
        return (uintptr_t)left.source > (uintptr_t)right.source ? 1 : -1;
    return (left.start > right.start) - (left.start < right.start);
}

/* A run that stops "at line N" stops at the first statement on that line. If the line has no statement, it
 * stops at its declaration or begin, or else at its label or end. */
static void choose_line_stops(CompiledUnit *compiled)
{
    static const int ranks[] = {[STOP_STATEMENT] = 3, [STOP_ARRAYS] = 2, [STOP_BLOCK] = 2,
                                [STOP_LABEL] = 1,     [STOP_END] = 1,    [STOP_REPEAT] = 0};
    StopPoint *chosen = NULL;

    if (compiled->stops.count)
        qsort(compiled->stops.items, compiled->stops.count, sizeof *compiled->stops.items, compare_stops);
    for (size_t i = 0; i < compiled->stops.count; i++) {
        StopPoint *stop = compiled->stops.items[i];

        if (chosen && (chosen->line != stop->line || chosen->point->span.source != stop->point->span.source))
            chosen = NULL;
        if (ranks[stop->kind] <= (chosen ? ranks[chosen->kind] : 0))
            continue;
        if (chosen)
            chosen->stands_for_line = false;
        stop->stands_for_line = true;
        chosen = stop;
    }
}

CompiledUnit *declare_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, bool searches)
{
    CompiledUnit *compiled = NEW(arena, CompiledUnit);
    Routine *routines = NEW_ARRAY(arena, Routine, checked->procedures.count);
    Builder builder = {{arena, machine}, compiled, .searches = searches};

    machine->language = checked->main->language;
    *compiled = (CompiledUnit){.checked = checked, .routines = routines};
    if (checked->image)
        declare_byte_memory(machine, compiled);
    build_declarations(&builder, checked);
    return compiled;
}

CompiledUnit *build_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, bool searches)
{
    CompiledUnit *compiled = declare_unit(arena, machine, checked, searches);
    Routine *routines = compiled->routines;
    Builder builder = {{arena, machine}, compiled, .searches = searches};

    for (size_t i = 0; i < checked->procedures.count; i++)
        routines[i].body =
            build_stmt(&builder, routines[i].procedure->body, node_end(&builder.maker, &routines[i].point));
    /* Only now is it known which labels are used as values. */
    for (size_t i = 0; i < checked->procedures.count; i++) {
        if (routines[i].needs_landing)
            routines[i].body = node_landing(&builder.maker, &routines[i].point, routines[i].body);
    }
    choose_line_stops(compiled);
    return compiled;
}
