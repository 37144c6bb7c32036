/* The views as a user meets them: text, places, the call tree, -o, and options that do not go together. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

static const char fibonacci[] = "begin integer procedure fib(n); value n; integer n;\n"
                                "  fib := if n < 2 then n else fib(n - 1) + fib(n - 2);\n"
                                "\n"
                                "  outinteger(1, fib(3));\n"
                                "  if false then\n"
                                "    never: fib(0)\n"
                                "end\n";

static const char everything[] = "begin integer 计数; own real r; array 表[1:2];\n"
                                 "  procedure p(x); integer x;\n"
                                 "  begin integer i; procedure q; ;\n"
                                 "    for i := 1 step x until 1 do q\n"
                                 "  end;\n"
                                 "  p(计数 + 1)\n"
                                 "end\n";

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0, length = strlen(part);

    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

static void assert_refused(Result result, const char *message)
{
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out, "");
    assert_contains(result.err, message);
}

static void a_picture_shows_the_cells_with_sp_and_top(void **state)
{
    Result result = ALGOL60(fibonacci, "--stack-at=fib:1", "-");

    (void)state;
    assert_string_equal(result.out, "2 ");
    assert_contains(result.err, "<stdin>:1: the stack before fib, time 1; SP = 8, TOP = 17\n");
    assert_contains(result.err, "       +=================+========+ record fib, level 1, line 1\n"
                                "SP   8 | TOP             | --> 17 |\n"
                                "     9 | old SP          | ==> 0  | control link → program\n"
                                "    10 | return address  | line 4 |\n"
                                "    11 | global display  | --> 6  | → program\n"
                                "    12 | old TOP         | --> 7  |\n"
                                "    13 | parameter count | 1      |\n"
                                "    14 | n               | 3      | formal, by value\n"
                                "    15 | display[0]      | ..> 0  | → program\n"
                                "    16 | display[1]      | ..> 8  | → fib\n"
                                "TOP 17 | fib             | ?      | result\n");
}

static void chinese_labels_line_up(void **state)
{
    static const char *const terms[] = {"老SP",     "返回地址", "全局display地址", "老TOP",  "参数个数",
                                        "形式单元", "内情向量", "临时单元",        "分程序", "活动记录"};
    const char *picture = ALGOL60(everything, "--stack-at=q", "--labels=zh", "-").err;
    const char *layout = ALGOL60(everything, "--layout", "--labels=zh", "-").out;
    size_t columns[3] = {0}, bars = 0;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        assert_contains(picture, terms[i]);
        assert_contains(layout, terms[i]);
    }
    for (const char *line = picture, *at = picture; *at; at++) {
        if (*at == '\n')
            line = at + 1;
        if (*at != '|')
            continue;

        size_t column = string_width((String){line, (size_t)(at - line)});
        if (bars < COUNT_OF(columns))
            columns[bars] = column;
        assert_int_equal(column, columns[bars++ % COUNT_OF(columns)]);
    }
    assert_true(bars > 100);
}

static void access_links_take_the_place_of_the_display(void **state)
{
    const char *picture = ALGOL60(everything, "--stack-at=q", "--links=access", "-").err;

    (void)state;
    assert_lacks(picture, "display[");
    assert_int_equal(occurrences(picture, "access link"), 2);
    assert_contains(picture, "| access link     | ..> 16   | → p\n");
}

static void the_layout_tells_which_blocks_share_cells_and_runs_nothing(void **state)
{
    Result result =
        ALGOL60("begin begin real a; outstring(1, \"ran\") end;\nbegin real b; end end", "--layout", "-");

    (void)state;
    assert_int_equal(result.status, 0);
    assert_lacks(result.out, "ran");
    assert_contains(result.out, "record program, level 0, length L = 9\n");
    assert_contains(result.out, "  block 2, line 2, shares cells with block 1\n     7  TOP\n     8  b\n");
}

static void places_may_be_counted_and_repeated(void **state)
{
    const char *pictures = ALGOL60(fibonacci, "--stack-at=2:2", "--stack-at=4", "--stack-at=4:1", "-").err;

    (void)state;
    assert_int_equal(occurrences(ALGOL60(fibonacci, "--stack-at=fib", "-").err, "the stack before"), 5);
    assert_int_equal(occurrences(pictures, "the stack before"), 2);
    assert_contains(pictures, "the stack before line 2, time 2;");
    assert_contains(ALGOL60("begin 17: end", "--stack-at=17", "-").err, "the stack before 17, time 1;");
}

static void a_place_that_names_nothing_is_refused(void **state)
{
    (void)state;
    assert_contains(
        ALGOL60(fibonacci, "--stack-at=3", "-").err,
        "nothing is executed on that line, so line 4 is used\n<stdin>:4: the stack before line 4");
    assert_refused(ALGOL60(fibonacci, "--stack-at=99999999999999999999999", "-"), "try line 7");
    assert_refused(ALGOL60(fibonacci, "--stack-at=0", "-"), "try line 1");
    assert_refused(ALGOL60(fibonacci, "--stack-at=nevr", "-"), "did you mean 'never'?");
    assert_refused(ALGOL60(fibonacci, "--stack-at=2:0", "-"), "a count from 1");
    assert_refused(ALGOL60(fibonacci, "--stack-at=2:", "-"), "a count from 1");
    assert_refused(ALGOL60(fibonacci, "--stack-at=", "-"), "takes a line, label or procedure");
}

static void a_place_that_is_not_reached_gets_a_note(void **state)
{
    Result result = ALGOL60(fibonacci, "--stack-at=never", "--stack-at=fib:6", "-");

    (void)state;
    assert_int_equal(result.status, 0);
    assert_string_equal(result.err,
                        "algol60: note: --stack-at=never: the run never reached that place\n"
                        "algol60: note: --stack-at=fib:6: the run reached that place only 5 times\n");
}

static void the_call_tree_has_arguments_and_results(void **state)
{
    (void)state;
    assert_string_equal(ALGOL60(fibonacci, "--calls", "-").err, "program\n"
                                                                "  fib(3) = 2\n"
                                                                "    fib(2) = 1\n"
                                                                "      fib(1) = 1\n"
                                                                "      fib(0) = 0\n"
                                                                "    fib(1) = 1\n");
    assert_contains(
        ALGOL60(fibonacci, "--calls", "--format=json", "-").err,
        "{\"id\": 5, \"parent\": 1, \"depth\": 2, \"procedure\": \"fib\", \"line\": 2, \"sp\": 18, "
        "\"arguments\": [{\"formal\": \"n\", \"mode\": \"value\", \"actual\": \"n - 2\", \"value\": \"1\"}], "
        "\"end\": \"return\", \"result\": \"1\"}], \"omitted\": 0}\n");
    assert_contains(ALGOL60(fibonacci, "--calls", "--format=dot", "-").err,
                    "    n5 [label=\"fib(1) = 1\"];\n    n1 -> n5;\n}\n");
}

static void an_argument_is_a_value_only_if_it_was_copied_in(void **state)
{
    static const char program[] = "begin procedure p(a, b); real b; ; p(1 + 1, 1 / 2) end";

    (void)state;
    assert_contains(ALGOL60(program, "--calls", "-").err, "p(1 + 1, 1 / 2)\n");
    assert_contains(ALGOL60(program, "--calls", "--pass=value", "-").err, "p(2, 0.5)\n");
    assert_contains(ALGOL60(program, "--calls", "--pass=value-result", "-").err, "p(2, 0.5)\n");
}

static void a_programs_text_stays_text_in_a_graph(void **state)
{
    (void)state;
    assert_contains(
        ALGOL60("begin procedure p(s); string s; ; p(\"\\n&lt;\") end", "--calls", "--format=dot", "-").err,
        "[label=\"p(\\\"\\\\n&amp;lt;\\\")\"];");
}

static void jumps_and_faults_leave_their_mark_on_the_tree(void **state)
{
    const char *path = scratch_path("calls.txt");
    Result result = ALGOL60("begin procedure p(l); label l; q(l); procedure q(l); label l; goto l;\n"
                            "  procedure bad(n); integer n; n := 1 div 0;\n"
                            "  integer i; p(on); on: bad(i)\n"
                            "end\n",
                            "--calls", "-o", path, "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_string_equal(file_text(path, NULL), "program\n"
                                               "  p(on), left by goto on\n"
                                               "    q(l), left by goto on\n"
                                               "  bad(i), unfinished\n");
}

static void deep_recursions_give_views_of_bounded_size(void **state)
{
    static const char program[] =
        "begin procedure p(n); value n; integer n; if n > 1 then p(n - 1); p(20000); "
        "p(20000); p(20000) end";
    const char *picture = ALGOL60(program, "--stack-at=p:20000", "-").err;
    const char *tree = ALGOL60(program, "--calls", "-").err;

    (void)state;
    assert_contains(picture, ": 19989 records left out\n");
    assert_int_equal(occurrences(picture, "+ record "), 12);
    assert_contains(tree, " [20000] p(1)\n");
    assert_contains(tree, "… 10000 more calls\n");
    assert_true(strlen(tree) < 5000000);
}

static void endless_pictures_stop_at_a_limit(void **state)
{
    (void)state;
    skip_if_sampled();

    Result result =
        ALGOL60("begin integer i; procedure p; ; for i := 1 step 1 until 100000 do p; outinteger(1, 7) end",
                "--stack-at=p", "-o", "/dev/null", "-");
    assert_string_equal(result.out, "7 ");
    assert_contains(result.err, "of 100000 arrivals not drawn, since the pictures reached their limit");
}

static void a_block_of_many_variables_is_folded(void **state)
{
    char *program;
    size_t size;
    FILE *stream = open_memstream(&program, &size);

    (void)state;
    fputs("begin ", stream);
    for (int i = 0; i < 50000; i++)
        fprintf(stream, "real v%d; %s", i, i < 1000 ? formatted("array a%d[1:1]; ", i) : "");
    fputs("v49999 := 8; done: end", stream);
    fclose(stream);

    const char *picture = ALGOL60(program, "--stack-at=done", "-").err;
    free(program);
    assert_contains(picture, "| 49968 cells |");
    assert_contains(picture, "50007 | v49999          | 8 ");
    assert_contains(picture, "TOP 56007 | a999[1] ");
    assert_true(occurrences(picture, "\n") < 1000);
}

static void observing_does_not_change_what_the_examples_print(void **state)
{
    glob_t found;

    (void)state;
    assert_int_equal(glob("examples/*.alg", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i], *text = file_text(path, NULL);
        const char *last_line = formatted("--stack-at=%zu:1", occurrences(text, "\n"));
        Result plain = ALGOL60("", path), observed = ALGOL60("", "--calls", last_line, path);

        assert_int_equal(observed.status, plain.status);
        assert_string_equal(observed.out, plain.out);
    }
    globfree(&found);
}

static void a_view_file_is_written_whole_or_not_at_all(void **state)
{
    const char *path = scratch_file("view.txt", "before"), *source = scratch_file("source.alg", fibonacci);

    (void)state;
    assert_refused(ALGOL60("begin x := 1 end", "--calls", "-o", path, "-"), "error:");
    assert_refused(ALGOL60(fibonacci, "--stack-at=30", "-o", path, "-"), "error:");
    assert_string_equal(file_text(path, NULL), "before");
    assert_string_equal(ALGOL60(fibonacci, "--layout", "-o", path, "-").out, "");
    assert_contains(file_text(path, NULL), "record fib, level 1, length L = 10\n");
    assert_refused(ALGOL60("", "--calls", "-o", source, source), "would write over the program");
    assert_string_equal(file_text(source, NULL), fibonacci);
    assert_refused(ALGOL60(fibonacci, "--calls", "-o", "-", "-"), "-o needs the name of a file");
    assert_refused(ALGOL60(fibonacci, "--calls", "-o", "", "-"), "-o needs the name of a file");
    assert_int_equal(ALGOL60(fibonacci, "--calls", "-o", "/dev/full", "-").status, 1);
}

static void a_bad_path_is_a_failed_write_before_the_run(void **state)
{
    Result result = ALGOL60(fibonacci, "--calls", "-o", scratch_path("no/such"), "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err, "cannot write it");
}

static void a_view_joins_the_file_behind_standard_output(void **state)
{
    const char *log = scratch_file("log", "before\n");
    const char *script = "\"$0\" --calls -o /dev/stdout - >>\"$1\"";
    Result result = run_command("begin outstring(1, \"printed\\n\") end",
                                (const char *const[]){"/bin/sh", "-c", script, algol60_path(), log, NULL});

    (void)state;
    assert_int_equal(result.status, 0);
    assert_string_equal(file_text(log, NULL), "before\nprinted\nprogram\n");
}

static void a_picture_that_cannot_be_written_ends_the_run(void **state)
{
    Result result = ALGOL60("begin again: goto again end", "--stack-at=again", "-o", "/dev/full", "-");

    (void)state;
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "fault: cannot write the picture of the stack");
}

static void senseless_combinations_are_refused(void **state)
{
    (void)state;
    assert_refused(ALGOL60(fibonacci, "--layout", "--calls", "-"), "--layout cannot be used with --calls");
    assert_refused(ALGOL60(fibonacci, "--compare", "--trace", "-"), "--trace cannot be used with --compare");
    assert_refused(ALGOL60(fibonacci, "--layout", "-i", "-"), "at the prompt there is :layout");
    assert_refused(ALGOL60(fibonacci, "--calls"), "--calls needs the file of a program");
    assert_refused(ALGOL60(fibonacci, "--layout", "--format=dot", "-"),
                   "--layout takes --format=text|json|svg");
    assert_refused(ALGOL60(fibonacci, "--format=json", "-"), "--format needs a view");
    assert_refused(ALGOL60(fibonacci, "-o", scratch_path("x"), "-"), "-o needs a view");
}

static void the_help_fits_a_terminal(void **state)
{
    const char *help = ALGOL60("", "--help").out;

    (void)state;
    for (size_t length; *help; help += length + 1) {
        length = strcspn(help, "\n");
        assert_in_range(string_width((String){help, length}), 0, 80);
    }
}

static void the_manuals_example_is_what_the_program_prints(void **state)
{
    const char *manual = file_text("man/algol60-stack.7", NULL), *start = strstr(manual, "begin integer i;");
    const char *program = formatted("%.*s", (int)(strstr(start, ".Ed") - start), start);

    (void)state;
    assert_contains(manual, strstr(ALGOL60(program, "--layout", "-").out, "record fill"));
    assert_contains(manual, strstr(ALGOL60(program, "--stack-at=square:2", "-").err, ":2: the stack"));
    assert_contains(manual, strstr(ALGOL60(program, "--calls", "-").err, "program"));
}

static void an_svg_file_is_left_alone_if_nothing_is_drawn(void **state)
{
    const char *path = scratch_file("old.svg", "before");
    Result result = ALGOL60(fibonacci, "--stack-at=never", "--format=svg", "-o", path, "-");

    (void)state;
    assert_contains(result.err, "the run never reached that place");
    assert_string_equal(file_text(path, NULL), "before");
}

static void chinese_labels_leave_no_english_word(void **state)
{
    static const char program[] =
        "begin integer i; procedure p; ; for i := 1, 2 step i until 3 do begin integer k; p end end";
    const char *pictures[] = {ALGOL60(program, "--stack-at=p:1", "--labels=zh", "--blocks=records", "-").err,
                              ALGOL60(program, "--layout", "--labels=zh", "--blocks=records", "-").out};
    const char *const english[] = {"program", "none", "for element", "step", "block"};

    (void)state;
    for (size_t i = 0; i < 2; i++) {
        assert_contains(pictures[i], "主程序");
        assert_contains(pictures[i], "循环元素");
        for (size_t j = 0; j < sizeof english / sizeof *english; j++)
            assert_lacks(pictures[i], english[j]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_shows_the_cells_with_sp_and_top),
        cmocka_unit_test(chinese_labels_line_up),
        cmocka_unit_test(access_links_take_the_place_of_the_display),
        cmocka_unit_test(the_layout_tells_which_blocks_share_cells_and_runs_nothing),
        cmocka_unit_test(places_may_be_counted_and_repeated),
        cmocka_unit_test(a_place_that_names_nothing_is_refused),
        cmocka_unit_test(a_place_that_is_not_reached_gets_a_note),
        cmocka_unit_test(the_call_tree_has_arguments_and_results),
        cmocka_unit_test(an_argument_is_a_value_only_if_it_was_copied_in),
        cmocka_unit_test(a_programs_text_stays_text_in_a_graph),
        cmocka_unit_test(jumps_and_faults_leave_their_mark_on_the_tree),
        cmocka_unit_test(deep_recursions_give_views_of_bounded_size),
        cmocka_unit_test(endless_pictures_stop_at_a_limit),
        cmocka_unit_test(a_block_of_many_variables_is_folded),
        cmocka_unit_test(observing_does_not_change_what_the_examples_print),
        cmocka_unit_test(a_view_file_is_written_whole_or_not_at_all),
        cmocka_unit_test(a_bad_path_is_a_failed_write_before_the_run),
        cmocka_unit_test(a_view_joins_the_file_behind_standard_output),
        cmocka_unit_test(a_picture_that_cannot_be_written_ends_the_run),
        cmocka_unit_test(senseless_combinations_are_refused),
        cmocka_unit_test(the_help_fits_a_terminal),
        cmocka_unit_test(the_manuals_example_is_what_the_program_prints),
        cmocka_unit_test(an_svg_file_is_left_alone_if_nothing_is_drawn),
        cmocka_unit_test(chinese_labels_leave_no_english_word),
    };

    return RUN_TESTS(tests);
}
