/* The stepper alone, without a prompt. It must pause at the same places under every scheme. */
#include <stdio.h>

#include "debug/stepper.h"
#include "support/command.h"
#include "support/testing.h"

static const char program[] = "begin integer i;\n"
                              "  integer procedure twice(x); integer x;\n"
                              "  begin begin integer t;\n"
                              "    t := x end;\n"
                              "    twice := 2 * x end;\n"
                              "  i := 1;\n"
                              "  begin integer j;\n"
                              "    j := twice(i);\n"
                              "    i := twice(j) end;\n"
                              "  i := 0\n"
                              "end\n";

typedef struct {
    Stepper stepper;
    Session *session;
    const char *keys; /* one for each pause: step, next, finish; then it continues */
    const char *lines;
    size_t sequence_steps;
} Client;

static void note_pause(void *context, const Pause *pause)
{
    Client *client = context;
    char key = *client->keys;
    StepMode mode = key == 's' ? STEP_INTO : key == 'n' ? STEP_OVER : key == 'f' ? STEP_OUT : STEP_CONTINUE;

    client->keys += key != '\0';
    client->lines = formatted("%s%zu ", client->lines, span_line(pause->at.point->span));
    stepper_resume(&client->stepper, &client->session->machine, pause->at, 0, mode);
}

static void note_result(void *context, const Event *event)
{
    ((Client *)context)->sequence_steps += event->kind == EVENT_STEP;
}

static bool never(void *context)
{
    (void)context;
    return false;
}

static Client step_through(Settings settings, const char *keys)
{
    Client client = {.keys = keys, .lines = ""};
    Input input = {.name = "p.alg", .text = string_of(program)};

    settings.is_probed = true;
    settings.max_memory = 1 << 24;
    client.session = session_new(&settings, (Host){0}, NULL, NULL);
    assert_non_null(client.session);
    stepper_init(&client.stepper, &client.session->memory,
                 (StepperClient){note_pause, note_result, never, .context = &client});
    client.stepper.mode = STEP_INTO;
    session_add_observer(client.session, &client.stepper.observer);
    assert_int_equal(session_run(client.session, &(Request){.inputs = &input, .count = 1}), OUTCOME_DONE);
    session_free(client.session);
    return client;
}

static void expect_usual_pauses(Scheme scheme)
{
    assert_string_equal(step_through((Settings){.scheme = scheme}, "nnnn").lines, "6 8 9 10 11 ");
    assert_string_equal(step_through((Settings){.scheme = scheme}, "nsnnn").lines, "6 8 4 5 5 9 ");
    assert_string_equal(step_through((Settings){.scheme = scheme}, "nssffn").lines, "6 8 4 8 4 8 9 ");
}

static void every_scheme_gives_the_same_pauses(void **state)
{
    static const char *const records[] = {"blocks", "links", "display", "pl0", "dragon", "dragon-display"};
    Memory memory = {0};

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(records); i++) {
        Scheme scheme = {.blocks_are_records = i % 2};

        assert_null(scheme_read_record(&(Arena){.memory = &memory}, records[i / 2], &scheme.record));
        expect_usual_pauses(scheme);
    }
    expect_usual_pauses((Scheme){.storage = STATIC_STORAGE});
    memory_free_all(&memory);
}

static void only_step_reports_a_calling_sequence(void **state)
{
    (void)state;
    assert_true(step_through((Settings){.tells_steps = true}, "ns").sequence_steps > 0);
    assert_int_equal(step_through((Settings){.tells_steps = true}, "nnn").sequence_steps, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scheme_gives_the_same_pauses),
        cmocka_unit_test(only_step_reports_a_calling_sequence),
    };

    return RUN_TESTS(tests);
}
