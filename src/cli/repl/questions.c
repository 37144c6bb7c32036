#include "cli/repl/questions.h"

#include <string.h>

#include "cli/console.h"
#include "cli/repl/backtrace.h"
#include "cli/repl/describe.h"
#include "view/layout_view.h"
#include "view/stack_text.h"

const Symbol *visible_symbol(const Site *site, const char *name)
{
    for (const Scope *scope = site->scope; scope; scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            if (strcmp(scope->symbols.items[i]->name->text, name) == 0)
                return scope->symbols.items[i];
        }
    }
    return NULL;
}

bool ask_declared(const Vantage *vantage)
{
    return visible_symbol(vantage->site, vantage->argument) != NULL;
}

/* Oldest first. */
static SymbolList visible_symbols(const Vantage *vantage)
{
    Arena *arena = vantage->out->arena;
    Environment environment = {.arena = arena};
    VECTOR(const Scope *) scopes = {0};
    SymbolList visible = {0};

    environment_extend(&environment, (Scope *)vantage->site->scope);
    for (const Scope *scope = vantage->site->scope; scope; scope = scope->parent)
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
                        record_holding(symbols.items[i], vantage->site, vantage->sp));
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
    backtrace_chain(vantage->out, &vantage->repl->session->machine, vantage->site, vantage->sp);
    return true;
}

bool ask_stack(const Vantage *vantage)
{
    const Repl *repl = vantage->repl;

    stack_text(vantage->out,
               snapshot_take(vantage->out->arena, &repl->session->machine, vantage->site, vantage->sp,
                             snapshot_style(options_language(repl->options), repl->options->access_links)));
    return true;
}

static bool is_typed(const Repl *repl, const Image *image)
{
    const Source *source = image->checked->main->span.source;

    return source && strcmp(source->name, repl->keyboard.lines.name) == 0;
}

/* What is running, then what was loaded, then what was typed; the newest of each first. */
static Images live_images(const Vantage *vantage)
{
    const Repl *repl = vantage->repl;
    const Code *code = &repl->session->code;
    Images images = {0};

    if (repl->debugger.image)
        PUSH(vantage->out->arena, images, repl->debugger.image);
    for (int typed = 0; typed <= 1; typed++) {
        for (size_t i = code->images.count; i-- > 0;) {
            if (is_typed(repl, code->images.items[i]) == typed)
                PUSH(vantage->out->arena, images, code->images.items[i]);
        }
    }
    return images;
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
    layout_procedure_text(vantage->out, procedure, options_language(vantage->repl->options));
}

/* The procedure that stands for an entry has no record of its own. */
static bool has_record(const Procedure *procedure)
{
    return procedure->scope->kind == SCOPE_PROCEDURE && procedure->span.source;
}

bool ask_layout(const Vantage *vantage)
{
    const char *name = vantage->argument;
    const Symbol *symbol = visible_symbol(vantage->site, name);
    const Procedure *current = vantage->repl->debugger.stop ? vantage->site->scope->procedure : NULL;
    const Procedure *chosen = *name ? (symbol ? symbol->procedure : NULL) : current;
    Images images = live_images(vantage);

    if (chosen && has_record(chosen)) {
        add_layout(vantage, chosen);
        return true;
    }
    while (images.count--) {
        const Checked *checked = images.items[images.count]->checked;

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
