/* stdlib.h (C99 7.20). */
#include <stdlib.h>
#include <string.h>

#include "eval/bytes/call_back.h"
#include "lang/c/library/library.h"

/* Numbers */

/* Stores the place where the number ends, if the second actual asks for it. */
static void give_end(const PrimitiveCall *call, ptrdiff_t length)
{
    if (operand_count(call) > 1 && pointer_actual(call, 1))
        bytes_assign(user_of(call), pointer_actual(call, 1), c_scalar_type(call, DATA_POINTER, 0),
                     (Cell){.integer = pointer_plus(pointer_actual(call, 0), length)});
}

/* A number that is too large becomes the nearest that fits in `size` bytes. */
static int64_t read_integer(const PrimitiveCall *call, int32_t size, bool is_signed)
{
    const DataType *type = c_scalar_type(call, DATA_INTEGER, size);
    const char *text = string_actual(call, 0).bytes;
    int64_t base = operand_count(call) > 2 ? integer_actual(call, 2) : 10;
    char *end = (char *)text;

    if (base < 0 || base == 1 || base > 36)
        fault(call->origin, call->sp, "the base of a number must be 0, or from 2 to 36");

    int64_t value = is_signed ? strtoll(text, &end, (int)base) : (int64_t)strtoull(text, &end, (int)base);
    give_end(call, end - text);
    if (!is_signed)
        return type->size == 4 && (value > UINT32_MAX || value < -(int64_t)UINT32_MAX) ? UINT32_MAX : value;
    return value > type->high ? type->high : value < type->low ? type->low : value;
}

static void read_real(PrimitiveCall *call, bool is_float)
{
    const char *text = string_actual(call, 0).bytes;
    char *end;

    call->result.real = is_float ? strtof(text, &end) : strtod(text, &end);
    give_end(call, end - text);
}

static void run_strtod(PrimitiveCall *call)
{
    read_real(call, false);
}

static void run_strtof(PrimitiveCall *call)
{
    read_real(call, true);
}

static int64_t absolute(const PrimitiveCall *call, int32_t size)
{
    int64_t value = integer_actual(call, 0);

    if (value == c_scalar_type(call, DATA_INTEGER, size)->low)
        bytes_mistake(user_of(call), "integer overflow in '%s'", fault_quote(call->origin));
    return value < 0 ? (int64_t) - (uint64_t)value : value;
}

/* The result comes as the address of the struct to fill. */
static BytePointer divide(const PrimitiveCall *call, int32_t size)
{
    const DataType *type = c_scalar_type(call, DATA_INTEGER, size);
    int64_t left = integer_actual(call, 0), right = integer_actual(call, 1);

    if (!right)
        fault(call->origin, call->sp, "division by zero in '%s'", fault_quote(call->origin));
    if (right == -1 && left <= type->low)
        fault(call->origin, call->sp, "integer overflow in '%s'", fault_quote(call->origin));
    c_put_integer(call, call->result.integer, size, left / right);
    c_put_integer(call, pointer_plus(call->result.integer, type->size), size, left % right);
    return call->result.integer;
}

/* rand starts as after srand(1). Its numbers depend on --seed too. */
static void run_srand(PrimitiveCall *call)
{
    uint64_t seed = c_state(call)->seed;

    call->origin->machine->random_state = seed + ((uint64_t)(uint32_t)(size_actual(call, 0) - 1) << 32);
}

static int64_t random_integer(const PrimitiveCall *call)
{
    c_state(call); /* it keeps the seed */
    return (int64_t)(machine_random(call->origin->machine) >> 33);
}

/* Memory */

static BytePointer allocate_zeroed(const PrimitiveCall *call)
{
    uint64_t size;

    return __builtin_mul_overflow(size_actual(call, 0), size_actual(call, 1), &size)
               ? 0
               : bytes_allocate(user_of(call), size, true);
}

static void run_free(PrimitiveCall *call)
{
    bytes_free(user_of(call), pointer_actual(call, 0));
}

/* Searching and sorting */

/* The actuals from `first` on are the array, its length, the size of an element and the function. */
typedef struct {
    BytePointer start;
    uint64_t count, size;
    CallBack function;
} Table;

static void take_table(Table *table, const PrimitiveCall *call, size_t first)
{
    table->start = pointer_actual(call, first);
    table->count = size_actual(call, first + 1);
    table->size = size_actual(call, first + 2);
    call_back_prepare(&table->function, user_of(call), pointer_actual(call, first + 3),
                      c_scalar_type(call, DATA_POINTER, 0), 2);
}

static BytePointer element(const Table *table, uint64_t index)
{
    return pointer_plus(table->start, (int64_t)(index * table->size));
}

static BytePointer search(const PrimitiveCall *call)
{
    Table table;

    take_table(&table, call, 1);
    for (uint64_t low = 0, high = table.count; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        int32_t order = call_back(&table.function, pointer_actual(call, 0), element(&table, middle));

        if (order == 0)
            return element(&table, middle);
        low = order > 0 ? middle + 1 : low;
        high = order < 0 ? middle : high;
    }
    return 0;
}

/* Sorts the numbers of the elements, so that the function sees each element in its own place. */
static void merge_sort(Table *table, uint32_t *order, uint32_t *spare, size_t count)
{
    size_t half = count / 2, left = 0, right = half, done = 0;

    if (count < 2)
        return;
    merge_sort(table, order, spare, half);
    merge_sort(table, order + half, spare, count - half);
    while (left < half) {
        bool takes_left = right == count || call_back(&table->function, element(table, order[left]),
                                                      element(table, order[right])) <= 0;

        spare[done++] = order[takes_left ? left++ : right++];
    }
    memcpy(order, spare, done * sizeof *order);
}

/* The sort is stable, so its result is the same on every system. */
static void run_qsort(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;
    Table table;
    size_t *in_use = &c_state(call)->sorting_bytes;
    uint64_t bytes;

    take_table(&table, call, 0);
    if (table.count < 2 || !table.size)
        return;
    bytes_to_copy(user_of(call), table.start,
                  __builtin_mul_overflow(table.count, table.size, &bytes) ? UINT64_MAX : bytes);
    bytes = 2 * table.count * sizeof(uint32_t);
    if (*in_use + bytes > machine->limit)
        fault_no_room(call->origin, call->sp);
    *in_use += (size_t)bytes;

    uint32_t *order = memory_allocate(machine->memory, (size_t)bytes);
    for (uint32_t i = 0; i < table.count; i++)
        order[i] = i;
    merge_sort(&table, order, order + table.count, (size_t)table.count);
    /* Each cycle of the permutation is followed once. */
    for (uint32_t i = 0; i < table.count; i++) {
        uint32_t at = i;

        for (uint32_t next; (next = order[at]) != i; at = next) {
            bytes_swap(user_of(call), element(&table, at), element(&table, next), table.size);
            order[at] = at;
        }
        order[at] = at;
    }
    memory_free(machine->memory, order);
    *in_use -= (size_t)bytes;
}

/* The start and the end of a run */

/* The argv of main. A program gets no arguments. */
static BytePointer arguments(const PrimitiveCall *call)
{
    const DataType *pointer = c_scalar_type(call, DATA_POINTER, 0);
    String name = string_of(call->origin->point->span.source->name);
    BytePointer list = bytes_of_library(user_of(call), "argv", 2 * (uint64_t)pointer->size);
    BytePointer first = bytes_of_library(user_of(call), "argv[0]", name.length + 1);

    c_put_string(call, first, 0, name);
    bytes_assign(user_of(call), list, pointer, (Cell){.integer = first});
    return list;
}

static int add_exit_handler(const PrimitiveCall *call)
{
    enum { MOST_HANDLERS = 32 };
    CLibraryState *state = c_state(call);

    if (state->exit_handlers.count == MOST_HANDLERS)
        return -1;
    PUSH(&state->arena, state->exit_handlers, pointer_actual(call, 0));
    return 0;
}

static void stop(PrimitiveCall *call)
{
    call->origin->machine->exit_status = (uint8_t)integer_actual(call, 0);
    failure_throw(call->origin->machine->memory, OUTCOME_STOPPED);
}

static void run_exit(PrimitiveCall *call)
{
    CLibraryState *state = c_state(call);

    while (state->exit_handlers.count) {
        CallBack handler;

        call_back_prepare(&handler, user_of(call), state->exit_handlers.items[--state->exit_handlers.count],
                          NULL, 0);
        call_back(&handler, 0, 0);
    }
    stop(call);
}

static void run_abort(PrimitiveCall *call)
{
    fault(call->origin, call->sp, "the program has called abort");
}

/* The environment is empty, so that a program cannot read that of the person who runs it. */
static BytePointer find_variable(const PrimitiveCall *call)
{
    string_actual(call, 0);
    return 0;
}

/* clang-format off */
#define FUNCTIONS(X)                                                                                      \
    X(strtol, "long (const char *, char **, int)", read_integer(call, 0, true))                           \
    X(strtoll, "long long (const char *, char **, int)", read_integer(call, 8, true))                     \
    X(strtoul, "unsigned long (const char *, char **, int)", read_integer(call, 0, false))                \
    X(strtoull, "unsigned long long (const char *, char **, int)", read_integer(call, 8, false))          \
    X(abs, "int (int)", absolute(call, 4))                                                                \
    X(labs, "long (long)", absolute(call, 0))                                                             \
    X(llabs, "long long (long long)", absolute(call, 8))                                                  \
    X(div, "div_t (int, int)", divide(call, 4))                                                           \
    X(ldiv, "ldiv_t (long, long)", divide(call, 0))                                                       \
    X(lldiv, "lldiv_t (long long, long long)", divide(call, 8))                                           \
    X(rand, "int (void)", random_integer(call))                                                           \
    X(malloc, "void *(size_t)", bytes_allocate(user_of(call), size_actual(call, 0), false))               \
    X(calloc, "void *(size_t, size_t)", allocate_zeroed(call))                                            \
    X(realloc, "void *(void *, size_t)",                                                                  \
      bytes_reallocate(user_of(call), pointer_actual(call, 0), size_actual(call, 1)))                     \
    X(bsearch, "void *(const void *, const void *, size_t, size_t, int (*)(const void *, const void *))", \
      search(call))                                                                                       \
    X(atexit, "int (void (*)(void))", add_exit_handler(call))                                             \
    X(getenv, "char *(const char *)", find_variable(call))                                                \
    X(__arguments, "char **(void)", arguments(call))
/* clang-format on */

FUNCTIONS(C_DEFINE)

const CLibraryEntry c_stdlib[] = {
    C_TYPE("div_t", "struct { int quot, rem; }"),
    C_TYPE("ldiv_t", "struct { long quot, rem; }"),
    C_TYPE("lldiv_t", "struct { long long quot, rem; }"),
    C_FUNCTION("atoi", "int (const char *)", run_strtol),
    C_FUNCTION("atol", "long (const char *)", run_strtol),
    C_FUNCTION("atoll", "long long (const char *)", run_strtoll),
    C_FUNCTION("atof", "double (const char *)", run_strtod),
    C_FUNCTION("strtod", "double (const char *, char **)", run_strtod),
    C_FUNCTION("strtof", "float (const char *, char **)", run_strtof),
    C_FUNCTION("srand", "void (unsigned)", run_srand),
    C_FUNCTION("free", "void (void *)", run_free),
    C_FUNCTION("qsort", "void (void *, size_t, size_t, int (*)(const void *, const void *))", run_qsort),
    C_FUNCTION("exit", "void (int)", run_exit),
    C_FUNCTION("_Exit", "void (int)", stop),
    C_FUNCTION("abort", "void (void)", run_abort),
    FUNCTIONS(C_ROW) C_END};
