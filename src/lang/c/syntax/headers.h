/* headers.h: the built-in headers and their macros. Their types and functions are rows in library/. */
#ifndef C_HEADERS_H
#define C_HEADERS_H

#include "base/text.h"

typedef enum {
    HEADER_STDDEF,
    HEADER_STDIO,
    HEADER_STDLIB,
    HEADER_STRING,
    HEADER_CTYPE,
    HEADER_MATH,
    HEADER_ASSERT,
    HEADER_LIMITS,
    HEADER_FLOAT,
    HEADER_STDINT,
    HEADER_INTTYPES,
    HEADER_STDBOOL,
    HEADER_STDARG,
    HEADER_TIME,
    HEADER_COUNT,
} CHeader;

/* A bit for the header of this name, and for each that comes with it; or 0. */
unsigned c_headers_named(const char *name);
const char *c_why_no_header(Arena *arena, const char *name);
const char *c_header_name(CHeader header);
/* These two give one definition on each line, without "#define". */
const char *c_header_macros(CHeader header);
const char *c_predefined_macros(int32_t long_size);
/* The name of a header that has this macro, or NULL. */
const char *c_header_with_macro(const char *name);

#endif
