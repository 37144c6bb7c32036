/* call_back.h: how a library function, such as qsort, calls a function of the program or of the library. */
#ifndef EVAL_BYTES_CALL_BACK_H
#define EVAL_BYTES_CALL_BACK_H

#include "eval/bytes/calls.h"

enum { MOST_ACTUALS_BACK = 2 };

/* The nodes of one call. They point to each other, so it may not be moved. */
typedef struct {
    CallNode call;
    Cell *sp;
    Node function, values[MOST_ACTUALS_BACK];
    ByteActual actuals[MOST_ACTUALS_BACK];
    const ClosureCode *codes[MOST_ACTUALS_BACK];
    CheckedExpr operand, *operands[MOST_ACTUALS_BACK];
} CallBack;

/* The actuals are all pointers of this type. */
void call_back_prepare(CallBack *back, User user, BytePointer function, const DataType *type, size_t count);
/* Gives the result as an int. It may fault, and the function may free memory. */
int32_t call_back(CallBack *back, BytePointer first, BytePointer second);

#endif
