/* Exercises about frames and bytes, as textbooks set them. The answers follow from algol60-c(7). */
#include "support/command.h"
#include "support/testing.h"

#define C(text, ...) ALGOL60("", __VA_ARGS__, scratch_file("p.c", text))
#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"

static void formals_without_a_prototype_are_promoted(void **state)
{
    static const char program[] =
        HEADERS "void show(i, j, f, e, last) short i, j; float f, e; int last; {\n"
                "printf(\"%d %d %d %d \", (char *)&j - (char *)&i, (char *)&f - (char *)&j,\n"
                "       (char *)&e - (char *)&f, (char *)&last - (char *)&e);\n"
                "if (last) printf(\"%d %g %g\", sizeof f, f, e); }\n"
                "int main(void) { short i, j; float f, e; show(i, j, f, e, 0); show(1, 2, 0.5f, 1.5, 1); }";
    Result result = C(program, "--data-model=i386");

    (void)state;
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "4 4 8 8 4 4 8 8 4 0.5 1.5");
    assert_contains(C(program, "--data-model=i386", "--layout").out, "24  e ");
}

/* gcc and clang give the same. */
static void an_update_reads_its_variable_last(void **state)
{
    static const char program[] =
        HEADERS "int x = 1, a[2] = {1, 1}, *p = a; double d = 1;\n"
                "int f(void) { x = a[1] = d = 10; return 2; }\n"
                "int g(void) { p++; return -1; }\n"
                "int main(void) { int n = 12, i = 1, j = 2; x += f(); printf(\"%d \", x);\n"
                "a[1] = 1; a[i] -= f(); printf(\"%d \", a[1]); d = 1; d /= f(); p += g();\n"
                "n += n -= n * n; i ^= j ^= i ^= j; printf(\"%g %d %d %d %d\", d, p == a, n, i, j); }";

    (void)state;
    assert_string_equal(C(program, "--").out, "12 8 5 1 -264 2 1");
    assert_string_equal(C(program, "--trace", "-o", scratch_path("trace.txt")).out, "12 8 5 1 -264 2 1");
    assert_contains(C(program, "--quadruples").out, ":= x + T1 ");
}

static void a_converted_actual_stays_unassigned(void **state)
{
    Result result = C("int f(long n) { return n; } int main(void) { short s; return f(s); }", "--");

    (void)state;
    assert_contains(result.err, "1:24: fault: 'n' is read before");
    assert_int_equal(C("void f(double d) {} int main(void) { int n; f(n); }", "--").status, 0);
}

static void a_call_through_a_pointer_only_copies_its_actuals(void **state)
{
    static const char start[] = HEADERS "int skip(int n) { return 3; } int use(int n) { return n; }\n"
                                        "int main(void) { int n, (*f)(int) = ";

    (void)state;
    assert_int_equal(C(formatted("%sskip; return f(n); }", start), "--").status, 3);
    assert_contains(C(formatted("%suse; return f(n); }", start), "--").err,
                    "5:55: fault: 'n' is read before");
    assert_contains(C(formatted("%sabs; return f(n); }", start), "--").err,
                    "6:51: fault: 'n' is read before");
}

static void a_further_actual_must_have_the_type_that_is_asked_for(void **state)
{
    static const char *const rows[][3] = {
        {"va_arg(list, long)", "2.5",
         "va_arg asks for the type 'long', but the actual has the type 'double'"},
        {"va_arg(list, long)", "-1", "asks for the type 'long', but the actual has the type 'int'"},
        {"va_arg(list, char *)", "8L", "asks for the type 'char *', but the actual has the type 'long'"},
        {"vprintf(\"%f\", list)", "8L", "'%f' does not fit its actual, which has the type 'long'"},
        {"va_arg(list, unsigned)", "'a'", NULL},
        {"va_arg(list, void *)", "\"a\"", NULL},
        {"vprintf(\"%d\", list)", "sizeof 1", NULL}};

    (void)state;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Result result = C(formatted(HEADERS "#include <stdarg.h>\n"
                                            "void f(int n, ...) { va_list list; va_start(list, n);\n"
                                            "va_arg(list, double); (void)%s; }\n"
                                            "int main(void) { f(1, 0.5f, %s); }",
                                    rows[i][0], rows[i][1]),
                          "--");

        assert_int_equal(result.status, rows[i][2] != NULL);
        if (rows[i][2])
            assert_contains(result.err, rows[i][2]);
    }
}

static void the_formats_of_inttypes_follow_the_data_model(void **state)
{
    static const char program[] =
        HEADERS "#include <inttypes.h>\n"
                "int main(void) { uint64_t n; sscanf(\"4294967296\", \"%\" SCNu64, &n);\n"
                "printf(\"%\" PRIu64 \" %\" PRIX32, n + 1, UINT32_C(255)); }";

    (void)state;
    for (int i = 0; i < 2; i++) {
        Result result = C(program, i ? "--data-model=i386" : "--");

        assert_string_equal(result.err, "");
        assert_string_equal(result.out, "4294967297 FF");
    }
}

static void a_comparison_has_the_addresses_and_the_words_of_c(void **state)
{
    static const char blocks[] =
        HEADERS "int main(void) { void *p = malloc(32); malloc(8); printf(\"%p\", p); free(p); }";
    const char *hints = C("void f(int &x) {} int main(void) { int n; f(n); }", "--compare").out;

    (void)state;
    assert_contains(C(blocks, "--compare=fit", "--heap=64").out,
                    formatted(" at %s, ", C(blocks, "--heap=64").out));
    assert_contains(hints, "the heading fixes the mode of x");
    assert_contains(hints, "printf(");
}

static void each_character_type_copies_unassigned_bytes(void **state)
{
    static const char *const types[] = {"char", "signed char", "unsigned char"};

    (void)state;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        Result result = C(formatted(HEADERS "int main(void) { struct { char c; int n, none; } a, b;\n"
                                            "%s *to = (void *)&b, *from = (void *)&a; a.c = 1; a.n = 7;\n"
                                            "for (int i = 0; i < sizeof a; i++) *to++ = *from++;\n"
                                            "printf(\"%%d\", b.n); return b.none; }",
                                    types[i]),
                          "--");

        assert_string_equal(result.out, "7");
        assert_contains(result.err, "fault: 'b.none' is read before");
    }
}

static void printf_finds_the_frame_in_place_of_missing_actuals(void **state)
{
    static const char program[] =
        HEADERS "int main(void) { long a = 1, b = 2; printf(\"%ld %ld %ld %ld\", 9L); }";

    (void)state;
    assert_string_equal(C(program, "--unchecked").out, "9 2 1 0");
    assert_string_equal(C(program, "--unchecked", "--data-model=i386").out, "9 2 1 0");
    assert_int_equal(C(HEADERS "int main(void) { printf(\"%d%d%d%d%f\"); }", "--unchecked").status, 0);
}

static void the_library_keeps_the_time_limit(void **state)
{
#define TWO_STRINGS                                                                                       \
    HEADERS "int main(void) { int n = 4000000; char *text = calloc(n + 1, 1), *set = calloc(n + 1, 1);\n" \
            "memset(text, 'a', n); memset(set, 'b', n); set[n - 2] = 'a'; set[n - 1] = ']';\n"

    (void)state;
    assert_string_equal(C(TWO_STRINGS "printf(\"%zu\", strspn(text, set)); }", "--").out, "4000000");
    assert_int_equal(C(TWO_STRINGS "memcpy(set, \"%*[\", 3); sscanf(text, set); }", "--max-time=0.2").status,
                     3);
    assert_string_equal(C(HEADERS
                          "int main(void) { time_t t = 0; char s[6];\n"
                          "printf(\"%zu \", strftime(s, 6, \"%Y%Y\", gmtime(&t)));\n"
                          "strftime(s, 6, \"%Y.\", gmtime(&t)); printf(\"%s%s\", s, asctime(gmtime(&t))); }",
                          "--")
                            .out,
                        "0 1970.Thu Jan  1 00:00:00 1970\n");
}

static void the_trace_tells_only_what_happens(void **state)
{
    static const char program[] =
        HEADERS "int order(const void *a, const void *b) { return 0; }\n"
                "int main(void) { int v[] = {2, 1}, w[2] = {3}, (*f)() = order; qsort(v, 2, 4, f); }";
    const char *trace = C(program, "--trace").err;

    (void)state;
    assert_lacks(trace, "v becomes {0, 0}");
    assert_contains(trace, "w becomes {0, 0}");
    assert_contains(trace, " (*f)() = order, so f becomes order");
    assert_contains(trace, "a by value: 0x7ffeffe8\n");
}

static void a_temporary_starts_unassigned(void **state)
{
    static const char program[] = "struct one { int n; } make(void) { return (struct one){1}; }\n"
                                  "int main(void) { return make().n; }";

    (void)state;
    assert_contains(C(program, "--stack-at=make").err, "| make().n            | ? ");
}

static void a_graph_has_one_vertex_for_each_block(void **state)
{
    static const char program[] =
        "#include <stdlib.h>\nstruct node { struct node *next; int key; } *list;\n"
        "void push(int key) { struct node *n = malloc(sizeof *n); n->key = key; n->next = list; list = n; }\n"
        "int main(void) { push(1); list = 0; push(2); push(3);\nreturn 0; }";
    const char *graph = C(program, "--stack-at=5", "--show=graph").err;

    (void)state;
    assert_contains(graph, "\n0x20030 struct node: key = 3 (4 bytes), next --> 0x20020 (8 bytes)\n");
    assert_contains(graph, "\n0x20010 struct node (leaked): key = 1 (4 bytes), next = NULL (8 bytes)\n");
    assert_contains(graph, ": list --> 0x20030");
    assert_contains(C(program, "--stack-at=main", "--show=graph").err, "| return address |");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formals_without_a_prototype_are_promoted),
        cmocka_unit_test(an_update_reads_its_variable_last),
        cmocka_unit_test(a_converted_actual_stays_unassigned),
        cmocka_unit_test(a_call_through_a_pointer_only_copies_its_actuals),
        cmocka_unit_test(a_further_actual_must_have_the_type_that_is_asked_for),
        cmocka_unit_test(the_formats_of_inttypes_follow_the_data_model),
        cmocka_unit_test(a_comparison_has_the_addresses_and_the_words_of_c),
        cmocka_unit_test(each_character_type_copies_unassigned_bytes),
        cmocka_unit_test(printf_finds_the_frame_in_place_of_missing_actuals),
        cmocka_unit_test(the_library_keeps_the_time_limit),
        cmocka_unit_test(the_trace_tells_only_what_happens),
        cmocka_unit_test(a_temporary_starts_unassigned),
        cmocka_unit_test(a_graph_has_one_vertex_for_each_block),
    };

    return RUN_TESTS(tests);
}
