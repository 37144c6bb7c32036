/* The shapes of the quadruples, and the instructions behind them, are those of the textbooks. */
#include <jansson.h>

#include "support/command.h"
#include "support/testing.h"

static json_t *listing_of(const char *program, const char *option)
{
    Result result = ALGOL60(program, "--quadruples", option ? "--sequences" : "--color=never",
                            "--format=json", option ? option : "--pass=name", "-");

    assert_string_equal(result.err, "");
    return json_loads(result.out, 0, NULL);
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* All the statements on one line. With an option, each has its instructions in braces. */
static const char *code_of(const char *program, const char *option)
{
    json_t *listing = listing_of(program, option), *section, *quadruple, *instruction;
    const char *code = "";
    size_t i, j, k;

    json_array_foreach(json_object_get(listing, "sections"), i, section)
    {
        json_array_foreach(json_object_get(section, "quadruples"), j, quadruple)
        {
            json_t *sequence = option ? json_object_get(quadruple, "sequence") : NULL;

            code = formatted("%s%s", code, text_at(quadruple, "text"));
            json_array_foreach(sequence, k, instruction) code =
                formatted("%s%s%s", code, k ? "; " : " {", text_at(instruction, "instruction"));
            code = formatted("%s%s; ", code, json_array_size(sequence) ? "}" : "");
        }
    }
    json_decref(listing);
    return code;
}

static const char *code_of_statement(const char *statement)
{
    return code_of(
        formatted("begin integer a, b, c, d, i; real x; Boolean p; integer array m[1:10, 1:20]; %s end",
                  statement),
        NULL);
}

static void expressions_use_temporaries(void **state)
{
    (void)state;
    assert_string_equal(code_of_statement("a := b * (-c) + d"),
                        "T1 := uminus c; T2 := b * T1; T3 := T2 + d; a := T3; halt; ");
    assert_string_equal(code_of_statement("x := x + a * b"),
                        "T1 := a * b; T2 := inttoreal T1; T3 := x + T2; x := T3; halt; ");
    assert_string_equal(code_of_statement("p := a < b"),
                        "if a < b goto 103; T1 := false; goto 104; T1 := true; p := T1; halt; ");
    assert_string_equal(code_of("begin integer T1; T1 := T1 + 1 end", NULL),
                        "$T1 := T1 + 1; T1 := $T1; halt; ");
}

static void an_address_has_a_constant_part_and_a_variable_part(void **state)
{
    (void)state;
    assert_string_equal(code_of_statement("a := m[b, c]"),
                        "T1 := b * 20; T1 := T1 + c; T2 := m - 21; T3 := T2[T1]; a := T3; halt; ");
    assert_contains(code_of_statement("begin array v[a:b, 0:c]; v[i, d] := x end"),
                    "block 2; bounds a, b; bounds 0, c; array v, 2; T1 := i * v.d2; T1 := T1 + d; T2 := v - "
                    "v.C; T2[T1] := x; ");
}

static void conditions_and_loops_are_jumps(void **state)
{
    (void)state;
    assert_string_equal(code_of_statement("if a < b or c < d and p then a := 1 else a := 2"),
                        "if a < b goto 106; goto 102; if c < d goto 104; goto 108; if p goto 106; goto 108; "
                        "a := 1; goto 109; a := 2; halt; ");
    /* The false exit of the condition goes straight to the next round, as after backpatching. */
    assert_string_equal(code_of_statement("for i := 1 step 1 until d do if p then a := i"),
                        "i := 1; goto 104; T1 := i + 1; i := T1; if i <= d goto 106; goto 110; "
                        "if p goto 108; goto 102; a := i; goto 102; halt; ");
}

static void a_variable_is_copied_only_if_a_call_can_change_it(void **state)
{
    const char *code = code_of("begin integer g; integer procedure f(n); value n; integer n;"
                               "begin g := 0; f := n * f(n - 1) end; g := g + f(3) end",
                               NULL);

    (void)state;
    assert_contains(code, "T1 := g; par 3; T2 := call f, 1; T3 := T1 + T2; ");
    assert_contains(code, "T1 := n - 1; par T1; T2 := call f, 1; T3 := n * T2; ");
}

static const char nested[] = "begin integer a;"
                             "  procedure q(u, v); value u; reference v; integer u, v;"
                             "  begin procedure r; begin procedure s; q(1, a); s end; r end;"
                             "  q(a + 1, a) "
                             "end";

static void the_simple_record_has_the_books_sequences(void **state)
{
    const char *code =
        code_of("begin integer a; procedure p(u, v); value u; reference v; integer u, v; ; p(a + 1, a) end",
                "--record=simple");

    (void)state;
    assert_string_equal(code, "T1 := a + 1; par T1 {4[TOP] := T1}; par &a {5[TOP] := addr(a)}; "
                              "call p, 2 {1[TOP] := SP; 3[TOP] := 2; JSR p}; halt; "
                              "entry p {SP := TOP + 1; 1[SP] := return address; TOP := TOP + 5}; "
                              "return {TOP := SP - 1; SP := 0[SP]; X := 2[TOP]; UJ 0[X]}; ");
}

static void each_record_finds_the_environment_in_its_own_way(void **state)
{
    (void)state;
    assert_contains(code_of(nested, "--record=links"),
                    "call q, 2 {1[TOP] := SP; X := 2[SP]; X := 2[X]; 3[TOP] := 2[X]; 4[TOP] := 2; JSR q}");
    assert_contains(code_of(nested, "--record=display"),
                    "call r, 0 {1[TOP] := SP; 3[TOP] := SP + 6; 4[TOP] := 0; JSR r}");
    assert_contains(code_of(nested, "--record=display"), "X := 2[SP]; 6[SP] := 0[X]; 7[SP] := SP}");
    assert_contains(code_of(nested, "--record=dragon-display"), "3[SP] := display[1]; display[1] := SP}");
    assert_contains(code_of(nested, "--record=dragon-display"),
                    "return {display[1] := 3[SP]; TOP := SP - 1; SP := 2[SP]; X := 5[TOP]");
    assert_contains(code_of(nested, "--record=blocks"), "par T1 {TOP := 7[SP]; 7[TOP] := T1}");
}

static void other_schemes_have_their_sequences(void **state)
{
    (void)state;
    assert_contains(
        code_of("begin integer a; procedure p(u); value u; integer u; ; p(a) end", "--storage=static"),
        "par a {[3] := a}; call p, 1 {JSR p}; halt; entry p {[2] := return address}; return {X := [2]; UJ "
        "0[X]}; ");
    assert_contains(code_of("begin integer a; B: begin integer b; b := a end end", "--blocks=records"),
                    "JSR B}; halt; entry B {");
}

static void a_name_formal_receives_code_and_environment(void **state)
{
    const char *code = code_of(
        "begin integer a; procedure p(f, x); procedure f; integer x; f(x); p(p, a) end", "--record=links");

    (void)state;
    assert_contains(code, "par p {5[TOP] := p; 6[TOP] := SP}; par thunk1 {7[TOP] := thunk1; 8[TOP] := SP}");
    assert_contains(code,
                    "par x {0[A] := x.code; 1[A] := x.environment}; "
                    "call f, 1 {BIND f, A; 1[TOP] := SP; 3[TOP] := f.environment; 4[TOP] := 1; JSR f.code}");
}

/* The offsets are those of --layout: a is at 3 in the program's record, and u and v follow the count of q. */
static void a_non_local_name_is_reached_by_display_or_by_links(void **state)
{
    static const char program[] = "begin integer a; procedure q(u, v); value u; reference v; integer u, v;"
                                  "  begin procedure r; v := a + u; r end; q(1, a) end";

    (void)state;
    assert_contains(code_of(program, "--record=display"),
                    "T1 := a + u {X := 4[SP]; Y := 5[SP]; T1 := 3[X] + 4[Y]}; v := T1 {X := 5[SP]; X := "
                    "5[X]; 0[X] := T1}");
    assert_contains(code_of(program, "--record=links"),
                    "T1 := a + u {X := 2[SP]; X := 2[X]; Y := 2[SP]; T1 := 3[X] + 4[Y]}");
    assert_contains(code_of(program, "--record=dragon-display"),
                    "{X := display[0]; Y := display[1]; T1 := 3[X] + 0[Y]}");
    assert_contains(code_of(program, "--storage=static"), "T1 := a + u {T1 := [1] + [3]}");
}

/* The block's TOP is at 9, the dope vector of b at 10, and that of c at 18. */
static void an_array_takes_its_room_above_the_top_of_its_block(void **state)
{
    (void)state;
    assert_contains(
        code_of("begin procedure p(n); value n; integer n; begin array b[1:n, 0:n], c[2:4]; end; end",
                "--record=blocks"),
        "9[SP] := 0[SP]}; "
        "bounds 1, n {12[SP] := 1; 13[SP] := n; 14[SP] := n - 1 + 1}; "
        "bounds 0, n {15[SP] := 0; 16[SP] := n; 17[SP] := n - 0 + 1}; "
        "array b, 2 {11[SP] := 2; 10[SP] := 9[SP] + 1; X := 14[SP] * 17[SP]; 9[SP] := 9[SP] + X; "
        "20[SP] := 2; 21[SP] := 4; 22[SP] := 3; 19[SP] := 1; 18[SP] := 9[SP] + 1; 9[SP] := 9[SP] + 22[SP]}");
}

static void value_result_passes_an_address_and_copies_back(void **state)
{
    static const char heading[] = "begin integer a; integer procedure f; f := a := 2;"
                                  "  procedure p(x, y); value result x; value y; integer x, y; x := x + y;";
    const char *code = code_of(formatted("%s p(a, 1) end", heading), "--record=simple");

    (void)state;
    assert_contains(code, "par &a {4[TOP] := addr(a); 5[TOP] := a}; par 1 {6[TOP] := 1}");
    assert_contains(code, "x := T1; copyback x {X := 3[SP]; 0[X] := 4[SP]}; return {");
    assert_contains(code_of(formatted("%s p(a, f) end", heading), NULL),
                    "T1 := a; T2 := call f, 0; par &a, T1; par T2; ");
}

static void a_standard_procedure_can_take_any_number_of_actuals(void **state)
{
    (void)state;
    assert_string_equal(code_of("begin integer a; output(61, \"\", a, a + 1, 2) end", "--dialect=cdc"),
                        "T1 := a + 1; par 61; par \"\"; par a; par T1; par 2; call output, 5; halt; ");
}

static void what_is_not_covered_is_refused(void **state)
{
    const char *program = "begin procedure p(x); integer x; x := 1; p(2) end";
    Result mode = ALGOL60(program, "--quadruples", "--pass=need", "-");
    Result scope = ALGOL60(program, "--quadruples", "--scope=dynamic", "-");

    (void)state;
    assert_int_equal(mode.status, 2);
    assert_string_equal(mode.out, "");
    assert_contains(mode.err, ":1:19: error: 'x' is called by need, but --quadruples does not cover");
    assert_int_equal(scope.status, 2);
    assert_contains(scope.err, "--quadruples covers static scope only");
}

static void sequences_need_a_view(void **state)
{
    Result result = ALGOL60("begin end", "--sequences", "-");

    (void)state;
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "--sequences needs --quadruples");
}

static void the_manuals_example_is_what_the_program_prints(void **state)
{
    const char *manual = file_text("man/algol60-schemes.7", NULL),
               *start = strstr(manual, "begin integer i, j;");
    const char *program = formatted("%.*s", (int)(strstr(start, ".Ed") - start), start);
    const char *sequences = ALGOL60(program, "--quadruples", "--sequences", "--record=simple", "-").out;

    (void)state;
    assert_contains(manual, formatted("\n%s.Ed", ALGOL60(program, "--quadruples", "-").out));
    assert_contains(manual, strstr(sequences, "procedure add"));
}

static const char *assigning(const char *calls)
{
    return formatted(
        "begin integer k; integer procedure f(a, b); value a, b; integer a, b; f := a; k := %s end", calls);
}

/* The trace of the same call has these steps in this order. */
static void a_call_in_an_actual_goes_above_the_filled_formals(void **state)
{
    const char *later = assigning("f(1, f(2, 3))");

    (void)state;
    assert_contains(code_of(later, "--record=simple"),
                    "par 1 {4[TOP] := 1; TOP := TOP + 4}; par 2 {4[TOP] := 2}; par 3 {5[TOP] := 3}; "
                    "T1 := call f, 2 {1[TOP] := SP; 3[TOP] := 2; JSR f; T1 := R}; "
                    "par T1 {1[TOP] := T1; TOP := TOP - 4}; T2 := call f, 2 {1[TOP] := SP;");
    assert_contains(ALGOL60(later, "--record=simple", "--trace", "--sequences", "-").err,
                    "for a in cell 6.\n        The caller sets TOP to 6, so that");
    /* The inner call must not load the TOP of the block again. */
    assert_contains(code_of(later, "--record=blocks"),
                    "par 1 {TOP := 7[SP]; 7[TOP] := 1; TOP := TOP + 7}; par 2 {7[TOP] := 2}");
    assert_contains(code_of(later, NULL), "par 2; par 3; T1 := call f, 2; par 1; par T1; ");
}

static void a_pushed_result_has_its_room_before_a_call_in_the_first_actual(void **state)
{
    const char *code = code_of(assigning("f(f(k + 1, 2), 3)"), "--record=ustc");

    (void)state;
    assert_contains(code, "T1 := k + 1 {top_sp := top_sp + 1; T1 := k + 1}; "
                          "par T1 {top_sp := top_sp + 1; top_sp := top_sp + 1; 0[top_sp] := T1}");
    assert_contains(code, "par T2 {top_sp := top_sp + 1; 0[top_sp] := T2}; par 3 {");
}

static void levels_can_count_from_1(void **state)
{
    const char *program = "begin integer a; procedure p; a := 1; p end";
    const char *own =
        ALGOL60(program, "--quadruples", "--sequences", "--levels=1", "--record=display", "-").out;
    const char *one =
        ALGOL60(program, "--quadruples", "--sequences", "--levels=1", "--record=dragon-display", "-").out;

    (void)state;
    assert_contains(own, "procedure p, level 2");
    assert_contains(own, "display[1] gives the record that has a");
    assert_lacks(own, "display[0]");
    assert_contains(one, "display[2] := SP");
    assert_contains(one, "X := display[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_use_temporaries),
        cmocka_unit_test(an_address_has_a_constant_part_and_a_variable_part),
        cmocka_unit_test(conditions_and_loops_are_jumps),
        cmocka_unit_test(a_variable_is_copied_only_if_a_call_can_change_it),
        cmocka_unit_test(the_simple_record_has_the_books_sequences),
        cmocka_unit_test(each_record_finds_the_environment_in_its_own_way),
        cmocka_unit_test(other_schemes_have_their_sequences),
        cmocka_unit_test(a_name_formal_receives_code_and_environment),
        cmocka_unit_test(a_non_local_name_is_reached_by_display_or_by_links),
        cmocka_unit_test(an_array_takes_its_room_above_the_top_of_its_block),
        cmocka_unit_test(value_result_passes_an_address_and_copies_back),
        cmocka_unit_test(a_standard_procedure_can_take_any_number_of_actuals),
        cmocka_unit_test(what_is_not_covered_is_refused),
        cmocka_unit_test(sequences_need_a_view),
        cmocka_unit_test(the_manuals_example_is_what_the_program_prints),
        cmocka_unit_test(a_call_in_an_actual_goes_above_the_filled_formals),
        cmocka_unit_test(a_pushed_result_has_its_room_before_a_call_in_the_first_actual),
        cmocka_unit_test(levels_can_count_from_1),
    };

    return RUN_TESTS(tests);
}
