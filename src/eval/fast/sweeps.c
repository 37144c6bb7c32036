/* A counting loop whose body is one simple assignment runs in one node, a sweep.
 *
 * The assignment is d := x, or d := x ± y × z with reals. Each letter is a place, or an element whose
 * subscripts are places plus constants. So in
 *
 *     for k := 1 step 1 until n do s := s + a[i, k] * b[k, j]
 *
 * each variable moves by a fixed number of cells from one round to the next. If its subscripts are within the
 * bounds in the first round and in the last, they are so in all rounds. Otherwise the sweep does nothing, and
 * the usual nodes run up to the fault. The rounds keep their order, so the variables may overlap. */
#include "eval/fast/translator.h"
#include "machine/array.h"

/* A shorter loop is faster on the usual nodes. After a longer one, the driver looks for an interrupt. */
enum { SHORTEST_SWEEP = 4, LONG_SWEEP = 10000 };

typedef struct {
    Place place; /* of the variable or, if it has subscripts, of the dope vector */
    size_t rank;
    Move subscripts[2];
} SweptVariable;

enum { TARGET, SOURCE, LEFT_FACTOR, RIGHT_FACTOR, SWEPT_VARIABLES };

typedef struct Sweep {
    SweptVariable variables[SWEPT_VARIABLES];
    double sign; /* of the product; 0 if there is none */
    const Fast *body;
} Sweep;

/* In round r, a variable is the cell first[r * stride]. */
typedef struct {
    Cell *first;
    int64_t stride;
} Stream;

/* The controlled variable, its step, and how far it moves from the first round to the last. */
typedef struct {
    Place variable;
    int64_t step, travel;
} Progression;

/* False if a subscript leaves its bounds. */
ALWAYS_INLINE bool find_stream(const SweptVariable *swept, Cell *sp, Progression progression, Stream *stream)
{
    Cell *cell = place_cell(swept->place, sp);
    uint64_t index = 0, stride = 0;

    for (size_t i = 0; i < swept->rank; i++) {
        const Move *move = &swept->subscripts[i];
        bool moves = move->place == progression.variable;
        int64_t subscript;

        if (__builtin_add_overflow(place_cell(move->place, sp)->integer, move->shift, &subscript))
            return false;

        uint64_t along = dimension_index(dope_dimension(cell, i), subscript);
        uint64_t extent = dimension_extent(dope_dimension(cell, i));
        if (along >= extent || (moves && along + (uint64_t)progression.travel >= extent))
            return false;
        index = index * extent + along;
        stride = stride * extent + (moves ? (uint64_t)progression.step : 0);
    }
    *stream = (Stream){swept->rank ? cell[DOPE_ELEMENTS].address + index : cell, (int64_t)stride};
    return true;
}

ALWAYS_INLINE void run_rounds(bool multiplies, double sign, const Stream *streams, int64_t rounds)
{
    Stream d = streams[TARGET], x = streams[SOURCE];

    if (!multiplies) {
        for (int64_t r = 0; r < rounds; r++)
            d.first[r * d.stride] = x.first[r * x.stride];
        return;
    }

    Stream y = streams[LEFT_FACTOR], z = streams[RIGHT_FACTOR];
    bool accumulates = d.first == x.first && !d.stride && !x.stride;
    double sum = x.first->real;
    /* A sum stays in a register. It is stored too, because a factor may be the same variable. */
    for (int64_t r = 0; accumulates && r < rounds; r++)
        d.first->real = sum += sign * (y.first[r * y.stride].real * z.first[r * z.stride].real);
    for (int64_t r = 0; !accumulates && r < rounds; r++)
        d.first[r * d.stride].real =
            x.first[r * x.stride].real + sign * (y.first[r * y.stride].real * z.first[r * z.stride].real);
}

/* Under a limit, the assignment and the end of the round are a step each. False if too few are left. */
static bool take_steps(Machine *machine, uint64_t rounds)
{
    if (!machine->limits.steps)
        return true;
    if (machine->steps_left / 2 < rounds)
        return false;
    machine->steps_left -= 2 * rounds;
    return true;
}

/* The loop has passed its first test. The successor is the node that counts, which then ends the loop. */
static FORM(run_sweep)
{
    const Sweep *sweep = node->sweep;
    const Fast *count = node->next;
    Cell *variable = place_cell(count->count.variable, sp);
    int64_t step = shifted_value(count, &count->count.new_step, sp).integer, distance;
    int64_t limit = shifted_value(count, &count->count.limit, sp).integer;

    if (!step || __builtin_sub_overflow(limit, variable->integer, &distance) || distance == INT64_MIN)
        return poll_and_go_on(sweep->body, sp, 0, fuel, real);

    int64_t steps = step == 1 ? distance : distance / step;
    Progression progression = {count->count.variable, step, steps * step};
    bool multiplies = sweep->sign != 0;
    Stream streams[SWEPT_VARIABLES] = {0};
    for (size_t i = 0; i < (multiplies ? SWEPT_VARIABLES : LEFT_FACTOR); i++) {
        if (steps < SHORTEST_SWEEP - 1 || !find_stream(&sweep->variables[i], sp, progression, &streams[i]))
            return poll_and_go_on(sweep->body, sp, 0, fuel, real);
    }
    if (!take_steps(node->origin.machine, (uint64_t)steps + 1))
        return poll_and_go_on(sweep->body, sp, 0, fuel, real);
    run_rounds(multiplies, sweep->sign, streams, steps + 1);
    variable->integer += progression.travel;
    return poll_and_go_on(count, sp, 0, steps < LONG_SWEEP ? fuel : 1, real);
}

/* Building */

typedef struct {
    Sweep sweep;
    size_t count;   /* of its variables so far */
    Place variable; /* the controlled one */
    bool moves;     /* some subscript counts with it, so the size of an array limits the rounds */
} Plan;

static bool add_variable(Plan *plan, const Term *term)
{
    SweptVariable *swept = &plan->sweep.variables[plan->count++];

    *swept = (SweptVariable){term->place, .rank = term->count};
    if (term_is_place(term))
        return !places_may_be_equal(term->place, plan->variable);
    if (!term_is_direct_element(term))
        return false;
    for (size_t i = 0; i < term->count; i++) {
        Move *subscript = &swept->subscripts[i];

        if (!term_is_shifted(term->operands[i], subscript))
            return false;
        if (subscript->place == plan->variable)
            plan->moves = true;
        else if (places_may_be_equal(subscript->place, plan->variable))
            return false;
    }
    return true;
}

/* It is exact to read x + y as x + y × 1, and y × z as -0 + y × z. */
static bool add_value(Translator *translator, Plan *plan, const Term *value)
{
    bool adds = term_is(value, do_real_add), subtracts = term_is(value, do_real_subtract);
    const Term *source = value->operands[0], *product = value->operands[1];

    if (term_is(value, do_real_multiply)) {
        source = term_constant(translator, TYPE_REAL, (Cell){.real = -0.0});
        product = value;
    } else if (adds && term_is(source, do_real_multiply)) {
        source = product;
        product = value->operands[0];
    } else if (!adds && !subtracts) {
        return add_variable(plan, value);
    }
    plan->sweep.sign = subtracts ? -1 : 1;
    if (!add_variable(plan, source))
        return false;
    if (term_is(product, do_real_multiply))
        return add_variable(plan, product->operands[0]) && add_variable(plan, product->operands[1]);
    return add_variable(plan, product) &&
           add_variable(plan, term_constant(translator, TYPE_REAL, (Cell){.real = 1}));
}

/* The target is an element or a real, so the assignment changes no subscript, step or limit. */
static bool add_assignment(Translator *translator, Plan *plan, const CheckedStmt *stmt)
{
    if (stmt->kind != CHECKED_ASSIGN || stmt->assign.targets.count != 1)
        return false;

    Type type = known_type(translator, stmt->assign.targets.items[0]);
    if ((!type_is_arithmetic(type) && type != TYPE_BOOLEAN) ||
        type != known_type(translator, stmt->assign.value))
        return false;
    begin_statement(translator, &stmt->point);

    const Term *target = lower(translator, stmt->assign.targets.items[0]);
    return target->is_variable && (target->kind == TERM_ELEMENT || type == TYPE_REAL) &&
           add_variable(plan, target) && add_value(translator, plan, lower(translator, stmt->assign.value));
}

const Fast *sweep_before(Translator *translator, const CheckedStmt *loop, const Fast *count, const Fast *body)
{
    const CheckedStmt *stmt = without_brackets(loop->loop.body);
    Plan plan = {.sweep.body = body, .variable = count->count.variable};

    /* A block would clear its variables in each round. */
    if (!stmt || stmt->point.scope->block != loop->point.scope->block ||
        places_may_be_equal(count->count.limit.place, plan.variable) ||
        places_may_be_equal(count->count.new_step.place, plan.variable) ||
        !add_assignment(translator, &plan, stmt) || !plan.moves)
        return body;

    Sweep *sweep = NEW(translator->arena, Sweep);
    Fast *node = branch_before(translator, run_sweep, "sweep", &loop->point, count);
    may_branch_to(node, body);
    *sweep = plan.sweep;
    node->sweep = sweep;
    return node;
}
