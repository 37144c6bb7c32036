/* The procedures of the ALGOL 60 compiler of Edinburgh University. */
#include <string.h>

#include "lang/algol/library/tables.h"

static int64_t selected_input(const Call *call)
{
    return library_state(call)->selected_input;
}

static int64_t selected_output(const Call *call)
{
    int64_t selected = library_state(call)->selected_output;

    return selected ? selected : CHANNEL_OUTPUT;
}

static void select_input(Call *call)
{
    int64_t channel = take_integer(call);

    library_state(call)->selected_input = channel == CHANNEL_OUTPUT ? CHANNEL_INPUT : channel;
}

static void select_output(Call *call)
{
    int64_t channel = take_integer(call);

    library_state(call)->selected_output = channel;
}

static void put_code(const Call *call, int64_t channel, uint64_t code)
{
    char byte = (char)code;

    put_bytes(call, channel, &byte, 1);
}

static void outsymbol(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int64_t place = take_integer(call);

    if (place < 0)
        put_code(call, channel, -(uint64_t)place);
    else
        put_character(call, channel, string, place);
}

static void insymbol(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int byte = get_character(call, channel);
    const char *found = memchr(string.bytes, byte, string.length);

    call_assign(call, take_actual(call), integer_value(found ? found - string.bytes + 1 : -byte));
}

static void put_floating(const Call *call, Value x, int64_t after)
{
    for (const char *exponent = "E-ZD";; exponent = "E-ZZD") {
        Picture picture = picture_of(after ? "-D." : "-D");

        picture_add(&picture, 'D', after);
        for (const char *column = exponent; *column; column++)
            picture_add(&picture, *column, 1);
        if (put_picture(call, selected_output(call), &picture, x, "&"))
            return;
        if (strlen(exponent) > strlen("E-ZD"))
            break;
    }
    put_value(call, selected_output(call), x);
}

/* A number with more than `before` digits takes more columns. */
static bool put_fixed(const Call *call, Value x, int64_t before, int64_t after)
{
    enum { INTEGER_DIGITS = 19 };

    do {
        Picture picture = picture_of("-");

        picture_add_whole(&picture, before);
        picture_add(&picture, '.', after > 0);
        picture_add(&picture, 'D', after);
        if (put_picture(call, selected_output(call), &picture, x, ""))
            return true;
    } while (before++ < INTEGER_DIGITS);
    return false;
}

static void print(Call *call)
{
    Value x = take_number(call);
    int64_t before = take_integer(call), after = take_integer(call);

    if (before < 0 || before > MOST_DIGITS || after < 0 || after > MOST_DIGITS)
        fault(call_origin(call), call->sp, "'PRINT' needs numbers of digits from 0 to %d", MOST_DIGITS);
    if (before == 0 || !put_fixed(call, x, before, after))
        put_floating(call, x, before ? 10 : after);
    put_text(call, selected_output(call), "  ");
}

static void output(Call *call)
{
    put_floating(call, take_number(call), 10);
    put_text(call, selected_output(call), ";\n");
}

static void write_text(Call *call)
{
    String string = take_string(call);

    put_with_layout(call, selected_output(call), string);
}

static void print_string(Call *call)
{
    String string = take_string(call);

    put_string(call, selected_output(call), string);
}

/* Writes the text as often as the actual says, or once if the procedure has no parameter. */
static void repeat(Call *call, const char *text)
{
    int64_t count = call_has_more(call) ? take_integer(call) : 1;

    put_repeated(call, selected_output(call), string_of(text), count);
}

static void newlines(Call *call)
{
    repeat(call, "\n");
}

static void spaces(Call *call)
{
    repeat(call, " ");
}

static void newpage(Call *call)
{
    repeat(call, "\f");
}

static void read_number(Call *call)
{
    call->result = get_number(call, selected_input(call), TYPE_REAL).cell;
}

static void read_boolean(Call *call)
{
    call->result = get_boolean(call, selected_input(call)).cell;
}

static void write_boolean(Call *call)
{
    bool truth = take_value(call, TYPE_BOOLEAN).cell.integer;

    put_text(call, selected_output(call), truth ? "'TRUE'  " : "'FALSE'  ");
}

/* The last `held` bytes of the input equal the start of the mark, so they are not written yet. */
static void copy_text(Call *call)
{
    String mark = take_string(call);

    for (size_t held = 0; held < mark.length;) {
        char byte = (char)get_character(call, selected_input(call));
        size_t kept = held + 1;

        while (kept && (mark.bytes[kept - 1] != byte ||
                        memcmp(mark.bytes, mark.bytes + held + 1 - kept, kept - 1) != 0))
            kept--;
        put_bytes(call, selected_output(call), mark.bytes, kept ? held + 1 - kept : held);
        if (!kept)
            put_bytes(call, selected_output(call), &byte, 1);
        held = kept;
    }
}

static void code(Call *call)
{
    call->result.integer = (uint8_t)take_string(call).bytes[0];
}

static void print_code(Call *call)
{
    int64_t value = take_integer(call);

    put_code(call, selected_output(call), (uint64_t)value);
}

static void read_code(Call *call)
{
    call->result.integer = get_character(call, selected_input(call));
}

static void next_code(Call *call)
{
    call->result.integer = peek_byte(call, selected_input(call));
}

static const Builtin procedures[] = {
    PROCEDURE("OUTSYMBOL", "Csi", outsymbol,
              "(channel, string, n): writes byte n, counting from 1; if n is negative, the byte -n"),
    PROCEDURE("INSYMBOL", "Csv", insymbol,
              "(channel, string, v): reads a byte; v becomes its place in the string, or minus its code"),
    PROCEDURE("PRINT", "nii", print,
              "(x, m, n): writes x with m digits before the point and n after it; m = 0 gives an exponent"),
    PROCEDURE("OUTPUT", "n", output, "(x): writes x as a floating number, ';' and a line end"),
    PROCEDURE("WRITETEXT", "s", write_text,
              "(string): writes the string; in an inner string C is a line end and S a blank"),
    PROCEDURE("PRINTSTRING", "s", print_string, "(string): writes the string"),
    PROCEDURE("NEWLINE", "", newlines, ": writes a line end"),
    PROCEDURE("NEWLINES", "i", newlines, "(n): writes n line ends"),
    PROCEDURE("SPACE", "", spaces, ": writes a blank"),
    PROCEDURE("SPACES", "i", spaces, "(n): writes n blanks"),
    PROCEDURE("NEWPAGE", "", newpage, ": writes a form feed"),
    PROCEDURE("PAPERTHROW", "", newpage, ": writes a form feed"),
    FUNCTION(TYPE_REAL, "READ", "", read_number, ": the next number of the input"),
    FUNCTION(TYPE_BOOLEAN, "READBOOLEAN", "", read_boolean, ": reads true or false"),
    PROCEDURE("WRITEBOOLEAN", "b", write_boolean, "(b): writes 'TRUE' or 'FALSE', and two blanks"),
    PROCEDURE("COPYTEXT", "s", copy_text, "(string): copies the input to the output, up to the string"),
    FUNCTION(TYPE_INTEGER, "CODE", "s", code, "(string): the code of the first byte of the string"),
    PROCEDURE("PRINTCH", "i", print_code, "(n): writes the byte n"),
    FUNCTION(TYPE_INTEGER, "READCH", "", read_code, ": reads a byte"),
    FUNCTION(TYPE_INTEGER, "NEXTCH", "", next_code, ": the byte that READCH will give, or -1 at the end"),
    PROCEDURE("SKIPCH", "", read_code, ": reads a byte and ignores it"),
    PROCEDURE("SELECTINPUT", "C", select_input, "(channel): READ and READCH use this channel from now on"),
    PROCEDURE("SELECTOUTPUT", "C", select_output,
              "(channel): PRINT and the others use this channel from now on"),
    FUNCTION(TYPE_REAL, "CPUTIME", "", run_processor_time, ": the processor time so far, in seconds"),
    {0},
};

const DialectRules edinburgh_dialect = {
    .symbols = &edinburgh_symbols,
    .procedures = procedures,
    .inputs = {98},
    .outputs = {99},
    .ten = "&",
    .separators = ";,",
};
