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
    assert_lacks(result.out, "link.alg");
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
        cmocka_unit_test(a_missing_folder_is_wrong_usage),
    };

    return RUN_TESTS(tests);
}
