/* Routines, and the code for each declaration. */
#include <stdlib.h>

#include "eval/binding.h"
#include "eval/builder.h"
#include "eval/calls.h"
#include "eval/fuse/fuse.h"
#include "eval/statements.h"
#include "eval/variables.h"

Site *site_new(Builder *builder, Span span, const Scope *scope)
{
    Site *site = NEW(builder->pool.arena, Site);

    *site = (Site){span, scope, NULL};
    return site;
}

static const Binding *build_variants(Builder *builder, const Binding *binding)
{
    const Symbol *formal = binding->formal;
    const Site *site = site_new(builder, formal->span, formal->scope);
    Binding *variants = NEW_ARRAY(builder->pool.arena, Binding, VARIANT_COUNT);
    Place place = place_of(site, formal);

    place = place_at(place_base(place), place_offset(place) + CLOSURE_CELLS);
    for (Kind kind = KIND_SIMPLE; kind <= KIND_ARRAY; kind++) {
        for (Type type = TYPE_INTEGER; type <= TYPE_BOOLEAN; type++) {
            Binding *variant = &variants[variant_index(kind, type)];
            Actual *code = actual_new(&builder->pool, kind, type, site);

            *variant =
                binding_for(formal, binding->index, (Wanted){kind, type, formal->mode}, place_offset(place));
            variant->code = code;
            code->symbol = formal;
            if (kind == KIND_ARRAY)
                code->dope = node_dope(&builder->pool, site, place, true);
            else
                actual_set(code, build_cells(builder, site, formal, type, formal->mode, place));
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
        .site = {procedure->span, procedure->scope, NULL},
    };
    for (size_t i = 0; i < procedure->formals.count; i++) {
        const Symbol *formal = procedure->formals.items[i];

        bindings[i] = binding_for(formal, i, formal_wants(formal), formal->offset);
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

    const Site *site = site_new(builder, symbol->span, symbol->scope);
    if (is_storage)
        return build_storage_code(builder, site, symbol);

    Actual *code = actual_new(&builder->pool, symbol->kind, symbol->type, site);
    code->symbol = symbol;
    if (symbol->kind == KIND_LABEL)
        code->target = node_jump(&builder->pool, site, NULL);
    else if (symbol->kind == KIND_PROCEDURE)
        code->routine = symbol->procedure->routine;
    return code;
}

static void build_switch(Builder *builder, const Symbol *symbol)
{
    Node **elements = NEW_ARRAY(builder->pool.arena, Node *, symbol->elements.count);

    for (size_t i = 0; i < symbol->elements.count; i++)
        elements[i] = count_if_limited(builder, build_term(builder, symbol->elements.items[i]));
    symbol->code->elements = elements;
}

static void build_declarations(Builder *builder, const Checked *checked)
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
    Span left = (*(Stop *const *)a)->site->span, right = (*(Stop *const *)b)->site->span;

    if (left.source != right.source)
        return (uintptr_t)left.source > (uintptr_t)right.source ? 1 : -1;
    return (left.start > right.start) - (left.start < right.start);
}

/* A line is stood for by its first statement; failing that by its label, declaration, begin or end. */
static void choose_line_stops(Image *image)
{
    static const int merits[] = {[STOP_STATEMENT] = 3, [STOP_ARRAYS] = 2, [STOP_BLOCK] = 2,
                                 [STOP_LABEL] = 1,     [STOP_END] = 1,    [STOP_REPEAT] = 0};
    Stop *chosen = NULL;

    if (image->stops.count)
        qsort(image->stops.items, image->stops.count, sizeof *image->stops.items, compare_stops);
    for (size_t i = 0; i < image->stops.count; i++) {
        Stop *stop = image->stops.items[i];

        if (chosen && (chosen->line != stop->line || chosen->site->span.source != stop->site->span.source))
            chosen = NULL;
        if (merits[stop->kind] <= (chosen ? merits[chosen->kind] : 0))
            continue;
        if (chosen)
            chosen->stands_for_line = false;
        stop->stands_for_line = true;
        chosen = stop;
    }
}

Image *build_unit(Arena *arena, Machine *machine, const Checked *checked, BuildOptions options)
{
    Image *image = NEW(arena, Image);
    Builder builder = {{.arena = arena, .machine = machine}, image, options};

    image->checked = checked;
    build_declarations(&builder, checked);
    for (size_t i = 0; i < checked->procedures.count; i++) {
        Routine *routine = checked->procedures.items[i]->routine;

        routine->body =
            build_action(&builder, routine->procedure->body, node_end(&builder.pool, &routine->site));
    }
    for (size_t i = 0; i < checked->procedures.count; i++) {
        Routine *routine = checked->procedures.items[i]->routine;

        if (routine->procedure->needs_landing)
            routine->body = node_landing(&builder.pool, &routine->site, routine->body);
    }
    image->main = checked->main->routine;
    choose_line_stops(image);
    if (options.fuses && !machine->is_probed)
        fuse(&builder.pool, checked, options.moves_elements);
    return image;
}

void run_program(Machine *machine, Image *image)
{
    program_record(machine, image->main);
    image->has_declared = image->checked->kept == image->checked->main->scope;
    run_statements(image->main->body, machine->base);
}

void run_entry(Machine *machine, const Image *image)
{
    run_statements(image->main->body, machine->base);
}

void run_inquiry(Machine *machine, const Image *image, const Site *site, Cell *sp)
{
    Actual code = {.kind = KIND_PROCEDURE, .routine = image->main, .site = site};
    CallSite nothing = {.routine = image->main};
    Node call = {.top = site->scope->block->top, .origin = {machine, site, NULL}, .call = &nothing};

    call_closure(&call, sp, (Closure){&code, sp});
}
