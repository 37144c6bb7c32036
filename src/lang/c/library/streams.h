/* streams.h: what a FILE * stands for. It is a small number, and leads to no bytes of the program's memory.
 * The file itself lies on a channel of the machine, so the limits and --no-files hold for it. */
#ifndef C_STREAMS_H
#define C_STREAMS_H

#include "lang/c/library/library.h"

/* The values of stdin, stdout and stderr. */
enum { STREAM_INPUT = 1, STREAM_OUTPUT, STREAM_ERROR };

typedef struct {
    int64_t channel;
    bool may_read, may_write; /* a closed stream has neither */
    bool is_binary, appends;
    bool is_at_start, is_at_end, has_error;
    uint8_t ahead[8]; /* read from the channel or pushed back; the last comes first */
    size_t ahead_count;
} CStream;

/* It is a fault if the stream is not open. */
CStream *c_stream(const PrimitiveCall *call, BytePointer handle);
/* Opens a file as `handle` or, if that is 0, as a new stream. Without a name it is a temporary file. This
 * gives the handle, or 0. */
BytePointer c_open(const PrimitiveCall *call, BytePointer handle, const char *name, const char *mode);
void c_close(const PrimitiveCall *call, CStream *stream);
/* Removes the file if `new_name` is NULL. Returns false if the system refuses. */
bool c_rename(const PrimitiveCall *call, const char *name, const char *new_name);

/* A byte, or EOF. A text stream drops a byte-order mark, and the CR of a CR LF. */
int c_read(const PrimitiveCall *call, CStream *stream);
int c_peek(const PrimitiveCall *call, CStream *stream);
/* The byte as it is in the file. */
int c_read_exactly(const PrimitiveCall *call, CStream *stream);
bool c_push_back(CStream *stream, int byte);
bool c_write(const PrimitiveCall *call, CStream *stream, String bytes);

/* These two give -1 if the stream has no position. */
int64_t c_position(const PrimitiveCall *call, const CStream *stream);
int c_seek(const PrimitiveCall *call, CStream *stream, int64_t offset, int whence);

#endif
