/* -o and --html destroy nothing, and a file never holds another format than its name says. */
#include <unistd.h>

#include "base/attributes.h"
#include "support/command.h"
#include "support/testing.h"

static const char program[] = "begin procedure p; outinteger(1, 1); p end";

static void assert_refused(Result result, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, 2);
}

static void a_program_in_any_language_is_not_written_over(void **state)
{
    static const char *const names[] = {"v.alg", "v.a60", "V.ALG", "v.pl0", "v.pas",
                                        "v.pp",  "v.p",   "v.c",   "v.h"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_file(names[i], program);

        assert_refused(ALGOL60("", "--trace", "-o", path), "-o would write over the program");
        assert_refused(ALGOL60(program, "--layout", "--format=text", "-o", path, "-"),
                       "write over the program");
        assert_refused(ALGOL60(program, "--html", path, "-"), "--html would write over the program");
        assert_string_equal(file_text(path, NULL), program);
    }
}

static void a_program_is_known_behind_a_link_and_as_standard_input(void **state)
{
    const char *link = scratch_path("link.txt"), *plain = scratch_file("plain.txt", program);
    const char *const from_input[] = {"sh",           "-c",  "\"$0\" --layout -o \"$1\" - <\"$1\"",
                                      algol60_path(), plain, NULL};

    (void)state;
    assert_int_equal(symlink(scratch_file("linked.pas", program), link), 0);
    assert_refused(ALGOL60(program, "--layout", "-o", link, "-"), "write over the program");
    assert_refused(run_command("", from_input), "write over the program");
    assert_string_equal(file_text(link, NULL), program);
    assert_string_equal(file_text(plain, NULL), program);
}

static void no_file_is_emptied(void **state)
{
    const char *path = scratch_file("notes.txt", "notes");
    Result traced = ALGOL60("", "--trace", "-o", path);

    (void)state;
    assert_contains(traced.err, "notes.txt stays as it was");
    assert_int_equal(traced.status, 0);
    assert_contains(ALGOL60(program, "--stack-at=p:9", "-o", path, "-").err, "stays as it was");
    assert_string_equal(file_text(path, NULL), "notes");
    assert_int_equal(ALGOL60(program, "--stack-at=p", "-o", path, "-").status, 0);
    assert_contains(file_text(path, NULL), "the stack");
}

static void a_suffix_gives_its_format_or_a_refusal(void **state)
{
    static const char *const cases[][3] = {
        {"--stack-at=p", "s.png", "cannot write .png files; write a .svg file"},
        {"--stack-at=p", "s.PDF", "cannot write .PDF files"},
        {"--stack-at=p", "s.html", "try --html="},
        {"--stack-at=p", "s.dot", "it takes --format=text|json|svg"},
        {"--cost", "t.svg", "it takes --format=text|json"},
        {"--trace", "t.json", "it takes --format=text"},
        {"--cost", "c.csv", "cannot write .csv files"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(ALGOL60(program, cases[i][0], "-o", scratch_path(cases[i][1]), "-"), cases[i][2]);
        assert_int_equal(access(scratch_path(cases[i][1]), F_OK), -1);
    }
    assert_refused(ALGOL60(program, "--html", scratch_path("p.pdf"), "-"), "not a .pdf file");
    assert_int_equal(ALGOL60(program, "--calls", "-o", scratch_path("t.gv"), "-").status, 0);
    assert_contains(file_text(scratch_path("t.gv"), NULL), "digraph");
    assert_int_equal(ALGOL60(program, "--trace", "--format=text", "-o", scratch_path("t.json"), "-").status,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_in_any_language_is_not_written_over),
        cmocka_unit_test(a_program_is_known_behind_a_link_and_as_standard_input),
        cmocka_unit_test(no_file_is_emptied),
        cmocka_unit_test(a_suffix_gives_its_format_or_a_refusal),
    };

    return RUN_TESTS(tests);
}
