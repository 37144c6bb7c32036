/* A fault on the fast tree is worded by a replay on the plain one. The replay must see the values that the
 * operands had, although a side effect has changed their variables since. */
#include "support/command.h"
#include "support/testing.h"

typedef struct {
    const char *body, *output, *fault;
} Replay;

static const char start[] = "#include <stdio.h>\n#include <limits.h>\n"
                            "int g, a[4][4] = {{1}}; struct S { int x, r[3]; } s[2] = {{0, {1}}};\n"
                            "int next(void) { g++; printf(\"next\"); return 0; }\n";

static void assert_replays(const Replay *replays)
{
    for (; replays->body; replays++) {
        const char *path = scratch_file("p.c", formatted("%sint main(void) { %s }", start, replays->body));
        Result fast = ALGOL60("", path), plain = ALGOL60("", "--no-fuse", path);

        assert_int_equal(fast.status, 1);
        assert_string_equal(fast.out, replays->output);
        assert_contains(fast.err, replays->fault);
        assert_string_equal(plain.out, fast.out);
        assert_string_equal(plain.err, fast.err);
    }
}

static void an_address_keeps_its_earlier_parts(void **state)
{
    static const Replay replays[] = {
        {"return *&a[g][next()] + INT_MAX;", "next", "'*&a[g][next()] + INT_MAX' does not fit"},
        {"return *&s[g].r[next()] + INT_MAX;", "next", "'*&s[g].r[next()] + INT_MAX' does not fit"},
        {"int i = 0; return *&a[i][i++] + INT_MAX;", "", "'*&a[i][i++] + INT_MAX' does not fit"},
        {"struct S *p = s; return *&p->r[p++, 0] + INT_MAX;", "", "+ INT_MAX' does not fit"},
        {"g = -1; int *p = &a[1 / g + 1][next() + INT_MAX + 1];", "next", "INT_MAX + 1' does not fit"},
        {0}};

    (void)state;
    assert_replays(replays);
}

static void a_row_of_variable_length_keeps_its_number(void **state)
{
    static const Replay replays[] = {
        {"int n = 2, i = 0, v[n][n]; v[1][0] = 0; return v[i][i++];", "", "reads 'v[0]' before"},
        {"int n = 2, i = 0, v[n][n]; v[0][0] = 1; v[1][0] = 0; return v[i][i++] + INT_MAX;", "",
         "'v[i][i++] + INT_MAX' does not fit"},
        {0}};

    (void)state;
    assert_replays(replays);
}

static void a_subscript_overflows_before_a_later_call(void **state)
{
    static const Replay replays[] = {
        {"int i = INT_MAX, *p = a[0]; p[i + 1] = next();", "", "'i + 1' does not fit"},
        {"int i = INT_MIN, *p = a[0]; p[i - 1] = next();", "", "'i - 1' does not fit"},
        {"int i = INT_MAX - 1, *p = a[0]; p[i + 1] = next();", "next", "'p[i + 1]' uses the address"},
        {0}};

    (void)state;
    assert_replays(replays);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_keeps_its_earlier_parts),
        cmocka_unit_test(a_row_of_variable_length_keeps_its_number),
        cmocka_unit_test(a_subscript_overflows_before_a_later_call),
    };

    return RUN_TESTS(tests);
}
