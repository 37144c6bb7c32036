/* ":list NAME", ":edit NAME", and loading a file again. */
#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

static const char program[] =
    "begin integer total;\n"
    "  integer procedure half(n); value n; integer n;\n"
    "    half := n % 3;\n"
    "  integer procedure quarter(n); value n; integer n;\n"
    "  begin own integer calls;\n"
    "    calls := calls + 1; total := calls; quarter := half(half(n))\n"
    "  end quarter;\n"
    "  integer procedure eighth(n); value n; integer n; eighth := half(quarter(n));\n"
    "  integer procedure apart(half); value half; integer half; apart := half;\n"
    "  quarter(0)\n"
    "end\n";

/* The editor runs this script of sed on the text. */
static Result with_editor(const char *script, const char *entries)
{
    const char *editor = scratch_file(
        "editor", formatted("text=$(sed '%s' \"$1\"); printf '%%s\\n' \"$text\" > \"$1\"\n", script));

    setenv("VISUAL", formatted("sh %s", editor), 1);
    return ALGOL60(entries, "--color=never");
}

static const char *after_loading(const char *entries)
{
    return formatted(":load %s\n%s", scratch_file("m.alg", program), entries);
}

static void prints(const char *script, const char *entries, const char *expected)
{
    Result result = with_editor(script, entries);

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
}

static void list_shows_a_whole_declaration(void **state)
{
    (void)state;
    prints("", after_loading(":list half\n:list total\n"),
           "     2 |   integer procedure half(n); value n; integer n;\n     3 |     half := n % 3;\n"
           "     1 | begin integer total;\n");
    assert_contains(with_editor("", after_loading(":list hlaf\n")).err, "did you mean 'half'?");
    assert_contains(with_editor("", after_loading(":edit hlaf\n")).err, "did you mean 'half'?");
}

static void callers_see_the_mending_and_variables_keep_their_values(void **state)
{
    const char *path = scratch_path("mended");

    (void)state;
    prints("s/% 3/% 2/", after_loading(formatted(":edit half\neighth(80)\ntotal\n:save %s\n", path)),
           "half is declared again, and so is what uses it: quarter, eighth\n10\n2\n");
    assert_string_equal(ALGOL60("eighth(80)\ntotal\n", "-i", path).out, "10\n3\n");
}

static void a_user_keeps_its_file_and_lines(void **state)
{
    const char *path = scratch_path("lines");

    (void)state;
    assert_contains(
        with_editor("", after_loading(formatted(":edit half\n:save %s\n:break 6\nquarter(1)\n", path))).out,
        "m.alg:6:5: breakpoint 1 in quarter");
    assert_contains(ALGOL60(":break 6\nquarter(1)\n", "-i", path).out, "m.alg:6:5: breakpoint 1 in quarter");
}

static void the_edited_text_may_have_more_declarations_and_statements(void **state)
{
    const char *path = scratch_path("more");

    (void)state;
    prints("s/% 3;/% two; two := 2/; 1s/^/integer two;/",
           after_loading(formatted(":edit half\neighth(80)\n:save %s\n", path)),
           "half is declared again, and so is what uses it: quarter, eighth\n10\n");
    assert_string_equal(ALGOL60("eighth(80)\n", "-i", path).out, "10\n");
}

static void the_mending_may_use_later_names_and_be_mutually_recursive(void **state)
{
    (void)state;
    prints("s/:= false/:= if n = 0 then false else even(n - one)/",
           "Boolean procedure odd(n); value n; integer n; odd := false\n"
           "Boolean procedure even(n); value n; integer n; even := if n = 0 then true else odd(n - 1)\n"
           "integer one; one := 1\n:edit odd\neven(10)\nodd(7)\n",
           "odd is declared again, and so is what uses it: even\ntrue\ntrue\n");
}

static void each_declaration_keeps_its_mode_and_its_spelling(void **state)
{
    const char *quoted = scratch_file("q.alg", "'begin' 'integer' 'procedure' one; one := 0; 'end'\n");

    (void)state;
    prints("s/:= 0/:= 1/",
           formatted(":load %s\nprocedure named(x); integer x; x := x + one\n:pass value\n"
                     "procedure copied(x); integer x; x := x + 10 * one\n"
                     "integer i\n:edit one\nnamed(i); copied(i); i\n:pass\n",
                     quoted),
           "one is declared again, and so is what uses it: named, copied\n1\nvalue\n");
}

static void a_mistake_changes_nothing_and_the_text_is_not_lost(void **state)
{
    Result result = with_editor("s/% oops/% 2/; s/% 3/% oops/",
                                after_loading(":edit half\nhalf(12)\n:edit half\nhalf(12)\n"));

    (void)state;
    assert_contains(result.err, "<edit half>:2:17: error: 'oops' is not declared");
    assert_contains(result.out, "4\nhalf is declared again, and so is what uses it: quarter, eighth\n6\n");
}

static void a_caller_that_no_longer_fits_is_named(void **state)
{
    Result result =
        with_editor("s/half(n); value n; integer n/half(n, d); value n, d; integer n, d/; s/% 3/% d/",
                    after_loading(":edit half\nhalf(8, 2)\nquarter(18)\n"));

    (void)state;
    assert_contains(result.err, "'half' takes 2 parameters but is given 1");
    assert_contains(result.out, "the earlier half is still used by: quarter, eighth\n4\n2\n");
}

static void a_user_that_jumps_out_of_its_program_is_declared_again_too(void **state)
{
    const char *path = scratch_file(
        "j.alg", "begin integer procedure limit; limit := 1;\n"
                 "  integer procedure checked(n); value n; integer n;\n"
                 "    if n > limit then goto failed else if n < 0 then goto failed else checked := n;\n"
                 "failed: end\n");
    Result result =
        with_editor("s/:= 1/:= 5/", formatted(":load %s\n:edit limit\nchecked(4)\nchecked(6)\n", path));

    (void)state;
    assert_string_equal(result.out, "limit is declared again, and so is what uses it: checked\n4\n");
    assert_contains(result.err, "fault: ");
    assert_lacks(result.err, "error: ");
}

static void a_plain_declaration_hides_and_points_to_edit(void **state)
{
    Result result =
        with_editor("", after_loading("integer procedure half(n); value n; integer n; half := n % 2\n"
                                      "quarter(36)\n:edit half\nquarter(36)\n"));

    (void)state;
    assert_contains(result.err, "this hides the earlier 'half', which 'eighth' still uses; ':edit half'");
    assert_string_equal(result.out,
                        "4\nhalf is declared again, and so is what uses it: quarter, eighth\n9\n");
}

static void a_name_that_was_hidden_meanwhile_is_named(void **state)
{
    (void)state;
    assert_contains(with_editor("", after_loading("real total\n:edit half\n")).out,
                    "quarter now uses the newer total\n");
}

static void an_array_keeps_its_elements_under_new_bounds(void **state)
{
    (void)state;
    prints("s/1:2/0:3/; s/integer/real/",
           "integer array a, b[1:2]; a[2] := 7; b[1] := 5\nreal procedure last; last := a[2] + a[3] + b[1]\n"
           ":edit a\na[3] := 0.5; last\n",
           "a is declared again, and so is what uses it: last\n12.5\n");
}

static void objects_get_the_mended_class(void **state)
{
    const char *entries =
        "class shape(w); integer w; virtual: integer procedure area;;\n"
        "shape class square; begin integer procedure area; area := w + w; end\n"
        "ref(shape) s; ref(square) q; s :- q :- new square(5)\n:edit square\ns.area\nq == s\n";

    (void)state;
    prints("s/w + w/w * w/", entries, "square is declared again, and so is what uses it: q\n25\ntrue\n");
    assert_contains(with_editor("s/begin/begin integer more;/", entries).out,
                    "a new attribute starts at zero\n10\ntrue\n");
}

static void objects_keep_their_values_when_the_attributes_change(void **state)
{
    static const char *const options[] = {"--collect=none", "--collect=count", "--collect=copy",
                                          "--stress-heap",  "--record=links",  "--blocks=records",
                                          "--storage=heap", "--objects=A,B,C", "--collect=compact"};
    const char *entries =
        "class node(key, next); integer key; ref(node) next; begin integer array a[1:key], b[1:2]; end\n"
        "class box(item); ref(node) item;;\n"
        "ref(node) ring; ref(node) array all[1:2]; ref(box) outer\n"
        "ring :- new node(2, new node(3, none)); ring.next.next :- ring; all[2] :- ring.next\n"
        "outer :- new box(ring); ring.a[2] := 7; ring.b[2] := 8; ring.key := 1\n"
        ":edit node\ncollect\n"
        "ring.key + ring.next.key\nring.next.next == ring & outer.item == ring & all[2] == ring.next\n"
        "ring.a\nring.b\nring.next.fresh[4] + ring.weight\n";

    (void)state;
    with_editor("s/begin/begin real weight; real array fresh[1:key + 1];/; s/b.1:2/b[0:3/", "");
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        Result result = ALGOL60(entries, options[i]);

        assert_string_equal(result.err, "");
        assert_contains(result.out, "a new attribute starts at zero\n4\ntrue\n"
                                    "a[1] = 0\na[2] = 7\nb[0] = 0\nb[1] = 0\nb[2] = 8\nb[3] = 0\n0\n");
    }
}

static void an_old_reference_to_a_mended_object_is_saved(void **state)
{
    const char *path = scratch_path("objects");

    (void)state;
    with_editor(
        "", formatted("class c(k); integer k;; ref(c) r; r :- new c(7); integer procedure get; get := r.k\n"
                      "real r\n:edit c\n:save %s\n",
                      path));
    prints("", formatted(":load %s\nget\n", path), "7\n");
}

static void an_attribute_of_another_class_is_named(void **state)
{
    Result result = with_editor("", "class d;; class c(x); ref(d) x;; ref(c) r; r :- new c(new d)\n"
                                    "class d(a, b); integer a, b;;\n:edit c\nr.x\n");

    (void)state;
    assert_contains(result.out, "does not fit the new declaration of: x\nnone\n");
}

static void loading_a_file_again_is_quiet(void **state)
{
    const char *entries = scratch_file("entries.txt", "integer n\nprocedure p; n := 1\nprocedure q; p\n");
    const char *again = formatted(":load %s\n", scratch_path("m.alg"));

    (void)state;
    prints("", after_loading(formatted("%s%s", again, again)), "");
    prints("", formatted(":load %s\n:load %s\n:load %s\n", entries, entries, entries), "");
    assert_contains(with_editor("", after_loading(formatted("procedure mine; half(1)\n%s", again))).err,
                    "which 'mine' still uses");
}

static void compare_advises_only_on_what_the_entry_can_call(void **state)
{
    Result result = with_editor("", after_loading(":compare quarter(8)\n"));

    (void)state;
    assert_contains(result.out, "In half (line 2), the clause 'value n'");
    assert_contains(result.out, "In quarter (line 4)");
    assert_lacks(result.out, "apart");
    assert_lacks(result.out, "eighth");
}

static void a_text_with_another_name_leaves_the_declaration(void **state)
{
    (void)state;
    prints("s/half/third/g", after_loading(":edit half\nthird(9) + quarter(18)\n"),
           "your text does not declare half, so that stays as it was\n5\n");
}

static void a_loaded_procedure_keeps_the_modes_of_single_formals(void **state)
{
    const char *path = scratch_path("modes");

    (void)state;
    ALGOL60(formatted("integer i, j\nprocedure p(x, y); integer x, y; x := y := 1\n:save %s\n", path),
            "--pass=x=value");
    prints("s/1/2/", formatted(":load %s\n:edit p\np(i, j); 10 * i + j\n", path), "p is declared again\n2\n");
}

static void a_renamed_attribute_keeps_its_value(void **state)
{
    (void)state;
    assert_contains(with_editor("s/size/n/g; s/cells/a/",
                                "class row(size); integer size; begin integer array cells[1:size]; end\n"
                                "ref(row) r; r :- new row(3); r.cells[3] := 40\n:edit row\nr.n + r.a[3]\n")
                        .out,
                    "\n43\n");
}

static void an_edit_that_the_objects_cannot_follow_is_taken_back(void **state)
{
    /* The second edit starts from the text of the first, and mends it. */
    Result result = with_editor("s/% key/% 3/; s/integer n;/array w[1:6 % key];/",
                                "class node(key, next); integer key; ref(node) next; begin integer n; end\n"
                                "ref(node) l; l :- new node(2, new node(0, none)); l.next.n := 5\n"
                                ":edit node\nl.next.n\n:edit node\nl.key + l.next.w[2]\n");

    (void)state;
    assert_contains(result.err, "division by zero");
    assert_contains(result.err, "nothing has changed");
    assert_string_equal(result.out, "5\nnode is declared again, and so is what uses it: l\n"
                                    "the objects keep their values, and a new attribute starts at zero\n2\n");
}

static void a_line_of_an_edited_procedure_takes_a_breakpoint(void **state)
{
    const char *stop = "<edit half>:2:5: breakpoint 1 in half";

    (void)state;
    assert_contains(with_editor("", after_loading(":edit half\n:list half\n:break 2\nquarter(1)\n")).out,
                    stop);
    assert_contains(with_editor("", after_loading(":edit half\n:break <edit half>:2\nquarter(1)\n")).out,
                    stop);
    assert_contains(with_editor("", after_loading(":edit half\n:list half\n:break 6\n")).out, "m.alg:6\n");
    assert_contains(with_editor("", after_loading(":edit half\n:break 3\n")).out,
                    "that line is in an earlier half");
    assert_null(strstr(with_editor("", after_loading(":edit half\n:break 6\n")).out, "earlier"));
    assert_string_equal(
        with_editor("s/\\([( ]\\)n/\\1k/g", after_loading(":edit half\n:break half if k > 1\n")).err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(list_shows_a_whole_declaration),
        cmocka_unit_test(callers_see_the_mending_and_variables_keep_their_values),
        cmocka_unit_test(a_user_keeps_its_file_and_lines),
        cmocka_unit_test(the_edited_text_may_have_more_declarations_and_statements),
        cmocka_unit_test(the_mending_may_use_later_names_and_be_mutually_recursive),
        cmocka_unit_test(each_declaration_keeps_its_mode_and_its_spelling),
        cmocka_unit_test(a_mistake_changes_nothing_and_the_text_is_not_lost),
        cmocka_unit_test(a_caller_that_no_longer_fits_is_named),
        cmocka_unit_test(a_user_that_jumps_out_of_its_program_is_declared_again_too),
        cmocka_unit_test(a_plain_declaration_hides_and_points_to_edit),
        cmocka_unit_test(a_name_that_was_hidden_meanwhile_is_named),
        cmocka_unit_test(an_array_keeps_its_elements_under_new_bounds),
        cmocka_unit_test(objects_get_the_mended_class),
        cmocka_unit_test(an_old_reference_to_a_mended_object_is_saved),
        cmocka_unit_test(objects_keep_their_values_when_the_attributes_change),
        cmocka_unit_test(an_attribute_of_another_class_is_named),
        cmocka_unit_test(loading_a_file_again_is_quiet),
        cmocka_unit_test(compare_advises_only_on_what_the_entry_can_call),
        cmocka_unit_test(a_text_with_another_name_leaves_the_declaration),
        cmocka_unit_test(a_loaded_procedure_keeps_the_modes_of_single_formals),
        cmocka_unit_test(a_line_of_an_edited_procedure_takes_a_breakpoint),
        cmocka_unit_test(a_renamed_attribute_keeps_its_value),
        cmocka_unit_test(an_edit_that_the_objects_cannot_follow_is_taken_back),
    };

    return RUN_TESTS(tests);
}
