#include "generator/grammar.h"

#include <stddef.h>

#define SPEND(jump) "begin fuel := fuel - 1; if fuel > 0 then " jump " end"

/* i, r and b are assigned to; j and q are only read, so a formal of that name can be given an expression;
 * k counts, and stays small enough to be a subscript. */
const Rule grammar_rules[128] = {
    /* Constants and simple variables */
    ['c'] = {.leaves = SHAPES("0", "1", "1", "2", "3", "4"), .risks = SHAPES("7", "100")},
    ['n'] = {.leaves = SHAPES("1", "2", "2", "3", "4", "7", "8", "10", "1000", "(-1)", "(-3)", "4294967296"),
             .risks = SHAPES("0", "$v", "$v", "9223372036854775807")},
    ['d'] = {.leaves = SHAPES("0.5", "1.0", "2.5", "0.1", "3#2", "(-1.5)"),
             .risks = SHAPES("0.0", "1#308", "maxreal")},
    ['k'] = {.leaves = SHAPES("k1", "k2")},
    ['u'] = {.leaves = SHAPES("i1", "i2", "i3")},
    ['v'] = {.leaves = SHAPES("$u", "$u", "$k", "j1", "j2")},
    ['w'] = {.leaves = SHAPES("r1", "r2")},

    /* A subscript, and the left parts of each type */
    ['x'] = {.leaves = SHAPES("$c", "$k", "$k", "$k", "$k + 1", "$k - 1", "1 + $k", "n", "n - $k", "-2",
                              "k1 + k2 - 2", "k1 - k2"),
             .branches = SHAPES("&v - ~ ÷ 4 * 4", "sign($i)", "small($i)", "small($i) + 1", "$k / 2",
                                "sign(a1[$x])", "if $b then $c else $k", "$k", "$k + 1"),
             .risks = SHAPES("$v", "$i", "$r", "$v + 1", "$k + 9223372036854775807", "-maxint - 1")},
    ['I'] = {.leaves = SHAPES("$u", "$u", "$u", "a1[$x]"),
             .branches = SHAPES("$u", "a1[$x]", "a1[$x]", "a2[$x, $x]", "a3[$x, $x, $x]")},
    ['R'] = {.leaves = SHAPES("$w", "$w", "x1[$x]"), .branches = SHAPES("$w", "x1[$x]", "x2[$x, $x]")},
    ['J'] = {.leaves = SHAPES("$u", "a1[$x]"), .branches = SHAPES("$u", "a2[$x, $x]")},
    ['S'] = {.leaves = SHAPES("$w", "x1[$x]"), .branches = SHAPES("$w", "x2[$x, $x]")},
    ['T'] = {.leaves = SHAPES("b1", "b2", "t1[$x]")},

    /* Integer operands and expressions */
    ['o'] = {.leaves = SHAPES("$v", "$v", "$v", "$c", "$n", "$I"),
             .branches = SHAPES("$I", "$v", "($i)", "($i)", "f0", "f1($i)", "f2($I, $i)", "f3(f1, $i)",
                                "f4(a2, $i, $I)", "bump", "iabs($i)", "sign($r)", "sign($i)", "mod($i, $n)",
                                "larger($i, $i)", "f3(half, $i)", "at(a1, $x)", "entier(sin($r) * 9)",
                                "entier($v / 2)", "small($i)"),
             .risks = SHAPES("maxint", "(-maxint - 1)", "entier($r)", "3037000500", "f2($i, $i)")},
    ['i'] = {.leaves = SHAPES("$o", "$o", "$v + $c", "$v - $c", "$v + $v"),
             .branches = SHAPES("$o", "$o + $o", "$o + $o", "$o - $o", "$o * $c", "$c * $o", "$k * $o",
                                "$o ÷ $n", "-$o", "$o + $o - $o", "$o + $k * $o", "&v - ~ ÷ 7 * 7",
                                "&o - ~ ÷ 8 * 8", "&v - ~ ÷ n * n", "&v - (~ ÷ 2) * 2", "&v - n * (~ ÷ n)",
                                "$v - $v ÷ 3 * 3", "&v - ~ ÷ 3 * 4", "$k ^ 2", "($v * $v) + $o",
                                "a2[k1, k2] * a2[k2, k1]", "j1 + j2", "j1 * i1", "a1[k1 + k2]", "2 ^ $c",
                                "if $b then $o else $i", "$u + bump", "bump - $u", "small($i) * $o"),
             .risks = SHAPES("$o * $o * $o", "$o ^ $o", "$o ÷ $o", "&v - ~ ÷ i2 * i2", "&o - ~ ÷ (-1) * (-1)",
                             "&v - ~ ÷ bump * bump", "maxint + $o", "-maxint - $o")},

    /* Real ones */
    ['p'] = {.leaves = SHAPES("$w", "$w", "q1", "$d", "$R"),
             .branches =
                 SHAPES("$R", "($r)", "($r)", "g1($r)", "g2($R, $i)", "g1(($i))", "abs($r)", "abs($i)",
                        "sin($r)", "cos($i)", "arctan($r)", "sqrt(abs($r))", "ln(1 + abs($r))",
                        "exp(cos($r))", "g3(sin, $r)", "g3(g1, $r)", "sum(k2, $c, $r)"),
             .risks = SHAPES("sqrt($r)", "ln($r)", "exp($r)")},
    ['r'] = {.leaves = SHAPES("$p", "$p", "$w + $d", "$w * $w"),
             .branches = SHAPES("$p", "$p + $p", "$p - $p", "$p * $p", "$p / $d", "$o / $n", "$p + $o",
                                "$o * $p", "$o - $p", "-$p", "$p * $p + $p", "$p - $p * $p", "$p ^ 2",
                                "$w ^ 2", "q1 * r1", "r2 - q1", "x2[k1, k2] * x2[k2, k1]", "2 ^ (-2) * $p",
                                "1.5 ^ $k", "2.0 ^ sin($r)", "if $b then $o else $r", "$w + bump"),
             .risks = SHAPES("$p / $p", "$p / $o", "$p ^ $p", "$p ^ $o", "maxreal * 2 * $p")},

    /* Boolean ones */
    ['<'] = {.leaves = SHAPES("<", "<=", "=", ">=", ">", "!=")},
    ['t'] = {.leaves = SHAPES("$v $< $v", "$v $< $c", "$c $< $v", "$w $< $d", "$T", "true", "false"),
             .branches =
                 SHAPES("$o $< $o", "$I $< $I", "$p $< $p", "$p $< $o", "$o + $o $< $o", "&v - ~ ÷ 2 * 2 = 0",
                        "$T", "($b)", "h1($b, $T)", "$u $< bump", "j1 $< j2", "q1 $< r1")},
    ['b'] = {.leaves = SHAPES("$t"),
             .branches = SHAPES("$t", "$t", "$t", "¬ $t", "$t ∧ $t", "$t ∨ $t", "$t -> $t", "$t ≡ $t",
                                "$t ∧ ¬ $t ∨ $t", "if $b then $t else $b")},

    /* Designational expressions, and for lists */
    ['l'] = {.leaves = SHAPES("l1", "l2", "l3")},
    ['g'] = {.leaves = SHAPES("$l"),
             .branches = SHAPES("$l", "s1[2]", "s1[1 + iabs(sign($i))]", "if $b then $l else $g", "($g)",
                                "s1[2 + sin($r)]"),
             .risks = SHAPES("s1[$i]")},
    ['e'] = {.leaves = SHAPES("$c step 1 until $c", "0 step 1 until n", "1 step 1 until 3",
                              "n step -1 until 0", "0 step 2 until 4", "$c", "-1 step 1 until n - 1"),
             .branches =
                 SHAPES("$e, $e", "small($i) step 1 until small($i)", "0 step 1 + iabs(small($i)) until 4",
                        "0 step n until 3", "0 step 1 until 2.5", "small($i) while spare ∧ ($b)",
                        "3 step -n until small(j1)", "0 step 1 until 3 - iabs(small(i1))", "1 step 1 until n",
                        "j1 step 1 until j2", "1 step 1 until j2"),
             .risks = SHAPES("$i step $i until $i", "$v step $v until $v", "1 step 1 until $v",
                             "maxint - 1 step 1 until maxint", "-maxint step -1 until -maxint - 1",
                             "0 step 0 until 1")},

    /* Unconditional statements, and all statements */
    ['a'] = {.leaves =
                 SHAPES("$I := $i", "$I := $i", "&u := ~ + $c", "&u := ~ - $o", "&I := ~ + $o", "$R := $r",
                        "&R := ~ + $p", "&w := ~ * $p", "$R := $i", "$T := $b", "$I := $I", "$I := $I := $i",
                        "$R := $R := $r", "$T := $T := $b", "$I := 9 * sin($r)", "outinteger(1, $i)",
                        "outinteger(1, $i)", "outreal(1, $r)", "outstring(1, \"-\")", "print($b)", "p0",
                        "p1($I, $R, $i)", "p2(a1, x1, $i)", "f1($i)", "f0", "g1($r)", "h1($b, $T)", "abs($r)",
                        "sign($i)", "f3(f1, $i)", "print($i, $r, $b)", "p4(p1, $I)", "p5(a3, t1, x2)"),
             .branches = SHAPES(
                 "begin$$$s;$$$s$$end", "begin$$$s;$$$s;$$$s$$end", "$B", "$B", "p3($g, s1, \"text\")",
                 "begin real array z[small($i) : 3 * sin($r)]; $s end",
                 "begin Boolean each; for each := $b, $b do print(each) end",
                 "begin while spare ∧ ($b) do $s end", SPEND("goto $g"),
                 "begin integer c;$$again: $s;$$c := c + 1; if c < 3 then goto again$$end",
                 "begin switch s := one, two, if $b then one else two; goto s[2 + sign($i)];$$one: $s;$$two: "
                 "$s$$end",
                 "begin integer z; if $b then goto 10; $s;$$10: end",
                 "begin procedure out; if $b then goto left;$$integer &k; for ~ := $e do begin $s; out "
                 "end;$$left: end",
                 "begin integer procedure quit; if $b then goto left else quit := $i;$$$I := $o + "
                 "quit;$$left: end",
                 "begin integer i, top, by; top := 4; by := 1;$$for i := 0 step by until top do begin $s; "
                 "outinteger(1, i); if $b then top := top - 1 else if $b then by := 2 else i := i + 1 end; "
                 "outinteger(1, i)$$end"),
             .risks = SHAPES("$I := $r", "$k := $i", "j1 := $i", "p1($i, $r, $i)", "stop",
                             "fault(\"on purpose\", $r)")},
    ['s'] = {.leaves = SHAPES("$a"),
             .branches = SHAPES("$a", "$a", "if $b then $a", "if $b then $a else $s", "for $k := $e do $s",
                                "begin integer &k; for ~ := $e do $s end",
                                "begin integer &k; for ~ := $e do begin$$$s;$$$s$$end; outinteger(1, ~) end",
                                "for $J := $c step 1 until $c, $i do outinteger(1, $i)",
                                "for $S := 0 step 0.75 until 2, $r do outreal(1, $r)",
                                "begin integer &u; for ~ := $c step 1 until 4 do $s end",
                                "begin real &w; for ~ := 1 step -0.5 until 0 do $s end",
                                "for &u := ~ + 1 while spare ∧ ~ < 5 do $s")},

    /* Bound pairs, and what may stand before a type */
    [':'] = {.leaves = SHAPES("-4 : 6", "-4 : 6", "-5 : n + 3", "-n - 1 : 6 + fuel - fuel ÷ 2 * 2 + 1"),
             .risks = SHAPES("1 : 3", "1 : 0", "0 : n")},
    ['O'] = {.leaves = SHAPES("", "", "", "own ")},
};

const char *const grammar_declarations[] = {
    "$Ointeger i1",
    "$Ointeger i2",
    "integer i3",
    "integer j1",
    "integer j2",
    "integer k1",
    "$Ointeger k2",
    "$Oreal r1",
    "real r2",
    "real q1",
    "$OBoolean b1",
    "Boolean b2",
    "$Ointeger array a1[$:]",
    "$Ointeger array a2[$:, $:]",
    "$Ointeger array a3[$:, $:, $:]",
    "$Oreal array x1[$:]",
    "array x2[$:, $:]",
    "$OBoolean array t1[$:]",
    "switch s1 := $l, if $b then $l else $l, $l",
    NULL,
};

const Heading grammar_headings[] = {
    {"integer ", "f0", "$i", {{0}}, "$v + a1[$k]"},
    {"integer ", "f1", "$i", {{"j1", "integer"}}, "$v * $k - $v"},
    {"integer ", "f2", "$i", {{"i1", "integer"}, {"j2", "integer"}}, "if $v $< j2 then i1 else mod($v, $n)"},
    {"integer ", "f3", "f1($i)", {{"f1", "integer procedure"}, {"j1", "integer"}}, NULL},
    {"integer ",
     "f4",
     "a2[$x, $x] + $o",
     {{"a2", "integer array"}, {"j2", "integer"}, {"i2", "integer"}},
     "a2[$k, $k] + i2"},
    {"real ", "g1", "$r", {{"q1", "real"}}, "q1 * $w + $v"},
    {"real ", "g2", "$r", {{"r1", "real"}, {"j1", "integer"}}, "r1 / j1"},
    {"real ", "g3", "g1($r)", {{"g1", "real procedure"}, {"q1", "real"}}, NULL},
    {"Boolean ", "h1", "$b", {{"b2", "Boolean"}, {"b1", "Boolean"}}, "b2 ∧ t1[$k]"},
    {"", "p0", NULL, {{0}}, NULL},
    {"", "p1", NULL, {{"i1", "integer"}, {"r2", "real"}, {"j1", "integer"}}, NULL},
    {"", "p2", NULL, {{"a1", "integer array"}, {"x1", "array"}, {"j2", "integer"}}, NULL},
    {"", "p3", NULL, {{"l1", "label"}, {"s1", "switch"}, {"text", "string"}}, NULL},
    {"", "p4", NULL, {{"p1", "procedure"}, {"i3", "integer"}}, NULL},
    {"", "p5", NULL, {{"a3", "integer array"}, {"t1", "Boolean array"}, {"x2", "real array"}}, NULL},
    {0},
};

/* Every call and jump spends fuel, and without fuel a procedure calls nothing. */
const char grammar_prologue[] =
    "integer fuel, n;$$"
    "Boolean procedure spare; begin fuel := fuel - 1; spare := fuel > 0 end;$$"
    "integer procedure small(v); value v; integer v; small := v - v ÷ 4 * 4;$$"
    "fuel := 40; n := 3;$$"
    "begin$$"
    "integer procedure bump; begin i1 := i1 + 1; i2 := i2 - 1; r1 := r1 + 1; a1[1] := i1; bump := i1 end;$$"
    "integer procedure mod(a, b); integer a, b; mod := a - a ÷ b * b;$$"
    "integer procedure larger(a, b); value a; integer a, b; if i1 > b then larger := a else larger := mod(b, "
    "9);$$"
    "integer procedure half(a); value a; integer a; half := a ÷ 2 + i2;$$"
    "integer procedure at(a, i); value i; integer array a; integer i; at := a[i];$$"
    "real procedure sum(k, last, term); value last; integer k, last; real term;$$"
    "begin real s; for k := 0 step 1 until last do s := s + term; sum := s end;$$";

const char grammar_first_values[] =
    "for k1 := 1 step 1 until 3 do begin a1[k1] := 5 - k1; x1[k1] := k1 / 4; a2[k1, 1] := 7 * k1 end;$$"
    "k1 := 1; i1 := $c; i2 := -5; i3 := 17; j1 := $n; j2 := 2; r1 := $d; r2 := 1.25; q1 := $d; b1 := true;$$";

const char grammar_epilogue[] = "print(i1, i2, i3, k1, k2, r1, r2, b1, b2, a1, x1, t1);$$"
                                "for k1 := 1 step 1 until 3 do for k2 := 1 step 1 until 3 do$$"
                                "print(a2[k1, k2], x2[k1, k2], a3[k1, 1, k2])$$end end$$";
