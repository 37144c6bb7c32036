/* From a type as it is written to its DataType (6.4). */
#include <stdlib.h>

#include "lang/pascal/check/checker.h"

static PascalDetails *details_for(DataType *type)
{
    return (PascalDetails *)type->details;
}

static bool is_faulty(const DataType *type)
{
    return details_of(type)->is_error;
}

static const DataType *named_type(PascalChecker *checker, PascalName name)
{
    const Symbol *symbol = pascal_resolve(checker, name);

    if (symbol && symbol->kind != KIND_TYPE)
        pascal_misuse(checker, name.span, symbol, N_("a type"));
    return symbol && symbol->kind == KIND_TYPE ? symbol->datatype : checker->types.error;
}

static const DataType *ordinal_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    const DataType *type = pascal_check_type(checker, denoter, NULL);

    if (datatype_is_ordinal(type))
        return type;
    diag_error(checker->diags, denoter->span,
               "'%s' is not an ordinal type, such as 1..10, char or an enumeration",
               quote(checker, denoter->span));
    return checker->types.error;
}

static DataType *enumeration(PascalChecker *checker, const PascalDenoter *denoter)
{
    size_t count = denoter->names.count;
    DataType *type = datatype_new(checker->arena, DATA_ENUMERATION, 0, (int64_t)count - 1);
    const char **constants = NEW_ARRAY(checker->arena, const char *, count);

    type->constants = constants;
    type->constant_count = count;
    pascal_describe(checker, type, NULL);
    for (size_t i = 0; i < count; i++) {
        Symbol *symbol = pascal_declare(checker, denoter->names.items[i], KIND_CONSTANT, type);

        symbol->value = pascal_ordinal(checker, type, symbol->span, (int64_t)i);
        constants[i] = symbol->name->text;
    }
    return type;
}

/* Returns false after a mistake. */
static bool is_rising(PascalChecker *checker, const CheckedExpr *low, const CheckedExpr *high)
{
    if (is_error(low) || is_error(high))
        return false;
    if (low->integer > high->integer)
        diag_error(checker->diags, span_join(low->point.span, high->point.span),
                   "the lower bound of this range is above its upper bound");
    return low->integer <= high->integer;
}

static DataType *subrange(PascalChecker *checker, const PascalDenoter *denoter)
{
    CheckedExpr *low = pascal_need_ordinal(checker, pascal_check_constant(checker, denoter->low));
    CheckedExpr *high =
        pascal_need_host(checker, pascal_check_constant(checker, denoter->high), low->datatype);

    return is_rising(checker, low, high)
               ? pascal_subrange(checker, low->datatype, low->integer, high->integer)
               : NULL;
}

static DataType *string_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    CheckedExpr *length =
        pascal_need_host(checker, pascal_check_constant(checker, denoter->high), checker->types.whole);

    pascal_check_extension(checker, denoter->span, "'string'");
    if (is_error(length))
        return NULL;
    if (length->integer >= 1 && length->integer <= PASCAL_SHORT_STRING)
        return pascal_string_type(checker, length->integer);
    diag_error(checker->diags, denoter->high->span, "the length of a string type must be from 1 to 255");
    return NULL;
}

static DataType *array_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    const DataType *index = denoter->index ? ordinal_type(checker, denoter->index) : NULL;
    const DataType *element = pascal_check_type(checker, denoter->element, NULL);

    if (is_faulty(element) || (index && is_faulty(index)))
        return NULL;
    return index ? pascal_array_type(checker, index, element)
                 : pascal_type_of(checker, DATA_DYNAMIC_ARRAY, element);
}

static DataType *set_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    const DataType *element = ordinal_type(checker, denoter->element);

    if (element->low >= 0 && element->high <= PASCAL_LARGEST_MEMBER)
        return is_faulty(element) ? NULL : pascal_type_of(checker, DATA_SET, element);
    diag_error(checker->diags, denoter->element->span, "the members of a set must lie between 0 and 255");
    return NULL;
}

static DataType *file_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    const DataType *element = pascal_check_type(checker, denoter->element, NULL);

    if (details_of(element)->has_file)
        diag_error(checker->diags, denoter->element->span, "a file cannot hold files");
    else if (details_of(element)->has_dynamic_array)
        diag_error(checker->diags, denoter->element->span,
                   "a file cannot hold an ansistring or a dynamic array; use a type such as string[20]");
    return is_faulty(element) ? NULL : pascal_type_of(checker, DATA_FILE, element);
}

void pascal_resolve_pointers(PascalChecker *checker)
{
    for (size_t i = 0; i < checker->pending.count; i++)
        checker->pending.items[i].pointer->element = named_type(checker, checker->pending.items[i].target);
    checker->pending.count = 0;
}

void pascal_add_case_labels(PascalChecker *checker, PlacedLabels *labels, PascalExprs written,
                            const DataType *type, size_t arm)
{
    for (size_t i = 0; i < written.count; i++) {
        const PascalExpr *label = written.items[i];
        bool is_range = label->kind == PASCAL_EXPR_RANGE;
        CheckedExpr *low =
            pascal_need_host(checker, pascal_check_constant(checker, is_range ? label->left : label), type);
        CheckedExpr *high =
            is_range ? pascal_need_host(checker, pascal_check_constant(checker, label->right), type) : low;

        if (is_rising(checker, low, high))
            PUSH(checker->arena, *labels, (PlacedLabel){{low->integer, high->integer, arm}, label->span});
    }
}

/* What is collected of all the fields of one record. */
typedef struct {
    PascalNames names;
    VECTOR(const Member *) members;
    bool is_packed;
} AllFields;

static Member *add_field(PascalChecker *checker, AllFields *all, FieldList *list, PascalName name,
                         const DataType *type)
{
    Member *member = NEW(checker->arena, Member);

    *member = (Member){.name = pascal_spelled(checker, name).name, .span = name.span, .type = type};
    PUSH(checker->arena, list->members, member);
    PUSH(checker->arena, all->members, member);
    PUSH(checker->arena, all->names, name);
    return member;
}

static FieldList field_list(PascalChecker *checker, AllFields *all, const PascalFields *written);

static void variant_part(PascalChecker *checker, AllFields *all, const PascalFields *written, FieldList *list)
{
    TypedVariantPart *typed = NEW(checker->arena, TypedVariantPart);
    VariantPart *part = list->variants = &typed->part;
    size_t errors = checker->diags->errors;
    const DataType *type = typed->tag_type = ordinal_type(checker, written->tag_type);
    PlacedLabels labels = {0};

    typed->is_packed = all->is_packed;
    part->is_strict = checker->mode.is_iso;
    part->carry_bytes = pascal_carry_bytes;
    if (written->tag.name)
        part->tag = add_field(checker, all, list, written->tag, type);
    for (size_t i = 0; i < written->variants.count; i++) {
        pascal_add_case_labels(checker, &labels, written->variants.items[i]->labels, type, i);
        PUSH(checker->arena, part->arms, NEW(checker->arena, Arm));
        LAST(part->arms)->fields = field_list(checker, all, written->variants.items[i]);
    }
    sort_case_labels(&checker->base, &labels);
    for (size_t i = 0; i < labels.count; i++) {
        CaseLabel label = labels.items[i].label;

        PUSH(checker->arena, part->arms.items[label.arm]->labels, (Interval){label.low, label.high});
    }
    if (checker->mode.is_iso && checker->diags->errors == errors && labels.count &&
        (labels.items[0].label.low != type->low || LAST(labels).label.high != type->high ||
         (int64_t)labels.count != type->high - type->low + 1))
        diag_error(checker->diags, written->tag_type->span,
                   "in ISO Pascal the labels of the variants must be exactly the values of '%s'", type->name);
}

static FieldList field_list(PascalChecker *checker, AllFields *all, const PascalFields *written)
{
    FieldList list = {0};

    for (size_t i = 0; i < written->sections.count; i++) {
        const PascalSection *section = &written->sections.items[i];
        const DataType *type = pascal_check_type(checker, section->type, NULL);

        for (size_t j = 0; j < section->names.count; j++)
            add_field(checker, all, &list, section->names.items[j], type);
    }
    if (written->tag_type)
        variant_part(checker, all, written, &list);
    return list;
}

static int compare_names(const void *a, const void *b)
{
    const PascalName *left = a, *right = b;

    if (left->name->id != right->name->id)
        return left->name->id < right->name->id ? -1 : 1;
    return (left->span.start > right->span.start) - (left->span.start < right->span.start);
}

void pascal_check_distinct(PascalChecker *checker, PascalNames names)
{
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, compare_names);
    for (size_t i = 1; i < names.count; i++) {
        if (names.items[i].name == names.items[i - 1].name)
            diag_note(diag_error(checker->diags, names.items[i].span, "'%s' is declared twice in this list",
                                 quote(checker, names.items[i].span)),
                      names.items[i - 1].span, "the other declaration is here");
    }
}

/* The fields of a record, and the formals in a heading, are each declared for the whole of that text. */
static void check_region(PascalChecker *checker, PascalNames names, Span region)
{
    pascal_check_distinct(checker, names);
    for (size_t i = 0; i < names.count; i++)
        pascal_check_unused(checker, names.items[i], region.start);
}

static int compare_members(const void *a, const void *b)
{
    uint32_t left = (*(const Member *const *)a)->name->id, right = (*(const Member *const *)b)->name->id;

    return (left > right) - (left < right);
}

static DataType *record_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    AllFields all = {.is_packed = denoter->is_packed};
    size_t first_pointer = checker->pending.count;
    DataType *type = datatype_record(checker->arena, field_list(checker, &all, denoter->fields));
    PascalDetails *details = pascal_describe(checker, type, NULL);

    check_region(checker, all.names, denoter->span);
    for (size_t i = 0; i < all.members.count; i++) {
        const PascalDetails *field = details_of(all.members.items[i]->type);

        details->has_file |= field->has_file;
        details->has_dynamic_array |= field->has_dynamic_array;
        details->depth = field->depth < details->depth ? details->depth : field->depth + 1;
        PUSH(checker->arena, details->fields, all.members.items[i]);
    }
    if (all.members.count)
        qsort(details->fields.items, all.members.count, sizeof *details->fields.items, compare_members);
    details->is_packed = denoter->is_packed;
    pascal_measure_record(details, &type->fields);
    for (size_t i = first_pointer; i < checker->pending.count && checker->mode.is_iso; i++) {
        PascalName target = checker->pending.items[i].target;

        if (pascal_find_field(type, target.name))
            diag_error(checker->diags, target.span, "inside this record, '%s' is a field and not a type",
                       quote(checker, target.span));
    }
    return type;
}

static const DataType *formal_type(PascalChecker *checker, const PascalSection *section)
{
    if (section->type->kind == PASCAL_TYPE_ARRAY) {
        const DataType *element = pascal_check_type(checker, section->type->element, NULL);

        return is_faulty(element) ? element : pascal_type_of(checker, DATA_OPEN_ARRAY, element);
    }

    const DataType *type = pascal_check_type(checker, section->type, NULL);
    if (details_of(type)->has_file && section->passing == PASCAL_BY_DEFAULT)
        diag_error(checker->diags, section->type->span,
                   "a file cannot be copied, so this parameter needs 'var'");
    return type;
}

DataType *pascal_check_signature(PascalChecker *checker, const PascalDenoter *denoter)
{
    DataType *type = datatype_new(checker->arena, DATA_PROCEDURE, 0, 0);
    PascalDetails *details = pascal_describe(checker, type, NULL);
    PascalNames names = {0};

    for (size_t i = 0; i < denoter->formals.count; i++) {
        const PascalSection *section = &denoter->formals.items[i];
        PascalFormal formal = {
            {0}, formal_type(checker, section), section->passing, section->is_heading, true};

        if (details_of(formal.type)->depth >= details->depth)
            details->depth = details_of(formal.type)->depth + 1;
        if (!section->names.count)
            PUSH(checker->arena, details->formals, formal);
        for (size_t j = 0; j < section->names.count; j++, formal.starts_section = false) {
            formal.name = section->names.items[j];
            PUSH(checker->arena, details->formals, formal);
            PUSH(checker->arena, names, formal.name);
        }
    }
    check_region(checker, names, denoter->span);
    type->name = denoter->element ? "function" : "procedure";
    if (!denoter->element)
        return type;
    type->element = pascal_check_type(checker, denoter->element, NULL);
    if (details_of(type->element)->depth >= details->depth)
        details->depth = details_of(type->element)->depth + 1;
    if (details_of(type->element)->has_file)
        diag_error(checker->diags, denoter->element->span, "a file cannot be the result of a function");
    else if (datatype_is_aggregate(type->element))
        pascal_check_extension(checker, denoter->element->span, N_("a result of a structured type"));
    return type;
}

/* NULL after a mistake. */
static DataType *new_type(PascalChecker *checker, const PascalDenoter *denoter)
{
    switch (denoter->kind) {
    case PASCAL_TYPE_NAME: break;
    case PASCAL_TYPE_ENUMERATION: return enumeration(checker, denoter);
    case PASCAL_TYPE_SUBRANGE: return subrange(checker, denoter);
    case PASCAL_TYPE_STRING: return string_type(checker, denoter);
    case PASCAL_TYPE_ARRAY: return array_type(checker, denoter);
    case PASCAL_TYPE_RECORD: return record_type(checker, denoter);
    case PASCAL_TYPE_SET: return set_type(checker, denoter);
    case PASCAL_TYPE_FILE: return file_type(checker, denoter);
    case PASCAL_TYPE_PROCEDURE: return pascal_check_signature(checker, denoter);
    case PASCAL_TYPE_POINTER:
        PUSH(checker->arena, checker->pending,
             (PendingPointer){pascal_type_of(checker, DATA_POINTER, NULL), denoter->name});
        return LAST(checker->pending).pointer;
    }
    return NULL;
}

const DataType *pascal_check_type(PascalChecker *checker, const PascalDenoter *denoter, const char *name)
{
    if (denoter->kind == PASCAL_TYPE_NAME)
        return named_type(checker, denoter->name);

    DataType *type = new_type(checker, denoter);
    if (!type)
        return checker->types.error;
    if (name || denoter->kind != PASCAL_TYPE_ARRAY)
        type->name = name ? name : quote(checker, denoter->span);
    else if (denoter->is_packed)
        type->name = arena_format(checker->arena, "packed %s", type->name);
    details_for(type)->is_named = name != NULL;
    details_for(type)->is_packed = denoter->is_packed;
    if (type->size >= DATA_SIZE_LIMIT)
        diag_error(checker->diags, denoter->span, "this type takes more than %d cells, which is the limit",
                   DATA_SIZE_LIMIT - 1);
    else if (details_of(type)->depth > NESTING_LIMIT)
        diag_error(checker->diags, denoter->span,
                   "this is nested or chained more than %d deep, which is the limit", NESTING_LIMIT);
    else
        return type;
    return checker->types.error;
}
