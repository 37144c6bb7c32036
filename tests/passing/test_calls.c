/* --calls: what it shows for a formal that is passed on, and labels that Graphviz can read. */
#include "support/command.h"
#include "support/testing.h"

static const char passes_on[] =
    "begin integer i; integer array v[1:2];\n"
    "  procedure p(s, x, a, f); string s; integer x; integer array a; procedure f;\n"
    "    q(s, x, a, f);\n"
    "  procedure q(t, y, b, g); string t; integer y; integer array b; procedure g;\n"
    "    r(t, y, y + 1, b);\n"
    "  procedure r(u, z, w, c); string u; integer z, w; integer array c; ;\n"
    "  i := 1; p(\"left\", v[i], v, r)\n"
    "end";

static void a_formal_that_is_passed_on_shows_what_it_stands_for(void **state)
{
    static const char *const modes[] = {"--pass=name", "--pass=reference"};

    (void)state;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        assert_string_equal(ALGOL60(passes_on, "--calls", modes[i], "-").err,
                            "program\n"
                            "  p(\"left\", v[i], v, r)\n"
                            "    q(\"left\", v[i], v, r)\n"
                            "      r(\"left\", v[i], y + 1, v)\n");
    assert_contains(ALGOL60(passes_on, "--calls", "--pass=value", "-").err, "r(\"left\", ?, 1, b)\n");
}

static void so_does_one_without_a_specification(void **state)
{
    (void)state;
    assert_contains(
        ALGOL60("begin integer i; procedure p(s, x); q(s, x); procedure q(t, y); ; p(\"a\", i) end",
                "--calls", "-")
            .err,
        "q(\"a\", i)\n");
}

static void json_keeps_the_actual_as_it_is_written(void **state)
{
    (void)state;
    assert_contains(ALGOL60(passes_on, "--calls", "--format=json", "-").err,
                    "\"actual\": \"y\", \"stands_for\": \"v[i]\"");
}

static void a_label_stays_within_the_limits_of_graphviz(void **state)
{
    const char *formals = "f0", *actuals = "\"first\"";

    (void)state;
    for (int i = 1; i < 400; i++) {
        formals = formatted("%s, f%d", formals, i);
        actuals = formatted("%s, \"&&&&&&&&&&&&&&&&&&&&传传传传传传传传传传\"", actuals);
    }

    const char *graph =
        ALGOL60(formatted("begin integer procedure p(%s); p := 42; p(%s) end", formals, actuals), "--calls",
                "--format=dot", "-")
            .err;
    assert_in_range(strlen(graph), 1, 16384);
    assert_contains(graph, "label=\"p(\\\"first\\\", ");
    assert_contains(graph, "\\n");
    assert_contains(graph, "…");
    assert_contains(graph, "42\"];");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_formal_that_is_passed_on_shows_what_it_stands_for),
        cmocka_unit_test(so_does_one_without_a_specification),
        cmocka_unit_test(json_keeps_the_actual_as_it_is_written),
        cmocka_unit_test(a_label_stays_within_the_limits_of_graphviz),
    };

    return RUN_TESTS(tests);
}
