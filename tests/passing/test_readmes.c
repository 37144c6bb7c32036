/* Every command in the README and in the tour prints what stands below it. */
#include <glob.h>
#include <stdbool.h>

#include "support/command.h"
#include "support/testing.h"

#define TOUR "examples/passing/"
#define PROMPT "\n$ algol60"

static const char *line_after(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

/* Without the blanks that end its lines, which an editor would take out of a README. */
static const char *trimmed(const char *text)
{
    const char *lines = "";

    for (; *text; text = line_after(text)) {
        size_t length = strcspn(text, "\n");

        while (length && text[length - 1] == ' ')
            length--;
        lines = formatted("%s%.*s\n", lines, (int)length, text);
    }
    return lines;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void check_command(const char *arguments, const char *folder)
{
    const char *words[8] = {algol60_path()}, *typed = "", *shown = "", *word = arguments;

    for (size_t count = 1; *word++ == ' '; word += strcspn(word, " \n")) {
        assert_true(count + 1 < sizeof words / sizeof *words);
        words[count++] = formatted("%s%.*s", *word == '-' ? "" : folder, (int)strcspn(word, " \n"), word);
    }
    for (const char *line = word; !starts_with(line, "```") && !starts_with(line - 1, PROMPT);
         line = line_after(line)) {
        int length = (int)(line_after(line) - line), prompt = (int)strlen("algol> ");

        if (starts_with(line, "algol> ") || starts_with(line, "  ...> "))
            typed = formatted("%s%.*s", typed, length - prompt, line + prompt);
        else if (length > 1 || !starts_with(line, PROMPT))
            shown = formatted("%s%.*s", shown, length, line);
    }

    Result result = run_command(typed, words);
    assert_string_equal(trimmed(formatted("%s%s", result.err, result.out)), trimmed(shown));
    assert_int_equal(result.status, 0);
}

static void check_readme(const char *folder)
{
    const char *prompt = strstr(file_text(formatted("%sREADME.md", folder), NULL), PROMPT);

    assert_non_null(prompt);
    for (; prompt; prompt = strstr(prompt + 1, PROMPT))
        check_command(prompt + strlen(PROMPT), folder);
}

static void the_readmes_show_what_is_printed(void **state)
{
    (void)state;
    check_readme("");
    check_readme(TOUR);
}

static void the_tour_runs_every_program(void **state)
{
    const char *readme = file_text(TOUR "README.md", NULL);
    glob_t paths;

    (void)state;
    assert_int_equal(glob(TOUR "*.alg", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++)
        assert_contains(readme, formatted(" %s\n", paths.gl_pathv[i] + strlen(TOUR)));
    globfree(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readmes_show_what_is_printed),
        cmocka_unit_test(the_tour_runs_every_program),
    };

    return RUN_TESTS(tests);
}
