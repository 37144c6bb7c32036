/* What the trace says of each event. */
#include "view/trace/trace.h"

#include <string.h>

#include "machine/array.h"
#include "machine/fault.h"
#include "program/checked.h"
#include "view/trace/tracer.h"

enum { LISTED_NAMES = 8 };

static const char *name_here(Tracer *tracer, const Event *event)
{
    return trace_name(tracer, event->origin->machine, event->origin->point, event->sp, event->cell);
}

static const char *value_of(Tracer *tracer, const Event *event)
{
    if (event->value.type == TYPE_STRING)
        return "a string";
    return value_text(&tracer->scratch, event->value.type, event->value.cell);
}

/* A statement that is no more than the call or jump at `site` needs no line of its own. */
static void drop_statement_at(Tracer *tracer, const ProgramPoint *point)
{
    const Heading *held = outline_held_statement(tracer);

    if (held && held->stop->point->span.start == point->span.start)
        outline_close(tracer, tracer->headings.count - 1);
}

static void tell_stop(Tracer *tracer, const Event *event)
{
    outline_resume(tracer, event);
    if (event->stop->kind == STOP_STATEMENT || event->stop->kind == STOP_REPEAT)
        outline_open(tracer, (Heading){.kind = HEADING_STATEMENT, .stop = event->stop});
}

static bool starts_with_name(const char *text, const char *name)
{
    size_t length = strlen(name);

    return strncmp(text, name, length) == 0 && strchr(" (", text[length]);
}

static void tell_call(Tracer *tracer, const Event *event)
{
    const Procedure *procedure = event->procedure;
    const ProgramPoint *point = event->sp[CELL_RETURN].point;
    const char *text = trace_quote(tracer, point);

    drop_statement_at(tracer, point);
    if (starts_with_name(text, procedure->name))
        outline_line(tracer, point, "call %s", text);
    else
        outline_line(tracer, point, "call %s → %s", text, procedure->name);
    outline_enter(tracer, event->sp, procedure->scope);
    for (size_t i = 0; i < procedure->formals.count; i++)
        outline_line(tracer, NULL, "%s", trace_binding(tracer, event, i));
}

static void tell_return(Tracer *tracer, const Event *event)
{
    const Symbol *result = event->procedure->result;

    outline_leave(tracer);
    if (result)
        outline_line(tracer, NULL, "return from %s with %s", event->procedure->name,
                     trace_value(tracer, event->origin->machine, result->type, event->sp + result->offset));
    else
        outline_line(tracer, NULL, "return from %s", event->procedure->name);
}

static void tell_block(Tracer *tracer, const Event *event)
{
    const Scope *block = event->origin->point->scope;
    Text names = {.arena = &tracer->scratch};
    size_t count = 0;

    outline_resume(tracer, event);
    /* The block that an entry opens is not in its text. */
    if (block == block->procedure->scope)
        return;
    for (size_t i = 0; i < block->symbols.count && count <= LISTED_NAMES; i++) {
        const Symbol *symbol = block->symbols.items[i];

        if (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_ARRAY)
            continue;
        text_add(&names, count ? ", " : " with ");
        text_add(&names, count++ < LISTED_NAMES ? symbol->name->text : "…");
    }
    outline_line(tracer, event->origin->point, "enter a block%s", text_chars(&names));
}

static void tell_array(Tracer *tracer, const Event *event)
{
    size_t size = dope_size(event->cell);

    outline_line(tracer, event->origin->point, "%sarray %s%s has %zu element%s",
                 event->symbol->storage == STORAGE_OWN ? "own " : "", event->symbol->name->text,
                 dope_bounds_text(&tracer->scratch, event->cell), size, plural(size));
}

static void tell_thunk(Tracer *tracer, const Event *event)
{
    outline_open(tracer, (Heading){.kind = HEADING_THUNK, .thunk = {event->origin, event->thunk.code}});
}

static void tell_thunk_end(Tracer *tracer, const Event *event)
{
    const Symbol *formal = event->symbol;
    const char *actual = trace_quote(tracer, event->thunk.code->point);
    Text text = {.arena = &tracer->scratch};

    if (tracer->headings.count && LAST(tracer->headings).kind == HEADING_THUNK)
        outline_close(tracer, tracer->headings.count - 1);
    text_add(&text, event->cell ? trace_reach(tracer, actual, name_here(tracer, event)) : actual);
    if (event->value.type != TYPE_NONE && strcmp(actual, value_of(tracer, event)) != 0)
        text_format(&text, " = %s", value_of(tracer, event));
    if (formal && formal->storage == STORAGE_FORMAL && formal->mode == MODE_NEED)
        text_add(&text, ", kept from now on");
    outline_line(tracer, NULL, "%s → %s", formal_text(tracer, event->origin), text_chars(&text));
}

static void tell_store(Tracer *tracer, const Event *event)
{
    if (event->symbol && event->symbol->storage == STORAGE_TEMPORARY)
        return;

    const Heading *held = outline_held_statement(tracer);
    const char *name = name_here(tracer, event), *value = value_of(tracer, event);
    if (!held) {
        outline_line(tracer, NULL, "%s becomes %s", name, value);
        return;
    }

    const char *statement = heading_text(tracer, held);
    bool says_it_all = strcmp(statement, arena_format(&tracer->scratch, "%s := %s", name, value)) == 0;
    outline_amend(
        tracer, says_it_all ? statement
                            : arena_format(&tracer->scratch, "%s, so %s becomes %s", statement, name, value));
}

static void tell_copy_back(Tracer *tracer, const Event *event)
{
    const TracedCall *callee = &LAST(tracer->activations);
    const char *formal = event->symbol->name->text;
    const char *name =
        trace_name(tracer, event->origin->machine, &(ProgramPoint){.scope = event->symbol->scope},
                   callee->record, event->cell);

    outline_unwind(tracer, callee->record);
    if (event->value.type == TYPE_NONE)
        outline_line(tracer, NULL, "copy %s back to the array %s", formal, name);
    else
        outline_line(tracer, NULL, "copy %s back, so %s becomes %s", formal, name,
                     trace_value(tracer, event->origin->machine, event->value.type, event->cell));
}

static void tell_search(Tracer *tracer, const Event *event)
{
    const Symbol *symbol = event->symbol;

    /* A call may look its procedure up more than once. */
    if (tracer->last_search == event->origin)
        return;
    outline_line(tracer, NULL, "%s is %s %s, at line %zu", symbol->name->text,
                 event->kind == EVENT_FOUND ? "looked up and found in" : "captured by its declaration in",
                 trace_owner(symbol), span_line(symbol->span));
    tracer->last_search = event->origin;
}

static void tell_jump(Tracer *tracer, const Event *event)
{
    const ProgramPoint *point = event->origin->point;
    const TracedCall *newest = &LAST(tracer->activations);
    Text left = {.arena = &tracer->scratch};
    size_t count = 0;

    while (count + 1 < tracer->activations.count && (newest - count)->record > event->cell)
        count++;
    if (count)
        text_format(&left, ", leaving %s", newest->scope->procedure->name);
    if (count > 1)
        text_format(&left, " and %zu more call%s", count - 1, plural(count - 1));
    drop_statement_at(tracer, point);
    outline_line(tracer, point, "%s jumps to %s at line %zu%s", trace_quote(tracer, point),
                 event->symbol->name->text, span_line(event->symbol->span), text_chars(&left));
    outline_unwind(tracer, event->cell);
}

static void tell_fault(Tracer *tracer, const Event *event)
{
    const Machine *machine = event->origin->machine;

    /* Before a request's first statement, the headings held back are those of a request that is gone. */
    if (machine->detour == &machine->no_detour)
        outline_close(tracer, tracer->written);
    outline_line(tracer, event->origin->point, "fault: %s", event->fault->message);
    outline_close(tracer, 0);
    tracer->activations.count = 0;
}

static void notice(Observer *observer, const Event *event)
{
    Tracer *tracer = (Tracer *)observer;

    if (!tracer->activations.count && event->kind != EVENT_FAULT)
        outline_resume(tracer, event);
    switch (event->kind) {
    case EVENT_STOP: tell_stop(tracer, event); break;
    case EVENT_CALL: tell_call(tracer, event); break;
    case EVENT_RETURN: tell_return(tracer, event); break;
    case EVENT_BLOCK: tell_block(tracer, event); break;
    case EVENT_ARRAY: tell_array(tracer, event); break;
    case EVENT_THUNK: tell_thunk(tracer, event); break;
    case EVENT_THUNK_END: tell_thunk_end(tracer, event); break;
    case EVENT_STORE: tell_store(tracer, event); break;
    case EVENT_COPY_BACK: tell_copy_back(tracer, event); break;
    case EVENT_FOUND:
    case EVENT_CAPTURED: tell_search(tracer, event); break;
    case EVENT_JUMP: tell_jump(tracer, event); break;
    case EVENT_FAULT: tell_fault(tracer, event); break;
    }
    arena_clear(&tracer->scratch);

    int error = tracer->write_error;
    tracer->write_error = 0;
    if (error && event->kind != EVENT_FAULT)
        fault(event->origin, event->sp, "cannot write the trace: %s", strerror(error));
}

typedef struct {
    Memory *memory;
    Tracer *tracer;
} Creation;

static void create(void *context)
{
    Creation *creation = context;

    creation->tracer = memory_allocate(creation->memory, sizeof(Tracer));
}

Observer *trace_new(Memory *memory, FILE *stream, void (*before_line)(void))
{
    Creation creation = {.memory = memory};

    if (failure_catch(memory, create, &creation) != OUTCOME_DONE)
        return NULL;
    *creation.tracer = (Tracer){.observer.notice = notice,
                                .stream = stream,
                                .before_line = before_line,
                                .lasting.memory = memory,
                                .scratch.memory = memory};
    return &creation.tracer->observer;
}
