/* Each allocation of a session is refused in turn: once, and from there on. LeakSanitizer finds leaks. */
#include <stdlib.h>

#include "session/session.h"
#include "support/testing.h"

static const char apology[] = "algol60: fault: the system has no more memory to give\n";

typedef struct {
    size_t count, refused; /* allocations so far, and the number of the first that fails */
    bool recovers;
    char output[256], messages[4096];
} Famine;

static void *allocate(void *context, size_t size)
{
    Famine *famine = context;

    famine->count++;
    if (famine->count == famine->refused || (famine->count > famine->refused && !famine->recovers))
        return NULL;
    return malloc(size);
}

static int collect(void *context, const char *bytes, size_t length)
{
    Famine *famine = context;

    if (strlen(famine->output) + length < sizeof famine->output)
        strncat(famine->output, bytes, length);
    return 0;
}

static void note(void *context, const char *text)
{
    Famine *famine = context;

    strncat(famine->messages, text, sizeof famine->messages - strlen(famine->messages) - 1);
}

static Session *open_session(Famine *famine, Settings settings)
{
    settings.max_memory = 1 << 20;
    return session_new(&settings, (Host){.write = collect, .message = note, .context = famine}, allocate,
                       famine);
}

static Outcome run(Session *session, const char *text, bool is_entry, const Settings *rehearsal)
{
    Host host = session->machine.channels.host;
    Famine *famine = host.context;
    Input input = {.name = "t.alg", .text = string_of(text)};
    Request request = {.inputs = &input, .count = 1, .is_entry = is_entry, .keeps = is_entry && !rehearsal};

    famine->output[0] = famine->messages[0] = '\0';
    return rehearsal ? session_run_and_undo(session, &request, rehearsal, host)
                     : session_run(session, &request);
}

static void starve_program(const char *text, Settings settings, Outcome usual)
{
    for (int recovers = 0; recovers <= 1; recovers++) {
        for (size_t refused = 2;; refused++) {
            Famine famine = {.refused = refused, .recovers = recovers};
            Session *session = open_session(&famine, settings);
            Outcome outcome = run(session, text, false, NULL);

            session_free(session);
            if (famine.count < refused) {
                assert_int_equal(outcome, usual);
                assert_true(refused > 20);
                break;
            }
            assert_int_equal(outcome, OUTCOME_NO_MEMORY);
            assert_contains(famine.messages, apology);
        }
    }
}

static const char busy_program[] =
    "begin own integer array a[1:2]; integer i; switch s := l;"
    "  real procedure f(x, g, out); real x; label out; if x > 1 then goto out else f := g(x);"
    "  for i := 1 step 1 until 2, 1 do a[i] := f(i - 1, sin, s[1]);"
    "l: print(a, \"text\", i / 3) end";

static void a_session_may_not_start(void **state)
{
    (void)state;
    assert_null(open_session(&(Famine){.refused = 1}, (Settings){0}));
}

static void programs_end_with_a_message(void **state)
{
    (void)state;
    starve_program(busy_program, (Settings){0}, OUTCOME_DONE);
    starve_program(busy_program,
                   (Settings){.pass = MODE_MACRO, .dynamic_scope = true, .is_strict = true, .max_steps = 99},
                   OUTCOME_DONE);
}

static void so_do_those_that_had_one_coming(void **state)
{
    (void)state;
    starve_program("begin array a[1:2]; procedure p(x); x := 1; p(a[3]) end", (Settings){0}, OUTCOME_FAULT);
    starve_program("begin procedure p; p; p end", (Settings){0}, OUTCOME_LIMIT);
    starve_program("begin integer count; cuont := true and 1; count[1] := 2 end", (Settings){0},
                   OUTCOME_REJECTED);
    starve_program("'begin' 'integer' i; i = 1; 'if' i 'then' `a", (Settings){0}, OUTCOME_REJECTED);
}

/* Doing one of these twice does no harm. */
static const struct {
    const char *text, *output;
    bool is_rehearsed, is_strict;
} entries[] = {
    {"integer n; own integer array a[1:3]; n := 7; a[2] := 5", "", false, false},
    {"integer procedure f(x); integer x; begin own integer last; last := x; f := last + a[2] end", "", false,
     false},
    {"n := 0; outinteger(1, f(1))", "6 ", true, false},
    {"outinteger(1, f(n))", "12 ", false, true},
    {"real n; n := 0.5", "", false, false},
    {"outreal(1, n + f(1))", "6.5 ", false, false},
};

static Outcome enter(Session *session, size_t i)
{
    Settings by_value = session->settings;

    by_value.pass = MODE_VALUE;
    session->settings.is_strict = entries[i].is_strict;
    return run(session, entries[i].text, true, entries[i].is_rehearsed ? &by_value : NULL);
}

static void a_starved_entry_loses_nothing_and_can_be_repeated(void **state)
{
    (void)state;
    for (size_t refused = 2, failures = 1; failures; refused++) {
        Famine famine = {.refused = refused, .recovers = true};
        Session *session = open_session(&famine, (Settings){0});

        failures = 0;
        for (size_t i = 0; i < COUNT_OF(entries); i++) {
            Outcome outcome = enter(session, i);

            if (outcome == OUTCOME_NO_MEMORY) {
                failures++;
                assert_contains(famine.messages, apology);
                outcome = enter(session, i);
            }
            if (outcome != OUTCOME_DONE || strcmp(famine.output, entries[i].output) != 0)
                fail_msg("allocation %zu, entry %zu: %s%s", refused, i, famine.output, famine.messages);
        }
        session_free(session);
        assert_int_equal(failures, famine.count >= refused);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_session_may_not_start),
        cmocka_unit_test(programs_end_with_a_message),
        cmocka_unit_test(so_do_those_that_had_one_coming),
        cmocka_unit_test(a_starved_entry_loses_nothing_and_can_be_repeated),
    };

    return RUN_TESTS(tests);
}
