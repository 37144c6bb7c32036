#include "machine/bytes/parts.h"

#include <inttypes.h>
#include <utf8proc.h>

#include "base/number.h"
#include "machine/bytes/scalars.h"

/* The text of an array or a record stops growing after this many bytes. */
enum { LONGEST_LIST = 60 };

static const DataType character = {.kind = DATA_CHARACTER, .size = 1, .parts = 1, .low = -128, .high = 127};

/* Returns false if the byte is padding. */
static bool enter_member(BytePart *part, Text *path, uint32_t offset)
{
    const FieldList *fields = &part->type->fields;
    uint32_t record = part->offset, end = record + part->size;

    for (size_t i = 0; i < fields->members.count; i++) {
        const Member *member = fields->members.items[i];
        uint32_t start = record + (uint32_t)member->offset, size = (uint32_t)member->type->size;

        if (offset < start) {
            end = start;
            break;
        }
        if (offset < start + size) {
            if (member->name)
                text_format(path, ".%s", member->name->text);
            *part = (BytePart){member->type, start, size, NULL};
            return true;
        }
        part->offset = start + size;
    }
    *part = (BytePart){NULL, part->offset, end - part->offset, NULL};
    return false;
}

BytePart part_inside(const DataType *type, uint32_t offset)
{
    uint32_t size = type->kind == DATA_ARRAY ? (uint32_t)type->element->size : 0;

    if (size)
        return (BytePart){type->element, offset / size * size, size, ""};
    for (size_t i = 0; type->kind == DATA_RECORD && !type->is_union && i < type->fields.members.count; i++) {
        const Member *member = type->fields.members.items[i];

        if (offset - (uint32_t)member->offset < (uint32_t)member->type->size)
            return (BytePart){member->type, (uint32_t)member->offset, (uint32_t)member->type->size, ""};
    }
    return (BytePart){0};
}

BytePart part_around(Arena *arena, const DataType *type, uint32_t offset, const DataType *wanted)
{
    BytePart part = {type, 0, (uint32_t)type->size, NULL};
    Text path = {.arena = arena};

    while (!wanted || part.offset != offset || wanted->size != part.type->size ||
           wanted->kind != part.type->kind) {
        const DataType *element = part.type->element;

        if (part.type->kind == DATA_ARRAY && element->size) {
            uint32_t size = (uint32_t)element->size, index = (offset - part.offset) / size;

            text_format(&path, "[%" PRIu32 "]", index);
            part = (BytePart){element, part.offset + index * size, size, NULL};
        } else if (part.type->kind != DATA_RECORD || part.type->is_union ||
                   !enter_member(&part, &path, offset)) {
            break;
        }
    }
    part.path = text_chars(&path);
    return part;
}

/* The size is a multiple of that of the element. */
static const DataType *array_of(Arena *arena, const DataType *element, uint32_t size)
{
    DataType *array = datatype_of(arena, DATA_ARRAY, element);

    array->size = (int32_t)size;
    array->high = array->size / element->size - 1;
    array->parts = (int32_t)(array->high + 1) * element->parts;
    return array;
}

/* The rows of an array of variable length are not told apart, because their length is not in the type. */
const DataType *object_type(Arena *arena, const Object *object)
{
    const DataType *type = object->kind == OBJECT_BLOCK || object->kind == OBJECT_VALUE ? object->type : NULL;

    if (object->kind == OBJECT_VARIABLE && object->symbol)
        type = object->symbol->datatype;
    if (type && type->size_in) {
        while (type->size_in)
            type = type->element;
    } else if (type && (uint32_t)type->size == object->size) {
        return type;
    }
    if (!type || !type->size || type->kind == DATA_PROCEDURE || object->size % (uint32_t)type->size)
        type = &character;
    return array_of(arena, type, object->size);
}

static Holder holder_from(Arena *arena, const Object *object, const ByteFrame *frame)
{
    Holder holder = {NULL, object->base, object_type(arena, object), frame, NULL};

    switch (object->kind) {
    case OBJECT_VARIABLE:
        holder.symbol = object->symbol;
        holder.name = object->symbol->name->text;
        break;
    case OBJECT_LITERAL: holder.name = span_excerpt(arena, object->made->span); break;
    case OBJECT_BLOCK: holder.name = arena_format(arena, "H%" PRIx32, object->base); break;
    case OBJECT_LIBRARY: holder.name = object->name; break;
    case OBJECT_ACTUALS: holder.name = "..."; break;
    case OBJECT_VALUE: holder.name = span_excerpt(arena, object->made->span); break;
    }
    return holder;
}

Holder holder_of(Arena *arena, User user, uint64_t address)
{
    const ByteMemory *memory = user.origin->machine->bytes;
    const Object *object = object_outside_stack(memory, address);
    const ByteFrame *frame = object ? NULL : frame_around(memory, address);
    const Symbol *variable = frame ? variable_around(frame, frame_scope(memory, frame, user), address) : NULL;

    if (variable) {
        Object whole = {.base = frame_address(frame, variable->offset),
                        .size = symbol_bytes(memory->model, variable),
                        .symbol = variable};

        return holder_from(arena, &whole, frame);
    }
    for (uint32_t serial = frame ? frame->objects : 0; serial && !object;) {
        const Object *row = object_row(memory, serial);

        object = address - row->base < row->size ? row : NULL;
        serial = row->older;
    }
    return object ? holder_from(arena, object, frame) : (Holder){0};
}

const char *bytes_name(Arena *arena, User user, uint64_t address, const DataType *wanted)
{
    Holder holder = holder_of(arena, user, address);

    if (!holder.name)
        return NULL;
    return arena_format(arena, "%s%s", holder.name,
                        part_around(arena, holder.type, (Address)address - holder.base, wanted).path);
}

const char *address_in_hex(Arena *arena, uint64_t address)
{
    return arena_format(arena, "0x%" PRIx64, address);
}

/* Values */

static void write_character(Text *out, uint8_t code, char quote)
{
    static const char plain[] = "\n\t\r\\", escaped[] = "ntr\\";
    const char *special = code ? strchr(plain, code) : NULL;

    if (special || code == quote)
        text_format(out, "\\%c", special ? escaped[special - plain] : quote);
    else if (code >= ' ' && code <= '~')
        text_format(out, "%c", code);
    else
        text_format(out, "\\%o", code);
}

static void write_scalar(Text *out, const ByteMemory *memory, const DataType *type, int64_t value)
{
    const Symbol *function = type->kind == DATA_POINTER ? function_at(memory, pointer_bits(value)) : NULL;

    if (type->kind == DATA_REAL) {
        text_add(out, numeral_rounded(real_of(value), type->size == 4 ? 7 : 12).chars);
    } else if (type->kind == DATA_POINTER) {
        text_add(out, function ? function->name->text
                      : value  ? address_in_hex(out->arena, pointer_bits(value))
                               : memory->machine->language->words.nil);
    } else if (type->kind == DATA_CHARACTER && value >= 0 && value <= '~') {
        text_add(out, "'");
        write_character(out, (uint8_t)value, '\'');
        text_add(out, "'");
    } else if (type->kind == DATA_ENUMERATION && (uint64_t)value < type->constant_count &&
               type->constants[value]) {
        text_add(out, type->constants[value]);
    } else {
        text_format(out, datatype_is_signed(type) ? "%" PRId64 : "%" PRIu64, value);
    }
}

/* An array of characters that holds a whole string is written as one. */
static bool write_string(Text *out, const ByteMemory *memory, const DataType *type, Address address)
{
    const uint8_t *bytes = memory_at(memory, address), *end = memchr(bytes, 0, (size_t)type->size);

    if (type->element->kind != DATA_CHARACTER || !end ||
        !memory_is_assigned(memory, address, (uint64_t)(end - bytes) + 1))
        return false;
    text_add(out, "\"");
    while (bytes < end && out->length < LONGEST_LIST) {
        int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate(bytes, end - bytes, &code);

        if (length > 1 && utf8proc_charwidth(code) > 0) {
            text_add_bytes(out, (const char *)bytes, (size_t)length);
            bytes += length;
        } else {
            write_character(out, *bytes++, '"');
        }
    }
    text_add(out, bytes < end ? "\"..." : "\"");
    return true;
}

static void write_value(Text *out, const ByteMemory *memory, const DataType *type, Address address)
{
    bool is_array = type->kind == DATA_ARRAY;

    if (!datatype_is_aggregate(type) && memory_is_assigned(memory, address, (uint64_t)type->size)) {
        write_scalar(out, memory, type, scalar_peek(memory, scalar_of(type), address));
        return;
    }
    if (!is_array && type->kind != DATA_RECORD) {
        text_add(out, "?");
        return;
    }
    if (is_array && write_string(out, memory, type, address))
        return;
    text_add(out, "{");
    for (int64_t i = 0; i < (is_array ? type->high + 1 : (int64_t)type->fields.members.count); i++) {
        const Member *member = is_array ? NULL : type->fields.members.items[i];

        text_add(out, i ? ", " : "");
        if (out->length >= LONGEST_LIST) {
            text_add(out, "...");
            break;
        }
        if (member && member->name)
            text_format(out, "%s = ", member->name->text);
        write_value(out, memory, member ? member->type : type->element,
                    address + (Address)(member ? member->offset : i * type->element->size));
    }
    text_add(out, "}");
}

const char *bytes_text(Arena *arena, const ByteMemory *memory, const DataType *type, Address address)
{
    Text out = {.arena = arena};

    write_value(&out, memory, type, address);
    return text_chars(&out);
}

const char *bytes_value_text(Arena *arena, const Machine *machine, const DataType *type, Cell value)
{
    const ByteMemory *memory = machine->bytes;
    const Object *array = type->size_in ? object_of(memory, value.integer) : NULL;
    Text out = {.arena = arena};

    if (array && array->base == (Address)value.integer)
        type = object_type(arena, array);
    if (!datatype_is_aggregate(type))
        write_scalar(&out, memory, type, value.integer);
    else if (memory_has(memory, pointer_bits(value.integer), (uint64_t)type->size, false))
        write_value(&out, memory, type, (Address)value.integer);
    return text_chars(&out);
}

Holder variable_value(Arena *arena, const ByteMemory *memory, const ByteFrame *frame, const Symbol *variable)
{
    Holder holder = {variable->name->text, variable_address(frame, variable), variable->datatype, frame,
                     variable};
    bool is_formal = variable->storage == STORAGE_FORMAL;

    if (is_formal && variable->mode == MODE_NAME)
        holder.type = NULL;
    if (!holder.type || !(holder.type->size_in || (is_formal && variable->mode == MODE_REFERENCE)))
        return holder;

    Scalar scalar = pointer_scalar(memory->model);
    const Object *target = scalar_is_whole(scalar, memory_states(memory, holder.base))
                               ? object_of(memory, scalar_peek(memory, scalar, holder.base))
                               : NULL;
    holder.base = (Address)scalar_peek(memory, scalar, holder.base);
    if (target && holder.type->size_in)
        holder.type = object_type(arena, target);
    if (!target || !memory_has(memory, holder.base, (uint64_t)holder.type->size, false))
        holder.type = NULL;
    return holder;
}

const char *bytes_variable_text(Arena *arena, const ByteMemory *memory, const ByteFrame *frame,
                                const Symbol *variable)
{
    if (variable->storage == STORAGE_RESULT)
        return frame->has_result ? bytes_value_text(arena, memory->machine, variable->datatype,
                                                    (Cell){.integer = frame->result})
                                 : "?";
    for (size_t i = 0; variable->storage == STORAGE_FORMAL && variable->mode == MODE_NAME; i++) {
        if (frame->call.procedure->formals.items[i] == variable)
            return span_excerpt(arena, frame->actuals[i]->point->span);
    }

    Holder value = variable_value(arena, memory, frame, variable);
    return value.type ? bytes_text(arena, memory, value.type, value.base) : "?";
}
