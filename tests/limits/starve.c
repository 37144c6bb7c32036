/* Linked in with --wrap=malloc. The allocation whose number is in REFUSED fails.
 * The file that TALLY names gets the number of allocations that were asked for. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);

static unsigned long count, refused;

void *__wrap_malloc(size_t size)
{
    if (++count != refused)
        return __real_malloc(size);
    errno = ENOMEM;
    return NULL;
}

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("REFUSED");

    refused = number ? strtoul(number, NULL, 10) : 0;
}

__attribute__((destructor)) static void finish(void)
{
    const char *path = getenv("TALLY");
    FILE *file = path ? fopen(path, "w") : NULL;

    if (file) {
        fprintf(file, "%lu\n", count);
        fclose(file);
    }
}
