/* The sentences for what a run does between its events. */
#include "view/trace/narration.h"

enum { QUOTED_COLUMNS = 40 };

const char *narrate_start(void)
{
    return _("The program is about to start.");
}

const char *narrate_ending(Outcome outcome)
{
    switch (outcome) {
    case OUTCOME_DONE: return _("The program has ended.");
    case OUTCOME_STOPPED: return _("The program has stopped itself.");
    case OUTCOME_FAULT: return _("The program has ended with a fault.");
    case OUTCOME_REJECTED:
    case OUTCOME_INCOMPLETE: return _("The program was rejected, and did not run.");
    case OUTCOME_LIMIT:
    case OUTCOME_OVER_BUDGET:
    case OUTCOME_NO_MEMORY: return _("The program has reached a limit.");
    case OUTCOME_INTERRUPTED: break;
    }
    return _("The program was interrupted.");
}

const char *narrate_output(Arena *arena, String printed)
{
    const char *excerpt = arena_excerpt(arena, printed, QUOTED_COLUMNS);
    int length = (int)string_of(excerpt).length;

    if (!length)
        return _("The program prints white space.");
    return arena_format(arena, _("The program prints “%.*s”."), length - (excerpt[length - 1] == ' '),
                        excerpt);
}

const char *narrate_arrival(Arena *arena, const StopPoint *stop)
{
    switch (stop->kind) {
    case STOP_STATEMENT:
        return arena_format(arena, _("Control moves on to “%s”."), span_excerpt(arena, stop->point->span));
    case STOP_BLOCK:
        return stop->stmt->block.scope->is_body ? _("Control reaches the body.")
                                                : _("Control reaches a block.");
    case STOP_ARRAYS: return _("Next, the bounds of an array are evaluated.");
    case STOP_LABEL: return arena_format(arena, _("Control reaches the label %s."), stop->label->name->text);
    case STOP_REPEAT:
        return stop->stmt->kind == CHECKED_FOR ? _("Control comes back to the for clause.")
                                               : _("This round of the loop is over.");
    case STOP_END: break;
    }
    return stop->point->scope->is_body ? _("Control reaches the end of the statements.")
                                       : _("Control reaches the end of the block.");
}

/* The point of the first stop in a statement. NULL if the statement starts with a label or does nothing. */
static const ProgramPoint *first_stop(const CheckedStmt *stmt)
{
    while (stmt->kind == CHECKED_BLOCK && !stmt->block.scope && !stmt->labels.count &&
           stmt->block.statements.count)
        stmt = stmt->block.statements.items[0];
    if (stmt->labels.count || stmt->kind == CHECKED_DUMMY ||
        (stmt->kind == CHECKED_BLOCK && !stmt->block.scope))
        return NULL;
    return &stmt->point;
}

const char *narrate_test(Arena *arena, const CheckedStmt *branch, const StopPoint *next)
{
    const ProgramPoint *then = first_stop(branch->branch.then);

    if (!then)
        return NULL;
    return arena_format(arena, next->point == then ? _("“%s” is true.") : _("“%s” is false."),
                        span_excerpt(arena, branch->branch.condition->point.span));
}
