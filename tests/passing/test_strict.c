/* --strict: which reads are faults, and which only look like reads. */
#include "support/command.h"
#include "support/testing.h"

static const char *const modes[] = {"name", "value", "reference", "value-result", "result", "need", "macro"};

static Result strictly(const char *mode, const char *body)
{
    return ALGOL60("7", "--strict", formatted("--pass=%s", mode),
                   scratch_file("strict.alg", formatted("begin %s end", body)));
}

static void assert_caught(Result result, const char *text)
{
    assert_contains(result.err, formatted("fault: '%s' is read before anything has been assigned", text));
    assert_int_equal(result.status, 1);
}

static void assert_prints(Result result, const char *output)
{
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, 0);
}

static void variables_and_elements_must_be_assigned(void **state)
{
    (void)state;
    assert_caught(strictly("name", "integer i, j; j := i"), "i");
    assert_caught(strictly("name", "real x; x := x + 1"), "x");
    assert_caught(strictly("name", "Boolean b; if b then b := false"), "b");
    assert_caught(strictly("name", "integer array a[1:2]; a[1] := 1; a[1] := a[2]"), "a[2]");
    assert_caught(strictly("name", "integer i; integer array a[0:1]; a[i] := 1"), "i");
    assert_caught(strictly("name", "integer i; outinteger(1, i)"), "i");
    assert_prints(ALGOL60("begin integer i; outinteger(1, i) end", "-"), "0 ");
}

static void every_kind_of_assignment_counts(void **state)
{
    (void)state;
    assert_prints(strictly("name", "integer i, j, k, n; i := j := 1; ininteger(0, k);"
                                   "for n := 1, 2 step 1 until 3 do ; outinteger(1, i + j + k + n)"),
                  "13 ");
}

static void own_variables_start_assigned(void **state)
{
    (void)state;
    assert_prints(strictly("name", "own integer i; own integer array a[1:2]; outinteger(1, i + a[2])"), "0 ");
}

static void storage_is_unassigned_again_on_each_entry(void **state)
{
    (void)state;
    assert_caught(
        strictly("name", "integer k; for k := 1, 2 do begin integer i; if k = 1 then i := 1; k := i end"),
        "i");
    assert_caught(strictly("name", "begin integer i; i := 1 end; begin integer j; j := j end"), "j");
    assert_caught(strictly("name", "procedure p(first); value first; Boolean first;"
                                   "begin integer array a[1:1]; if first then a[1] := 1; a[1] := a[1] end;"
                                   "p(true); p(false)"),
                  "a[1]");
}

static void passing_an_unassigned_variable_is_no_fault(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        assert_prints(strictly(modes[i], "integer n; procedure p(x); integer x;"
                                         "begin x := 1; outinteger(1, x) end; p(n)"),
                      "1 ");
        assert_prints(strictly(modes[i],
                               "integer n; integer array a[1:2];"
                               "procedure p(x, v); begin x := v[1] := 1; outinteger(1, x) end; p(n, a)"),
                      "1 ");
    }
}

static void reading_it_through_the_formal_is(void **state)
{
    static const char *const simple = "integer n; procedure p(x); integer x; outinteger(1, x); p(n)";
    static const char *const array =
        "integer array a[1:1]; procedure p(v); integer array v; outinteger(1, v[1]); p(a)";

    (void)state;
    assert_caught(strictly("name", simple), "n");
    assert_caught(strictly("macro", simple), "n");
    assert_caught(strictly("need", simple), "n");
    assert_caught(strictly("value", simple), "x");
    assert_caught(strictly("reference", simple), "x");
    assert_caught(strictly("value-result", simple), "x");
    assert_caught(strictly("result", simple), "x");
    assert_caught(strictly("name", array), "v[1]");
    assert_caught(strictly("value", array), "v[1]");
    assert_caught(strictly("result", array), "v[1]");
}

static void an_expression_is_read_even_to_be_copied(void **state)
{
    (void)state;
    assert_caught(strictly("value", "integer n; procedure p(x); integer x; ; p(n + 1)"), "n");
}

static void copying_back_assigns_only_what_was_assigned(void **state)
{
    static const char *const program = "integer m, n; procedure p(x, y); integer x, y; x := 1;"
                                       "p(m, n); outinteger(1, m); outinteger(1, n)";

    (void)state;
    assert_caught(strictly("value-result", program), "n");
    assert_caught(strictly("result", program), "n");
}

static void a_function_must_assign_the_result_that_is_used(void **state)
{
    static const char *const function = "integer procedure f(b); value b; Boolean b; if b then f := 1;";

    (void)state;
    assert_prints(strictly("name", formatted("%s f(false); outinteger(1, f(true))", function)), "1 ");
    assert_contains(strictly("name", formatted("%s outinteger(1, f(false))", function)).err,
                    "fault: 'f' ended without assigning its result");
}

static void a_name_found_by_dynamic_scope_is_checked_too(void **state)
{
    (void)state;
    assert_caught(ALGOL60("begin integer n; procedure show; outinteger(1, n);"
                          "procedure p; begin integer n; show end; n := 1; p end",
                          "--strict", "--scope=dynamic", "-"),
                  "n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_and_elements_must_be_assigned),
        cmocka_unit_test(every_kind_of_assignment_counts),
        cmocka_unit_test(own_variables_start_assigned),
        cmocka_unit_test(storage_is_unassigned_again_on_each_entry),
        cmocka_unit_test(passing_an_unassigned_variable_is_no_fault),
        cmocka_unit_test(reading_it_through_the_formal_is),
        cmocka_unit_test(an_expression_is_read_even_to_be_copied),
        cmocka_unit_test(copying_back_assigns_only_what_was_assigned),
        cmocka_unit_test(a_function_must_assign_the_result_that_is_used),
        cmocka_unit_test(a_name_found_by_dynamic_scope_is_checked_too),
    };

    return RUN_TESTS(tests);
}
