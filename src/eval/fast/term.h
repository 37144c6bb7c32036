/* term.h: a term says what an expression computes, once its names have become places and its types are known.
 * Terms last only while their statement is translated. */
#ifndef EVAL_FAST_TERM_H
#define EVAL_FAST_TERM_H

#include "eval/fast/operations.h"

typedef struct Translator Translator;

typedef enum {
    /* Variables. */
    TERM_PLACE,     /* also a constant */
    TERM_ELEMENT,   /* the place leads to a dope vector, and the operands are subscripts */
    TERM_ITEM,      /* the place is the first element of `arrays`, which have one subscript each */
    TERM_ATTRIBUTE, /* at `offset` in the object that the operand gives */
    TERM_POINTED,   /* the same for a pointer, to a variable of detail.datatype */
    TERM_INDIRECT,  /* the same for an address */
    /* Computations. */
    TERM_OPERATION,
    TERM_CHECK,    /* the operand, which must be a finite real, or an integer within `bounds` */
    TERM_RELATION, /* gives 0 or 1. Only a relation of addresses has an `operation`. */
    TERM_CHOICE,   /* if the first operand is true, the second; otherwise the third */
    TERM_REGION,   /* the operand, but the terms around it must treat it as if it had side effects */
    TERM_COUNTED,  /* the operand, as one run of a thunk under a limit of steps */
    TERM_ACCESS,   /* detail.access. The operands are its pointer, its keys, and the value that it stores. */
    TERM_STEPS,    /* the operand, after the steps that end with detail.last_step */
    /* Terms without operands. The last three are translated from `source` when they are covered. */
    TERM_ACCUMULATOR,
    TERM_LITERAL,
    TERM_FORMAL, /* a formal that is called by name, and whose actual is not known */
    TERM_CALL,
    TERM_PLAIN,
} TermKind;

/* A term that cannot do more than fault is pure. */
typedef enum { EFFECT_NONE, EFFECT_FAULT, EFFECT_ANY } Effect;

typedef struct Term {
    TermKind kind;
    Type type;
    Effect effect;
    Operation operation;
    Operator relation;
    bool is_constant, is_variable;
    bool may_be_in_heap;
    size_t size, height; /* of the tree of terms */
    size_t count;
    const struct Term *operands[MOST_SUBSCRIPTS];
    Place place;
    DopeRoute route;
    size_t rank; /* 0 if it is not known */
    int32_t offset;
    const DataType *arrays[2];
    const DataType *marked; /* see FastOperand */
    Interval bounds;        /* they may wrap around, from the largest integer to the least */
    Detail detail;          /* a constant has its value here */
    const ProgramPoint *point;
    const Symbol *symbol;
    const CheckedExpr *source; /* what the plain tree can replay in its place; or NULL */
} Term;

/* The most terms of code that is copied in, and of an operand that is built twice. */
enum { LARGEST_COPY = 60 };

/* A NULL term or operand gives NULL, wherever one of these takes a term. `expr` may be NULL too. */

Term *term_new(Translator *translator, TermKind kind, Type type, const CheckedExpr *expr);
Term *term_copy(Translator *translator, const Term *original);
Term *with_operand(Term *term, const Term *operand);
const Term *term_place(Translator *translator, Type type, Place place);
const Term *term_constant(Translator *translator, Type type, Cell value);
const Term *term_integer(Translator *translator, int64_t value);
const Term *term_truth(Translator *translator, bool value);
/* A second operand is added with with_operand. */
Term *term_operation(Translator *translator, const CheckedExpr *expr, Operation operation, Type type,
                     Effect effect, const Term *operand);
const Term *term_relation(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                          const Term *right);
const Term *term_choice(Translator *translator, const Term *condition, const Term *then,
                        const Term *otherwise);
/* Between integer and real. */
const Term *term_converted(Translator *translator, const Term *term, Type type, const ProgramPoint *point);
const Term *term_address(Translator *translator, const Term *variable);
/* The variable at this address. */
Term *term_indirect(Translator *translator, Type type, const Term *address);
/* The same variable, but it is no fault if that is unassigned. Any other term stays as it is. */
const Term *term_unmarked(Translator *translator, const Term *term);
/* A TERM_REGION, a TERM_COUNTED, or a term without operands that may have side effects. */
const Term *term_impure(Translator *translator, TermKind kind, const Term *operand);
const Term *term_opaque(Translator *translator, TermKind kind, Type type, const CheckedExpr *expr);

static inline bool term_is_pure(const Term *term)
{
    return term->effect != EFFECT_ANY;
}

/* Whether a form can read it with no check. */
static inline bool term_is_place(const Term *term)
{
    return term->kind == TERM_PLACE && !term->marked;
}

static inline bool term_is(const Term *term, Operation operation)
{
    return term->kind == TERM_OPERATION && term->operation == operation;
}

/* An element of a vector or a matrix, whose place is a dope vector of that rank. */
static inline bool term_is_direct_element(const Term *term)
{
    return term->kind == TERM_ELEMENT && term->route == DOPE_IS_THERE && term->rank == term->count &&
           term->count <= 2 && term_is_pure(term);
}

/* Whether both give the same value, if nothing is assigned between them. */
bool terms_are_equal(const Term *a, const Term *b);
/* Whether the term is a place plus a small constant. If so, that is put into the move. */
bool term_is_shifted(const Term *term, Move *move);

#endif
