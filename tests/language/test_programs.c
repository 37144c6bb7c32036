/* Runs each program in the folders beside this file, fused and plain, and compares what it does with what its
 * last lines say. TEXT is written as in C, with \n, \t, \r, \" and \\.
 *
 *   --- options WORD...       further arguments, after the program's file, test.alg
 *   --- environment NAME=VALUE
 *   --- input "TEXT"          standard input; several are joined
 *   --- given NAME "TEXT"     a file in the folder where it runs
 *   --- output "TEXT"         standard output; several are joined
 *   --- leaves NAME "TEXT"    a file that is there afterwards
 *   --- message LINE          a line of standard error, less "test.alg:"; quoted source lines are left out
 *   --- status NUMBER
 *
 * What is not mentioned is empty or 0. An argument names the programs to run, as a pattern of the shell. */
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

typedef struct {
    const char *name, *text;
} File;

typedef struct {
    Text program, input, output, messages;
    VECTOR(const char *) options, environment;
    VECTOR(File) given, left;
    long status;
} Script;

static Memory memory;
static Arena arena = {.memory = &memory};
static char top_folder[PATH_MAX], program_path[PATH_MAX];

static const char *unquoted(const char *quoted)
{
    static const char letters[] = "ntr\"\\", meanings[] = "\n\t\r\"\\";
    Text text = {.arena = &arena};

    assert_int_equal(*quoted++, '"');
    for (; *quoted != '"'; quoted++) {
        const char *escape = *quoted == '\\' ? strchr(letters, *++quoted) : NULL;

        assert_true(*quoted);
        text_add_bytes(&text, escape ? &meanings[escape - letters] : quoted, 1);
    }
    return text_chars(&text);
}

static File read_file_line(char *rest)
{
    const char *name = strsep(&rest, " ");

    return (File){name, unquoted(rest ? rest : "")};
}

static void read_directive(Script *script, char *rest)
{
    const char *word = strsep(&rest, " ");

    if (!rest) {
        fail_msg("nothing follows '%s'", word);
    } else if (strcmp(word, "options") == 0) {
        while (rest)
            PUSH(&arena, script->options, strsep(&rest, " "));
    } else if (strcmp(word, "environment") == 0) {
        PUSH(&arena, script->environment, rest);
    } else if (strcmp(word, "input") == 0) {
        text_add(&script->input, unquoted(rest));
    } else if (strcmp(word, "given") == 0) {
        PUSH(&arena, script->given, read_file_line(rest));
    } else if (strcmp(word, "output") == 0) {
        text_add(&script->output, unquoted(rest));
    } else if (strcmp(word, "leaves") == 0) {
        PUSH(&arena, script->left, read_file_line(rest));
    } else if (strcmp(word, "message") == 0) {
        text_format(&script->messages, "%s\n", rest);
    } else {
        assert_string_equal(word, "status");
        script->status = strtol(rest, NULL, 10);
    }
}

static Script read_script(const char *path)
{
    Text empty = {.arena = &arena};
    Script script = {.program = empty, .input = empty, .output = empty, .messages = empty};

    for (char *rest = (char *)file_text(path, NULL); rest && *rest;) {
        char *line = strsep(&rest, "\n");

        if (strncmp(line, "--- ", 4) == 0)
            read_directive(&script, line + 4);
        else
            text_format(&script.program, "%s\n", line);
    }
    if (!script.output.length && !script.messages.length && !script.left.count)
        fail_msg("%s expects nothing", path);
    return script;
}

static const char *headlines(const char *messages)
{
    static const char prefix[] = "test.alg:";
    Text kept = {.arena = &arena};

    for (char *rest = (char *)messages; rest && *rest;) {
        const char *line = strsep(&rest, "\n");

        if (line[strspn(line, " 0123456789")] != '|')
            text_format(&kept, "%s\n", line + (strncmp(line, prefix, strlen(prefix)) ? 0 : strlen(prefix)));
    }
    return text_chars(&kept);
}

static void enter_new_folder(const Script *script)
{
    static int count;
    const char *folder = formatted("run-%d", ++count);

    assert_int_equal(mkdir(scratch_path(folder), 0700), 0);
    assert_int_equal(chdir(scratch_path(folder)), 0);
    scratch_file(formatted("%s/test.alg", folder), text_chars(&script->program));
    for (size_t i = 0; i < script->given.count; i++)
        scratch_file(formatted("%s/%s", folder, script->given.items[i].name), script->given.items[i].text);
}

static void run_script(const Script *script, bool fuses)
{
    VECTOR(const char *) words = {0};

    PUSH(&arena, words, "env");
    for (size_t i = 0; i < script->environment.count; i++)
        PUSH(&arena, words, script->environment.items[i]);
    PUSH(&arena, words, program_path);
    if (!fuses)
        PUSH(&arena, words, "--no-fuse");
    PUSH(&arena, words, "test.alg");
    for (size_t i = 0; i < script->options.count; i++)
        PUSH(&arena, words, script->options.items[i]);
    PUSH(&arena, words, NULL);
    enter_new_folder(script);

    Result result = run_command(text_chars(&script->input), words.items);
    assert_string_equal(headlines(result.err), text_chars(&script->messages));
    assert_string_equal(result.out, text_chars(&script->output));
    assert_int_equal(result.out_length, script->output.length);
    assert_int_equal(result.status, script->status);
    for (size_t i = 0; i < script->left.count; i++)
        assert_string_equal(file_text(script->left.items[i].name, NULL), script->left.items[i].text);
}

static void test_program(void **path)
{
    assert_int_equal(chdir(top_folder), 0);

    Script script = read_script(*path);
    run_script(&script, true);
    if (is_in_sample("--no-fuse"))
        run_script(&script, false);
}

int main(int argc, char **argv)
{
    glob_t found;

    if (!getcwd(top_folder, sizeof top_folder) || !realpath(algol60_path(), program_path) ||
        glob(argc > 1 ? argv[1] : "tests/language/*/*.test", 0, NULL, &found) != 0) {
        print_error("Found no program to run, or no algol60 to run it with.\n");
        return 1;
    }

    struct CMUnitTest *tests = NEW_ARRAY(&arena, struct CMUnitTest, found.gl_pathc);
    for (size_t i = 0; i < found.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){found.gl_pathv[i], test_program, .initial_state = found.gl_pathv[i]};

    int failures = _cmocka_run_group_tests("programs", tests, found.gl_pathc, NULL, NULL);
    globfree(&found);
    return failures != 0;
}
