/* Every fused form against the plain tree: each operator and pair of operand shapes, in each context. */
#include "base/text.h"
#include "support/command.h"
#include "support/testing.h"

/* One operand of each shape, and one that is only a node. */
static const char *const operands[] = {"x",       "3",       "v[i]",    "v[i + j]", "v[j - 1]",
                                       "m[i, j]", "(x + y)", "(x - y)", "(x * y)",  "j",
                                       "n",       "e",       "f(y)"};

static const char *program_with(const char *type, const char *statements)
{
    return formatted("begin %s x, y, r; %s array v[0:4], m[1:2, 1:3]; integer i, j, k; Boolean b;\n"
                     "  Boolean array flags[1:3];\n"
                     "  %s procedure f(a); value a; %s a; f := a + 1;\n"
                     "  procedure body(n, e); %s n, e; begin\n%s\nend;\n"
                     "  x := 7; y := 2; flags[2] := true;\n"
                     "  for i := 0 step 1 until 4 do v[i] := i + 2;\n"
                     "  for i := 1, 2 do for j := 1, 2, 3 do m[i, j] := 3 * i + j;\n"
                     "  i := 1; j := 2; body(y, x + 4)\nend",
                     type, type, type, type, type, statements);
}

static Result run_both(const char *program)
{
    Result fused = ALGOL60(program, "-"), plain = ALGOL60(program, "--no-fuse", "-");

    assert_string_equal(fused.err, plain.err);
    assert_string_equal(fused.out, plain.out);
    assert_int_equal(fused.status, plain.status);
    return fused;
}

/* In the pattern, L and R stand for the operands and @ for the operator. */
static void check_pairs(const char *type, const char *pattern, const char *const *operators, size_t count)
{
    Memory memory = {0};
    Arena arena = {.memory = &memory};
    Text text = {.arena = &arena};

    for (size_t i = 0; i < count * COUNT_OF(operands) * COUNT_OF(operands); i++) {
        const char *left = operands[i / count / COUNT_OF(operands)],
                   *right = operands[i / count % COUNT_OF(operands)];

        for (const char *c = pattern; *c; c++) {
            if (strchr("LR@", *c))
                text_add(&text, *c == 'L' ? left : *c == 'R' ? right : operators[i % count]);
            else
                text_add_bytes(&text, c, 1);
        }
    }

    Result result = run_both(program_with(type, text_chars(&text)));
    memory_free_all(&memory);
    assert_string_equal(result.err, "");
    assert_true(result.out_length > count * COUNT_OF(operands) * COUNT_OF(operands));
}

static void arithmetic_agrees(void **state)
{
    static const char pattern[] = "r := L @ R; outreal(1, r); outreal(1, L @ R);\n";

    (void)state;
    check_pairs("integer", pattern, (const char *[]){"+", "-", "*", "%"}, 4);
    check_pairs("real", pattern, (const char *[]){"+", "-", "*", "/"}, 4);
    check_pairs("integer", "r := L - L % R * R; outreal(1, r); outreal(1, L - R * (L % R));\n",
                (const char *[]){""}, 1);
}

static void conditions_agree(void **state)
{
    static const char pattern[] =
        "b := L @ R; if L @ R then outstring(1, \"t\") else outstring(1, \"f\"); print(b);\n";
    static const char *const relations[] = {"<", "<=", "=", ">=", ">", "!="};

    (void)state;
    check_pairs("integer", pattern, relations, COUNT_OF(relations));
    check_pairs("real", pattern, relations, COUNT_OF(relations));
}

static void functions_and_assignments_agree(void **state)
{
    static const char pattern[] = "outreal(1, @(L)); outreal(1, L ^ 2); k := R; outreal(1, k);\n";
    static const char *const functions[] = {"abs", "iabs", "sign",   "entier", "sqrt",
                                            "sin", "cos",  "arctan", "ln",     "exp"};
    static const char *const targets[] = {"r", "v[4]", "v[j + j]", "m[j, i]", "v[f(3)]", "r := v[4]"};

    (void)state;
    for (size_t i = 0; i < 2; i++) {
        const char *type = i ? "real" : "integer";

        check_pairs(type, pattern, functions, COUNT_OF(functions));
        check_pairs(type, "@ := R; outreal(1, r + v[4] + m[2, 1]);\n", targets, COUNT_OF(targets));
    }
}

static void inner_loops_give_the_right_sums(void **state)
{
    static const struct {
        const char *statements, *output;
    } loops[] = {
        {"for k := 1 step 1 until 3 do r := r + v[k] * v[k]; outreal(1, r); outreal(1, k)", "50 4 "},
        {"for k := 3 step -1 until 1 do r := r - m[i, k] * m[j, k]; outreal(1, r)", "-122 "},
        {"for k := 1 step j until 3 do r := r + m[i, k] * v[k]; outreal(1, r)", "42 "},
        {"for k := 1 step 1 until 3 do r := r + v[k] * m[j, k]; outreal(1, r)", "98 "},
        {"for k := 1 step 1 until 3 do v[k] := v[k] - y * v[k]; outreal(1, v[3])", "-5 "},
        {"for k := 1 step 1 until 3 do v[0] := v[0] + m[i, k] * v[k]; outreal(1, v[0])", "64 "},
        {"for k := 1 step 1 until 3 do m[j, k] := m[j, k] - y * m[i, k]; outreal(1, m[2, 3])", "-3 "},
        {"for k := 1 step 1 until 3 do m[j, k] := m[j, k] + m[i, i] * m[i, k]; outreal(1, m[2, 3])", "33 "},
        {"for k := 1 step 1 until 3 do m[j, k] := m[i, k]; outreal(1, m[2, 3])", "6 "},
        {"for k := 1 step 1 until 3 do m[j, k] := x; outreal(1, m[2, 2])", "7 "},
        {"for k := 0 step 2 until 4 do v[k] := v[i]; outreal(1, v[4] + v[3])", "8 "},
        {"for k := 1 step 1 until 10000 do r := r + v[i] * v[j]; outreal(1, r)", "120000 "},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        assert_string_equal(run_both(program_with("real", loops[i].statements)).out, loops[i].output);
}

static void an_inner_loop_sees_its_own_stores_through_a_reference(void **state)
{
    static const char program[] =
        "begin integer array a[1:5]; array v[1:3]; integer k;\n"
        "  procedure fill(i); reference i; integer i; for i := 1 step 1 until 5 do a[i] := 4;\n"
        "  procedure add(s); reference s; real s; for k := 1 step 1 until 3 do s := s + v[k] * v[k];\n"
        "  fill(a[1]); outinteger(1, a[1]); outinteger(1, a[2]);\n"
        "  v[1] := 1; v[2] := 2; v[3] := 1; add(v[2]); outreal(1, v[2])\n"
        "end";

    (void)state;
    assert_string_equal(run_both(program).out, "6 0 13 ");
}

static void a_formal_procedure_takes_actuals_that_call(void **state)
{
    static const char program[] =
        "begin integer array a[1:2];\n"
        "  integer procedure twice(n); value n; integer n; twice := 2 * n;\n"
        "  procedure put(x, y, z); value x, z; integer x, y, z; y := 100 * x + z;\n"
        "  procedure use(p); procedure p; p(twice(1), a[twice(1)], twice(twice(3)));\n"
        "  use(put); outinteger(1, a[2])\n"
        "end";

    (void)state;
    assert_string_equal(run_both(program).out, "212 ");
}

static void faults_agree(void **state)
{
    static const struct {
        const char *statements, *message;
    } faults[] = {
        {"i := 9; r := v[i] + 1", "v[9] is outside v[0:4]"},
        {"i := 4; v[i + 1] := 1", "v[5] is outside v[0:4]"},
        {"i := 0; if v[i - 1] < x then r := 1", "v[-1] is outside v[0:4]"},
        {"i := maxint; r := v[i + 1]", "9223372036854775807 + 1"},
        {"j := 4; r := m[i, j]", "m[1, 4] is outside m[1:2, 1:3]"},
        {"r := m[i + j, j]", "m[3, 2] is outside m[1:2, 1:3]"},
        {"x := maxint; r := x * y + 1", "9223372036854775807 * 2"},
        {"x := maxint; x := x + 1", "9223372036854775807 + 1"},
        {"x := -maxint; x := x - 2", "-9223372036854775807 - 2"},
        {"x := maxint; r := x ^ 2", "9223372036854775807 ^ 2"},
        {"x := maxint; r := e", "the actual for 'e', used here"},
        {"y := 0; r := x - x % y * y", "division by zero in 'x % y'"},
        {"for k := 0 step 1 until 5 do v[k] := 0", "v[5] is outside v[0:4]"},
        {"for k := maxint - 1 step 1 until maxint do r := r + 1", "9223372036854775807 + 1"},
        {"for n := maxint step 1 until maxint do r := 1", "9223372036854775807 + 1"},
        {"for e := 1 step 1 until 2 do r := 1", "its actual is not a variable"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Result result = run_both(program_with("integer", faults[i].statements));

        assert_int_equal(result.status, 1);
        assert_contains(result.err, faults[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_agrees),
        cmocka_unit_test(conditions_agree),
        cmocka_unit_test(functions_and_assignments_agree),
        cmocka_unit_test(inner_loops_give_the_right_sums),
        cmocka_unit_test(an_inner_loop_sees_its_own_stores_through_a_reference),
        cmocka_unit_test(a_formal_procedure_takes_actuals_that_call),
        cmocka_unit_test(faults_agree),
    };

    return RUN_TESTS(tests);
}
