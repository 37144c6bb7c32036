/* Making types, and comparing them (6.4.5, 6.6.3.6). */
#include <inttypes.h>

#include "lang/pascal/check/checker.h"

enum { ADDRESS_BYTES = 8, ENUMERATION_BYTES = 4, SMALL_SET_BYTES = 4, LARGE_SET_BYTES = 32 };

static int64_t integer_bytes(int64_t low, int64_t high)
{
    int64_t bytes = 1;

    while (bytes < 8 &&
           (low < 0 ? low < -(INT64_C(1) << (8 * bytes - 1)) || high >= INT64_C(1) << (8 * bytes - 1)
                    : high >> 8 * bytes != 0))
        bytes *= 2;
    return bytes;
}

static void measure(const DataType *type, const DataType *part, PascalDetails *details)
{
    details->bytes = ADDRESS_BYTES;
    if (datatype_is_ordinal(type))
        details->bytes =
            type->kind == DATA_ENUMERATION ? ENUMERATION_BYTES : integer_bytes(type->low, type->high);
    details->alignment = details->bytes;
    if (!part)
        return;
    if (type->kind == DATA_SET) {
        details->bytes = part->high / 8 < SMALL_SET_BYTES ? SMALL_SET_BYTES : LARGE_SET_BYTES;
        details->alignment = details->bytes == SMALL_SET_BYTES ? SMALL_SET_BYTES : ADDRESS_BYTES;
    } else if (type->kind == DATA_ARRAY || type->kind == DATA_STRING) {
        details->bytes = type->size / part->size * details_of(part)->bytes;
        details->alignment = details_of(part)->alignment;
    }
}

PascalDetails *pascal_describe(PascalChecker *checker, DataType *type, const char *name)
{
    PascalDetails *details = NEW(checker->arena, PascalDetails);
    const DataType *part = type->kind == DATA_POINTER ? NULL : type->element;

    type->name = name;
    type->details = details;
    details->host = type;
    details->depth = part ? details_of(part)->depth + 1 : 0;
    details->has_file =
        type->kind == DATA_FILE || (part && type->kind != DATA_PROCEDURE && details_of(part)->has_file);
    details->has_dynamic_array = type->kind == DATA_DYNAMIC_ARRAY ||
                                 (type->kind == DATA_ARRAY && details_of(type->element)->has_dynamic_array);
    measure(type, part, details);
    return details;
}

DataType *pascal_subrange(PascalChecker *checker, const DataType *host, int64_t low, int64_t high)
{
    DataType *type = datatype_new(checker->arena, host->kind, low, high);

    type->constants = host->constants;
    type->constant_count = host->constant_count;
    pascal_describe(checker, type, host->name)->host =
        host->kind == DATA_INTEGER ? checker->types.whole : details_of(host)->host;
    return type;
}

DataType *pascal_type_of(PascalChecker *checker, DataKind kind, const DataType *element)
{
    DataType *type = datatype_of(checker->arena, kind, element);
    const char *prefix = kind == DATA_POINTER ? "^"
                         : kind == DATA_SET   ? "set of "
                         : kind == DATA_FILE  ? "file of "
                                              : "array of ";

    pascal_describe(checker, type,
                    arena_format(checker->arena, "%s%.60s", prefix, element ? element->name : ""));
    return type;
}

DataType *pascal_array_type(PascalChecker *checker, const DataType *index, const DataType *element)
{
    DataType *type = datatype_array(checker->arena, index, element);

    pascal_describe(checker, type,
                    arena_format(checker->arena, "array [%.60s] of %.60s", index->name, element->name));
    return type;
}

DataType *pascal_string_type(PascalChecker *checker, int64_t capacity)
{
    DataType *type = datatype_string(checker->arena, checker->types.character, capacity);

    pascal_describe(checker, type, arena_format(checker->arena, "string[%" PRId64 "]", capacity));
    return type;
}

bool pascal_same_host(const DataType *a, const DataType *b)
{
    return datatype_is_ordinal(a) && a->kind == b->kind && a->constants == b->constants;
}

static bool headings_agree(const DataType *a, const DataType *b, bool is_iso);

/* Two procedural types with names of their own differ here. That keeps a comparison as short as the text. */
static bool parts_agree(const DataType *a, const DataType *b, bool is_iso)
{
    if (a == b || !a || !b || details_of(a)->is_error || details_of(b)->is_error)
        return a == b || (a && b);
    if (a->kind == DATA_PROCEDURE)
        return b->kind == DATA_PROCEDURE && !(details_of(a)->is_named && details_of(b)->is_named) &&
               headings_agree(a, b, is_iso);
    return (!is_iso || (details_of(a)->is_standard && details_of(b)->is_standard)) && pascal_alike(a, b);
}

static bool headings_agree(const DataType *a, const DataType *b, bool is_iso)
{
    const PascalDetails *first = details_of(a), *second = details_of(b);

    if (first->formals.count != second->formals.count || !parts_agree(a->element, b->element, is_iso))
        return false;
    for (size_t i = 0; i < first->formals.count; i++) {
        const PascalFormal *one = &first->formals.items[i], *other = &second->formals.items[i];

        if (one->passing != other->passing || one->is_heading != other->is_heading ||
            (is_iso && one->starts_section != other->starts_section) ||
            !parts_agree(one->type, other->type, is_iso))
            return false;
    }
    return true;
}

bool pascal_congruent(const PascalChecker *checker, const DataType *a, const DataType *b)
{
    return headings_agree(a, b, checker->mode.is_iso);
}

bool pascal_alike(const DataType *a, const DataType *b)
{
    if (a == b || a->kind != b->kind || a->low != b->low || a->high != b->high)
        return a == b;
    switch (a->kind) {
    case DATA_INTEGER:
    case DATA_BOOLEAN:
    case DATA_CHARACTER:
    case DATA_ENUMERATION: return pascal_same_host(a, b) && a->is_unsigned == b->is_unsigned;
    case DATA_REAL: return details_of(a)->precision == details_of(b)->precision;
    case DATA_RECORD: return false;
    case DATA_STRING: return true;
    case DATA_PROCEDURE: return headings_agree(a, b, false);
    case DATA_POINTER:
        /* A pointer type may lead back to itself, so only simple targets are compared further. */
        return a->element == b->element ||
               (a->element && b->element &&
                (a->element->kind <= DATA_REAL || a->element->kind == DATA_STRING) &&
                pascal_alike(a->element, b->element));
    case DATA_FILE:
        return details_of(a)->is_text == details_of(b)->is_text && pascal_alike(a->element, b->element);
    case DATA_ARRAY:
    case DATA_SET:
    case DATA_DYNAMIC_ARRAY:
    case DATA_OPEN_ARRAY: break;
    }
    return pascal_alike(a->element, b->element);
}

bool pascal_same_type(const PascalChecker *checker, const DataType *a, const DataType *b)
{
    return checker->mode.is_iso ? parts_agree(a, b, true) : pascal_alike(a, b);
}

bool pascal_is_text(const PascalChecker *checker, const DataType *type)
{
    if (type->kind != DATA_ARRAY)
        return is_string(type) || (type->kind == DATA_CHARACTER && !checker->mode.is_iso);
    if (!checker->mode.is_iso)
        return type->element->kind == DATA_CHARACTER;
    return details_of(type)->is_packed && type->index->kind == DATA_INTEGER && type->low == 1 &&
           type->high > 1 && pascal_same_type(checker, type->element, checker->types.character);
}

const Member *pascal_find_field(const DataType *record, const Name *name)
{
    const PascalDetails *details = details_of(record);
    size_t low = 0, high = details->fields.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const Member *member = details->fields.items[middle];

        if (member->name->id == name->id)
            return member;
        if (member->name->id < name->id)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
