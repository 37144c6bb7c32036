/* binding.h: the parameter modes. Each is a way of filling a formal's cells from its actual.
 *
 * binding.c chooses the binder, and has those for simple formals. bind_array.c has those for arrays, and
 * bind_unspecified.c has the one for a formal without a specification. */
#ifndef EVAL_BINDING_H
#define EVAL_BINDING_H

#include "eval/actuals.h"
#include "eval/sequence.h"

/* A call whose record is being filled. The steps of the calling sequence work on it. */
typedef struct {
    const Node *node;
    Cell *sp; /* the caller's environment */
    ActiveCall *call;
    Cell *environment;    /* the record that declares the callee */
    Cell *global_display; /* the display from which the callee copies its own */
    PendingCall pending;
    AuxFrame frame;
    Cell *record;          /* where the callee will run */
    Cell *top;             /* the record's TOP; each copy of an array raises it */
    LValue *copy_backs;    /* for each formal that is copied back: how to store into its actual */
    Cell *unprotected_top; /* see STEP_PROTECT */
} Linkage;

typedef struct Binding Binding;

/* Puts the actual into `cells`, which are the formal's. */
typedef void Binder(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells);

/* How one formal gets its actual. */
struct Binding {
    Binder *bind;
    const Symbol *formal;
    FormalSpec spec;
    int32_t offset;
    size_t cells;
    size_t index;
    bool copies_back;
    const Binding *cases;           /* of an unspecified formal; see bind_unspecified.c */
    const ClosureCode *code;        /* of such a case: it reads the cells that the case has filled */
    struct ClassCodes *class_codes; /* of a case for references: that code for each class that it has met */
};

typedef struct ClassCodes {
    VECTOR(const ClosureCode *) by_number;
} ClassCodes;

Binding binding_for(const Symbol *formal, size_t index, FormalSpec spec, int32_t offset);
/* At the return from the call `node`. `lvalue` is what the binder has noted in `copy_backs`. */
void binding_copy_back(const Node *node, Cell *sp, const Binding *binding, const Cell *record, LValue lvalue);

/* What an unspecified formal may turn out to be: each simple type, and then each type of array. */
enum { CASE_COUNT = 8 };
extern const FormalSpec case_specs[CASE_COUNT];

/* What the three files share. */

/* An actual that has been evaluated as far as it goes: to a variable, or else to a value. */
typedef struct {
    LValue lvalue;
    Value value;
    bool is_unassigned;
} EvaluatedActual;

static inline Machine *machine_of(const Linkage *linkage)
{
    return linkage->node->origin.machine;
}

/* More cells for the callee, above its record. They are alive from now on. */
Cell *raise_top(Linkage *linkage, size_t cells);
EvaluatedActual evaluate_actual(const Linkage *linkage, const ClosureCode *actual, Type type);
/* For a simple formal whose mode evaluates the actual at the call. */
void bind_evaluated(Linkage *linkage, const Binding *binding, const ClosureCode *actual,
                    EvaluatedActual evaluated, Cell *cells);
_Noreturn void fault_shared_class(const EventOrigin *origin, Cell *sp, const Binding *binding);

Binder bind_shared_array, bind_copied_array, bind_unspecified;
void copy_back_array(const EventOrigin *origin, Cell *sp, const Binding *binding, const Cell *copy,
                     LValue original);
/* The case of an unspecified formal for an actual of this kind and type. */
const Binding *binding_case(const Binding *binding, Kind kind, Type type);

#endif
