/* :save and :load give the same state again, whatever made it. Loading runs nothing, and touches no file. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/command.h"
#include "support/testing.h"

/* Runs the entries, saves, and then asks `question` both in that session and in one that loads the file.
 * Both must give `answer`. Returns the result of the first session. */
static Result save_and_load(const char *entries, const char *question, const char *answer, const char *option)
{
    const char *path = scratch_path("session");

    remove(path);

    Result first = ALGOL60(formatted("%s:save %s\n%s", entries, path, question), option);
    Result second = ALGOL60(formatted(":load %s\n%s", path, question), "--color=never");

    assert_true(strlen(first.out) >= strlen(answer));
    assert_string_equal(first.out + strlen(first.out) - strlen(answer), answer);
    assert_string_equal(second.err, "");
    assert_string_equal(second.out, answer);
    assert_int_equal(second.status, 0);
    return first;
}

static void saves_exactly(const char *entries, const char *question, const char *answer)
{
    assert_lacks(save_and_load(entries, question, answer, "--max-steps=1000").err, "warning");
}

static void what_an_entry_did_before_its_fault_is_saved(void **state)
{
    const char *second_random = ALGOL60("real x\nx := rand\nrand\n", "--color=never").out;

    (void)state;
    saves_exactly("integer i; integer array a[1:2]\nSUM(i, 1, 5, a[i])\n", "i\n", "3\n");
    saves_exactly("real x\nx := rand / 0\nx := rand\n", "x\n", second_random);
    saves_exactly("integer procedure f; begin own integer n; f := n := n + 1 end\nf % 0\n", "f\n", "2\n");
    saves_exactly("integer array big[1:3000000]\nbig[3000000] := 5; 1 % 0\n", "big[3000000]\n", "5\n");
}

static void a_real_that_is_not_finite_is_saved(void **state)
{
    const char *entries =
        "real x, y; real array a[1:2]\nx := maxreal * 2; y := x - x; a[1] := -x; a[2] := 5\n";

    (void)state;
    saves_exactly(entries, "x > maxreal & a[1] < -maxreal & y != y\na[2]\n", "true\n5\n");
}

static void a_failed_entry_that_changed_nothing_is_left_out(void **state)
{
    (void)state;
    saves_exactly("integer i; i := 4\ninteger procedure f; f := i % 0\ni := f + 99\nM: goto M\n", "i\n",
                  "4\n");
    assert_lacks(file_text(scratch_path("session"), NULL), "99");
}

static void a_program_loads_without_the_failed_entry_before_it(void **state)
{
    const char *program = scratch_file("later.alg", "begin procedure p; outinteger(1, later); end");
    const char *path = scratch_path("dynamic");

    (void)state;
    ALGOL60(formatted("undeclared\n:load %s\n:save %s\n", program, path), "--scope=dynamic");

    Result result =
        ALGOL60(formatted(":load %s\nbegin integer later; later := 7; p end\n", path), "--scope=dynamic");
    assert_string_equal(result.err, "");
    assert_contains(result.out, "7 ");
}

static void a_change_at_a_stop_is_saved(void **state)
{
    (void)state;
    saves_exactly("integer i\nprocedure p(x); x := 5\n:step outinteger(1, 1)\np(i)\ncontinue\n", "i\n",
                  "5\n");
    /* Without the change, this loop would never end. */
    saves_exactly("Boolean done\n:step real x; L: if !done then goto L; x := 0.1\ndone := true\nc\n",
                  "x = 0.1 & done\n", "true\n");
}

static void looking_at_a_stop_changes_nothing(void **state)
{
    (void)state;
    saves_exactly("integer i\ninteger procedure f(n); value n; integer n; f := 2 * n\n"
                  ":step i := f(4)\nf(i + 1)\ns\nn := n\n:names\ncontinue\n",
                  "i\n", "8\n");
}

static void a_mode_chosen_at_a_stop_is_for_later_entries(void **state)
{
    (void)state;
    saves_exactly("integer i\n:step procedure p(x); integer x; x := 5; i := 1\n:pass value\ncontinue\n",
                  "p(i); i\n:pass\n", "5\nvalue\n");
}

static void a_run_that_reached_a_limit_is_saved(void **state)
{
    const char *program =
        scratch_file("loop.alg", "begin integer i, n; own real array r[1:2]; n := 7; r[2] := 1 / 3;\n"
                                 "L: i := i + 1; goto L end\n");

    (void)state;
    saves_exactly(formatted(":load %s\ninteger array b[1:n]; b[7] := n * 6\n", program),
                  "b[7]\nr[2] = 1 / 3 & i > 100\n", "42\ntrue\n");
}

static void a_session_of_format_2_is_read_and_saved_again(void **state)
{
    const char *path = scratch_path("again");
    Result result = ALGOL60(
        formatted(":load tests/repl/session-2.txt\n:save %s\ni + k + r[1] + r[3]\n", path), "--strict");

    (void)state;
    assert_string_equal(result.out, "540.5\n");
    assert_contains(file_text(path, NULL), "variable r [1:3] 0.5 ? -2\n");
    assert_string_equal(ALGOL60("i + k + r[1] + r[3]\n", "-i", path).out, "540.5\n");
    assert_contains(ALGOL60(":load tests/repl/session-2.txt\nr[2]\n", "--strict").err, "fault");
}

static void hidden_and_own_variables_and_large_arrays_outlast_an_interrupted_entry(void **state)
{
    (void)state;
    saves_exactly("integer i; integer array big[1:300000]\n"
                  "integer procedure hidden(n); value n; integer n; hidden := i := i + n\n"
                  "integer procedure next(n); value n; integer n;\n"
                  "  begin own integer calls; own integer array seen[1:n];\n"
                  "  next := 100 * seen[1] + calls; calls := calls + 1; seen[1] := n end\n"
                  "real i\n"
                  "hidden(7); next(2); next(3); big[299999] := 5; i := -0.0; L: goto L\n",
                  "hidden(0)\nnext(3)\nbig[299999]\n", "7\n302\n5\n");
}

static void the_random_numbers_go_on_from_the_seed(void **state)
{
    const char *third = ALGOL60("real x; x := rand; x := rand\nrand\n", "--seed=5").out;

    (void)state;
    assert_string_not_equal(third, ALGOL60("real x; x := rand; x := rand\nrand\n", "--seed=6").out);
    save_and_load("real x; x := rand\nx := rand\n", "rand\n", third, "--seed=5");
}

static void loading_evaluates_no_bound_and_prints_nothing(void **state)
{
    (void)state;
    saves_exactly(
        "integer n; n := 2\ninteger procedure more; begin outinteger(1, n); more := n := n + 1 end\n"
        "integer array a[1:more]; a[3] := 9; outstring(1, \"made\")\nn := 50\n",
        "n\na\n", "50\na[1] = 0\na[2] = 0\na[3] = 9\n");
}

static void loading_touches_no_file_and_the_channels_go_on(void **state)
{
    const char *path = scratch_path("channels");

    (void)state;
    setenv("FILE_2", scratch_path("written"), 1);
    setenv("FILE_3", scratch_file("read", "5 6\n"), 1);
    ALGOL60(formatted("integer i; ininteger(3, i); outinteger(2, 1)\n:save %s\n", path), "--color=never");
    scratch_file("read", "9 8\n");
    scratch_file("written", "precious ");
    assert_string_equal(ALGOL60("i\n", "-i", path).out, "5\n");
    assert_string_equal(file_text(scratch_path("written"), NULL), "precious ");
    assert_string_equal(ALGOL60("ininteger(3, i); outinteger(2, 2); i\n", "-i", path).out, "8\n");
    assert_string_equal(file_text(scratch_path("written"), NULL), "precious 2 ");
}

static void a_session_of_release_1_1_touches_no_file_and_says_what_it_lacks(void **state)
{
    (void)state;
    setenv("FILE_2", scratch_file("written", "precious "), 1);
    setenv("FILE_3", scratch_file("read", "9 8\n"), 1);

    Result result = ALGOL60("i + j\nx\n", "-i", "tests/repl/session-1-files.txt");
    assert_string_equal(result.out, "0\n1.5\n");
    assert_contains(result.err,
                    "session-1-files.txt:7:20: warning: this session was saved without what it read");
    assert_int_equal(result.status, 0);
    assert_string_equal(file_text(scratch_path("written"), NULL), "precious ");
    ALGOL60("outinteger(2, 2)\n", "-i", "tests/repl/session-1-files.txt");
    assert_string_equal(file_text(scratch_path("written"), NULL), "precious 2 ");
}

static void the_objects_of_format_2_come_back(void **state)
{
    Result result = ALGOL60("p.next.a[2]\nq.next == p & done\nk\n", "-i", "tests/repl/session-2-objects.txt");

    (void)state;
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "0.5\ntrue\n2\n");
}

static void a_session_of_format_3_opens_under_any_options(void **state)
{
    static const char *const options[] = {"--color=never", "--record=links", "--blocks=records",
                                          "--strict",      "--collect=copy", "--collect=count",
                                          "--heap=24",     "--stress-heap"};
    const char *question =
        "n + r[2] * 3 + count\nfirst i\nflags[500] & !flags[501]\nq.next.a[2]\n:pass\np.next.key\n";

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        for (int has_objects = 0; has_objects <= 1; has_objects++) {
            const char *before = has_objects ? "class c;; ref(c) r; r :- new c\n" : "";
            Result result = ALGOL60(formatted("%s:load tests/repl/session-3.txt\n%s", before, question),
                                    has_objects && strstr(options[i], "=24") ? "--heap=30" : options[i]);

            assert_string_equal(result.out, "8\n41\ntrue\n2.5\nvalue\n");
            assert_contains(result.err, "<stdin>:9:16: note: the object was disposed of here");
        }
    }
}

static void the_heap_comes_back_cell_for_cell(void **state)
{
    static const char *const options[] = {"--fit=first", "--fit=next", "--fit=fixed:4", "--collect=copy",
                                          "--min-chunk=3"};
    const char *path = scratch_path("heap"), *question = "c :- new node(4, b); a :- new node(5, c)\n:stack\n";

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        remove(path);

        Result first = ALGOL60(formatted("class node(key, next); integer key; ref(node) next;;\n"
                                         "ref(node) a, b, c\n"
                                         "a :- new node(1, none); b :- new node(2, a); c :- new node(3, b)\n"
                                         "collect; dispose(a); dispose(c)\n:save %s\n%s",
                                         path, question),
                               "--heap=26", options[i]);
        assert_string_equal(first.err, "");
        /* Only the first line differs, which has the number of a line. */
        assert_string_equal(strchr(ALGOL60(question, "--heap=26", options[i], "-i", path).out, '\n'),
                            strchr(first.out, '\n'));
    }
}

static void static_storage_keeps_the_variables_of_procedures(void **state)
{
    const char *path = scratch_path("static");

    (void)state;
    ALGOL60(formatted("integer procedure f; begin integer n; integer array a[1:2];\n"
                      "  f := 10 * a[2] + n; n := 3; a[2] := 4 end\nf\n:save %s\n",
                      path),
            "--storage=static");
    assert_string_equal(ALGOL60("f\n", "--storage=static", "-i", path).out, "43\n");
    assert_string_equal(ALGOL60("f\n", "-i", path).out, "43\n");
    assert_string_equal(ALGOL60("", "-i", path).err, "");
    assert_contains(ALGOL60("", "--record=links", "-i", path).err, "saved under --storage=static");

    Result late = ALGOL60(formatted("integer i\n:load %s\nf\n", path), "--color=never");
    assert_contains(late.err, "error: this session was saved under --storage=static");
    assert_contains(late.err, formatted("This command loads it: algol60 -i %s\n", path));
    assert_string_equal(late.out, "");
    assert_contains(ALGOL60("", "--storage=heap", "-i", path).err, "nothing was loaded");
}

static void the_standard_procedures_remember_their_layouts(void **state)
{
    const char *path = scratch_path("layouts");
    const char *entry = "write(30, f, 2.5)\n";
    Result first =
        ALGOL60(formatted("integer f; f := format(\"-nd.dd\")\n:save %s\n%s", path, entry), "--dialect=kdf9");

    (void)state;
    assert_contains(first.out, "2.50");
    assert_string_equal(ALGOL60(entry, "--dialect=kdf9", "-i", path).out, first.out);
}

static void a_damaged_line_of_the_state_is_named(void **state)
{
    static const char *const lines[] = {"variable b 2",         "variable a [1:2] 1",  "variable a [1:2] 1*3",
                                        "variable a [1:x] 1 2", "variable p @7",       "object @0 9 2 0",
                                        "object @0 1 2 5 1",    "channel 99 read 0 0", "variabel b 1",
                                        "library page 3 -1",    "disposed !0.1 0 0"};

    (void)state;
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *text = formatted("comment algol60 session, format 3;\ncomment algol60 entry;\n"
                                     "class c(k); integer k;; Boolean b; integer array a[1:2]; ref(c) p\n"
                                     "comment algol60 state;\n%s\ncomment algol60 end;\n",
                                     lines[i]);
        Result result = ALGOL60("p\n", "-i", scratch_file("damaged", text));

        assert_contains(result.err, "damaged:5:1: error: this line of the saved session is damaged");
        assert_string_equal(result.out, "none\n");
    }
}

static void a_saved_session_is_utf8_whatever_the_encoding(void **state)
{
    const char *path = scratch_path("gbk");

    (void)state;
    assert_string_equal(
        ALGOL60(formatted("integer n; n := 6 \xA1\xC1 7\n:save %s\n:reset\n:load %s\nn\n", path, path),
                "--encoding=GBK")
            .out,
        "42\n");
    assert_contains(file_text(path, NULL), "6 × 7");
}

static void load_takes_every_line_end(void **state)
{
    static const char *const texts[] = {
        "integer k\rk := 4\r  + 2\r:pass value\rk * 7\r",
        "\xEF\xBB\xBF:pass value\r\ninteger k\r\nk := 6\r\nk * 7",
        ("comment algol60 session, format 1;\rcomment algol60 entry;\r6 * 7\r"
         "comment algol60 end pass=value;\r"),
    };

    (void)state;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Result result = ALGOL60(":pass\n", "-i", scratch_file("entries", texts[i]));

        assert_string_equal(result.err, "");
        assert_string_equal(result.out, "42\nvalue\n");
    }
    assert_contains(ALGOL60("", "-i", scratch_file("entries", "1\r2\r)\r")).err, "entries:3:1: error");
}

static void the_modes_of_single_formals_are_saved(void **state)
{
    const char *entries = "integer i, j\nprocedure p(x, y); integer x, y; begin x := 1; y := 2 end\n";

    (void)state;
    assert_string_equal(
        save_and_load(entries, "p(i, j); 10 * i + j\n", "2\n", "--pass=x=value,y=reference").err, "");
    /* The list is not in force for what is declared after loading. */
    assert_string_equal(
        ALGOL60("procedure q(x); integer x; x := 7\nq(i); i\n", "-i", scratch_path("session")).out, "7\n");
}

static void the_scope_rule_is_saved(void **state)
{
    const char *entries = "integer x; integer procedure f; f := x\n"
                          "integer procedure g; begin integer x; x := 7; g := f end\n";

    (void)state;
    save_and_load(entries, "g\n", "7\n", "--scope=dynamic");

    Result late = ALGOL60(formatted("integer i\n:load %s\ng\n", scratch_path("session")), "--color=never");
    assert_contains(late.err, "error: this session was saved under --scope=dynamic");
    assert_string_equal(late.out, "");
}

static void the_names_of_objects_are_saved(void **state)
{
    const char *entries = "class node(next); value next; ref(node) next;;\nref(node) p\n"
                          "dispose(new node(none)); p :- new node(new node(none))\n";

    (void)state;
    save_and_load(entries, "p\nnew node(p)\nnew node(none)\n",
                  "node C at H2: next = B\nnode D at H4: next = C\nnode at H6: next = none\n",
                  "--objects=A,B,C,D");
    assert_string_equal(ALGOL60("p\n", "--objects=X,Y,Z", "-i", scratch_path("session")).out,
                        "node Z at H2: next = Y\n");
    assert_contains(ALGOL60("", "--objects=A,B,A").err, "different names");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_an_entry_did_before_its_fault_is_saved),
        cmocka_unit_test(a_real_that_is_not_finite_is_saved),
        cmocka_unit_test(a_failed_entry_that_changed_nothing_is_left_out),
        cmocka_unit_test(a_program_loads_without_the_failed_entry_before_it),
        cmocka_unit_test(a_change_at_a_stop_is_saved),
        cmocka_unit_test(looking_at_a_stop_changes_nothing),
        cmocka_unit_test(a_mode_chosen_at_a_stop_is_for_later_entries),
        cmocka_unit_test(a_run_that_reached_a_limit_is_saved),
        cmocka_unit_test(a_session_of_format_2_is_read_and_saved_again),
        cmocka_unit_test(hidden_and_own_variables_and_large_arrays_outlast_an_interrupted_entry),
        cmocka_unit_test(the_random_numbers_go_on_from_the_seed),
        cmocka_unit_test(loading_evaluates_no_bound_and_prints_nothing),
        cmocka_unit_test(loading_touches_no_file_and_the_channels_go_on),
        cmocka_unit_test(a_session_of_release_1_1_touches_no_file_and_says_what_it_lacks),
        cmocka_unit_test(the_objects_of_format_2_come_back),
        cmocka_unit_test(a_session_of_format_3_opens_under_any_options),
        cmocka_unit_test(the_heap_comes_back_cell_for_cell),
        cmocka_unit_test(static_storage_keeps_the_variables_of_procedures),
        cmocka_unit_test(the_standard_procedures_remember_their_layouts),
        cmocka_unit_test(a_damaged_line_of_the_state_is_named),
        cmocka_unit_test(a_saved_session_is_utf8_whatever_the_encoding),
        cmocka_unit_test(load_takes_every_line_end),
        cmocka_unit_test(the_modes_of_single_formals_are_saved),
        cmocka_unit_test(the_scope_rule_is_saved),
        cmocka_unit_test(the_names_of_objects_are_saved),
    };

    return RUN_TESTS(tests);
}
