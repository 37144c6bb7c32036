/* Procedures as results: on a stack they dangle, and in a heap their records stay. */
#include "support/command.h"
#include "support/testing.h"

#define EXAMPLE "examples/storage/6-closures.pas"

/* Each `churn` keeps a record and drops it, so a collection follows, and the freed cells are used again. */
static const char prelude[] = "program t; type fn = function (integer): integer; pint = ^integer;\n"
                              "function adder(x: integer): fn;\n"
                              "  function add(y: integer): integer; begin return x + y end;\n"
                              "begin return add end;\n"
                              "function churn: integer; var f: fn; i: integer;\n"
                              "begin for i := 1 to 200 do f := adder(-1000); churn := 1 end;\n";

static Result in_heap(const char *program, const char *option)
{
    return ALGOL60(formatted("%s%s", prelude, program), "--source=pascal", "--storage=heap", option, "-");
}

static void assert_prints(Result result, const char *output)
{
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, 0);
}

static void assert_fails(Result result, int status, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, status);
}

static void assert_prints_under_each_record(const char *program, const char *output)
{
    static const char *const options[] = {"--record=links",  "--record=display", "--record=blocks",
                                          "--record=dragon", "--record=ustc",    "--strict"};

    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_prints(in_heap(program, options[i]), output);
}

static void on_a_stack_the_closure_dangles(void **state)
{
    Result result = ALGOL60("", "--stack-at=18", EXAMPLE);

    (void)state;
    assert_fails(result, 1, "'a' stands for 'add', but the call of 'make' that declared it has ended");
    /* The call on line 17 has used the same cells since. */
    assert_contains(result.err, "6-closures.pas:16:8: note: that call of 'make' was made here");
    assert_contains(ALGOL60("", "--language=zh", EXAMPLE).err, "那次对 'make' 的调用发生在这里");
    assert_contains(result.err, "--storage=heap keeps a record");
    /* The program has three links and two closures, so each record of make started at 7. */
    assert_contains(result.err, "4 | a environment  | 7    | dangling");
}

/* A record of make has 3 links, the count, x, and two cells for its result. */
static void in_a_heap_the_records_stay(void **state)
{
    Result result = ALGOL60("", "--storage=heap", "--stack-at=20", EXAMPLE);

    (void)state;
    assert_contains(result.err, "4 | a environment    | --> 21 | → make #3");
    assert_contains(result.err, "6 | b environment    | --> 14 | → make #2");
    assert_contains(result.err, "record make #1, level 1, returned, unreachable\n     7 |");
    assert_contains(result.err, "record make #2, level 1, returned\n    14 |");
    assert_contains(result.err, "18 | x                | 10 ");
    assert_prints(ALGOL60("", "--storage=heap", EXAMPLE), "3 12\n102\n");

    result = ALGOL60("", "--storage=heap", "--stack-at=20", "--format=json", EXAMPLE);
    assert_contains(result.err, "\"reachable\": false");
    assert_contains(result.err, "\"reachable\": true");
}

static void a_collected_record_makes_room(void **state)
{
    Result result = ALGOL60("", "--storage=heap", "--trace", "--stack-at=add:3", EXAMPLE);

    (void)state;
    assert_contains(result.err, "return from make with add; its record stays");
    assert_contains(result.err, "collect the record of make at 7");
    assert_contains(result.err, "SP   7 | old SP           | ==> 0 ");
    assert_contains(result.err, "9 | access link      | ..> 21 ");
}

static void closures_share_and_change_their_variables(void **state)
{
    (void)state;
    assert_prints_under_each_record("var up, down, other: fn;\n"
                                    "procedure account(n: integer; var a, b: fn);\n"
                                    "  function pay(x: integer): integer; begin n := n + x; return n end;\n"
                                    "  function take(x: integer): integer; begin n := n - x; return n end;\n"
                                    "begin a := pay; b := take end;\n"
                                    "begin account(100, other, down); account(10, up, down);\n"
                                    "  write(up(5), ' ', churn, ' ', down(3), ' ', other(1)) end.",
                                    "15 1 12 101");
}

static void every_kind_of_link_keeps_a_record(void **state)
{
    static const char *const cases[][2] = {
        /* an access link */
        {"function outer(a: integer): fn; function middle(b: integer): fn;\n"
         "function inner(c: integer): integer; begin return 100 * a + 10 * b + c end;\n"
         "begin return inner end; begin return middle(2) end;\n"
         "var f: fn; begin f := outer(1); write(churn, f(3)) end.",
         "1123"},
        /* a var formal */
        {"function step(var v: integer): fn; function go(x: integer): integer; begin v := v + x; go := v "
         "end;\n"
         "begin step := go end; function start: fn; var n: integer; begin n := 40; start := step(n) end;\n"
         "var f: fn; begin f := start; write(churn, f(1), churn, f(1)) end.",
         "141142"},
        /* a procedure formal, and a stored procedure in a formal */
        {"function compose(function p(x: integer): integer; q: fn): fn;\n"
         "function both(x: integer): integer; begin both := p(q(x)) end; begin compose := both end;\n"
         "function times(k: integer): fn; function mul(x: integer): integer; begin mul := k * x end;\n"
         "begin times := compose(mul, adder(2)) end;\n"
         "var f: fn; begin f := times(7); write(churn, f(1)) end.",
         "121"},
        /* a pointer to a variable */
        {"function cell(n: integer): pint; begin cell := @n end;\n"
         "var p, q: pint; begin p := cell(5); q := cell(6); p^ := p^ + churn; write(p^, q^, p = q) end.",
         "66FALSE"},
        /* an object */
        {"type node = record f: fn end; var p: ^node;\n"
         "begin new(p); p^.f := adder(8); write(churn, p^.f(1)) end.",
         "19"},
        /* the copy of an open array, which lies above another record */
        {"function pick(g: fn; a: array of integer): fn;\n"
         "function at(i: integer): integer; begin at := g(a[i]) end; begin pick := at end;\n"
         "var f: fn; v: array [0..2] of integer;\n"
         "begin v[0] := 1; v[1] := 2; v[2] := 3; f := pick(adder(10), v); v[2] := 0; write(churn, f(2)) end.",
         "113"},
        /* a jump leaves the call */
        {"label 1; var f: fn; procedure p(n: integer);\n"
         "function get(x: integer): integer; begin get := n end; begin f := get; goto 1 end;\n"
         "begin p(77); 1: write(churn, f(0)) end.",
         "177"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_prints_under_each_record(cases[i][0], cases[i][1]);
    assert_prints(in_heap("function twice(n: integer): fn; begin twice := adder(2 * n) end;\n"
                          "var f: fn; begin f := twice(4); write(churn, f(1)) end.",
                          "--pass=name"),
                  "19");
}

/* No variable leads to the record while `drop` runs, but the statement still needs it. */
static void a_running_statement_keeps_its_records(void **state)
{
    (void)state;
    assert_prints_under_each_record(
        "type row = array [1..2] of integer; prow = ^row; var f: fn; a: array [1..1] of fn; p: prow;\n"
        "function drop: integer; begin f := nil; p := nil; drop := churn end;\n"
        "function fresh: prow; var r: row; begin r[1] := 33; fresh := @r end;\n"
        "begin f := adder(10); write(f(drop), ' '); a[drop] := adder(20); write(a[1](2), ' ');\n"
        "  p := fresh; write(p^[drop], ' '); p := fresh; write(p^[1] + drop) end.",
        "11 22 33 34");
}

static void a_returned_record_follows_the_objects(void **state)
{
    static const char *const collectors[] = {"none", "mark-sweep", "compact", "copy"};
    const char *program = formatted("%s%s", prelude,
                                    "function hold(var v: integer): fn; var own: pint;\n"
                                    "function get(x: integer): integer; begin get := v + own^ end;\n"
                                    "begin new(own); own^ := 2; hold := get end;\n"
                                    "var f: fn; p: pint; i: integer;\n"
                                    "begin new(p); new(p); p^ := 40; f := hold(p^);\n"
                                    "  for i := 1 to 50 do begin new(p); p^ := 0 end; write(f(0));\n"
                                    "  f := hold(p^); dispose(p); write(f(0)) end.");

    (void)state;
    for (size_t i = 0; i < sizeof collectors / sizeof *collectors; i++) {
        Result result = ALGOL60(program, "--source=pascal", "--storage=heap", "--stress-heap",
                                formatted("--collect=%s", collectors[i]), "-");

        assert_string_equal(result.out, "42");
        assert_fails(result, 1, "'v' lies in a variable that has been disposed of");
    }
}

static void memory_is_bounded_by_what_is_reached(void **state)
{
    (void)state;
    /* These records would take 5M. */
    assert_prints(
        in_heap("var f: fn; i: integer; begin for i := 1 to 100000 do f := adder(i); write(f(1)) end.",
                "--max-memory=1M"),
        "100001");
    assert_fails(in_heap("function wrap(g: fn): fn; function h(x: integer): integer; begin h := g(x) end;\n"
                         "begin wrap := h end; var f: fn; begin f := nil; while true do f := wrap(f) end.",
                         "--max-memory=1M"),
                 3, "the records in the heap have reached the memory limit of 1M");
}

static void a_label_of_an_ended_call_is_a_fault(void **state)
{
    (void)state;
    assert_fails(in_heap("function make: fn; label 1; function g(x: integer): integer; begin goto 1 end;\n"
                         "begin make := g; 1: end; var f: fn; begin f := make; write(f(0)) end.",
                         "--strict"),
                 1, "the label '1' belongs to a call of 'make' that has ended");
}

static void the_other_views_know_the_heap(void **state)
{
    Result result = ALGOL60("", "--compare=storage", EXAMPLE);

    (void)state;
    assert_contains(result.out, "static-storage   12 12\n");
    assert_contains(result.out, "heap             3 12\n");
    /* The program, 3 calls of make and 3 of add. The last cell is that of the third record of make. */
    result = ALGOL60("", "--cost", "--storage=heap", "--format=json", EXAMPLE);
    assert_contains(
        result.out,
        "\"storage\": \"heap\", \"exit\": 0, \"records\": 7, \"link_cells\": 27, \"block_cells\": 0, "
        "\"links_followed\": 3, \"highest_top\": 27, \"kept_records\": 3");
    result = ALGOL60(":break 9\n:continue\nx + 1000\nb := make(50)\n:delete\n:continue\n", "--storage=heap",
                     "--debug", EXAMPLE);
    assert_contains(result.out, "1001");
    assert_contains(result.out, "3 52\n102\n");
    assert_prints(ALGOL60("var x; procedure p; x := x + 1; begin x := 1; call p; ! x end.", "--source=pl0",
                          "--storage=heap", "-"),
                  "2\n");
}

static void what_cannot_work_is_refused(void **state)
{
    (void)state;
    assert_fails(in_heap("begin end.", "--record=dragon-display"), 2, "one display for the machine forgets");
    assert_fails(in_heap("begin end.", "--collect=count"), 2, "--collect=mark-sweep can");
    assert_fails(ALGOL60("int main(void) { return 0; }", "--source=c", "--storage=heap", "-"), 2,
                 "C runs only on its own frames");
    assert_fails(ALGOL60("begin end", "--storage=heap", "--quadruples", "--sequences", "-"), 2,
                 "the instructions for a stack");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_stack_the_closure_dangles),
        cmocka_unit_test(in_a_heap_the_records_stay),
        cmocka_unit_test(a_collected_record_makes_room),
        cmocka_unit_test(closures_share_and_change_their_variables),
        cmocka_unit_test(every_kind_of_link_keeps_a_record),
        cmocka_unit_test(a_running_statement_keeps_its_records),
        cmocka_unit_test(a_returned_record_follows_the_objects),
        cmocka_unit_test(memory_is_bounded_by_what_is_reached),
        cmocka_unit_test(a_label_of_an_ended_call_is_a_fault),
        cmocka_unit_test(the_other_views_know_the_heap),
        cmocka_unit_test(what_cannot_work_is_refused),
    };

    return RUN_TESTS(tests);
}
