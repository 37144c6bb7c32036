/* Deep and shallow access give the same output, from other cells and at another cost. */
#include "support/command.h"
#include "support/testing.h"

#define EXAMPLE "examples/storage/7-dynamic.pas"
#define SHALLOW(input, ...) ALGOL60(input, "--scope=dynamic", "--access=shallow", __VA_ARGS__)

/* With --strict, the run has probes and keeps the marks of unassigned cells. */
static void assert_both_print(const char *program, const char *option, const char *output)
{
    const Result results[] = {ALGOL60(program, "--scope=dynamic", "--access=deep", option, "-"),
                              SHALLOW(program, option, "-"), SHALLOW(program, option, "--strict", "-")};

    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        assert_string_equal(results[i].err, "");
        assert_string_equal(results[i].out, output);
    }
}

static void assert_fails(Result result, int status, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

static void the_picture_has_both_cells(void **state)
{
    Result result = SHALLOW("", "--stack-at=show:2", "--trace", EXAMPLE);

    (void)state;
    assert_contains(result.err, "-1 | r               | 0.125   | the r of small");
    assert_contains(result.err, " 4 | saved r         | ?       |\n");
    assert_contains(result.err, "10 | saved r         | 0.25    | the r of Dynamic");
    assert_contains(result.err, "save the old r = 0.25");
    assert_contains(result.err, "restore r = 0.25");
    assert_lacks(result.err, "looked up");
    assert_contains(SHALLOW("", "--stack-at=20", EXAMPLE).err,
                    "-1 | r              | 0.25 | the r of Dynamic");
    assert_both_print(file_text(EXAMPLE, NULL), "--source=pascal", " 0.250 0.125\n 0.250 0.125\n");
}

/* show reads r four times. The program and the two calls of small each declare it. */
static void the_cost_is_searches_or_saves(void **state)
{
    Result result = ALGOL60("", "--scope=dynamic", "--cost", "--format=json", EXAMPLE);
    const char *shallow = strstr(result.out, "\"access\": \"shallow\"");

    (void)state;
    assert_non_null(shallow);
    assert_contains(result.out, "\"searches\": 4, \"saves\": 0");
    assert_contains(shallow, "\"searches\": 0, \"saves\": 3");
    assert_lacks(ALGOL60("", "--cost", EXAMPLE).out, "searches");
}

#define SHOW "begin integer x; procedure show; outinteger(1, x); "

static void a_return_a_block_and_a_jump_restore(void **state)
{
    (void)state;
    assert_both_print(SHOW "procedure p(x); value x; integer x; begin if x < 3 then p(x + 1); show end;"
                           "x := 9; p(1); show end",
                      "--blocks=shared", "3 2 1 9 ");
    for (size_t i = 0; i < 2; i++)
        assert_both_print(SHOW "procedure p(x); value x; integer x;"
                               "  begin begin integer x; x := 5; show; goto out end end;"
                               "x := 1; begin integer x; x := 2; show end; show;"
                               "begin integer x; x := 3; p(4) end; out: show end",
                          i ? "--blocks=records" : "--blocks=shared", "2 1 5 1 ");
}

static void an_actual_keeps_its_own_variable(void **state)
{
    static const char *const modes[][2] = {{"--pass=name", "7 11 11 "},
                                           {"--pass=reference", "7 11 11 "},
                                           {"--pass=value-result", "7 11 11 "},
                                           {"--pass=value", "7 11 1 "}};

    (void)state;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        assert_both_print(SHOW "procedure p(y); integer y;"
                               "  begin integer x; x := 7; y := y + 10; show; outinteger(1, y) end;"
                               "x := 1; p(x); show end",
                          modes[i][0], modes[i][1]);
}

static void access_and_binding_are_independent(void **state)
{
    const char *program = SHOW "procedure run(f); procedure f; begin integer x; x := 2; f end;"
                               "x := 1; run(show) end";

    (void)state;
    assert_both_print(program, "--binding=deep", "1 ");
    assert_both_print(program, "--binding=shallow", "2 ");
}

static void a_saved_cell_keeps_its_type_and_its_mark(void **state)
{
    const char *program = "begin real x; integer y;\n"
                          "procedure p; begin Boolean x; integer y; x := true; y := 1;\nend;\n"
                          "x := 1.5; p; outinteger(1, y) end";
    Result result = SHALLOW(program, "--strict", "--stack-at=3", "--show=variables", "-");

    (void)state;
    assert_contains(result.err, "| x       | true | the x of p");
    assert_contains(result.err, "| saved x | 1.5  | the x of program");
    assert_contains(result.err, "| saved y | ?    | the y of program");
    assert_fails(result, 1, "'y' is read before anything has been assigned to it");
}

static void the_prompt_and_the_debugger_see_each_value(void **state)
{
    const char *debugged =
        SHALLOW(":break 14\n:continue\ntrunc(r * 888)\n:up\ntrunc(r * 888)\n", "--debug", EXAMPLE).out;

    (void)state;
    assert_contains(debugged, "111");
    assert_contains(debugged, "222");
    assert_string_equal(SHALLOW("", "-e", "integer x", "-e", "procedure show; outinteger(1, x)", "-e",
                                "x := 1; begin integer x; x := 2; show end; show", "-e", "show")
                            .out,
                        "2 1 1 ");
}

static void explain_says_where_the_value_is_now(void **state)
{
    const char *out = SHALLOW(":break 14\n:continue\n:explain r\n:up\n:explain r\n", "--debug", EXAMPLE).out;

    (void)state;
    assert_contains(out, "address   -1, in the static area");
    assert_contains(out, "address   10, where a newer variable of this name has saved it");
    assert_lacks(out, "+ offset");
}

/* The x of the program changes twice: in a saving cell through y, and then in the static cell. */
static void a_watchpoint_follows_its_variable(void **state)
{
    static const char *const starts[] = {":break 7\n:continue\n", ":break 4\n:continue\n:up\n"};
    const char *path = scratch_file("watched.alg", "begin integer x;\n"
                                                   "  procedure q(y); integer y;\n"
                                                   "  begin integer x; x := 30;\n"
                                                   "    y := 2; x := 40\n"
                                                   "  end;\n"
                                                   "  x := 1;\n"
                                                   "  q(x);\n"
                                                   "  x := 3\n"
                                                   "end\n");

    (void)state;
    for (size_t i = 0; i < 2; i++) {
        const char *out =
            SHALLOW(formatted("%s:watch x\n:continue\n:continue\n:continue\n:continue\n", starts[i]),
                    "--debug", path)
                .out;

        assert_contains(out, "x changed from 1 to 2");
        assert_contains(out, "x changed from 2 to 3");
        assert_lacks(out, "to 30");
        assert_lacks(out, "to 40");
    }

    const char *inner = SHALLOW(":break 4\n:continue\n:watch x\n:continue\n:continue\n", "--debug", path).out;
    assert_contains(inner, "x changed from 30 to 40");
    assert_contains(inner, "x is gone");
    assert_lacks(inner, "from 40");
}

static void a_comparison_at_the_prompt_may_change_the_scope(void **state)
{
    Result result =
        SHALLOW("integer x\nprocedure show; outinteger(1, x)\n"
                "procedure p(x); value x; integer x; show\nx := 1\n:compare=static,dynamic p(2)\np(3)\n",
                "-i");

    (void)state;
    assert_contains(result.out, "static    1");
    assert_contains(result.out, "dynamic   2");
    assert_contains(result.out, "3 ");
}

static void a_saved_session_opens(void **state)
{
    const char *path = scratch_path("shallow.session");

    (void)state;
    SHALLOW(formatted("integer x\nprocedure show; outinteger(1, x)\nx := 41\n:save %s\n", path), "-i");
    assert_contains(SHALLOW(formatted(":load %s\nshow; begin integer x; x := 2; show end\n", path), "-i").out,
                    "41 2 ");
}

static void what_cannot_work_is_refused(void **state)
{
    (void)state;
    assert_fails(ALGOL60("begin end", "--access=shallow", "-"), 2, "--access needs --scope=dynamic");
    assert_fails(SHALLOW("begin end", "--storage=heap", "-"), 2, "needs --storage=stack");
    assert_fails(SHALLOW("begin end", "--storage=static", "-"), 2, "needs --storage=stack");
    assert_fails(
        SHALLOW("program t; var x: integer; p: ^integer; begin p := @x end.", "--source=pascal", "-"), 1,
        "'x' shares its cell with all variables of its name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_has_both_cells),
        cmocka_unit_test(the_cost_is_searches_or_saves),
        cmocka_unit_test(a_return_a_block_and_a_jump_restore),
        cmocka_unit_test(an_actual_keeps_its_own_variable),
        cmocka_unit_test(access_and_binding_are_independent),
        cmocka_unit_test(a_saved_cell_keeps_its_type_and_its_mark),
        cmocka_unit_test(the_prompt_and_the_debugger_see_each_value),
        cmocka_unit_test(a_comparison_at_the_prompt_may_change_the_scope),
        cmocka_unit_test(explain_says_where_the_value_is_now),
        cmocka_unit_test(a_watchpoint_follows_its_variable),
        cmocka_unit_test(a_saved_session_opens),
        cmocka_unit_test(what_cannot_work_is_refused),
    };

    return RUN_TESTS(tests);
}
