/* Types and the lists of formals (6.4, 6.6.3). */
#include <string.h>

#include "lang/pascal/syntax/parser.h"

static PascalDenoter *new_denoter(PascalParser *parser, PascalDenoterKind kind)
{
    PascalDenoter *type = NEW(parser->arena, PascalDenoter);

    *type = (PascalDenoter){.kind = kind, .span = parser->token.span};
    return type;
}

/* identifier-list = identifier { "," identifier }                                              (6.4.2.3) */
PascalNames pascal_identifier_list(PascalParser *parser)
{
    PascalNames names = {0};

    do {
        parser->declares_return |= pascal_at_word(parser, "return");
        PUSH(parser->arena, names, pascal_identifier(parser));
    } while (pascal_accept(parser, PASCAL_COMMA));
    return names;
}

static PascalDenoter *type_identifier(PascalParser *parser)
{
    PascalDenoter *type = new_denoter(parser, PASCAL_TYPE_NAME);

    if (!at(parser, PASCAL_NAME))
        diag_note(pascal_expected(parser, N_("the name of a type")), (Span){0},
                  "give the type a name in a 'type' part, and use that name here");
    type->name = pascal_identifier(parser);
    return type;
}

/* field-list = [ section { ";" section } ] [ [ ";" ] variant-part ] [ ";" ]
 * section = identifier-list ":" type-denoter
 * variant-part = "case" [ identifier ":" ] type-identifier "of" variant { ";" variant }
 * variant = case-constant-list ":" "(" field-list ")"                                          (6.4.3.3) */
static PascalFields *field_list(PascalParser *parser)
{
    PascalFields *fields = NEW(parser->arena, PascalFields);

    while (at(parser, PASCAL_NAME)) {
        PascalSection section = {.names = pascal_identifier_list(parser)};

        pascal_expect(parser, PASCAL_COLON);
        section.type = pascal_type_denoter(parser);
        PUSH(parser->arena, fields->sections, section);
        if (!at(parser, PASCAL_END) && !at(parser, PASCAL_CLOSE))
            pascal_expect(parser, PASCAL_SEMICOLON);
    }
    if (!pascal_accept(parser, PASCAL_CASE))
        return fields;
    if (pascal_peek(parser, 1).kind == PASCAL_COLON) {
        fields->tag = pascal_identifier(parser);
        pascal_expect(parser, PASCAL_COLON);
    }
    fields->tag_type = parser->lexer.mode.is_iso ? type_identifier(parser) : pascal_type_denoter(parser);
    pascal_expect(parser, PASCAL_OF);
    parser->depth++;
    pascal_within_limit(parser, 0);
    do {
        PascalExprs labels = pascal_case_constants(parser);

        pascal_expect(parser, PASCAL_COLON);
        Span open = parser->token.span;
        pascal_expect(parser, PASCAL_OPEN);
        PUSH(parser->arena, fields->variants, field_list(parser));
        LAST(fields->variants)->labels = labels;
        pascal_close(parser, PASCAL_CLOSE, open);
    } while (pascal_accept(parser, PASCAL_SEMICOLON) && !at(parser, PASCAL_END) && !at(parser, PASCAL_CLOSE));
    parser->depth--;
    return fields;
}

/* array-type = "array" [ "[" type-denoter { "," type-denoter } "]" ] "of" type-denoter         (6.4.3.2)
 * An array with several indices is an array of arrays. */
static void array_type(PascalParser *parser, PascalDenoter *type)
{
    Span open = parser->token.span;
    size_t depth = parser->depth;

    type->kind = PASCAL_TYPE_ARRAY;
    if (at(parser, PASCAL_OF)) {
        pascal_extension(parser, type->span, N_("an array without bounds"));
    } else {
        pascal_expect(parser, PASCAL_OPEN_BRACKET);
        for (type->index = pascal_type_denoter(parser); pascal_accept(parser, PASCAL_COMMA);
             parser->depth++) {
            type->element = new_denoter(parser, PASCAL_TYPE_ARRAY);
            type->element->is_packed = type->is_packed;
            type = type->element;
            type->index = pascal_type_denoter(parser);
        }
        pascal_close(parser, PASCAL_CLOSE_BRACKET, open);
    }
    pascal_expect(parser, PASCAL_OF);
    type->element = pascal_type_denoter(parser);
    parser->depth = depth;
}

/* structured-type = array-type | "record" field-list "end" | ( "set" | "file" ) "of" type-denoter (6.4.3) */
static bool structured_type(PascalParser *parser, PascalDenoter *type)
{
    Span keyword = parser->token.span;

    if (pascal_accept(parser, PASCAL_ARRAY)) {
        array_type(parser, type);
    } else if (pascal_accept(parser, PASCAL_RECORD)) {
        type->kind = PASCAL_TYPE_RECORD;
        type->fields = field_list(parser);
        pascal_close(parser, PASCAL_END, keyword);
    } else if (pascal_accept(parser, PASCAL_SET) || pascal_accept(parser, PASCAL_FILE)) {
        type->kind = parser->previous.kind == PASCAL_SET ? PASCAL_TYPE_SET : PASCAL_TYPE_FILE;
        pascal_expect(parser, PASCAL_OF);
        type->element = pascal_type_denoter(parser);
    } else {
        return false;
    }
    return true;
}

/* simple-type = identifier | "(" identifier-list ")" | constant ".." constant | "string" "[" constant "]"
 *                                                                                                (6.4.2) */
static void simple_type(PascalParser *parser, PascalDenoter *type)
{
    if (at(parser, PASCAL_OPEN) &&
        (pascal_peek(parser, 2).kind == PASCAL_COMMA || pascal_peek(parser, 2).kind == PASCAL_CLOSE)) {
        pascal_advance(parser);
        type->kind = PASCAL_TYPE_ENUMERATION;
        type->names = pascal_identifier_list(parser);
        pascal_close(parser, PASCAL_CLOSE, type->span);
        return;
    }
    if (pascal_at_word(parser, "class") && pascal_peek(parser, 1).kind == PASCAL_OPEN)
        pascal_expected(parser, N_("a type"));
    if (at(parser, PASCAL_SEMICOLON) || at(parser, PASCAL_BEGIN))
        pascal_expected(parser, N_("a type"));

    PascalExpr *first = pascal_constant(parser);
    if (pascal_accept(parser, PASCAL_RANGE)) {
        type->kind = PASCAL_TYPE_SUBRANGE;
        type->low = first;
        type->high = pascal_constant(parser);
    } else if (first->kind == PASCAL_EXPR_NAME) {
        type->name = first->name;
    } else if (first->kind == PASCAL_EXPR_INDEX && first->left->kind == PASCAL_EXPR_NAME &&
               strcmp(first->left->name.name->text, "string") == 0) {
        type->kind = PASCAL_TYPE_STRING;
        type->high = first->right;
    } else {
        diag_note(pascal_expected(parser, "'..'"), first->span,
                  "a range has two bounds, as in array [1..10] of integer");
    }
}

/* type-denoter = simple-type | [ "packed" ] structured-type | "^" identifier
 *              | ( "procedure" | "function" ) signature [ "is" "nested" ]                        (6.4.1) */
PascalDenoter *pascal_type_denoter(PascalParser *parser)
{
    PascalDenoter *type = new_denoter(parser, PASCAL_TYPE_NAME);
    Span start = type->span;

    parser->depth++;
    pascal_within_limit(parser, 0);
    type->is_packed = pascal_accept(parser, PASCAL_PACKED);
    if (type->is_packed) {
        if (!structured_type(parser, type))
            pascal_expected(parser, N_("'array', 'record', 'set' or 'file'"));
    } else if (pascal_accept(parser, PASCAL_ARROW)) {
        type->kind = PASCAL_TYPE_POINTER;
        type->name = type_identifier(parser)->name;
    } else if (pascal_accept(parser, PASCAL_PROCEDURE) || pascal_accept(parser, PASCAL_FUNCTION)) {
        pascal_extension(parser, start, N_("a procedural type"));
        type = pascal_signature(parser, parser->previous.kind == PASCAL_FUNCTION, false);
        if (pascal_accept_word(parser, "is") && !pascal_accept_word(parser, "nested"))
            pascal_expected(parser, "'nested'");
    } else if (!parser->is_lost && !structured_type(parser, type)) {
        simple_type(parser, type);
    }
    parser->depth--;
    type->span = since(parser, start);
    return type;
}

/* formal-type = type-identifier | "array" "of" type-identifier | procedural type                 (6.6.3) */
static PascalDenoter *formal_type(PascalParser *parser)
{
    bool is_array = at(parser, PASCAL_ARRAY);

    if (at(parser, PASCAL_PROCEDURE) || at(parser, PASCAL_FUNCTION) ||
        (is_array && pascal_peek(parser, 1).kind == PASCAL_OF))
        return pascal_type_denoter(parser);
    if (is_array && pascal_peek(parser, 5).kind == PASCAL_COLON)
        pascal_fail(
            parser, parser->token.span,
            "this Pascal has no conformant arrays (ISO level 1); an open array is 'array of integer'");
    return type_identifier(parser);
}

static PascalPassing passing(PascalParser *parser)
{
    if (pascal_accept(parser, PASCAL_VAR))
        return PASCAL_BY_VAR;
    if (!at(parser, PASCAL_CONST) &&
        !(pascal_at_word(parser, "out") && pascal_peek(parser, 1).kind == PASCAL_NAME))
        return PASCAL_BY_DEFAULT;
    pascal_extension(parser, parser->token.span, N_("a 'const' or 'out' parameter"));
    pascal_advance(parser);
    return parser->previous.kind == PASCAL_CONST ? PASCAL_BY_CONST : PASCAL_BY_OUT;
}

/* formal-parameter-section = [ "var" | "const" | "out" ] identifier-list ":" formal-type
 *                          | ( "procedure" | "function" ) identifier signature                 (6.6.3.1)
 * In a procedural type, a section may also be a list of types, as in  function (integer): integer. */
static void formal_parameter_section(PascalParser *parser, PascalDenoter *signature, bool needs_names)
{
    PascalSection section = {.passing = passing(parser)};

    if (section.passing == PASCAL_BY_DEFAULT &&
        (pascal_accept(parser, PASCAL_PROCEDURE) || pascal_accept(parser, PASCAL_FUNCTION))) {
        bool is_function = parser->previous.kind == PASCAL_FUNCTION;

        section.is_heading = true;
        PUSH(parser->arena, section.names, pascal_identifier(parser));
        section.type = pascal_signature(parser, is_function, false);
        PUSH(parser->arena, signature->formals, section);
        return;
    }

    PascalNames names = pascal_identifier_list(parser);
    if (needs_names || at(parser, PASCAL_COLON)) {
        pascal_expect(parser, PASCAL_COLON);
        section.names = names;
        section.type = formal_type(parser);
        PUSH(parser->arena, signature->formals, section);
    }
    for (size_t i = 0; !section.names.count && i < names.count; i++) {
        section.type = new_denoter(parser, PASCAL_TYPE_NAME);
        section.type->name = names.items[i];
        section.type->span = names.items[i].span;
        PUSH(parser->arena, signature->formals, section);
    }
    if (at(parser, PASCAL_EQUAL))
        pascal_fail(parser, parser->token.span, "this Pascal has no default values of parameters");
}

static bool accept_formal_separator(PascalParser *parser)
{
    if (!pascal_accept(parser, PASCAL_COMMA))
        return pascal_accept(parser, PASCAL_SEMICOLON);
    pascal_mend(parser, parser->previous.span, "after the type of a parameter comes ';', not ','");
    return true;
}

/* signature = [ "(" formal-parameter-section { ";" formal-parameter-section } ")" ] [ ":" formal-type ]
 *                                                                                         (6.6.1, 6.6.2) */
PascalDenoter *pascal_signature(PascalParser *parser, bool is_function, bool may_lack_result)
{
    PascalDenoter *type = new_denoter(parser, PASCAL_TYPE_PROCEDURE);
    bool needs_names = parser->previous.kind == PASCAL_NAME;

    parser->depth++;
    pascal_within_limit(parser, 0);
    if (pascal_accept(parser, PASCAL_OPEN)) {
        if (at(parser, PASCAL_CLOSE))
            pascal_extension(parser, type->span, N_("empty parentheses"));
        for (bool has_more = !at(parser, PASCAL_CLOSE); has_more; has_more = accept_formal_separator(parser))
            formal_parameter_section(parser, type, needs_names);
        pascal_close(parser, PASCAL_CLOSE, type->span);
    }
    if (is_function && pascal_accept(parser, PASCAL_COLON))
        type->element = formal_type(parser);
    else if (is_function && !may_lack_result)
        pascal_expected(parser, N_("':' and the type of the result"));
    else if (at(parser, PASCAL_COLON))
        pascal_fail(parser, parser->token.span, "a procedure has no result; declare it with 'function'");
    parser->depth--;
    type->span = since(parser, type->span);
    return type;
}
