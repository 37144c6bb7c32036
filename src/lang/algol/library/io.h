/* io.h: input and output for all the standard procedures. Any failure here is a fault.
 * A channel number is the one that the program gave. These functions apply the rules of its dialect. */
#ifndef ALGOL_LIBRARY_IO_H
#define ALGOL_LIBRARY_IO_H

#include "lang/algol/library/format.h"
#include "lang/algol/library/picture.h"
#include "lang/streams.h"
#include "machine/fault.h"

/* The position on the paper, and its size, for the dialect ibm. A size of 0 means the default. */
typedef struct {
    int64_t column, line; /* both count from 0 */
    int64_t line_length, page_length, gap;
} Page;

/* What the standard procedures remember between calls. It starts as all zero. */
typedef struct LibraryState {
    Arena arena;
    struct {
        bool is_peeked; /* the next read gives the last byte again */
        int last_byte;
    } inputs[CHANNEL_COUNT];
    Page pages[CHANNEL_COUNT];
    int64_t selected_input, selected_output; /* edinburgh; 0 is the standard channel */
    VECTOR(String) layouts;                  /* kdf9: `format` returns a place in this list */
    FormatRun list;                          /* cdc: the format of the `outlist` that is running */
} LibraryState;

LibraryState *library_state(const Call *call);
/* Ends the run if it was interrupted, or if its time is up. A procedure that can loop for a long time calls
 * this in its loop. */
void call_poll(const Call *call);
/* The start of a text, for the message of a fault. */
const char *call_excerpt(const Call *call, String text);

/* output.c */

void put_bytes(const Call *call, int64_t channel, const char *bytes, size_t length);
void put_string(const Call *call, int64_t channel, String string);
void put_text(const Call *call, int64_t channel, const char *text);
/* For a short result, such as one or two numbers. */
void put_format(const Call *call, int64_t channel, const char *format, ...) PRINTF_LIKE(3, 4);
void put_repeated(const Call *call, int64_t channel, String string, int64_t count);
void put_blanks(const Call *call, int64_t channel, int64_t count);
/* Writes the value as outinteger and outreal do, but without their blank. */
void put_value(const Call *call, int64_t channel, Value value);
/* Fills the picture and writes it, with `ten` for its E. Returns false, and writes nothing, if the number
 * does not fit. */
bool put_picture(const Call *call, int64_t channel, Picture *picture, Value number, const char *ten);
/* Writes the byte at `place` in the string, counting from 1. */
void put_character(const Call *call, int64_t channel, String string, int64_t place);
/* Writes a string in which each inner string holds c (new line), s (blank) and p (new page), with counts. */
void put_with_layout(const Call *call, int64_t channel, String string);

/* input.c */

/* A byte, or EOF. */
int get_byte(const Call *call, int64_t channel);
/* The same, but the next read gives this byte again. */
int peek_byte(const Call *call, int64_t channel);
/* A byte. The end of the input is a fault. */
int get_character(const Call *call, int64_t channel);
Value get_number(const Call *call, int64_t channel, Type type);
/* The word true or false, in either case. It may be quoted or underlined. */
Value get_boolean(const Call *call, int64_t channel);

/* registry.c: the channel of the machine that a channel of the program stands for. */
int64_t input_channel(const Call *call, int64_t channel);
int64_t output_channel(const Call *call, int64_t channel);

/* io.c */

/* The element of an array with this index, counting from 0 in row-major order. */
Value element_value(const Call *call, const Cell *dope, Type type, size_t index);

static inline Channels *call_channels(const Call *call)
{
    return &call_origin(call)->machine->channels;
}

static inline Value integer_value(int64_t integer)
{
    return (Value){.type = TYPE_INTEGER, .cell.integer = integer};
}

static inline Value real_value(double real)
{
    return (Value){.type = TYPE_REAL, .cell.real = real};
}

#endif
