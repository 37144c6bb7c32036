#include "repl/questions.h"

#include <string.h>

#include "cli/console.h"
#include "repl/backtrace.h"
#include "repl/describe.h"
#include "view/stack/layout_view.h"
#include "view/stack/stack_text.h"

const Symbol *visible_symbol(const ProgramPoint *point, const char *name)
{
    for (const Scope *scope = point->scope; scope; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            if (strcmp(scope->symbols.items[i]->name->text, name) == 0)
                return scope->symbols.items[i];
        }
    }
    return NULL;
}

bool ask_declared(const Vantage *vantage)
{
    return visible_symbol(vantage->point, vantage->argument) != NULL;
}

/* Oldest first. */
static SymbolList visible_symbols(const Vantage *vantage)
{
    Arena *arena = vantage->out->arena;
    Environment environment = {.arena = arena};
    VECTOR(const Scope *) scopes = {0};
    SymbolList visible = {0};

    environment_extend(&environment, (Scope *)vantage->point->scope);
    for (const Scope *scope = vantage->point->scope; scope; scope = scope->parent)
        PUSH(arena, scopes, scope);
    for (; scopes.count; scopes.count--) {
        const SymbolList *symbols = &LAST(scopes)->symbols;

        for (size_t i = 0; i < symbols->count; i++) {
            if (environment_find(&environment, symbols->items[i]->name) == symbols->items[i])
                PUSH(arena, visible, symbols->items[i]);
        }
    }
    return visible;
}

bool ask_names(const Vantage *vantage)
{
    SymbolList symbols = visible_symbols(vantage);

    for (size_t i = 0; i < symbols.count; i++) {
        describe_symbol(vantage->out, &vantage->repl->session->machine, symbols.items[i],
                        record_holding(symbols.items[i], vantage->point, vantage->sp));
        text_add(vantage->out, "\n");
    }
    if (!symbols.count)
        text_add(vantage->out, "nothing is declared\n");
    return true;
}

bool ask_words(const Vantage *vantage)
{
    SymbolList symbols = visible_symbols(vantage);

    for (size_t i = 0; i < symbols.count; i++)
        text_format(vantage->out, "%s\n", symbols.items[i]->name->text);
    return true;
}

bool ask_where(const Vantage *vantage)
{
    backtrace_chain(vantage->out, &vantage->repl->session->machine, vantage->point, vantage->sp);
    return true;
}

bool ask_stack(const Vantage *vantage)
{
    const Repl *repl = vantage->repl;

    stack_text(vantage->out, snapshot_take(vantage->out->arena, &repl->session->machine, vantage->point,
                                           vantage->sp, repl->options->style));
    return true;
}

static bool is_typed(const Repl *repl, const CompiledUnit *compiled)
{
    const Source *source = compiled->checked->main->span.source;

    return source && strcmp(source->name, repl->keyboard.lines.name) == 0;
}

/* What is running, then what was loaded, then what was typed; the newest of each first. */
static Images live_images(const Vantage *vantage)
{
    const Repl *repl = vantage->repl;
    const Code *code = &repl->session->code;
    Images units = {0};

    if (repl->debugger.compiled)
        PUSH(vantage->out->arena, units, repl->debugger.compiled);
    for (int typed = 0; typed <= 1; typed++) {
        for (size_t i = code->units.count; i-- > 0;) {
            if (is_typed(repl, code->units.items[i]) == typed)
                PUSH(vantage->out->arena, units, code->units.items[i]);
        }
    }
    return units;
}

bool ask_break(const Vantage *vantage)
{
    Debugger *debugger = &vantage->repl->debugger;

    return breakpoints_add(&debugger->breakpoints, vantage->argument, live_images(vantage),
                           !debugger->is_whole_program, vantage->out);
}

static void add_layout(const Vantage *vantage, const Procedure *procedure)
{
    if (vantage->out->length)
        text_add(vantage->out, "\n");
    layout_procedure_text(vantage->out, procedure, &vantage->repl->options->style);
}

/* The procedure that stands for an entry has no record of its own. */
static bool has_record(const Procedure *procedure)
{
    return procedure->scope->kind == SCOPE_PROCEDURE && procedure->span.source;
}

bool ask_layout(const Vantage *vantage)
{
    const char *name = vantage->argument;
    const Symbol *symbol = visible_symbol(vantage->point, name);
    const Procedure *current = vantage->repl->debugger.stop ? vantage->point->scope->procedure : NULL;
    const Procedure *chosen = *name ? (symbol ? symbol->procedure : NULL) : current;
    Images units = live_images(vantage);

    if (chosen && has_record(chosen)) {
        add_layout(vantage, chosen);
        return true;
    }
    while (units.count--) {
        const CheckedUnit *checked = units.items[units.count]->checked;

        for (size_t i = 0; i < checked->procedures.count; i++) {
            const Procedure *procedure = checked->procedures.items[i];

            if (has_record(procedure) && (!*name || strcmp(procedure->name, name) == 0))
                add_layout(vantage, procedure);
        }
    }
    if (vantage->out->length)
        return true;
    if (*name)
        complain("there is no procedure '%s'", name);
    else
        text_add(vantage->out, "no procedure is declared; :stack shows the record of the entries\n");
    return !*name;
}
