#include "view/bytes/rows.h"

#include <inttypes.h>

#include "machine/bytes/scalars.h"
#include "view/stack/caption.h"
#include "view/stack/rows.h"

enum {
    LONGEST_SPELLED_STRING = 16, /* a longer array of characters takes one row, */
    SPELLING_STYLE = 10000,      /* unless the style allows this many elements */
    ROWS_PER_CELL = 8,           /* a list may have this many rows for each cell that the style allows */
    FEWEST_ELEMENTS = 3,
};

const char *caption_bytes(Arena *arena, uint64_t count, const Language *language)
{
    return arena_format(arena, translated_plural(language, "%zu byte", "%zu bytes", (size_t)count),
                        (size_t)count);
}

bool keeps_bytes(const SnapshotStyle *style, Address address, uint32_t size)
{
    AddressRange range = byte_positions(address, size);

    return style_keeps(style, range.address, range.count);
}

Row byte_row(Role role, Address address, uint32_t size)
{
    return (Row){.address = byte_positions(address, size).address,
                 .count = size,
                 .role = role,
                 .is_whole = true,
                 .block_title = "",
                 .name = "",
                 .part = "",
                 .owner = "",
                 .label = "",
                 .value = "",
                 .note = "",
                 .detail = "",
                 .target = ""};
}

/* `like` with other bytes. */
static Row moved(Row like, Address address, uint32_t size)
{
    like.address = byte_positions(address, size).address;
    like.count = size;
    return like;
}

void add_byte_row(ByteRows *maker, Row row)
{
    const SnapshotStyle *style = maker->style;
    Address address = position_byte(row_position(row.address, row.count));
    bool is_in_heap = address >= (Address)maker->memory->image->heap_start && address < HEAP_END;

    if (!row.count ||
        (!is_in_heap && !style_shows(style, row.role) && !style_keeps(style, row.address, row.count)))
        return;
    if (!(style->blank & GROUP_ADDRESSES) && !row_is_fold(&row) && !row.is_piece) {
        int32_t offset = maker->frame ? (int32_t)(address - maker->frame->fp) : 0;
        const char *place = !maker->frame ? "" : arena_format(maker->arena, "fp%+" PRId32, offset);

        if (!style->show)
            place =
                caption_join(maker->arena, place, caption_bytes(maker->arena, row.count, style->language));
        row.detail = caption_join(maker->arena, place, row.detail);
    }
    if (is_in_heap && style->blank)
        row_blank(&row, &(SnapshotStyle){.blank = style->blank & GROUP_HEAP ? ~0U : 0});
    else
        row_blank(&row, style);
    PUSH(maker->arena, maker->rows, row);
    maker->made++;
}

void add_idle_row(ByteRows *maker, Address address, uint32_t size, bool is_padding)
{
    Row row = byte_row(ROLE_UNUSED, address, size);

    if (!maker->frame && maker->style->forms & FORM_GRAPH && maker->rows.count)
        return;
    row.name = is_padding ? N_("padding") : "unused";
    row.label = translated(maker->style->language, row.name);
    if (maker->rows.count) {
        row.block = LAST(maker->rows).block;
        row.block_title = LAST(maker->rows).block_title;
    }
    add_byte_row(maker, row);
}

void add_fold_row(ByteRows *maker, Role role, const char *name, Address address, uint32_t size)
{
    Row row = byte_row(role, address, size);

    row.is_whole = false;
    row.name = name;
    row.label = "…";
    row.value =
        arena_format(maker->arena, "… %s …", caption_bytes(maker->arena, size, maker->style->language));
    if (maker->rows.count) {
        row.block = LAST(maker->rows).block;
        row.block_title = LAST(maker->rows).block_title;
    }
    add_byte_row(maker, row);
}

void point_row_at(const ByteRows *maker, Row *row, PointerKind kind, uint64_t address)
{
    row->value = address_in_hex(maker->arena, address);
    if (address < CODE_START || address >= MEMORY_END)
        return;
    row->pointer = kind;
    row->points_to = byte_positions((Address)address, 1).address;
}

static const char *name_in_frame(const ByteRows *maker, const char *name, const Procedure *procedure)
{
    /* TRANSLATORS: a variable, and the procedure whose record holds it */
    return arena_format(maker->arena, translated(maker->style->language, "%s in %s"), name,
                        procedure->shown_name);
}

/* The address says enough about the start of a block. */
static const char *target_name(const ByteRows *maker, BytePointer pointer, const DataType *wanted)
{
    Arena *arena = maker->arena;
    const Object *object = object_of(maker->memory, pointer);
    Address address = (Address)pointer;

    if (object && object->fate)
        return object->kind == OBJECT_VARIABLE && object->symbol
                   ? name_in_frame(maker, object->symbol->name->text, object->symbol->scope->procedure)
                   : "";
    if (object && address - object->base >= object->size) {
        const char *name = holder_of(arena, maker->user, object->base).name;

        return name ? arena_format(arena,
                                   translated(maker->style->language, address - object->base == object->size
                                                                          ? N_("the end of %s")
                                                                          : N_("outside %s")),
                                   name)
                    : "";
    }

    Holder holder = holder_of(arena, maker->user, address);
    if (!holder.name || (object && object->kind == OBJECT_BLOCK && address == object->base))
        return "";

    const char *name = bytes_name(arena, maker->user, address, wanted);
    return holder.frame && holder.frame != maker->frame
               ? name_in_frame(maker, name, holder.frame->call.procedure)
               : name;
}

void follow_pointer(ByteRows *maker, Row *row, BytePointer pointer, const DataType *target)
{
    const Object *object = object_of(maker->memory, pointer);

    if (!pointer || function_at(maker->memory, pointer_bits(pointer)))
        return;
    point_row_at(maker, row, *row->part ? POINTER_DATA : POINTER_REFERENCE, pointer_bits(pointer));
    if (!row->points_to)
        return;
    row->is_dangling = pointer_has_serial(pointer) && (!object || object->fate);
    if (row->is_dangling)
        row->detail = caption_join(maker->arena, row->detail, translated(maker->style->language, "dangling"));
    row->target = object || !row->is_dangling
                      ? caption_identifier(maker->arena, target_name(maker, pointer, target))
                      : "";
    PUSH(maker->arena, maker->pointers, pointer);
}

static bool is_one_row(const SnapshotStyle *style, const DataType *type)
{
    if (type->kind != DATA_ARRAY)
        return type->kind != DATA_RECORD || type->is_union;
    if (type->element->kind == DATA_CHARACTER && type->size > LONGEST_SPELLED_STRING &&
        style->elements < SPELLING_STYLE)
        return true;
    return style->forms & FORM_ARRAY_ROWS && type->element->kind < DATA_POINTER;
}

static void add_one_row(ByteRows *maker, Row row, const DataType *type, Address address)
{
    const uint8_t *states = memory_states(maker->memory, address);
    bool is_untouched =
        type->size && states[0] == STATE_UNASSIGNED && !memcmp(states, states + 1, (size_t)type->size - 1);

    row.type = type->name ? caption_identifier(maker->arena, type->name) : NULL;
    row.value = is_untouched ? "?" : bytes_text(maker->arena, maker->memory, type, address);
    if (!*row.label)
        row.label = *row.name ? row.name : translated(maker->style->language, "value");
    if (type->kind == DATA_POINTER && memory_is_assigned(maker->memory, address, (uint64_t)type->size))
        follow_pointer(maker, &row, scalar_peek(maker->memory, scalar_of(type), address), type->element);
    add_byte_row(maker, moved(row, address, (uint32_t)type->size));
}

static bool is_full(const ByteRows *maker)
{
    const SnapshotStyle *style = maker->style;

    return maker->made >= SNAPSHOT_ROWS ||
           maker->rows.count >=
               ROWS_PER_CELL * (style->cells > style->elements ? style->cells : style->elements);
}

/* How many elements from this address on may be folded, if `most` could be. */
static uint32_t foldable_elements(const SnapshotStyle *style, Address address, uint32_t size, uint32_t most)
{
    for (size_t i = 0; i < style->kept_count; i++) {
        Address kept = position_byte(row_position(style->kept[i].address, style->kept[i].count));

        if (is_byte_position(style->kept[i].address) && kept >= address && (kept - address) / size < most)
            most = (kept - address) / size;
    }
    return most;
}

/* A long array keeps two thirds of its limit at the start, and one third at the end. */
static void add_elements(ByteRows *maker, Row like, const DataType *array, Address address)
{
    const DataType *element = array->element;
    uint32_t size = (uint32_t)element->size, count = size ? (uint32_t)array->size / size : 0;
    size_t limit =
        element->parts > 1 ? 2 * maker->style->elements / (size_t)element->parts : maker->style->elements;
    const char *name = like.name;

    limit = limit < FEWEST_ELEMENTS ? FEWEST_ELEMENTS : limit;
    like.role = like.role == ROLE_LOCAL ? ROLE_ELEMENT : like.role;
    for (uint32_t i = 0; i < count; like.note = like.detail = "") {
        bool is_inside = count > limit + 1 && i >= limit - limit / 3 && count - i > limit / 3;
        uint32_t most = is_full(maker) ? count - i : is_inside ? count - i - (uint32_t)(limit / 3) : 0;
        uint32_t folded = foldable_elements(maker->style, address + i * size, size, most);

        if (folded > 1) {
            add_fold_row(maker, like.role, name, address + i * size, folded * size);
            i += folded;
        } else {
            like.name =
                caption_identifier(maker->arena, arena_format(maker->arena, "%s[%" PRIu32 "]", name, i));
            add_value_rows(maker, like, element, address + i++ * size);
        }
    }
}

static void add_members(ByteRows *maker, Row like, const DataType *record, Address address)
{
    const char *name = like.name;
    Address next = address;

    for (size_t i = 0; i < record->fields.members.count; i++, like.note = like.detail = "") {
        const Member *member = record->fields.members.items[i];
        Address start = address + (Address)member->offset;

        add_idle_row(maker, next, start - next, true);
        like.name = member->name
                        ? caption_identifier(maker->arena, arena_format(maker->arena, "%s%s%s", name,
                                                                        *name ? "." : "", member->name->text))
                        : name;
        add_value_rows(maker, like, member->type, start);
        next = start + (Address)member->type->size;
    }
    add_idle_row(maker, next, address + (Address)record->size - next, true);
}

void add_value_rows(ByteRows *maker, Row like, const DataType *type, Address address)
{
    if (is_one_row(maker->style, type))
        add_one_row(maker, like, type, address);
    else if (is_full(maker) && !keeps_bytes(maker->style, address, (uint32_t)type->size))
        add_fold_row(maker, like.role, like.name, address, (uint32_t)type->size);
    else if (type->kind == DATA_ARRAY)
        add_elements(maker, like, type, address);
    else
        add_members(maker, like, type, address);
}

Rows take_byte_rows(ByteRows *maker)
{
    Rows rows = maker->rows;

    for (size_t i = 0; i < rows.count / 2; i++) {
        Row low = rows.items[i];

        rows.items[i] = rows.items[rows.count - 1 - i];
        rows.items[rows.count - 1 - i] = low;
    }
    maker->rows = (Rows){0};
    maker->frame = NULL;
    return rows;
}
