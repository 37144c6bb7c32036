/* parser.h: what the files of the parser share. The numbers of sections are those of ISO 7185.
 *
 * A mistake whose mending is clear, such as a ';' before 'else', is reported, and the parser goes on as if it
 * were mended. After any other mistake the parser is lost: it sees only the end of the text, so every
 * function returns at once. A sequence of statements may then find its way again at the next ';'. */
#ifndef PASCAL_SYNTAX_PARSER_H
#define PASCAL_SYNTAX_PARSER_H

#include "lang/pascal/syntax/tree.h"

typedef struct {
    Arena *arena;
    Diags *diags;
    PascalLexer lexer;
    PascalToken token, previous;
    size_t depth;
    bool is_lost;
    bool is_damaged; /* it has been lost */
    bool is_in_initial_value;
    bool declares_return;  /* so `return` is an ordinary name */
    Span misaligned_begin; /* the first one whose 'end' stands further left than its own line */
} PascalParser;

static inline PascalTokenKind next_kind(const PascalParser *parser)
{
    return parser->is_lost ? PASCAL_END_OF_TEXT : parser->token.kind;
}

static inline bool at(const PascalParser *parser, PascalTokenKind kind)
{
    return next_kind(parser) == kind;
}

static inline Span since(const PascalParser *parser, Span start)
{
    return span_join(start, parser->previous.span);
}

/* parser.c */
void pascal_advance(PascalParser *parser);
/* The token that stands `distance` places after the next one. */
PascalToken pascal_peek(const PascalParser *parser, size_t distance);
bool pascal_accept(PascalParser *parser, PascalTokenKind kind);
bool pascal_at_word(const PascalParser *parser, const char *word);
bool pascal_accept_word(PascalParser *parser, const char *word);
void pascal_expect(PascalParser *parser, PascalTokenKind kind);
/* Expects the token that closes what `open` has opened. */
void pascal_close(PascalParser *parser, PascalTokenKind kind, Span open);
PascalName pascal_identifier(PascalParser *parser);
PascalName pascal_label(PascalParser *parser);
/* After these two the parser is lost. `wanted` is translated here. */
Diag *pascal_expected(PascalParser *parser, const char *wanted);
Diag *pascal_fail(PascalParser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
Diag *pascal_mend(PascalParser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);
/* In ISO Pascal, it reports the extension. `what` is translated here. */
void pascal_extension(PascalParser *parser, Span span, const char *what);
bool pascal_starts_line(const PascalParser *parser);
/* Whether a tree of this height may stand at the present depth. If not, the parser stops. */
bool pascal_within_limit(PascalParser *parser, size_t height);
void pascal_recover(PascalParser *parser);
/* Skips the rest of the text. */
void pascal_stop(PascalParser *parser);

/* parse_expression.c */
PascalExpr *pascal_new_expr(PascalParser *parser, PascalExprKind kind, Span start, PascalExpr *left,
                            PascalExpr *right);
PascalExpr *pascal_expression(PascalParser *parser);
PascalExpr *pascal_designator(PascalParser *parser);
PascalExpr *pascal_constant(PascalParser *parser);
PascalExprs pascal_case_constants(PascalParser *parser);

/* parse_statement.c */
PascalStmt *pascal_statement_sequence(PascalParser *parser);
PascalStmt *pascal_compound_statement(PascalParser *parser);

/* parse_type.c */
PascalNames pascal_identifier_list(PascalParser *parser);
PascalDenoter *pascal_type_denoter(PascalParser *parser);
/* What follows the name in a heading. */
PascalDenoter *pascal_signature(PascalParser *parser, bool is_function, bool may_lack_result);

#endif
