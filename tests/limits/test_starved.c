/* The whole command, with each of its allocations refused in turn. It must say so, or do without.
 * Under LeakSanitizer a leak changes the exit status. */
#include <libgen.h>
#include <stdbool.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

/* A page takes thousands of allocations of the same few kinds, so it gets only a sample. */
enum { MOST_RUNS = 150 };

static const char *starved, *program, *view;

/* Whether the text has one of the lines that the command prints for lack of memory. */
static bool complains(const char *text)
{
    static const char *const complaints[] = {"algol60: fault: the system has no more memory to give\n",
                                             "algol60: error: the system has no more memory to give\n"};

    for (size_t i = 0; i < sizeof complaints / sizeof *complaints; i++) {
        if (strstr(text, complaints[i]))
            return true;
    }
    return false;
}

static void starve(const char *input, const char *const *words)
{
    setenv("REFUSED", "0", 1);
    scratch_file("view", "old");

    Result usual = run_command(input, words);
    const char *usual_view = file_text(view, NULL);
    unsigned long count = strtoul(file_text(scratch_path("tally"), NULL), NULL, 10);

    assert_int_equal(usual.status, 0);
    assert_true(count > 5);
    for (unsigned long refused = 1; refused <= count; refused += 1 + count / MOST_RUNS) {
        if (!is_in_sample(program))
            continue;
        setenv("REFUSED", formatted("%lu", refused), 1);
        scratch_file("view", "old");

        Result result = run_command(input, words);
        const char *written = file_text(view, NULL);
        bool has_said_so = complains(result.err) && (result.status != 0 || *input); /* the prompt goes on */
        bool has_done_without = result.status == 0 && strcmp(result.out, usual.out) == 0 &&
                                strcmp(result.err, usual.err) == 0 && strcmp(written, usual_view) == 0;
        bool is_whole = strcmp(written, "old") == 0 || strcmp(written, usual_view) == 0;

        if (result.status > 3 || !(has_said_so || has_done_without) || !is_whole)
            fail_msg("%s, allocation %lu of %lu: status %d, the file has \"%.20s\"\n%s", words[1], refused,
                     count, result.status, written, result.err);
    }
}

#define STARVE(input, ...) starve(input, (const char *const[]){starved, __VA_ARGS__, NULL})

static void a_run(void **state)
{
    (void)state;
    STARVE("", "--encoding=Latin-1", program);
    STARVE("", "--trace", program);
}

static void views_as_text(void **state)
{
    (void)state;
    STARVE("", "--layout", "-o", view, program);
    STARVE("", "--stack-at=p", "--calls", program);
    STARVE("", "--compare=name,value", "-o", view, program);
}

static void views_as_json(void **state)
{
    (void)state;
    STARVE("", "--layout", "--format=json", program);
    STARVE("", "--stack-at=p", "--format=json", "-o", view, program);
    STARVE("", "--calls", "--format=json", "-o", view, program);
    STARVE("", "--compare=name,value", "--format=json", program);
}

static void pictures(void **state)
{
    (void)state;
    STARVE("", "--stack-at=p", "--format=svg", "-o", view, program);
    STARVE("", formatted("--html=%s", view), program);
}

static void the_repl(void **state)
{
    (void)state;
    STARVE("integer n\nprocedure p(x);\n  x := 2;\np(n); n\n:stack\n:compare p(n)\n", "--color=never");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run),    cmocka_unit_test(views_as_text), cmocka_unit_test(views_as_json),
        cmocka_unit_test(pictures), cmocka_unit_test(the_repl),
    };

    (void)argc;
    starved = formatted("%s/starved", dirname(argv[0]));
    program = scratch_file("p.alg", "begin integer n; procedure p(x); integer x; x := 2; p(n); print(n) end");
    view = scratch_path("view");
    setenv("TALLY", scratch_path("tally"), 1);
    return RUN_TESTS(tests);
}
