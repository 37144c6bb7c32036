/* form.h: the nodes of the fast tree.
 *
 * A call of a node costs more than the node's work. So a node fetches its operands and stores its result by
 * itself, if they have one of a few shapes. A form is the C function for one operation with one choice of
 * shapes. Thus `a[i] := a[i - 1] + x` is one node, whose form is real_add(vector, place) -> vector.
 *
 * A statement runs its successor by a tail call, and a call runs the body in the same way. No such chain has
 * a cycle, because a jump backwards goes through a yield. That is a node without a form: the statement before
 * it returns it, and does not run it. Every FUEL-th statement yields too. A body that may yield starts with a
 * driver, which is a C loop that runs the successor of each yield. So the C stack stays bounded even if the
 * compiler makes no tail calls. */
#ifndef EVAL_FAST_FORM_H
#define EVAL_FAST_FORM_H

#include "eval/node.h"
#include "machine/array.h"
#include "program/checked.h"

typedef struct Fast Fast;

/* Every node gives this, in two registers. The user of the node knows which member counts. */
typedef struct {
    union {
        int64_t integer; /* and Boolean */
        Cell *address;
        const Fast *jump; /* the yield that was reached; at the end of a body, it has no successor */
    };
    double real;
} Result;

typedef Result Form(const Fast *node, Cell *sp);

/* The cell sp[base].address[offset]. With an entry of the display as the base, that is any variable, and any
 * constant. With the environment of a formal as the base, it is a variable of the caller. With TOP, it is a
 * cell of the next record. Both numbers share a word, so that one load fetches them. */
typedef uint64_t Place;

ALWAYS_INLINE Place place_at(int32_t base, int32_t offset)
{
    return (uint64_t)(uint32_t)offset << 32 | (uint32_t)base;
}

ALWAYS_INLINE Cell *place_cell(Place place, const Cell *sp)
{
    return sp[(uint32_t)place].address + ((int64_t)place >> 32);
}

/* A vector is a[i + 1], and a matrix is a[i + 1, j + 1], with any places and small constants. A product is
 * x * y, and a sum is x + y or x - y, of two places. Only a destination can be the node's `result`, or the
 * `address` of an element. */
typedef enum {
    place_shape,
    node_shape,
    vector_shape,
    matrix_shape,
    product_shape,
    sum_shape,
    result_shape,
    address_shape,
    SHAPE_COUNT
} Shape;

typedef struct {
    union {
        Place place; /* of a vector or matrix, its dope vector */
        const Fast *node;
    };
    Place parts[2]; /* subscripts, factors or terms */
    union {
        int32_t shifts[2];
        bool subtracts;
    };
    const CheckedExpr *source; /* see fast_replay */
} FastOperand;

/* What leads from a place to a dope vector. */
typedef enum { DOPE_IS_THERE, DOPE_BY_ADDRESS, DOPE_BY_CLOSURE, DOPE_IN_OBJECT } DopeRoute;

/* One cell that a call fills: the value of `node` or, if that is NULL, the place plus the shift. An address
 * is computed in the same way, in bytes. */
typedef struct {
    Place place;
    int32_t shift, offset;
    const Fast *node;
    bool is_real;
    const CheckedExpr *source;
} Move;

/* A number below `limit` is divided by a constant as (number * factor) >> shift, which is faster. */
typedef struct {
    uint64_t factor;
    uint32_t limit, shift;
} Reciprocal;

/* The default record starts with these cells. Its formals, display, result and blocks follow. */
enum { AT_TOP, AT_OLD_SP, AT_RETURN, AT_GLOBAL_DISPLAY, AT_OLD_TOP, AT_COUNT, AT_FORMALS };

struct Fast {
    Form *run;
    const Fast *next;
    union {
        struct {
            FastOperand left, right;
            union {
                FastOperand target;
                const Fast *otherwise;
                struct {
                    const Move *items;
                    size_t count;
                } subscripts;
            };
            union {
                struct {
                    Place place; /* of an array, or of what a product is added to */
                    DopeRoute route;
                    int32_t offset; /* of an attribute */
                };
                Reciprocal reciprocal;
            };
            int32_t operation;
        };
        struct {
            Place variable, held_step;
            Move step;
            const Fast *body, *again;
            FastOperand limit;
        } loop;
        struct {
            const Fast *body;
            Place environment;
            ptrdiff_t length, count, display, outer_display, level;
            ptrdiff_t block_top, end_cleared;
            size_t move_count;
        } call;
        struct {
            Move index;
            Place object; /* where a dispatch leaves its object */
            const Fast **items;
            size_t count;
            int64_t first;
        } list;
        struct {
            Place place;
            const Fast *otherwise;
        } formal;
        struct {
            uint64_t count;
            const CheckedStmt *assignment;
            const Fast *rest;
        } steps;
        struct {
            int32_t outer_top, start, end;
        } block;
        const Node *plain;
        int32_t result; /* the offset of the cell */
        size_t holds;
    };
    int32_t top;   /* the offset of the TOP that is in force */
    int32_t skip;  /* cells above that TOP which unfinished calls have filled */
    int32_t chain; /* the most tail calls that may follow */
    Type type;
    EventOrigin origin;
    const CheckedExpr *source; /* if it is not NULL, a fault goes to fast_replay */
    Move moves[];              /* of a call */
};

ALWAYS_INLINE Result fast_run(const Fast *node, Cell *sp)
{
    return node->run(node, sp);
}

/* Gives the node. It is not written in place, because gcc would then make no tail call in the other case. */
Form fast_yield;

/* For a statement, which may be a yield. The test costs much less than a jump through a pointer. */
ALWAYS_INLINE Result fast_proceed(const Fast *node, Cell *sp)
{
    return node->run ? node->run(node, sp) : fast_yield(node, sp);
}

ALWAYS_INLINE Result cell_result(const Cell *cell)
{
    return (Result){.integer = cell->integer, .real = cell->real};
}

ALWAYS_INLINE Cell result_cell(Result result, bool is_real)
{
    return is_real ? (Cell){.real = result.real} : (Cell){.integer = result.integer};
}

/* A part of `source` has failed a check. That expression has no side effects, so the plain tree evaluates it
 * again, and meets the fault. Thus the place, the values and the chain of thunks are the plain tree's. */
COLD _Noreturn void fast_replay(const Fast *node, Cell *sp, const CheckedExpr *source);

ALWAYS_INLINE Cell shifted_value(const Fast *node, const Move *move, Cell *sp)
{
    Cell value;

    if (__builtin_add_overflow(place_cell(move->place, sp)->integer, move->shift, &value.integer))
        fast_replay(node, sp, move->source);
    return value;
}

ALWAYS_INLINE Cell move_value(const Fast *node, const Move *move, Cell *sp)
{
    return move->node ? result_cell(fast_run(move->node, sp), move->is_real) : shifted_value(node, move, sp);
}

/* operations.c: the tables of forms. A form that does not exist is NULL. */

/* X(name, operand type, result type) */
#define BINARY_OPERATIONS(X)              \
    X(integer_add, integer, integer)      \
    X(integer_subtract, integer, integer) \
    X(integer_multiply, integer, integer) \
    X(integer_quotient, integer, integer) \
    X(real_add, real, real)               \
    X(real_subtract, real, real)          \
    X(real_multiply, real, real)          \
    X(real_divide, real, real)

/* Each stands for two or three operations that often come together; see idioms.c. */
#define IDIOMS(X)                          \
    X(integer_remainder, integer, integer) \
    X(real_add_product, real, real)        \
    X(real_subtract_product, real, real)

/* The other relations are these with their branches exchanged. A real may be unordered, so it has more. */
#define RELATIONS(X)                         \
    X(integer_less, integer, integer)        \
    X(integer_not_greater, integer, integer) \
    X(integer_equal, integer, integer)       \
    X(real_less, real, integer)              \
    X(real_not_greater, real, integer)       \
    X(real_equal, real, integer)             \
    X(real_not_less, real, integer)          \
    X(real_greater, real, integer)

/* A relay stores its operand and also gives it, for the next left part of a multiple assignment. */
#define COPIES(X)                     \
    X(integer_copy, integer, integer) \
    X(real_copy, real, real) X(integer_relay, integer, integer) X(real_relay, real, real)

#define FUNCTIONS(X)                  \
    X(widen, integer, real)           \
    X(check_object, integer, integer) \
    X(real_round, real, integer)      \
    X(real_floor, real, integer)      \
    X(real_sign, real, integer)       \
    X(integer_abs, integer, integer)  \
    X(real_negate, real, real)        \
    X(real_abs, real, real)           \
    X(real_sqrt, real, real)          \
    X(real_sin, real, real)           \
    X(real_cos, real, real)           \
    X(real_arctan, real, real)        \
    X(real_ln, real, real)            \
    X(real_exp, real, real)

/* These make their own faults. Each has one form, whose operands are nodes. */
#define RARE_OPERATIONS(X)             \
    X(integer_power, integer, integer) \
    X(real_power, real, real)          \
    X(real_power_whole, real, real)    \
    X(count_thunk, integer, integer)

#define ELEMENTS(X) \
    X(element_1, integer, integer) X(element_2, integer, integer) X(attribute, integer, integer)

#define ALL_OPERATIONS(X) \
    BINARY_OPERATIONS(X) IDIOMS(X) RELATIONS(X) COPIES(X) FUNCTIONS(X) RARE_OPERATIONS(X) ELEMENTS(X)
#define OPERATION_NAME(name, operand, result) do_##name,

typedef enum { ALL_OPERATIONS(OPERATION_NAME) OPERATION_COUNT } Operation;

/* By the left operand, the right one and the destination. What an operation lacks counts as a place. */
Form *operation_form(Operation operation, Shape left, Shape right, Shape destination);
enum { MOST_SUBSCRIPTS = 8 };

Form element_n, place_address;

/* control.c */

Form end_with_result, drive, choose, enter_block, count_steps, assign_held;

typedef enum { LOOP_UP, LOOP_DOWN, LOOP_EITHER_WAY } LoopDirection;

Form *loop_form(LoopDirection direction, Shape limit, const Fast *body);

/* calls.c */

/* The closure of an actual, with fast nodes. Its plain nodes only run those. */
typedef struct {
    ClosureNodes nodes;
    const Fast *value, *address; /* the second is NULL unless it is a variable of the same type */
    bool needs_frame;
} Thunk;

Form *call_form(size_t move_count, bool is_level_1, bool is_statement);
Form call_in_thunk, force_value, force_address, if_assignable;

/* objects.c */

Form dispatch, hold_formal_cell, release_holds, run_in_object;

/* bridge.c: from each tree to the other. */

Form plain_value, plain_statement, plain_goto, plain_body;

/* A plain node that runs a fast one. */
typedef struct {
    Node plain;
    const Fast *fast;
} Bridge;

/* An expression, the address of a variable, and all that is left of a body. */
Node *bridge_value(NodeMaker *maker, Type type, const ProgramPoint *point, const Fast *fast);
Node *bridge_variable(NodeMaker *maker, Type type, const ProgramPoint *point, const Fast *fast);
RunFunction bridge_body;
IntegerFunction bridge_integer;
RealFunction bridge_real;

/* Like machine_stack_top and frame_open, but they leave room for the cells that the node skips. */
ALWAYS_INLINE StackTop fast_stack_top(const Fast *node, Cell *sp)
{
    const AuxFrame *frame = node->origin.machine->registers.aux_frame;

    return sp > frame->record ? (StackTop){sp, sp[node->top].address + node->skip}
                              : (StackTop){frame->record, frame->top + node->skip};
}

ALWAYS_INLINE void fast_frame_open(AuxFrame *frame, const Fast *node, Cell *sp)
{
    Registers *registers = &node->origin.machine->registers;
    StackTop stack = fast_stack_top(node, sp);

    *frame = (AuxFrame){.outer = registers->aux_frame,
                        .record = stack.record,
                        .top = stack.top,
                        .origin = &node->origin,
                        .sp = sp};
    registers->aux_frame = frame;
}

#endif
