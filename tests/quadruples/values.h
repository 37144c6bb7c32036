/* values.h: the values of the evaluator, and the operators and standard procedures that work on them. */
#ifndef QUADRUPLES_VALUES_H
#define QUADRUPLES_VALUES_H

#include <jansson.h>
#include <setjmp.h>

#include "base/text.h"

enum { MOST_DIMENSIONS = 16 };

typedef enum { NOTHING, INTEGER, REAL, BOOLEAN, STRING, ADDRESS, ARRAY, LABEL, PROCEDURE, SWITCH, THUNK } Tag;

typedef struct Value Value;
typedef struct Frame Frame;

/* The elements are reached through pointers, so an own array with new bounds can keep its old elements. */
typedef struct {
    size_t rank, size;
    int64_t lower[MOST_DIMENSIONS], extent[MOST_DIMENSIONS];
    Value **cells;
    Tag type;
} Array;

struct Value {
    Tag tag;
    int64_t integer; /* also a Boolean value, the number of a quadruple, or the index of an address */
    double real;
    const json_t *json; /* a string, a switch's elements, or the operand of a standard procedure */
    Frame *environment;
    Array *array; /* an address has this and an index, or else it has `cell` */
    Value *cell;
    bool rounds; /* the address came through an integer formal */
};

typedef struct {
    Value value;
    const char *name; /* of the actual, if it is only a name */
    Tag type;         /* of a formal that is passed on */
    Value early;      /* under value-result, the value if it was taken before the call */
} Parameter;

typedef struct {
    Text *out;
    jmp_buf exit;
    const char *failure;
} Run;

/* `failure` is NULL if the program has ended. */
_Noreturn void end_run(Run *run, const char *failure);

Value integer_value(int64_t integer);
Value real_value(double real);
/* A type other than INTEGER and REAL changes nothing. */
Value converted(Value value, Tag type);
Value apply_operator(const char *op, Value left, Value right);
/* `argument` evaluates one actual. */
Value call_standard(Run *run, const char *name, const Parameter *parameters, size_t count,
                    Value (*argument)(void *context, const Parameter *parameter), void *context);

#endif
