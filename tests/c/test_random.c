/* A random C program must give the same output on both trees, and with and without the checks.
 * SEEDS=1000-5000 chooses other programs than the usual ones. With PEER=gcc, each program is also compared
 * with what that compiler makes of it, for x86-64 and with -m32. */
#include <inttypes.h>
#include <stdlib.h>

#include "c/generator.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

static void expect_same(uint64_t seed, const char *path, Result ours, Result other, const char *how)
{
    if (other.status != ours.status || strcmp(other.out, ours.out) != 0 || *ours.err || *other.err)
        fail_msg("SEEDS=%" PRIu64 " differs under %s:\n%s%s%s", seed, how, ours.err, other.err,
                 file_text(path, NULL));
}

static Result run_peer(const char *path, const char *size)
{
    const char *binary = scratch_path("random");
    Result compiled =
        run_command("", (const char *const[]){getenv("PEER"), "-std=c99", "-pedantic-errors", size, "-msse2",
                                              "-mfpmath=sse", path, "-o", binary, NULL});

    return compiled.status ? compiled : run_command("", (const char *const[]){binary, NULL});
}

static void runs_agree(void **state)
{
    Seeds seeds = seeds_up_to(80);
    uint32_t digest = 0;

    (void)state;
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        Arena arena = {.memory = &(Memory){.exhausted = abort}};
        const char *path = scratch_file("random.c", generate_c(&arena, seed));
        const char *model = seed % 2 ? "--data-model=lp64" : "--data-model=i386";
        Result ours = ALGOL60("", model, path);

        arena_clear(&arena);
        expect_same(seed, path, ours, ALGOL60("", model, "--no-fuse", path), "--no-fuse");
        expect_same(seed, path, ours, ALGOL60("", model, "--unchecked", path), "--unchecked");
        if (getenv("PEER"))
            expect_same(seed, path, ours, run_peer(path, seed % 2 ? "-m64" : "-m32"), getenv("PEER"));
        for (const char *byte = ours.out; *byte; byte++)
            digest = digest * 31 + (uint8_t)*byte;
    }
    /* That of the same programs under gcc 12. After a change of the generator, run with PEER and renew it. */
    if (seeds.are_usual)
        assert_int_equal(digest, 0xD0B3625A);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs_agree)};

    return RUN_TESTS(tests);
}
