/* Declarations of variables, arrays and switches (Report 5.1 to 5.3). */
#include "lang/algol/syntax/hints.h"
#include "lang/algol/syntax/parser.h"

bool parser_at_declaration(const Parser *parser)
{
    TokenKind kind = parser->token.kind;

    return kind == TOKEN_OWN || kind == TOKEN_INTEGER || kind == TOKEN_REAL || kind == TOKEN_BOOLEAN ||
           kind == TOKEN_ARRAY || kind == TOKEN_SWITCH || kind == TOKEN_PROCEDURE || kind == TOKEN_REF ||
           parser_at_class(parser);
}

Type parse_type(Parser *parser, Identifier *class_name)
{
    if (parser_accept(parser, TOKEN_REF)) {
        *class_name = parse_qualification(parser);
        return TYPE_REFERENCE;
    }
    if (parser_accept(parser, TOKEN_INTEGER))
        return TYPE_INTEGER;
    if (parser_accept(parser, TOKEN_REAL))
        return TYPE_REAL;
    return parser_accept(parser, TOKEN_BOOLEAN) ? TYPE_BOOLEAN : TYPE_NONE;
}

Identifier parse_new_name(Parser *parser, unsigned flags)
{
    Names *names = parser->lexer.reading->names;
    Identifier identifier = {.span = parser->token.span};

    if (!parser_at(parser, TOKEN_NAME)) {
        Diag *diag = parser_expected(parser, "a name");

        if (parser->token.kind >= TOKEN_CLASS && parser->token.kind <= TOKEN_VIRTUAL)
            diag_note(diag, (Span){0}, "in a program with classes, %s is a keyword",
                      parser_show(parser, parser->token.kind));
        else if (parser->token.kind >= TOKEN_ARRAY && parser->token.kind <= TOKEN_WHILE &&
                 (!parser_at_declaration(parser) || parser_peek(parser).kind != TOKEN_NAME))
            diag_note(diag, (Span){0}, "a keyword cannot be a name, or a word of one");
        identifier.name = names_intern(names, string_of(""));
        return identifier;
    }
    identifier.name = parser->token.name;
    names_flag(names, identifier.name, flags | NAME_DECLARED);
    parser_advance(parser);
    return identifier;
}

Decl *parser_add_declaration(Parser *parser, DeclList *declarations, const Decl *pattern)
{
    Decl *decl = NEW(parser->arena, Decl);

    *decl = *pattern;
    PUSH(parser->arena, decl->identifiers,
         parse_new_name(parser, decl->kind == KIND_PROCEDURE ? NAME_CALLABLE
                                : decl->kind == KIND_CLASS   ? NAME_CLASS
                                                             : 0));
    PUSH(parser->arena, *declarations, decl);
    return decl;
}

/* <array segment> ::= <identifier> { , <identifier> } [ <bound pair list> ] (5.2.1) */
static void parse_array_segment(Parser *parser, Decl *decl)
{
    while (parser_accept(parser, TOKEN_COMMA))
        PUSH(parser->arena, decl->identifiers, parse_new_name(parser, 0));

    Span open = parser->token.span;
    if (!parser_accept(parser, TOKEN_OPEN_BRACKET)) {
        parser_expected(parser, "bounds in square brackets, as in a[1:10]");
        return;
    }
    do {
        parser->in_lower_bound = true;
        PUSH(parser->arena, decl->bounds, parse_expression(parser));
        parser->in_lower_bound = false;
        if (parser_at(parser, TOKEN_DENOTE))
            lexer_split_denote(&parser->lexer, &parser->token);
        if (!parser_accept(parser, TOKEN_COLON))
            parser_expected(parser, "':' and the upper bound");
        PUSH(parser->arena, decl->bounds, parse_expression(parser));
    } while (parser_accept(parser, TOKEN_COMMA));
    parser_close(parser, TOKEN_CLOSE_BRACKET, open);
    decl->brackets = parser_since(parser, open);
}

/* <switch declaration> ::= switch <identifier> := <switch list> (5.3.1) */
static void parse_switch_list(Parser *parser, Decl *decl)
{
    if (parser_expect_assignment_sign(parser))
        parser_repair(parser, parser->previous, "':-' assigns references; write ':=' here");
    do
        PUSH(parser->arena, decl->elements, parse_expression(parser));
    while (parser_accept(parser, TOKEN_COMMA));
}

static void reject_after_variable(Parser *parser)
{
    if (parser_at(parser, TOKEN_SEMICOLON) || parser_reject_joined_lines(parser))
        return;
    if (parser_at(parser, TOKEN_ASSIGN) || parser_at(parser, TOKEN_DENOTE) || parser_at(parser, TOKEN_EQUAL))
        parser_fail(parser, parser->token.span,
                    "a declaration cannot give a value; assign it in a statement after the declarations");
    else if (parser_at(parser, TOKEN_OPEN_BRACKET))
        parser_fail(parser, parser->token.span, "an array is declared with %s, as in 'integer array a[1:10]'",
                    parser_show(parser, TOKEN_ARRAY));
}

void parser_repair_declarator(Parser *parser)
{
    const Token *token = &parser->token;

    if (token->kind != TOKEN_NAME || parser->is_recovering)
        return;

    TokenKind next = parser_peek(parser).kind;
    bool is_before_keyword = !token->first_word && (next == TOKEN_ARRAY || next == TOKEN_PROCEDURE);
    if (!token->first_word && !is_before_keyword)
        return;

    const char *word = arena_copy(parser->arena, token->name->text,
                                  token->first_word ? token->first_word : token->name->length);
    TokenKind meant = hint_declarator(word);
    bool fits = next == TOKEN_SEMICOLON ||
                (meant == TOKEN_PROCEDURE ? next == TOKEN_OPEN
                                          : next == TOKEN_COMMA || next == TOKEN_EQUAL || is_before_keyword);
    if (meant == TOKEN_NAME || !fits || !parser_may_split(parser, NAME_DECLARED))
        return;
    lexer_split_name(&parser->lexer, &parser->token, meant);
    parser_repair(parser, token->span,
                  parser->lexer.spelling.style == KEYWORDS_QUOTED
                      ? _("'%s' is not a keyword here; did you mean %s, with the quotes?")
                      : _("'%s' is not a keyword here; did you mean %s?"),
                  word, parser_show(parser, meant));
}

/* <declaration> ::= <type declaration> | <array declaration> | <switch declaration>
 *                 | <procedure declaration> (5) | <class declaration> */
static void parse_any_declaration(Parser *parser, DeclList *declarations)
{
    Decl pattern = {.kind = KIND_SIMPLE};

    if (parser_at_class(parser)) {
        parse_class(parser, declarations);
        return;
    }
    pattern.is_own = parser_accept(parser, TOKEN_OWN);
    pattern.type = parse_type(parser, &pattern.class_name);
    if (parser_accept(parser, TOKEN_ARRAY)) {
        pattern.kind = KIND_ARRAY;
        pattern.type = pattern.type ? pattern.type : TYPE_REAL;
        do
            parse_array_segment(parser, parser_add_declaration(parser, declarations, &pattern));
        while (parser_accept(parser, TOKEN_COMMA));
    } else if (!pattern.is_own && parser_accept(parser, TOKEN_PROCEDURE)) {
        pattern.kind = KIND_PROCEDURE;
        parse_procedure(parser, parser_add_declaration(parser, declarations, &pattern));
    } else if (!pattern.is_own && !pattern.type && parser_accept(parser, TOKEN_SWITCH)) {
        pattern.kind = KIND_SWITCH;
        parse_switch_list(parser, parser_add_declaration(parser, declarations, &pattern));
    } else if (pattern.type) {
        Decl *decl = parser_add_declaration(parser, declarations, &pattern);

        while (parser_accept(parser, TOKEN_COMMA))
            PUSH(parser->arena, decl->identifiers, parse_new_name(parser, 0));
        reject_after_variable(parser);
    } else {
        parser_expected(parser, "a type");
    }
}

void parse_declaration(Parser *parser, DeclList *declarations)
{
    Span start = parser->token.span;
    size_t first = declarations->count;

    warn_of_statement_in_comment(parser);
    parse_any_declaration(parser, declarations);
    for (size_t i = first; i < declarations->count; i++)
        declarations->items[i]->text = span_join(start, parser->previous);
}
