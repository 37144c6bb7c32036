/* Every command in the tour's README prints what stands below it. */
#include <glob.h>

#include "support/command.h"
#include "support/testing.h"

#define FOLDER "examples/passing/"
#define PROMPT "\n$ algol60 "

static const char *trimmed(const char *text, size_t length)
{
    while (length && strchr(" \n", text[length - 1]))
        length--;
    return formatted("%.*s", (int)length, text);
}

static void check_command(const char *command)
{
    const char *shown = strchr(command, '\n') + 1, *end = strstr(shown, "\n```"),
               *next = strstr(shown, PROMPT);
    const char *words[8] = {algol60_path()};
    size_t count = 1;

    for (const char *word = command; word < shown; word += strcspn(word, " \n") + 1) {
        assert_true(count + 1 < sizeof words / sizeof *words);
        words[count++] = formatted("%s%.*s", *word == '-' ? "" : FOLDER, (int)strcspn(word, " \n"), word);
    }

    Result result = run_command("", words);
    const char *printed = formatted("%s%s", result.err, result.out);
    assert_string_equal(trimmed(printed, strlen(printed)),
                        trimmed(shown, (size_t)((next && next < end ? next : end) - shown)));
    assert_int_equal(result.status, 0);
}

static void the_readme_shows_what_is_printed(void **state)
{
    const char *prompt = strstr(file_text(FOLDER "README.md", NULL), PROMPT);

    (void)state;
    assert_non_null(prompt);
    for (; prompt; prompt = strstr(prompt + 1, PROMPT))
        check_command(prompt + strlen(PROMPT));
}

static void the_readme_runs_every_program(void **state)
{
    const char *readme = file_text(FOLDER "README.md", NULL);
    glob_t paths;

    (void)state;
    assert_int_equal(glob(FOLDER "*.alg", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        assert_contains(readme, formatted(" %s\n", paths.gl_pathv[i] + strlen(FOLDER)));
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_shows_what_is_printed),
        cmocka_unit_test(the_readme_runs_every_program),
    };

    return RUN_TESTS(tests);
}
