/* Writing a text file (ISO 7185, 6.9.3), and `str`, which writes into a string. */
#include <inttypes.h>
#include <string.h>

#include "lang/pascal/library/files.h"
#include "lang/streams.h"
#include "machine/data_text.h"

enum { ISO_INTEGER_WIDTH = 11, ISO_BOOLEAN_WIDTH = 5 };

/* Collects the bytes of one value, for a file or else for the string variable of `str`. */
typedef struct {
    PrimitiveCall *call;
    PascalFile *file;
    size_t passed_on, length;
    char bytes[2048];
} Sink;

static void pass_on(Sink *sink)
{
    String bytes = {sink->bytes, sink->length};

    if (sink->file)
        pascal_put_bytes(sink->call, sink->file, bytes);
    else
        pascal_store_string(sink->call, 0, sink->passed_on, bytes);
    sink->passed_on += sink->length;
    sink->length = 0;
}

static void add_byte(Sink *sink, char byte)
{
    if (sink->length == sizeof sink->bytes) {
        fault_if_interrupted(sink->call->origin, sink->call->sp);
        pass_on(sink);
    }
    sink->bytes[sink->length++] = byte;
}

static void pad(Sink *sink, size_t length, int64_t width)
{
    for (; width > (int64_t)length; width--)
        add_byte(sink, ' ');
}

static void add_text(Sink *sink, const char *text, int64_t width, bool may_cut)
{
    pad(sink, strlen(text), width);
    for (int64_t i = 0; text[i] && (!may_cut || i < width); i++)
        add_byte(sink, text[i]);
}

static int64_t format_operand(PrimitiveCall *call, size_t operand, int64_t otherwise)
{
    if (operand >= operand_count(call))
        return otherwise;
    if (call->operands[operand].integer < 1 && runs_iso(call))
        fault(call->origin, call->sp,
              "'%s' is %" PRId64 ", but in ISO Pascal a width or a number of places must be at least 1",
              pascal_quote_operand(call, operand), call->operands[operand].integer);
    return call->operands[operand].integer;
}

static void add_real(Sink *sink, double value, PascalPrecision precision)
{
    int64_t width = format_operand(sink->call, 2, PASCAL_NO_WIDTH);
    PascalNumeral numeral = pascal_real_numeral(value, precision, width, format_operand(sink->call, 3, -1));
    char *exponent = strchr(numeral.chars, 'E');

    if (exponent && runs_iso(sink->call))
        *exponent = 'e';
    add_text(sink, numeral.chars, width, false);
}

static void add_characters(Sink *sink)
{
    Characters text = pascal_characters(sink->call, 1);
    int64_t width = format_operand(sink->call, 2, (int64_t)text.length);

    pad(sink, text.length, width);
    for (size_t i = 0; i < text.length && (!runs_iso(sink->call) || (int64_t)i < width); i++)
        add_byte(sink, character_at(text, i));
}

static void add_value(Sink *sink)
{
    PrimitiveCall *call = sink->call;
    const DataType *type = operand_type(call, 1);
    int64_t value = call->operands[1].integer;
    bool is_iso = runs_iso(call);
    char digits[24];

    if (type->kind == DATA_REAL) {
        add_real(sink, call->operands[1].real, details_of(type)->precision);
    } else if (type->kind == DATA_BOOLEAN) {
        add_text(sink,
                 is_iso  ? value ? "true" : "false"
                 : value ? "TRUE"
                         : "FALSE",
                 format_operand(call, 2, is_iso ? ISO_BOOLEAN_WIDTH : 0), is_iso);
    } else if (type->kind == DATA_ENUMERATION && (uint64_t)value < type->constant_count) {
        add_text(sink, type->constants[value], 0, false);
        pad(sink, strlen(type->constants[value]), format_operand(call, 2, 0));
    } else if (type->kind == DATA_INTEGER || type->kind == DATA_ENUMERATION) {
        snprintf(digits, sizeof digits, type->is_unsigned ? "%" PRIu64 : "%" PRId64, value);
        add_text(sink, digits, format_operand(call, 2, is_iso ? ISO_INTEGER_WIDTH : 0), false);
    } else {
        add_characters(sink);
    }
}

static void write_to(PrimitiveCall *call, PascalFile *file)
{
    Sink sink;

    sink.call = call;
    sink.file = file;
    sink.passed_on = sink.length = 0;
    add_value(&sink);
    pass_on(&sink);
}

static void write_value(PrimitiveCall *call)
{
    write_to(call, pascal_file(call, FILE_WRITING));
}

static void write_to_string(PrimitiveCall *call)
{
    write_to(call, NULL);
}

static void write_line(PrimitiveCall *call)
{
    pascal_put_bytes(call, pascal_file(call, FILE_WRITING), string_of("\n"));
}

/* On a screen or a printer, a form feed ends the line by itself. */
void pascal_page(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_WRITING);

    pascal_put_bytes(call, file,
                     string_of(file->is_mid_line && file->channel != CHANNEL_OUTPUT ? "\n\f" : "\f"));
}

static void show(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;
    const DataType *type = operand_type(call, 0);
    const Cell *cells = datatype_is_aggregate(type) ? call->operands[0].address : &call->operands[0];
    const char *line =
        arena_format(machine->diags->arena, "%s\n", data_text(machine->diags->arena, machine, type, cells));

    stream_put(call->origin, call->sp, CHANNEL_OUTPUT, string_of(line));
}

const PascalRoutine pascal_show = {.primitive = {.name = "write", .run = show, .shows_entry = true}};
const PascalRoutine pascal_write = {.primitive = {.name = "write", .run = write_value}};
const PascalRoutine pascal_write_line = {.primitive = {.name = "writeln", .run = write_line}};
const PascalRoutine pascal_str = {.primitive = {.name = "str", .run = write_to_string, .variables = 1}};
