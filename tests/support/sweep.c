#include "support/sweep.h"

#include <stdlib.h>

#include "support/command.h"
#include "support/testing.h"

enum { MOST_NAMES = 4096 };

static int sample(void)
{
    const char *text = getenv("SAMPLE");
    int one_in = text && *text ? (int)strtol(text, NULL, 10) : 1;

    if (one_in < 1)
        fail_msg("SAMPLE=%s is not a number above 0", text);
    return one_in < 1 ? 1 : one_in;
}

bool is_in_sample(const char *name)
{
    static const char *names[MOST_NAMES];
    static size_t name_count;
    static int repeats;

    for (size_t i = name_count; i > 0; i--) {
        if (strcmp(names[i - 1], name) == 0)
            return ++repeats % sample() == 0;
    }
    assert_true(name_count < MOST_NAMES);
    names[name_count++] = formatted("%s", name);
    return true;
}

int sampled(int count)
{
    return (count + sample() - 1) / sample();
}

void skip_if_sampled(void)
{
    if (sample() > 1)
        skip();
}

Seeds seeds_up_to(int usual)
{
    const char *chosen = getenv("SEEDS");
    char *rest;

    if (!chosen)
        return (Seeds){1, (uint64_t)sampled(usual), sample() == 1};

    uint64_t first = strtoull(chosen, &rest, 10);
    return (Seeds){first, *rest == '-' ? strtoull(rest + 1, NULL, 10) : first, false};
}
