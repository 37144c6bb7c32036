/* C programs that must be refused, get a warning, or end in a fault of the library. Each gets one such
 * message. */
#include "support/command.h"
#include "support/testing.h"

typedef struct {
    const char *program, *message;
} Mistake;

/* The text stands in main, on line 2. */
#define IN_MAIN(text) "#include <stdio.h>\nint main(void) { " text " }"
#define WITH(header, text) "#include <" header ">\n" IN_MAIN(text)

static void assert_mistakes(const Mistake *mistakes, const char *severity, int status)
{
    for (; mistakes->program; mistakes++) {
        Result result =
            ALGOL60("5", status == 1 ? "--no-files" : "--check", scratch_file("p.c", mistakes->program));

        assert_contains(result.err, mistakes->message);
        assert_contains(result.err, severity);
        assert_int_equal(result.status, status);
        assert_lacks(strstr(result.err, severity) + 1, severity);
    }
}

static void a_beginner_is_told_the_cause(void **state)
{
    static const Mistake mistakes[] = {
        {IN_MAIN("int n = 1\nreturn n;"), "2:27: error: expected ';', but found 'return'"},
        {"struct s { int n; }\nint main(void) {}", "1:20: error: expected ';', but found 'int'"},
        {"int main(void) {\nif (1) {\nreturn 0;\n}", "1:16: note: this bracket is still open"},
        {"void f(void) {\nint main(void) {}", "2:5: error: a function cannot be defined inside another"},
        {"int main(void);\n{ return 0; }", "2:1: error: this block belongs to no function"},
        {"int n; n = 1; int main(void) {}", "1:8: error: only declarations may stand outside a function"},
        {IN_MAIN("if (1) puts(\"a\"); puts(\"b\"); else ;"), "this 'else' has no 'if'"},
        {IN_MAIN("prinft(\"a\"); prinft(\"b\");"),
         "2:18: error: 'prinft' is not declared; did you mean 'printf'?"},
        {IN_MAIN("int total = 0; totl++; totl--;"), "'totl' is not declared; did you mean 'total'?"},
        {IN_MAIN("Int n; n = 1;"), "'Int' is not declared; did you mean 'int'?"},
        {IN_MAIN("bool b = 1;"), "'bool' is not declared; it needs #include <stdbool.h>"},
        {"struct node { node *next; };", "'node' is not declared; did you mean 'struct node'?"},
        {"#include <studio.h>", "there is no header 'studio.h'; did you mean 'stdio.h'?"},
        {"#include <stdio.h>;", "#include takes one header and no ';'"},
        {IN_MAIN("struct s { int n; } *p = 0; p.n = 1;"),
         "'p' has the type 'struct s *', so its members need '->'"},
        {IN_MAIN("struct s { int key; } v; v.kay = 1;"), "has no member 'kay'; did you mean 'key'?"},
        {IN_MAIN("char s[9]; s = \"hi\";"), "'s' is an array, so it cannot be assigned to; strcpy"},
        {IN_MAIN("char c = \"a\";"), "note: a single character stands between single quotes"},
        {"void f(int *p) {} int main(void) { int n; f(n); }",
         "note: '&' before a variable gives its address"},
        {IN_MAIN("int a = 1, b = 1; if (a == 1 && b = 2) ;"), "note: to compare, write '=='"},
        {"int main(void) { f(1); } double f(int n) { return n; }",
         "note: this call comes before any declaration"},
        {"int f(int a, b) {}", "1:14: error: expected the type of a parameter, but found 'b'"},
        {IN_MAIN("puts(\"C:\\dos\");"), "write \\\\ for a backslash"},
        {IN_MAIN("puts(\"a);"), "2:23: error: this quotation mark is not closed on its line"},
        {IN_MAIN("puts(\"a”);"), "2:23: error: this has a straight quotation mark at one end and a curly"},
        {IN_MAIN("puts(“a\");"), "2:23: error: this has a straight quotation mark at one end and a curly"},
        {"#define N 10;\nint a[N];", "1:9: note: ';' comes from this macro"},
        {IN_MAIN("int n, &other = n;"), "this is C++, not C: here only a formal may be a reference"},
        {IN_MAIN("/* a"), "2:18: error: this comment never ends"},
        {IN_MAIN("puts(\"\xD6\xD0\");"), "UTF-8"},
        {"```c\nint main(void) {}\n```\n", "Markdown"},
        {"program p; var n: integer; begin writeln(n) end.", "this looks like Pascal, not C"},
        {0}};

    (void)state;
    assert_mistakes(mistakes, ": error: ", 2);
}

static void the_constraints_of_c99_hold(void **state)
{
    static const Mistake mistakes[] = {
        {IN_MAIN("const int n = 1; n++;"), "'n' is const"},
        {IN_MAIN("struct { const int n; } a = {1}, b = {2}; a = b;"), "'a' is const"},
        {IN_MAIN("const char *c = \"\"; char *p = c;"), "the type 'char *' would drop its qualifier"},
        {IN_MAIN("int (*p)[3] = 0, (*q)[4] = p;"),
         "the type 'int (*)[3]', but the type 'int (*)[4]' is needed"},
        {IN_MAIN("void *p = main;"), "'main' has the type 'int (*)(void)'"},
        {IN_MAIN("void *p = 0; p++;"), "the size of 'void' is needed here"},
        {IN_MAIN("register int n; int *p = &n;"), "'n' is declared register"},
        {IN_MAIN("int n = 1.5 % 2;"), "'%' cannot be applied to the types 'double' and 'int'"},
        {IN_MAIN("int n; (n, n) = 1;"), "'(n, n)' is not a variable"},
        {IN_MAIN("int a[2] = {1, 2, 3};"), "too many values for the type 'int [2]'"},
        {IN_MAIN("int a[2] = {[2] = 1};"), "the type 'int [2]' has no such part"},
        {IN_MAIN("char s[2] = \"abc\";"), "this string is too long"},
        {IN_MAIN("int n = 1; static int m = n;"), "must be a constant"},
        {IN_MAIN("int n = 1, a[n] = {0};"), "an array of variable length cannot have an initializer"},
        {IN_MAIN("int n = 1; goto in; { int a[n]; in: ; }"), "a jump cannot go past"},
        {IN_MAIN("switch (1) { case 1: case 2 - 1: ; }"), "this value has two case labels"},
        {IN_MAIN("int n = 1; switch (1) { case n: ; }"), "'n' is not a constant"},
        {IN_MAIN("goto out;"), "this function has no label 'out'"},
        {IN_MAIN("switch (1) { default: continue; }"), "this 'continue' is not inside a loop"},
        {IN_MAIN("return;"), "'main' must return a value of the type 'int'"},
        {IN_MAIN("puts(\"a\", 1);"), "'puts' takes 1 parameter but is given 2"},
        {IN_MAIN("int n = 08;"), "'08' is not a number"},
        {IN_MAIN("short long n;"), "'short long' is not a type"},
        {IN_MAIN("struct s { int n; }; union s u;"), "the tag 's' belongs to another type already"},
        {"int n = 1 / 0;", "must be a constant"},
        {"int f(register void);", "cannot have the type 'void'"},
        {"int n = 1; int n = 2;", "'n' is defined twice"},
        {"int n; static int n;", "only one of the declarations of 'n' is static"},
        {"int f(char); int f(c) char c; { return c; }",
         "'f' has the type 'int ()' here, but it had the type 'int (char)'"},
        {"int f(int); int f(a, b) { return a; }", "the formals of 'f' do not fit its prototype"},
        {"int sqrt(); int main(void) { return sqrt(4.0); }",
         "in the library, 'sqrt' has the type 'double (double)'"},
        {"void f(int &n) {} int main(void) { f(1); }", "the formal is passed by reference"},
        {"int main(double d) {}", "main must be"},
        {"#define N 1\n#define N 2\nint n;", "the macro 'N' has another definition already"},
        {"#define f(a) a\nint n = f(1, 2);", "'f' takes 1 parameter but is given 2"},
        {"#define f(a) a ## +\nint n = f(1);", "this macro makes '1+', which is not one token"},
        {"#if 1\nint n;", "1:2: error: this #if has no #endif"},
        {"#if 1 +\n#endif", "1:7: error: expected an expression"},
        {"#error not this way", "error: #error not this way"},
        {0}};

    (void)state;
    assert_mistakes(mistakes, ": error: ", 2);
}

static void what_is_left_out_is_named(void **state)
{
    static const Mistake mistakes[] = {
        {"struct s { int n : 3; };", "does not have bit-fields"},
        {"long double d;", "does not have long double"},
        {"int c = L'a';", "does not have wide characters"},
        {"#include <setjmp.h>", "does not have the header 'setjmp.h'"},
        {"#include \"/etc/hostname\"", "#include reads no file"},
        {"#pragma pack(1)", "does not have #pragma pack"},
        {IN_MAIN("system(\"pause\");"), "'system' is refused"},
        {IN_MAIN("int n = ({ 1; });"), "does not have the extensions of GNU C"},
        {"int n __attribute__((unused));", "'__attribute__' is refused"},
        {"#include <iostream>\nint main() {}", "this is C++, not C: <iostream> is a header of C++"},
        {IN_MAIN("int *p = new int; q = 1;"), "2:27: error: this is C++, not C: 'new'"},
        {"class shape { public: int n; };", "this is C++, not C: 'class'"},
        {0}};

    (void)state;
    assert_mistakes(mistakes, ": error: ", 2);
}

static void a_likely_mistake_gets_a_warning(void **state)
{
    static const Mistake mistakes[] = {
        {IN_MAIN("int n = 0; scanf(\"%d\", n);"),
         "2:41: warning: '%d' needs the address of a variable; write '&n'"},
        {IN_MAIN("double d; scanf(\"%f\", &d);"),
         "'%f' needs the type 'float *', but '&d' has the type 'double *'"},
        {IN_MAIN("printf(\"%d\", 1.5);"), "'%d' needs the type 'int', but '1.5' has the type 'double'"},
        {IN_MAIN("printf(\"%d\", sizeof(int));"), "'sizeof(int)' has the type 'unsigned long'"},
        {IN_MAIN("printf(\"%s\", 'a');"), "'%s' needs the type 'char *'"},
        {IN_MAIN("char c = 0; printf(\"%s\", c);"), "but 'c' has the type 'char'"},
        {IN_MAIN("printf(\"%llu\", 1);"), "'%llu' needs the type 'unsigned long long'"},
        {IN_MAIN("printf(\"%d %*d\", 1, 2);"), "the call has no actual for '%*d'"},
        {IN_MAIN("printf(\"n\", 1);"), "the format has no conversion for this actual"},
        {IN_MAIN("printf(\"5%\");"), "write %% for a percent sign"},
        {IN_MAIN("int n; if (n = 0) ; while ((n = 0)) ;"), "2:29: warning: this condition assigns with '='"},
        {IN_MAIN("int n = 0; n == 1;"), "this compares, and has no effect"},
        {IN_MAIN("int n = 5; return 1 < n < 3;"), "join two comparisons with '&&'"},
        {IN_MAIN("char s[] = \"a\"; return s == \"a\";"), "strcmp compares"},
        {"int main(void) { return 0; };",
         "1:29: warning: outside a function, a ';' may only end a declaration"},
        {IN_MAIN("for (int i = 0; i < 3; i++); { }"), "this ';' is the whole body"},
        {IN_MAIN("return 'ab';"), "single quotes hold one character"},
        {"main() { return; }", "no type is given for 'main', so int is assumed"},
        {"int main(void) { return f(); } int f(void) { return 0; }",
         "1:25: warning: 'f' is called before it is declared"},
        {"int main(void) { return abs(1); }", "'abs' is not declared; it needs #include <stdlib.h>"},
        {"void f(void) {}", "the program has no function 'main'"},
        {0}};

    (void)state;
    assert_mistakes(mistakes, ": warning: ", 0);
}

static void the_library_checks_its_actuals(void **state)
{
    static const Mistake mistakes[] = {
        {IN_MAIN("int n = 0; scanf(\"%d\", n);"), "gets a value of the type 'int'; is '&' missing?"},
        {IN_MAIN("double d; scanf(\"%f\", &d);"),
         "fault: '%f' does not fit its actual, which has the type 'double *'"},
        {IN_MAIN("char f[] = \"%s\"; printf(f, 1);"), "fault: '%s' does not fit its actual"},
        {IN_MAIN("char f[] = \"%s%n\"; printf(f);"), "fault: the call has no actual for '%s'"},
        {IN_MAIN("char f[] = \"%1$n\"; printf(f);"), "fault: '%1$' in the format is no conversion"},
        {IN_MAIN("printf(\"%*d\", 2000000000, 1);"), "is wider than 1000000"},
        {IN_MAIN("char s[4]; sprintf(s, \"%d\", 1000);"), "2:29: fault: "},
        {IN_MAIN("char s[1]; gets(s);"), "2:29: fault: "},
        {IN_MAIN("fgetc(NULL);"), "this stream is NULL"},
        {IN_MAIN("fclose(stdout); puts(\"a\");"), "this stream is not open"},
        {IN_MAIN("fopen(\"a\", \"w\");"), "'a' is a file, and files are not allowed in this run"},
        {IN_MAIN("freopen(\"a\", \"r\", stdin);"), "files are not allowed"},
        {IN_MAIN("remove(\"a\");"), "files are not allowed"},
        {IN_MAIN("tmpfile();"), "files are not allowed"},
        {"int puts(); int main(void) { puts(); }", "gives a function of the library too few actuals"},
        {"double sqrt(); int main(void) { sqrt(4); }", "the library needs a double here"},
        {WITH("assert.h", "assert(1 > 2);"), "3:18: fault: the assertion '1 > 2' is false"},
        {WITH("stdlib.h", "abs(-2147483647 - 1);"), "integer overflow"},
        {WITH("stdlib.h", "abort();"), "the program has called abort"},
        {0}};

    (void)state;
    assert_mistakes(mistakes, ": fault: ", 1);
}

static const char *repeated(const char *start, const char *piece, int count)
{
    static char text[400000];
    char *end = stpcpy(text, start);

    while (count--)
        end = stpcpy(end, piece);
    return text;
}

static void the_variables_of_a_frame_are_checked(void **state)
{
    static const Mistake mistakes[] = {
        {IN_MAIN("switch (1) { int v; case 1: return v; }"), "'v' is read before anything has been assigned"},
        {IN_MAIN("switch (1) { int v; default : return v; }"),
         "'v' is read before anything has been assigned"},
        {IN_MAIN("int k = 0; { int v = 1; in: k += v; } if (k < 2) goto in;"), "'v' is read before"},
        {IN_MAIN("int k = 0, v; goto in; for (v = 1; k < 2; k += v) in: ;"), "'v' is read before"},
        {"int f(int m, int n, int o) { return m + o + n; }\n" IN_MAIN("int v; return f(1, v, 2);"),
         "1:45: fault: 'n' is read before"},
        {IN_MAIN("int a = 1, b = 2; union { long n; int *p; } u; u.p = &a; u.n -= 4; return *u.p + b;"),
         "'*u.p' reaches 'b', but the program never takes the address of that variable"},
        {NULL, NULL}};

    (void)state;
    assert_mistakes(mistakes, "fault:", 1);
    /* A cast from an integer reaches any variable. */
    assert_int_equal(
        ALGOL60("", scratch_file("p.c", IN_MAIN("int a = 1, b = 2; *(int *)((long)&a - 4) = 9; return b;")))
            .status,
        9);
}

static void the_reading_goes_on_after_a_missing_semicolon(void **state)
{
    Result result = ALGOL60("", scratch_file("p.c", IN_MAIN("int n\nn = 1\nreturn other;")));

    (void)state;
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "2:23: error: expected ';', but found 'n'");
    assert_contains(result.err, "3:6: error: expected ';', but found 'return'");
    assert_contains(result.err, "4:8: error: 'other' is not declared");
}

static void nesting_is_limited(void **state)
{
    static const char *const shapes[][2] = {{"int n = ", "("},
                                            {"int n = ", "1+"},
                                            {"int n = ", "-~"},
                                            {"int n = ", "(int)"},
                                            {"int n = ", "1?1:"},
                                            {"int n = ", "sizeof "},
                                            {"int ", "("},
                                            {"int f", "(int"},
                                            {"", "struct{"},
                                            {"void f(){", "{"},
                                            {"void f(){", "if(1)"},
                                            {"void f(int n){", "n="},
                                            {"void f(int n){", "n,"},
                                            {"void f(){", "f("},
                                            {"#if ", "("},
                                            {"#define f(a) a\nint n = ", "f("}};

    (void)state;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        const char *text = repeated(shapes[i][0], shapes[i][1], 10000);
        Result result = ALGOL60(
            "", "--check", scratch_file("p.c", i == 15 ? repeated(formatted("%s", text), ")", 10000) : text));

        assert_contains(result.err, "which is the limit");
        assert_int_equal(result.status, 2);
    }
    assert_contains(ALGOL60("", scratch_file("p.c", formatted("%sp;", repeated("int ", "*", 10000)))).err,
                    "more than 500 parts");
    assert_contains(ALGOL60("", scratch_file("p.c", "int a[1 << 28];")).err, "takes 1G or more");
}

static void a_macro_cannot_explode(void **state)
{
    static const char *const doublings[] = {"a a", "join(a, a)", "text(a a)", "drop(a) drop(a)"};

    (void)state;
    for (size_t i = 0; i < sizeof doublings / sizeof *doublings; i++) {
        const char *text = formatted(
            "#define join(a, b) a##b\n#define text(a) #a\n#define drop(a)\n#define m0(a) %s\n", doublings[i]);

        for (int n = 1; n < 40; n++)
            text = formatted("%s#define m%d(a) m%d(m%d(a))\n", text, n, n - 1, n - 1);

        Result result = ALGOL60("", scratch_file("p.c", formatted("%sm39(x)", text)));
        assert_contains(result.err, "p.c:44:1: error: the macros make more than 500000 tokens");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_beginner_is_told_the_cause),
        cmocka_unit_test(the_constraints_of_c99_hold),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(a_likely_mistake_gets_a_warning),
        cmocka_unit_test(the_library_checks_its_actuals),
        cmocka_unit_test(the_variables_of_a_frame_are_checked),
        cmocka_unit_test(the_reading_goes_on_after_a_missing_semicolon),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(a_macro_cannot_explode),
    };

    return RUN_TESTS(tests);
}
