/* No record, kind of block, heap or way of access changes what a program prints, under any mode or scope
 * rule. */
#include <glob.h>
#include <stdlib.h>

#include "generator/generator.h"
#include "session/session.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

enum { STEP_LIMIT = 3000, RANDOM_PROGRAMS = 60, SCOPE_RULES = 3 };

static const char *const records[] = {
    "blocks",
    "simple",
    "links",
    "display",
    "pl0",
    "sebesta",
    "dragon",
    "dragon-display",
    "ustc",
    "count,formals,return,sp,old-sp,state,display,locals",
    "locals,temporaries,result,saved-display,formals,top,return,old-top,old-sp",
    "temporaries,display,locals,old-sp,result,return,formals",
};

typedef struct {
    Text text;
    Outcome outcome;
    bool blames_scheme;
} Transcript;

static int record_output(void *context, const char *bytes, size_t length)
{
    text_add_bytes(&((Transcript *)context)->text, bytes, length);
    return 0;
}

/* Only the message itself: the chain of calls also has the blocks, if they are records. */
static void record_message(void *context, const Diag *diag)
{
    Transcript *transcript = context;

    transcript->blames_scheme |= strstr(diag->message, "can run it") != NULL;
    text_format(&transcript->text, "[%u: %s]", diag->span.start, diag->message);
}

static Transcript run(Arena *arena, const char *program, Settings settings)
{
    Transcript transcript = {.text.arena = arena};
    Host host = {.write = record_output, .report = record_message, .context = &transcript};
    Session *session = session_new(&settings, host, NULL, NULL);
    Input input = {.name = "program.alg", .text = string_of(program)};

    assert_non_null(session);
    transcript.outcome = session_run(session, &(Request){.inputs = &input, .count = 1});
    session_free(session);
    return transcript;
}

static void choose_storage(Settings *settings, size_t choice)
{
    bool is_in_heap = choice == 0 && !scheme_has(&settings->scheme, PART_SAVED_DISPLAY);

    settings->scheme.storage = is_in_heap ? HEAP_STORAGE : STACK_STORAGE;
    settings->scheme.has_shallow_access = choice > 2;
}

/* Returns how many schemes accepted the program. `variant` chooses the mode, the scope rule and the probes.
 */
static size_t check_program(const char *name, const char *program, size_t variant)
{
    Memory memory = {0};
    Arena arena = {.memory = &memory};
    Settings settings = {.pass = (Mode)(variant % MODE_COUNT),
                         .dynamic_scope = variant / MODE_COUNT % SCOPE_RULES > 0,
                         .binds_shallow = variant / MODE_COUNT % SCOPE_RULES > 1,
                         .files = FILES_REFUSED,
                         .max_memory = 8 << 20,
                         .max_steps = STEP_LIMIT};
    Transcript expected = run(&arena, program, settings);
    size_t accepted = 0;

    for (size_t i = 1; i < 2 * COUNT_OF(records) && expected.outcome != OUTCOME_REJECTED; i++) {
        assert_null(scheme_read_record(&arena, records[i / 2], &settings.scheme.record));
        settings.scheme.blocks_are_records = i % 2;
        settings.is_probed = settings.tells_steps = (i + variant) % 3 == 0;
        choose_storage(&settings, (i + variant) % 5);

        Transcript found = run(&arena, program, settings);
        bool ran_out_of_memory =
            strstr(text_chars(&expected.text), "memory limit") && found.outcome == OUTCOME_LIMIT;
        if (found.blames_scheme) {
            assert_string_equal(records[i / 2], "simple");
        } else if (!ran_out_of_memory && strcmp(text_chars(&found.text), text_chars(&expected.text)) != 0) {
            fail_msg("%s, variant %zu, --record=%s --blocks=%s --storage=%s --access=%s:\n%.400s\ninstead "
                     "of\n%.400s",
                     name, variant, records[i / 2], i % 2 ? "records" : "shared",
                     scheme_storage(&settings.scheme)->name,
                     settings.scheme.has_shallow_access ? "shallow" : "deep", text_chars(&found.text),
                     text_chars(&expected.text));
        }
        accepted += !found.blames_scheme;
    }
    memory_free_all(&memory);
    return accepted;
}

static void written_programs_print_the_same(void **state)
{
    static const char *const patterns[] = {"examples/*.alg", "examples/passing/*.alg",
                                           "tests/passing/exercises/*.alg", "tests/language/stack/*.test",
                                           "tests/language/rulings/*.test"};
    size_t tried = 0, accepted = 0;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t paths;

        assert_int_equal(glob(patterns[i], 0, NULL, &paths), 0);
        for (size_t j = 0; j < paths.gl_pathc; j++) {
            if (!is_in_sample("a written program"))
                continue;
            tried++;
            accepted += check_program(paths.gl_pathv[j], file_text(paths.gl_pathv[j], NULL), 0);
            accepted += check_program(paths.gl_pathv[j], file_text(paths.gl_pathv[j], NULL), 1 + j);
        }
        globfree(&paths);
    }
    /* Some programs are meant to be rejected, but most of the runs must take place. */
    assert_true(accepted > tried * 2 * COUNT_OF(records));
}

/* SEEDS=1-5000 tries more of them. */
static void random_programs_print_the_same(void **state)
{
    Seeds seeds = seeds_up_to(RANDOM_PROGRAMS);
    size_t accepted = 0;
    Memory memory = {0};
    Arena arena = {.memory = &memory};

    (void)state;
    for (size_t seed = seeds.first; seed <= seeds.last; seed++) {
        accepted += check_program(formatted("seed %zu", seed), generate_program(&arena, seed, seed % 3 == 0),
                                  seed % 2 ? 0 : seed / 2);
        arena_clear(&arena);
    }
    assert_true(accepted >= (seeds.last - seeds.first + 1) * (2 * COUNT_OF(records) - 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(written_programs_print_the_same),
        cmocka_unit_test(random_programs_print_the_same),
    };

    return RUN_TESTS(tests);
}
