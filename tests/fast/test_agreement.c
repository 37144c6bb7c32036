/* Random programs in Pascal, C and PL/0 must give the same output and the same fault on both trees. These
 * programs aim at what the fast tree proves or reorders: variables without a value, overflows, functions with
 * side effects, variants, and variables that move or are disposed of. tests/generator does the same for most
 * of ALGOL. SEEDS=1000-5000 chooses other programs than the usual ones. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

/* In a shape, "$x" stands for one of the shapes of rule x. The first of them is the least, so the text ends.
 */
typedef const char *const Rules[128][32];

static Rules pascal = {
    ['P'] =
        {"program p(output); label 9; type link = ^cell; cell = record n: integer; x: real; next: link end;\n"
         "pair = record n, m: integer end; digit = 0..9; kind = (whole, part, more);\n"
         "shape = record case k: kind of whole: (n: integer); part: (x: real); more: (next: link) end;\n"
         "var i, j, k, u, big: integer; d: digit; x, y, z: real; b: boolean; p, q: link; r: pair; h: shape;\n"
         "a: array [0..4] of integer; g: array [1..3, 1..3] of real; s: set of digit; rs: array [0..4] of "
         "pair;\n"
         "function tick(n: integer): integer; begin i := (i + 1) mod 4; write('t'); tick := n end;\n"
         "function fresh(n: integer): integer; begin new(q); q^.n := 2; q^.next := p; fresh := n end;\n"
         "function half(v: real): real; begin if v > 1 then half := v / 2 else half := v * y end;\n"
         "function area(v: pair): integer; begin area := v.n * v.m end;\n"
         "function first(m, n: integer): integer; begin first := m end;\n"
         "function some(n: digit): integer; begin if n < 8 then some := n end;\n"
         "function key(p: link; n: integer): integer; begin write('k'); key := p^.n + n end;\n"
         "procedure change(var j: integer; i: integer; r: pair); var k, u: integer; z: real;\n"
         "begin $A; $A; $S; j := $i; writeln(j) end;\n"
         "procedure drop(var n: integer); begin if n > 5 then dispose(q); n := fresh(n) end;\n"
         "procedure work(var x: real; d: digit); var j, k, u: integer; z: real;\n"
         "  procedure inner; begin $A; x := $r end;\n"
         "begin j := $n; $S; $C; if $b then inner; $S; if $b then goto 9 end;\n"
         "begin big := maxint; i := 1; j := 2; d := 3; x := 1.5; y := 2; b := true; s := [1, 2]; r.n := 1; "
         "r.m := 2;\n"
         "h.k := whole; h.n := 3; new(p); p^.n := 1; p^.x := 0.5; p^.next := p; new(q); q^ := p^;\n"
         "for k := 0 to 4 do begin a[k] := k; rs[k] := r end;\n"
         "for k := 1 to 3 do for u := 1 to 3 do g[k, u] := k / u;\n"
         "$S; $C; work($w, $x); $S; $C; $S;\n9: writeln(i, j, d, x, y, b, a[1], g[2, 2], r.n, p^.n, 3 in s) "
         "end.\n"},
    ['n'] = {"1", "2", "3", "7"},
    ['x'] = {"1", "2", "3", "i", "d mod 3 + 1", "$v mod 3 + 1", "tick(2)", "abs($i) mod 3 + 1"},
    ['v'] = {"i", "j", "j", "a[$x]", "a[i + 1]", "r.n", "rs[$x].m", "p^.n", "p^.next^.n", "q^.n", "h.n",
             "$u"},
    ['u'] = {"j", "a[0]", "r.m", "u"},
    ['i'] = {"$n",        "$v",           "$v",           "$v",        "d",          "($i + $i)", "($i - $i)",
             "$i * $i",   "$i div $n",    "$i mod $n",    "$n div $i", "abs($i)",    "sqr($i)",   "tick($i)",
             "fresh($i)", "area(rs[$x])", "first($i, u)", "some($x)",  "key(p, $i)", "ord($b)",   "$l"},
    ['l'] = {"5", "6", "8", "9", "some(j)", "big"},
    ['w'] = {"x", "y", "g[$x, $x]", "g[i, 1]", "p^.x", "$z"},
    ['z'] = {"x", "y", "p^.x", "z", "h.x"},
    ['r'] = {"0.5", "$w", "$w", "$w", "($r + $r)", "($r - $r)", "$r * $r", "($r + $r * $w)", "$r / $r",
             "(-$r)", "sqr($r)", "sqrt(abs($r))", "arctan($r)", "half($r)", "($i)", "$e"},
    ['e'] = {"2.5", "0.25", "exp(-$r)", "1e300"},
    ['b'] = {"b", "($i < $i)", "($i = 0)", "($r <= $r)", "($r > $w)", "($b and $b)", "($b or $b)", "not $b",
             "($i in s)", "($i in [1, 3..5])", "(p = q)"},
    ['A'] = {"j := 1", "$v := $i mod 9", "$v := $i", "$w := $r", "$w := $r", "u := $i", "z := $r", "b := $b",
             "d := $x", "r := rs[$x]", "rs[$x] := r", "s := s + [$x]", "s := s - [$i]", "s := s + [$i]",
             "p := q", "writeln($i, $r)", "$V"},
    ['V'] = {"h.n := $i", "begin h.k := part; h.x := $r; h.k := whole; h.n := 1 end", "h.k := whole"},
    ['C'] = {"j := 2", "change($v, $i, r)", "change(q^.n, u, rs[$x])", "drop($v)", "drop(q^.n)"},
    ['S'] = {"$A", "$A", "begin $S; $S end", "begin $A; $A; $S end", "if $b then $S",
             "if $b then begin $S end else $S", "for k := $x to 3 do begin $A; write(k) end",
             "for k := 3 downto $x do a[k] := $i", "while (i < 3) and $b do begin i := i + 1; write(i) end",
             "repeat $A; b := not b until b or (tick(1) = 1)", "case $i mod 3 of 0: $S; 1, 2: $A end",
             "case $i of 1, 2, 3: $A; 0, 4, 7, 9000: $A end", "with q^ do begin n := $i; $A; x := n end",
             "with rs[$x] do m := n + $i"},
};

static Rules c = {
    ['P'] =
        {"#include <stdio.h>\n#include <stdlib.h>\n"
         "struct cell { int n; double x; char name[3]; struct cell *next; int tail[2]; };\n"
         "int total = 1, a[5] = {0, 1, 2, 3, 4}, cube[2][3][3]; unsigned char text[5] = \"abcd\";\n"
         "struct cell *q, *none;\n"
         "int tick(int n) { total = (total + 1) % 4; putchar('t'); return n; }\n"
         "int first(int m, int n) { return m; }\n"
         "int some(int n) { if (n < 8) return n; }\n"
         "int old(m, n) int m; char n; { return m + n; }\n"
         "int drop(int n) { if (n > 5) free(q); return n; }\n"
         "int *ended(int n) { { int inner = n; if (n > 3) return &inner; } return a; }\n"
         "struct cell with(struct cell r, int n) { r.n = n; return r; }\n"
         "double half(float v) { return v / 2; }\n"
         "int work(int i, int *s, unsigned w, double x, int (*f)(int)) {\n"
         "int j = 2, k, u, t = 1, raw[4], big = 2147483647, grid[4][4] = {{1, 2}, {3}}, open[i + 3][4];\n"
         "long long l = 3; size_t z = 2; short h = 1; char e = 'a', bytes[4]; float y = 2; _Bool b = 1;\n"
         "struct cell r = {1, 2, \"ab\", q}, *p = &r; int *at = &t, wide[3][i + 3];\n"
         "raw[0] = raw[1] = raw[2] = bytes[1] = bytes[2] = open[1][1] = open[2][1] = wide[1][1] = 1;\n"
         "$S $S $S\nout: printf(\"%d %d %u %g %g %lld %d %d %d %d %d %d\\n\", i, j, w, x, y, l, (int)z, h, b,"
         " t, r.n, grid[1][2]);\nreturn $i; }\n"
         "int main(void) { q = calloc(1, sizeof *q); q->next = q;\n"
         "work(1, a, 3, 1.5, tick); work(2, a + 1, -1, -0.5, some);\n"
         "printf(\"%d %d %d %d %s\\n\", total, a[1], a[2], cube[1][2][1], text); }\n"},
    ['n'] = {"1", "2", "3", "7"},
    ['x'] = {"1", "2", "i", "i", "i + 1", "j - 1", "z", "z - 1", "($v & 1)", "tick(2)", "(total++ & 1)",
             "w % 3", "$X"},
    ['X'] = {"1", "0", "j--", "++i", "(j = 1)", "(h, i)", "$v"},
    ['v'] = {"i", "j", "j", "t", "*at", "total", "a[$x]", "s[$x]", "*s", "grid[$x][$x]", "cube[1][$x][$x]",
             "r.n", "p->n", "p->next->n", "q[0].tail[i & 1]", "h", "text[$x]", "$u"},
    ['u'] = {"j", "r.tail[1]", "raw[$x]", "open[$x][1]", "wide[$x][1]", "p->name[$x]", "*ended($x)", "*s++",
             "bytes[$x]", "$U"},
    ['U'] = {"t", "j", "u", "none->n", "*ended($i)"},
    ['i'] = {"$n", "$v", "$v", "$v", "($i + $i)", "($i - $i)", "$i * $i", "$i / $n", "$i % $n", "(- $i)",
             "tick($i)", "f($v)", "first($i, raw[3])", "(int)($w)", "($b)", "($b ? $i : $i)", "($A)", "$I"},
    ['I'] = {"5", "($i << $x)", "($i >> $x)", "($i ^ $i)", "(char)$i", "(int)($r)", "with(r, $i).n",
             "old($i, 'a')", "(int)(s - a)", "($A, $i)", "$l"},
    ['l'] = {"6", "8", "$n / $i", "$i % $i", "(-big - 1) % (j - 3)", "drop($i)", "big", "(1 << $i)"},
    ['w'] = {"w", "z", "l", "($w + $i)", "($w - $w)", "$w * $w", "$w / $n", "$w % ($w | 1)", "($w << $x)",
             "($w >> $x)", "(unsigned)$i", "(size_t)$i"},
    ['r'] = {"0.5", "x", "y", "p->x", "($r + $r)", "($r - $r * $r)", "$r * 3.0f", "$r / 3", "(- $r)",
             "half($r)", "(double)($i)", "(float)($w)"},
    ['b'] = {"b", "$i < $i", "$i == 0", "!($b)", "$w < $w", "$w >= $w", "$r <= $r", "($b && $b)",
             "($b || $b)", "$r && j", "s < a + $x", "s >= a + 1", "p == q", "p->next != 0", "(_Bool)$i"},
    ['A'] = {"j = 1", "$v = $i % 4", "$v = $i", "$v += $i", "$v -= tick(1)", "($v)++", "--$v", "u = $i",
             "j ^= $x", "h *= $i", "b = $b", "$v = $v"},
    ['B'] = {"w = $w", "l = $w", "l *= $i", "z = $w % 3", "x = $r", "y = $r", "p->x += $r", "p = p->next",
             "s = &a[$x]", "s += $x - 1", "at = &grid[$x][1]", "r = with(*p, $i)", "e = bytes[$x]",
             "bytes[$x] = bytes[3]", "(void)$v", "$b ? tick(1) : some($i)", "printf(\"%d\", $i)"},
    ['S'] = {"$A;", "$A;", "$B;", "$B;", "{ $S $S }", "{ $A; $B; $S }", "if ($b) $S",
             "if ($b) { $S } else $S", "for (int n = $x; n < 3; n++) { $S if ($b) continue; putchar('f'); }",
             "for (k = 3; k >= $x && k > 0; k--) { $A; if ($b) break; }",
             "do { int v; if ($b) v = 1; t = v; } while (0);",
             "switch ($i) { int v; case 0: v = 1; $S case 1: t = v; break; case 7: $A; default: $B; }",
             "{ int v = $i; at = &v; $S if ($b) at = &t; }", "if ($b) goto out;"},
};

static Rules pl0 = {
    ['P'] = {"var i, j, n; procedure p(a); var b; begin b := a; j := j + b; $S end;\n"
             "begin i := 1; j := 2; $S; call p($i); $S; write(i, j) end.\n"},
    ['i'] = {"3", "i", "j", "($i + $i)", "($i - $i)", "$i * $i", "$i / $i", "(-$i)", "3037000500"},
    ['b'] = {"i < j", "odd $i", "$i = $i", "$i # $i", "$i >= $i"},
    ['S'] = {"write i", "i := $i", "j := $i", "begin $S; $S end", "if $b then $S",
             "if $b then begin $S end else $S", "while n < 5 do begin n := n + 1; $S end",
             "repeat n := n + 1; $S until n > 7"},
};

/* Only loops over matrices, whose subscripts may have other names. */
static Rules algol = {
    ['P'] = {"begin integer i, j, k; integer array a, b[1:4, 0:4];\n"
             "integer procedure at(m, n); value m, n; integer m, n; at := b[m, n];\n"
             "procedure p(m, n, c); integer m, n; integer array c;\n"
             "for j := 1, 2 step 1 until 3 do begin n := $v; c[m, j] := $i; k := k + c[m + 1, j] end;\n"
             "for i := 1 step 1 until 4 do for j := 0 step 1 until 4 do a[i, j] := b[i, j] := i * j;\n"
             "i := 2; j := 1; k := 0; $L; p($v, i, a); $L; p(i, k, b);\n"
             "out: for i := 1 step 1 until 4 do outinteger(1, a[i, 2] + b[i, 3] + k) end\n"},
    ['v'] = {"i", "i", "j", "2", "i + 1", "j - 1"},
    ['i'] = {"j", "a[$v, j]", "b[i, $v]", "at($v, j)", "$i + $i"},
    ['S'] = {"a[i, j] := $i", "b[$v, j] := $i", "k := k + $i", "i := j", "begin $S; $S end",
             "begin if j > 3 then k := a[i + 9, j] end", "begin if $i > 30 then goto out end"},
    ['L'] = {"for j := 1 step 1 until 3 do $S", "for j := 2, 3 do $S"},
};

/* Loops of one assignment, whose variables may overlap, leave their bounds, or have other names. */
static Rules sweeps = {
    ['P'] =
        {"begin integer i, j, n; real x; array u[0:9], m[-1:8, 0:9]; integer array a[0:9];\n"
         "procedure p(i, j, n, x, u); integer i, j, n; real x; array u; $L;\n"
         "for i := 0 step 1 until 9 do begin a[i] := 9 - i; u[i] := i / 3;\n"
         "  for j := 0 step 1 until 9 do m[i - 1, j] := 1 / (1 + i + 2 * j) end;\n"
         "j := 2; n := 7; x := 0.5; $L; outinteger(1, i); $L; p(i, $p, $q, $y, u); outinteger(1, i);\n"
         "for i := 0 step 1 until 8 do begin outinteger(1, a[i]); outreal(1, u[i] + m[i, 2] + m[2, i] + x) "
         "end end\n"},
    ['p'] = {"j", "j", "i", "a[7]"},
    ['q'] = {"n", "a[2]"},
    ['y'] = {"x", "u[3]", "m[2, 2]"},
    ['k'] = {"i", "i", "i", "i + 1", "i - 1", "j", "3", "$o"},
    ['o'] = {"i + 2", "n", "i + 3"},
    ['v'] = {"x", "u[$k]", "u[$k]", "m[$k, $k]"},
    ['r'] = {"$v", "$v", "$v", "1.5", "i"},
    ['S'] = {"u[i] := 0", "$v := $r", "$v := $r + $r * $r", "$v := $r * $r - $r", "$v := $r - $r",
             "$v := $r * $r", "x := x - $r * $r", "u[j] := $r * u[i] + u[j]", "a[$k] := a[$k]", "a[$k] := i",
             "a[i] := 5", "begin real t; u[i] := t end"},
    ['L'] = {"for i := 1 step 1 until n do $S", "for i := n step -1 until 1 do $S",
             "for i := 1 step j until n + 1 do $S", "for i := 1 step i until 8 do $S",
             "for i := 2, 0 step 2 until 7 do begin $S end"},
};

static void expand(Text *text, Rules rules, const char *shape, int depth, uint64_t *state)
{
    for (; *shape; shape++) {
        if (*shape != '$') {
            text_add_bytes(text, shape, 1);
            continue;
        }

        const char *const *rule = rules[(int)*++shape];
        size_t count = 1;
        while (depth > 0 && rule[count])
            count++;
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        expand(text, rules, rule[(*state >> 33) % count], depth - 1, state);
    }
}

/* Returns whether the program has ended without a fault. */
static bool compare_trees(uint64_t seed, const char *path, const char *option)
{
    Result plain = ALGOL60("", "--no-fuse", option, path), fast = ALGOL60("", option, path);

    if (plain.status == 2 || fast.status != plain.status || strcmp(fast.out, plain.out) != 0 ||
        strcmp(fast.err, plain.err) != 0)
        fail_msg("SEEDS=%" PRIu64 " under %s:\n%s%s---\n%s%s---\n%s", seed, option, plain.out, plain.err,
                 fast.out, fast.err, file_text(path, NULL));
    return plain.status == 0;
}

static void compare_programs(Rules rules, const char *name, const char *const *options, size_t option_count)
{
    Seeds seeds = seeds_up_to(150);
    uint64_t ended = 0;

    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        Arena arena = {.memory = &(Memory){.exhausted = abort}};
        Text text = {.arena = &arena};
        uint64_t state = seed * 0x9E3779B97F4A7C15U;

        expand(&text, rules, rules['P'][0], 3 + (int)(seed % 3), &state);

        const char *path = scratch_file(name, text_chars(&text));
        arena_clear(&arena);
        ended += compare_trees(seed, path, options[seed % option_count]);
        compare_trees(seed, path, formatted("--max-steps=%" PRIu64, 1 + (state >> 40) % 120));
    }
    print_message("%" PRIu64 " ended without a fault\n", ended);
    /* Programs that all faulted, or none, would prove little. */
    if (seeds.are_usual)
        assert_in_range(ended, seeds.last / 10, seeds.last - seeds.last / 20);
}

static void pascal_agrees(void **state)
{
    static const char *const options[] = {"--max-time=20", "--dialect=iso", "--collect=copy",
                                          "--pass=value-result"};

    (void)state;
    compare_programs(pascal, "random.pas", options, COUNT_OF(options));
}

static void c_agrees(void **state)
{
    static const char *const options[] = {"--data-model=lp64", "--data-model=i386"};

    (void)state;
    compare_programs(c, "random.c", options, COUNT_OF(options));
}

static void pl0_agrees(void **state)
{
    static const char *const options[] = {"--pass=value", "--pass=name"};

    (void)state;
    compare_programs(pl0, "random.pl0", options, COUNT_OF(options));
}

static void rows_of_matrices_agree(void **state)
{
    static const char *const options[] = {"--pass=name", "--pass=reference"};

    (void)state;
    compare_programs(algol, "random.alg", options, COUNT_OF(options));
}

static void sweeps_agree(void **state)
{
    static const char *const options[] = {"--pass=name", "--pass=reference"};

    (void)state;
    compare_programs(sweeps, "random.alg", options, COUNT_OF(options));
}

/* No integer holds the length of the first loop. The second ends at the largest integer. */
static void a_sweep_stops_at_the_ends_of_the_integers(void **state)
{
    static const char *const loops[][2] = {
        {"integer array a[0:9]; for i := 5 step -1 until least do a[i] := 1", "a[-1]"},
        {"integer array a[most - 9:most]; for i := most - 9 step 1 until most do a[i] := 1", "overflow"}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        const char *path = scratch_file(
            "ends.alg",
            formatted(
                "begin integer i, most, least; most := 9223372036854775807; least := -most; begin %s end end",
                loops[i][0]));

        assert_false(compare_trees(0, path, "--pass=name"));
        assert_contains(ALGOL60("", path).err, loops[i][1]);
    }
}

static void a_string_grows_in_place(void **state)
{
    const char *path = scratch_file(
        "grow.pas", "procedure p; var s, t: string[3]; c: char;\n"
                    "begin s := ''; for c := 'a' to 'e' do begin s := s + c; write(s, ' ') end;\n"
                    "s := 'x'; s := s + s[1]; write(s); t := t + 'a' end; begin p end.");

    (void)state;
    assert_false(compare_trees(0, path, "--max-time=20"));
    assert_string_equal(ALGOL60("", path).out, "a ab abc abc abc xx");
}

/* Each level of the recursion has its own b, and passes it to the next. */
static void an_inner_procedure_finds_the_array_of_its_own_call(void **state)
{
    Result result = ALGOL60(
        "", scratch_file(
                "inner.alg",
                "begin integer array g, h[1:1];\n"
                "procedure p(a, n); value n; integer array a; integer n;\n"
                "begin integer array b[1:1];\n"
                "  procedure show; outinteger(1, a[1]);\n"
                "  procedure q(c); integer array c; begin procedure tell; outinteger(1, c[1]); tell end;\n"
                "  b[1] := n; show; q(a); q(b); if n = 2 then p(a, 1); if n = 1 then p(b, 0) end;\n"
                "g[1] := 7; h[1] := 8; p(g, 2); p(h, 0) end"));

    (void)state;
    assert_string_equal(result.out, "7 7 2 7 7 1 1 1 0 8 8 0 ");
}

/* The bits that mark a cell as unassigned are also an integer of 64 bits. */
static void the_mark_is_an_ordinary_integer(void **state)
{
    Result result =
        ALGOL60("", scratch_file("mark.pas",
                                 "var a: array [1..2] of int64; n: int64;\n"
                                 "function same(k: int64): int64; begin write('s'); same := k end;\n"
                                 "begin n := $7FF4A5C396E1D286; a[1] := n + 1; write(same(a[1]) - n) end."));

    (void)state;
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "s1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pascal_agrees),
                                       cmocka_unit_test(c_agrees),
                                       cmocka_unit_test(pl0_agrees),
                                       cmocka_unit_test(rows_of_matrices_agree),
                                       cmocka_unit_test(sweeps_agree),
                                       cmocka_unit_test(an_inner_procedure_finds_the_array_of_its_own_call),
                                       cmocka_unit_test(a_string_grows_in_place),
                                       cmocka_unit_test(a_sweep_stops_at_the_ends_of_the_integers),
                                       cmocka_unit_test(the_mark_is_an_ordinary_integer)};

    return RUN_TESTS(tests);
}
