/* The memory of bytes and its views. The addresses are worked by hand, down from the stack's end, 0x7fff0000.
 */
#include "support/command.h"
#include "support/testing.h"

#define C(text, ...) ALGOL60("", __VA_ARGS__, scratch_file("p.c", text))

static const char frames[] = "tests/bytes/cases/frames.c", dangling[] = "examples/c/7-dangling.c";
static const char two_actuals[] = "void f(int a, int b) { int c; c = a + b; }\n"
                                  "int main(void) { f(1, 2); return 0; }\n";

/* Runs of spaces become one, so that the widths of columns do not matter. */
static const char *view_of(Result result)
{
    char *text = (char *)formatted("%s%s", result.out, result.err), *end = text;

    for (const char *c = text; *c; c++) {
        if (*c != ' ' || (end > text && end[-1] != ' ' && end[-1] != '\n'))
            *end++ = *c;
    }
    *end = '\0';
    return text;
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

#define ASSERT_SHOWS(result, ...) assert_in_order(view_of(result), (const char *const[]){__VA_ARGS__, NULL})

static void the_frame_is_that_of_i386(void **state)
{
    (void)state;
    ASSERT_SHOWS(C(two_actuals, "--data-model=i386", "--stack-at=1"),
                 "0x7ffefff4 | b | 2 | formal, fp+12, 4 bytes\n"
                 "0x7ffefff0 | a | 1 | formal, fp+8, 4 bytes\n"
                 "0x7ffeffec | return address | line 2 | fp+4, 4 bytes\n"
                 "fp 0x7ffeffe8 | old fp | ==> 0x7ffefff8 | control link, fp+0, 4 bytes → main\n"
                 "sp 0x7ffeffe4 | c | ? | fp-4, 4 bytes\n");
    ASSERT_SHOWS(C(two_actuals, "--stack-at=1", "--grow=up"), "code", "sp 0x7ffeffc8 | padding",
                 "0x7ffeffcc | c", "fp 0x7ffeffd0 | old fp", "0x7ffeffe0 | a", "0x7ffeffe8 | b",
                 "record main");
}

static void the_layout_has_offsets_and_padding(void **state)
{
    static const char program[] = "void f(int x, char c) { int a[10]; double y; }\n"
                                  "struct s { char c; double d; short h; };\n"
                                  "int main(void) { return 0; }\n";

    (void)state;
    ASSERT_SHOWS(C(program, "--layout", "--data-model=i386"), "\n12 c ", "\n8 x ", "\n4 return address",
                 "\n0 old fp", "\n-40 a ", "\n-48 y ", "struct s, 16 bytes, alignment 4",
                 "\n1 padding 3 bytes", "\n4 d ", "\n12 h ", "\n14 padding 2 bytes");
    ASSERT_SHOWS(C(program, "--layout", "--data-model=win32"), "struct s, 24 bytes, alignment 8",
                 "\n1 padding 7 bytes", "\n8 d ", "\n16 h ", "\n18 padding 6 bytes");
}

static void each_push_says_who_acts(void **state)
{
    (void)state;
    ASSERT_SHOWS(C(two_actuals, "--data-model=i386", "--trace", "--sequences"),
                 "The caller pushes “2” for b (4 bytes), so sp becomes 0x7ffefff4.",
                 "The caller pushes “1” for a (4 bytes), so sp becomes 0x7ffefff0.",
                 "The caller pushes the return address, so sp becomes 0x7ffeffec.",
                 "f pushes fp = 0x7ffefff8 as its control link, so sp becomes 0x7ffeffe8.",
                 "f lowers sp by 4 bytes for its variables, so sp becomes 0x7ffeffe4.",
                 "f pops its control link, so fp becomes 0x7ffefff8 again, and sp becomes 0x7ffeffec.",
                 "The caller pops the actuals, so sp becomes 0x7ffefff8.");
    ASSERT_SHOWS(C("void __stdcall f(int a) {}\nint main(void) { f(1); }", "--trace", "--sequences"),
                 "f pops the actuals");
}

static void a_picture_has_all_the_areas(void **state)
{
    (void)state;
    ASSERT_SHOWS(ALGOL60("", "--data-model=i386", "--stack-at=14", frames), "0x7ffefff4 | r.p | --> 0x20010",
                 "0x7ffefff1 | padding", "0x7ffefff0 | r.c | 'a'", "actual 3 | 6 | has no formal, fp+16",
                 "actual 2 | 5", "n | 2", "v[1] | 6", "v[0] | 5", "free space", "heap", "0x20014 | [1] | ?",
                 "0x20010 | [0] | 7", "initialised statics", "0x20000 | total | 3", "code");
    ASSERT_SHOWS(ALGOL60("", "--stack-at=14", "--format=json", frames), "\"name\": \"r.p\"",
                 "\"points_to\": 131088", "\"dead_records\": []", "\"address\": 131088, \"size\": 8",
                 "\"reachable\": true");
}

static void a_leak_is_marked(void **state)
{
    (void)state;
    ASSERT_SHOWS(ALGOL60("", "--stack-at=22", "--format=json", "examples/c/8-list.c"), "\"reachable\": false",
                 "\"value\": \"3\"", "\"reachable\": true", "\"value\": \"1\"");
}

static void a_dangling_pointer_names_its_variable(void **state)
{
    Result result = ALGOL60("", dangling);

    (void)state;
    assert_int_equal(result.status, 1);
    ASSERT_SHOWS(result, ":18:20: fault: '*p' uses a dangling pointer", "the variable 'secret' of 'leak'",
                 ":6:9: note: 'secret' was made here", ":7:5: note: it died here, when 'leak' returned");
    assert_string_equal(ALGOL60("", "--unchecked", dangling).out, "20\n99\n");
    ASSERT_SHOWS(ALGOL60("", "--unchecked", "--data-model=i386", "--stack-at=19", dangling), "| p |",
                 "0x7ffeffe8", "dangling", "leak, dead", "0x7ffeffe8 | secret | 20");
}

static void a_damaged_link_is_not_followed(void **state)
{
    Result result = C("void f(void) { long a[1]; a[2] = 1; }\nint main(void) { f(); }", "--unchecked");

    (void)state;
    assert_int_equal(result.status, 1);
    ASSERT_SHOWS(result, "warning: the subscript is 2", "its return address has been overwritten");
}

static void a_run_without_observers_does_the_same(void **state)
{
    static const char *const options[] = {"--", "--data-model=i386", "--trace", "--unchecked"};

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_string_equal(ALGOL60("", options[i], "tests/bytes/cases/shortcuts.c").out,
                            "3 16\n4 9 8 25 12 2\nx\n");
    ASSERT_SHOWS(C("int main(void) { char a[1], b[1]; b[0] = a[0]; return b[0]; }", "--"),
                 "fault: 'b[0]' is read");
    ASSERT_SHOWS(C("int main(void) { int a[1], *p = a; *p += 1; }", "--"),
                 "before anything has been assigned");
    ASSERT_SHOWS(C("int main(void) { int n; if (n < 1) return 1; }", "--"),
                 "before anything has been assigned");
}

static void the_limits_hold(void **state)
{
    static const char blocks[] = "#include <stdlib.h>\nint main(void) { while (malloc(1000)); return 7; }";

    (void)state;
    ASSERT_SHOWS(C("int main(void) { return main(); }", "--max-memory=4M"), "is the recursion endless?");
    ASSERT_SHOWS(C("int main(void) { int n = 1 << 28, a[n]; }", "--max-memory=4M"), "memory limit of 4M");
    ASSERT_SHOWS(C(blocks, "--max-memory=4M"), "the heap cannot grow past the memory limit of 4M");
    assert_int_equal(C(blocks, "--heap=5000").status, 7);
    assert_int_equal(C("int main(void) { while (1); }", "--max-time=0.1").status, 3);
}

static void a_refusal_gives_its_reason(void **state)
{
    static const char *const rows[][2] = {{"--record=simple", "a program can see their addresses"},
                                          {"--scope=dynamic", "the type of a name decides"},
                                          {"--collect=mark-sweep", "may hide a pointer"},
                                          {"--pass=need", "but not by need"}};

    (void)state;
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        Result result = C(two_actuals, rows[i][0]);

        assert_int_equal(result.status, 2);
        assert_contains(result.err, rows[i][1]);
    }
}

static void quadruples_have_widths(void **state)
{
    (void)state;
    ASSERT_SHOWS(C("int A[10][20], x, y, z;\nint main(void) { x = A[y][z]; }", "--quadruples"),
                 "T1 := y * 20", "T1 := T1 + z", "T2 := 4 * T1", "T3 := A[T2]", "x := T3");
}

static void the_debugger_reads_the_bytes(void **state)
{
    (void)state;
    ASSERT_SHOWS(
        ALGOL60(
            "break 14\ncontinue\nprint v[1] + n\nup\nprint *r.p * 6\nprint &total\nwatch total\ncontinue\n",
            "--debug", frames),
        "\n8\n", "\n42\n", "0x20000\n", "total changed from 3 to 11");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_is_that_of_i386),
        cmocka_unit_test(the_layout_has_offsets_and_padding),
        cmocka_unit_test(each_push_says_who_acts),
        cmocka_unit_test(a_picture_has_all_the_areas),
        cmocka_unit_test(a_leak_is_marked),
        cmocka_unit_test(a_dangling_pointer_names_its_variable),
        cmocka_unit_test(a_damaged_link_is_not_followed),
        cmocka_unit_test(a_run_without_observers_does_the_same),
        cmocka_unit_test(the_limits_hold),
        cmocka_unit_test(a_refusal_gives_its_reason),
        cmocka_unit_test(quadruples_have_widths),
        cmocka_unit_test(the_debugger_reads_the_bytes),
    };

    return RUN_TESTS(tests);
}
