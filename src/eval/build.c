/* Routines, and the code for each declaration. */
#include <stdlib.h>

#include "eval/binding.h"
#include "eval/builder.h"
#include "eval/calls.h"
#include "eval/fuse/fuse.h"
#include "eval/statements.h"
#include "eval/variables.h"

ProgramPoint *point_new(Builder *builder, Span span, const Scope *scope)
{
    ProgramPoint *point = NEW(builder->pool.arena, ProgramPoint);

    *point = (ProgramPoint){span, scope, NULL};
    return point;
}

static const Binding *build_variants(Builder *builder, const Binding *binding)
{
    const Symbol *formal = binding->formal;
    const ProgramPoint *point = point_new(builder, formal->span, formal->scope);
    Binding *variants = NEW_ARRAY(builder->pool.arena, Binding, VARIANT_COUNT);
    BasedAddress place = place_of(point, formal);

    place = based_at(based_base(place), based_offset(place) + CLOSURE_CELLS);
    for (Kind kind = KIND_SIMPLE; kind <= KIND_ARRAY; kind++) {
        for (Type type = TYPE_INTEGER; type <= TYPE_BOOLEAN; type++) {
            Binding *variant = &variants[variant_index(kind, type)];
            Actual *code = actual_new(&builder->pool, kind, type, point);

            *variant = binding_for(formal, binding->index, (FormalSpec){kind, type, formal->mode},
                                   based_offset(place));
            variant->code = code;
            code->symbol = formal;
            if (kind == KIND_ARRAY)
                code->dope = node_dope(&builder->pool, point, place, true);
            else
                actual_set(code, build_cells(builder, point, formal, type, formal->mode, place));
        }
    }
    return variants;
}

static Routine *declare_routine(Builder *builder, Procedure *procedure)
{
    Routine *routine = NEW(builder->pool.arena, Routine);
    Binding *bindings = NEW_ARRAY(builder->pool.arena, Binding, procedure->formals.count);

    *routine = (Routine){
        .length = procedure->length,
        .display = procedure->display,
        .result = procedure->result ? procedure->result->offset : 0,
        .level = (int32_t)procedure->level,
        .outer_display = procedure->level ? procedure->scope->parent->procedure->display : 0,
        .type = procedure->result ? procedure->result->type : TYPE_NONE,
        .procedure = procedure,
        .bindings = bindings,
        .point = {procedure->span, procedure->scope, NULL},
    };
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        bindings[i] = binding_for(formal, i, formal_spec(formal), formal->offset);
        if (formal->kind == KIND_UNSPECIFIED && symbol_cells(formal) > CLOSURE_CELLS)
            bindings[i].variants = build_variants(builder, &bindings[i]);
        routine->copies_back = routine->copies_back || bindings[i].copies_back;
    }
    return routine;
}

/* Procedures, labels and switches always have code of their own; variables only for a search to find. */
static Actual *declare_code(Builder *builder, const Symbol *symbol)
{
    bool is_storage = symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY;

    if (is_storage
            ? !builder->options.searches || symbol_holds_closure(symbol)
            : symbol->storage == STORAGE_FORMAL || (symbol->kind == KIND_PROCEDURE && !symbol->procedure))
        return NULL;

    const ProgramPoint *point = point_new(builder, symbol->span, symbol->scope);
    if (is_storage)
        return build_storage_code(builder, point, symbol);

    Actual *code = actual_new(&builder->pool, symbol->kind, symbol->type, point);
    code->symbol = symbol;
    if (symbol->kind == KIND_LABEL)
        code->target = node_jump(&builder->pool, point, NULL);
    else if (symbol->kind == KIND_PROCEDURE)
        code->routine = symbol->procedure->routine;
    return code;
}

static void build_switch(Builder *builder, const Symbol *symbol)
{
    Node **elements = NEW_ARRAY(builder->pool.arena, Node *, symbol->elements.count);

    for (size_t i = 0; i < symbol->elements.count; i++)
        elements[i] = count_if_limited(builder, build_expr(builder, symbol->elements.items[i]));
    symbol->code->elements = elements;
}

static void build_declarations(Builder *builder, const CheckedUnit *checked)
{
    for (size_t i = 0; i < checked->procedures.count; i++)
        checked->procedures.items[i]->routine = declare_routine(builder, checked->procedures.items[i]);
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++)
            symbols->items[j]->code = declare_code(builder, symbols->items[j]);
    }
    for (size_t i = 0; i < checked->scopes.count; i++) {
        const SymbolList *symbols = &checked->scopes.items[i]->symbols;

        for (size_t j = 0; j < symbols->count; j++) {
            if (symbols->items[j]->elements.count)
                build_switch(builder, symbols->items[j]);
        }
    }
}

static int compare_stops(const void *a, const void *b)
{
    Span left = (*(StopPoint *const *)a)->point->span, right = (*(StopPoint *const *)b)->point->span;

    if (left.source != right.source)
        return (uintptr_t)left.source > (uintptr_t)right.source ? 1 : -1;
    return (left.start > right.start) - (left.start < right.start);
}

/* A line is stood for by its first statement; failing that by its label, declaration, begin or end. */
static void choose_line_stops(CompiledUnit *compiled)
{
    static const int merits[] = {[STOP_STATEMENT] = 3, [STOP_ARRAYS] = 2, [STOP_BLOCK] = 2,
                                 [STOP_LABEL] = 1,     [STOP_END] = 1,    [STOP_REPEAT] = 0};
    StopPoint *chosen = NULL;

    if (compiled->stops.count)
        qsort(compiled->stops.items, compiled->stops.count, sizeof *compiled->stops.items, compare_stops);
    for (size_t i = 0; i < compiled->stops.count; i++) {
        StopPoint *stop = compiled->stops.items[i];

        if (chosen && (chosen->line != stop->line || chosen->point->span.source != stop->point->span.source))
            chosen = NULL;
        if (merits[stop->kind] <= (chosen ? merits[chosen->kind] : 0))
            continue;
        if (chosen)
            chosen->stands_for_line = false;
        stop->stands_for_line = true;
        chosen = stop;
    }
}

CompiledUnit *build_unit(Arena *arena, Machine *machine, const CheckedUnit *checked, BuildOptions options)
{
    CompiledUnit *compiled = NEW(arena, CompiledUnit);
    Builder builder = {{.arena = arena, .machine = machine}, compiled, options};

    compiled->checked = checked;
    build_declarations(&builder, checked);
    for (size_t i = 0; i < checked->procedures.count; i++) {
        Routine *routine = checked->procedures.items[i]->routine;

        routine->body =
            build_stmt(&builder, routine->procedure->body, node_end(&builder.pool, &routine->point));
    }
    for (size_t i = 0; i < checked->procedures.count; i++) {
        Routine *routine = checked->procedures.items[i]->routine;

        if (routine->procedure->needs_landing)
            routine->body = node_landing(&builder.pool, &routine->point, routine->body);
    }
    compiled->main = checked->main->routine;
    choose_line_stops(compiled);
    if (options.fuses && !machine->is_probed)
        fuse(&builder.pool, checked, options.moves_elements);
    return compiled;
}

void run_program(Machine *machine, CompiledUnit *compiled)
{
    program_record(machine, compiled->main);
    compiled->has_declared = compiled->checked->kept == compiled->checked->main->scope;
    run_statements(compiled->main->body, machine->base);
}

void run_entry(Machine *machine, const CompiledUnit *compiled)
{
    run_statements(compiled->main->body, machine->base);
}

void run_at_breakpoint(Machine *machine, const CompiledUnit *compiled, const ProgramPoint *point, Cell *sp)
{
    Actual code = {.kind = KIND_PROCEDURE, .routine = compiled->main, .point = point};
    CallSite nothing = {.routine = compiled->main};
    Node call = {.top = point->scope->block->top, .origin = {machine, point, NULL}, .call = &nothing};

    call_closure(&call, sp, (Closure){&code, sp});
}
