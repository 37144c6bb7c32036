/* call_tree.h: an observer that builds the activation tree of a run, and the three printed forms of that
 * tree. The parent of a call is the record below it. So if a thunk makes a call, the parent is the procedure
 * that ran the thunk. The tree and its text live in the arena, and remain after the run. */
#ifndef VIEW_TRACE_CALL_TREE_H
#define VIEW_TRACE_CALL_TREE_H

#include "machine/observer.h"

/* Once the tree has this many calls and arguments together, further calls are only counted. */
enum { CALL_TREE_LIMIT = 100000 };

typedef enum {
    CALL_UNFINISHED, /* the run ended inside it */
    CALL_RETURNED,
    CALL_LEFT, /* by a goto */
} CallEnd;

typedef struct {
    const char *formal;
    Mode mode;
    const char *actual;     /* as it is written */
    const char *value;      /* what was copied in, or NULL */
    const char *stands_for; /* if the actual is a formal that is passed on: its original actual; or NULL */
    const Cell *shared; /* the variable or the dope vector that the formal shares with its actual, or NULL */
} CallArgument;

typedef struct {
    const char *procedure;
    size_t parent, depth;
    size_t line; /* of the call */
    int64_t sp;
    CallArgument *arguments;
    size_t argument_count;
    CallEnd end;
    const char *result; /* NULL without one */
    const char *label;  /* of the goto that left it */
    size_t omitted;     /* the calls under it that the tree had no room for */
} CallTreeNode;

typedef struct {
    Observer observer;
    Arena *arena;
    VECTOR(CallTreeNode) calls; /* in the order they began, after the program, which is its own parent */
    size_t current, size;
} CallTree;

/* It sees nothing unless the machine is probed. */
CallTree *call_tree_new(Arena *arena);

/* "fib(3) = 2", in at most so many columns, and then how many calls under it are left out. */
const char *call_label(Arena *arena, const CallTreeNode *call, size_t columns);

/* Each adds whole lines to `out`, and works in its arena. */
void call_tree_text(Text *out, const CallTree *tree);
void call_tree_json(Text *out, const CallTree *tree);
void call_tree_dot(Text *out, const CallTree *tree);

#endif
