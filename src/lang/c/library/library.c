/* What all the functions share, and the headers that have little else but types. */
#include "lang/c/library/library.h"

#include <string.h>

#include "lang/streams.h"
#include "platform/platform.h"

CLibraryState *c_state(const PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;

    if (!machine->language_state) {
        Arena arena = {.memory = machine->memory};
        CLibraryState *state = NEW(&arena, CLibraryState);

        *state = (CLibraryState){.arena = arena,
                                 .format.arena = &state->arena,
                                 .scratch.arena = &state->arena,
                                 .seed = machine->random_state,
                                 .start = platform_processor_seconds()};
        machine->language_state = state;
    }
    return machine->language_state;
}

const DataType *c_scalar_type(const PrimitiveCall *call, DataKind kind, int32_t size)
{
#define SCALAR(its_kind, text, bytes, least, most) \
    [bytes] = {                                    \
        .kind = (its_kind),                        \
        .name = (text),                            \
        .size = (bytes),                           \
        .alignment = (bytes),                      \
        .low = (least),                            \
        .high = (most),                            \
        .has_pointers = (its_kind) == DATA_POINTER \
    }
    static const DataType integers[] = {SCALAR(DATA_INTEGER, "char", 1, INT8_MIN, INT8_MAX),
                                        SCALAR(DATA_INTEGER, "short", 2, INT16_MIN, INT16_MAX),
                                        SCALAR(DATA_INTEGER, "int", 4, INT32_MIN, INT32_MAX),
                                        SCALAR(DATA_INTEGER, "long long", 8, INT64_MIN, INT64_MAX)};
    static const DataType reals[] = {SCALAR(DATA_REAL, "float", 4, 0, 0),
                                     SCALAR(DATA_REAL, "double", 8, 0, 0)};
    static const DataType pointers[] = {SCALAR(DATA_POINTER, "void *", 4, 0, 0),
                                        SCALAR(DATA_POINTER, "void *", 8, 0, 0)};

    size = size ? size : call->origin->point->scope->procedure->model->word;
    return kind == DATA_POINTER ? &pointers[size] : kind == DATA_REAL ? &reals[size] : &integers[size];
}

Cell c_taken_as(const PrimitiveCall *call, Cell value, const DataType *given, DataKind wanted)
{
    if (datatype_is_aggregate(given) || (given->kind == DATA_REAL) != (wanted == DATA_REAL))
        bytes_mistake(user_of(call), "the library needs %s here, but the actual has the type '%s'",
                      wanted == DATA_REAL      ? _("a double")
                      : wanted == DATA_POINTER ? _("a pointer")
                                               : _("an integer"),
                      datatype_name(given));
    if (given->kind == DATA_POINTER || datatype_is_aggregate(given))
        return wanted == DATA_POINTER ? value : (Cell){.integer = (int64_t)pointer_bits(value.integer)};
    return wanted == DATA_POINTER ? (Cell){.integer = pointer_plus(0, value.integer)} : value;
}

static Cell actual(const PrimitiveCall *call, size_t index, DataKind wanted)
{
    if (index >= operand_count(call))
        fault(call->origin, call->sp, "this call gives a function of the library too few actuals");
    return c_taken_as(call, call->operands[index], operand_type(call, index), wanted);
}

int64_t integer_actual(const PrimitiveCall *call, size_t index)
{
    return actual(call, index, DATA_INTEGER).integer;
}

double real_actual(const PrimitiveCall *call, size_t index)
{
    return actual(call, index, DATA_REAL).real;
}

BytePointer pointer_actual(const PrimitiveCall *call, size_t index)
{
    return actual(call, index, DATA_POINTER).integer;
}

String string_actual(const PrimitiveCall *call, size_t index)
{
    return bytes_until(user_of(call), pointer_actual(call, index), 0, UINT64_MAX);
}

uint8_t c_byte_at(const PrimitiveCall *call, BytePointer start, uint64_t offset)
{
    fault_if_interrupted(call->origin, call->sp);
    return *bytes_to_read(user_of(call), pointer_plus(start, (int64_t)offset), 1);
}

void c_put_bytes(const PrimitiveCall *call, BytePointer start, uint64_t offset, String bytes)
{
    if (bytes.length)
        memmove(bytes_to_write(user_of(call), pointer_plus(start, (int64_t)offset), bytes.length),
                bytes.bytes, bytes.length);
}

void c_put_string(const PrimitiveCall *call, BytePointer start, uint64_t offset, String bytes)
{
    uint8_t *to = bytes_to_write(user_of(call), pointer_plus(start, (int64_t)offset), bytes.length + 1);

    if (bytes.length)
        memmove(to, bytes.bytes, bytes.length);
    to[bytes.length] = 0;
}

void c_put_integer(const PrimitiveCall *call, BytePointer to, int32_t size, int64_t value)
{
    bytes_assign(user_of(call), to, c_scalar_type(call, DATA_INTEGER, size), (Cell){.integer = value});
}

void c_return_text(PrimitiveCall *call, const char *text)
{
    enum { ROOM = 128 };
    CLibraryState *state = c_state(call);

    if (!state->text)
        state->text = bytes_of_library(user_of(call), "text", ROOM);
    c_put_string(call, state->text, 0, (String){text, strnlen(text, ROOM - 1)});
    call->result.integer = state->text;
}

static void show(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;
    Arena *arena = machine->diags->arena;
    const char *line = arena_format(
        arena, "%s\n", bytes_value_text(arena, machine, operand_type(call, 0), call->operands[0]));

    stream_put(call->origin, call->sp, CHANNEL_OUTPUT, string_of(line));
}

static void missing(PrimitiveCall *call)
{
    fault(call->origin, call->sp, "this function has no body");
}

const Primitive c_show = {"printf", show, .shows_entry = true}, c_missing = {.name = "?", .run = missing};

static void assertion_failed(PrimitiveCall *call)
{
    fault(call->origin, call->sp, "the assertion '%s' is false",
          arena_excerpt(call->origin->machine->diags->arena, string_actual(call, 0), 200));
}

static const CLibraryEntry assertions[] = {
    C_FUNCTION("__assertion_failed", "void (const char *)", assertion_failed), C_END};
static const CLibraryEntry stdarg[] = {C_TYPE("va_list", "void *"), C_END};
static const CLibraryEntry stddef[] = {C_TYPE("size_t", "unsigned long"), C_TYPE("ptrdiff_t", "long"), C_END};

#define INTEGERS(name, type) C_TYPE(name, "signed " type), C_TYPE("u" name, "unsigned " type)
#define INTEGERS_64(called)                                         \
    {{.name = (called)}, "long", "long long"},                      \
    {                                                               \
        {.name = "u" called}, "unsigned long", "unsigned long long" \
    }

static const CLibraryEntry stdint[] = {
    INTEGERS("int8_t", "char"),       INTEGERS("int16_t", "short"),       INTEGERS("int32_t", "int"),
    INTEGERS("int_least8_t", "char"), INTEGERS("int_least16_t", "short"), INTEGERS("int_least32_t", "int"),
    INTEGERS("int_fast8_t", "char"),  INTEGERS("int_fast16_t", "long"),   INTEGERS("int_fast32_t", "long"),
    INTEGERS_64("int64_t"),           INTEGERS_64("int_least64_t"),       INTEGERS_64("int_fast64_t"),
    INTEGERS_64("intmax_t"),          INTEGERS("intptr_t", "long"),       C_END};

const CLibraryEntry *c_library(CHeader header)
{
    static const CLibraryEntry *const lists[HEADER_COUNT] = {
        [HEADER_STDDEF] = stddef,     [HEADER_STDIO] = c_stdio, [HEADER_STDLIB] = c_stdlib,
        [HEADER_STRING] = c_string,   [HEADER_CTYPE] = c_ctype, [HEADER_MATH] = c_math,
        [HEADER_ASSERT] = assertions, [HEADER_STDINT] = stdint, [HEADER_STDARG] = stdarg,
        [HEADER_TIME] = c_time};

    return lists[header];
}
