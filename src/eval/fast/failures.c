/* What happens when a check of the fast tree fails. The plain tree words every fault. */
#include <stdlib.h>

#include "eval/arithmetic.h"
#include "eval/builder.h"
#include "eval/bytes/bytes.h"
#include "eval/data_nodes.h"
#include "eval/fast/operations.h"
#include "eval/objects.h"
#include "eval/operators.h"

static Builder plain_builder(const Fast *node)
{
    return (Builder){.maker = {node->origin.machine->diags->arena, node->origin.machine}};
}

static void run_assignment(const Fast *node, Cell *sp, const CheckedStmt *assignment)
{
    Builder builder = plain_builder(node);
    const Node *plain = build_assignment(&builder, assignment, NULL);

    plain->as.run(plain, sp, 1);
}

static _Noreturn void replay(const Fast *node, Cell *sp, Replay what)
{
    Builder builder = plain_builder(node);

    if (what.assignment)
        run_assignment(node, sp, what.assignment);
    else if (point_has_bytes(&what.expr->point))
        replay_in_bytes(node, sp, what.expr);
    else
        eval_value(build_expr(&builder, what.expr), sp);
    abort(); /* the plain tree must have met a fault */
}

void fast_replay(const Fast *node, Cell *sp)
{
    replay(node, sp, node->replay);
}

void fast_replay_move(const Fast *node, Cell *sp, const Move *move)
{
    replay(node, sp, node->replays ? node->replay : (Replay){.expr = move->source});
}

/* An operand has had side effects, so only the operation itself can be done again. */
int64_t fast_fail(const Fast *node, Cell *sp, Cell left, Cell right)
{
    const EventOrigin *origin = &node->origin;

    if (node->replays)
        fast_replay(node, sp);
    switch (node->operation) {
    case do_integer_add: integer_add(origin, sp, left.integer, right.integer); break;
    case do_integer_subtract: integer_subtract(origin, sp, left.integer, right.integer); break;
    case do_integer_multiply: integer_multiply(origin, sp, left.integer, right.integer); break;
    case do_integer_quotient: integer_quotient(origin, sp, left.integer, right.integer); break;
    case do_integer_remainder: integer_remainder(origin, sp, left.integer, right.integer); break;
    case do_integer_modulo: integer_modulo(origin, sp, left.integer, right.integer); break;
    case do_integer_abs: integer_abs(origin, sp, right.integer); break;
    case do_real_divide: fault_division(origin, sp);
    case do_real_round:
    case do_real_floor: fault_no_integer(origin, sp, right.real);
    case do_real_sqrt: fault_domain(origin, sp, INTRINSIC_SQRT, right.real);
    case do_real_ln: fault_domain(origin, sp, INTRINSIC_LN, right.real);
    case do_real_exp: fault_domain(origin, sp, INTRINSIC_EXP, right.real);
    case do_check_object: fault_reference(origin, sp, right.integer);
    default: break; /* the others cannot fail, or never have such an operand */
    }
    abort();
}

static Node *constant_for(Builder *builder, const CheckedExpr *expr, Cell value)
{
    return node_constant(&builder->maker, &expr->point, expr->type, value);
}

static _Noreturn void fail_check(const Fast *node, Cell *sp, int64_t value)
{
    Builder builder = plain_builder(node);
    const CheckedExpr *check = node->check;

    if (!check)
        fast_replay(node, sp);
    if (check->type == TYPE_REAL)
        fault_real_overflow(&(EventOrigin){node->origin.machine, &check->point, NULL}, sp);
    eval_integer(node_ordinal_conversion(&builder.maker, check,
                                         constant_for(&builder, check, (Cell){.integer = value})),
                 sp);
    abort();
}

/* One check is no fault: that a variable of 64 bits gets the very integer UNASSIGNED; see machine/data.h. */
FORM(fast_refuse)
{
    if (node->low != (uint64_t)UNASSIGNED + 1 || node->span != UINT64_MAX - 1)
        fail_check(node, sp, integer);
    data_store(node->origin.machine, place_cell(node->target, sp), (Cell){.integer = integer});
    return go_on(node, sp, integer, fuel, real);
}

void fast_fail_case(const Fast *node, Cell *sp, int64_t selector)
{
    Builder builder = plain_builder(node);
    const CheckedStmt *stmt = node->cases.stmt;
    const Node *plain = node_case(&builder.maker, stmt,
                                  constant_for(&builder, stmt->cases.selector, (Cell){.integer = selector}),
                                  NEW_ARRAY(builder.maker.arena, Node *, stmt->cases.arms.count + 1));

    plain->as.run(plain, sp, 1);
    abort();
}

void fast_fail_result(const Fast *node, Cell *sp)
{
    data_missing_result(&node->origin, sp, node->origin.symbol->name->text);
    abort();
}

void fast_take_last_steps(const Fast *node, Cell *sp)
{
    Machine *machine = node->origin.machine;

    for (; machine->steps_left; node = node->steps.rest) {
        machine->steps_left--;
        run_assignment(node, sp, node->steps.assignment);
    }
    fault_no_steps(&node->origin, sp);
}
