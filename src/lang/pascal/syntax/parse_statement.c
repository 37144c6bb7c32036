/* Statements (6.8). */
#include "lang/pascal/syntax/parser.h"

static PascalStmt *statement(PascalParser *parser);

static PascalStmt *new_statement(PascalParser *parser, PascalStmtKind kind)
{
    PascalStmt *stmt = NEW(parser->arena, PascalStmt);

    *stmt = (PascalStmt){.kind = kind, .span = parser->token.span};
    if (!parser->lexer.mode.is_iso)
        stmt->wraps = (PascalWrapping){!pascal_switch_is_on(parser->lexer.mode, 'r'),
                                       !pascal_switch_is_on(parser->lexer.mode, 'q')};
    return stmt;
}

/* A book prints "..." for the statements that it leaves out. */
static bool accept_ellipses(PascalParser *parser)
{
    while (pascal_accept(parser, PASCAL_ELLIPSIS))
        continue;
    return parser->previous.kind == PASCAL_ELLIPSIS;
}

static bool at_statement(const PascalParser *parser)
{
    static const PascalTokenKind starts[] = {PASCAL_NAME,   PASCAL_BEGIN, PASCAL_IF,
                                             PASCAL_CASE,   PASCAL_FOR,   PASCAL_WHILE,
                                             PASCAL_REPEAT, PASCAL_WITH,  PASCAL_GOTO};

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (at(parser, starts[i]))
            return true;
    }
    return at(parser, PASCAL_INTEGER) && pascal_peek(parser, 1).kind == PASCAL_COLON;
}

/* Takes what stands between two statements. Returns false at the end of the sequence. */
static bool separator(PascalParser *parser)
{
    if (pascal_accept(parser, PASCAL_SEMICOLON) || at(parser, PASCAL_ELLIPSIS))
        return true;
    if (at(parser, PASCAL_ELSE) && parser->previous.kind == PASCAL_SEMICOLON) {
        Span semicolon = parser->previous.span;

        pascal_advance(parser);
        pascal_mend(parser, semicolon, "a ';' before 'else' ends the 'if' statement; remove it");
        return true;
    }
    if (at_statement(parser)) {
        if (parser->previous.kind != PASCAL_ELLIPSIS)
            pascal_expect(parser, PASCAL_SEMICOLON);
        return true;
    }
    if (at(parser, PASCAL_VAR) || at(parser, PASCAL_CONST) || at(parser, PASCAL_TYPE))
        pascal_fail(parser, parser->token.span, "a declaration must stand before the 'begin' of its block");
    else if (at(parser, PASCAL_ELSE))
        pascal_fail(parser, parser->token.span,
                    "this 'else' has no 'if'; put several statements after 'then' between 'begin' and 'end'");
    else if (!at(parser, PASCAL_END) && !at(parser, PASCAL_UNTIL) && !at(parser, PASCAL_DOT) &&
             !at(parser, PASCAL_PROCEDURE) && !at(parser, PASCAL_FUNCTION) && !at(parser, PASCAL_END_OF_TEXT))
        pascal_expected(parser, parser->previous.kind == PASCAL_SEMICOLON ? N_("a statement") : "';'");
    if (!parser->is_lost)
        return false;
    pascal_recover(parser);
    return !parser->is_lost;
}

/* statement-sequence = statement { ";" statement }                                             (6.8.3.1) */
PascalStmt *pascal_statement_sequence(PascalParser *parser)
{
    PascalStmt *sequence = new_statement(parser, PASCAL_STMT_COMPOUND);
    bool follows_if = false;

    if (parser->is_lost)
        return sequence;
    do {
        /* Only directly after an if statement is the ';' the likely mistake. */
        if (at(parser, PASCAL_ELSE) && !follows_if)
            parser->previous.kind = PASCAL_BAD;

        PascalStmt *stmt = statement(parser);
        const PascalStmt *last = stmt;

        while (last->otherwise && last->kind == PASCAL_STMT_IF)
            last = last->otherwise;
        while (last->body && last->kind != PASCAL_STMT_IF && last->kind != PASCAL_STMT_REPEAT)
            last = last->body;
        follows_if = last->kind == PASCAL_STMT_IF;
        if (stmt->kind != PASCAL_STMT_EMPTY || stmt->label.name)
            PUSH(parser->arena, sequence->list, stmt);
    } while (separator(parser));
    sequence->end = parser->token.span;
    sequence->span = since(parser, sequence->span);
    return sequence;
}

/* How many blanks start the line of this place. */
static size_t indentation(Span span)
{
    String line = source_line(span.source, span_line(span));
    size_t count = 0;

    while (count < line.length && (line.bytes[count] == ' ' || line.bytes[count] == '\t'))
        count++;
    return count;
}

/* If an 'end' is missing, the layout often shows where. */
static void expect_end(PascalParser *parser, Span open)
{
    if (at(parser, PASCAL_END) && !parser->misaligned_begin.source && pascal_starts_line(parser) &&
        indentation(parser->token.span) < indentation(open))
        parser->misaligned_begin = open;
    if (!at(parser, PASCAL_END) && parser->is_damaged)
        parser->is_lost = true;
    pascal_close(parser, PASCAL_END, parser->misaligned_begin.source ? parser->misaligned_begin : open);
}

/* compound-statement = "begin" statement-sequence "end"                                        (6.8.3.2) */
PascalStmt *pascal_compound_statement(PascalParser *parser)
{
    Span begin = parser->token.span;

    pascal_expect(parser, PASCAL_BEGIN);

    PascalStmt *stmt = pascal_statement_sequence(parser);
    expect_end(parser, begin);
    stmt->span = since(parser, begin);
    return stmt;
}

static PascalExpr *condition(PascalParser *parser)
{
    PascalExpr *expr = pascal_expression(parser);

    if (at(parser, PASCAL_ASSIGN))
        pascal_fail(parser, parser->token.span, "a comparison is written '='; ':=' only assigns");
    return expr;
}

/* if-statement = "if" expression "then" statement [ "else" statement ]                         (6.8.3.4) */
static void if_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_IF;
    stmt->value = condition(parser);
    pascal_expect(parser, PASCAL_THEN);
    stmt->body = statement(parser);
    if (pascal_accept(parser, PASCAL_ELSE))
        stmt->otherwise = statement(parser);
}

static bool at_case_completer(const PascalParser *parser)
{
    return at(parser, PASCAL_ELSE) || at(parser, PASCAL_OTHERWISE) ||
           (pascal_at_word(parser, "otherwise") && pascal_peek(parser, 1).kind != PASCAL_COLON &&
            pascal_peek(parser, 1).kind != PASCAL_COMMA);
}

/* case-statement = "case" expression "of" arm { ";" arm } [ ";" ]
 *                  [ ( "else" | "otherwise" ) statement-sequence ] "end"
 * arm = case-constant-list ":" statement                                                       (6.8.3.5) */
static void case_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_CASE;
    stmt->value = pascal_expression(parser);
    pascal_expect(parser, PASCAL_OF);
    do {
        PascalCaseArm arm = {.labels = pascal_case_constants(parser)};

        if (at(parser, PASCAL_ASSIGN) || at(parser, PASCAL_SEMICOLON))
            pascal_fail(
                parser, LAST(arm.labels)->span,
                "expected a case label; is an 'end' missing, or a 'begin' around several statements?");
        pascal_expect(parser, PASCAL_COLON);
        arm.body = statement(parser);
        PUSH(parser->arena, stmt->arms, arm);
        if (!at(parser, PASCAL_END) && !at_case_completer(parser))
            pascal_expect(parser, PASCAL_SEMICOLON);
    } while (!at(parser, PASCAL_END) && !at_case_completer(parser) && !parser->is_lost);
    if (at_case_completer(parser)) {
        pascal_extension(parser, parser->token.span, N_("'else' or 'otherwise' in a case statement"));
        pascal_advance(parser);
        stmt->otherwise = pascal_statement_sequence(parser);
    }
    /* The labels that follow would each seem to be a mistake. */
    if (parser->is_lost)
        pascal_stop(parser);
    expect_end(parser, stmt->span);
}

/* repeat-statement = "repeat" statement-sequence "until" expression                            (6.8.3.7) */
static void repeat_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_REPEAT;
    stmt->body = pascal_statement_sequence(parser);
    pascal_close(parser, PASCAL_UNTIL, stmt->span);
    stmt->value = condition(parser);
}

/* while-statement = "while" expression "do" statement                                          (6.8.3.8) */
static void while_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_WHILE;
    stmt->value = condition(parser);
    pascal_expect(parser, PASCAL_DO);
    stmt->body = statement(parser);
}

/* for-statement = "for" identifier ":=" expression ( "to" | "downto" ) expression "do" statement
 *               | "for" identifier "in" expression "do" statement                              (6.8.3.9) */
static void for_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_FOR;
    stmt->target = pascal_designator(parser);
    if (pascal_accept(parser, PASCAL_IN)) {
        pascal_extension(parser, parser->previous.span, "'for … in'");
        stmt->value = pascal_expression(parser);
    } else {
        pascal_expect(parser, PASCAL_ASSIGN);
        stmt->value = pascal_expression(parser);
        stmt->counts_down = pascal_accept(parser, PASCAL_DOWNTO);
        if (!stmt->counts_down && !pascal_accept(parser, PASCAL_TO))
            pascal_expected(parser, N_("'to' or 'downto'"));
        stmt->limit = pascal_expression(parser);
    }
    pascal_expect(parser, PASCAL_DO);
    stmt->body = statement(parser);
}

/* with-statement = "with" designator { "," designator } "do" statement                        (6.8.3.10) */
static void with_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_WITH;
    stmt->value = pascal_designator(parser);
    if (pascal_accept(parser, PASCAL_COMMA)) {
        stmt->body = new_statement(parser, PASCAL_STMT_WITH);
        parser->depth++;
        pascal_within_limit(parser, 0);
        with_statement(parser, stmt->body);
        parser->depth--;
        stmt->body->span = since(parser, stmt->body->span);
    } else {
        pascal_expect(parser, PASCAL_DO);
        stmt->body = statement(parser);
    }
}

/* return-statement = "return" [ expression ] */
static void return_statement(PascalParser *parser, PascalStmt *stmt)
{
    stmt->kind = PASCAL_STMT_RETURN;
    pascal_extension(parser, parser->previous.span, "'return'");
    if (!at(parser, PASCAL_SEMICOLON) && !at(parser, PASCAL_END) && !at(parser, PASCAL_ELSE) &&
        !at(parser, PASCAL_UNTIL))
        stmt->value = pascal_expression(parser);
}

/* simple-statement = designator [ [ "+" | "-" | "*" | "/" ] ":=" expression ]                    (6.8.2)
 * After an operator, ":=" is written "=". */
static void simple_statement(PascalParser *parser, PascalStmt *stmt)
{
    bool follows_ellipsis = parser->previous.kind == PASCAL_ELLIPSIS;
    PascalExpr *designator = pascal_designator(parser);
    PascalTokenKind op = next_kind(parser);
    bool updates = op >= PASCAL_PLUS && op <= PASCAL_SLASH;

    if (updates && pascal_peek(parser, 1).kind == op) {
        pascal_fail(parser, parser->token.span, "Pascal has no '++' or '--'; write i := i + 1");
    } else if (updates && pascal_peek(parser, 1).kind == PASCAL_EQUAL) {
        pascal_extension(parser, parser->token.span, N_("an assignment such as '+='"));
        pascal_advance(parser);
        pascal_advance(parser);
        stmt->kind = PASCAL_STMT_ASSIGN;
        stmt->target = designator;
        stmt->value = pascal_new_expr(parser, PASCAL_EXPR_BINARY, designator->span, designator,
                                      pascal_expression(parser));
        stmt->value->op = op;
    } else if (op == PASCAL_ASSIGN || op == PASCAL_EQUAL) {
        pascal_expect(parser, PASCAL_ASSIGN);
        stmt->kind = PASCAL_STMT_ASSIGN;
        stmt->target = designator;
        stmt->value = pascal_expression(parser);
    } else {
        stmt->kind = follows_ellipsis && op == PASCAL_ELLIPSIS ? PASCAL_STMT_MENTION : PASCAL_STMT_CALL;
        stmt->value = designator;
    }
}

static PascalName statement_label(PascalParser *parser)
{
    PascalName label = {0};

    if ((at(parser, PASCAL_INTEGER) || at(parser, PASCAL_NAME)) &&
        pascal_peek(parser, 1).kind == PASCAL_COLON) {
        label = pascal_label(parser);
        pascal_advance(parser);
        if (at(parser, PASCAL_EQUAL))
            pascal_fail(parser, span_join(parser->previous.span, parser->token.span),
                        "':=' is one symbol, and has no blank inside it");
    }
    return label;
}

/* statement = [ label ":" ] [ simple-statement | "goto" label | structured-statement ]           (6.8.1) */
static PascalStmt *statement(PascalParser *parser)
{
    accept_ellipses(parser);

    PascalName label = statement_label(parser);
    accept_ellipses(parser);

    PascalStmt *stmt = new_statement(parser, PASCAL_STMT_EMPTY);
    parser->depth++;
    pascal_within_limit(parser, 0);
    if (at(parser, PASCAL_BEGIN)) {
        stmt = pascal_compound_statement(parser);
    } else if (pascal_accept(parser, PASCAL_IF)) {
        if_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_CASE)) {
        case_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_REPEAT)) {
        repeat_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_WHILE)) {
        while_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_FOR)) {
        for_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_WITH)) {
        with_statement(parser, stmt);
    } else if (pascal_accept(parser, PASCAL_GOTO)) {
        stmt->kind = PASCAL_STMT_GOTO;
        stmt->destination = pascal_label(parser);
    } else if (!parser->declares_return && pascal_accept_word(parser, "return")) {
        return_statement(parser, stmt);
    } else if (at(parser, PASCAL_NAME) || at(parser, PASCAL_OPEN)) {
        simple_statement(parser, stmt);
    } else {
        stmt->span = parser->previous.span;
    }
    parser->depth--;
    stmt->label = label;
    stmt->span = since(parser, stmt->span);
    return stmt;
}
