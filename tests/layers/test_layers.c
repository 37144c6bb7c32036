/* A folder of src includes only its own headers and those of lower layers. src/README.md gives the reasons.
 */
#include <glob.h>
#include <stdbool.h>

#include "base/attributes.h"
#include "support/command.h"
#include "support/testing.h"

/* A subfolder that is not listed belongs to the layer of its parent. */
static const struct {
    const char *folder;
    int height;
} layers[] = {
    {"base/", 0},    {"platform/", 1}, {"translations/", 1}, {"program/", 2},
    {"machine/", 3}, {"eval/", 4},     {"eval/fast/", 5},    {"lang/", 6},
    {"session/", 7}, {"debug/", 8},    {"view/", 9},         {"api/", 10},
    {"repl/", 10},   {"cli/", 11},     {"web/", 12},         {"editors/", 12},
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static size_t layer_of(const char *path)
{
    for (size_t i = COUNT_OF(layers); i-- > 0;) {
        if (starts_with(path, layers[i].folder))
            return i;
    }
    fail_msg("src/%s is in no layer", path);
    return 0;
}

/* The length of "lang/NAME/" at the start of the path, or 0. */
static size_t language_folder(const char *path)
{
    const char *end = starts_with(path, "lang/") ? strchr(path + strlen("lang/"), '/') : NULL;

    return end ? (size_t)(end + 1 - path) : 0;
}

/* Both paths start below src. */
static bool may_include(const char *file, const char *header)
{
    size_t user = layer_of(file), used = layer_of(header);

    /* Only the list of languages may be seen from outside, and only that list may see into a language. */
    if (starts_with(header, "lang/") && !starts_with(file, "lang/") &&
        strcmp(header, "lang/languages.h") != 0)
        return false;
    if (language_folder(header) && strncmp(file, header, language_folder(header)) != 0)
        return strcmp(file, "lang/languages.c") == 0;
    return used == user || layers[used].height < layers[user].height;
}

static void includes_point_downward(void **state)
{
    static const char directive[] = "#include \"";
    size_t includes = 0, faults = 0;
    glob_t paths;

    (void)state;
    assert_int_equal(glob("src/*/*.[ch]", 0, NULL, &paths), 0);
    assert_int_equal(glob("src/*/*/*.[ch]", GLOB_APPEND, NULL, &paths), 0);
    assert_int_equal(glob("src/lang/*/*/*.[ch]", GLOB_APPEND, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        const char *path = paths.gl_pathv[i];

        for (const char *at = file_text(path, NULL); (at = strstr(at, directive)); includes++) {
            at += strlen(directive);

            const char *header = formatted("%.*s", (int)strcspn(at, "\""), at);
            if (strcmp(header, "algol60.h") != 0 && !may_include(path + strlen("src/"), header)) {
                print_error("%s must not include %s\n", path, header);
                faults++;
            }
        }
    }
    assert_true(includes > paths.gl_pathc);
    globfree(&paths);
    assert_int_equal(faults, 0);
}

static void the_rule_rejects_wrong_includes(void **state)
{
    (void)state;
    assert_true(may_include("eval/fast/loops.c", "eval/node.h"));
    assert_true(may_include("view/stack/picture.c", "view/json.h"));
    assert_false(may_include("eval/node.c", "eval/fast/loops.h"));
    assert_false(may_include("eval/node.c", "lang/algol/check/check.h"));
    assert_false(may_include("machine/own.c", "lang/algol/check/check.h"));
    assert_false(may_include("program/layout.c", "lang/algol/check/check.h"));
    assert_true(may_include("session/task.c", "lang/languages.h"));
    assert_true(may_include("lang/languages.c", "lang/pl0/pl0.h"));
    assert_false(may_include("repl/help.c", "lang/algol/library/library.h"));
    assert_false(may_include("repl/help.c", "lang/signs.h"));
    assert_false(may_include("lang/pl0/parse.c", "lang/algol/syntax/lexer.h"));
    assert_false(may_include("lang/signs.c", "lang/algol/algol.h"));
    assert_false(may_include("repl/repl.c", "cli/options.h"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_downward),
        cmocka_unit_test(the_rule_rejects_wrong_includes),
    };

    return RUN_TESTS(tests);
}
