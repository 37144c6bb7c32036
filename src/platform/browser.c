/* The platform of a browser: WebAssembly, built with Emscripten. There are no threads, and the files are
 * those of Emscripten's file system in memory. platform.h explains the engine's stack. */
#include "platform/platform.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* src/web/worker/engine.js supplies these three. */

/* Calls work(context) on a new stack of the engine, if there can be one. The C stack starts at `c_stack`, or
 * goes on if that is NULL. `*floor` is set for the work, and is put back even if a jump leaves the work.
 * Returns false if the engine's stack overflowed. */
bool engine_run(void (*work)(void *), void *context, void *c_stack, uintptr_t *floor);
/* Lets the page show the output so far, and deliver an interrupt. */
void engine_pause(void);
/* This clock stands still while the program waits for input. */
double engine_seconds(void);

enum {
    MEBIBYTE = 1 << 20,
    NANOSECONDS = 1000000000,
    PAGE_BYTES = 4096,
    POLLS_PER_CLOCK_READING = 2000,
};

static const double tick_seconds = 0.02;

const size_t platform_largest_limit = 256 * (size_t)MEBIBYTE, platform_stack_headroom = 4 * (size_t)MEBIBYTE;

uintptr_t platform_stack_floor;
unsigned platform_polls_left = POLLS_PER_CLOCK_READING;

static PlatformJob running_job;
static double next_tick;

/* Writing to a page makes the system supply it, so only pages that were written before are cleared. */
static void clear_used_pages(char *start, const char *end)
{
    for (char *page = start; page < end; page += PAGE_BYTES) {
        uint64_t bits = 0;

        for (size_t i = 0; i < PAGE_BYTES / sizeof bits; i++)
            bits |= ((const uint64_t *)(void *)page)[i];
        if (bits)
            memset(page, 0, PAGE_BYTES);
    }
}

void *platform_reserve(size_t bytes)
{
    size_t size = (bytes + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    char *never_used = sbrk(0), *start = size < bytes ? NULL : aligned_alloc(PAGE_BYTES, size);

    if (start)
        clear_used_pages(start, start + size < never_used ? start + size : never_used);
    return start;
}

void platform_release(void *start, size_t bytes)
{
    (void)bytes;
    free(start);
}

/* The memory of WebAssembly never shrinks. */
void platform_discard(void *start, size_t bytes)
{
    (void)start, (void)bytes;
}

void platform_expect_heavy_use(void *start, size_t bytes)
{
    (void)start, (void)bytes;
}

bool platform_run_on_stack(void *stack, size_t bytes, PlatformJob job)
{
    PlatformJob outer_job = running_job;

    running_job = job;

    bool has_run = engine_run(job.work, job.context, (char *)stack + bytes, &platform_stack_floor);
    running_job = outer_job;
    return has_run;
}

bool platform_run_on_new_engine_stack(void (*work)(void *), void *context)
{
    return engine_run(work, context, NULL, &platform_stack_floor);
}

void platform_tick(void)
{
    platform_polls_left = POLLS_PER_CLOCK_READING;
    if (engine_seconds() < next_tick)
        return;
    engine_pause();
    next_tick = engine_seconds() + tick_seconds;
    if (running_job.tick)
        running_job.tick(running_job.context);
}

double platform_seconds(void)
{
    return engine_seconds();
}

/* A browser does not tell the processor time. */
double platform_processor_seconds(void)
{
    return engine_seconds();
}

double platform_time_of_day(void)
{
    struct timespec now = {0};
    struct tm local = {0};

    clock_gettime(CLOCK_REALTIME, &now);
    localtime_r(&now.tv_sec, &local);
    return (local.tm_hour * 60 + local.tm_min) * 60 + local.tm_sec + (double)now.tv_nsec / NANOSECONDS;
}

FILE *platform_open_file(const char *name, const char *mode)
{
    return fopen(name, mode);
}

FILE *platform_open_scratch_file(void)
{
    return tmpfile();
}
