/* The words at the start of a declaration (6.7.1 to 6.7.4). */
#include <string.h>

#include "lang/c/check/parser.h"

bool c_starts_type(CParser *parser, const CToken *token)
{
    return token->kind >= C_VOID || c_named_type(parser, token);
}

bool c_starts_declaration(CParser *parser, const CToken *token)
{
    return token->kind >= C_TYPEDEF || c_named_type(parser, token);
}

bool c_check_size(CParser *parser, const CType *type, Span span)
{
    if (!type->is_complete)
        c_error(parser, span, "the size of '%s' is needed here, but it is not known", type->data.name);
    else if (type->data.size >= DATA_SIZE_LIMIT)
        c_error(parser, span, "the type '%s' takes 1G or more, which is the limit", type->data.name);
    return type->is_complete && type->data.size < DATA_SIZE_LIMIT;
}

/* qualifiers = {"const" | "volatile" | "restrict"} */
unsigned c_qualifiers(CParser *parser)
{
    unsigned qualifiers = 0;

    for (CTokenKind kind; (kind = parser->token->kind) >= C_CONST; c_take(parser, kind))
        qualifiers |= (unsigned)IS_CONST << (kind - C_CONST);
    return qualifiers;
}

static bool ends_in_flexible_array(const CType *type)
{
    return type->kind == CT_RECORD && type->is_complete && type->data.fields.members.count &&
           !c_type(LAST(type->data.fields.members)->type)->is_complete;
}

static void add_member(CParser *parser, CType *record, CDeclarator declarator)
{
    FieldList *fields = &record->data.fields;
    Identifier identifier = declarator.identifier;
    const CType *type = declarator.type;
    /* The last of several members of a struct may be an array without a length. */
    bool is_flexible = type->kind == CT_ARRAY && !type->is_complete && fields->members.count &&
                       !record->data.is_union && c_second(parser)->kind == C_CLOSE_BRACE;
    Member *member = NEW(parser->checker->arena, Member);

    if (type->is_variably_modified || (ends_in_flexible_array(type) && !record->data.is_union))
        c_error(parser, identifier.span, "the size of a member must be a constant");
    if (!is_flexible && !c_check_size(parser, type, identifier.span))
        type = parser->basic[CT_ERROR];
    for (size_t i = 0; i < fields->members.count; i++) {
        if (fields->members.items[i]->name == identifier.name)
            diag_note(
                c_error(parser, identifier.span, "there are two members named '%s'", identifier.name->text),
                fields->members.items[i]->span, "the other declaration is here");
    }
    *member = (Member){.name = identifier.name, .span = identifier.span, .type = &type->data};
    PUSH(parser->checker->arena, fields->members, member);
}

/* members = "{" member {member} "}"
 * member  = specifiers declarator {"," declarator} ";" */
static void members(CParser *parser, CType *record)
{
    enum { MEMBER_LIMIT = 4096 };
    Span opening = parser->token->span;

    c_expect(parser, C_OPEN_BRACE);
    do {
        if (c_at(parser, C_NAME) && !c_starts_type(parser, parser->token)) {
            c_report_undeclared(parser, c_name(parser));
            c_give_up(parser);
        }

        CSpecifiers specifiers = c_specifiers(parser);
        if (specifiers.lacks_type || specifiers.storage || specifiers.is_inline)
            c_expected(parser, _("the type of a member"));
        do {
            if (!c_at(parser, C_COLON))
                add_member(parser, record, c_declarator(parser, specifiers.type, NAME_NEEDED));
            if (c_at(parser, C_COLON))
                c_refuse(parser, parser->token->span, _("bit-fields"));
            if (record->data.fields.members.count > MEMBER_LIMIT) {
                c_error(parser, opening, "this has more than %d members, which is the limit", MEMBER_LIMIT);
                c_give_up(parser);
            }
        } while (c_take(parser, C_COMMA));
        c_expect(parser, C_SEMICOLON);
    } while (!c_at(parser, C_CLOSE_BRACE) && !c_at(parser, C_END_OF_TEXT));
    c_expect_closing(parser, C_CLOSE_BRACE, opening);
    c_complete_record(record);
    if (record->weight > NESTING_LIMIT)
        c_error(parser, opening, "this is nested or chained more than %d deep, which is the limit",
                NESTING_LIMIT);
}

/* enumerators = "{" enumerator {"," enumerator} [","] "}"
 * enumerator  = name ["=" constant-expression] */
static CType *enumerators(CParser *parser, const char *name)
{
    Checker *checker = parser->checker;
    VECTOR(const char *) constants = {0};
    Span opening = parser->token->span;
    bool has_negative = false, counts_from_zero = true;
    int64_t value = 0;

    c_expect(parser, C_OPEN_BRACE);
    do {
        Identifier identifier = c_name(parser);

        if (c_take(parser, C_ASSIGN))
            value = c_constant_expression(parser);
        if (value < INT32_MIN || value > INT32_MAX) {
            c_error(parser, identifier.span, "the value of '%s' does not fit in an int",
                    identifier.name->text);
            value = 0;
        }
        c_declare(parser, identifier, KIND_CONSTANT, parser->basic[CT_INT])->value =
            c_integer(parser, CT_INT, value, identifier.span);
        has_negative |= value < 0;
        counts_from_zero &= value++ == (int64_t)constants.count;
        PUSH(checker->arena, constants, identifier.name->text);
    } while (c_take(parser, C_COMMA) && !c_at(parser, C_CLOSE_BRACE));
    c_expect_closing(parser, C_CLOSE_BRACE, opening);

    /* The standard leaves the integer type open. This is the one that gcc and clang choose. */
    CType *type = c_copy_type(checker, parser->basic[has_negative ? CT_INT : CT_UNSIGNED], name);
    type->origin = type;
    type->is_enumeration = true;
    if (counts_from_zero) {
        type->data.kind = DATA_ENUMERATION;
        type->data.constants = constants.items;
        type->data.constant_count = constants.count;
    }
    return type;
}

static bool is_in_this_scope(const CParser *parser, const Symbol *symbol)
{
    return symbol && symbol->scope == parser->checker->scope;
}

/* tagged-type = ("struct" | "union") (name [members] | members) | "enum" (name [enumerators] | enumerators)
 */
static const CType *tagged_type(CParser *parser, CSpecifiers *specifiers)
{
    Checker *checker = parser->checker;
    CTokenKind kind = parser->token->kind;

    c_take(parser, kind);

    Identifier tag = c_at(parser, C_OPEN_BRACE) ? (Identifier){0} : c_name(parser);
    const Symbol *known = tag.name ? c_find_tag(parser, tag.name) : NULL;
    const char *name =
        arena_format(checker->arena, "%s %s", c_spellings[kind], tag.name ? tag.name->text : "{...}");
    bool has_body = c_at(parser, C_OPEN_BRACE);

    specifiers->declares_tag = tag.name || kind == C_ENUM;
    if ((has_body || (c_at(parser, C_SEMICOLON) && kind != C_ENUM)) && !is_in_this_scope(parser, known))
        known = NULL;

    CType *type = known ? (CType *)c_type(known->datatype) : NULL;
    if (known && (strcmp(known->name->text, name) != 0 ||
                  (has_body && (type->is_complete || type->data.fields.members.capacity)))) {
        diag_note(c_error(parser, tag.span, "the tag '%s' belongs to another type already", tag.name->text),
                  known->span, "the other declaration is here");
        c_give_up(parser);
        return parser->basic[CT_ERROR];
    }
    if (!known && kind == C_ENUM && !has_body) {
        c_error(parser, tag.span, "'%s' is not declared", name);
        return parser->basic[CT_ERROR];
    }
    if (!known)
        type = kind == C_ENUM ? enumerators(parser, name) : c_new_record(checker, name, kind == C_UNION);
    if (!known && tag.name && !checker->is_in_library)
        c_declare(parser, (Identifier){names_intern(checker->names, string_of(name)), tag.span}, KIND_TYPE,
                  type);
    if (has_body && kind != C_ENUM) {
        /* The room for members shows that the definition has begun. */
        type->data.fields.members.items =
            arena_grow(checker->arena, NULL, &type->data.fields.members.capacity, sizeof(Member *));
        members(parser, type);
    }
    if (has_body && parser->token->starts_line && parser->token->kind >= C_VOID &&
        parser->token->kind < C_CONST) {
        c_expect(parser, C_SEMICOLON);
        c_give_up(parser);
    }
    return type;
}

/* The type that these numbers of the keywords make, or CT_ERROR. */
static CTypeKind basic_kind(const size_t counts[])
{
    size_t signs = counts[C_SIGNED] + counts[C_UNSIGNED], all = 0;

    for (CTokenKind kind = C_VOID; kind <= C_UNSIGNED; kind++)
        all += counts[kind];
    if (all == 1 && (counts[C_VOID] || counts[C_BOOL]))
        return counts[C_VOID] ? CT_VOID : CT_BOOL;
    if (all == 1 && (counts[C_FLOAT] || counts[C_DOUBLE]))
        return counts[C_FLOAT] ? CT_FLOAT : CT_DOUBLE;
    if (signs > 1 || counts[C_INT] > 1)
        return CT_ERROR;
    if (counts[C_CHAR] == 1 && all == 1 + signs)
        return counts[C_SIGNED] ? CT_SIGNED_CHAR : counts[C_UNSIGNED] ? CT_UNSIGNED_CHAR : CT_CHAR;

    size_t sizes = all - signs - counts[C_INT];
    if (counts[C_SHORT] == 1 && sizes == 1)
        return counts[C_UNSIGNED] ? CT_UNSIGNED_SHORT : CT_SHORT;
    return sizes == counts[C_LONG] && sizes <= 2 ? (CTypeKind)(CT_INT + 2 * sizes + counts[C_UNSIGNED])
                                                 : CT_ERROR;
}

/* specifiers = {storage-class | "inline" | "__stdcall" | qualifiers | type-keyword | tagged-type |
 * typedef-name} */
CSpecifiers c_specifiers(CParser *parser)
{
    CSpecifiers specifiers = {.span = parser->token->span};
    size_t counts[C_UNSIGNED + 1] = {0}, keywords = 0, named = 0, depth = parser->depth;
    unsigned qualifiers = 0;

    c_descend(parser);
    for (CTokenKind kind; (kind = parser->token->kind) >= C_TYPEDEF ||
                          (!keywords && !named && c_named_type(parser, parser->token));) {
        if (kind >= C_CONST) {
            qualifiers |= c_qualifiers(parser);
        } else if (kind >= C_STRUCT) {
            specifiers.type = tagged_type(parser, &specifiers);
            named++;
        } else if (kind == C_NAME) {
            specifiers.type = c_named_type(parser, parser->token);
            named += c_take(parser, kind);
        } else {
            if (kind <= C_REGISTER && specifiers.storage)
                c_error(parser, parser->token->span, "'%s' cannot stand with '%s'", c_spellings[kind],
                        c_spellings[specifiers.storage]);
            specifiers.storage = kind <= C_REGISTER ? kind : specifiers.storage;
            keywords += kind >= C_VOID;
            counts[kind] += c_take(parser, kind);
        }
    }
    specifiers.span = c_span_from(parser, specifiers.span);
    specifiers.is_inline = counts[C_INLINE];
    specifiers.is_stdcall = counts[C_STDCALL];
    specifiers.lacks_type = !keywords && !named;
    if (counts[C_LONG] == 1 && counts[C_DOUBLE] && keywords == 2)
        c_refuse(parser, specifiers.span, "long double");
    if (named ? keywords || named > 1 : basic_kind(counts) == CT_ERROR) {
        c_error(parser, specifiers.span, "'%s' is not a type",
                checker_quote(parser->checker, specifiers.span));
        specifiers.type = parser->basic[CT_ERROR];
    } else if (!named) {
        specifiers.type = parser->basic[basic_kind(counts)];
    }
    if (qualifiers & IS_RESTRICT && specifiers.type->kind != CT_POINTER)
        c_error(parser, specifiers.span, "only a pointer can be 'restrict'");
    specifiers.type = c_qualified(parser->checker, specifiers.type, qualifiers);
    parser->depth = depth;
    return specifiers;
}
