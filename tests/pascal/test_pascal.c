/* Pascal programs that run. The results in language/ are those of Free Pascal 3.2.2, except that iso.pas also
 * has the last line end that the standard asks for. */
#include <jansson.h>
#include <unistd.h>

#include "support/cases.h"
#include "support/command.h"
#include "support/testing.h"

#define PASCAL(text, ...) ALGOL60("", __VA_ARGS__, scratch_file("p.pas", text))

static const char exercise[] = "examples/storage/5-access-links.pas";

static void the_cases_hold_under_each_scheme(void **state)
{
    static const char *const schemes[] = {"",
                                          "--no-fuse",
                                          "--record=blocks",
                                          "--record=dragon",
                                          "--collect=copy",
                                          "--collect=count",
                                          "--collect=compact --stress-heap"};

    (void)state;
    for (size_t i = 0; i < sizeof schemes / sizeof *schemes; i++) {
        assert_int_equal(run_cases("tests/pascal/cases", schemes[i]), 13);
        assert_int_equal(run_cases("tests/pascal/language", schemes[i]), 10);
    }
}

static void each_mode_and_scope_rule_gives_its_result(void **state)
{
    static const char two[] = "var a, b: integer; procedure p(x, y: integer); begin x := 1; y := 2 end;\n"
                              "begin p(a, b); write(a, b) end.";

    (void)state;
    assert_int_equal(run_cases("tests/pascal/passing", ""), 92);
    assert_string_equal(PASCAL(two, "--pass=y=reference").out, "02");
}

static void assert_output(const char *program, const char *expected)
{
    Result result = PASCAL(program, "--");

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
}

static void dynamic_scope_finds_a_name_that_only_a_caller_declares(void **state)
{
    static const char program[] = "type pair = record a, b: byte end;\n"
                                  "procedure show; begin write(z, twice(z), p.b); inc(z) end;\n"
                                  "procedure q(z: integer); var p: pair;\n"
                                  "  function twice(n: integer): integer; begin twice := 2 * n end;\n"
                                  "begin p.b := 7; show; write(z) end;\n"
                                  "begin q(4); show end.";
    Result result = PASCAL(program, "--scope=dynamic");

    (void)state;
    assert_string_equal(result.out, "4875");
    assert_contains(result.err, "no declaration of 'z' is alive");
    assert_contains(PASCAL(program, "--").err, "'z' is not declared");
    assert_contains(PASCAL("procedure p; begin z := 1 end; begin end.", "--scope=dynamic").err,
                    "'z' is not declared");
}

static void dynamic_scope_checks_the_type_that_it_finds(void **state)
{
    static const char number[] = "var r: real; procedure show; begin write(r:4:1); r := 0.5 end;\n"
                                 "procedure q; var r: integer; begin r := 3; show end; begin q end.";
    static const char function[] =
        "type t = set of char; function f: t; begin f := [] end;\n"
        "procedure show; begin write('a' in f) end;\n"
        "procedure q; function f: string; begin f := 'a' end; begin show end; begin q end.";
    Result result = PASCAL(number, "--scope=dynamic");

    (void)state;
    assert_string_equal(result.out, " 3.0");
    assert_int_equal(result.status, 1);
    assert_contains(PASCAL(function, "--scope=dynamic").err, "'f' is used with the type t");
}

static void only_the_directive_frees_the_declarations(void **state)
{
    static const char program[] = "{$mode iso} program p(output); var x: int64; const c = 1;\n"
                                  "begin x := 2147483648; writeln(succ(3 * x) mod 10000000000) end.";

    (void)state;
    assert_output(program, " 6442450945\n");
    assert_contains(PASCAL(program, "--dialect=iso").err, "extension: declarations out of the order");
    assert_contains(PASCAL("program p; var x: int64; begin end.", "--dialect=iso").err, "extension: 'int64'");
}

static void the_quadruples_name_the_standard_file(void **state)
{
    Result result = PASCAL("var i: byte; begin for i := 1 to 2 do write(i) end.", "--quadruples");

    (void)state;
    assert_contains(result.out, "100  i := 1");
    assert_contains(result.out, "101  par output");
}

static void variants_share_bytes_or_fault(void **state)
{
    static const char records[] =
        "var t: record case tag: byte of 0: (i: longint); 1: (b: array [0..3] of byte); 2: (c: char);\n"
        "  3: (x: single); 4: (r: real); 5: (yes: boolean) end;\n";
    static const char *const unknown[] = {"t.i := 1; write(t.r)", "t.i := 2; write(t.yes)"};

    (void)state;
    assert_output(formatted("%sbegin t.i := $01020341; write(t.b[1], t.b[3], t.c); t.x := 1; write(t.i);\n"
                            "fillchar(t, sizeof(t), 0); write(t.r:4:1) end.",
                            records),
                  "31A1065353216 0.0");
    for (size_t i = 0; i < 2; i++)
        assert_contains(PASCAL(formatted("%sbegin %s end.", records, unknown[i]), "--").err,
                        "is read before");
    assert_contains(
        PASCAL("var v: record case byte of 0: (w: word); 1: (p: record low, high: byte end) end;\n"
               "begin with v.p do begin v.w := 258; write(low) end end.",
               "--")
            .err,
        "while one of its fields is in use");
    assert_string_equal(PASCAL("program p(output); var v: record case boolean of false: (r: real);\n"
                               "true: (c: packed array [1..8] of char) end;\n"
                               "begin v.r := 2; write(v.c[8], v.r:4:1) end.",
                               "--dialect=iso")
                            .out,
                        "@ 2.0");
    assert_contains(PASCAL("program p(output); var v: record case boolean of false: (i: integer);\n"
                           "true: (j: integer) end; begin v.i := 2; write(v.j) end.",
                           "--dialect=iso")
                        .err,
                    "another variant of the record is active");
}

static void a_book_can_be_pasted(void **state)
{
    (void)state;
    assert_output("var x: integer; procedure p; begin … x … ; ... end; begin ... p; …… write(x) end", "0");
    assert_output("var p: ↑integer; begin new(p); p↑ := 2 × 3 − 1; write(p↑ ≠ 5, p↑ ≤ 5) end;", "FALSETRUE");
    assert_output("\xEF\xBB\xBFprogram p；\r\nvar 数：integer；\r\nbegin 数：＝1；（* 注释 "
                  "*）write（‘值’，数）end。\r\n\x1A",
                  "值1");
    assert_output("var f: ﬁle of char; begin write(’it’’s’, '，’') end.", "it's，’");
    assert_output("type object = (a, b); var o: object; begin o := b; write(o) end.", "b");
    assert_output("PROGRAM P; VAR Sum: Integer; BEGIN sum := 2; WriteLn(SUM) END. anything", "2\n");
}

static void switches_are_obeyed(void **state)
{
    (void)state;
    assert_output(
        "function t: boolean; begin write('t'); t := true end;\n"
        "begin {$ifopt R+} write('R'); {$endif} {$ifopt N+} write('N'); {$else} write('n'); {$endif}\n"
        "{$R-,B+,I-} {$ifopt R-} write('r'); {$endif} write(t or t); {$booleval off} write(t or t) end.",
        "RnrttTRUEtTRUE");
}

static void a_function_may_be_a_result(void **state)
{
    static const char adder[] = "function adder(n: integer): function (integer): integer;\n"
                                "  function add(x: integer): integer; begin return x + n end;\n"
                                "  var g: function (integer): integer;\n"
                                "begin g := add; write(g(1)); return add end;\n"
                                "begin write(adder(4)(2)) end.";
    Result result = PASCAL(adder, "--");

    (void)state;
    assert_string_equal(result.out, "5");
    assert_contains(result.err, "the call of 'adder' that declared it has ended");
    assert_output("procedure return(x: integer); begin write(x) end; begin return(3) end.", "3");
}

static void the_exercise_has_the_books_addresses(void **state)
{
    static const int starts[] = {0, 5, 11};
    json_t *picture = json_loads(ALGOL60("", "--stack-at=B", "--format=json", exercise).err, 0, NULL);
    json_t *records = json_object_get(picture, "records");

    (void)state;
    assert_int_equal(json_array_size(records), 3);
    for (size_t i = 0; i < 3; i++) {
        json_t *record = json_array_get(records, i);
        json_t *access_link = json_array_get(json_object_get(record, "cells"), 2);

        assert_int_equal(json_integer_value(json_object_get(record, "sp")), starts[i]);
        if (i > 0)
            assert_int_equal(json_integer_value(json_object_get(access_link, "points_to")), starts[i - 1]);
    }
    json_decref(picture);
}

/* Free Pascal would give the bytes of the other variant. Cells cannot, unless both have the same types. */
static void a_field_that_is_in_use_keeps_its_variant(void **state)
{
    static const char start[] =
        "var v: record case tag: byte of 0: (w: word); 1: (p: record low, high: byte end); 2: (u: word);\n"
        "  3: (next: ^word) end;\n"
        "procedure set_w(var x: byte); begin v.w := 258; write(x) end;\n"
        "procedure set_next(var x: word); begin v.next := nil; x := 1 end;\n"
        "procedure set_u(var x: word); begin v.u := 7; write(x); x := 8 end;\n";
    static const char *const faults[] = {"with v.p do begin v.w := 258; write(low) end", "set_w(v.p.low)",
                                         "set_next(v.w)"};

    (void)state;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *program = formatted("%sbegin %s end.", start, faults[i]);

        assert_contains(PASCAL(program, "--").err, "while one of its fields is in use");
        assert_contains(PASCAL(program, "--no-fuse").err, "while one of its fields is in use");
    }
    assert_output(formatted("%sbegin set_u(v.w); write(v.u) end.", start), "78");
    assert_output(formatted("%sbegin with v.p do begin low := 2; high := 1 end; write(v.w);\n"
                            "with v do begin w := 3; write(p.low) end end.",
                            start),
                  "2583");
}

static void a_copy_keeps_a_variant_that_is_in_use(void **state)
{
    static const char start[] =
        "type v = record case byte of 0: (n: integer); 1: (next: ^byte); 2: (p: record x: byte end) end;\n"
        "var a, b: array [1..2] of record key: byte; it: v end;\n"
        "procedure one(var n: integer); begin a[2].it := b[2].it; write(n) end;\n"
        "procedure all(var n: integer); begin a := b; write(n) end;\n";
    static const char *const faults[] = {"one(a[2].it.n)", "all(a[2].it.n)",
                                         "with a[2].it.p do a[2] := b[2]"};

    (void)state;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        const char *program = formatted("%sbegin b[2].it.next := nil; %s end.", start, faults[i]);

        assert_contains(PASCAL(program, "--").err, "while one of its fields is in use");
        assert_contains(PASCAL(program, "--no-fuse").err, "while one of its fields is in use");
    }
    assert_output(formatted("%sbegin a[1].it.n := 1; b[2].it.n := 7; all(a[2].it.n);\n"
                            "b[2].it.next := nil; with a[2] do it := b[2].it; write(a[2].it.next = nil) end.",
                            start),
                  "7TRUE");
}

static void help_at_a_stop_shows_no_algol(void **state)
{
    Result result = ALGOL60("help\n:help for\n:help outreal\n:help procedures\n", "--debug", exercise);

    (void)state;
    assert_contains(result.out, "Type an expression or a statement of Pascal");
    assert_contains(result.out, ":break");
    assert_lacks(result.out, "procedure twice");
    assert_lacks(result.out, "step 1 until");
    assert_lacks(result.out, "outreal");
    assert_contains(result.err, "there is no command 'for'; try :help, or the manual algol60-pascal(7)");
}

static void a_stop_takes_pascal(void **state)
{
    Result result =
        ALGOL60("break 10\ncontinue\nt * 2 + N\n[s, 3] * [1..20]\n'a' + 'b'\nt := 40; inc(t)\ncontinue\n",
                "--debug", exercise);

    (void)state;
    assert_contains(result.out, "27\n[3, 10]\n'ab'\n");
    assert_contains(result.out, "41\n");
}

static void a_picture_shows_all_of_a_qword(void **state)
{
    (void)state;
    assert_contains(PASCAL("var q: qword; begin q := high(qword);\nwrite(q) end.", "--stack-at=2").err,
                    "18446744073709551615");
}

static void a_long_string_is_one_row_in_the_heap(void **state)
{
    static const char program[] = "var s: ansistring; begin s := 'ab'; s := s + 'c';\nwrite(s) end.";

    (void)state;
    assert_contains(PASCAL(program, "--stack-at=2").err, "| 'abc' ");
    assert_contains(PASCAL(program, "--trace").err, "s becomes 'abc'");
    assert_int_equal(
        PASCAL("var s: ansistring = 'a'; begin repeat s := s + s until false end.", "--max-memory=4M").status,
        3);
}

static void only_named_files_are_real(void **state)
{
    const char *path = scratch_path("notes.txt");
    const char *program = formatted("var f: text; s: string;\n"
                                    "begin assign(f, '%s'); append(f); writeln(f, 'new'); close(f);\n"
                                    "reset(f); readln(f, s); write(s); readln(f, s); write(s) end.",
                                    path);

    (void)state;
    assert_contains(PASCAL(program, "--").err, "cannot open the file");
    assert_int_equal(access(path, F_OK), -1);
    scratch_file("notes.txt", "\xEF\xBB\xBFold\r\n");
    assert_contains(PASCAL(program, "--no-files").err, "files are not allowed");
    assert_contains(PASCAL(program, "--compare").out, "oldnew");
    assert_string_equal(file_text(path, NULL), "\xEF\xBB\xBFold\r\n");
    assert_string_equal(PASCAL(program, "--").out, "oldnew");
    assert_string_equal(file_text(path, NULL), "\xEF\xBB\xBFold\r\nnew\n");
    program = formatted("{$I-} uses sysutils; var f: text;\n"
                        "begin assign(f, '%s'); reset(f); write(ioresult, fileexists('%s')) end.",
                        path, path);
    assert_output(program, "0TRUE");
    assert_contains(PASCAL(program, "--no-files").err, "files are not allowed");
    assert_string_equal(
        PASCAL("var f: text; c: char; begin rewrite(f); write(f, 'a'); reset(f); read(f, c); write(c) end.",
               "--no-files")
            .out,
        "a");
    assert_contains(PASCAL("program p(f); var f: text; begin rewrite(f) end.", "--no-files").err,
                    "'f' is a file");
}

static void input_follows_the_dialect(void **state)
{
    const char *path =
        scratch_file("p.pas", "program p(input, output); var c: char; i: integer;\n"
                              "begin read(i, c); write(i:1, ord(c):3); read(i); write(i:2) end.");
    Result iso = ALGOL60("7\r\n", "--dialect=iso", path);

    (void)state;
    assert_string_equal(ALGOL60("7\r\n", path).out, "7 10 0");
    assert_string_equal(iso.out, "7 32");
    assert_contains(iso.err, "'input' is at its end");
    assert_contains(ALGOL60("7x", path).err, "expected an integer in 'input', but found '7x'");
}

static void the_limits_hold(void **state)
{
    static const char dice[] = "var i: integer; begin randomize; for i := 1 to 9 do write(random(10)) end.";

    (void)state;
    assert_int_equal(PASCAL("begin halt(7) end.", "--").status, 7);
    assert_int_equal(PASCAL("begin while true do end.", "--max-steps=100").status, 3);
    assert_int_equal(PASCAL("begin write(1:2000000000) end.", "--max-output=1K").status, 3);
    assert_int_equal(PASCAL("procedure p; begin p end; begin p end.", "--max-memory=4M").status, 3);
    assert_contains(
        PASCAL("var f: text; begin rewrite(f); repeat write(f, 1:999) until false end.", "--max-memory=4M")
            .err,
        "the scratch files do not fit");
    assert_string_equal(PASCAL(dice, "--seed=5").out, PASCAL(dice, "--seed=5").out);
    assert_string_not_equal(PASCAL(dice, "--seed=5").out, PASCAL(dice, "--seed=6").out);
}

/* The numbers are those that Free Pascal 3.2 prints. */
static void integers_wrap_where_the_checks_are_turned_off(void **state)
{
    (void)state;
    assert_output(
        "var b: byte; s: shortint; i, k: longint; c: cardinal; n: int64; q: qword; w: word;\n"
        "function f(x: word): byte; begin {$push}{$R-} f := x {$pop} end;\n"
        "begin\n"
        "b := 250; i := 1; c := 5; n := 1; q := 14695981039346656037; s := 127;\n"
        "{$R-} b := b + 10; inc(s); c := c - 6; w := c; writeln(b, ' ', s, ' ', c, ' ', w, ' ', f(c));\n"
        "for k := 1 to 5 do i := i * 1103515245 + 12345;\n"
        "writeln(i); b := 0; dec(b, 3); b += 200; writeln(b);\n"
        "{$overflowchecks off}\n"
        "for k := 1 to 5 do begin n := n * 6364136223846793005 + 1; q := (q xor k) * 1099511628211 end;\n"
        "writeln(n, ' ', q); \n"
        "n := q; q := q + i; writeln(n, ' ', q); n := high(int64); inc(n, 2); writeln(n);\n"
        "c := 4000000000; c := c * c * c; writeln(c, ' ', i * i * i, ' ', succ(b));\n"
        "end.\n",
        "4 -128 4294967295 65535 255\n-112468174\n197\n3490389784639564826 1109817072422714760\n"
        "1109817072422714760 1109817072310246586\n-9223372036854775807\n0 -7170417601156146104 198\n");
    assert_contains(PASCAL("var b: byte; begin b := 255; {$push}{$R-} inc(b); {$pop} dec(b) end.", "--").err,
                    "the value -1 is outside the range 0..255");
    assert_contains(
        PASCAL("{$R-} var a: array[1..2] of byte; i: byte; begin i := 3; a[i] := 0 end.", "--").err,
        "fault: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cases_hold_under_each_scheme),
        cmocka_unit_test(each_mode_and_scope_rule_gives_its_result),
        cmocka_unit_test(dynamic_scope_finds_a_name_that_only_a_caller_declares),
        cmocka_unit_test(dynamic_scope_checks_the_type_that_it_finds),
        cmocka_unit_test(only_the_directive_frees_the_declarations),
        cmocka_unit_test(the_quadruples_name_the_standard_file),
        cmocka_unit_test(variants_share_bytes_or_fault),
        cmocka_unit_test(a_book_can_be_pasted),
        cmocka_unit_test(switches_are_obeyed),
        cmocka_unit_test(a_function_may_be_a_result),
        cmocka_unit_test(the_exercise_has_the_books_addresses),
        cmocka_unit_test(a_field_that_is_in_use_keeps_its_variant),
        cmocka_unit_test(a_copy_keeps_a_variant_that_is_in_use),
        cmocka_unit_test(help_at_a_stop_shows_no_algol),
        cmocka_unit_test(a_stop_takes_pascal),
        cmocka_unit_test(a_picture_shows_all_of_a_qword),
        cmocka_unit_test(a_long_string_is_one_row_in_the_heap),
        cmocka_unit_test(only_named_files_are_real),
        cmocka_unit_test(input_follows_the_dialect),
        cmocka_unit_test(the_limits_hold),
        cmocka_unit_test(integers_wrap_where_the_checks_are_turned_off),
    };

    return RUN_TESTS(tests);
}
