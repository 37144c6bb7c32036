/* The trace and the page under other storage schemes, with the single steps of each call. */
#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"
#include "view/page/recording.h"
#include "view/trace/trace.h"

static const char program[] = "begin integer i;\n"
                              "  integer procedure f(n, x); value n; integer n, x;\n"
                              "  begin integer c; procedure g; c := i + x; g; f := c end;\n"
                              "  i := 1; i := f(2, i);\n"
                              "  begin integer a; a := 1; begin integer k; goto out end end;\n"
                              "out: i := 9\n"
                              "end";
static const Input input = {.name = "p.alg", .text = {program, sizeof program - 1}};

static Settings settings_for(const char *record, bool blocks_are_records, bool is_static)
{
    Settings settings = {.is_probed = true,
                         .tells_steps = true,
                         .scheme = {.blocks_are_records = blocks_are_records,
                                    .storage = is_static ? STATIC_STORAGE : STACK_STORAGE}};
    Memory memory = {0};

    assert_null(scheme_read_record(&(Arena){.memory = &memory}, record, &settings.scheme.record));
    memory_free_all(&memory);
    return settings;
}

static Session *open_session(const Settings *settings, Host host)
{
    return session_new(settings, host, NULL, NULL);
}

static const char *trace(Settings settings)
{
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    Session *session = open_session(&settings, (Host){0});

    session_add_observer(session, trace_new(&session->memory, stream, NULL));
    assert_int_equal(session_run(session, &(Request){.inputs = &input, .count = 1}), OUTCOME_DONE);
    session_free(session);
    fclose(stream);

    const char *text = formatted("%s", bytes);
    free(bytes);
    return text;
}

static const char *recording(Settings settings)
{
    Memory memory = {0};
    CompareRequest request = {.frontend = {.open_session = open_session, .close_session = session_free},
                              .settings = settings,
                              .request = {.inputs = &input, .count = 1}};
    json_t *json;

    assert_int_equal(recording_make(&(Arena){.memory = &memory}, &request,
                                    snapshot_style(LANGUAGE_ENGLISH, false), NULL, &json),
                     OUTCOME_DONE);

    char *bytes = json_dumps(json, JSON_COMPACT);
    const char *text = formatted("%s", bytes);
    free(bytes);
    json_decref(json);
    memory_free_all(&memory);
    return text;
}

static void each_step_says_who_writes_which_cell(void **state)
{
    const char *text = trace(settings_for("blocks", false, false));

    (void)state;
    assert_contains(text, "The caller passes the actual for x in cells 20 to 21.");
    assert_contains(text, "The caller stores SP = 0 in cell 14, the control link.");
    assert_contains(text, "g copies 2 display entries from cell 22");
    assert_contains(text, "f restores SP = 0 from cell 14, the control link.");
    assert_contains(recording(settings_for("blocks", false, false)), "The caller stores SP = 0 in cell 14");
}

static void other_records_take_other_steps(void **state)
{
    (void)state;
    assert_contains(trace(settings_for("links", false, false)),
                    "To reach i, the code follows 2 access links to the record at 0.");
    assert_contains(trace(settings_for("dragon-display", false, false)),
                    "g saves the old display[2] in cell");
    assert_lacks(trace(settings_for("blocks", false, true)), "SP");
    assert_lacks(recording(settings_for("blocks", false, true)), "TOP goes");
}

static void every_scheme_names_the_same_variables(void **state)
{
    static const char *const records[] = {"blocks",  "links",  "display",       "pl0",
                                          "sebesta", "dragon", "dragon-display"};

    (void)state;
    for (size_t i = 0; i <= 2 * COUNT_OF(records); i++) {
        Settings settings = i < 2 * COUNT_OF(records) ? settings_for(records[i / 2], i % 2, false)
                                                      : settings_for("blocks", false, true);
        const char *text = trace(settings);

        assert_contains(text, " x → i = 1\n");
        assert_contains(text, " c becomes 2\n");
        assert_contains(text, " return from f with 2\n");
        assert_contains(text, " goto out jumps to out at line 6\n");
        assert_contains(text, "\n   6  i := 9\n");
        assert_contains(recording(settings), "f returns 2.");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_says_who_writes_which_cell),
        cmocka_unit_test(other_records_take_other_steps),
        cmocka_unit_test(every_scheme_names_the_same_variables),
    };

    return RUN_TESTS(tests);
}
