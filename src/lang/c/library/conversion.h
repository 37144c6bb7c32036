/* conversion.h: one conversion of a format, such as %-8.2f. The checker, printf and scanf all read it here.
 * No part of a program's format is ever given to the host's library. */
#ifndef C_CONVERSION_H
#define C_CONVERSION_H

#include "lang/c/library/streams.h"

enum { NOT_GIVEN = -1, FROM_ACTUAL = -2, FIELD_LIMIT = 1000000 };

typedef struct {
    String text;
    char letter; /* 0 if this is no conversion */
    char length; /* 0, or one of h l j z t L. Also H for hh, and q for ll. */
    bool is_left, has_plus, has_blank, is_alternate, has_zeros;
    bool is_skipped;      /* scanf stores nothing */
    int width, precision; /* at most FIELD_LIMIT */
    String set;           /* between the brackets of %[...] */
} Conversion;

typedef enum {
    CONVERTS_NOTHING,
    CONVERTS_INTEGER,
    CONVERTS_REAL,
    CONVERTS_STRING,
    CONVERTS_POINTER
} ConversionClass;

/* `text` starts with the percent sign. */
Conversion conversion_at(const char *text, bool is_reading);
ConversionClass conversion_class(Conversion conversion);
/* The size of its integer, as c_scalar_type takes it. */
int32_t conversion_size(Conversion conversion);
/* Why it is no conversion. */
const char *conversion_problem(Arena *arena, Conversion conversion);

/* The actuals that follow a format: those of the call from `next` on, or those of a va_list. */
typedef struct {
    PrimitiveCall *call;
    const char *format; /* a copy */
    size_t next;
    bool is_list;
    BytePointer list;
    uint64_t missing_bytes; /* of those that the format has asked for, but the call does not have */
} FormatActuals;

/* `index` is the place of the format among the actuals of the call. */
FormatActuals format_actuals(PrimitiveCall *call, size_t index, bool is_list);
/* A mistake in the format is a fault. */
Conversion next_conversion(FormatActuals *actuals, bool is_reading);
Cell next_format_actual(FormatActuals *actuals, Conversion conversion, DataKind kind, int32_t size);

/* print.c. The text goes to the stream or, if that is NULL, to at most `room` bytes at `buffer`. */
int64_t c_print(FormatActuals actuals, CStream *stream, BytePointer buffer, uint64_t room);
/* scan.c. It reads the stream or, if that is NULL, the string. */
int64_t c_scan(FormatActuals actuals, CStream *stream, BytePointer string);

#endif
