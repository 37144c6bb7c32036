/* What can go wrong around a run: a full disk, a closed pipe, a file that cannot be written, and Ctrl-C. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/attributes.h"
#include "session/session.h"
#include "support/command.h"
#include "support/testing.h"

static const char brief[] = "begin procedure p; outinteger(1, 1); p end";
static const char endless[] = "begin procedure p; outinteger(1, 1); l: p; goto l end";

/* In the script, $A is the command, $P a file with the program, and $V a file that holds "old". */
static Result shell(const char *program, const char *script)
{
    const char *words[] = {"sh",
                           "-c",
                           formatted("ulimit -t 60; A=$0 P=$1 V=$2; %s", script),
                           algol60_path(),
                           scratch_file("p.alg", program),
                           scratch_file("view", "old"),
                           NULL};

    return run_command("", words);
}

static void expect_failure(const char *program, const char *script, const char *reason)
{
    Result result = shell(program, script);

    if (result.status < 1 || result.status > 2 || !strstr(result.err, reason))
        fail_msg("%s: status %d\n%s", script, result.status, result.err);
}

static void a_full_disk_is_reported(void **state)
{
    static const char *const options[] = {
        ">/dev/full",           "--layout >/dev/full",       "--compare >/dev/full",  "--help >/dev/full",
        "--version >/dev/full", "--layout -o /dev/full",     "--trace -o /dev/full",  "--calls -o /dev/full",
        "--html=/dev/full",     "--stack-at=p -o /dev/full", "--compare -o /dev/full"};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        expect_failure(brief, formatted("\"$A\" \"$P\" %s", options[i]), strerror(ENOSPC));
    expect_failure("begin outinteger(2, 1) end", "FILE_2=/dev/full \"$A\" \"$P\"", strerror(ENOSPC));
    expect_failure("", "\"$A\" -e '1 + 2' >/dev/full", strerror(ENOSPC));
}

static void a_full_disk_ends_an_endless_writer(void **state)
{
    (void)state;
    expect_failure(endless, "\"$A\" \"$P\" >/dev/full", strerror(ENOSPC));
    expect_failure(endless, "\"$A\" \"$P\" --trace -o /dev/full >/dev/null", strerror(ENOSPC));
    expect_failure(endless, "\"$A\" \"$P\" --stack-at=p -o /dev/full >/dev/null", strerror(ENOSPC));
    expect_failure("begin l: outinteger(2, 1); goto l end", "FILE_2=/dev/full \"$A\" \"$P\"",
                   strerror(ENOSPC));
}

static void a_closed_pipe_ends_an_endless_writer(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_DFL);
    assert_string_equal(shell(endless, "{ \"$A\" \"$P\"; echo status $? >&2; } | true").err, "status 141\n");

    Result result = shell(endless, "trap '' PIPE; { \"$A\" \"$P\"; echo status $? >&2; } | true");
    assert_contains(result.err, strerror(EPIPE));
    assert_contains(result.err, "status 1\n");
    expect_failure(brief, "\"$A\" \"$P\" >&-", strerror(EBADF));
}

static void an_unwritable_file_is_reported(void **state)
{
    (void)state;
    expect_failure(brief, "\"$A\" \"$P\" --layout -o \"$V.none/x\"", strerror(ENOENT));
    expect_failure(brief, "\"$A\" \"$P\" --html=\"$V.none/x\"", strerror(ENOENT));
    expect_failure(brief, "\"$A\" \"$P\" --layout -o \"${V%/*}\"", strerror(EISDIR));
    expect_failure(brief, "\"$A\" \"$P\" --html=\"${V%/*}\"", strerror(EISDIR));
}

static void a_failed_write_leaves_the_old_file(void **state)
{
    static const char *const options[] = {"--trace -o \"$V\"", "--stack-at=p -o \"$V\"", "--html=\"$V\""};
    static const char program[] = "begin integer i; procedure p;; for i := 1 step 1 until 300 do p end";

    (void)state;
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        expect_failure(program, formatted("ulimit -f 4; \"$A\" \"$P\" %s", options[i]), strerror(EFBIG));
        assert_string_equal(file_text(scratch_path("view"), NULL), "old");
        assert_string_equal(shell("", "ls \"${V%/*}\"").out, "p.alg\nview\n");
    }
}

/* The program fills its output buffer or waits for input, so its first byte shows that it is running. */
static void expect_interrupt(const char *text, const char *option)
{
    const char *path = scratch_file("p.alg", text), *messages = scratch_path(".messages");
    int input[2], output[2], status;
    char block[4096];

    assert_int_equal(pipe(input), 0);
    assert_int_equal(pipe(output), 0);

    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        signal(SIGINT, SIG_DFL);
        alarm(120);
        if (freopen(messages, "w", stderr))
            execl(algol60_path(), "algol60", option, path, (char *)NULL);
        _exit(127);
    }
    close(input[0]);
    close(output[1]);
    assert_true(read(output[0], block, sizeof block) > 0);
    /* More than once, since the first may come just before the program starts to wait. */
    while (waitpid(child, &status, WNOHANG) == 0) {
        kill(child, SIGINT);
        usleep(50000);
    }
    close(input[1]);
    close(output[0]);
    assert_int_equal(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), 130);
    assert_contains(file_text(messages, NULL), "fault: interrupted");
}

static void ctrl_c_ends_a_run(void **state)
{
    (void)state;
    expect_interrupt("begin SPACE(10000); l: goto l end", "--color=never");
    expect_interrupt("begin SPACE(10000); l: goto l end", "--no-fuse");
    expect_interrupt("begin integer i; SPACE(10000); SUM(i, 1, maxint, 1) end", "--color=never");
    expect_interrupt("begin integer i; SPACE(1); ininteger(0, i) end", "--color=never");
    expect_interrupt(endless, "--color=never"); /* while it waits for room in the pipe */
}

/* The signal comes while the question waits for room in a full pipe, and no answer ever comes. */
static void ctrl_c_just_before_a_read_is_not_lost(void **state)
{
    Result result = shell("begin integer i; outstring(1, \"?\"); ininteger(0, i) end",
                          "rm \"$V\"; mkfifo \"$V\"; { head -c 65536 /dev/zero;\n"
                          "timeout --foreground --preserve-status -s INT -k 10 0.5 \"$A\" \"$P\" <>\"$V\";\n"
                          "echo status $? >&2; } | { sleep 1; cat >/dev/null; }; rm \"$V\"");

    (void)state;
    assert_contains(result.err, "status 130\n");
}

static Session *reading_session;
static atomic_bool was_woken;

/* Like a read that starts to wait just after the signal has come and gone. */
static int read_after_interrupt(void *context)
{
    (void)context;
    session_interrupt(reading_session);
    for (int waited = 0; !was_woken && waited < 60000; waited++)
        usleep(1000);
    errno = EINTR;
    return EOF;
}

static void note_waking(void)
{
    was_woken = true;
}

static void a_read_that_missed_ctrl_c_is_woken(void **state)
{
    Input input = {.name = "p.alg", .text = string_of("begin integer i; ininteger(0, i) end")};

    (void)state;
    reading_session =
        session_new(&(Settings){0}, (Host){.read = read_after_interrupt, .wake = note_waking}, NULL, NULL);
    assert_int_equal(session_run(reading_session, &(Request){.inputs = &input, .count = 1}),
                     OUTCOME_INTERRUPTED);
    assert_true(was_woken);
    session_free(reading_session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_reported),
        cmocka_unit_test(a_full_disk_ends_an_endless_writer),
        cmocka_unit_test(a_closed_pipe_ends_an_endless_writer),
        cmocka_unit_test(an_unwritable_file_is_reported),
        cmocka_unit_test(a_failed_write_leaves_the_old_file),
        cmocka_unit_test(ctrl_c_ends_a_run),
        cmocka_unit_test(ctrl_c_just_before_a_read_is_not_lost),
        cmocka_unit_test(a_read_that_missed_ctrl_c_is_woken),
    };

    return RUN_TESTS(tests);
}
