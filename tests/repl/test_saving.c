/* :save and :load give the same state again, also after entries that failed or were debugged. */
#include <stdio.h>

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
    assert_contains(file_text(scratch_path("session"), NULL), "format 1;");
}

static void saves_with_a_warning(const char *entries, const char *question, const char *answer)
{
    assert_contains(save_and_load(entries, question, answer, "--max-steps=1000").err, "is not saved");
    assert_contains(file_text(scratch_path("session"), NULL), "format 2;");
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
    saves_with_a_warning("integer i\nprocedure p(x); x := 5\n:step outinteger(1, 1)\np(i)\ncontinue\n", "i\n",
                         "5\n");
    /* Without the change, this loop would never end. */
    saves_with_a_warning("Boolean done\n:step real x; L: if !done then goto L; x := 0.1\ndone := true\nc\n",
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

static void a_run_that_reached_a_limit_is_saved_by_its_values(void **state)
{
    const char *program =
        scratch_file("loop.alg", "begin integer i, n; own real array r[1:2]; n := 7; r[2] := 1 / 3;\n"
                                 "L: i := i + 1; goto L end\n");

    (void)state;
    saves_with_a_warning(formatted(":load %s\ninteger array b[1:n]; b[7] := n * 6\n", program),
                         "b[7]\nr[2] = 1 / 3 & i > 100\n", "42\ntrue\n");
}

static void a_session_of_format_2_is_read_and_saved_again(void **state)
{
    const char *path = scratch_path("again");
    Result result = ALGOL60(
        formatted(":load tests/repl/session-2.txt\n:save %s\ni + k + r[1] + r[3]\n", path), "--strict");

    (void)state;
    assert_string_equal(result.out, "540.5\n");
    assert_string_equal(file_text(path, NULL), file_text("tests/repl/session-2.txt", NULL));
    assert_contains(ALGOL60(":load tests/repl/session-2.txt\nr[2]\n", "--strict").err, "fault");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_an_entry_did_before_its_fault_is_saved),
        cmocka_unit_test(a_failed_entry_that_changed_nothing_is_left_out),
        cmocka_unit_test(a_program_loads_without_the_failed_entry_before_it),
        cmocka_unit_test(a_change_at_a_stop_is_saved),
        cmocka_unit_test(looking_at_a_stop_changes_nothing),
        cmocka_unit_test(a_mode_chosen_at_a_stop_is_for_later_entries),
        cmocka_unit_test(a_run_that_reached_a_limit_is_saved_by_its_values),
        cmocka_unit_test(a_session_of_format_2_is_read_and_saved_again),
        cmocka_unit_test(a_saved_session_is_utf8_whatever_the_encoding),
        cmocka_unit_test(load_takes_every_line_end),
    };

    return RUN_TESTS(tests);
}
