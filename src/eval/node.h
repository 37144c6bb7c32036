/* node.h: the tree that runs. A node holds a function with a typed result, and what that function needs.
 * `sp` is always the record whose display the code uses. */
#ifndef EVAL_NODE_H
#define EVAL_NODE_H

#include "machine/observer.h"
#include "program/signature.h"

typedef struct Node Node;

/* A statement runs its successor itself, by a tail call, while fuel lasts. Then it returns that successor
 * to the loop in run_statements, which polls. So the C stack stays bounded even where the compiler makes
 * no tail calls, and a goto is only another successor. NULL is returned at the end of a body. */
typedef const Node *RunFunction(const Node *node, Cell *sp, unsigned fuel);
typedef int64_t IntegerFunction(const Node *node, Cell *sp); /* and Boolean */
typedef double RealFunction(const Node *node, Cell *sp);
typedef Value AnyFunction(const Node *node, Cell *sp);
typedef Closure ClosureFunction(const Node *node, Cell *sp); /* and label */
typedef Ref RefFunction(const Node *node, Cell *sp);
typedef Cell *AddressFunction(const Node *node, Cell *sp);

typedef union {
    RunFunction *run;
    IntegerFunction *integer;
    RealFunction *real;
    AnyFunction *any;
    ClosureFunction *closure;
    RefFunction *ref;
    AddressFunction *address;
} Evaluator;

/* What a node does. Only the fuser looks at this; running never does. */
typedef enum {
    NODE_OTHER,
    NODE_CONSTANT,
    NODE_LOAD,      /* variable */
    NODE_UNARY,     /* op left */
    NODE_BINARY,    /* left op right */
    NODE_REMAINDER, /* of left by right; only the fuser makes it */
    NODE_CONVERT,   /* left */
    NODE_CHOICE,    /* if left then next else otherwise */
    NODE_WITHIN,    /* left, right, and the step in next */
    NODE_VARIABLE,  /* the Ref of `place` */
    NODE_ELEMENT,   /* the Ref of dope[list] */
    NODE_ADDRESS,   /* the address `place` */
    NODE_INDIRECT,  /* the address in the cell at `place` */
    NODE_FORMAL,    /* the closure in the cells at `place` */
    NODE_CLOSURE,   /* `actual`, with the environment at the base of `place` */
    NODE_FORCE,     /* the value of the closure left */
    NODE_FORCE_REF, /* the variable of the closure left */
    NODE_SELECT,    /* left[list], for the closure left */
    NODE_CALL,      /* of the closure left */
    NODE_STATEMENT, /* any that is not below; it and those below have successors */
    NODE_ENTER,     /* a block */
    NODE_JUMP,      /* next */
    NODE_ASSIGN,    /* list := right */
    NODE_PERFORM,   /* the call left */
    NODE_BRANCH,    /* if left then next else otherwise */
    NODE_GOTO,      /* left */
    NODE_STRIDE,    /* the step and test of step-until, with a simple limit; only the fuser makes it */
    NODE_COUNT,     /* the same, when the step is a small positive constant */
    NODE_END,
} NodeKind;

/* A child node. The fuser fills in the places when the parent can fetch the value without a call. */
typedef struct {
    Node *node;
    BasedAddress place, second, third;
} Operand;

/* The call of a procedure. */
typedef struct {
    const struct Routine *routine; /* One of these two is set if the call is direct, */
    const Builtin *builtin;        /* and so was checked before the run, */
    bool has_open_actuals;         /* but for actuals whose kind is found at run time. */
    const Actual **actuals;
    size_t count;
    const struct Move *moves; /* the fuser's plan for the formal cells */
    uint64_t signature;       /* of the actuals, to match a routine's */
} CallSite;

struct Node {
    Evaluator as;
    Node *next;
    union {
        Node *otherwise;
        const Node *dope; /* of an element */
    };
    Operand left, right;
    BasedAddress place;
    union {
        int32_t top;       /* the offset of the TOP of the block that it stands in */
        int32_t increment; /* of a fused statement that adds a constant */
    };
    uint8_t kind, type, op;
    bool may_call; /* evaluating it may need the stack, or have a side effect */
    EventOrigin origin;
    union {
        Cell constant;
        const Actual *actual;
        const StopPoint *stop;
        const struct ArrayPlan *arrays;
        CallSite *call;
        const Node *variable; /* the Ref that a load reads */
        const Node *plain; /* of a fused statement: the node that it falls back on, or blames for a fault */
        bool *flag;
        struct {
            Node **items;
            size_t count;
        } list;
    };
};

typedef struct Binding Binding;

/* A procedure, ready to be called. */
typedef struct Routine {
    Node *body;
    int32_t length, display;
    int32_t result; /* its offset; 0 if there is none */
    int32_t level;
    int32_t outer_display; /* the offset of the display in the record that declares it */
    Type type;
    /* Set by the fuser: the kinds and types of the formals, packed; 0 if a call needs the general way. */
    uint64_t signature;
    bool copies_back;
    const Procedure *procedure;
    const Binding *bindings; /* one for each formal */
    ProgramPoint point;      /* inside it, before its body */
} Routine;

ALWAYS_INLINE int64_t eval_integer(const Node *node, Cell *sp)
{
    return node->as.integer(node, sp);
}

ALWAYS_INLINE double eval_real(const Node *node, Cell *sp)
{
    return node->as.real(node, sp);
}

ALWAYS_INLINE Closure eval_closure(const Node *node, Cell *sp)
{
    return node->as.closure(node, sp);
}

ALWAYS_INLINE Ref eval_ref(const Node *node, Cell *sp)
{
    return node->as.ref(node, sp);
}

ALWAYS_INLINE Cell *eval_address(const Node *node, Cell *sp)
{
    return node->as.address(node, sp);
}

/* Only for a node of TYPE_ANY. */
ALWAYS_INLINE Value eval_any(const Node *node, Cell *sp)
{
    return node->as.any(node, sp);
}

/* For a node of any type. */
Value eval_value(const Node *node, Cell *sp);

/* How a statement goes on to its successor. */
ALWAYS_INLINE const Node *proceed(const Node *next, Cell *sp, unsigned fuel)
{
    return LIKELY(--fuel) ? next->as.run(next, sp, fuel) : next;
}

/* Makes nodes. It lists them, children before parents, so that the fuser needs no traversal. */
typedef struct {
    Arena *arena;
    Machine *machine;
    VECTOR(Node *) nodes;
    VECTOR(Actual *) actuals;
} NodeList;

/* `left` and `right` may be NULL. */
Node *node_new(NodeList *pool, NodeKind kind, Type type, const ProgramPoint *point, Node *left, Node *right);
Actual *actual_new(NodeList *pool, Kind kind, Type type, const ProgramPoint *point);

/* Defines the evaluator of each type for a function that gives a Value of its node's type,
 * and name##_for(type) to choose among them. */
#define TYPED_EVALUATORS(name)                                                       \
    static int64_t name##_integer(const Node *node, Cell *sp)                        \
    {                                                                                \
        return name(node, sp).cell.integer;                                          \
    }                                                                                \
    static double name##_real(const Node *node, Cell *sp)                            \
    {                                                                                \
        return name(node, sp).cell.real;                                             \
    }                                                                                \
    static Closure name##_label(const Node *node, Cell *sp)                          \
    {                                                                                \
        Value label = name(node, sp);                                                \
        return (Closure){label.cell.code, label.environment};                        \
    }                                                                                \
    static Evaluator name##_for(Type type)                                           \
    {                                                                                \
        return evaluator_for(type, name##_integer, name##_real, name##_label, name); \
    }

Evaluator evaluator_for(Type type, IntegerFunction *integer, RealFunction *real, ClosureFunction *label,
                        AnyFunction *any);

#endif
