/* The fast tree chooses the forms that it should. With a file as its argument, this prints that file's tree:
 * each version of each body, with its nodes in the order in which they were built, from the last to the
 * first. */
#include <stdio.h>

#include "lang/languages.h"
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
    "procedure outer(row); integer array row; begin procedure inner; n := n * row[n]; inner end;"
    "procedure keep(v); integer v; n := v;"
    "procedure relay(v); integer v; bump(v);"
    "procedure double(v); v := v * 2;"
    "procedure clear(row); integer array row; row[1] := 0;"
    "procedure apply(f); real procedure f; x := f(y);"
    "real procedure half(v); value v; real v; half := v / 2;"
    "procedure link(q, k); value q, k; ref(node) q; integer k; q.key := k;";

typedef struct {
    const char *statement, *form;
} Choice;

static const Choice choices[] = {
    {"x := x * y + y", "real_add(place, product) -> stored"},
    {"x := x / 2 / y + y", "real_add(accumulator, place) -> stored"},
    {"i := a[i - 1] - j", "integer_subtract_from(place, vector) -> stored"},
    {"x := m[i, j] * m[j, i]", "real_multiply(accumulator, matrix) -> stored"},
    {"i := j - n * (j % n)", "written_remainder(place, place) -> stored"},
    {"i := mod(j, 10)", "written_remainder(place, place) -> stored"},
    {"i := a[a[j]]", "integer_load(fed vector) -> stored"},
    {"i := cube[i, j, n]", "element"},
    {"m[i, j] := m[j, i] := x", "real_store(accumulator, indirect)"},
    {"if a[i] < o then b := true", "integer_greater(place, vector)"},
    {"for i := 1 step 2 * j until n do b := true", "count"},
    {"for j := 1 step 1 until n do x := x + m[i, j]", "real_add(place, vector) -> stored"},
    {"for j := 1 step 1 until n do begin i := j; x := x + m[i, j] end", "real_add(place, matrix) -> stored"},
    {"for j := 1 step 1 until n do x := m[i, j] * m[j, i] + x", "sweep"},
    {"for j := n step i until 1 do begin a[j + 1] := a[j] end", "sweep"},
    {"goto s[a[i]]", "choose(vector)"},
    {"relay(a[i])", "integer_add(place, vector)"},
    {"double(x)", "real_multiply(place, place) -> stored"},
    {"clear(a)", "integer_store(place, vector)"},
    {"outer(a)", "integer_multiply(place, vector) -> stored"},
    {"apply(half)", "real_divide(place, place) -> stored"},
    {"keep(a[tick])", "call in thunk"},
    {"keep(tick)", "force"},
    {"bump(a[tick])", "force address"},
    {"p.next.key := j", "integer_store(place, fed attribute)"},
    {"p.key := tick", "assign nested"},
    {"i := p.size(j)", "dispatch"},
    {"link(p, tick)", "hold"},
    {"outreal(1, x * y + y)", "real_add(place, product)"},
    {"new node(i * j + n, p)", "integer_add(place, product)"},
};

static const char pascal_declarations[] =
    "type link = ^node; node = record key: integer; next: link end; point = record x, y: real end;"
    "var g: integer; p: link; a: array [1..9] of point; m: array [1..9, 1..9] of integer; s: set of 1..9;"
    "t: string[9];"
    "function dot(u, v: point): real; begin dot := u.x * v.x + u.y * v.y end;"
    "procedure bump(var v: integer); begin v := v + 1 end;"
    "procedure work(n: integer; var u: point); var i, j: integer; x: real; begin new(p);";

static const Choice pascal_choices[] = {
    {"i := n + g", "integer_add(place, marked) -> checked"},
    {"j := n; i := n * j", "integer_multiply(place, place) -> checked"},
    {"if g > 0 then j := 1; i := j * g", "integer_multiply(place, marked) -> checked"},
    {"if g > 0 then j := 1 else j := 2; i := j * g", "integer_multiply(place, place) -> checked"},
    {"x := u.x * u.x + u.y * u.y", "real_add(accumulator, product) -> checked"},
    {"x := dot(u, a[2])", "real_add(accumulator, product) -> checked"},
    {"j := n; x := a[j + 1].y", "real_load(item) -> stored"},
    {"m[i, j - 1] := g", "integer_store(place, grid)"},
    {"i := p^.next^.key", "integer_load(fed pointed) -> stored"},
    {"for i := n downto 1 do g := 0", "count"},
    {"case n of 1: g := 1; 3..9: g := 2 end", "choose(marked)"},
    {"case n of 1: g := 1; 9000: g := 2 end", "search"},
    {"s := s + [g]", "add_member(accumulator, place)"},
    {"t := t + 'x'", "append(accumulator, place)"},
    {"bump(p^.key)", "hold"},
};

static const char c_declarations[] =
    "struct node { int key; struct node *next; }; int total, a[9][9];"
    "void work(int i, unsigned w, double x, struct node *p, char *s) { int j;";

static const Choice c_choices[] = {
    {"j = i * i", "integer_multiply(place, place) -> checked"},
    {"if (i) j = 1; else j = 2; i -= j", "integer_subtract(place, place) -> checked"},
    {"if (i) j = 1; i -= j", "load bytes"},
    {"i = *&j", "load bytes"},
    {"w = w * 31", "wrapping_multiply(place, place) -> stored"},
    {"x = x * x + x", "real_add(place, product) -> stored"},
    {"while (p != p->next) p = p->next", "pointer_equal(place, accumulator)"},
    {"a[i][i + 1] += total", "store bytes"},
    {"*s++ = 0", "pointer_add(place, place) -> stored"},
    {"switch (i) { case 1: i = 2; }", "choose(place)"},
};

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* A guard has one in reserve, which does not count. */
static size_t plain_assignments(const char *tree)
{
    return occurrences(tree, "plain assignment") - occurrences(tree, "if assignable");
}

/* The statement adds its form to the program, and no assignment that only the plain tree makes. */
static void assert_form(Choice choice, const char *start, const char *end, Settings settings)
{
    const char *base = tree_of(formatted("%s %s", start, end), settings, false);
    const char *tree = tree_of(formatted("%s %s; %s", start, choice.statement, end), settings, false);
    const char *line = formatted("  %s\n", choice.form);

    if (occurrences(tree, line) <= occurrences(base, line) ||
        plain_assignments(tree) > plain_assignments(base))
        fail_msg("'%s' does not get '%s':\n%s", choice.statement, choice.form, tree);
}

static void each_kind_of_statement_gets_its_form(void **state)
{
    Settings pascal = {.language = language_named("pascal")}, c = {.language = language_named("c")};

    (void)state;
    settings_choose_language(&pascal, NULL);
    pascal.scheme = (Scheme){0};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        assert_form(choices[i], declarations, "one: two: end", (Settings){0});
    for (size_t i = 0; i < COUNT_OF(pascal_choices); i++)
        assert_form(pascal_choices[i], pascal_declarations, "end; begin end.", pascal);
    settings_choose_language(&c, NULL);
    for (size_t i = 0; i < COUNT_OF(c_choices); i++)
        assert_form(c_choices[i], c_declarations, "} int main(void) {}", c);
}

static void the_prompt_and_a_limit_keep_the_fast_tree(void **state)
{
    const char *program = file_text("examples/quicksort.alg", NULL);

    (void)state;
    assert_contains(tree_of(program, (Settings){0}, true), "quicksort, special");
    assert_contains(tree_of(program, (Settings){.max_steps = 1000}, false), "  steps\n");
    assert_contains(tree_of(formatted("%s i := mod(j, 10); one: two: end", declarations),
                            (Settings){.max_steps = 1000}, false),
                    "  integer_steps(accumulator) -> stored\n");
    assert_contains(
        tree_of(formatted("%s for j := 1 step 1 until n do a[j] := 0; one: two: end", declarations),
                (Settings){.max_steps = 1000}, false),
        "  sweep\n");
    assert_string_equal(tree_of(program, (Settings){.no_fuse = true}, false), "");
}

/* The branch of the switch polls, so its arms need no poll of their own. */
static void only_a_cycle_without_a_branch_gets_a_poll(void **state)
{
    const char *start =
        "begin integer i; switch s := a, b; next: goto s[i]; a: i := 2; goto next; b: i := 1;";

    (void)state;
    assert_int_equal(occurrences(tree_of(formatted("%s goto next end", start), (Settings){0}, false), "poll"),
                     0);
    assert_int_equal(occurrences(tree_of(formatted("%s goto b end", start), (Settings){0}, false), "poll"),
                     1);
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
        cmocka_unit_test(only_a_cycle_without_a_branch_gets_a_poll),
        cmocka_unit_test(the_versions_of_a_body_are_few),
        cmocka_unit_test(an_entry_builds_few_of_the_earlier_procedures_again),
    };

    if (argc < 2)
        return RUN_TESTS(tests);
    return fputs(tree_of(file_text(argv[1], NULL), (Settings){0}, false), stdout) == EOF;
}
