/* The table of options: what it offers is taken, and what can have no effect is refused. */
#include <stdlib.h>

#include "base/attributes.h"
#include "support/command.h"
#include "support/testing.h"

static const char program[] =
    "begin integer i; procedure p(x); integer x; x := x + 1; i := 1; p(i); outinteger(1, i) end";

static Result run(const char *options)
{
    return run_command(
        program, (const char *const[]){"sh", "-c", formatted("\"$0\" %s -", options), algol60_path(), NULL});
}

static void every_listed_value_is_taken(void **state)
{
    char *list = strdup(ALGOL60("", "--list-options").out), *rest_of_list, *rest_of_line;
    size_t count = 0;

    (void)state;
    for (char *line = strtok_r(list, "\n", &rest_of_list); line; line = strtok_r(NULL, "\n", &rest_of_list)) {
        const char *option = strtok_r(line, "= ", &rest_of_line);

        for (const char *value; (value = strtok_r(NULL, " ", &rest_of_line)); count++)
            assert_string_equal(ALGOL60("", formatted("%s=%s", option, value), "--version").err, "");
    }
    free(list);
    assert_true(count > 90);
}

static void both_manuals_describe_every_option(void **state)
{
    const char *manuals[] = {file_text("man/algol60.1", NULL), file_text("man/zh_CN/algol60.1", NULL)};

    (void)state;
    for (const char *line = ALGOL60("", "--list-options").out; *line; line = strchr(line, '\n') + 1) {
        const char *entry = formatted("Fl %.*s", (int)strcspn(line + 1, "= \n"), line + 1);

        for (size_t i = 0; i < COUNT_OF(manuals); i++) {
            if (!strstr(manuals[i], entry))
                fail_msg("the %s algol60.1 has no \"%s\"", i ? "Chinese" : "English", entry);
        }
    }
}

static void the_help_leaves_out_the_options_that_test_the_interpreter(void **state)
{
    const char *help = ALGOL60("", "--help").out;

    (void)state;
    assert_contains(help, "\nRun a program that you do not trust\n  --max-memory=SIZE ");
    assert_lacks(help, "--no-fuse");
    assert_lacks(help, "--stress-heap");
    assert_string_equal(run("--no-fuse --stress-heap").out, "2 ");
}

static void the_name_of_an_option_compares_all_its_values(void **state)
{
    static const char *const lists[][2] = {
        {"pass", "name,value,reference,value-result,result,need,macro"},
        {"scope", "static,dynamic"},
        {"binding", "deep,shallow"},
        {"storage", "stack,static-storage,heap"},
        {"fit", "first,next,best,worst"},
        {"collect", "none,count,mark-sweep,compact,copy"},
        {"value,scope,name", "value,name,static,dynamic"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        Result whole = run(formatted("--format=json --compare=%s", lists[i][0]));

        assert_int_equal(whole.status, 0);
        assert_string_equal(whole.out, run(formatted("--format=json --compare=%s", lists[i][1])).out);
    }
}

static void counts_take_the_units_of_sizes(void **state)
{
    (void)state;
    assert_contains(ALGOL60("begin l: goto l end", "--max-steps=2K", "-").err, "limit of 2048 steps");
    assert_contains(ALGOL60("begin l: goto l end", "--max-steps=1M", "-").err, "limit of 1048576 steps");
    assert_string_equal(run("--heap=1k,1M --min-chunk=1K").out, "2 ");
    assert_contains(run("--heap=2G").err, "up to 2^30");
    assert_contains(run("--max-steps=99999999999T").err, "--max-steps takes a positive whole number");
    assert_contains(run("--max-steps=M").err, "--max-steps takes a positive whole number");
}

static void an_option_with_no_effect_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"--binding=shallow", "--binding needs --scope=dynamic"},
        {"--binding=shallow --compare", "--binding needs --scope=dynamic"},
        {"--record=links --links=display --stack-at=p", "such as --record=display"},
        {"--record=simple --links=access --stack-at=p", "such as --record=links"},
        {"--storage=static --links=access --layout", "such as --record=links"},
        {"--unchecked", "--unchecked needs a program in Pascal or C"},
        {"--heap=20 --quadruples", "--heap needs a run"},
        {"--fit=best --quadruples", "--fit needs a run"},
        {"--split=high --quadruples", "--split needs a run"},
        {"--collect=copy --quadruples", "--collect needs a run"},
        {"--objects=A --quadruples", "--objects needs a run"},
        {"--levels=1", "--levels needs a view"},
        {"--links=access", "--links needs a picture"},
        {"--compare=static,stack", "write stack,static-storage"},
        {"--compare=stack,static", "write stack,static-storage"},
        {"--pass=need --compare=name,value", "--pass=need has no effect"},
        {"--scope=dynamic --compare=static,name,value", "--scope=dynamic has no effect"},
        {"--fit=worst --compare=first,best", "--fit=worst has no effect"},
        {"--fit=fixed:4 --min-chunk=2", "--min-chunk needs a fit that splits"},
        {"--grow=up --calls", "--grow needs a picture: --stack-at, --layout or --html"},
        {"--blank=access --stack-at=p", "--blank needs a record that has access links"},
        {"--show=control,display --record=links --stack-at=p", "--show needs a record that has a display"},
        {"--show=search --stack-at=p", "--show needs --scope=dynamic"},
        {"--labels=zh --trace", "--language chooses the language of everything else"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = run(cases[i][0]);

        assert_contains(result.err, cases[i][1]);
        assert_string_equal(result.out, "");
        assert_int_equal(result.status, 2);
    }
}

static void an_option_that_some_run_uses_is_taken(void **state)
{
    static const char *const cases[] = {
        "--binding=deep",
        "--blank=access --links=access --stack-at=p",
        "--blank=access,display --compare=links,display --stack-at=p",
        "--show=links --record=simple --stack-at=p",
        "--binding=shallow --scope=dynamic",
        "--binding=shallow --compare=scope",
        "--binding=shallow -i",
        "--scope=dynamic --compare=deep,shallow",
        "--pass=var --compare",
        "--storage=static --compare=storage",
        "--record=links --links=access --stack-at=p",
        "--record=display --links=access --stack-at=p",
        "--fit=fixed:4 --min-chunk=2 --compare=first,fixed:4",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result = run(cases[i]);

        assert_lacks(result.err, "error");
        assert_int_equal(result.status, 0);
    }
}

static void a_list_may_have_the_commas_of_a_chinese_keyboard(void **state)
{
    (void)state;
    assert_string_equal(run("--pass=传名，x＝传值").out, "1 ");
    assert_string_equal(run("--compare=传名、传值").out, run("--compare=name,value").out);
    assert_string_equal(ALGOL60("class c;; ref(c) r; r :- new c\nnew c\n", "--objects=甲，乙").out,
                        "c 乙 at H1\n");
    assert_string_equal(ALGOL60(":set show links，formals\n:set show\n", "--color=never").out,
                        "show links,formals\n");
    assert_string_equal(ALGOL60("", "-e", "outstring(1, \"，\")").out, "，");
}

static void a_comparison_does_not_blame_a_clause_for_the_list_of_pass(void **state)
{
    const char *table = run("--pass=x=value --compare").out;

    (void)state;
    assert_contains(table, "A formal that --pass names has that mode in every run.");
    assert_lacks(table, "clause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_value_is_taken),
        cmocka_unit_test(both_manuals_describe_every_option),
        cmocka_unit_test(the_help_leaves_out_the_options_that_test_the_interpreter),
        cmocka_unit_test(the_name_of_an_option_compares_all_its_values),
        cmocka_unit_test(counts_take_the_units_of_sizes),
        cmocka_unit_test(an_option_with_no_effect_is_refused),
        cmocka_unit_test(an_option_that_some_run_uses_is_taken),
        cmocka_unit_test(a_list_may_have_the_commas_of_a_chinese_keyboard),
        cmocka_unit_test(a_comparison_does_not_blame_a_clause_for_the_list_of_pass),
    };

    return RUN_TESTS(tests);
}
