/* The routines that all files have (ISO 7185, 6.6.5.2), and the buffer variable. */
#include "lang/pascal/library/files.h"

#include <string.h>

/* NULL for a standard file that the call does not name. */
static Cell *buffer_of(const PrimitiveCall *call)
{
    return operand_type(call, 0)->kind == DATA_FILE ? call->operands[0].address + FILE_BUFFER : NULL;
}

static PascalFile *open_file(PrimitiveCall *call)
{
    PascalFile *file = pascal_any_file(call);

    if (file->mode == FILE_CLOSED)
        fault(call->origin, call->sp, "the file '%s' is not open; call 'reset' or 'rewrite' first",
              pascal_file_name(call));
    return file;
}

static PascalFile *file_in_mode(PrimitiveCall *call, FileMode mode)
{
    PascalFile *file = open_file(call);

    if (file->mode != mode)
        fault(call->origin, call->sp,
              mode == FILE_READING ? _("the file '%s' is open for writing, so it cannot be read")
                                   : _("the file '%s' is open for reading, so it cannot be written"),
              pascal_file_name(call));
    return file;
}

static void check_buffer_is_free(PrimitiveCall *call, const PascalFile *file)
{
    if (file->is_buffer_used && buffer_of(call) && runs_iso(call) &&
        data_is_referenced(call->origin, call->sp, buffer_of(call),
                           (size_t)operand_type(call, 0)->element->size))
        fault(call->origin, call->sp,
              "the file '%s' cannot move while a 'var' parameter or a 'with' uses its buffer",
              pascal_file_name(call));
}

PascalFile *pascal_file(PrimitiveCall *call, FileMode mode)
{
    PascalFile *file = file_in_mode(call, mode);

    check_buffer_is_free(call, file);
    return file;
}

void pascal_fault_at_end(PrimitiveCall *call)
{
    fault(call->origin, call->sp, "the file '%s' is at its end, so there is nothing more to read",
          pascal_file_name(call));
}

static void clear_buffer(const PrimitiveCall *call)
{
    data_start(operand_type(call, 0)->element, buffer_of(call));
}

/* A scratch file holds cells, so that nothing is lost. A real file holds the bytes of Free Pascal. */
static String element_room(PrimitiveCall *call, const PascalFile *file)
{
    const DataType *element = operand_type(call, 0)->element;
    size_t size = file->name ? (size_t)details_of(element)->bytes : (size_t)element->size * sizeof(Cell);

    size += !size;
    return (String){pascal_zeroed_room(call, size), size};
}

/* Returns false at the end of the file. */
static bool fill_buffer(PrimitiveCall *call, PascalFile *file)
{
    const DataType *element = operand_type(call, 0)->element;

    if (file->is_buffer_filled)
        return true;
    if (pascal_peek_byte(call, file) == EOF) {
        clear_buffer(call);
        return false;
    }
    if (file->is_text) {
        buffer_of(call)->integer = pascal_peek_byte(call, file) == '\n' ? ' ' : pascal_peek_byte(call, file);
        return file->is_buffer_filled = true;
    }

    String room = element_room(call, file);
    uint8_t *bytes = (uint8_t *)room.bytes;
    for (size_t i = 0; i < room.length; i++) {
        if (pascal_peek_byte(call, file) == EOF)
            pascal_fault_at_end(call);
        bytes[i] = (uint8_t)pascal_take_byte(call, file);
    }
    if (file->name)
        pascal_from_bytes(call, element, buffer_of(call), bytes);
    else
        data_copy(call->origin->machine, element, buffer_of(call), (const Cell *)(const void *)bytes);
    return file->is_buffer_filled = true;
}

static void buffer(PrimitiveCall *call)
{
    PascalFile *file = pascal_any_file(call);

    file->is_buffer_used = true;
    if (file->mode == FILE_READING)
        fill_buffer(call, file);
    call->result.address = buffer_of(call);
}

/* For read(f, x), which must find an element. */
static void next_element(PrimitiveCall *call)
{
    if (!fill_buffer(call, file_in_mode(call, FILE_READING)))
        pascal_fault_at_end(call);
    call->result.address = buffer_of(call);
}

static void get(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_READING);

    if (!fill_buffer(call, file))
        pascal_fault_at_end(call);
    if (file->is_text)
        pascal_take_byte(call, file);
    file->is_buffer_filled = false;
}

static void put(PrimitiveCall *call)
{
    PascalFile *file = pascal_file(call, FILE_WRITING);
    const DataType *element = operand_type(call, 0)->element;
    String room =
        file->is_text ? (String){&(char){(char)buffer_of(call)->integer}, 1} : element_room(call, file);

    if (!datatype_is_aggregate(element) &&
        data_is_unassigned(call->origin->machine, element, buffer_of(call)))
        data_read_unassigned(
            call->origin, call->sp,
            arena_format(call->origin->machine->diags->arena, "%s^", pascal_file_name(call)));
    if (!file->is_text && file->name)
        pascal_to_bytes(call, element, buffer_of(call), (uint8_t *)room.bytes);
    else if (!file->is_text)
        memcpy((char *)room.bytes, buffer_of(call), room.length);
    pascal_put_bytes(call, file, room);
    clear_buffer(call);
}

static void start(PrimitiveCall *call, FileMode mode, bool appends)
{
    PascalFile *file = pascal_any_file(call);

    check_buffer_is_free(call, file);
    pascal_open_file(call, file, mode, appends);
    file->is_buffer_filled = false;
    clear_buffer(call);
}

static void reset(PrimitiveCall *call)
{
    start(call, FILE_READING, false);
}

static void rewrite(PrimitiveCall *call)
{
    start(call, FILE_WRITING, false);
}

static void append(PrimitiveCall *call)
{
    start(call, FILE_WRITING, true);
}

static const char *name_in(PrimitiveCall *call, size_t operand)
{
    Characters name = pascal_characters(call, operand);
    char *bytes = pascal_zeroed_room(call, name.length + 1);

    for (size_t i = 0; i < name.length; i++)
        bytes[i] = character_at(name, i);
    return bytes;
}

static void assign(PrimitiveCall *call)
{
    pascal_name_file(call, pascal_any_file(call), name_in(call, 1));
}

static void file_exists(PrimitiveCall *call)
{
    call->result.integer = pascal_can_read(call, name_in(call, 0));
}

static void close_file(PrimitiveCall *call)
{
    pascal_close_file(call, open_file(call));
}

static void flush(PrimitiveCall *call)
{
    open_file(call);
    if (!channels_flush(&call->origin->machine->channels))
        fault_channel(call->origin, call->sp);
}

static void end_of_file(PrimitiveCall *call)
{
    PascalFile *file = open_file(call);

    call->result.integer =
        file->mode == FILE_WRITING || (!file->is_buffer_filled && pascal_peek_byte(call, file) == EOF);
}

static void end_of_line(PrimitiveCall *call)
{
    int next = pascal_peek_byte(call, file_in_mode(call, FILE_READING));

    if (next == EOF && runs_iso(call))
        pascal_fault_at_end(call);
    call->result.integer = next == '\n' || next == EOF;
}

static void connect(PrimitiveCall *call)
{
    call->operands[0].address[FILE_HANDLE] = call->operands[1];
    clear_buffer(call);
}

const PascalRoutine pascal_connect = {.primitive = {.name = "connect", .run = connect, .variables = 1}};
const PascalRoutine pascal_buffer = {.primitive = {.name = "buffer", .run = buffer, .gives_variable = true}};
const PascalRoutine pascal_next_element = {
    .primitive = {.name = "buffer", .run = next_element, .gives_variable = true}};

const PascalRoutine pascal_file_routines[] = {
    ROUTINE("reset", FROM_ISO, "F?", 0, reset),
    ROUTINE("rewrite", FROM_ISO, "F?", 0, rewrite),
    ROUTINE("get", FROM_ISO, "F", 0, get),
    ROUTINE("put", FROM_ISO, "F", 0, put),
    ROUTINE("eof", FROM_ISO, "F", 'b', end_of_file),
    ROUTINE("eof", FROM_ISO, "<", 'b', end_of_file),
    ROUTINE("eoln", FROM_ISO, "T", 'b', end_of_line),
    ROUTINE("eoln", FROM_ISO, "<", 'b', end_of_line),
    ROUTINE("page", FROM_ISO, "T", 0, pascal_page),
    ROUTINE("page", FROM_ISO, ">", 0, pascal_page),
    ROUTINE("assign", FROM_SYSTEM, "Fs", 0, assign),
    ROUTINE("assignfile", FROM_SYSTEM, "Fs", 0, assign),
    ROUTINE("append", FROM_SYSTEM, "T?", 0, append),
    ROUTINE("close", FROM_SYSTEM, "F", 0, close_file),
    ROUTINE("closefile", FROM_SYSTEM, "F", 0, close_file),
    ROUTINE("flush", FROM_SYSTEM, "T", 0, flush),
    ROUTINE("seekeof", FROM_SYSTEM, "T", 'b', pascal_seek_end_of_file),
    ROUTINE("seekeof", FROM_SYSTEM, "<", 'b', pascal_seek_end_of_file),
    ROUTINE("seekeoln", FROM_SYSTEM, "T", 'b', pascal_seek_end_of_line),
    ROUTINE("seekeoln", FROM_SYSTEM, "<", 'b', pascal_seek_end_of_line),
    ROUTINE("ioresult", FROM_SYSTEM, "", 'i', pascal_take_io_result),
    ROUTINE("fileexists", FROM_SYSUTILS, "s", 'b', file_exists),
    ROUTINE("readkey", FROM_CRT, "<", 'c', pascal_read_key),
    {.unit = FROM_ISO},
};
