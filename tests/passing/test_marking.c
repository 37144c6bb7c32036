/* examples/mark.sh, on a folder of submissions that go wrong in every way. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/command.h"
#include "support/testing.h"

static void submit(const char *folder, const char *name, const char *statements)
{
    mkdir(scratch_path(folder), 0700);
    scratch_file(formatted("%s/%s", folder, name), formatted("begin integer n; %s end", statements));
}

static Result mark(const char *folder)
{
    return run_command("", (const char *const[]){"/bin/sh", "examples/mark.sh", scratch_path(folder),
                                                 scratch_file("expected", "\357\273\27742\r\nok\r\n"),
                                                 scratch_file("input", "21"), NULL});
}

static void remove_folder(const char *folder)
{
    run_command("", (const char *const[]){"/bin/rm", "-r", scratch_path(folder), NULL});
}

static void each_submission_gets_its_result(void **state)
{
    (void)state;
    submit("a", "ann.alg", "ininteger(0, n); outinteger(1, 2 * n); outstring(1, \"ok\")");
    submit("a", "bob.alg", "ininteger(0, n); outinteger(1, n)");
    submit("a", "cy.alg", "n := 1 div n");
    submit("a", "di.alg", "m := 1");
    submit("a", "ed.alg", "again: goto again");
    submit("a", "flo.alg", "again: outstring(1, \"flood flood flood flood\"); goto again");
    submit("a", "gus.alg", "outinteger(2, n)");
    assert_int_equal(symlink("ann.alg", scratch_path("a/link.alg")), 0);

    Result result = mark("a");
    remove_folder("a");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\357\273\277file,result,status,output,message\r\n"
                                "\"ann.alg\",right,0,\"'42 ok\",\"\"\r\n"
                                "\"bob.alg\",wrong,0,\"'21\",\"\"\r\n"
                                "\"cy.alg\",fault,1,\"\",\"cy.alg:1:");
    assert_contains(result.out, "\n\"di.alg\",rejected,2,\"\",\"di.alg:1:18: error: ");
    assert_contains(result.out, "\n\"ed.alg\",limit,3,");
    assert_contains(result.out, "\n\"flo.alg\",limit,3,\"flood ");
    assert_contains(result.out, "\n\"gus.alg\",fault,1,");
    assert_contains(result.out, "\n\"link.alg\",skipped,,\"\",\"it is a link\"\r\n");
    assert_in_range(result.out_length, 1, 2000);
}

static void a_students_text_stays_text(void **state)
{
    (void)state;
    submit("b", "=1+1 \"x\", $(y)\n.alg", "outstring(1, \"\\t=SUM(A1),\\\"\\n@b;=c \\033传\\377\")");
    submit("b", "-e", "outstring(1, \"-1\")");

    Result result = mark("b");
    remove_folder("b");
    assert_int_equal(result.status, 0);
    assert_string_equal(strchr(result.out, '\n') + 1,
                        "\"'-e\",wrong,0,\"'-1\",\"\"\r\n"
                        "\"'=1+1 \"\"x\"\", $(y) .alg\",wrong,0,\"'=SUM(A1),\"\" @b;'=c  传\",\"\"\r\n");
}

static void everything_in_the_folder_gets_a_row(void **state)
{
    (void)state;
    submit("c", ".hidden.alg", "outstring(1, \"42 ok\")");
    submit("c/ann", "main.alg", "");
    assert_int_equal(mkfifo(scratch_path("c/pipe"), 0600), 0);
    assert_string_equal(strchr(mark("c").out, '\n') + 1,
                        "\"ann\",skipped,,\"\",\"it is a folder\"\r\n"
                        "\"pipe\",skipped,,\"\",\"it is not an ordinary file\"\r\n"
                        "\"'.hidden.alg\",right,0,\"'42 ok\",\"\"\r\n");
}

static void input_from_a_pipe_reaches_every_submission(void **state)
{
    const char *const words[] = {"sh",
                                 "-c",
                                 "echo 21 | sh examples/mark.sh \"$0\" \"$1\" /dev/stdin",
                                 scratch_path("d"),
                                 scratch_file("answer", "42"),
                                 NULL};

    (void)state;
    submit("d", "ann.alg", "ininteger(0, n); outinteger(1, 2 * n)");
    submit("d", "bob.alg", "ininteger(0, n); outinteger(1, n + n)");
    assert_contains(run_command("", words).out, "\"ann.alg\",right,0,\"'42\",\"\"\r\n\"bob.alg\",right,0,");
}

static void a_quoted_line_is_not_the_message(void **state)
{
    (void)state;
    /* The first line gets a warning, which quotes it. */
    submit("e", "ann.alg", "begin end n := 1; outstring(1, \"x.alg:1:1: error: none\");\nn := 1 div n");
    submit("e", "bob.alg", "begin end n := 1; outstring(1, \"x.alg:1:1: error: none\")");

    const char *rows = mark("e").out;
    assert_contains(ALGOL60("", scratch_path("e/bob.alg")).err, "error: none");
    assert_contains(rows, "\"ann.alg:2:6: fault: division by zero");
    assert_contains(rows, "\"bob.alg\",wrong,0,\"x.alg:1:1: error: none\",\"\"\r\n");
}

static void messages_may_be_in_another_language(void **state)
{
    (void)state;
    submit("f", "ann.alg", "n := 1 div n");
    submit("f", "bob.alg", "m := 1");
    setenv("ALGOL60_LANGUAGE", "zh", 1);

    const char *rows = mark("f").out;
    unsetenv("ALGOL60_LANGUAGE");
    assert_contains(rows, "fault,1,\"\",\"ann.alg:1:23: 运行时错误: ");
    assert_contains(rows, "rejected,2,\"\",\"bob.alg:1:18: 错误: ");
}

static void a_missing_folder_is_wrong_usage(void **state)
{
    Result result = mark("none");

    (void)state;
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "Usage:");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_submission_gets_its_result),
        cmocka_unit_test(a_students_text_stays_text),
        cmocka_unit_test(everything_in_the_folder_gets_a_row),
        cmocka_unit_test(input_from_a_pipe_reaches_every_submission),
        cmocka_unit_test(a_quoted_line_is_not_the_message),
        cmocka_unit_test(messages_may_be_in_another_language),
        cmocka_unit_test(a_missing_folder_is_wrong_usage),
    };

    return RUN_TESTS(tests);
}
