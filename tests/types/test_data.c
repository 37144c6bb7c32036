/* Variables that have a DataType, through Pascal: their storage, their modes and their checks. The results
 * are model-labelled. Those in cases/ agree with Free Pascal. */
#include "support/cases.h"
#include "support/command.h"
#include "support/testing.h"

#define PASCAL(text, ...) ALGOL60("", __VA_ARGS__, scratch_file("p.pas", text))

enum { CASES = 8 };

static void the_cases_hold_under_each_record(void **state)
{
    static const char *const schemes[] = {"--record=blocks", "--record=display", "--record=dragon-display",
                                          "--record=pl0 --strict", "--record=ustc"};

    (void)state;
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++)
        assert_int_equal(run_cases("tests/types/cases", schemes[i]), CASES);
}

static void the_cases_hold_while_every_object_moves(void **state)
{
    static const char *const heaps[] = {"none",
                                        "mark-sweep",
                                        "count",
                                        "compact",
                                        "copy",
                                        "none --fit=best",
                                        "mark-sweep --fit=next",
                                        "count --fit=worst"};

    (void)state;
    for (size_t i = 0; i < sizeof heaps / sizeof *heaps; i++)
        assert_int_equal(run_cases("tests/types/cases", formatted("--stress-heap --collect=%s", heaps[i])),
                         CASES);
}

static void static_storage_holds_aggregates(void **state)
{
    (void)state;
    assert_string_equal(
        ALGOL60("", "--storage=static", "--stress-heap", "--collect=copy", "tests/types/cases/aggregates.pas")
            .out,
        "a long n 1 7 21 90 10\n");
    assert_contains(PASCAL("procedure p; var a: array [1..2] of real; begin write(a[2]) end; begin p end.",
                           "--storage=static")
                        .err,
                    "'a[2]' is read before");
}

/* Each call leaves three objects, of 2 cells each, in a heap that has room for seven. */
static void every_collector_frees_what_aggregates_held(void **state)
{
    static const char program[] =
        "type two = record p: array [1..2] of ^integer; case b: boolean of true: (q: ^integer); false: (n: "
        "real) end;\n"
        "function f(t: two): two; var u: two;\n"
        "begin new(t.p[1]); new(u.p[2]); new(u.q); u.n := 1; f := u end;\n"
        "var v: two; i: integer; begin for i := 1 to 100 do v := f(v); write('done') end.";
    static const char *const options[][2] = {{"--collect=count", "--heap=14"},
                                             {"--collect=mark-sweep", "--heap=14"},
                                             {"--collect=compact", "--heap=14"},
                                             {"--collect=copy", "--heap=28"}};

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_string_equal(PASCAL(program, options[i][0], options[i][1]).out, "done");
    assert_contains(PASCAL(program, "--heap=14").err, "the heap has no room");
}

static void dynamic_arrays_are_freed_without_a_collector(void **state)
{
    (void)state;
    assert_string_equal(
        PASCAL("type holder = record a: array of integer end; var kept: ^holder; i: integer;\n"
               "procedure p; var a: array of integer; begin setlength(a, 30) end;\n"
               "begin new(kept); setlength(kept^.a, 1); kept^.a[0] := 7;\n"
               "for i := 1 to 100 do p; write(kept^.a[0]) end.",
               "--heap=100")
            .out,
        "7");
}

/* The actual is a[i]. The callee changes i, then its formal, and then a[1].y. */
static void a_record_follows_each_mode(void **state)
{
    static const char program[] =
        "type r = record x, y: integer end; var a: array [1..2] of r; i: integer;\n"
        "procedure p(f: r); begin i := 2; f.x := 5; a[1].y := 6; f.y := f.x + 2 end;\n"
        "begin i := 1; p(a[i]); write(a[1].x, a[1].y, a[2].x, a[2].y) end.";
    static const char *const results[][2] = {
        {"value", "0600"}, {"reference", "5700"}, {"value-result", "5700"}, {"result", "5700"},
        {"name", "0657"},  {"macro", "0657"},     {"need", "0600"}};

    (void)state;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_string_equal(PASCAL(program, formatted("--pass=%s", results[i][0])).out, results[i][1]);
}

static void an_open_array_is_copied_back(void **state)
{
    static const char program[] =
        "var a: array [3..4] of integer;\n"
        "procedure p(f: array of integer); begin f[0] := f[1] + 1; write(a[3]) end;\n"
        "begin a[4] := 4; p(a); write(a[3]) end.";

    (void)state;
    assert_string_equal(PASCAL(program, "--pass=value").out, "00");
    assert_string_equal(PASCAL(program, "--pass=value-result").out, "05");
    assert_string_equal(PASCAL(program, "--pass=name").out, "55");
}

static void a_short_string_is_never_overrun(void **state)
{
    static const char program[] =
        "var s: string[2]; n: integer; procedure p(f: string); begin f := 'longer' end;\n"
        "begin n := 1; s := 'ab'; p(s); write(s, n) end.";

    (void)state;
    assert_string_equal(PASCAL(program, "--pass=reference").out, "ab1");
    assert_contains(PASCAL(program, "--pass=name").err, "'f' cannot be assigned to");
}

static void dynamic_scope_finds_only_the_same_type(void **state)
{
    static const char program[] = "type r = record x: integer end; var v: r;\n"
                                  "procedure show; begin write(v.x) end;\n"
                                  "procedure p; var v: r; begin v.x := 2; show end;\n"
                                  "procedure q; var v: char; begin show end;\n"
                                  "begin v.x := 1; p; q end.";
    Result result = PASCAL(program, "--scope=dynamic");

    (void)state;
    assert_string_equal(result.out, "2");
    assert_contains(result.err, "fault: 'v' is used");
    assert_string_equal(PASCAL(program, "--scope=static").out, "11");
}

static const char declarations[] =
    "type link = ^node; node = record n: integer; next: link end; colour = (red, green, blue);\n"
    "  either = record case boolean of true: (i: int64); false: (p: link) end; action = procedure;\n"
    "var p, q: link; r: ^integer; e: either; a: array [red..green] of integer; d: array of integer;\n"
    "  c: colour; s: 'a'..'c'; ch: char; act: action;\n"
    "procedure local; var x: integer; begin x := 1; r := @x end;\n"
    "procedure reuse; var y: integer; begin y := 2; write(r^) end;\n"
    "procedure free(var n: integer); begin dispose(p); new(p); n := 1 end;\n"
    "procedure grow(var n: integer); begin setlength(d, 100); n := 1 end;\n"
    "function none: integer; begin end;\n"
    "function no_node: node; begin end;\n"
    "procedure use(n: node; k: real); begin write(n.n); write(k) end;\n"
    "procedure copy; var m, n: node; k: integer; begin m.n := 1; n := m; use(n, k) end;\n";

static void each_fault_names_its_cause(void **state)
{
    static const char *const faults[][2] = {
        {"write(p^.n)", "13:13: fault: 'p' is nil"},
        {"new(p); q := p; dispose(p); new(p); q^.n := 1",
         "'q' is a dangling pointer: its variable has been disposed of"},
        {"new(p); p^.next := nil; write(p^.next^.n)", "'p^.next' is nil"},
        {"setlength(d, 2); r := @d[1]; setlength(d, 99); r^ := 1", "'r' is a dangling pointer"},
        {"local; write(r^)", "'r' is a dangling pointer: its variable belonged to a call that has ended"},
        {"local; reuse", "6:54: fault: 'r' is a dangling pointer"},
        {"new(p); free(p^.n)", "7:59: fault: 'n' lies in a variable that has been disposed of"},
        {"setlength(d, 1); grow(d[0])", "8:58: fault: 'n' lies in a variable that has been disposed of"},
        {"new(p); with p^ do begin dispose(p); new(q); n := 1 end",
         "lies in a variable that has been disposed of"},
        {"r := @a[red]; dispose(r)", "'r' points to a variable that was not made by 'new'"},
        {"e.i := 4294967296; p := e.p", "'e.p' is read, but another variant"},
        {"c := blue; a[c] := 1", "a[blue] is outside a[red..green]"},
        {"d[0] := 1", "d[0] is outside d, which has no elements"},
        {"ch := 'd'; s := ch", "the value 'd' is outside the range 'a'..'c'"},
        {"new(p); write(p^.n)", "'p^.n' is read before anything has been assigned to it"},
        {"write(none)", "'none' ended without assigning its result"},
        {"use(no_node, 1)", "'no_node' ended without assigning its result"},
        {"copy", "11:58: fault: 'k' is read before"},
        {"act", "'act' is nil, so it cannot be called"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        Result result = PASCAL(formatted("%sbegin %s end.", declarations, faults[i][0]), "--collect=none");

        assert_contains(result.err, faults[i][1]);
        assert_int_equal(result.status, 1);
    }
}

static void a_jump_ends_the_variables_of_the_calls_that_it_leaves(void **state)
{
    (void)state;
    assert_contains(
        PASCAL("label 1; var r: ^integer; procedure p; var x: integer; begin x := 1; r := @x; goto 1 end;\n"
               "begin p; 1: write(r^) end.",
               "--collect=none")
            .err,
        "'r' is a dangling pointer");
}

static void a_pointer_to_an_older_record_outlives_newer_calls(void **state)
{
    (void)state;
    assert_string_equal(
        PASCAL("type cell = ^integer;\n"
               "procedure down(n: integer; up: cell); var x: integer;\n"
               "begin x := n; if n > 0 then begin down(n - 1, @x); down(n - 1, @x) end; up^ := up^ + x end;\n"
               "var sum: integer; begin down(3, @sum); write(sum) end.",
               "--collect=none")
            .out,
        "11");
}

static void a_strict_variant_obeys_its_tag(void **state)
{
    static const char start[] =
        "program p(output); type r = record case t: boolean of true: (i: integer); false: (c: char) end;\n"
        "var v: r; p: ^r; procedure change(var i: integer); begin v.t := false end;\n";
    static const char *const faults[][2] = {
        {"v.t := true; v.c := 'a'", "'v.c' is not in the active variant: the tag 't' is true"},
        {"v.t := true; v.i := 1; v.t := false; v.t := true; write(v.i)", "'v.i' is read before"},
        {"v.t := true; change(v.i)", "while one of its fields is in use"},
        {"new(p, true); p^.t := false", "'new' has fixed that"},
        {"new(p, true); v := p^", "it can be used only field by field"},
        {"new(p, true); dispose(p)", "the same tags"},
        {"new(p); with p^ do dispose(p)", "cannot be disposed of while"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        assert_contains(PASCAL(formatted("%sbegin %s end.", start, faults[i][0]), "--dialect=iso").err,
                        faults[i][1]);
}

static void unchecked_warns_once_and_gives_zero(void **state)
{
    Result result = PASCAL(
        "procedure p; var n, i: integer; s: string; begin for i := 1 to 3 do write(n); write(s, '.') end;\n"
        "begin p end.",
        "--unchecked");

    (void)state;
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "000.");
    assert_contains(result.err, "warning: 's' is read before");
    assert_contains(result.err, "warning: 'n' is read before");
    assert_lacks(strstr(result.err, "warning: 'n'") + 1, "warning: 'n'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cases_hold_under_each_record),
        cmocka_unit_test(the_cases_hold_while_every_object_moves),
        cmocka_unit_test(static_storage_holds_aggregates),
        cmocka_unit_test(every_collector_frees_what_aggregates_held),
        cmocka_unit_test(dynamic_arrays_are_freed_without_a_collector),
        cmocka_unit_test(a_record_follows_each_mode),
        cmocka_unit_test(an_open_array_is_copied_back),
        cmocka_unit_test(a_short_string_is_never_overrun),
        cmocka_unit_test(dynamic_scope_finds_only_the_same_type),
        cmocka_unit_test(each_fault_names_its_cause),
        cmocka_unit_test(a_jump_ends_the_variables_of_the_calls_that_it_leaves),
        cmocka_unit_test(a_pointer_to_an_older_record_outlives_newer_calls),
        cmocka_unit_test(a_strict_variant_obeys_its_tag),
        cmocka_unit_test(unchecked_warns_once_and_gives_zero),
    };

    return RUN_TESTS(tests);
}
