/* details.h: what Pascal knows of a type, beyond its DataType. Every type that the checker makes has this. */
#ifndef PASCAL_DETAILS_H
#define PASCAL_DETAILS_H

#include <assert.h>

#include "lang/pascal/library/reals.h"
#include "lang/pascal/syntax/tree.h"
#include "program/datatype.h"

enum { PASCAL_DIALECT_ISO = 1 };

/* The most characters in a `string`, and the largest member of a set. */
enum { PASCAL_SHORT_STRING = 255, PASCAL_LARGEST_MEMBER = 255 };

typedef struct {
    PascalName name; /* its name is NULL if a procedural type leaves it out */
    const DataType *type;
    PascalPassing passing;
    bool is_heading, starts_section;
} PascalFormal;

typedef struct {
    const DataType *host;     /* of an ordinal type: the type of which it is a subrange, or itself */
    int64_t bytes, alignment; /* in Free Pascal's memory */
    size_t depth;             /* of the types inside it */
    PascalPrecision precision;
    bool is_named, is_standard, is_packed, is_text, has_file, has_dynamic_array;
    bool is_constructed;           /* a set such as [1, 2], which is both packed and not packed */
    bool is_error;                 /* a mistake was already reported, so this type is accepted everywhere */
    VECTOR(const Member *) fields; /* of a record and all its variants, in the order of their names' ids */
    VECTOR(PascalFormal) formals;  /* of a procedure. The type of a function's result is its `element`. */
} PascalDetails;

/* Every variant part that the checker makes is one of these. */
typedef struct {
    VariantPart part;
    const DataType *tag_type;
    bool is_packed;
} TypedVariantPart;

static inline const PascalDetails *details_of(const DataType *type)
{
    assert(type);
    return type->details;
}

static inline bool is_string(const DataType *type)
{
    return type->kind == DATA_STRING || datatype_is_long_string(type);
}

static inline const DataType *innermost_element(const DataType *type)
{
    while (type->kind == DATA_ARRAY)
        type = type->element;
    return type;
}

#endif
