/* Each translation is complete and fits its English text, and --language reaches every kind of output. */
#include <glob.h>
#include <stdbool.h>

#include "base/language.h"
#include "support/command.h"
#include "support/testing.h"
#include "translations/catalogs.h"

/* The template lies beside the program. It has every text that the source marks. */
static Result check_po_file(const char *path)
{
    const char *script = "msgfmt --check-format --output-file=/dev/null \"$1\" && msgcmp \"$1\" \"$0.pot\"";

    return run_command("", (const char *const[]){"sh", "-c", script, algol60_path(), path, NULL});
}

static void no_translation_is_missing_or_mismatched(void **state)
{
    glob_t files;

    (void)state;
    assert_int_equal(glob("src/translations/*.po", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Result result = check_po_file(files.gl_pathv[i]);

        if (result.status != 0)
            fail_msg("run \"make translations\", and complete %s:\n%s", files.gl_pathv[i], result.err);
    }
    globfree(&files);
}

static const char *chinese_with(const char *old, const char *new)
{
    const char *text = file_text("src/translations/zh.po", NULL), *place = strstr(text, old);

    assert_non_null(place);
    return scratch_file("changed.po",
                        formatted("%.*s%s%s", (int)(place - text), text, new, place + strlen(old)));
}

static void that_check_finds_both_faults(void **state)
{
    (void)state;
    assert_int_not_equal(check_po_file(chinese_with("\"空闲链表\"", "\"\"")).status, 0);
    assert_int_not_equal(check_po_file(chinese_with("\"计数 %u\"", "\"计数 %s\"")).status, 0);
}

/* The page fills in words such as {step}, of which gettext knows nothing. */
static bool has_gaps_of(const char *text, const char *other)
{
    for (const char *gap = other; (gap = strchr(gap, '{')); gap++) {
        size_t length = strspn(gap + 1, "abcdefghijklmnopqrstuvwxyz") + 2;

        if (length > 2 && gap[length - 1] == '}' && !strstr(text, formatted("%.*s", (int)length, gap)))
            return false;
    }
    return true;
}

static void a_translation_keeps_the_gaps_of_the_page(void **state)
{
    (void)state;
    assert_non_null(catalogs[0]);
    for (const Language *const *language = catalogs; *language; language++) {
        for (const Translation *each = (*language)->translations;
             each < (*language)->translations + (*language)->count; each++) {
            if (!has_gaps_of(each->text, each->english) || !has_gaps_of(each->english, each->text))
                fail_msg("\"%s\" does not fit \"%s\"", each->text, each->english);
        }
    }
}

static void assert_no_english(Result result)
{
    static const char *const words[] = {" the ", " is ",  " a ",   " of ", " to ",
                                        "line ", "error", "fault", "cell"};
    const char *text = formatted("%s%s", result.out, result.err);

    assert_true(strlen(text) > 20);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_lacks(text, words[i]);
}

static void every_view_speaks_chinese(void **state)
{
    static const char *const views[][2] = {
        {"--trace", "--sequences"}, {"--stack-at=10", "--links=access"}, {"--layout", "--record=dragon"},
        {"--cost", "--strict"},     {"--compare=name,deep", "--strict"}, {"--compare=count,copy", "--heap=4"},
    };
    const char *program =
        "begin class c(k); integer k; ; ref(c) p; integer array v[1:2];\n\n\n\n\n\n\n\n"
        "procedure q(x); integer x;\nx := x + 1; q(v[1]); p :- new c(1); p :- new c(2); collect; q(v[3]) end";

    (void)state;
    for (size_t i = 0; i < COUNT_OF(views); i++)
        assert_no_english(ALGOL60(program, "--language=zh", views[i][0], views[i][1], "-"));
    assert_no_english(ALGOL60("begin x := 1; goto 5 end", "--language=zh", "-"));
    assert_no_english(ALGOL60("integer i\n:explain i\n:stack\n:nothing\n:help\n", "--language=zh"));
    assert_no_english(ALGOL60("", "--language=zh", "--pass=wrong"));
    assert_contains(ALGOL60("", "--language=zh", "--help").out, "比较参数传递方式和作用域规则");
}

static void the_environment_chooses_unless_the_option_does(void **state)
{
    const char *words[] = {"env", "ALGOL60_LANGUAGE=zh", algol60_path(), "-e", "1 % 0", NULL, NULL};

    (void)state;
    assert_contains(run_command("", words).err, "运行时错误");
    words[5] = "--language=en";
    assert_contains(run_command("", words).err, "fault: ");
}

static void json_is_the_same_in_every_language(void **state)
{
    static const char *const views[] = {"--stack-at=11", "--layout", "--calls", "--cost",
                                        "--compare=name,count"};
    const char *program = "examples/heap/6-collectors.alg";

    (void)state;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        Result english = ALGOL60("", views[i], "--format=json", program);
        Result chinese = ALGOL60("", views[i], "--format=json", "--language=zh", program);

        assert_contains(formatted("%s%s", english.out, english.err), "\"version\": 1");
        assert_string_equal(chinese.out, english.out);
        assert_string_equal(chinese.err, english.err);
    }
}

static void the_chinese_manual_has_every_option(void **state)
{
    const char *chinese = file_text("man/zh_CN/algol60.1", NULL);

    (void)state;
    for (const char *item = file_text("man/algol60.1", NULL); (item = strstr(item + 1, "\n.It Fl "));)
        assert_contains(
            chinese,
            formatted("%.*s", (int)(strlen("\n.It Fl ") + strcspn(item + strlen("\n.It Fl "), " \n")), item));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_translation_is_missing_or_mismatched),
        cmocka_unit_test(that_check_finds_both_faults),
        cmocka_unit_test(a_translation_keeps_the_gaps_of_the_page),
        cmocka_unit_test(every_view_speaks_chinese),
        cmocka_unit_test(the_environment_chooses_unless_the_option_does),
        cmocka_unit_test(json_is_the_same_in_every_language),
        cmocka_unit_test(the_chinese_manual_has_every_option),
    };

    return RUN_TESTS(tests);
}
