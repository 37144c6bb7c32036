/* string.h and ctype.h (C99 7.21, 7.4). A search reads no further than it must, one checked byte at a time.
 */
#include <ctype.h>
#include <string.h>

#include "lang/c/library/library.h"

static BytePointer copy_bytes(const PrimitiveCall *call)
{
    bytes_copy(user_of(call), pointer_actual(call, 0), pointer_actual(call, 1), size_actual(call, 2));
    return pointer_actual(call, 0);
}

static BytePointer set_bytes(const PrimitiveCall *call, BytePointer start, int byte, uint64_t size)
{
    if (size)
        memset(bytes_to_write(user_of(call), start, size), byte, (size_t)size);
    return start;
}

static int compare_bytes(const PrimitiveCall *call)
{
    uint64_t size = size_actual(call, 2);
    const uint8_t *first = bytes_to_copy(user_of(call), pointer_actual(call, 0), size);
    const uint8_t *second = bytes_to_copy(user_of(call), pointer_actual(call, 1), size);

    for (uint64_t i = 0; i < size; i++) {
        if (first[i] != second[i])
            return first[i] - second[i];
    }
    return 0;
}

static BytePointer find_byte(const PrimitiveCall *call)
{
    BytePointer start = pointer_actual(call, 0);
    size_t before =
        bytes_until(user_of(call), start, (uint8_t)integer_actual(call, 1), size_actual(call, 2)).length;

    return before < size_actual(call, 2) ? pointer_plus(start, (int64_t)before) : 0;
}

/* Copies at most `most` characters of the second actual, and a zero, to this offset of the first. */
static BytePointer copy_string(const PrimitiveCall *call, uint64_t offset, uint64_t most)
{
    c_put_string(call, pointer_actual(call, 0), offset,
                 bytes_until(user_of(call), pointer_actual(call, 1), 0, most));
    return pointer_actual(call, 0);
}

static BytePointer copy_padded(const PrimitiveCall *call)
{
    BytePointer to = pointer_actual(call, 0);
    String from = bytes_until(user_of(call), pointer_actual(call, 1), 0, size_actual(call, 2));

    c_put_bytes(call, to, 0, from);
    set_bytes(call, pointer_plus(to, (int64_t)from.length), 0, size_actual(call, 2) - from.length);
    return to;
}

static int64_t transform(const PrimitiveCall *call)
{
    size_t length = string_actual(call, 1).length;

    if (length < size_actual(call, 2))
        copy_string(call, 0, length);
    return (int64_t)length;
}

static BytePointer duplicate(const PrimitiveCall *call)
{
    String original = string_actual(call, 0);
    BytePointer copy = bytes_allocate(user_of(call), original.length + 1, false);

    if (copy)
        c_put_string(call, copy, 0, original);
    return copy;
}

static int compare_strings(const PrimitiveCall *call, uint64_t most)
{
    BytePointer first = pointer_actual(call, 0), second = pointer_actual(call, 1);

    for (uint64_t i = 0; i < most; i++) {
        int one = c_byte_at(call, first, i), other = c_byte_at(call, second, i);

        if (one != other || !one)
            return one - other;
    }
    return 0;
}

/* The pointer after the characters that are in the set or, if not `is_in`, after those that are not. */
static BytePointer skip(const PrimitiveCall *call, BytePointer at, String set, bool is_in)
{
    bool is_member[UINT8_MAX + 1] = {0};

    for (size_t i = 0; i < set.length; i++)
        is_member[(uint8_t)set.bytes[i]] = true;
    for (uint8_t byte; (byte = c_byte_at(call, at, 0)) && is_member[byte] == is_in;)
        at = pointer_plus(at, 1);
    return at;
}

static int64_t span(const PrimitiveCall *call, bool is_in)
{
    BytePointer start = pointer_actual(call, 0);

    return (int64_t)(pointer_bits(skip(call, start, string_actual(call, 1), is_in)) - pointer_bits(start));
}

static BytePointer find_any(const PrimitiveCall *call, String set)
{
    BytePointer at = skip(call, pointer_actual(call, 0), set, false);

    return memchr(set.bytes, c_byte_at(call, at, 0), set.length) ? at : 0;
}

/* `found` lies in the first actual, or is NULL. */
static BytePointer place_of(const PrimitiveCall *call, const char *found)
{
    return found ? pointer_plus(pointer_actual(call, 0), found - string_actual(call, 0).bytes) : 0;
}

static BytePointer next_token(const PrimitiveCall *call)
{
    BytePointer *rest = &c_state(call)->rest_of_tokens,
                start = pointer_actual(call, 0) ? pointer_actual(call, 0) : *rest;
    String separators = string_actual(call, 1);

    *rest = 0;
    if (!start || !c_byte_at(call, start = skip(call, start, separators, true), 0))
        return 0;

    BytePointer end = skip(call, start, separators, false);
    if (c_byte_at(call, end, 0)) {
        c_put_string(call, end, 0, (String){0});
        *rest = pointer_plus(end, 1);
    }
    return start;
}

static void run_strerror(PrimitiveCall *call)
{
    c_return_text(call, system_error_text((int)integer_actual(call, 0)));
}

/* clang-format off */
#define FUNCTIONS(X)                                                                                          \
    X(memmove, "void *(void *, const void *, size_t)", copy_bytes(call))                                      \
    X(memset, "void *(void *, int, size_t)",                                                                  \
      set_bytes(call, pointer_actual(call, 0), (int)integer_actual(call, 1), size_actual(call, 2)))           \
    X(memcmp, "int (const void *, const void *, size_t)", compare_bytes(call))                                \
    X(memchr, "void *(const void *, int, size_t)", find_byte(call))                                           \
    X(strlen, "size_t (const char *)", (int64_t)string_actual(call, 0).length)                                \
    X(strcpy, "char *(char *, const char *)", copy_string(call, 0, UINT64_MAX))                               \
    X(strncpy, "char *(char *, const char *, size_t)", copy_padded(call))                                     \
    X(strcat, "char *(char *, const char *)", copy_string(call, string_actual(call, 0).length, UINT64_MAX))   \
    X(strncat, "char *(char *, const char *, size_t)",                                                        \
      copy_string(call, string_actual(call, 0).length, size_actual(call, 2)))                                 \
    X(strxfrm, "size_t (char *, const char *, size_t)", transform(call))                                      \
    X(strdup, "char *(const char *)", duplicate(call))                                                        \
    X(strcmp, "int (const char *, const char *)", compare_strings(call, UINT64_MAX))                          \
    X(strncmp, "int (const char *, const char *, size_t)", compare_strings(call, size_actual(call, 2)))       \
    X(strspn, "size_t (const char *, const char *)", span(call, true))                                        \
    X(strcspn, "size_t (const char *, const char *)", span(call, false))                                      \
    X(strpbrk, "char *(const char *, const char *)", find_any(call, string_actual(call, 1)))                  \
    X(strchr, "char *(const char *, int)", find_any(call, (String){&(char){(char)integer_actual(call, 1)}, 1})) \
    X(strrchr, "char *(const char *, int)",                                                                   \
      place_of(call, strrchr(string_actual(call, 0).bytes, (char)integer_actual(call, 1))))                   \
    X(strstr, "char *(const char *, const char *)",                                                           \
      place_of(call, strstr(string_actual(call, 0).bytes, string_actual(call, 1).bytes)))                     \
    X(strtok, "char *(char *, const char *)", next_token(call))
/* clang-format on */

FUNCTIONS(C_DEFINE)

const CLibraryEntry c_string[] = {C_FUNCTION("memcpy", "void *(void *, const void *, size_t)", run_memmove),
                                  C_FUNCTION("strcoll", "int (const char *, const char *)", run_strcmp),
                                  C_FUNCTION("strerror", "char *(int)", run_strerror),
                                  FUNCTIONS(C_ROW) C_END};

/* Only ASCII has letters, digits and the like. */
static bool is_of_class(const PrimitiveCall *call, int (*test)(int))
{
    return size_actual(call, 0) < 0x80 && test((int)integer_actual(call, 0));
}

#define CLASS(X, name) X(name, "int (int)", is_of_class(call, name))
/* clang-format off */
#define CHARACTER_FUNCTIONS(X)                                                                    \
    CLASS(X, isalnum)  CLASS(X, isalpha)  CLASS(X, isblank)  CLASS(X, iscntrl)  CLASS(X, isdigit) \
    CLASS(X, isgraph)  CLASS(X, islower)  CLASS(X, isprint)  CLASS(X, ispunct)  CLASS(X, isspace) \
    CLASS(X, isupper)  CLASS(X, isxdigit)                                                         \
    X(tolower, "int (int)", integer_actual(call, 0) + (is_of_class(call, isupper) ? 'a' - 'A' : 0)) \
    X(toupper, "int (int)", integer_actual(call, 0) - (is_of_class(call, islower) ? 'a' - 'A' : 0))
/* clang-format on */

CHARACTER_FUNCTIONS(C_DEFINE)

const CLibraryEntry c_ctype[] = {CHARACTER_FUNCTIONS(C_ROW) C_END};
