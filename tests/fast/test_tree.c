/* The fast tree chooses the forms that it should. With a file as its argument, this prints that file's tree:
 * each version of each body, with its nodes in the order in which they were built, from the last to the
 * first. */
#include <stdio.h>

#include "session/session.h"
#include "support/command.h"
#include "support/testing.h"

static Memory memory;
static Arena arena = {.memory = &memory};

static void ignore_start(void *context, const WatchedRun *run)
{
    (void)context, (void)run;
}

static const char *tree_of(const char *program, Settings settings, bool keeps)
{
    Text listing = {.arena = &arena};
    Session *session = session_new(&settings, (Host){0}, NULL, NULL);
    Input input = {.name = "tree.alg", .text = string_of(program)};

    assert_non_null(session);
    session->fast_listing = &listing;
    assert_int_equal(session_run(session, &(Request){&input, 1, .keeps = keeps, .only_checks = true,
                                                     .watcher.start = ignore_start}),
                     OUTCOME_DONE);
    session_free(session);
    return text_chars(&listing);
}

static const char declarations[] =
    "begin class node(key, next); integer key; ref(node) next; virtual: integer procedure size;"
    "  begin integer array marks[1:3]; integer procedure size(n); value n; integer n; size := n; end;"
    "integer i, j, n; real x, y; Boolean b; ref(node) p; own integer o;"
    "integer array a[1:9], cube[1:2, 1:2, 1:2]; real array m[1:9, 1:9]; switch s := one, two;"
    "integer procedure mod(a, b); integer a, b; mod := a - a % b * b;"
    "integer procedure tick; tick := n := n + 1;"
    "procedure bump(v); integer v; v := v + 1;"
    "procedure relay(v); integer v; bump(v);"
    "procedure double(v); v := v * 2;"
    "procedure clear(row); integer array row; row[1] := 0;"
    "procedure apply(f); real procedure f; x := f(y);"
    "real procedure half(v); value v; real v; half := v / 2;"
    "procedure link(q, k); value q, k; ref(node) q; integer k; q.key := k;";

static const struct {
    const char *statement, *form;
} choices[] = {
    {"x := x * y + y", "real_add(product, place) -> place"},
    {"a[i + 1] := a[i - 1] + j", "integer_add(vector, place) -> vector"},
    {"x := x + m[i, j] * m[j, i]", "real_add_product(matrix, matrix) -> place"},
    {"x := m[i, j] * m[j, i] + x", "real_add_product(matrix, matrix) -> place"},
    {"i := j - n * (j % n)", "integer_remainder(place, place) -> place"},
    {"i := mod(j, 10)", "integer_remainder(place, place) -> place"},
    {"i := a[i + j]", "element_1(sum) -> place"},
    {"i := cube[i, j, n]", "element_n"},
    {"m[i, j] := m[j, i] := x", "real_relay(place) -> matrix"},
    {"if a[i] < o then b := true", "integer_less(vector, place) -> branch"},
    {"for i := 1 step 2 * j until n do b := true", "loop"},
    {"goto s[i]", "choose"},
    {"relay(a[i])", "integer_add(vector, place) -> vector"},
    {"double(x)", "real_multiply(place, place) -> place"},
    {"clear(a)", "integer_copy(place) -> vector"},
    {"apply(half)", "real_divide(place, place) -> place"},
    {"bump(a[tick])", "call in thunk"},
    {"p.next.key := p.marks[i]", "attribute(node) -> address"},
    {"p.key := tick", "assign held"},
    {"i := p.size(j)", "dispatch"},
    {"link(p, tick)", "hold"},
};

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void each_kind_of_statement_gets_its_form(void **state)
{
    const char *base = tree_of(formatted("%s one: two: end", declarations), (Settings){0}, false);

    (void)state;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const char *program = formatted("%s %s; one: two: end", declarations, choices[i].statement);
        const char *tree = tree_of(program, (Settings){0}, false),
                   *line = formatted("  %s\n", choices[i].form);

        if (occurrences(tree, line) <= occurrences(base, line) ||
            occurrences(tree, "plain call") > occurrences(base, "plain call"))
            fail_msg("'%s' does not get '%s':\n%s", choices[i].statement, choices[i].form, tree);
    }
}

static void the_prompt_and_a_limit_keep_the_fast_tree(void **state)
{
    const char *program = file_text("examples/quicksort.alg", NULL);

    (void)state;
    assert_contains(tree_of(program, (Settings){0}, true), "quicksort, special");
    assert_contains(tree_of(program, (Settings){.max_steps = 1000}, false), "  steps\n");
    assert_string_equal(tree_of(program, (Settings){.no_fuse = true}, false), "");
}

/* Each of 2,000 calls has another actual, which would be a version of its own. */
static void the_versions_of_a_body_are_few(void **state)
{
    Text program = {.arena = &arena};

    (void)state;
    text_add(&program, "begin integer i, n; procedure add(v); integer v; n := n + v;");
    for (int i = 0; i < 2000; i++)
        text_format(&program, "add(i + %d);", i);
    text_add(&program, "end");
    assert_in_range(occurrences(tree_of(text_chars(&program), (Settings){0}, false), "add, special"), 1, 32);
}

static void an_entry_builds_few_of_the_earlier_procedures_again(void **state)
{
    Text listing = {.arena = &arena};
    Session *session = session_new(&(Settings){0}, (Host){0}, NULL, NULL);

    (void)state;
    for (int i = 0; i <= 200; i++) {
        const char *text = i == 0    ? "integer i; procedure p0(x); integer x; x := 1"
                           : i < 200 ? formatted("procedure p%d(x); integer x; p%d(x)", i, i - 1)
                                     : "p199(i)";
        Input entry = {.name = "entry", .text = string_of(text)};

        session->fast_listing = i == 200 ? &listing : NULL;
        assert_int_equal(session_run(session, &(Request){&entry, 1, .is_entry = true, .keeps = true}),
                         OUTCOME_DONE);
    }
    session_free(session);
    assert_in_range(occurrences(text_chars(&listing), ", special"), 1, 32);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_statement_gets_its_form),
        cmocka_unit_test(the_prompt_and_a_limit_keep_the_fast_tree),
        cmocka_unit_test(the_versions_of_a_body_are_few),
        cmocka_unit_test(an_entry_builds_few_of_the_earlier_procedures_again),
    };

    if (argc < 2)
        return RUN_TESTS(tests);
    return fputs(tree_of(file_text(argv[1], NULL), (Settings){0}, false), stdout) == EOF;
}
