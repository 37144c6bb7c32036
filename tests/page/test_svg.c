/* The SVG picture: what it shows, and that each arrow runs from the right cell to the right cell. */
#include "support/command.h"
#include "support/testing.h"

#include <stdlib.h>

enum { ROW_HEIGHT = 22 };

static const char nested[] = "begin integer array a[1:3];\n"
                             "  procedure outer(x); integer x;\n"
                             "  begin\n"
                             "    procedure inner(n); value n; integer n;\n"
                             "      if n > 0 then inner(n - 1) else\n"
                             "        a[1] := x;\n"
                             "    inner(1)\n"
                             "  end;\n"
                             "  outer(2 + 3)\n"
                             "end";

static const char *svg_of(const char *program, const char *where, const char *option)
{
    const char *path = scratch_path("stack.svg");
    Result result =
        ALGOL60(program, formatted("--stack-at=%s", where), "--format=svg", "-o", path, option, "-");

    assert_int_equal(result.status, 0);
    return file_text(path, NULL);
}

static long number_after(const char *text, const char *lead)
{
    const char *found = strstr(text, lead);

    assert_non_null(found);
    return strtol(found + strlen(lead), NULL, 10);
}

static long y_of(const char *svg, const char *words)
{
    const char *text = strstr(svg, formatted(">%s</text>", words));

    assert_non_null(text);
    while (*text != '<')
        text--;
    return number_after(text, " y=\"");
}

/* The address of the row that has this point on its left or right edge, or "gap". */
static const char *cell_at(const char *svg, long x, long y)
{
    const char *lead = "<rect class=\"band\"";

    for (const char *band = strstr(svg, lead); band; band = strstr(band + 1, lead)) {
        long left = number_after(band, " x=\""), top = number_after(band, " y=\"");

        if ((x != left && x != left + number_after(band, " width=\"")) || y < top || y >= top + ROW_HEIGHT)
            continue;
        if (strncmp(band - strlen("gap\">"), "gap", strlen("gap")) == 0)
            return "gap";

        const char *words = strchr(strstr(band, "<text"), '>') + 1;
        return formatted("%.*s", (int)strcspn(words, "<"), words);
    }
    return NULL;
}

/* "17>0 29>16 ": where the drawn arrows of one kind start and end. The one in the key touches no cell. */
static const char *arrows_of(const char *svg, const char *kind)
{
    const char *lead = formatted("<g class=\"arrow %s\">", kind), *list = "";

    for (const char *arrow = strstr(svg, lead); arrow; arrow = strstr(arrow + 1, lead)) {
        const char *tip = strstr(strstr(arrow, "class=\"tip\""), "\"M");
        const char *from = cell_at(svg, number_after(arrow, "cx=\""), number_after(arrow, "cy=\""));
        const char *to = cell_at(svg, number_after(tip, "M"), number_after(tip, " "));

        if (from)
            list = formatted("%s%s>%s ", list, from, to ? to : "nowhere");
    }
    return list;
}

/* The records start at 0, 16, 27 and 37. */
static void arrows_join_the_right_cells(void **state)
{
    const char *svg = svg_of(nested, "6", "--links=display");

    (void)state;
    assert_string_equal(arrows_of(svg, "control"), "17>0 28>16 38>27 ");
    assert_string_equal(arrows_of(svg, "access"), "24>0 34>0 35>16 44>0 45>16 ");
    assert_string_equal(arrows_of(svg, "environment"), "23>0 ");
    assert_string_equal(arrows_of(svg, "data"), "8>13 ");
    assert_contains(svg, ">2 + 3<");
    assert_contains(svg, ">block 1<");
}

static void access_links_replace_the_display(void **state)
{
    const char *svg = svg_of(nested, "6", "--links=access");

    (void)state;
    assert_string_equal(arrows_of(svg, "access"), "24>0 35>16 45>16 ");
    assert_contains(svg, ">access link<");
    assert_lacks(svg, "display[");
}

static void chinese_labels(void **state)
{
    const char *svg = svg_of(nested, "6", "--labels=zh");
    const char *terms[] = {"老SP",     "返回地址", "全局display地址", "老TOP", "参数个数",
                           "形式单元", "内情向量", "分程序",          "控制链"};

    (void)state;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        assert_contains(svg, terms[i]);
    assert_lacks(svg, ">old SP<");
}

static void deep_recursion_is_folded_to_suit_a_slide(void **state)
{
    const char *svg = svg_of("begin procedure p(n); value n; integer n; if n > 0 then p(n - 1); p(999) end",
                             "p:1000", "--links=display");
    long width = number_after(svg, "width=\""), height = number_after(svg, "height=\"");

    (void)state;
    assert_contains(svg, "records left out");
    assert_contains(arrows_of(svg, "control"), ">gap ");
    assert_lacks(arrows_of(svg, "control"), "nowhere");
    assert_true(width > height && width < 3 * height);
}

static void a_long_note_keeps_the_variable_that_is_reached(void **state)
{
    const char *svg = svg_of("begin integer count; procedure p(x); value result x; integer x; ; p(count) end",
                             "p", "--links=display");

    (void)state;
    assert_contains(svg, ">by value-result → count<");
}

static void text_stays_text(void **state)
{
    const char *svg = svg_of("begin procedure p(s, b); string s; Boolean b; ;\n"
                             "p(\"</svg>&\xEF\xBF\xBF\x01\", 1 < 2) end",
                             "p", "--links=display");

    (void)state;
    assert_contains(svg, "&lt;/svg&gt;&amp;\uFFFD\uFFFD");
    assert_contains(svg, ">1 &lt; 2<");
    assert_contains(svg, "&lt;stdin&gt;:1");
}

/* LibreOffice and MuPDF ignore style sheets, and draw an element that has no attributes in black. */
static void every_element_carries_its_own_colour(void **state)
{
    static const char *const elements[] = {"<rect ", "<text ", "<path ", "<circle "};
    const char *svg = svg_of(nested, "6", "--scope=dynamic");

    (void)state;
    assert_lacks(svg, "<style");
    for (size_t i = 0; i < sizeof elements / sizeof *elements; i++) {
        assert_contains(svg, elements[i]);
        for (const char *at = strstr(svg, elements[i]); at; at = strstr(at + 1, elements[i]))
            assert_contains(formatted("%.*s", (int)strcspn(at, ">"), at), "=\"#");
    }
}

static void arrows_join_the_same_cells_when_the_stack_grows_up(void **state)
{
    const char *svg = svg_of(nested, "6", "--grow=up");

    (void)state;
    assert_string_equal(arrows_of(svg, "control"), "17>0 28>16 38>27 ");
    assert_string_equal(arrows_of(svg, "access"), "24>0 34>0 35>16 44>0 45>16 ");
    assert_true(y_of(svg, "a[3]") < y_of(svg, "a[1]"));
    assert_true(y_of(svg, "program, level 0") < y_of(svg, "a[3]"));
}

/* Under this record the first cell is a link itself. The records start at 0, 11, 19 and 28. */
static void a_link_ends_at_a_cell_that_is_a_link_too(void **state)
{
    (void)state;
    for (int grows_up = 0; grows_up <= 1; grows_up++) {
        const char *svg = ALGOL60(nested, "--stack-at=6", "--format=svg", "--record=display",
                                  grows_up ? "--grow=up" : "--grow=down", "-")
                              .err;

        assert_string_equal(arrows_of(svg, "control"), "11>0 19>11 28>19 ");
    }
}

static void a_result_register_is_drawn_beside_the_stack(void **state)
{
    const char *svg = svg_of("begin integer procedure f; f := 77; f end", "return f", "--record=links");

    (void)state;
    assert_int_equal(y_of(svg, "R"), y_of(svg, "77"));
    assert_true(y_of(svg, "register") < y_of(svg, "R"));
}

/* A slide is 960 by 540 points, and type of 20 points can be read from the back of a room. */
static void a_figure_of_five_records_is_legible_on_a_slide(void **state)
{
    const char *svg = ALGOL60("", "--stack-at=exchange:1", "--show=links", "--links=access", "--format=svg",
                              "examples/quicksort.alg")
                          .err;

    (void)state;
    assert_string_equal(arrows_of(svg, "control"), "26>0 37>25 50>36 64>49 ");
    assert_string_equal(arrows_of(svg, "access"), "33>0 45>25 57>36 72>25 ");
    assert_contains(svg, ">quicksort(1, 9)<");
    for (const char *text = strstr(svg, "<text"); text; text = strstr(text + 1, "<text")) {
        assert_true(number_after(text, "font-size=\"") * 960 >= 20 * number_after(svg, "width=\""));
        assert_true(number_after(text, "font-size=\"") * 540 >= 20 * number_after(svg, "height=\""));
    }
}

static void a_worksheet_has_no_arrows_for_its_empty_cells(void **state)
{
    const char *svg = svg_of(nested, "6", "--blank=links");

    (void)state;
    assert_lacks(svg, "arrow control");
    assert_lacks(svg, "arrow access");
    assert_string_equal(arrows_of(svg, "environment"), "23>0 ");
    assert_lacks(svg_of(nested, "6", "--blank=addresses"), "class=\"address\"");
}

static void a_layout_is_drawn_with_its_blocks(void **state)
{
    static const char program[] = "begin begin real a; end;\nbegin real b; end end";
    const char *down = ALGOL60(program, "--layout", "--format=svg", "-").out;
    const char *up = ALGOL60(program, "--layout", "--format=svg", "--grow=up", "-").out;
    const char *second = "block 2, line 2, shares cells with block 1";

    (void)state;
    assert_contains(down, ">program, level 0, length L = 9<");
    assert_int_equal(y_of(down, "b"), y_of(down, second) + 2L * ROW_HEIGHT);
    assert_int_equal(y_of(up, "b"), y_of(up, second) + ROW_HEIGHT);
    assert_true(y_of(down, "a") < y_of(down, "b") && y_of(up, "a") > y_of(up, "b"));
}

static void the_readme_picture_is_current(void **state)
{
    const char *path = scratch_path("readme.svg");
    Result result = ALGOL60("", "--stack-at=10:3", "--format=svg", "-o", path, "examples/jensen.alg");

    (void)state;
    assert_int_equal(result.status, 0);
    if (strcmp(file_text(path, NULL), file_text("examples/stack.svg", NULL)) != 0)
        fail_msg("%s", "run: algol60 --stack-at=10:3 --format=svg -o examples/stack.svg examples/jensen.alg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_join_the_right_cells),
        cmocka_unit_test(access_links_replace_the_display),
        cmocka_unit_test(chinese_labels),
        cmocka_unit_test(deep_recursion_is_folded_to_suit_a_slide),
        cmocka_unit_test(a_long_note_keeps_the_variable_that_is_reached),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(every_element_carries_its_own_colour),
        cmocka_unit_test(a_link_ends_at_a_cell_that_is_a_link_too),
        cmocka_unit_test(a_result_register_is_drawn_beside_the_stack),
        cmocka_unit_test(arrows_join_the_same_cells_when_the_stack_grows_up),
        cmocka_unit_test(a_figure_of_five_records_is_legible_on_a_slide),
        cmocka_unit_test(a_worksheet_has_no_arrows_for_its_empty_cells),
        cmocka_unit_test(a_layout_is_drawn_with_its_blocks),
        cmocka_unit_test(the_readme_picture_is_current),
    };

    return RUN_TESTS(tests);
}
