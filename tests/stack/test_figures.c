/* Pictures for a class: the names of records and cells, short figures, worksheets, and series of files. */
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/command.h"
#include "support/testing.h"

static const char quicksort[] = "examples/quicksort.alg";

static const char countdown[] = "begin procedure p(n, r); value n; reference r; integer n, r;\n"
                                "  begin integer k; k := 40 + n; if n > 0 then p(n - 1, k) end;\n"
                                "  integer i; array a[1:2]; p(2, i)\n"
                                "end\n";

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;

    for (text = strstr(text, part); text; text = strstr(text + 1, part))
        count++;
    return count;
}

/* "0 1 2 ": the addresses of a text picture, from the top of the page down. */
static const char *addresses_of(const char *picture)
{
    const char *list = "";

    for (const char *line = strchr(picture, '\n'); line && line[1]; line = strchr(line + 1, '\n')) {
        char *end;
        long address = strtol(line + strlen("\nTOP"), &end, 10);

        if (strncmp(end, " |", 2) == 0)
            list = formatted("%s%ld ", list, address);
    }
    return list;
}

static void a_picture_with_access_links_has_every_address(void **state)
{
    const char *picture =
        ALGOL60("begin procedure p(n); value n; integer n; ; p(1) end", "--stack-at=p", "--links=access", "-")
            .err;

    (void)state;
    assert_string_equal(addresses_of(picture), "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 ");
    assert_contains(picture, "    15 | access link     | ..> 0  | → program\nTOP 16 | display  ");
}

static void an_own_variable_names_its_owner(void **state)
{
    static const char program[] = "begin procedure f; begin own integer x; x := 1 end;\n"
                                  "  procedure g; begin own integer x; x := 2; h(x) end;\n"
                                  "  procedure h(r); reference r; integer r; ; f; g\n"
                                  "end";
    const char *picture = ALGOL60(program, "--stack-at=h", "-").err;

    (void)state;
    assert_contains(picture, "| 1      | own in f, line 1\n");
    assert_contains(picture, "| 2      | own in g, line 2\n");
    assert_contains(picture, "by reference → x in g\n");
    assert_contains(ALGOL60(program, "--layout", "-").out, "-1  x  own in f, line 1\n");
    assert_contains(ALGOL60(program, "--stack-at=h", "--format=json", "-").err,
                    "\"value\": \"2\", \"block\": 0, \"owner\": \"g\"}");
}

static void a_recursion_numbers_its_activations(void **state)
{
    static const char deep[] = "begin procedure p(n); value n; integer n; if n > 1 then q(n - 1);\n"
                               "  procedure q(n); value n; integer n; p(n); p(50) end";
    const char *picture = ALGOL60(countdown, "--stack-at=p:3", "-").err;

    (void)state;
    assert_contains(picture, "+ record p #1, level 1");
    assert_contains(strstr(picture, "+ record p #3"), "control link → p #2\n");
    assert_contains(strstr(picture, "+ record p #3"), "by reference → k in p #2\n");
    assert_lacks(ALGOL60(countdown, "--stack-at=p:1", "-").err, "#");
    picture = ALGOL60(deep, "--stack-at=p:50", "-").err;
    assert_contains(strstr(picture, "+ record p #50,"), "control link → q #49\n");
}

static void the_search_link_keeps_its_role_in_json(void **state)
{
    const char *picture = ALGOL60(countdown, "--stack-at=p:1", "--scope=dynamic", "-").err;

    (void)state;
    assert_contains(picture, "| search link ");
    assert_lacks(picture, "dynamic link");
    assert_contains(ALGOL60(countdown, "--layout", "--scope=dynamic", "--labels=zh", "-").out, "查找链");
    assert_contains(ALGOL60(countdown, "--layout", "--scope=dynamic", "--format=json", "-").out,
                    "\"role\": \"dynamic_link\", \"name\": \"dynamic link\"");
}

static void show_keeps_only_the_parts_that_it_names(void **state)
{
    static const struct {
        const char *parts, *addresses;
    } cases[] = {{"links", "1 6 17 24 25 "},
                 {"returns", "2 18 "},
                 {"formals", "22 23 "},
                 {"variables,heap", "8 27 "},
                 {"arrays", "9 10 11 12 13 14 15 "},
                 {"tops", "0 4 7 16 20 26 "}};

    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(
            addresses_of(
                ALGOL60(countdown, "--stack-at=p:1", formatted("--show=%s", cases[i].parts), "-").err),
            cases[i].addresses);
    assert_contains(ALGOL60(countdown, "--layout", "--show=formals", "-").out,
                    "L = 12\n     6  n  formal, by value\n     7  r  formal, by reference\n");
}

static void a_short_figure_names_each_record_by_its_call(void **state)
{
    const char *figure =
        ALGOL60("", "--stack-at=exchange:5", "--show=links", "--links=access", quicksort).err;
    const char *twins =
        ALGOL60("begin integer i; procedure p(x, s); string s; begin i := i + 1; if i < 2 then p(x, s) end;\n"
                "p(i + 1, \"a\") end",
                "--stack-at=p:2", "--show=links", "-")
            .err;

    (void)state;
    assert_contains(figure, "    49 +=============+========+ quicksort(1, 3)\n"
                            "    50 | old SP      | ==> 36 | control link → quicksort(1, 9)\n"
                            "    58 | access link | ..> 25 | → sort(numbers, 9)\n"
                            "    62 +=============+========+ partition\n");
    assert_contains(twins, "+ p(i + 1, \"a\") #1\n");
}

static void the_stack_can_grow_up(void **state)
{
    const char *picture =
        ALGOL60(countdown, "--stack-at=p:2", "--show=formals,variables", "--grow=up", "-").err;

    (void)state;
    assert_string_equal(addresses_of(picture), "39 35 34 27 23 22 8 ");
    assert_contains(strstr(picture, "+ p(1, k)\n"), "+ p(2, i)\n");
    assert_contains(ALGOL60(countdown, "--stack-at=p:1", "--grow=up", "-").err,
                    "+ block 1, arrays\n    15 | a[2]");
}

static void a_worksheet_has_the_rows_of_its_key_and_no_answers(void **state)
{
    const char *key = ALGOL60(countdown, "--stack-at=p:3", "-").err;
    const char *sheet = ALGOL60(countdown, "--stack-at=p:3", "--blank=links,variables", "-").err;
    const char *bare =
        ALGOL60(countdown, "--stack-at=p:3", "--show=formals", "--blank=addresses,formals", "-").err;

    (void)state;
    assert_string_equal(addresses_of(sheet), addresses_of(key));
    assert_contains(key, "| 42 ");
    assert_lacks(sheet, "| 42 ");
    assert_lacks(sheet, "==> ");
    assert_lacks(sheet, "..> ");
    assert_lacks(sheet, "→ p");
    assert_contains(sheet, "| n               | 2          | formal, by value\n");
    assert_contains(bare, "time 3\n");
    assert_contains(bare, "+ p #3\n       | n |            |\n");
    assert_contains(ALGOL60(countdown, "--layout", "--blank=addresses", "-").out, "L = ___\n   ___  TOP\n");
}

static void wrong_parts_are_refused(void **state)
{
    static const char *const options[] = {"--show=link", "--show=", "--show=links,", "--show=addresses",
                                          "--blank=all"};

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        Result result = ALGOL60(countdown, "--stack-at=p", options[i], "-");

        assert_int_equal(result.status, 2);
        assert_contains(result.err, "or a list of links, control, access");
    }
    assert_contains(ALGOL60(countdown, "--layout", "--grow=left", "-").err,
                    "--grow takes down|up, not 'left'");
    assert_contains(ALGOL60(countdown, "--calls", "--show=links", "-").err, "--show needs a picture");
}

static void the_name_of_the_file_chooses_the_format(void **state)
{
    const char *svg = scratch_path("named.SVG"), *json = scratch_path("named.json"),
               *dot = scratch_path("named.dot");

    (void)state;
    ALGOL60(countdown, "--stack-at=p:1", "-o", svg, "-");
    assert_contains(file_text(svg, NULL), "</svg>");
    ALGOL60(countdown, "--layout", "-o", json, "-");
    assert_contains(file_text(json, NULL), "{\"version\": 1");
    ALGOL60(countdown, "--calls", "-o", dot, "-");
    assert_contains(file_text(dot, NULL), "digraph");
    ALGOL60(countdown, "--layout", "--format=text", "-o", json, "-");
    assert_contains(file_text(json, NULL), "record p, level 1");
    assert_contains(ALGOL60(countdown, "--trace", "--format=svg", "-").err, "takes --format=text");
}

static bool exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

static void several_stops_make_a_numbered_series(void **state)
{
    Result result = ALGOL60(countdown, "--stack-at=p", "-o", scratch_path("calls.svg"), "-");

    (void)state;
    assert_contains(result.err, "calls-3.svg\n");
    assert_string_equal(file_text(scratch_path("calls.svg"), NULL),
                        file_text(scratch_path("calls-1.svg"), NULL));
    assert_int_equal(occurrences(file_text(scratch_path("calls-2.svg"), NULL), "class=\"heading"), 3);
    assert_int_equal(occurrences(file_text(scratch_path("calls-3.svg"), NULL), "class=\"heading"), 4);
    assert_false(exists("calls-4.svg"));
    assert_string_equal(ALGOL60(countdown, "--stack-at=p:2", "-o", scratch_path("one.svg"), "-").err, "");
    assert_false(exists("one-1.svg"));
}

static void a_series_has_an_end(void **state)
{
    Result result = ALGOL60("begin integer i; procedure p; ; for i := 1 step 1 until 150 do p end",
                            "--stack-at=p", "-o", scratch_path("long.svg"), "-");

    (void)state;
    assert_contains(result.err, "50 of 150 arrivals not drawn, since a series holds 100 pictures");
    assert_true(exists("long-100.svg") && !exists("long-101.svg"));
    result = ALGOL60(countdown, "--stack-at=p", "--format=svg", "-");
    assert_int_equal(occurrences(result.err, "</svg>"), 1);
    assert_contains(result.err, "2 of 3 arrivals not drawn, since an SVG file holds one picture");
}

/* Runs each command of the README in a copy of its folder. */
static void the_example_worksheet_and_its_key_are_current(void **state)
{
    const char *readme = file_text("examples/worksheet/README.md", NULL), *lead = "\n    algol60 ";
    const char *program = scratch_file("links.alg", file_text("examples/worksheet/links.alg", NULL));
    char *command = realpath(algol60_path(), NULL);

    (void)state;
    for (const char *at = strstr(readme, lead); at; at = strstr(at, lead)) {
        at += strlen(lead);

        const char *script = formatted("cd \"${1%%/*}\" && \"$0\" %.*s", (int)strcspn(at, "\n"), at);
        assert_string_equal(
            run_command("", (const char *const[]){"/bin/sh", "-c", script, command, program, NULL}).out,
            "2 \n");
    }
    free(command);
    assert_string_equal(file_text(scratch_path("worksheet.svg"), NULL),
                        file_text("examples/worksheet/worksheet.svg", NULL));
    assert_string_equal(file_text(scratch_path("key.svg"), NULL),
                        file_text("examples/worksheet/key.svg", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_with_access_links_has_every_address),
        cmocka_unit_test(an_own_variable_names_its_owner),
        cmocka_unit_test(a_recursion_numbers_its_activations),
        cmocka_unit_test(the_search_link_keeps_its_role_in_json),
        cmocka_unit_test(show_keeps_only_the_parts_that_it_names),
        cmocka_unit_test(a_short_figure_names_each_record_by_its_call),
        cmocka_unit_test(the_stack_can_grow_up),
        cmocka_unit_test(a_worksheet_has_the_rows_of_its_key_and_no_answers),
        cmocka_unit_test(wrong_parts_are_refused),
        cmocka_unit_test(the_name_of_the_file_chooses_the_format),
        cmocka_unit_test(several_stops_make_a_numbered_series),
        cmocka_unit_test(a_series_has_an_end),
        cmocka_unit_test(the_example_worksheet_and_its_key_are_current),
    };

    return RUN_TESTS(tests);
}
