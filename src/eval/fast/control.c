/* The forms that steer a body: its end, jumps, loops, blocks and the count of steps. */
#include "eval/builder.h"
#include "eval/fast/form.h"
#include "eval/objects.h"
#include "machine/fault.h"
#include "machine/heap/holds.h"

Result end_with_result(const Fast *node, Cell *sp)
{
    return cell_result(&sp[node->result]);
}

NEVER_INLINE Result fast_yield(const Fast *node, Cell *sp)
{
    (void)sp;
    return (Result){.jump = node};
}

ALWAYS_INLINE bool is_interrupted(const Fast *node)
{
    return atomic_load_explicit(&node->origin.machine->is_interrupted, memory_order_relaxed);
}

/* Every cycle passes here or through a loop, so this is where an interrupt is noticed. */
Result drive(const Fast *node, Cell *sp)
{
    for (const Fast *yield = fast_proceed(node->next, sp).jump; yield->next;
         yield = fast_proceed(yield->next, sp).jump) {
        if (is_interrupted(node))
            fault_no_room(&yield->origin, sp);
    }
    return cell_result(&sp[node->result]);
}

/* A switch, or the choice among the elements of a for list. Any other index leads to the successor. */
Result choose(const Fast *node, Cell *sp)
{
    uint64_t index = (uint64_t)move_value(node, &node->list.index, sp).integer - (uint64_t)node->list.first;

    return fast_proceed(index < node->list.count ? node->list.items[index] : node->next, sp);
}

Result enter_block(const Fast *node, Cell *sp)
{
    /* Volatile keeps the compiler from calling memset for what is nearly always a few cells. */
    for (volatile Cell *cell = sp + node->block.start; cell < sp + node->block.end; cell++)
        cell->integer = 0;
    sp[node->top].address = sp[node->block.outer_top].address;
    return fast_proceed(node->next, sp);
}

/* The limit falls among the steps that the node counts. So the plain tree takes them one by one. */
static COLD _Noreturn void take_last_steps(const Fast *node, Cell *sp)
{
    Machine *machine = node->origin.machine;
    Builder builder = {.maker = {machine->diags->arena, machine}};

    for (; machine->steps_left; node = node->steps.rest) {
        const Node *plain = build_assignment(&builder, node->steps.assignment, NULL);

        machine->steps_left--;
        plain->as.run(plain, sp, 1);
    }
    fault_no_steps(&node->origin, sp);
}

/* Counts several statements at once. All but the last are assignments that make no call. */
ALWAYS_INLINE void take_steps(const Fast *node, Cell *sp)
{
    Machine *machine = node->origin.machine;

    if (machine->steps_left < node->steps.count)
        take_last_steps(node, sp);
    machine->steps_left -= node->steps.count;
}

Result count_steps(const Fast *node, Cell *sp)
{
    take_steps(node, sp);
    return fast_proceed(node->next, sp);
}

static NEVER_INLINE Cell store_held(const Fast *node, Cell *sp)
{
    Cell *cell = fast_run(node->left.node, sp).address;
    size_t hold = hold_variable(node->origin.machine, &cell);
    Cell value = result_cell(fast_run(node->right.node, sp), node->type == TYPE_REAL);

    release_variable(&node->origin, sp, hold);
    return *cell = value;
}

/* An assignment whose right side may move its left part: an own array, or an object. Without a successor it
 * gives the value, as a relay does. */
Result assign_held(const Fast *node, Cell *sp)
{
    Cell value = store_held(node, sp);

    return node->next ? fast_proceed(node->next, sp) : cell_result(&value);
}

ALWAYS_INLINE int64_t loop_limit(const Fast *node, Cell *sp, Shape shape, const Cell *cell)
{
    int64_t limit;

    if (shape == node_shape)
        return fast_run(node->loop.limit.node, sp).integer;
    if (__builtin_add_overflow(cell->integer, node->loop.limit.shifts[0], &limit))
        fast_replay(node, sp, node->loop.limit.source);
    return limit;
}

/* The test and the step of a for statement over an integer. The body ends with the yield `again`, whose
 * successor takes the step in the ordinary way. This loop does that work itself. Any other yield is for the
 * driver. If the loop `counts`, it also does the work of the body's first node, which counts steps.
 */
ALWAYS_INLINE Result loop(const Fast *node, Cell *sp, LoopDirection direction, Shape shape, bool counts)
{
    Cell *variable = place_cell(node->loop.variable, sp);
    const Cell *limit_cell = shape == place_shape ? place_cell(node->loop.limit.place, sp) : NULL;
    int64_t step = place_cell(node->loop.held_step, sp)->integer, value = variable->integer;

    for (;;) {
        int64_t limit = loop_limit(node, sp, shape, limit_cell);

        if (direction == LOOP_UP     ? value > limit
            : direction == LOOP_DOWN ? value < limit
                                     : (step > 0 ? value > limit : step < 0 && value < limit))
            return fast_proceed(node->next, sp);

        const Fast *body = node->loop.body;
        if (counts) {
            take_steps(body, sp);
            body = body->next;
        }

        const Fast *jump = fast_proceed(body, sp).jump;
        if (UNLIKELY(jump != node->loop.again || is_interrupted(node)))
            return (Result){.jump = jump};
        if (direction == LOOP_EITHER_WAY)
            step = place_cell(node->loop.held_step, sp)->integer =
                move_value(node, &node->loop.step, sp).integer;
        if (UNLIKELY(__builtin_add_overflow(variable->integer, step, &value)))
            return (Result){.jump = jump};
        variable->integer = value;
    }
}

#define DIRECTIONS(X, ...) X(UP, __VA_ARGS__) X(DOWN, __VA_ARGS__) X(EITHER_WAY, __VA_ARGS__)
#define LOOPS(X) DIRECTIONS(X, place, 0) DIRECTIONS(X, node, 0) DIRECTIONS(X, place, 1) DIRECTIONS(X, node, 1)
#define LOOP(direction, shape, counts)                                              \
    static Result loop_##direction##_##shape##_##counts(const Fast *node, Cell *sp) \
    {                                                                               \
        return loop(node, sp, LOOP_##direction, shape##_shape, counts);             \
    }
#define ENTRY(direction, shape, counts) \
    [LOOP_##direction][shape##_shape][counts] = loop_##direction##_##shape##_##counts,

LOOPS(LOOP)

Form *loop_form(LoopDirection direction, Shape limit, const Fast *body)
{
    static Form *const forms[][2][2] = {LOOPS(ENTRY)};

    return forms[direction][limit][body->run == count_steps];
}
