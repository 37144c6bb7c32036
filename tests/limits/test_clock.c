/* The limit of time depends on ticks, and they must come also when someone sets the clock back. */
#include <stdatomic.h>
#include <time.h>

#include "platform/platform.h"
#include "support/testing.h"

enum { WANTED_TICKS = 3, HOUR = 3600 };

/* The linker sends each call of clock_gettime here. */
int __real_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time);

/* It is as if the time of day went back by an hour, just after each reading. */
int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    int result = __real_clock_gettime(clock, time);

    time->tv_sec += clock == CLOCK_REALTIME ? HOUR : 0;
    return result;
}

static void tick(void *ticks)
{
    ++*(atomic_int *)ticks;
}

static void wait_for_ticks(void *ticks)
{
    for (int round = 0; round < 2000 && *(atomic_int *)ticks < WANTED_TICKS; round++)
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}

static void ticks_do_not_follow_the_time_of_day(void **state)
{
    size_t size = platform_stack_headroom;
    void *stack = platform_reserve(size);
    atomic_int ticks = 0;

    (void)state;
    assert_non_null(stack);
    assert_true(platform_run_on_stack(stack, size, (PlatformJob){wait_for_ticks, tick, &ticks}));
    platform_release(stack, size);
    assert_true(ticks >= WANTED_TICKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ticks_do_not_follow_the_time_of_day)};

    return RUN_TESTS(tests);
}
