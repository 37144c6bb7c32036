/* bytes.h: the fast tree for a memory of bytes.
 *
 * C shares the terms, the forms and the statements of the other languages. It adds three things:
 *
 *     registers.c         most scalars of a frame move out of the bytes, and become places
 *     lower_effects.c     calls and stores move out of their expression, so what is left can be replayed
 *     form_access.c       every other variable is loaded and stored by one node, which makes all the checks
 *
 * lower_bytes.c lowers the operators, lower_access.c the variables, and call_bytes.c has the calls. */
#ifndef EVAL_FAST_BYTES_H
#define EVAL_FAST_BYTES_H

#include <stddef.h>

#include "eval/bytes/calls.h"
#include "eval/fast/translator.h"

/* A bit for each of the first registers. The later ones are temporaries. */
typedef uint64_t RegisterSet;
enum { VARIABLE_REGISTERS = 64, NO_REGISTER = -1 };

/* The value of this expression waits in a register, so a replay must not evaluate it again. */
typedef struct {
    const CheckedExpr *expr;
    int32_t index;
} KeptValue;

/* A function whose body is on the fast tree. */
typedef struct {
    Node entrance;     /* it stands for the body in the routine */
    const Node *plain; /* the body for a call with an actual that is unassigned */
    const Fast *body;
    CompiledUnit *unit;
    const int8_t *register_of; /* by the id of a symbol */
    RegisterSet formals;       /* those that are in registers. Each has the register of its index. */
    int32_t register_count;
    VECTOR(KeptValue) kept;
} ByteFunction;

/* It evaluates the term, and keeps the value in the place unless that is NULL. */
typedef struct Step {
    const Term *term, *place;
    struct Step *link;
} Step;

/* What the translator knows while it builds a function. */
typedef struct ByteBody {
    ByteFunction *function;
    Entrance **labels; /* by their ids */
    int32_t first_temporary, next_temporary;
    Step **end; /* where the next step is to go */
    /* The clock counts the stores into registers, and each register has the time of its last one. */
    uint64_t clock, stored_at[VARIABLE_REGISTERS];
    const Term *old_value, *amount; /* the registers of the update that is being lowered; or NULL */
} ByteBody;

/* An operand, as a pure term. Steps that are added later may change what it reads, as g() may change n in
 * n + g(). So it remembers its turn, which is its position among the steps, and the time on the clock. */
typedef struct {
    const CheckedExpr *expr;
    const Term *term;
    Step **turn;
    uint64_t time;
} ByteOperand;

/* How to reach a variable in the bytes: the fixed part of the way, and the operands. */
typedef struct {
    const CheckedExpr *variable;
    ByteAccess access;
    ByteOperand pointer, keys[MOST_KEYS];
    /* If rows have a variable length, the key counts bytes. A replay needs the subscript itself. */
    ByteOperand row_numbers[MOST_KEYS];
} Site;

static inline int32_t register_of(const ByteFunction *function, const Symbol *symbol)
{
    return symbol->storage == STORAGE_LOCAL || symbol->storage == STORAGE_FORMAL
               ? function->register_of[symbol->id]
               : NO_REGISTER;
}

static inline int32_t register_named(const ByteFunction *function, const CheckedExpr *expr)
{
    return expr->kind == CHECKED_VARIABLE ? register_of(function, expr->named.use.symbol) : NO_REGISTER;
}

static inline bool expr_is_store(const CheckedExpr *expr)
{
    const Primitive *function = expr->kind == CHECKED_PRIMITIVE ? expr->primitive.function : NULL;

    return function == &bytes_store || function == &bytes_update || function == &bytes_update_after;
}

static inline Type held_type(const CheckedExpr *expr)
{
    return expr->type == TYPE_REAL ? TYPE_REAL : TYPE_INTEGER;
}

/* registers.c */
/* Fills the procedure's entries in the table. Returns how many registers its variables take. */
int32_t choose_registers(Arena *arena, const CheckedUnit *unit, const Procedure *procedure, int8_t *table,
                         RegisterSet *at_labels);
const Term *term_register(Translator *translator, Type type, int32_t index);
/* NO_REGISTER for any other term. */
int32_t register_of_term(const Term *term);
/* A plain node that reads a register. */
Node *node_register(Builder *builder, const CheckedExpr *expr, int32_t index);
IntegerFunction read_register;

/* lower_effects.c */
void add_step(Translator *translator, Step **turn, const Term *term, const Term *place);
/* The register that has the value at this turn. It is the term itself if that is a register. */
const Term *in_register(Translator *translator, Step **turn, const CheckedExpr *expr, const Term *term);
ByteOperand lower_operand(Translator *translator, const CheckedExpr *expr, Usage usage);
ByteOperand operand_now(Translator *translator, const CheckedExpr *expr, const Term *term);
/* Gives a term for the value that the operand had at its turn. If later steps may change that value, it is
 * saved in a temporary. Settle the operands of one expression from the last to the first. */
const Term *settled(Translator *translator, ByteOperand *operand);
/* The term, together with its steps. */
const Term *lower_alone(Translator *translator, const CheckedExpr *expr, Usage usage);
/* For an expression that the plain tree evaluates. Its operands are fast again. */
const Term *lower_plainly(Translator *translator, const CheckedExpr *expr, Usage usage);
const Term *term_plain(Translator *translator, Type type, Effect effect, const Node *node);
/* These three give NULL if they leave the expression to the plain tree. */
const Term *lower_store(Translator *translator, const CheckedExpr *store, Usage usage);
const Term *lower_part_of_update(Translator *translator, const CheckedExpr *primitive);
const Term *lower_sequence(Translator *translator, const CheckedExpr *sequence, Usage usage);

/* lower_bytes.c. The steps of the expression are added to the present ones. */
const Term *lower_value(Translator *translator, const CheckedExpr *expr, Usage usage);
const Term *lower_condition(Translator *translator, const CheckedExpr *expr);
/* It is a fault of `expr` if the integer lies outside the bounds. */
const Term *lower_bounded(Translator *translator, const CheckedExpr *expr, const Term *term, Interval bounds);
const Term *lower_step_of_pointer(Translator *translator, const CheckedExpr *expr, const Term *pointer,
                                  const Term *count, int64_t size);

/* lower_access.c */
/* Returns false, and lowers nothing, if no node can reach the variable. With `once`, its operands become
 * places, so it may be used twice. */
bool lower_site(Translator *translator, const CheckedExpr *variable, bool once, Site *site);
/* Its operands get ready for an access after the present steps. `user` is the load or store to replay. */
void settle_site(Translator *translator, Site *site, const CheckedExpr *user);
/* A load, or else a store of the value. */
const Term *term_access(Translator *translator, const Site *site, const CheckedExpr *user, const Term *value);
/* NULL leaves it to the plain tree. */
const Term *lower_address(Translator *translator, const CheckedExpr *address);
ByteOperand lower_subscript(Translator *translator, const CheckedExpr *subscript);

/* call_bytes.c */
/* Gives the call a faster function if its callee may be one on the fast tree. */
Node *build_fast_call(Translator *translator, const CheckedExpr *expr, Usage usage);
IntegerFunction *direct_call(const CallNode *call);
RunFunction enter_function;
Form leave_function, leave_with_result;

#endif
