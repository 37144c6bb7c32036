/* snapshot.h: the stack at one moment, as every picture of it shows it: text, JSON, SVG and the page.
 * A snapshot and all its text live in the caller's arena and refer to nothing else, so it outlives the run.
 * All text is valid UTF-8 on one line. Taking one costs a step per live record, plus its pieces. */
#ifndef VIEW_STACK_SNAPSHOT_H
#define VIEW_STACK_SNAPSHOT_H

#include "machine/machine.h"
#include "view/labels.h"

/* What the address in a cell is for, which tells how to draw its arrow. */
typedef enum {
    POINTER_NONE,
    POINTER_TOP,         /* a TOP, or the old TOP */
    POINTER_CONTROL,     /* old SP */
    POINTER_DISPLAY,     /* a display entry, or the access link */
    POINTER_COPIED_FROM, /* the global display */
    POINTER_DYNAMIC,     /* the dynamic link */
    POINTER_ENVIRONMENT, /* of a thunk, procedure, label or switch */
    POINTER_DATA,        /* to a variable, a dope vector or the elements */
} PointerKind;

/* One cell, or a fold that stands for `count` cells from `address` up. */
typedef struct {
    int64_t address;
    size_t count;
    Role role;
    size_t block;      /* the number of the block that it belongs to; 0 is the procedure itself */
    const char *name;  /* in every language the same: "n", "a[3]", "old SP"; "x" for each cell of x */
    const char *part;  /* which of its name's cells it is: "code", "environment", "lower 1"; or "" */
    const char *label; /* what a picture calls it, in the style's language: "老SP", "x environment" */
    const char *value; /* "?" if unassigned; "" if unused; "… 90 cells …" in a fold */
    const char *note;  /* a few words more, or "": a formal's mode, or what is at `points_to` */
    PointerKind pointer;
    int64_t points_to; /* it may lie in a fold, or in a record that is left out */
} Row;

/* In order of address. Only a display drawn as an access link, and the static area, leave gaps. */
typedef VECTOR(Row) Rows;

typedef struct {
    const char *procedure;
    const char *title; /* "fib, level 1", in the style's language */
    size_t level;
    size_t line;         /* where its own code stands */
    int64_t sp, top;     /* its first cell, and the last one in use */
    int64_t access_link; /* the SP of the record of the declaring procedure; -1 at level 0 */
    size_t omitted;      /* how many records are left out between the one before and this one */
    Rows rows;           /* up to the next record, so with arrays and copies */
} Record;

/* An actual parameter or a switch list that is being evaluated. */
typedef struct {
    const char *formal, *text;
    size_t line;         /* of the text */
    int64_t environment; /* the SP that it runs with */
    int64_t above;       /* the SP of the record that was newest when it began */
} RunningThunk;

/* After this many rows, the rest of a snapshot is folded as for a person to read, whatever its style. */
enum { SNAPSHOT_ROWS = 100000 };

typedef struct {
    Language language;
    bool access_links; /* each display is shown as its one entry that is the access link */
    /* The most to show of each, which is at least 1. Of more, the first and last few are kept. */
    size_t elements; /* of one array */
    size_t cells;    /* of the variables of one block, and of the unused cells of one record */
    size_t records;  /* and of running thunks, the newest */
} SnapshotStyle;

typedef struct {
    SnapshotStyle style;
    const char *file;
    size_t line;
    int64_t sp, top;             /* of the newest record */
    size_t depth;                /* the number of live records */
    VECTOR(Record) records;      /* oldest first */
    Rows statics;                /* own variables, at negative addresses */
    VECTOR(RunningThunk) thunks; /* oldest first */
    size_t omitted_thunks;       /* older than those */
    size_t pieces;               /* of the records shown and the static area, folded or not */
} Snapshot;

/* Folded for a person to read. */
SnapshotStyle snapshot_style(Language language, bool access_links);

/* `site` is where code with the environment `sp` stands now: an event's origin->site and sp.
 * Between the entries of a REPL, it is a site in the innermost kept scope, and machine->base. */
Snapshot *snapshot_take(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                        SnapshotStyle style);

#endif
