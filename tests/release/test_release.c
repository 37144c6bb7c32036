/* What works with release 1.0 must keep working.
 *
 * Each line of runs.jsonl is one run of that release: its `arguments`, `input`, exit `status`, `output` and
 * JSON `view`. Never make the file again with a later version. A later version may add fields to a view, and
 * may change the words of a message. So null stands for any value, and a run that prints prose has no
 * `output`. */
#include <jansson.h>
#include <stdlib.h>

#include "algol60.h"
#include "support/command.h"
#include "support/testing.h"

/* For a very long list, the file has only some items, in an object whose keys are their indexes. */
static json_t *member(const json_t *found, const char *key)
{
    return json_is_array(found) ? json_array_get(found, strtoul(key, NULL, 10)) : json_object_get(found, key);
}

static void check_subset(const char *path, json_t *promised, json_t *found)
{
    const char *key;
    json_t *value;
    size_t i;

    if (!found)
        fail_msg("%s is missing", path);
    if (json_is_object(promised)) {
        json_object_foreach(promised, key, value)
            check_subset(formatted("%s.%s", path, key), value, member(found, key));
    } else if (json_is_array(promised)) {
        if (!json_is_array(found) || json_array_size(found) != json_array_size(promised))
            fail_msg("%s had %zu items, and now has %zu", path, json_array_size(promised),
                     json_array_size(found));
        json_array_foreach(promised, i, value)
            check_subset(formatted("%s[%zu]", path, i), value, json_array_get(found, i));
    } else if (!json_is_null(promised) && !json_equal(promised, found)) {
        fail_msg("%s was %s, and is now %s", path, json_dumps(promised, JSON_ENCODE_ANY),
                 json_dumps(found, JSON_ENCODE_ANY));
    }
}

static void check_run(json_t *run, size_t line)
{
    const char *words[8] = {algol60_path()}, *input = json_string_value(json_object_get(run, "input"));
    json_t *arguments = json_object_get(run, "arguments");

    assert_in_range(json_array_size(arguments), 1, sizeof words / sizeof *words - 2);
    for (size_t i = 0; i < json_array_size(arguments); i++)
        words[i + 1] = json_string_value(json_array_get(arguments, i));

    Result result = run_command(input ? input : "", words);
    const char *view = strstr(formatted("%s%s", result.out, result.err), "{\"version\"");
    json_t *found = json_pack("{s:i, s:s, s:o*}", "status", result.status, "output", result.out, "view",
                              view ? json_loads(view, JSON_DISABLE_EOF_CHECK, NULL) : NULL);

    json_object_del(run, "arguments");
    json_object_del(run, "input");
    check_subset(formatted("runs.jsonl:%zu: run", line), run, found);
    json_decref(found);
}

static void options_statuses_and_json_are_as_released(void **state)
{
    size_t line = 0;

    (void)state;
    for (const char *text = file_text("tests/release/runs.jsonl", NULL); *text;
         text = strchr(text, '\n') + 1) {
        json_t *run = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);

        assert_non_null(run);
        check_run(run, ++line);
        json_decref(run);
    }
    assert_true(line > 0);
}

static void an_interrupted_run_gives_130(void **state)
{
    const char *const words[] = {"timeout", "--preserve-status", "--signal=INT", "0.3", algol60_path(), "-",
                                 NULL};

    (void)state;
    assert_int_equal(run_command("begin l: goto l end", words).status, 130);
}

/* The function must exist in the library, and must have exactly this type. */
#define CHECK_FUNCTION(name, ...)                                              \
    assert_true(__builtin_types_compatible_p(__typeof__(name), __VA_ARGS__) && \
                (kept = (void (*)(void))(name)))

static void the_header_is_as_released(void **state)
{
    void (*volatile kept)(void);
    const int constants[] = {ALGOL60_DONE,      ALGOL60_FAULT,        ALGOL60_REJECTED,
                             ALGOL60_LIMIT,     ALGOL60_INTERRUPTED,  ALGOL60_BY_NAME,
                             ALGOL60_BY_VALUE,  ALGOL60_BY_REFERENCE, ALGOL60_BY_VALUE_RESULT,
                             ALGOL60_BY_RESULT, ALGOL60_BY_NEED,      ALGOL60_BY_MACRO,
                             ALGOL60_STATIC,    ALGOL60_DYNAMIC_DEEP, ALGOL60_DYNAMIC_SHALLOW};
    const int released[] = {0, 1, 2, 3, 130, 0, 1, 2, 3, 4, 5, 6, 0, 1, 2};

    (void)state;
    assert_memory_equal(constants, released, sizeof released);
    CHECK_FUNCTION(algol60_new, algol60 * (void));
    CHECK_FUNCTION(algol60_free, void(algol60 *));
    CHECK_FUNCTION(algol60_set_max_memory, void(algol60 *, size_t));
    CHECK_FUNCTION(algol60_set_max_steps, void(algol60 *, size_t));
    CHECK_FUNCTION(algol60_set_files, void(algol60 *, bool));
    CHECK_FUNCTION(algol60_set_strict, void(algol60 *, bool));
    CHECK_FUNCTION(algol60_set_modes, bool(algol60 *, algol60_pass, algol60_scope));
    CHECK_FUNCTION(algol60_on_input, void(algol60 *, int (*)(void *), void *));
    CHECK_FUNCTION(algol60_on_output, void(algol60 *, int (*)(void *, const char *, size_t), void *));
    CHECK_FUNCTION(algol60_on_message, void(algol60 *, void (*)(void *, const char *), void *));
    CHECK_FUNCTION(algol60_run, algol60_status(algol60 *, const char *, const char *, size_t));
    CHECK_FUNCTION(algol60_check, algol60_status(algol60 *, const char *, const char *, size_t));
    CHECK_FUNCTION(algol60_interrupt, void(algol60 *));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_statuses_and_json_are_as_released),
        cmocka_unit_test(an_interrupted_run_gives_130),
        cmocka_unit_test(the_header_is_as_released),
    };

    return RUN_TESTS(tests);
}
