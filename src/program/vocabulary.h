/* vocabulary.h: the types, kinds, parameter modes and operators that every phase uses. */
#ifndef PROGRAM_VOCABULARY_H
#define PROGRAM_VOCABULARY_H

#include <stdbool.h>

typedef enum {
    TYPE_NONE,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_BOOLEAN,
    TYPE_REFERENCE, /* its class, the qualification, stands beside the type */
    TYPE_POINTER,   /* this and the next always have a DataType beside them */
    TYPE_AGGREGATE, /* it evaluates to the address of its cells */
    TYPE_LABEL,
    TYPE_STRING,
    TYPE_ANY,   /* found at run time */
    TYPE_ERROR, /* an error was already reported, so this type is accepted everywhere */
} Type;

typedef enum {
    KIND_UNSPECIFIED,
    KIND_SIMPLE, /* a variable; of an actual parameter, any arithmetic or Boolean expression */
    KIND_ARRAY,
    KIND_PROCEDURE,
    KIND_LABEL,
    KIND_SWITCH,
    KIND_STRING,
    KIND_CLASS,
    KIND_CONSTANT, /* these two have no cells, and only the checker uses them */
    KIND_TYPE,
} Kind;

typedef enum {
    MODE_NAME,
    MODE_VALUE,
    MODE_REFERENCE,
    MODE_VALUE_RESULT,
    MODE_RESULT,
    MODE_NEED,
    MODE_MACRO,
} Mode;

enum { MODE_COUNT = MODE_MACRO + 1 }; /* one more than the last */

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_QUOTIENT,
    OP_POWER,
    OP_LESS,
    OP_NOT_GREATER,
    OP_EQUAL,
    OP_NOT_LESS,
    OP_GREATER,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_IMPLIES,
    OP_EQUIVALENT,
    OP_NOT,
    OP_PLUS,
    OP_NEGATE,
    /* On integers of 64 bits. */
    OP_REMAINDER, /* it has the sign of the left operand */
    OP_MODULO,    /* it is never negative, and the right operand must be positive */
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT, /* both shifts bring in zeros, and use the low six bits of the right operand */
    OP_SHIFT_RIGHT,
} Operator;

/* What is asked of the class of an object. */
typedef enum {
    TEST_IS,     /* whether it is exactly this class */
    TEST_IN,     /* whether it is this class or a subclass */
    TEST_QUA,    /* the reference itself; it is a fault if "in" would be false */
    TEST_OBJECT, /* the reference itself; it is a fault if there is no object. Only the checker makes it. */
} ClassTest;

static inline bool type_is_arithmetic(Type type)
{
    return type == TYPE_INTEGER || type == TYPE_REAL;
}

/* Whether a value of the first type is allowed where the second type is needed. */
static inline bool type_converts(Type from, Type to)
{
    return from == to || (type_is_arithmetic(from) && type_is_arithmetic(to));
}

/* Whether the formal has nothing but the actual's thunk, which runs at each use. */
static inline bool mode_is_thunk(Mode mode)
{
    return mode == MODE_NAME || mode == MODE_MACRO;
}

/* Whether the actual is evaluated when the formal is used, and not at the call. */
static inline bool mode_is_delayed(Mode mode)
{
    return mode_is_thunk(mode) || mode == MODE_NEED;
}

static inline bool mode_copies_back(Mode mode)
{
    return mode == MODE_VALUE_RESULT || mode == MODE_RESULT;
}

static inline bool mode_copies(Mode mode)
{
    return mode == MODE_VALUE || mode_copies_back(mode);
}

static inline bool operator_is_relation(Operator op)
{
    return op >= OP_LESS && op <= OP_NOT_EQUAL;
}

static inline bool operator_is_logical(Operator op)
{
    return op >= OP_AND && op <= OP_NOT;
}

const char *type_name(Type type);
/* A description with its article: "an integer array", "a label", "a real value". */
const char *kind_description(Kind kind, Type type);
const char *mode_name(Mode mode);
/* "by name". The caller translates it. */
const char *mode_phrase(Mode mode);
/* This also accepts the other names of each mode, such as "var". */
bool mode_from_name(const char *name, Mode *mode);

#endif
