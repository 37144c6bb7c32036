/* binding.h: the parameter modes. Each is a way of filling a formal's cells from its actual. */
#ifndef EVAL_BINDING_H
#define EVAL_BINDING_H

#include "eval/node.h"

/* A record that is being filled. */
typedef struct {
    const Node *node; /* the call */
    Cell *sp;         /* the caller's environment */
    Cell *record;
    Cell *top;      /* the record's TOP, which copies raise */
    Ref *returns;   /* for each formal that is copied back: how to store into its actual */
    Detour *detour; /* while the actuals are evaluated */
} Linkage;

/* Puts the actual into `cells`. */
typedef void Binder(Linkage *linkage, const Binding *binding, const Actual *actual, Cell *cells);

/* Each simple type, then each type of array. */
enum { VARIANT_COUNT = 6 };

struct Binding {
    Binder *bind;
    const Symbol *formal;
    FormalSpec wanted;
    int32_t offset;
    size_t index;
    bool copies_back;
    /* An unspecified formal with a mode other than name or macro is bound as the specified formal that suits
     * its actual, in the cells after its closure. That closure then gets the variant's code. */
    const Binding *variants;
    const Actual *code; /* of a variant */
};

static inline size_t variant_index(Kind kind, Type type)
{
    return (kind == KIND_ARRAY ? VARIANT_COUNT / 2 : 0) + (size_t)(type - TYPE_INTEGER);
}

Binding binding_for(const Symbol *formal, size_t index, FormalSpec wanted, int32_t offset);
void binding_copy_back(const Linkage *linkage, const Binding *binding);

/* The closure that the actual of the call `node` hands over. */
ALWAYS_INLINE Closure actual_closure(const Actual *actual, Cell *sp)
{
    return actual->pass ? eval_closure(actual->pass, sp) : (Closure){actual, sp};
}

/* The actual's value and variable right now. These take no detour, unless it is a closure passed on. */
Value actual_value(const Node *node, Cell *sp, const Actual *actual, Type type);
Ref actual_variable(const Node *node, Cell *sp, const Actual *actual);
/* Faults unless the actual fits. `formal` names the parameter, or is NULL to give its number. */
void actual_check(const Node *node, Cell *sp, const Actual *actual, FormalSpec wanted, const char *callee,
                  const Symbol *formal, size_t index);

#endif
