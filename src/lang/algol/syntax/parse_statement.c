/* Statements (Report 4). */
#include <inttypes.h>
#include <string.h>

#include "lang/algol/syntax/hints.h"
#include "lang/algol/syntax/parser.h"

Stmt *parser_new_statement(Parser *parser, StmtKind kind, Span span)
{
    Stmt *stmt = NEW(parser->arena, Stmt);

    stmt->kind = kind;
    stmt->span = span;
    return stmt;
}

static bool at_statement_end(const Parser *parser)
{
    return parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_END) ||
           parser_at(parser, TOKEN_ELSE) || parser_at(parser, TOKEN_END_OF_TEXT);
}

/* The statement after then, else or do. It may be a dummy statement, but the text may not end there. */
static Stmt *parse_inner_statement(Parser *parser)
{
    if (parser_at(parser, TOKEN_END_OF_TEXT))
        parser_expected(parser, "a statement");
    return parse_statement(parser);
}

static bool at_assignment_sign(const Parser *parser)
{
    return parser_at(parser, TOKEN_ASSIGN) || parser_at(parser, TOKEN_DENOTE);
}

bool parser_expect_assignment_sign(Parser *parser)
{
    if (parser_accept(parser, TOKEN_DENOTE))
        return true;
    if (!parser_at(parser, TOKEN_EQUAL)) {
        parser_expect(parser, TOKEN_ASSIGN);
        return false;
    }
    parser_repair(parser, parser->token.span, "'=' compares; write ':=' to assign");
    parser_advance(parser);
    return false;
}

/* "If i = 1" and "repeat i := 1 until" start as assignments to the names "If i" and "repeat i". */
static void reject_foreign_statement(Parser *parser, const Token *first)
{
    const char *hint =
        first->first_word ? hint_in_name(parser->arena, first->span, parser->lexer.spelling) : NULL;

    if (hint)
        parser_fail(parser, first->span, "%s", hint);
}

/* <assignment statement> ::= <left part list> <expression> (4.2.1), or <procedure statement> (4.7.1) */
static void parse_assignment_or_call(Parser *parser, Stmt *stmt)
{
    Token first = parser->token;
    Expr *expr = parse_operand(parser);

    if (parser_at(parser, TOKEN_EQUAL))
        reject_foreign_statement(parser, &first);
    if (!at_assignment_sign(parser) && !parser_at(parser, TOKEN_EQUAL) && expr->kind != EXPR_SUBSCRIPTED) {
        if (expr->kind == EXPR_NAME || expr->kind == EXPR_CALL || expr->kind == EXPR_NEW)
            parser_refuse_prefixed_block(parser, expr);
        else
            parser_fail(parser, expr->span, "this is an expression, but a statement is needed here");
        stmt->kind = STMT_CALL;
        stmt->expr = expr;
        return;
    }
    stmt->kind = STMT_ASSIGN;
    do {
        if (expr->kind != EXPR_NAME && expr->kind != EXPR_SUBSCRIPTED && parser_reject_joined_lines(parser))
            break;
        if (expr->kind == EXPR_CALL)
            parser_fail(parser, expr->span,
                        "a call cannot be assigned to; subscripts stand in square brackets");
        else if (expr->kind != EXPR_NAME && expr->kind != EXPR_SUBSCRIPTED)
            parser_fail(parser, expr->span, "only a variable can stand to the left of ':='");
        PUSH(parser->arena, stmt->assign.targets, expr);
        stmt->denotes |= parser_expect_assignment_sign(parser);
        expr = parse_expression(parser);
    } while (at_assignment_sign(parser) && parser_within_limit(parser, stmt->assign.targets.count));
    stmt->assign.value = expr;
    if (parser_at(parser, TOKEN_UNTIL))
        reject_foreign_statement(parser, &first);
}

/* Whether a then follows. If not, the then is missing and the ":=" is a real assignment. */
static bool at_comparison(Parser ahead)
{
    while (!at_statement_end(&ahead) && !parser_at(&ahead, TOKEN_THEN) && !parser_at(&ahead, TOKEN_IF))
        parser_advance(&ahead);
    return parser_at(&ahead, TOKEN_THEN);
}

/* <conditional statement> (4.5.1) */
static void parse_conditional(Parser *parser, Stmt *stmt)
{
    stmt->kind = STMT_IF;
    stmt->branch.condition = parse_expression(parser);
    stmt->span = parser_since(parser, stmt->span);
    if (parser_at(parser, TOKEN_ASSIGN) && !parser->is_recovering && at_comparison(*parser))
        parser_fail(parser, parser->token.span, "':=' assigns; write '=' to compare");
    parser_expect(parser, TOKEN_THEN);

    Stmt *then = stmt->branch.then = parse_inner_statement(parser);
    if (parser_at(parser, TOKEN_SEMICOLON) && parser_peek(parser).kind == TOKEN_ELSE) {
        parser_repair(parser, parser->token.span, "a %s before %s ends the conditional statement; remove it",
                      parser_show(parser, TOKEN_SEMICOLON), parser_show(parser, TOKEN_ELSE));
        parser_advance(parser);
    }
    if (then->kind == STMT_IF ||
        ((then->kind == STMT_FOR || then->kind == STMT_WHILE) && parser_at(parser, TOKEN_ELSE)))
        parser_repair(parser, then->span,
                      then->kind == STMT_IF
                          ? _("%s after %s needs %s and %s around it")
                          : _("%s after %s needs %s and %s around it when an else part follows"),
                      parser_show(parser, then->kind == STMT_IF    ? TOKEN_IF
                                          : then->kind == STMT_FOR ? TOKEN_FOR
                                                                   : TOKEN_WHILE),
                      parser_show(parser, TOKEN_THEN), parser_show(parser, TOKEN_BEGIN),
                      parser_show(parser, TOKEN_END));
    if (parser_accept(parser, TOKEN_ELSE))
        stmt->branch.otherwise = parse_inner_statement(parser);
}

/* Pascal's "1 to n" is read as the number 1 and the name "to n". */
static bool at_pascal_limit(const Parser *parser)
{
    Cursor quoted = {parser->lexer.source->text, parser->token.span.start};

    return cursor_take(&quoted, "'to'") || cursor_take(&quoted, "'TO'") ||
           token_starts_with(&parser->token, "to") || token_starts_with(&parser->token, "downto");
}

/* <for statement> ::= for <variable> := <for list> do <statement> (4.6.1) */
static void parse_for(Parser *parser, Stmt *stmt)
{
    if (parser_accept(parser, TOKEN_OPEN)) {
        parser_fail(parser, parser->previous, "%s", _(hint_counted_loop));
        return;
    }
    if (!parser_at(parser, TOKEN_NAME)) {
        parser_expected(parser, "the controlled variable");
        return;
    }
    stmt->kind = STMT_FOR;
    stmt->loop.variable = parse_operand(parser);
    if (stmt->loop.variable->kind == EXPR_CLASS_TEST)
        parser_fail(parser, stmt->loop.variable->span, "only a variable can stand to the left of ':='");
    stmt->denotes = parser_expect_assignment_sign(parser);
    do {
        ForElement element = {.value = parse_expression(parser)};

        if (parser_accept(parser, TOKEN_STEP)) {
            element.step = parse_expression(parser);
            parser_expect(parser, TOKEN_UNTIL);
            element.limit = parse_expression(parser);
        } else if (parser_accept(parser, TOKEN_WHILE)) {
            element.condition = parse_expression(parser);
        } else if (at_pascal_limit(parser) || parser_at(parser, TOKEN_UNTIL)) {
            parser_fail(parser, parser->token.span, "%s", _(hint_counted_loop));
        }
        PUSH(parser->arena, stmt->loop.elements, element);
    } while (parser_accept(parser, TOKEN_COMMA));
    stmt->span = parser_since(parser, stmt->span);
    parser_expect(parser, TOKEN_DO);
    stmt->loop.body = parse_inner_statement(parser);
}

/* <while statement> ::= while <expression> do <statement> */
static void parse_while(Parser *parser, Stmt *stmt)
{
    stmt->kind = STMT_WHILE;
    stmt->branch.condition = parse_expression(parser);
    stmt->span = parser_since(parser, stmt->span);
    parser_expect(parser, TOKEN_DO);
    stmt->branch.then = parse_inner_statement(parser);
}

static void parse_end(Parser *parser, Stmt *block)
{
    const Token *end = &parser->token;

    if (!parser_at(parser, TOKEN_END)) {
        bool was_sound = parser->status < PARSE_DAMAGED;

        diag_note(parser_fail(parser, block->span, "this %s has no matching %s",
                              parser_show(parser, TOKEN_BEGIN), parser_show(parser, TOKEN_END)),
                  parser->previous, "the text ends here");
        if (was_sound)
            parser->status = PARSE_INCOMPLETE;
        return;
    }
    if (end->comment.start < end->comment.end)
        warn_of_statement_after_end(parser, end);
    block->block.end = end->span;
    parser_advance(parser);
}

/* What may follow an item of a block: ";" or end. */
static void finish_item(Parser *parser)
{
    if (parser_at(parser, TOKEN_ELSE))
        diag_note(parser_fail(parser, parser->token.span, "this %s belongs to no %s",
                              parser_show(parser, TOKEN_ELSE), parser_show(parser, TOKEN_IF)),
                  (Span){0}, "one statement follows %s; several need %s and %s around them",
                  parser_show(parser, TOKEN_THEN), parser_show(parser, TOKEN_BEGIN),
                  parser_show(parser, TOKEN_END));
    else if (!parser->is_recovering && !at_statement_end(parser) && !parser_repair_line_end(parser))
        parser_expected(parser,
                        arena_format(parser->arena, _("%s or %s"), parser_show(parser, TOKEN_SEMICOLON),
                                     parser_show(parser, TOKEN_END)));
    if (parser->is_recovering)
        parser_recover(parser);
}

/* <block> | <compound statement> ::= begin { <declaration> ; } <statement> { ; <statement> } end (4.1.1) */
static void parse_block(Parser *parser, Stmt *block)
{
    StmtList *statements = &block->block.statements;

    block->kind = STMT_BLOCK;
    parser->is_recovering = false;
    do {
        if (!statements->count)
            parser_repair_declarator(parser);
        if (!parser_at_declaration(parser)) {
            PUSH(parser->arena, *statements, parse_statement(parser));
            if (statements->count > 1)
                watch_statements(parser, statements->items[statements->count - 2], LAST(*statements));
        } else {
            if (statements->count && parser->status < PARSE_DAMAGED) {
                Diag *diag =
                    parser_repair(parser, parser->token.span,
                                  "a declaration cannot follow a statement; move it up, or open a new block");

                diag_note(diag, statements->items[0]->span,
                          statements->items[0]->kind == STMT_DUMMY
                              ? _("the statements of this block start here, with an empty one")
                              : _("the statements of this block start here"));
            }
            parse_declaration(parser, &block->block.declarations);
            if (parser_at(parser, TOKEN_END))
                parser_repair(parser, parser->token.span, "expected %s after the declaration",
                              parser_show(parser, TOKEN_SEMICOLON));
        }
        finish_item(parser);
    } while (parser_accept(parser, TOKEN_SEMICOLON) ||
             !(parser_at(parser, TOKEN_END) || parser_at(parser, TOKEN_END_OF_TEXT)));
    parse_end(parser, block);
}

/* Pascal's "var x: integer" and "var x, y: integer", which would otherwise start a label or a call. */
static bool at_pascal_var(const Parser *parser)
{
    if (!parser->token.first_word || !token_starts_with(&parser->token, "var"))
        return false;

    Lexer ahead = parser->lexer;
    TokenKind second = lexer_next(&ahead).kind, third = lexer_next(&ahead).kind;
    return second == TOKEN_COMMA ||
           (second == TOKEN_COLON && (third == TOKEN_INTEGER || third == TOKEN_REAL ||
                                      third == TOKEN_BOOLEAN || third == TOKEN_ARRAY));
}

bool parser_at_label(const Parser *parser)
{
    return (parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_INTEGER_NUMBER)) &&
           parser_peek(parser).kind == TOKEN_COLON && !at_pascal_var(parser);
}

static Identifier parse_label(Parser *parser)
{
    if (parser_at(parser, TOKEN_INTEGER_NUMBER)) {
        const char *digits = arena_format(parser->arena, "%" PRId64, parser->token.integer);

        parser->token.kind = TOKEN_NAME;
        parser->token.name = names_intern(parser->lexer.reading->names, string_of(digits));
    }
    Identifier label = parse_new_name(parser, 0);
    parser_advance(parser);
    return label;
}

static bool at_left_part_or_call(const Parser *parser)
{
    return parser_at(parser, TOKEN_NAME) || parser_at(parser, TOKEN_NEW) || parser_at(parser, TOKEN_THIS) ||
           (parser_at(parser, TOKEN_OPEN) && parser->lexer.spelling.has_classes);
}

static void parse_unlabelled(Parser *parser, Stmt *stmt)
{
    if (at_pascal_var(parser)) {
        parser_fail(parser, stmt->span, "ALGOL 60 has no 'var'; the type comes first, as in 'integer x'");
    } else if (at_left_part_or_call(parser)) {
        parse_assignment_or_call(parser, stmt);
        stmt->span = parser_since(parser, stmt->span);
    } else if (parser_accept(parser, TOKEN_GOTO)) {
        stmt->kind = STMT_GOTO;
        stmt->expr = parse_expression(parser);
        stmt->span = parser_since(parser, stmt->span);
    } else if (parser_accept(parser, TOKEN_BEGIN)) {
        parse_block(parser, stmt);
    } else if (parser_accept(parser, TOKEN_IF)) {
        parse_conditional(parser, stmt);
    } else if (parser_accept(parser, TOKEN_FOR)) {
        parse_for(parser, stmt);
    } else if (parser_accept(parser, TOKEN_WHILE)) {
        parse_while(parser, stmt);
    } else if (parser_at(parser, TOKEN_STRING) || parser_at(parser, TOKEN_LABEL) ||
               parser_at(parser, TOKEN_VALUE)) {
        parser_fail(parser, stmt->span,
                    "%s stands only in a procedure's heading, where it describes formal parameters",
                    parser_show(parser, parser->token.kind));
    } else if (!at_statement_end(parser)) {
        parser_expected(parser, "a statement");
    }
}

static size_t statement_size(StmtKind kind)
{
    if (kind == STMT_ASSIGN)
        return SIZE_THROUGH(Stmt, assign);
    return kind == STMT_CALL || kind == STMT_GOTO ? SIZE_THROUGH(Stmt, expr) : sizeof(Stmt);
}

/* <statement> ::= { <label> : } <unlabelled statement> (4.1.1) */
Stmt *parse_statement(Parser *parser)
{
    Stmt stmt = {.kind = STMT_DUMMY};

    if (!parser_within_limit(parser, parser->depth + 1))
        return parser_new_statement(parser, STMT_DUMMY, parser->token.span);
    parser->depth++;
    warn_of_statement_in_comment(parser);
    while (parser_at_label(parser))
        PUSH(parser->arena, stmt.labels, parse_label(parser));
    if (parser_at(parser, TOKEN_COMMENT)) {
        parser_repair(parser, parser->token.span, "%s", parser_misplaced_comment(parser));
        parser_advance(parser);
        parser_accept(parser, TOKEN_SEMICOLON);
    }
    stmt.span = parser->token.span;
    parse_unlabelled(parser, &stmt);
    parser->depth--;

    size_t size = statement_size(stmt.kind);
    return memcpy(arena_allocate(parser->arena, 1, size), &stmt, size);
}
