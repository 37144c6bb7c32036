#include "view/page/recorder.h"

#include <string.h>

#include "view/json.h"
#include "view/page/stack_log.h"
#include "view/trace/narration.h"

enum {
    NONE = -1,
    MOST_SENTENCES = 8, /* in one step */
    ESCAPED_BYTE = 6,   /* the most that JSON makes of one byte: \u0001 */
};

struct Recorder {
    Observer observer;
    Arena arena;
    Arena scratch; /* cleared after each event */
    Narrator narrator;
    Follower *follower;
    Sources sources;
    uint32_t **source_units;

    json_t *run; /* it owns the other JSON values */
    json_t *steps;
    ValueTable sentences, places;
    StackLog stack;
    size_t size; /* of the steps and the output, as JSON text */
    bool is_cut;

    const CheckedStmt *test; /* the if statement at the last stop, */
    const Cell *test_record; /* and the record in which it ran */
    VECTOR(json_int_t) said; /* the sentences of the next step */
    bool has_fault;          /* the last step shows a fault */
    Text output, fault;
    VECTOR(size_t) printed; /* the length of the output at each step */
    size_t narrated;        /* how much of the output has had its sentence */
};

/* JavaScript counts in UTF-16 units. This gives that count for each byte offset. */
static uint32_t *count_units(Arena *arena, String string)
{
    uint32_t *units = NEW_ARRAY(arena, uint32_t, string.length + 1);

    for (size_t offset = 0; offset < string.length;) {
        size_t start = offset;
        uint32_t width = string_next(string, &offset) > 0xFFFF ? 2 : 1;

        for (size_t i = start + 1; i < offset; i++)
            units[i] = units[start];
        units[offset] = units[start] + width;
    }
    return units;
}

static json_int_t place_index(Recorder *recorder, Span span)
{
    for (size_t i = 0; span.source && i < recorder->sources.count; i++) {
        const Source *source = recorder->sources.items[i];
        const uint32_t *units = recorder->source_units[i];

        if (span.end <= source->text.length && strcmp(source->name, span.source->name) == 0)
            return value_table_add(&recorder->places, &recorder->scratch,
                                   json_pack("[iiii]", (int)i, (int)span_line(span), (int)units[span.start],
                                             (int)units[span.end]));
    }
    return NONE;
}

static void say(Recorder *recorder, const char *sentence)
{
    if (!sentence || recorder->said.count > MOST_SENTENCES)
        return;

    json_t *text = valid_json_string(&recorder->scratch,
                                     string_of(recorder->said.count < MOST_SENTENCES ? sentence : "…"));
    PUSH(&recorder->arena, recorder->said, value_table_add(&recorder->sentences, &recorder->scratch, text));
}

static void say_output(Recorder *recorder)
{
    size_t length = recorder->output.length - recorder->narrated;

    if (length)
        say(recorder, narrate_output(&recorder->scratch,
                                     (String){recorder->output.bytes + recorder->narrated, length}));
    recorder->narrated += length;
}

/* Without an event, the step shows the same memory as the step before. */
static void add_step(Recorder *recorder, const Event *event, Span place, Span actual)
{
    json_int_t current = place_index(recorder, place), thunk = place_index(recorder, actual);
    bool begins = event && (event->kind == EVENT_STOP || event->kind == EVENT_CALL);
    json_t *step = json_pack("[IIb]", current, thunk, begins);

    for (size_t i = 0; i < recorder->said.count; i++)
        json_array_append_new(step, json_integer(recorder->said.items[i]));
    recorder->said.count = 0;
    json_array_append_new(recorder->steps, step);
    stack_log_add(&recorder->stack, event);
    PUSH(&recorder->arena, recorder->printed, recorder->output.length);
    recorder->size += json_text_size(step) + sizeof ",1000000,";
}

static Span running_actual(const Machine *machine)
{
    for (const AuxFrame *frame = machine->registers.aux_frame; frame; frame = frame->outer) {
        if (frame->thunk.code && frame->thunk.code->argument)
            return frame->thunk.code->point->span;
    }
    return (Span){0};
}

static void take_step(Recorder *recorder, const Event *event)
{
    Span place = event->origin->point->span;

    if (event->kind == EVENT_FAULT)
        place = event->fault->span;
    else if (event->kind == EVENT_CALL || event->kind == EVENT_RETURN)
        place = event->procedure->span;
    add_step(recorder, event, place, running_actual(event->origin->machine));
    recorder->has_fault = event->kind == EVENT_FAULT;
}

static bool ends_block(const StopPoint *stop)
{
    return stop->kind == STOP_END && stop->stmt->block.scope;
}

/* Some stops would only repeat the step before or after them. */
static bool needs_a_step(const StopPoint *stop)
{
    const Procedure *procedure = stop->point->scope->procedure;

    switch (stop->kind) {
    case STOP_BLOCK: return !procedure->level || stop->stmt != procedure->body;
    case STOP_LABEL: return stop->stands_for_line;
    case STOP_END: return ends_block(stop);
    case STOP_STATEMENT:
    case STOP_ARRAYS:
    case STOP_REPEAT: break;
    }
    return true;
}

static void notice_stop(Recorder *recorder, const Event *event)
{
    const StopPoint *stop = event->stop;

    if (!needs_a_step(stop))
        return;
    if (recorder->test && recorder->test_record == event->sp)
        say(recorder, narrate_test(&recorder->scratch, recorder->test, stop));
    recorder->test = stop->kind == STOP_STATEMENT && stop->stmt->kind == CHECKED_IF ? stop->stmt : NULL;
    recorder->test_record = event->sp;
    if (!recorder->said.count)
        say(recorder, recorder->printed.count ? narrate_arrival(&recorder->scratch, stop) : narrate_start());
    take_step(recorder, event);
    if (ends_block(stop) && stop->point->scope->parent->kind != SCOPE_PROCEDURE)
        say(recorder, narrate_leaving(&recorder->scratch, event));
}

static size_t recorded_size(const Recorder *recorder)
{
    return recorder->size + recorder->sentences.size + recorder->places.size +
           row_log_size(&recorder->stack.rows);
}

/* These get a picture of their own, if they have a sentence. */
static bool is_small_step(EventKind kind)
{
    return kind == EVENT_STEP || kind == EVENT_SAVE || kind == EVENT_RESTORE || kind == EVENT_COLLECTED;
}

static void notice(Observer *observer, const Event *event)
{
    Recorder *recorder = (Recorder *)observer;
    EventKind kind = event->kind;

    if (kind == EVENT_FAULT)
        diag_render(event->fault, false, &recorder->fault);
    recorder->is_cut |= recorder->printed.count == RECORDED_STEPS ||
                        recorded_size(recorder) > RECORDED_BYTES || recorder->stack.effort > RECORDED_EFFORT;
    if (recorder->is_cut)
        return;
    if (kind == EVENT_RETURN && event->sp == recorder->test_record)
        recorder->test = NULL;
    say_output(recorder);

    const char *sentence = narrate_event(&recorder->narrator, event);
    say(recorder, sentence);
    stack_log_notice(&recorder->stack, &recorder->scratch, event);
    if (kind == EVENT_STOP)
        notice_stop(recorder, event);
    else if (kind == EVENT_CALL || kind == EVENT_RETURN || kind == EVENT_THUNK || kind == EVENT_THUNK_END ||
             kind == EVENT_HEAP || kind == EVENT_FAULT || (sentence && is_small_step(kind)))
        take_step(recorder, event);
    if (recorder->follower)
        recorder->follower->notice(recorder->follower, event, &recorder->stack);
    arena_clear(&recorder->scratch);
}

Recorder *recorder_new(Memory *memory, Sources sources, SnapshotStyle style, Follower *follower)
{
    Recorder *recorder = memory_allocate(memory, sizeof *recorder);
    Arena *arena = &recorder->arena;

    *recorder = (Recorder){.observer.notice = notice,
                           .arena.memory = memory,
                           .scratch.memory = memory,
                           .narrator.arena = &recorder->scratch,
                           .follower = follower,
                           .sources = sources,
                           .run = json_pack("{s[]}", "steps"),
                           .output.arena = arena,
                           .fault.arena = arena};
    recorder->source_units = NEW_ARRAY(arena, uint32_t *, sources.count);
    for (size_t i = 0; i < sources.count; i++)
        recorder->source_units[i] = count_units(arena, sources.items[i]->text);
    recorder->steps = json_object_get(recorder->run, "steps");
    recorder->sentences = value_table_new(arena, recorder->run, "sentences");
    recorder->places = value_table_new(arena, recorder->run, "places");
    recorder->stack = stack_log_new(arena, recorder->run, style);
    return recorder;
}

Observer *recorder_observer(Recorder *recorder)
{
    return &recorder->observer;
}

void recorder_print(Recorder *recorder, String bytes)
{
    for (size_t i = 0; !recorder->is_cut && i < bytes.length; i++) {
        char byte = bytes.bytes[i];

        recorder->size += byte >= ' ' && byte <= '~' && !strchr("<\"\\", byte) ? 1 : ESCAPED_BYTE;
        recorder->is_cut = recorded_size(recorder) > RECORDED_BYTES;
    }
    if (!recorder->is_cut)
        text_add_bytes(&recorder->output, bytes.bytes, bytes.length);
}

static json_t *key_json(SnapshotStyle style)
{
    json_t *json = json_array();

    for (size_t i = 0; i < ARROW_KINDS; i++) {
        KeyEntry entry = picture_key(style, i);

        json_array_append_new(json, json_pack("[ss]", entry.arrow, entry.meaning));
    }
    return json;
}

json_t *recorder_finish(Recorder *recorder, Outcome outcome)
{
    Arena *arena = &recorder->arena;

    /* A fault is itself the last step, so the run ends on its line and with its reason. */
    if (!recorder->is_cut && !recorder->has_fault) {
        recorder->said.count = 0; /* the last step keeps the picture before it, which shows none of this */
        say_output(recorder);
        say(recorder, narrate_ending(outcome));
        add_step(recorder, NULL, (Span){0}, (Span){0});
    }

    String output = text_string(&recorder->output);
    const uint32_t *units = count_units(arena, output);
    json_t *printed = json_array();

    for (size_t i = 0; i < recorder->printed.count; i++)
        json_array_append_new(printed, json_integer(units[recorder->printed.items[i]]));
    json_object_update_new(recorder->run, json_pack("{so so sb ss so}", "printed", printed, "output",
                                                    valid_json_string(arena, output), "cut", recorder->is_cut,
                                                    "ending", narrate_ending(outcome), "message",
                                                    valid_json_string(arena, text_string(&recorder->fault))));
    json_object_set_new(recorder->run, "key", key_json(recorder->stack.key));
    return recorder->run;
}
