/* Procedure headings (Report 5.4), with the clauses for the other parameter modes. */
#include <stdlib.h>
#include <string.h>

#include "lang/algol/syntax/parser.h"

typedef struct {
    Parser *parser;
    Decl *decl;
    Formal **by_name; /* sorted, so that a long heading takes no quadratic time */
    bool is_damaged;  /* so the formals are not known */
} ProcedureHeading;

static int compare_formals(const void *a, const void *b)
{
    uint32_t left = (*(Formal *const *)a)->identifier.name->id,
             right = (*(Formal *const *)b)->identifier.name->id;

    return (left > right) - (left < right);
}

static Formal *find_formal(const ProcedureHeading *heading, Name *name)
{
    Formal wanted = {.identifier.name = name}, *key = &wanted;
    Formal **found =
        bsearch(&key, heading->by_name, heading->decl->procedure.formals.count, sizeof key, compare_formals);

    return found ? *found : NULL;
}

static void reject_type_in_list(Parser *parser)
{
    parser_fail(parser, parser->token.span, "types follow the heading, as in 'procedure p(x); integer x;'");
}

/* <formal parameter part> ::= <empty> | ( <formal parameter list> ) */
static void parse_formals(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;
    Decl *decl = heading->decl;
    Span open = parser->token.span;

    if (parser_accept(parser, TOKEN_OPEN)) {
        if (parser_at(parser, TOKEN_CLOSE)) {
            parser_repair(parser, open, "a procedure without parameters has no parentheses");
        } else {
            do {
                if (parser_at_declaration(parser) || parser_at(parser, TOKEN_VALUE))
                    reject_type_in_list(parser);
                PUSH(parser->arena, decl->procedure.formals,
                     (Formal){.identifier = parse_new_name(parser, NAME_CALLABLE)});
            } while (parser_accept_delimiter(parser));
        }
        if (parser_at(parser, TOKEN_COLON))
            reject_type_in_list(parser);
        parser_close(parser, TOKEN_CLOSE, open);
    }
    if (parser_at(parser, TOKEN_COLON))
        parser_fail(parser, parser->token.span,
                    "the type of the result comes first, as in 'real procedure f(x);'");

    size_t count = decl->procedure.formals.count;
    heading->by_name = NEW_ARRAY(parser->arena, Formal *, count);
    for (size_t i = 0; i < count; i++)
        heading->by_name[i] = &decl->procedure.formals.items[i];
    qsort(heading->by_name, count, sizeof *heading->by_name, compare_formals);
}

static Formal *parse_listed_formal(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;

    if (!parser_at(parser, TOKEN_NAME)) {
        parser_expected(parser, "a formal parameter");
        return NULL;
    }

    Formal *formal = find_formal(heading, parser->token.name);
    if (!formal && heading->is_damaged) {
        parser->is_recovering = true;
    } else if (!formal) {
        Diag *diag = parser_fail(parser, parser->token.span, "'%s' is not a formal parameter of '%s'",
                                 span_excerpt(parser->arena, parser->token.span),
                                 heading->decl->identifiers.items[0].name->text);

        if (heading->decl->kind == KIND_CLASS)
            diag_note(diag, (Span){0},
                      "the body of the class must come first; a second ';' gives an empty body");
        else
            diag_note(diag, (Span){0}, "a procedure's own variables are declared after its %s",
                      parser_show(parser, TOKEN_BEGIN));
    }
    parser_advance(parser);
    return formal;
}

/* The list of a <value part>, or of a clause for another mode. */
static void parse_mode_list(ProcedureHeading *heading, Mode mode)
{
    Parser *parser = heading->parser;

    do {
        Formal *formal = parse_listed_formal(heading);

        if (!formal)
            return;
        if (formal->has_mode)
            parser_repair(parser, parser->previous, "'%s' is already called %s",
                          formal->identifier.name->text, _(mode_phrase(formal->mode)));
        formal->mode = mode;
        formal->has_mode = true;
    } while (parser_accept(parser, TOKEN_COMMA));
}

/* The token "result x" is one name. If x is a formal, returns that name's second part. */
static Name *formal_after(const ProcedureHeading *heading, const char *word)
{
    const Token *token = &heading->parser->token;

    if (!token->first_word || !token_starts_with(token, word) || find_formal(heading, token->name))
        return NULL;

    String rest = {token->name->text + token->first_word, token->name->length - token->first_word};
    Name *name = names_intern(heading->parser->lexer.reading->names, rest);
    return find_formal(heading, name) ? name : NULL;
}

/* If the program declares a procedure or formal "resultx", then "result x;" is the body and not a clause. */
static bool parse_mode_clause(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;

    for (Mode mode = 0; mode < (Mode)MODE_COUNT; mode++) {
        /* "value" is a keyword, so it is never the start of a name. */
        Name *first = mode == MODE_VALUE ? NULL : formal_after(heading, mode_name(mode));
        TokenKind next = first ? parser_peek(parser).kind : TOKEN_BAD;

        if (next == TOKEN_COMMA || (next == TOKEN_SEMICOLON && parser_may_split(parser, NAME_CALLABLE))) {
            parser->token.name = first;
            parser->lexer.reading->met_macro |= mode == MODE_MACRO;
            parse_mode_list(heading, mode);
            return true;
        }
    }
    return false;
}

static const char var_advice[] =
    N_("ALGOL 60 has no 'var'; the clause 'reference x;' after the heading passes x by reference");

/* Pascal's "var x", written like a mode clause. */
static bool parse_var_clause(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;
    Name *first = formal_after(heading, "var");

    if (!first || parser_peek(parser).kind == TOKEN_ASSIGN || parser_peek(parser).kind == TOKEN_OPEN ||
        parser_peek(parser).kind == TOKEN_OPEN_BRACKET || !parser_may_split(parser, NAME_DECLARED))
        return false;
    parser_repair(parser, parser->token.span, "%s", _(var_advice));
    parser->token.name = first;
    parse_mode_list(heading, MODE_REFERENCE);
    return true;
}

/* In "procedure p(var x)" the formal has the name "var x". If it has a specification, that is intended. */
static void warn_of_var_formals(const ProcedureHeading *heading)
{
    for (size_t i = 0; i < heading->decl->procedure.formals.count; i++) {
        const Formal *formal = &heading->decl->procedure.formals.items[i];
        Cursor name = {span_text(formal->identifier.span), 0};

        if (formal->kind == KIND_UNSPECIFIED &&
            (cursor_take_bytes(&name, "var ") || cursor_take_bytes(&name, "VAR ")))
            diag_add(heading->parser->diags, SEVERITY_WARNING, formal->identifier.span, "%s", _(var_advice));
    }
}

static bool parse_value_part(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;

    if (!parser_accept(parser, TOKEN_VALUE))
        return false;

    Name *first = formal_after(heading, "result");
    if (first)
        parser->token.name = first;
    parse_mode_list(heading, first ? MODE_VALUE_RESULT : MODE_VALUE);
    return true;
}

/* <specifier> ::= string | <type> | array | <type> array | label | switch | procedure | <type> procedure */
static Kind parse_specifier(Parser *parser, Type *type, Identifier *class_name)
{
    *type = parse_type(parser, class_name);
    if (parser_accept(parser, TOKEN_ARRAY)) {
        *type = *type ? *type : TYPE_REAL;
        return KIND_ARRAY;
    }
    if (parser_accept(parser, TOKEN_PROCEDURE))
        return KIND_PROCEDURE;
    if (*type)
        return KIND_SIMPLE;
    if (parser_accept(parser, TOKEN_LABEL))
        return KIND_LABEL;
    if (parser_accept(parser, TOKEN_SWITCH))
        return KIND_SWITCH;
    return parser_accept(parser, TOKEN_STRING) ? KIND_STRING : KIND_UNSPECIFIED;
}

static bool parse_specification(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;
    Type type;
    Identifier class_name = {0};
    Kind kind = parse_specifier(parser, &type, &class_name);

    if (kind == KIND_UNSPECIFIED)
        return false;
    do {
        Token listed = parser->token;
        Formal *formal = parse_listed_formal(heading);

        /* This may be a declaration, after a body that was taken for a mode clause. */
        if (!formal && kind == KIND_PROCEDURE && listed.kind == TOKEN_NAME)
            names_flag(parser->lexer.reading->names, listed.name, NAME_CALLABLE);
        if (!formal)
            break;
        if (formal->kind != KIND_UNSPECIFIED)
            diag_note(parser_repair(parser, parser->previous, "'%s' is specified twice",
                                    formal->identifier.name->text),
                      formal->specification, "the first specification is here");
        formal->kind = kind;
        formal->type = type;
        formal->class_name = class_name;
        formal->specification = parser->previous;
    } while (parser_accept(parser, TOKEN_COMMA));
    if (kind == KIND_ARRAY && parser_at(parser, TOKEN_OPEN_BRACKET))
        parser_fail(parser, parser->token.span, "a formal array has no bounds; it takes those of its actual");
    return true;
}

static void finish_part(ProcedureHeading *heading)
{
    Parser *parser = heading->parser;

    if (!parser->is_recovering && !parser_at(parser, TOKEN_SEMICOLON) && !parser_repair_line_end(parser))
        parser_expected(parser, parser_show(parser, TOKEN_SEMICOLON));
    heading->is_damaged |= parser->is_recovering;
    if (parser->is_recovering && !parser_at(parser, TOKEN_BEGIN))
        parser_recover(parser);
    parser_accept(parser, TOKEN_SEMICOLON);
}

/* Where keywords are reserved words, "code 34010" is one name. */
bool parser_accept_code(Parser *parser, int64_t *number)
{
    if (parser_accept(parser, TOKEN_CODE)) {
        *number = parser_at(parser, TOKEN_INTEGER_NUMBER) ? parser->token.integer : 0;
        parser_accept(parser, TOKEN_INTEGER_NUMBER);
        return true;
    }
    if (!token_starts_with(&parser->token, "code"))
        return false;

    const char *digits = parser->token.name->text + strlen("code");
    if (digits[strspn(digits, "0123456789")])
        return false;

    TokenKind next = parser_peek(parser).kind;
    if ((next != TOKEN_SEMICOLON && next != TOKEN_END_OF_TEXT) || !parser_may_split(parser, NAME_CALLABLE))
        return false;
    *number = strtoll(digits, NULL, 10);
    parser_advance(parser);
    return true;
}

void parse_heading(Parser *parser, Decl *decl)
{
    ProcedureHeading heading = {.parser = parser, .decl = decl};

    parse_formals(&heading);
    do
        finish_part(&heading);
    while (parse_value_part(&heading) || parse_mode_clause(&heading) || parse_var_clause(&heading) ||
           parse_specification(&heading));
    warn_of_var_formals(&heading);
}

/* The body counts as one more level, so that the parser never mistakes it for the outermost block. */
void parse_body(Parser *parser, Decl *decl)
{
    parser->depth++;
    decl->procedure.body = parse_statement(parser);
    parser->depth--;
}

/* <procedure declaration> ::= [ <type> ] procedure <procedure heading> <procedure body> (5.4.1) */
void parse_procedure(Parser *parser, Decl *decl)
{
    parse_heading(parser, decl);
    if (parser_accept_code(parser, &decl->procedure.code_number))
        return;
    if (parser_at(parser, TOKEN_END_OF_TEXT))
        parser_expected(parser, "the procedure's body");
    parse_body(parser, decl);
}
