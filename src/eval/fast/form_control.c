/* The forms that steer a body: the driver, loops, and the count of steps. */

#include "eval/fast/form.h"
#include "program/walk.h"

NEVER_INLINE FORM(pause_before)
{
    Cell *state = node->origin.machine->constants;

    (void)sp;
    state[PAUSED_NODE].address = (Cell *)node;
    state[PAUSED_INTEGER].integer = integer;
    state[PAUSED_REAL].real = real;
    return 0;
}

FORM(drive)
{
    const Machine *machine = node->origin.machine;
    Cell *state = machine->constants;
    int64_t result = fast_run(node->next, sp).integer;

    while (state[PAUSED_NODE].address) {
        const Fast *paused = (const Fast *)state[PAUSED_NODE].address;

        state[PAUSED_NODE].address = NULL;
        if (atomic_load_explicit(&machine->is_interrupted, memory_order_relaxed))
            fault_no_room(&paused->origin, sp);
        result = paused->run(paused, sp, state[PAUSED_INTEGER].integer, FUEL, state[PAUSED_REAL].real);
    }
    return result;
}

FORM(poll_only)
{
    return poll_and_go_on(node->next, sp, integer, fuel, real);
}

/* For the values of a `case` that no table holds. The last arm is for the values without a label. */
FORM(search_case)
{
    const CheckedStmt *stmt = node->cases.stmt;
    size_t arm = case_arm(stmt, integer);

    if (arm == stmt->cases.arms.count && !stmt->cases.otherwise)
        fast_fail_case(node, sp, integer);
    return poll_and_go_on(node->cases.arms[arm], sp, 0, fuel, 0);
}

/* For a constant that has found no room among the machine's constants. */
FORM(give_literal)
{
    return go_on_with(node, sp, fuel, node->detail.literal);
}

/* Counts several statements at once. All but the last are assignments that make no call. */
FORM(count_steps)
{
    Machine *machine = node->origin.machine;

    if (machine->steps_left < node->steps.count)
        fast_take_last_steps(node, sp);
    machine->steps_left -= node->steps.count;
    return go_on(node, sp, integer, fuel, real);
}

FORM(spend_thunk)
{
    Machine *machine = node->origin.machine;

    if (!machine->thunks_left || !--machine->thunks_left)
        fault_no_steps(&node->origin, sp);
    return go_on(node, sp, integer, fuel, real);
}

/* The body is a slot, so it is never NULL. */
ALWAYS_INLINE int64_t go_round(const Fast *node, Cell *sp, unsigned fuel, double real)
{
    if (UNLIKELY(!--fuel))
        return pause_before(node->next, sp, 1, fuel, real);
    return node->next->run(node->next, sp, 1, fuel, real);
}

/* v := v + step; if v has not passed the limit, the successor is the body. */
ALWAYS_INLINE int64_t step_then_test(const Fast *node, Cell *sp, unsigned fuel, double real,
                                     Counting counting)
{
    Cell *variable = place_cell(node->count.variable, sp), step = {.integer = node->count.constant_step};
    int64_t value;

    if (counting == COUNT_EITHER_WAY)
        step = *place_cell(node->count.step, sp) = shifted_value(node, &node->count.new_step, sp);
    if (__builtin_add_overflow(variable->integer, step.integer, &value))
        return fast_fail(node, sp, *variable, step);
    variable->integer = value;

    int64_t limit = shifted_value(node, &node->count.limit, sp).integer;
    if (LIKELY(counting == COUNT_UP     ? value <= limit
               : counting == COUNT_DOWN ? value >= limit
               : step.integer > 0       ? value <= limit
                                        : step.integer == 0 || value >= limit))
        return go_round(node, sp, fuel, real);
    return poll_and_go_on(node->count.done, sp, 2, fuel, real);
}

/* If v has not reached the limit, it moves by one, and the successor is the body. */
ALWAYS_INLINE int64_t test_then_step(const Fast *node, Cell *sp, unsigned fuel, double real,
                                     Counting counting)
{
    Cell *variable = place_cell(node->count.variable, sp);
    int64_t value = variable->integer, limit = place_cell(node->count.limit.place, sp)->integer;

    if (UNLIKELY(value == UNASSIGNED) && node->count.marked &&
        data_is_unassigned(node->origin.machine, node->count.marked, variable))
        fast_replay_move(node, sp, &node->count.limit);
    if (UNLIKELY(counting == COUNT_UP_TO ? value >= limit : value <= limit))
        return poll_and_go_on(node->count.done, sp, 2, fuel, real);
    data_store(node->origin.machine, variable,
               (Cell){.integer = counting == COUNT_UP_TO ? value + 1 : value - 1});
    return go_round(node, sp, fuel, real);
}

#define COUNTINGS(X)                    \
    X(COUNT_UP, step_then_test)         \
    X(COUNT_DOWN, step_then_test)       \
    X(COUNT_EITHER_WAY, step_then_test) \
    X(COUNT_UP_TO, test_then_step)      \
    X(COUNT_DOWN_TO, test_then_step)
#define COUNTING(counting, order)                     \
    static FORM(form_##counting)                      \
    {                                                 \
        return order(node, sp, fuel, real, counting); \
    }
#define ENTRY(counting, order) [counting] = form_##counting,

COUNTINGS(COUNTING)

Form *counting_form(Counting counting)
{
    static Form *const forms[] = {COUNTINGS(ENTRY)};

    return forms[counting];
}
