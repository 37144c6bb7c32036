#include "machine/data_text.h"

#include <inttypes.h>
#include <utf8proc.h>

#include "machine/heap/names.h"
#include "machine/marks.h"
#include "machine/sets.h"
#include "program/source_language.h"

/* The text of an array or a record stops growing after this many bytes. */
enum { LONGEST_LIST = 60 };
enum { MOST_CHARACTERS = 255 };

typedef struct {
    Text text;
    const Machine *machine;
    const ValueWords *words;
    bool wants_addresses; /* also of the objects that have names */
} Writer;

static void write_value(Writer *writer, const DataType *type, const Cell *cells);

/* The number of bytes of the printable character that these cells start with; 0 if they start with none. */
static size_t printable_length(const Cell *cells, size_t count)
{
    uint8_t bytes[4];
    size_t length = 0;
    int32_t code;

    for (; length < count && length < sizeof bytes && (uint64_t)cells[length].integer <= UINT8_MAX; length++)
        bytes[length] = (uint8_t)cells[length].integer;

    utf8proc_ssize_t used = length ? utf8proc_iterate(bytes, (utf8proc_ssize_t)length, &code) : 0;
    return used > 0 && utf8proc_charwidth(code) > 0 ? (size_t)used : 0;
}

/* Printable characters stand between quotes, and the others stand outside by their codes: 'it''s'#10. */
static void write_characters(Writer *writer, const Cell *cells, size_t count)
{
    const char *quote = writer->words->quote;
    bool is_quoted = false;

    for (size_t i = 0, length; i < count; i += length ? length : 1) {
        length = printable_length(cells + i, count - i);
        if (is_quoted != (length > 0))
            text_add(&writer->text, quote);
        is_quoted = length > 0;
        for (size_t j = 0; j < length; j++)
            text_format(&writer->text, "%s%c", cells[i + j].integer == *quote ? quote : "",
                        (char)cells[i + j].integer);
        if (cells[i].integer == UNASSIGNED)
            text_add(&writer->text, "?");
        else if (!length)
            text_format(&writer->text, "%s%" PRId64, writer->words->code_prefix, cells[i].integer);
    }
    if (!count)
        text_add(&writer->text, quote);
    if (is_quoted || !count)
        text_add(&writer->text, quote);
}

static void write_ordinal(Writer *writer, const DataType *type, int64_t value)
{
    if (type->kind == DATA_CHARACTER && (uint64_t)value <= UINT8_MAX)
        write_characters(writer, &(Cell){.integer = value}, 1);
    else if (type->kind == DATA_BOOLEAN && (uint64_t)value <= 1)
        text_add(&writer->text, value ? "true" : "false");
    else if (type->kind == DATA_ENUMERATION && (uint64_t)value < type->constant_count &&
             type->constants[value])
        text_add(&writer->text, type->constants[value]);
    else
        text_format(&writer->text, type->is_unsigned ? "%" PRIu64 : "%" PRId64, value);
}

static void write_set(Writer *writer, const DataType *element, const Cell *set)
{
    const char *separator = "";

    text_add(&writer->text, "[");
    for (int64_t first = 0, last; first < SET_MEMBERS; first = last + 1) {
        for (last = first; set_has_member(set, first) && set_has_member(set, last + 1);)
            last++;
        if (!set_has_member(set, first))
            continue;
        text_add(&writer->text, separator);
        separator = ", ";
        write_ordinal(writer, element, first);
        if (last > first) {
            text_add(&writer->text, last > first + 1 ? ".." : ", ");
            write_ordinal(writer, element, last);
        }
    }
    text_add(&writer->text, "]");
}

/* Returns false if the list is too long for another item. */
static bool start_item(Writer *writer, const char *separator)
{
    text_add(&writer->text, separator);
    if (writer->text.length < LONGEST_LIST)
        return true;
    text_add(&writer->text, "...");
    return false;
}

static void write_string(Writer *writer, const Cell *characters, size_t count)
{
    write_characters(writer, characters, count < MOST_CHARACTERS ? count : MOST_CHARACTERS);
    if (count > MOST_CHARACTERS)
        text_add(&writer->text, "...");
}

static void write_array(Writer *writer, const DataType *type, const Cell *cells)
{
    Elements elements = data_elements(writer->machine, type, cells);

    if (datatype_is_long_string(type)) {
        write_string(writer, elements.first, (size_t)elements.count);
        return;
    }
    text_add(&writer->text, "(");
    for (int64_t i = 0; elements.first && i < elements.count && start_item(writer, i ? ", " : ""); i++)
        write_value(writer, type->element, elements.first + i * type->element->size);
    text_add(&writer->text, ")");
}

static void write_fields(Writer *writer, const FieldList *fields, const Cell *record, const char *separator)
{
    const Arm *arm = fields->variants ? data_active_arm(fields->variants, record) : NULL;

    for (size_t i = 0; i < fields->members.count; i++, separator = "; ") {
        const Member *member = fields->members.items[i];

        if (!start_item(writer, separator))
            return;
        text_format(&writer->text, "%s: ", member->name->text);
        write_value(writer, member->type, record + member->offset);
    }
    if (arm)
        write_fields(writer, &arm->fields, record, separator);
}

/* A whole new variable is named by its block, as an object is. */
static void write_pointer(Writer *writer, Pointer pointer)
{
    const Machine *machine = writer->machine;

    if (pointer == NIL)
        text_add(&writer->text, writer->words->nil);
    else if (!writer->wants_addresses && heap_has_object(&machine->heap, pointer))
        text_add(&writer->text,
                 heap_block_text(writer->text.arena, &machine->heap, reference_address(pointer)));
    else if (pointer_is_in_stack(pointer))
        text_format(&writer->text, "%" PRId64, machine_address(machine, pointer_address(machine, pointer)));
    else
        text_format(&writer->text, "H%" PRIu32, (uint32_t)pointer & ~POINTS_INTO_BLOCK);
}

static void write_value(Writer *writer, const DataType *type, const Cell *cells)
{
    const ClosureCode *code;

    if (datatype_is_one_value(type) && data_is_unassigned(writer->machine, type, cells)) {
        text_add(&writer->text, "?");
        return;
    }
    switch (type->kind) {
    case DATA_INTEGER:
    case DATA_BOOLEAN:
    case DATA_CHARACTER:
    case DATA_ENUMERATION: write_ordinal(writer, type, cells->integer); break;
    case DATA_REAL: text_add(&writer->text, value_text(writer->text.arena, TYPE_REAL, *cells)); break;
    case DATA_POINTER: write_pointer(writer, cells->integer); break;
    case DATA_STRING: write_string(writer, cells + 1, data_string_length(type, cells)); break;
    case DATA_SET: write_set(writer, type->element ? type->element : &plain_integer, cells); break;
    case DATA_ARRAY:
    case DATA_DYNAMIC_ARRAY:
    case DATA_OPEN_ARRAY: write_array(writer, type, cells); break;
    case DATA_RECORD:
        text_add(&writer->text, "(");
        write_fields(writer, &type->fields, cells, "");
        text_add(&writer->text, ")");
        break;
    case DATA_PROCEDURE:
        code = data_procedure(writer->machine, cells);
        text_add(&writer->text, code ? code->symbol->name->text : writer->words->nil);
        break;
    case DATA_FILE: text_add(&writer->text, datatype_name(type)); break;
    }
}

const char *data_text(Arena *arena, const Machine *machine, const DataType *type, const Cell *cells)
{
    Writer writer = {{.arena = arena}, machine, &machine->language->words, false};

    write_value(&writer, type, cells);
    return text_chars(&writer.text);
}

const char *ordinal_text(Arena *arena, const SourceLanguage *language, const DataType *type, int64_t value)
{
    Writer writer = {{.arena = arena}, NULL, &language->words, false};

    write_ordinal(&writer, type, value);
    return text_chars(&writer.text);
}

const char *pointer_text(Arena *arena, const Machine *machine, Pointer pointer)
{
    Writer writer = {
        .text.arena = arena, .machine = machine, .words = &machine->language->words, .wants_addresses = true};

    write_value(&writer, &(DataType){.kind = DATA_POINTER}, &(Cell){.integer = pointer});
    return text_chars(&writer.text);
}

const char *variable_text(Arena *arena, const Machine *machine, const Symbol *symbol, const Cell *cells)
{
    return symbol->datatype ? data_text(arena, machine, symbol->datatype, cells)
                            : cell_text(arena, machine, symbol->type, cells);
}

const char *data_constant_text(Arena *arena, const SourceLanguage *language, const DataType *type,
                               const Cell *cells)
{
    static const Machine no_machine = {.has_stored_the_mark = true};
    Writer writer = {.text.arena = arena, .machine = &no_machine, .words = &language->words};

    write_value(&writer, type, cells);
    return text_chars(&writer.text);
}
