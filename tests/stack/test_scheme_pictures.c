/* Pictures and layouts under the other records, with blocks as records, and under static storage. */
#include <jansson.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

/* The calls are program, S, Q, R and R. */
static const char nested[] = "begin integer a, x;\n"
                             "  procedure Q(b); value b; integer b;\n"
                             "  begin integer i;\n"
                             "    procedure R(u, v); value u; reference v; integer u, v;\n"
                             "    begin integer c, d;\n"
                             "      if u = 1 then R(u + 1, v);\n"
                             "      v := (a + c) * (b - d)\n"
                             "    end;\n"
                             "    R(1, x)\n"
                             "  end;\n"
                             "  procedure S;\n"
                             "  begin integer c, i; a := 1; Q(c) end;\n"
                             "  a := 0; S\n"
                             "end\n";

static const char blocks[] = "begin procedure A(m); value m; integer m;\n"
                             "  B1: begin real z; array B[1:2];\n"
                             "    B2: begin real d; d := 1 end;\n"
                             "    B4: begin real e; L: e := z end\n"
                             "  end;\n"
                             "  A(2)\n"
                             "end\n";

static const char *const schemes[] = {
    "--record=blocks",  "--record=links",  "--record=display",        "--record=pl0",
    "--record=sebesta", "--record=dragon", "--record=dragon-display", "--blocks=records"};

static json_t *picture_json(const char *program, const char *place, const char *option)
{
    const char *text = ALGOL60(program, formatted("--stack-at=%s", place), "--format=json", option, "-").err;
    json_t *picture = json_loads(text, 0, NULL);

    if (!picture)
        fail_msg("%s", text);
    return picture;
}

/* "0 5 11 ": one field of each record. */
static const char *of_each_record(const char *program, const char *place, const char *option,
                                  const char *field)
{
    json_t *picture = picture_json(program, place, option), *records = json_object_get(picture, "records");
    const char *list = "";

    for (size_t i = 0; i < json_array_size(records); i++) {
        char *value = json_dumps(json_object_get(json_array_get(records, i), field), JSON_ENCODE_ANY);

        list = formatted("%s%s ", list, value ? value : "-");
        free(value);
    }
    json_decref(picture);
    return list;
}

static void the_records_start_where_the_textbook_has_them(void **state)
{
    (void)state;
    assert_string_equal(of_each_record(nested, "R:2", "--record=links", "sp"), "0 5 11 17 25 ");
    assert_string_equal(of_each_record(nested, "R:2", "--record=links", "access_link"), "- 0 0 11 11 ");
    assert_string_equal(of_each_record(nested, "R:2", "--record=display", "sp"), "0 5 13 21 32 ");
    assert_string_equal(of_each_record(nested, "R:2", "--record=display", "access_link"), "- 0 0 13 13 ");
}

static void every_scheme_shows_every_cell_once(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * sizeof schemes / sizeof *schemes; i++) {
        json_t *picture = picture_json(i % 2 ? blocks : nested, i % 2 ? "L" : "7:1", schemes[i / 2]), *record,
               *cell;
        json_int_t next = 0;
        size_t r, c;

        json_array_foreach(json_object_get(picture, "records"), r, record)
        {
            json_array_foreach(json_object_get(record, "cells"), c, cell)
                assert_int_equal(json_integer_value(json_object_get(cell, "address")), next++);
        }
        assert_int_equal(next - 1, json_integer_value(json_object_get(picture, "top")));
        json_decref(picture);
    }
}

static void an_access_link_is_named_and_drawn(void **state)
{
    const char *svg = ALGOL60(nested, "--stack-at=R:2", "--record=links", "--format=svg", "-").err;

    (void)state;
    assert_contains(ALGOL60(nested, "--stack-at=R:2", "--record=links", "-").err,
                    "27 | access link     | ..> 11  | → Q\n");
    assert_contains(ALGOL60(nested, "--layout", "--record=links", "--labels=zh", "-").out,
                    "     2  存取链\n");
    assert_contains(ALGOL60(nested, "--layout", "--record=links", "--format=json", "-").out,
                    "{\"offset\": 2, \"role\": \"access\"");
    assert_contains(svg, "arrow access");
    assert_lacks(svg, ">display<");
}

static void the_one_display_stands_beside_the_stack(void **state)
{
    const char *option = "--record=dragon-display";
    const char *json = ALGOL60(nested, "--stack-at=R:2", option, "--format=json", "-").err;

    (void)state;
    assert_string_equal(of_each_record(nested, "R:2", option, "sp"), "0 5 10 15 22 ");
    assert_contains(json, "\"display\": [0, 10, 22]");
    assert_contains(json, "\"role\": \"saved_display\", \"name\": \"saved display\", \"value\": \"15\"");
    assert_contains(ALGOL60(nested, "--stack-at=14", option, "--format=json", "-").err,
                    "\"display\": [0, null, null]");
    assert_contains(ALGOL60(nested, "--stack-at=R:2", option, "-").err, "\n2 | ..> 22 |   ");
    assert_contains(ALGOL60(nested, "--stack-at=R:2", option, "--labels=zh", "-").err, "保存的display项");
    assert_contains(ALGOL60(nested, "--stack-at=R:2", option, "--format=svg", "-").err, ">display[2]<");
    assert_lacks(ALGOL60(nested, "--stack-at=R:2", "--format=json", "-").err, "\"display\": [");
}

static void temporaries_are_named_by_their_text(void **state)
{
    const char *picture = ALGOL60("begin integer i, j, k; integer array x[1:9];\n"
                                  "  integer procedure f(n); value n; integer n; f := n;\n"
                                  "  i := 7; j := 3; k := 2; x[i] := (i + j) * (i % k + f(j))\n"
                                  "end",
                                  "--stack-at=f", "--record=links", "-")
                              .err;

    (void)state;
    assert_contains(picture, "| x[i]            | --> 20 | temporary, address → x[7]\n");
    assert_contains(picture, "| i + j           | 10     | temporary\n");
    assert_contains(picture, "| i % k           | 3      | temporary\n");
}

static void a_half_filled_record_shows_its_formals(void **state)
{
    static const char program[] = "begin integer procedure g(n); value n; integer n; g := n;\n"
                                  "  procedure two(a, b); value a, b; integer a, b; ;\n"
                                  "  procedure q(p); procedure p; p(111, g(2));\n"
                                  "  q(two)\n"
                                  "end";

    (void)state;
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++)
        assert_contains(ALGOL60(program, "--stack-at=g", schemes[i], "-").err,
                        "| 111    | formal of two, by value\n");
}

static void a_layout_lists_the_variables_that_a_procedure_uses(void **state)
{
    (void)state;
    assert_contains(
        ALGOL60(nested, "--layout", "--record=links", "--format=json", "-").out,
        "\"uses\": [{\"name\": \"u\", \"levels\": 0, \"offset\": 4}, {\"name\": \"v\", \"levels\": 0, "
        "\"offset\": 5}, "
        "{\"name\": \"a\", \"levels\": 2, \"offset\": 3}, {\"name\": \"c\", \"levels\": 0, \"offset\": 6}, "
        "{\"name\": \"b\", \"levels\": 1, \"offset\": 4}, {\"name\": \"d\", \"levels\": 0, \"offset\": 7}]");
    assert_contains(ALGOL60(nested, "--layout", "--record=links", "-").out,
                    "        b                (1, 4)\n");
}

static void a_layout_has_parts_on_both_sides_of_the_blocks(void **state)
{
    (void)state;
    assert_contains(
        ALGOL60("begin real procedure f; begin real t; f := t end; end", "--layout", "--record=sebesta", "-")
            .out,
        "     3  t\n  after the blocks\n     4  f  ");
}

static void a_block_has_its_label_beside_its_number(void **state)
{
    (void)state;
    assert_contains(ALGOL60(blocks, "--stack-at=L", "-").err, "+ block 3 (B4)\n");
    assert_contains(ALGOL60(blocks, "--layout", "-").out,
                    "  block 3 (B4), line 4, inside block 1 (B1), shares cells with block 2 (B2)\n");
    assert_contains(ALGOL60(blocks, "--layout", "--format=json", "-").out, "\"line\": 4, \"label\": \"B4\"}");
}

static void a_block_can_be_a_record(void **state)
{
    (void)state;
    assert_string_equal(of_each_record(blocks, "L", "--blocks=records", "procedure"),
                        "\"program\" \"A\" \"B4\" ");
    assert_string_equal(of_each_record(blocks, "L", "--blocks=records", "level"), "0 1 2 ");
}

static void static_storage_shows_every_record_and_marks_the_active_ones(void **state)
{
    const char *option = "--storage=static", *picture = ALGOL60(nested, "--stack-at=Q", option, "-").err;

    (void)state;
    assert_string_equal(of_each_record(blocks, "6", option, "active"), "true false ");
    assert_contains(picture, "+ record Q, level 1, line 2, active\n");
    assert_contains(picture, "+ record R, level 2\n");
    assert_contains(picture, "+ record S, level 1, line 12, active\n");
    assert_contains(ALGOL60(blocks, "--layout", option, "-").out,
                    "  arrays\n     5  B               2 cells\n");
    assert_lacks(ALGOL60(blocks, "--layout", option, "-").out, "shares");
}

/* As in FORTRAN: the program takes 0 to 3, and p has its return address at 4, v at 5 and n at 6. */
static void a_static_record_has_its_own_variables_and_no_dope_vectors(void **state)
{
    static const char program[] =
        "begin integer array a[1:3];\n"
        "  procedure p(v); integer array v; begin own integer n; n := n + 1; v[n] := 5 end;\n"
        "  p(a); p(a); outinteger(1, a[2])\n"
        "end";
    Result result = ALGOL60(program, "--storage=static", "--strict", "--trace", "--stack-at=p:2", "-");

    (void)state;
    assert_string_equal(result.out, "5 ");
    assert_contains(result.err, "    1 | a[1]           | 5      |\n    2 | a[2]           | ?      |\n");
    assert_contains(result.err, "    5 | v              | --> 1  | formal, array → a[1]\n");
    assert_contains(result.err, "    6 | n              | 1      | own in p, line 2\n");
    assert_contains(result.err, "v by name: the array a");
    assert_lacks(result.err, "dope");
    assert_lacks(result.err, "static area");
    assert_contains(ALGOL60(program, "--storage=static", "--layout", "-").out, "(0, 1)");
}

/* The entry that made the call is gone by then, and the thunk with it. */
static void a_static_record_forgets_the_actuals_of_an_earlier_entry(void **state)
{
    Result result =
        ALGOL60("procedure p(x); begin integer kept; kept := x end;\np(3 + 4)\n:stack\n", "--storage=static");

    (void)state;
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "| x code         | ?    |");
    assert_contains(result.out, "| kept           | 7    |");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_records_start_where_the_textbook_has_them),
        cmocka_unit_test(every_scheme_shows_every_cell_once),
        cmocka_unit_test(an_access_link_is_named_and_drawn),
        cmocka_unit_test(the_one_display_stands_beside_the_stack),
        cmocka_unit_test(temporaries_are_named_by_their_text),
        cmocka_unit_test(a_half_filled_record_shows_its_formals),
        cmocka_unit_test(a_layout_lists_the_variables_that_a_procedure_uses),
        cmocka_unit_test(a_layout_has_parts_on_both_sides_of_the_blocks),
        cmocka_unit_test(a_block_has_its_label_beside_its_number),
        cmocka_unit_test(a_block_can_be_a_record),
        cmocka_unit_test(static_storage_shows_every_record_and_marks_the_active_ones),
        cmocka_unit_test(a_static_record_has_its_own_variables_and_no_dope_vectors),
        cmocka_unit_test(a_static_record_forgets_the_actuals_of_an_earlier_entry),
    };

    return RUN_TESTS(tests);
}
