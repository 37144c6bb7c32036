/* The assignment of data, `case` and `with`. */
#include <string.h>

#include "eval/data_nodes.h"
#include "eval/statements.h"
#include "machine/data_text.h"
#include "machine/heap/holds.h"
#include "program/walk.h"

/* The parts of an assignment or of a `with`. They lie outside the node, so that all nodes stay small. */
typedef struct Transfer {
    const CheckedStmt *stmt;
    const Node *place, *value;
} Transfer;

void tell_data_stored(const EventOrigin *origin, Cell *sp, const DataType *type, Cell *cells)
{
    machine_tell(&(Event){.kind = EVENT_STORE,
                          .origin = origin,
                          .sp = sp,
                          .symbol = origin->symbol,
                          .value = data_value(type, cells),
                          .datatype = type,
                          .cell = cells});
}

void check_used_whole(const EventOrigin *origin, Cell *sp, const DataType *type, const Cell *cells)
{
    if (type->kind == DATA_RECORD && type->fields.variants &&
        cells[type->fields.variants->offset].integer & ARM_IS_FIXED)
        fault(origin, sp, "'%s' was made by 'new' with tags, so it can be used only field by field",
              fault_quote(origin));
}

static NEVER_INLINE void assign_value(const Node *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    const Node *place = node->transfer->place, *source = node->transfer->value;
    const CheckedExpr *target = node->transfer->stmt->assign.targets.items[0];
    const DataType *type = target->datatype;
    Value value = eval_value(source, sp);
    Cell closure[CLOSURE_CELLS];
    size_t holds = machine->registers.holds;

    /* The cells of a new procedure value last only until its node runs again. */
    if (type->kind == DATA_PROCEDURE)
        value.cell.address = memcpy(closure, value.cell.address, sizeof closure);
    if (type->kind == DATA_PROCEDURE && machine->kept)
        hold_reference(machine, closure[CLOSURE_ENVIRONMENT].integer);

    LValue variable = wait_for_place(&source->origin, sp, value.type, &value.cell, place);
    holds_release(machine, holds);

    if (!variable.cell)
        fault_not_assignable(&place->origin, sp);
    if (type->kind == DATA_RECORD) {
        check_used_whole(&source->origin, sp, type, value.cell.address);
        check_used_whole(&place->origin, sp, type, variable.cell);
    }
    if (type->has_variants &&
        data_copy_ends_used_arm(&node->origin, sp, type, variable.cell, value.cell.address))
        fault_arm_in_use(&node->origin, sp);
    data_assign(machine, type, variable.cell, value.cell);
    if (variable.drops_thunk)
        variable.cell[-CLOSURE_CELLS].code = NULL;

    const Member *member = target->kind == CHECKED_FIELD ? target->access.member : NULL;
    if (member && member->selects && member->selects->is_strict)
        select_arm(&node->origin, sp, member->selects, variable.cell - member->offset);
    if (machine->is_probed)
        tell_data_stored(&place->origin, sp, type, variable.cell);
}

static const Node *assign_data(const Node *node, Cell *sp, unsigned fuel)
{
    assign_value(node, sp);
    return proceed(node->next, sp, fuel);
}

static Node *node_transfer(NodeMaker *maker, const CheckedStmt *stmt, RunFunction *run, const Node *place,
                           const Node *value, Node *next)
{
    Node *node = node_statement(maker, &stmt->point, run, next);
    Transfer *transfer = NEW(maker->arena, Transfer);

    *transfer = (Transfer){stmt, place, value};
    node->transfer = transfer;
    return node;
}

Node *node_assign_data(NodeMaker *maker, const CheckedStmt *stmt, const Node *place, const Node *value,
                       Node *next)
{
    return node_transfer(maker, stmt, assign_data, place, value, next);
}

static _Noreturn void fault_no_label(const Node *node, Cell *sp, int64_t value)
{
    const Machine *machine = node->origin.machine;
    const EventOrigin *origin = &node->cases.selector->origin;

    fault(origin, sp, "'%s' is %s, and no label of the case statement has that value", fault_quote(origin),
          data_text(machine->diags->arena, machine, node->cases.stmt->cases.selector->datatype,
                    &(Cell){.integer = value}));
}

static const Node *choose_arm(const Node *node, Cell *sp, unsigned fuel)
{
    const CheckedStmt *stmt = node->cases.stmt;
    int64_t value = eval_integer(node->cases.selector, sp);
    size_t arm = case_arm(stmt, value);

    if (UNLIKELY(!node->cases.arms[arm]))
        fault_no_label(node, sp, value);
    return proceed(node->cases.arms[arm], sp, fuel);
}

Node *node_case(NodeMaker *maker, const CheckedStmt *stmt, const Node *selector, Node **arms)
{
    Node *node = node_statement(maker, &stmt->point, choose_arm, NULL);

    node->cases.stmt = stmt;
    node->cases.selector = selector;
    node->cases.arms = arms;
    return node;
}

static const Node *enter_with(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    Cell *variable = eval_lvalue(node->transfer->value, sp).cell,
         *holder = eval_lvalue(node->transfer->place, sp).cell;

    if (!variable)
        fault_no_variable(&node->transfer->value->origin, sp);
    holder->address = variable;
    if (heap_contains(&machine->heap, variable))
        hold_shared_address(machine, node->transfer->stmt->with.holder, holder);
    return proceed(node->next, sp, fuel);
}

Node *node_enter_with(NodeMaker *maker, const CheckedStmt *stmt, const Node *holder, const Node *place,
                      Node *next)
{
    return node_transfer(maker, stmt, enter_with, holder, place, next);
}

static bool is_hold_of(const Hold *hold, const Cell *holder)
{
    return hold->kind == HOLD_OBJECT && hold->address == &holder->address;
}

/* A jump may have come into the body, so the hold need not be there. */
static const Node *leave_with(const Node *node, Cell *sp, unsigned fuel)
{
    Machine *machine = node->origin.machine;
    Cell *holder = eval_lvalue(node->transfer->place, sp).cell;
    size_t height = machine->registers.holds;

    if (height && is_hold_of(&machine->heap.holds[height - 1], holder))
        holds_release(machine, height - 1);
    holder->address = NULL;
    return proceed(node->next, sp, fuel);
}

Node *node_leave_with(NodeMaker *maker, const CheckedStmt *stmt, const Node *holder, Node *next)
{
    return node_transfer(maker, stmt, leave_with, holder, NULL, next);
}
