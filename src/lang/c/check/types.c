#include "lang/c/check/types.h"

#include <inttypes.h>
#include <string.h>

/* A blank goes between two parts of a name, except after a star or a bracket. */
static const char *joined(Checker *checker, const char *left, const char *right)
{
    bool needs_blank = *right && *right != ')' && !strchr("*(", left[strlen(left) - 1]);

    return arena_format(checker->arena, "%s%s%s", left, needs_blank ? " " : "", right);
}

static void give_name(Checker *checker, CType *type, const char *before, const char *after)
{
    type->before = before;
    type->after = after;
    type->data.name = *after ? joined(checker, before, after) : before;
}

static CType *new_type(Checker *checker, CTypeKind kind, const DataType *data, const CType *target)
{
    CType *type = NEW(checker->arena, CType);

    *type = (CType){.data = *data,
                    .kind = kind,
                    .origin = type,
                    .target = target,
                    .is_complete = kind != CT_VOID && kind < CT_ARRAY,
                    .is_variably_modified = target && target->is_variably_modified,
                    .weight = target ? target->weight + 1 : 1};
    type->data.details = type;
    return type;
}

CType *c_new_basic(Checker *checker, CTypeKind kind)
{
    enum { WORD = -1 };
    static const struct {
        const char *name;
        DataKind kind;
        int32_t size;
        bool is_signed;
    } basics[] = {
        [CT_ERROR] = {"?", DATA_INTEGER, 4, true},
        [CT_VOID] = {"void", DATA_INTEGER, 1, false},
        [CT_BOOL] = {"_Bool", DATA_BOOLEAN, 1, false},
        [CT_CHAR] = {"char", DATA_CHARACTER, 1, true},
        [CT_SIGNED_CHAR] = {"signed char", DATA_INTEGER, 1, true},
        [CT_UNSIGNED_CHAR] = {"unsigned char", DATA_INTEGER, 1, false},
        [CT_SHORT] = {"short", DATA_INTEGER, 2, true},
        [CT_UNSIGNED_SHORT] = {"unsigned short", DATA_INTEGER, 2, false},
        [CT_INT] = {"int", DATA_INTEGER, 4, true},
        [CT_UNSIGNED] = {"unsigned", DATA_INTEGER, 4, false},
        [CT_LONG] = {"long", DATA_INTEGER, WORD, true},
        [CT_UNSIGNED_LONG] = {"unsigned long", DATA_INTEGER, WORD, false},
        [CT_LONG_LONG] = {"long long", DATA_INTEGER, 8, true},
        [CT_UNSIGNED_LONG_LONG] = {"unsigned long long", DATA_INTEGER, 8, false},
        [CT_FLOAT] = {"float", DATA_REAL, 4, true},
        [CT_DOUBLE] = {"double", DATA_REAL, 8, true},
    };
    int32_t size = basics[kind].size == WORD ? checker_model(checker)->word : basics[kind].size;
    CType *type =
        new_type(checker, kind,
                 kind >= CT_FLOAT ? bytes_real(checker, size)
                                  : bytes_integer(checker, basics[kind].kind, size, basics[kind].is_signed),
                 NULL);

    give_name(checker, type, basics[kind].name, "");
    return type;
}

CType *c_new_record(Checker *checker, const char *name, bool is_union)
{
    CType *type = new_type(checker, CT_RECORD,
                           &(DataType){.kind = DATA_RECORD, .alignment = 1, .is_union = is_union}, NULL);

    type->is_from_library = checker->is_in_library;
    give_name(checker, type, name, "");
    return type;
}

void c_complete_record(CType *record)
{
    bytes_lay_out_record(&record->data);
    record->is_complete = true;
    for (size_t i = 0; i < record->data.fields.members.count; i++) {
        const CType *member = c_type(record->data.fields.members.items[i]->type);

        record->has_const_member |= member->has_const_member || (member->qualifiers & IS_CONST);
        record->weight = member->weight < record->weight ? record->weight : member->weight + 1;
    }
    for (size_t i = 0; i < record->copies.count; i++) {
        CType *copy = record->copies.items[i];
        const char *name = copy->data.name;

        copy->data = record->data;
        copy->data.name = name;
        copy->data.details = copy;
        copy->is_complete = true;
        copy->has_const_member = record->has_const_member;
        copy->weight = record->weight;
    }
}

const CType *c_pointer(Checker *checker, const CType *target)
{
    if (target->kind == CT_ERROR || target->pointer)
        return target->pointer ? target->pointer : target;

    CType *type = new_type(checker, CT_POINTER, bytes_pointer(checker, c_data(target)), target);
    bool needs_brackets = *target->after && *target->after != ')';

    give_name(checker, type, joined(checker, target->before, needs_brackets ? "(*" : "*"),
              needs_brackets ? arena_format(checker->arena, ")%s", target->after) : target->after);
    /* No walk goes through a pointer into a record. */
    if (target->kind == CT_RECORD)
        type->weight = 2;
    /* The types of the program outlive an entry at a stop, so they must not lead to what that makes. */
    if (checker->options->role != UNIT_AT_BREAKPOINT)
        ((CType *)target)->pointer = type;
    return type;
}

const CType *c_array(Checker *checker, const CType *element, int64_t count, const Symbol *size_in)
{
    CType *type = new_type(checker, CT_ARRAY,
                           size_in ? bytes_variable_array(checker, &element->data, size_in)
                                   : bytes_array(checker, &element->data, count),
                           element);

    type->is_complete = count || size_in;
    type->is_variably_modified |= size_in != NULL;
    type->qualifiers = element->qualifiers;
    type->has_const_member = element->has_const_member;
    give_name(checker, type, element->before,
              count ? arena_format(checker->arena, "[%" PRId64 "]%s", count, element->after)
                    : arena_format(checker->arena, "[%s]%s", size_in ? "*" : "", element->after));
    return type;
}

const CType *c_function(Checker *checker, const CType *result, CHeading *heading)
{
    CType *type =
        new_type(checker, CT_FUNCTION, datatype_of(checker->arena, DATA_PROCEDURE, c_data(result)), result);
    Text after = {.arena = checker->arena};

    type->heading = heading;
    text_add(&after, heading->is_prototype && !heading->formals.count ? "(void" : "(");
    for (size_t i = 0; heading->is_prototype && i < heading->formals.count; i++) {
        const Symbol *formal = heading->formals.items[i];

        type->weight += c_type(formal->datatype)->weight;
        text_format(&after, "%s%s%s", i ? ", " : "", formal->datatype->name,
                    c_is_reference(formal) ? " &" : "");
    }
    text_format(&after, "%s)%s", heading->is_variadic ? ", ..." : "", result->after);
    give_name(checker, type, result->before, text_chars(&after));
    return type;
}

CType *c_copy_type(Checker *checker, const CType *type, const char *name)
{
    CType *copy = NEW(checker->arena, CType);

    *copy = *type;
    copy->data.details = copy;
    copy->pointer = NULL;
    if (name)
        give_name(checker, copy, name, "");
    if (type->kind == CT_RECORD && !type->is_complete && checker->options->role != UNIT_AT_BREAKPOINT)
        PUSH(checker->arena, type->origin->copies, copy);
    return copy;
}

const CType *c_in_register(Checker *checker, const CType *type)
{
    CType *copy = c_copy_type(checker, type, NULL);

    copy->is_register = true;
    return copy;
}

const CType *c_qualified(Checker *checker, const CType *type, unsigned qualifiers)
{
    unsigned added = qualifiers & ~type->qualifiers;

    if (!added || type->kind == CT_ERROR)
        return type;
    if (type->kind == CT_ARRAY)
        return c_array(checker, c_qualified(checker, type->target, added), type->data.high + 1,
                       type->data.size_in);

    CType *copy = c_copy_type(checker, type, NULL);
    const char *word = added & IS_CONST ? "const" : added & IS_VOLATILE ? "volatile" : "restrict";

    copy->qualifiers |= added;
    give_name(checker, copy,
              strchr(type->before, '*') ? joined(checker, type->before, word)
                                        : joined(checker, word, type->before),
              type->after);
    return copy;
}

/* A call without a prototype gives no actual of a type that the promotions would change. */
static bool fits_old_call(const CHeading *heading)
{
    for (size_t i = 0; i < heading->formals.count; i++) {
        const Symbol *formal = heading->formals.items[i];
        CTypeKind kind = c_type(formal->datatype)->kind;

        if ((kind > CT_VOID && kind < CT_INT) || kind == CT_FLOAT || c_is_reference(formal))
            return false;
    }
    return !heading->is_variadic;
}

static bool are_compatible_headings(const CHeading *first, const CHeading *second)
{
    if (!first->is_prototype || !second->is_prototype)
        return first->is_prototype ? fits_old_call(first) : !second->is_prototype || fits_old_call(second);
    if (first->formals.count != second->formals.count || first->is_variadic != second->is_variadic)
        return false;
    for (size_t i = 0; i < first->formals.count; i++) {
        const Symbol *one = first->formals.items[i], *other = second->formals.items[i];

        if (!c_are_alike(c_type(one->datatype), c_type(other->datatype)) ||
            c_is_reference(one) != c_is_reference(other))
            return false;
    }
    return true;
}

bool c_are_alike(const CType *first, const CType *second)
{
    if (first->origin == second->origin || first->kind == CT_ERROR || second->kind == CT_ERROR)
        return true;
    if (first->kind != second->kind)
        return false;
    /* An entry at a stop has a copy of the library's types of its own. */
    if (first->kind == CT_RECORD)
        return first->is_from_library && second->is_from_library &&
               strcmp(first->origin->before, second->origin->before) == 0;
    if (first->kind == CT_FUNCTION)
        return c_are_alike(first->target, second->target) &&
               are_compatible_headings(first->heading, second->heading);
    if (first->kind == CT_ARRAY && first->data.size && second->data.size &&
        first->data.high != second->data.high)
        return false;
    return first->target ? c_are_compatible(first->target, second->target)
                         : !first->is_enumeration || !second->is_enumeration;
}

bool c_are_compatible(const CType *first, const CType *second)
{
    return first->qualifiers == second->qualifiers && c_are_alike(first, second);
}

CTypeKind c_promoted(const CType *type)
{
    return c_is_integer(type) && type->kind < CT_INT ? CT_INT : type->kind;
}

CTypeKind c_common_kind(const CType *first, const CType *second)
{
    const CType *higher = first->kind > second->kind ? first : second,
                *lower = higher == first ? second : first;

    /* A signed type wins over an unsigned one only if it holds all the values of that. */
    if (c_is_integer(higher) && lower->kind > CT_INT && datatype_is_signed(&higher->data) &&
        !datatype_is_signed(&lower->data) && higher->data.size == lower->data.size)
        return higher->kind + 1;
    return c_promoted(higher);
}
