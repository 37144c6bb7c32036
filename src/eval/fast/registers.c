/* Which variables of a frame live in registers.
 *
 * A register is a cell that only the running function can reach. It has no states, no serial and no address,
 * so to use it is as cheap as to use a variable of ALGOL. A scalar gets one if it is private (see
 * program/bytes.h), and if it is surely assigned wherever it is read. In
 *
 *     int i, last, n; scanf("%d", &n); for (i = 0; i < n; i++) last = i; return last;
 *
 * only i gets one. The address of n is taken, and the loop may have no round that assigns to `last`. Those
 * two stay in the bytes, with every check. The frame keeps its size, so no address changes. */
#include "eval/fast/bytes.h"
#include "program/walk.h"

/* The passes over a body repeat until no set changes. Only jumps into loops need many of them. If this many
 * are not enough, no variable gets a register. */
enum { MOST_PASSES = 12 };

#define UNREACHED (~(RegisterSet)0)

/* Each set says what is surely assigned, on all the paths that have been seen to lead to some place. */
typedef struct {
    Arena *arena;
    const ProgramImage *image;
    int8_t *table;
    const Symbol *variables[VARIABLE_REGISTERS];
    int32_t count;
    RegisterSet refused, visible, on_break, on_continue;
    RegisterSet *at_labels;
    VECTOR(RegisterSet) at_loops; /* in the order of the text */
    size_t loops_seen;
    bool has_changed;
} Flow;

static void number_variables(Flow *flow, SymbolList symbols)
{
    for (size_t i = 0; i < symbols.count && flow->count < VARIABLE_REGISTERS; i++) {
        bool is_private = variable_is_private(flow->image, symbols.items[i]);

        if (is_private)
            flow->table[symbols.items[i]->id] = (int8_t)flow->count;
        if (is_private || symbols.items[i]->storage == STORAGE_FORMAL)
            flow->variables[flow->count++] = symbols.items[i];
    }
}

static void number_blocks(Flow *flow, const Scope *block)
{
    number_variables(flow, block->variables);
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        number_blocks(flow, block->inner_blocks.items[i]);
}

static RegisterSet bit_of(const Flow *flow, const Symbol *symbol)
{
    int32_t index = register_of(&(ByteFunction){.register_of = flow->table}, symbol);

    return index == NO_REGISTER ? 0 : (RegisterSet)1 << index;
}

static RegisterSet bits_of(const Flow *flow, SymbolList symbols)
{
    RegisterSet bits = 0;

    for (size_t i = 0; i < symbols.count; i++)
        bits |= bit_of(flow, symbols.items[i]);
    return bits;
}

/* Each of the next functions gets what is assigned before some code, and returns what is assigned after it.
 */

static RegisterSet after_stmt(Flow *flow, const CheckedStmt *stmt, RegisterSet assigned);

/* No operand may count on what another one assigns, so their order does not matter. */
static RegisterSet after_expr(Flow *flow, const CheckedExpr *expr, RegisterSet assigned)
{
    const CheckedExpr *operand = expr_operand(expr, 0);
    RegisterSet after = assigned;
    size_t first = 0;

    if (expr->kind == CHECKED_VARIABLE)
        flow->refused |= bit_of(flow, expr->named.use.symbol) & ~assigned;
    if (expr->kind == CHECKED_SEQUENCE)
        return after_expr(flow, expr->sequence.value, after_stmt(flow, expr->sequence.effect, assigned));
    if (expr->kind == CHECKED_CONDITIONAL) {
        assigned = after_expr(flow, expr->conditional.condition, assigned);
        after = after_expr(flow, expr->conditional.then, assigned);
        return after & after_expr(flow, expr->conditional.otherwise, assigned);
    }
    if (expr->kind == CHECKED_PRIMITIVE && expr->primitive.function->variables &&
        operand->kind == CHECKED_VARIABLE) {
        const CheckedExpr *byte = expr_is_store(expr) ? copied_byte(expr, VALUE_IS_DROPPED) : NULL;
        RegisterSet target = bit_of(flow, operand->named.use.symbol);

        /* A register cannot hold a byte that is copied while it is unassigned. */
        if (!expr_is_store(expr) || byte)
            flow->refused |= target;
        after |= target;
        first = 1;
    }
    for (size_t i = first; (operand = expr_operand(expr, i)); i++)
        after |= after_expr(flow, operand, assigned);
    return after;
}

static void join(Flow *flow, RegisterSet *target, RegisterSet assigned)
{
    flow->has_changed = flow->has_changed || *target & ~assigned;
    *target &= assigned;
}

static RegisterSet after_loop(Flow *flow, const CheckedStmt *loop, RegisterSet assigned)
{
    const CheckedExpr *test = loop->repeat.test;
    RegisterSet outer_break = flow->on_break, outer_continue = flow->on_continue;
    size_t index = flow->loops_seen++;

    if (index == flow->at_loops.count)
        PUSH(flow->arena, flow->at_loops, UNREACHED);
    assigned &= flow->at_loops.items[index];
    flow->on_break = flow->on_continue = UNREACHED;
    if (test && !(test->kind == CHECKED_CONSTANT && test->type == TYPE_INTEGER && test->integer))
        flow->on_break = assigned = after_expr(flow, test, assigned);
    assigned = after_stmt(flow, loop->repeat.body, assigned);
    assigned &= flow->on_continue;
    if (loop->repeat.until)
        flow->on_break &= assigned = after_expr(flow, loop->repeat.until, assigned);
    assigned = after_stmt(flow, loop->repeat.advance, assigned);
    join(flow, &flow->at_loops.items[index], assigned);
    assigned = flow->on_break;
    flow->on_break = outer_break;
    flow->on_continue = outer_continue;
    return assigned;
}

static RegisterSet after_block(Flow *flow, const CheckedStmt *block, RegisterSet assigned)
{
    RegisterSet own = block->block.scope ? bits_of(flow, block->block.scope->variables) : 0;

    assigned &= ~own;
    flow->visible |= own;
    for (size_t i = 0; i < block->block.statements.count; i++)
        assigned = after_stmt(flow, block->block.statements.items[i], assigned);
    flow->visible &= ~own;
    return assigned;
}

static RegisterSet after_case(Flow *flow, const CheckedStmt *stmt, RegisterSet assigned)
{
    assigned = after_expr(flow, stmt->cases.selector, assigned);

    RegisterSet after = after_stmt(flow, stmt->cases.otherwise, assigned);
    for (size_t i = 0; i < stmt->cases.arms.count; i++)
        after &= after_stmt(flow, stmt->cases.arms.items[i], assigned);
    return after;
}

static RegisterSet after_stmt(Flow *flow, const CheckedStmt *stmt, RegisterSet assigned)
{
    RegisterSet after = UNREACHED;

    if (!stmt)
        return assigned;
    for (size_t i = 0; i < stmt->labels.count; i++)
        assigned &= flow->at_labels[stmt->labels.items[i]->id];
    switch (stmt->kind) {
    case CHECKED_PROCEDURE_STATEMENT: return after_expr(flow, stmt->expr, assigned);
    case CHECKED_BLOCK: return after_block(flow, stmt, assigned);
    case CHECKED_LOOP: return after_loop(flow, stmt, assigned);
    case CHECKED_CASE: return after_case(flow, stmt, assigned);
    case CHECKED_IF:
        assigned = after_expr(flow, stmt->branch.condition, assigned);
        after = after_stmt(flow, stmt->branch.then, assigned);
        return after & after_stmt(flow, stmt->branch.otherwise, assigned);
    /* A jump into a block starts its variables anew. */
    case CHECKED_GOTO:
        join(flow, &flow->at_labels[stmt->expr->named.use.symbol->id], assigned & flow->visible);
        break;
    case CHECKED_BREAK: flow->on_break &= assigned; break;
    case CHECKED_CONTINUE: flow->on_continue &= assigned; break;
    case CHECKED_RETURN: break;
    case CHECKED_DUMMY:
    case CHECKED_ASSIGN:
    case CHECKED_FOR:
    case CHECKED_WITH: return assigned; /* a memory of bytes has only the first of these */
    }
    return after;
}

int32_t choose_registers(Arena *arena, const CheckedUnit *unit, const Procedure *procedure, int8_t *table,
                         RegisterSet *at_labels)
{
    Flow flow = {arena, unit->image, .has_changed = true};

    flow.table = table;
    flow.at_labels = at_labels;
    number_variables(&flow, procedure->formals);
    number_blocks(&flow, procedure->scope);
    flow.visible = bits_of(&flow, procedure->formals);
    for (int pass = 0; flow.has_changed && pass < MOST_PASSES; pass++) {
        flow.has_changed = false;
        flow.loops_seen = 0;
        after_stmt(&flow, procedure->body, flow.visible);
    }
    for (int32_t i = 0; i < flow.count; i++) {
        if (flow.has_changed || flow.refused >> i & 1)
            table[flow.variables[i]->id] = NO_REGISTER;
    }
    return flow.count;
}

/* Reaching a register */

enum { REGISTERS_CELL = offsetof(ByteFrame, registers) / sizeof(Cell) };

const Term *term_register(Translator *translator, Type type, int32_t index)
{
    return term_place(translator, type, place_at(REGISTERS_CELL, index));
}

int32_t register_of_term(const Term *term)
{
    return term->kind == TERM_PLACE && place_base(term->place) == REGISTERS_CELL
               ? (int32_t)place_offset(term->place)
               : NO_REGISTER;
}

int64_t read_register(const Node *node, Cell *sp)
{
    return frame_of(sp)->registers.address[node->constant.integer].integer;
}

Node *node_register(Builder *builder, const CheckedExpr *expr, int32_t index)
{
    Node *node = node_of(builder, expr, read_register, NULL, NULL);

    node->constant.integer = index;
    return node;
}
