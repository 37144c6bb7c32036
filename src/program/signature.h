/* signature.h: which actual parameters fit which formals (Report 4.7.5), for the procedures of a program and
 * the standard ones. The checker applies these rules to direct calls, and the machine to the others. */
#ifndef PROGRAM_SIGNATURE_H
#define PROGRAM_SIGNATURE_H

#include "program/symbol.h"

/* The functions that the fast tree may turn into nodes of their own. The first take one number. */
typedef enum {
    INTRINSIC_NONE,
    INTRINSIC_ABS,
    INTRINSIC_IABS,
    INTRINSIC_SIGN,
    INTRINSIC_ENTIER,
    INTRINSIC_SQRT,
    INTRINSIC_SIN,
    INTRINSIC_COS,
    INTRINSIC_ARCTAN,
    INTRINSIC_LN,
    INTRINSIC_EXP,
    INTRINSIC_SQUARE,
    INTRINSIC_LENGTH,      /* (string) */
    INTRINSIC_CONCATENATE, /* (string or character…) */
    /* A member is two operands: the ends of a range, or one value and ONE_MEMBER. */
    INTRINSIC_SET_OF,        /* (members…) */
    INTRINSIC_AMONG,         /* (value, members…) */
    INTRINSIC_IN,            /* (value, set) */
    INTRINSIC_SET_OPERATION, /* (set, set, Operator) */
    INTRINSIC_NARROW_SET,    /* (set): its members must fit the type of the result */
} Intrinsic;

struct Call;

typedef struct Builtin {
    const char *name;
    Type result;
    /* A letter for each parameter: i integer, r real, n either, b Boolean, s string, a any array, R any
     * reference, p procedure, v an arithmetic variable, x a real called by name, C a channel. A first c is a
     * channel that may be left out. A first o is an integer, and the call may have one actual fewer. A last *
     * is any number of values, strings and arrays. */
    const char *parameters;
    void (*run)(struct Call *call);
    const char *help; /* its formals in parentheses, then what it does */
    Intrinsic intrinsic;
    bool is_unpassable;
    bool shows_entry; /* it prints the value of an expression that was typed as an entry */
} Builtin;

/* What a formal asks of its actual. A simple one of TYPE_ANY takes a number in its own type. */
typedef struct {
    Kind kind;
    Type type;
    Mode mode;
    const Class *qualification; /* of a reference; NULL takes every class */
} FormalSpec;

static inline FormalSpec formal_spec(const Symbol *formal)
{
    return (FormalSpec){formal->kind, formal->type, formal->mode, formal->qualification};
}

/* `count` is the number of actuals in the call. */
FormalSpec builtin_spec(const Builtin *builtin, size_t index, size_t count);
bool builtin_takes(const Builtin *builtin, size_t count);
size_t builtin_parameter_count(const Builtin *builtin);
/* Whether its first parameter is a channel. */
bool builtin_has_channel(const Builtin *builtin);

bool actual_fits(FormalSpec spec, Kind kind, Type type);
/* A further sentence on why it does not fit, or "". */
const char *misfit_reason(FormalSpec spec, Kind kind, Type type);

#endif
