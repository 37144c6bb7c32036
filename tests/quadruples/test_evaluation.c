/* The quadruples of a program, when they are run, print what the interpreter prints.
 * SEEDS=1000-5000 chooses other random programs than the usual ones, and SEEDS=7 just one. */
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "generator/generator.h"
#include "quadruples/evaluator.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

/* The listing has no run-time checks. So after a fault or a limit, only the output before it must agree.
 * Returns whether both ran to the end. */
static bool check_agreement(const char *name, const char *program, const char *option)
{
    Result expected = ALGOL60(program, option, "--max-steps=100000", "-");
    Result listing = ALGOL60(program, option, "--quadruples", "--format=json", "-");
    Memory memory = {0};
    Arena arena = {.memory = &memory};
    Text out = {.arena = &arena};

    if (listing.status != 0)
        fail_msg("%s, %s: %s", name, option, listing.err);

    const char *failure =
        evaluate_quadruples(listing.out, &out, expected.status ? expected.out_length : SIZE_MAX);
    const char *found = text_chars(&out);
    size_t same = 0;
    while (expected.out[same] && expected.out[same] == found[same])
        same++;

    bool is_too_long = failure && strcmp(failure, TOO_MANY_STEPS) == 0 && !found[same];
    if (!is_too_long && (expected.out[same] || (expected.status == 0 && (failure || found[same])))) {
        same = same > 100 ? same - 100 : 0;
        fprintf(stderr, "%s\n", program);
        fail_msg("%s, %s: the interpreter (status %d) prints\n%.300s\nbut the quadruples (%s) print\n%.300s",
                 name, option, expected.status, expected.out + same, failure ? failure : "ended",
                 found + same);
    }
    memory_free_all(&memory);
    return expected.status == 0 && !is_too_long;
}

static const char *const modes[] = {"--pass=name", "--pass=value", "--pass=reference", "--pass=value-result",
                                    "--pass=result"};

static void check_files(const char *pattern)
{
    glob_t paths;

    assert_int_equal(glob(pattern, 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *program = file_text(paths.gl_pathv[i], NULL);

        assert_true(check_agreement(paths.gl_pathv[i], program, modes[0]));
        for (size_t j = 1; j < COUNT_OF(modes); j++) {
            if (is_in_sample("another mode") && ALGOL60(program, modes[j], "--check", "-").status == 0)
                check_agreement(paths.gl_pathv[i], program, modes[j]);
        }
    }
    globfree(&paths);
}

static void the_examples_agree(void **state)
{
    (void)state;
    check_files("examples/*.alg");
    check_files("examples/passing/*.alg");
}

static void the_hard_cases_agree(void **state)
{
    const char *program = file_text("tests/quadruples/hard-cases.alg", NULL);

    (void)state;
    assert_true(check_agreement("hard-cases.alg", program, modes[0]));
    assert_true(check_agreement("hard-cases.alg", program, "--blocks=records"));
}

/* The generator also writes mode clauses that the listing does not cover. They become covered ones. */
static const char *with_covered_modes(Arena *arena, const char *program)
{
    static const char *const changes[][2] = {{"need ", "name "}};
    Text text = {.arena = arena};

    while (*program) {
        size_t i = 0;

        while (i < COUNT_OF(changes) && strncmp(program, changes[i][0], strlen(changes[i][0])) != 0)
            i++;
        if (i == COUNT_OF(changes)) {
            text_add_bytes(&text, program++, 1);
        } else {
            text_add(&text, changes[i][1]);
            program += strlen(changes[i][0]);
        }
    }
    return text_chars(&text);
}

static void random_programs_agree(void **state)
{
    const char *const options[] = {modes[0], modes[1],           modes[2],
                                   modes[3], "--blocks=records", "--record=links"};
    Seeds seeds = seeds_up_to(60);
    uint64_t ended = 0;
    Memory memory = {0};
    Arena arena = {.memory = &memory};

    (void)state;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        ended += check_agreement(formatted("SEEDS=%" PRIu64, seed),
                                 with_covered_modes(&arena, generate_program(&arena, seed, false)),
                                 options[seed % COUNT_OF(options)]);
        arena_clear(&arena);
    }
    print_message("%" PRIu64 " of %" PRIu64 " programs ran to the end\n", ended,
                  seeds.last - seeds.first + 1);
    if (seeds.are_usual)
        assert_true(ended > seeds.last / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_agree),
        cmocka_unit_test(the_hard_cases_agree),
        cmocka_unit_test(random_programs_agree),
    };

    return RUN_TESTS(tests);
}
