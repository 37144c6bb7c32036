#include "support/command.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "support/testing.h"

static Memory memory;
static Arena arena = {.memory = &memory};
static char *folder;

const char *formatted(const char *format, ...)
{
    Text text = {.arena = &arena};
    va_list arguments;

    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text_chars(&text);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        const char *temporary = getenv("TMPDIR");

        folder = mkdtemp((char *)formatted("%s/algol60-test-XXXXXX", temporary ? temporary : "/tmp"));
        assert_non_null(folder);
        atexit(remove_folder);
    }
    return formatted("%s/%s", folder, name);
}

const char *scratch_file(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *file_text(const char *path, size_t *length)
{
    FILE *file = fopen(path, "r");
    Text text = {.arena = &arena};
    char block[4096];

    if (!file)
        fail_msg("cannot read %s", path);
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(&text, block, count);
    fclose(file);
    if (length)
        *length = text.length;
    return text_chars(&text);
}

const char *algol60_path(void)
{
    const char *path = getenv("ALGOL60");

    return path ? path : "build/algol60";
}

static void redirect(int descriptor, const char *path, int flags)
{
    int opened = open(path, flags, 0600);

    if (opened < 0 || dup2(opened, descriptor) < 0)
        _exit(127);
    close(opened);
}

Result run_command(const char *input, const char *const *words)
{
    const char *in = scratch_file(".in", input), *out = scratch_path(".out"), *err = scratch_path(".err");
    pid_t child = fork();
    Result result = {0};
    int status;

    assert_true(child >= 0);
    if (child == 0) {
        redirect(STDIN_FILENO, in, O_RDONLY);
        redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC);
        redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC);
        /* Tests that a script starts in the background ignore SIGINT, and the command would inherit that. */
        signal(SIGINT, SIG_DFL);
        alarm(120);
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    result.out = file_text(out, &result.out_length);
    result.err = file_text(err, NULL);
    return result;
}
