#include "support/sweep.h"

#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

enum { MOST_NAMES = 4096 };

static uint64_t sample(void)
{
    const char *text = getenv("SAMPLE");
    uint64_t one_in = text && *text ? strtoull(text, NULL, 10) : 1;

    if (one_in == 0)
        fail_msg("SAMPLE=%s is not a number above 0", text);
    return one_in ? one_in : 1;
}

bool is_in_sample(const char *name)
{
    static const char *names[MOST_NAMES];
    static size_t name_count, repeats;

    for (size_t i = name_count; i > 0; i--) {
        if (strcmp(names[i - 1], name) == 0)
            return ++repeats % sample() == 0;
    }
    assert_true(name_count < MOST_NAMES);
    names[name_count++] = formatted("%s", name);
    return true;
}

Seeds seeds_up_to(uint64_t usual)
{
    const char *chosen = getenv("SEEDS");
    char *rest;

    if (!chosen)
        return (Seeds){1, (usual + sample() - 1) / sample(), sample() == 1};

    uint64_t first = strtoull(chosen, &rest, 10);
    return (Seeds){first, *rest == '-' ? strtoull(rest + 1, NULL, 10) : first, false};
}
