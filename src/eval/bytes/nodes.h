/* nodes.h: the nodes that run a program in a memory of bytes. The control nodes are the shared ones.
 *
 * Every expression node here is an IntegerFunction. A scalar is held as machine/bytes/scalars.h says. A
 * record evaluates to the address of its bytes, which has been checked. */
#ifndef EVAL_BYTES_NODES_H
#define EVAL_BYTES_NODES_H

#include "eval/builder.h"
#include "machine/bytes/mistakes.h"
#include "machine/bytes/scalars.h"

ALWAYS_INLINE User node_user(const Node *node, Cell *sp)
{
    return (User){&node->origin, sp};
}

ALWAYS_INLINE ByteMemory *node_memory(const Node *node)
{
    return node->origin.machine->bytes;
}

static inline int64_t held_constant(const CheckedExpr *constant)
{
    if (constant->type != TYPE_REAL)
        return constant->integer;
    return held_real(constant->datatype->size == 4 ? (float)constant->real : constant->real);
}

/* The frame that has the variable which the node uses. An entry at a breakpoint reaches the stopped one. */
static inline ByteFrame *frame_with_variable(const Node *node, Cell *sp)
{
    bool is_own = node->origin.symbol->scope->procedure == node->origin.point->scope->procedure;

    return frame_of(is_own ? sp : sp[LINK_ACCESS].address);
}

/* Observers see nothing of the code that gives the statics their first values. */
static inline bool is_watched(const Builder *builder, const ProgramPoint *point)
{
    return builder->maker.machine->is_probed && point->scope->procedure->level > 0;
}

/* build.c */

Node *node_of(Builder *builder, const CheckedExpr *expr, IntegerFunction *function, const Node *first,
              const Node *second);
Node *node_number(Builder *builder, const CheckedExpr *expr, int64_t value);
/* The first asks the builder's substitute, and the second does that only for the operands. */
Node *build_byte_operand(Builder *builder, const CheckedExpr *expr, Usage usage);
Node *build_byte_expression(Builder *builder, const CheckedExpr *expr, Usage usage);
Node *build_byte_value(Builder *builder, const CheckedExpr *expr);
/* How a CHECKED_CONVERT that is used in this way uses its operand. */
Usage usage_of_converted(const CheckedExpr *conversion, Usage usage);
/* Runs the effect of a CHECKED_SEQUENCE, and gives what `value` gives. */
Node *build_after_effect(Builder *builder, const CheckedExpr *sequence, const Node *value);

/* operators.c */

Node *build_operator(Builder *builder, const CheckedExpr *expr);
Node *build_byte_conversion(Builder *builder, const CheckedExpr *expr, Node *value);

/* pointers.c */

/* A pointer to a variable. If it is for an access, the subscripts are checked on the way. */
Node *build_pointer_to(Builder *builder, const CheckedExpr *variable, bool is_for_access);
/* A pointer to what a formal or a variable has in its frame. */
Node *build_pointer_to_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol);
/* pointer + integer, pointer - integer, and pointer - pointer. */
Node *build_pointer_arithmetic(Builder *builder, const CheckedExpr *expr);
/* Addresses of 4 bytes wrap, so there a large count without a sign is a step back. */
bool subscript_may_wrap(const CheckedExpr *subscript);
Node *build_subscript(Builder *builder, const CheckedExpr *subscript);
/* The number of elements that a subscript of this CHECKED_INDEX must stay below, or NO_BOUND. */
#define NO_BOUND UINT64_MAX
uint64_t subscript_bound(const CheckedExpr *element);

/* places.c */

Node *build_load(Builder *builder, const CheckedExpr *variable, bool only_copies);
/* Loads a scalar from what a formal or a variable has in its frame. */
Node *build_load_of_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol, Scalar scalar);
/* For bytes_store, the two updates and bytes_fill. */
Node *build_store(Builder *builder, const CheckedExpr *expr, Usage usage);
/* A store whose value is dropped may copy a byte that is unassigned. Gives that variable, or NULL. */
const CheckedExpr *copied_byte(const CheckedExpr *store, Usage usage);
/* Whether the variable is reached in one of the first three ways of places.c. */
bool needs_no_object(const CheckedExpr *variable);

/* calls.c */

Node *build_byte_call(Builder *builder, const CheckedExpr *expr, bool is_used);
Node *build_result_store(Builder *builder, const CheckedExpr *expr);
Node *build_further_actuals(Builder *builder, const CheckedExpr *expr);
Node *build_next_actual(Builder *builder, const CheckedExpr *expr);

/* modes.c */

/* A use of a formal that is called by name: its value, or else a pointer to its actual. */
Node *build_use_by_name(Builder *builder, const CheckedExpr *use, bool wants_pointer);

/* blocks.c */

Node *build_variable_array(Builder *builder, const CheckedExpr *expr);
/* Marks the variables of a block as unassigned. */
void start_variables(const ByteMemory *memory, const ByteFrame *frame, const Scope *block);
/* The same for its temporaries, and those of the blocks in it. Only a picture can tell the difference. */
void start_temporaries(const ByteMemory *memory, const ByteFrame *frame, const Scope *block);

#endif
