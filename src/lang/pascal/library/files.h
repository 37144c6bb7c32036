/* files.h: the state of Pascal's files. A file variable holds only a number and its buffer variable f^.
 *
 * The bytes lie in memory, or else they go through a channel of the machine. Input is read only when the
 * program asks about it, so that a prompt appears before the program waits. A failure is a fault. */
#ifndef PASCAL_LIBRARY_FILES_H
#define PASCAL_LIBRARY_FILES_H

#include "lang/pascal/library/library.h"

typedef enum { FILE_CLOSED, FILE_READING, FILE_WRITING } FileMode;

typedef struct {
    const char *name; /* NULL for a scratch file, and "" for the standard input or output */
    FileMode mode;
    Text *contents; /* if it lies in memory */
    size_t position;
    int64_t channel;
    bool is_text, is_error_stream;
    int ahead[2]; /* bytes that were read, but not taken; of a text, a line end is always '\n' */
    size_t ahead_count;
    bool is_at_start, follows_return, is_mid_line;
    bool is_buffer_filled; /* f^ holds the next element */
    bool is_buffer_used;   /* the program has named f^ */
} PascalFile;

/* streams.c */

/* Memory for one element or one name. It is valid until the next call. */
char *pascal_zeroed_room(PrimitiveCall *call, size_t size);
/* The file of the first operand. */
PascalFile *pascal_any_file(PrimitiveCall *call);
void pascal_name_file(PrimitiveCall *call, PascalFile *file, const char *name);
/* Under {$I-}, a file that the system refuses stays closed, and the reason waits for `ioresult`. */
void pascal_open_file(PrimitiveCall *call, PascalFile *file, FileMode mode, bool appends);
void pascal_take_io_result(PrimitiveCall *call);
bool pascal_can_read(PrimitiveCall *call, const char *name);
void pascal_close_file(PrimitiveCall *call, PascalFile *file);
/* The next byte, or EOF. The first leaves it there. */
int pascal_peek_byte(PrimitiveCall *call, PascalFile *file);
int pascal_take_byte(PrimitiveCall *call, PascalFile *file);
void pascal_put_bytes(PrimitiveCall *call, PascalFile *file, String bytes);
/* The first operand as a message names it. */
const char *pascal_file_name(const PrimitiveCall *call);

/* files.c */

/* The file of the first operand, for a routine that moves on in it. It is a fault if the file is not open in
 * that mode. */
PascalFile *pascal_file(PrimitiveCall *call, FileMode mode);
_Noreturn void pascal_fault_at_end(PrimitiveCall *call);

/* read.c and write.c */
void pascal_seek_end_of_line(PrimitiveCall *call);
void pascal_seek_end_of_file(PrimitiveCall *call);
void pascal_read_key(PrimitiveCall *call);
void pascal_page(PrimitiveCall *call);

#endif
