/* Classes, and the expressions for objects, in the notation of Simula 67. The lexer gives their symbols only
 * if the spelling has classes. */
#include "lang/algol/syntax/hints.h"
#include "lang/algol/syntax/parser.h"

Identifier parse_used_name(Parser *parser, const char *wanted)
{
    Identifier identifier = {.span = parser->token.span};

    if (parser_at(parser, TOKEN_NAME)) {
        identifier.name = parser->token.name;
        parser_advance(parser);
    } else {
        parser_expected(parser, wanted);
        identifier.name = names_intern(parser->lexer.reading->names, string_of(""));
    }
    return identifier;
}

static Identifier parse_class_name(Parser *parser)
{
    return parse_used_name(parser, "the name of a class");
}

/* <qualification> ::= ( <class identifier> ), after ref */
Identifier parse_qualification(Parser *parser)
{
    Span open = parser->token.span;

    parser_expect(parser, TOKEN_OPEN);

    Identifier name = parse_class_name(parser);
    parser_close(parser, TOKEN_CLOSE, open);
    return name;
}

bool parser_at_class(const Parser *parser)
{
    return parser_at(parser, TOKEN_CLASS) ||
           (parser->lexer.spelling.has_classes && parser_at(parser, TOKEN_NAME) &&
            parser_peek(parser).kind == TOKEN_CLASS);
}

/* In Simula, "is" and a declaration with an empty body may follow the name of a virtual procedure. */
static void refuse_virtual_heading(Parser *parser)
{
    DeclList ignored = {0};

    parser_fail(
        parser, parser->previous,
        "this interpreter does not have the virtual procedures of Simula with 'is' and a heading; give "
        "only the type and the name, as in 'virtual: real procedure area;'");
    if (!parser_at_class(parser))
        parse_declaration(parser, &ignored);
}

/* <virtual part> ::= virtual : { [ <type> ] procedure <identifier list> ; } */
static void parse_virtual_part(Parser *parser, Decl *decl)
{
    parser_expect(parser, TOKEN_COLON);
    do {
        Decl pattern = {.kind = KIND_PROCEDURE};

        pattern.type = parse_type(parser, &pattern.class_name);
        if (!parser_accept(parser, TOKEN_PROCEDURE))
            parser_fail(parser, parser->token.span,
                        "only procedures can be virtual, as in 'virtual: real procedure area;'");
        do
            parser_add_declaration(parser, &decl->procedure.virtuals, &pattern);
        while (parser_accept(parser, TOKEN_COMMA));
        if (parser_accept(parser, TOKEN_IS))
            refuse_virtual_heading(parser);
        if (parser_at(parser, TOKEN_OPEN))
            parser_fail(
                parser, parser->token.span,
                "a virtual procedure is specified without its parameters; they stand in its declaration");
        if (!parser_at(parser, TOKEN_SEMICOLON))
            parser_expected(parser, parser_show(parser, TOKEN_SEMICOLON));
        if (parser->is_recovering && !parser_at(parser, TOKEN_BEGIN))
            parser_recover(parser);
    } while (parser_accept(parser, TOKEN_SEMICOLON) && parser_at_declaration(parser) &&
             !parser_at_class(parser));
}

/* <class declaration> ::= [ <prefix> ] class <heading> [ <virtual part> ] <statement> */
void parse_class(Parser *parser, DeclList *declarations)
{
    Decl pattern = {.kind = KIND_CLASS};

    if (parser_at(parser, TOKEN_NAME))
        pattern.class_name = parse_class_name(parser);
    parser_advance(parser);

    Decl *decl = parser_add_declaration(parser, declarations, &pattern);
    parse_heading(parser, decl);
    if (parser_accept(parser, TOKEN_VIRTUAL))
        parse_virtual_part(parser, decl);
    if (parser_at(parser, TOKEN_END_OF_TEXT))
        parser_expected(parser, "the body of the class, or a second ';' for an empty body");
    else if (parser_at_declaration(parser))
        parser_fail(parser, parser->token.span,
                    "the class '%s' needs a body before this declaration; a second ';' gives an empty body",
                    decl->identifiers.items[0].name->text);
    parse_body(parser, decl);
}

/* none | this <class identifier> | new <class identifier> [ <actual parameter part> ] */
Expr *parse_object(Parser *parser)
{
    TokenKind word = parser->token.kind;
    Expr *expr = parser_new_expr(parser,
                                 word == TOKEN_NONE  ? EXPR_NONE
                                 : word == TOKEN_NEW ? EXPR_NEW
                                                     : EXPR_THIS,
                                 parser->token.span);

    parser_advance(parser);
    if (word == TOKEN_NONE)
        return expr;
    expr->named.identifier = parse_class_name(parser);
    if (word == TOKEN_NEW && parser_at(parser, TOKEN_OPEN))
        parse_items(parser, expr);
    expr->span = parser_since(parser, expr->span);
    return expr;
}

/* <object> ( is | in | qua ) <class identifier> */
Expr *parse_class_test(Parser *parser, Expr *object)
{
    Expr *expr = parser_new_expr(parser, EXPR_CLASS_TEST, object->span);

    expr->test.kind = parser_at(parser, TOKEN_IS)   ? TEST_IS
                      : parser_at(parser, TOKEN_IN) ? TEST_IN
                                                    : TEST_QUA;
    parser_advance(parser);
    expr->test.class_name = parse_class_name(parser);
    expr->test.object = parser_add_child(parser, expr, object);
    return expr;
}

/* <object> { . <attribute> | qua <class identifier> } */
Expr *parse_selections(Parser *parser, Expr *object)
{
    for (;;) {
        if (parser_at(parser, TOKEN_QUA))
            object = parse_class_test(parser, object);
        else if (parser_accept(parser, TOKEN_DOT))
            object = parse_named(parser, object);
        else
            return object;
    }
}

/* The words of Simula stay usable as names, so only a name that is not declared is refused. */
void parser_refuse_simula_word(Parser *parser)
{
    const Token *token = &parser->token;

    if (!parser->lexer.spelling.has_classes || token->kind != TOKEN_NAME)
        return;

    String word = {token->name->text, token->first_word ? token->first_word : token->name->length};
    const char *refusal = hint_simula_word(word);
    if (refusal && parser_may_split(parser, NAME_DECLARED))
        parser_fail(parser, token->span, "%s", refusal);
}

bool parser_refuse_simula_symbol(Parser *parser)
{
    TokenKind previous = parser->previous_kind;
    bool starts_item = previous == TOKEN_SEMICOLON || previous == TOKEN_BEGIN || !parser->previous.end;

    if (!parser->lexer.spelling.has_classes)
        return false;
    if (starts_item && cursor_peek((Cursor){span_text(parser->token.span), 0}) == '!')
        parser_fail(parser, parser->token.span,
                    "this interpreter does not have the comments of Simula that start with '!'; write %s",
                    parser_show(parser, TOKEN_COMMENT));
    else if ((previous == TOKEN_AND && parser_at(parser, TOKEN_THEN)) ||
             (previous == TOKEN_OR && parser_at(parser, TOKEN_ELSE)))
        parser_fail(parser, span_join(parser->previous, parser->token.span),
                    "this interpreter does not have 'and then' and 'or else' of Simula; write 'if a then b "
                    "else false' or 'if a then true else b'");
    return parser->is_recovering;
}

/* If the begin stands on a later line, a ";" is more probably missing. */
void parser_refuse_prefixed_block(Parser *parser, const Expr *prefix)
{
    if (parser->lexer.spelling.has_classes && parser_at(parser, TOKEN_BEGIN) && !prefix->named.object &&
        ((prefix->named.identifier.name->flags & NAME_CLASS) ||
         span_line(prefix->span) == span_line(parser->token.span)) &&
        !(prefix->named.identifier.name->flags & NAME_CALLABLE))
        parser_fail(parser, prefix->span,
                    "this interpreter does not have the prefixed blocks of Simula; declare a subclass, and "
                    "make an object of it");
}

static bool starts_class_or_reference(Parser ahead)
{
    parser_accept(&ahead, TOKEN_OWN);
    if (parser_accept(&ahead, TOKEN_REF))
        return parser_accept(&ahead, TOKEN_OPEN) && parser_accept(&ahead, TOKEN_NAME) &&
               parser_accept(&ahead, TOKEN_CLOSE) &&
               (parser_at(&ahead, TOKEN_NAME) || parser_at_declaration(&ahead));
    parser_accept(&ahead, TOKEN_NAME);
    return parser_accept(&ahead, TOKEN_CLASS) && parser_at(&ahead, TOKEN_NAME);
}

bool parse_finds_classes(Lexer lexer)
{
    Parser parser = {.lexer = lexer, .token.kind = TOKEN_SEMICOLON};

    while (!parser_at(&parser, TOKEN_END_OF_TEXT)) {
        parser_advance(&parser);
        if ((parser.previous_kind == TOKEN_SEMICOLON || parser.previous_kind == TOKEN_BEGIN) &&
            starts_class_or_reference(parser))
            return true;
    }
    return false;
}
