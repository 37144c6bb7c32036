#include "program/datatype.h"

#include "program/layout.h"

const DataType plain_integer = {
    .kind = DATA_INTEGER, .name = "integer", .size = 1, .alignment = 1, .low = INT64_MIN, .high = INT64_MAX};

static int32_t limited(int64_t size)
{
    return size < DATA_SIZE_LIMIT ? (int32_t)size : DATA_SIZE_LIMIT;
}

DataType *datatype_new(Arena *arena, DataKind kind, int64_t low, int64_t high)
{
    DataType *type = NEW(arena, DataType);

    *type = (DataType){.kind = kind,
                       .size = kind == DATA_PROCEDURE ? CLOSURE_CELLS : 1,
                       .alignment = 1,
                       .parts = 1,
                       .low = low,
                       .high = high,
                       .is_numeric = kind <= DATA_REAL,
                       .has_pointers =
                           kind == DATA_POINTER || kind == DATA_DYNAMIC_ARRAY || kind == DATA_PROCEDURE,
                       .has_handles = kind == DATA_DYNAMIC_ARRAY || kind == DATA_FILE};
    return type;
}

/* `whole` has a part of this type in its own cells. */
static void include(DataType *whole, const DataType *part)
{
    whole->has_pointers = whole->has_pointers || part->has_pointers;
    whole->has_handles = whole->has_handles || part->has_handles;
    whole->has_variants = whole->has_variants || part->has_variants;
    if (whole->alignment < part->alignment)
        whole->alignment = part->alignment;
}

DataType *datatype_of(Arena *arena, DataKind kind, const DataType *element)
{
    DataType *type = datatype_new(arena, kind, 0, 0);

    type->element = element;
    if (kind == DATA_SET) {
        type->size = SET_CELLS;
    } else if (kind == DATA_OPEN_ARRAY) {
        type->size = OPEN_CELLS;
    } else if (kind == DATA_FILE) {
        type->size = limited(FILE_BUFFER + (int64_t)element->size);
        include(type, element);
    }
    return type;
}

DataType *datatype_array(Arena *arena, const DataType *index, const DataType *element)
{
    DataType *type = datatype_new(arena, DATA_ARRAY, index->low, index->high);
    uint64_t last = (uint64_t)index->high - (uint64_t)index->low;

    type->index = index;
    type->is_numeric = element->is_numeric;
    type->element = element;
    type->size = last < DATA_SIZE_LIMIT ? limited((int64_t)(last + 1) * element->size) : DATA_SIZE_LIMIT;
    type->parts = limited(type->size / element->size * (int64_t)element->parts);
    include(type, element);
    return type;
}

DataType *datatype_string(Arena *arena, const DataType *character, int64_t capacity)
{
    DataType *type = datatype_new(arena, DATA_STRING, 0, capacity);

    type->element = character;
    type->size = limited(capacity + 1);
    return type;
}

static int32_t aligned(int32_t offset, int32_t alignment)
{
    return limited(((int64_t)offset + alignment - 1) / alignment * alignment);
}

static bool are_numeric(const FieldList *fields)
{
    for (size_t i = 0; i < fields->members.count; i++) {
        if (!fields->members.items[i]->type->is_numeric)
            return false;
    }
    return !fields->variants;
}

static int32_t place_fields(DataType *record, const FieldList *fields, const Arm *arm, int32_t offset);

static int32_t place_variants(DataType *record, VariantPart *part, const Arm *outer, int32_t offset)
{
    record->has_handles = record->has_variants = true;
    part->outer = outer;
    part->offset = offset;
    part->end = limited((int64_t)offset + 1);
    if (part->tag)
        part->tag->selects = part;
    for (size_t i = 0; i < part->arms.count; i++) {
        Arm *arm = part->arms.items[i];
        int32_t end = place_fields(record, &arm->fields, arm, limited((int64_t)offset + 1));

        arm->part = part;
        arm->number = (int32_t)i + 1;
        arm->is_numeric = are_numeric(&arm->fields);
        part->end = end > part->end ? end : part->end;
    }
    return part->end;
}

/* Returns the offset after the fields. */
static int32_t place_fields(DataType *record, const FieldList *fields, const Arm *arm, int32_t offset)
{
    for (size_t i = 0; i < fields->members.count; i++) {
        Member *member = fields->members.items[i];

        member->arm = arm;
        member->offset = aligned(offset, member->type->alignment);
        offset = limited((int64_t)member->offset + member->type->size);
        record->parts = limited((int64_t)record->parts + member->type->parts);
        include(record, member->type);
    }
    return fields->variants ? place_variants(record, fields->variants, arm, offset) : offset;
}

DataType *datatype_record(Arena *arena, FieldList fields)
{
    DataType *type = datatype_new(arena, DATA_RECORD, 0, 0);
    int32_t end = place_fields(type, &fields, NULL, 0);

    type->fields = fields;
    type->is_numeric = are_numeric(&fields);
    type->parts -= type->parts > 1;
    /* An empty record takes a unit too, so that every variable has an address of its own. */
    type->size = aligned(end ? end : 1, type->alignment);
    return type;
}

Type datatype_held_as(const DataType *type)
{
    if (datatype_is_ordinal(type))
        return type->kind == DATA_BOOLEAN ? TYPE_BOOLEAN : TYPE_INTEGER;
    if (datatype_is_aggregate(type))
        return TYPE_AGGREGATE;
    return type->kind == DATA_REAL ? TYPE_REAL : TYPE_POINTER;
}

bool datatype_shares_cells(const DataType *first, const DataType *second)
{
    if (first == second)
        return true;
    if (!first || !second || first->kind != second->kind || first->size != second->size)
        return false;
    if (first->kind == DATA_RECORD)
        return first->fields.members.items == second->fields.members.items &&
               first->fields.variants == second->fields.variants;
    /* Pointer types may form a cycle, so they are not followed. A pointer is checked at each use anyway. */
    if (first->kind == DATA_POINTER)
        return !first->element || !second->element || first->element->size == second->element->size;
    if ((first->kind == DATA_ARRAY || first->kind == DATA_DYNAMIC_ARRAY) && first->low != second->low)
        return false;
    return first->kind == DATA_SET || !first->element ||
           datatype_shares_cells(first->element, second->element);
}

bool datatype_converts(const DataType *from, const DataType *to)
{
    if (from && to && to->kind == DATA_OPEN_ARRAY)
        return (from->kind == DATA_ARRAY || from->kind == DATA_DYNAMIC_ARRAY ||
                from->kind == DATA_OPEN_ARRAY) &&
               datatype_shares_cells(from->element, to->element);
    return (from && to && from->kind == DATA_STRING && to->kind == DATA_STRING) ||
           datatype_shares_cells(from, to);
}

const Arm *variant_arm_for(const VariantPart *part, int64_t tag)
{
    for (size_t i = 0; i < part->arms.count; i++) {
        const IntervalList *labels = &part->arms.items[i]->labels;

        for (size_t j = 0; j < labels->count; j++) {
            if (labels->items[j].low <= tag && tag <= labels->items[j].high)
                return part->arms.items[i];
        }
    }
    return NULL;
}

/* Whether the first arm is one number, and the second is one array of characters. */
static bool spells_number(const Arm *number, const Arm *characters)
{
    if (number->fields.members.count != 1 || characters->fields.members.count != 1)
        return false;

    const DataType *whole = number->fields.members.items[0]->type,
                   *parts = characters->fields.members.items[0]->type;
    return (whole->kind == DATA_INTEGER || whole->kind == DATA_REAL) && parts->kind == DATA_ARRAY &&
           parts->element->kind == DATA_CHARACTER;
}

/* A strict language has no other way to get at the bytes of a number, and nobody writes that by mistake. */
bool variant_keeps_bytes(const Arm *from, const Arm *to)
{
    const VariantPart *part = to->part;

    return part->carry_bytes && from->is_numeric && to->is_numeric &&
           (!part->is_strict || (!part->tag && (spells_number(from, to) || spells_number(to, from))));
}
