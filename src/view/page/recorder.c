#include "view/page/recorder.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "view/stack/picture.h"
#include "view/trace/narration.h"

enum {
    NONE = -1,
    NEAR = 256,         /* cells; a pointer that reaches further is likely to be the same in every record */
    MOST_SENTENCES = 8, /* in one step */
    ESCAPED_BYTE = 6,   /* the most that JSON makes of one byte: \u0001 */
};

/* A JSON array that holds each value once. */
typedef struct {
    json_t *values;
    Names spellings; /* their ids are the indexes */
} Table;

typedef VECTOR(json_int_t) Numbers;

struct Recorder {
    Observer observer;
    Arena arena;
    Arena scratch, shown_scratch; /* for the step being made, and for the one before it */
    SnapshotStyle style;
    Sources sources;
    uint32_t **source_units;

    json_t *run; /* owns the other JSON values */
    json_t *steps;
    Table texts, looks, bands, places;
    size_t size;   /* of the JSON so far */
    size_t pieces; /* in all the snapshots so far */
    bool is_cut;

    const CheckedStmt *test; /* the if statement at the last stop, */
    const Cell *test_record; /* and where it ran */
    Bands shown;
    Numbers sentences; /* of the step being made */
    Text output, fault;
    VECTOR(size_t) printed; /* the length of the output at each step */
    size_t narrated;        /* how much of it has had its sentence */
};

static void require(Recorder *recorder, bool has_worked)
{
    if (!has_worked)
        failure_throw(recorder->arena.memory, OUTCOME_NO_MEMORY);
}

/* Both take over the value, and return it. */
static json_t *append(Recorder *recorder, json_t *array, json_t *value)
{
    require(recorder, json_array_append_new(array, value) == 0);
    return value;
}

static json_t *set_field(Recorder *recorder, const char *name, json_t *value)
{
    require(recorder, json_object_set_new(recorder->run, name, value) == 0);
    return value;
}

static json_t *valid_string(Recorder *recorder, String bytes)
{
    String text = arena_valid(&recorder->scratch, bytes);

    return json_stringn(text.bytes, text.length);
}

static String spelling_of(Recorder *recorder, const json_t *value)
{
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY, length = json_dumpb(value, NULL, 0, flags);
    char *bytes = NEW_ARRAY(&recorder->scratch, char, length);

    require(recorder, length && json_dumpb(value, bytes, length, flags) == length);
    return (String){bytes, length};
}

/* Takes over the value, and returns its index. */
static json_int_t intern(Recorder *recorder, Table *table, json_t *value)
{
    size_t last = json_array_size(table->values);
    String spelling = spelling_of(recorder, append(recorder, table->values, value));
    uint32_t index = names_intern(&table->spellings, spelling)->id;

    if (index == last)
        recorder->size += spelling.length + 1;
    else
        json_array_remove(table->values, last);
    return index;
}

static json_int_t intern_text(Recorder *recorder, const char *text)
{
    return intern(recorder, &recorder->texts, valid_string(recorder, string_of(text)));
}

/* JavaScript counts in UTF-16 units. This gives that count for each offset into the bytes. */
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

static json_int_t intern_place(Recorder *recorder, Span span)
{
    for (size_t i = 0; span.source && i < recorder->sources.count; i++) {
        const Source *source = recorder->sources.items[i];
        const uint32_t *units = recorder->source_units[i];

        if (span.end <= source->text.length && strcmp(source->name, span.source->name) == 0)
            return intern(recorder, &recorder->places,
                          json_pack("[iiii]", (int)i, (int)span_line(span), (int)units[span.start],
                                    (int)units[span.end]));
    }
    return NONE;
}

/* Addresses are written as distances, so that the records of a recursion are made of the same entries. */
static json_int_t intern_band(Recorder *recorder, const Band *band, int64_t address_before)
{
    json_int_t look = intern(recorder, &recorder->looks,
                             json_pack("[sIbsss]", band->kind, (json_int_t)band->count, band->opens_block,
                                       band->label, band->mark, band->arrow));
    json_int_t note = intern_text(recorder, band->note), reach = band->target - band->address;
    json_t *value = band->is_pointer && llabs(reach) < NEAR ? json_integer(reach) : json_string(band->value);

    return intern(recorder, &recorder->bands,
                  json_pack("[IIIo]", look, (json_int_t)(band->address - address_before), note, value));
}

static bool is_same_band(const Band *a, const Band *b)
{
    return a->address == b->address && a->count == b->count && a->opens_block == b->opens_block &&
           strcmp(a->value, b->value) == 0 && strcmp(a->label, b->label) == 0 &&
           strcmp(a->note, b->note) == 0 && strcmp(a->mark, b->mark) == 0 && strcmp(a->kind, b->kind) == 0 &&
           strcmp(a->arrow, b->arrow) == 0;
}

/* Adds to the step the splices that turn the bands shown into these. Both lists are in order of address. */
static void add_splices(Recorder *recorder, json_t *step, Bands bands)
{
    const Band *old = recorder->shown.items;
    size_t passed = 0, old_count = recorder->shown.count;

    for (size_t next = 0; next < bands.count || passed < old_count; next++, passed++) {
        size_t first = next, first_passed = passed;

        while (next < bands.count && passed < old_count && !is_same_band(&old[passed], &bands.items[next])) {
            int64_t distance = old[passed].address - bands.items[next].address;

            passed += distance <= 0;
            next += distance >= 0;
        }
        if (next == bands.count || passed == old_count) {
            next = bands.count;
            passed = old_count;
        }
        if (next == first && passed == first_passed)
            continue;

        json_t *splice = append(recorder, step, json_pack("[ii]", (int)first, (int)(passed - first_passed)));
        for (size_t i = first; i < next; i++)
            append(recorder, splice,
                   json_integer(intern_band(recorder, &bands.items[i], i ? bands.items[i - 1].address : 0)));
    }
}

static void say(Recorder *recorder, const char *sentence)
{
    if (sentence && recorder->sentences.count <= MOST_SENTENCES)
        PUSH(&recorder->arena, recorder->sentences,
             intern_text(recorder, recorder->sentences.count < MOST_SENTENCES ? sentence : "…"));
}

static void say_output(Recorder *recorder)
{
    size_t length = recorder->output.length - recorder->narrated;

    if (length)
        say(recorder, narrate_output(&recorder->scratch,
                                     (String){recorder->output.bytes + recorder->narrated, length}));
    recorder->narrated += length;
}

static void add_step(Recorder *recorder, Span place, Span actual, bool begins, Bands bands)
{
    json_int_t place_index = intern_place(recorder, place), actual_index = intern_place(recorder, actual);
    json_t *step = append(recorder, recorder->steps, json_pack("[IIb]", place_index, actual_index, begins));
    json_t *sentences = append(recorder, step, json_array());

    for (size_t i = 0; i < recorder->sentences.count; i++)
        append(recorder, sentences, json_integer(recorder->sentences.items[i]));
    recorder->sentences.count = 0;
    add_splices(recorder, step, bands);
    PUSH(&recorder->arena, recorder->printed, recorder->output.length);
    recorder->size += spelling_of(recorder, step).length + sizeof ",1000000,";
}

static Span running_actual(const Machine *machine)
{
    for (const Detour *detour = machine->detour; detour; detour = detour->outer) {
        if (detour->thunk.code && detour->thunk.code->argument)
            return detour->thunk.code->point->span;
    }
    return (Span){0};
}

static void take_step(Recorder *recorder, const Event *event)
{
    const EventOrigin *origin = event->origin;
    Snapshot *snapshot =
        snapshot_take(&recorder->scratch, origin->machine, origin->point, event->sp, recorder->style);
    Bands bands = picture_bands(&recorder->scratch, snapshot);
    Span place = origin->point->span;

    if (event->kind == EVENT_FAULT)
        place = event->fault->span;
    else if (event->kind == EVENT_CALL || event->kind == EVENT_RETURN)
        place = event->procedure->span;
    add_step(recorder, place, running_actual(origin->machine),
             event->kind == EVENT_STOP || event->kind == EVENT_CALL, bands);

    arena_clear(&recorder->shown_scratch);
    arena_adopt(&recorder->shown_scratch, &recorder->scratch);
    recorder->shown = bands;
    recorder->pieces += snapshot->pieces;
}

static bool ends_block(const StopPoint *stop)
{
    return stop->kind == STOP_END && stop->stmt->block.scope;
}

/* Some stops would only show again what the step before or after them shows. */
static bool is_worth_a_step(const StopPoint *stop)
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

    if (!is_worth_a_step(stop))
        return;
    if (recorder->test && recorder->test_record == event->sp)
        say(recorder, narrate_test(&recorder->scratch, recorder->test, stop));
    recorder->test = stop->kind == STOP_STATEMENT && stop->stmt->kind == CHECKED_IF ? stop->stmt : NULL;
    recorder->test_record = event->sp;
    if (!recorder->sentences.count)
        say(recorder, recorder->printed.count ? narrate_arrival(&recorder->scratch, stop)
                                              : "The program is about to start.");
    take_step(recorder, event);
    if (ends_block(stop) && stop->point->scope->parent->kind != SCOPE_PROCEDURE)
        say(recorder, narrate_leaving(&recorder->scratch, stop->point->scope));
}

static void notice(Observer *observer, const Event *event)
{
    Recorder *recorder = (Recorder *)observer;
    EventKind kind = event->kind;

    if (kind == EVENT_FAULT)
        diag_render(event->fault, false, &recorder->fault);
    recorder->is_cut |= recorder->printed.count == RECORDED_STEPS || recorder->size > RECORDED_BYTES ||
                        recorder->pieces > RECORDED_PIECES;
    if (recorder->is_cut)
        return;
    if (kind == EVENT_RETURN && event->sp == recorder->test_record)
        recorder->test = NULL;
    say_output(recorder);
    say(recorder, narrate_event(&recorder->scratch, event));
    if (kind == EVENT_STOP)
        notice_stop(recorder, event);
    else if (kind == EVENT_CALL || kind == EVENT_RETURN || kind == EVENT_THUNK || kind == EVENT_THUNK_END ||
             kind == EVENT_FAULT)
        take_step(recorder, event);
}

static void open_table(Recorder *recorder, Table *table, const char *name)
{
    *table = (Table){json_object_get(recorder->run, name), {.arena = &recorder->arena}};
}

static void open_run(Recorder *recorder)
{
    recorder->run = json_pack("{s[] s[] s[] s[] s[]}", "steps", "texts", "looks", "bands", "places");
    require(recorder, recorder->run);
    recorder->steps = json_object_get(recorder->run, "steps");
    open_table(recorder, &recorder->texts, "texts");
    open_table(recorder, &recorder->looks, "looks");
    open_table(recorder, &recorder->bands, "bands");
    open_table(recorder, &recorder->places, "places");
}

Recorder *recorder_new(Memory *memory, Sources sources, SnapshotStyle style)
{
    Recorder *recorder = memory_allocate(memory, sizeof *recorder);
    Arena empty = {.memory = memory}, *arena = &recorder->arena;

    *recorder = (Recorder){.observer.notice = notice, .style = style, .sources = sources};
    recorder->style.elements = 32;
    recorder->arena = recorder->scratch = recorder->shown_scratch = empty;
    recorder->output.arena = recorder->fault.arena = arena;
    recorder->source_units = NEW_ARRAY(arena, uint32_t *, sources.count);
    for (size_t i = 0; i < sources.count; i++)
        recorder->source_units[i] = count_units(arena, sources.items[i]->text);
    open_run(recorder);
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
        recorder->is_cut = recorder->size > RECORDED_BYTES;
    }
    if (!recorder->is_cut)
        text_add_bytes(&recorder->output, bytes.bytes, bytes.length);
}

static const char *ending_of(Outcome outcome)
{
    switch (outcome) {
    case OUTCOME_DONE: return "The program has ended.";
    case OUTCOME_STOPPED: return "The program has stopped itself.";
    case OUTCOME_FAULT: return "The program has ended with a fault.";
    case OUTCOME_REJECTED:
    case OUTCOME_INCOMPLETE: return "The program was rejected, and did not run.";
    case OUTCOME_LIMIT:
    case OUTCOME_NO_MEMORY: return "The program has reached a limit.";
    case OUTCOME_INTERRUPTED: break;
    }
    return "The program was interrupted.";
}

json_t *recorder_finish(Recorder *recorder, Outcome outcome)
{
    if (!recorder->is_cut) {
        say_output(recorder);
        say(recorder, ending_of(outcome));
        add_step(recorder, (Span){0}, (Span){0}, false, recorder->shown);
    }

    String output = text_string(&recorder->output);
    const uint32_t *units = count_units(&recorder->arena, output);
    json_t *printed = set_field(recorder, "printed", json_array());

    for (size_t i = 0; i < recorder->printed.count; i++)
        append(recorder, printed, json_integer(units[recorder->printed.items[i]]));
    set_field(recorder, "output", valid_string(recorder, output));
    set_field(recorder, "cut", json_boolean(recorder->is_cut));
    set_field(recorder, "ending", json_string(ending_of(outcome)));
    set_field(recorder, "message", valid_string(recorder, text_string(&recorder->fault)));
    return recorder->run;
}
