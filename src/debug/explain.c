#include "debug/explain.h"

#include "debug/describe.h"
#include "machine/array.h"
#include "machine/record.h"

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

static void explain_declaration(const Explainer *explainer, const Symbol *symbol, Cell *record)
{
    const Scope *scope = symbol->scope;
    Text *out = explainer->out;
    size_t level = symbol_level(symbol);
    const char *line = describe_line(out->arena, symbol->span);
    const char *owner = level ? scope->procedure->shown_name : _("the program");

    describe_symbol(out, explainer->machine, symbol, record);
    if (symbol->storage == STORAGE_FORMAL)
        text_format(out, _("\n  declared  at %s, as a formal of %s, level %zu\n"), line, owner, level);
    else if (scope->block->kind == SCOPE_BLOCK)
        text_format(out, _("\n  declared  at %s, in block %zu of %s, level %zu\n"), line,
                    scope->block->number, owner, level);
    else
        text_format(out, _("\n  declared  at %s, in %s, level %zu\n"), line, owner, level);
}

static void explain_display(const Explainer *explainer, size_t level, const Cell *record)
{
    const Procedure *here = explainer->at.point->scope->procedure;
    const Cell *entry = record_part(here, explainer->at.sp, PART_DISPLAY) + level;
    long long cell = address_of(explainer, entry), sp = address_of(explainer, explainer->at.sp);
    size_t links = here->level - level;

    text_format(explainer->out, _("  record    display[%zu], in cell %lld (SP %lld + %lld), holds %lld"),
                level, cell, sp, cell - sp, address_of(explainer, record));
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
        text_format(out, _("  record    display[%zu] holds %lld\n"), level, address);
    else
        text_format(out, _("  record    it has the fixed address %lld\n"), address);
}

static void explain_dope(const Explainer *explainer, const Cell *dope)
{
    text_format(
        explainer->out,
        PLURAL("  array     the dope vector at %lld has the %zu element start at %lld\n",
               "  array     the dope vector at %lld has the %zu elements start at %lld\n", dope_size(dope)),
        address_of(explainer, dope), dope_size(dope), address_of(explainer, dope[DOPE_ELEMENTS].address));
}

static void explain_formal(const Explainer *explainer, const Symbol *formal, const Cell *record)
{
    Text *out = explainer->out;
    FormalState state = formal_state(explainer->machine, formal, record);
    Closure closure = state.closure;

    if (closure.environment && closure.code->argument) {
        text_format(
            out, _("  formal    it holds the code of '%s', and the next cell its environment, %lld\n"),
            span_excerpt(out->arena, closure.code->point->span), address_of(explainer, closure.environment));
    } else if (closure.environment) {
        text_format(out, _("  formal    it holds code, and the next cell its environment, %lld\n"),
                    address_of(explainer, closure.environment));
    } else if (state.dope) {
        explain_dope(explainer, state.dope);
    } else if (state.is_by_address) {
        text_format(out, _("  formal    it holds the address of the variable, %lld\n"),
                    address_of(explainer, state.value));
    } else if (state.value && state.value != symbol_cell(explainer->machine, formal, record)) {
        text_format(out, _("  formal    its value is kept in cell %lld\n"),
                    address_of(explainer, state.value));
    }
}

static void explain_cells(const Explainer *explainer, const Symbol *symbol, Cell *record)
{
    const Cell *cells = symbol_cell(explainer->machine, symbol, record);

    if (!symbol_cells(symbol)) {
        text_add(explainer->out,
                 _("  address   none: it is code, which runs with that record as its environment\n"));
        return;
    }
    if (symbol->storage == STORAGE_OWN)
        text_format(explainer->out, _("  address   %lld, in the static area\n"),
                    address_of(explainer, cells));
    else
        text_format(explainer->out, _("  address   %lld + offset %d = %lld\n"), address_of(explainer, record),
                    symbol->offset, address_of(explainer, cells));
    if (symbol->storage == STORAGE_FORMAL)
        explain_formal(explainer, symbol, record);
    else if (symbol->kind == KIND_ARRAY)
        explain_dope(explainer, cells);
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

    if (explain_search(&explainer, symbol))
        return true;
    if (!symbol)
        return false;

    Cell *record = record_holding(machine, symbol, at);
    explain_declaration(&explainer, symbol, record);
    if (!record) {
        text_add(out, _("  record    the records of this scheme have no link that leads there\n"));
        return true;
    }
    if (symbol->storage != STORAGE_OWN)
        explain_record(&explainer, symbol_level(symbol), record);
    explain_cells(&explainer, symbol, record);
    return true;
}
