/* algol60.h: an interpreter of ALGOL 60, PL/0, Pascal and C, for embedding. See algol60(3).
 *
 * Handles share nothing, so each thread can have its own. While a handle is running a program, the only
 * function that may be called on it is algol60_interrupt. The library never prints, exits or installs a
 * signal handler. */
#ifndef ALGOL60_H
#define ALGOL60_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ALGOL60_VERSION "2.0"

typedef struct algol60 algol60;

/* The numbers are the exit statuses of algol60(1). All but ALGOL60_DONE come with a message. */
typedef enum {
    ALGOL60_DONE = 0,
    ALGOL60_FAULT = 1,    /* the program failed while it ran */
    ALGOL60_REJECTED = 2, /* the text is no valid program */
    ALGOL60_LIMIT = 3,    /* it reached a limit of memory, steps, time or output */
    ALGOL60_INTERRUPTED = 130
} algol60_status;

typedef enum {
    ALGOL60_BY_NAME,
    ALGOL60_BY_VALUE,
    ALGOL60_BY_REFERENCE,
    ALGOL60_BY_VALUE_RESULT,
    ALGOL60_BY_RESULT,
    ALGOL60_BY_NEED,
    ALGOL60_BY_MACRO
} algol60_pass;

typedef enum { ALGOL60_STATIC, ALGOL60_DYNAMIC_DEEP, ALGOL60_DYNAMIC_SHALLOW } algol60_scope;

/* NULL if there is no memory. */
algol60 *algol60_new(void);
/* Accepts NULL. */
void algol60_free(algol60 *handle);

/* Limits and modes hold for every later run. */

/* For stacks, arrays and the heap together. 0 gives the default of --max-memory. */
void algol60_set_max_memory(algol60 *handle, size_t bytes);
/* Statements in one run. 0, the default, is no limit. */
void algol60_set_max_steps(algol60 *handle, size_t steps);
/* Seconds that one run may take, by the clock on the wall. 0, the default, is no limit. */
void algol60_set_max_time(algol60 *handle, double seconds);
/* Bytes that one run may write, to all channels together. 0, the default, is no limit. */
void algol60_set_max_output(algol60 *handle, size_t bytes);
/* Whether the program may use files. By default they are refused. */
void algol60_set_files(algol60 *handle, bool allowed);
/* Whether reading an unassigned variable is a fault. By default it gives zero. */
void algol60_set_strict(algol60 *handle, bool strict);
/* The mode of every formal that has no clause of its own, and the scope rule. The defaults are those of
 * the program's language. Returns false, and changes nothing, for a value that is not listed above. */
bool algol60_set_modes(algol60 *handle, algol60_pass pass, algol60_scope scope);

/* Callbacks are called one at a time, on a thread that the library starts for the run, while the caller of
 * algol60_run waits. They must return, rather than jump or throw, and what they are given lasts until they
 * do. Without a callback, input is empty, and output or messages are dropped. */

/* Gives the next byte of channel 0, from 0 to 255, or a negative number at the end. */
typedef int algol60_input(void *context);
/* Takes bytes from channel 1. Returns 0, or an errno value that ends the run with a fault. */
typedef int algol60_output(void *context, const char *bytes, size_t length);
/* Takes one error, warning or fault with its notes: whole lines of UTF-8. */
typedef void algol60_message(void *context, const char *text);

void algol60_on_input(algol60 *handle, algol60_input *callback, void *context);
void algol60_on_output(algol60 *handle, algol60_output *callback, void *context);
void algol60_on_message(algol60 *handle, algol60_message *callback, void *context);

/* Checks and runs a program, given as `length` bytes of UTF-8. The suffix of `name` chooses the language.
 * Messages call the program `name`, or "program" if that is NULL. Nothing is left over from one run to the
 * next. */
algol60_status algol60_run(algol60 *handle, const char *name, const char *text, size_t length);
/* The same, but only checks. */
algol60_status algol60_check(algol60 *handle, const char *name, const char *text, size_t length);

/* The exit status that algol60(1) would give for the last run or check. It is the result of that function,
 * unless the program has chosen its own status, as with exit(5) in C or halt(5) in Pascal. */
int algol60_exit_status(algol60 *handle);

/* Ends the run in progress, if there is one. Safe in another thread, a callback or a signal handler. */
void algol60_interrupt(algol60 *handle);

#ifdef __cplusplus
}
#endif

#endif
