/* With limits on steps, time, output and memory, no program and no input can hold a run up. */
#include <stdio.h>

#include "base/attributes.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

static void assert_limit(Result result, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, 3);
}

static Result in_shell(const char *script, const char *program)
{
    return run_command("", (const char *const[]){"sh", "-c", script, algol60_path(),
                                                 scratch_file("limit.alg", program), NULL});
}

static void calls_in_bounds_count_as_steps(void **state)
{
    (void)state;
    skip_if_sampled();
    assert_limit(ALGOL60("begin integer procedure f(n); value n; integer n;"
                         " begin integer array a[1:if n = 0 then 0 else f(n - 1) + f(n - 1)]; end; f(60) end",
                         "--max-steps=10", "-"),
                 "stopped at the limit of 10 steps");
}

/* Each text takes seconds to read, and --check never comes to a run. */
static void time_stops_the_reading_of_a_program(void **state)
{
    static const char write_long[] =
        "{ echo begin; yes 'comment a;' | head -n 3000000; echo end; } > \"$1\" && ";
    static const char write_long_pl0[] =
        "{ echo 'var i; begin'; yes 'i := 1;' | head -n 3000000; echo end.; } > \"$1\" && ";

    (void)state;
    assert_limit(in_shell(formatted("%s\"$0\" --check --max-time=0.02 \"$1\"", write_long), ""),
                 "stopped at the time limit of 0.02 s");
    assert_limit(
        in_shell(formatted("%s\"$0\" --check --source=pl0 --max-time=0.02 \"$1\"", write_long_pl0), ""),
        "stopped at the time limit of 0.02 s");
}

/* With quadratic time these would take hours. */
static void long_runs_of_one_word_are_rejected(void **state)
{
    static const char *const words[] = {"and", "eop", "go", "result"};

    (void)state;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        const char *command =
            formatted("yes %s | head -n %d | tr '\\n' ' ' > \"$1\" && \"$0\" --max-time=100 \"$1\"", words[i],
                      sampled(200000));

        assert_int_equal(in_shell(command, "").status, 2);
    }
}

static void time_stops_every_kind_of_waiting(void **state)
{
    static const char *const endless[] = {
        "begin L: goto L end",
        "begin integer i; integer array a[1:100000]; procedure p(b); value b; integer array b; ; for i := 1 "
        "while true do p(a) end",
        "begin integer procedure f(n); value n; integer n; f := if n = 0 then 0 else f(n - 1) + f(n - 1); "
        "f(99) end",
    };
    static const char reader[] = "begin integer i; ininteger(0, i) end",
                      message[] = "stopped at the time limit of 0.1 s";

    (void)state;
    for (size_t i = 0; i < sizeof endless / sizeof *endless; i++) {
        assert_limit(ALGOL60(endless[i], "--max-time=0.1", "-"), message);
        assert_limit(ALGOL60(endless[i], "--max-time=0.1", "--no-fuse", "-"), message);
    }
    assert_limit(in_shell("yes '' | \"$0\" --max-time=0.1 \"$1\"", reader), message);
    /* The program holds both ends of the pipe, so the input never comes and never ends. */
    assert_limit(in_shell("mkfifo \"$1.pipe\" && exec \"$0\" --max-time=0.1 \"$1\" <> \"$1.pipe\"", reader),
                 message);
    assert_limit(in_shell("exec \"$0\" --max-time=0.1 --html=\"$1.html\" \"$1\" <> \"$1.pipe\"", reader),
                 message);
    assert_limit(
        in_shell("exec \"$0\" --max-time=0.1 \"$1\" > /dev/null", "begin L: SPACE(1000000); goto L end"),
        message);
    assert_contains(
        ALGOL60(endless[2], "--max-time=0.1", "--max-steps=99999999999", "--compare=name,value", "-").out,
        message);
    assert_int_equal(ALGOL60("begin end", "--max-time=0", "-").status, 2);
}

static void output_is_cut_at_its_limit(void **state)
{
    static const char flood[] = "begin L: outstring(1, \"abc\"); goto L end";
    Result result = ALGOL60(flood, "--max-output=7", "-");

    (void)state;
    assert_limit(result, "stopped at the output limit of 7 bytes");
    assert_string_equal(result.out, "abcabca");
    assert_int_equal(ALGOL60("begin outstring(1, \"abc\") end", "--max-output=3", "-").status, 0);
    assert_limit(
        in_shell("FILE_2=\"$1.out\" \"$0\" --max-output=1K \"$1\"", "begin L: outinteger(2, 1); goto L end"),
        "output limit of 1K");
    assert_int_equal(strlen(file_text(scratch_path("limit.alg.out"), NULL)), 1024);
    assert_contains(ALGOL60(flood, "--max-output=7", "--compare=name,value", "-").out,
                    "output limit of 7 bytes");
}

static void views_count_against_the_output_limit(void **state)
{
    static const char busy[] =
        "begin integer i; procedure p; i := i + 1; for i := 1 step 1 until 9000 do p end";
    static const char *const views[] = {"--trace", "--stack-at=p", "--calls"};

    (void)state;
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        Result result = ALGOL60(busy, "--max-output=4K", views[i], "-");

        assert_contains(result.err, "output limit");
        assert_int_equal(result.status, 3);
        assert_in_range(strlen(result.err), 1, 4096 + 600); /* the message is not counted */
        assert_int_equal(ALGOL60("begin procedure p; ; p end", "--max-output=4K", views[i], "-").status, 0);
    }
}

static const char *repeated_file(const char *start, const char *line, int times, const char *end)
{
    const char *path = scratch_path("long.alg");
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(start, file);
    for (int i = 0; i < times; i++)
        fputs(line, file);
    fputs(end, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void the_trees_have_a_limit_and_stay_small(void **state)
{
    (void)state;
    assert_limit(
        ALGOL60("", "--max-memory=1M", repeated_file("begin integer i;\n", "i:=i+1;\n", 1000000, "end")),
        "long.alg: the program is too large: it takes more than 64M");
#ifndef ADDRESS_SANITIZED
    /* 1 KB a line would pass 64M here. */
    assert_string_equal(ALGOL60("", "--max-memory=1M",
                                repeated_file("begin integer i;\n", "i:=i+1;\n", 65536, "print(i) end"))
                            .out,
                        "i = 65536\n");
#endif
}

/* Each of these would run into the limit of steps, or of the test's time, if its searches started afresh. */
static void searches_by_name_are_remembered(void **state)
{
#ifdef ADDRESS_SANITIZED
    const int depth = 25000; /* its calls take more of the stack, which is limited to 48M */
#else
    const int depth = 40000;
#endif
    const char *walk =
        formatted("begin integer a, b, c, d, e, total; procedure walk(n); value n; integer n;"
                  " begin a := b := c := n; if n < %d then walk(n + 1); d := e := n; total := total + 1 end;"
                  " walk(1); outinteger(1, total) end",
                  depth);

    (void)state;
    assert_string_equal(ALGOL60(walk, "--scope=dynamic", "-").out, formatted("%d ", depth));
    assert_string_equal(
        ALGOL60("begin integer c; procedure f(n, x); value n; integer n, x;"
                " if n > 0 then begin x := x + 1; f(n - 1, x) end; f(1000, c); outinteger(1, c) end",
                "--pass=macro", "--max-steps=10000", "-")
            .out,
        "1000 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_in_bounds_count_as_steps),
        cmocka_unit_test(time_stops_the_reading_of_a_program),
        cmocka_unit_test(long_runs_of_one_word_are_rejected),
        cmocka_unit_test(time_stops_every_kind_of_waiting),
        cmocka_unit_test(output_is_cut_at_its_limit),
        cmocka_unit_test(views_count_against_the_output_limit),
        cmocka_unit_test(the_trees_have_a_limit_and_stay_small),
        cmocka_unit_test(searches_by_name_are_remembered),
    };

    return RUN_TESTS(tests);
}
