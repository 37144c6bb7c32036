/* Sets, as bits in cells. */
#include <inttypes.h>
#include <string.h>

#include "lang/pascal/library/library.h"

static Interval member_at(const PrimitiveCall *call, size_t operand)
{
    int64_t low = call->operands[operand].integer, high = call->operands[operand + 1].integer;

    return (Interval){low, high == ONE_MEMBER ? low : high};
}

static void set_of(PrimitiveCall *call)
{
    Cell *set = call->result.address;

    memset(set, 0, SET_CELLS * sizeof *set);
    for (size_t i = 0; i < operand_count(call); i += 2) {
        Interval range = member_at(call, i);

        if (range.low <= range.high && (range.low < 0 || range.high > PASCAL_LARGEST_MEMBER)) {
            pascal_refuse(call, "%" PRId64 " cannot be in a set, whose members are 0 to 255",
                          range.low < 0 ? range.low : range.high);
            return;
        }
        for (int64_t member = range.low; member <= range.high; member++)
            set_add_member(set, member);
    }
}

static void is_among(PrimitiveCall *call)
{
    int64_t value = call->operands[0].integer;

    call->result.integer = false;
    for (size_t i = 1; i < operand_count(call); i += 2)
        call->result.integer |= member_at(call, i).low <= value && value <= member_at(call, i).high;
}

static void is_in(PrimitiveCall *call)
{
    call->result.integer = set_has_member(call->operands[1].address, call->operands[0].integer);
}

/* The members of the result. For a relation, they are the members that make it false. */
static int64_t combine(Operator op, int64_t left, int64_t right)
{
    if (op == OP_ADD || op == OP_MULTIPLY)
        return op == OP_ADD ? left | right : left & right;
    if (op == OP_SUBTRACT || op == OP_NOT_GREATER)
        return left & ~right;
    return op == OP_NOT_LESS ? right & ~left : left ^ right;
}

static void set_operation(PrimitiveCall *call)
{
    const Cell *left = call->operands[0].address, *right = call->operands[1].address;
    Operator op = (Operator)call->operands[2].integer;
    int64_t any = 0;

    for (size_t i = 0; i < SET_CELLS; i++) {
        int64_t members = combine(op, left[i].integer, right[i].integer);

        any |= members;
        if (!operator_is_relation(op))
            call->result.address[i].integer = members;
    }
    if (operator_is_relation(op))
        call->result.integer = (any != 0) == (op == OP_NOT_EQUAL);
}

static void narrow_set(PrimitiveCall *call)
{
    const Cell *set = call->operands[0].address;
    const DataType *type = call->expr->datatype;

    memcpy(call->result.address, set, SET_CELLS * sizeof *set);
    for (size_t i = 0; i < SET_CELLS; i++) {
        int64_t strays = set[i].integer & set_forbidden_members(type, i);

        if (strays) {
            pascal_refuse(call, "this set has the member number %" PRId64 ", which the type %s cannot hold",
                          (int64_t)i * SET_CELL_BITS + __builtin_ctzll((uint64_t)strays), type->name);
            return;
        }
    }
}

const PascalRoutine pascal_set_of = KNOWN("set of", FROM_ISO, NULL, 0, set_of, NULL, INTRINSIC_SET_OF);
const PascalRoutine pascal_is_among = KNOWN("in", FROM_ISO, NULL, 0, is_among, NULL, INTRINSIC_AMONG);
const PascalRoutine pascal_is_in = KNOWN("in", FROM_ISO, NULL, 0, is_in, NULL, INTRINSIC_IN);
const PascalRoutine pascal_set_operation =
    KNOWN("set operation", FROM_ISO, NULL, 0, set_operation, NULL, INTRINSIC_SET_OPERATION);
const PascalRoutine pascal_narrow_set =
    KNOWN("check set", FROM_ISO, NULL, 0, narrow_set, NULL, INTRINSIC_NARROW_SET);
