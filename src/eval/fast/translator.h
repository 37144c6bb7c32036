/* translator.h: what the files that build the fast tree share.
 *
 *     checked expression --lower.c--> term --cover.c--> nodes
 *
 * A term says what is computed, once the names have become places and the types are known. cover.c covers it
 * with as few forms as it can.
 *
 * Versions
 *
 * A body is built once for each way in which its formals are bound. In the version for sum(i, 1, n, a[i]),
 * the first formal is the place of i, and the last is the vector a[i]: the actual is built into the callee.
 * Every version runs on the same record, with the same closures in it. The general version knows nothing of
 * the actuals, so it serves any call: those of the plain tree, and those past the limit on versions. */
#ifndef EVAL_FAST_TRANSLATOR_H
#define EVAL_FAST_TRANSLATOR_H

#include "eval/builder.h"
#include "eval/fast/form.h"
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
    const Fast *entry,
        *body; /* the second comes after the entry to the outermost block, which a call makes */
    Version *sibling;
    const Version *instead; /* the general one, if this one was not built */
};

/* The way from the plain tree to a procedure's general version, or to one of its labels. */
typedef struct {
    Bridge bridge;
    Version general;
    bool needs_landing, is_queued;
    /* The rest holds only while the translation, or for a label the version, with this number is built. */
    uint64_t serial;
    Version *versions;
    size_t version_count;
    Fast *yield; /* for jumps to the label; its successor is NULL until the label is built */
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
    const struct Term *const *formals;
} Addressing;

typedef enum { TERM_PLACE, TERM_NODE, TERM_ELEMENT, TERM_OPERATION, TERM_RELATION, TERM_CHOICE } TermKind;
typedef enum { EFFECT_NONE, EFFECT_FAULT, EFFECT_ANY } Effect;

typedef struct Term {
    TermKind kind;
    Type type;
    Effect effect;
    Operation operation;
    bool is_constant, is_variable;
    bool may_move;   /* it is behind an address, which may change */
    bool is_negated; /* of a relation */
    bool replays;    /* its fault is not the operation's own */
    size_t size, count, rank;
    const struct Term *operands[MOST_SUBSCRIPTS];
    Place place;
    DopeRoute route;
    int32_t offset; /* of an attribute */
    Cell constant;
    const Fast *node;
    const ProgramPoint *point;
    const Symbol *symbol;
    const CheckedExpr *source;
} Term;

typedef struct {
    Fast *node;
    const Version *callee;
} PendingLink;

typedef struct {
    Version *version;
    Entrance *entrance;
} QueuedVersion;

enum { CACHED_CONSTANTS = 251 };
/* The most terms of code that is copied in, and of an operand that is built twice. */
enum { LARGEST_COPY = 60 };

typedef struct {
    Builder plain;
    Machine *machine;
    Arena *arena;
    Text *listing;
    bool uses_heap;
    bool is_open; /* other entries may add classes, own arrays, or calls of `dispose` */
    bool may_dispose;
    int32_t sink; /* a cell among the constants, for values that nobody reads */
    uint64_t serial, version_serial;
    VECTOR(QueuedVersion) queue;
    VECTOR(PendingLink) links;
    size_t spare_nodes;      /* for versions other than the general ones */
    size_t earlier_versions; /* those that it has built of procedures of earlier entries */
    int32_t constants[CACHED_CONSTANTS];
    VECTOR(Term *) terms; /* each statement uses them again */
    size_t terms_used;

    /* Of the code that is being built: */
    const Version *version;
    Addressing addressing;
    int32_t display;
    const ProgramPoint *point; /* of the statement */
    const Fast *end;
    bool has_driver, in_thunk;
    int32_t skip;
    int inline_room; /* how many more terms may be copied in */
} Translator;

/* Whether the value needs no check of its class, to go where references have this class. */
static inline bool class_fits(const CheckedExpr *value, const Class *qualification)
{
    return value->type != TYPE_REFERENCE || value->kind == CHECKED_CONSTANT ||
           (value->qualification && qualification && class_is_in(value->qualification, qualification));
}

/* versions.c */
/* NULL if the procedure runs on the plain tree. */
Entrance *procedure_entrance(const Translator *translator, const Symbol *procedure);
Entrance *label_entrance(Translator *translator, const Symbol *label);
const Knowledge *formal_knowledge(const Version *version, const Symbol *formal);
/* The version of `procedure` that is, or encloses, `version`. NULL stands for the general one. */
const Version *version_around(const Version *version, const Procedure *procedure);
const Version *version_for(Translator *translator, Entrance *entrance, const Version *outer,
                           const Knowledge *formals);

/* lower.c */
Type known_type(const Translator *translator, const CheckedExpr *expr);
/* The known type must be simple. Only in code that is copied in can the result be NULL.
 */
const Term *lower(Translator *translator, const CheckedExpr *expr);
const Term *lower_converted(Translator *translator, const Term *term, Type type, const ProgramPoint *point);
/* Counts it as count_if_limited does. */
const Term *lower_counted(Translator *translator, const Term *term, const CheckedExpr *actual, Mode mode);
const Term *lower_function(Translator *translator, const CheckedExpr *call, const Builtin *builtin);
/* A term with the place, route and rank of the array. */
const Term *lower_array(Translator *translator, const CheckedExpr *expr);
/* The term for the actual in a callee that knows this much; NULL if it cannot be built in. */
const Term *lower_in_callee(Translator *translator, const Knowledge *knowledge);
bool symbol_place(const Translator *translator, const Symbol *symbol, Place *place);
const Term *term_place(Translator *translator, Type type, Place place);
const Term *term_constant(Translator *translator, Type type, Cell value);
const Term *term_node(Translator *translator, Type type, const Fast *node);
/* A NULL operand gives NULL. */
const Term *term_choice(Translator *translator, const Term *condition, const Term *then,
                        const Term *otherwise);
const Term *term_shifted(Translator *translator, Place place, int64_t shift);
const Term *term_plain(Translator *translator, Type type, const Node *plain);

/* cover.c */
Fast *fast_new(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
               const Fast *next);
Fast *fast_new_call(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                    const Fast *next, size_t moves);
void fast_may_follow(Fast *node, const Fast *successor);
const Fast *cover_value(Translator *translator, const Term *term);
const Fast *cover_address(Translator *translator, const Term *variable);
/* Without a successor, the node gives the value that it has stored. */
const Fast *cover_store(Translator *translator, const Term *variable, const Term *value, const Fast *next);
const Fast *cover_effects(Translator *translator, const Term *term, const Fast *next);
const Fast *cover_branch(Translator *translator, const Term *condition, const Fast *then,
                         const Fast *otherwise);
/* Whether the term is a place plus a small constant. If so, that is put into the move. */
bool match_shifted(const Term *term, Move *move);
Move cover_move(Translator *translator, const Term *term);

/* inline.c */
/* The call as one term, if the function is only a small expression without side effects. Otherwise NULL. */
const Term *lower_inline(Translator *translator, const CheckedExpr *call);
/* What stands for a formal of that function; NULL for any other name. */
const Term *inlined_formal(const Translator *translator, const Symbol *symbol);

/* idioms.c */
bool match_idiom(const Term *term, Term *idiom);
/* All zero, unless the divisor is a suitable constant. */
Reciprocal reciprocal_of(const Term *divisor);

/* translate_call.c */
const Term *translate_function(Translator *translator, const CheckedExpr *call, Type type);
const Fast *translate_procedure_statement(Translator *translator, const CheckedExpr *call, const Fast *next);
/* The actual as an expression. For an unspecified formal, the checker could not tell that it is one. */
const CheckedExpr *actual_as_value(Translator *translator, const Argument *argument);
/* The block whose entry is part of each call; or NULL. */
const Scope *outermost_block(const Procedure *procedure);

/* translate_statement.c */
void translate_body(Translator *translator, Version *version, bool needs_landing);

#endif
