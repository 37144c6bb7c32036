/* Exercises through the command: their keys, their causes, their moments, and the marking of a folder.
 * Every expected answer here, and in examples/exercises.json, has been worked out from the program's text. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/attributes.h"
#include "support/command.h"
#include "support/testing.h"

#define NESTING "examples/storage/3-nesting.alg"
#define CHAIN "--record=links", "--stack-at=11", "--show=links", "--blank=links", NESTING
#define MODES "--compare=value,name", "--blank=output", "examples/passing/1-sum-and-alias.alg"

#define PAGE formatted("--html=%s", scratch_path("page.html"))
/* Writes the page of an exercise, and gives its sheet. */
#define SHEET(input, ...) sheet_of(ALGOL60(input, PAGE, __VA_ARGS__))

static json_t *sheet; /* the last one; it is freed when the next is read */

static const json_t *sheet_of(Result result)
{
    static const char tag[] = "id=\"sheet\">";

    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
    json_decref(sheet);
    sheet = json_loads(strstr(file_text(scratch_path("page.html"), NULL), tag) + strlen(tag),
                       JSON_DISABLE_EOF_CHECK, NULL);
    assert_non_null(sheet);
    return sheet;
}

static const char *text_of(const json_t *object, const char *key)
{
    return formatted("%s", json_string_value(json_object_get(object, key)));
}

static const char *new_folder(void)
{
    static int count;
    const char *path = scratch_path(formatted("answers-%d", ++count));

    assert_int_equal(mkdir(path, 0777), 0);
    return path;
}

static void write_file(const char *folder, const char *name, const char *text)
{
    FILE *stream = fopen(formatted("%s/%s", folder, name), "w");

    assert_non_null(stream);
    fputs(text, stream);
    fclose(stream);
}

/* A student's file for the last sheet. `answers` is a JSON array. */
static const char *saved(const char *student, const char *answers)
{
    return formatted("{\"algol60-answers\": 1, \"exercise\": \"%s\", \"student\": \"%s\", \"answers\": %s}",
                     text_of(sheet, "fingerprint"), student, answers);
}

/* The rows of the CSV, without its heading, from marking the last page. */
static const char *rows_of(const char *folder)
{
    Result result = ALGOL60("", formatted("--mark=%s", folder), scratch_path("page.html"));

    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    return strstr(result.out, "\r\n") + 2;
}

static const char *marked(const char *answers)
{
    const char *folder = new_folder();

    write_file(folder, "a", saved("Ann", answers));
    return rows_of(folder);
}

static size_t step_of(size_t question)
{
    return (size_t)json_integer_value(
        json_object_get(json_array_get(json_object_get(sheet, "questions"), question), "step"));
}

/* The sentence of the step to which "Show me" leads. */
static const char *moment_of(size_t index)
{
    const json_t *question = json_array_get(json_object_get(sheet, "questions"), index);
    const json_t *run = json_array_get(json_object_get(json_object_get(sheet, "recording"), "runs"),
                                       (size_t)json_integer_value(json_object_get(question, "run")));
    const json_t *step = json_array_get(json_object_get(run, "steps"), step_of(index));
    const char *sentence = "";

    assert_non_null(step);
    for (size_t i = 3; i < json_array_size(step); i++)
        sentence =
            formatted("%s%s ", sentence,
                      json_string_value(json_array_get(json_object_get(run, "sentences"),
                                                       (size_t)json_integer_value(json_array_get(step, i)))));
    return sentence;
}

static void each_shipped_exercise_takes_its_worked_answers(void **state)
{
    json_t *all = json_load_file("examples/exercises.json", 0, NULL);

    (void)state;
    assert_true(json_array_size(all) >= 20);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *exercise = json_array_get(all, i), *options = json_object_get(exercise, "options");
        const json_t *answers = json_object_get(exercise, "answers");
        const char *words[16] = {
            algol60_path(), PAGE, i % 2 ? "--language=zh" : "--language=en",
            formatted("examples/%s/%s", text_of(exercise, "folder"), text_of(exercise, "file"))};
        char *list = json_dumps(answers, 0);
        const char *copy = formatted("%s", list);

        free(list);
        for (size_t j = 0; j < json_array_size(options); j++)
            words[4 + j] = json_string_value(json_array_get(options, j));
        sheet_of(run_command("", words));
        assert_contains(formatted("%s: %s", text_of(exercise, "id"), marked(copy)),
                        formatted("marked,%zu,%zu,", json_array_size(answers), json_array_size(answers)));
    }
    json_decref(all);
}

static void a_wrong_prediction_gets_the_rule_that_gives_it(void **state)
{
    (void)state;
    SHEET("", MODES);
    assert_string_equal(
        marked("[\"8\", \"7\"]"),
        "\"a\",\"Ann\",marked,0,2,\"8\",\"7\",\"by value: output = 2, not 8. That is the result by "
        "reference. | by name: output = 9, not 7. That is the result by value-result.\"\r\n");
    assert_contains(marked("[\"\", \"41\"]"), "= 2. There is no answer. | by name: output = 9.\"");
    SHEET("", "--blank=output", "examples/passing/6-dynamic-scope.alg");
    assert_contains(marked("[\"1 2\"]"), "That is the result with dynamic scope.");
    SHEET("", "--blank=output", "examples/storage/1-static.alg");
    assert_contains(marked("[\"1 2 3\"]"), "That is the result in static storage.");
    SHEET("", "--heap=10,20,15", "--collect=none", "--blank=output,heap", "examples/heap/4-fragments.alg");
    assert_contains(marked("[\"served\", \"10 8 5\"]"),
                    "with best fit. | free list = 8, 15, not 10 8 5. That is the result with next fit.");
}

static void a_wrong_link_gets_the_link_that_it_is(void **state)
{
    (void)state;
    SHEET("", CHAIN);

    const char *row = marked("[\"program\", \"0\", \"0\", \"S\", \"Q\", \"q(5)\", \"25\", \"17\"]");
    assert_contains(row, "marked,4,8,");
    assert_contains(row, "Q(5): 11 old SP = 5, not 0. That is the access link.");
    assert_contains(row, "Q(5): 13 access link = 0, not S. That is the control link.");
    assert_contains(row, "old SP = 17, not 25. That is this record itself.");
    assert_string_equal(text_of(json_array_get(json_object_get(sheet, "questions"), 7), "rule"),
                        "The access link goes to the record that declares R.");
    SHEET("", "--record=links", "--stack-at=report", "--show=access", "--blank=access",
          "examples/older-activation.alg");
    assert_contains(marked("[\"program\", \"program\", \"program\", \"descend #2\"]"),
                    "That is another activation of descend.");
    SHEET("", "--stack-at=8", "--show=formals", "--blank=formals", "examples/c/5-swap.c");
    assert_contains(marked("[\"2\", \"x\"]"),
                    "q = 0x7ffeffe8, not 2. That is the value of the cell that it points to.\"");
    SHEET("", CHAIN);
    /* Two records are called R, so that name is no answer. */
    assert_contains(marked("[\"0\", \"0\", \"5\", \"0\", \"11\", \"11\", \"R\", \"11\"]"), "marked,7,8,");
}

static void a_wrong_value_gets_the_mode_that_gives_it(void **state)
{
    (void)state;
    SHEET("", "--stack-at=13", "--blank=variables", "examples/passing/1-sum-and-alias.alg");
    assert_contains(marked("[\"8\", \"3\"]"), "a = 9, not 8. That is the result by reference.");
    SHEET("", "--stack-at=5", "--show=formals", "--blank=formals", "examples/storage/2-stack.alg");
    assert_contains(marked("[\"2\", \"2\", \"0\"]"), "n = 1, not 2. That is the n of sum #1.");
    SHEET("", "--stack-at=7", "--show=formals", "--blank=formals", "examples/c/3-recursion.c");
    assert_contains(marked("[\"3\", \"2\", \"2\"]"), "marked,2,3,");
}

static void a_cell_leads_to_the_step_that_wrote_it(void **state)
{
    const char *program = scratch_file("twice.alg", "begin integer i, j;\n"
                                                    "integer procedure f(n); value n; integer n;\n"
                                                    "  f := n;\n"
                                                    "i := 4; j := 1; j := 3 - 2;\n"
                                                    "i := f(7) + f(3 + 4)\n"
                                                    "end\n");

    (void)state;
    SHEET("", "--record=links", "--stack-at=3:2", "--show=variables,formals", "--blank=variables,formals",
          program);
    assert_contains(moment_of(0), "i (cell 3) becomes 4");
    /* The second store, and the second call, write what was there already. */
    assert_int_equal(step_of(1), step_of(0) + 2);
    assert_contains(moment_of(2), "f is called");
    assert_true(step_of(2) > step_of(1) + 3);
    SHEET("", CHAIN);
    assert_contains(moment_of(3), "Q is called");
    SHEET("", MODES);
    assert_contains(moment_of(1), "9");
    SHEET("", "--stack-at=8", "--show=variables", "--blank=variables", "examples/c/5-swap.c");
    assert_contains(moment_of(0), "becomes 2");
    assert_true(step_of(1) < step_of(2) && step_of(2) < step_of(0));
}

static void answers_are_taken_as_people_type_them(void **state)
{
    const char *program =
        scratch_file("mixed.alg", "begin outreal(1, 2.5); outinteger(1, -12); outstring(1, \"Ok\") end");
    static const char *const right[] = {"2.5 -12 Ok", " 2.50,-12 ok ", "２．５，－１２、ＯＫ",
                                        "25e-1; - 12 'ok'"};
    static const char *const wrong[] = {"2.5 12 Ok", "2.5 -1 2 Ok", "2 5 -12 Ok", "2.5 -12", ","};

    (void)state;
    SHEET("", "--blank=output", program);
    for (size_t i = 0; i < COUNT_OF(right); i++)
        assert_contains(marked(formatted("[\"%s\"]", right[i])), "marked,1,1,");
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_contains(marked(formatted("[\"%s\"]", wrong[i])), "marked,0,1,");
    SHEET("begin integer a, b; a := 1; b := 2; print(a, b) end", "--blank=output", "-");
    assert_contains(marked("[\"a=1 b=2\"]"), "marked,1,1,");
    assert_contains(marked("[\"1 2\"]"), "marked,1,1,");
    assert_contains(marked("[\"2 1\"]"), "marked,0,1,");
}

static void a_run_has_limits_and_no_files_and_keeps_its_input(void **state)
{
    const char *program = scratch_file("lazy.alg", "begin integer n;\n"
                                                   "integer procedure loop; begin l: goto l; loop := 1 end;\n"
                                                   "procedure p(x); integer x; outinteger(1, 2 * n);\n"
                                                   "ininteger(0, n); p(loop) end");
    const char *writer = scratch_file(
        "writer.pas", formatted("var f: text; begin assign(f, '%s'); rewrite(f) end.", scratch_path("made")));

    (void)state;
    SHEET("21\n", "--heap=8", "--compare=name,value", "--blank=output", "--max-steps=1000", program);
    assert_contains(marked("[\"42\", \"endless\"]"), "marked,2,2,");
    SHEET("", "--blank=output", writer);
    assert_contains(marked("[\"运行时错误\"]"), "marked,1,1,");
    assert_int_not_equal(access(scratch_path("made"), F_OK), 0);
}

static void the_program_and_its_page_give_the_same_marks(void **state)
{
    const char *folder = new_folder(), *option = formatted("--mark=%s", folder);

    (void)state;
    SHEET("", "--language=zh", "--task=Think first.", MODES);
    assert_string_equal(text_of(json_object_get(sheet, "exercise"), "task"), "Think first.");
    write_file(folder, "li.json", saved("李雷", "[\"2\", \"9\"]"));
    assert_int_equal(ALGOL60("", option, "-o", scratch_path("marks.csv"), MODES).status, 0);
    assert_string_equal(
        file_text(scratch_path("marks.csv"), NULL),
        "\xEF\xBB\xBF"
        "file,student,status,right,questions,\"by value: output\",\"by name: output\",remarks\r\n"
        "\"li.json\",\"李雷\",marked,2,2,\"2\",\"9\",\"\"\r\n");
    assert_contains(file_text(scratch_path("marks.csv"), NULL), rows_of(folder));
}

static void every_file_gets_a_row_and_only_its_answers_count(void **state)
{
    const char *folder = new_folder();

    (void)state;
    SHEET("", CHAIN);
    write_file(folder, "foreign", saved("Fay", "[\"2\", \"9\"]"));
    SHEET("", MODES);

    const char *good = saved("Ann", "[\"2\", \"9\"]");
    write_file(
        folder, "boastful",
        formatted("{\"right\": 2, \"options\": [\"--pass=need\"], %s", saved("Bob", "[\"1\", \"1\"]") + 1));
    write_file(folder, "cut", formatted("%.40s", good));
    write_file(folder, "empty", "");
    write_file(folder, "huge", formatted("%s%2000000s", good, ""));
    write_file(folder, "newer", "{\"algol60-answers\": 2}");
    write_file(folder, "notepad", formatted("\xEF\xBB\xBF%s\r\n", good));
    write_file(folder, "numbers", saved("Nat", "[2, 9]"));
    write_file(folder, "short", saved("Sam", "[\"2\"]"));
    assert_int_equal(mkdir(formatted("%s/sub", folder), 0777), 0);
    write_file(folder, "sub/own", good);
    assert_int_equal(symlink("notepad", formatted("%s/symlink", folder)), 0);

    static const char *const starts[] = {
        "\"boastful\",\"Bob\",marked,0,2,", "\"cut\",\"\",damaged,,2,,,\"This", "\"empty\",\"\",damaged,",
        "\"foreign\",\"Fay\",foreign,,2,",  "\"huge\",\"\",skipped,",           "\"newer\",\"\",newer,",
        "\"notepad\",\"Ann\",marked,2,2,",  "\"numbers\",\"Nat\",damaged,",     "\"short\",\"Sam\",damaged,",
        "\"sub/own\",\"Ann\",marked,2,2,",  "\"symlink\",\"\",skipped,"};
    const char *row = rows_of(folder);
    for (size_t i = 0; i < COUNT_OF(starts); i++, row = strstr(row, "\r\n") + 2)
        assert_string_equal(formatted("%.*s", (int)strlen(starts[i]), row), starts[i]);
    assert_string_equal(row, "");
}

static void a_students_text_stays_text(void **state)
{
    const char *folder = new_folder();

    (void)state;
    SHEET("", MODES);
    write_file(folder, "=1+1\xFF", saved("@A1,\\\"x\\\"\\r\\ny;=2", "[\"\\t-1/2\", \"007\"]"));
    assert_contains(rows_of(folder),
                    "\"'=1+1\xEF\xBF\xBD\",\"'@A1,\"\"x\"\"  y;'=2\",marked,0,2,\"' -1/2\",\"'007\",");
}

static void assert_refused(Result result, const char *message)
{
    assert_contains(result.err, message);
    assert_int_equal(result.status, 2);
}

static void what_is_no_exercise_is_refused(void **state)
{
    const char *mark = formatted("--mark=%s", new_folder());

    (void)state;
    assert_refused(ALGOL60("", PAGE, "--blank=links", NESTING), "--blank needs");
    assert_refused(ALGOL60("", PAGE, "--stack-at=11", NESTING), "--stack-at needs");
    assert_refused(ALGOL60("", PAGE, "--stack-at=11", "--stack-at=13", "--blank=links", NESTING),
                   "one place");
    assert_refused(ALGOL60("", PAGE, "--stack-at=11", "--compare", "--blank=links", NESTING), "one place");
    assert_refused(ALGOL60("", "--stack-at=11", "--blank=output", NESTING), "--blank needs");
    assert_refused(ALGOL60("", PAGE, "--task=Why?", NESTING), "--task needs");
    assert_refused(ALGOL60("", PAGE, "--stack-at=11:2", "--blank=links", NESTING), "only 1 time");
    assert_refused(ALGOL60("", PAGE, "--stack-at=nowhere", "--blank=links", NESTING), "--stack-at=nowhere: ");
    assert_refused(ALGOL60("", PAGE, "--stack-at=11", "--blank=arrays", NESTING), "none of the parts");
    assert_refused(ALGOL60("", PAGE, "--blank=heap", NESTING), "no free list");
    assert_refused(
        ALGOL60("begin integer i; for i := 1 step 1 until 500 do print(i) end", PAGE, "--blank=output", "-"),
        "too long");
    assert_refused(ALGOL60("begin x := 1 end", PAGE, "--blank=output", "-"), "<stdin>:1:7: error");
    assert_refused(ALGOL60("", mark, NESTING), "--mark needs an exercise");
    assert_refused(ALGOL60("", "--mark=no-such-folder", MODES), "no-such-folder: cannot read it");
    assert_refused(
        ALGOL60("", mark, scratch_file("odd.html", "<script type=\"application/json\" id=\"sheet\">{}")),
        "is damaged");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shipped_exercise_takes_its_worked_answers),
        cmocka_unit_test(a_wrong_prediction_gets_the_rule_that_gives_it),
        cmocka_unit_test(a_wrong_link_gets_the_link_that_it_is),
        cmocka_unit_test(a_wrong_value_gets_the_mode_that_gives_it),
        cmocka_unit_test(a_cell_leads_to_the_step_that_wrote_it),
        cmocka_unit_test(answers_are_taken_as_people_type_them),
        cmocka_unit_test(a_run_has_limits_and_no_files_and_keeps_its_input),
        cmocka_unit_test(the_program_and_its_page_give_the_same_marks),
        cmocka_unit_test(every_file_gets_a_row_and_only_its_answers_count),
        cmocka_unit_test(a_students_text_stays_text),
        cmocka_unit_test(what_is_no_exercise_is_refused),
    };
    int status = RUN_TESTS(tests);

    json_decref(sheet);
    return status;
}
