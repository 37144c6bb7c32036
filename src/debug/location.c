#include "debug/location.h"

#include <stdlib.h>
#include <string.h>

#include "debug/position.h"
#include "machine/activation.h"
#include "machine/bytes/parts.h"
#include "machine/data_text.h"
#include "machine/marks.h"

/* A call of the procedure of a LOCATION_RETURN. The actuals are compared on entry, because the body may
 * assign to its formals. */
typedef struct OpenCall {
    size_t depth;
    bool matches;
} OpenCall;

static const char blanks[] = " \t";

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

/* Removes ":12" from the end and returns 12. Returns 0 if there is no such number. */
static size_t cut_number(char *text)
{
    char *colon = strrchr(text, ':');
    size_t number = colon && is_number(colon + 1) ? strtoul(colon + 1, NULL, 10) : 0;

    if (number)
        *colon = '\0';
    return number;
}

static bool is_in_file(const StopPoint *stop, const char *file)
{
    const char *path = stop->point->span.source->name, *slash = strrchr(path, '/');

    return !file || strcmp(path, file) == 0 || (slash && strcmp(slash + 1, file) == 0);
}

static bool has_file(UnitList units, const char *file)
{
    for (size_t i = 0; i < units.count; i++) {
        for (size_t j = 0; j < units.items[i]->stops.count; j++) {
            if (is_in_file(units.items[i]->stops.items[j], file))
                return true;
        }
    }
    return false;
}

/* Splits "1, g(2, 3))" at the outer commas. The last bracket must end the text. */
static bool parse_actuals(Location *location, const char *text)
{
    size_t depth = 0;
    bool is_in_string = false;

    for (const char *start = text; *text; text++) {
        is_in_string ^= *text == '"';
        if (is_in_string)
            continue;
        if (!depth && (*text == ',' || *text == ')')) {
            if (start + strspn(start, blanks) == text)
                return false;
            PUSH(location->arena, location->actuals,
                 arena_copy(location->arena, start, (size_t)(text - start)));
            if (*text == ')')
                return !text[1];
            start = text + 1;
        } else if (*text == '(' || *text == '[') {
            depth++;
        } else if (depth && (*text == ')' || *text == ']')) {
            depth--;
        }
    }
    return false;
}

static bool parse_name(Location *location, const char *text)
{
    size_t length = strcspn(text, ": \t()[];-,");
    const char *rest = text + length + strspn(text + length, blanks);

    if (location->kind != LOCATION_RETURN && *rest && *rest != '(' && length == strlen("return") &&
        strncmp(text, "return", length) == 0) {
        location->kind = LOCATION_RETURN;
        return parse_name(location, rest);
    }
    location->name = arena_copy(location->arena, text, length);
    if (location->kind != LOCATION_RETURN)
        location->kind = *rest ? LOCATION_CALL : LOCATION_NAME;
    return length && (!*rest || (*rest == '(' && parse_actuals(location, rest + 1)));
}

/* Takes each "p>" off the text, and returns the rest. Returns NULL if one of them is no call. */
static const char *parse_callers(Location *location, const char *text)
{
    size_t depth = 0;
    bool is_in_string = false;

    for (const char *at = text; *at; at++) {
        is_in_string ^= *at == '"';
        depth += !is_in_string && *at == '(';
        depth -= !is_in_string && *at == ')' && depth;
        /* The ">" in "<entry 7>:2" belongs to the name of the text. */
        if (*at != '>' || at[1] == ':' || depth || is_in_string)
            continue;

        size_t length = (size_t)(at - text);
        while (length && strchr(blanks, text[length - 1]))
            length--;

        Location *caller = NEW(location->arena, Location);
        *caller = (Location){.arena = location->arena, .caller = location->caller};
        if (!parse_name(caller, arena_copy(location->arena, text, length)))
            return NULL;
        /* "return p>q" means "p>return q". */
        location->kind = caller->kind == LOCATION_RETURN ? LOCATION_RETURN : location->kind;
        caller->kind = LOCATION_CALL;
        location->caller = caller;
        text = at + 1 + strspn(at + 1, blanks);
    }
    return text;
}

/* "a:3" is line 3 if `a` is one of the files or has a dot. Otherwise 3 is a count. */
static bool parse(Location *location, const char *text, UnitList units)
{
    char *head = arena_copy(location->arena, text, strlen(text));
    size_t last = cut_number(head);
    const char *without_last = arena_copy(location->arena, head, strlen(head));
    size_t middle = cut_number(head);
    bool is_call = *head && head[strlen(head) - 1] == ')';

    if (middle || (last && (has_file(units, head) || (strchr(head, '.') && !is_call)))) {
        location->file = head;
        location->line = middle ? middle : last;
        location->count = middle ? last : 0;
        location->place = middle ? without_last : text;
        return *head;
    }
    location->place = head;
    location->count = last;
    if (!is_number(head))
        return parse_name(location, head);
    location->line = strtoul(head, NULL, 10);
    return true;
}

/* Looks for a procedure, or for a label too if the location may be one. Returns its scope, or NULL. */
static const Scope *find_name(const Location *location, UnitList units, Nearest *nearest)
{
    bool takes_label = location->kind == LOCATION_LINE || location->kind == LOCATION_NAME;

    for (size_t i = 0; i < units.count; i++) {
        const CompiledUnit *unit = units.items[i];

        for (size_t j = 0; takes_label && j < unit->stops.count; j++) {
            const Symbol *label = unit->stops.items[j]->label;

            if (label && strcmp(label->name->text, nearest->wanted) == 0)
                return unit->stops.items[j]->point->scope;
            if (label)
                nearest_offer(nearest, label->name->text);
        }
        for (size_t j = 1; j < unit->checked->procedures.count; j++) {
            const Procedure *procedure = unit->checked->procedures.items[j];

            if (!names_match(procedure, procedure->name, nearest->wanted))
                nearest_offer(nearest, procedure->name);
            else if (!location->actuals.count || location->actuals.count == procedure->formals.count)
                return procedure->scope;
            else
                *nearest = (Nearest){nearest->wanted, procedure->name, 0};
        }
    }
    return NULL;
}

static const char *resolve_name(Location *location, UnitList units)
{
    Nearest nearest = {.wanted = location->name};
    Arena *arena = location->arena;
    const char *name = location->name;

    location->scope = find_name(location, units, &nearest);
    if (location->scope)
        return NULL;
    if (nearest.best && strcmp(nearest.best, name) == 0)
        return arena_format(arena, _("'%s' has another number of parameters; write _ for any value"), name);
    location->similar_name = nearest.best ? arena_format(arena, "%s", nearest.best) : NULL;
    if (location->kind != LOCATION_NAME && nearest.best)
        return arena_format(arena, _("the program has no procedure '%s'; did you mean '%s'?"), name,
                            nearest.best);
    if (location->kind != LOCATION_NAME)
        return arena_format(arena, _("the program has no procedure '%s'"), name);
    if (nearest.best)
        return arena_format(arena, _("the program has no label or procedure '%s'; did you mean '%s'?"), name,
                            nearest.best);
    return arena_format(arena, _("the program has no label or procedure '%s'; a line number will also do"),
                        name);
}

/* The stops on the wanted line and on the nearest lines around it. Each may be NULL. */
typedef struct {
    const StopPoint *before, *on, *after;
} Neighbours;

static Neighbours find_line(const Location *location, UnitList units)
{
    Neighbours found = {0};

    for (size_t i = 0; i < units.count && !found.on && !found.after; i++) {
        for (size_t j = 0; j < units.items[i]->stops.count && !found.on; j++) {
            const StopPoint *stop = units.items[i]->stops.items[j];
            size_t first_line = stop->point->span.source->first_line;

            /* An entry that starts after the line does not contain it. */
            if (!stop->stands_for_line || !is_in_file(stop, location->file) ||
                (first_line > 1 && first_line > location->line))
                continue;
            if (stop->line == location->line)
                found.on = stop;
            else if (stop->line > location->line && (!found.after || stop->line < found.after->line))
                found.after = stop;
            else if (stop->line < location->line && (!found.before || stop->line > found.before->line))
                found.before = stop;
        }
    }
    return found;
}

/* A number is a line that has a statement, or else an integer label, or else the next such line. */
static const char *resolve_line(Location *location, UnitList units)
{
    Neighbours found = find_line(location, units);
    Arena *arena = location->arena;
    const char *place = location->place;

    if (!found.on && !location->file)
        location->scope = find_name(location, units, &(Nearest){.wanted = place});
    if (location->scope) {
        location->kind = LOCATION_NAME;
        location->name = place;
        location->line = 0;
        return NULL;
    }
    if (found.on || (found.after && location->line)) {
        const StopPoint *stop = found.on ? found.on : found.after;

        location->found_in = arena_format(arena, "%s", stop->point->span.source->name);
        location->scope = stop->point->scope;
        location->has_moved = !found.on;
        location->file = location->has_moved ? location->found_in : location->file;
        location->line = stop->line;
        return NULL;
    }
    if (found.after)
        return arena_format(arena, _("'%s' is no place to stop at; try line %zu"), place, found.after->line);
    if (found.before)
        return arena_format(arena, _("the program has no statement at or after '%s'; try line %zu"), place,
                            found.before->line);
    return arena_format(arena, _("the program has no statement at or after '%s'"), place);
}

/* The program itself can start a chain. */
static const char *resolve_callers(Location *location, UnitList units)
{
    const char *problem = NULL;

    for (Location *caller = location->caller; caller && !problem; caller = caller->caller) {
        const Procedure *main = units.count ? units.items[0]->checked->main : NULL;

        if (caller->caller || !main || !names_match(main, main->name, caller->name))
            problem = resolve_name(caller, units);
    }
    return problem;
}

LocationStatus location_read(Location *location, Arena *arena, const char *text, UnitList units,
                             const char **problem)
{
    *location = (Location){.text = arena_copy(arena, text, strlen(text)), .arena = arena};

    const char *last = parse_callers(location, location->text);
    if (!last || !parse(location, last, units)) {
        *problem = arena_format(arena,
                                _("'%s' is no place to stop at; this takes a line, label or procedure, and "
                                  "perhaps a count from 1, such as 12, fib, fib(1):3 or return fib"),
                                text);
        return LOCATION_MALFORMED;
    }
    *problem = location->name ? resolve_name(location, units) : resolve_line(location, units);
    if (location->caller) {
        location->place =
            arena_format(arena, "%.*s%s", (int)(last - location->text), location->text, location->place);
        location->count = location->count ? location->count : 1;
        *problem = *problem ? *problem : resolve_callers(location, units);
    }
    if (!*problem)
        return LOCATION_FOUND;
    return location->name || location->line ? LOCATION_MISSING : LOCATION_MALFORMED;
}

static bool is_same_but_for_blanks(const char *wanted, String text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (strchr(" \t\n", text.bytes[i]))
            continue;
        wanted += strspn(wanted, blanks);
        if (*wanted++ != text.bytes[i])
            return false;
    }
    return !wanted[strspn(wanted, blanks)];
}

static bool is_value(const char *wanted, Type type, Cell cell)
{
    char *end;

    if (type == TYPE_BOOLEAN)
        return is_same_but_for_blanks(wanted, string_of(cell.integer ? "true" : "false"));

    bool is_equal =
        type == TYPE_INTEGER ? strtoll(wanted, &end, 10) == cell.integer : strtod(wanted, &end) == cell.real;
    return is_equal && !end[strspn(end, blanks)];
}

static bool has_value_in_bytes(const char *wanted, Machine *machine, const Symbol *formal, const Cell *record)
{
    Arena scratch = {.memory = machine->memory};
    bool is_same = is_same_but_for_blanks(
        wanted, string_of(bytes_variable_text(&scratch, machine->bytes, frame_of(record), formal)));

    arena_clear(&scratch);
    return is_same;
}

static bool has_value(const char *wanted, Machine *machine, const Symbol *formal, const Cell *record)
{
    if (formal->scope->procedure->model)
        return has_value_in_bytes(wanted, machine, formal, record);

    FormalState state = formal_state(machine, formal, record);
    if (!state.value)
        return false;
    if (!formal->datatype || formal->datatype->kind == DATA_INTEGER || formal->datatype->kind == DATA_REAL)
        return (formal->datatype || !is_unassigned(machine, state.value)) &&
               is_value(wanted, state.type, *state.value);

    Arena scratch = {.memory = machine->memory};
    bool is_same = is_same_but_for_blanks(
        wanted, string_of(data_text(&scratch, machine, formal->datatype, state.value)));

    arena_clear(&scratch);
    return is_same;
}

/* An actual matches by its value or by its text. Nothing is evaluated, so the run is not disturbed. */
static bool has_wanted_actuals(const Location *location, const Event *call)
{
    const SymbolList *formals = &call->procedure->formals;

    if (location->actuals.count && location->actuals.count != formals->count)
        return false;
    for (size_t i = 0; i < location->actuals.count; i++) {
        const char *wanted = location->actuals.items[i];
        bool has_actual = !call->procedure->model || i < frame_of(call->sp)->actual_count;

        if (!is_same_but_for_blanks(wanted, string_of("_")) &&
            !has_value(wanted, call->origin->machine, formals->items[i], call->sp) &&
            !(has_actual && is_same_but_for_blanks(wanted, span_text(call->actuals[i]->point->span))))
            return false;
    }
    return true;
}

static bool is_wanted_return(Location *location, const Event *event)
{
    size_t depth = machine_depth(event->origin->machine);
    bool matches = false;

    if (!location->actuals.count)
        return event->kind == EVENT_RETURN;
    /* A goto may have ended deeper calls without a return. */
    for (; location->open_calls.count && LAST(location->open_calls).depth >= depth;
         location->open_calls.count--)
        matches = LAST(location->open_calls).depth == depth && LAST(location->open_calls).matches;
    if (event->kind == EVENT_CALL)
        PUSH(location->arena, location->open_calls, (OpenCall){depth, has_wanted_actuals(location, event)});
    return event->kind == EVENT_RETURN && matches;
}

static bool is_at(Location *location, const Event *event)
{
    const StopPoint *stop = event->stop;

    if (event->kind == EVENT_STOP && location->kind == LOCATION_LINE)
        return stop->stands_for_line && stop->line == location->line && is_in_file(stop, location->file);
    if (event->kind == EVENT_STOP && location->kind == LOCATION_NAME)
        return stop->label && strcmp(stop->label->name->text, location->name) == 0;
    if ((event->kind != EVENT_CALL && event->kind != EVENT_RETURN) || location->kind == LOCATION_LINE ||
        !event->procedure->level || event->procedure->is_block ||
        !names_match(event->procedure, event->procedure->name, location->name))
        return false;
    if (location->kind == LOCATION_RETURN)
        return is_wanted_return(location, event);
    return event->kind == EVENT_CALL && has_wanted_actuals(location, event);
}

/* The call is older, so its actuals are what its formals hold now. */
static bool is_wanted_caller(const Location *caller, Machine *machine, const Activation *activation)
{
    const Procedure *procedure = activation_procedure(activation);
    const SymbolList *formals = &procedure->formals;

    if (!names_match(procedure, procedure->name, caller->name) ||
        (caller->actuals.count && caller->actuals.count != formals->count))
        return false;
    for (size_t i = 0; i < caller->actuals.count; i++) {
        const char *wanted = caller->actuals.items[i];
        FormalState formal = procedure->model ? (FormalState){0}
                                              : formal_state(machine, formals->items[i], activation->record);

        if (!is_same_but_for_blanks(wanted, string_of("_")) &&
            !has_value(wanted, machine, formals->items[i], activation->record) &&
            !(formal.closure.code &&
              is_same_but_for_blanks(wanted, span_text(formal.closure.code->point->span))))
            return false;
    }
    return true;
}

/* At a line or a label, the chain ends with the running call. At a call or a return, it ends with the one
 * before. */
static bool has_wanted_callers(const Location *location, const Event *event)
{
    Machine *machine = event->origin->machine;
    Activation activation = activation_newest(machine, event->origin->point, event->sp);
    bool exists = event->kind == EVENT_STOP || activation_older(&activation);

    for (const Location *caller = location->caller; caller; caller = caller->caller) {
        while (exists && activation_procedure(&activation)->is_block)
            exists = activation_older(&activation);
        if (!exists || !is_wanted_caller(caller, machine, &activation))
            return false;
        exists = activation_older(&activation);
    }
    return true;
}

bool location_arrives(Location *location, const Event *event)
{
    bool arrives = is_at(location, event) && (!location->caller || has_wanted_callers(location, event));

    location->arrivals += arrives;
    return arrives;
}

void location_restart(Location *location)
{
    location->arrivals = 0;
    location->open_calls.count = 0;
}
