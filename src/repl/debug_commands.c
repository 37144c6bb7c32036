/* The commands that go on from a stop, and that look at the names and the stack. */
#include <stdlib.h>
#include <string.h>

#include "debug/backtrace.h"
#include "debug/describe.h"
#include "debug/explain.h"
#include "debug/report.h"
#include "lang/languages.h"
#include "program/class.h"
#include "repl/mending.h"
#include "view/stack/layout_view.h"

static Outcome resume(Repl *repl, StepMode mode)
{
    /* A user who types :next once too often must still be able to look at the fault. */
    if (repl->run.is_at_fault && (mode != STEP_CONTINUE || repl->is_whole_program))
        return repl_error(repl, "the run cannot go on after its fault");
    repl_resume(repl, mode);
    return OUTCOME_DONE;
}

Outcome command_step(const CommandArgs *args)
{
    Repl *repl = args->repl;

    if (repl->run.stop && *args->argument)
        return repl_error(repl, "at a stop, :step takes nothing after it");
    if (repl->run.stop)
        return resume(repl, STEP_INTO);
    repl->stepper.mode = STEP_INTO;
    if (!*args->argument) {
        text_add(args->reply, _("the next entry will stop at its first statement\n"));
        return OUTCOME_DONE;
    }

    Outcome outcome = command_entry(args, args->argument, repl_execute, NULL);
    repl->stepper.mode = STEP_CONTINUE;
    return outcome;
}

Outcome command_next(const CommandArgs *args)
{
    return resume(args->repl, STEP_OVER);
}

Outcome command_finish(const CommandArgs *args)
{
    return resume(args->repl, STEP_OUT);
}

Outcome command_continue(const CommandArgs *args)
{
    return resume(args->repl, STEP_CONTINUE);
}

Outcome command_names(const CommandArgs *args)
{
    SymbolList symbols = visible_symbols(args->arena, args->at.point->scope);

    for (size_t i = 0; i < symbols.count; i++) {
        describe_symbol(args->reply, &args->repl->session->machine, symbols.items[i],
                        record_holding(&args->repl->session->machine, symbols.items[i], args->at));
        text_add(args->reply, "\n");
    }
    if (!symbols.count)
        text_add(args->reply, _("nothing is declared\n"));
    return OUTCOME_DONE;
}

Outcome command_where(const CommandArgs *args)
{
    const Repl *repl = args->repl;

    if (repl->run.stop)
        backtrace_text(args->reply, &repl->session->machine, *repl->run.stop);
    else if (repl->fault.where)
        text_format(args->reply, _("at the last fault:\n%s"), repl->fault.where);
    else
        text_add(args->reply, _("nothing is running\n"));
    return OUTCOME_DONE;
}

Outcome command_stack(const CommandArgs *args)
{
    const Repl *repl = args->repl;

    if (repl->run.stop || !repl->fault.stack)
        repl_stack_text(repl, args->reply, repl->run.stop ? *repl->run.stop : args->at);
    else
        text_format(args->reply, _("at the last fault:\n%s"), repl->fault.stack);
    return OUTCOME_DONE;
}

/* Only the prompt's own declarations have their whole text noted. Any other ends with its body, if it has
 * one. */
static Span declaration_text(const CommandArgs *args, const Symbol *symbol)
{
    UnitList units = repl_live_units(args->repl, args->arena);
    const CheckedStmt *body = symbol->procedure ? symbol->procedure->body : NULL;

    for (size_t i = 0; i < units.count; i++) {
        const CheckedUnit *unit = units.items[i]->checked;

        for (size_t j = 0; j < unit->global_texts.count; j++) {
            if (unit->global_texts.items[j].symbol == symbol)
                return unit->global_texts.items[j].text;
        }
    }
    while (body && body->kind == CHECKED_BLOCK && !body->block.end.span.source &&
           body->block.statements.count)
        body = LAST(body->block.statements);

    Span end = !body ? symbol->span : body->kind == CHECKED_BLOCK ? body->block.end.span : body->point.span;
    return end.source == symbol->span.source ? span_join(symbol->span, end) : symbol->span;
}

/* The visible declaration, or else any procedure with that name. */
static const Symbol *listed_symbol(const CommandArgs *args)
{
    const Scope *scope = args->at.point->scope;
    const Symbol *symbol =
        declaration_named(args->arena, scope->kind == SCOPE_BOUNDS ? scope->block : scope, args->argument);
    UnitList units = repl_live_units(args->repl, args->arena);

    for (size_t i = 0; i < units.count && !symbol; i++) {
        const CheckedUnit *unit = units.items[i]->checked;

        for (size_t j = 1; j < unit->procedures.count && !symbol; j++) {
            const Procedure *procedure = unit->procedures.items[j];

            if (procedure->scope && names_match(procedure, procedure->name, args->argument))
                symbol = visible_symbol(procedure->scope->parent, procedure->name);
        }
    }
    return symbol;
}

Outcome command_list(const CommandArgs *args)
{
    Span current = args->repl->run.stop ? args->at.point->span : (Span){0};
    char *end;
    size_t line = strtoul(args->argument, &end, 10);

    if (*end) {
        const Symbol *symbol = listed_symbol(args);

        if (!symbol || !symbol->span.source)
            return command_reject_name(args);
        report_text(args->reply, declaration_text(args, symbol), current);
        text_truncate(&args->repl->listed, 0);
        text_add(&args->repl->listed, symbol->span.source->name);
    } else if (current.source) {
        report_source(args->reply, current.source, *args->argument ? line : span_line(current), current);
    } else if (!args->repl->run.stop) {
        return repl_error(args->repl, "between runs, :list takes a name; :names lists them");
    }
    return OUTCOME_DONE;
}

Outcome command_reject_name(const CommandArgs *args)
{
    SymbolList symbols = visible_symbols(args->arena, args->at.point->scope);
    Nearest nearest = {.wanted = args->argument};

    for (size_t i = 0; i < symbols.count; i++)
        nearest_offer(&nearest, symbols.items[i]->name->text);
    if (nearest.best)
        return repl_error(args->repl, "'%s' is not declared; did you mean '%s'?", args->argument,
                          nearest.best);
    return repl_error(args->repl, "'%s' is not a name that is declared here; :names lists those that are",
                      args->argument);
}

static void add_layout(const CommandArgs *args, const Procedure *procedure)
{
    if (args->reply->length)
        text_add(args->reply, "\n");
    layout_procedure_text(args->reply, procedure, &args->repl->style);
}

/* An entry is checked as a procedure, but it shares the record of the program. */
static bool has_record(const Procedure *procedure)
{
    return procedure->scope->kind == SCOPE_PROCEDURE && procedure->span.source;
}

Outcome command_layout(const CommandArgs *args)
{
    const char *name = args->argument;
    const Symbol *symbol = visible_symbol(args->at.point->scope, name);
    const Procedure *current = args->repl->run.stop ? args->at.point->scope->procedure : NULL;
    const Procedure *chosen = *name ? (symbol ? symbol->procedure : NULL) : current;
    UnitList units = repl_live_units(args->repl, args->arena);

    if (chosen && has_record(chosen)) {
        add_layout(args, chosen);
        return OUTCOME_DONE;
    }
    while (units.count--) {
        const CheckedUnit *checked = units.items[units.count]->checked;

        for (size_t i = 0; i < checked->procedures.count; i++) {
            const Procedure *procedure = checked->procedures.items[i];

            if (has_record(procedure) && (!*name || strcmp(procedure->name, name) == 0))
                add_layout(args, procedure);
        }
        for (size_t i = 0; i < checked->classes.count; i++) {
            if (*name && strcmp(checked->classes.items[i]->name, name) != 0)
                continue;
            text_add(args->reply, args->reply->length ? "\n" : "");
            layout_class_text(args->reply, checked->classes.items[i], &args->repl->style);
        }
    }
    if (!args->reply->length && *name)
        return repl_error(args->repl, "there is no procedure or class '%s'", name);
    if (!args->reply->length)
        text_add(args->reply, _("no procedure is declared; :stack shows the record of the entries\n"));
    return OUTCOME_DONE;
}

Outcome command_explain(const CommandArgs *args)
{
    const Repl *repl = args->repl;
    const char *name = args->argument;
    const SourceLanguage *language = args->at.point->scope->procedure->language;

    if (explain_name(args->reply, &repl->session->machine, args->at, name, repl->style.access_links))
        return OUTCOME_DONE;
    if (!language->prompt ||
        !language->prompt->find_procedure(name, language_dialect(language, repl->session->settings.dialect)))
        return command_reject_name(args);
    text_format(args->reply, _("%s is a standard procedure, and has no place on the stack\n"), name);
    return OUTCOME_DONE;
}
