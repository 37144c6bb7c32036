/* The procedures of the Whetstone and Kidsgrove compilers for the English Electric KDF9. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lang/algol/library/tables.h"
#include "lang/algol/syntax/cursor.h"

enum { TYPEWRITER = 0, LINE_PRINTER = 30, LAYOUT_BASE = 1000000 };

static const char ten[] = "º";

/* The line printer had only capital letters. */
static void write_stream(const Call *call, int64_t stream, String bytes)
{
    int64_t channel = stream == TYPEWRITER ? CHANNEL_OUTPUT : output_channel(call, stream);
    char capitals[256];

    if (stream != LINE_PRINTER) {
        stream_put(call_origin(call), call->sp, channel, bytes);
        return;
    }
    for (size_t done = 0, count; done < bytes.length; done += count) {
        for (count = 0; count < sizeof capitals && done + count < bytes.length; count++) {
            char byte = bytes.bytes[done + count];

            capitals[count] = (char)(byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte);
        }
        stream_put(call_origin(call), call->sp, channel, (String){capitals, count});
    }
}

/* Takes the next symbol of a layout, and its count. A ten gives 'E', the end 0, and a mistake '?'. */
static char take_symbol(Cursor *cursor, int64_t *count)
{
    bool has_count = is_digit(cursor_peek(*cursor));

    for (*count = !has_count; is_digit(cursor_peek(*cursor)) && *count < PICTURE_LIMIT;)
        *count = 10 * *count + cursor_next(cursor) - '0';
    if (cursor_take_bytes(cursor, ten) || cursor_take_bytes(cursor, "~") || cursor_take_bytes(cursor, "⏨"))
        return 'E';
    if (cursor_take_bytes(cursor, "±") || cursor_take_bytes(cursor, "≠") || cursor_take_bytes(cursor, "#"))
        return 'S';

    int32_t character = cursor_next(cursor);
    if (character == END_OF_TEXT)
        return has_count ? '?' : 0;
    if (character == ' ')
        return 's';
    return (char)(character > 0 && character <= 'z' && strchr("nd.+-scp;", tolower(character))
                      ? tolower(character)
                      : '?');
}

/* After an n, every digit before the last one of the whole part is blank while it is a leading zero.
 * The real compilers always did that in an exponent. */
static void suppress_zeros(Picture *picture)
{
    const char *exponent = strchr(picture->columns, 'E');

    for (char *column = picture->columns + 1; *column; column++) {
        if (column[0] == 'D' && column[1] == 'D' && (column[-1] == 'Z' || (exponent && column > exponent)))
            *column = 'Z';
    }
}

static Picture layout_picture(const Call *call, String layout)
{
    Picture picture = {0};
    Cursor cursor = {layout, 0};
    size_t start = 0;
    int64_t count;

    for (char symbol; (symbol = take_symbol(&cursor, &count)); start = cursor.offset) {
        char column = (char)(symbol == 'n' ? 'Z' : symbol == 'd' ? 'D' : symbol);
        bool is_repeated = (symbol == '.' || symbol == 'E') &&
                           (count != 1 || strchr(picture.columns, symbol) || strchr(picture.columns, 'E'));

        if (symbol == '?' || is_repeated ||
            (!strchr("scp;", symbol) && !picture_add(&picture, column, count)))
            fault(call_origin(call), call->sp, "the layout '%s' has a mistake at '%s'",
                  call_excerpt(call, layout),
                  call_excerpt(call, (String){layout.bytes + start, layout.length - start}));
    }
    if (!strpbrk(picture.columns, "DZ"))
        fault(call_origin(call), call->sp, "the layout '%s' has no digit; a digit is written d",
              call_excerpt(call, layout));
    suppress_zeros(&picture);
    return picture;
}

/* A number that does not fit is written as a floating number, in place of the first column. */
static void put_in_layout(const Call *call, int64_t stream, String layout, Value number)
{
    Picture picture = layout_picture(call, layout), floating = picture_of("+D.DDDDDDDDDDDE+ZZD");
    bool fits = picture_fill(&picture, number), is_zero = number.cell.real == 0;
    char *column = picture.columns, *exponent = strchr(column, 'E');
    Cursor cursor = {layout, 0};
    int64_t count;

    if (fits && exponent && is_zero)
        memset(exponent, ' ', strlen(exponent));
    for (char symbol; (symbol = take_symbol(&cursor, &count));) {
        if (strchr("scp;", symbol)) {
            const char *text = symbol == 's' ? " " : symbol == 'c' ? "\n" : symbol == 'p' ? "\f" : ";";

            put_repeated(call, stream, string_of(text), count);
            continue;
        }
        if (fits)
            put_string(call, stream, *column == 'E' ? string_of(ten) : (String){column, (size_t)count});
        else if (column == picture.columns && count && !put_picture(call, stream, &floating, number, ten))
            put_value(call, stream, number);
        column += count;
    }
}

/* The result is a number that stands for the layout. Equal layouts get the same number. */
static void format(Call *call)
{
    LibraryState *state = library_state(call);
    String layout = take_string(call);
    size_t index = 0;

    while (index < state->layouts.count && strcmp(state->layouts.items[index].bytes, layout.bytes) != 0)
        index++;
    if (index == state->layouts.count) {
        layout_picture(call, layout);
        PUSH(&state->arena, state->layouts,
             (String){arena_copy(&state->arena, layout.bytes, layout.length), layout.length});
    }
    call->result.integer = LAYOUT_BASE + (int64_t)index;
}

static void write_number(Call *call)
{
    const LibraryState *state = library_state(call);
    int64_t stream = take_integer(call), layout = take_integer(call);
    Value number = real_value(take_real(call));

    if (layout < LAYOUT_BASE || (uint64_t)(layout - LAYOUT_BASE) >= state->layouts.count)
        fault(call_origin(call), call->sp, "'write' needs a result of 'format', but is given %" PRId64,
              layout);
    put_in_layout(call, stream, state->layouts.items[layout - LAYOUT_BASE], number);
}

static void output(Call *call)
{
    int64_t stream = take_integer(call);

    put_in_layout(call, stream, string_of("+d.dddddddddddº+nd;c"), real_value(take_real(call)));
}

static void write_text(Call *call)
{
    int64_t stream = take_integer(call);

    put_with_layout(call, stream, take_string(call));
}

static void write_boolean(Call *call)
{
    int64_t stream = take_integer(call);

    put_value(call, stream, take_value(call, TYPE_BOOLEAN));
    put_text(call, stream, "\n");
}

static void repeat(Call *call, const char *text)
{
    int64_t stream = take_integer(call);

    put_repeated(call, stream, string_of(text), take_integer(call));
}

static void newline(Call *call)
{
    repeat(call, "\n");
}

static void space(Call *call)
{
    repeat(call, " ");
}

static void tab(Call *call)
{
    repeat(call, "\t");
}

static void do_nothing(Call *call)
{
    while (call_has_more(call))
        take_integer(call);
}

static void read_number(Call *call)
{
    call->result = get_number(call, take_integer(call), TYPE_REAL).cell;
}

static void read_boolean(Call *call)
{
    call->result = get_boolean(call, take_integer(call)).cell;
}

/* With two characters in the string, the copy starts after the first. It always ends at the last. */
static void copy_text(Call *call)
{
    int64_t from = take_integer(call), to = take_integer(call);
    String marks = take_string(call);

    if (marks.length < 1 || marks.length > 2)
        fault(call_origin(call), call->sp, "'copytext' needs a string of one or two characters");
    while (marks.length == 2 && get_character(call, from) != marks.bytes[0])
        continue;
    for (char byte; (byte = (char)get_character(call, from)) != marks.bytes[marks.length - 1];)
        put_bytes(call, to, &byte, 1);
}

static const Builtin procedures[] = {
    PROCEDURE("open", "C", do_nothing, "(stream): does nothing, because streams are always open"),
    PROCEDURE("close", "C", do_nothing, "(stream): does nothing"),
    PROCEDURE("interchange", "C", do_nothing, "(stream): does nothing"),
    PROCEDURE("gap", "Ci", do_nothing, "(stream, n): does nothing; it punched blank tape"),
    FUNCTION(TYPE_REAL, "read", "C", read_number, "(stream): the next number, which ends at ';' or ','"),
    FUNCTION(TYPE_BOOLEAN, "readboolean", "C", read_boolean, "(stream): reads true or false"),
    FUNCTION(TYPE_INTEGER, "format", "s", format, "(layout): a number that stands for the layout"),
    PROCEDURE("write", "Cir", write_number, "(stream, f, x): writes x in the layout f, which format gave"),
    PROCEDURE("output", "Cr", output, "(stream, x): writes x as a floating number, ';' and a line end"),
    PROCEDURE("writetext", "Cs", write_text,
              "(stream, string): writes the string; in an inner string c is a line end and s a blank"),
    PROCEDURE("writeboolean", "Cb", write_boolean, "(stream, b): writes true or false, and a line end"),
    PROCEDURE("copytext", "Cis", copy_text, "(from, to, string): copies text up to the string's character"),
    PROCEDURE("newline", "Ci", newline, "(stream, n): writes n line ends"),
    PROCEDURE("space", "Ci", space, "(stream, n): writes n blanks"),
    PROCEDURE("tab", "Ci", tab, "(stream, n): writes n tabs"),
    {0},
};

const DialectRules kdf9_dialect = {
    .symbols = &kdf9_symbols,
    .procedures = procedures,
    .inputs = {20},
    .outputs = {10, LINE_PRINTER},
    .write = write_stream,
    .ten = ten,
    .separators = ";,:",
    .numbers_hold_blanks = true,
};
