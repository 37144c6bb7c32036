/* command.h: running the real program, which the environment variable ALGOL60 names.
 * Tests start in the top folder of the project. What is returned here is freed when the test ends. */
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include <stddef.h>

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
    size_t out_length;
} Result;

/* `words` are the program and its arguments, then NULL. A run that hangs is ended after two minutes. */
Result run_command(const char *input, const char *const *words);
const char *algol60_path(void);

/* ALGOL60("1 + 2", "--strict", "-") runs algol60 with that standard input and those arguments. */
#define ALGOL60(input, ...) run_command(input, (const char *const[]){algol60_path(), __VA_ARGS__, NULL})

/* A path in a folder that is removed when the test program ends. */
const char *scratch_path(const char *name);
/* Writes a file there, and returns its path. */
const char *scratch_file(const char *name, const char *text);
/* `length` may be NULL. */
const char *file_text(const char *path, size_t *length);
const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
