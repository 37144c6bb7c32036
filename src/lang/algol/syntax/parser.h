/* parser.h: what the files of the parser share. */
#ifndef ALGOL_SYNTAX_PARSER_H
#define ALGOL_SYNTAX_PARSER_H

#include <stddef.h>

#include "lang/algol/syntax/parse.h"

/* The size of a node that ends after this member. */
#define SIZE_THROUGH(Type, member) (offsetof(Type, member) + sizeof((Type *)0)->member)

typedef struct {
    Lexer lexer; /* stands after `token` */
    Token token;
    Span previous;
    TokenKind previous_kind;
    Arena *arena;
    Diags *diags;
    ParseStatus status;
    bool is_recovering;  /* from an error to the next statement; no error is reported then */
    bool in_lower_bound; /* where ") else n :(" is no parameter delimiter */
    uint32_t depth;
    Span long_string;         /* a string of this statement that runs over a line end */
    Span suspect_quotient;    /* the first "%" that looks like a remainder */
    bool multiplies_quotient; /* the text has the form "a % b * b" */
} Parser;

static inline bool parser_at(const Parser *parser, TokenKind kind)
{
    return parser->token.kind == kind;
}

/* parser.c */
void parser_advance(Parser *parser);
Token parser_peek(const Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);
bool parser_expect(Parser *parser, TokenKind kind);
/* Expects the bracket that closes the one at `open`. */
void parser_close(Parser *parser, TokenKind kind, Span open);
/* "," or ") letters :(" (Report 3.2.1). */
bool parser_accept_delimiter(Parser *parser);
const char *parser_show(const Parser *parser, TokenKind kind);
/* The span from `start` to the end of the last token taken. */
Span parser_since(const Parser *parser, Span start);
/* Reports a mistake that the parser cannot repair. */
Diag *parser_fail(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Reports "expected …, but found …" at the current token. NULL if a note would add nothing. */
Diag *parser_expected(Parser *parser, const char *wanted);
const char *parser_misplaced_comment(const Parser *parser);
/* Reports a mistake whose meaning is clear. The parser and the checker continue as if it were corrected. */
Diag *parser_repair(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* Repairs a missing ";" at the end of a line, if the next line starts a statement or declaration. */
bool parser_repair_line_end(Parser *parser);
/* If the last token was a name that runs over a line end, reports the ";" that is missing there. */
bool parser_reject_joined_lines(Parser *parser);
/* After a failure, skips to the next ";" or end of this block. */
void parser_recover(Parser *parser);
/* Whether `depth` is within the limit; if not, reports it and skips the rest of the text. */
bool parser_within_limit(Parser *parser, size_t depth);
/* Whether the current name may be read as separate words. That is allowed if the name does not have this
 * flag yet. If a later declaration sets the flag, the text is parsed again. */
bool parser_may_split(Parser *parser, NameFlag flag);
/* Whether the token is a name whose first or only word is this one, in either case. */
bool token_starts_with(const Token *token, const char *word);

/* parse_expression.c */
Expr *parse_expression(Parser *parser);
/* `object` stands before the dot. It is NULL if there is no dot. */
Expr *parse_named(Parser *parser, Expr *object);
/* The subscripts or the actual parameters, with their brackets. Returns false if there are none. */
bool parse_items(Parser *parser, Expr *named);
/* A primary with the attributes that are selected from it. */
Expr *parse_operand(Parser *parser);
Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span);
/* Extends the parent's span and height, and returns the child. */
Expr *parser_add_child(Parser *parser, Expr *parent, Expr *child);

/* parse_statement.c */
Stmt *parse_statement(Parser *parser);
Stmt *parser_new_statement(Parser *parser, StmtKind kind, Span span);
/* Returns whether it is ":-". */
bool parser_expect_assignment_sign(Parser *parser);
bool parser_at_label(const Parser *parser);

/* parse_declaration.c */
bool parser_at_declaration(const Parser *parser);
/* Turns the "int" of "int x;", and the like, into the keyword that was meant. */
void parser_repair_declarator(Parser *parser);
void parse_declaration(Parser *parser, DeclList *declarations);
Identifier parse_new_name(Parser *parser, unsigned flags);
Type parse_type(Parser *parser, Identifier *class_name);
/* Adds a copy of the pattern, with the name that comes next. */
Decl *parser_add_declaration(Parser *parser, DeclList *declarations, const Decl *pattern);

/* parse_procedure.c */
void parse_procedure(Parser *parser, Decl *decl);
/* These two are the parts of a procedure or a class. */
void parse_heading(Parser *parser, Decl *decl);
void parse_body(Parser *parser, Decl *decl);
/* Takes "code", and the number after it if there is one. */
bool parser_accept_code(Parser *parser, int64_t *number);

/* parse_class.c */
bool parser_at_class(const Parser *parser);
void parse_class(Parser *parser, DeclList *declarations);
/* A name that is used here, and not declared. `wanted` describes it for the message. */
Identifier parse_used_name(Parser *parser, const char *wanted);
Identifier parse_qualification(Parser *parser);
Expr *parse_object(Parser *parser);
Expr *parse_class_test(Parser *parser, Expr *object);
Expr *parse_selections(Parser *parser, Expr *object);
/* These three report a part of Simula that we lack. The first returns whether it did. */
bool parser_refuse_simula_symbol(Parser *parser);
void parser_refuse_simula_word(Parser *parser);
void parser_refuse_prefixed_block(Parser *parser, const Expr *prefix);

/* lost_statements.c */
/* Looks at the comments before the current token. */
void warn_of_statement_in_comment(Parser *parser);
void warn_of_statement_after_end(Parser *parser, const Token *end);
/* Looks at the text from the token `first` on. */
void warn_of_statement_after_program(Parser *parser, Span first);

/* remainders.c */
void watch_operation(Parser *parser, const Expr *expr);
void watch_call(Parser *parser, const Expr *call);
void watch_statements(Parser *parser, const Stmt *first, const Stmt *second);
/* At the end of the text, reports what the three functions above have found. */
void warn_of_remainder(const Parser *parser);

#endif
