/* files.h: reading sources, and writing files whole or not at all. Failures are reported here. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "session/session.h"

typedef enum {
    CONVERSION_DONE,
    CONVERSION_STOPPED, /* at a character that one of the encodings does not have */
    CONVERSION_UNKNOWN, /* the system does not know one of the encodings */
} Conversion;

/* Adds the converted text to `out`. This one function reports nothing. */
Conversion convert_text(Text *out, String text, const char *from, const char *to);

/* "-" is standard input. `encoding` is NULL for UTF-8. The text lives in the arena. */
bool read_source(Arena *arena, const char *path, const char *encoding, Input *input);

/* A file that takes the place of `path` only once all of it has been written. */
typedef struct {
    FILE *stream;
    const char *path;
    const char *target, *draft; /* NULL for a device, pipe or standard stream, which is written directly */
    bool replaces_text;
} OutputFile;

bool output_open(OutputFile *file, Arena *arena, const char *path);
/* False if anything could not be written; what was at the path is then untouched. So it is if nothing at
 * all was written. */
bool output_commit(OutputFile *file);
void output_abandon(OutputFile *file);

#endif
