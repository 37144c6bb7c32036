#include "debug/evaluate.h"

#include <stddef.h>

#include "eval/actuals.h"
#include "eval/builtin.h"
#include "eval/primitive.h"

/* An entry is checked as a body, and perhaps as inner blocks that have no begin and end in the text. */
const CheckedStmt *last_statement(const CheckedUnit *entry)
{
    const CheckedStmt *stmt = entry->main->body;

    while (stmt->kind == CHECKED_BLOCK && stmt->block.statements.count &&
           (stmt == entry->main->body || !stmt->block.end.span.source))
        stmt = LAST(stmt->block.statements);
    return stmt;
}

static bool shows_entry(const CheckedExpr *call)
{
    if (call->kind == CHECKED_PRIMITIVE)
        return call->primitive.function->shows_entry;
    return call->kind == CHECKED_CALL && call->named.use.symbol->builtin &&
           call->named.use.symbol->builtin->shows_entry;
}

CheckedExpr *find_shown_type(Evaluation *evaluation, const CheckedUnit *entry)
{
    const CheckedStmt *stmt = last_statement(entry);

    if (stmt->kind != CHECKED_PROCEDURE_STATEMENT || !shows_entry(stmt->expr))
        return NULL;

    CheckedExpr *call = stmt->expr;
    bool is_primitive = call->kind == CHECKED_PRIMITIVE;
    const CheckedExpr *shown = is_primitive ? call->primitive.operands.items[0] : call->named.arguments->expr;

    evaluation->kind = is_primitive ? KIND_SIMPLE : call->named.arguments->kind;
    evaluation->type = shown->type;
    evaluation->qualification = shown->qualification;
    evaluation->datatype = shown->datatype;
    evaluation->is_in_bytes = entry->image != NULL;
    return call;
}

static void take_from_builtin(Call *call)
{
    Evaluation *evaluation = (Evaluation *)((char *)call->builtin - offsetof(Evaluation, builtin));
    Kind kind = peek_actual(call)->kind;

    if (kind == KIND_ARRAY) {
        evaluation->dope = take_any_array(call, &evaluation->type);
    } else if (evaluation->wanted == WANTS_VALUE && kind != KIND_STRING) {
        Value value = take_value(call, TYPE_ANY);

        evaluation->type = value.type;
        evaluation->value = value.cell;
    } else if (kind == KIND_SIMPLE) {
        LValue variable = actual_variable(call->node, call->sp, take_actual(call));

        evaluation->type = variable.type;
        evaluation->cell = variable.cell;
    }
}

static void take_from_primitive(PrimitiveCall *call)
{
    const Primitive *primitive = call->expr->primitive.function;
    Evaluation *evaluation = (Evaluation *)((char *)primitive - offsetof(Evaluation, primitive));

    evaluation->value = call->operands[0];
    evaluation->cell = primitive->variables ? call->operands[0].address : NULL;
}

static void replace_show(void *context, Compilation *compilation)
{
    Evaluation *evaluation = context;
    CheckedExpr *call = find_shown_type(evaluation, compilation->checked);

    if (!call) {
        diag_error(compilation->diags, compilation->checked->main->span, "an expression is needed here");
        return;
    }
    if (call->kind == CHECKED_PRIMITIVE) {
        evaluation->primitive = *call->primitive.function;
        evaluation->primitive.run = take_from_primitive;
        evaluation->primitive.variables =
            evaluation->wanted == WANTS_VARIABLE && expr_is_variable(call->primitive.operands.items[0]);
        call->primitive.function = &evaluation->primitive;
    } else {
        evaluation->builtin = *call->named.use.symbol->builtin;
        evaluation->builtin.run = take_from_builtin;
        /* The checker has made this symbol for this one call. */
        ((Symbol *)call->named.use.symbol)->builtin = &evaluation->builtin;
    }
    if (evaluation->types)
        arena_adopt(evaluation->types, compilation->code);
}

Outcome evaluate(Session *session, Evaluation *evaluation, const Input *text, const RunPosition *stop,
                 const RunPosition *at)
{
    Request request = {.inputs = text,
                       .count = 1,
                       .is_entry = true,
                       .only_checks = evaluation->wanted == WANTS_TYPE,
                       .watcher = {.checked = replace_show, .context = evaluation}};

    return stop ? evaluate_at_stop(session, &request, *stop, *at) : session_run(session, &request);
}

/* Like a thunk, the entry runs in an older record but makes its calls above the newest. See frames.h. */
Outcome evaluate_at_stop(Session *session, const Request *request, RunPosition stop, RunPosition at)
{
    Machine *machine = &session->machine;
    const AuxFrame *outer = machine->registers.aux_frame;
    StackTop stack = machine_stack_top(machine, stop.sp, stop.point->scope->block->top);
    EventOrigin origin = {machine, stop.point, NULL};
    AuxFrame frame = {
        .outer = outer, .record = stack.record, .top = stack.top, .origin = &origin, .sp = stop.sp};

    if (at.point != stop.point || at.sp != stop.sp)
        machine->registers.aux_frame = &frame;

    Outcome outcome = session_eval_at_breakpoint(session, request, at.point, at.sp);
    machine->registers.aux_frame = outer;
    return outcome;
}
