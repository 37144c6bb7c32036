/* The library, through its public header alone. */
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "algol60.h"
#include "support/command.h"
#include "support/testing.h"

typedef struct {
    algol60 *handle;
    const char *input;
    char output[256], messages[4096];
    atomic_bool is_over;
} Client;

static int supply(void *context)
{
    Client *client = context;

    return *client->input ? *client->input++ : -7;
}

static int collect(void *context, const char *bytes, size_t length)
{
    Client *client = context;

    if (strlen(client->output) + length >= sizeof client->output)
        return ENOSPC;
    strncat(client->output, bytes, length);
    return 0;
}

static void note(void *context, const char *text)
{
    Client *client = context;

    strncat(client->messages, text, sizeof client->messages - strlen(client->messages) - 1);
}

static int open_client(void **state)
{
    Client *client = calloc(1, sizeof *client);

    *state = client;
    if (!client)
        abort();
    client->handle = algol60_new();
    client->input = "";
    algol60_set_max_memory(client->handle, 4 << 20);
    algol60_on_input(client->handle, supply, client);
    algol60_on_output(client->handle, collect, client);
    algol60_on_message(client->handle, note, client);
    return 0;
}

static int close_client(void **state)
{
    Client *client = *state;

    algol60_free(client->handle);
    free(client);
    return 0;
}

static algol60_status run(Client *client, const char *text)
{
    client->output[0] = client->messages[0] = '\0';
    return algol60_run(client->handle, "t.alg", text, strlen(text));
}

static void expect_output(Client *client, const char *text, const char *output)
{
    assert_int_equal(run(client, text), ALGOL60_DONE);
    assert_string_equal(client->output, output);
}

static void expect_message(Client *client, const char *text, algol60_status status, const char *message)
{
    assert_int_equal(run(client, text), status);
    assert_contains(client->messages, message);
}

static void input_and_output_go_through_callbacks(void **state)
{
    static const char doubling[] = "begin integer n; ininteger(0, n); outinteger(1, 2 * n) end";
    Client *client = *state;

    client->input = "21";
    expect_output(client, doubling, "42 ");
    expect_message(client, doubling, ALGOL60_FAULT, "t.alg:1:18: fault:");
    expect_message(client, "begin l: outinteger(1, 1); goto l end", ALGOL60_FAULT, strerror(ENOSPC));
}

static void callbacks_are_optional(void **state)
{
    static const char text[] = "begin integer n; outinteger(1, 1); ininteger(0, n) end";
    algol60 *handle = algol60_new();

    (void)state;
    assert_int_equal(algol60_run(handle, "t.alg", text, strlen(text)), ALGOL60_FAULT);
    assert_int_equal(algol60_run(handle, "t.alg", NULL, 0), ALGOL60_REJECTED);
    algol60_free(handle);
    algol60_free(NULL);
}

static void checking_runs_nothing(void **state)
{
    static const char text[] = "begin outinteger(1, 1) end";
    Client *client = *state;

    assert_int_equal(algol60_check(client->handle, "t.alg", text, strlen(text)), ALGOL60_DONE);
    assert_string_equal(client->output, "");
    assert_int_equal(algol60_check(client->handle, "t.alg", text, strlen(text) - 3), ALGOL60_REJECTED);
    assert_contains(client->messages, "error:");
}

static void runs_leave_nothing_behind(void **state)
{
    static const char text[] = "begin own integer n; n := n + 1; outinteger(1, n) end";

    expect_output(*state, text, "1 ");
    expect_output(*state, text, "1 ");
    expect_message(*state, "begin n := 1 end", ALGOL60_REJECTED, "'n' is not declared");
}

static void limits_hold(void **state)
{
    Client *client = *state;

    expect_message(client, "begin procedure p; p; p end", ALGOL60_LIMIT, "limit of 4M");
    algol60_set_max_steps(client->handle, 50);
    expect_message(client, "begin l: goto l end", ALGOL60_LIMIT, "limit of 50 steps");
    expect_output(client, "begin integer n; outinteger(1, n) end", "0 ");
    algol60_set_strict(client->handle, true);
    expect_message(client, "begin integer n; outinteger(1, n) end", ALGOL60_FAULT, "assigned");
}

static void files_must_be_allowed(void **state)
{
    Client *client = *state;

    setenv("FILE_2", scratch_path("channel"), 1);
    expect_message(client, "begin outinteger(2, 5) end", ALGOL60_FAULT, "not allowed");
    algol60_set_files(client->handle, true);
    expect_output(client, "begin outinteger(2, 5) end", "");
    assert_string_equal(file_text(scratch_path("channel"), NULL), "5 ");
}

static void each_mode_is_the_one_named(void **state)
{
    static const char text[] =
        "begin integer i; integer array a[1:3];"
        "  procedure p(x); integer x;"
        "  begin i := 2; x := x + 1; outinteger(1, x); outinteger(1, a[1]);"
        "    begin integer i; i := 3; outinteger(1, x) end end;"
        "  a[1] := 10; a[2] := 20; a[3] := 30; i := 1; p(a[i]); outinteger(1, a[1]) end";
    static const char *const outputs[] = {
        [ALGOL60_BY_NAME] = "21 10 21 10 ",      [ALGOL60_BY_VALUE] = "11 10 11 10 ",
        [ALGOL60_BY_REFERENCE] = "11 11 11 11 ", [ALGOL60_BY_VALUE_RESULT] = "11 10 11 11 ",
        [ALGOL60_BY_RESULT] = "1 10 1 1 ",       [ALGOL60_BY_NEED] = "21 10 21 10 ",
        [ALGOL60_BY_MACRO] = "21 10 30 10 ",
    };
    Client *client = *state;

    for (algol60_pass pass = ALGOL60_BY_NAME; pass <= ALGOL60_BY_MACRO; pass++) {
        assert_true(algol60_set_modes(client->handle, pass, ALGOL60_STATIC));
        expect_output(client, text, outputs[pass]);
    }
    assert_false(algol60_set_modes(client->handle, (algol60_pass)7, ALGOL60_STATIC));
    assert_false(algol60_set_modes(client->handle, ALGOL60_BY_NAME, (algol60_scope)3));
    expect_output(client, text, outputs[ALGOL60_BY_MACRO]);
}

static void each_scope_rule_is_the_one_named(void **state)
{
    static const char text[] = "begin integer n; procedure show; outinteger(1, n);"
                               "  procedure use(p); procedure p; begin integer n; n := 3; p end;"
                               "  n := 1; begin integer n; n := 2; use(show) end end";
    static const char *const outputs[] = {
        [ALGOL60_STATIC] = "1 ", [ALGOL60_DYNAMIC_DEEP] = "2 ", [ALGOL60_DYNAMIC_SHALLOW] = "3 "};
    Client *client = *state;

    for (algol60_scope scope = ALGOL60_STATIC; scope <= ALGOL60_DYNAMIC_SHALLOW; scope++) {
        assert_true(algol60_set_modes(client->handle, ALGOL60_BY_NAME, scope));
        expect_output(client, text, outputs[scope]);
    }
}

static void *pester(void *context)
{
    Client *client = context;

    while (!client->is_over) {
        algol60_interrupt(client->handle);
        sched_yield();
    }
    return NULL;
}

static void another_thread_interrupts(void **state)
{
    Client *client = *state;
    pthread_t thread;
    int interrupted = 0;

    assert_int_equal(pthread_create(&thread, NULL, pester, client), 0);
    for (int i = 0; i < 20; i++)
        interrupted += run(client, "begin l: goto l end") == ALGOL60_INTERRUPTED;
    client->is_over = true;
    pthread_join(thread, NULL);
    assert_int_equal(interrupted, 20);
    algol60_interrupt(client->handle);
    expect_output(client, "begin integer i; for i := 1, 2 do outinteger(1, i) end", "1 2 ");
}

static int interrupt_on_output(void *context, const char *bytes, size_t length)
{
    (void)bytes, (void)length;
    algol60_interrupt(context);
    return 0;
}

static void every_endless_program_can_be_interrupted(void **state)
{
    static const char *const endless[] = {
        "l: goto l",
        "l: if i = 0 then goto l",
        "l: i := 1 - i; if i < 2 & x < 1 then goto l",
        "l: goto s[1]",
        "l: jump",
        "for i := 1 while true do",
        "for i := 1 step 0 until 2 do",
        "for i := 1 step 1 until maxint do",
        "for i := 1 step 1 until 9000000000000000000 do x := x + 1",
        "for i := 0 step -1 until -9000000000000000000 do",
        "for x := 1 step 1 until maxreal do",
        "i := tree(200)",
        "i := twice(1, 200)",
    };
    Client *client = *state;

    algol60_on_output(client->handle, interrupt_on_output, client->handle);
    for (size_t i = 0; i < sizeof endless / sizeof endless[0]; i++) {
        const char *text = formatted("begin integer i; real x; switch s := l; procedure jump; goto l;"
                                     "integer procedure tree(n); value n; integer n; tree := if n = 0 then 0 "
                                     "else tree(n - 1) + tree(n - 1);"
                                     "integer procedure twice(e, n); value n; integer e, n; twice := if n = "
                                     "0 then e else twice(e - e, n - 1);"
                                     "outinteger(1, 0); %s %s end",
                                     endless[i][0] == 'l' ? "" : "l:", endless[i]);

        expect_message(client, text, ALGOL60_INTERRUPTED, "interrupted");
    }
}

enum { ROUNDS = 20 };

typedef struct {
    Client *client;
    int number, right_answers;
} Worker;

static void *work(void *context)
{
    static const char text[] = "begin own integer calls; integer n; procedure p(k); value k; integer k;"
                               "  begin calls := calls + 1; if k > 0 then p(k - 1) end;"
                               "  ininteger(0, n); p(n); outreal(1, calls + entier(rand)); n := n % 0 end";
    Worker *worker = context;
    char input[16], output[16];

    snprintf(input, sizeof input, "%d", worker->number);
    snprintf(output, sizeof output, "%d ", worker->number + 1);
    for (int i = 0; i < ROUNDS; i++) {
        Client *client = worker->client;

        client->input = input;
        worker->right_answers += run(client, text) == ALGOL60_FAULT && strcmp(client->output, output) == 0;
    }
    return NULL;
}

static void two_handles_run_in_two_threads(void **state)
{
    void *other;
    pthread_t threads[2];

    open_client(&other);

    Worker workers[2] = {{*state, 1000, 0}, {other, 2000, 0}};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    close_client(&other);
    assert_int_equal(workers[0].right_answers, ROUNDS);
    assert_int_equal(workers[1].right_answers, ROUNDS);
}

#define WITH_CLIENT(test) cmocka_unit_test_setup_teardown(test, open_client, close_client)

static void time_and_output_have_limits(void **state)
{
    static const char flood[] = "begin L: outstring(1, \"abc\"); goto L end", spin[] = "begin L: goto L end";
    Client *client = *state;

    algol60_set_max_output(client->handle, 7);
    assert_int_equal(algol60_run(client->handle, "flood", flood, strlen(flood)), ALGOL60_LIMIT);
    assert_string_equal(client->output, "abcabca");
    algol60_set_max_time(client->handle, 0.05);
    assert_int_equal(algol60_run(client->handle, "spin", spin, strlen(spin)), ALGOL60_LIMIT);
    assert_contains(client->messages, "stopped at the output limit of 7 bytes");
    assert_contains(client->messages, "stopped at the time limit of 0.05 s");
}

static void a_program_needs_no_name(void **state)
{
    Client *client = *state;

    assert_int_equal(algol60_run(client->handle, NULL, "begin x end", 11), ALGOL60_REJECTED);
    assert_contains(client->messages, "program:1:7: error");
}

static void the_name_chooses_the_language(void **state)
{
    static const char *const programs[][2] = {
        {"a.pl0", "! 6 * 7."},
        {"a.pas",
         "var n: integer; procedure p(x: integer); begin x := 0 end; begin n := 42; p(n); writeln(n) end."},
        {"a.c", "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", 6 * 7); return 5; }"},
        {"a.txt", "begin outstring(1, \"42\\n\") end"},
    };
    Client *client = *state;

    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        const char *name = programs[i][0], *text = programs[i][1];

        client->output[0] = '\0';
        assert_int_equal(algol60_run(client->handle, name, text, strlen(text)), ALGOL60_DONE);
        assert_string_equal(client->output, "42\n");
        assert_int_equal(algol60_exit_status(client->handle), strcmp(name, "a.c") == 0 ? 5 : 0);
    }
    assert_int_equal(algol60_run(client->handle, "a.pas", "begin halt(2) end.", 18), ALGOL60_DONE);
    assert_int_equal(algol60_exit_status(client->handle), 2);
    assert_int_equal(algol60_run(client->handle, "a.pl0", "! 1 / 0.", 8), ALGOL60_FAULT);
    assert_int_equal(algol60_exit_status(client->handle), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_CLIENT(input_and_output_go_through_callbacks),
        cmocka_unit_test(callbacks_are_optional),
        WITH_CLIENT(checking_runs_nothing),
        WITH_CLIENT(runs_leave_nothing_behind),
        WITH_CLIENT(limits_hold),
        WITH_CLIENT(time_and_output_have_limits),
        WITH_CLIENT(a_program_needs_no_name),
        WITH_CLIENT(the_name_chooses_the_language),
        WITH_CLIENT(files_must_be_allowed),
        WITH_CLIENT(each_mode_is_the_one_named),
        WITH_CLIENT(each_scope_rule_is_the_one_named),
        WITH_CLIENT(another_thread_interrupts),
        WITH_CLIENT(every_endless_program_can_be_interrupted),
        WITH_CLIENT(two_handles_run_in_two_threads),
    };

    alarm(300); /* a lost interrupt would hang */
    return RUN_TESTS(tests);
}
