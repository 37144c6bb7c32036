/* sweep.h: how much of a long series of runs a test makes. Usually it makes them all.
 * Under the sanitizers a run costs ten times as much, so "make sanitize" sets SAMPLE=N in the environment. */
#ifndef SUPPORT_SWEEP_H
#define SUPPORT_SWEEP_H

#include <stdbool.h>
#include <stdint.h>

/* Whether to make one more run of the program with this name. Its first run is always made.
 * Of the later ones, one in N is made. */
bool is_in_sample(const char *name);

/* `count` / N, rounded up. It is for an input that is long only to show that its time is linear. */
int sampled(int count);

/* For a test that must run for seconds, even when optimised, to reach a fixed limit. It is skipped if N > 1.
 */
void skip_if_sampled(void);

typedef struct {
    uint64_t first, last;
    bool are_usual; /* so the test knows what their programs do, taken together */
} Seeds;

/* The seeds of random programs: 1 to sampled(usual). SEEDS=1000-5000 chooses others, and SEEDS=7
 * just one. */
Seeds seeds_up_to(int usual);

#endif
