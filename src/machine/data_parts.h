/* data_parts.h: the walk from a variable down to one of its parts. The map uses it to say what a cell holds.
 *
 *     t: array [1..2] of record key: integer; name: string end
 *
 *     offset   0        1 ........ 256   257      258 ...... 513
 *     part   | [1].key | [1].name      | [2].key | [2].name     |
 *
 * Each part is one row of a picture. The walk takes a step for each level, and none for the parts before. */
#ifndef MACHINE_DATA_PARTS_H
#define MACHINE_DATA_PARTS_H

#include "machine/data.h"

typedef enum {
    DATA_PART_VALUE,
    DATA_PART_ARM,    /* the hidden cell of `variants` */
    DATA_PART_IDLE,   /* cells that the active arm does not use */
    DATA_PART_FOLDED, /* the elements in the middle of a long array */
} DataPartKind;

typedef struct {
    DataPartKind kind;
    const DataType
        *type; /* of a value. The buffer of a file is a part only if it has pointers, or is wanted. */
    int64_t offset, size; /* from the start of the variable. Only folded parts start at the cell asked for. */
    const char *path;     /* "[1].key" */
    const VariantPart *variants;
    int64_t record; /* the offset of the record that has those */
} DataPart;

typedef struct {
    Arena *arena; /* for the path; NULL if none is needed */
    const SourceLanguage *language;
    const Cell *cells;      /* of the variable; NULL if they hold nothing, and then no arm is active */
    const DataType *wanted; /* the walk ends at a part of this type that starts at the cell; may be NULL */
    size_t elements;        /* an array with more scalars than this is folded; with 0, none is */
} PartQuery;

DataPart data_part_at(const PartQuery *query, const DataType *type, int64_t offset);
/* The same for `count` elements of this type, whose subscripts start at 0. */
DataPart data_element_part_at(const PartQuery *query, const DataType *element, int64_t count, int64_t offset);

#endif
