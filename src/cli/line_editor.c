#include "cli/line_editor.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <pthread.h>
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
#include "cli/files.h"
#include "cli/history.h"

/* These signals stop or end the process, so the terminal must get its usual modes back first. */
static const int leaving_signals[] = {SIGTSTP, SIGTERM, SIGHUP, SIGQUIT};

static struct {
    Repl *repl;
    Arena arena;
    const char *encoding;
    LocaleKind locale_kind;
    locale_t locale; /* in which readline works */
    Text words;      /* for completion */
    const char *next_word;
    char *line;
    bool has_line, is_ready;
    pthread_t thread; /* the one that waits for a key */
    volatile sig_atomic_t leaving_signal;
} editor;

LocaleKind locale_kind(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);

    if (!locale)
        return LOCALE_ASCII;

    const char *name = nl_langinfo_l(CODESET, locale);
    LocaleKind kind = strcmp(name, "UTF-8") == 0 ? LOCALE_UTF8 : LOCALE_LEGACY;

    if (strcmp(name, "ANSI_X3.4-1968") == 0 || strstr(name, "ASCII"))
        kind = LOCALE_ASCII;
    freelocale(locale);
    return kind;
}

static char *next_match(const char *start, int state)
{
    if (state == 0)
        editor.next_word = text_chars(&editor.words);
    while (*editor.next_word) {
        const char *word = editor.next_word;
        size_t length = strcspn(word, "\n");

        editor.next_word += length + 1;
        if (strncmp(word, start, strlen(start)) == 0)
            return strndup(word, length);
    }
    return NULL;
}

static char **complete_word(const char *word, int start, int end)
{
    (void)end;
    text_truncate(&editor.words, 0);
    if (!repl_complete(editor.repl, (String){rl_line_buffer, (size_t)start}, &editor.words))
        return NULL;
    /* After :edit, a word that starts no name may start the name of a file. */
    rl_attempted_completion_over = strncmp(rl_line_buffer, ":e", 2) != 0;
    /* A bracket often follows a name, so only a command gets a blank after it. */
    rl_completion_suppress_append = start == 0 || rl_line_buffer[start - 1] != ':';
    return rl_completion_matches(word, next_match);
}

/* Readline asks which characters end a word. An operator does not end a file name. */
static char *word_breaks(void)
{
    static char in_entries[] = " \t\n\"'+-*/%^<>=!&|,.:;()[]", in_paths[] = " \t\n";
    String before = {rl_line_buffer, (size_t)rl_point};

    text_truncate(&editor.words, 0);
    return repl_complete(editor.repl, before, &editor.words) ? in_entries : in_paths;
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

void line_editor_open(Memory *memory, Repl *repl, const char *encoding)
{
    editor.repl = repl;
    editor.encoding = encoding;
    editor.arena.memory = memory;
    editor.words.arena = &editor.arena;
}

/* The file of the history is in UTF-8, but readline must show each item in the terminal's encoding.
 * Returns false if the item repeats the last one. */
static bool add_new_item(const char *item)
{
    Arena arena = {.memory = editor.arena.memory};
    Text shown = {.arena = &arena};
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);

    if (editor.encoding && editor.locale_kind == LOCALE_LEGACY &&
        convert_text(&shown, string_of(item), "UTF-8", editor.encoding) == CONVERSION_DONE)
        item = text_chars(&shown);

    bool is_new = !last || strcmp(last->line, item) != 0;
    if (is_new)
        add_history(item);
    arena_clear(&arena);
    return is_new;
}

static void add_stored_item(const char *item)
{
    add_new_item(item);
}

void line_editor_remember(const char *item)
{
    if (editor.is_ready && add_new_item(item))
        history_append(editor.arena.memory, item);
}

/* This waits until the first prompt, because a run with -e may never need one. */
static void start_readline(void)
{
    editor.locale_kind = locale_kind();
    /* A terminal sends UTF-8 even if the locale is "C". In that locale readline would edit single bytes. */
    if (editor.locale_kind == LOCALE_ASCII && !editor.encoding)
        editor.locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!editor.locale)
        editor.locale = LC_GLOBAL_LOCALE;

    locale_t earlier = uselocale(editor.locale);
    rl_readline_name = "algol60";
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    rl_catch_signals = 0;
    rl_change_environment = 0;
    rl_persistent_signal_handlers = 1; /* so that it learns of a new window size while it waits */
    rl_attempted_completion_function = complete_word;
    rl_completion_word_break_hook = word_breaks;
    rl_bind_key('\t', indent_or_complete);
    rl_initialize();
    /* A byte above 127 is part of a character. It is never a key that was pressed with Meta. */
    rl_variable_bind("input-meta", "on");
    rl_variable_bind("output-meta", "on");
    rl_variable_bind("convert-meta", "off");
    uselocale(earlier);
    history_read(editor.arena.memory, add_stored_item);
    editor.is_ready = true;
}

static void accept_line(char *line)
{
    editor.line = line;
    editor.has_line = true;
    rl_callback_handler_remove();
}

/* Ctrl-C normally discards the keys that wait to be read. If pselect had reported such a key, readline would
 * then wait for another one. Readline restores this mode with the others. */
static void keep_input_on_interrupt(void)
{
    struct termios modes;

    if (tcgetattr(STDIN_FILENO, &modes) == 0) {
        modes.c_lflag |= NOFLSH;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
}

/* The debugger reads on the machine's thread, and the signal may reach the other thread first. */
static void note_leaving_signal(int number)
{
    if (pthread_equal(pthread_self(), editor.thread))
        editor.leaving_signal = number;
    else
        pthread_kill(editor.thread, number);
}

/* Exchanges our handlers with those in `other`. A signal that is ignored stays ignored. */
static void swap_signal_handlers(struct sigaction *other)
{
    for (size_t i = 0; i < COUNT_OF(leaving_signals); i++) {
        struct sigaction current;

        sigaction(leaving_signals[i], NULL, &current);
        if (current.sa_handler != SIG_IGN)
            sigaction(leaving_signals[i], &other[i], NULL);
        other[i] = current;
    }
}

/* Restores the terminal and lets the signal act (Readline manual, 2.5). It returns only after Ctrl-Z and fg.
 */
static void pass_signal_on(struct sigaction *handlers, const sigset_t *usual)
{
    int number = editor.leaving_signal;
    sigset_t blocked;

    editor.leaving_signal = 0;
    rl_cleanup_after_signal();
    swap_signal_handlers(handlers);
    raise(number);
    pthread_sigmask(SIG_SETMASK, usual, &blocked);
    pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    swap_signal_handlers(handlers);
    rl_reset_after_signal();
    keep_input_on_interrupt();
    rl_forced_update_display();
}

static LineStatus wait_for_line(struct sigaction *handlers, const sigset_t *usual)
{
    while (!editor.has_line) {
        fd_set readable;

        FD_ZERO(&readable);
        FD_SET(STDIN_FILENO, &readable);
        if (pselect(STDIN_FILENO + 1, &readable, NULL, NULL, NULL, usual) > 0)
            rl_callback_read_char();
        else if (errno != EINTR)
            return LINE_NONE;
        else if (editor.leaving_signal)
            pass_signal_on(handlers, usual);
        else if (console_take_interrupt())
            return LINE_CANCELLED;
        else
            rl_check_signals();
    }
    return editor.line ? LINE_TAKEN : LINE_NONE;
}

/* readline() itself does not return on Ctrl-C, so this uses the callback interface. The signals are blocked
 * except during pselect, so they never interrupt readline's own code. */
static LineStatus edit_line(const char *prompt)
{
    struct sigaction handlers[COUNT_OF(leaving_signals)];
    sigset_t blocked, usual;

    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    for (size_t i = 0; i < COUNT_OF(leaving_signals); i++) {
        sigaddset(&blocked, leaving_signals[i]);
        handlers[i] = (struct sigaction){.sa_handler = note_leaving_signal};
    }
    pthread_sigmask(SIG_BLOCK, &blocked, &usual);
    editor.thread = pthread_self();
    swap_signal_handlers(handlers);
    console_take_interrupt();
    editor.has_line = false;
    rl_callback_handler_install(prompt, accept_line);
    keep_input_on_interrupt();

    LineStatus status = wait_for_line(handlers, &usual);
    if (!editor.has_line) {
        rl_free_line_state();
        rl_callback_sigcleanup();
        rl_point = rl_end;
        rl_redisplay();
        rl_echo_signal_char(SIGINT);
        rl_callback_handler_remove();
    }
    swap_signal_handlers(handlers);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return status;
}

/* Ends the line of the prompt after Ctrl-D. */
static void end_prompt_line(void)
{
#ifdef RL_STATE_EOF
    /* Readline 8.2 ends it itself if bracketed paste is on. It never clears this flag, and would then add a
     * blank line after every later line. */
    bool is_ended = rl_eof_found && strcmp(rl_variable_value("enable-bracketed-paste"), "on") == 0;

    rl_eof_found = 0;
    if (is_ended)
        return;
#endif
    rl_crlf();
}

LineStatus line_editor_read(const char *prompt, Text *text)
{
    console_fresh_line();
    if (!editor.is_ready)
        start_readline();

    /* The debugger reads on the machine's thread, which has the "C" locale. */
    locale_t earlier = uselocale(editor.locale);
    LineStatus status = edit_line(prompt);

    uselocale(earlier);
    if (status == LINE_NONE)
        end_prompt_line();
    fflush(rl_outstream);
    if (status == LINE_TAKEN) {
        text_format(text, "%s\n", editor.line);
        free(editor.line);
    }
    return status;
}
