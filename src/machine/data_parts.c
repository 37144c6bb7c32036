#include "machine/data_parts.h"

#include "machine/data_text.h"

enum { FEWEST_ELEMENTS = 3 };

typedef struct {
    const PartQuery *query;
    int64_t offset; /* the cell asked for */
    DataPart part;  /* the one that holds that cell, as far as the walk has come */
    Text path;
} Walk;

static void enter(Walk *walk, const DataType *type, int64_t offset)
{
    walk->part.type = type;
    walk->part.offset = offset;
    walk->part.size = type->size;
}

static void end_at(Walk *walk, DataPartKind kind, int64_t offset, int64_t end)
{
    walk->part.kind = kind;
    walk->part.offset = offset;
    walk->part.size = end - offset;
}

/* Elements that have several rows each get twice the rows that scalars would get. */
static uint64_t shown_elements(size_t limit, const DataType *element)
{
    uint64_t shown = element->parts > 1 ? 2 * (uint64_t)limit / (uint64_t)element->parts : limit;

    return shown < FEWEST_ELEMENTS && element->parts > 1 ? FEWEST_ELEMENTS : shown;
}

/* A long array keeps two thirds of its limit at the start, and one third at the end. */
static void enter_element(Walk *walk, const DataType *element, const DataType *index, int64_t low,
                          int64_t count)
{
    const PartQuery *query = walk->query;
    int64_t start = walk->part.offset, along = (walk->offset - start) / element->size;
    uint64_t shown = query->elements ? shown_elements(query->elements, element) : UINT64_MAX - 1;

    if (query->arena)
        text_format(&walk->path, "[%s]", ordinal_text(query->arena, query->language, index, low + along));
    if ((uint64_t)count > shown + 1 && (uint64_t)along >= shown - shown / 3 &&
        (uint64_t)(count - along) > shown / 3)
        end_at(walk, DATA_PART_FOLDED, walk->offset, start + (count - (int64_t)(shown / 3)) * element->size);
    else
        enter(walk, element, start + along * element->size);
}

static void enter_field(Walk *walk, const FieldList *fields, int64_t record, int64_t used, int64_t end)
{
    const VariantPart *part = fields->variants;

    for (size_t i = 0; i < fields->members.count; i++) {
        const Member *member = fields->members.items[i];

        used = record + member->offset + member->type->size;
        if (walk->offset < used) {
            if (walk->query->arena)
                text_format(&walk->path, ".%s", member->name->text);
            enter(walk, member->type, record + member->offset);
            return;
        }
    }
    if (!part) {
        end_at(walk, DATA_PART_IDLE, used, end);
        return;
    }

    const Arm *arm = walk->query->cells ? data_active_arm(part, walk->query->cells + record) : NULL;
    walk->part.variants = part;
    walk->part.record = record;
    if (walk->offset == record + part->offset)
        end_at(walk, DATA_PART_ARM, walk->offset, walk->offset + 1);
    else
        enter_field(walk, arm ? &arm->fields : &(FieldList){0}, record, record + part->offset + 1, end);
}

/* Returns false at a part that has no parts. */
static bool step_down(Walk *walk)
{
    const DataType *type = walk->part.type, *wanted = walk->query->wanted;
    int64_t start = walk->part.offset;
    bool shows_buffer = wanted || type->has_pointers;

    if (wanted && walk->offset == start && datatype_converts(type, wanted))
        return false;
    if (type->kind == DATA_RECORD) {
        enter_field(walk, &type->fields, start, start, start + type->size);
    } else if (type->kind == DATA_ARRAY) {
        enter_element(walk, type->element, type->index, type->low, type->high - type->low + 1);
    } else if (type->kind == DATA_STRING && wanted) {
        enter_element(walk, type->element, &plain_integer, 0, type->size);
    } else if (type->kind == DATA_FILE && walk->offset > start && shows_buffer) {
        if (walk->query->arena)
            text_add(&walk->path, "^");
        enter(walk, type->element, start + FILE_BUFFER);
    } else {
        walk->part.size = type->kind == DATA_FILE && shows_buffer ? 1 : type->size;
        return false;
    }
    return true;
}

static DataPart finish(Walk *walk)
{
    while (walk->part.kind == DATA_PART_VALUE && step_down(walk))
        continue;
    walk->part.path = walk->query->arena ? text_chars(&walk->path) : "";
    return walk->part;
}

DataPart data_part_at(const PartQuery *query, const DataType *type, int64_t offset)
{
    Walk walk = {query, offset, .path.arena = query->arena};

    enter(&walk, type, 0);
    return finish(&walk);
}

DataPart data_element_part_at(const PartQuery *query, const DataType *element, int64_t count, int64_t offset)
{
    Walk walk = {query, offset, .path.arena = query->arena};

    if (!offset && query->wanted && query->wanted->kind == DATA_OPEN_ARRAY &&
        datatype_shares_cells(element, query->wanted->element))
        return (DataPart){.type = query->wanted, .size = count * element->size, .path = ""};
    enter_element(&walk, element, &plain_integer, 0, count);
    return finish(&walk);
}
