/* stack_log.h: fills the row log with the stack and the heap.
 *
 * The stepper can open a fold only if the log has had every cell in it. So the picture of a step never folds
 * a cell that the step changed. And when a step makes more cells than its picture shows, such as the elements
 * of a long array, their rows go into the log beside the picture. So do the pieces of the heap that a picture
 * leaves out, whenever their state changes: one assignment can make many objects unreachable.
 *
 * In a memory of bytes, one call of the library can change any bytes. So there, each step takes a second
 * picture with open folds, and the log gets the rows that differ from the step before. */
#ifndef VIEW_PAGE_STACK_LOG_H
#define VIEW_PAGE_STACK_LOG_H

#include "machine/observer.h"
#include "view/page/row_log.h"

/* What a picture says of a piece of the heap, apart from the values in its cells. */
typedef struct {
    HeapPiece piece;
    uint32_t live_references;
    bool is_in_collection;
} PieceState;

typedef struct {
    RowLog rows;
    SnapshotStyle style;
    SnapshotStyle key; /* as the last snapshot has completed it, for the key to the arrows */
    Arena *arena;
    Arena pictures[2];   /* of this step and of the step before, in turn */
    AddressRanges named; /* the cells that the events since the last step have named, */
    AddressRanges made;  /* and the cells that they have made or filled all at once */
    HeapProgress heap_progress;
    Arena collection;          /* for that progress */
    VECTOR(PieceState) pieces; /* at the last step, if its picture left some out and the log has them */
    PictureRows opened;        /* the rows inside the folds of bytes, at the last step */
    size_t effort;             /* how many ranges of cells all the snapshots have visited */
    size_t folded_rows;        /* how many rows have been taken from inside folds */
} StackLog;

StackLog stack_log_new(Arena *arena, json_t *run, SnapshotStyle style);
/* Call it for every event, so that the next step knows what has changed. */
void stack_log_notice(StackLog *log, Arena *scratch, const Event *event);
/* Adds a step with the stack at this event. Without an event, the picture stays as it was. */
void stack_log_add(StackLog *log, const Event *event);

#endif
