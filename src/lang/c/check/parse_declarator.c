/* Declarators (6.7.5). They are read from the name outward, and their type is built from the outside in:
 *
 *     int *(*table[4])(void)      table is an array [4], of pointers, to functions, that give pointers, to
 * int
 */
#include "lang/c/check/parser.h"

/* One step of that sentence. */
typedef struct {
    CTypeKind kind;
    Span span;
    unsigned qualifiers;
    bool is_for_formal;  /* the brackets of an array hold a word or a star that only a formal may have */
    CheckedExpr *length; /* of an array, or NULL */
    CHeading *heading;
} Derivation;

typedef VECTOR(Derivation) Derivations;

CStatements c_take_sizes(CParser *parser)
{
    CStatements sizes = parser->sizes;

    parser->sizes = (CStatements){0};
    return sizes;
}

void c_warn_of_implicit_int(CParser *parser, CSpecifiers specifiers, CDeclarator declarator)
{
    if (specifiers.lacks_type && declarator.identifier.name)
        c_warning(parser, declarator.identifier.span, "no type is given for '%s', so int is assumed",
                  declarator.identifier.name->text);
}

void c_give_formal_type(CParser *parser, Symbol *formal, CSpecifiers specifiers, CDeclarator declarator)
{
    const CType *type = declarator.type;

    c_warn_of_implicit_int(parser, specifiers, declarator);
    if (specifiers.is_inline || (specifiers.storage && specifiers.storage != C_REGISTER))
        c_error(parser, specifiers.span, "'%s' is not allowed here",
                c_spellings[specifiers.is_inline ? C_INLINE : specifiers.storage]);
    if (type->kind == CT_VOID) {
        c_error(parser, formal->span, "a formal or a variable cannot have the type 'void'");
        type = parser->basic[CT_ERROR];
    }
    formal->mode = declarator.is_reference ? MODE_REFERENCE
                   : c_is_scalar(type)     ? parser->checker->options->pass
                                           : MODE_VALUE;
    formal->mode_word = declarator.is_reference ? "&" : NULL;
    if (type->kind == CT_ARRAY || type->kind == CT_FUNCTION)
        type = c_pointer(parser->checker, type->kind == CT_ARRAY ? type->target : type);
    if (specifiers.storage == C_REGISTER)
        type = c_in_register(parser->checker, type);
    formal->datatype = &type->data;
    formal->type = datatype_held_as(formal->datatype);
}

static Symbol *new_formal(CParser *parser, CHeading *heading, Identifier identifier)
{
    Checker *checker = parser->checker;
    Symbol *formal = checker_new_symbol(checker, identifier, KIND_SIMPLE, TYPE_INTEGER);

    formal->storage = STORAGE_FORMAL;
    formal->mode = checker->options->pass;
    formal->datatype = &parser->basic[CT_INT]->data;
    if (identifier.name && !parser->compilation->is_unreadable) {
        size_t errors = checker->diags->errors;

        checker_admit(checker, formal);
        /* A definition would report the same name again. */
        if (checker->diags->errors > errors)
            c_give_up(parser);
    }
    PUSH(checker->arena, heading->formals, formal);
    return formal;
}

/* formals = "void" | formal {"," formal} ["," "..."]
 * formal  = specifiers declarator */
static void formals(CParser *parser, CHeading *heading)
{
    heading->is_prototype = true;
    do {
        if (heading->formals.count && (heading->is_variadic = c_take(parser, C_ELLIPSIS)))
            return;
        if (c_at(parser, C_NAME) && !c_starts_type(parser, parser->token) &&
            c_second(parser)->kind != C_COMMA && c_second(parser)->kind != C_CLOSE) {
            c_report_undeclared(parser, c_name(parser));
            c_give_up(parser);
        }
        if (!c_starts_declaration(parser, parser->token))
            c_expected(parser, _("the type of a parameter"));

        CSpecifiers specifiers = c_specifiers(parser);
        CDeclarator declarator = c_declarator(parser, specifiers.type, NAME_OPTIONAL);
        if (declarator.type->kind == CT_VOID && !declarator.type->qualifiers && !specifiers.storage &&
            !declarator.identifier.name && !heading->formals.count && c_at(parser, C_CLOSE))
            return;
        c_give_formal_type(parser, new_formal(parser, heading, declarator.identifier), specifiers,
                           declarator);
    } while (c_take(parser, C_COMMA));
}

/* heading = "(" [formals | name {"," name}] ")". The first bracket has been read.
 * Its names get a scope that is no part of the program. A definition takes them over from there. */
static CHeading *heading(CParser *parser)
{
    Checker *checker = parser->checker;
    CHeading *heading = NEW(checker->arena, CHeading);
    Scope *scope = heading->scope = NEW(checker->arena, Scope);
    CStatements outer_sizes = c_take_sizes(parser);
    Span opening = parser->previous;
    CTokenKind second = c_second(parser)->kind;

    *scope = (Scope){.kind = SCOPE_LABELS,
                     .parent = checker->scope,
                     .procedure = checker->scope->procedure,
                     .block = scope};
    checker->scope = scope;
    if (c_at(parser, C_NAME) && !c_starts_type(parser, parser->token) &&
        (second == C_COMMA || second == C_CLOSE)) {
        do
            new_formal(parser, heading, c_name(parser));
        while (c_take(parser, C_COMMA));
    } else if (!c_at(parser, C_CLOSE)) {
        formals(parser, heading);
    }
    c_expect_closing(parser, C_CLOSE, opening);
    heading->sizes = parser->sizes;
    parser->sizes = outer_sizes;
    scope_close(checker);
    return heading;
}

/* array = "[" ["static"] qualifiers ["static"] [assignment-expression | "*"] "]" */
static Derivation array(CParser *parser)
{
    Derivation step = {.kind = CT_ARRAY, .span = parser->previous, .is_for_formal = c_take(parser, C_STATIC)};

    step.is_for_formal |= c_qualifiers(parser) != 0;
    step.is_for_formal |= c_take(parser, C_STATIC);
    if (c_second(parser)->kind == C_CLOSE_BRACKET && c_take(parser, C_TIMES)) {
        /* A length that is never known: any value will do that is no constant. */
        step.is_for_formal = true;
        step.length = c_after(parser, new_stmt(parser->checker, CHECKED_DUMMY, step.span),
                              c_integer(parser, CT_INT, 1, step.span), step.span);
    } else if (!c_at(parser, C_CLOSE_BRACKET)) {
        step.length = c_integer_value(parser, c_assignment_expression(parser));
    }
    c_expect_closing(parser, C_CLOSE_BRACKET, step.span);
    return step;
}

/* declarator = {"*" qualifiers} ["&"] [name | "(" declarator ")"] {array | heading} */
static void derivations(CParser *parser, CDeclarator *declarator, CNaming naming, Derivations *steps)
{
    Arena *arena = parser->compilation->syntax;
    Derivations stars = {0};

    c_descend(parser);
    for (declarator->is_stdcall |= c_take(parser, C_STDCALL); c_take(parser, C_TIMES);
         declarator->is_stdcall |= c_take(parser, C_STDCALL))
        PUSH(arena, stars,
             (Derivation){.kind = CT_POINTER, .span = parser->previous, .qualifiers = c_qualifiers(parser)});
    declarator->is_reference |= naming == NAME_OPTIONAL && c_take(parser, C_AMPERSAND);

    const CToken *second = c_second(parser);
    bool is_heading =
        second->kind == C_CLOSE || (second->kind != C_STDCALL && c_starts_declaration(parser, second));
    if ((naming == NAME_NEEDED || !is_heading) && c_take(parser, C_OPEN)) {
        derivations(parser, declarator, naming, steps);
        c_expect(parser, C_CLOSE);
    } else if (naming == NAME_NEEDED || (naming == NAME_OPTIONAL && c_at(parser, C_NAME))) {
        declarator->identifier = c_name(parser);
    }
    for (bool is_array; (is_array = c_take(parser, C_OPEN_BRACKET)) || c_take(parser, C_OPEN);)
        PUSH(arena, *steps,
             is_array
                 ? array(parser)
                 : (Derivation){.kind = CT_FUNCTION, .span = parser->previous, .heading = heading(parser)});
    for (size_t i = stars.count; i > 0; i--)
        PUSH(arena, *steps, stars.items[i - 1]);
}

static const CType *variable_array(CParser *parser, const CType *element, CheckedExpr *length)
{
    Checker *checker = parser->checker;
    Span span = length->point.span;
    const CType *count = parser->basic[CT_LONG];

    if (checker->scope == parser->file_scope) {
        c_error(parser, span, "outside a function, the length of an array must be a constant");
        return parser->basic[CT_ERROR];
    }

    const Symbol *size_in = checker_typed_temporary(checker, "size", span, &count->data);
    CheckedExpr *size = c_binary(parser, C_TIMES, c_converted(parser, length, count),
                                 c_converted(parser, c_size_of(parser, element, span), count));
    PUSH(checker->arena, parser->sizes,
         c_evaluation(parser, new_store(checker, c_use_symbol(parser, size_in, span), size, span), true));
    return c_array(checker, element, 0, size_in);
}

static const CType *array_of(CParser *parser, const CType *element, Derivation step, bool is_adjusted)
{
    int64_t count = 0;

    if (!c_check_size(parser, element, step.span) || (step.length && c_has_failed(step.length)))
        return parser->basic[CT_ERROR];

    bool is_constant = step.length && c_fold(step.length, &count);
    if (is_constant && count <= 0) {
        c_error(parser, step.length->point.span, "the length of an array must be greater than 0");
        return parser->basic[CT_ERROR];
    }
    if (step.length && !is_adjusted && (!is_constant || element->data.size_in))
        return variable_array(parser, element, step.length);
    return c_array(parser->checker, element, is_constant ? count : 0, NULL);
}

CDeclarator c_declarator(CParser *parser, const CType *base, CNaming naming)
{
    enum { WEIGHT_LIMIT = 500 };
    Checker *checker = parser->checker;
    CDeclarator declarator = {.identifier.span = parser->previous};
    Derivations steps = {0};
    size_t depth = parser->depth;
    const CType *type = base;
    const CToken *first = parser->token;

    while (first->kind == C_TIMES || first->kind > C_NAME)
        first++;
    declarator.start = first->span;
    derivations(parser, &declarator, naming, &steps);
    for (size_t i = steps.count; i > 0 && type->kind != CT_ERROR; i--) {
        Derivation step = steps.items[i - 1];

        if (step.is_for_formal && naming != NAME_OPTIONAL)
            c_error(parser, step.span, "only the brackets of a formal may hold a star or a keyword");
        if (step.kind == CT_POINTER) {
            type = c_qualified(checker, c_pointer(checker, type), step.qualifiers);
        } else if (step.kind == CT_ARRAY) {
            type = array_of(parser, type, step, i == 1 && naming == NAME_OPTIONAL);
        } else if (type->kind == CT_ARRAY || type->kind == CT_FUNCTION) {
            c_error(parser, step.span,
                    "a function cannot return an array or a function, only a pointer to one");
            type = parser->basic[CT_ERROR];
        } else {
            type = c_function(checker, type, step.heading);
        }
        if (type->weight > WEIGHT_LIMIT) {
            c_error(parser, step.span, "this type has more than %d parts, which is the limit", WEIGHT_LIMIT);
            c_give_up(parser);
            type = parser->basic[CT_ERROR];
        }
    }
    declarator.type = type;
    declarator.has_heading = steps.count && steps.items[0].kind == CT_FUNCTION;
    parser->depth = depth;
    return declarator;
}

/* type-name = specifiers declarator */
const CType *c_type_name(CParser *parser)
{
    if (!c_starts_type(parser, parser->token))
        c_expected(parser, _("a type"));

    CSpecifiers specifiers = c_specifiers(parser);
    if (specifiers.storage || specifiers.is_inline)
        c_error(parser, specifiers.span, "'%s' is not allowed here",
                c_spellings[specifiers.is_inline ? C_INLINE : specifiers.storage]);
    return c_declarator(parser, specifiers.type, NAME_FORBIDDEN).type;
}
