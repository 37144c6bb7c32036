#include "view/trace/narration.h"

#include "machine/array.h"
#include "machine/marks.h"
#include "view/naming.h"

enum { QUOTED_COLUMNS = 40 };

static long long address_of(const Event *event, const Cell *cell)
{
    return machine_address(event->origin->machine, cell);
}

/* "a[3] (cell 17)". */
static const char *cell_words(Arena *arena, const Event *event)
{
    CellName name = name_cell(arena, event->origin->machine, event->origin->point, event->sp, event->cell);

    if (!name.text)
        return arena_format(arena, "cell %lld", address_of(event, event->cell));
    return arena_format(arena, "%s (cell %lld)", name.text, address_of(event, event->cell));
}

/* NULL for a label or a string, and for no value at all. */
static const char *value_words(Arena *arena, Value value)
{
    bool is_shown = type_is_arithmetic(value.type) || value.type == TYPE_BOOLEAN;

    return is_shown ? value_text(arena, value.type, value.cell) : NULL;
}

static const char *narrate_store(Arena *arena, const Event *event)
{
    const char *value = value_words(arena, event->value);

    if (!value)
        return arena_format(arena, "%s is assigned to.", cell_words(arena, event));
    return arena_format(arena, "%s becomes %s.", cell_words(arena, event), value);
}

static const char *narrate_return(Arena *arena, const Event *event)
{
    const Procedure *procedure = event->procedure;
    const Symbol *result = procedure->result;
    const char *value = "";

    if (result && !is_unassigned(event->origin->machine, event->sp + result->offset))
        value = arena_format(arena, " %s", value_text(arena, result->type, event->sp[result->offset]));
    return arena_format(arena, "%s returns%s: SP will go back to %lld, and TOP to %lld.", procedure->name,
                        value, address_of(event, event->sp[CELL_OLD_SP].address),
                        address_of(event, event->sp[CELL_OLD_TOP].address));
}

static const char *thunk_words(Arena *arena, const Event *event)
{
    const char *actual = span_excerpt(arena, event->thunk.code->point->span);

    if (!event->symbol)
        return arena_format(arena, "The thunk “%s”", actual);
    return arena_format(arena, "The thunk for %s, “%s”,", event->symbol->name->text, actual);
}

static const char *narrate_thunk_end(Arena *arena, const Event *event)
{
    const char *thunk = thunk_words(arena, event), *value = value_words(arena, event->value);

    if (value)
        return arena_format(arena, "%s gives %s.", thunk, value);
    if (event->cell)
        return arena_format(arena, "%s gives the address of %s.", thunk, cell_words(arena, event));
    return arena_format(arena, "%s has been evaluated.", thunk);
}

static const char *narrate_array(Arena *arena, const Event *event)
{
    return arena_format(arena, "The array %s%s %s.", event->symbol->name->text,
                        dope_bounds_text(arena, event->cell),
                        event->symbol->storage == STORAGE_OWN ? "lies in the static area"
                                                              : "takes its space above TOP, and raises it");
}

static const char *narrate_copy_back(Arena *arena, const Event *event)
{
    const char *value = value_words(arena, event->value);

    return arena_format(arena, "%s is copied back to %s%s%s.", event->symbol->name->text,
                        cell_words(arena, event), value ? ", which becomes " : "", value ? value : "");
}

const char *narrate_event(Arena *arena, const Event *event)
{
    switch (event->kind) {
    case EVENT_STOP: break;
    case EVENT_CALL:
        return arena_format(arena, "%s is called: its record starts at cell %lld, just above the old TOP.",
                            event->procedure->name, address_of(event, event->sp));
    case EVENT_RETURN: return narrate_return(arena, event);
    case EVENT_BLOCK:
        return arena_format(arena, "Block %zu is entered, and copies the TOP of the block around it.",
                            event->origin->point->scope->block->number);
    case EVENT_ARRAY: return narrate_array(arena, event);
    case EVENT_THUNK:
        return arena_format(arena, "%s starts to run in the record at %lld.", thunk_words(arena, event),
                            address_of(event, event->thunk.environment));
    case EVENT_THUNK_END: return narrate_thunk_end(arena, event);
    case EVENT_STORE: return narrate_store(arena, event);
    case EVENT_COPY_BACK: return narrate_copy_back(arena, event);
    case EVENT_FOUND:
        return arena_format(arena, "The search through the callers finds %s in the record at %lld.",
                            event->symbol->name->text, address_of(event, event->cell));
    case EVENT_CAPTURED:
        return arena_format(arena, "The name %s is captured by its declaration in the record at %lld.",
                            event->symbol->name->text, address_of(event, event->cell));
    case EVENT_JUMP:
        return arena_format(arena, "Control jumps to %s, in the record at %lld.", event->symbol->name->text,
                            address_of(event, event->cell));
    case EVENT_FAULT: return arena_format(arena, "The run stops here: %s.", event->fault->message);
    }
    return NULL;
}

const char *narrate_output(Arena *arena, String printed)
{
    const char *excerpt = arena_excerpt(arena, printed, QUOTED_COLUMNS);
    int length = (int)string_of(excerpt).length;

    if (!length)
        return "The program prints white space.";
    return arena_format(arena, "The program prints “%.*s”.", length - (excerpt[length - 1] == ' '), excerpt);
}

const char *narrate_arrival(Arena *arena, const StopPoint *stop)
{
    switch (stop->kind) {
    case STOP_STATEMENT:
        return arena_format(arena, "Control moves on to “%s”.", span_excerpt(arena, stop->point->span));
    case STOP_BLOCK: return "Control reaches a block.";
    case STOP_ARRAYS: return "The bounds of an array are to be evaluated next.";
    case STOP_LABEL: return arena_format(arena, "Control reaches the label %s.", stop->label->name->text);
    case STOP_REPEAT: return "Control comes back to the for clause.";
    case STOP_END: break;
    }
    return "Control reaches the end of the block.";
}

/* The site of the first stop in a statement; NULL if it starts with a label or does nothing. */
static const ProgramPoint *first_stop(const CheckedStmt *action)
{
    while (action->kind == CHECKED_BLOCK && !action->block.scope && !action->labels.count &&
           action->block.statements.count)
        action = action->block.statements.items[0];
    if (action->labels.count || action->kind == CHECKED_DUMMY ||
        (action->kind == CHECKED_BLOCK && !action->block.scope))
        return NULL;
    return &action->point;
}

const char *narrate_test(Arena *arena, const CheckedStmt *branch, const StopPoint *next)
{
    const ProgramPoint *then = first_stop(branch->branch.then);

    if (!then)
        return NULL;
    return arena_format(arena, "“%s” is %s.", span_excerpt(arena, branch->branch.condition->point.span),
                        next->point == then ? "true" : "false");
}

const char *narrate_leaving(Arena *arena, const Scope *block)
{
    return arena_format(arena, "Block %zu is left at no cost: the TOP around it is still right.",
                        block->number);
}
