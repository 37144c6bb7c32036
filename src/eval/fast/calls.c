/* The forms that call a procedure or a thunk. */
#include "eval/fast/form.h"
#include "eval/thunks.h"

enum { MOST_UNROLLED = 4, ALWAYS_CLEARED = 4 };

/* The calling sequence after the formals, and the entry to the block that is the body. */
ALWAYS_INLINE void complete_record(const Fast *node, Cell *sp, Cell *caller, Cell *record, bool is_level_1)
{
    Cell *environment =
        is_level_1 ? node->origin.machine->base : place_cell(node->call.environment, sp)->address;
    Cell *outer_display = environment + (is_level_1 ? AT_FORMALS : node->call.outer_display),
         *display = record + node->call.display;
    Cell *top = record + node->call.length - 1;

    record[AT_TOP].address = top;
    record[AT_OLD_SP].address = caller;
    record[AT_RETURN].point = node->origin.point;
    record[AT_GLOBAL_DISPLAY].address = outer_display;
    record[AT_OLD_TOP].address = record - 1;
    record[AT_COUNT].integer = node->call.count;
    if (is_level_1) {
        display[0].address = environment;
        display[1].address = record;
    } else {
        /* Volatile keeps the compiler from calling memcpy and memset for a few cells. */
        for (ptrdiff_t i = 0; i < node->call.level; i++)
            ((volatile Cell *)display)[i].address = outer_display[i].address;
        display[node->call.level].address = record;
    }

    /* It does no harm to clear cells past the block, and it saves a test. */
    Cell *cleared = display + (is_level_1 ? 1 : node->call.level) + 1;
    for (size_t i = 0; i < ALWAYS_CLEARED; i++)
        cleared[i].integer = 0;
    for (volatile Cell *cell = cleared + ALWAYS_CLEARED; UNLIKELY(cell < record + node->call.end_cleared);)
        cell++->integer = 0;
    record[node->call.block_top].address = top;
}

/* A call from the code of the newest record. Assignments before it have filled some of the formals. */
ALWAYS_INLINE Result call(const Fast *node, Cell *sp, size_t move_count, bool is_level_1, bool is_statement)
{
    Cell *record = sp[node->top].address + node->skip + 1;

    ensure_room(&node->origin, sp, record + node->call.length);
#pragma GCC unroll 4
    for (size_t i = 0; i < move_count; i++)
        record[node->moves[i].offset] = shifted_value(node, &node->moves[i], sp);
    complete_record(node, sp, sp, record, is_level_1);
    if (!is_statement)
        return fast_proceed(node->call.body, record);
    fast_proceed(node->call.body, record);
    return fast_proceed(node->next, sp);
}

#define COUNTS(X, ...) \
    X(0, __VA_ARGS__)  \
    X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__) X(4, __VA_ARGS__) X(5, __VA_ARGS__)
#define CALLS(X) COUNTS(X, 0, 0) COUNTS(X, 0, 1) COUNTS(X, 1, 0) COUNTS(X, 1, 1)
#define CALL(count, is_level_1, is_statement)                                                        \
    static Result call_##count##_##is_level_1##_##is_statement(const Fast *node, Cell *sp)           \
    {                                                                                                \
        return call(node, sp, (count) > MOST_UNROLLED ? node->call.move_count : (count), is_level_1, \
                    is_statement);                                                                   \
    }
#define ENTRY(count, is_level_1, is_statement) \
    [count][is_level_1][is_statement] = call_##count##_##is_level_1##_##is_statement,

CALLS(CALL)

Form *call_form(size_t move_count, bool is_level_1, bool is_statement)
{
    static Form *const forms[][2][2] = {CALLS(ENTRY)};

    return forms[move_count > MOST_UNROLLED ? MOST_UNROLLED + 1 : move_count][is_level_1][is_statement];
}

/* No place leads to the real top of the stack here, so the call itself fills every formal. */
Result call_in_thunk(const Fast *node, Cell *sp)
{
    const AuxFrame *frame = node->origin.machine->registers.aux_frame;
    Cell *record = frame->top + node->skip + 1;

    ensure_room(&node->origin, sp, record + node->call.length);
    for (size_t i = 0; i < node->call.move_count; i++)
        record[node->moves[i].offset] = move_value(node, &node->moves[i], sp);
    complete_record(node, sp, frame->record, record, false);
    return fast_proceed(node->call.body, record);
}

/* The thunk in the cells of a formal; NULL unless it is a fast one of the node's type. */
ALWAYS_INLINE const Thunk *thunk_at(const Fast *node, const Cell *cells)
{
    const ClosureNodes *nodes = nodes_of(cells[CLOSURE_CODE].code);
    const Node *value = nodes->value;

    if (!value || value->type != node->type ||
        (node->type == TYPE_REAL ? value->as.real != bridge_real : value->as.integer != bridge_integer))
        return NULL;
    return (const Thunk *)nodes;
}

static NEVER_INLINE Result run_in_frame(const Fast *node, Cell *sp, const Cell *cells, const Fast *code)
{
    AuxFrame frame;

    ensure_room(&node->origin, sp, fast_stack_top(node, sp).top);
    fast_frame_open(&frame, node, sp);
    frame.thunk = closure_at(cells);

    Result result = fast_run(code, frame.thunk.environment);
    frame_close(&frame);
    return result;
}

ALWAYS_INLINE Result run_thunk(const Fast *node, Cell *sp, const Cell *cells, const Thunk *thunk,
                               const Fast *code)
{
    return thunk->needs_frame ? run_in_frame(node, sp, cells, code)
                              : fast_run(code, cells[CLOSURE_ENVIRONMENT].address);
}

Result force_value(const Fast *node, Cell *sp)
{
    const Cell *cells = place_cell(node->formal.place, sp);
    const Thunk *thunk = thunk_at(node, cells);

    return LIKELY(thunk) ? run_thunk(node, sp, cells, thunk, thunk->value)
                         : fast_run(node->formal.otherwise, sp);
}

/* Goes on only if force_address can serve the formal. */
Result if_assignable(const Fast *node, Cell *sp)
{
    const Thunk *thunk = thunk_at(node, place_cell(node->formal.place, sp));

    return fast_proceed(thunk && thunk->address ? node->next : node->formal.otherwise, sp);
}

Result force_address(const Fast *node, Cell *sp)
{
    const Cell *cells = place_cell(node->formal.place, sp);
    const Thunk *thunk = (const Thunk *)cells[CLOSURE_CODE].code;

    return run_thunk(node, sp, cells, thunk, thunk->address);
}
