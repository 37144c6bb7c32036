/* The forms in which books draw the chapter, and the ways in which a teacher asks for them.
 * Each answer is worked out in the comment above it. */
#include <stdio.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

#define COLLECTORS "examples/heap/6-collectors.alg"
#define ALIAS "examples/passing/1-sum-and-alias.alg"

/* The calls are p, q(1), r, q(2), r, q(3) and so on, for ever. */
static const char nested[] = "begin\n"
                             "  procedure p;\n"
                             "  begin\n"
                             "    procedure q(n); value n; integer n; r(n);\n"
                             "    procedure r(m); value m; integer m;\n"
                             "      q(m + 1);\n"
                             "    q(1)\n"
                             "  end;\n"
                             "  p\n"
                             "end";

static const char fibonacci[] = "begin integer procedure fib(n); value n; integer n;\n"
                                "  fib := if n < 2 then n else fib(n - 1) + fib(n - 2);\n"
                                "  outinteger(1, fib(3)) end";

typedef struct {
    long x, y, width;
} Box;

static long number_after(const char *text, const char *start)
{
    assert_contains(text, start);
    return strtol(strstr(text, start) + strlen(start), NULL, 10);
}

/* The box on the line of the SVG document that has this text. */
static Box box_of(const char *svg, const char *words)
{
    const char *line = strstr(svg, formatted(">%s</text>", words));

    assert_non_null(line);
    while (line[-1] != '\n')
        line--;
    line = strstr(line, "class=\"band\"");
    return (Box){number_after(line, " x=\""), number_after(line, " y=\""), number_after(line, " width=\"")};
}

static const char *picture_of(const char *program, const char *place)
{
    Result result =
        ALGOL60(program, "--record=links", "--show=links", "--stop", formatted("--stack-at=%s", place), "-");

    assert_int_equal(result.status, 0);
    return result.err;
}

/* Under `links`, the program has 3 cells, p has 4, and q and r have 5. */
static void a_chain_of_calls_is_a_place_and_the_run_can_stop_there(void **state)
{
    (void)state;
    assert_contains(picture_of(nested, "program>p>q"), "SP = 7,");
    assert_contains(picture_of(nested, "r>q"), "before r>q, time 1; SP = 17,");
    assert_contains(picture_of(nested, "q>r>q:2"), "SP = 27,");
    assert_contains(picture_of(nested, "q(3)>r"), "SP = 32,");
    assert_contains(picture_of(nested, "q(2) > r > 6"), "SP = 22,");
    assert_lacks(picture_of(fibonacci, "fib>fib"), "time 2");
    assert_contains(picture_of(fibonacci, "return fib(3)>fib(1)"), "+ fib(1)\n");
    assert_lacks(picture_of(fibonacci, "return fib(3)>fib(1)"), "fib(2)");
    assert_contains(picture_of(fibonacci, "fib(1)>fib"), "never reached");
    assert_contains(ALGOL60(nested, "--stack-at=s>q", "-").err, "has no procedure 's'");
    assert_contains(ALGOL60(nested, "--stack-at=p>", "-").err, "is no place");
    assert_contains(ALGOL60(nested, "--stop", "-").err, "--stop needs --stack-at");
}

static void the_run_stops_only_after_the_pictures_of_all_places(void **state)
{
    Result result = ALGOL60(nested, "--stack-at=r:2", "--stack-at=p", "--stop", "--blocks=records", "-");

    (void)state;
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "before p, time 1");
    assert_contains(result.err, "before r, time 2");
    assert_string_equal(ALGOL60(fibonacci, "--stack-at=fib", "--stop", "-").out, "");
}

/* Aho's nesting depths: the program has 1, p has 2, and q has 3. */
static void levels_can_count_from_1(void **state)
{
    const char *picture =
        ALGOL60(nested, "--levels=1", "--record=display", "--stack-at=q", "--stop", "-").err;

    (void)state;
    assert_contains(picture, "record program, level 1");
    assert_contains(picture, "record q, level 3");
    assert_contains(picture, "display[3]");
    assert_lacks(picture, "display[0]");
    assert_contains(ALGOL60(nested, "--levels=1", "--layout", "-").out, "p, level 2");
    assert_contains(ALGOL60(nested, "--levels=1", "--record=dragon-display", "--trace", "--sequences",
                            "--max-steps=9", "-")
                        .err,
                    "p sets display[2] to its own record");
}

static void a_worksheet_can_ask_for_one_kind_of_link(void **state)
{
    const char *access =
        ALGOL60(nested, "--record=links", "--blank=access", "--stack-at=r", "--stop", "-").err;
    const char *control =
        ALGOL60(nested, "--record=links", "--blank=control", "--stack-at=r", "--stop", "-").err;

    (void)state;
    assert_contains(access, "==> 7");
    assert_lacks(access, "..>");
    assert_contains(control, "..> 3");
    assert_lacks(control, "==>");
}

/* With displays, the program has 3 cells, p has 6 and q has 8. */
static void records_stand_side_by_side(void **state)
{
    const char *path = scratch_path("both.svg");
    Result text = ALGOL60(nested, "--compare=links,display", "--stack-at=r", "--stop", "-");

    (void)state;
    assert_int_equal(text.status, 0);

    const char *line = strstr(text.out, "links; SP = 12, TOP = 16");
    assert_non_null(line);
    assert_true(strstr(line, "display; SP = 17, TOP = 24") ==
                strchr(line, '\n') - strlen("display; SP = 17, TOP = 24"));

    ALGOL60(nested, "--compare=links,display", "--stack-at=q", "--stack-at=r", "--stop", "-o", path, "-");
    assert_contains(file_text(path, NULL), "links · SP = 7");
    assert_contains(file_text(path, NULL), "display · SP = 9");
    assert_contains(file_text(scratch_path("both-2.svg"), NULL), "display · SP = 17");
    assert_contains(ALGOL60(fibonacci, "--compare=simple,ustc", "--format=json", "-").out, "\"ustc\"");
    assert_contains(ALGOL60(fibonacci, "--compare=links,display", "--record=dragon", "-").err,
                    "has no effect");
}

/* p(a + b, a, a) runs y := y + 1; z := z + x, with a = 2 and b = 3. */
static void single_formals_get_their_modes(void **state)
{
    static const char passed[] = "begin integer a; procedure p(x); value x; integer x; x := x + 1;\n"
                                 "procedure twice(f); procedure f; begin f(a); f(a) end;\n"
                                 "a := 1; twice(p); outinteger(1, a) end";

    (void)state;
    assert_string_equal(ALGOL60("", "--pass=x=name,y=value", ALIAS).out, "7 ");   /* 2 + 5 */
    assert_string_equal(ALGOL60("", "--pass=x=value", ALIAS).out, "8 ");          /* 3 + 5 */
    assert_string_equal(ALGOL60("", "--pass=reference,x=name", ALIAS).out, "9 "); /* 3 + 6 */
    assert_string_equal(ALGOL60("", "--pass=value,y=value-result,x=macro", ALIAS).out,
                        "3 "); /* y alone goes back */
    assert_string_equal(ALGOL60(passed, "--pass=x=var", "-").out, "3 ");
    assert_string_equal(ALGOL60("var a; procedure p(x, y); begin x := 5; y := x + a end; begin a := 1; call "
                                "p(a, a); write(a) end.",
                                "--source=pl0", "--pass=y=reference", "-")
                            .out,
                        "6\n");
    assert_contains(ALGOL60("", "--pass=w=value", ALIAS).err, "--pass names 'w'");
    assert_int_equal(ALGOL60("", "--pass=x=vlaue", ALIAS).status, 2);
}

static void single_formals_get_their_modes_in_pascal(void **state)
{
    static const char program[] =
        "program t; var a, b: integer;\n"
        "procedure p(x: integer; var y: integer); begin x := x + 1; y := y + 1 end;\n"
        "begin a := 1; b := 1; p(a, b); write(a, ' ', b) end.";

    (void)state;
    assert_string_equal(ALGOL60(program, "--source=pascal", "-").out, "1 2");
    assert_string_equal(ALGOL60(program, "--source=pascal", "--pass=X=name,y=value", "-").out, "2 1");
}

static void an_array_can_take_one_row(void **state)
{
    const char *whole = ALGOL60("", "--show=array-rows", "--stack-at=swap", "examples/swap.alg").err;
    const char *figure =
        ALGOL60("", "--show=variables,array-rows", "--stack-at=return swap", "examples/swap.alg").err;

    (void)state;
    assert_contains(whole, "9 | a               | --> 14  | dope vector\n");
    assert_contains(whole, "14 | a[1:3]          | 3 5 7   |\n");
    assert_contains(figure, "| a[1:3] | 3 5 1 |\n");
    assert_lacks(figure, "dope");
    assert_contains(ALGOL60("", "--show=array-rows", "--layout", "examples/swap.alg").err,
                    "--show needs --stack-at");
}

/* The list is D, B. The garbage is C, A. */
static void the_heap_can_be_a_graph_of_named_objects(void **state)
{
    const char *text = ALGOL60("", "--show=graph", "--objects=A,B,C,D", "--stack-at=10", COLLECTORS).err;
    const char *svg =
        ALGOL60("", "--show=graph", "--objects=A,B,C,D", "--stack-at=10", "--format=svg", COLLECTORS).err;
    Box root = box_of(svg, "list"), a = box_of(svg, "A"), b = box_of(svg, "B"), c = box_of(svg, "C"),
        d = box_of(svg, "D");

    (void)state;
    assert_string_equal(strchr(text, '\n'), "\nprogram, level 0: list --> H9 (→ D)\n"
                                            "H0 A node (unreachable): key = 1, next = none\n"
                                            "H3 B node: key = 2, next = none\n"
                                            "H6 C node (unreachable): key = 3, next --> H0 (→ A)\n"
                                            "H9 D node: key = 4, next --> H3 (→ B)\n");
    assert_true(root.x + root.width < d.x && d.x + d.width < b.x && d.y == b.y);
    assert_true(c.x == d.x && a.x == b.x && c.y == a.y && c.y > d.y + 3L * 22);
}

static void a_name_follows_its_object_and_is_not_inherited(void **state)
{
    const char *trace = ALGOL60("", "--objects=A,B,C,D", "--collect=compact", "--trace", COLLECTORS).err;

    (void)state;
    assert_contains(trace, "root: list (cell 8) refers to D\n");
    assert_contains(trace, "free the node A at H0,");
    assert_contains(trace, "forward D.next from H3 to H0\n");
    assert_contains(trace, "move the node B from H3 to H0\n");
    assert_contains(trace, "move the node D from H9 to H3\n");
    assert_contains(ALGOL60("begin ref(block) a, b; a :- new block(2); dispose(a); b :- new block(2) end",
                            "--objects=A", "--trace", "-")
                        .err,
                    "new block at H0, size 2\n        b becomes H0\n");
    assert_contains(ALGOL60("program t; var p, q: ^integer; begin new(p); q := p end.", "--source=pascal",
                            "--objects=A", "--trace", "-")
                        .err,
                    "q becomes A\n");
}

/* The chunks are H0 to H9, H10 to H29 and H30 to H44. Best fit serves 12 from the third, 10 from the first
 * and 18 from the second. */
static void a_fit_can_take_the_high_end(void **state)
{
    const char *picture = ALGOL60("", "--heap=10,20,15", "--fit=best", "--split=high", "--stack-at=7",
                                  "examples/heap/4-fragments.alg")
                              .err;

    (void)state;
    assert_contains(picture, "--> H33");
    assert_contains(picture, "--> H12");
    assert_contains(picture, "free list: 2 at H10, 3 at H30\n");
    assert_contains(ALGOL60("begin ref(block) a, b; a :- new block(1); b :- new block(3); dispose(a); "
                            "dispose(b);\n a :- none end",
                            "--heap=8", "--split=high", "--stack-at=2", "-")
                        .err,
                    "free list: 8 at H0\n");
}

static void the_activation_tree_can_be_drawn(void **state)
{
    const char *svg = ALGOL60(fibonacci, "--calls", "--format=svg", "-").err;
    Box three = box_of(svg, "fib(3) = 2"), two = box_of(svg, "fib(2) = 1"), one = box_of(svg, "fib(1) = 1"),
        zero = box_of(svg, "fib(0) = 0");

    (void)state;
    assert_true(box_of(svg, "program").y < three.y && three.y < two.y && two.y < one.y && one.y == zero.y);
    assert_true(one.x + one.width < zero.x && one.x < two.x && two.x < zero.x && two.x < three.x);
    assert_contains(
        ALGOL60("begin integer i; procedure p(s); string s; ; for i := 1 step 1 until 300 do p(\"<b>\") end",
                "--calls", "--format=svg", "-")
            .err,
        "program … 101 more calls<");
    assert_lacks(
        ALGOL60("begin procedure p(s); string s; ; p(\"<b>\") end", "--calls", "--format=svg", "-").err,
        "<b>");
}

static void figures_side_by_side_have_their_captions_above(void **state)
{
    const char *path = scratch_path("narrow.svg");

    (void)state;
    ALGOL60("", "--compare=links,display", "--show=links", "--stop",
            "--stack-at=quicksort>quicksort>partition>exchange", "-o", path, "examples/quicksort.alg");
    /* Beside a figure, each phrase of the caption would have a line of its own. */
    assert_lacks(file_text(path, NULL), ">links</text>");
    assert_contains(file_text(path, NULL), " · links · ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_calls_is_a_place_and_the_run_can_stop_there),
        cmocka_unit_test(the_run_stops_only_after_the_pictures_of_all_places),
        cmocka_unit_test(levels_can_count_from_1),
        cmocka_unit_test(a_worksheet_can_ask_for_one_kind_of_link),
        cmocka_unit_test(records_stand_side_by_side),
        cmocka_unit_test(single_formals_get_their_modes),
        cmocka_unit_test(single_formals_get_their_modes_in_pascal),
        cmocka_unit_test(an_array_can_take_one_row),
        cmocka_unit_test(the_heap_can_be_a_graph_of_named_objects),
        cmocka_unit_test(a_name_follows_its_object_and_is_not_inherited),
        cmocka_unit_test(a_fit_can_take_the_high_end),
        cmocka_unit_test(the_activation_tree_can_be_drawn),
        cmocka_unit_test(figures_side_by_side_have_their_captions_above),
    };

    return RUN_TESTS(tests);
}
