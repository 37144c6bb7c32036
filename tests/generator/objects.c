/* The shapes for classes and references. Nearly every reference has an object, so that a program gets far.
 * Much of it is there to make an object move while something else still needs it. */
#include <stddef.h>

#include "generator/grammar.h"

const Rule object_rules[128] = {
    /* A variable that holds a reference, something that may stand before a dot, and any reference */
    ['H'] = {.leaves = SHAPES("o1", "o2", "o3", "flock[$c]", "o1.link"),
             .branches = SHAPES("o1", "o2", "$m.link", "$m.kin[iabs(sign($i))]", "flock[iabs(small($i))]")},
    ['m'] = {.leaves = SHAPES("o1", "o2", "o3", "o2.link", "first"),
             .branches =
                 SHAPES("$H", "$H", "($h)", "new thing($i, $h)", "$m.pick($h)", "m1($h, $i)", "m2($H, $h)",
                        "$m qua thing", "new heavy($i, $h, 1) qua thing", "(if $b then $m else $h)"),
             .risks = SHAPES("nothing", "$m qua heavy", "($h) qua heavy")},
    ['h'] = {.leaves = SHAPES("$m", "$m", "new thing($c, o1)", "new heavy($c, o2, $c)"),
             .branches = SHAPES("$m", "new thing($i, $h)", "new heavy($i, $h, iabs(small($i)))",
                                "if $b then $m else $h", "new pair($h, $h).left", "new pair($h, $h).right"),
             .risks = SHAPES("nothing", "new thing(1, none)")},

    ['I'] = {.leaves = SHAPES("o1.key", "o2.v[$k]"), .branches = SHAPES("$m.key", "$m.v[$x]", "o3.v[$x]")},
    ['J'] = {.leaves = SHAPES("o1.key", "o2.v[$k]")},
    ['R'] = {.leaves = SHAPES("o2.w"), .branches = SHAPES("$m.w")},
    ['o'] = {.leaves = SHAPES("o1.key", "o3.next", "o2.weigh($c)"),
             .branches = SHAPES("$m.weigh($i)", "$m.twice($i)", "$m.next", "f1($m.next)", "f3($m.weigh, $i)",
                                "f3($m.twice, $i)", "f0 + $m.key"),
             .risks = SHAPES("$m.rare")},
    ['t'] = {.leaves = SHAPES("o1 == o2", "o3 =/= none", "o1 is heavy"),
             .branches = SHAPES("$m == $m", "$m =/= $m", "$m is thing", "$m in heavy", "($h) == none",
                                "none =/= $m", "$m = $m", "($h) in thing")},
    ['a'] = {.leaves = SHAPES("$H :- $h", "$H :- $h", "$H :- $H :- $h", "collect", "p2($m.v, x1, $i)",
                              "m3(flock, $H, $h)", "$m.store($i, $h)", "outinteger(1, $m.key)",
                              "new thing($i, $h)", "new heavy($i, $h, 1)", "new pair($h, $h)", "$m.pick($h)",
                              "$m.next", "m1($h, $i)", "new block(1 + $c)", "$m.weigh($i)"),
             .branches =
                 SHAPES("begin ref(thing) local; local :- $h; $s; o2 :- local end",
                        "begin ref(thing) array some[1:2]; some[2] :- $h; $s; o1 :- some[2] end",
                        "begin ref(thing) array some[small($m.key) : small($m.next)]; $s end",
                        ("begin for $k := small($m.key) step 1 + iabs(small($m.next)) until small(new "
                         "thing($i, $h).key) "
                         "do $s end"),
                        "begin while spare ∧ ($b) do $s end",
                        "begin ref(thing) each; for each :- $h, $h do outinteger(1, each.key + $o) end",
                        "begin ref(block) b; b :- new block(1 + $c); $s; dispose(b) end"),
             .risks = SHAPES("dispose($h)", "begin ref(heavy) narrow; narrow :- $m end")},
};

const Heading object_headings[] = {
    {"ref(thing) ", "m1", "$h", {{"o3", "ref(thing)"}, {"j1", "integer"}}, NULL},
    {"ref(thing) ", "m2", "$h", {{"o1", "ref(thing)"}, {"o3", "ref(thing)"}}, NULL},
    {"", "m3", NULL, {{"flock", "ref(thing) array"}, {"o2", "ref(thing)"}, {"o3", "ref(thing)"}}, NULL},
    {0},
};

const char object_declarations[] =
    "class thing(key, link); integer key; ref(thing) link;$$"
    "virtual: integer procedure weigh, rare; ref(thing) procedure pick;$$"
    "begin real w; integer array v[-4:6]; ref(thing) array kin[0:1];$$"
    "integer procedure weigh(x); value x; integer x; weigh := small(key) + small(x);$$"
    "ref(thing) procedure pick(other); value other; ref(thing) other; pick :- link;$$"
    "integer procedure twice(x); integer x; begin key := small(x); twice := small(x) + key end;$$"
    "integer procedure next; begin link :- new thing(key, link); next := key := small(key) + 1 end;$$"
    "procedure store(x, other); value other; integer x; ref(thing) other; begin v[1] := x; link :- other "
    "end;$$"
    "if link == none then link :- this thing; kin[0] :- kin[1] :- link end;$$"
    "thing class heavy(size); integer size;$$"
    "begin integer array u[0:size];$$"
    "integer procedure weigh(x); value x; integer x; weigh := u[size] := next + small(x);$$"
    "integer procedure rare; rare := size;$$"
    "ref(thing) procedure pick(other); value other; ref(thing) other; pick :- if next > 2 then other else "
    "link;$$"
    "end;$$"
    "class pair(left, right); ref(thing) left, right; ;$$"
    "ref(thing) first, nothing, o1, o2, o3; ref(thing) array flock[0:4];$$";

const char object_first_values[] =
    "first :- o1 :- new thing(1, none); o2 :- new heavy(2, o1, 1); o3 :- new thing(3, o2);$$"
    "for k1 := 0 step 1 until 4 do flock[k1] :- new thing(k1, o3);$$";

const char object_last_values[] =
    "print(o1.key, o2.key, o3.link.key, o2.w, o1 == o2, o3.v[1], flock[1].key);$$";
