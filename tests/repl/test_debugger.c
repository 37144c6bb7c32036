/* The debugger, with commands from a pipe. */
#include "support/command.h"
#include "support/testing.h"

static const char program[] = "begin\n"
                              "  integer i; integer array a[1:3];\n"
                              "  own integer calls;\n"
                              "  integer procedure fib(n); value n; integer n;\n"
                              "    fib := if n < 2 then n else fib(n - 1) + fib(n - 2);\n"
                              "  procedure swap(x, y); integer x, y;\n"
                              "  begin integer t;\n"
                              "    t := x; x := y;\n"
                              "    y := t\n"
                              "  end;\n"
                              "  i := 1; a[1] := fib(3);\n"
                              "  swap(i, a[i]);\n"
                              "L: outinteger(1, 100 * a[1] + 10 * a[2] + i)\n"
                              "end\n";

static Result debug_text(const char *text, const char *commands, const char *option)
{
    return ALGOL60(commands, "--debug", option, scratch_file("d.alg", text));
}

static Result debug(const char *commands)
{
    return debug_text(program, commands, "--links=display");
}

/* The places at which the run stopped, as "LINE:COLUMN " for each. */
static const char *stops(Result result)
{
    const char *found = "";

    for (const char *place = result.out; (place = strstr(place, "d.alg:"));) {
        place += strlen("d.alg:");

        size_t length = strspn(place, "0123456789:");
        if (place[length - 1] == ':')
            found = formatted("%s%.*s ", found, (int)length - 1, place);
    }
    return found;
}

static void without_commands_the_program_runs_to_its_end(void **state)
{
    Result result = debug("");

    (void)state;
    assert_string_equal(stops(result), "2:28 ");
    assert_contains(result.out, "\n212 ");
    assert_int_equal(result.status, 0);
    result = debug("quit\n");
    assert_lacks(result.out, "212");
    assert_int_equal(result.status, 0);
}

static void next_goes_over_calls_and_thunks(void **state)
{
    (void)state;
    assert_string_equal(stops(debug("next\n:next\nn\n:n\nnext\nnext\n")), "2:28 11:3 11:11 12:3 13:4 14:1 ");
    assert_string_equal(stops(debug("break 8\ncontinue\nnext\nnext\nnext\nnext\n")),
                        "2:28 8:5 8:13 9:5 10:3 13:4 ");
    /* The second call of fib gets the same SP as the first. */
    assert_string_equal(stops(debug("break fib:2\ncontinue\nnext\n")), "2:28 5:5 12:3 ");
}

static void step_goes_into_calls_and_thunks(void **state)
{
    Result result = debug("break 12\ncontinue\nstep\nstep\nstep\nstep\nstep\nwhere\nt\nstep\n");

    (void)state;
    assert_string_equal(stops(result), "2:28 12:3 8:5 12:8 8:13 12:8 12:11 9:5 ");
    assert_contains(result.out, "stopped in the thunk for y\n");
    assert_contains(result.out, "#0  the thunk for y, a[i] at ");
    assert_contains(result.out, "#1  swap(x → i, y → a[i]) at ");
    assert_contains(result.out, "the thunk for y gives 2\n");
    /* A thunk sees the names of the caller. */
    assert_contains(result.err, "'t' is not declared");
}

static void finish_stops_in_the_caller_and_keeps_the_result(void **state)
{
    Result result = debug("break fib:2\ncontinue\nn\nfinish\n1000 * n + fib(10)\nfinish\n");

    (void)state;
    assert_string_equal(stops(result), "2:28 5:5 5:33 11:19 ");
    assert_contains(result.out, "\n2\nfib returns 1\n");
    assert_contains(result.out, "\n3055\nfib returns 2\n");
    assert_contains(result.out, "\n212 ");
    result = debug("break swap\ncontinue\nstep\nfinish\nx\n");
    assert_string_equal(stops(result), "2:28 8:5 12:8 8:10 ");
    assert_contains(result.out, "^\n1\n212 ");
}

static void finish_returns_into_a_thunk_or_an_actual(void **state)
{
    const char *text = "begin integer procedure f; f := 1;\n"
                       "  procedure byname(x); integer x; print(x);\n"
                       "  procedure byvalue(u, v); value u, v; integer u, v; print(u + v);\n"
                       "  procedure outer(k); value k; integer k;\n"
                       "  begin byname(k + f); byvalue(k, f) end;\n"
                       "  outer(70)\n"
                       "end\n";
    Result result = debug_text(text, "break f\nc\nfinish\nk + f + 100\nc\nfinish\nk + f + 200\n", "--strict");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "\n171\nx = 71\n");
    assert_contains(result.out, "\n271\n71\n");
}

static void a_jump_out_ends_a_finish(void **state)
{
    const char *text = "begin procedure p; goto L;\n  p;\n  print(1);\nL: print(2)\nend\n";

    (void)state;
    assert_string_equal(stops(debug_text(text, "step\nfinish\n", "--strict")), "2:3 1:20 4:4 ");
}

static void breakpoints_by_line_label_procedure_and_visit(void **state)
{
    Result result =
        debug("b 6\nbreak L\nbreak fib:4\nbreak d.alg:9\nbreak 5\ndelete 5\nbreak\nc\nn\nc\nc\nc\nc\n");

    (void)state;
    assert_string_equal(stops(result), "2:28 5:5 7:3 9:5 13:4 ");
    assert_contains(result.out, "breakpoint 3 at fib, visit 4 only\n");
    assert_contains(result.out, "breakpoint 3 in fib\n");
    assert_contains(result.out, "~\n0\n");
    result = debug("break fob\nbreak 99\nbreak 0\nbreak a[1]\ndelete 1\nbreak\n");
    assert_contains(result.err, "did you mean 'fib'?");
    assert_contains(result.err, "no statement at or after '99'");
    assert_contains(result.err, "'0' is no place");
    assert_contains(result.err, "there is no breakpoint 1");
    assert_contains(result.out, "there are no breakpoints");
    assert_int_equal(result.status, 0);
}

static void entries_run_in_the_scope_of_the_stop(void **state)
{
    Result result = debug("break 9\nc\nt := 7\n1 % 0\ninteger z\ngoto L\n:load x\n"
                          "begin integer array b[1:t];\nb[t] := x; print(b[t]) end\n:type y\nnames\n");

    (void)state;
    assert_contains(result.err, "division by zero");
    assert_contains(result.err, "lasts only to the end of its entry");
    assert_contains(result.err, "has to wait until the run is over");
    assert_contains(result.out, "\n2\ninteger\ninteger i = 2\ninteger array a[1:3]\n");
    assert_contains(result.out, "integer y → a[i], called by name\ninteger t = 7\n272 ");
    assert_int_equal(result.status, 0);
}

static void a_declared_name_wins_over_a_command(void **state)
{
    const char *text = "begin integer next;\nnext := 41;\nprint(next);\nprint(0) end\n";
    Result result = debug_text(text, ":next\nnext := next + 1\nnext\n", "--strict");

    (void)state;
    assert_string_equal(stops(result), "2:1 3:1 ");
    assert_contains(result.out, "\n42\nnext = 42\n");
}

static void the_program_reads_between_the_commands(void **state)
{
    const char *text = "begin integer a, b;\nininteger(0, a);\nininteger(0, b);\nprint(a * b) end\n";

    (void)state;
    assert_contains(debug_text(text, "next\n6 7\na + 100\ncontinue\n", "--strict").out, "\n106\n42\n");
}

static void explain_gives_display_offset_and_address(void **state)
{
    Result result = debug("break 9\nc\nexplain i\nexplain t\nexplain y\nexplain a\nexplain calls\n"
                          "explain fib\nexplain sqrt\nexplain nobody\n");

    (void)state;
    assert_contains(result.out, "in block 1 of the program, level 0\n"
                                "  record    display[0], in cell 27 (SP 17 + 10), holds 0\n"
                                "  address   0 + offset 8 = 8\n");
    assert_contains(result.out,
                    "display[1], in cell 28 (SP 17 + 11), holds 17\n  address   17 + offset 13 = 30\n");
    assert_contains(result.out, "17 + offset 8 = 25\n  formal    it holds the code of 'a[i]'");
    assert_contains(result.out, "the dope vector at 9 has the 3 elements start at 14\n");
    assert_contains(result.out, "-1, in the static area\n");
    assert_contains(result.out, "none: it is code");
    assert_contains(result.out, "sqrt is a standard procedure");
    assert_contains(result.err, "'nobody' is not");
}

static void a_step_tells_the_calling_sequence(void **state)
{
    static const char text[] = "begin procedure p; print(1);\np end";

    (void)state;
    assert_contains(debug_text(text, "step\nstep\n", "--sequences").out,
                    "The caller stores SP = 0 in cell 9, the control link.\n");
    assert_lacks(debug_text(text, "step\nstep\n", "--strict").out, "The caller");
}

static void explain_follows_modes_and_dynamic_scope(void **state)
{
    const char *text = "begin integer x;\n"
                       "  procedure p(k); integer k;\n"
                       "    print(x);\n"
                       "  procedure q; begin integer x; x := 2; p(x) end;\n"
                       "  x := 1; q\n"
                       "end\n";
    const char *commands = "break p\nc\nexplain x\nexplain k\nx\n";
    Result result = debug_text(text, commands, "--scope=dynamic");

    (void)state;
    assert_contains(result.out, "integer x = 2\n");
    assert_contains(result.out, "in block 1 of q, level 1\n  record    a search by name");
    assert_contains(result.out, "\n2\nx = 2\n");
    assert_contains(debug_text(text, commands, "--links=access").out, "following 1 access link\n");
    assert_contains(debug_text(text, commands, "--pass=reference").out, "k = 2, called by reference\n");
    assert_contains(debug_text(text, commands, "--pass=value-result").out, "k = 2, called by value-result\n");
    assert_contains(debug_text(text, commands, "--pass=result").out, "k = ?, called by result\n");
    assert_contains(debug_text(text, commands, "--pass=need").out, "k → x, called by need\n");
    assert_contains(debug_text(text, "break p\nc\nk\nexplain k\n", "--pass=need").out,
                    "k = 2, called by need\n");
}

static void stack_and_layout_at_a_stop(void **state)
{
    Result result = debug("break 9\nc\nstack\nlayout\nlayout fib\nlayout none\n");

    (void)state;
    assert_contains(result.out, "record swap, level 1, line 9");
    assert_contains(result.out, "record swap, level 1, length L = 14");
    assert_contains(result.out, "record fib, level 1, length L = 10");
    assert_contains(result.err, "no procedure or class 'none'");
    assert_contains(debug_text(program, "stack\n", "--labels=zh").out, "返回地址");
    assert_contains(debug_text(program, "c\n", "--trace").err, "call swap(i, a[i])");
}

static void a_fault_stops_with_the_stack_alive(void **state)
{
    const char *text = "begin procedure p(k); value k; integer k;\n"
                       "  if k = 0 then print(1 % k) else p(k - 1);\n"
                       "  p(30)\n"
                       "end\n";
    Result result = debug_text(text, "continue\nnext\ncontinue\nk + 500\nwhere\n", "--strict");
    const char *message = strstr(result.err, "division by zero");

    (void)state;
    assert_non_null(message);
    assert_lacks(message + 1, "division by zero");
    assert_contains(result.err, "cannot go on");
    assert_contains(result.out, "\n500\n#0  p(k = 0) at ");
    assert_contains(result.out, "… 13 more …\n#27 p(k = 27)");
    assert_contains(result.out, "#31 the program at ");
    assert_int_equal(result.status, 1);
}

static void the_repl_remembers_the_last_fault(void **state)
{
    Result result = ALGOL60("procedure p(k); value k; integer k; print(1 % k)\n:where\np(0)\n"
                            "1 + 1\n:where\n:stack\ninteger i\n:where\n",
                            "--links=display");

    (void)state;
    assert_contains(result.out, "nothing is running\n2\nat the last fault:\n#0  p(k = 0) at <stdin>:1");
    assert_contains(result.out, "record p, level 1");
    assert_contains(strstr(result.out, "record p"), "nothing is running\n");
}

static void the_repl_stops_in_earlier_procedures(void **state)
{
    Result result = ALGOL60("integer procedure f(n); value n; integer n;\n  f := n + 1\n"
                            ":break 2\nf(1)\nn := 40\ncontinue\n:delete\nf(2)\n"
                            ":step f(3)\nstep\n:explain n\nc\nf(4)\n:step\nf(5)\nquit\nf(6)\n",
                            "--links=display");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "<stdin>:2:3: breakpoint 1 in f\n");
    assert_contains(result.out, "~\n41\n3\n<stdin>:9:1: stopped\n");
    assert_contains(result.out, "integer n = 3, called by value\n");
    assert_contains(result.out, "\n4\n5\nthe next entry will stop");
    assert_lacks(strstr(result.out, "the next entry"), "\n6\n");
    assert_lacks(strstr(result.out, "the next entry"), "\n7\n");
    assert_int_equal(result.status, 0);
}

static void the_words_of_other_debuggers_work(void **state)
{
    Result result = debug("b swap\nrun\nlist\nbt\np i\nprint i + 40\nl 99\nexit\n");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "     7 |   begin integer t;\n→    8 |     t := x; x := y;\n");
    assert_contains(result.out, "#0  swap(x → i, y → a[i])");
    assert_contains(result.out, "SP 0\n1\n41\n     9 |");
    assert_contains(
        debug_text("begin integer n; procedure p; n := 5; p; n := 6 end", "next\np n\n", "--strict").out,
        "\n5\n");
}

static void a_breakpoint_can_name_the_actuals(void **state)
{
    (void)state;
    assert_contains(debug("b fib(1):2\nc\nwhere\n").out, "#0  fib(n = 1) at");
    assert_lacks(debug("b fib(1):2\nc\nwhere\n").out, "n = 2");
    assert_contains(debug("b fib(1):1\nc\nwhere\n").out, "#1  fib(n = 2)");
    assert_string_equal(stops(debug("b swap(_, a[ i ])\nb swap(a[i], _)\nc\nc\n")), "2:28 8:5 ");
    assert_string_equal(stops(debug("b fib(7)\nc\n")), "2:28 ");
    assert_contains(debug("b fib(1, 2)\n").err, "another number of parameters");
    assert_contains(debug("b fib(1\n").err, "is no place");
    assert_contains(debug("b return L\n").err, "no procedure 'L'");
}

static void a_breakpoint_at_a_return_goes_by_the_actuals_at_the_call(void **state)
{
    const char *text = "begin integer procedure f(n); value n; integer n;\n"
                       "begin f := if n = 0 then 0 else 10 + f(n - 1); n := 99 end;\n"
                       "print(f(3)) end\n";
    Result result = debug_text(text, "b return f(2)\nc\nn\nfinish\nc\n", "--strict");

    (void)state;
    assert_contains(result.out, "f returns 20\n");
    assert_contains(result.out, "breakpoint 1 in f");
    assert_contains(result.out, "\n99\n");
    assert_contains(result.out, "stopped after the call in f");
    assert_contains(result.out, "30\n");
    assert_contains(debug_text(text, "b return f:2\nc\n", "--strict").out, "f returns 10\n");
}

static void a_number_is_a_line_or_else_a_label(void **state)
{
    const char *text = "begin integer i;\n\ni := 1;\n2: i := 2;\n3: i := 3;\n\n70: i := 4 end\n";

    (void)state;
    assert_string_equal(stops(debug_text(text, "b 2\nb 70\nc\nc\nc\n", "--strict")), "3:1 4:4 7:5 ");
    assert_contains(debug_text(text, "b 3\nb 6\nb d.alg:2\n", "--strict").out, "d.alg:7\nbreakpoint 3");
}

static void a_label_does_not_hide_a_command(void **state)
{
    Result result =
        debug_text("begin integer i;\n  procedure p; i := 1;\n  p;\nfinish: outinteger(1, i)\nend\n",
                   "b p\nc\nfinish\n", "--color=never");

    (void)state;
    assert_string_equal(result.err, "");
    assert_contains(result.out, "stopped after the call");
}

static void the_trace_tells_a_call_whose_formal_was_used_at_a_stop(void **state)
{
    Result result =
        ALGOL60("procedure p(x); integer x; ;\n:trace on\n:break p\np(1 + 2)\nx\n:continue\n", "--pass=need");

    (void)state;
    assert_contains(result.err, "x by need: 1 + 2, evaluated at its first use");
    assert_int_equal(result.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_commands_the_program_runs_to_its_end),
        cmocka_unit_test(the_trace_tells_a_call_whose_formal_was_used_at_a_stop),
        cmocka_unit_test(next_goes_over_calls_and_thunks),
        cmocka_unit_test(step_goes_into_calls_and_thunks),
        cmocka_unit_test(finish_stops_in_the_caller_and_keeps_the_result),
        cmocka_unit_test(finish_returns_into_a_thunk_or_an_actual),
        cmocka_unit_test(a_jump_out_ends_a_finish),
        cmocka_unit_test(breakpoints_by_line_label_procedure_and_visit),
        cmocka_unit_test(entries_run_in_the_scope_of_the_stop),
        cmocka_unit_test(a_declared_name_wins_over_a_command),
        cmocka_unit_test(the_program_reads_between_the_commands),
        cmocka_unit_test(explain_gives_display_offset_and_address),
        cmocka_unit_test(a_step_tells_the_calling_sequence),
        cmocka_unit_test(explain_follows_modes_and_dynamic_scope),
        cmocka_unit_test(stack_and_layout_at_a_stop),
        cmocka_unit_test(a_fault_stops_with_the_stack_alive),
        cmocka_unit_test(the_repl_remembers_the_last_fault),
        cmocka_unit_test(the_repl_stops_in_earlier_procedures),
        cmocka_unit_test(the_words_of_other_debuggers_work),
        cmocka_unit_test(a_breakpoint_can_name_the_actuals),
        cmocka_unit_test(a_breakpoint_at_a_return_goes_by_the_actuals_at_the_call),
        cmocka_unit_test(a_number_is_a_line_or_else_a_label),
        cmocka_unit_test(a_label_does_not_hide_a_command),
    };

    return RUN_TESTS(tests);
}
