#include "eval/bytes/call_back.h"

static int64_t given_pointer(const Node *node, Cell *sp)
{
    (void)sp;
    return node->constant.integer;
}

void call_back_prepare(CallBack *back, User user, BytePointer function, const DataType *type, size_t count)
{
    static const DataType integer = {.kind = DATA_INTEGER, .size = 4, .low = INT32_MIN, .high = INT32_MAX};
    ByteMemory *memory = user.origin->machine->bytes;
    const Symbol *symbol = function_at(memory, pointer_bits(function));
    const Procedure *callee = symbol ? symbol->procedure : NULL;

    back->sp = user.sp;
    back->function =
        (Node){.as.integer = given_pointer, .origin = *user.origin, .constant.integer = function};
    back->operand = (CheckedExpr){.type = TYPE_POINTER, .datatype = type, .point = *user.origin->point};
    back->call = (CallNode){
        .node = {.as.integer = run_call, .origin = *user.origin},
        .memory = memory,
        .routine = callee ? &memory->routines[callee->index] : NULL,
        .callee = callee ? NULL : &back->function,
        .actuals = back->codes,
        .count = count,
        .is_used = callee && callee->result,
        .as_primitive = {.kind = CHECKED_PRIMITIVE, .datatype = &integer, .point = *user.origin->point}};
    back->call.as_primitive.primitive.operands = (CheckedExprList){back->operands, count, count};
    for (size_t i = 0; i < count; i++) {
        back->values[i] = back->function;
        back->actuals[i] = byte_actual(memory->model, user.origin->point, type);
        back->actuals[i].value = &back->values[i];
        back->codes[i] = &back->actuals[i].code;
        back->operands[i] = &back->operand;
        back->call.bytes += back->actuals[i].bytes;
    }
    if (callee && memory->direct_call)
        back->call.node.as.integer = memory->direct_call(&back->call);
}

int32_t call_back(CallBack *back, BytePointer first, BytePointer second)
{
    back->values[0].constant.integer = first;
    back->values[1].constant.integer = second;
    return (int32_t)eval_integer(&back->call.node, back->sp);
}
