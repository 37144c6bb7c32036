#include "support/cases.h"

#include <jansson.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/command.h"
#include "support/sweep.h"
#include "support/testing.h"

enum { MOST_WORDS = 20 };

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

/* "12:" if that line is marked as the place of the fault; otherwise "". */
static const char *fault_line(const char *text)
{
    const char *mark = strstr(text, "/* FAULT */");
    size_t line = 1;

    for (; mark && text < mark; text++)
        line += *text == '\n';
    return mark ? formatted("%zu:", line) : "";
}

static const char *full_path(const char *path)
{
    char folder[PATH_MAX];

    assert_non_null(getcwd(folder, sizeof folder));
    return *path == '/' ? path : formatted("%s/%s", folder, path);
}

/* The program runs in the scratch folder, because some write files. */
static void check_row(const char *folder, char *row, const char *more_options)
{
    const char *name = strsep(&row, "\t");
    const char *program = formatted("%s/%s%s", folder, name, strchr(name, '.') ? "" : ".alg");

    if (!is_in_sample(program))
        return;

    const char *data = formatted("%s/%.*s.in", folder, (int)strcspn(name, "."), name);
    char *options = (char *)formatted("%s %s", strsep(&row, "\t"), more_options);
    const char *statuses = strsep(&row, "\t"), *output = strsep(&row, "\t");
    const char *words[MOST_WORDS] = {
        "sh", "-c", "cd \"$0\" && exec \"$@\"", scratch_path(""), full_path(algol60_path()), program};
    const char *label = formatted("%s %s", program, options);
    size_t count = 6;

    while (options && count + 1 < MOST_WORDS) {
        words[count] = strsep(&options, " ");
        count += *words[count] != '\0';
    }
    words[count] = NULL;

    Result result = run_command(access(data, R_OK) == 0 ? file_text(data, NULL) : "", words);
    json_t *expected = json_loads(output + (*output == '~'), JSON_DECODE_ANY, NULL);
    bool is_right = *output == '-' || strcmp(result.out, json_string_value(expected)) == 0 ||
                    (*output == '~' && has_same_numbers(result.out, json_string_value(expected)));

    json_decref(expected);
    if (!is_right || result.status > 9 || !strchr(statuses, '0' + result.status))
        fail_msg("%s: status %d, and\n%s\n%s", label, result.status, result.out, result.err);
    if (result.status)
        assert_contains(result.err, formatted("%s:%s", program, fault_line(file_text(program, NULL))));
}

size_t run_cases(const char *folder, const char *more_options)
{
    char *rows = (char *)file_text(formatted("%s/cases.tsv", folder), NULL);
    size_t count = 0;

    for (strsep(&rows, "\n"); rows && *rows; count++)
        check_row(full_path(folder), strsep(&rows, "\n"), more_options);
    return count;
}
