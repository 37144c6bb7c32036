/* datatype.h: types that nest. `Type` says how a value is held; a DataType says what it is made of.
 *
 * Sizes and offsets count the units that the language can address. On the stack of cells, a scalar takes one:
 *
 *     record key: integer;                       | key | kind | (arm) | radius |        |
 *       case kind: shape of                                           | width  | height |
 *         circle: (radius: real);
 *         box: (width, height: real)      The arms share their cells. The hidden cell (arm) says which of
 * them end                                 is active, so that no integer is ever taken for a pointer.
 *
 * A checker makes the types in its arena. Later phases only read them. */
#ifndef PROGRAM_DATATYPE_H
#define PROGRAM_DATATYPE_H

#include "base/names.h"
#include "base/source.h"
#include "program/vocabulary.h"

typedef struct DataType DataType;
typedef struct VariantPart VariantPart;
struct Machine;
union Cell;

typedef enum {
    /* Scalars. The first four are the ordinal types, whose values are the integers from `low` to `high`. */
    DATA_INTEGER,
    DATA_BOOLEAN,
    DATA_CHARACTER,
    DATA_ENUMERATION,
    DATA_REAL,
    DATA_POINTER, /* to a variable of the type `element`; nil is 0 */
    /* Aggregates. */
    DATA_RECORD,
    DATA_ARRAY,  /* the elements from `low` to `high` */
    DATA_STRING, /* the length, and then `high` characters. The length is also its element 0. */
    DATA_SET,    /* SET_CELLS cells. The member n is bit n % SET_CELL_BITS of cell n / SET_CELL_BITS. */
    DATA_DYNAMIC_ARRAY, /* one cell that leads to elements in the heap, from `low` on. A copy shares them. */
    DATA_OPEN_ARRAY,    /* of a formal only: where the elements of its actual are, and how many */
    DATA_PROCEDURE,     /* code and an environment; both are 0 in nil */
    DATA_FILE, /* a number that the language's library gives it, 0 at first; and a buffer, its `element` */
} DataKind;

enum { SET_CELL_BITS = 32, SET_CELLS = 8 };
enum { OPEN_ELEMENTS, OPEN_LENGTH, OPEN_CELLS };
enum { FILE_HANDLE, FILE_BUFFER };

/* A size never passes this. A type that reaches it is too large, and its checker must refuse it. */
enum { DATA_SIZE_LIMIT = 1 << 30 };

typedef struct {
    int64_t low, high;
} Interval;

typedef VECTOR(Interval) IntervalList;

/* A field of a record. */
typedef struct Member {
    const Name *name;
    Span span;
    const DataType *type;
    int32_t offset;             /* from the start of the record, also if it lies in an arm */
    const struct Arm *arm;      /* the innermost arm that holds it, or NULL */
    const VariantPart *selects; /* the part whose tag field it is, or NULL */
} Member;

typedef struct {
    VECTOR(Member *) members; /* a tag field is the last of them */
    VariantPart *variants;    /* NULL if there are none */
} FieldList;

typedef struct Arm {
    IntervalList labels; /* the values of the tag that select it */
    FieldList fields;
    const VariantPart *part;
    int32_t number;  /* from 1 */
    bool is_numeric; /* all its fields are */
} Arm;

/* To assign to a field, or to pass it as a variable, makes its arm the active one. Its fields then start
 * unassigned. It is a fault to read a field of another arm. The exceptions are the pairs of arms
 * for which variant_keeps_bytes holds. */
struct VariantPart {
    VECTOR(Arm *) arms;
    Member *tag;      /* NULL if it has no tag field */
    bool is_strict;   /* also, only the arm that the tag field selects may be used */
    const Arm *outer; /* the arm that holds the part, or NULL */
    int32_t offset;   /* of the hidden cell. The arms follow it, */
    int32_t end;      /* up to here. */
    /* Gives the fields of `to` the bytes that those of `from` have in the language's usual compiler. */
    void (*carry_bytes)(struct Machine *machine, const Arm *from, const Arm *to, union Cell *record);
};

struct DataType {
    DataKind kind;
    int32_t parts;    /* about how many rows a picture needs for it */
    const char *name; /* in the words of the language: "node", "^node", "array [1..3] of real" */
    int32_t size, alignment;
    int64_t low, high;
    const DataType *element;      /* of a pointer, it may be set later, but before the run */
    const DataType *index;        /* of a DATA_ARRAY: the ordinal type in which subscripts are shown */
    const char *const *constants; /* of an enumeration and its subranges: the name of each value, from 0 */
    size_t constant_count;
    FieldList fields;
    const struct Symbol *size_in; /* in a memory of bytes: the variable that holds a size that is not fixed */
    bool is_unsigned;    /* in a cell: it has the bounds of int64_t, but its bits stand for 0 to 2^64 - 1 */
    bool is_union;       /* in a memory of bytes: all its members start at its first byte */
    bool is_numeric;     /* it holds only numbers and characters, so any bits are safe in its cells */
    bool has_pointers;   /* some cell may lead into the heap */
    bool has_handles;    /* it holds a dynamic array, a file or a variant part, and those start at 0 */
    bool has_variants;   /* it holds a variant part */
    const void *details; /* whatever else the language's checker knows of it */
};

/* Each gives a new type without a name. The caller may change it until it is used in another type. */

/* For the scalars, and for DATA_PROCEDURE. Only an ordinal type uses the bounds. */
DataType *datatype_new(Arena *arena, DataKind kind, int64_t low, int64_t high);
/* A pointer, a set, a dynamic or open array, or a file. */
DataType *datatype_of(Arena *arena, DataKind kind, const DataType *element);
DataType *datatype_array(Arena *arena, const DataType *index, const DataType *element);
DataType *datatype_string(Arena *arena, const DataType *character, int64_t capacity);
/* The caller gives each member its name, span and type; each arm its labels and fields; and each part its
 * arms, tag and strictness. This fills in the rest. */
DataType *datatype_record(Arena *arena, FieldList fields);

/* How a value of the type is held: TYPE_INTEGER, TYPE_BOOLEAN, TYPE_REAL, TYPE_POINTER or TYPE_AGGREGATE. */
Type datatype_held_as(const DataType *type);
/* Whether a variable of one type can be used as one of the other. Either may be NULL. */
bool datatype_shares_cells(const DataType *first, const DataType *second);
/* The same, or both are strings, or the first can be the actual of the second, which is an open array. */
bool datatype_converts(const DataType *from, const DataType *to);
/* The arm that this value of the tag selects, or NULL. */
const Arm *variant_arm_for(const VariantPart *part, int64_t tag);
/* Whether what is stored through one arm of a part may be read through another one. */
bool variant_keeps_bytes(const Arm *from, const Arm *to);

static inline bool datatype_is_ordinal(const DataType *type)
{
    return type->kind <= DATA_ENUMERATION;
}

static inline bool datatype_is_aggregate(const DataType *type)
{
    return type->kind >= DATA_RECORD;
}

/* Whether it is assigned or unassigned as a whole, and is shown as one row. */
static inline bool datatype_is_one_value(const DataType *type)
{
    return type->kind <= DATA_POINTER || type->kind == DATA_STRING || type->kind == DATA_SET ||
           type->kind == DATA_PROCEDURE;
}

/* The number within the bounds that has the same low bits; see CHECKED_WRAP. */
static inline int64_t datatype_wrapped(const DataType *type, int64_t value)
{
    uint64_t low = (uint64_t)type->low;

    return (int64_t)(low + (((uint64_t)value - low) & ((uint64_t)type->high - low)));
}

/* A string of any length is a dynamic array of characters that counts from 1. Its checker gives a variable
 * elements of its own before it changes one of them. */
static inline bool datatype_is_long_string(const DataType *type)
{
    return type->kind == DATA_DYNAMIC_ARRAY && type->low == 1;
}

static inline const char *datatype_name(const DataType *type)
{
    return type->name ? type->name : "?";
}

/* For lengths and for the subscripts of arrays that have no `index`. */
extern const DataType plain_integer;

#endif
