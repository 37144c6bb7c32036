/* The commands that set and remove breakpoints and watchpoints. */
#include <stdlib.h>
#include <string.h>

#include "repl/commands.h"

/* "PLACE if CONDITION", or "VARIABLE if CONDITION". */
typedef struct {
    const CommandArgs *args;
    const char *subject, *condition; /* the second is NULL without "if" */
} BreakRequest;

/* An actual or a subscript may have an "if" of its own, but only in brackets. */
static BreakRequest split_condition(const CommandArgs *args)
{
    const char *text = args->argument;
    int depth = 0;

    for (const char *at = text; *at; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0 && strchr(" \t", *at) && strncmp(at + 1, "if", 2) == 0 && strchr(" \t(", at[3])) {
            String subject = trimmed((String){text, (size_t)(at - text)});

            return (BreakRequest){args, arena_copy(args->arena, subject.bytes, subject.length),
                                  at + 3 + strspn(at + 3, " \t")};
        }
    }
    return (BreakRequest){args, text, NULL};
}

/* The scope of a place, or NULL if the program does not have that place. */
static const Scope *scope_of(const CommandArgs *args, const char *place)
{
    Location location;
    const char *problem;

    location_read(&location, args->arena, place, repl_live_units(args->repl, args->arena), &problem);
    return location.scope;
}

/* A line number means a line of the text that the user has just listed, if that text has such a line. */
static const char *place_as_listed(const CommandArgs *args, const char *place)
{
    const Text *listed = &args->repl->listed;

    if (!listed->length || place[strspn(place, "0123456789")])
        return place;

    const char *in_text = arena_format(args->arena, "%s:%s", text_chars(listed), place);
    return scope_of(args, in_text) ? in_text : place;
}

/* The procedure that has since hidden the outermost one around this scope, or NULL. */
static const Procedure *newer_procedure(const CommandArgs *args, const Scope *scope)
{
    const KeptCode *code = &args->repl->session->code;
    const Scope *newest = code->environment.scope;

    while (scope->procedure->level > 1)
        scope = scope->parent;

    const Procedure *outermost = scope->procedure;
    const Symbol *symbol = newest && outermost->level ? visible_symbol(newest, outermost->name) : NULL;
    for (const Symbol *old = symbol; old && old->id < code->declarations.count;
         old = code->declarations.items[old->id].hides) {
        if (old != symbol && old->procedure == outermost)
            return symbol->procedure;
    }
    return NULL;
}

/* The breakpoint stays after a mistake, because another procedure of the same name may fit its condition. */
static void check_condition(const CommandArgs *args, const Breakpoint *breakpoint, const Scope *scope,
                            RunPosition at)
{
    Evaluation condition = {.wanted = WANTS_TYPE};
    Input text = {.name = "<condition>", .text = string_of(breakpoint->condition)};
    const Procedure *newer = newer_procedure(args, scope);
    ProgramPoint point = *at.point;

    /* Only the heading of a hidden procedure has a known successor. */
    if (newer && (scope != scope->procedure->scope || scope->procedure->level > 1))
        return;
    point.scope = newer ? newer->scope : scope;
    at.point = &point;
    if (evaluate(args->repl->session, &condition, &text, &at, &at) != OUTCOME_DONE)
        text_format(args->reply, _("its condition has a mistake; ':condition %zu CONDITION' changes it\n"),
                    breakpoint->number);
}

/* After ":edit NAME", the file still has the lines of the earlier declaration, but no call goes there. */
static void note_hidden_line(const CommandArgs *args, const Scope *scope)
{
    const Procedure *newer = newer_procedure(args, scope);

    if (newer && strcmp(newer->span.source->name, scope->procedure->span.source->name) != 0)
        text_format(args->reply,
                    _("that line is in an earlier %s; for the newest one, give ':list %s' first\n"),
                    newer->name, newer->name);
}

static Outcome add_breakpoint(void *context, RunPosition at)
{
    const BreakRequest *request = context;
    const CommandArgs *args = request->args;
    Repl *repl = args->repl;
    const char *problem = breakpoints_add(&repl->stepper.breakpoints, place_as_listed(args, request->subject),
                                          request->condition, repl_live_units(repl, args->arena),
                                          !repl->is_whole_program, args->reply);

    if (problem)
        return repl_error(repl, "%s", problem);

    const Breakpoint *added = &LAST(repl->stepper.breakpoints.list);
    const Scope *scope = added->location.scope;
    if (scope && added->condition)
        check_condition(args, added, scope, at);
    if (scope && added->location.kind == LOCATION_LINE)
        note_hidden_line(args, scope);
    return OUTCOME_DONE;
}

static Outcome reject_empty_condition(const Repl *repl)
{
    return repl_error(repl, "a condition must follow 'if'");
}

Outcome command_break(const CommandArgs *args)
{
    BreakRequest request = split_condition(args);

    if (!*args->argument) {
        breakpoints_describe(&args->repl->stepper.breakpoints, args->reply);
        return OUTCOME_DONE;
    }
    if (request.condition && !*request.condition)
        return reject_empty_condition(args->repl);
    /* Only code with probes knows its lines. */
    args->repl->session->settings.is_probed = true;
    return repl_inspect(args->repl, add_breakpoint, &request);
}

Outcome command_watch(const CommandArgs *args)
{
    Repl *repl = args->repl;
    Breakpoints *breakpoints = &repl->stepper.breakpoints;
    BreakRequest request = split_condition(args);
    Evaluation variable = {.wanted = WANTS_VARIABLE, .types = &repl->session->lasting};

    if (request.condition && !*request.condition)
        return reject_empty_condition(repl);
    /* This is the first stop of most programs. */
    if (repl->run.stop && repl->run.chosen.point->scope->kind == SCOPE_BOUNDS && !repl->run.is_at_fault) {
        repl->run.watched_block = repl->run.chosen.point->scope->block;
        repl->run.waiting_watches.arena = &breakpoints->arena;
        text_format(&repl->run.waiting_watches, "%s\n", args->argument);
        text_add(args->reply, _("the watchpoint will be set as soon as this block has its arrays\n"));
        return OUTCOME_DONE;
    }
    /* Only code with probes knows which cells are unassigned. */
    repl->session->settings.is_probed = true;

    Outcome outcome = repl_evaluate(repl, &variable, "<watch>", request.subject);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!watch_size(&variable))
        return repl_error(repl, "'%s' is not a variable, so it has no cell to watch", request.subject);
    if (watch_size(&variable) > WATCH_LIMIT)
        return repl_error(repl, "'%s' has more than %d cells; watch one of its elements", request.subject,
                          WATCH_LIMIT);

    Watch *watch =
        watch_new(&breakpoints->arena, &repl->session->machine, request.subject, &variable, repl->run.stop);
    breakpoints_add_watch(breakpoints, watch, request.condition, args->reply);
    return OUTCOME_DONE;
}

void repl_set_waiting_watches(Repl *repl, RunPosition at)
{
    CurrentRun *run = &repl->run;
    Arena arena = {.memory = repl->memory};
    Text reply = {.arena = &arena};

    if (at.point->scope->kind == SCOPE_BOUNDS || at.point->scope->block != run->watched_block)
        return;
    run->stop = &at;
    run->chosen = at;
    for (Lines lines = {.rest = text_string(&run->waiting_watches)}; lines_take(&lines, NULL) == LINE_TAKEN;)
        command_watch(&(CommandArgs){repl, NULL, arena_copy(&arena, lines.line.bytes, lines.line.length),
                                     &arena, &reply, at});
    run->stop = NULL;
    run->watched_block = NULL;
    text_truncate(&run->waiting_watches, 0);
    if (reply.length)
        repl->host.reply(text_chars(&reply));
    arena_clear(&arena);
}

/* The breakpoint whose number starts the argument. NULL after a message. */
static Breakpoint *numbered_breakpoint(const CommandArgs *args, bool may_go_on, char **rest)
{
    size_t number = strtoul(args->argument, rest, 10);
    Breakpoint *breakpoint = breakpoints_find(&args->repl->stepper.breakpoints, number);

    if (breakpoint && (!**rest || (may_go_on && **rest == ' ')))
        return breakpoint;
    repl_error(args->repl, "there is no breakpoint %s; :break lists them", args->argument);
    return NULL;
}

Outcome command_delete(const CommandArgs *args)
{
    Breakpoints *breakpoints = &args->repl->stepper.breakpoints;
    char *rest;

    if (!*args->argument) {
        breakpoints->list.count = 0;
        return OUTCOME_DONE;
    }

    Breakpoint *breakpoint = numbered_breakpoint(args, false, &rest);
    if (breakpoint)
        breakpoints_delete(breakpoints, breakpoint);
    return breakpoint ? OUTCOME_DONE : OUTCOME_REJECTED;
}

static const char *place_of(const CommandArgs *args, const Location *location)
{
    return location->file ? arena_format(args->arena, "%s:%zu", location->file, location->line)
                          : location->text;
}

Outcome command_condition(const CommandArgs *args)
{
    char *rest;
    Breakpoint *breakpoint = numbered_breakpoint(args, true, &rest);

    if (!breakpoint)
        return OUTCOME_REJECTED;
    rest += strspn(rest, " \t");
    breakpoint->condition = *rest ? arena_format(&args->repl->stepper.breakpoints.arena, "%s", rest) : NULL;

    /* The condition of a watchpoint has no fixed place. */
    const Scope *scope =
        *rest && !breakpoint->watch ? scope_of(args, place_of(args, &breakpoint->location)) : NULL;
    if (scope)
        check_condition(args, breakpoint, scope, args->at);
    return OUTCOME_DONE;
}
