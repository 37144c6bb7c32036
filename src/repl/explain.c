/* :explain, which retraces how the code at a stop reaches a name. */
#include "cli/console.h"
#include "library/library.h"
#include "machine/array.h"
#include "repl/describe.h"
#include "repl/questions.h"

static long long address_of(const Vantage *vantage, const Cell *cell)
{
    return (long long)machine_address(&vantage->repl->session->machine, cell);
}

static void explain_declaration(const Vantage *vantage, const Symbol *symbol, Cell *record)
{
    const Scope *scope = symbol->scope;
    Text *out = vantage->out;

    describe_symbol(out, &vantage->repl->session->machine, symbol, record);
    text_add(out, "\n  declared  at ");
    text_add_printable(out, string_of(symbol->span.source->name));
    text_format(out, ":%zu, ", span_line(symbol->span));
    if (symbol->storage == STORAGE_FORMAL)
        text_add(out, "as a formal of ");
    else if (scope->block->kind == SCOPE_BLOCK)
        text_format(out, "in block %zu of ", scope->block->number);
    else
        text_add(out, "in ");
    text_format(out, "%s, level %zu\n", symbol_level(symbol) ? scope->procedure->name : "the program",
                symbol_level(symbol));
}

static void explain_display(const Vantage *vantage, size_t level, const Cell *record)
{
    const Procedure *here = vantage->point->scope->procedure;
    size_t offset = (size_t)here->display + level, links = here->level - level;

    text_format(vantage->out, "  record    display[%zu], in cell %lld (SP %lld + %zu), holds %lld", level,
                address_of(vantage, vantage->sp + offset), address_of(vantage, vantage->sp), offset,
                address_of(vantage, record));
    if (vantage->repl->options->style.access_links)
        text_format(vantage->out, ", as does following %zu access link%s", links, plural(links));
    text_add(vantage->out, "\n");
}

static void explain_dope(const Vantage *vantage, const Cell *dope)
{
    text_format(vantage->out, "  array     the dope vector at %lld has the %zu element%s start at %lld\n",
                address_of(vantage, dope), dope_size(dope), plural(dope_size(dope)),
                address_of(vantage, dope[DOPE_ELEMENTS].address));
}

static void explain_formal(const Vantage *vantage, const Symbol *formal, const Cell *cells)
{
    Text *out = vantage->out;
    Closure closure = closure_at(cells);

    if (symbol_holds_closure(formal) && closure.code && closure.code->argument) {
        text_format(out, "  formal    it holds the code of '%s', and the next cell its environment, %lld\n",
                    span_excerpt(out->arena, closure.code->point->span),
                    address_of(vantage, closure.environment));
    } else if (symbol_holds_closure(formal) && closure.environment) {
        text_format(out, "  formal    it holds code, and the next cell its environment, %lld\n",
                    address_of(vantage, closure.environment));
    } else if (formal->kind == KIND_ARRAY) {
        explain_dope(vantage, cells->address);
    } else if (formal->kind == KIND_SIMPLE && formal->mode == MODE_REFERENCE) {
        text_format(out, "  formal    it holds the address of the variable, %lld\n",
                    address_of(vantage, cells->address));
    } else if (formal->kind == KIND_SIMPLE && formal_value_cell(formal->mode)) {
        text_format(out, "  formal    its value is kept in cell %lld\n",
                    address_of(vantage, &cells[formal_value_cell(formal->mode)]));
    }
}

static void explain_cells(const Vantage *vantage, const Symbol *symbol, Cell *record)
{
    const Cell *cells = symbol_cell(symbol, record);

    if (!symbol_cells(symbol)) {
        text_add(vantage->out,
                 "  address   none: it is code, which runs with that record as its environment\n");
        return;
    }
    if (symbol->storage == STORAGE_OWN)
        text_format(vantage->out, "  address   %lld, in the static area\n", address_of(vantage, cells));
    else
        text_format(vantage->out, "  address   %lld + offset %d = %lld\n", address_of(vantage, record),
                    symbol->offset, address_of(vantage, cells));
    if (symbol->storage == STORAGE_FORMAL)
        explain_formal(vantage, symbol, cells);
    else if (symbol->kind == KIND_ARRAY)
        explain_dope(vantage, cells);
}

static const Symbol *find_in_record(const Scope *scope, const char *name)
{
    const Symbol *symbol = visible_symbol(&(ProgramPoint){.scope = scope}, name);

    return symbol && symbol_level(symbol) == scope->procedure->level ? symbol : NULL;
}

/* Under dynamic scope, what is not declared in the procedure itself is looked for along the dynamic links. */
static bool explain_search(const Vantage *vantage, const Symbol *visible)
{
    const Scope *scope = vantage->point->scope;
    const Symbol *symbol = NULL;
    Cell *record = vantage->sp;
    size_t links = 0;

    if (visible &&
        (visible->kind == KIND_LABEL || visible->kind == KIND_SWITCH || visible->kind == KIND_STRING))
        return false;
    while (!(symbol = find_in_record(scope, vantage->argument)) && scope->procedure->level &&
           scope->procedure->has_dynamic_scope) {
        const SearchLink *link = record[scope->procedure->search_link].link;

        record = link->record;
        scope = link->scope;
        links++;
    }
    if (!symbol || !links)
        return false;
    explain_declaration(vantage, symbol, record);
    text_format(vantage->out,
                "  record    a search by name from SP %lld follows %zu dynamic link%s to %lld\n",
                address_of(vantage, vantage->sp), links, plural(links), address_of(vantage, record));
    explain_cells(vantage, symbol, record);
    return true;
}

bool ask_explain(const Vantage *vantage)
{
    const char *name = vantage->argument;
    const Symbol *symbol = visible_symbol(vantage->point, name);

    if (explain_search(vantage, symbol))
        return true;
    if (symbol) {
        Cell *record = record_holding(symbol, vantage->point, vantage->sp);

        explain_declaration(vantage, symbol, record);
        if (symbol->storage != STORAGE_OWN)
            explain_display(vantage, symbol_level(symbol), record);
        explain_cells(vantage, symbol, record);
        return true;
    }
    if (library_registry.find(name, vantage->repl->session->settings.dialect)) {
        text_format(vantage->out, "%s is a standard procedure, and has no place on the stack\n", name);
        return true;
    }
    complain("'%s' is not a name that is declared here; :names lists those that are", name);
    return false;
}
