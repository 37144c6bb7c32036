/* --stack-at and --layout as JSON, against records worked out from the rules in algol60-stack(7). */
#include <jansson.h>

#include "support/command.h"
#include "support/testing.h"

#define STACK(program, ...) parsed(ALGOL60(program, "--format=json", __VA_ARGS__, "-").err)

static const char nested_blocks[] = "begin integer n;\n"
                                    "  n := 2;\n"
                                    "  begin array a[1:n]; real x;\n"
                                    "    a[2] := 1.5;\n"
                                    "    begin Boolean array b[0:1, n:n];\n"
                                    "      b[1, 2] := true;\n"
                                    "      inner: end\n"
                                    "  end;\n"
                                    "  begin integer z;\n"
                                    "    z := 1\n"
                                    "  end\n"
                                    "end\n";

static const char factorial[] = "begin integer procedure f(n); value n; integer n;\n"
                                "  f := if n = 0 then 1 else n * f(n - 1);\n"
                                "  f(3)\n"
                                "end\n";

static json_t *document;

/* Lives until the next one. */
static json_t *parsed(const char *text)
{
    json_decref(document);
    document = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);
    if (!document)
        fail_msg("not JSON:\n%s", text);
    assert_int_equal(json_integer_value(json_object_get(document, "version")), 1);
    return document;
}

static long long number(const json_t *object, const char *key)
{
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static const char *string(const json_t *object, const char *key)
{
    assert_true(json_is_string(json_object_get(object, key)));
    return json_string_value(json_object_get(object, key));
}

static const json_t *item(const json_t *object, const char *key, size_t index)
{
    const json_t *found = json_array_get(json_object_get(object, key), index);

    assert_non_null(found);
    return found;
}

static size_t length(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

/* The cells from the given one on, as "7 top TOP ->20; 8 local n =2; ". */
static const char *cells(const json_t *record, size_t first)
{
    const char *text = "";

    for (size_t i = first; i < length(record, "cells"); i++) {
        const json_t *cell = item(record, "cells", i);
        const char *content = json_object_get(cell, "points_to")
                                  ? formatted("->%lld", number(cell, "points_to"))
                                  : formatted("=%s", string(cell, "value"));

        text = formatted("%s%lld %s %s %s; ", text, number(cell, "address"), string(cell, "role"),
                         string(cell, "name"), content);
    }
    return text;
}

static void each_block_raises_its_own_top_by_its_arrays(void **state)
{
    const json_t *stack = STACK(nested_blocks, "--stack-at=inner");

    (void)state;
    assert_int_equal(number(stack, "line"), 7);
    assert_int_equal(number(stack, "sp"), 0);
    assert_int_equal(number(stack, "top"), 28);
    assert_string_equal(
        cells(item(stack, "records", 0), 6),
        "6 display display[0] ->0; 7 top TOP ->24; 8 local n =2; "
        "9 top TOP ->26; 10 local x =?; "
        "11 dope a ->25; 12 dope a =1; 13 dope a =1; 14 dope a =2; 15 dope a =2; "
        "16 top TOP ->28; 17 dope b ->27; 18 dope b =2; "
        "19 dope b =0; 20 dope b =1; 21 dope b =2; 22 dope b =2; 23 dope b =2; 24 dope b =1; "
        "25 element a[1] =?; 26 element a[2] =1.5; 27 element b[0,2] =?; 28 element b[1,2] =true; ");
}

static void a_sibling_block_takes_over_the_cells(void **state)
{
    const json_t *stack = STACK(nested_blocks, "--stack-at=10");

    (void)state;
    assert_int_equal(number(stack, "top"), 24);
    assert_contains(cells(item(stack, "records", 0), 9), "9 top TOP ->24; 10 local z =?; 11 unused  =; ");
    assert_string_equal(cells(item(stack, "records", 0), 24), "24 unused  =; ");

    const json_t *program =
        item(parsed(ALGOL60(nested_blocks, "--layout", "--format=json", "-").out), "procedures", 0);
    const json_t *x = item(program, "cells", 10), *z = item(program, "cells", 26);
    assert_int_equal(number(program, "length"), 25);
    assert_string_equal(formatted("%s %lld %lld", string(x, "name"), number(x, "offset"), number(x, "block")),
                        "x 10 2");
    assert_string_equal(formatted("%s %lld %lld", string(z, "name"), number(z, "offset"), number(z, "block")),
                        "z 10 4");
}

static void a_recursion_has_one_record_for_each_call(void **state)
{
    const json_t *stack = STACK(factorial, "--stack-at=f:3");

    (void)state;
    assert_int_equal(length(stack, "records"), 4);
    assert_int_equal(number(stack, "sp"), 28);
    assert_string_equal(string(item(stack, "records", 3), "procedure"), "f");
    assert_string_equal(cells(item(stack, "records", 3), 0),
                        "28 top TOP ->37; 29 old_sp old SP ->18; 30 return return address =line 2; "
                        "31 global_display global display ->25; 32 old_top old TOP ->27; "
                        "33 count parameter count =1; 34 formal n =1; "
                        "35 display display[0] ->0; 36 display display[1] ->28; 37 result f =?; ");
}

static void a_passed_procedure_copies_the_display_of_its_declarer(void **state)
{
    const json_t *stack = STACK("begin procedure apply(p); procedure p; p;\n"
                                "  procedure outer; begin procedure inner; ; apply(inner) end;\n"
                                "  outer\n"
                                "end\n",
                                "--stack-at=inner", "--links=access");
    const json_t *inner = item(stack, "records", 3);

    (void)state;
    assert_contains(cells(item(stack, "records", 2), 6), "23 formal p =inner; 24 formal p ->8; ");
    assert_int_equal(number(inner, "level"), 2);
    assert_int_equal(number(inner, "access_link"), 8);
    assert_contains(cells(inner, 1), "28 old_sp old SP ->17; ");
    assert_contains(cells(inner, 1), "30 global_display global display ->14; ");
    assert_string_equal(cells(inner, 6),
                        "33 display display[0] ->0; 34 display display[1] ->8; 35 display display[2] ->27; ");
}

static void a_call_inside_a_thunk_lands_above_the_callees_arrays(void **state)
{
    const json_t *stack = STACK("begin integer procedure one; one := 1;\n"
                                "  procedure p(x); integer x; begin array a[1:3]; a[1] := x end;\n"
                                "  p(one + 1)\n"
                                "end\n",
                                "--stack-at=one");

    (void)state;
    assert_contains(cells(item(stack, "records", 1), 6), "14 formal x =one + 1; 15 formal x ->0; ");
    assert_contains(cells(item(stack, "records", 2), 0), "27 top TOP ->35; 28 old_sp old SP ->8; ");
    assert_contains(cells(item(stack, "records", 2), 0), "31 old_top old TOP ->26; ");
    assert_string_equal(string(item(stack, "thunks", 0), "text"), "one + 1");
    assert_int_equal(number(item(stack, "thunks", 0), "environment"), 0);
}

static void a_call_in_a_later_actual_lands_above_the_earlier_formals(void **state)
{
    const json_t *stack = STACK("begin integer procedure one; one := 1;\n"
                                "  procedure p(a, b); value a, b; integer a, b; ;\n"
                                "  p(7, one)\n"
                                "end\n",
                                "--stack-at=one");

    (void)state;
    assert_string_equal(cells(item(stack, "records", 0), 13), "13 temporary  =?; 14 temporary a =7; ");
    assert_int_equal(number(stack, "sp"), 15);
}

static void each_mode_has_its_own_formal_cells(void **state)
{
    static const char program[] = "begin integer i; procedure p(x); integer x;\n"
                                  "  begin i := x; done: end;\n"
                                  "  i := 5; p(i)\n"
                                  "end\n";
    static const char *const expected[][2] = {
        {"--pass=name", "15 formal x =i; 16 formal x ->0; 17 display"},
        {"--pass=value", "15 formal x =5; 16 display"},
        {"--pass=reference", "15 formal x ->8; 16 display"},
        {"--pass=value-result", "15 formal x ->8; 16 formal x =5; 17 display"},
        {"--pass=result", "15 formal x ->8; 16 formal x =?; 17 display"},
        {"--pass=need", "15 formal x =evaluated; 16 formal x ->0; 17 formal x =5; 18 display"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_contains(cells(item(STACK(program, "--stack-at=done", expected[i][0]), "records", 1), 6),
                        expected[i][1]);
    assert_contains(cells(item(STACK(program, "--stack-at=done", "--scope=dynamic"), "records", 1), 6),
                    "20 dynamic_link dynamic link ->0; ");
}

static void a_copied_array_raises_the_procedures_top(void **state)
{
    const json_t *stack = STACK("begin integer array a[1:2]; procedure p(c); value c; real array c; ;\n"
                                "  a[1] := 4; p(a)\n"
                                "end\n",
                                "--stack-at=p");

    (void)state;
    assert_contains(cells(item(stack, "records", 1), 0), "15 top TOP ->30; ");
    assert_contains(cells(item(stack, "records", 1), 0), "21 formal c ->24; ");
    assert_contains(cells(item(stack, "records", 1), 0), "24 dope c ->29; ");
    assert_string_equal(cells(item(stack, "records", 1), 14), "29 element c[1] =4; 30 element c[2] =?; ");
}

static void own_variables_have_negative_addresses(void **state)
{
    const json_t *stack =
        STACK("begin own integer k; own array o[1:1]; k := 3; o[1] := 2; done: end", "--stack-at=done");

    (void)state;
    assert_string_equal(cells(json_object_get(stack, "static"), 0),
                        "-7 element o[1] =2; -6 dope o ->-7; -5 dope o =1; -4 dope o =1; -3 dope o =1; "
                        "-2 dope o =1; -1 local k =3; ");
}

static void what_is_folded_is_listed(void **state)
{
    const json_t *stack = STACK("begin array a[1:1000000]; a[1000000] := 9; done: end", "--stack-at=done");
    const json_t *record = item(stack, "records", 0), *fold = item(record, "folded", 0);

    (void)state;
    assert_int_equal((long long)length(record, "cells") + number(fold, "count"), number(stack, "top") + 1);
    assert_string_equal(cells(record, length(record, "cells") - 1), "1000012 element a[1000000] =9; ");

    stack = STACK("begin procedure p(n); value n; integer n; if n > 1 then p(n - 1); p(20000) end",
                  "--stack-at=p:20000");
    assert_int_equal(number(stack, "depth"), 20001);
    assert_int_equal(length(stack, "records"), 3000);
    assert_int_equal(number(item(stack, "records", 1000), "omitted_before"), 17001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_block_raises_its_own_top_by_its_arrays),
        cmocka_unit_test(a_sibling_block_takes_over_the_cells),
        cmocka_unit_test(a_recursion_has_one_record_for_each_call),
        cmocka_unit_test(a_passed_procedure_copies_the_display_of_its_declarer),
        cmocka_unit_test(a_call_inside_a_thunk_lands_above_the_callees_arrays),
        cmocka_unit_test(a_call_in_a_later_actual_lands_above_the_earlier_formals),
        cmocka_unit_test(each_mode_has_its_own_formal_cells),
        cmocka_unit_test(a_copied_array_raises_the_procedures_top),
        cmocka_unit_test(own_variables_have_negative_addresses),
        cmocka_unit_test(what_is_folded_is_listed),
    };
    int status = RUN_TESTS(tests);

    json_decref(document);
    return status;
}
