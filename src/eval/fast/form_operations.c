/* The forms of the operations that are rarer, or take so long that a shape would save little. */
#include <stdlib.h>

#include "eval/fast/shapes.h"
#include "eval/places.h"
#include "machine/bytes/access.h"
#include "machine/sets.h"

/* Numbers. Each `try` function says whether it has failed. */

ALWAYS_INLINE bool try_quotient(int64_t a, int64_t b, int64_t *quotient)
{
    if (UNLIKELY(b <= 0) && (b == 0 || (b == -1 && a == INT64_MIN)))
        return true;
    *quotient = a / b;
    return false;
}

ALWAYS_INLINE bool try_remainder(int64_t a, int64_t b, int64_t *remainder)
{
    if (try_quotient(a, b, remainder))
        return true;
    *remainder = a - *remainder * b;
    return false;
}

#define SURELY(value, result) ((value) = (result), false)
#define UNLESS(fails, value, result) ((fails) || SURELY(value, result))
#define AS_PLAIN(name, a, b, value) SURELY(value, name(&node->origin, sp, a, b))

#define TRY_real_divide(a, b, value) UNLESS((b) == 0, value, (a) / (b))
#define TRY_integer_quotient(a, b, value) try_quotient(a, b, &(value))
#define TRY_written_remainder(a, b, value) try_remainder(a, b, &(value))
#define TRY_integer_remainder(a, b, value) (try_remainder(a, b, &(value)) && UNLESS((b) == 0, value, 0))
#define TRY_integer_modulo(a, b, value) \
    UNLESS((b) <= 0 || try_remainder(a, b, &(value)), value, (value) < 0 ? (value) + (b) : (value))
#define TRY_integer_and(...) AS_PLAIN(integer_and, __VA_ARGS__)
#define TRY_integer_or(...) AS_PLAIN(integer_or, __VA_ARGS__)
#define TRY_integer_xor(...) AS_PLAIN(integer_xor, __VA_ARGS__)
#define TRY_integer_shift_left(...) AS_PLAIN(integer_shift_left, __VA_ARGS__)
#define TRY_integer_shift_right(...) AS_PLAIN(integer_shift_right, __VA_ARGS__)
#define TRY_integer_power(...) AS_PLAIN(integer_power, __VA_ARGS__)
#define TRY_real_power(...) AS_PLAIN(real_power, __VA_ARGS__)
#define TRY_real_power_whole(...) AS_PLAIN(real_power_whole, __VA_ARGS__)

#define IN_DOMAIN(function, x, value, result) UNLESS(!real_is_in_domain(function, x), value, result)

#define TRY_widen(x, value) SURELY(value, (double)(x))
#define TRY_real_round(x, value) UNLESS(!real_fits_integer(x), value, real_round(&node->origin, sp, x))
#define TRY_real_floor(x, value) UNLESS(!real_fits_integer(x), value, real_floor(&node->origin, sp, x))
#define TRY_real_sign(x, value) SURELY(value, real_sign(x))
#define TRY_integer_abs(x, value) UNLESS((x) == INT64_MIN, value, llabs(x))
#define TRY_integer_square(x, value) __builtin_mul_overflow(x, x, &(value))
#define TRY_real_negate(x, value) SURELY(value, -(x))
#define TRY_real_abs(x, value) SURELY(value, fabs(x))
#define TRY_real_square(x, value) SURELY(value, (x) * (x))
#define TRY_real_sqrt(x, value) IN_DOMAIN(INTRINSIC_SQRT, x, value, sqrt(x))
#define TRY_real_sin(x, value) SURELY(value, sin(x))
#define TRY_real_cos(x, value) SURELY(value, cos(x))
#define TRY_real_arctan(x, value) SURELY(value, atan(x))
#define TRY_real_ln(x, value) IN_DOMAIN(INTRINSIC_LN, x, value, log(x))
#define TRY_real_exp(x, value) IN_DOMAIN(INTRINSIC_EXP, x, value, exp(x))
#define TRY_wrap(x, value) SURELY(value, datatype_wrapped(node->detail.datatype, x))

/* The numbers and pointers of a memory of bytes. */

#define WRAPPING(a, sign, b, value) \
    SURELY(value, (int64_t)((uint64_t)(a)sign(uint64_t)(b)) & node->detail.mask)

#define TRY_wrapping_add(a, b, value) WRAPPING(a, +, b, value)
#define TRY_wrapping_subtract(a, b, value) WRAPPING(a, -, b, value)
#define TRY_wrapping_multiply(a, b, value) WRAPPING(a, *, b, value)
#define TRY_wrapping_shift_left(a, b, value) WRAPPING(a, <<, b, value)
#define TRY_signed_shift_right(a, b, value) SURELY(value, (a) >> (b))
#define TRY_short_remainder(a, b, value) (((a) == INT32_MIN && (b) == -1) || try_remainder(a, b, &(value)))
#define TRY_unsigned_quotient(a, b, value) UNLESS((b) == 0, value, (int64_t)((uint64_t)(a) / (uint64_t)(b)))
#define TRY_unsigned_remainder(a, b, value) UNLESS((b) == 0, value, (int64_t)((uint64_t)(a) % (uint64_t)(b)))
#define TRY_pointer_add(a, b, value) \
    SURELY(value, pointer_plus(a, (int64_t)((uint64_t)(b) * (uint64_t)node->detail.size)))
#define TRY_real_ratio(a, b, value) SURELY(value, (a) / (b))
#define TRY_real_truncate(x, value) UNLESS(!((x) >= -0x1p63 && (x) < 0x1p63), value, (int64_t)(x))
#define TRY_real_narrow(x, value) SURELY(value, (float)(x))
/* Their operand has no meaning. */
#define TRY_plain_integer(x, value) SURELY(value, eval_integer(node->detail.plain, sp))
#define TRY_plain_real(x, value) SURELY(value, (Cell){.integer = eval_integer(node->detail.plain, sp)}.real)

#define HOLDS_unsigned_less(a, b) ((uint64_t)(a) < (uint64_t)(b))
#define HOLDS_pointer_less(a, b) (pointer_bits(a) < pointer_bits(b))
#define HOLDS_pointer_equal(a, b) (pointer_bits(a) == pointer_bits(b))

/* The body of a function that stands in place of its call has taken so many steps; see inline.c. */
ALWAYS_INLINE bool try_steps(const Fast *node)
{
    Machine *machine = node->origin.machine;

    if (machine->steps_left < node->detail.steps)
        return true;
    machine->steps_left -= node->detail.steps;
    return false;
}

#define TRY_integer_steps(x, value) UNLESS(try_steps(node), value, x)
#define TRY_real_steps TRY_integer_steps

/* Variables. An operand that is a variable comes as its address. Each function gives NULL if it fails. */

ALWAYS_INLINE Cell *cells_at(int64_t address)
{
    return (Cell){.integer = address}.address;
}

ALWAYS_INLINE Cell *element_among(Elements elements, const DataType *array, int64_t subscript)
{
    uint64_t along = (uint64_t)subscript - (uint64_t)elements.low;

    return along < (uint64_t)elements.count && elements.first
               ? elements.first + along * (uint64_t)array->element->size
               : NULL;
}

ALWAYS_INLINE Elements fixed_elements(const DataType *array, Cell *first)
{
    return (Elements){first, array->low, array->high - array->low + 1};
}

/* As places.c does, but only for a variant part that is not strict. */
static Cell *change_to_arm(Machine *machine, const Arm *arm, Cell *record, bool assigns)
{
    if (arm->part->outer && !change_to_arm(machine, arm->part->outer, record, assigns))
        return NULL;

    const Arm *active = data_active_arm(arm->part, record);
    if (active == arm)
        return record;
    if (!assigns && active && !variant_keeps_bytes(active, arm))
        return NULL;
    data_change_arm(machine, arm->part, arm, record);
    return record;
}

ALWAYS_INLINE Cell *enter_arm(const Fast *node, Cell *record, bool assigns)
{
    const Arm *arm = node->detail.arm;

    if (LIKELY(record[arm->part->offset].integer == arm->number && !arm->part->outer))
        return record;
    return change_to_arm(node->origin.machine, arm, record, assigns);
}

ALWAYS_INLINE Cell *copy_variable(const Fast *node, const Cell *from, Cell *to)
{
    const DataType *type = node->detail.datatype;

    if (type->kind == DATA_STRING || type->has_handles || type->size > 2 * SET_CELLS) {
        data_copy(node->origin.machine, type, to, from);
    } else {
        /* Volatile keeps the compiler from calling memmove for a few cells. */
        for (int32_t i = 0; i < type->size; i++)
            ((volatile Cell *)to)[i].integer = from[i].integer;
    }
    return to;
}

ALWAYS_INLINE Cell *start_formal(const Fast *node, const Cell *from, Cell *to)
{
    data_start_as_copy(node->origin.machine, node->detail.datatype, to, from, 1);
    return to;
}

ALWAYS_INLINE int64_t length_of(const Fast *node, const Cell *cells)
{
    const DataType *type = node->detail.datatype;

    return type->kind == DATA_STRING ? (int64_t)data_string_length(type, cells)
                                     : data_elements(node->origin.machine, type, cells).count;
}

/* A full string drops the character. */
ALWAYS_INLINE Cell *append(const DataType *type, Cell *string, int64_t character)
{
    int64_t length = (int64_t)data_string_length(type, string);

    if (length < type->high)
        string[++length].integer = character;
    string->integer = length;
    return string;
}

ALWAYS_INLINE Cell *change_member(const Fast *node, Cell *set, int64_t member, bool adds)
{
    const int64_t *forbidden = node->detail.forbidden;

    if ((uint64_t)member >= SET_MEMBERS)
        return NULL;

    Cell *cell = &set[member / SET_CELL_BITS];
    int64_t bit = set_bit(member);
    if (forbidden) {
        int64_t strays = bit & forbidden[member / SET_CELL_BITS];

        for (size_t i = 0; i < SET_CELLS; i++)
            strays |= set[i].integer & forbidden[i];
        if (strays)
            return NULL;
    }
    cell->integer = adds ? cell->integer | bit : cell->integer & ~bit;
    return set;
}

#define FOUND(value, cell) (((value) = address_value(cell)) == 0)
#define MACHINE node->origin.machine
#define DATATYPE node->detail.datatype

#define TRY_index_fixed(array, subscript, value) \
    FOUND(value, element_among(fixed_elements(DATATYPE, cells_at(array)), DATATYPE, subscript))
#define TRY_index_any(array, subscript, value) \
    FOUND(value, element_among(data_elements(MACHINE, DATATYPE, cells_at(array)), DATATYPE, subscript))
#define TRY_copy_data(from, to, value) FOUND(value, copy_variable(node, cells_at(from), cells_at(to)))
#define TRY_copy_to_formal(from, to, value) FOUND(value, start_formal(node, cells_at(from), cells_at(to)))
#define TRY_append(string, character, value) FOUND(value, append(DATATYPE, cells_at(string), character))
#define TRY_has_member(set, member, value) SURELY(value, set_has_member(cells_at(set), member))
#define TRY_add_member(set, member, value) FOUND(value, change_member(node, cells_at(set), member, true))
#define TRY_remove_member(set, member, value) FOUND(value, change_member(node, cells_at(set), member, false))

#define TRY_is_unassigned(x, value) \
    SURELY(value, data_is_unassigned(MACHINE, DATATYPE, &(Cell){.integer = (x)}))
#define TRY_length(x, value) SURELY(value, length_of(node, cells_at(x)))
#define TRY_check_object(x, value) UNLESS(!heap_key_fits(&MACHINE->heap, x), value, x)
#define TRY_dereference(x, value) FOUND(value, pointer_target(MACHINE, x, DATATYPE->size))
#define TRY_read_arm(x, value) FOUND(value, enter_arm(node, cells_at(x), false))
#define TRY_assign_arm(x, value) FOUND(value, enter_arm(node, cells_at(x), true))

#define OTHER_OPERANDS(X, ...) \
    X(place, place, __VA_ARGS__) X(place, accumulator, __VA_ARGS__) COMPUTED_RIGHT(X, __VA_ARGS__)
#define OTHER_CHOICES(X, ...) EACH_DESTINATION(OTHER_OPERANDS, X, __VA_ARGS__)
#define OTHER_FORMS(...) DEFINE_FORMS(OTHER_CHOICES, NO_CHOICES, OPERATION, __VA_ARGS__)

OTHER_OPERATIONS(OTHER_FORMS)

#define ADDRESS_BRANCH(right_shape, left_shape, destination, name, ...)                        \
    SHAPED_FORM(name##_##left_shape##_##right_shape##_##destination)                           \
    {                                                                                          \
        int64_t left = LEFT_##left_shape(integer);                                             \
                                                                                               \
        return branch(node, sp, HOLDS_##name(left, FETCH_##right_shape(integer)), fuel, real); \
    }
#define ADDRESS_CHOICES(X, ...) OTHER_OPERANDS(X, onward, __VA_ARGS__)
#define ADDRESS_FORMS(...) DEFINE_FORMS(ADDRESS_CHOICES, NO_CHOICES, ADDRESS_BRANCH, __VA_ARGS__)

ADDRESS_RELATIONS(ADDRESS_FORMS)

#define FUNCTION(shape, no_left, destination, name, left_type, operand_type, type)  \
    SHAPED_FORM(name##_##no_left##_##shape##_##destination)                         \
    {                                                                               \
        operand_type##_number operand = FETCH_##shape(operand_type);                \
        type##_number value;                                                        \
                                                                                    \
        if (TRY_##name(operand, value))                                             \
            return fast_fail(node, sp, (Cell){0}, (Cell){.operand_type = operand}); \
        return GIVE_##type(value, destination);                                     \
    }

#define FUNCTION_OPERANDS(X, ...) X(place, place, __VA_ARGS__) X(accumulator, place, __VA_ARGS__)
#define FUNCTION_CHOICES(X, ...) EACH_DESTINATION(FUNCTION_OPERANDS, X, __VA_ARGS__)
#define FUNCTION_FORMS(...) DEFINE_FORMS(FUNCTION_CHOICES, NO_CHOICES, FUNCTION, __VA_ARGS__)

FUNCTIONS(FUNCTION_FORMS)
