/* --trace: what it says of each kind of event, and that it keeps up with the run. */
#include "support/command.h"
#include "support/testing.h"

static Result run(const char *option, const char *body)
{
    return ALGOL60("", "--trace", option, scratch_file("p.alg", formatted("begin %s end", body)));
}

static const char *trace(const char *option, const char *body)
{
    Result result = run(option, body);

    assert_int_equal(result.status, 0);
    return result.err;
}

static const char *exercise(const char *option, const char *name)
{
    return ALGOL60("", "--trace", option, formatted("tests/passing/exercises/%s.alg", name)).err;
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0, length = strlen(part);

    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

static const char *three_actuals(const char *specifications)
{
    return formatted(
        "integer i; integer array a[1:2]; procedure p(x, y, v); %s; i := 2; a[2] := 7; p(a[i], i + 1, a)",
        specifications);
}

static void each_mode_says_how_it_binds(void **state)
{
    static const struct {
        const char *mode, *variable, *expression, *array;
    } bindings[] = {
        {"name", "a[i], evaluated at each use", "i + 1, evaluated at each use", "shared"},
        {"value", "a[i] = 7", "i + 1 = 3", "copied"},
        {"reference", "a[i] → a[2] = 7", "i + 1 → a temporary = 3", "shared"},
        {"value-result", "a[i] → a[2] = 7, to be copied back", "i + 1 = 3, no variable to copy back to",
         "copied, to be copied back"},
        {"result", "a[i] → a[2], starts at 0, to be copied back",
         "i + 1, starts at 0, no variable to copy back to", "starts cleared, to be copied back"},
        {"need", "a[i], evaluated at its first use", "i + 1, evaluated at its first use", "shared"},
        {"macro", "a[i], evaluated at each use", "i + 1, evaluated at each use", "shared"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        const char *mode = bindings[i].mode, *option = formatted("--pass=%s", mode);
        const char *simple = formatted("call p(a[i], i + 1, a)\n        x by %s: %s\n        y by %s: %s\n",
                                       mode, bindings[i].variable, mode, bindings[i].expression);
        const char *specified = trace(option, three_actuals("integer x, y; integer array v;"));

        assert_contains(specified, simple);
        assert_contains(specified, formatted("v by %s: the array a[1:2], %s\n", mode, bindings[i].array));
        assert_contains(trace(option, three_actuals("")), simple);
    }
}

static void other_kinds_of_actual_are_named(void **state)
{
    (void)state;
    assert_contains(exercise("--pass=value", "pass-other-kinds"), "        text: the string \"a\"\n"
                                                                  "        job: the procedure greet\n"
                                                                  "        ways: the switch exits\n"
                                                                  "        way: the label first\n"
                                                                  "        far by value: false\n"
                                                                  "   8    call job(text) → greet\n");
}

static void a_temporary_is_called_one_whoever_makes_it(void **state)
{
    const char *text = exercise("--pass=reference", "pass-formal-procedure");

    (void)state;
    assert_contains(text, "y by reference: x + 1 → a temporary = 3\n");
    assert_contains(text, "y := y + 1, so a temporary becomes 4\n");
}

static void a_call_inside_a_thunk_is_nested_in_it(void **state)
{
    (void)state;
    assert_string_equal(trace("--pass=need", "integer n;\n"
                                             "integer procedure f; f := 5;\n"
                                             "procedure p(x); integer x; n := x + x;\n"
                                             "p(f + 1)"),
                        "   1  enter a block with n\n"
                        "   4  call p(f + 1)\n"
                        "        x by need: f + 1, evaluated at its first use\n"
                        "   3    n := x + x\n"
                        "          x → f + 1 …\n"
                        "   4        call f\n"
                        "   2          f := 5\n"
                        "            return from f with 5\n"
                        "          x → f + 1 = 6, kept from now on\n"
                        "          n becomes 12\n"
                        "      return from p\n");
}

static void a_formal_that_is_passed_on_shows_its_own_actual(void **state)
{
    const char *text = exercise("--pass=name", "pass-passed-on");

    (void)state;
    assert_contains(text, "v by name: u → a, evaluated at each use\n");
    assert_contains(text, "v → a = 3\n");
}

static void variables_of_one_name_are_told_apart(void **state)
{
    (void)state;
    assert_contains(exercise("--pass=name", "pass-macro-capture"), "held of the program becomes 8\n");
    assert_contains(trace("--pass=reference",
                          "integer k; procedure f(n, r); value n; integer n, r;"
                          "begin integer i; if n = 0 then r := 9 else f(0, i) end; f(1, k)"),
                    "r by reference: i of another call of f = ?\n");
    assert_contains(trace("--pass=name", "own integer k; procedure p(x); integer x; x := 1;\n"
                                         "p(k); begin integer k; p(k) end"),
                    "x → k of line 2\n");
}

static void copying_back_is_told(void **state)
{
    (void)state;
    assert_contains(exercise("--pass=value-result", "pass-array-formals"),
                    "copy source back to the array row\n        copy target back to the array row\n");
    assert_int_equal(occurrences(exercise("--pass=value-result", "pass-goto-exit"), "copy account back"), 1);
    assert_contains(ALGOL60("begin procedure p(x); integer x; x := x + 1;"
                            " procedure q; begin integer i; i := 4; p(i) end; q end",
                            "--storage=static", "--pass=value-result", "--trace", "-")
                        .err,
                    "copy x back, so i of q becomes 5\n");
}

static void captures_and_look_ups_name_the_declaration(void **state)
{
    const char *text = exercise("--scope=dynamic", "scope-assignment");

    (void)state;
    assert_contains(exercise("--pass=macro", "pass-macro-chain"),
                    "k is captured by its declaration in inner, at line 6\n");
    assert_contains(text, "answer is looked up and found in client, at line 8\n");
    assert_contains(text, "answer of client becomes 6\n");
}

static void a_jump_closes_what_it_leaves(void **state)
{
    (void)state;
    assert_contains(trace("--pass=name", "integer n; integer procedure f; begin f := 1; goto out end;\n"
                                         "procedure p(x); integer x; n := x; p(f + 1);\n"
                                         "out: n := 2"),
                    "goto out jumps to out at line 3, leaving f and 1 more call\n   3  n := 2\n");
}

static void blocks_and_arrays_are_told_but_hidden_temporaries_are_not(void **state)
{
    (void)state;
    assert_string_equal(trace("--pass=name", "integer k;\n"
                                             "for k := 0, 2 step k until 2 do\n"
                                             "begin array a[1:k, 0:1]; end"),
                        "   1  enter a block with k\n"
                        "   2  for k := 0, 2 step k until 2, so k becomes 0\n"
                        "   3  enter a block with a\n"
                        "   3  array a[1:0, 0:1] has 0 elements\n"
                        "   2  for k := 0, 2 step k until 2, so k becomes 2\n"
                        "   3  enter a block with a\n"
                        "   3  array a[1:2, 0:1] has 4 elements\n"
                        "   2  for k := 0, 2 step k until 2, so k becomes 4\n");
}

static void a_fault_keeps_the_trace_and_shows_its_thunk(void **state)
{
    Result result = run("--pass=name", "integer array a[1:1];\nprocedure p(x); integer x; x := 1;\np(a[2])");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "   2    x := 1\n"
                                "          x → a[2] …\n"
                                "   3        fault: a[2] is outside a[1:1]\n");
}

static void a_deep_recursion_keeps_its_lines_short(void **state)
{
    Result result =
        run("--max-steps=20000", "integer n; procedure p(x); integer x; begin x := 1; p(x) end; p(n)");

    (void)state;
    assert_int_equal(result.status, 3);
    assert_int_equal(occurrences(result.err, "call p("), 10000);
    assert_contains(result.err, "[9999] call p(x)\n");
    assert_lacks(result.err, formatted("%40s[", ""));
}

static void output_comes_where_it_was_written(void **state)
{
    const char *path = scratch_file("p.alg", "begin integer n; n := 1; print(n); n := 2 end");
    const char *script = formatted("%s --trace %s 2>&1", algol60_path(), path);

    (void)state;
    assert_contains(run_command("", (const char *const[]){"/bin/sh", "-c", script, NULL}).out,
                    "n := 1\nn = 1\n   1  n := 2\n");
}

/* The trace must not rely on calls that ended, or miss those that began, while it was off. */
static void a_trace_can_be_switched_on_again(void **state)
{
    const char *path =
        scratch_file("p.alg", "begin integer i;\nprocedure p; i := i + 1;\ni := 1;\np;\ni := 7\nend");
    Result again = ALGOL60(
        "integer procedure f(n); f := n\n:trace f(1)\n:break f\nf(2)\n:finish\n:trace on\n:continue\n",
        "--strict");
    Result toggled =
        ALGOL60("trace on\nstep\ntrace off\nstep\nfinish\ntrace on\ncontinue\n", "--debug", path);
    Result in_thunk =
        ALGOL60("trace on\nstep\ntrace off\nstep\nstep\ntrace on\ncontinue\n", "--debug",
                scratch_file("q.alg",
                             "begin integer i;\nprocedure p(x); integer x; i := x;\ni := 1;\np(i + 1)\nend"));

    (void)state;
    assert_int_equal(again.status, 0);
    assert_contains(again.err, "return from f with 1\n      return from f with 2\n");
    assert_int_equal(toggled.status, 0);
    assert_string_equal(toggled.err, "   3  i := 1\n      return from p\n   5  i := 7\n");
    assert_int_equal(in_thunk.status, 0);
    assert_contains(in_thunk.err, "x → i + 1 = 2\n        i becomes 2\n      return from p\n");
}

static void a_trace_that_cannot_be_written_ends_the_run(void **state)
{
    Result result = ALGOL60("begin again: goto again end", "--trace", "-o", "/dev/full", "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "fault: cannot write the trace: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_says_how_it_binds),
        cmocka_unit_test(other_kinds_of_actual_are_named),
        cmocka_unit_test(a_temporary_is_called_one_whoever_makes_it),
        cmocka_unit_test(a_call_inside_a_thunk_is_nested_in_it),
        cmocka_unit_test(a_formal_that_is_passed_on_shows_its_own_actual),
        cmocka_unit_test(variables_of_one_name_are_told_apart),
        cmocka_unit_test(copying_back_is_told),
        cmocka_unit_test(captures_and_look_ups_name_the_declaration),
        cmocka_unit_test(a_jump_closes_what_it_leaves),
        cmocka_unit_test(blocks_and_arrays_are_told_but_hidden_temporaries_are_not),
        cmocka_unit_test(a_fault_keeps_the_trace_and_shows_its_thunk),
        cmocka_unit_test(a_deep_recursion_keeps_its_lines_short),
        cmocka_unit_test(output_comes_where_it_was_written),
        cmocka_unit_test(a_trace_can_be_switched_on_again),
        cmocka_unit_test(a_trace_that_cannot_be_written_ends_the_run),
    };

    return RUN_TESTS(tests);
}
