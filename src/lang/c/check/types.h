/* types.h: the types of C (C99 6.2.5). Each holds the DataType that the later phases read. */
#ifndef C_TYPES_H
#define C_TYPES_H

#include "program/bytes.h"

/* The arithmetic types are in order of rank. From "short" on, each unsigned one follows its signed one. */
typedef enum {
    CT_ERROR, /* a mistake has been reported, so this type is accepted everywhere */
    CT_VOID,
    CT_BOOL,
    CT_CHAR,
    CT_SIGNED_CHAR,
    CT_UNSIGNED_CHAR,
    CT_SHORT,
    CT_UNSIGNED_SHORT,
    CT_INT,
    CT_UNSIGNED,
    CT_LONG,
    CT_UNSIGNED_LONG,
    CT_LONG_LONG,
    CT_UNSIGNED_LONG_LONG,
    CT_FLOAT,
    CT_DOUBLE,
    CT_POINTER,
    CT_ARRAY,
    CT_FUNCTION,
    CT_RECORD, /* a struct or a union */
} CTypeKind;

enum { IS_CONST = 1, IS_VOLATILE = 2, IS_RESTRICT = 4 };

typedef VECTOR(CheckedStmt *) CStatements;

/* The brackets after the name of a function. */
typedef struct {
    SymbolList formals;
    bool is_prototype, is_variadic;
    Scope *scope;      /* what is declared between the brackets */
    CStatements sizes; /* they store the sizes of the formals' arrays of variable length */
} CHeading;

typedef struct CType CType;

struct CType {
    DataType data; /* its `details` lead back to here */
    CTypeKind kind;
    unsigned qualifiers; /* an array has those of its elements */
    CType *origin;       /* itself, or the type that a qualifier or a typedef has made it from */
    const CType *target; /* of a pointer; the element of an array; the result of a function */
    CHeading *heading;
    bool is_complete, is_enumeration, has_const_member, is_from_library;
    bool is_register;           /* it is the type of a variable that has no address */
    bool is_variably_modified;  /* it is derived from an array of variable length */
    size_t weight;              /* the steps that a walk of it may take */
    const char *before, *after; /* a declaration has the name between these two texts */
    CType *pointer;             /* to it, once one is made */
    VECTOR(CType *) copies;     /* of a record that is not complete yet */
};

static inline const CType *c_type(const DataType *data)
{
    return data->details;
}

static inline const DataType *c_data(const CType *type)
{
    return type->kind == CT_VOID ? NULL : &type->data;
}

static inline bool c_is_integer(const CType *type)
{
    return type->kind >= CT_BOOL && type->kind < CT_FLOAT;
}

static inline bool c_is_arithmetic(const CType *type)
{
    return type->kind >= CT_BOOL && type->kind <= CT_DOUBLE;
}

static inline bool c_is_scalar(const CType *type)
{
    return type->kind >= CT_BOOL && type->kind <= CT_POINTER;
}

static inline bool c_is_character(const CType *type)
{
    return type->kind >= CT_CHAR && type->kind <= CT_UNSIGNED_CHAR;
}

static inline bool c_points_to(const CType *type, CTypeKind kind)
{
    return type->kind == CT_POINTER && type->target->kind == kind;
}

/* Whether the formal is written with &. */
static inline bool c_is_reference(const Symbol *formal)
{
    return formal->mode_word;
}

/* These make types, and check nothing. */

/* Of a kind up to CT_DOUBLE. */
CType *c_new_basic(Checker *checker, CTypeKind kind);
CType *c_new_record(Checker *checker, const char *name, bool is_union);
/* Its members have been added. */
void c_complete_record(CType *record);
const CType *c_pointer(Checker *checker, const CType *target);
/* The count is 0 if it is not known. `size_in` is NULL unless the length is variable. */
const CType *c_array(Checker *checker, const CType *element, int64_t count, const Symbol *size_in);
const CType *c_function(Checker *checker, const CType *result, CHeading *heading);
const CType *c_qualified(Checker *checker, const CType *type, unsigned qualifiers);
const CType *c_in_register(Checker *checker, const CType *type);
/* The same type, under the name of a typedef or, with NULL, under its own. */
CType *c_copy_type(Checker *checker, const CType *type, const char *name);

/* C99 6.2.7. The second ignores the qualifiers of the two types themselves. */
bool c_are_compatible(const CType *first, const CType *second);
bool c_are_alike(const CType *first, const CType *second);
/* The integer promotions, and the usual arithmetic conversions (C99 6.3.1). */
CTypeKind c_promoted(const CType *type);
CTypeKind c_common_kind(const CType *first, const CType *second);

#endif
