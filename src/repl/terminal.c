#include "repl/terminal.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

#include "cli/console.h"
#include "repl/history.h"

static struct {
    Completer *complete;
    void *context;
    Arena arena;
    Text typed; /* the lines of the entry so far */
    Text words; /* for completion */
    const char *next_word;
    char *line;
    bool has_line, is_ready;
} terminal;

static char *next_match(const char *start, int state)
{
    if (state == 0)
        terminal.next_word = text_chars(&terminal.words);
    while (*terminal.next_word) {
        const char *word = terminal.next_word;
        size_t length = strcspn(word, "\n");

        terminal.next_word += length + 1;
        if (strncmp(word, start, strlen(start)) == 0)
            return strndup(word, length);
    }
    return NULL;
}

static char **complete_word(const char *word, int start, int end)
{
    (void)end;
    text_truncate(&terminal.words, 0);
    if (!terminal.complete(terminal.context, (String){rl_line_buffer, (size_t)start}, &terminal.words))
        return NULL;
    rl_attempted_completion_over = 1;
    /* What follows a name is as often a bracket as a blank. */
    rl_completion_suppress_append = start == 0 || rl_line_buffer[start - 1] != ':';
    return rl_completion_matches(word, next_match);
}

/* Readline asks this before it cuts out the word: a file name is not cut at operators. */
static char *word_breaks(void)
{
    static char in_entries[] = " \t\n\"'+-*/%^<>=!&|,:;()[]", in_paths[] = " \t\n";
    String before = {rl_line_buffer, (size_t)rl_point};

    text_truncate(&terminal.words, 0);
    return terminal.complete(terminal.context, before, &terminal.words) ? in_entries : in_paths;
}

static int indent_or_complete(int count, int key)
{
    int start = rl_point;

    while (start > 0 && rl_line_buffer[start - 1] == ' ')
        start--;
    if (start > 0 && rl_line_buffer[start - 1] != '\n') {
        /* A second Tab lists the choices only if readline sees that the first was its own. */
        if (rl_last_func == indent_or_complete)
            rl_last_func = rl_complete;
        return rl_complete(count, key);
    }
    rl_insert_text("    ");
    return 0;
}

void terminal_open(Memory *memory, Completer *complete, void *context)
{
    terminal.complete = complete;
    terminal.context = context;
    terminal.arena.memory = memory;
    terminal.typed.arena = terminal.words.arena = &terminal.arena;
}

/* Put off until a prompt is needed, which with -e may be never. */
static void start_readline(void)
{
    rl_readline_name = "algol60";
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    rl_catch_signals = 0;
    rl_change_environment = 0;
    rl_persistent_signal_handlers = 1; /* to hear of a new window size while waiting */
    rl_attempted_completion_function = complete_word;
    rl_completion_word_break_hook = word_breaks;
    rl_bind_key('\t', indent_or_complete);
    history_read(terminal.arena.memory, add_history);
    terminal.is_ready = true;
}

static void accept_line(char *line)
{
    terminal.line = line;
    terminal.has_line = true;
    rl_callback_handler_remove();
}

/* Or Ctrl-C could take away a key that pselect has reported, and readline would wait for another. */
static void keep_input_on_interrupt(void)
{
    struct termios modes;

    if (tcgetattr(STDIN_FILENO, &modes) == 0) {
        modes.c_lflag |= NOFLSH;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
}

/* readline() itself does not return on Ctrl-C. Here the signal can come only during pselect. */
static LineStatus edit_line(const char *prompt)
{
    sigset_t interrupt, usual;
    LineStatus status = LINE_TAKEN;

    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, &usual);
    console_take_interrupt();
    terminal.has_line = false;
#ifdef RL_STATE_EOF
    rl_eof_found = 0; /* readline 8.2 keeps it from a Ctrl-D, and then puts a blank line after every line */
#endif
    rl_callback_handler_install(prompt, accept_line);
    keep_input_on_interrupt(); /* until readline puts the terminal back */
    while (!terminal.has_line && status == LINE_TAKEN) {
        fd_set readable;

        FD_ZERO(&readable);
        FD_SET(STDIN_FILENO, &readable);
        if (pselect(STDIN_FILENO + 1, &readable, NULL, NULL, NULL, &usual) > 0)
            rl_callback_read_char();
        else if (errno != EINTR)
            status = LINE_NONE;
        else if (console_take_interrupt())
            status = LINE_CANCELLED;
        else
            rl_check_signals();
    }
    if (!terminal.has_line) {
        rl_free_line_state();
        rl_callback_sigcleanup();
        rl_point = rl_end;
        rl_redisplay();
        rl_echo_signal_char(SIGINT);
        rl_callback_handler_remove();
    }
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return terminal.has_line && !terminal.line ? LINE_NONE : status;
}

LineStatus terminal_read(const char *prompt, Text *text)
{
    /* The debugger reads on the machine's thread, whose own locale knows no UTF-8. */
    locale_t locale = uselocale(LC_GLOBAL_LOCALE);

    console_fresh_line();
    if (!terminal.is_ready)
        start_readline();

    LineStatus status = edit_line(prompt);
    uselocale(locale);
    if (status == LINE_NONE &&
        !(rl_eof_found && strcmp(rl_variable_value("enable-bracketed-paste"), "on") == 0))
        rl_crlf();
    fflush(rl_outstream);
    if (status != LINE_TAKEN)
        return status;
    text_format(text, "%s\n", terminal.line);
    text_format(&terminal.typed, "%s\n", terminal.line);
    free(terminal.line);
    return status;
}

void terminal_add_history(const char *item)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);

    if (!terminal.is_ready || !*item || (last && strcmp(last->line, item) == 0))
        return;
    add_history(item);
    history_append(terminal.arena.memory, item);
}

void terminal_remember(void)
{
    if (!terminal.typed.length)
        return;

    String item = trimmed(text_string(&terminal.typed));
    size_t start = (size_t)(item.bytes - terminal.typed.bytes);

    text_truncate(&terminal.typed, start + item.length);
    terminal_add_history(text_chars(&terminal.typed) + start);
    terminal_forget();
}

void terminal_forget(void)
{
    if (terminal.typed.length)
        text_truncate(&terminal.typed, 0);
}
