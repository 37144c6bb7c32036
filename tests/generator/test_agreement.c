/* Fast, plain and probed runs of a random program must agree in output, messages and outcome. If it has
 * objects, they must agree under every collector too. Every third program has them.
 * SEEDS=1000-5000 chooses other programs than the usual ones, and SEEDS=7 just one. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "generator/generator.h"
#include "session/session.h"
#include "support/sweep.h"
#include "support/testing.h"

enum { STEP_LIMIT = 5000, MEMORY = 32 << 20, SCOPE_RULES = 3, VARIANTS = MODE_COUNT * SCOPE_RULES };

typedef struct {
    Arena arena;
    uint64_t seed;
    const char *program;
    size_t outcomes[OUTCOME_INTERRUPTED + 1];
} Trial;

typedef struct {
    Text text;
    Outcome outcome;
} Transcript;

typedef struct {
    Observer observer;
    size_t events;
} Counter;

static int record_output(void *context, const char *bytes, size_t length)
{
    text_add_bytes(context, bytes, length);
    return 0;
}

static void record_message(void *context, const char *text)
{
    if (!strstr(text, " warning: "))
        text_add(context, text);
}

static void count_event(Observer *observer, const Event *event)
{
    (void)event;
    ((Counter *)observer)->events++;
}

static Transcript run(Trial *trial, Settings settings)
{
    Transcript transcript = {.text.arena = &trial->arena};
    Host host = {.write = record_output, .message = record_message, .context = &transcript.text};
    Session *session = session_new(&settings, host, NULL, NULL);
    Input input = {.name = "random.alg", .text = string_of(trial->program)};
    Counter counter = {.observer.notice = count_event};

    assert_non_null(session);
    if (settings.is_probed)
        session_add_observer(session, &counter.observer);
    /* Code that is kept for the REPL is built with fewer assumptions. */
    transcript.outcome =
        session_run(session, &(Request){.inputs = &input, .count = 1, .keeps = trial->seed % 8 == 0});
    session_free(session);
    assert_int_equal(counter.events > 0, settings.is_probed);
    return transcript;
}

static void give_up(const Trial *trial, const Settings *settings, const char *why)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", trial->program);
    fail_msg("SEEDS=%" PRIu64 ", --pass=%s --scope=%s --binding=%s: %s", trial->seed,
             mode_name(settings->pass), settings->dynamic_scope ? "dynamic" : "static",
             settings->binds_shallow ? "shallow" : "deep", why);
}

static void expect_same(Trial *trial, const Transcript *plain, Settings settings, const char *kind)
{
    Transcript other = run(trial, settings);
    const char *expected = text_chars(&plain->text), *found = text_chars(&other.text);
    size_t same = 0;

    if (other.outcome == plain->outcome && strcmp(expected, found) == 0)
        return;
    while (expected[same] && expected[same] == found[same])
        same++;
    same = same > 100 ? same - 100 : 0;
    give_up(trial, &settings,
            arena_format(&trial->arena, "\nthe plain run, status %d:\n%.350s\nthe %s run, status %d:\n%.350s",
                         outcome_status(plain->outcome), expected + same, kind, outcome_status(other.outcome),
                         found + same));
}

/* The heap collects and moves at each allocation, so a root that is missed shows at once. */
static void compare_collectors(Trial *trial, const Transcript *plain, Settings settings)
{
    for (Collector collector = 0; collector <= COLLECT_COPY; collector++) {
        settings.heap =
            (HeapOptions){.collector = collector, .fit = (Fit)(trial->seed % FIT_FIXED), .is_stressed = true};
        settings.no_fuse = true;
        expect_same(trial, plain, settings,
                    arena_format(&trial->arena, "plain %s", collector_name(collector)));
        settings.no_fuse = false;
        expect_same(trial, plain, settings,
                    arena_format(&trial->arena, "fast %s", collector_name(collector)));
    }
}

static void compare_runs(Trial *trial, uint64_t variant)
{
    Settings settings = {.pass = (Mode)(variant % MODE_COUNT),
                         .dynamic_scope = variant / MODE_COUNT > 0,
                         .binds_shallow = variant / MODE_COUNT > 1,
                         .no_fuse = true,
                         .max_memory = MEMORY,
                         .max_steps = STEP_LIMIT};
    Transcript plain = run(trial, settings);

    trial->outcomes[plain.outcome]++;
    if (plain.outcome == OUTCOME_REJECTED)
        give_up(trial, &settings, text_chars(&plain.text));
    settings.no_fuse = false;
    settings.is_probed = true;
    expect_same(trial, &plain, settings, "probed");
    settings.is_probed = false;
    expect_same(trial, &plain, settings, "fast");
    if (trial->seed % 3 == 0)
        compare_collectors(trial, &plain, settings);
    /* Counting steps puts other nodes into the fast tree. */
    settings.max_steps = 0;
    if (plain.outcome != OUTCOME_LIMIT)
        expect_same(trial, &plain, settings, "fast and unlimited");
}

static void runs_agree(void **state)
{
    Seeds seeds = seeds_up_to(300);
    Memory memory = {0};
    Trial trial = {.arena.memory = &memory};

    (void)state;
    for (trial.seed = seeds.first; trial.seed <= seeds.last; trial.seed++) {
        alarm(120); /* a wrongly built loop may never end */
        trial.program = generate_program(&trial.arena, trial.seed, trial.seed % 3 == 0);
        compare_runs(&trial, 0);
        compare_runs(&trial, 1 + trial.seed % (VARIANTS - 1));
        arena_clear(&trial.arena);
    }

    size_t ended = trial.outcomes[OUTCOME_DONE], faulted = trial.outcomes[OUTCOME_FAULT];
    print_message("%zu ended, %zu faulted, %zu reached the limit\n", ended, faulted,
                  trial.outcomes[OUTCOME_LIMIT]);
    /* Programs that all faulted at once, or never, would prove little. */
    if (seeds.are_usual)
        assert_true(ended > seeds.last / 2 && faulted > seeds.last / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs_agree)};

    return RUN_TESTS(tests);
}
