/* bytes.h: the checked tree of a language whose storage is a memory of bytes.
 *
 * Such a language sets SourceLanguage.has_bytes. Its checker uses checker.h and the functions here. Sizes and
 * offsets count bytes, and every expression that has a value has a DataType.
 *
 * The unit. Its main procedure declares the statics and the functions. Its body gives the statics their first
 * values, in implicit statements, and then calls the first function. No picture shows a frame for it.
 *
 * Variables are CHECKED_VARIABLE, _FIELD, _INDEX, _DEREFERENCE and _STRING. The base of a CHECKED_INDEX is an
 * array or a pointer, and its subscript has any integer type. An array is never a value: take its address.
 * A CHECKED_SEQUENCE whose value is a variable is a variable too; so is a field of any record.
 *
 * Operators. The operands of a CHECKED_BINARY are evaluated from the left, and both have one type: an integer
 * of 4 or 8 bytes, a real of 4 or 8 bytes, or a pointer. The right operand of a shift has any integer type.
 *
 *     + - *, OP_NEGATE            signed overflow is a fault; unsigned numbers wrap
 *     OP_QUOTIENT, OP_REMAINDER   on integers. OP_DIVIDE is on reals, and follows IEEE 754.
 *     OP_BIT_*, OP_SHIFT_*        a shift to the right keeps the sign. ~x is x OP_BIT_XOR a constant.
 *     relations                   give 0 or 1, in any integer type. !x is x OP_EQUAL 0.
 *     pointer + or - integer      the pointer stands on the left, and the integer counts elements
 *     pointer - pointer           gives the number of elements between them
 *     CHECKED_CONVERT             from any scalar to any scalar; without a DataType it drops any value
 *     CHECKED_CONDITIONAL         also for && and ||. A condition, there or in a statement, is any scalar.
 *
 * An integer constant holds its true value, so it is never negative in an unsigned type of 4 bytes or less.
 * A pointer constant is an address. An array of variable length has the kind DATA_OPEN_ARRAY.
 *
 * Statements. CHECKED_BLOCK, _IF, _LOOP, _BREAK, _CONTINUE, _RETURN, _CASE and _GOTO keep their meaning. A
 * switch is a CHECKED_CASE whose arms and `otherwise` are implicit jumps to labels in the statement after it.
 * Its `break` is a jump too. The labels of the case rise as signed numbers. Any jump may enter and leave
 * blocks. A function gives its result by a store into Procedure.result. All stores and calls are expressions,
 * and stand in a CHECKED_PROCEDURE_STATEMENT. */
#ifndef PROGRAM_BYTES_H
#define PROGRAM_BYTES_H

#include "program/checker.h"

/* The addresses that are fixed before the run. The stack grows down from STACK_END. */
enum { CODE_START = 0x10000, FUNCTION_BYTES = 16, HEAP_END = 1 << 30 };
#define STACK_END INT64_C(0x7fff0000)

/* What a program is loaded with. From low to high:
 *
 *     | code | literals | initialised statics | zeroed statics | heap ...
 */
typedef struct ProgramImage {
    SymbolList functions;     /* each has the address CODE_START + FUNCTION_BYTES * its place here */
    CheckedExprList literals; /* in order of appearance */
    SymbolList statics;       /* in order of address, once the unit is checked */
    SymbolList labels;
    bool casts_to_pointers; /* the text makes a pointer of an integer other than 0 */
    /* A return address is `returns` plus the place of the call in the text. */
    int32_t returns, literals_start, initialised_start, zeroed_start, heap_start;
} ProgramImage;

/* Whether only its name can reach this variable of a frame. A program that makes pointers of integers may
 * reach any variable, as the books do to show where each one lies. */
static inline bool variable_is_private(const ProgramImage *image, const Symbol *variable)
{
    return (variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_FORMAL) &&
           !datatype_is_aggregate(variable->datatype) && !variable->is_addressed && !image->casts_to_pointers;
}

/* Types. Each is new and has no name. An integer of 8 bytes without a sign has -1 as its `high`. */

/* `kind` is one of the four ordinal kinds. */
DataType *bytes_integer(Checker *checker, DataKind kind, int32_t size, bool is_signed);
DataType *bytes_real(Checker *checker, int32_t size);
/* The target is NULL for a pointer to nothing in particular, and a DATA_PROCEDURE for a function. */
DataType *bytes_pointer(Checker *checker, const DataType *target);
/* The count is 0 if it is not known. A size that reaches DATA_SIZE_LIMIT must be refused. */
DataType *bytes_array(Checker *checker, const DataType *element, int64_t count);
/* `size_in` is a temporary of an integer type. The checker stores the size of the whole array there. */
DataType *bytes_variable_array(Checker *checker, const DataType *element, const Symbol *size_in);
/* Completes a DATA_RECORD whose members have their names, spans and types, and whose `is_union` is set. */
void bytes_lay_out_record(DataType *record);

static inline const DataModel *checker_model(const Checker *checker)
{
    return checker->unit->main->model;
}

static inline bool datatype_is_signed(const DataType *type)
{
    return type->low < 0;
}

static inline bool bytes_have_mode(Mode mode)
{
    return mode != MODE_RESULT && mode != MODE_NEED && mode != MODE_MACRO;
}

/* Declarations */

/* In place of checker_allocate, once for each variable. A static has STORAGE_OWN. It lies among the zeroed
 * ones if it `starts_at_zero`; the others start at zero too. Until its procedure is closed, or for a static
 * until checker_finish, its DataType and that flag may still change. */
void give_bytes(Checker *checker, Symbol *variable);
/* Once for each function that is called or whose address is taken. By the end of the unit, the symbol has a
 * `procedure` or a `primitive`. The function of a call with a wrong number of actuals need not be refused. */
void give_code(Checker *checker, Symbol *function);
/* A label is in no scope, so its name hides nothing. */
Symbol *new_label(Checker *checker, Identifier identifier);
/* Puts the label before a statement of the current scope. */
void place_label(Checker *checker, Symbol *label, CheckedStmt *stmt);
CheckedStmt *new_jump(Checker *checker, const Symbol *label, Span span);

/* Expressions */

/* `type` is an array. The bytes, which are copied, lack the zero at the end. */
CheckedExpr *new_literal(Checker *checker, String bytes, const DataType *type, Span span);
/* `type` is any pointer. The operand is a variable, or the CHECKED_WHOLE_NAME of a function. */
CheckedExpr *new_address(Checker *checker, CheckedExpr *variable, const DataType *type, Span span);
/* Finds the target, evaluates the value, which has the target's type, stores it and gives it. */
CheckedExpr *new_store(Checker *checker, CheckedExpr *target, CheckedExpr *value, Span span);
/* The same for x += 1 and x++. The first thing that `value` evaluates is new_old_value of the target. */
CheckedExpr *new_update(Checker *checker, CheckedExpr *target, CheckedExpr *value, bool gives_old_value,
                        Span span);
CheckedExpr *new_old_value(Checker *checker, const CheckedExpr *target);
/* In x += f(), the call comes before x is read, because it may change x. Such an update has the call as a
 * third operand, and its `value` has this in place of the call. */
CheckedExpr *new_amount(Checker *checker, const CheckedExpr *amount);
/* Fills the variable with these bytes, as far as they fit, and the rest of it with zeros. It has no value. */
CheckedExpr *new_fill(Checker *checker, CheckedExpr *variable, String bytes, Span span);
/* Gives an array of variable length its elements, after its size has been stored. It has no value. */
CheckedExpr *new_elements(Checker *checker, CheckedExpr *array, Span span);
/* The callee is the CHECKED_WHOLE_NAME of a function, or a pointer. The actuals are evaluated from the right,
 * and have been converted. The callee's formals choose the modes. `result` is NULL if there is none. */
CheckedExpr *new_call(Checker *checker, CheckedExpr *callee, CheckedExprList actuals, const DataType *result,
                      Span span);
/* A pointer to the actuals that follow the formals of the running function. */
CheckedExpr *new_further_actuals(Checker *checker, const DataType *pointer, Span span);
/* `list` is a variable that holds such a pointer. Gives the actual there, and moves the pointer past it. */
CheckedExpr *new_next_actual(Checker *checker, CheckedExpr *list, const DataType *type, Span span);

static inline bool expr_is_formal_by_name(const CheckedExpr *expr)
{
    const Symbol *symbol = expr->kind == CHECKED_VARIABLE ? expr->named.use.symbol : NULL;

    return symbol && symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_NAME;
}

/* Whether it is a variable, or a field of one, that can be found twice without any effect. */
bool expr_is_plain_variable(const CheckedExpr *expr);

/* The primitives that those functions use. They have no `run`: the builder knows each of them. */
extern const Primitive bytes_store, bytes_update, bytes_update_after, bytes_old_value, bytes_amount,
    bytes_fill, bytes_elements, bytes_further_actuals, bytes_next_actual;

/* Layout; checker.h calls these */

/* Sets up the unit's model and image, and refuses the options that mean nothing for bytes. */
void bytes_start(Checker *checker);
/* The frame, from high addresses to low ones. The offsets count from fp:
 *
 *     void f(int x, char c) { int a[10]; double y; }
 *
 *     +12 c | +8 x | +4 return address | 0 control link | -40 a | -48 y | temporaries | variable arrays
 *
 * Procedure.first is the offset of the lowest fixed byte, and `length` reaches up to the last formal. */
void layout_frame(Procedure *procedure);
void layout_image(Checker *checker);

/* The bytes that it takes on the stack, which are whole words. */
int32_t actual_bytes(const DataModel *model, const DataType *type);
int32_t formal_bytes(const DataModel *model, const Symbol *formal);
/* The bytes of a variable in its frame. An array of variable length has only a pointer there. */
int32_t variable_bytes(const DataModel *model, const DataType *type);

static inline int64_t aligned_up(int64_t offset, int64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

#endif
