/* The commands that set breakpoints, go on from a stop, and look at the names and the stack. */
#include <stdlib.h>
#include <string.h>

#include "debug/backtrace.h"
#include "debug/describe.h"
#include "debug/explain.h"
#include "debug/report.h"
#include "lang/languages.h"
#include "program/class.h"
#include "repl/commands.h"
#include "view/stack/layout_view.h"

static bool is_typed(const Repl *repl, const CompiledUnit *compiled)
{
    const Source *source = compiled->checked->main->span.source;

    return source && strcmp(source->name, repl->input.lines.name) == 0;
}

/* The running unit, then the loaded ones, then the typed ones. Newer units come first in each group. */
static UnitList live_units(const Repl *repl, Arena *arena)
{
    const KeptCode *code = &repl->session->code;
    UnitList units = {0};

    if (repl->run.compiled)
        PUSH(arena, units, repl->run.compiled);
    for (int typed = 0; typed <= 1; typed++) {
        for (size_t i = code->units.count; i-- > 0;) {
            if (is_typed(repl, code->units.items[i]) == typed)
                PUSH(arena, units, code->units.items[i]);
        }
    }
    return units;
}

static Outcome add_breakpoint(void *context, RunPosition at)
{
    const CommandArgs *args = context;
    Repl *repl = args->repl;
    const char *problem =
        breakpoints_add(&repl->stepper.breakpoints, args->argument, live_units(repl, args->arena),
                        !repl->is_whole_program, args->reply);

    (void)at;
    return problem ? repl_error(repl, "%s", problem) : OUTCOME_DONE;
}

Outcome command_break(const CommandArgs *args)
{
    if (!*args->argument) {
        breakpoints_describe(&args->repl->stepper.breakpoints, args->reply);
        return OUTCOME_DONE;
    }
    /* Only code with probes knows its lines. */
    args->repl->session->settings.is_probed = true;
    return repl_inspect(args->repl, add_breakpoint, (void *)args);
}

Outcome command_delete(const CommandArgs *args)
{
    Breakpoints *breakpoints = &args->repl->stepper.breakpoints;
    char *end;
    size_t number = strtoul(args->argument, &end, 10);

    if (!*args->argument)
        breakpoints->list.count = 0;
    else if (*end || !breakpoints_delete(breakpoints, number))
        return repl_error(args->repl, "there is no breakpoint %s; :break lists them", args->argument);
    return OUTCOME_DONE;
}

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
        backtrace_text(args->reply, &repl->session->machine, args->at);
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
        repl_stack_text(repl, args->reply, args->at);
    else
        text_format(args->reply, _("at the last fault:\n%s"), repl->fault.stack);
    return OUTCOME_DONE;
}

Outcome command_list(const CommandArgs *args)
{
    Span span = args->at.point->span;
    char *end;
    size_t line = strtoul(args->argument, &end, 10);

    if (*end)
        return repl_error(args->repl, ":list takes the number of a line, not '%s'", args->argument);
    if (span.source)
        report_source(args->reply, span, *args->argument ? line : span_line(span));
    return OUTCOME_DONE;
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
    UnitList units = live_units(args->repl, args->arena);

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
        return repl_error(repl, "'%s' is not a name that is declared here; :names lists those that are",
                          name);
    text_format(args->reply, _("%s is a standard procedure, and has no place on the stack\n"), name);
    return OUTCOME_DONE;
}
