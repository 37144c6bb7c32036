/* A program is a shape. In a shape, "$x" stands for one of the shapes of rule x. No symbol table is needed,
 * because a name has the same type wherever it is declared. */
#include "c/generator.h"

#define SHAPES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { DEPTH = 5, FUNCTIONS = 4 };

typedef struct {
    const char *const *leaves;
    const char *const *branches; /* for when there is depth to spare */
} Rule;

static const Rule rules[128] = {
    /* Variables: signed, unsigned, and narrow ones whose arithmetic is done in int. */
    ['v'] = {SHAPES("i", "j", "l", "ll", "r.n", "p->n", "*q"),
             SHAPES("a[$x]", "m[$x][$x]", "rs[$x].n", "p->next->n", "*(a + $x)")},
    ['u'] = {SHAPES("u", "ul", "ull", "w.whole"), NULL},
    ['c'] = {SHAPES("c", "uc", "s", "us", "b", "r.c"), SHAPES("w.bytes[$x]", "rs[$x].tail[$x]")},
    ['n'] = {SHAPES("1", "2", "3", "7", "100", "'a'", "0x7f", "9L", "11LL"), NULL},
    ['k'] = {SHAPES("0", "1", "3", "7", "15", "31"), NULL},
    ['x'] = {SHAPES("0", "1", "2", "3"), SHAPES("($I & 3)", "($U % 4)", "!$b")},
    ['t'] = {SHAPES("char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
                    "unsigned long", "long long", "unsigned long long", "_Bool"),
             NULL},
    /* Integers: small and signed, unsigned, and of any type and value. */
    ['i'] = {SHAPES("($v % 1000)", "($c % 1000)", "$n", "(-$n)"),
             SHAPES("(($i + $i) / 2)", "(($i - $i) / 2)", "($i * $i % 1000)", "($i / $n)", "($i % -$n)",
                    "(-$i)", "(~$i)", "($i >> $k)", "$b", "(signed char)$I", "(int)$r", "($b ? $i : $i)",
                    "(twice($i) / 2)", "(sum(2, (int)$i, (int)$i) / 2)", "pair($i).n", "((*apply)($i) / 2)",
                    "(&a[$x] - &a[$x])")},
    ['U'] = {SHAPES("$u", "4000000000u", "0xFEDCBA9876543210", "5UL"),
             SHAPES("($U + (int)$I)", "((int)$I - $U)", "($U * $U)", "($U / ($U | 1))", "($U % ($U | 1))",
                    "($U << $k)", "($U >> $k)", "(-$U)", "(~$U)", "(unsigned)$I", "(unsigned long)$I",
                    "(unsigned long long)$I")},
    ['I'] = {SHAPES("$v", "$c", "$u", "$i"),
             SHAPES("$i", "$U", "($I & $I)", "($I | $I)", "($I ^ $I)", "($t)$I", "($b ? $I : $I)",
                    "($I >> $k)", "($I / $n)", "($I % $n)", "($U + $i)", "sizeof($I)", "sizeof($I + $r)",
                    "($I, $I)")},
    ['r'] = {SHAPES("x", "f", "r.x", "0.1", "2.5f"),
             SHAPES("(($r + $r) / 2)", "(($r - $i) / 2)", "($r * 0.75f)", "($r / 3)", "(-$r)", "(float)$r",
                    "(double)$i", "($b ? $r : $i)", "((float)$I / 1e17f)", "($I / 1e17)")},
    ['b'] = {SHAPES("(i < j)", "(!$c)"),
             SHAPES("($I < $I)", "($I >= $I)", "($i == $i)", "($I != $n)", "($r <= $r)", "($r > $i)",
                    "($I && $r)", "($b || $b)", "(!$I)", "(p == p->next)", "(a + $x < a + $x)")},
    /* Statements. */
    ['T'] = {SHAPES("$v = $I;", "$u = $I;", "$c = $I;", "$c += $i;", "$c *= $i;", "$c ^= $I;", "$c++;",
                    "--$u;", "$u -= $I;", "$u <<= $k;", "$v >>= $k;", "$v %= $n;", "$v /= 1.5;", "u = uc++;",
                    "ll = s = $I;", "x = $r;", "f = $r;", "f -= $r; f /= 2;", "r = rs[$x];",
                    "rs[$x] = pair($i);", "r = (struct item){.x = $r, .c = $I};", "p = p->next;",
                    "q = &m[$x][$x];", "swap(a + $x, &j);", "show($I);", "show($I);", "show($U);",
                    "printf(\"%.9g %5d %#x\\n\", (double)$r, (int)$I, (unsigned)$I);", "$P", "$P"),
             SHAPES("if ($b) $B", "if ($I) $B else $B", "$B",
                    "for (int k = $x; k < 4; k++) { a[k] = $I; $J $T }",
                    "while (fuel > 0 && $b) { fuel--; $T $J }", "do { $T $J } while (fuel-- > 0 && $b);",
                    "switch ($I % 4) { case 0: $T case -1: $T break; default: $T case 2: $B }",
                    "{ short t = $I; int a[4] = {$n, [2] = t}; $T show(a[$x]); }",
                    "{ int n = 1 + $x, v[n][2]; v[n - 1][1] = $I; $T show(v[n - 1][1] ^ sizeof v); }",
                    "{ static unsigned kept = $n; show(kept += $I); }")},
    ['B'] = {SHAPES("{ $T }", "{ $T\n$T }", "{ $T\n$T\n$T }"), NULL},
    ['J'] = {SHAPES("", "if ($b) break;", "if ($b) continue;"), NULL},
};

static const char declarations[] =
    "#include <stdarg.h>\n#include <stdio.h>\n"
    "struct item { char c; double x; int n; short tail[4]; } r = {1, 2.5, 3}, rs[4] = {{4}, {5, 6, 7, {8, "
    "9}}};\n"
    "struct node { int n; struct node *next; } ring[2] = {{1, ring + 1}, {-2, ring}}, *p = ring;\n"
    "union { unsigned whole; unsigned char bytes[4]; } w = {0x81828384};\n"
    "int i = -7, j = 12345, fuel = 40, a[4] = {5, -4, 3, 2000000000}, m[4][4] = {{1, 2}, {3}}, *q = a;\n"
    "long l = -100000; long long ll = 1LL << 40; unsigned u = 3000000000u; unsigned long ul = 77;\n"
    "unsigned long long ull = -5; char c = -3; unsigned char uc = 200; short s = -300; unsigned short us = "
    "60000;\n"
    "_Bool b = 1; double x = 1.25; float f = -0.3f;\n"
    "void show(long long n) { printf(\"%lld\\n\", n); }\n"
    "int twice(int n) { return 2 * n; }\n"
    "int (*apply)(int) = twice;\n"
    "void swap(int *one, int *other) { int kept = *one; *one = *other; *other = kept; }\n"
    "struct item pair(int n) { struct item made = {n, n / 2.0, n}; return made; }\n"
    "int sum(int count, ...) { va_list list; int all = 0; va_start(list, count);\n"
    "  while (count--) all += va_arg(list, int);\n  va_end(list); return all; }\n";

typedef struct {
    Text text;
    uint64_t state;
    unsigned functions; /* those that the code in hand may call */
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

static void expand(Generator *generator, const char *shape, int depth)
{
    for (; *shape; shape++) {
        if (*shape != '$') {
            text_add_bytes(&generator->text, shape, 1);
        } else if (*++shape != 'P') {
            const Rule *rule = &rules[(int)*shape];
            bool branches = rule->branches && depth > 0 && below(generator, 5) < 3;

            expand(generator, one_of(generator, branches ? rule->branches : rule->leaves), depth - 1);
        } else if (generator->functions) {
            text_format(&generator->text, "if (fuel-- > 0) f%zu", below(generator, generator->functions));
            expand(generator, "($I, $I, $r, rs[$x]);", depth - 1);
        } else {
            text_add(&generator->text, ";");
        }
    }
}

const char *generate_c(Arena *arena, uint64_t seed)
{
    Generator generator = {{.arena = arena}, .state = seed * 0x9E3779B97F4A7C15U};

    text_add(&generator.text, declarations);
    for (; generator.functions < FUNCTIONS; generator.functions++) {
        text_format(&generator.text, "void f%u(char c, long long ll, float f, struct item r)\n",
                    generator.functions);
        expand(&generator,
               "{ int j = $n; unsigned short us = ll;\n$T\n$T\nif ($b) goto end;\n$T\nend: show($I); }\n",
               DEPTH);
    }
    expand(&generator,
           "int main(void)\n{\n$T\n$P\n$T\n$P\n$T\n$T\n$P\n$T\n"
           "for (int k = 0; k < 4; k++) show(a[k] ^ m[k][1] ^ rs[k].n ^ rs[k].tail[1]);\n"
           "show(i); show(j); show(l); show(ll); show(u); show(ul); show(ull); show(c + uc + s + us + b);\n"
           "printf(\"%.17g %.9g %x\\n\", x, f, w.whole);\nreturn c & 63;\n}\n",
           DEPTH);
    return text_chars(&generator.text);
}
