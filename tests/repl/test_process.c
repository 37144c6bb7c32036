/* The command as a process: closed streams, signals, and the encodings of its input. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/command.h"
#include "support/testing.h"

static const char endless[] = "begin procedure p; outinteger(1, 1); l: p; goto l end";

/* In the script, $0 is the command, $1 a file with the program, and $2 a path that does not exist yet. */
static Result shell(const char *program, const char *script)
{
    const char *words[] = {
        "sh", "-c", script, algol60_path(), scratch_file("p.alg", program), scratch_path("out"), NULL};

    remove(scratch_path("out"));
    return run_command("", words);
}

static void a_file_never_takes_the_place_of_a_closed_stream(void **state)
{
    const char *program = "begin outstring(2, \"file\"); outstring(1, \"out\"); outinteger(1, 1 % 0) end";

    (void)state;
    assert_int_equal(shell(program, "FILE_2=$2 $0 $1 2>&-").status, 1);
    assert_string_equal(file_text(scratch_path("out"), NULL), "file");
    assert_int_equal(shell(program, "FILE_2=$2 $0 $1 >&- <&-").status, 1);
    assert_string_equal(file_text(scratch_path("out"), NULL), "file");
    assert_contains(shell("begin outstring(1, \"out\") end", "$0 $1 >&-").err, "cannot write");
}

static void assert_no_draft(void)
{
    glob_t found;

    assert_int_equal(glob(scratch_path("out*"), 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

/* Starts the endless program with a trace to a file, and waits until it runs. `*output` is its pipe. */
static pid_t start_endless(int number, void (*disposition)(int), int *output)
{
    const char *program = scratch_file("p.alg", endless), *trace = scratch_path("out");
    int ends[2];
    char byte;

    remove(trace);
    assert_int_equal(pipe(ends), 0);

    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        close(ends[0]);
        signal(SIGTERM, SIG_DFL);
        signal(number, disposition);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        alarm(120);
        execl(algol60_path(), "algol60", "--trace", "-o", trace, program, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    assert_int_equal(read(ends[0], &byte, 1), 1);
    *output = ends[0];
    return child;
}

static void assert_dies_of(pid_t child, int number)
{
    int status;

    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), number);
}

static void a_signal_leaves_no_draft(void **state)
{
    static const int numbers[] = {SIGTERM, SIGHUP, SIGQUIT};
    int output;

    (void)state;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        pid_t child = start_endless(numbers[i], SIG_DFL, &output);

        kill(child, numbers[i]);
        assert_dies_of(child, numbers[i]);
        close(output);
        assert_no_draft();
    }

    pid_t child = start_endless(SIGPIPE, SIG_DFL, &output);
    close(output);
    assert_dies_of(child, SIGPIPE);
    assert_no_draft();
}

static void an_ignored_interrupt_stays_ignored(void **state)
{
    int output;
    pid_t child = start_endless(SIGINT, SIG_IGN, &output);
    char block[4096];

    (void)state;
    kill(child, SIGINT);
    /* This is more than the pipe and the program's buffer can have held before the signal. */
    for (ssize_t total = 0, count; total < 80000; total += count)
        assert_true((count = read(output, block, sizeof block)) > 0);
    kill(child, SIGTERM);
    assert_dies_of(child, SIGTERM);
    close(output);
}

static void the_last_letter_of_a_converted_file_is_kept(void **state)
{
    Result result = ALGOL60("begin print(42) end", "--encoding=CP1258", "-");

    (void)state;
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, "42\n");
}

static void the_encoding_applies_to_entries(void **state)
{
    (void)state;
    assert_string_equal(ALGOL60("6 \xA1\xC1 7\n", "--encoding=GBK").out, "42\n");
    assert_string_equal(ALGOL60("", "--encoding=Latin-1", "-e", "6 \xD7 7").out, "42\n");
    assert_string_equal(shell("", "LC_ALL=C.UTF-8 $0 --encoding=GBK -e '6 × 7'").out, "42\n");
}

/* Gives --check a long text through a pipe, and interrupts it after the pipe is closed. */
static int status_of_interrupted_check(long milliseconds)
{
    const char *messages = scratch_path("messages");
    int ends[2], status;

    assert_int_equal(pipe(ends), 0);

    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(ends[0], STDIN_FILENO);
        close(ends[1]);
        signal(SIGINT, SIG_DFL);
        alarm(120);
        if (freopen(messages, "w", stderr))
            execl(algol60_path(), "algol60", "--check", "-", (char *)NULL);
        _exit(127);
    }
    close(ends[0]);

    FILE *text = fdopen(ends[1], "w");
    fputs("begin\n", text);
    for (int i = 0; i < 3000000; i++)
        fputs("comment a;\n", text);
    fputs("undeclared end\n", text);
    fclose(text);
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
    kill(child, SIGINT);
    assert_int_equal(waitpid(child, &status, 0), child);
    return strstr(file_text(messages, NULL), "fault: interrupted") && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                                        : -1;
}

/* Only the reading can give this message, because nothing runs. On a busy machine the signal can miss it, so
 * there are several tries. */
static void an_interrupt_ends_the_reading_of_a_long_text(void **state)
{
    int status = -1;

    (void)state;
    for (long milliseconds = 10; status < 0 && milliseconds < 1000; milliseconds *= 2)
        status = status_of_interrupted_check(milliseconds);
    assert_int_equal(status, 130);
    assert_lacks(file_text(scratch_path("messages"), NULL), "not declared");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_never_takes_the_place_of_a_closed_stream),
        cmocka_unit_test(a_signal_leaves_no_draft),
        cmocka_unit_test(an_ignored_interrupt_stays_ignored),
        cmocka_unit_test(the_last_letter_of_a_converted_file_is_kept),
        cmocka_unit_test(the_encoding_applies_to_entries),
        cmocka_unit_test(an_interrupt_ends_the_reading_of_a_long_text),
    };

    return RUN_TESTS(tests);
}
