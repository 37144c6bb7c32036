/* testing.h: cmocka, with the headers that must come before it, and a few assertions on text. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_contains(text, part)                          \
    do {                                                     \
        if (!strstr(text, part))                             \
            fail_msg("expected \"%s\" in:\n%s", part, text); \
    } while (0)

#define assert_lacks(text, part)                                   \
    do {                                                           \
        if (strstr(text, part))                                    \
            fail_msg("did not expect \"%s\" in:\n%s", part, text); \
    } while (0)

/* For main. cmocka returns the number of failures, and 256 of them would exit 0. */
#define RUN_TESTS(tests) (cmocka_run_group_tests(tests, NULL, NULL) != 0)

#endif
