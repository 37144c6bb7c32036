/* Pascal programs that must be refused, or must end in a fault. Each gets exactly one message. */
#include "support/command.h"
#include "support/testing.h"

typedef struct {
    const char *program, *message;
} Mistake;

static void assert_mistakes(const Mistake *mistakes, const char *heading, int status)
{
    const char *severity = status == 1 ? ": fault: " : ": error: ";

    for (; mistakes->program; mistakes++) {
        Result result = ALGOL60("", scratch_file("p.pas", formatted("%s%s", heading, mistakes->program)));

        assert_contains(result.err, mistakes->message);
        assert_int_equal(result.status, status);
        assert_lacks(strstr(result.err, severity) + 1, severity);
    }
}

static void a_beginner_is_told_the_mending(void **state)
{
    static const Mistake mistakes[] = {
        {"var x: byte; begin if x > 0 then x := 1;\nelse x := 2 end.", "1:40: error: a ';' before 'else'"},
        {"begin if true then writeln; writeln; else end.", "1:38: error: this 'else' has no 'if'"},
        {"var x: byte; begin x = 1 end.", "1:22: error: an assignment is written ':='"},
        {"var x: byte; begin if x := 1 then end.", "1:25: error: a comparison is written '='"},
        {"var x: byte; begin x : = 1 end.", "':=' is one symbol"},
        {"program p; x, y: byte; begin x := y end.", "1:12: error: this declares a variable, so 'var'"},
        {"const n = 1; x: byte; y: byte; begin x := y end.", "1:14: error: this declares a variable"},
        {"var x: byte; begin x := 1\nx := 2 end.", "1:26: error: expected ';' at the end of this line"},
        {"var x: byte; x := 1 end.", "a 'begin' must come before it"},
        {"begin var x: byte; end.", "a declaration must stand before the 'begin'"},
        {"begin\n  if true then\n  begin\n    writeln\nend.", "3:3: note: to match this 'begin'"},
        {"begin writeln end; writeln end.", "1:15: error: this 'end' closes the program"},
        {"var a, b: byte; begin if a > 0 and b > 0 then end.", "put each comparison in parentheses"},
        {"var a: byte; begin a := a / 2 end.", "'div' divides integers"},
        {"var a: byte; begin a++ end.", "no '++'"},
        {"begin if 1 == 2 then end.", "a single '='"},
        {"begin write(\"hi\") end.", "1:13: error: a string stands in single quotes"},
        {"begin write('hi) end.", "1:13: error: this string has no closing quote"},
        {"begin write('\xB0\xA1') end.", "not UTF-8"},
        {"begin { { } end.", "1:7: error: this comment has no end"},
        {"{$ifdef X} begin end.", "this directive has no {$endif}"},
        {"begin {$I-} {$I more.inc} end.", "includes no files"},
        {"```pascal\nbegin end.\n```\n", "Markdown"},
        {"var a: array [10] of byte; begin end.", "a range has two bounds"},
        {"var a: array [1..3] of byte; begin a(1) := 2 end.", "subscripts stand in square brackets"},
        {"var total: byte; begin totl := 1; totl := 2 end.", "did you mean 'total'?"},
        {"begin writln(1) end.", "did you mean 'writeln'?"},
        {"begin write(max(1, 2)) end.", "write 'uses math;'"},
        {"var p: ^r; begin p^.x := 1; with p^ do y := 2 end.", "'r' is not declared"},
        {"type r = record key: byte end; var p: ^r; begin p.key := 1 end.", "write 'p^.key'"},
        {"procedure p(a: byte, b: real); begin end; begin end.", "comes ';', not ','"},
        {"var to: byte; begin end.", "'to' is a keyword"},
        {"begin integer i; outinteger(1, i) end", "this looks like ALGOL 60, not Pascal"},
        {0},
    };

    (void)state;
    assert_mistakes(mistakes, "", 2);
}

static void what_free_pascal_refuses_is_refused(void **state)
{
    static const Mistake mistakes[] = {
        {"var b: byte; begin b := 256 end.", "256 is outside the range of the type byte"},
        {"var i: byte; begin for i := 1 to 2 do inc(i) end.", "the loop must not change it"},
        {"procedure p(const s: string); begin s[1] := 'a' end; begin end.", "'s' is a 'const' parameter"},
        {"var w: word; procedure p(var i: integer); begin end; begin p(w) end.",
         "needs exactly its own type"},
        {"procedure p(var i: integer); begin end; begin p(1) end.", "'1' is only a value"},
        {"procedure p(i: byte); var i: byte; begin end; begin end.", "'i' is declared twice"},
        {"procedure p(i: byte); begin end; begin p end.", "'p' takes 1 parameter but is given 0"},
        {"procedure p; forward; begin end.", "its block never follows"},
        {"procedure p(i: byte); forward; procedure p(i: real); begin end; begin end.",
         "this heading differs"},
        {"var a: record x: byte end; b: record x: byte end; begin a := b end.", "a type of its own"},
        {"var f: file of record s: ansistring end; begin end.", "a file cannot hold an ansistring"},
        {"procedure p(const s: ansistring); begin s[1] := 'a' end; begin end.", "'s' is a 'const' parameter"},
        {"var f, g: text; begin f := g end.", "cannot be assigned as a whole"},
        {"begin case 1 of 1..3: ; 2: end end.", "this value has two case labels"},
        {"begin break end.", "only inside a loop"},
        {"begin exit(1) end.", "only a function has a result"},
        {"begin write(1:2:3) end.", "only a real has decimal places"},
        {"var n: byte; a: array [1..n] of byte; begin end.", "'n' is not a constant"},
        {"const a: array [1..3] of byte = (1, 2); begin end.", "has 3 elements, but this list has 2"},
        {"var s: set of integer; begin end.", "between 0 and 255"},
        {"var a: array [integer] of byte; begin end.", "cells, which is the limit"},
        {"label 1; begin goto 1; while false do 1: end.", "cannot enter a statement"},
        {"type t = class x: byte; end; begin end.", "no objects or classes"},
        {"begin try writeln except end end.", "no exceptions"},
        {"procedure p; begin end; procedure p(x: byte); begin end; begin end.", "no overloading"},
        {"generic procedure p<T>; begin end; begin end.", "no generics"},
        {"begin asm nop end end.", "no 'asm'"},
        {"var n: word; c: char; begin move(n, c, 1) end.", "must have elements of the same type"},
        {"begin write(RandSeed) end.", "Free Pascal has 'RandSeed', but this Pascal does not"},
        {"var i: byte; begin for i in 5 do end.", "but a string or an array is needed"},
        {"uses dos; begin end.", "does not have the unit 'dos'"},
        {0},
    };

    (void)state;
    assert_mistakes(mistakes, "", 2);
}

static const char iso_heading[] = "{$mode iso} program p(output);\n";

static void the_rules_of_the_standard_hold(void **state)
{
    static const Mistake mistakes[] = {
        {"var a: double; begin end.", "does not have this extension: 'double'"},
        {"var a_b: char; begin end.", "extension: '_' in a name"},

        {"const c = 1 + 1; begin end.", "extension: an expression as a constant"},
        {"begin case 1 of 1: ; otherwise end end.", "extension: 'else' or 'otherwise'"},
        {"begin write(2 * -1) end.", "extension: a sign directly after an operator"},
        {"begin write(1 and 1) end.", "extension: 'and', 'or' and 'not' on integers"},
        {"begin readln end.", "needs 'input' in the heading"},
        {"const c = 1; procedure q; const d = c; c = 2; begin end; begin end.",
         "used here with its outer meaning"},
        {"type r = record case b: boolean of true: () end; begin end.", "exactly the values of 'boolean'"},
        {"type t = 1..2; u = 1..2; var a: t; procedure q(var b: u); begin end; begin q(a) end.",
         "exactly its own type"},
        {"var a: packed array [1..2] of char; procedure q(var c: char); begin end; begin q(a[1]) end.",
         "packed"},
        {"var a: packed array [1..2] of char; begin a := 'abc' end.", "has the type string[3]"},
        {"var i: integer; procedure q; begin i := 1 end; begin for i := 1 to 2 do end.",
         "no procedure may change"},
        {"var i: integer; procedure q; begin for i := 1 to 2 do end; begin end.",
         "not declared in its own block"},
        {"label 1; begin goto 1; begin 1: end end.", "cannot enter a statement"},
        {"label 1; begin end.", "no statement has the label 1"},
        {"function f: char; begin end; begin end.", "never assigns its result"},
        {"procedure q(procedure r(a, b: char)); begin end; procedure s(a: char; b: char); begin end; begin "
         "q(s) end.",
         "differ from those that are needed"},
        {"begin write(trunc(1)) end.", "but real is needed"},
        {0},
    };
    static const Mistake faults[] = {
        {"var i: integer; begin write(i) end.", "'i' is read before"},
        {"var i: integer; begin for i := 1 to 2 do; write(i) end.", "'i' is read before"},
        {"begin write(maxint + 1 - 1) end.", "2147483648 is outside the range"},
        {"begin case 2 of 1: end end.", "no label of the case statement"},
        {"begin write(1:0) end.", "must be at least 1"},
        {"var s: set of 0..3; begin s := [4] end.", "member number 4"},
        {"var f: file of char; begin rewrite(f); put(f) end.", "'f^' is read before"},
        {"var f: text; begin rewrite(f); reset(f); write(eoln(f)) end.", "'f' is at its end"},
        {"var f: text; procedure q(var c: char); begin put(f) end; begin rewrite(f); f^ := 'a'; q(f^) end.",
         "cannot move while"},
        {"var a: array [1..2] of char; z: packed array [1..2] of char; begin z := 'ab'; unpack(z, a, 2) end.",
         "does not have 2 elements"},
        {"type r = record case b: boolean of true, false: () end; var q: ^r; begin new(q, true); dispose(q) "
         "end.",
         "same tags"},
        {0},
    };

    (void)state;
    assert_mistakes(mistakes, iso_heading, 2);
    assert_mistakes(faults, iso_heading, 1);
    assert_int_equal(
        ALGOL60("", scratch_file(
                        "p.pas",
                        formatted("%s%s", iso_heading,
                                  "type r = record case b: boolean of true: (); false: () end; var q: ^r;\n"
                                  "begin new(q); q^.b := true; dispose(q, true) end.")))
            .status,
        0);
}

static void a_run_is_checked(void **state)
{
    static const Mistake faults[] = {
        {"var b: byte; begin dec(b) end.", "1:20: fault: the value -1 is outside the range 0..255"},
        {"var a, b: array [1..3] of word; begin move(a, b[2], 6) end.", "'b[2]' has 4 bytes, so 6 bytes"},
        {"var a, b: array [1..3] of word; begin move(a, b, 3) end.",
         "only whole values here, and each has 2"},
        {"var a: array [1..3] of word; begin filldword(a, 2, 0) end.", "'a' has 6 bytes, so 8 bytes"},
        {"var q: qword; begin dec(q) end.", "0 - 1 is not a qword"},
        {"var b: byte; i: integer; begin i := 300; for b := 1 to i do end.", "300 is outside"},
        {"function f: byte; begin f := f + 1 end; begin write(f) end.", "a call is written 'f()'"},
        {"var x: real; begin write(ln(x)) end.", "'ln' is not defined for 0"},
        {"var x: real; begin x := 1e300; x := 1 / (x * x - 1) end.",
         "real overflow: the result of 'x * x' is too large"},
        {"var x: real; begin x := 1e30; write(round(x)) end.", "the result of 'round' is too large"},
        {"var s: set of byte; i: integer; begin i := 256; s := [i] end.", "256 cannot be in a set"},
        {"var a: array [1..2] of word; begin fillchar(a, 5, 0) end.", "'a' has 4 bytes"},
        {"var p: ^byte; begin fillchar(p, 8, 1) end.", "that is not nil"},
        {"var s: ansistring; begin s := 'ab'; s[3] := 'c' end.", "s[3] is outside s[1..2]"},
        {"var f: text; begin write(f, 1) end.", "the file 'f' is not open"},
        {"var f: text; begin rewrite(f); readln(f) end.", "is open for writing"},
        {"uses sysutils; begin write(strtoint('x')) end.", "'x' is not an integer"},
        {0},
    };

    (void)state;
    assert_mistakes(faults, "", 1);
}

static void nesting_is_limited(void **state)
{
    static const char *const pieces[][2] = {
        {"begin write(", "("},
        {"begin write(", "1+"},
        {"begin write(", "not "},
        {"begin x", "^"},
        {"begin with ", "x,"},
        {"", "begin "},
        {"", "procedure p;"},
        {"var a: ", "array of "},
        {"var a: array [", "char,"},
        {"type r = record ", "case char of 'a': ("},
        {"procedure p", "(procedure p"},
    };
    static char text[200000];

    (void)state;
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++) {
        char *end = stpcpy(text, pieces[i][0]);

        for (int n = 0; n < 10000; n++)
            end = stpcpy(end, pieces[i][1]);
        assert_mistakes((Mistake[]){{text, "more than 5000 deep"}, {0}}, "", 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beginner_is_told_the_mending),
        cmocka_unit_test(what_free_pascal_refuses_is_refused),
        cmocka_unit_test(the_rules_of_the_standard_hold),
        cmocka_unit_test(a_run_is_checked),
        cmocka_unit_test(nesting_is_limited),
    };

    return RUN_TESTS(tests);
}
