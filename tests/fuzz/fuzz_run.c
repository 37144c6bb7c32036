/* Any bytes are checked and run, as a program or line by line as entries, with limits and without files. */
#include <errno.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "lang/algol/library/library.h"
#include "lang/languages.h"
#include "session/session.h"
#include "view/draw/svg.h"
#include "view/stack/stack_json.h"
#include "view/stack/stack_text.h"
#include "view/trace/trace.h"

enum { MOST_EVENTS = 2000, MOST_LINES = 40 };

typedef struct {
    size_t bytes_read, bytes_written, messages;
} Traffic;

static int read_numbers(void *context)
{
    static const char numbers[] = "3 -1 2.5 10 0 7#2 x\n";
    Traffic *traffic = context;

    return traffic->bytes_read < strlen(numbers) ? numbers[traffic->bytes_read++] : EOF;
}

static int fill_disk(void *context, const char *bytes, size_t length)
{
    Traffic *traffic = context;

    (void)bytes;
    traffic->bytes_written += length;
    return traffic->bytes_written > 20000 ? ENOSPC : 0;
}

static void count_message(void *context, const char *text)
{
    Traffic *traffic = context;

    traffic->messages++;
    require_printable(string_of(text));
}

/* Draws the stack at a fault, and ever more rarely at other events. */
typedef struct {
    Observer observer;
    Arena arena, collection;
    HeapProgress heap_progress;
    size_t events, next;
} Painter;

static void paint(Observer *observer, const Event *event)
{
    Painter *painter = (Painter *)observer;
    const EventOrigin *origin = event->origin;
    Text text = {.arena = &painter->arena};
    bool is_drawn = event->kind == EVENT_STOP || event->kind == EVENT_HEAP;
    SnapshotStyle style = snapshot_style(LANGUAGE_ENGLISH, painter->events % 2);

    style.heap_progress = &painter->heap_progress;
    heap_progress_notice(&painter->heap_progress, &painter->collection, event);
    if (++painter->events > MOST_EVENTS)
        failure_throw(origin->machine->memory, OUTCOME_STOPPED);
    if (event->kind != EVENT_FAULT && (!is_drawn || painter->events < painter->next))
        return;
    painter->next = painter->events + painter->events / 2;

    const Snapshot *snapshot =
        snapshot_take(&painter->arena, origin->machine, origin->point, event->sp, style);
    stack_text(&text, snapshot);
    stack_svg(&text, snapshot, NULL, false);
    stack_json(&text, snapshot, "here", 1, NULL);
    require_printable(text_string(&text));
    arena_clear(&painter->arena);
}

static void watch(Session *session, Painter *painter)
{
    static FILE *nowhere;

    if (!nowhere)
        nowhere = fopen("/dev/null", "w");
    *painter = (Painter){
        .observer.notice = paint, .arena.memory = &session->memory, .collection.memory = &session->memory};
    session->settings.is_probed = true;
    session_add_observer(session, &painter->observer);
    session_add_observer(session, trace_new(&session->memory, nowhere, NULL));
}

static Settings choose_settings(uint64_t *choices)
{
    Settings settings = {.files = FILES_REFUSED, .max_memory = 1 << 20, .max_steps = 2000, .max_seconds = 1};

    settings.pass = choose(choices, 2) ? MODE_NAME : (Mode)choose(choices, MODE_COUNT);
    settings.dynamic_scope = choose(choices, 4) == 0;
    settings.binds_shallow = choose(choices, 2);
    settings.is_strict = choose(choices, 8) == 0;
    settings.no_fuse = choose(choices, 8) == 0;
    settings.dialect = FIRST_LANGUAGE->dialects[choose(choices, DIALECT_COUNT)];
    return settings;
}

static Outcome run(Session *session, String text, Request request)
{
    Traffic *traffic = session->machine.channels.host.context;

    request.inputs = &(Input){.name = "fuzz.alg", .text = text};
    request.count = 1;
    traffic->messages = 0;

    Outcome outcome = session_run(session, &request);
    require(outcome_status(outcome) == 0 || outcome == OUTCOME_INCOMPLETE || traffic->messages);
    return outcome;
}

/* Without its first begin, a program is a series of entries. */
static void run_entries(Session *session, String input, uint64_t *choices)
{
    size_t start = 0, lines = 0;

    while (start + 5 <= input.length && memcmp(input.bytes + start, "begin", 5) != 0)
        start++;
    start = start + 5 <= input.length ? start + 5 : 0;
    for (size_t end = start; end < input.length && lines < MOST_LINES; end++) {
        String entry = {input.bytes + start, end + 1 - start};

        if (input.bytes[end] != '\n' && end + 1 < input.length)
            continue;
        lines++;
        if (run(session, entry, (Request){.is_entry = true, .keeps = true, .may_continue = true}) ==
            OUTCOME_INCOMPLETE)
            continue;
        start = end + 1;
        if (choose(choices, 8) == 1) {
            Settings variant = choose_settings(choices);
            Request again = {
                .inputs = &(Input){.name = "again", .text = entry}, .count = 1, .is_entry = true};

            variant.scheme = session->settings.scheme;
            variant.heap = choose_heap(choices);
            variant.heap.chunks = session->settings.heap.chunks;
            session_run_and_undo(session, &again, &variant, session->machine.channels.host);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    String input = {(const char *)data, size};
    uint64_t choices = choices_for(input);
    Settings settings = choose_settings(&choices);
    Traffic traffic = {0};

    settings.heap = choose_heap(&choices);
    settings.scheme = choose_scheme(&choices);

    Session *session = session_new(
        &settings,
        (Host){.read = read_numbers, .write = fill_disk, .message = count_message, .context = &traffic}, NULL,
        NULL);
    Painter painter;

    require(session);
    if (choose(&choices, 4) == 0)
        watch(session, &painter);
    if (choose(&choices, 8) == 0)
        run_entries(session, input, &choices);
    else
        run(session, input, (Request){.keeps = choose(&choices, 8) == 0});
    session_free(session);
    return 0;
}
