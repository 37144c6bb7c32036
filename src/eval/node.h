/* node.h: the plain tree, which is the definition of how a program runs.
 *
 * A node holds a C function and the data that this function needs. To evaluate a node is to call its
 * function. The builder has chosen the function by the node's type, so values need no tags. Every function
 * gets `sp`: the record whose names the code sees. That is the newest record, unless the code is a thunk. */
#ifndef EVAL_NODE_H
#define EVAL_NODE_H

#include "machine/observer.h"
#include "program/signature.h"

typedef struct Node Node;
typedef struct Routine Routine;

/* Each statement points to its successor, which is the statement that runs after it. A goto and a loop are
 * only other successors:
 *
 *     L: a := 1; if b then goto L; c := 2         .------------- true ---.
 *                                                 v                      |
 *                                              [a := 1] ---------> [branch on b] --- false --> [c := 2]
 *
 * A statement runs its successor itself, by a tail call, and spends one unit of `fuel`. When no fuel is left,
 * it returns the successor instead. The loop in run_statements then looks for an interrupt, and goes on with
 * new fuel. So the C stack stays bounded, even if the compiler makes no tail calls. NULL is the end of a
 * body. */
typedef const Node *RunFunction(const Node *node, Cell *sp, unsigned fuel);
typedef int64_t IntegerFunction(const Node *node, Cell *sp); /* and Boolean */
typedef double RealFunction(const Node *node, Cell *sp);
typedef Value AnyFunction(const Node *node, Cell *sp);
typedef Closure ClosureFunction(const Node *node, Cell *sp); /* and label */
typedef LValue LValueFunction(const Node *node, Cell *sp);
typedef Cell *AddressFunction(const Node *node, Cell *sp);

typedef union {
    RunFunction *run;
    IntegerFunction *integer;
    RealFunction *real;
    AnyFunction *any;
    ClosureFunction *closure;
    LValueFunction *lvalue;
    AddressFunction *address;
} Evaluator;

/* How code reaches a cell: it finds a record, and adds an offset. reach.c chooses the way for the scheme. */
typedef struct {
    AddressFunction *find_record; /* NULL if the record's address is in the display of `sp` */
    int32_t where;                /* the offset of that display entry; or else the level to find */
    int32_t offset;
} NameAddress;

typedef struct {
    Node **items;
    size_t count;
} NodeList;

/* The call of a procedure. */
typedef struct {
    const Routine *routine;     /* One of these two is set if the call is direct. */
    const Builtin *builtin;     /* The checker has then matched the actuals with the formals, */
    bool has_unchecked_actuals; /* except for those whose kind is found at run time. */
    const ClosureCode **actuals;
    size_t count;
} CallSite;

struct Node {
    Evaluator as;
    EventOrigin origin;
    int32_t top; /* the offset of the TOP that is in force where it stands, or NO_CELL */
    Type type : 8;
    bool may_call; /* as expr_may_call says of its expression */
    bool is_leaf;  /* it reads a constant or a simple variable, so it cannot fault */
    bool is_kept;  /* it is a `kept` node */
    union {
        Cell constant;
        struct {
            NameAddress address;
            const ClosureCode *code; /* if the node makes a closure */
        } name;
        const Node *operand;
        Closure closure;
        struct {
            const Node *left, *right;
            Operator op;
        } binary;
        struct {
            const Node *condition, *then, *otherwise;
        } choice;
        struct {
            const Node *value, *limit, *step;
        } until;
        struct {
            const Node *array;
            NodeList subscripts;
        } element;
        struct {
            const Node *callee;
            const CallSite *site;
        } call;
        struct {
            const Node *source;
            const ClosureCode *instead;
        } rewrap;
        struct {
            const Node *operand;
            int32_t offset; /* of its cell in the `temporaries` part */
        } kept;
        struct {
            const Node *operand;
            const Class *class;
        } qualified;
        const struct Generator *generator;
        struct {
            const struct CheckedExpr *expr; /* it has the DataTypes */
            const Node *base;
            union {
                const Node *other;
                Cell *cells;
            };
        } data;
        const struct PrimitiveSite *primitive;
        struct {
            const struct CheckedStmt *stmt;
            const Node *selector;
            Node **arms;
        } cases;
        /* Statements. */
        struct {
            const Node *next;
            union {
                const Node *expression; /* a call, a label, or the selector of a for list */
                struct {
                    const Node *const *targets; /* the last is followed by NULL */
                    const Node *value;
                } assign;
                struct {
                    const Node *condition, *otherwise;
                } branch;
                struct {
                    const Node *selector;
                    Node **targets;
                } resume;
                struct {
                    const struct ArraySegment *segment;
                    Node **bounds;
                } arrays;
                struct {
                    int32_t outer_top, start, end;
                } block;
                const struct Transfer *transfer;
                const StopPoint *stop;
                bool *flag;
            };
        };
    };
};

/* A closure's code, with the nodes that run it. Which of them it has depends on its kind. */
typedef struct {
    ClosureCode code;
    Node *value;    /* an expression: arithmetic, Boolean or designational */
    Node *variable; /* the same as an LValue, if it is a variable */
    Node *contents; /* of a variable that has a DataType: its value, also if that is unassigned */
    union {
        Node *dope;       /* an array */
        Node **elements;  /* a switch */
        Routine *routine; /* a procedure of the program; NULL for a standard one */
        String string;
        struct {
            Node *target;  /* a label: the statement, */
            Routine *home; /* and the body that holds it */
        };
    };
    /* Of an actual: gives the closure to hand over, if that is not this code with the caller's SP. */
    Node *pass;
    /* Under dynamic scope, a passed procedure keeps the passer's environment. This finds it from there. */
    Node *looks_up;
} ClosureNodes;

/* Every ClosureCode is the first member of a ClosureNodes. */
ALWAYS_INLINE const ClosureNodes *nodes_of(const ClosureCode *code)
{
    return (const ClosureNodes *)code;
}

/* A procedure that is ready to be called. */
struct Routine {
    const Procedure *procedure;
    Node *body;
    const struct Binding *bindings; /* one for each formal */
    bool copies_back;
    bool needs_landing; /* one of its labels is used as a value, so a jump may come from another record */
    Sequences steps;
    const struct RecordStore *store;
    ProgramPoint point;   /* inside it, before its body */
    ProgramPoint in_body; /* the same, but it sees the names that the body declares */
};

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

ALWAYS_INLINE LValue eval_lvalue(const Node *node, Cell *sp)
{
    return node->as.lvalue(node, sp);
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
ALWAYS_INLINE Value eval_value(const Node *node, Cell *sp)
{
    if (node->type == TYPE_REAL)
        return (Value){.type = TYPE_REAL, .cell.real = eval_real(node, sp)};
    if (node->type == TYPE_ANY)
        return eval_any(node, sp);
    if (node->type != TYPE_LABEL)
        return (Value){.type = node->type, .cell.integer = eval_integer(node, sp)};

    Closure label = eval_closure(node, sp);
    return (Value){TYPE_LABEL, {.code = label.code}, label.environment};
}

/* How a statement goes on to its successor. */
ALWAYS_INLINE const Node *proceed(const Node *next, Cell *sp, unsigned fuel)
{
    return LIKELY(--fuel) ? next->as.run(next, sp, fuel) : next;
}

/* Nodes are made for one machine, and live in an arena. */
typedef struct {
    Arena *arena;
    Machine *machine;
} NodeMaker;

/* `symbol` is the name that the node uses, or NULL. */
Node *node_new(NodeMaker *maker, Type type, const ProgramPoint *point, const Symbol *symbol);
Node *node_statement(NodeMaker *maker, const ProgramPoint *point, RunFunction *run, const Node *next);
ClosureNodes *closure_nodes_new(NodeMaker *maker, Kind kind, Type type, const ProgramPoint *point);

/* For a function `name` that gives a Value of its node's type: defines an evaluator of each type, and
 * name##_for(type), which chooses among them. */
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
