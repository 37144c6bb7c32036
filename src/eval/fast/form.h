/* form.h: the nodes of the fast tree.
 *
 * Forms
 *
 * To reach a node costs more than to add two numbers. So a node fetches its operands and stores its result by
 * itself, if they have one of a few shapes. A form is the C function for one operation with one choice of
 * shapes. Thus `s := s + a[i]` is one node, whose form is integer_add(place, vector) -> stored.
 *
 * Near and far
 *
 * A place leads through the display, so one shape serves for every variable. That costs a load, which a
 * variable of the running record does not need. So the common forms also have a near twin, for a node whose
 * numbers and subscripts all lie there. In a procedure with the locals s and i, `s := s + a[i]` is near, but
 * `s := s + 1` is far, because the constants count from the record of the main program.
 *
 * The accumulator
 *
 * A node does not call its operand and wait for it. The operand runs first, and hands its value to its parent
 * by a tail call. That argument is the accumulator; there is one for integers and one for reals. A statement
 * runs its successor in the same way. So `y := x / 2 / y + c` is
 *
 *     [x / 2] --accumulator--> [accumulator / y] --accumulator--> [y := accumulator + c] ----> the successor
 *
 * A node without a successor returns its value. That ends a body, or an operand that needs a C call.
 *
 * Fuel
 *
 * A loop is a cycle of such tail calls, and C does not promise to make them. So every cycle has a node that
 * polls: it spends one unit of fuel. All branches poll. When no fuel is left, the node notes its successor
 * and returns. The driver at the start of the body then looks for an interrupt, and goes on with new fuel.
 *
 * Replay
 *
 * Most expressions have no side effects. If a check fails in one, the plain tree evaluates all of it again,
 * and meets the fault. So the message is the plain tree's own. And inside such an expression, the fast tree
 * may work in any order, and may leave out a check that a later one makes too. In a[i] of Pascal, nothing
 * tests that i is assigned, because an unassigned i is outside the bounds. */
#ifndef EVAL_FAST_FORM_H
#define EVAL_FAST_FORM_H

#include "eval/statements.h"
#include "machine/data.h"
#include "program/checked.h"

typedef struct Fast Fast;

#define MAY_BE_UNUSED __attribute__((unused))

/* `integer` and `real` are the accumulators. A real that is returned has its bits in the integer. */
#define FORM(name)                                                                                       \
    int64_t name(const Fast *node, Cell *sp, int64_t integer MAY_BE_UNUSED, unsigned fuel MAY_BE_UNUSED, \
                 double real MAY_BE_UNUSED)

typedef FORM(Form);

/* The cell sp[base].address[offset]. With an entry of the display as the base, that is any variable, and any
 * constant. With a formal as the base, it is a variable of the caller. With TOP, it is a cell of the next
 * record. Both numbers share a word, so that one load fetches them. */
typedef uint64_t Place;

ALWAYS_INLINE Place place_at(int32_t base, int32_t offset)
{
    return (uint64_t)(uint32_t)offset << 32 | (uint32_t)base;
}

ALWAYS_INLINE int32_t place_base(Place place)
{
    return (int32_t)(uint32_t)place;
}

ALWAYS_INLINE int64_t place_offset(Place place)
{
    return (int64_t)place >> 32;
}

ALWAYS_INLINE Cell *place_cell(Place place, const Cell *sp)
{
    return sp[(uint32_t)place].address + place_offset(place);
}

/* Two places of one variable have the same offset. Only a formal by reference has the offset 0, and it may
 * stand for any variable or element. */
static inline bool places_may_be_equal(Place a, Place b)
{
    return place_offset(a) == place_offset(b) || !place_offset(a) || !place_offset(b);
}

/* The first of the machine's constants are not constant. Three keep the state of a node that has no fuel. The
 * sink takes values that nobody reads. A scratch cell keeps an operand while another one is computed. */
enum { PAUSED_NODE, PAUSED_INTEGER, PAUSED_REAL, SINK, FIRST_SCRATCH, RESERVED_CONSTANTS = 256 };

/* The left operand has one of the first two shapes, and the right one has any. In the examples, each letter
 * is a place, and 1 is any small constant. The key of a variable is its subscript, reference or pointer. */
typedef enum {
    place_shape,       /* x, or a constant */
    accumulator_shape, /* what the node before has computed */
    node_shape,        /* other nodes compute it in a C call, because it may call a procedure */
    product_shape,     /* x * y */
    sum_shape,         /* x + y or x - y */
    marked_shape,      /* x, which may be unassigned */
    matrix_shape,      /* a[i + 1, j + 1], through a dope vector */
    grid_shape,        /* a[i + 1, j + 1].f, with bounds that are known before the run */
    vector_shape,      /* a[i + 1], through a dope vector */
    item_shape,        /* a[i + 1].f, with bounds that are known before the run */
    attribute_shape,   /* p.f, of an object */
    pointed_shape,     /* p^.f, in the heap */
    indirect_shape,    /* v.f, where the place v holds an address */
    /* The last five again, but the key comes in the accumulator. */
    fed_vector_shape,
    fed_item_shape,
    fed_attribute_shape,
    fed_pointed_shape,
    fed_indirect_shape,
    SHAPE_COUNT
} Shape;

/* Every node hands its value on. It may also store it in a place, and may check it before that. */
typedef enum { onward_destination, stored_destination, checked_destination, DESTINATIONS } DestinationKind;

typedef enum { far_distance, near_distance, DISTANCES } Distance;

/* A place plus a constant. Where the bounds are known, the constant makes the first element number 0. */
typedef struct {
    Place place;
    int64_t shift;
    uint32_t count; /* of the elements */
    uint32_t size;  /* of each */
} Key;

typedef struct {
    union {
        Place place; /* of an array, its dope vector or its first element */
        const Fast *node;
        bool subtracts;
    };
    const DataType *marked; /* the type, if it is a fault that the cell is unassigned; otherwise NULL */
    int32_t offset;         /* of a field or an attribute */
    uint32_t size;          /* of the variable that a pointer leads to */
    Key keys[2];            /* also the factors of a product, and the terms of a sum */
} FastOperand;

/* What a few operations need to know beside their operands. */
typedef union {
    const DataType *datatype;
    const Arm *arm;
    const int64_t *forbidden; /* for each cell of a set, the members that its type cannot hold */
    uint64_t steps;
    Cell literal;
    int64_t mask, size;
    const Node *plain;
    const struct ByteAccess *access;
    const struct Step *last_step;
} Detail;

/* A value that a node with many operands takes: that of `node` or, if that is NULL, the place plus the shift.
 * An address is computed in the same way, in bytes. */
typedef struct {
    Place place;
    int32_t shift;
    int32_t offset; /* in the new record, if the node is a call */
    const Fast *node;
    const CheckedExpr *source; /* to replay, if the sum overflows */
} Move;

/* A subscript in a memory of bytes: the place plus the shift lies from 0 to `last`. */
typedef struct {
    Place place;
    uint64_t last;
    int32_t shift;
    uint32_t size; /* of each element */
} AccessKey;

enum { MOST_KEYS = 3 };

/* A load or a store in a memory of bytes; see lower_access.c. */
typedef struct ByteAccess {
    Place value; /* what is stored, or where the load puts it */
    union {
        Place pointer;
        size_t
            origin; /* without a pointer: where the hidden record has the start of the frame or the statics */
    };
    uint64_t offset;
    struct ByteMemory *memory;
    AccessKey keys[MOST_KEYS];
    uint8_t key_count, scalar;
    bool is_pointed, is_store, only_copies;
} ByteAccess;

/* What leads from a place to a dope vector. */
typedef enum { DOPE_IS_THERE, DOPE_BY_ADDRESS, DOPE_BY_CLOSURE, DOPE_IN_OBJECT } DopeRoute;

/* An expression, or an assignment that has not stored anything yet. At most one of them is set. */
typedef struct {
    const CheckedExpr *expr;
    const CheckedStmt *assignment;
} Replay;

/* The default record starts with these cells. Its formals, display, result and blocks follow. */
enum { AT_TOP, AT_OLD_SP, AT_RETURN, AT_GLOBAL_DISPLAY, AT_OLD_TOP, AT_COUNT, AT_FORMALS };

enum { MOST_SUBSCRIPTS = 8, MOST_UNROLLED = 4 };

struct Fast {
    Form *run;
    const Fast *next;
    bool has_neighbour; /* `next` is the node before this one in memory; see nodes.c */
    bool replays; /* a failure of the operation is replayed too, and not only one of the right operand */
    uint8_t operation;
    /* These three are only for building; see nodes.c. */
    bool reaches_slot;
    uint8_t stretch;
    uint16_t polls;
    union {
        struct {
            Place left;
            union {
                Place target;
                const Fast *otherwise;
                const Fast *const *choices;
            };
            /* A checked integer, and the index of a choice, lies from `low` to `low + span`. */
            uint64_t low, span;
            FastOperand right;
            Detail detail;
            const CheckedExpr *check; /* what the destination checks; NULL if its failure is replayed */
        };
        struct {
            const Fast *done;
            Place variable, step;
            int64_t constant_step;
            Move new_step, limit;
            const DataType *marked;
        } count;
        struct {
            const Fast *body;
            Place environment;
            ptrdiff_t length, count, display, outer_display, level, block_top, end_cleared;
            int64_t fresh;          /* what the variables start with */
            const DataType *result; /* if it is a fault that the result is unassigned */
            const Move *moves;
            size_t move_count;
        } call;
        struct {
            Place place;
            DopeRoute route;
            int32_t offset; /* of the dope vector in an object */
            const Move *subscripts;
            size_t rank;
            bool gives_address;
        } element;
        struct {
            const Fast *address, *value;
        } assign;
        struct {
            const CheckedStmt *stmt;
            const Fast *const *arms;
        } cases;
        struct {
            Place place;
            Type type;
            const Fast *otherwise;
        } formal;
        struct {
            uint64_t count;
            const CheckedStmt *assignment;
            const Fast *rest;
        } steps;
        ByteAccess access;
        const struct Sweep *sweep;
        const Node *plain;
        size_t holds;
    };
    int32_t top;  /* the offset of the TOP that is in force */
    int32_t skip; /* cells above that TOP which unfinished calls have filled */
    EventOrigin origin;
    Replay replay;
};

ALWAYS_INLINE Cell fast_run(const Fast *first, Cell *sp)
{
    return (Cell){.integer = first->run(first, sp, 0, FUEL, 0)};
}

/* How a node goes on to its successor. */

ALWAYS_INLINE int64_t go_on(const Fast *node, Cell *sp, int64_t integer, unsigned fuel, double real)
{
    if (LIKELY(node->has_neighbour))
        return node[-1].run(node - 1, sp, integer, fuel, real);
    return LIKELY(node->next) ? node->next->run(node->next, sp, integer, fuel, real) : integer;
}

ALWAYS_INLINE int64_t go_on_with_real(const Fast *node, Cell *sp, unsigned fuel, double real)
{
    if (LIKELY(node->has_neighbour))
        return node[-1].run(node - 1, sp, 0, fuel, real);
    return LIKELY(node->next) ? node->next->run(node->next, sp, 0, fuel, real) : (Cell){.real = real}.integer;
}

/* For a value of either type. */
ALWAYS_INLINE int64_t go_on_with(const Fast *node, Cell *sp, unsigned fuel, Cell value)
{
    return go_on(node, sp, value.integer, fuel, value.real);
}

/* Leaves the node, which has not run yet, to the driver. */
Form pause_before;

ALWAYS_INLINE int64_t poll_and_go_on(const Fast *next, Cell *sp, int64_t integer, unsigned fuel, double real)
{
    if (UNLIKELY(!next))
        return integer;
    return LIKELY(--fuel) ? next->run(next, sp, integer, fuel, real)
                          : pause_before(next, sp, integer, fuel, real);
}

/* The end of a branch. Nobody reads the accumulator here. It differs so that the compiler keeps two jumps,
 * which the processor predicts better than one. */
ALWAYS_INLINE int64_t branch(const Fast *node, Cell *sp, bool holds, unsigned fuel, double real)
{
    if (holds)
        return poll_and_go_on(node->next, sp, 1, fuel, real);
    return poll_and_go_on(node->otherwise, sp, 2, fuel, real);
}

/* failures.c */

COLD _Noreturn void fast_replay(const Fast *node, Cell *sp);
COLD _Noreturn void fast_replay_move(const Fast *node, Cell *sp, const Move *move);
/* The operation has failed on these values. An operation with one operand has only the right one. It does not
 * return, but a form that ends in a tail call of it needs no frame on the C stack. */
COLD int64_t fast_fail(const Fast *node, Cell *sp, Cell left, Cell right);
/* The accumulator has failed the check of the node's destination. */
COLD Form fast_refuse;
COLD _Noreturn void fast_fail_case(const Fast *node, Cell *sp, int64_t selector);
COLD _Noreturn void fast_fail_result(const Fast *node, Cell *sp);
/* The limit falls among the steps that the node counts. */
COLD _Noreturn void fast_take_last_steps(const Fast *node, Cell *sp);

/* translate_bytes.c. It returns if the plain tree meets no fault. */
COLD void replay_in_bytes(const Fast *node, Cell *sp, const CheckedExpr *expr);

ALWAYS_INLINE Cell shifted_value(const Fast *node, const Move *move, Cell *sp)
{
    Cell value;

    if (__builtin_add_overflow(place_cell(move->place, sp)->integer, move->shift, &value.integer))
        fast_replay_move(node, sp, move);
    return value;
}

ALWAYS_INLINE Cell move_value(const Fast *node, const Move *move, Cell *sp)
{
    return move->node ? fast_run(move->node, sp) : shifted_value(node, move, sp);
}

/* form_control.c */

Form drive, poll_only, search_case, count_steps, spend_thunk, give_literal;

/* The step and the test of a counting loop. The first three step and then test, as ALGOL does. The others
 * test first, so that the variable never passes the limit. */
typedef enum { COUNT_UP, COUNT_DOWN, COUNT_EITHER_WAY, COUNT_UP_TO, COUNT_DOWN_TO } Counting;

Form *counting_form(Counting counting);

/* form_variables.c: variables that have no shape, and the holds that keep their addresses right. */

Form *element_form(size_t rank);
Form assign_nested, hold_value, hold_shared, release_holds;

/* form_calls.c */

/* The closure of an actual, with fast nodes. Its plain nodes only run those. */
typedef struct {
    ClosureNodes nodes;
    const Fast *value, *address; /* the second is NULL unless it is a variable of the same type */
    bool needs_frame;
} Thunk;

Form *call_form(size_t move_count, bool is_level_1, bool is_last);
Form call_in_thunk, take_result, dispatch, run_in_object, run_and_end_pointers;
Form force_value, force_address, if_assignable;

/* bridge.c: from each tree to the other. */

Form plain_value, plain_statement, plain_goto;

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
