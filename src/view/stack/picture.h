/* picture.h: what a drawing of a snapshot shows, as a list of bands with no positions yet.
 * svg.c places them to suit a slide, and page/picture.js to suit a window. */
#ifndef VIEW_STACK_PICTURE_H
#define VIEW_STACK_PICTURE_H

#include "view/stack/snapshot.h"

/* A heading, a cell, a fold, or the gap where records are left out. No text is NULL.
 * `kind` and `arrow` are classes in page/picture.css. */
typedef struct {
    const char *kind;
    int64_t address; /* never less than that of the band before */
    size_t count;    /* of cells; 0 for a heading or a gap */
    bool opens_block;
    const char *label, *note, *value;
    const char *mark;  /* the registers that point here */
    const char *arrow; /* "" without one */
    bool is_pointer;   /* the value is the number `target` */
    int64_t target;
} Band;

typedef VECTOR(Band) Bands;

/* The bands live in the arena, and share text with the snapshot. */
Bands picture_bands(Arena *arena, const Snapshot *snapshot);

/* One entry in the key to the arrows. */
typedef struct {
    const char *arrow, *meaning;
} KeyEntry;

enum { ARROW_KINDS = 5 };

KeyEntry picture_key(SnapshotStyle style, size_t index);

#endif
