/* The REPL without a terminal: entries from a pipe, -e and -i, and the commands. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

#define REPL(input) run_command(input, (const char *const[]){algol60_path(), "--max-memory=16M", NULL})
#define SWAP "procedure swap(x, y); integer x, y; begin integer t; t := x; x := y; y := t end\n"

static void prints(const char *input, const char *output)
{
    Result result = REPL(input);

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, 0);
}

static void fails(const char *input, int status, const char *message, const char *output)
{
    Result result = REPL(input);

    assert_contains(result.err, message);
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, status);
}

static const char *repeated(const char *before, const char *piece, int count, const char *after)
{
    const char *path = scratch_path("repeated");
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(before, file);
    for (int i = 0; i < count; i++)
        fputs(piece, file);
    fputs(after, file);
    assert_int_equal(fclose(file), 0);
    return file_text(path, NULL);
}

static void every_kind_of_entry(void **state)
{
    (void)state;
    prints("", "");
    prints("1 + 2\n\n7 / 2;\n1 < 2", "3\n3.5\ntrue\n");
    prints("integer n; n := 2\ninteger array a[1:n]\na[n] := 5;\na\n", "a[1] = 0\na[2] = 5\n");
    prints("begin integer i;\n  i := 4;\n  outinteger(1, i)\nend\n", "4 ");
    prints("'BEGIN' 'INTEGER' I;\nI := 4; OUTINTEGER(1, I)\n'END'\n2\n", "4 \n2\n");
    prints("comment no begin\nhere;\n1\r\n2\r\n", "1\n2\n");
    prints("outstring(1, \"begin\nbegin\")\n1\n", "begin\nbegin\n1\n");
}

static void a_value_stands_alone_on_its_line(void **state)
{
    (void)state;
    prints("outinteger(1, 1)\n2\noutinteger(1, 3); 4\n", "1 \n2\n3 \n4\n");
    prints("integer procedure f; begin outinteger(1, 1); f := 2 end\nf\n", "1 \n2\n");
    prints("outinteger(1, 1)\n:type 1\n2\n", "1 \ninteger\n2\n");
}

static void an_entry_waits_until_it_is_whole(void **state)
{
    (void)state;
    prints("integer procedure f(n);\nvalue n;\ninteger n;\n\nf := n +\n1\nf(\n1)\n", "2\n");
    prints("procedure p;\noutinteger(1, 5)\n1\np\n", "1\n5 ");
    prints("integer i\nfor i := 1, 2 do\nif i = 2 then\noutinteger(1, i)\n", "2 ");
    fails("1\nbegin\n", 2, "<stdin>:2:", "1\n");
    fails("1 + * \n2\n", 2, "<stdin>:1:5: error", "2\n");
}

static void a_program_with_a_mistake_is_not_run_in_pieces(void **state)
{
    (void)state;
    fails("begin integer i;\ni := ;\noutinteger(1, 1);\nend\n2\n", 2, "<stdin>:2:6: error", "2\n");
}

static void long_texts_are_taken(void **state)
{
    int lines = sampled(50000), values = sampled(20000), entries = sampled(10000);

    (void)state;
    assert_string_equal(
        ALGOL60(repeated("begin integer i;\n", "i := i + 1;\n", lines, "print(i) end\n"), "--max-memory=128M")
            .out,
        formatted("i = %d\n", lines));
    prints(repeated("comment\n", "words and more words\n", lines, ";\n1\n"), "1\n");
    prints(repeated("integer i, n\nfor i := 1", ",\n1", values, " do n := n + 1\nn\n"),
           formatted("%d\n", values + 1));
    prints(repeated("integer n\n", "integer i; n := n + 1\n", entries, "n\n:trace on\n:trace off\nn\n"),
           formatted("%d\n%d\n", entries, entries));
}

static void a_new_declaration_hides_the_old(void **state)
{
    (void)state;
    fails("integer x; x := 1\ninteger procedure f; f := x\nreal x; x := 2.5\nf\nx\n", 0,
          "<stdin>:3:6: note: this hides the earlier 'x', which 'f' still uses", "1\n2.5\n");
    prints("integer x; x := 1\nreal x\nx\n", "0\n");
}

static void a_failure_ends_only_its_entry(void **state)
{
    (void)state;
    fails("integer x; x := 1\nx := )\nx\n", 2, "error", "1\n");
    fails("integer x; x := 1\nreal x; x := 1 % 0\nx\n:type x\n", 1, "division by zero", "1\ninteger\n");
    fails("integer x; x := 1\nprocedure p; p\np\nx\ninteger fresh\nfresh\n", 3, "memory limit", "1\n0\n");
    fails("integer array big[1:100000000]\n:names\n", 3, "big", "nothing is declared\n");
    fails("own integer gone; gone := 5; 1 % 0\nown integer new\nnew\n", 1, "fault", "0\n");
    prints("integer x; x := 1; stop; x := 2\nx\n", "1\n");
    fails("procedure p; goto L; L: 1\n", 2, "error", "");
    fails("procedure p; goto L; L:\np\n1\n", 1, "another entry", "1\n");
}

static void the_status_is_that_of_the_first_failure(void **state)
{
    (void)state;
    assert_int_equal(REPL("1 % 0\n)\n1\n").status, 1);
    assert_int_equal(REPL(")\n1 % 0\n1\n").status, 2);
    assert_int_equal(REPL(":quit\n)\n").status, 0);
    assert_int_equal(ALGOL60("L: goto L\n1 % 0\n", "--max-steps=100").status, 3);
}

static void the_program_reads_the_lines_after_its_entry(void **state)
{
    (void)state;
    prints("integer a, b\nininteger(0, a); ininteger(0, b)\n3\n4 \na * b\n", "12\n");
    prints("integer a\nininteger(0, a)\n3 4\na\nininteger(0, a)\na\n", "3\n4\n");
    fails("integer a\nininteger(0, a)\n3\n)\n", 2, "<stdin>:4:1:", "");
}

static void e_and_i(void **state)
{
    const char *path = scratch_file("program.alg", "begin integer n; integer array a[1:2];\n"
                                                   "  integer procedure twice(k); twice := 2 * k;\n"
                                                   "  n := 21; a[n] := 0\n"
                                                   "end\n");
    Result result = ALGOL60("5\n", "-e", "integer i", "-e", "ininteger(0, i)\ni + 1");

    (void)state;
    assert_string_equal(result.out, "6\n");
    assert_string_equal(ALGOL60("2\n", "-e", "1").out, "1\n");
    assert_string_equal(ALGOL60("2\n", "-e", "1", "-i").out, "1\n2\n");
    result = ALGOL60(":where\ntwice(n)\n", "-i", path);
    assert_contains(result.out, "program.alg:3, SP 0\n42\n");
    assert_int_equal(result.status, 1);
    assert_string_equal(ALGOL60("", path, "-e", "n").out, "21\n");
    result = ALGOL60("", "--check", "-e", "1 % 0");
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
}

static void options_apply_to_entries(void **state)
{
    const char *scopes = "integer x; x := 1\ninteger procedure f; f := x\n"
                         "integer procedure g; begin integer x; x := 2; g := f end\ng\n";
    const char *trace = scratch_path("trace.txt");

    (void)state;
    assert_string_equal(ALGOL60(scopes, "--scope=dynamic").out, "2\n");
    assert_string_equal(ALGOL60(scopes, "--scope=static").out, "1\n");
    assert_string_equal(ALGOL60("", "--pass=need", "-e", ":pass").out, "need\n");
    assert_int_equal(ALGOL60("integer x\nx\n", "--strict").status, 1);
    assert_int_equal(ALGOL60("integer x\nx := 1\nx\n", "--strict").status, 0);
    assert_contains(ALGOL60(":stack\n", "--labels=zh").out, "老SP");
    assert_string_equal(ALGOL60("procedure p; ;\np\n", "--trace", "-o", trace).err, "");
    assert_contains(file_text(trace, NULL), "call p");
}

static void help_names_and_type(void **state)
{
    (void)state;
    assert_contains(REPL("help\n").out, ":load FILE");
    assert_contains(REPL(":help outreal\n").out, "outreal(channel, x)");
    assert_contains(REPL(":help procedures\n").out, "entier");
    assert_contains(REPL(":help :pass\n").out, "copy-restore");
    prints("integer help; help := 3\nhelp\n", "3\n");
    prints("real x\nown Boolean b; array m[0:1, 2:3]\n" SWAP "integer x; x := 3\n:names\n",
           "own Boolean b = false\nreal array m[0:1, 2:3]\nprocedure swap(x, y)\ninteger x = 3\n");
    prints("integer array a[1:1]\n:type a\n:type a[1] % 0\n:type 1 / \n1\n:type a[1] = 0\n",
           "integer array\ninteger\nreal\nBoolean\n");
    fails(":type integer i\n:names\n", 2, "only an expression", "nothing is declared\n");
}

static void wrong_commands_are_explained(void **state)
{
    (void)state;
    fails(":laod x\n", 2, "did you mean :load?", "");
    fails(":l\n", 2, ":load or :layout", "");
    fails(":\n", 2, "try :help", "");
    fails(":load\n", 2, ":load FILE", "");
    fails(":names x\n", 2, "takes nothing", "");
    fails(":next\n", 2, "needs a run that has stopped", "");
    fails(":pass sideways\n", 2, "value-result", "");
    fails(":help nothing\n", 2, "no command or standard procedure", "");
    fails(":load /no/such/file\n1\n", 2, "cannot read it", "1\n");
    fails(":save /no/such/file\n1\n", 1, "cannot write it", "1\n");
}

static void time_and_reset(void **state)
{
    (void)state;
    assert_contains(REPL(":time begin\noutinteger(1, 1) end\n").out, "1 \ntime: ");
    prints("integer i\n:pass value\n:reset\n:names\n:pass\n", "nothing is declared\nname\n");
}

static void pass_applies_to_later_procedures_only(void **state)
{
    (void)state;
    prints("integer i\nprocedure old(x); x := x + 1\n:pass value\nprocedure new(x); x := x + 10\n"
           "old(i); new(i); i\n:break nowhere\nold(i); new(i); i\n",
           "1\nbreakpoint 1 at nowhere, which does not exist yet\n2\n");
}

static void an_else_that_comes_too_late_is_explained(void **state)
{
    (void)state;
    fails("if true then outinteger(1, 1)\nelse outinteger(1, 2)\n", 2, "put 'else' at the end of the line",
          "1 ");
    prints("if false then outinteger(1, 1) else\noutinteger(1, 2)\n", "2 ");
    assert_lacks(REPL("1 + else\n").err, "note:");
    fails("integer procedure f(n); if n < 2 then f := 1\nelse f := 2\n", 2,
          "'f' is already declared without this 'else'", "");
    assert_lacks(REPL("procedure p; ; if true then p\nelse p\n").err, "already declared");
}

static void trace_reaches_earlier_procedures(void **state)
{
    Result result = REPL("procedure p(x); x := 1\ninteger i, j, k, m\np(i)\n:trace p(j)\np(i)\n"
                         ":trace\np(k)\n:trace off\np(m)\n");

    (void)state;
    assert_contains(result.err, "call p(j)");
    assert_contains(result.err, "call p(k)");
    assert_lacks(result.err, "call p(i)");
    assert_lacks(result.err, "call p(m)");
}

static void compare_changes_nothing(void **state)
{
    Result result = REPL(SWAP "integer i; own integer array a[1:3]; i := 1; a[1] := 2\n"
                              ":compare=name,value begin swap(i, a[i]);\nprint(i, a[2]) end\n"
                              "i\na\nswap(i, a[i]); a[2]\n");

    (void)state;
    assert_contains(result.out, "i = 2");
    assert_contains(result.out, "i = 1");
    assert_lacks(result.out, "reference");
    assert_contains(result.out, "\n1\na[1] = 2\na[2] = 0\na[3] = 0\n1\n");
    assert_contains(ALGOL60("integer u\n:compare u := 1\nu\n", "--strict").err, "<stdin>:3:1: fault");
}

static void load_takes_programs_and_entries(void **state)
{
    const char *program = scratch_file("p.alg", "integer procedure one; one := 1;\n"
                                                "begin integer n; n := n + one end\n");
    const char *entries = scratch_file("e.alg", "integer k\nk := 1\n  + 2\n:pass value\n"
                                                "if k = 0 then k := 9\nelse k := k * 2\nk\n)\n7\n");
    const char *loop = scratch_path("loop.alg");
    const char *deep = scratch_file("deep.alg", repeated("", "begin ", 100000, ""));

    (void)state;
    prints(formatted(":load %s\nn\n:load %s\nn + one\n", program, program), "1\n2\n");
    fails(formatted(":load %s\n:pass\n", entries), 2, "e.alg:8:1: error", "6\nvalue\n");
    scratch_file("loop.alg", formatted(":load %s\n", loop));
    fails(formatted(":load %s\n1\n", loop), 2, "nested more than 16 deep", "1\n");
    fails(formatted(":load %s\n1\n", deep), 2, "deep.alg:1:", "1\n");
}

static void a_saved_session_gives_the_same_state(void **state)
{
    const char *path = scratch_path("saved.alg");
    const char *look = "byname(i); byvalue(i)\n:names\n:pass\n";
    Result first = REPL(formatted("integer i, j, k\nprocedure byname(x); x := x + 1\n"
                                  ":pass value\nprocedure byvalue(x); x := x + 100\n"
                                  "ininteger(0, j)\n17\n"
                                  "mistake\nk := 1 %% 0\nk := 5; k := k %% 0\n"
                                  "comment algol60 end;\n:pass need\n:save %s\n%s",
                                  path, look));

    (void)state;
    assert_contains(first.out, "integer i = 1\ninteger j = 17\ninteger k = 5\n");
    assert_lacks(file_text(path, NULL), "mistake");
    assert_lacks(file_text(path, NULL), "1 % 0");
    prints(formatted(":load %s\n%s", path, look), first.out);
    assert_string_equal(ALGOL60(look, "-i", path).out, first.out);
    prints(formatted(":load %s\n:save %s.again\n", path, path), "");
    assert_string_equal(file_text(formatted("%s.again", path), NULL), file_text(path, NULL));
}

static void a_session_of_format_1_is_read(void **state)
{
    (void)state;
    prints(":load tests/repl/session-1.txt\nbump(n); n\ndouble(x)\n:pass\n", "7\n5\nneed\n");
}

static void a_session_may_have_been_through_an_editor(void **state)
{
    const char *path = scratch_file("edited", "\xEF\xBB\xBF"
                                              "comment algol60 session, format 1;\r\n"
                                              "comment algol60 entry pass=value;\r\n"
                                              "integer n; procedure p(x); integer x; x := 1\r\n"
                                              "comment algol60 end pass=need;\r\n");

    (void)state;
    prints(formatted(":load %s\nn := 5; p(n); n\n:pass\n", path), "5\nneed\n");
}

static void a_damaged_session_is_not_loaded_at_all(void **state)
{
    static const char *const texts[][2] = {
        {"4;\n", "later version"},
        {"1;\ncomment algol60 entry;\n1\n", "cut short"},
        {"1;\ncomment algol60 entry;\n1\ncomment algol60 entry input=x;\n", "damaged:4:1: error"},
        {"1;\ncomment algol60 file;\n1\ncomment algol60 end;\n", "damaged:2:1: error"},
        {"1;\ncomment algol60 end;\n1\n", "text after"},
    };

    (void)state;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const char *text = formatted("comment algol60 session, format %s", texts[i][0]);

        fails(formatted(":load %s\n", scratch_file("damaged", text)), 2, texts[i][1], "");
    }
}

static void save_overwrites_only_after_yes(void **state)
{
    const char *path = scratch_file("old.alg", "precious");

    (void)state;
    fails(formatted(":save %s\n1 + 1\n", path), 2, "exists", "2\n");
    fails(formatted(":save %s\nno\n", path), 2, "exists", "");
    assert_string_equal(file_text(path, NULL), "precious");
    prints(formatted("integer kept\n:save %s\nyes\n", path), "");
    assert_contains(file_text(path, NULL), "\ninteger kept\n");
}

static void edit_runs_what_the_editor_leaves(void **state)
{
    const char *editor = scratch_file("editor", "text=$(sed s/1/5/ \"$1\"); echo \"$text\" > \"$1\"\n");
    const char *path = scratch_file("a file.alg", "begin print(1) end\n");

    (void)state;
    unsetenv("VISUAL");
    setenv("EDITOR", formatted("sh %s", editor), 1);
    prints("1 + 1\n:edit\n:edit\n", "2\n6\n10\n");
    prints(formatted(":edit %s\n", path), "5\n");
    setenv("EDITOR", "false", 1);
    fails("1\n:edit\n", 2, "nothing is run", "1\n");
    setenv("VISUAL", formatted("sh %s", editor), 1);
    prints("1\n:edit\n", "1\n5\n");
}

static void a_newcomers_words_work(void **state)
{
    (void)state;
    prints("1\nexit\n2\n", "1\n");
    prints("integer exit; exit := 3\nexit\n", "3\n");
    prints("integer n; n := 4\nprint n + 1\nprint(n)\n:p\n", "5\nn = 4\nname\n");
    prints("procedure print the table; outinteger(1, 5)\nprint the table\nprint\n", "5 ");
    assert_contains(REPL("help for\n").out, "until");
    assert_contains(REPL(":help for\n").out, "for i := 1 step 1 until n do");
    assert_contains(REPL(":help own\n").out, "keeps its value");
    assert_contains(REPL(":help bt\n").out, ":where");
}

static void set_changes_the_pictures(void **state)
{
    (void)state;
    assert_contains(REPL(":set labels zh\n:stack\n").out, "老SP");
    assert_lacks(REPL("integer i; i := 77\n:set --blank=variables\n:stack\n").out, "77");
    prints(":set grow up\n:set grow\n:reset\n:set grow\n", "grow up\ngrow down\n");
    fails(":set grow sideways\n", 2, "sideways", "");
    fails(":set x = 1\n", 2, ":= assigns", "");
}

static void a_long_session_keeps_its_values_while_probes_come_and_go(void **state)
{
    const char *piece = "procedure p; n := n + 1\n:trace p\np\n";
    Result result = REPL(repeated("integer n\n", piece, 2000, "n\n"));

    (void)state;
    assert_string_equal(result.out, "4000\n");
    assert_int_equal(result.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_entry),
        cmocka_unit_test(a_value_stands_alone_on_its_line),
        cmocka_unit_test(an_entry_waits_until_it_is_whole),
        cmocka_unit_test(a_program_with_a_mistake_is_not_run_in_pieces),
        cmocka_unit_test(long_texts_are_taken),
        cmocka_unit_test(a_new_declaration_hides_the_old),
        cmocka_unit_test(a_failure_ends_only_its_entry),
        cmocka_unit_test(the_status_is_that_of_the_first_failure),
        cmocka_unit_test(the_program_reads_the_lines_after_its_entry),
        cmocka_unit_test(e_and_i),
        cmocka_unit_test(options_apply_to_entries),
        cmocka_unit_test(help_names_and_type),
        cmocka_unit_test(wrong_commands_are_explained),
        cmocka_unit_test(time_and_reset),
        cmocka_unit_test(pass_applies_to_later_procedures_only),
        cmocka_unit_test(an_else_that_comes_too_late_is_explained),
        cmocka_unit_test(trace_reaches_earlier_procedures),
        cmocka_unit_test(compare_changes_nothing),
        cmocka_unit_test(load_takes_programs_and_entries),
        cmocka_unit_test(a_saved_session_gives_the_same_state),
        cmocka_unit_test(a_session_of_format_1_is_read),
        cmocka_unit_test(a_session_may_have_been_through_an_editor),
        cmocka_unit_test(a_damaged_session_is_not_loaded_at_all),
        cmocka_unit_test(save_overwrites_only_after_yes),
        cmocka_unit_test(edit_runs_what_the_editor_leaves),
        cmocka_unit_test(a_newcomers_words_work),
        cmocka_unit_test(set_changes_the_pictures),
        cmocka_unit_test(a_long_session_keeps_its_values_while_probes_come_and_go),
    };

    return RUN_TESTS(tests);
}
