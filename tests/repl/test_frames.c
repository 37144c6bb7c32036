/* Choosing a call at a stop, watching variables, and breakpoints with conditions. */
#include "support/command.h"
#include "support/testing.h"

static const char program[] = "begin\n"
                              "  integer i; integer array a[1:3];\n"
                              "  integer procedure depth(n); value n; integer n;\n"
                              "  begin integer t;\n"
                              "    integer procedure twice; twice := 2 * t;\n"
                              "    t := 10 * n;\n"
                              "    if n = 0 then depth := 0\n"
                              "    else depth := depth(n - 1) + twice\n"
                              "  end;\n"
                              "  procedure set(x, v); value v; integer x, v;\n"
                              "    x := v;\n"
                              "  i := 2; a[1] := depth(3);\n"
                              "  set(a[i], 7); set(i, 3); set(a[i], 0);\n"
                              "  outinteger(1, a[1])\n"
                              "end\n";

static Result debug_file(const char *name, const char *text, const char *commands, const char *option)
{
    return ALGOL60(commands, "--debug", option, scratch_file(name, text));
}

static Result debug(const char *commands)
{
    return debug_file("d.alg", program, commands, "--color=never");
}

static size_t times(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void expressions_use_the_chosen_call_under_every_scheme(void **state)
{
    static const char *const options[] = {"--record=display",       "--record=links",   "--record=pl0",
                                          "--record=ustc",          "--blocks=records", "--scope=dynamic",
                                          "--record=dragon-display"};

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        Result result = debug_file(
            "d.alg", program,
            "b 7 if n = 0\nc\nup 2\n1000 + n\n2000 + twice\nt := 100\ndown 9\n3000 + t\nc\n", options[i]);

        assert_string_equal(result.err, "");
        assert_contains(result.out, "\n1002\n2040\n");
        /* The calls above were not overwritten, and the changed t counts: 2 * (10 + 100 + 30). */
        assert_contains(result.out, "\n3000\n280 ");
    }
}

static void a_frame_is_shown_as_where_shows_it(void **state)
{
    Result result =
        debug("b depth(0)\nc\nframe 1\nlocals\nup 9\n:locals\nup\nframe 5\nframe x\nframe 0\ndown\n");

    (void)state;
    assert_contains(result.out, "#1  depth(n = 1) at ");
    assert_contains(result.out,
                    "^~~~~~~~~~~~\ninteger n = 1, called by value\ninteger t = 10\n#4  the program");
    assert_contains(result.out, "\ninteger i = 2\ninteger array a[1:3] = ?, ?, ?\n");
    assert_contains(result.err, "this is the program");
    assert_contains(result.err, "there is no call #5; the oldest is #4");
    assert_contains(result.err, "'x' is not a number");
    assert_contains(result.err, "this is the newest call");
}

static void list_finds_a_procedure_that_is_not_visible(void **state)
{
    (void)state;
    assert_contains(debug("list set\n").out,
                    "    10 |   procedure set(x, v); value v; integer x, v;\n    11 |     x := v;\n1");
    assert_contains(debug("l twice\n").out, "     5 |     integer procedure twice; twice := 2 * t;\n1");
}

static void finish_leaves_the_chosen_call(void **state)
{
    (void)state;
    assert_contains(debug("b depth(0)\nc\nup 2\nfinish\n500 + n\n").out, "\n503\n");
}

static void a_watch_sees_a_change_through_an_alias(void **state)
{
    Result result = debug("watch a[2]\nc\nbt\nc\n");

    (void)state;
    assert_contains(result.out, "watchpoint 1 on a[2]\na[2] changed from ? to 7\n");
    assert_contains(result.out, "d.alg:11:5: watchpoint 1 in set\n");
    assert_contains(result.out, "#0  set(x → a[i], v = 7)");
    assert_int_equal(times(result.out, "changed"), 1);
}

static void a_watch_sees_a_copy_back_and_a_read(void **state)
{
    const char *text = "begin integer i, j;\n  procedure p(x); integer x; x := x + 1;\n"
                       "  i := 1; p(i); ininteger(0, i); j := i end\n";

    (void)state;
    assert_contains(debug_file("d.alg", text, "n\nwatch i\nc\nc\n9\nc\n", "--pass=value-result").out,
                    "i changed from 1 to 2\n");
    assert_contains(debug_file("d.alg", text, "n\nn\nwatch i\nc\n9\nc\n", "--pass=name").out,
                    "i changed from 2 to 9\n");
}

static void a_watch_takes_an_array_and_a_condition(void **state)
{
    Result result = debug("n\nn\nwatch a\nwatch i if i > 5\ni := 2\nc\nc\nc\nc\n");

    (void)state;
    assert_contains(result.out, "a[1] changed from ? to 120\n");
    assert_contains(result.out, "a[2] changed from ? to 7\n");
    assert_contains(result.out, "a[3] changed from ? to 0\n");
    assert_int_equal(times(result.out, "changed"), 3);
}

static void a_watch_ends_with_its_variable(void **state)
{
    Result result = debug("b 6 if n = 2\nc\nwatch t\nc\nc\n");
    Result block = debug_file(
        "d.alg", "begin integer i;\n begin integer u;\n u := 1 end;\n begin integer v; v := 5 end\nend\n",
        "watch u\nc\nc\n", "--color=never");

    (void)state;
    assert_contains(result.out, "t changed from ? to 20\n");
    assert_int_equal(times(result.out, "changed"), 1);
    assert_contains(result.out, "watchpoint 2 is deleted, because t is gone\n");
    assert_int_equal(times(block.out, "changed"), 1);
    assert_contains(block.out, "because u is gone");
}

static void a_watch_follows_an_object_that_moves(void **state)
{
    static const char *const collectors[] = {"--collect=compact", "--collect=copy", "--collect=mark-sweep"};
    const char *text =
        "begin class node(key); integer key;;\n  ref(node) p, q;\n"
        "  q :- new node(0); p :- new node(1); q :- p;\n"
        "  collect;\n  q.key := 2; p :- q :- none;\n  collect; p :- new node(3); p :- new node(4) end\n";

    (void)state;
    for (size_t i = 0; i < sizeof collectors / sizeof *collectors; i++) {
        Result result = debug_file("d.alg", text, "b 4\nc\nwatch p.key\nc\nc\nc\n", collectors[i]);

        assert_contains(result.out, "p.key changed from 1 to 2\n");
        assert_int_equal(times(result.out, "changed"), 1);
        assert_contains(result.out, "because p.key is gone");
    }
}

static void a_watch_at_the_prompt_lasts_over_entries(void **state)
{
    Result result = ALGOL60("integer i; i := 1\n:watch i\nprocedure bump(x); x := x + 1\nbump(i)\nc\n"
                            "integer j; j := 4\nbump(i)\nc\n:delete 1\nbump(i); i\n",
                            "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "i changed from 1 to 2\n");
    assert_contains(result.out, "i changed from 2 to 3\n");
    assert_int_equal(times(result.out, "changed"), 2);
}

static void only_a_small_variable_can_be_watched(void **state)
{
    Result result =
        ALGOL60("integer i; real array big[1:5000]; procedure p; i := 1\n"
                ":watch i + 1\n:watch big\n:watch p\n:watch i := 2\n:watch nothing\n:watch i if\n:break\ni\n",
                "--color=never");

    (void)state;
    assert_contains(result.err, "'i + 1' is not a variable");
    assert_contains(result.err, "'big' has more than 1000 cells");
    assert_contains(result.err, "an expression is needed here");
    assert_contains(result.err, "'nothing' is not declared");
    assert_contains(result.err, "a condition must follow");
    assert_string_equal(result.out, "there are no breakpoints\n0\n");
}

static void a_condition_is_tested_at_each_arrival(void **state)
{
    Result result =
        debug("b depth if n < 2 & i = 2\nb return set if v = 3\nc\nn + 100\nc\nn + 200\nc\ni + 300\nc\n");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "breakpoint 1 at depth if n < 2 & i = 2\n");
    assert_contains(result.out, "\n101\n");
    assert_contains(result.out, "\n200\n");
    assert_contains(result.out, "\n303\n120 ");
}

static void a_wrong_condition_stops_the_run_and_can_be_changed(void **state)
{
    Result result =
        debug("b 7 if m = 1\nc\nn + 100\ncondition 1 n = 1\nc\nn + 200\ncondition 1\nc\nn + 300\n");

    (void)state;
    assert_contains(result.err, "'m' is not declared");
    assert_contains(result.err, "the condition of breakpoint 1 gives no truth value");
    assert_contains(result.out, "\n103\n");
    assert_contains(result.out, "\n201\n");
    assert_contains(result.out, "\n300\n");
    assert_contains(debug("b 7 if 0.5\nc\n").err, "no truth value");
}

static void the_words_of_gdb_work_and_old_short_names_keep_their_meaning(void **state)
{
    Result result =
        debug("break 7 if n = 1\ncont\ninfo locals\ninfo args\ninfo b\nf 1\ninfo frame\nd 1\ni b\nfin\n");

    (void)state;
    assert_contains(result.out, "integer t = 10\ninteger n = 1, called by value\nbreakpoint 1 at ");
    assert_int_equal(times(result.out, "#1  depth(n = 2)"), 2);
    assert_contains(result.out, "stopped after the call in depth");
    assert_contains(debug("b set\nc\n:w\n").out, "#1  the program");
    assert_contains(debug("b set\nc\n:f\n").out, "stopped after the call");
    assert_contains(debug("b set\n:d\n:b\n").out, "there are no breakpoints");
    assert_contains(debug(":lo x\n").err, ":load has to wait");
}

static void the_same_commands_work_in_pascal(void **state)
{
    const char *text = "program p; type colour = (red, green); node = record key: integer end;\n"
                       "var head: ^node; grid: array[1..40, colour] of integer;\n"
                       "procedure add(var sum: integer; n: integer);\n"
                       "begin\n"
                       "  if n > 1 then add(sum, n - 1) else sum := sum + 7\n"
                       "end;\n"
                       "begin new(head); head^.key := 1; grid[30, green] := 2;\n"
                       "  add(head^.key, 3); add(grid[30, green], 1); dispose(head)\n"
                       "end.\n";
    Result result =
        debug_file("d.pas", text,
                   "b add if n = 1\nc\nup\nn * 100\n:type head^\nwatch HEAD^.key\nwatch grid\nd 1\nc\nc\nc\n",
                   "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\n200\nnode\n");
    assert_contains(result.out, "HEAD^.key changed from 1 to 8\n");
    assert_contains(result.out, "grid[30][green] changed from 2 to 9\n");
    assert_contains(result.out, "because HEAD^.key is gone");
}

static void the_same_commands_work_in_pl0(void **state)
{
    const char *text =
        "var n, f;\nprocedure fact;\n  var k;\nbegin\n  k := n; n := n - 1;\n"
        "  if n > 0 then call fact;\n  f := f * k\nend;\nbegin n := 4; f := 1; call fact; ! f end.\n";
    Result result = debug_file("d.pl0", text, "b 6 if k = 2\nc\nup\nlocals\nk + 100\nwatch f\nc\nlist fact\n",
                               "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "k = 3\n103\n");
    assert_contains(result.out, "f changed from 1 to 2\n");
    assert_contains(result.out, "    2 | procedure fact;\n");
    assert_contains(result.out, "→    7 |   f := f * k\n     8 | end;\n24");
}

static void a_word_before_a_place_is_a_command(void **state)
{
    const char *text = "var b; procedure p; procedure inner; b := b + 1; call inner;\n"
                       "begin b := 5; call p end.\n";
    Result result =
        debug_file("w.pl0", text, "b inner\nb return inner\nc\nb + 100\nc\nb + 200\n", "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\n105\n");
    assert_contains(result.out, "\n206\n");
}

static void a_watch_follows_an_object_that_an_entry_at_a_stop_moves(void **state)
{
    static const char *const options[] = {"--collect=copy", "--collect=compact"};
    const char *text = "begin class node; begin integer key; end; ref(node) p;\n"
                       "  p :- new node; p :- new node; p.key := 1;\n"
                       "  p.key := 2\n"
                       "end\n";

    (void)state;
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        Result result = debug_file("h.alg", text, "b 3\nc\nwatch p.key\ncollect\nc\n", options[i]);

        assert_contains(result.out, "p.key changed from 1 to 2");
        assert_contains(
            debug_file("h.alg", text, "b 3\nc\nwatch p.key\np :- new node; collect\nc\n", options[i]).out,
            "p.key is gone");
    }
}

static void a_fault_in_an_entry_names_only_the_calls_that_it_made(void **state)
{
    Result result = debug("break 7\nc\n1 % 0\nset(a[9], 1)\n");

    (void)state;
    assert_contains(result.err, "fault: division by zero");
    assert_contains(result.err, "in 'set', called here");
    assert_lacks(result.err, "in 'entry'");
    assert_lacks(result.err, "in 'depth'");
}

static void gdbs_short_words_set_a_condition(void **state)
{
    (void)state;
    assert_contains(debug("br 7\ncond 1 n = 1\nc\nbt\n").out, "#0  depth(n = 1)");
}

static void a_mistake_in_a_condition_is_reported_before_the_run_goes_on(void **state)
{
    (void)state;
    assert_contains(debug("b 7 if m = 1\nq\n").err, "'m' is not declared");
    assert_contains(debug("b depth if n >\nq\n").out, "its condition has a mistake; ':condition 1");
    assert_contains(debug("b 7\ncond 1 v = 1\nq\n").err, "'v' is not declared");
    assert_string_equal(debug("b 7 if t = 10 * n\nb return set if x = v\ncond 1 twice > i\nq\n").err, "");
    assert_contains(ALGOL60("procedure f(n); integer n; ;\n:break f if m > 1\n", "--color=never").err,
                    "'m' is not declared");
}

static void p_prints_in_c_although_a_variable_has_that_name(void **state)
{
    const char *text = "int main(void) {\n"
                       "    int p = 100, x = 7, *q = &x;\n"
                       "    return p + *q - 107;\n"
                       "}\n";
    Result result = debug_file("d.c", text, "b 3 if *q == 7\nc\np *q\np -x\np sizeof x\np * x\np-x\nq\n",
                               "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\n7\n-7\n4\n700\n93\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_use_the_chosen_call_under_every_scheme),
        cmocka_unit_test(a_frame_is_shown_as_where_shows_it),
        cmocka_unit_test(list_finds_a_procedure_that_is_not_visible),
        cmocka_unit_test(finish_leaves_the_chosen_call),
        cmocka_unit_test(a_watch_sees_a_change_through_an_alias),
        cmocka_unit_test(a_watch_sees_a_copy_back_and_a_read),
        cmocka_unit_test(a_watch_takes_an_array_and_a_condition),
        cmocka_unit_test(a_watch_ends_with_its_variable),
        cmocka_unit_test(a_watch_follows_an_object_that_moves),
        cmocka_unit_test(a_watch_at_the_prompt_lasts_over_entries),
        cmocka_unit_test(only_a_small_variable_can_be_watched),
        cmocka_unit_test(a_condition_is_tested_at_each_arrival),
        cmocka_unit_test(a_wrong_condition_stops_the_run_and_can_be_changed),
        cmocka_unit_test(the_words_of_gdb_work_and_old_short_names_keep_their_meaning),
        cmocka_unit_test(the_same_commands_work_in_pascal),
        cmocka_unit_test(the_same_commands_work_in_pl0),
        cmocka_unit_test(a_word_before_a_place_is_a_command),
        cmocka_unit_test(a_watch_follows_an_object_that_an_entry_at_a_stop_moves),
        cmocka_unit_test(a_fault_in_an_entry_names_only_the_calls_that_it_made),
        cmocka_unit_test(a_mistake_in_a_condition_is_reported_before_the_run_goes_on),
        cmocka_unit_test(p_prints_in_c_although_a_variable_has_that_name),
        cmocka_unit_test(gdbs_short_words_set_a_condition),
    };

    return RUN_TESTS(tests);
}
