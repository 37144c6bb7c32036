/* Runs each row of cases/cases.tsv: a program, its options, its exit status and its output as a JSON string.
 * The expected results are model-labelled. Those marked (Cim) agree with GNU Cim on a translation to Simula.
 */
#include <jansson.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

enum { MOST_WORDS = 16 };

static bool has_same_numbers(const char *found, const char *expected)
{
    for (char *found_end, *expected_end;; found = found_end, expected = expected_end) {
        double a = strtod(found, &found_end), b = strtod(expected, &expected_end);

        if (found_end == found || expected_end == expected)
            return found_end == found && expected_end == expected;
        if (fabs(a - b) > 1e-9 * fabs(b))
            return false;
    }
}

static void check_row(char *row, const char *more_options)
{
    const char *program = formatted("tests/heap/cases/%s.alg", strsep(&row, "\t"));
    char *options = (char *)formatted("%s %s", strsep(&row, "\t"), more_options);
    const char *statuses = strsep(&row, "\t"), *output = strsep(&row, "\t");
    const char *words[MOST_WORDS] = {algol60_path(), program}, *label = formatted("%s %s", program, options);
    size_t count = 2;

    while (options && count + 1 < MOST_WORDS) {
        words[count] = strsep(&options, " ");
        count += *words[count] != '\0';
    }
    words[count] = NULL;

    Result result = run_command("", words);
    json_t *expected = json_loads(output + (*output == '~'), JSON_DECODE_ANY, NULL);
    bool is_right = *output == '-' || strcmp(result.out, json_string_value(expected)) == 0 ||
                    (*output == '~' && has_same_numbers(result.out, json_string_value(expected)));

    json_decref(expected);
    if (!is_right || result.status > 9 || !strchr(statuses, '0' + result.status))
        fail_msg("%s: status %d, and\n%s\n%s", label, result.status, result.out, result.err);
}

static void check_all(void **more_options)
{
    char *rows = (char *)file_text("tests/heap/cases/cases.tsv", NULL);
    size_t count = 0;

    for (strsep(&rows, "\n"); rows && *rows; count++)
        check_row(strsep(&rows, "\n"), *more_options);
    assert_true(count > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        {"as they are", check_all, .initial_state = ""},
        {"moving every object, on the fast tree", check_all, .initial_state = "--stress-heap"},
        {"moving every object, on another record", check_all,
         .initial_state = "--stress-heap --record=dragon-display --blocks=records"},
    };

    return RUN_TESTS(tests);
}
