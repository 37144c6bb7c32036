/* Where the line for each event goes in the outline. narration.c has the words. */
#include "view/trace/trace.h"

#include <string.h>

#include "machine/fault.h"
#include "machine/record.h"
#include "view/trace/tracer.h"

static const char *name_event_cell(const Narrator *narrator, const Event *event)
{
    return trace_name(narrator->context, event, event->cell, event_datatype(event));
}

static Narrator narrator_of(Tracer *tracer)
{
    return (Narrator){
        .arena = &tracer->scratch, .is_short = true, .cell_name = name_event_cell, .context = tracer};
}

/* `place` gives the line its number, and may be NULL. */
static void write_event(Tracer *tracer, const Event *event, const ProgramPoint *place)
{
    Narrator narrator = narrator_of(tracer);
    const char *line = narrate_event(&narrator, event);

    if (line)
        outline_line(tracer, place, line);
}

/* A statement that is only the call or the jump at `point` needs no line of its own. */
static void drop_statement_at(Tracer *tracer, const ProgramPoint *point)
{
    const Heading *held = outline_held_statement(tracer);

    if (held && held->stop->point->span.start == point->span.start)
        outline_close(tracer, tracer->headings.count - 1);
}

static void trace_stop(Tracer *tracer, const Event *event)
{
    outline_resume(tracer, event);
    if (event->stop->kind == STOP_STATEMENT || event->stop->kind == STOP_REPEAT)
        outline_open(tracer, (Heading){.kind = HEADING_STATEMENT, .stop = event->stop});
}

static void trace_call(Tracer *tracer, const Event *event)
{
    const ProgramPoint *point = record_return_point(event->procedure, event->sp);

    drop_statement_at(tracer, point);
    write_event(tracer, event, point);
    outline_enter(tracer, event->sp, event->procedure->scope);
    for (size_t i = 0; i < event->procedure->formals.count; i++)
        outline_line(tracer, NULL, trace_binding(tracer, event, i));
}

static void trace_return(Tracer *tracer, const Event *event)
{
    /* A jump has closed the blocks that it leaves, but their records then end one by one. */
    if (LAST(tracer->calls).record == event->sp)
        outline_leave(tracer);
    write_event(tracer, event, NULL);
}

static void trace_block(Tracer *tracer, const Event *event)
{
    const Scope *block = event->origin->point->scope;

    outline_resume(tracer, event);
    /* An entry opens a block that is not in its text, and so does a procedure of a language without blocks.
     */
    if (block != block->procedure->scope && !block->is_body)
        write_event(tracer, event, event->origin->point);
}

static void trace_thunk(Tracer *tracer, const Event *event)
{
    outline_open(tracer, (Heading){.kind = HEADING_THUNK, .thunk = {event->origin, event->thunk.code}});
}

static void trace_thunk_end(Tracer *tracer, const Event *event)
{
    if (tracer->headings.count && LAST(tracer->headings).kind == HEADING_THUNK)
        outline_close(tracer, tracer->headings.count - 1);
    write_event(tracer, event, NULL);
}

/* If the assignment has no line yet, one line gives both the assignment and its effect. */
static void trace_store(Tracer *tracer, const Event *event)
{
    const Heading *held = outline_held_statement(tracer);
    Narrator narrator = narrator_of(tracer);

    if (event->symbol && event->symbol->storage == STORAGE_TEMPORARY && !symbol_is_holder(event->symbol))
        return;
    if (!held) {
        write_event(tracer, event, NULL);
        return;
    }
    narrator.statement = quoted_text(&tracer->scratch, held->stop->point);
    outline_amend(tracer, narrate_event(&narrator, event));
}

static void trace_copy_back(Tracer *tracer, const Event *event)
{
    outline_unwind(tracer, LAST(tracer->calls).record);
    write_event(tracer, event, NULL);
}

/* A call may look up its procedure more than once, but gets one line. */
static void trace_search(Tracer *tracer, const Event *event)
{
    if (tracer->last_search != event->origin)
        write_event(tracer, event, NULL);
    tracer->last_search = event->origin;
}

static void trace_jump(Tracer *tracer, const Event *event)
{
    Narrator narrator = narrator_of(tracer);

    for (size_t i = tracer->calls.count - 1; i > 0 && tracer->calls.items[i].record != event->cell; i--) {
        const Procedure *left = tracer->calls.items[i].scope->procedure;

        if (!left->is_block && narrator.calls_left++ == 0)
            narrator.procedure_left = left->name;
    }
    drop_statement_at(tracer, event->origin->point);
    outline_line(tracer, event->origin->point, narrate_event(&narrator, event));
    outline_unwind(tracer, event->cell);
}

static void trace_fault(Tracer *tracer, const Event *event)
{
    const Machine *machine = event->origin->machine;

    /* Before the first statement of a request, any held headings belong to an earlier request. */
    if (!machine->registers.aux_frame->outer)
        outline_close(tracer, tracer->written);
    write_event(tracer, event, event->origin->point);
    trace_restart(&tracer->observer);
}

static void trace_without_place(Tracer *tracer, const Event *event)
{
    write_event(tracer, event, NULL);
}

/* The steps of a collection stand under its first line. */
static void trace_heap(Tracer *tracer, const Event *event)
{
    HeapStepKind kind = event->heap_step->kind;

    if (kind == HEAP_COLLECTED && tracer->headings.count && LAST(tracer->headings).kind == HEADING_COLLECTION)
        outline_close(tracer, tracer->headings.count - 1);
    write_event(tracer, event, NULL);
    if (kind == HEAP_COLLECT) {
        outline_open(tracer, (Heading){.kind = HEADING_COLLECTION});
        tracer->written = tracer->headings.count;
    }
}

/* An event that has no function here gets one line, with the number of its place. */
static void (*const handlers[])(Tracer *tracer, const Event *event) = {
    [EVENT_STOP] = trace_stop,
    [EVENT_CALL] = trace_call,
    [EVENT_RETURN] = trace_return,
    [EVENT_BLOCK] = trace_block,
    [EVENT_THUNK] = trace_thunk,
    [EVENT_THUNK_END] = trace_thunk_end,
    [EVENT_STORE] = trace_store,
    [EVENT_COPY_BACK] = trace_copy_back,
    [EVENT_FOUND] = trace_search,
    [EVENT_CAPTURED] = trace_search,
    [EVENT_JUMP] = trace_jump,
    [EVENT_STEP] = trace_without_place,
    [EVENT_HEAP] = trace_heap,
    [EVENT_FAULT] = trace_fault,
    [EVENT_SAVE] = trace_without_place,
    [EVENT_RESTORE] = trace_without_place,
    [EVENT_COLLECTED] = trace_without_place,
};

static void notice(Observer *observer, const Event *event)
{
    Tracer *tracer = (Tracer *)observer;

    tracer->channels = &event->origin->machine->channels;
    tracer->is_over_limit = false;
    if (!tracer->calls.count && event->kind != EVENT_FAULT)
        outline_resume(tracer, event);
    if (event->kind < COUNT_OF(handlers) && handlers[event->kind])
        handlers[event->kind](tracer, event);
    else
        write_event(tracer, event, event->origin->point);
    arena_clear(&tracer->scratch);

    int error = tracer->write_error;
    tracer->write_error = 0;
    if (tracer->is_over_limit && event->kind != EVENT_FAULT)
        fault_channel(event->origin, event->sp);
    if (error && event->kind != EVENT_FAULT)
        fault(event->origin, event->sp, "cannot write the trace: %s", system_error_text(error));
}

void trace_restart(Observer *trace)
{
    Tracer *tracer = (Tracer *)trace;

    outline_close(tracer, 0);
    tracer->calls.count = 0;
    tracer->last_search = NULL;
}

Observer *trace_new(Memory *memory, FILE *stream, void (*before_line)(void))
{
    Tracer *tracer = memory_allocate(memory, sizeof *tracer);

    *tracer = (Tracer){.observer.notice = notice,
                       .stream = stream,
                       .before_line = before_line,
                       .lasting.memory = memory,
                       .scratch.memory = memory};
    return &tracer->observer;
}
