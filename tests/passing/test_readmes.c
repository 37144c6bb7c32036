/* Every command in the README and in the tours prints what stands below it, and the guide's commands work. */
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support/command.h"
#include "support/testing.h"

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
    const char *word = line_after(arguments), *typed = "", *shown = "";
    const char *script =
        formatted("cd ./%s && exec \"$0\" %.*s 2>&1", folder, (int)strcspn(arguments, "\n"), arguments);

    for (const char *line = word; !starts_with(line, "```") && !starts_with(line - 1, PROMPT);
         line = line_after(line)) {
        int length = (int)(line_after(line) - line), prompt = (int)strlen("algol> ");

        if (starts_with(line, "algol> ") || starts_with(line, "  ...> "))
            typed = formatted("%s%.*s", typed, length - prompt, line + prompt);
        else if (length > 1 || !starts_with(line, PROMPT))
            shown = formatted("%s%.*s", shown, length, line);
    }

    Result result = run_command(typed, (const char *const[]){"sh", "-c", script, algol60_path(), NULL});
    assert_string_equal(trimmed(result.out), trimmed(shown));
    if (result.status != 0)
        assert_true(strstr(shown, ": error: ") || strstr(shown, ": fault: "));
}

static void check_readme(const char *folder, const char *name)
{
    const char *prompt = strstr(file_text(formatted("%s%s", folder, name), NULL), PROMPT);

    assert_non_null(prompt);
    for (; prompt; prompt = strstr(prompt + 1, PROMPT))
        check_command(prompt + strlen(PROMPT), folder);
}

static void the_readme_shows_what_is_printed(void **state)
{
    (void)state;
    check_readme("", "README.md");
}

static void check_tour(const char *folder)
{
    const char *readme = file_text(formatted("%sREADME.md", folder), NULL);
    glob_t programs;

    check_readme(folder, "README.md");
    assert_int_equal(
        glob(formatted("%s*.%s", folder, strstr(folder, "/c/") ? "c" : "alg"), 0, NULL, &programs), 0);
    for (size_t i = 0; i < programs.gl_pathc; i++)
        assert_contains(readme, formatted(" %s\n", programs.gl_pathv[i] + strlen(folder)));
    globfree(&programs);
}

static void each_tour_runs_its_programs_and_shows_what_they_print(void **state)
{
    static const char *const tours[] = {"examples/passing/", "examples/storage/", "examples/heap/",
                                        "examples/c/"};

    (void)state;
    for (size_t i = 0; i < sizeof tours / sizeof *tours; i++)
        check_tour(tours[i]);
    check_readme("examples/passing/", "README.zh.md");
}

/* The commands of a tour, one on each line, without the option for the language. */
static const char *commands_in(const char *path)
{
    const char *commands = "";

    for (const char *line = file_text(path, NULL); *line; line = line_after(line)) {
        if (!starts_with(line, "$ algol60 ") && !starts_with(line, "    algol60 "))
            continue;

        const char *words = strstr(line, "algol60 ") + strlen("algol60 ");
        if (starts_with(words, "--language="))
            words = strchr(words, ' ') + 1;
        commands = formatted("%s%.*s\n", commands, (int)strcspn(words, "\n"), words);
    }
    return commands;
}

static void each_tour_exists_in_chinese_with_the_same_commands(void **state)
{
    glob_t tours;

    (void)state;
    assert_int_equal(glob("examples/*/README.md", 0, NULL, &tours), 0);
    for (size_t i = 0; i < tours.gl_pathc; i++) {
        const char *english = tours.gl_pathv[i];

        assert_string_equal(
            commands_in(formatted("%.*szh.md", (int)(strlen(english) - strlen("md")), english)),
            commands_in(english));
    }
    globfree(&tours);
}

/* NULL if the text does not have `start`. */
static const char *word_after(const char *text, const char *start)
{
    const char *word = strstr(text, start);

    if (!word)
        return NULL;
    word += strlen(start);
    return formatted("%.*s", (int)strcspn(word, " "), word);
}

/* The guide's commands run in a copy of the examples, because some write a file. Such a file is the answer.
 */
static void each_command_of_the_guide_answers_its_question(void **state)
{
    static const char *const answers[] = {"    sum(1) = 1",
                                          "record sum, level 1",
                                          "the stack before line 5",
                                          "base_sp",
                                          "return address",
                                          "JSR sum",
                                          "1 2 3",
                                          "display[2]",
                                          "passed environment",
                                          "dope vector",
                                          "links followed",
                                          "1 2",
                                          "0.125",
                                          "3 12",
                                          "value-result   7",
                                          "a[3]",
                                          "swap(i, a[i])",
                                          "shallow",
                                          "served",
                                          "fault: ",
                                          "H6 class node (unreachable)",
                                          "mark-sweep",
                                          "| SL",
                                          "access link",
                                          "padding",
                                          "+12",
                                          "fault: ",
                                          "fault: 'calls' is read before",
                                          "8:3: stopped",
                                          "6765",
                                          "<svg",
                                          "<svg",
                                          "R(u + 1, v)",
                                          "file,student,status",
                                          "3025"};
    const char *copy = scratch_path("examples"), *commands = commands_in("examples/GUIDE.md");
    char program[PATH_MAX];

    (void)state;
    assert_string_equal(commands_in("examples/GUIDE.zh.md"), commands);
    assert_non_null(realpath(algol60_path(), program));
    assert_int_equal(run_command("", (const char *const[]){"cp", "-R", "examples", copy, NULL}).status, 0);
    assert_int_equal(mkdir(formatted("%s/answers", copy), 0700), 0);
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++, commands = line_after(commands)) {
        const char *command = formatted("%.*s", (int)strcspn(commands, "\n"), commands);
        const char *script = formatted("cd \"$1\" && exec \"$0\" %s 2>&1", command);
        const char *file =
            word_after(command, "-o ") ? word_after(command, "-o ") : word_after(command, "--html=");
        Result result = run_command("", (const char *const[]){"sh", "-c", script, program, copy, NULL});

        assert_contains(file ? file_text(formatted("%s/%s", copy, file), NULL) : result.out, answers[i]);
        assert_int_equal(result.status, starts_with(answers[i], "fault: "));
    }
    assert_string_equal(commands, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme_shows_what_is_printed),
        cmocka_unit_test(each_tour_runs_its_programs_and_shows_what_they_print),
        cmocka_unit_test(each_tour_exists_in_chinese_with_the_same_commands),
        cmocka_unit_test(each_command_of_the_guide_answers_its_question),
    };

    return RUN_TESTS(tests);
}
