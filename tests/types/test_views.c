/* What the views show of records, arrays and pointers. The addresses are worked out from the rule that a
 * scalar takes one cell, and the results are model-labelled. */
#include <jansson.h>

#include "support/command.h"
#include "support/testing.h"

/* The program's record has three links, so head is at 3, s at 4, name at 9, seen at 15, t at 23 and q at 27.
 * The record of push starts at 28, and has four cells before its formals. */
static const char program[] =
    "program demo;\n"
    "type colour = (red, green); link = ^node;\n"
    "  node = record key: integer; next: link end;\n"
    "  shape = record at: char; case kind: colour of red: (r: real); green: (w, h: integer) end;\n"
    "var head: link; s: shape; name: string[5]; seen: set of 1..9;\n"
    "  t: array ['a'..'b'] of node; q: ^integer;\n"
    "procedure push(var n: node; v: node);\n"
    "var p: link;\n"
    "begin new(p); p^.key := v.key; p^.next := head; head := p;\n"
    "  n := p^\n"
    "end;\n"
    "begin name := 'it''s'; seen := [1, 3, 5..8]; s.at := 'x'; s.kind := red; s.r := 1.5;\n"
    "  t['a'].key := 7; q := @t['b'].key; push(t['b'], t['a']);\n"
    "  dispose(head);\n"
    "  q^ := 0\n"
    "end.\n";

#define DEMO(...) ALGOL60("", __VA_ARGS__, scratch_file("demo.pas", program))

static json_t *cell_at(json_t *holder, json_int_t address)
{
    json_t *cell;
    size_t i;

    json_array_foreach(json_object_get(holder, "cells"), i, cell)
    {
        if (json_integer_value(json_object_get(cell, "address")) == address)
            return cell;
    }
    fail_msg("no cell at %lld", (long long)address);
    return NULL;
}

static json_int_t number(json_t *object, const char *key)
{
    assert_non_null(json_object_get(object, key));
    return json_integer_value(json_object_get(object, key));
}

static void assert_cell(json_t *holder, json_int_t address, const char *name, const char *value)
{
    assert_string_equal(json_string_value(json_object_get(cell_at(holder, address), "name")), name);
    assert_string_equal(json_string_value(json_object_get(cell_at(holder, address), "value")), value);
}

static void each_part_has_a_cell(void **state)
{
    json_t *picture = json_loads(DEMO("--stack-at=10", "--format=json").err, 0, NULL);
    json_t *demo = json_array_get(json_object_get(picture, "records"), 0);
    json_t *push = json_array_get(json_object_get(picture, "records"), 1);
    json_t *node = json_array_get(json_object_get(json_object_get(picture, "heap"), "blocks"), 0);

    (void)state;
    assert_cell(demo, 4, "s.at", "'x'");
    assert_cell(demo, 5, "s.kind", "red");
    assert_cell(demo, 6, "s", "red");
    assert_cell(demo, 7, "s.r", "1.5");
    assert_cell(demo, 8, "s", "");
    assert_cell(demo, 9, "name", "'it''s'");
    assert_int_equal(number(cell_at(demo, 9), "size"), 6);
    assert_cell(demo, 15, "seen", "[1, 3, 5..8]");
    assert_cell(demo, 24, "t['a'].next", "nil");
    assert_int_equal(number(cell_at(demo, 3), "points_to_heap"), 0);
    assert_int_equal(number(cell_at(demo, 27), "points_to"), 25);
    assert_int_equal(number(cell_at(push, 32), "points_to"), 25);
    assert_cell(push, 33, "v.key", "7");
    assert_cell(node, 1, "key", "7");
    assert_cell(node, 2, "next", "nil");
    json_decref(picture);
}

static void an_arrow_names_the_whole_of_its_target(void **state)
{
    const char *text = DEMO("--stack-at=10").err;

    (void)state;
    assert_contains(text, "formal, var → t['b']\n");
    assert_contains(text, "| → t['b'].key\n");
    assert_contains(DEMO("--stack-at=15").err, "| H0           | dangling\n");
    assert_contains(DEMO("--stack-at=10", "--format=svg").err, ">pointer<");
    assert_contains(DEMO("--stack-at=10", "--show=arrays").err, "t['a'].key");
    assert_lacks(DEMO("--stack-at=10", "--show=arrays").err, "s.kind");
}

static void a_long_array_is_folded_between_its_elements(void **state)
{
    const char *path = scratch_file("long.pas", "var a: array [1..1000] of record x, y: integer end;\n"
                                                "  m: array [1..9, 1..9, 1..9, 1..9, 1..9, 1..9] of char;\n"
                                                "begin a[1000].y := 5;\n"
                                                "  writeln end.");
    const char *text = ALGOL60("", "--stack-at=4", path).err;

    (void)state;
    assert_contains(text, "    18 | a[8].y ");
    assert_contains(text, "    19 | ... ");
    assert_contains(text, "1976 cells");
    assert_contains(text, "  1995 | a[997].x ");
    assert_in_range(strlen(text), 1, 30000);
    assert_in_range(strlen(ALGOL60("", "--layout", path).out), 1, 1000);
}

static void the_layout_has_the_types(void **state)
{
    const char *text = DEMO("--layout").out;

    (void)state;
    assert_contains(text, "record demo, level 0, length L = 28\n");
    assert_contains(text, "    23  t               array ['a'..'b'] of node, 4 cells\n");
    assert_contains(text, "type shape, 5 cells\n");
    assert_contains(
        text, "  variant red\n     3  r        real\n  variant green\n     3  w        integer\n     4  h ");

    json_t *layout = json_loads(DEMO("--layout", "--format=json").out, 0, NULL);
    json_t *node = json_array_get(json_object_get(layout, "types"), 0);
    assert_int_equal(number(node, "size"), 2);
    assert_int_equal(number(json_array_get(json_object_get(node, "members"), 1), "offset"), 1);
    json_decref(layout);
}

static void the_trace_and_the_calls_give_values(void **state)
{
    const char *trace = DEMO("--trace").err;

    (void)state;
    assert_contains(trace, "n by reference: t['b'] = (key: 0; next: nil)\n");
    assert_contains(trace, "p^.key := v.key, so H0.key becomes 7\n");
    assert_contains(trace, "n := p^, so t['b'] becomes (key: 7; next: nil)\n");
    assert_contains(trace, "q^ := 0, so t['b'].key becomes 0\n");
    assert_contains(DEMO("--calls").err, "demo\n  push(t['b'], (key: 7; next: nil))\n");
}

static void the_debugger_gives_types_and_values(void **state)
{
    const char *out = ALGOL60(":break 10\n:continue\n:explain v\n:backtrace\n:quit\n", "--debug",
                              scratch_file("demo.pas", program))
                          .out;

    (void)state;
    assert_contains(out, "v: node = (key: 7; next: nil), called by value");
    assert_contains(out, "push(n = (key: 0; next: nil), v = (key: 7; next: nil))");
}

static void the_page_is_made(void **state)
{
    const char *path = scratch_path("demo.html");
    Result result = DEMO(formatted("--html=%s", path));

    (void)state;
    assert_int_equal(result.status, 0);
    assert_contains(file_text(path, NULL), "[1, 3, 5..8]");
    assert_contains(file_text(path, NULL), "[\"reference\",\"pointer\"]");
}

/* The elements have the width 3 and the lower bound 2, and z has the offset 2. So the constant part is a - 4.
 */
static void quadruples_compute_addresses(void **state)
{
    const char *text =
        ALGOL60("", "--quadruples",
                scratch_file("q.pas",
                             "var a: array [2..5] of record x, y, z: integer end; i: integer; p: ^integer;\n"
                             "begin while (i < 5) and (p <> nil) do a[i].z := p^;\n"
                             "  case i of 1: i := 2; 3..4: i := 5 end end."))
            .out;
    static const char *const lines[] = {"100  if i < 5 goto 102 ",
                                        "101  goto 109 ",
                                        "102  if p <> nil goto 104 ",
                                        "103  goto 109 ",
                                        "104  T1 := *p ",
                                        "105  T2 := i * 3 ",
                                        "106  T3 := a - 4 ",
                                        "107  T3[T2] := T1 ",
                                        "108  goto 100 ",
                                        "109  goto 114 ",
                                        "114  if i = 1 goto 110 ",
                                        "115  if i < 3 goto 117 ",
                                        "116  if i <= 4 goto 112 ",
                                        "117  halt "};

    (void)state;
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
        assert_contains(text, lines[i]);
    assert_int_equal(DEMO("--quadruples", "--sequences", "--format=json").status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_has_a_cell),
        cmocka_unit_test(an_arrow_names_the_whole_of_its_target),
        cmocka_unit_test(a_long_array_is_folded_between_its_elements),
        cmocka_unit_test(the_layout_has_the_types),
        cmocka_unit_test(the_trace_and_the_calls_give_values),
        cmocka_unit_test(the_debugger_gives_types_and_values),
        cmocka_unit_test(the_page_is_made),
        cmocka_unit_test(quadruples_compute_addresses),
    };

    return RUN_TESTS(tests);
}
