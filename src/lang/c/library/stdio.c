/* stdio.h (C99 7.19). Most functions have a form for stdin or stdout, which shares their code. */
#include <string.h>

#include "lang/c/library/conversion.h"

static CStream *stream_actual(const PrimitiveCall *call, size_t index)
{
    return c_stream(call, pointer_actual(call, index));
}

/* Each stands for two functions. The one whose name starts with v takes a va_list. */
#define FORMATTED(name, format, work)                                  \
    static void name##_with(PrimitiveCall *call, bool is_list)         \
    {                                                                  \
        FormatActuals actuals = format_actuals(call, format, is_list); \
                                                                       \
        call->result.integer = work;                                   \
    }                                                                  \
    static void run_##name(PrimitiveCall *call)                        \
    {                                                                  \
        name##_with(call, false);                                      \
    }                                                                  \
    static void run_v##name(PrimitiveCall *call)                       \
    {                                                                  \
        name##_with(call, true);                                       \
    }

FORMATTED(printf, 0, c_print(actuals, c_stream(call, STREAM_OUTPUT), 0, 0))
FORMATTED(fprintf, 1, c_print(actuals, stream_actual(call, 0), 0, 0))
FORMATTED(sprintf, 1, c_print(actuals, NULL, pointer_actual(call, 0), UINT64_MAX))
FORMATTED(snprintf, 2, c_print(actuals, NULL, pointer_actual(call, 0), size_actual(call, 1)))
FORMATTED(scanf, 0, c_scan(actuals, c_stream(call, STREAM_INPUT), 0))
FORMATTED(fscanf, 1, c_scan(actuals, stream_actual(call, 0), 0))
FORMATTED(sscanf, 1, c_scan(actuals, NULL, pointer_actual(call, 0)))

static int put_character(const PrimitiveCall *call, CStream *stream)
{
    char byte = (char)integer_actual(call, 0);

    return c_write(call, stream, (String){&byte, 1}) ? (uint8_t)byte : EOF;
}

static int64_t put_line(const PrimitiveCall *call)
{
    CStream *stream = c_stream(call, STREAM_OUTPUT);
    String line = string_actual(call, 0);

    return c_write(call, stream, line) && c_write(call, stream, string_of("\n")) ? (int64_t)line.length + 1
                                                                                 : EOF;
}

static BytePointer get_line(const PrimitiveCall *call, CStream *stream, int64_t room, bool keeps_end)
{
    BytePointer line = pointer_actual(call, 0);
    uint64_t length = 0;
    int byte = 0;

    while ((int64_t)length + 1 < room && byte != '\n' && (byte = c_read(call, stream)) != EOF) {
        if (byte != '\n' || keeps_end)
            c_put_bytes(call, line, length++, (String){&(char){(char)byte}, 1});
    }
    if (room <= 0 || (!length && byte == EOF))
        return 0;
    c_put_string(call, line, length, (String){0});
    return line;
}

static uint64_t bytes_of_items(const PrimitiveCall *call)
{
    uint64_t bytes;

    return __builtin_mul_overflow(size_actual(call, 1), size_actual(call, 2), &bytes) ? UINT64_MAX : bytes;
}

static int64_t read_items(const PrimitiveCall *call)
{
    CStream *stream = stream_actual(call, 3);
    BytePointer to = pointer_actual(call, 0);
    uint64_t wanted = bytes_of_items(call), done = 0;

    for (int byte; done < wanted && (byte = c_read_exactly(call, stream)) != EOF; done++)
        c_put_bytes(call, to, done, (String){&(char){(char)byte}, 1});
    return done ? (int64_t)(done / size_actual(call, 1)) : 0;
}

static int64_t write_items(const PrimitiveCall *call)
{
    uint64_t size = bytes_of_items(call);
    const char *bytes = (const char *)bytes_to_copy(user_of(call), pointer_actual(call, 0), size);

    return size && c_write(call, stream_actual(call, 3), (String){bytes, (size_t)size})
               ? integer_actual(call, 2)
               : 0;
}

static int seek(const PrimitiveCall *call)
{
    static const int origins[] = {SEEK_SET, SEEK_CUR, SEEK_END};
    uint64_t origin = size_actual(call, 2);

    return origin < COUNT_OF(origins)
               ? c_seek(call, stream_actual(call, 0), integer_actual(call, 1), origins[origin])
               : -1;
}

static int get_position(const PrimitiveCall *call)
{
    int64_t position = c_position(call, stream_actual(call, 0));

    c_put_integer(call, pointer_actual(call, 1), 0, position);
    return position < 0 ? -1 : 0;
}

static int set_position(const PrimitiveCall *call)
{
    Cell position = bytes_load(user_of(call), pointer_actual(call, 1), c_scalar_type(call, DATA_INTEGER, 0));

    return c_seek(call, stream_actual(call, 0), position.integer, SEEK_SET);
}

static void run_clearerr(PrimitiveCall *call)
{
    CStream *stream = stream_actual(call, 0);

    stream->is_at_end = stream->has_error = false;
}

static void run_rewind(PrimitiveCall *call)
{
    c_seek(call, stream_actual(call, 0), 0, SEEK_SET);
    run_clearerr(call);
}

static void run_fclose(PrimitiveCall *call)
{
    c_close(call, stream_actual(call, 0));
    call->result.integer = 0;
}

static void run_fflush(PrimitiveCall *call)
{
    if (!channels_flush(&call->origin->machine->channels))
        fault_channel(call->origin, call->sp);
    call->result.integer = 0;
}

static void run_perror(PrimitiveCall *call)
{
    CStream *stream = c_stream(call, STREAM_ERROR);
    String start = pointer_actual(call, 0) ? string_actual(call, 0) : (String){0};

    c_write(call, stream, start);
    c_write(call, stream, string_of(start.length ? ": " : ""));
    c_write(call, stream, string_of(system_error_text(c_state(call)->error)));
    c_write(call, stream, string_of("\n"));
}

/* clang-format off */
#define FUNCTIONS(X)                                                                                            \
    X(putchar, "int (int)", put_character(call, c_stream(call, STREAM_OUTPUT)))                                 \
    X(fputc, "int (int, FILE *)", put_character(call, stream_actual(call, 1)))                                  \
    X(puts, "int (const char *)", put_line(call))                                                               \
    X(fputs, "int (const char *, FILE *)", c_write(call, stream_actual(call, 1), string_actual(call, 0)) ? 1 : EOF) \
    X(getchar, "int (void)", c_read(call, c_stream(call, STREAM_INPUT)))                                        \
    X(fgetc, "int (FILE *)", c_read(call, stream_actual(call, 0)))                                              \
    X(gets, "char *(char *)", get_line(call, c_stream(call, STREAM_INPUT), INT64_MAX, false))                   \
    X(fgets, "char *(char *, int, FILE *)", get_line(call, stream_actual(call, 2), integer_actual(call, 1), true)) \
    X(ungetc, "int (int, FILE *)",                                                                              \
      c_push_back(stream_actual(call, 1), (int)integer_actual(call, 0)) ? (uint8_t)integer_actual(call, 0) : EOF) \
    X(fread, "size_t (void *, size_t, size_t, FILE *)", read_items(call))                                       \
    X(fwrite, "size_t (const void *, size_t, size_t, FILE *)", write_items(call))                               \
    X(fopen, "FILE *(const char *, const char *)",                                                              \
      c_open(call, 0, string_actual(call, 0).bytes, string_actual(call, 1).bytes))                              \
    X(freopen, "FILE *(const char *, const char *, FILE *)",                                                    \
      c_open(call, pointer_actual(call, 2), string_actual(call, 0).bytes, string_actual(call, 1).bytes))        \
    X(tmpfile, "FILE *(void)", c_open(call, 0, NULL, "wb+"))                                                    \
    X(remove, "int (const char *)", c_rename(call, string_actual(call, 0).bytes, NULL) ? 0 : -1)                \
    X(rename, "int (const char *, const char *)",                                                               \
      c_rename(call, string_actual(call, 0).bytes, string_actual(call, 1).bytes) ? 0 : -1)                      \
    X(fseek, "int (FILE *, long, int)", seek(call))                                                             \
    X(ftell, "long (FILE *)", c_position(call, stream_actual(call, 0)))                                         \
    X(fgetpos, "int (FILE *, fpos_t *)", get_position(call))                                                    \
    X(fsetpos, "int (FILE *, const fpos_t *)", set_position(call))                                              \
    X(feof, "int (FILE *)", stream_actual(call, 0)->is_at_end)                                                  \
    X(ferror, "int (FILE *)", stream_actual(call, 0)->has_error)
/* clang-format on */

FUNCTIONS(C_DEFINE)

#define FORMATTED_ROWS(name, formals)                        \
    C_FUNCTION(#name, "int (" formals ", ...)", run_##name), \
        C_FUNCTION("v" #name, "int (" formals ", va_list)", run_v##name)

const CLibraryEntry c_stdio[] = {
    C_TYPE("FILE", "struct file"), C_TYPE("fpos_t", "long"), FORMATTED_ROWS(printf, "const char *"),
    FORMATTED_ROWS(fprintf, "FILE *, const char *"), FORMATTED_ROWS(sprintf, "char *, const char *"),
    FORMATTED_ROWS(snprintf, "char *, size_t, const char *"), FORMATTED_ROWS(scanf, "const char *"),
    FORMATTED_ROWS(fscanf, "FILE *, const char *"), FORMATTED_ROWS(sscanf, "const char *, const char *"),
    C_FUNCTION("putc", "int (int, FILE *)", run_fputc), C_FUNCTION("getc", "int (FILE *)", run_fgetc),
    C_FUNCTION("clearerr", "void (FILE *)", run_clearerr), C_FUNCTION("rewind", "void (FILE *)", run_rewind),
    C_FUNCTION("fclose", "int (FILE *)", run_fclose), C_FUNCTION("fflush", "int (FILE *)", run_fflush),
    /* The host chooses the buffers, and a program cannot see them. */
    C_FUNCTION("setbuf", "void (FILE *, char *)", run_fflush),
    C_FUNCTION("setvbuf", "int (FILE *, char *, int, size_t)", run_fflush),
    C_FUNCTION("perror", "void (const char *)", run_perror), FUNCTIONS(C_ROW) C_END};
