/* --compare: the table, the JSON, and what keeps one run from affecting the next. */
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "support/command.h"
#include "support/testing.h"

#define ALIAS "examples/passing/1-sum-and-alias.alg"
/* Leaves n at 2 under the modes that can change an actual, and at 1 under value and need. */
#define SET_N "integer n, k; procedure set(x); integer x; x := 2; n := 1; set(n);"

static const char *program(const char *body)
{
    return scratch_file("p.alg", formatted("begin %s end", body));
}

static const char *table(const char *list, const char *body)
{
    Result result = ALGOL60("", formatted("--compare=%s", list), program(body));

    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    for (const char *line = result.out; *line; line = strchr(line, '\n') + 1)
        assert_in_range(string_width((String){line, strcspn(line, "\n")}), 0, 79);
    return result.out;
}

/* The field of every run, joined by blanks. */
static const char *fields(Result result, const char *name)
{
    json_t *whole = json_loads(result.out, JSON_ALLOW_NUL, NULL), *runs = json_object_get(whole, "runs");
    const char *text = "";

    assert_int_equal(result.status, 0);
    assert_int_equal(json_integer_value(json_object_get(whole, "version")), 1);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        char *field = json_dumps(json_object_get(json_array_get(runs, i), name), JSON_ENCODE_ANY);

        text = formatted("%s%s%s", text, i ? " " : "", field);
        free(field);
    }
    json_decref(whole);
    return text;
}

static const char *compared(const char *option, const char *other, const char *field)
{
    return fields(ALGOL60("", option, other, "--format=json", ALIAS), field);
}

static void the_list_picks_modes_and_scope_rules(void **state)
{
    (void)state;
    assert_string_equal(compared("--compare=var,得结果,传结果,reference", "--pass=name", "pass"),
                        "\"reference\" \"value-result\"");
    assert_string_equal(compared("--compare=static,dynamic", "--pass=need", "pass"), "\"need\" \"need\"");
    assert_string_equal(compared("--compare=name,value", "--scope=dynamic", "scope"),
                        "\"dynamic\" \"dynamic\"");
    assert_string_equal(compared("--compare=dynamic", "--pass=name", "exit"), "0 0 0 0 0 0 0");
    assert_string_equal(compared("--compare=name,static,value,dynamic", "--pass=name", "output"),
                        "\"9 \" \"2 \" \"9 \" \"2 \"");
}

static void a_wrong_list_is_refused(void **state)
{
    static const char *const options[] = {"--compare=nmae", "--compare=", "--compare=name,", "--compare=,"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        Result result = ALGOL60("", options[i], ALIAS);

        assert_int_equal(result.status, 2);
        assert_string_equal(result.out, "");
        assert_contains(result.err, "choose from name, value");
    }
}

static void rows_name_both_scope_and_mode(void **state)
{
    (void)state;
    assert_string_equal(table("name,value,static,dynamic", SET_N "outinteger(1, n)"),
                        "scope: mode      output\n"
                        "──────────────   ──────\n"
                        "static: name     2\n"
                        "dynamic: name\n"
                        "──────────────   ──────\n"
                        "static: value    1\n"
                        "dynamic: value\n");
}

static void each_run_reads_the_same_input(void **state)
{
    const char *path =
        program(SET_N "for n := n step -1 until 1 do begin ininteger(0, k); outinteger(1, k) end");

    (void)state;
    assert_string_equal(
        fields(ALGOL60("5 6 7", "--compare=value,name,need", "--format=json", path), "output"),
        "\"5 \" \"5 6 \" \"5 \"");
    assert_string_equal(fields(ALGOL60("5", "--compare=name,value,macro", "--format=json", path), "exit"),
                        "1 0 1");
}

/* The pipe is open for writing too, so a read from it would wait for ever. */
static void input_that_no_run_asks_for_is_not_awaited(void **state)
{
    const char *pipe = scratch_path("pipe");
    const char *script =
        formatted("mkfifo %s && exec %s --compare %s <>%s", pipe, algol60_path(), ALIAS, pipe);

    (void)state;
    assert_contains(run_command("", (const char *const[]){"/bin/sh", "-c", script, NULL}).out, "reference");
}

static void an_interrupt_ends_the_whole_comparison(void **state)
{
    const char *pipe = scratch_path("signal");
    const char *path = program("integer n; ininteger(2, n); again: goto again");
    /* Opening the pipe waits for the first run to open it too. */
    const char *script = formatted("mkfifo %s; (echo 1 >%s; kill -INT $$) & FILE_2=%s exec %s --compare "
                                   "--max-steps=1000000000000 %s",
                                   pipe, pipe, pipe, algol60_path(), path);
    Result result = run_command("", (const char *const[]){"/bin/sh", "-c", script, NULL});

    (void)state;
    assert_int_equal(result.status, 130);
    assert_string_equal(result.out, "");
}

static void files_are_read_but_never_changed(void **state)
{
    const char *old = scratch_file("old", "5 "), *new = scratch_path("new");
    const char *path = program("integer n; ininteger(2, n); outinteger(2, n + 1); outinteger(3, n);"
                               "ininteger(2, n); outinteger(1, n)");

    (void)state;
    setenv("FILE_2", old, 1);
    setenv("FILE_3", new, 1);
    assert_string_equal(fields(ALGOL60("", "--compare=name,value", "--format=json", path), "output"),
                        "\"6 \" \"6 \"");
    assert_string_equal(file_text(old, NULL), "5 ");
    assert_int_not_equal(access(new, F_OK), 0);
    assert_string_equal(
        fields(ALGOL60("", "--compare=name,value", "--no-files", "--format=json", path), "exit"), "1 1");
    unsetenv("FILE_2");
    unsetenv("FILE_3");
}

static void own_variables_and_random_numbers_start_afresh(void **state)
{
    Result result = ALGOL60("", "--compare", program("own integer n; n := n + 1; outreal(1, n + random)"));

    (void)state;
    assert_contains(result.out, "every mode   1.");
}

static void a_fault_or_an_endless_run_is_one_row(void **state)
{
    const char *text =
        table("name,value", SET_N "outstring(1, \"go\"); again: if n = 2 then goto again; n := 1 % k");

    (void)state;
    assert_contains(text, "name    go\n        line 1: fault: stopped at the limit of 10000000 steps\n");
    assert_contains(text, "value   go\n");
    assert_contains(text, "zero");
}

static void a_rejection_is_a_row_unless_every_run_has_it(void **state)
{
    Result result = ALGOL60("", "--compare", program("nothing := 1"));

    (void)state;
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out, "");
    assert_string_equal(result.err, ALGOL60("", program("nothing := 1")).err);
    assert_contains(table("name,reference", "integer n; procedure p(x); real x; ; p(n)"), "error:");
}

static void a_silent_program_shows_its_variables(void **state)
{
    (void)state;
    assert_string_equal(
        table("name,value", "real r; Boolean array b[0:1]; " SET_N "r := n / 2; b[1] := true"),
        "mode    final values\n"
        "─────   ─────────────────────────────────────────────\n"
        "name    r = 1     b[0:1] = false true   n = 2   k = 0\n"
        "value   r = 0.5   b[0:1] = false true   n = 1   k = 0\n");
    assert_string_equal(
        fields(ALGOL60("", "--compare=name", "--strict", "--format=json", program(SET_N)), "variables"),
        "[{\"name\": \"n\", \"value\": \"2\"}, {\"name\": \"k\", \"value\": \"?\"}]");
    assert_contains(table("name,value", ""), "name, value   (nothing)\n");
}

static void the_list_picks_a_binding_for_dynamic_scope(void **state)
{
    Result result = ALGOL60("", "--compare=static,deep,shallow", "--binding=shallow", "--format=json",
                            "examples/passing/7-deep-and-shallow.alg");

    (void)state;
    assert_string_equal(fields(result, "output"), "\"1 \" \"2 \" \"3 \"");
    assert_string_equal(fields(result, "scope"), "\"static\" \"dynamic\" \"dynamic\"");
    assert_string_equal(compared("--compare=name,deep,shallow", "--pass=name", "binding"),
                        "\"deep\" \"shallow\"");
}

static void the_list_picks_a_storage_scheme(void **state)
{
    Result entry = ALGOL60(":compare=stack,static-storage 1\n", "--strict");

    (void)state;
    assert_contains(
        table("stack,static-storage", "procedure p; begin integer c; c := c + 1; outinteger(1, c) end; p; p"),
        "stack            1 1\nstatic-storage   1 2\n");
    assert_contains(entry.err, "keeps its storage scheme");
}

static void rows_differ_when_files_differ(void **state)
{
    static const char *const hidden = "integer k; begin " SET_N "outinteger(2, n) end";

    (void)state;
    assert_contains(table("name,value", hidden), "name    k = 0\n        to channel 2: 2\n");
    assert_contains(table("name,value", hidden), "value   k = 0\n        to channel 2: 1\n");
    assert_string_equal(fields(ALGOL60("", "--compare=name", "--format=json", program(hidden)), "files"),
                        "[{\"channel\": 2, \"output\": \"2 \", \"output_is_cut\": false}]");
    /* The same text, but to different channels. */
    assert_contains(table("name,value", SET_N "outinteger(1, 0); outinteger(n + 1, 7)"), "to channel 3: 7\n");
    /* The file is written again, so that its last contents are equal. */
    assert_contains(table("name,value", SET_N "outinteger(2, n); ininteger(2, n); n := 0; outinteger(2, 0)"),
                    "to channel 2: 1 0\n");
}

static void one_row_says_which_clauses_fixed_the_modes(void **state)
{
    const char *fixed = table("name,value", "integer a;\nprocedure p(x, y, z, s); value x, y; reference z; "
                                            "integer x, y, z; string s; x := 1; p(a, a, a, \"\"); print(a)");
    const char *partly = table("name,value", "procedure p(x, y); value x; integer x, y; print(y); p(1, 2)");

    (void)state;
    assert_contains(fixed, "\nNo formal parameter takes its mode from the comparison.\n");
    assert_contains(fixed, "In p (line 2), the clause 'value x, y' fixes the mode.");
    assert_contains(fixed, "the clause 'reference z'");
    assert_lacks(partly, "No formal");
    assert_contains(partly, "the clause 'value x'");
    assert_lacks(table("static,dynamic", "procedure p(x); value x; integer x; print(x); p(1)"), "clause");
    assert_contains(ALGOL60("procedure p(x); value x; integer x; print(x)\n:compare p(1)\n", "--strict").out,
                    "the clause 'value x'");
}

static void one_silent_row_advises_to_print(void **state)
{
    (void)state;
    assert_contains(table("name,value", "procedure main; begin " SET_N "end; main"), "print(x, y)");
    assert_contains(table("name,value", "integer outer; begin " SET_N "end"), "print(x, y)");
    assert_lacks(table("name,value", SET_N), "print(x, y)");
}

static void each_run_draws_its_own_pictures(void **state)
{
    const char *path = program(SET_N "\nprint(n)");
    Result text = ALGOL60("", "--compare=name,value", "--stack-at=2", "--show=variables", path);
    Result json = ALGOL60("", "--compare=name,static,dynamic", "--stack-at=set", "--format=json", path);
    Result wrong = ALGOL60("", "--compare", "--stack-at=nowhere", path);

    (void)state;
    assert_contains(text.out, "(name)");
    assert_contains(strstr(text.out, "(name)"), "| n | 2 |");
    assert_contains(text.out, "(value)");
    assert_contains(strstr(text.out, "(value)"), "| n | 1 |");
    assert_contains(text.out, "\nvalue   n = 1\n");
    assert_contains(json.out, "\"variant\": \"dynamic\"");
    assert_int_equal(
        ALGOL60("", "--compare=name,value", "--stack-at=set", "-o", scratch_path("s.svg"), path).status, 0);
    assert_contains(file_text(scratch_path("s-name-1.svg"), NULL), "x environment");
    assert_lacks(file_text(scratch_path("s-value-1.svg"), NULL), "x environment");
    assert_int_equal(wrong.status, 2);
    assert_ptr_equal(strchr(wrong.err, '\n'), strrchr(wrong.err, '\n'));
    assert_int_equal(ALGOL60("", "--compare", "--stack-at=2", "--format=svg", path).status, 2);
    assert_int_equal(ALGOL60("", "--compare", "--stack-at=2", "--calls", path).status, 2);
}

static void a_long_output_keeps_the_line_that_differs(void **state)
{
    (void)state;
    assert_contains(
        table("name,value", SET_N "for k := 1 step 1 until 99 do print(if k = 50 then -n else k)"),
        "value   1\n        2\n        3\n        … 46 lines …\n        -1\n        … 48 lines …\n"
        "        99\n");
    assert_contains(table("name,value",
                          SET_N "for k := 1 step 1 until 9999 do outinteger(1, if k = 5000 then -n else k)"),
                    " -2");
}

static void differences_that_cannot_be_shown_still_part_the_rows(void **state)
{
    static const char *const bodies[] = {
        SET_N "outstring(1, \"x\"); SPACE(n)",
        "integer array a[1:2000]; " SET_N "a[2000] := n; n := 0",
        SET_N "for k := 1 step 1 until 200000 do outinteger(1, k); outinteger(1, n)",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        assert_contains(table("name,value", bodies[i]), "(differs in white space, or in what is not shown)");
    assert_string_equal(
        fields(ALGOL60("", "--compare=name", "--format=json", program(bodies[2])), "output_is_cut"), "true");
}

static void any_bytes_stay_text(void **state)
{
    static const char *const body = "outstring(1, \"\\033[2J\\377\\\"传\")";

    (void)state;
    assert_lacks(table("name", body), "\033");
    assert_string_equal(fields(ALGOL60("", "--compare=name", "--format=json", program(body)), "output"),
                        "\"\\u001B[2J\uFFFD\\\"传\"");
}

static void a_status_that_the_program_chooses_is_part_of_its_result(void **state)
{
    const char *program = "void f(int x) { x = 5; } int main(void) { int n = 0; f(n); return n; }";

    (void)state;
    assert_contains(ALGOL60(program, "--source=c", "--compare=value,reference", "-").out, "(exit status 5)");
    assert_contains(ALGOL60(program, "--source=c", "--compare=reference", "--format=json", "-").out,
                    "\"exit\": 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_picks_modes_and_scope_rules),
        cmocka_unit_test(a_wrong_list_is_refused),
        cmocka_unit_test(rows_name_both_scope_and_mode),
        cmocka_unit_test(each_run_reads_the_same_input),
        cmocka_unit_test(input_that_no_run_asks_for_is_not_awaited),
        cmocka_unit_test(an_interrupt_ends_the_whole_comparison),
        cmocka_unit_test(files_are_read_but_never_changed),
        cmocka_unit_test(own_variables_and_random_numbers_start_afresh),
        cmocka_unit_test(a_fault_or_an_endless_run_is_one_row),
        cmocka_unit_test(a_rejection_is_a_row_unless_every_run_has_it),
        cmocka_unit_test(a_silent_program_shows_its_variables),
        cmocka_unit_test(the_list_picks_a_binding_for_dynamic_scope),
        cmocka_unit_test(the_list_picks_a_storage_scheme),
        cmocka_unit_test(rows_differ_when_files_differ),
        cmocka_unit_test(one_row_says_which_clauses_fixed_the_modes),
        cmocka_unit_test(one_silent_row_advises_to_print),
        cmocka_unit_test(each_run_draws_its_own_pictures),
        cmocka_unit_test(a_long_output_keeps_the_line_that_differs),
        cmocka_unit_test(differences_that_cannot_be_shown_still_part_the_rows),
        cmocka_unit_test(any_bytes_stay_text),
        cmocka_unit_test(a_status_that_the_program_chooses_is_part_of_its_result),
    };

    return RUN_TESTS(tests);
}
