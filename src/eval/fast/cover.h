/* cover.h: what cover.c and cover_node.c share. */
#ifndef EVAL_FAST_COVER_H
#define EVAL_FAST_COVER_H

#include "eval/fast/translator.h"

/* Where a value goes, and the successor after that. */
typedef struct {
    const Fast *next;
    DestinationKind kind;
    Place place;
    const Term *check;
    bool check_replays;
    /* The other successors, if the node is a branch. */
    const Fast *otherwise;
    const Choices *choices;
} Destination;

/* An operation with its operands. The term gives the node its point and its detail. */
typedef struct {
    Operation operation;
    const Term *term, *left, *right;
} Application;

typedef struct {
    const Term *term;
    Replay replay;
} Pending;

/* The terms that are computed before a node. */
typedef struct {
    Pending *spilled; /* they go to scratch cells, in this order */
    int32_t count;
    Pending accumulated; /* it comes last */
} Inputs;

static inline bool is_replayed(const Translator *translator)
{
    return translator->replay.expr || translator->replay.assignment;
}

/* The outermost pure term is the one to replay. Returns what to put back when the term is covered. */
static inline Replay enter(Translator *translator, const Term *term)
{
    Replay outer = translator->replay;

    if (!is_replayed(translator) && term_is_pure(term))
        translator->replay.expr = term->source;
    return outer;
}

/* cover.c */
const Fast *cover_to(Translator *translator, const Term *term, Destination to);

/* form_access.c and lower_effects.c */
const Fast *cover_access(Translator *translator, const Term *term, Place destination, const Fast *next);
const Fast *cover_steps(Translator *translator, const Term *term, const Fast *next);

/* cover_node.c */
Place reserved_place(const Translator *translator, int32_t index);
/* The place of the term, or else a scratch cell that cover_inputs will fill. */
Place as_place(Translator *translator, Inputs *inputs, const Term *term);
const Fast *cover_inputs(Translator *translator, const Inputs *inputs, const Fast *next);
/* Its shape, if its keys are places. A term without one has accumulator_shape. */
Shape unfed_shape(const Term *term);
/* Unless they are replayed, the left operand is evaluated before the right one. */
const Fast *cover_node(Translator *translator, Application application, Destination to);

#endif
