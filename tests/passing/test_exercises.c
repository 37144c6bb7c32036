/* Course exercises with their answers. A line of exercises/answers.tsv has a program, its options, its exit
 * status and its output as a JSON string. */
#include <glob.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

#define FOLDER "tests/passing/exercises/"
#define STEPS "--max-steps=2000"
#define INPUT "41\n"

typedef struct {
    char program[64], options[128];
    int status;
    const char *output;
} Answer;

static Answer answers[512];
static size_t answer_count;

static void read_answers(void)
{
    const char *line = strchr(file_text(FOLDER "answers.tsv", NULL), '\n') + 1;

    for (answer_count = 0; *line; line = strchr(line, '\n') + 1) {
        assert_true(answer_count < sizeof answers / sizeof *answers);

        Answer *answer = &answers[answer_count++];
        const char *options = strchr(line, '\t') + 1, *status = strchr(options, '\t') + 1;
        char *output;

        snprintf(answer->program, sizeof answer->program, "%.*s", (int)(options - line - 1), line);
        snprintf(answer->options, sizeof answer->options, "%.*s", (int)(status - options - 1), options);
        answer->status = (int)strtol(status, &output, 10);

        json_t *text = json_loads(output, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL);
        assert_non_null(text);
        answer->output = formatted("%s", json_string_value(text));
        json_decref(text);
    }
    assert_true(answer_count > 0);
}

static void check_answer(const Answer *answer, const char *path, const char *more)
{
    const char *words[16] = {algol60_path(), STEPS, path};
    size_t count = 3;
    char options[256], *rest;

    if (!is_in_sample(path))
        return;
    snprintf(options, sizeof options, "%s %s", answer->options, more);
    for (char *word = strtok_r(options, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        words[count++] = word;

    Result result = run_command(INPUT, words);
    if (result.status != answer->status || strcmp(result.out, answer->output) != 0)
        fail_msg("%s %s %s: expected %d \"%s\", got %d \"%s\"\n%s", path, answer->options, more,
                 answer->status, answer->output, result.status, result.out, result.err);
}

static void check_answers(const char *more)
{
    read_answers();
    for (size_t i = 0; i < answer_count; i++)
        check_answer(&answers[i], formatted(FOLDER "%s.alg", answers[i].program), more);
}

static void each_exercise_has_its_answer(void **state)
{
    (void)state;
    check_answers("");
}

static void fusing_changes_no_answer(void **state)
{
    (void)state;
    check_answers("--no-fuse");
}

static void tracing_changes_no_answer(void **state)
{
    (void)state;
    check_answers("--trace");
}

static const char *without(const char *text, const char *part)
{
    const char *found;

    assert_contains(text, part);
    while ((found = strstr(text, part)))
        text = formatted("%.*s%s", (int)(found - text), text, found + strlen(part));
    return text;
}

static void unspecified_formals_give_the_same_answers(void **state)
{
    static const struct {
        const char *program, *specification;
    } cuts[] = {
        {"pass-array-formals", "integer array source, target;"},
        {"pass-assign-to-expression", "integer x;"},
        {"pass-assigned-first", "integer x;"},
        {"pass-copy-back-order", "integer p, q;"},
        {"pass-copy-back-order", "Boolean p, q;"},
        {"pass-formal-procedure", "integer y;"},
        {"pass-formal-procedure", "procedure f; integer x;"},
        {"pass-goto-exit", "label refuse;"},
        {"pass-input", "integer x;"},
        {"pass-jensen", "real term;"},
        {"pass-jump-from-actual", "integer x, y;"},
        {"pass-macro-capture", "integer left, right;"},
        {"pass-macro-chain", "integer x;"},
        {"pass-macro-chain", "integer y;"},
        {"pass-macro-kinds", "integer x;"},
        {"pass-moving-index", "integer x;"},
        {"pass-need-or-name", "integer amount;"},
        {"pass-operand-order", "integer v;"},
        {"pass-passed-on", "integer u;"},
        {"pass-passed-on", "integer v;"},
        {"pass-side-effects", "integer twice, never, early;"},
        {"pass-sum-and-alias", "integer extra, first, second;"},
        {"pass-swap-index", "integer left, right;"},
        {"scope-callers-formal", "integer depth;"},
        {"scope-deep-or-shallow", "procedure job;"},
        {"scope-recursive-closure", "procedure job;"},
        {"scope-thunk-chain", "integer x;"},
    };

    (void)state;
    read_answers();
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
        const char *text = file_text(formatted(FOLDER "%s.alg", cuts[i].program), NULL);
        const char *path =
            scratch_file(formatted("%s.alg", cuts[i].program), without(text, cuts[i].specification));

        for (size_t j = 0; j < answer_count; j++) {
            if (strcmp(answers[j].program, cuts[i].program) == 0) {
                check_answer(&answers[j], path, "");
                check_answer(&answers[j], path, "--trace");
            }
        }
    }
}

static void check_run(const char *path, json_t *run)
{
    const char *pass, *scope, *output, *message;
    int status;

    assert_int_equal(json_unpack(run, "{ss ss si ss ss}", "pass", &pass, "scope", &scope, "exit", &status,
                                 "output", &output, "message", &message),
                     0);

    Result alone = ALGOL60(INPUT, STEPS, formatted("--pass=%s", pass), formatted("--scope=%s", scope), path);
    if (alone.status != status || strcmp(alone.out, output) != 0 || !strstr(alone.err, message) ||
        (status != 0) != (*message != '\0'))
        fail_msg("%s, %s, %s: compared %d \"%s\" %s, alone %d \"%s\" %s", path, pass, scope, status, output,
                 message, alone.status, alone.out, alone.err);
}

static void a_comparison_agrees_with_separate_runs(void **state)
{
    glob_t paths;

    (void)state;
    assert_int_equal(glob(FOLDER "*.alg", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        Result result =
            ALGOL60(INPUT, STEPS, "--format=json",
                    "--compare=name,value,reference,value-result,result,need,macro,static,dynamic",
                    paths.gl_pathv[i]);
        json_t *whole = json_loads(result.out, 0, NULL), *runs = json_object_get(whole, "runs");

        assert_int_equal(result.status, 0);
        assert_int_equal(json_array_size(runs), 14);
        for (size_t j = 0; j < json_array_size(runs); j++) {
            if (is_in_sample(paths.gl_pathv[i]))
                check_run(paths.gl_pathv[i], json_array_get(runs, j));
        }
        json_decref(whole);
    }
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_exercise_has_its_answer),
        cmocka_unit_test(fusing_changes_no_answer),
        cmocka_unit_test(tracing_changes_no_answer),
        cmocka_unit_test(unspecified_formals_give_the_same_answers),
        cmocka_unit_test(a_comparison_agrees_with_separate_runs),
    };

    return RUN_TESTS(tests);
}
