/* The SVG picture: what it shows, and that each arrow runs from the right cell to the right cell. */
#include "support/command.h"
#include "support/testing.h"

#include <stdlib.h>

enum { BAND_HEIGHT = 22 };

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

/* The address of the cell that has this point on its left or right edge, or "gap". */
static const char *cell_at(const char *svg, long x, long y)
{
    const char *lead = "<rect class=\"band\"";

    for (const char *band = strstr(svg, lead); band; band = strstr(band + 1, lead)) {
        long left = number_after(band, " x=\""), top = number_after(band, " y=\"");

        if ((x != left && x != left + number_after(band, " width=\"")) || y < top || y >= top + BAND_HEIGHT)
            continue;
        if (strncmp(band - strlen("gap\">"), "gap", strlen("gap")) == 0)
            return "gap";
        return formatted("%ld", number_after(strstr(band, "class=\"address\""), ">"));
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
        cmocka_unit_test(the_readme_picture_is_current),
    };

    return RUN_TESTS(tests);
}
