/* The REPL and the debugger, driven through a pseudo-terminal. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support/command.h"
#include "support/testing.h"

#define PROMPT "algol> "
#define MORE "  ...> "
#define DEBUG "debug> "
#define UP "\033[A"
#define LEFT "\033[D"
#define CTRL_A "\001"
#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_R "\022"
#define CTRL_U "\025"
#define CTRL_Z "\032"
#define PASTE(text) "\033[200~" text "\033[201~"

enum { PATIENCE_MS = 60 * 1000 }; /* only so that a hang ends */

typedef struct {
    int descriptor;
    pid_t child;
    char screen[1 << 20]; /* what has been shown, without carriage returns and escape sequences */
    size_t length, seen;
    enum { PLAIN, AFTER_ESCAPE, IN_SEQUENCE } state;
} Terminal;

static Terminal terminals[2], *const one = &terminals[0], *const two = &terminals[1];
static const char *home;

static int make_home(void **state)
{
    static int count;

    (void)state;
    home = scratch_path(formatted("home%d", ++count));
    setenv("HOME", home, 1);
    setenv("XDG_STATE_HOME", formatted("%s/state", home), 1);
    setenv("TERM", "xterm", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("INPUTRC");
    return mkdir(home, 0700);
}

static int end_children(void **state)
{
    (void)state;
    for (Terminal *terminal = one; terminal <= two; terminal++) {
        if (terminal->child) {
            kill(terminal->child, SIGKILL);
            waitpid(terminal->child, NULL, 0);
            close(terminal->descriptor);
        }
        terminal->child = 0;
    }
    return 0;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");

    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *history_path(void)
{
    mkdir(formatted("%s/state", home), 0700);
    mkdir(formatted("%s/state/algol60", home), 0700);
    return formatted("%s/state/algol60/history", home);
}

static void spawn_command(Terminal *terminal, const char *command, const char *option, const char *file)
{
    *terminal = (Terminal){.descriptor = posix_openpt(O_RDWR | O_NOCTTY)};
    assert_true(terminal->descriptor >= 0);
    assert_int_equal(grantpt(terminal->descriptor) | unlockpt(terminal->descriptor), 0);
    fcntl(terminal->descriptor, F_SETFD, FD_CLOEXEC);
    ioctl(terminal->descriptor, TIOCSWINSZ, &(struct winsize){.ws_row = 200, .ws_col = 200});
    terminal->child = fork();
    assert_true(terminal->child >= 0);
    if (terminal->child == 0) {
        setsid();

        int device = open(ptsname(terminal->descriptor), O_RDWR);
        ioctl(device, TIOCSCTTY, 0);
        for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
            dup2(device, stream);
        for (int number = 1; number < NSIG; number++)
            signal(number, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        execl(command, command, option, file, (char *)NULL);
        _exit(127);
    }
}

static void spawn(Terminal *terminal, const char *option, const char *file)
{
    spawn_command(terminal, algol60_path(), option, file);
}

static void show_byte(Terminal *terminal, char byte)
{
    if (byte == '\033')
        terminal->state = AFTER_ESCAPE;
    else if (terminal->state == AFTER_ESCAPE)
        terminal->state = byte == '[' ? IN_SEQUENCE : PLAIN;
    else if (terminal->state == IN_SEQUENCE)
        terminal->state = byte >= '@' ? PLAIN : IN_SEQUENCE;
    else if (byte != '\r' && byte != '\a' && terminal->length + 1 < sizeof terminal->screen)
        terminal->screen[terminal->length++] = byte;
}

static bool read_more(Terminal *terminal)
{
    struct pollfd wanted = {terminal->descriptor, POLLIN, 0};
    char block[4096];
    ssize_t count = poll(&wanted, 1, PATIENCE_MS) > 0 ? read(terminal->descriptor, block, sizeof block) : 0;

    for (ssize_t i = 0; i < count; i++)
        show_byte(terminal, block[i]);
    return count > 0;
}

/* Waits for the text to be shown, after all that has been waited for. */
static void await(Terminal *terminal, const char *text)
{
    const char *found;

    while (!(found = strstr(terminal->screen + terminal->seen, text))) {
        if (!read_more(terminal))
            fail_msg("expected \"%s\" after the first %zu bytes of:\n%s", text, terminal->seen,
                     terminal->screen);
    }
    terminal->seen = (size_t)(found - terminal->screen) + strlen(text);
}

static void type(Terminal *terminal, const char *keys, const char *answer)
{
    assert_int_equal(write(terminal->descriptor, keys, strlen(keys)), strlen(keys));
    await(terminal, answer);
}

static void start(Terminal *terminal)
{
    spawn(terminal, NULL, NULL);
    await(terminal, PROMPT);
}

static int wait_for_exit(Terminal *terminal)
{
    int status;

    while (read_more(terminal))
        continue;
    close(terminal->descriptor);
    assert_int_equal(waitpid(terminal->child, &status, 0), terminal->child);
    terminal->child = 0;
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void leave(Terminal *terminal)
{
    type(terminal, CTRL_D, "");
    assert_int_equal(wait_for_exit(terminal), 0);
}

static void greets_and_leaves_with_success_after_errors(void **state)
{
    (void)state;
    start(one);
    assert_contains(one->screen, ":help");
    type(one, "nonsense\r", "'nonsense' is not declared");
    await(one, PROMPT);
    leave(one);
    assert_string_equal(one->screen + one->seen, "\n");
}

static void lines_can_be_edited(void **state)
{
    (void)state;
    start(one);
    type(one, "2 * 5" LEFT "1" CTRL_A "100 + \r", "\n130\n" PROMPT);
    type(one,
         "6 × 9\177"
         "7\r",
         "\n42\n" PROMPT);
    type(one, CTRL_R "100\r", "\n130\n" PROMPT);
    leave(one);
}

static void inputrc_is_read(void **state)
{
    (void)state;
    write_file(formatted("%s/.inputrc", home), "$if algol60\n\"\\C-o\": \"11 * 11\"\n$endif\n");
    start(one);
    type(one, "\017\r", "\n121\n" PROMPT);
    leave(one);
}

static void an_unfinished_entry_gets_a_second_prompt(void **state)
{
    (void)state;
    start(one);
    type(one, "integer procedure f(n);\r", MORE);
    type(one, "value n; integer n;\r", MORE);
    type(one, "\r", MORE);
    type(one, "\tf := n +\r", "    f := n +\n" MORE);
    type(one, "1\r", PROMPT);
    type(one, "f(41)\r", "\n42\n" PROMPT);
    type(one, "begin integer i;\r", MORE);
    type(one, "i := * 2;\r", "error");
    await(one, PROMPT);
    leave(one);
}

static void the_prompt_starts_a_line(void **state)
{
    (void)state;
    start(one);
    type(one, "outinteger(1, 7)\r", "\n7 \n" PROMPT);
    type(one, "1\r", "1\n1\n" PROMPT);
    leave(one);
}

static void history_keeps_entries_whole_across_runs(void **state)
{
    (void)state;
    start(one);
    type(one, "begin outstring(1, \"a\\n\");\r", MORE);
    type(one, "\r", MORE);
    type(one, "outinteger(1, 6 * 7) end\r", "\na\n42 \n" PROMPT);
    leave(one);
    start(one);
    type(one, UP "\r", "\na\n42 \n" PROMPT);
    leave(one);
    assert_string_equal(file_text(history_path(), NULL),
                        "# algol60 history, format 1\n"
                        "begin outstring(1, \"a\\\\n\");\\n\\noutinteger(1, 6 * 7) end\n");
}

static void history_of_format_1_is_read(void **state)
{
    (void)state;
    write_file(history_path(), file_text("tests/repl/history-1.txt", NULL));
    start(one);
    type(one, UP UP "\r", "\ntwo\nlines\n" PROMPT);
    leave(one);
}

static void history_of_another_format_is_left_alone(void **state)
{
    (void)state;
    write_file(history_path(), "# algol60 history, format 2\n");
    start(one);
    assert_contains(one->screen, "the history is not kept");
    type(one, "1 + 1\r", "\n2\n" PROMPT);
    type(one, UP "\r", "\n2\n" PROMPT);
    leave(one);
    assert_string_equal(file_text(history_path(), NULL), "# algol60 history, format 2\n");
}

static void history_has_a_default_place(void **state)
{
    (void)state;
    unsetenv("XDG_STATE_HOME");
    start(one);
    type(one, "1 + 1\r", "\n2\n" PROMPT);
    leave(one);
    assert_contains(file_text(formatted("%s/.local/state/algol60/history", home), NULL), "\n1 + 1\n");
}

static void two_at_once_lose_nothing_even_when_the_file_is_cut_back(void **state)
{
    FILE *file = fopen(history_path(), "w");
    size_t length;

    (void)state;
    assert_non_null(file);
    fputs("# algol60 history, format 1\n", file);
    for (int i = 0; i < 6000; i++)
        fprintf(file, "%0100d\n", i);
    fclose(file);
    start(one);
    start(two);
    type(one, "1 + 1\r", "\n2\n" PROMPT);
    type(two, "2 + 2\r", "\n4\n" PROMPT);
    type(one, "3 + 3\r", "\n6\n" PROMPT);
    leave(two);
    leave(one);

    const char *text = file_text(history_path(), &length);
    assert_contains(text, "05999\n1 + 1\n2 + 2\n3 + 3\n");
    assert_true(length < 300000);
    assert_int_equal(strcspn(strchr(text, '\n') + 1, "\n"), 100);
}

static void tab_completes(void **state)
{
    (void)state;
    write_file(formatted("%s/my-program.alg", home), "begin outinteger(1, 99) end");
    start(one);
    type(one, "inte\t counter, country\r", "integer counter, country\n" PROMPT);
    type(one, "1+counte\t\r", "1+counter\n1\n" PROMPT);
    type(one, "outrea\t(1, 2)\r", "outreal(1, 2)\n2 \n" PROMPT);
    type(one, "count\t\t", "counter  country");
    type(one, CTRL_U ":nam\t\r", "integer counter = 0");
    await(one, PROMPT);
    type(one, ":pass refe\t\r", "reference\n" PROMPT);
    type(one, "class pair(left); integer left;; ref(pair) array two[1:2]; two[1] :- new pair(7)\r",
         "(7)\n" PROMPT);
    type(one, "1+two[3 - 2].l\t\r", "].left\n8\n" PROMPT);
    type(one, ":list counte\t\r", "    1 | integer counter, country\n" PROMPT);
    type(one, formatted(":load %s/my-p\t\r", home), "\n99 \n" PROMPT);
    leave(one);
}

static void ctrl_c_drops_what_is_half_typed(void **state)
{
    (void)state;
    start(one);
    type(one, "begin outinteger(1, 5);\r", MORE);
    type(one, "garbage", "garbage");
    type(one, CTRL_C, "^C\n" PROMPT);
    type(one, CTRL_R "x", "search");
    type(one, CTRL_C, "\n" PROMPT);
    type(one, "1 + 1\r", "\n2\n" PROMPT);
    leave(one);
    assert_lacks(one->screen, "error");
}

/* Now and then Ctrl-C comes between the REPL's seeing a key and its reading it. */
static void ctrl_c_is_heard_straight_after_a_key(void **state)
{
    (void)state;
    start(one);
    for (int round = 0; round < 200; round++) {
        type(one, CTRL_R "x", "search");
        type(one, CTRL_C, "\n" PROMPT);
    }
    type(one, "1 + 1\r", "\n2\n" PROMPT);
    leave(one);
}

static void ctrl_c_ends_a_loop_or_a_read_and_nothing_else(void **state)
{
    (void)state;
    start(one);
    type(one, "real x; x := 2.5\r", "\n" PROMPT);
    type(one, "integer lost; outstring(1, \"on\\n\"); L: goto L\r", "\non\n");
    type(one, CTRL_C, "^C\n<entry 2>:1:");
    await(one, "interrupted");
    await(one, PROMPT);
    type(one, "outstring(1, \"?\\n\"); inreal(0, x)\r", "\n?\n");
    type(one, CTRL_C, "interrupted");
    await(one, PROMPT);
    type(one, "x\r", "\n2.5\n" PROMPT);
    type(one, "lost\r", "'lost' is not declared");
    await(one, PROMPT);
    type(one, "outstring(1, \"?\\n\"); inreal(0, x); x * 2\r", "\n?\n");
    type(one, "4\r", "4\n8\n" PROMPT);
    leave(one);
}

static void the_time_limit_ends_a_read(void **state)
{
    (void)state;
    spawn(one, "--max-time=0.5", NULL);
    await(one, PROMPT);
    type(one, "real x; inreal(0, x)\r", "stopped at the time limit");
    await(one, PROMPT);
    type(one, "6 * 7\r", "\n42\n" PROMPT);
    leave(one);
}

static void a_paste_arrives_whole(void **state)
{
    (void)state;
    start(one);
    type(one,
         PASTE("Boolean procedure even(n); value n; integer n;\r\tif n = 0 then even := true\r"
               "\telse even := odd(n - 1);\r\r"
               "Boolean procedure odd(n); value n; integer n; odd := !even(n);\r"
               "begin\r  if even(10) then outinteger(1, 6 * 7)\rend") "\r",
         "\n42 \n" PROMPT);
    type(one, PASTE("1\r2\r:type 1") "\r", "\n1\n2\ninteger\n" PROMPT);
    leave(one);
    assert_lacks(one->screen, "error");
    assert_lacks(one->screen, MORE);
}

static void save_asks_before_overwriting(void **state)
{
    const char *path = formatted("%s/work.alg", home);

    (void)state;
    write_file(path, "precious");
    start(one);
    type(one, "integer kept\r", "\n" PROMPT);
    type(one, formatted(":save %s\r", path), "(y/n) ");
    type(one, "\r", PROMPT);
    assert_string_equal(file_text(path, NULL), "precious");
    type(one, UP "\r", "(y/n) ");
    type(one, "y\r", PROMPT);
    assert_contains(file_text(path, NULL), "integer kept");
    leave(one);
}

static void a_note_tells_that_a_name_hides_a_command(void **state)
{
    (void)state;
    spawn(one, "--debug",
          scratch_file("c.alg", "begin integer c; c := 41; outinteger(1, c + 1); L: goto L end"));
    await(one, DEBUG);
    type(one, "c\r", "so write :c for the command");
    await(one, DEBUG);
    leave(one);
}

static void the_debugger_repeats_steps_and_breaks_into_a_loop(void **state)
{
    const char *path = scratch_file("loop.alg", "begin integer tally;\n"
                                                "  tally := 1;\n"
                                                "  tally := 2;\n"
                                                "  outstring(1, \"on\\n\");\n"
                                                "L: goto L\n"
                                                "end\n");

    (void)state;
    spawn(one, "--debug", path);
    await(one, "loop.alg:2:3: stopped");
    await(one, DEBUG);
    type(one, "next\r", ":3:3: stopped");
    await(one, DEBUG);
    type(one, "\r", ":4:3: stopped");
    await(one, DEBUG);
    type(one, "half", "half");
    type(one, CTRL_C, DEBUG);
    type(one, "tal\t × 4\r", "\n8\n" DEBUG);
    type(one, "outstring(1, \"in\\n\"); M: goto M\r", "\nin\n");
    type(one, CTRL_C, "interrupted");
    await(one, DEBUG);
    type(one, "continue\r", "\non\n");
    type(one, CTRL_C, ":5:4: stopped");
    await(one, DEBUG);
    leave(one);
}

static void ctrl_d_at_a_stop_ends_only_the_entry(void **state)
{
    (void)state;
    start(one);
    type(one, ":step outinteger(1, 6 * 7)\r", DEBUG);
    type(one, CTRL_D, PROMPT);
    type(one, "1 + 1\r", "1 + 1\n2\n" PROMPT);
    leave(one);
    assert_lacks(one->screen, "42");
}

static void a_character_typed_byte_by_byte_works_in_any_locale(void **state)
{
    static const char *const locales[] = {"C", "xx_YY.UTF-8"};

    (void)state;
    for (size_t i = 0; i < sizeof locales / sizeof *locales; i++) {
        setenv("LC_ALL", locales[i], 1);
        write_file(formatted("%s/.inputrc", home), "");
        start(one);
        type(one, "6 \xC3", "");
        type(one, "\x97 7\r", "6 × 7\n42\n" PROMPT);
        type(one, "6 ÷\177× 8\r", "\n48\n" PROMPT);
        leave(one);
    }
    spawn(one, "--encoding=GBK", NULL);
    await(one, PROMPT);
    type(one, "6 \xA1\xC1 9\r", "\n54\n" PROMPT);
    leave(one);
    assert_contains(file_text(history_path(), NULL), "\n6 × 9\n");
}

static bool has_usual_modes(const Terminal *terminal)
{
    struct termios modes;

    assert_int_equal(tcgetattr(terminal->descriptor, &modes), 0);
    return (modes.c_lflag & (ECHO | ICANON | NOFLSH)) == (ECHO | ICANON);
}

static void assert_dies_of(Terminal *terminal, int number)
{
    int status;

    while (read_more(terminal))
        continue;
    assert_int_equal(waitpid(terminal->child, &status, 0), terminal->child);
    terminal->child = 0;
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), number);
    assert_true(has_usual_modes(terminal));
    close(terminal->descriptor);
}

static void a_signal_at_a_prompt_restores_the_terminal(void **state)
{
    static const int numbers[] = {SIGTERM, SIGHUP, SIGQUIT};

    (void)state;
    for (size_t i = 0; i < 2 * sizeof numbers / sizeof *numbers; i++) {
        start(one);
        if (i % 2)
            type(one, ":step 1\r", DEBUG);
        assert_false(has_usual_modes(one));
        kill(one->child, numbers[i / 2]);
        assert_dies_of(one, numbers[i / 2]);
    }
}

static void editing_goes_on_after_ctrl_z_and_fg(void **state)
{
    (void)state;
    setenv("PS1", "shell> ", 1);
    spawn_command(one, "/bin/sh", "-i", NULL);
    await(one, "shell> ");
    type(one, formatted("'%s'\r", algol60_path()), PROMPT);
    for (int round = 0; round < 2; round++) {
        type(one, "2 * 5", "2 * 5");
        type(one, CTRL_Z, "shell> ");
        type(one, "fg\r", "> 2 * 5");
        type(one, LEFT "1\r", "\n30\n");
        type(one, ":step 1\r", DEBUG);
    }
    type(one, ":quit\r", "shell> ");
    type(one, "exit\r", "");
    assert_int_equal(wait_for_exit(one), 0);
}

static void only_the_keyboard_makes_a_program_die_of_its_interrupt(void **state)
{
    const char *path = scratch_file("loop.alg", "begin outstring(1, \"on\\n\"); L: goto L end");

    (void)state;
    spawn(one, path, NULL);
    await(one, "on\n");
    type(one, CTRL_C, "interrupted");
    assert_dies_of(one, SIGINT);
    spawn(one, path, NULL);
    await(one, "on\n");
    kill(one->child, SIGINT);
    assert_int_equal(wait_for_exit(one), 130);
}

static void ctrl_c_in_a_flood_of_output_is_no_write_error(void **state)
{
    (void)state;
    for (int round = 0; round < 20; round++) {
        start(one);
        type(one, round % 2 ? "L: outstring(1, \"on\\n\"); goto L\r" : "L: outinteger(1, 7); goto L\r",
             round % 2 ? "\non\n" : "7 7 ");
        /* Nobody reads meanwhile, so the program is probably waiting in a write. */
        usleep(20000);
        kill(one->child, SIGINT);
        await(one, "interrupted");
        await(one, PROMPT);
        leave(one);
        assert_lacks(one->screen, "cannot write");
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_home, end_children)

static void an_old_session_reads_its_file_again_if_the_user_agrees(void **state)
{
    (void)state;
    setenv("FILE_2", scratch_file("written", "precious"), 1);
    setenv("FILE_3", scratch_file("read", "9 8\n"), 1);
    start(one);
    type(one, ":load tests/repl/session-1-files.txt\n", "Read the file again? (y/n) ");
    type(one, "y\n", PROMPT);
    type(one, "100 * i + j\n", "908\n");
    assert_lacks(one->screen, "warning");
    assert_string_equal(file_text(scratch_path("written"), NULL), "precious");
}

static void a_run_that_is_being_debugged_stops_at_its_fault(void **state)
{
    (void)state;
    start(one);
    type(one, "procedure p(n); value n; integer n; if n = 0 then n := 1 % n else p(n - 1)\n", PROMPT);
    type(one, "p(2)\n", "division by zero");
    type(one, ":up\n", "give ':step ENTRY'");
    type(one, ":step p(2)\n", DEBUG);
    type(one, "c\n", "stopped at the fault");
    type(one, "up 2\n", "#2  p(n = 2)");
    type(one, "whatis n / 2\n", "real\n");
    type(one, "c\n", PROMPT);
}

static void tab_completes_a_member_after_an_arrow(void **state)
{
    (void)state;
    spawn(one, "--debug",
          scratch_file("a.c", "struct s { int pages; struct s *next; } a = {41, &a}, *p = &a;\n"
                              "int main(void) { return 0; }\n"));
    await(one, DEBUG);
    type(one, "1 + p->next->pa\t", "pages");
    type(one, "\n", "42\n");
}

static void editing_a_loaded_declaration_says_that_the_file_stays(void **state)
{
    (void)state;
    setenv("VISUAL", "true", 1);
    spawn(one, "-i", scratch_file("kept.alg", "begin procedure p; ; p end\n"));
    await(one, PROMPT);
    type(one, ":edit p\n", "kept.alg itself is not changed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(greets_and_leaves_with_success_after_errors),
        TEST(lines_can_be_edited),
        TEST(inputrc_is_read),
        TEST(an_unfinished_entry_gets_a_second_prompt),
        TEST(the_prompt_starts_a_line),
        TEST(history_keeps_entries_whole_across_runs),
        TEST(history_of_format_1_is_read),
        TEST(history_of_another_format_is_left_alone),
        TEST(history_has_a_default_place),
        TEST(two_at_once_lose_nothing_even_when_the_file_is_cut_back),
        TEST(tab_completes),
        TEST(ctrl_c_drops_what_is_half_typed),
        TEST(ctrl_c_is_heard_straight_after_a_key),
        TEST(ctrl_c_ends_a_loop_or_a_read_and_nothing_else),
        TEST(the_time_limit_ends_a_read),
        TEST(a_paste_arrives_whole),
        TEST(save_asks_before_overwriting),
        TEST(the_debugger_repeats_steps_and_breaks_into_a_loop),
        TEST(a_note_tells_that_a_name_hides_a_command),
        TEST(ctrl_d_at_a_stop_ends_only_the_entry),
        TEST(a_character_typed_byte_by_byte_works_in_any_locale),
        TEST(a_signal_at_a_prompt_restores_the_terminal),
        TEST(editing_goes_on_after_ctrl_z_and_fg),
        TEST(only_the_keyboard_makes_a_program_die_of_its_interrupt),
        TEST(ctrl_c_in_a_flood_of_output_is_no_write_error),
        TEST(an_old_session_reads_its_file_again_if_the_user_agrees),
        TEST(a_run_that_is_being_debugged_stops_at_its_fault),
        TEST(tab_completes_a_member_after_an_arrow),
        TEST(editing_a_loaded_declaration_says_that_the_file_stays),
    };

    return RUN_TESTS(tests);
}
