/* picture.h: what a drawing shows, as a list of rows that have no positions yet.
 * draw/drawing.c places the rows on a slide, and page/drawing.js places them in a window. */
#ifndef VIEW_STACK_PICTURE_H
#define VIEW_STACK_PICTURE_H

#include "program/checked.h"
#include "view/stack/snapshot.h"

/* A heading, a cell, a fold, or the gap where records are left out. No text is NULL.
 * `kind` and `arrow` name its look, in draw/looks.c and in page/picture.css. */
typedef struct {
    const char *kind;
    int64_t address; /* see shown_address; it is never less than that of the row before */
    size_t count;    /* of cells; 0 for a heading or a gap */
    bool opens_block;
    const char *label, *note, *value;
    const char *mark;  /* the register that points here, or the mark of a block */
    const char *arrow; /* "" if it has none */
    bool is_pointer;   /* the value is the address `target` */
    int64_t target;
    bool is_variable; /* it holds variables, elements or a result, which the program can assign to */
    size_t records;   /* how many records, or pieces of the heap, a gap stands for */
    bool is_placed;   /* it belongs to a graph, which has chosen its column and its line */
    int column, line;
} PictureRow;

typedef VECTOR(PictureRow) PictureRows;

typedef enum { AREA_STACK, AREA_DISPLAY, AREA_HEAP } Area;

static inline Area picture_area(const PictureRow *row)
{
    return (Area)(row->address / DISPLAY_ORIGIN);
}

/* The rows live in the arena, and share text with the snapshot. */
PictureRows picture_rows(Arena *arena, const Snapshot *snapshot);
/* The records of the unit as they are fixed before the run. These rows have no values and no arrows. */
PictureRows picture_layout_rows(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style);

/* One entry in the key to the arrows. */
typedef struct {
    const char *arrow, *meaning;
} KeyEntry;

enum { ARROW_KINDS = 7 };

KeyEntry picture_key(SnapshotStyle style, size_t index);

#endif
