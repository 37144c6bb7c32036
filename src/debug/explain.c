#include "debug/explain.h"

#include "debug/describe.h"
#include "machine/array.h"
#include "machine/heap/dispose.h"
#include "machine/heap/object.h"
#include "machine/map.h"
#include "machine/record.h"
#include "machine/shallow_access.h"

typedef struct {
    Text *out;
    const Machine *machine;
    RunPosition at;
    const char *name;
    bool access_links;
} Explainer;

static long long address_of(const Explainer *explainer, const Cell *cell)
{
    return (long long)machine_address(explainer->machine, cell);
}

/* For a cell that may lie in an object. */
static const char *any_address(const Explainer *explainer, const Cell *cell)
{
    const Heap *heap = &explainer->machine->heap;

    if (heap_contains(heap, cell))
        return arena_format(explainer->out->arena, "H%u", heap_address(heap, cell));
    return arena_format(explainer->out->arena, "%lld", address_of(explainer, cell));
}

static void explain_declaration(const Explainer *explainer, const Symbol *symbol, Cell *record)
{
    const Scope *scope = symbol->scope;
    Text *out = explainer->out;
    size_t level = symbol_level(symbol);
    const char *line = describe_line(out->arena, symbol->span);
    const char *owner = level ? scope->procedure->shown_name : _("the program");

    describe_symbol(out, explainer->machine, symbol, record);
    if (symbol->storage == STORAGE_FORMAL)
        text_format(out, _("\n  declared  at %s, as a formal of %s, level %zu\n"), line, owner,
                    level + scope->procedure->scheme->first_level);
    else if (scope->block->kind == SCOPE_BLOCK)
        text_format(out, _("\n  declared  at %s, in block %zu of %s, level %zu\n"), line,
                    scope->block->number, owner, level + scope->procedure->scheme->first_level);
    else
        text_format(out, _("\n  declared  at %s, in %s, level %zu\n"), line, owner,
                    level + scope->procedure->scheme->first_level);
}

static void explain_display(const Explainer *explainer, size_t level, const Cell *record)
{
    const Procedure *here = explainer->at.point->scope->procedure;
    const Cell *entry = record_part(here, explainer->at.sp, PART_DISPLAY) + level;
    long long cell = address_of(explainer, entry), sp = address_of(explainer, explainer->at.sp);
    size_t links = here->level - level;

    text_format(explainer->out, _("  record    display[%zu], in cell %lld (SP %lld + %lld), holds %lld"),
                level + here->scheme->first_level, cell, sp, cell - sp, address_of(explainer, record));
    if (explainer->access_links)
        text_format(
            explainer->out,
            PLURAL(", as does following %zu access link", ", as does following %zu access links", links),
            links);
    text_add(explainer->out, "\n");
}

static void explain_record(const Explainer *explainer, size_t level, const Cell *record)
{
    const Procedure *here = explainer->at.point->scope->procedure;
    long long address = address_of(explainer, record), sp = address_of(explainer, explainer->at.sp);
    size_t links = here->level - level;
    Text *out = explainer->out;

    if (here->reach == REACH_DISPLAY)
        explain_display(explainer, level, record);
    else if (!links)
        text_format(out, _("  record    the current one, at SP %lld\n"), sp);
    else if (here->reach == REACH_ACCESS_LINKS)
        text_format(out,
                    PLURAL("  record    following %zu access link from SP %lld leads to %lld\n",
                           "  record    following %zu access links from SP %lld leads to %lld\n", links),
                    links, sp, address);
    else if (here->reach == REACH_ONE_DISPLAY)
        text_format(out, _("  record    display[%zu] holds %lld\n"), level + here->scheme->first_level,
                    address);
    else
        text_format(out, _("  record    it has the fixed address %lld\n"), address);
}

static void explain_dope(const Explainer *explainer, const Cell *dope)
{
    if (map_fixed_array(explainer->machine, dope)) {
        text_format(explainer->out, _("  array     its elements start at %s\n"),
                    any_address(explainer, dope[DOPE_ELEMENTS].address));
        return;
    }
    text_format(
        explainer->out,
        PLURAL("  array     the dope vector at %s has the %zu element start at %s\n",
               "  array     the dope vector at %s has the %zu elements start at %s\n", dope_size(dope)),
        any_address(explainer, dope), dope_size(dope), any_address(explainer, dope[DOPE_ELEMENTS].address));
}

static void explain_formal(const Explainer *explainer, const Symbol *formal, const Cell *record)
{
    Text *out = explainer->out;
    FormalState state = formal_state(explainer->machine, formal, record);
    Closure closure = state.closure;

    if (closure.environment && closure.code->argument) {
        text_format(out, _("  formal    it holds the code of '%s', and the next cell its environment, %s\n"),
                    span_excerpt(out->arena, closure.code->point->span),
                    any_address(explainer, closure.environment));
    } else if (closure.environment) {
        text_format(out, _("  formal    it holds code, and the next cell its environment, %s\n"),
                    any_address(explainer, closure.environment));
    } else if (state.dope) {
        explain_dope(explainer, state.dope);
    } else if (state.is_by_address) {
        text_format(out, _("  formal    it holds the address of the variable, %s\n"),
                    any_address(explainer, state.value));
    } else if (state.value && state.value != symbol_cell(explainer->machine, formal, record)) {
        text_format(out, _("  formal    its value is kept in cell %lld\n"),
                    address_of(explainer, state.value));
    }
}

static void explain_object(const Explainer *explainer, Reference reference)
{
    const Heap *heap = &explainer->machine->heap;

    if (reference == NONE_REFERENCE)
        return;
    if (heap_has_object(heap, reference)) {
        const Cell *object = heap_object(heap, reference);
        Span site = object_site(heap, object);

        text_format(explainer->out, _("  object    the %s at H%u, which was made at %s\n"),
                    object_class(explainer->machine, object)->class->name, reference_address(reference),
                    site.source ? describe_line(explainer->out->arena, site) : "?");
        return;
    }

    const Tombstone *tombstone = tombstone_find(heap, reference);
    if (tombstone)
        text_format(explainer->out, _("  object    none, so it dangles: the object was disposed of at %s\n"),
                    describe_line(explainer->out->arena, tombstone->disposed));
}

static void explain_cells(const Explainer *explainer, const Symbol *symbol, Cell *record)
{
    const Cell *cells = symbol_cell(explainer->machine, symbol, record);

    if (!symbol_cells(symbol)) {
        text_add(explainer->out,
                 _("  address   none: it is code, which runs with that record as its environment\n"));
        return;
    }
    if (symbol_is_fixed_array(symbol)) {
        text_format(explainer->out, _("  address   %lld + offset %d = %lld\n"), address_of(explainer, record),
                    symbol->fixed_elements.offset, address_of(explainer, cells[DOPE_ELEMENTS].address));
        return;
    }
    if (symbol->storage == STORAGE_OWN || shallow_name_at(explainer->machine, cells))
        text_format(explainer->out, _("  address   %lld, in the static area\n"),
                    address_of(explainer, cells));
    else if (shallow_moves_cell(explainer->machine, cells))
        text_format(explainer->out, _("  address   %lld, where a newer variable of this name has saved it\n"),
                    address_of(explainer, cells));
    else
        text_format(explainer->out, _("  address   %lld + offset %d = %lld\n"), address_of(explainer, record),
                    symbol->offset, address_of(explainer, cells));
    if (symbol->storage == STORAGE_FORMAL)
        explain_formal(explainer, symbol, record);
    else if (symbol->kind == KIND_ARRAY)
        explain_dope(explainer, cells);
    else if (symbol->type == TYPE_REFERENCE || symbol->type == TYPE_POINTER)
        explain_object(explainer, pointer_reference(&explainer->machine->heap, cells->integer));
}

/* In a procedure of a class, a name that the procedure does not declare may be an attribute of `this`. */
static bool explain_attribute(const Explainer *explainer, const Symbol *visible)
{
    const Procedure *here = explainer->at.point->scope->procedure;
    const Procedure *member = here->level ? procedure_at_level(here, 1) : NULL;
    const Symbol *attribute = NULL;

    if (!member || !member->has_this || (visible && symbol_level(visible) > 0))
        return false;
    for (const Class *class = member->member_of; class && !attribute; class = class->prefix)
        attribute = visible_symbol(class->scope, explainer->name);

    const Symbol *this = member->formals.items[0];
    const Cell *record = record_holding(explainer->machine, this, explainer->at);
    if (!attribute || attribute->scope->kind != SCOPE_CLASS || attribute->storage != STORAGE_ATTRIBUTE ||
        !record)
        return false;

    const Cell *cell = symbol_cell(explainer->machine, this, record);
    HeapAddress block = reference_address(cell->integer);

    describe_symbol(explainer->out, explainer->machine, attribute, explainer->machine->heap.cells + block);
    text_format(explainer->out, _("\n  declared  at %s, as an attribute\n"),
                describe_line(explainer->out->arena, attribute->span));
    text_format(explainer->out, _("  object    this, in cell %lld, holds H%u\n"), address_of(explainer, cell),
                block);
    if (symbol_cells(attribute))
        text_format(explainer->out, _("  address   H%u + offset %d = H%u\n"), block, attribute->offset,
                    block + (HeapAddress)attribute->offset);
    return true;
}

static const Symbol *find_in_record(const Scope *scope, const char *name)
{
    const Symbol *symbol = visible_symbol(scope, name);

    return symbol && symbol_level(symbol) == scope->procedure->level ? symbol : NULL;
}

/* Under dynamic scope, the search links lead to a name that the procedure itself does not declare. */
static bool explain_search(const Explainer *explainer, const Symbol *visible)
{
    const Scope *scope = explainer->at.point->scope;
    const Symbol *symbol = NULL;
    Cell *record = explainer->at.sp;
    size_t links = 0;

    if (visible &&
        (visible->kind == KIND_LABEL || visible->kind == KIND_SWITCH || visible->kind == KIND_STRING))
        return false;
    while (!(symbol = find_in_record(scope, explainer->name)) && scope->procedure->level &&
           scope->procedure->has_dynamic_scope) {
        const SearchLink *link = record_search_link(scope->procedure, record);

        record = link->record;
        scope = link->scope;
        links++;
    }
    if (!symbol || !links)
        return false;
    explain_declaration(explainer, symbol, record);
    text_format(explainer->out,
                PLURAL("  record    a search by name from SP %lld follows %zu search link to %lld\n",
                       "  record    a search by name from SP %lld follows %zu search links to %lld\n", links),
                address_of(explainer, explainer->at.sp), links, address_of(explainer, record));
    explain_cells(explainer, symbol, record);
    return true;
}

bool explain_name(Text *out, const Machine *machine, RunPosition at, const char *name, bool access_links)
{
    const Explainer explainer = {out, machine, at, name, access_links};
    const Symbol *symbol = visible_symbol(at.point->scope, name);

    if (explain_attribute(&explainer, symbol) || explain_search(&explainer, symbol))
        return true;
    if (!symbol)
        return false;

    Cell *record = record_holding(machine, symbol, at);
    explain_declaration(&explainer, symbol, record);
    if (at.point->scope->procedure->model) {
        explain_bytes(out, machine, at, symbol);
        return true;
    }
    if (!record) {
        text_add(out, _("  record    the records of this scheme have no link that leads there\n"));
        return true;
    }
    if (symbol->kind == KIND_CLASS) {
        text_format(out, _("  address   none: a class has no cells. :layout %s shows those of its objects\n"),
                    name);
        return true;
    }
    if (symbol->storage != STORAGE_OWN)
        explain_record(&explainer, symbol_level(symbol), record);
    explain_cells(&explainer, symbol, record);
    return true;
}
