/* The platform of Linux. A job runs in a thread of its own, because that is the one way in which POSIX lets a
 * program choose its C stack. */
#include "platform/platform.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <time.h>

#include "base/attributes.h"

enum { MEBIBYTE = 1 << 20, NANOSECONDS = 1000000000, TICK_NANOSECONDS = 20000000 };

/* AddressSanitizer has larger frames, and cannot clean up after a jump over more than 64 MiB. */
#ifdef ADDRESS_SANITIZED
const size_t platform_largest_limit = 48 * (size_t)MEBIBYTE, platform_stack_headroom = 48 * (size_t)MEBIBYTE;
#else
const size_t platform_largest_limit = (size_t)MEBIBYTE << (SIZE_MAX > UINT32_MAX ? 24 : 9);
const size_t platform_stack_headroom = 16 * (size_t)MEBIBYTE;
#endif

void *platform_reserve(size_t bytes)
{
    void *start =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    return start == MAP_FAILED ? NULL : start;
}

void platform_release(void *start, size_t bytes)
{
    munmap(start, bytes);
}

void platform_discard(void *start, size_t bytes)
{
    madvise(start, bytes, MADV_DONTNEED);
}

void platform_expect_heavy_use(void *start, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    madvise(start, bytes, MADV_HUGEPAGE);
#else
    (void)start, (void)bytes;
#endif
}

typedef struct {
    PlatformJob job;
    sigset_t signals;
    locale_t locale;
    pthread_mutex_t lock;
    pthread_cond_t finished;
    bool is_finished;
} Worker;

static void *run_worker(void *context)
{
    Worker *worker = context;

    uselocale(worker->locale);
    pthread_sigmask(SIG_SETMASK, &worker->signals, NULL);
    worker->job.work(worker->job.context);
    uselocale(LC_GLOBAL_LOCALE);

    pthread_mutex_lock(&worker->lock);
    worker->is_finished = true;
    pthread_cond_signal(&worker->finished);
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

static void tick_until_finished(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    while (!worker->is_finished) {
        struct timespec next;

        clock_gettime(CLOCK_MONOTONIC, &next);
        next.tv_sec += (next.tv_nsec + TICK_NANOSECONDS) / NANOSECONDS;
        next.tv_nsec = (next.tv_nsec + TICK_NANOSECONDS) % NANOSECONDS;
        if (pthread_cond_timedwait(&worker->finished, &worker->lock, &next) != 0)
            worker->job.tick(worker->job.context);
    }
    pthread_mutex_unlock(&worker->lock);
}

static bool run_thread(Worker *worker, const pthread_attr_t *attributes)
{
    pthread_t thread;
    sigset_t all;

    /* Signals must reach the thread that may be waiting for input, not this one. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &worker->signals);

    bool has_started = pthread_create(&thread, attributes, run_worker, worker) == 0;
    if (has_started && worker->job.tick)
        tick_until_finished(worker);
    if (has_started)
        pthread_join(thread, NULL);
    pthread_sigmask(SIG_SETMASK, &worker->signals, NULL);
    return has_started;
}

/* By default a wait follows the time of day, and it would not end if someone set that clock back. */
static void start_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;

    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool platform_run_on_stack(void *stack, size_t bytes, PlatformJob job)
{
    Worker worker = {
        .job = job, .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0), .lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_attr_t attributes;
    bool has_run = false;

    if (!worker.locale)
        return false;
    start_condition(&worker.finished);
    if (pthread_attr_init(&attributes) == 0) {
        has_run = pthread_attr_setstack(&attributes, stack, bytes) == 0 && run_thread(&worker, &attributes);
        pthread_attr_destroy(&attributes);
    }
    pthread_cond_destroy(&worker.finished);
    pthread_mutex_destroy(&worker.lock);
    freelocale(worker.locale);
    return has_run;
}

double platform_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

double platform_processor_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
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
