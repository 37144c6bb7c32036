/* Calls whose formals are all called by value or by name, and so need no more than a move each. */
#include "eval/calls.h"
#include "eval/binding.h"
#include "eval/fuse/shapes.h"
#include "eval/record.h"
#include "eval/thunks.h"

typedef enum {
    MOVE_NONE,
    MOVE_CELL,    /* the cell at `from` */
    MOVE_INTEGER, /* the value of `node` */
    MOVE_REAL,
    MOVE_CLOSURE, /* `code`, with the environment at the base of `from` */
    MOVE_PAIR,    /* the two cells at `from` */
    MOVE_ADDRESS, /* the address `from` */
} MoveKind;

typedef struct Move {
    MoveKind kind;
    int32_t to;
    BasedAddress from;
    union {
        const Node *node;
        const Actual *code;
    };
} Move;

ALWAYS_INLINE void make_move(const Move *move, Cell *sp, Cell *cells)
{
    if (move->kind == MOVE_CELL)
        *cells = *based_cell(move->from, sp);
    else if (move->kind == MOVE_PAIR)
        closure_store(cells, closure_at(based_cell(move->from, sp)));
    else if (move->kind == MOVE_INTEGER)
        cells->integer = eval_integer(move->node, sp);
    else if (move->kind == MOVE_REAL)
        cells->real = eval_real(move->node, sp);
    else if (move->kind == MOVE_CLOSURE)
        closure_store(cells, (Closure){move->code, sp[based_base(move->from)].address});
    else
        cells->address = based_cell(move->from, sp);
}

/* A call of a formal procedure has two moves for each actual: by value, then by name. */
ALWAYS_INLINE const Move *move_for_formal(const CallSite *call, const Routine *routine, size_t index)
{
    return &call->moves[2 * index + (routine->bindings[index].wanted.mode != MODE_VALUE)];
}

/* For when an actual after the first may make a call, which must land above the cells already filled. */
static NEVER_INLINE void make_guarded_moves(const Node *node, Cell *sp, const Routine *routine, Cell *record)
{
    const CallSite *call = node->call;
    Detour detour;

    detour_begin(&detour, node, sp, (Closure){0});
    for (size_t i = 0; i < call->count; i++) {
        Cell *cells = record + routine->bindings[i].offset;

        if (i > 0)
            detour.top = cells - 1;
        make_move(call->routine ? &call->moves[i] : move_for_formal(call, routine, i), sp, cells);
    }
    detour_end(&detour, node);
}

typedef enum { PLAN_NONE, PLAN_ONE_DIFFERENCE, PLAN_ONE_INTEGER, PLAN_ONE, PLAN_MOVES, PLAN_GUARDED } Plan;

/* Returns the result's cell. The base of the node's place is the display entry of the callee's environment.
 */
ALWAYS_INLINE Cell *call_directly(const Node *node, Cell *sp, Plan plan)
{
    const CallSite *call = node->call;
    const Routine *routine = call->routine;
    StackTop below = record_reserve(node, sp, routine);
    Cell *record = below.top + 1;

    if (plan == PLAN_ONE_DIFFERENCE || plan == PLAN_ONE_INTEGER) {
        record[CELL_FORMALS].integer =
            fetch_integer(&node->right, plan == PLAN_ONE_INTEGER ? SHAPE_NODE : SHAPE_DIFFERENCE, sp);
    } else if (plan == PLAN_GUARDED) {
        make_guarded_moves(node, sp, routine, record);
    } else if (plan == PLAN_MOVES) {
        for (const Move *move = call->moves; move->kind; move++)
            make_move(move, sp, record + move->to);
    }
    record_link(record, node, routine, below.record, sp[based_base(node->place)].address, call->count);
    run_statements(routine->body, record);
    return record + routine->result;
}

#define DIRECT(plan)                                                             \
    static int64_t direct_integer_##plan(const Node *node, Cell *sp)             \
    {                                                                            \
        return call_directly(node, sp, PLAN_##plan)->integer;                    \
    }                                                                            \
    static double direct_real_##plan(const Node *node, Cell *sp)                 \
    {                                                                            \
        return call_directly(node, sp, PLAN_##plan)->real;                       \
    }                                                                            \
    static const Node *perform_##plan(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                            \
        call_directly(node->left.node, sp, PLAN_##plan);                         \
        return carry_on(node->next, sp, fuel);                                   \
    }
#define PERFORM_FORM(plan) [PLAN_##plan] = perform_##plan,
#define DIRECT_FORM(plan) [PLAN_##plan] = {{.integer = direct_integer_##plan}, {.real = direct_real_##plan}},
#define PLANS(X) X(NONE) X(ONE_DIFFERENCE) X(ONE_INTEGER) X(MOVES) X(GUARDED)

PLANS(DIRECT)

static NEVER_INLINE Cell call_generally(const Node *node, Cell *sp)
{
    return run_call(node, sp).cell;
}

/* A formal procedure, whose cells are at the node's place. */
ALWAYS_INLINE Cell call_formal(const Node *node, Cell *sp, Plan plan)
{
    const CallSite *call = node->call;
    Closure callee = closure_at(based_cell(node->place, sp));
    const Routine *routine = callee.code->routine;

    if (UNLIKELY(!routine || routine->signature != call->signature ||
                 (routine->type != node->type && node->type)))
        return call_generally(node, sp);

    StackTop below = record_reserve(node, sp, routine);
    Cell *record = below.top + 1;
    if (plan == PLAN_GUARDED) {
        make_guarded_moves(node, sp, routine, record);
    } else if (plan == PLAN_ONE) {
        make_move(move_for_formal(call, routine, 0), sp, record + CELL_FORMALS);
    } else {
        for (size_t i = 0; i < call->count; i++)
            make_move(move_for_formal(call, routine, i), sp, record + routine->bindings[i].offset);
    }
    record_link(record, node, routine, below.record, callee.environment, call->count);
    run_statements(routine->body, record);
    return record[routine->result];
}

#define FORMAL(plan)                                                 \
    static int64_t formal_integer_##plan(const Node *node, Cell *sp) \
    {                                                                \
        return call_formal(node, sp, PLAN_##plan).integer;           \
    }                                                                \
    static double formal_real_##plan(const Node *node, Cell *sp)     \
    {                                                                \
        return call_formal(node, sp, PLAN_##plan).real;              \
    }
#define FORMAL_FORM(plan) [PLAN_##plan] = {{.integer = formal_integer_##plan}, {.real = formal_real_##plan}},
#define FORMAL_PLANS(X) X(ONE) X(MOVES) X(GUARDED)

FORMAL_PLANS(FORMAL)

/* Four bits for each simple or array parameter, after a leading 1. 0 stands for what cannot be packed. */
static uint64_t extend_signature(uint64_t signature, Kind kind, Type type)
{
    if (!signature || signature >> 60 || (kind != KIND_SIMPLE && kind != KIND_ARRAY) || type > TYPE_BOOLEAN)
        return 0;
    return signature << 4 | variant_index(kind, type);
}

static bool needs_only_a_move(FormalSpec wanted)
{
    if (wanted.kind == KIND_ARRAY)
        return !mode_copies(wanted.mode);
    return wanted.mode == MODE_NAME || (wanted.kind == KIND_SIMPLE && wanted.mode == MODE_VALUE);
}

void fuse_routine(Routine *routine)
{
    const Procedure *procedure = routine->procedure;

    routine->signature = procedure->search_link ? 0 : EMPTY_SIGNATURE;
    for (size_t i = 0; i < procedure->formals.count; i++) {
        FormalSpec wanted = routine->bindings[i].wanted;

        routine->signature =
            needs_only_a_move(wanted) ? extend_signature(routine->signature, wanted.kind, wanted.type) : 0;
    }
}

static Move move_value(Fuser *fuser, const Actual *actual)
{
    Operand value = {.node = actual->value};

    if (!value.node)
        return (Move){0};
    if (shape_operand(fuser, &value) == SHAPE_PLACE)
        return (Move){.kind = MOVE_CELL, .from = value.place};
    return (Move){.kind = value.node->type == TYPE_REAL ? MOVE_REAL : MOVE_INTEGER, .node = value.node};
}

static Move move_array(const Actual *actual)
{
    if (actual->kind != KIND_ARRAY)
        return (Move){0};

    const Node *dope = actual->pass->actual->dope;
    return (Move){.kind = dope->kind == NODE_INDIRECT ? MOVE_CELL : MOVE_ADDRESS, .from = dope->place};
}

static Move move_closure(const Actual *actual)
{
    const Procedure *caller = actual->point->scope->procedure;
    const Node *pass = actual->pass;

    if (!pass)
        return (Move){.kind = MOVE_CLOSURE,
                      .from = based_at(caller->display + (int32_t)caller->level, 0),
                      .code = actual};
    if (pass->kind == NODE_CLOSURE)
        return (Move){.kind = MOVE_CLOSURE, .from = pass->place, .code = pass->actual};
    return (Move){.kind = pass->kind == NODE_FORMAL && actual->kind != KIND_STRING ? MOVE_PAIR : MOVE_NONE,
                  .from = pass->place};
}

static Move plan_move(Fuser *fuser, const Actual *actual, FormalSpec wanted)
{
    if (!needs_only_a_move(wanted) || wanted.kind == KIND_STRING)
        return (Move){0};
    if (wanted.kind == KIND_ARRAY)
        return move_array(actual);
    return wanted.mode == MODE_VALUE ? move_value(fuser, actual) : move_closure(actual);
}

static bool move_may_call(const Move *move)
{
    return (move->kind == MOVE_INTEGER || move->kind == MOVE_REAL) && move->node->may_call;
}

static void fuse_direct_call(Fuser *fuser, Node *node)
{
    static const Evaluator forms[][ROW_COUNT] = {PLANS(DIRECT_FORM)};
    CallSite *call = node->call;
    Move *moves = NEW_ARRAY(fuser->pool->arena, Move, call->count + 1);
    Plan plan = call->count ? PLAN_MOVES : PLAN_NONE;

    if (call->has_open_actuals || call->routine->procedure->search_link)
        return;
    for (size_t i = 0; i < call->count; i++) {
        moves[i] = plan_move(fuser, call->actuals[i], call->routine->bindings[i].wanted);
        moves[i].to = call->routine->bindings[i].offset;
        if (!moves[i].kind)
            return;
        if (i > 0 && move_may_call(&moves[i]))
            plan = PLAN_GUARDED;
    }
    if (call->count == 1 && moves[0].kind == MOVE_INTEGER) {
        node->right.node = call->actuals[0]->value;
        plan =
            shape_operand(fuser, &node->right) == SHAPE_DIFFERENCE ? PLAN_ONE_DIFFERENCE : PLAN_ONE_INTEGER;
    }
    call->moves = moves;
    node->place = node->left.node->place;
    node->as = forms[plan][type_row(node->type)];
    node->op = (uint8_t)plan;
}

void fuse_perform(Node *node)
{
    static RunFunction *const forms[] = {PLANS(PERFORM_FORM)};
    const Node *callee = node->left.node;

    if (callee->kind == NODE_CALL && callee->call->routine && callee->call->moves)
        node->as.run = forms[callee->op];
}

static void fuse_formal_call(Fuser *fuser, Node *node)
{
    static const Evaluator forms[][ROW_COUNT] = {FORMAL_PLANS(FORMAL_FORM)};
    CallSite *call = node->call;
    Move *moves = NEW_ARRAY(fuser->pool->arena, Move, 2 * call->count);
    Plan plan = call->count == 1 ? PLAN_ONE : PLAN_MOVES;

    call->signature = EMPTY_SIGNATURE;
    for (size_t i = 0; i < call->count && call->signature; i++) {
        const Actual *actual = call->actuals[i];

        call->signature = extend_signature(call->signature, actual->kind, actual->type);
        moves[2 * i] = plan_move(fuser, actual, (FormalSpec){actual->kind, actual->type, MODE_VALUE});
        moves[2 * i + 1] = plan_move(fuser, actual, (FormalSpec){actual->kind, actual->type, MODE_NAME});
        if (!moves[2 * i + 1].kind)
            return;
        if (i > 0 && move_may_call(&moves[2 * i]))
            plan = PLAN_GUARDED;
    }
    if (!call->signature || node->type > TYPE_BOOLEAN)
        return;
    call->moves = moves;
    node->place = node->left.node->place;
    node->as = forms[plan][type_row(node->type)];
}

void fuse_call(Fuser *fuser, Node *node)
{
    if (node->call->builtin)
        fuse_intrinsic(fuser, node);
    else if (node->call->routine)
        fuse_direct_call(fuser, node);
    else if (node->left.node->kind == NODE_FORMAL)
        fuse_formal_call(fuser, node);
}
