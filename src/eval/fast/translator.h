/* translator.h: what the files that build the fast tree share.
 *
 *     checked statement --translate*.c--> nodes
 *     checked expression --lower*.c--> term --cover.c--> nodes
 *
 * Each node is built with its successor, so the code is built from its end to its start. No node changes once
 * it is built. Each other idea has a paragraph at the top of its own file: scratch cells in cover_node.c,
 * slots and neighbours in nodes.c, versions in versions.c, proofs in assigned.c, rows in rows.c, sweeps in
 * sweeps.c, functions without a record in inline.c, and plain nodes in mixed.c. */
#ifndef EVAL_FAST_TRANSLATOR_H
#define EVAL_FAST_TRANSLATOR_H

#include "eval/builder.h"
#include "eval/fast/term.h"
#include "program/class.h"

typedef struct Version Version;

/* What a version knows of one formal. All zero is nothing. */
typedef struct {
    Kind kind;
    Type type;
    size_t rank;
    const CheckedExpr *actual; /* an expression or array that can be built into the callee; or NULL */
    const Symbol *procedure;
    /* The version that the actual stands in; for a procedure, the one that declares it. */
    const Version *context;
    size_t shared_levels; /* so many entries of the callee's display are also those of the closure */
    bool is_place;        /* then two actuals are alike if they have the same place */
    Place place;
} Knowledge;

struct Version {
    const Procedure *procedure;
    const Version *outer;     /* of the enclosing procedure; NULL for its general one */
    const Knowledge *formals; /* NULL in the general version */
    Version *sibling;
    Fast body; /* a slot. It comes after the entry to the outermost block, which a call makes. */
};

/* The way from the plain tree to a procedure's general version, or to one of its labels. */
typedef struct {
    Bridge bridge;
    Version *general;
    bool needs_landing, has_labels, is_queued;
    /* The rest holds only while the translation, or for a label the version, with this number is built. */
    uint64_t serial;
    Version *versions;
    size_t version_count;
    const Fast *target; /* of the label */
    Fast *slot;         /* the same, if it is a slot */
} Entrance;

/* How the names of some code are reached from the running record. */
typedef struct {
    const Version *version;
    size_t shared_levels; /* these are in the display */
    size_t level;         /* this one is behind the cell `environment`, unless that is NO_CELL */
    int32_t environment;
    /* Of code that is copied in from elsewhere: the formal or the call that it replaces. A fault replays
     * that. */
    const CheckedExpr *use;
    bool is_foreign; /* it has a record of its own, which is not the running one */
    /* For the body of a function: what stands for each of its formals. */
    const Procedure *function;
    const Term *const *formals;
} Addressing;

/* What some code of the unit, or of an entry that is still to come, may do. */
typedef struct {
    bool may_dispose;
    bool takes_addresses;
    bool unassigns_anything;    /* it may take the value from a variable that it does not name */
    bool *is_unassigned;        /* by the id of a symbol: it names that variable, and takes its value */
    bool shares_fields_of_arms; /* a formal or a `with` may hold the address of one */
} Survey;

/* A loop or a `with` whose body is being built. */
typedef struct Enclosure {
    const CheckedStmt *stmt;
    const Fast *on_break, *on_continue; /* of a loop */
    bool may_be_in_heap, is_plain;      /* of a `with` */
    const struct Enclosure *outer;
} Enclosure;

/* A bit for each of the translator's `tracked` variables. */
typedef uint64_t Assigned;

typedef struct {
    Version *version;
    Entrance *entrance;
} QueuedVersion;

enum { CACHED_CONSTANTS = 251, MOST_TRACKED = 64, MOST_LEFT_PARTS = 16 };

/* The row matrix[subscript + shift], and the dope vector that is made for it; see rows.c. */
typedef struct {
    Place matrix, subscript, vector;
    int32_t shift;
} MatrixRow;

enum { MOST_ROWS = 12 };

typedef struct {
    MatrixRow items[MOST_ROWS];
    size_t count;
} MatrixRows;

struct Translator {
    Builder mixed; /* it is the first member; see mixed.c */
    Builder plain;
    Machine *machine;
    Arena *arena;
    Text *listing;
    bool uses_heap;
    bool is_open; /* other entries may add classes, own arrays, or calls of `dispose` */
    Survey survey;
    uint64_t serial, version_serial;
    VECTOR(QueuedVersion) queue;
    size_t spare_nodes;      /* for versions other than the general ones */
    size_t earlier_versions; /* those that it has built of procedures of earlier entries */
    int32_t constants[CACHED_CONSTANTS];
    VECTOR(Term *) terms; /* each statement uses them again */
    size_t terms_used;
    Fast *run; /* the nodes that lie side by side; see nodes.c */
    size_t run_length, run_used;

    /* Of the body that is being built: */
    const Version *version;
    int32_t display;
    const Fast *end;
    struct ByteBody *bytes; /* NULL unless it runs in a memory of bytes; see bytes.h */
    const Symbol *tracked[MOST_TRACKED];
    size_t tracked_count;

    /* Of the statement: */
    const ProgramPoint *point;
    const Enclosure *enclosure;
    Assigned assigned;
    MatrixRows rows;

    /* Of the expression: */
    Addressing addressing;
    int inline_room; /* how many more terms may be copied in */
    bool in_thunk;
    int32_t skip;    /* see Fast */
    int32_t scratch; /* how many scratch cells are in use */
    Replay replay;   /* of the outermost pure term around it */
};

/* Whether the value needs no check of its class, to go where references have this class. */
static inline bool class_fits(const CheckedExpr *value, const Class *qualification)
{
    return value->type != TYPE_REFERENCE || value->kind == CHECKED_CONSTANT ||
           (value->qualification && qualification && class_is_in(value->qualification, qualification));
}

static inline bool assigns_variable(const CheckedStmt *assignment, const Symbol *variable)
{
    const CheckedExpr *target = assignment->assign.targets.items[0];

    return assignment->assign.targets.count == 1 && target->kind == CHECKED_VARIABLE &&
           target->named.use.symbol == variable;
}

/* No term of an earlier statement is needed any more. */
static inline void begin_statement(Translator *translator, const ProgramPoint *point)
{
    translator->point = point;
    translator->terms_used = 0;
}

/* survey.c */
void survey_unit(Translator *translator);

/* versions.c */
bool is_of_this_unit(const Translator *translator, const Procedure *procedure);
/* NULL if the procedure runs on the plain tree. */
Entrance *routine_entrance(const Routine *routine);
Entrance *procedure_entrance(const Translator *translator, const Symbol *procedure);
/* Where a jump to the label goes. */
const Fast *label_target(Translator *translator, const Symbol *label);
/* Puts the label before the first node of its statement. */
const Fast *label_before(Translator *translator, const Symbol *label, const ProgramPoint *point,
                         const Fast *first);
const Knowledge *formal_knowledge(const Version *version, const Symbol *formal);
/* The version of `procedure` that is, or encloses, `version`. NULL stands for the general one. */
const Version *version_around(const Version *version, const Procedure *procedure);
const Version *version_for(Translator *translator, Entrance *entrance, const Version *outer,
                           const Knowledge *formals);

/* assigned.c */
void track_variables(Translator *translator, const Procedure *procedure, bool has_labels);
bool is_surely_assigned(const Translator *translator, const Symbol *variable);
/* The variables that have a value afterwards, beside those that had one before. */
Assigned assigned_by_expression(const Translator *translator, const CheckedExpr *expr);
Assigned assigned_by_statement(const Translator *translator, const CheckedStmt *stmt);

/* rows.c. The rows that the first chooses are in use until the last is called. */
void choose_rows(Translator *translator, const CheckedStmt *loop);
/* The same element, as that of a vector if it lies in such a row. */
const Term *through_row(Translator *translator, const Term *element);
const Fast *find_rows_before(Translator *translator, const ProgramPoint *point, const Fast *next);

/* sweeps.c. What follows the first test of a loop with this counting node: a sweep, or else the body. */
const Fast *sweep_before(Translator *translator, const CheckedStmt *loop, const Fast *count,
                         const Fast *body);

/* nodes.c. `name` is for the listing. */
Fast *node_before(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                  const Fast *next);
/* For a form that polls. The caller names each other successor to may_branch_to. */
Fast *branch_before(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                    const Fast *next);
void may_branch_to(Fast *branch, const Fast *successor);
/* Stands for a successor that is not known before the run. */
extern const Fast any_successor;
Fast *slot_new(Translator *translator);
void slot_fill(Translator *translator, Fast *slot, const ProgramPoint *point, const Fast *first);
/* Both give the same code, ready for fast_run. The second leaves out a driver that is not needed. */
const Fast *driver_before(Translator *translator, const ProgramPoint *point, const Fast *first);
const Fast *with_driver(Translator *translator, const ProgramPoint *point, const Fast *first);
/* The form is hold_value or hold_shared. The place is the cell of the symbol. */
const Fast *hold_before(Translator *translator, Form *hold, const Symbol *symbol, Place place,
                        const Fast *next);
const Fast *release_before(Translator *translator, const ProgramPoint *point, size_t holds, const Fast *next);

/* mixed.c */
Node *build_fast_operand(Builder *builder, const CheckedExpr *expr);
const Fast *plain_value_before(Translator *translator, const Node *value, const Fast *next);
const Fast *plain_statement_before(Translator *translator, const char *name, const Node *statement,
                                   const Fast *next);

/* lower.c */
Type known_type(const Translator *translator, const CheckedExpr *expr);
/* The known type must not be TYPE_ANY or a label. An aggregate gives its address. Only in code that is copied
 * in can the result be NULL. Each function that serves one kind of expression gives NULL if it cannot. */
const Term *lower(Translator *translator, const CheckedExpr *expr);
/* Counts it as count_if_limited does. */
const Term *lower_counted(Translator *translator, const Term *term, const CheckedExpr *actual, Mode mode);
/* It is a fault if the real is not finite. */
const Term *lower_finite(Translator *translator, const CheckedExpr *expr, const Term *term);
/* For an operand whose parent is not finite if the operand is unassigned or is not finite. */
const Term *without_real_check(Translator *translator, const Term *term);
const Term *lower_square(Translator *translator, const CheckedExpr *expr, const Term *operand);

/* lower_name.c */
bool symbol_place(const Translator *translator, const Symbol *symbol, Place *place);
bool is_in_running_record(const Translator *translator, const Symbol *symbol);
const Term *lower_variable(Translator *translator, const CheckedExpr *expr, Type type);
const Term *lower_element(Translator *translator, const CheckedExpr *expr, Type type);
/* The reference, after a check that it leads to an object. `user` needs that. */
const Term *lower_object(Translator *translator, const CheckedExpr *user, const CheckedExpr *object);
/* A term with the place, route and rank of the array. */
const Term *lower_array(Translator *translator, const CheckedExpr *expr);
/* The term for the actual in a callee that knows this much; NULL if it cannot be built in. */
const Term *lower_in_callee(Translator *translator, const Knowledge *knowledge);

/* lower_data.c */
/* A variable that has a DataType. It is pure, and it is marked unless it is to be assigned to. */
const Term *lower_place(Translator *translator, const CheckedExpr *expr, bool assigns);
/* Whether an assignment to the variable may change the active arm of a record. */
bool lies_in_arm(const CheckedExpr *variable);
const Term *lower_ordinal_conversion(Translator *translator, const CheckedExpr *expr);
/* The value that a variable of this type is to get; see data_store. */
const Term *lower_stored(Translator *translator, const Term *value, const DataType *type);
/* The same for a formal that is called by value. A variable that is passed may be unassigned. */
const Term *lower_passed(Translator *translator, const CheckedExpr *actual, const DataType *type);
/* Whether data_copy is all that it takes to assign or pass such a variable. */
bool is_copied_simply(const DataType *type);

/* lower_function.c */
const Term *lower_builtin(Translator *translator, const CheckedExpr *call);
const Term *lower_primitive(Translator *translator, const CheckedExpr *call);
/* For s := s + [x] and s := s - [x] on a set, and s := s + c on a short string. They change s in place. */
const Term *lower_change(Translator *translator, const CheckedStmt *assignment);

/* inline.c */
/* The one statement that is left without `begin` and `end`; NULL if it has a label. */
const CheckedStmt *without_brackets(const CheckedStmt *stmt);
const Term *lower_inline(Translator *translator, const CheckedExpr *call);
/* What stands for a formal of that function; NULL for any other name. */
const Term *inlined_formal(const Translator *translator, const Symbol *symbol);

/* cover.c. Each gives the first of its nodes. */
/* `next` gets the value in the accumulator. */
const Fast *cover(Translator *translator, const Term *term, const Fast *next);
/* For fast_run. */
const Fast *cover_alone(Translator *translator, const Term *term);
Move cover_move(Translator *translator, const Term *term);
/* Evaluates the value, and then finds the variables. If there are several, each that is no place needs a
 * replay of the whole assignment. */
const Fast *cover_store(Translator *translator, const Term *variable, const Term *value, const Fast *next);
const Fast *cover_stores(Translator *translator, const Term *const *variables, size_t count,
                         const Term *value, const Fast *next);
/* Evaluates the term only for its faults and its side effects. */
const Fast *cover_effects(Translator *translator, const Term *term, const Fast *next);
const Fast *cover_branch(Translator *translator, const Term *condition, const Fast *then,
                         const Fast *otherwise);

/* The successor for each index from `first` on. */
typedef struct {
    int64_t first;
    size_t count;
    const Fast *const *items;
} Choices;

const Fast *cover_choice(Translator *translator, const Term *index, Choices choices, const Fast *otherwise);

/* translate_call.c */
/* Of a procedure of the program. The type is TYPE_NONE if the call is a statement. */
const Fast *cover_call(Translator *translator, const CheckedExpr *call, Type type, const Fast *next);
/* The actual as an expression. For an unspecified formal, the checker could not tell that it is one. */
const CheckedExpr *actual_as_value(Translator *translator, const Argument *argument);
/* The block whose entry is part of each call; or NULL. */
const Scope *outermost_block(const Procedure *procedure);

/* translate_assignment.c. A NULL statement gives `next`. */
const Fast *translate_assignment(Translator *translator, const CheckedStmt *stmt, bool is_step,
                                 const Fast *next);

/* translate_loop.c */
const Fast *translate_for(Translator *translator, const CheckedStmt *loop, const Fast *next);
const Fast *translate_repeat(Translator *translator, const CheckedStmt *loop, const Fast *next);

/* translate_statement.c */
/* Fills the version's body. Returns the same with the entry to its outermost block. */
const Fast *translate_body(Translator *translator, Version *version, const Entrance *entrance);
const Fast *translate_stmt(Translator *translator, const CheckedStmt *stmt, const Fast *next);
const Fast *translate_inside(Translator *translator, Enclosure enclosure, const CheckedStmt *body,
                             const Fast *next);
const Fast *translate_test(Translator *translator, const ProgramPoint *point, const CheckedExpr *condition,
                           const Fast *then, const Fast *otherwise);
/* Under a limit of steps, it counts one before `next`. */
const Fast *with_step(Translator *translator, const ProgramPoint *point, const Fast *next);

/* What the shared files leave to those of bytes.h. */
void translate_unit_in_bytes(Translator *translator, CompiledUnit *unit);
/* If that kind of statement differs there, it puts the statement before *next, and returns true. */
bool translate_in_bytes(Translator *translator, const CheckedStmt *stmt, const Fast **next);
Entrance *label_in_bytes(Translator *translator, const Symbol *label);
const Term *lower_in_bytes(Translator *translator, const CheckedExpr *condition);

#endif
