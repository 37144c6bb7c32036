/* platform.h: all that the interpreter needs from the system: memory for its stacks, a way to run on such a
 * stack, clocks and files. Each system has one file in this folder. */
#ifndef PLATFORM_PLATFORM_H
#define PLATFORM_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The largest limit of memory that the system can give, and the C stack that it needs beyond that limit. */
extern const size_t platform_largest_limit, platform_stack_headroom;

/* Zeroed memory that costs nothing until it is touched. NULL if the system refuses. */
void *platform_reserve(size_t bytes);
void platform_release(void *start, size_t bytes);
/* Tells the system that the contents are no longer needed. Both numbers are whole mebibytes. */
void platform_discard(void *start, size_t bytes);
/* Tells the system that, once this part is touched, much of it will be. */
void platform_expect_heavy_use(void *start, size_t bytes);

typedef struct {
    void (*work)(void *context);
    /* If it is not NULL, it is called about every 20 ms while the work runs, perhaps by another thread. */
    void (*tick)(void *context);
    void *context;
} PlatformJob;

/* Does the job with the given memory as its C stack, and waits for it. Signals go to the job, and it
 * reads and writes numbers as in the "C" locale. Returns false if the job could not be started. */
bool platform_run_on_stack(void *stack, size_t bytes, PlatformJob job);

/* Seconds since some fixed moment. The clock never goes back. */
double platform_seconds(void);
/* The seconds for which the process has computed. The time that it waits for input does not count. */
double platform_processor_seconds(void);
/* The seconds since midnight, in local time. */
double platform_time_of_day(void);

/* These return NULL and set errno if they fail. A scratch file disappears when it is closed. */
FILE *platform_open_file(const char *name, const char *mode);
FILE *platform_open_scratch_file(void);

/* The engine's stack
 *
 * In a browser, the C stack holds only the variables whose address is taken. The calls themselves lie on a
 * stack of the browser's engine, which is small and which C cannot see. So the evaluator asks at each call
 * whether that stack may be nearly full, and then goes on with a new one. A browser also has no thread to
 * call `tick`, so the evaluator polls. Elsewhere all this is constant, and the compiler removes it. */
#ifdef __EMSCRIPTEN__

enum { PLATFORM_HAS_ENGINE_STACK = true };

extern uintptr_t platform_stack_floor;
extern unsigned platform_polls_left;
void platform_tick(void);

/* The use of the C stack serves as an estimate. */
static inline bool platform_engine_stack_is_short(void)
{
    return (uintptr_t)__builtin_frame_address(0) < platform_stack_floor;
}

/* Returns false if the browser has no more stack to give. The work has then been left as if by a jump. */
bool platform_run_on_new_engine_stack(void (*work)(void *), void *context);

static inline void platform_poll(void)
{
    if (!--platform_polls_left)
        platform_tick();
}

#else

enum { PLATFORM_HAS_ENGINE_STACK = false };

static inline bool platform_engine_stack_is_short(void)
{
    return false;
}

static inline bool platform_run_on_new_engine_stack(void (*work)(void *), void *context)
{
    work(context);
    return true;
}

static inline void platform_poll(void)
{
}

#endif

#endif
