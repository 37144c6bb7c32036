/* time.h (C99 7.23). */
#include <string.h>
#include <time.h>

#include "lang/c/library/library.h"
#include "platform/platform.h"

/* In the order of the program's struct tm. */
static const size_t members[] = {
    offsetof(struct tm, tm_sec),  offsetof(struct tm, tm_min),  offsetof(struct tm, tm_hour),
    offsetof(struct tm, tm_mday), offsetof(struct tm, tm_mon),  offsetof(struct tm, tm_year),
    offsetof(struct tm, tm_wday), offsetof(struct tm, tm_yday), offsetof(struct tm, tm_isdst)};

enum { MEMBER_SIZE = 4, TIME_SIZE = COUNT_OF(members) * MEMBER_SIZE };

/* A program need not assign the members that a function does not use. */
static struct tm load_parts(const PrimitiveCall *call, BytePointer from)
{
    const uint8_t *bytes = bytes_to_copy(user_of(call), from, TIME_SIZE);
    struct tm parts = {0};

    for (size_t i = 0; i < COUNT_OF(members); i++)
        memcpy((char *)&parts + members[i], bytes + i * MEMBER_SIZE, MEMBER_SIZE);
    return parts;
}

static void store_parts(const PrimitiveCall *call, BytePointer to, const struct tm *parts)
{
    for (size_t i = 0; i < COUNT_OF(members); i++)
        c_put_bytes(call, to, i * MEMBER_SIZE, (String){(const char *)parts + members[i], MEMBER_SIZE});
}

static int64_t now(const PrimitiveCall *call)
{
    int64_t seconds = time(NULL);

    if (pointer_actual(call, 0))
        c_put_integer(call, pointer_actual(call, 0), 0, seconds);
    return seconds;
}

static int64_t processor_time(const PrimitiveCall *call)
{
    double start = c_state(call)->start;

    return (int64_t)((platform_processor_seconds() - start) * 1e6);
}

static int64_t join_parts(const PrimitiveCall *call)
{
    struct tm parts = load_parts(call, pointer_actual(call, 0));
    int64_t seconds = mktime(&parts);

    store_parts(call, pointer_actual(call, 0), &parts);
    return seconds;
}

static BytePointer split(const PrimitiveCall *call, struct tm *(*function)(const time_t *, struct tm *))
{
    CLibraryState *state = c_state(call);
    time_t seconds =
        (time_t)bytes_load(user_of(call), pointer_actual(call, 0), c_scalar_type(call, DATA_INTEGER, 0))
            .integer;
    struct tm parts;

    if (!function(&seconds, &parts))
        return 0;
    if (!state->broken_time)
        state->broken_time = bytes_of_library(user_of(call), "struct tm", TIME_SIZE);
    store_parts(call, state->broken_time, &parts);
    return state->broken_time;
}

/* As strftime. The host gets one conversion at a time, and only a known one with members that are in their
 * ranges. */
static int64_t format_time(const PrimitiveCall *call, BytePointer to, uint64_t room, String written,
                           BytePointer from)
{
    static const char letters[] = "aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%";
    Text *copy = &c_state(call)->format; /* the result may overwrite the format */
    uint64_t done = 0;
    struct tm parts = load_parts(call, from);

    if ((unsigned)parts.tm_mon > 11 || (unsigned)parts.tm_wday > 6 || (unsigned)parts.tm_yday > 365)
        fault(call->origin, call->sp, "the month or a day in this struct tm is outside its range");
    text_truncate(copy, 0);
    text_add_bytes(copy, written.bytes, written.length);
    for (const char *format = text_chars(copy); *format && done < room; format++) {
        const char *letter = *format == '%' && format[1] ? strchr(letters, format[1]) : NULL;
        char piece[64] = {*format};
        size_t length = 1;

        if (letter) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
            length = strftime(piece, sizeof piece, (char[]){'%', *letter, '\0'}, &parts);
#pragma GCC diagnostic pop
            format++;
        }
        if (done + length < room)
            c_put_bytes(call, to, done, (String){piece, length});
        done += length;
        fault_if_interrupted(call->origin, call->sp);
    }
    if (done >= room)
        return 0;
    c_put_string(call, to, done, (String){0});
    return (int64_t)done;
}

static BytePointer describe(PrimitiveCall *call, BytePointer parts)
{
    c_return_text(call, "");
    format_time(call, call->result.integer, UINT64_MAX, string_of("%a %b %e %T %Y\n"), parts);
    return call->result.integer;
}

static void run_difftime(PrimitiveCall *call)
{
    call->result.real = (double)integer_actual(call, 0) - (double)integer_actual(call, 1);
}

/* clang-format off */
#define FUNCTIONS(X)                                                                            \
    X(time, "time_t (time_t *)", now(call))                                                     \
    X(clock, "clock_t (void)", processor_time(call))                                            \
    X(mktime, "time_t (struct tm *)", join_parts(call))                                         \
    X(localtime, "struct tm *(const time_t *)", split(call, localtime_r))                       \
    X(gmtime, "struct tm *(const time_t *)", split(call, gmtime_r))                             \
    X(strftime, "size_t (char *, size_t, const char *, const struct tm *)",                     \
      format_time(call, pointer_actual(call, 0), size_actual(call, 1), string_actual(call, 2),  \
                  pointer_actual(call, 3)))                                                     \
    X(asctime, "char *(const struct tm *)", describe(call, pointer_actual(call, 0)))            \
    X(ctime, "char *(const time_t *)", describe(call, split(call, localtime_r)))
/* clang-format on */

FUNCTIONS(C_DEFINE)

const CLibraryEntry c_time[] = {
    C_TYPE("time_t", "long"), C_TYPE("clock_t", "long"),
    C_TYPE("struct tm",
           "struct { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst; }"),
    C_FUNCTION("difftime", "double (time_t, time_t)", run_difftime), FUNCTIONS(C_ROW) C_END};
