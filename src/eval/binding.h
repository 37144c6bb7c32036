/* binding.h: the parameter modes. Each is a way of filling a formal's cells from its actual. */
#ifndef EVAL_BINDING_H
#define EVAL_BINDING_H

#include "eval/node.h"

/* A call whose record is being filled. */
typedef struct {
    const Node *node;
    Cell *sp; /* the caller's environment */
    PendingCall pending;
    AuxFrame frame;
    Cell *record;       /* where the callee will run */
    Cell *top;          /* the record's TOP, which copies raise */
    LValue *copy_backs; /* for each formal that is copied back: how to store into its actual */
} Linkage;

typedef struct Binding Binding;

/* Puts the actual into `cells`. */
typedef void Binder(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells);

/* What an unspecified formal may turn out to be: each simple type, and then each type of array. */
enum { VARIANT_COUNT = 8 };
extern const FormalSpec variant_specs[VARIANT_COUNT];

struct Binding {
    Binder *bind;
    const Symbol *formal;
    FormalSpec spec;
    int32_t offset;
    size_t cells;
    size_t index;
    bool copies_back;
    /* An unspecified formal with a mode other than name or macro is bound as the specified formal that suits
     * its actual, in the cells after its closure. That closure then gets the variant's code. */
    const Binding *variants;
    const ClosureCode *code;        /* of a variant */
    struct ClassCodes *class_codes; /* of a variant for references: its code for each class that it has met */
};

typedef struct ClassCodes {
    VECTOR(const ClosureCode *) by_number;
} ClassCodes;

static inline size_t variant_index(Kind kind, Type type)
{
    size_t index = kind == KIND_ARRAY ? VARIANT_COUNT / 2 : 0;

    while (variant_specs[index].type != type)
        index++;
    return index;
}

Binding binding_for(const Symbol *formal, size_t index, FormalSpec spec, int32_t offset);
/* At the return from the call `node`. `lvalue` is what the binder has noted in `copy_backs`. */
void binding_copy_back(const Node *node, Cell *sp, const Binding *binding, const Cell *record, LValue lvalue);

/* The closure that the actual of the call `node` hands over. */
ALWAYS_INLINE Closure actual_closure(const ClosureCode *actual, Cell *sp)
{
    const Node *pass = nodes_of(actual)->pass;

    return pass ? eval_closure(pass, sp) : (Closure){actual, sp};
}

/* The actual's value and variable right now. They open no thunk's frame, unless it is a closure that is
 * passed on. */
Value actual_value(const Node *node, Cell *sp, const ClosureCode *actual, Type type);
LValue actual_variable(const Node *node, Cell *sp, const ClosureCode *actual);
/* The code that the actual turns out to have. */
const ClosureCode *actual_code(const ClosureCode *actual, Cell *sp);
/* Faults unless the actual fits. `formal` names the parameter, or is NULL to give its number. */
void actual_check(const Node *node, Cell *sp, const ClosureCode *actual, FormalSpec spec, const char *callee,
                  const Symbol *formal, size_t index);

#endif
