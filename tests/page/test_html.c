/* --html as far as it can be checked without a browser: the run, the file and its size. */
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { TEN_MEGABYTES = 10000000 };

static const char *page_path(void)
{
    return scratch_path("page.html");
}

static const char *page_option(void)
{
    unlink(page_path());
    return formatted("--html=%s", page_path());
}

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;

    for (const char *found = strstr(text, part); found; found = strstr(found + 1, part))
        count++;
    return count;
}

static void assert_same_when_recorded(const char *example)
{
    const char *path = formatted("examples/%s.alg", example);
    Result plain = ALGOL60("", path), recorded = ALGOL60("", page_option(), path);

    assert_string_equal(recorded.out, plain.out);
    assert_string_equal(recorded.err, plain.err);
    assert_int_equal(recorded.status, plain.status);
    assert_contains(file_text(page_path(), NULL), "</html>");
}

static void recording_changes_no_output(void **state)
{
    const char *names[] = {"quicksort", "jensen", "own", "switch", "blocks", "name-and-value"};

    (void)state;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        assert_same_when_recorded(names[i]);
}

static void nor_does_a_recording_that_is_cut_in_a_deep_recursion(void **state)
{
    (void)state;
    skip_if_sampled();
    assert_same_when_recorded("man-or-boy");
}

static void the_page_needs_no_other_file(void **state)
{
    (void)state;
    assert_int_equal(ALGOL60("begin end", page_option(), "-").status, 0);
    assert_lacks(file_text(page_path(), NULL), " src=\"");
    assert_lacks(file_text(page_path(), NULL), " href=\"");
}

static void text_cannot_end_its_element(void **state)
{
    (void)state;
    ALGOL60("begin outstring(1, \"</script><!--<script>\") end", page_option(), "-");

    const char *page = file_text(page_path(), NULL);
    assert_contains(page, "\\u003c/script>\\u003c!--\\u003cscript>");
    assert_lacks(page, "<!--");
    assert_int_equal(occurrences(page, "</script>"), occurrences(page, "\n<script "));
}

static void assert_cut(const char *program, const char *last_output)
{
    Result result = ALGOL60(program, page_option(), "-");
    size_t size;

    assert_int_equal(result.status, 0);
    assert_string_equal(result.out + result.out_length - strlen(last_output), last_output);
    assert_non_null(strstr(file_text(page_path(), &size), "\"cut\":true"));
    assert_in_range(size, 1, TEN_MEGABYTES);
}

static void a_long_run_is_cut_and_runs_on(void **state)
{
    (void)state;
    assert_cut("begin integer i; real x; x := 0; for i := 1 step 1 until 50000 do x := x + 1 / i;\n"
               "outstring(1, \"done\") end",
               "done");
}

static void so_is_a_short_run_among_thousands_of_arrays(void **state)
{
    char *program;
    size_t size;

    (void)state;
    skip_if_sampled();

    FILE *stream = open_memstream(&program, &size);
    fputs("begin integer i; array ", stream);
    for (int i = 0; i < 5000; i++)
        fprintf(stream, "a%d, ", i);
    fputs("a[1:1]; for i := 1 step 1 until 2000 do a[1] := i; outstring(1, \"done\") end", stream);
    fclose(stream);
    assert_cut(program, "done");
    free(program);
}

static void so_is_a_flood_of_output(void **state)
{
    (void)state;
    assert_cut(formatted("begin integer i; for i := 1 step 1 until 3000 do outstring(1, \"%04000d\");\n"
                         "outstring(1, \"done\") end",
                         0),
               "done");
}

static void a_fault_keeps_its_status_and_gets_a_page(void **state)
{
    Result result =
        ALGOL60("begin integer array a[1:2]; a[3] := 1 end", page_option(), "--color=always", "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "fault");
    assert_contains(file_text(page_path(), NULL), "stdin>:1:29: fault: ");
}

static void a_rejected_program_leaves_the_file_alone(void **state)
{
    const char *option = page_option(), *path = scratch_file("page.html", "old");

    (void)state;
    for (int compares = 0; compares <= 1; compares++) {
        Result result =
            ALGOL60("begin x := 1 end", option, compares ? "--compare=name,value" : "--strict", "-");

        assert_int_equal(result.status, 2);
        assert_int_equal(occurrences(result.err, "error:"), 1);
        assert_string_equal(file_text(path, NULL), "old");
    }
    assert_int_equal(ALGOL60("begin end", option, "--compare=nonsense", "-").status, 2);
    assert_string_equal(file_text(path, NULL), "old");
}

static void a_bad_path_is_found_before_the_run(void **state)
{
    Result result =
        ALGOL60("begin outinteger(1, 1) end", formatted("--html=%s", scratch_path("none/page.html")), "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "cannot write it");
}

static void a_file_of_the_program_is_not_taken_for_the_page(void **state)
{
    const char *first = scratch_file("first.alg", "procedure p; ;");
    Result result = ALGOL60("", "--html", first, scratch_file("second.alg", "begin end"));

    (void)state;
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "would write over the program");
    assert_string_equal(file_text(first, NULL), "procedure p; ;");
}

static void compared_runs_read_the_same_input(void **state)
{
    const char *path =
        scratch_file("twice.alg", "begin integer n; ininteger(0, n); outinteger(1, 2 * n) end");
    Result result = ALGOL60("21 5", page_option(), "--compare=name,value,need", path);

    (void)state;
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "");
    assert_int_equal(occurrences(file_text(page_path(), NULL), "\"output\":\"42 \""), 3);
}

static void sentences_tell_what_happened(void **state)
{
    const char *sentences[] = {
        "The array a[1:2] takes its space above TOP, so TOP goes from 14 to 16.",
        "f is called: its record starts at cell 17, and TOP goes from 16 to 27.",
        "x is copied back to a[2] (cell 16), which becomes 4.",
        "f returns 7. SP will go back from 17 to 0, and TOP from 27 to 16.",
        "i (cell 8) becomes 7.",
        "“i = 7” is true.",
        "“i = 8” is false.",
        "Control leaves block 2 of the program, and TOP stays at 16.",
        "Control jumps to out, in the record at 0.",
        "The program prints “7”.",
    };

    (void)state;
    ALGOL60("begin integer i; integer array a[1:2];\n"
            "  integer procedure f(x); integer x; begin x := 4; f := 7 end;\n"
            "  i := f(a[2]); if i = 8 then i := 0; if i = 7 then begin goto out end;\n"
            "out: outinteger(1, i); begin procedure p; ; end\n"
            "end",
            page_option(), "--pass=result", "-");
    for (size_t i = 0; i < sizeof sentences / sizeof *sentences; i++) {
        if (!strstr(file_text(page_path(), NULL), sentences[i]))
            fail_msg("no step says: %s", sentences[i]);
    }
}

static void sentences_tell_which_declaration_a_name_found(void **state)
{
    const char *program = "begin integer t; procedure p(x); integer x; begin integer t; x := 1; q end;\n"
                          "procedure q; t := 2; p(t); stop end";

    (void)state;
    ALGOL60(program, page_option(), "--scope=dynamic", "-");
    assert_contains(file_text(page_path(), NULL),
                    "The search through the callers finds t in the record at 10.");
    ALGOL60(program, page_option(), "--pass=macro", "-");
    assert_contains(file_text(page_path(), NULL),
                    "The name t is captured by its declaration in the record at 9.");
    assert_contains(file_text(page_path(), NULL), "The program has stopped itself.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recording_changes_no_output),
        cmocka_unit_test(nor_does_a_recording_that_is_cut_in_a_deep_recursion),
        cmocka_unit_test(the_page_needs_no_other_file),
        cmocka_unit_test(text_cannot_end_its_element),
        cmocka_unit_test(a_long_run_is_cut_and_runs_on),
        cmocka_unit_test(so_is_a_short_run_among_thousands_of_arrays),
        cmocka_unit_test(so_is_a_flood_of_output),
        cmocka_unit_test(a_fault_keeps_its_status_and_gets_a_page),
        cmocka_unit_test(a_rejected_program_leaves_the_file_alone),
        cmocka_unit_test(a_bad_path_is_found_before_the_run),
        cmocka_unit_test(a_file_of_the_program_is_not_taken_for_the_page),
        cmocka_unit_test(compared_runs_read_the_same_input),
        cmocka_unit_test(sentences_tell_what_happened),
        cmocka_unit_test(sentences_tell_which_declaration_a_name_found),
    };

    return RUN_TESTS(tests);
}
