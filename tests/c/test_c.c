/* C programs that run. The results in language/ are those of gcc 12, which gives the same with -m32.
 * Those in cases/ and passing/ are model-labelled. */
#include <sys/stat.h>
#include <unistd.h>

#include "support/cases.h"
#include "support/command.h"
#include "support/testing.h"

#define C(input, text, ...) ALGOL60(input, __VA_ARGS__, scratch_file("p.c", text))

static void the_cases_hold(void **state)
{
    (void)state;
    assert_int_equal(run_cases("tests/c/cases", ""), 29);
    assert_int_equal(run_cases("tests/c/passing", ""), 24);
}

static void each_data_model_gives_the_results_of_gcc(void **state)
{
    static const char *const options[] = {"", "--no-fuse", "--data-model=i386", "--data-model=win32",
                                          "--unchecked"};

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        assert_int_equal(run_cases("tests/c/language", options[i]), 6);
}

static void assert_output(const char *input, const char *program, const char *expected)
{
    Result result = C(input, program, "--");

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
    assert_int_equal(result.status, 0);
}

static void a_book_can_be_pasted(void **state)
{
    (void)state;
    assert_output("",
                  "#include \"STDIO.H\"\n#define NULL 0\n...\nvoid f(void) { … }\n"
                  "void main() { int n = 1; ... f(); ……; printf(\"%d\", n); }",
                  "1");
    assert_output("",
                  "\xEF\xBB\xBF＃include <stdio.h>\r\nint main（）｛int 数＝2 × 3 − 1；/* \xD6\xD0 */\r\n"
                  "printf（“%d，%c”，数 ≤ 5，’a’）；｝\r\n\x1A",
                  "1，a");
    assert_output("", "#include <stdio.h>\nint main(void) { ﬂoat ﬁrst = 1; printf(\"%g\", first); }", "1");
    assert_output(
        "",
        "#include <stdio.h>\nchar *malloc();\nvoid _stdcall swap(int &a, int &b) { int t = a; a = b; b = t; "
        "}\n"
        "int main(void) { int a = 1, *b = (int *)malloc(4); *b = 2; swap(a, *b); printf(\"%d%d\", a, *b); }",
        "21");
}

static void data_from_windows_reads_as_clean_data(void **state)
{
    (void)state;
    assert_output("\xEF\xBB\xBF"
                  "12\r\nab\r\n",
                  "#include <stdio.h>\nint main(void) { int n; char s[9]; scanf(\"%d\", &n); getchar(); "
                  "printf(\"%d <%s>\", n, fgets(s, 9, stdin)); }",
                  "12 <ab\n>");
}

static void a_name_of_the_library_can_be_taken(void **state)
{
    (void)state;
    assert_output(
        "",
        "#include <stdio.h>\nint abs(int);\nint main(void) { int time = 1; printf(\"%d\", abs(time)); }\n"
        "int abs(int n) { return n + 6; }",
        "7");
    assert_output("", "#define NDEBUG\n#include <assert.h>\nint main(void) { assert(unknown); }", "");
}

static void a_run_needs_all_its_parts(void **state)
{
    static const char part[] = "int f(void); int main(void) { return f(); }";

    (void)state;
    assert_contains(C("", part, "--").err, "1:38: error: 'f' is declared, but this file does not define it");
    assert_int_equal(C("", part, "--layout").status, 0);
    assert_contains(C("", "int mian(void) { return 0; }", "--").err,
                    "error: the program has no function 'main'");
}

static void main_gives_the_exit_status(void **state)
{
    (void)state;
    assert_int_equal(
        C("", "int main(int n, char **words, char **more) { return n + !words[1] + !*more + 260; }", "--")
            .status,
        7);
    assert_int_equal(
        C("", "#include <stdlib.h>\nvoid stop(void) { exit(-1); } int main(void) { stop(); }", "--").status,
        255);
}

static void files_can_be_written_and_read(void **state)
{
    const char *path = scratch_path("data.txt");
    const char *program = formatted(
        "#include <stdio.h>\n#define NAME \"%s\"\nint main(void) { char s[9]; FILE *f = fopen(NAME, \"w\");\n"
        "fputs(\"abc\", f); fclose(f); f = fopen(NAME, \"a\"); fputc('d', f); fclose(f);\n"
        "f = fopen(NAME, \"r+\"); getc(f); fseek(f, 0, SEEK_CUR); putc('X', f); fclose(f);\n"
        "freopen(NAME, \"r\", stdin); printf(\"%%s %%d\", gets(s), fopen(NAME \"2\", \"r\") == NULL); }",
        path);

    (void)state;
    assert_contains(C("", program, "--compare").out, "aXcd 1");
    assert_int_equal(access(path, F_OK), -1);
    assert_output("", program, "aXcd 1");
    assert_string_equal(file_text(path, NULL), "aXcd");
    assert_int_equal(C("", program, "--max-output=2").status, 3);
}

static void rand_follows_the_seed(void **state)
{
    static const char program[] =
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int first = rand(); "
        "srand(1); printf(\"%d\", first); return rand() != first; }";

    (void)state;
    assert_int_equal(C("", program, "--seed=1").status, 0);
    assert_string_equal(C("", program, "--seed=1").out, C("", program, "--seed=1").out);
    assert_string_not_equal(C("", program, "--seed=1").out, C("", program, "--seed=2").out);
}

static void a_stop_takes_c(void **state)
{
    static const char program[] =
        "#include <stdio.h>\n#include <string.h>\n#define N 3\n"
        "typedef struct { int key; char name[4]; } Item;\nenum { ONE = 1 };\n"
        "int twice(int n) { return 2 * n; }\nint main(void) {\n"
        "Item items[N] = {{7, \"ab\"}}, *p = items;\nprintf(\"key %d\\n\", p->key);\n}\n";
    Result result =
        C("break 9\ncontinue\ntwice(p->key) + N + ONE\nsizeof(Item) + strlen(p->name)\np != NULL\n"
          "items[0].key = 40\nfor (int i = 0; i < 2; i++) p->key++\ncontinue\n",
          program, "--debug");

    (void)state;
    assert_contains(result.out, "18\n10\n1\n");
    assert_contains(result.out, "key 42\n");
    result = C("return 1\n", program, "--debug");
    assert_contains(result.err, "'return' is not allowed here");
    assert_lacks(result.err, "expected");
}

static void submissions_can_be_marked(void **state)
{
    (void)state;
    assert_int_equal(mkdir(scratch_path("class"), 0700), 0);
    scratch_file("class/a.c",
                 "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n); }");
    scratch_file("class/b.c", "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", n); }");
    scratch_file("class/c.c", "#include <iostream>\nint main() {}");
    scratch_file("class/d.c", "#include <stdio.h>\nint main(void) { for (;;) printf(\"%999d\", 1); }");
    scratch_file("class/e.c", "#include <stdio.h>\nint main(void) { fopen(\"expected\", \"r\"); }");
    scratch_file("class/f.c", "int main(void) { return 2; }");

    const char *marks =
        run_command("",
                    (const char *const[]){"/bin/sh", "examples/mark.sh", scratch_path("class"),
                                          scratch_file("expected", "42"), scratch_file("input", "21"), NULL})
            .out;
    assert_contains(marks, "\"a.c\",right,0,");
    assert_contains(marks, "\"b.c\",fault,1,");
    assert_contains(marks, "\"c.c\",rejected,2,");
    assert_contains(marks, "\"d.c\",limit,3,");
    assert_contains(marks, "\"e.c\",fault,1,");
    assert_contains(marks, "\"f.c\",failed,2,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cases_hold),
        cmocka_unit_test(each_data_model_gives_the_results_of_gcc),
        cmocka_unit_test(a_book_can_be_pasted),
        cmocka_unit_test(data_from_windows_reads_as_clean_data),
        cmocka_unit_test(a_name_of_the_library_can_be_taken),
        cmocka_unit_test(a_run_needs_all_its_parts),
        cmocka_unit_test(main_gives_the_exit_status),
        cmocka_unit_test(files_can_be_written_and_read),
        cmocka_unit_test(rand_follows_the_seed),
        cmocka_unit_test(a_stop_takes_c),
        cmocka_unit_test(submissions_can_be_marked),
    };

    return RUN_TESTS(tests);
}
