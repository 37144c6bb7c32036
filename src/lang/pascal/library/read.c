/* Reading a text file (ISO 7185, 6.9.1). */
#include <ctype.h>

#include "lang/pascal/library/files.h"

enum { DOS_END_OF_FILE = 0x1A, LONGEST_NUMERAL = 255 };

typedef struct {
    PrimitiveCall *call;
    PascalFile *file;
    char text[LONGEST_NUMERAL + 1];
    size_t length;
} Scan;

static bool is_separator(int byte)
{
    return byte != EOF && byte <= ' ';
}

/* Returns the byte after them. */
static int skip_blanks(PrimitiveCall *call, PascalFile *file, bool crosses_lines)
{
    int byte;

    while (is_separator(byte = pascal_peek_byte(call, file)) && (crosses_lines || byte != '\n'))
        pascal_take_byte(call, file);
    return byte;
}

static int next_byte(const Scan *scan)
{
    return pascal_peek_byte(scan->call, scan->file);
}

static void keep_byte(Scan *scan)
{
    if (scan->length == LONGEST_NUMERAL)
        fault(scan->call->origin, scan->call->sp, "a number in the input has more than %d characters",
              LONGEST_NUMERAL);
    scan->text[scan->length++] = (char)pascal_take_byte(scan->call, scan->file);
}

/* Returns false if there are no digits. */
static bool keep_digits(Scan *scan, bool may_have_sign)
{
    if (may_have_sign && (next_byte(scan) == '+' || next_byte(scan) == '-'))
        keep_byte(scan);

    size_t before = scan->length;
    while (isdigit(next_byte(scan)))
        keep_byte(scan);
    return scan->length > before;
}

/* In ISO Pascal a number ends at the first character that cannot belong to it. */
static bool keep_iso_number(Scan *scan, bool is_real)
{
    if (!keep_digits(scan, true))
        return false;
    if (is_real && next_byte(scan) == '.') {
        keep_byte(scan);
        if (!keep_digits(scan, false))
            return false;
    }
    if (!is_real || tolower(next_byte(scan)) != 'e')
        return true;
    keep_byte(scan);
    return keep_digits(scan, true);
}

static void read_number(PrimitiveCall *call, PascalFile *file)
{
    Scan scan = {.call = call, .file = file};
    bool is_real = call->expr->type == TYPE_REAL;

    call->result.integer = 0;
    if (skip_blanks(call, file, true) == EOF) {
        if (runs_iso(call))
            pascal_fault_at_end(call);
        return;
    }

    bool is_whole = runs_iso(call) && keep_iso_number(&scan, is_real);
    while (!is_whole && next_byte(&scan) > ' ')
        keep_byte(&scan);
    if (pascal_parse_number(scan.text, is_real, &call->result) || (runs_iso(call) && !is_whole))
        fault(call->origin, call->sp,
              is_real ? _("expected a number in '%s', but found '%.40s'")
                      : _("expected an integer in '%s', but found '%.40s'"),
              pascal_file_name(call), scan.text);
}

static void read_value(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_READING);

    if (call->expr->datatype->kind != DATA_CHARACTER) {
        read_number(call, file);
        return;
    }

    bool is_in_buffer = file->is_buffer_filled && operand_type(call, 0)->kind == DATA_FILE;
    int byte = pascal_take_byte(call, file);
    if (!runs_iso(call))
        call->result.integer = byte == EOF ? DOS_END_OF_FILE : byte;
    else if (byte == EOF)
        pascal_fault_at_end(call);
    else
        call->result.integer = is_in_buffer   ? (uint8_t)call->operands[0].address[FILE_BUFFER].integer
                               : byte == '\n' ? ' '
                                              : byte;
}

static bool is_in_line(PrimitiveCall *call, PascalFile *file)
{
    int next = pascal_peek_byte(call, file);

    return next != '\n' && next != EOF;
}

static void read_string(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_READING);
    const DataType *type = operand_type(call, 1);
    char part[PASCAL_SHORT_STRING];
    size_t most = type->kind == DATA_STRING ? (size_t)type->high : sizeof part, kept = 0;

    /* An array of characters is filled up with #0. */
    for (int32_t i = 0; type->kind == DATA_ARRAY && i < type->size; i++)
        call->operands[1].address[i].integer = is_in_line(call, file) ? pascal_take_byte(call, file) : 0;
    if (type->kind == DATA_ARRAY)
        return;
    do {
        size_t length = 0;

        while (length < most && is_in_line(call, file))
            part[length++] = (char)pascal_take_byte(call, file);
        pascal_store_string(call, 1, kept, (String){part, length});
        kept += length;
    } while (datatype_is_long_string(type) && is_in_line(call, file));
}

static void read_line(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_READING);
    int byte;

    while ((byte = pascal_take_byte(call, file)) != '\n' && byte != EOF)
        continue;
    if (byte == EOF && runs_iso(call))
        pascal_fault_at_end(call);
}

void pascal_seek_end_of_line(PrimitiveCall *call)
{
    int byte = skip_blanks(call, pascal_file(call, FILE_READING), false);

    call->result.integer = byte == '\n' || byte == EOF;
}

void pascal_seek_end_of_file(PrimitiveCall *call)
{
    call->result.integer = skip_blanks(call, pascal_file(call, FILE_READING), true) == EOF;
}

/* A line end is the key Enter. So is the end of the input, so that "press any key" does not stop a run. */
void pascal_read_key(PrimitiveCall *call)
{
    PascalFile *file = pascal_any_file(call);
    int byte = file->mode == FILE_READING ? pascal_take_byte(call, file) : EOF;

    call->result.integer = byte == '\n' || byte == EOF ? '\r' : byte;
}

const PascalRoutine pascal_read = {.primitive = {.name = "read", .run = read_value}};
const PascalRoutine pascal_read_string = {.primitive = {.name = "read", .run = read_string, .variables = 2}};
const PascalRoutine pascal_read_line = {.primitive = {.name = "readln", .run = read_line}};
