/* site.h: a call that is being translated. translate_call.c finds the callee and makes the nodes, and
 * actuals.c says what each formal gets. */
#ifndef EVAL_FAST_SITE_H
#define EVAL_FAST_SITE_H

#include "eval/fast/translator.h"

typedef enum {
    FILL_CELL,   /* the term is the value of one cell */
    FILL_COPY,   /* it is the address of an aggregate, which the formal gets a copy of */
    FILL_SHARED, /* it is an address that may lie in the heap, so the cell is held during the whole call */
} FillKind;

/* What the caller puts into the next record, at this offset. */
typedef struct {
    FillKind kind;
    const Term *term;
    const Symbol *formal;
    int32_t offset;
    bool waits;   /* the node that calls fills it. Otherwise a node before that one does. */
    bool is_held; /* it leads into the heap, and a later actual may make a call */
} Fill;

typedef struct {
    const CheckedExpr *expr;
    const Procedure *callee;
    Entrance *entrance;
    bool is_direct;
    const Symbol **definitions; /* of a virtual call, by the number of the class; `callee` is one of them */
    Place environment;
    const Version *outer;
    size_t shared_levels;
    Knowledge *knowledge;
    VECTOR(Fill) fills;
} Site;

/* The cell of the display that holds the record of this level. */
static inline Place record_place(const Translator *translator, size_t level)
{
    int32_t self = translator->display + (int32_t)translator->version->procedure->level;

    return place_at(self, translator->display + (int32_t)level);
}

/* Sets `knowledge` and `fills`. Returns false if only the plain tree can pass one of the actuals. */
bool pass_actuals(Translator *translator, Site *site);

#endif
