/* A random Pascal program must give the same output and the same fault on both trees, under other records,
 * in a heap, with shallow access and under the collectors. SEEDS=1000-5000 chooses other programs than the
 * usual ones. With FPC=fpc, each program is also compared with Free Pascal. */
#include <inttypes.h>
#include <stdlib.h>

#include "pascal/generator.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

static void expect_same(uint64_t seed, const char *path, Result plain, const char *option,
                        const char *another)
{
    Result other = ALGOL60("", option, another, path);

    if (other.status != plain.status || strcmp(other.out, plain.out) != 0 ||
        strcmp(other.err, plain.err) != 0)
        fail_msg("SEEDS=%" PRIu64 " differs under %s %s:\n%s\n%s%s", seed, option, another,
                 file_text(path, NULL), plain.err, other.err);
}

/* Returns false if Free Pascal refuses the program, as it does when it finds an overflow among constants. */
static bool agrees_with_fpc(uint64_t seed, const char *path, Result ours)
{
    if (run_command("", (const char *const[]){getenv("FPC"), "-Mobjfpc", "-Cr", "-Co", path, NULL}).status !=
        0)
        return false;

    Result theirs = run_command("", (const char *const[]){scratch_path("random"), NULL});
    if ((theirs.status != 0) != (ours.status != 0) || strcmp(theirs.out, ours.out) != 0)
        fail_msg("SEEDS=%" PRIu64 " differs from Free Pascal:\n%s\n%s%s---\n%s%s", seed,
                 file_text(path, NULL), ours.out, ours.err, theirs.out, theirs.err);
    return true;
}

static void runs_agree(void **state)
{
    static const char *const others[] = {"--record=blocks",      "--record=dragon-display", "--collect=count",
                                         "--collect=mark-sweep", "--collect=compact",       "--collect=copy"};
    Seeds seeds = seeds_up_to(120);
    size_t ended = 0, compared = 0;

    (void)state;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        Arena arena = {.memory = &(Memory){.exhausted = abort}};
        const char *path = scratch_file("random.pas", generate_pascal(&arena, seed));
        const char *pass = seed % 2 ? "--pass=reference" : "--pass=value-result";
        Result plain = ALGOL60("", "--no-fuse", path);

        arena_clear(&arena);
        if (plain.status > 1)
            fail_msg("SEEDS=%" PRIu64 ":\n%s\n%s", seed, file_text(path, NULL), plain.err);
        ended += plain.status == 0;
        expect_same(seed, path, plain, "--pass=value", "--");
        expect_same(seed, path, plain, others[seed % COUNT_OF(others)], "--");
        expect_same(seed, path, ALGOL60("", "--no-fuse", pass, path), pass, "--");
        if (seed % 3 == 0)
            expect_same(seed, path, plain, "--storage=heap", "--");
        if (seed % 3 == 1)
            expect_same(seed, path, ALGOL60("", "--scope=dynamic", path), "--scope=dynamic",
                        "--access=shallow");
        compared += getenv("FPC") && agrees_with_fpc(seed, path, plain);
    }
    print_message("%zu ended without a fault; %zu were compared with Free Pascal\n", ended, compared);
    /* Programs that all faulted, or none, would prove little. */
    if (seeds.are_usual)
        assert_true(ended > seeds.last / 2 && ended < seeds.last);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs_agree)};

    return RUN_TESTS(tests);
}
