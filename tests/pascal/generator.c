/* A program is a shape. In a shape, "$x" stands for one of the shapes of rule x, and "$#" for the variable of
 * the innermost for loop. No symbol table is needed, because a name has the same type wherever it is
 * declared.
 */
#include "pascal/generator.h"

#include <string.h>

#define SHAPES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { DEPTH = 4, MOST_LOOPS = 3 };

typedef struct {
    const char *const *leaves;
    const char *const *branches; /* for when there is depth to spare */
} Rule;

static const Rule rules[128] = {
    /* Integers: a variable, a small number, an index from 1 to 5, and any expression. */
    ['v'] = {SHAPES("i", "j", "r.n", "p^.n"),
             SHAPES("a[$x]", "m[$x, $c]", "d[$x - 1]", "rs[$x].n", "p^.next^.n")},
    ['n'] = {.leaves = SHAPES("1", "2", "3", "7", "12", "100")},
    ['x'] = {SHAPES("1", "2", "3", "4", "5"), SHAPES("(abs($i) mod 5 + 1)", "(1 + $v and 3)")},
    ['i'] = {SHAPES("$v", "$v", "b", "w", "q", "length(s)", "ord(c)", "ord(e)"),
             SHAPES("($i + $i)", "($i - $n)", "($n - $i)", "($i * $n)", "($i div $n)", "($i mod $n)",
                    "($i div (-$n))", "(-$i)", "($v and $i)", "($v or $n)", "($v xor $v)", "(not $v)",
                    "(not b)", "($v shl 3)", "($v shr 2)", "(w shl $x)", "(q shr $x)", "abs($i)",
                    "sqr($i mod 100)", "byte($i)", "shortint($i)", "smallint($i)", "trunc($r)", "round($r)",
                    "ord($b)", "pos($h, $s)", "length($s)", "succ($i)", "min($v, $v)", "max($v, $v)",
                    "twice($i mod 1000)", "sum(a)", "sum(d)", "sum([$v, $n])", "apply(@twice, $v)",
                    "pair($v).n", "high(d)", "fact($x)")},
    ['r'] = {SHAPES("x", "r.x", "($v / 4)"),
             SHAPES("($r + $r)", "($r - $v)", "($r * 0.5)", "($r / 8)", "abs($r)", "(-$r - 1)")},
    ['b'] = {SHAPES("t", "(i < j)", "odd($v)"),
             SHAPES("($i < $i)", "($i = $i)", "($i >= $n)", "($r <= $r)", "($b and $b)", "($b or $b)",
                    "($b xor $b)", "(not $b)", "($s < $s)", "($s = $s)", "($h > $h)", "($c <> $c)",
                    "($x in $S)", "($S <= $S)", "($S = $S)", "($h in ['a'..'f', c])", "(p = p^.next)",
                    "($b < $b)")},
    ['h'] = {SHAPES("c", "'a'", "'Z'"), SHAPES("chr(97 + $x)", "upcase($h)", "succ($h)")},
    ['c'] = {SHAPES("e", "red", "green", "blue"), SHAPES("colour(abs($i) mod 3)")},
    ['s'] = {SHAPES("s", "r.s", "(s + 'abc')"),
             SHAPES("($s + $s)", "($s + $h)", "copy($s, $x, $x)", "upcase($s)", "concat($s, '-', $s)",
                    "doubled($s)", "pair($v).s")},
    ['S'] = {SHAPES("u", "[1, 3..5]", "[byte(j and 7)]"),
             SHAPES("($S + $S)", "($S * u)", "(u - $S)", "[byte($x)..byte($x)]")},
    ['V'] = {.leaves = SHAPES("$i mod 1000", "$i mod 1000", "$i mod 1000", "$n", "$i")},
    /* Statements. A routine may call only those before it, through $P. */
    ['T'] = {SHAPES("$v := $V", "$v := $V", "b := $i and 255", "w := abs($i) mod 60000", "q := $i", "x := $r",
                    "t := $b", "c := $h", "e := $c", "s := $s", "r.s := $s", "u := $S", "inc($v)",
                    "dec($v, $n)", "r := rs[$x]", "rs[$x] := pair($v)", "m[$x] := m[$x]", "p := p^.next",
                    "delete(s, $x, $x)", "insert($s, s, $x)", "str($i:$x, s)", "include(u, $x)",
                    "writeln($i)", "writeln($i:$n, $b:6, ' ', $h, $c)", "writeln($s:$n)", "writeln($r:$n:$x)",
                    "writeln($r:$n)", "swap(a[$x], j)", "$P", "$P", "setlength(d, 4 + $x)",
                    "begin new(o); o^ := p^; p^.next := o end"),
             SHAPES("if $b then $B", "if $b then $B else $B", "$B", "$F", "$F",
                    "with rs[$x] do begin n := $V; x := $r end",
                    "case $i mod 7 of 0: $B; 1, 3: $B; -6..-2: $B else $B end",
                    "case $c of red: $B; blue: $B end",
                    "while (fuel > 0) and $b do begin dec(fuel); $T; $J end",
                    "repeat dec(fuel); $T; $J until (fuel <= 0) or $b")},
    ['B'] = {.leaves = SHAPES("begin $T end", "begin $T;\n$T end", "begin $T;\n$T;\n$T end")},
    ['F'] = {.leaves = SHAPES("for $# := $x to $x do begin a[$#] := $V; $T; $J end",
                              "for $# := $x downto 1 do begin write($#); $T end")},
    ['J'] = {.leaves = SHAPES("", "if $b then break; $T", "if $b then continue; $T")},
};

static const char declarations[] =
    "program random_program;\nuses math;\n"
    "type colour = (red, green, blue); link = ^node; node = record n: longint; next: link end;\n"
    "  item = record n: longint; x: double; s: string[8] end; mapping = function (n: longint): longint;\n"
    "var i, j, fuel, k1, k2, k3: longint; b: byte; w: word; q: int64; x: double; t: boolean; c: char; e: "
    "colour;\n"
    "  s: string; u: set of 0..9; r: item; rs: array [1..5] of item; p, o: link; d: array of longint;\n"
    "  a: array [1..5] of longint = (5, -4, 3, 20, 1); m: array [1..5, colour] of longint;\n"
    "function twice(n: longint): longint; begin twice := 2 * n end;\n"
    "function fact(n: longint): longint; begin if n < 2 then exit(1); result := n * fact(n - 1) end;\n"
    "function apply(f: mapping; n: longint): longint; begin apply := f(n mod 1000) end;\n"
    "function doubled(const s: string): string; begin doubled := s + s end;\n"
    "function pair(n: longint): item; begin result.n := n; result.x := n / 2; str(n, result.s) end;\n"
    "function sum(const v: array of longint): int64; var k: longint;\n"
    "begin sum := 0; for k := 0 to high(v) do result := result + v[k] end;\n"
    "procedure swap(var y, z: longint); var h: longint; begin h := y; y := z; z := h end;\n";

/* Each part of the program, with the calls that its statements may make. */
static const struct {
    const char *shape;
    const char *const *calls;
} parts[] = {
    {"procedure first(i: longint; var j: longint; s: string); var k1, k2, k3: longint;\n"
     "begin $T; if $b then exit; $T end;\n",
     SHAPES("writeln(i)")},
    {"procedure second(r: item; var x: double); var j, k1, k2, k3: longint;\n"
     "  procedure inner(i: longint); var k1, k2, k3: longint; begin $T; $T end;\n",
     SHAPES("first($V, j, $s)")},
    {"begin j := $n; $T; inner($V); $T end;\n", SHAPES("inner($V)", "first($V, i, $s)")},
    {"begin i := $n; j := -$n; b := 200; w := 40000; q := 5000000000; x := 1.5; c := 'd'; s := 'start'; fuel "
     ":= 20;\n"
     "setlength(d, 5); new(p); p^.n := 9; p^.next := p;\n$T;\n$T;\n$T;\n$T;\n$T;\n$T;\n$T;\n$T;\n"
     "writeln(i, ' ', j, ' ', b, ' ', w, ' ', q, x:12:3, t, c, e, s, r.n, r.s, ' ', sum(a), ' ', sum(d), ' "
     "', p^.n);\n"
     "for k1 := 1 to 5 do writeln(rs[k1].n, rs[k1].s, m[k1, green], k1 in u)\nend.\n",
     SHAPES("first($V, j, $s)", "second(rs[$x], x)")},
};

typedef struct {
    Text text;
    uint64_t state;
    const char *const *calls;
    int loops;
} Generator;

static size_t below(Generator *generator, size_t count)
{
    generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(generator->state >> 33) % count;
}

static const char *one_of(Generator *generator, const char *const *shapes)
{
    size_t count = 1;

    while (shapes[count])
        count++;
    return shapes[below(generator, count)];
}

static void expand(Generator *generator, const char *shape, int depth);

static void expand_rule(Generator *generator, char letter, int depth)
{
    const Rule *rule = &rules[(int)letter];
    bool branches = rule->branches && depth > 0 && below(generator, 2);

    if (letter == '#') {
        text_format(&generator->text, "k%d", generator->loops);
    } else if (letter == 'P') {
        expand(generator, one_of(generator, generator->calls), 2);
    } else if (letter == 'F' && generator->loops == MOST_LOOPS) {
        text_add(&generator->text, "inc(i)");
    } else {
        generator->loops += letter == 'F';
        /* The expressions of a simple statement start with a depth of their own. */
        expand(generator, one_of(generator, branches ? rule->branches : rule->leaves),
               branches        ? depth - 1
               : letter == 'T' ? DEPTH - 1
                               : depth);
        generator->loops -= letter == 'F';
    }
}

static void expand(Generator *generator, const char *shape, int depth)
{
    for (; *shape; shape++) {
        if (*shape == '$')
            expand_rule(generator, *++shape, depth);
        else
            text_add_bytes(&generator->text, shape, 1);
    }
}

const char *generate_pascal(Arena *arena, uint64_t seed)
{
    Generator generator = {.text.arena = arena, .state = seed * 0x9E3779B97F4A7C15U};

    text_add(&generator.text, declarations);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        generator.calls = parts[i].calls;
        expand(&generator, parts[i].shape, DEPTH);
    }
    return text_chars(&generator.text);
}
