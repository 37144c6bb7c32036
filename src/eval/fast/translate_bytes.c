/* The bodies of a memory of bytes, the statements that differ there, and the plain nodes that they use. */
#include <string.h>

#include "eval/bytes/bytes.h"
#include "eval/fast/bytes.h"
#include "eval/fast/cover.h"

/* Plain nodes */

/* A plain node gets fast operands, as in mixed.c. */
static Node *build_mixed_operand(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    Translator *translator = (Translator *)builder;
    size_t terms_used = translator->terms_used;
    const Term *term = expr->kind == CHECKED_CONSTANT ? NULL : lower_alone(translator, expr, usage);
    Node *node = NULL;

    if (term && register_of_term(term) != NO_REGISTER)
        node = node_register(builder, expr, register_of_term(term));
    else if (term && (term_is(term, do_plain_integer) || term_is(term, do_plain_real)))
        node = (Node *)term->detail.plain;
    else if (term)
        node = bridge_value(&builder->maker, TYPE_INTEGER, &expr->point, cover_alone(translator, term));
    translator->terms_used = terms_used;
    return node;
}

typedef struct {
    Builder builder;
    const ByteFunction *function;
} Replayer;

/* If an expression has been kept twice, the later register counts. */
static Node *build_replayed_operand(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    const ByteFunction *function = ((const Replayer *)builder)->function;
    int32_t index = register_named(function, expr);

    (void)usage;
    for (size_t i = 0; i < function->kept.count; i++)
        index = function->kept.items[i].expr == expr ? function->kept.items[i].index : index;
    return index == NO_REGISTER ? NULL : node_register(builder, expr, index);
}

void replay_in_bytes(const Fast *node, Cell *sp, const CheckedExpr *expr)
{
    Machine *machine = node->origin.machine;
    const ByteFunction *function =
        (const ByteFunction *)machine->bytes->routines[expr->point.scope->procedure->index].body;
    Replayer replayer = {
        {{machine->diags->arena, machine}, function->unit, .substitute_in_bytes = build_replayed_operand},
        function};

    machine->bytes->has_copied_unassigned = false;
    eval_integer(build_byte_expression(&replayer.builder, expr,
                                       expr_is_store(expr) ? VALUE_IS_DROPPED : VALUE_IS_USED),
                 sp);
}

/* Blocks */

static bool needs_entry_and_exit(const ByteFunction *function, const Scope *block)
{
    for (size_t i = 0; i < block->variables.count; i++) {
        if (register_of(function, block->variables.items[i]) == NO_REGISTER)
            return true;
    }
    return block->has_objects;
}

static const Fast *translate_changes(Translator *translator, const Node *change, const Fast *next)
{
    if (!change)
        return next;
    next = translate_changes(translator, change->next, next);
    return needs_entry_and_exit(translator->bytes->function, change->origin.point->scope)
               ? plain_statement_before(translator, "plain block", change, next)
               : next;
}

/* A block that has only registers needs no entry and no exit. */
static const Fast *translate_jump(Translator *translator, const ProgramPoint *from, const Scope *to,
                                  const Fast *next)
{
    return translate_changes(translator, with_block_changes(&translator->plain, from, to, NULL), next);
}

static const Fast *translate_block(Translator *translator, const CheckedStmt *block, const Fast *next)
{
    const Scope *scope = block->block.scope;

    if (scope)
        next = translate_jump(translator, point_new(&translator->plain, block->block.end.span, scope),
                              scope->parent, next);
    for (size_t i = block->block.statements.count; i-- > 0;)
        next = translate_stmt(translator, block->block.statements.items[i], next);
    return scope ? translate_jump(translator, point_new(&translator->plain, scope->span, scope->parent),
                                  scope, next)
                 : next;
}

/* Statements */

/* The store into the result, and the return after it, are one node. */
static const Fast *translate_result(Translator *translator, const CheckedExpr *value, const Fast *leave)
{
    const Term *term = lower_alone(translator, value, VALUE_IS_USED);
    Place place = term_is_place(term) ? term->place : reserved_place(translator, SINK);
    Fast *node = node_before(translator, leave_with_result, "return", leave->origin.point, NULL);

    node->left = place;
    return term_is_place(term)
               ? node
               : cover_store(translator, term_place(translator, term->type, place), term, node);
}

static const Fast *translate_effect(Translator *translator, const CheckedExpr *expr, const Fast *next)
{
    const CheckedExpr *target = expr_is_store(expr) ? expr->primitive.operands.items[0] : NULL;

    translator->bytes->next_temporary = translator->bytes->first_temporary;
    if (target && target->kind == CHECKED_VARIABLE && target->named.use.symbol->storage == STORAGE_RESULT &&
        target->type != TYPE_AGGREGATE && next && next->run == leave_function)
        return translate_result(translator, expr->primitive.operands.items[1], next);
    return cover_effects(translator, lower_alone(translator, expr, VALUE_IS_DROPPED), next);
}

static const Fast *translate_loop_exit(Translator *translator, const CheckedStmt *stmt)
{
    const Enclosure *loop = translator->enclosure;

    return translate_jump(translator, &stmt->point, loop->stmt->point.scope,
                          stmt->kind == CHECKED_BREAK ? loop->on_break : loop->on_continue);
}

bool translate_in_bytes(Translator *translator, const CheckedStmt *stmt, const Fast **next)
{
    const Symbol *label = stmt->kind == CHECKED_GOTO ? stmt->expr->named.use.symbol : NULL;

    if (label)
        *next = translate_jump(translator, &stmt->point, label->scope, label_target(translator, label));
    else if (stmt->kind == CHECKED_BREAK || stmt->kind == CHECKED_CONTINUE)
        *next = translate_loop_exit(translator, stmt);
    else if (stmt->kind == CHECKED_RETURN)
        *next = node_before(translator, leave_function, "return", &stmt->point, NULL);
    else if (stmt->kind == CHECKED_BLOCK)
        *next = translate_block(translator, stmt, *next);
    else if (stmt->kind == CHECKED_PROCEDURE_STATEMENT)
        *next = translate_effect(translator, stmt->expr, *next);
    else
        return false;
    return true;
}

/* The plain body keeps its own labels. */
Entrance *label_in_bytes(Translator *translator, const Symbol *label)
{
    Entrance **entrance = &translator->bytes->labels[label->id];

    if (!*entrance)
        *entrance = NEW(translator->arena, Entrance);
    return *entrance;
}

/* Bodies */

static void translate_function(Translator *translator, const Routine *routine, int32_t variables)
{
    const Procedure *procedure = routine->procedure;
    ByteFunction *function = translator->bytes->function;

    if (translator->listing)
        text_format(translator->listing, "%s\n", procedure->name);
    for (size_t i = 0; i < procedure->formals.count && i < VARIABLE_REGISTERS; i++)
        function->formals |= (RegisterSet)(register_of(function, procedure->formals.items[i]) != NO_REGISTER)
                             << i;
    function->register_count = variables ? variables : 1;
    translator->bytes->first_temporary = variables;
    translator->version = &(Version){.procedure = procedure};
    translator->version_serial = ++translator->machine->last_serial;
    function->body =
        with_driver(translator, &routine->point, translate_stmt(translator, procedure->body, NULL));
    translator->version = NULL;
}

/* The unit itself runs once, so it stays plain. */
void translate_unit_in_bytes(Translator *translator, CompiledUnit *unit)
{
    const CheckedUnit *checked = unit->checked;
    int8_t *table = NEW_ARRAY(translator->arena, int8_t, checked->next_id);
    RegisterSet *at_labels = NEW_ARRAY(translator->arena, RegisterSet, checked->next_id);
    ByteBody body = {.labels = NEW_ARRAY(translator->arena, Entrance *, checked->next_id)};

    memset(table, NO_REGISTER, checked->next_id);
    memset(at_labels, UINT8_MAX, checked->next_id * sizeof *at_labels);
    translator->mixed.substitute_in_bytes = build_mixed_operand;
    translator->display = offsetof(ByteFrame, constants) / sizeof(Cell);
    translator->bytes = &body;
    translator->machine->bytes->direct_call = direct_call;
    for (size_t i = 1; i < checked->procedures.count; i++) {
        Routine *routine = &unit->routines[i];

        body.function = NEW(translator->arena, ByteFunction);
        *body.function =
            (ByteFunction){{.as.run = enter_function, .origin = {translator->machine, &routine->point, NULL}},
                           routine->body,
                           .unit = unit,
                           .register_of = table};
        routine->body = &body.function->entrance;
        translate_function(
            translator, routine,
            choose_registers(translator->arena, checked, routine->procedure, table, at_labels));
    }
    translator->bytes = NULL;
}
