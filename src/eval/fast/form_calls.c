/* The forms that call a procedure or a thunk. */
#include "eval/fast/form.h"
#include "eval/objects.h"
#include "eval/places.h"
#include "eval/thunks.h"

/* It does no harm to clear a few cells past the block, so they are cleared in groups. */
enum { CLEARED_AT_ONCE = 4 };

/* The calling sequence after the formals, and the entry to the block that is the body. */
ALWAYS_INLINE void complete_record(const Fast *node, Cell *sp, Cell *caller, Cell *record, bool is_level_1)
{
    Cell *environment =
        is_level_1 ? node->origin.machine->base : place_cell(node->call.environment, sp)->address;
    Cell *outer_display = environment + (is_level_1 ? AT_FORMALS : node->call.outer_display),
         *display = record + node->call.display;
    Cell *top = record + node->call.length - 1;
    int64_t fresh = node->call.fresh;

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
        /* Volatile keeps the compiler from calling memcpy for a few cells. */
        for (ptrdiff_t i = 0; i < node->call.level; i++)
            ((volatile Cell *)display)[i].address = outer_display[i].address;
        display[node->call.level].address = record;
    }

    Cell *cleared = display + (is_level_1 ? 1 : node->call.level) + 1, *end = record + node->call.end_cleared;
    for (size_t i = 0; i < CLEARED_AT_ONCE; i++)
        cleared[i].integer = fresh;
    while (UNLIKELY((cleared += CLEARED_AT_ONCE) < end)) {
        for (size_t i = 0; i < CLEARED_AT_ONCE; i++)
            cleared[i].integer = fresh;
    }
    record[node->call.block_top].address = top;
}

ALWAYS_INLINE int64_t run_body(const Fast *node, Cell *sp, unsigned fuel, Cell *record, bool is_last)
{
    const Fast *body = node->call.body;

    if (is_last)
        return body->run(body, record, 0, FUEL, 0);

    Cell result = fast_run(body, record);
    if (UNLIKELY(result.integer == UNASSIGNED) && node->call.result &&
        data_is_unassigned(node->origin.machine, node->call.result, &result))
        fast_fail_result(node, sp);
    return go_on_with(node, sp, fuel, result);
}

/* A call from the code of the newest record. The nodes before it have filled some of the formals. */
ALWAYS_INLINE int64_t call(const Fast *node, Cell *sp, unsigned fuel, size_t move_count, bool is_level_1,
                           bool is_last)
{
    Cell *record = sp[node->top].address + node->skip + 1;
    const Move *moves = node->call.moves;

    ensure_room(&node->origin, sp, record + node->call.length);
#pragma GCC unroll 4
    for (size_t i = 0; i < move_count; i++)
        record[moves[i].offset] = shifted_value(node, &moves[i], sp);
    complete_record(node, sp, sp, record, is_level_1);
    return run_body(node, sp, fuel, record, is_last);
}

#define COUNTS(X, ...) \
    X(0, __VA_ARGS__)  \
    X(1, __VA_ARGS__) X(2, __VA_ARGS__) X(3, __VA_ARGS__) X(4, __VA_ARGS__) X(5, __VA_ARGS__)
#define CALLS(X) COUNTS(X, 0, 0) COUNTS(X, 0, 1) COUNTS(X, 1, 0) COUNTS(X, 1, 1)
#define CALL(count, is_level_1, is_last)                                                                   \
    static FORM(call_##count##_##is_level_1##_##is_last)                                                   \
    {                                                                                                      \
        return call(node, sp, fuel, (count) > MOST_UNROLLED ? node->call.move_count : (count), is_level_1, \
                    is_last);                                                                              \
    }
#define ENTRY(count, is_level_1, is_last) \
    [count][is_level_1][is_last] = call_##count##_##is_level_1##_##is_last,

CALLS(CALL)

Form *call_form(size_t move_count, bool is_level_1, bool is_last)
{
    static Form *const forms[][2][2] = {CALLS(ENTRY)};

    return forms[move_count > MOST_UNROLLED ? MOST_UNROLLED + 1 : move_count][is_level_1][is_last];
}

/* No place leads to the real top of the stack here, so the call itself fills every formal. */
FORM(call_in_thunk)
{
    const AuxFrame *frame = node->origin.machine->registers.aux_frame;
    Cell *record = frame->top + node->skip + 1;

    ensure_room(&node->origin, sp, record + node->call.length);
    for (size_t i = 0; i < node->call.move_count; i++)
        record[node->call.moves[i].offset] = move_value(node, &node->call.moves[i], sp);
    complete_record(node, sp, frame->record, record, false);
    return node->next ? run_body(node, sp, fuel, record, false) : run_body(node, sp, fuel, record, true);
}

/* An aggregate result still lies in the record of the call that has just ended. */
FORM(take_result)
{
    Machine *machine = node->origin.machine;
    const Cell *result = (Cell){.integer = integer}.address;
    Cell *temporary = place_cell(node->left, sp);

    if (data_is_all_unassigned(machine, node->detail.datatype, result))
        fast_fail_result(node, sp);
    data_copy(machine, node->detail.datatype, temporary, result);
    return go_on(node, sp, address_value(temporary), fuel, 0);
}

/* Makes the object in the accumulator the first formal of the next record, and goes on by its class. */
FORM(dispatch)
{
    const Heap *heap = &node->origin.machine->heap;
    const Cell *object = heap_object(heap, integer);

    if (UNLIKELY(!heap_key_fits(heap, integer)))
        fault_reference(&(EventOrigin){node->origin.machine, &node->check->point, NULL}, sp, integer);

    const Fast *call = node->choices[object[OBJECT_CLASS].object.class_number];
    if (UNLIKELY(!call))
        fault_undefined_virtual(&node->origin, sp, object);
    place_cell(node->left, sp)->integer = integer;
    return poll_and_go_on(call, sp, 0, fuel, real);
}

/* Runs the body of a procedure of an object, which may not be disposed of meanwhile. */
FORM(run_in_object)
{
    Machine *machine = node->origin.machine;
    size_t hold = hold_reference(machine, sp[AT_FORMALS].integer);

    hold_forbid_dispose(machine, hold);

    Cell result = fast_run(node->next, sp);
    holds_release(machine, hold);
    return result.integer;
}

/* Runs a body in a program that takes addresses. After it, every pointer into its record dangles. */
FORM(run_and_end_pointers)
{
    Cell result = fast_run(node->next, sp);

    pointers_end_from(node->origin.machine, sp, node->origin.point->scope->procedure);
    return result.integer;
}

/* The thunk in the cells of a formal; NULL unless it is a fast one of the node's type. */
ALWAYS_INLINE const Thunk *thunk_at(const Fast *node, const Cell *cells)
{
    const ClosureNodes *nodes = nodes_of(cells[CLOSURE_CODE].code);
    const Node *value = nodes->value;

    if (!value || value->type != node->formal.type ||
        (value->type == TYPE_REAL ? value->as.real != bridge_real : value->as.integer != bridge_integer))
        return NULL;
    return (const Thunk *)nodes;
}

static NEVER_INLINE Cell run_in_frame(const Fast *node, Cell *sp, const Cell *cells, const Fast *code)
{
    AuxFrame frame;

    ensure_room(&node->origin, sp, fast_stack_top(node, sp).top);
    fast_frame_open(&frame, node, sp);
    frame.thunk = closure_at(cells);

    Cell result = fast_run(code, frame.thunk.environment);
    frame_close(&frame);
    return result;
}

ALWAYS_INLINE Cell run_thunk(const Fast *node, Cell *sp, const Cell *cells, const Thunk *thunk,
                             const Fast *code)
{
    return thunk->needs_frame ? run_in_frame(node, sp, cells, code)
                              : fast_run(code, cells[CLOSURE_ENVIRONMENT].address);
}

/* Leaves the formal to a node of the plain tree, which has the same successor. */
ALWAYS_INLINE int64_t go_otherwise(const Fast *node, Cell *sp, unsigned fuel)
{
    return node->formal.otherwise->run(node->formal.otherwise, sp, 0, fuel, 0);
}

FORM(force_value)
{
    const Cell *cells = place_cell(node->formal.place, sp);
    const Thunk *thunk = thunk_at(node, cells);

    if (UNLIKELY(!thunk))
        return go_otherwise(node, sp, fuel);
    return go_on_with(node, sp, fuel, run_thunk(node, sp, cells, thunk, thunk->value));
}

/* Goes on only if force_address can serve the formal. */
FORM(if_assignable)
{
    const Thunk *thunk = thunk_at(node, place_cell(node->formal.place, sp));

    return thunk && thunk->address ? go_on(node, sp, 0, fuel, real) : go_otherwise(node, sp, fuel);
}

FORM(force_address)
{
    const Cell *cells = place_cell(node->formal.place, sp);
    const Thunk *thunk = (const Thunk *)cells[CLOSURE_CODE].code;

    return go_on_with(node, sp, fuel, run_thunk(node, sp, cells, thunk, thunk->address));
}
