/* library.h: the types and functions of the built-in headers.
 *
 * A program is not trusted. A function reaches its memory only through machine/bytes/access.h. It takes its
 * actuals through the functions here, because a call without a prototype may give it anything. */
#ifndef C_LIBRARY_H
#define C_LIBRARY_H

#include "eval/primitive.h"
#include "lang/c/syntax/headers.h"
#include "machine/bytes/access.h"

/* A function or, if it has nothing to run, a type. */
typedef struct {
    Primitive primitive;
    const char *type;            /* as a cast would write it */
    const char *type_of_32_bits; /* in its place where a long has 4 bytes, or NULL */
} CLibraryEntry;

#define C_FUNCTION(called, has_type, runs)                    \
    {                                                         \
        {.name = (called), .run = (runs)}, .type = (has_type) \
    }
#define C_TYPE(called, is_type)               \
    {                                         \
        {.name = (called)}, .type = (is_type) \
    }

#define C_END C_TYPE(NULL, NULL)

/* A function that gives an integer or a pointer can be listed once, as its name, its type and its result. The
 * first macro then makes its code, and the second its row. */
#define C_DEFINE(name, type, value)             \
    static void run_##name(PrimitiveCall *call) \
    {                                           \
        call->result.integer = (value);         \
    }
#define C_ROW(name, type, value) C_FUNCTION(#name, type, run_##name),

/* Each list ends with C_END. */
extern const CLibraryEntry c_stdio[], c_stdlib[], c_string[], c_ctype[], c_math[], c_time[];
/* NULL for a header that has only macros. */
const CLibraryEntry *c_library(CHeader header);

/* The first prints an expression that is typed at a stop. The second stands for a function without a body. */
extern const Primitive c_show, c_missing;

/* What the functions remember between calls. */
typedef struct {
    Arena arena;
    Text format, scratch;
    struct CStreams *streams;
    int error; /* the host's errno, for perror */
    BytePointer rest_of_tokens;
    BytePointer broken_time, text; /* what localtime and asctime give */
    VECTOR(BytePointer) exit_handlers;
    size_t sorting_bytes;
    uint64_t seed;
    double start; /* of the processor's clock */
} CLibraryState;

CLibraryState *c_state(const PrimitiveCall *call);

static inline User user_of(const PrimitiveCall *call)
{
    return (User){call->origin, call->sp};
}

/* A pointer, or an integer or a real of this size. The size 0 stands for that of a pointer. */
const DataType *c_scalar_type(const PrimitiveCall *call, DataKind kind, int32_t size);
/* A value of the type `given`, for a function that needs the kind `wanted`. */
Cell c_taken_as(const PrimitiveCall *call, Cell value, const DataType *given, DataKind wanted);

int64_t integer_actual(const PrimitiveCall *call, size_t index);
double real_actual(const PrimitiveCall *call, size_t index);
BytePointer pointer_actual(const PrimitiveCall *call, size_t index);
/* A zero follows its bytes. They are the program's own, so a store may change them. */
String string_actual(const PrimitiveCall *call, size_t index);

static inline uint64_t size_actual(const PrimitiveCall *call, size_t index)
{
    return (uint64_t)integer_actual(call, index);
}

uint8_t c_byte_at(const PrimitiveCall *call, BytePointer start, uint64_t offset);
void c_put_bytes(const PrimitiveCall *call, BytePointer start, uint64_t offset, String bytes);
/* The same with a zero after them. */
void c_put_string(const PrimitiveCall *call, BytePointer start, uint64_t offset, String bytes);
void c_put_integer(const PrimitiveCall *call, BytePointer to, int32_t size, int64_t value);
/* Gives the program a copy of a short text, which lasts until the next one. */
void c_return_text(PrimitiveCall *call, const char *text);

#endif
