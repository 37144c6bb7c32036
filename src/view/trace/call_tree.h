/* call_tree.h: the activation tree of a run, gathered by an observer, and its three printed forms.
 * A call's parent is the record below it, so a call made by a thunk hangs under the procedure that ran
 * the thunk. The tree and its text live in the arena, and outlive the run. */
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
    const char *actual; /* as it is written */
    const char *value;  /* what was copied in, or NULL */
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
    const char *label;  /* that it was left for */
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

/* Each adds whole lines to `out`, and works in its arena. */
void call_tree_text(Text *out, const CallTree *tree);
void call_tree_json(Text *out, const CallTree *tree);
void call_tree_dot(Text *out, const CallTree *tree);

#endif
