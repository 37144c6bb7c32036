/* The forms of copies, functions, powers and elements, and the fault of any operation. */
#include <stdlib.h>

#include "eval/fast/operands.h"
#include "machine/fault.h"
#include "machine/heap/object.h"

void fast_fail(const Fast *node, Cell *sp, Cell left, Cell right)
{
    const EventOrigin *origin = &node->origin;

    if (node->source)
        fast_replay(node, sp, node->source);
    switch (node->operation) {
    case do_integer_add: fault_overflow(origin, sp, left.integer, "+", right.integer);
    case do_integer_subtract: fault_overflow(origin, sp, left.integer, "-", right.integer);
    case do_integer_multiply: fault_overflow(origin, sp, left.integer, "*", right.integer);
    case do_integer_quotient: integer_quotient(origin, sp, left.integer, right.integer); break;
    case do_real_divide: fault_division(origin, sp);
    case do_integer_abs: integer_abs(origin, sp, left.integer); break;
    case do_real_round:
    case do_real_floor: fault_no_integer(origin, sp, left.real);
    case do_real_sqrt: fault_domain(origin, sp, INTRINSIC_SQRT, left.real);
    case do_real_ln: fault_domain(origin, sp, INTRINSIC_LN, left.real);
    case do_real_exp: fault_domain(origin, sp, INTRINSIC_EXP, left.real);
    case do_check_object:
    case do_attribute: fault_reference(origin, sp, left.integer);
    default: break;
    }
    abort();
}

ALWAYS_INLINE bool is_outside_domain(const Fast *node, Operation operation, Cell x)
{
    if (operation == do_check_object)
        return !heap_key_fits(&node->origin.machine->heap, x.integer);
    if (operation == do_real_round || operation == do_real_floor)
        return !real_fits_integer(x.real);
    return (operation == do_integer_abs && x.integer == INT64_MIN) ||
           (operation == do_real_sqrt && !real_is_in_domain(INTRINSIC_SQRT, x.real)) ||
           (operation == do_real_ln && !real_is_in_domain(INTRINSIC_LN, x.real)) ||
           (operation == do_real_exp && !real_is_in_domain(INTRINSIC_EXP, x.real));
}

#define APPLY_integer_copy(x) (x)
#define APPLY_real_copy(x) (x)
#define APPLY_integer_relay(x) (x)
#define APPLY_real_relay(x) (x)
#define APPLY_check_object(x) (x)
#define APPLY_widen(x) (double)(x)
#define APPLY_real_round(x) real_round(&node->origin, sp, x)
#define APPLY_real_floor(x) real_floor(&node->origin, sp, x)
#define APPLY_real_sign real_sign
#define APPLY_integer_abs llabs
#define APPLY_real_negate(x) (-(x))
#define APPLY_real_abs fabs
#define APPLY_real_sqrt sqrt
#define APPLY_real_sin sin
#define APPLY_real_cos cos
#define APPLY_real_arctan atan
#define APPLY_real_ln log
#define APPLY_real_exp exp

#define FUNCTION(shape, unused, destination, name, type, result)                        \
    static Result name##_##shape##_##unused##_##destination(const Fast *node, Cell *sp) \
    {                                                                                   \
        Cell *cell = FIND_##destination;                                                \
        type##_number operand = FETCH_##shape(node->left, type);                        \
                                                                                        \
        if (is_outside_domain(node, do_##name, (Cell){.type = operand}))                \
            fast_fail(node, sp, (Cell){.type = operand}, (Cell){0});                    \
                                                                                        \
        result##_number value = APPLY_##name(operand);                                  \
        if (STORE_##destination(result, value) && do_##name != do_integer_relay &&      \
            do_##name != do_real_relay)                                                 \
            return fast_proceed(node->next, sp);                                        \
        return (Result){.result = value};                                               \
    }

#define ENTRY(left, right, destination, name, ...) \
    [left##_shape][right##_shape][destination##_shape] = name##_##left##_##right##_##destination,

#define FUNCTION_SHAPES(X, ...) OPERANDS(X, place, result, __VA_ARGS__) OPERANDS(X, place, place, __VA_ARGS__)
#define COPY_SHAPES(X, ...)                 \
    FUNCTION_SHAPES(X, __VA_ARGS__)         \
    OPERANDS(X, place, vector, __VA_ARGS__) \
    OPERANDS(X, place, matrix, __VA_ARGS__) OPERANDS(X, place, node, __VA_ARGS__)

#define FUNCTION_FORMS(name, type, result)        \
    FUNCTION_SHAPES(FUNCTION, name, type, result) \
    static FormTable name##_forms = {FUNCTION_SHAPES(ENTRY, name, type)};
#define COPY_FORMS(name, type, result)        \
    COPY_SHAPES(FUNCTION, name, type, result) \
    static FormTable name##_forms = {COPY_SHAPES(ENTRY, name, type)};

FUNCTIONS(FUNCTION_FORMS)
COPIES(COPY_FORMS)

#define POWER(name, base_type, exponent_type)                                                                \
    static Result fast_##name(const Fast *node, Cell *sp)                                                    \
    {                                                                                                        \
        base_type##_number base = FETCH_node(node->left, base_type);                                         \
                                                                                                             \
        return (Result){.base_type = name(&node->origin, sp, base, FETCH_node(node->right, exponent_type))}; \
    }

POWER(integer_power, integer, integer)
POWER(real_power, real, real)
POWER(real_power_whole, real, integer)

static Result fast_count_thunk(const Fast *node, Cell *sp)
{
    Machine *machine = node->origin.machine;

    if (!machine->thunks_left || !--machine->thunks_left)
        fault_no_steps(&node->origin, sp);
    return fast_run(node->left.node, sp);
}

#define RARE_FORMS(name, type, result) \
    static FormTable name##_forms = {[node_shape][node_shape][result_shape] = fast_##name};

RARE_OPERATIONS(RARE_FORMS)

static COLD _Noreturn void fail_element(const Fast *node, Cell *sp, const Cell *dope, size_t rank,
                                        const int64_t *subscripts)
{
    if (node->source)
        fast_replay(node, sp, node->source);
    if (dope_rank(dope) != rank)
        fault_rank(&node->origin, sp, dope, rank);
    fault_subscripts(&node->origin, sp, dope, subscripts);
}

/* It takes no address of a caller's variable, so the caller can keep its subscripts in registers. */
static COLD NEVER_INLINE _Noreturn void fail_small_element(const Fast *node, Cell *sp, const Cell *dope,
                                                           int64_t first, int64_t second)
{
    fail_element(node, sp, dope, node->operation == do_element_1 ? 1 : 2, (int64_t[]){first, second});
}

ALWAYS_INLINE Cell *attribute_cell(const Fast *node, Cell *sp, Reference object)
{
    const Heap *heap = &node->origin.machine->heap;

    if (!heap_key_fits(heap, object))
        fast_fail(node, sp, (Cell){.integer = object}, (Cell){0});
    return heap_object(heap, object) + node->offset;
}

ALWAYS_INLINE const Cell *find_dope(const Fast *node, Cell *sp)
{
    const Cell *cell = place_cell(node->place, sp);

    if (node->route == DOPE_IS_THERE)
        return cell;
    if (LIKELY(node->route == DOPE_BY_ADDRESS))
        return cell->address;
    if (node->route == DOPE_IN_OBJECT)
        return attribute_cell(node, sp, cell->integer);
    return eval_address(nodes_of(cell[CLOSURE_CODE].code)->dope, cell[CLOSURE_ENVIRONMENT].address);
}

/* An element with any subscripts, of an array whose rank may be unknown. */
ALWAYS_INLINE Cell *small_element(const Fast *node, Cell *sp, size_t rank, int64_t first, int64_t second)
{
    const Cell *dope = find_dope(node, sp);

    if (dope_rank(dope) != rank)
        fail_small_element(node, sp, dope, first, second);

    uint64_t index = dimension_index(dope_dimension(dope, 0), first);
    if (index >= dimension_extent(dope_dimension(dope, 0)))
        fail_small_element(node, sp, dope, first, second);
    if (rank == 2) {
        uint64_t column = dimension_index(dope_dimension(dope, 1), second);

        if (column >= dimension_extent(dope_dimension(dope, 1)))
            fail_small_element(node, sp, dope, first, second);
        index = index * dimension_extent(dope_dimension(dope, 1)) + column;
    }
    return dope[DOPE_ELEMENTS].address + index;
}

#define GIVE_result cell_result(cell)
#define GIVE_address ((Result){.address = cell})
#define GIVE_place (*place_cell(node->target.place, sp) = *cell, fast_proceed(node->next, sp))

#define ELEMENT(left_shape, right_shape, destination, name, rank)                                    \
    static Result name##_##left_shape##_##right_shape##_##destination(const Fast *node, Cell *sp)    \
    {                                                                                                \
        int64_t first = FETCH_##left_shape(node->left, integer);                                     \
        int64_t second = (rank) == 2 ? FETCH_##right_shape(node->right, integer) : 0;                \
        Cell *cell =                                                                                 \
            (rank) ? small_element(node, sp, rank, first, second) : attribute_cell(node, sp, first); \
                                                                                                     \
        return GIVE_##destination;                                                                   \
    }

/* An attribute is like an element of rank 0, whose one operand is the object. */
#define ELEMENT_1_SHAPES(X, name, rank)    \
    OPERANDS(X, place, result, name, rank) \
    OPERANDS(X, place, place, name, rank) OPERANDS(X, place, address, name, rank)
#define ELEMENT_2_SHAPES(X) OPERAND_PAIRS(X, result, element_2, 2) OPERAND_PAIRS(X, address, element_2, 2)

ELEMENT_1_SHAPES(ELEMENT, attribute, 0)
ELEMENT_1_SHAPES(ELEMENT, element_1, 1)
ELEMENT_2_SHAPES(ELEMENT)
static FormTable attribute_forms = {ELEMENT_1_SHAPES(ENTRY, attribute, 0)};
static FormTable element_1_forms = {ELEMENT_1_SHAPES(ENTRY, element_1, 1)};
static FormTable element_2_forms = {ELEMENT_2_SHAPES(ENTRY)};

/* Any rank up to MOST_SUBSCRIPTS. It gives the address if the node has no type. */
Result element_n(const Fast *node, Cell *sp)
{
    int64_t subscripts[MOST_SUBSCRIPTS];
    size_t rank = node->subscripts.count;
    uint64_t index = 0;

    for (size_t i = 0; i < rank; i++)
        subscripts[i] = move_value(node, &node->subscripts.items[i], sp).integer;

    const Cell *dope = find_dope(node, sp);
    if (dope_rank(dope) != rank)
        fail_element(node, sp, dope, rank, subscripts);
    for (size_t i = 0; i < rank; i++) {
        uint64_t along = dimension_index(dope_dimension(dope, i), subscripts[i]);

        if (along >= dimension_extent(dope_dimension(dope, i)))
            fail_element(node, sp, dope, rank, subscripts);
        index = index * dimension_extent(dope_dimension(dope, i)) + along;
    }

    Cell *cell = dope[DOPE_ELEMENTS].address + index;
    return node->type == TYPE_NONE ? GIVE_address : GIVE_result;
}

Result place_address(const Fast *node, Cell *sp)
{
    return (Result){.address = place_cell(node->place, sp)};
}

#define TABLE(name, type, result) [do_##name] = &name##_forms,

Form *operation_form(Operation operation, Shape left, Shape right, Shape destination)
{
    static FormTable *const tables[] = {COPIES(TABLE) FUNCTIONS(TABLE) RARE_OPERATIONS(TABLE)
                                            ELEMENTS(TABLE)};

    return tables[operation] ? (*tables[operation])[left][right][destination]
                             : binary_form(operation, left, right, destination);
}
