/* Every language in the list fills in what the rest of the interpreter uses without asking. */
#include "lang/languages.h"
#include "support/testing.h"

static void each_language_is_complete(void **state)
{
    (void)state;
    for (const SourceLanguage *const *entry = source_languages; *entry; entry++) {
        const SourceLanguage *language = *entry;

        assert_non_null(language->name);
        assert_non_null(language->title);
        assert_non_null(language->suffixes);
        assert_non_null(language->keywords);
        assert_non_null(language->print_example);
        assert_non_null(language->compile);
        assert_non_null(language->tokens);
        assert_ptr_equal(language_named(language->name), language);
        for (const char *const *suffix = language->suffixes; *suffix; suffix++)
            assert_ptr_equal(language_of_file(*suffix), language);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_language_is_complete)};

    return RUN_TESTS(tests);
}
