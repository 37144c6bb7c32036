/* What each scheme does differently, what it refuses, and what it costs. */
#include "support/command.h"
#include "support/testing.h"

static void assert_prints(Result result, const char *output)
{
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, 0);
}

static void assert_fails(Result result, int status, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

#define STATIC(program) ALGOL60(program, "--storage=static", "-")

static void a_bad_list_of_parts_is_explained(void **state)
{
    static const char *const mistakes[][2] = {
        {"linsk", "did you mean 'links'?"},
        {"", "give one of the records blocks, simple"},
        {"old-sp,return,formals,result", "lacks 'locals'"},
        {"old-sp,return,formals,locals,sp", "'sp' must come before 'locals'"},
        {"old-sp,return,formals=x,locals", "'formals' takes no label"},
        {"sp=%s,old-sp,return,formals,locals", "'%s' cannot be a label"},
        {"old-sp,return,return,formals,result,locals", "'return' is in the list twice"},
        {"old-sp,return,access,display,formals,result,locals", "only one way to reach outer names"},
        {"old-sp,return,global-display,formals,result,locals", "needs 'display' too"},
        {"old-sp,return,search-link,formals,result,locals", "'search-link' is not the name of a part"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++)
        assert_fails(ALGOL60("begin end", formatted("--record=%s", mistakes[i][0]), "-"), 2, mistakes[i][1]);
    assert_fails(ALGOL60("begin end", "--record=links", "--storage=static", "-"), 2, "--storage=stack can");
}

static void the_simple_record_reaches_only_two_levels(void **state)
{
    static const char *const outer_uses[] = {"i := 1", "goto L", "f := 1", "goto s[1]"};

    (void)state;
    for (size_t i = 0; i < sizeof outer_uses / sizeof *outer_uses; i++) {
        const char *program = formatted("begin integer procedure f; begin integer i; switch s := L; "
                                        "procedure g; %s; g; L: f := 2 end; f end",
                                        outer_uses[i]);

        assert_fails(ALGOL60(program, "--record=simple", "-"), 2,
                     "--record=links or --record=display can run it");
        assert_prints(ALGOL60(program, "--record=links", "-"), "");
    }
    assert_prints(ALGOL60("begin integer n; procedure f; begin own integer k; procedure g; n := k := k + 1; "
                          "procedure h; g; h; h end; f; outinteger(1, n) end",
                          "--record=simple", "-"),
                  "2 ");
}

static void static_variables_keep_their_values(void **state)
{
    (void)state;
    assert_prints(STATIC("begin procedure p; begin integer array a[-1:4 * 3 ÷ 2]; a[6] := a[6] + 2; "
                         "outinteger(1, a[6]) end; p; p end"),
                  "2 4 ");
    assert_prints(STATIC("begin integer i; for i := 1, 2 do begin"
                         " begin integer x; x := x + 1; outinteger(1, x) end; begin integer y; y := y + 10; "
                         "outinteger(1, y) end end end"),
                  "1 10 2 20 ");
    assert_prints(STATIC("begin integer procedure f(a, b); value a, b; integer a, b; f := 10 * a + b; "
                         "outinteger(1, f(1, f(2, 3))) end"),
                  "33 ");
    /* A jump ends the activation, so the second call is no recursion. */
    assert_prints(
        STATIC("begin integer n; procedure p; goto L; L: n := n + 1; if n < 3 then p; outinteger(1, n) end"),
        "3 ");
    assert_prints(
        ALGOL60("procedure p; begin integer c; c := c + 1; print(c) end\np\ninteger array a[1:3]\np\n",
                "--storage=static"),
        "c = 1\nc = 2\n");
    /* Each mode gives the record another length and place, but the runs start from the present values. */
    assert_contains(ALGOL60("procedure p(x); integer x; begin integer c; c := c + x;"
                            " begin integer array a[1:2]; a[2] := a[2] + c; outinteger(1, a[2]) end end\n"
                            "p(10); p(10)\n:compare p(1)\n",
                            "--storage=static")
                        .out,
                    "need, macro   51\n");
    /* The code of the first call is freed before the stack is drawn. */
    Result stale = ALGOL60("procedure p(x); outinteger(1, x)\np(1 + 2)\n:trace on\n1 div 0\n:stack\n",
                           "--storage=static", "--pass=value");
    assert_contains(stale.out, "| x unused       | ?    |");
}

static void static_storage_says_what_it_cannot_run(void **state)
{
    (void)state;
    assert_fails(STATIC("begin integer n; begin array a[1:n]; end end"), 2,
                 "the bound 'n' is not an integer constant");
    assert_fails(STATIC("begin procedure p(a); value a; array a; ; end"), 2,
                 "the array 'a' is called by value");
    assert_fails(STATIC("begin array a[1:1000000, 1:1000000]; end"), 2, "--storage=stack has no such limit");
    assert_fails(ALGOL60("begin array a[1:1000000]; end", "--storage=static", "--max-memory=1M", "-"), 3,
                 "do not fit in the memory limit of 1M");

    Result recursion = STATIC("begin procedure p; q;\nprocedure q; p;\np end");
    assert_fails(recursion, 1, ":2:14: fault: 'p' is called while it is active");
    assert_contains(recursion.err, "the return address of the earlier call would be lost");
    assert_contains(recursion.err, ":3:1: note: the earlier call of 'p' is here");
    /* The thunk runs while f is active. */
    assert_fails(STATIC("begin integer procedure f(x); integer x; f := x; f(f(1)) end"), 1,
                 "'f' is called while it is active");
}

static void partial_results_wait_in_temporaries(void **state)
{
    static const char program[] =
        "begin integer i, j, k; integer array x[1:9];\n"
        "integer procedure f(n); value n; integer n; f := n;\n"
        "i := 7; j := 2; k := 2; x[i] := (i + j) * (i % k + f(j)); outinteger(1, x[7]) end";
    Result result = ALGOL60(program, "--record=simple", "--stack-at=f", "--format=json", "-");

    (void)state;
    assert_contains(result.err,
                    "\"address\": 10, \"role\": \"temporary\", \"name\": \"x[i]\", \"value\": \"19\"");
    assert_contains(result.err,
                    "\"address\": 11, \"role\": \"temporary\", \"name\": \"i + j\", \"value\": \"9\"");
    assert_contains(result.err,
                    "\"address\": 12, \"role\": \"temporary\", \"name\": \"i % k\", \"value\": \"3\"");
    assert_string_equal(result.out, "45 ");
}

/* The expected figures follow from the lists of parts. */
static void costs_are_counted(void **state)
{
    static const char program[] =
        "begin integer g; procedure p; begin integer a; begin integer b; g := a + b end end; p; p end";
    static const char *const rows[] = {
        "\"blocks\", \"blocks\": \"shared\", \"storage\": \"stack\", \"exit\": 0, \"records\": 3, "
        "\"link_cells\": 23, \"block_cells\": 5, \"links_followed\": 0, \"highest_top\": 20",
        "\"blocks\", \"blocks\": \"records\", \"storage\": \"stack\", \"exit\": 0, \"records\": 5, "
        "\"link_cells\": 41, \"block_cells\": 5, \"links_followed\": 0, \"highest_top\": 29",
        "\"links\", \"blocks\": \"shared\", \"storage\": \"stack\", \"exit\": 0, \"records\": 3, "
        "\"link_cells\": 11, \"block_cells\": 0, \"links_followed\": 2, \"highest_top\": 9",
        "\"display\", \"blocks\": \"shared\", \"storage\": \"stack\", \"exit\": 0, \"records\": 3, "
        "\"link_cells\": 15, \"block_cells\": 0, \"links_followed\": 0, \"highest_top\": 11",
        "\"dragon-display\", \"blocks\": \"shared\", \"storage\": \"stack\", \"exit\": 0, \"records\": 3, "
        "\"link_cells\": 9, \"block_cells\": 0, \"links_followed\": 0, \"highest_top\": 8",
        "\"static\", \"blocks\": \"shared\", \"storage\": \"static\", \"exit\": 0, \"records\": 3, "
        "\"link_cells\": 3, \"block_cells\": 0, \"links_followed\": 0, \"highest_top\": 4",
    };
    Result result = ALGOL60(program, "--cost", "--format=json", "-");

    (void)state;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        assert_contains(result.out, rows[i]);
    assert_contains(ALGOL60(program, "--cost", "--record=pl0", "-").out, "\npl0 ");
    assert_contains(
        ALGOL60("begin procedure p(n); value n; integer n; if n > 0 then p(0); p(1) end", "--cost", "-").out,
        "static cannot run this program");
    assert_contains(ALGOL60("begin print(1 % 0) end", "--cost", "-").out,
                    "only the part of the run before this: line 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_list_of_parts_is_explained),
        cmocka_unit_test(the_simple_record_reaches_only_two_levels),
        cmocka_unit_test(static_variables_keep_their_values),
        cmocka_unit_test(static_storage_says_what_it_cannot_run),
        cmocka_unit_test(partial_results_wait_in_temporaries),
        cmocka_unit_test(costs_are_counted),
    };

    return RUN_TESTS(tests);
}
