#include "cli/console.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/options.h"
#include "cli/signals.h"

static Session *_Atomic interruptible;
static atomic_bool was_interrupted, was_ever_interrupted, has_echoed_interrupt;
static bool is_mid_line, has_unflushed_output, has_reported_failure;
static int write_error;

/* A failure may jump over a half-built JSON value. This remembers its blocks, so they are freed at the end.
 */
static Memory json_memory = {.exhausted = console_exit_without_memory};

static void *allocate_for_json(size_t size)
{
    return memory_allocate(&json_memory, size);
}

static void free_for_json(void *bytes)
{
    memory_free(&json_memory, bytes);
}

void console_open(void)
{
    /* If a standard stream is closed, the next file that is opened takes its descriptor and receives its
     * text. So /dev/null takes the descriptor, in the wrong direction: using the stream still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    signals_open();
    json_set_alloc_funcs(allocate_for_json, free_for_json);
}

static void remember_write_error(void)
{
    if (errno != EINTR && !write_error)
        write_error = errno;
}

static void flush_output(void)
{
    if (fflush(stdout) != 0)
        remember_write_error();
    has_unflushed_output = false;
}

static int read_input(void *context)
{
    (void)context;
    /* The user must see a question before the program waits for the answer. */
    if (has_unflushed_output)
        flush_output();

    /* A Ctrl-C that has come already would not end the wait below. */
    const Session *session = interruptible;
    if (session && session->machine.is_interrupted) {
        errno = EINTR;
        return EOF;
    }

    int byte = getc_unlocked(stdin);
    if (byte == EOF)
        clearerr(stdin);
    /* The terminal has echoed the end of the answer. */
    if (byte == '\n' && is_mid_line && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))
        is_mid_line = false;
    return byte;
}

static int write_output(void *context, const char *bytes, size_t length)
{
    (void)context;
    is_mid_line = bytes[length - 1] != '\n';
    has_unflushed_output = true;
    if (!write_error && fwrite_unlocked(bytes, 1, length, stdout) == length)
        return 0;

    int error = write_error ? write_error : errno;
    has_reported_failure = error != EINTR;
    write_error = 0;
    clearerr(stdout);
    return error;
}

/* Whether messages and output go to the same place: one terminal, or one file after 2>&1. */
static bool shares_stream(void)
{
    static enum { UNKNOWN, APART, SHARED } answer;
    struct stat out, err;

    if (answer == UNKNOWN) {
        bool is_known = fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0;

        answer = is_known && out.st_dev == err.st_dev && out.st_ino == err.st_ino ? SHARED : APART;
    }
    return answer == SHARED;
}

void console_fresh_line(void)
{
    flush_output();
    if ((is_mid_line && shares_stream()) || (has_echoed_interrupt && isatty(STDERR_FILENO)))
        fputc('\n', stderr);
    is_mid_line = is_mid_line && !shares_stream();
    has_echoed_interrupt = false;
}

bool console_is_mid_line(void)
{
    return is_mid_line;
}

void console_say(const char *lines)
{
    console_fresh_line();
    if (is_mid_line)
        putchar('\n');
    is_mid_line = false;
    if (fputs(lines, stdout) == EOF)
        remember_write_error();
    flush_output();
}

static void write_message(void *context, const char *text)
{
    (void)context;
    console_fresh_line();
    fputs(text, stderr);
}

Host console_host(void)
{
    return (Host){
        .read = read_input, .write = write_output, .message = write_message, .wake = signals_end_waiting};
}

static void interrupt(void)
{
    Session *session = interruptible;

    was_interrupted = was_ever_interrupted = true;
    has_echoed_interrupt = true;
    if (session)
        session_interrupt(session);
}

bool console_take_interrupt(void)
{
    return was_interrupted && atomic_exchange(&was_interrupted, false);
}

void console_set_interruptible(Session *session)
{
    interruptible = session;
}

Session *console_open_session(const Settings *settings, Host host)
{
    Session *session = session_new(settings, host, NULL, NULL);

    if (!session) {
        complain_of_memory();
        return NULL;
    }
    interruptible = session;
    signals_catch_interrupt(interrupt);
    return session;
}

void console_close_session(Session *session)
{
    interruptible = NULL;
    session_free(session);
}

static void write_remark(const char *severity, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void write_remark(const char *severity, const char *format, va_list arguments)
{
    console_fresh_line();
    fprintf(stderr, "algol60: %s: ", severity);
    vfprintf(stderr, _(format), arguments);
    fputc('\n', stderr);
}

void complain(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_remark(_("error"), format, arguments);
    va_end(arguments);
}

void console_note(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_remark(_("note"), format, arguments);
    va_end(arguments);
}

void complain_of_memory(void)
{
    complain("the system has no more memory to give");
}

void console_exit_without_memory(void)
{
    complain_of_memory();
    signals_remove_drafts();
    _Exit(console_finish(STATUS_LIMIT));
}

int console_finish(int status)
{
    memory_free_all(&json_memory);
    flush_output();
    if (isatty(STDOUT_FILENO) || write_error)
        console_fresh_line();
    if (status == STATUS_INTERRUPTED)
        signals_repeat_keyboard_interrupt();
    /* A write that Ctrl-C cuts short also sets the stream's error flag. That is no failure. */
    if (!write_error && (!ferror(stdout) || was_ever_interrupted))
        return status;
    if (!has_reported_failure)
        fprintf(stderr, _("algol60: fault: cannot write the output: %s\n"),
                system_error_text(write_error ? write_error : EIO));
    return status ? status : STATUS_FAULT;
}
