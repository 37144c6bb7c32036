/* PL/0, and through it the interface between a language and the rest. The results in cases/ are
 * model-labelled. */
#include <jansson.h>

#include "support/cases.h"
#include "support/command.h"
#include "support/testing.h"

static const char example[] = "examples/static-links.pl0";

#define PL0(text, ...) ALGOL60("", __VA_ARGS__, scratch_file("p.pl0", text))

static void the_cases_hold_under_each_scheme(void **state)
{
    static const char *const schemes[] = {"", "--no-fuse", "--record=blocks", "--record=dragon-display",
                                          "--record=display --blocks=records"};

    (void)state;
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++)
        assert_int_equal(run_cases("tests/pl0/cases", schemes[i]), 6);
}

static void assert_output(const char *program, const char *expected)
{
    Result result = PL0(program, "--max-steps=1000");

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
}

static void every_spelling_is_read(void **state)
{
    (void)state;
    assert_output("write (1 + 2) * 3", "9\n");
    assert_output("var X; BEGIN x := 2; if X # 3 then ! x; else ! 0 # a comment\nEND", "2\n");
    assert_output("var x; if (x # in brackets\n + 1) # 1 then write 1 else write 2.", "2\n");
    assert_output("\xEF\xBB\xBFvar x；\r\nbegin x：＝7；(* 注释 *) write（x）end。\r\n", "7\n");
    assert_output("const a = 1; var b; const c := 2; procedure p(); write(a, c); call p()", "1\n2\n");
}

static void each_mistake_has_its_place_and_cause(void **state)
{
    static const char *const mistakes[][2] = {
        {"var x; begin x = 1 end.", "1:16: error: expected ':=', but found '='"},
        {"var x; begin x := 1 x := 2 end.", "1:21: error: expected ';' or 'end', but found 'x'"},
        {"var total; totl := 1.", "1:12: error: 'totl' is not declared; did you mean 'total'?"},
        {"procedure p; ; begin p end.", "or 'call' before the name of the procedure"},
        {"procedure p(a); ; call p(1, 2).", "1:24: error: 'p' takes 1 parameter but is given 2"},
        {"procedure p(a); var A; ; call p(1).", "1:21: error: 'A' is declared twice"},
        {"const c = 1; read c.", "'c' is a constant, so it cannot be assigned to"},
        {"var x; call x.", "'x' is an integer variable, so it cannot be called"},
        {"write 9223372036854775808.", "1:7: error: this integer does not fit in 64 bits"},
        {"write 1 { and so on", "1:9: error: this comment never ends"},
        {"write 1. write 2", "1:10: error: expected the end of the text, but found 'write'"},
        {"", "error: expected a program, but the text ends here"},
        {"begin integer i; outinteger(1, i) end", "this looks like ALGOL 60, not PL/0; give --source=algol"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        Result result = PL0(mistakes[i][0], "--check");

        assert_int_equal(result.status, 2);
        assert_contains(result.err, mistakes[i][1]);
        assert_lacks(strstr(result.err, "error:") + 1, "error:");
    }
}

static void the_reading_goes_on_after_a_missing_semicolon(void **state)
{
    Result result = PL0("var x\nbegin x := 1\nwrite y\nend.", "--");

    (void)state;
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "1:6: error: expected ';', but found 'begin'");
    assert_contains(result.err, "2:13: error: expected ';', but found 'write'");
    assert_contains(result.err, "3:7: error: 'y' is not declared");
}

static void nesting_is_limited(void **state)
{
    static const char *const pieces[] = {"(", "1+", "begin ", "procedure p;"};
    static char text[200000];

    (void)state;
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        char *end = stpcpy(text, i < 2 ? "write " : "");

        for (int n = 0; n < 10000; n++)
            end = stpcpy(end, pieces[i]);
        assert_contains(PL0(text, "--check").err, "more than 5000 deep");
    }
}

/* As Wirth's interpreter lays them out: SL, DL, RA, and then the variables from the offset 3. */
static void the_records_are_wirths(void **state)
{
    static const int expected[][3] = {{4, 0, 0}, {8, 0, 4}, {12, 8, 8}}; /* SP, SL, DL */
    json_t *picture = json_loads(ALGOL60("", "--stack-at=SHOW:2", "--format=json", example).err, 0, NULL);
    json_t *records = json_object_get(picture, "records");

    (void)state;
    assert_int_equal(json_array_size(records), 4);
    for (size_t i = 0; i < 3; i++) {
        json_t *record = json_array_get(records, i + 1), *cells = json_object_get(record, "cells");

        assert_int_equal(json_integer_value(json_object_get(record, "sp")), expected[i][0]);
        for (size_t j = 0; j < 2; j++)
            assert_int_equal(json_integer_value(json_object_get(json_array_get(cells, j), "points_to")),
                             expected[i][j + 1]);
    }
    json_decref(picture);

    const char *text = ALGOL60("", "--stack-at=show", example).err;
    assert_contains(text, " 0 | SL ");
    assert_contains(text, " 1 | DL ");
    assert_contains(text, " 2 | RA ");
    assert_contains(text, " 3 | total ");
}

static void modes_and_scope_rules_apply(void **state)
{
    static const char alias[] = "var a, b; procedure p(x, y, z); begin y := y + 1; z := z + x end;\n"
                                "begin a := 2; b := 3; call p(a + b, a, a); write a end.";
    static const char scopes[] =
        "var x; procedure show; write X; procedure p; var x; begin x := 2; call show end;\n"
        "begin x := 1; call p end.";

    (void)state;
    assert_string_equal(PL0(alias, "--").out, "2\n");
    assert_string_equal(PL0(alias, "--pass=reference").out, "8\n");
    assert_string_equal(PL0(alias, "--pass=value-result").out, "7\n");
    assert_string_equal(PL0(alias, "--pass=name").out, "9\n");
    assert_string_equal(PL0(alias, "--pass=macro").out, "9\n");
    assert_string_equal(PL0(scopes, "--scope=static").out, "1\n");
    assert_string_equal(PL0(scopes, "--scope=dynamic").out, "2\n");
    assert_string_equal(
        PL0("procedure q(a); write a + y; procedure p(y); call q(1); call p(4).", "--scope=dynamic").out,
        "5\n");
    assert_contains(ALGOL60("", "--storage=static", example).err, "'down' is called while it is active");
}

static void every_view_works(void **state)
{
    static const char *const views[][2] = {{"--layout", "show"},     {"--trace", "total becomes 6"},
                                           {"--calls", "down(1)"},   {"--cost", "display"},
                                           {"--quadruples", "call"}, {"--compare", "value"}};

    (void)state;
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        Result result = ALGOL60("", views[i][0], example);

        assert_int_equal(result.status, 0);
        assert_contains(formatted("%s%s", result.out, result.err), views[i][1]);
    }
    assert_contains(PL0("write 1 / 0.", "--language=zh").err, "除");
    assert_int_equal(PL0("while 1 = 1 do .", "--max-steps=100").status, 3);
}

static void a_stop_takes_pl0(void **state)
{
    Result result =
        ALGOL60("break show\ncontinue\nN * 100 / 3\nn # 1\ntotal := 40\ncontinue\ncontinue\ncontinue\n",
                "--debug", example);

    (void)state;
    assert_contains(result.out, "33\nfalse\n");
    assert_contains(result.out, "45\n");
}

static void the_option_overrides_the_suffix(void **state)
{
    const char *path = scratch_file("p.txt", "var x;\nbegin x := 7 / 2; write x end.\n");

    (void)state;
    assert_string_equal(ALGOL60("", "--source=pl0", path).out, "3\n");
    assert_contains(ALGOL60("", path).err, "this looks like PL/0, not ALGOL 60; give --source=pl0");
    assert_string_equal(PL0("begin outinteger(1, 7 % 2) end", "--source=algol").out, "3 ");
    assert_contains(ALGOL60("", example, example).err, "is one file");
    assert_contains(ALGOL60(formatted("1\n:load %s\n", example), "--").err, "the prompt takes only ALGOL 60");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cases_hold_under_each_scheme),
        cmocka_unit_test(every_spelling_is_read),
        cmocka_unit_test(each_mistake_has_its_place_and_cause),
        cmocka_unit_test(the_reading_goes_on_after_a_missing_semicolon),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(the_records_are_wirths),
        cmocka_unit_test(modes_and_scope_rules_apply),
        cmocka_unit_test(every_view_works),
        cmocka_unit_test(a_stop_takes_pl0),
        cmocka_unit_test(the_option_overrides_the_suffix),
    };

    return RUN_TESTS(tests);
}
