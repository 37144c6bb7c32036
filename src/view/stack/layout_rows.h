/* layout_rows.h: the record of a procedure as it is fixed before the run, in rows that have offsets for
 * addresses. The text, the JSON and the drawing of --layout are made from it. Everything lives in the arena.
 */
#ifndef VIEW_STACK_LAYOUT_ROWS_H
#define VIEW_STACK_LAYOUT_ROWS_H

#include "program/checked.h"
#include "view/stack/snapshot.h"

/* Sibling blocks have the same offsets, so each block has rows of its own. */
typedef struct {
    const Scope *scope; /* of a block; NULL for the other parts of the record */
    const char *title;  /* "block 2, line 9, shares cells with block 1" */
    Rows rows;
} LayoutSection;

typedef struct {
    const Procedure *procedure; /* NULL for a class */
    const char *title;          /* "fill, level 1, length L = 17" */
    /* First come the parts before the blocks, with no title. A block comes before the blocks inside it. */
    VECTOR(LayoutSection) sections;
    bool has_arms; /* the later sections are the arms of a record, so they go on in the same columns */
} LayoutTable;

/* In a memory of bytes, the unit's main procedure has no frame to show. */
static inline size_t first_shown_procedure(const CheckedUnit *checked)
{
    return checked->image != NULL;
}

LayoutTable layout_of_record(Arena *arena, const Procedure *procedure, const SnapshotStyle *style);
/* An object of the class, and then its dispatch table. */
LayoutTable layout_of_class(Arena *arena, const Class *class, const SnapshotStyle *style);
/* The own variables of the unit. */
Rows layout_of_statics(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style);

/* layout_types.c */

typedef VECTOR(const DataType *) RecordTypes;

/* Those that the declarations of the unit use, each once. */
RecordTypes layout_record_types(Arena *arena, const CheckedUnit *checked);
/* Each arm has a section of its own. */
LayoutTable layout_of_type(Arena *arena, const CheckedUnit *checked, const DataType *type,
                           const SnapshotStyle *style);
/* In a layout, a variable or a field is one row, which names its type. */
void layout_describe_type(Arena *arena, Row *row, const DataType *type, size_t cells,
                          const Language *language);

#endif
