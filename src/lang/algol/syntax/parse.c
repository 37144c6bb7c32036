/* The outermost level: files and entries. */
#include "lang/algol/syntax/parser.h"

static Parser start(Lexer lexer, Diags *diags)
{
    Parser parser = {.lexer = lexer, .arena = lexer.reading->arena, .diags = diags};

    parser.token.span.source = lexer.source;
    parser_advance(&parser);
    return parser;
}

static ParseStatus finish(const Parser *parser)
{
    Reading *reading = parser->lexer.reading;

    for (size_t i = 0; i < reading->guesses.count; i++) {
        if (reading->guesses.items[i].name->flags & reading->guesses.items[i].flag) {
            reading->guesses.count = 0;
            return PARSE_REREAD;
        }
    }
    warn_of_remainder(parser);
    return parser->status;
}

static bool at_procedure(const Parser *parser)
{
    return parser_at(parser, TOKEN_PROCEDURE) ||
           (parser_at_declaration(parser) && parser_peek(parser).kind == TOKEN_PROCEDURE);
}

/* Takes the "code 34010;" that starts a unit of a library, and returns the number. Returns 0 if there is
 * none. */
static int64_t parse_unit_number(Parser *parser)
{
    Parser ahead = *parser;
    int64_t number = 0;

    if (!parser_accept_code(&ahead, &number) || !parser_accept(&ahead, TOKEN_SEMICOLON) ||
        !at_procedure(&ahead))
        return 0;
    *parser = ahead;
    return number;
}

static bool accept_unit_end(Parser *parser)
{
    enum { LONGEST = 100 }; /* the rest of the name is read again, so a long one would take quadratic time */

    if (spelling_reserves_words(parser->lexer.spelling) && token_starts_with(&parser->token, "eop") &&
        parser->token.name->length <= LONGEST && parser_peek(parser).kind != TOKEN_COLON)
        lexer_split_name(&parser->lexer, &parser->token, TOKEN_EOP);
    return parser_accept(parser, TOKEN_EOP);
}

/* { [ code <number> ; ] <procedure declaration> ; [ eop ] } */
static void parse_outer_procedures(Parser *parser, Unit *unit)
{
    for (;;) {
        while (parser_accept(parser, TOKEN_SEMICOLON) || accept_unit_end(parser))
            continue;

        int64_t number = parse_unit_number(parser);
        if (!at_procedure(parser))
            return;

        size_t count = unit->procedures.count;
        parse_declaration(parser, &unit->procedures);
        if (number && unit->procedures.count > count && LAST(unit->procedures)->kind == KIND_PROCEDURE)
            LAST(unit->procedures)->procedure.code_number = number;
        if (!parser_at(parser, TOKEN_SEMICOLON) && !parser_at(parser, TOKEN_END_OF_TEXT) &&
            !parser_at(parser, TOKEN_EOP))
            parser_expected(parser, parser_show(parser, TOKEN_SEMICOLON));
        if (parser->is_recovering)
            parser_recover(parser);
    }
}

bool parse_unit_heading(Lexer lexer, Name **name, int64_t *number)
{
    Diags ignored = {.arena = lexer.reading->arena};
    Parser parser = start(lexer, &ignored);

    *number = parse_unit_number(&parser);
    parse_type(&parser, &(Identifier){0});
    if (!*number || !parser_accept(&parser, TOKEN_PROCEDURE) || !parser_at(&parser, TOKEN_NAME))
        return false;
    *name = parser.token.name;
    return true;
}

/* Data or a signature may follow the program. If that text has an end, the program ended too early. */
static void skip_text_after_program(Parser *parser, Span last_end)
{
    Span first = parser->token.span;

    while (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_END_OF_TEXT))
        parser_advance(parser);
    if (!parser_at(parser, TOKEN_END))
        warn_of_statement_after_program(parser, first);
    if (!parser_at(parser, TOKEN_END) || parser->status >= PARSE_DAMAGED)
        return;

    Diag *diag = parser_fail(parser, parser->token.span, "this %s comes after the end of the program",
                             parser_show(parser, TOKEN_END));
    diag_note(diag, last_end.source ? last_end : first, "the program ends here; is a %s missing before this?",
              parser_show(parser, TOKEN_BEGIN));
}

static bool at_program(Parser parser)
{
    while (parser_at_label(&parser)) {
        parser_advance(&parser);
        parser_advance(&parser);
    }
    return parser_at(&parser, TOKEN_BEGIN);
}

static void reject_start(Parser *parser)
{
    const char *begin = parser_show(parser, TOKEN_BEGIN);

    if (parser_at_declaration(parser))
        parser_fail(parser, parser->token.span, "only procedures can be declared before the program's %s",
                    begin);
    else if (token_starts_with(&parser->token, "begin") && spelling_reserves_words(parser->lexer.spelling))
        parser_fail(parser, parser->token.span,
                    "keywords are all in lower case or all in upper case: write %s", begin);
    else if (parser_at(parser, TOKEN_QUOTED))
        parser_fail(
            parser, parser->token.span,
            "a program cannot start with a string; a keyword is quoted with straight single quotes: %s",
            begin);
    else
        parser_expected(parser, arena_format(parser->arena, _("a program, which starts with %s"), begin));
}

/* <program> ::= <block> | <compound statement> (4.1.1), with procedures before and after it */
ParseStatus parse_file(Lexer lexer, Diags *diags, Unit *unit)
{
    Parser parser = start(lexer, diags);

    parse_outer_procedures(&parser, unit);
    if (parser_at(&parser, TOKEN_END_OF_TEXT))
        return finish(&parser);
    if (!at_program(parser)) {
        /* After a damaged procedure, this may be only the rest of it. */
        if (parser.status < PARSE_DAMAGED)
            reject_start(&parser);
        return finish(&parser);
    }

    Stmt *body = parse_statement(&parser);
    if (unit->body)
        diag_note(parser_fail(&parser, body->span, "a program has only one outermost block"),
                  unit->body->span, "the first one starts here");
    unit->body = body;
    parse_outer_procedures(&parser, unit);
    skip_text_after_program(&parser, body->kind == STMT_BLOCK ? body->block.end : (Span){0});
    if (parser_at(&parser, TOKEN_END_OF_TEXT))
        unit->data = lexer_data(&parser.lexer);
    return finish(&parser);
}

static bool at_item_end(const Parser *parser)
{
    return parser_at(parser, TOKEN_SEMICOLON) || parser_at(parser, TOKEN_END_OF_TEXT);
}

/* A copy of the parser for trying one way to read the text. Its messages are ignored. */
static Parser trial(const Parser *parser, Diags *ignored)
{
    Parser copy = *parser;

    *ignored = (Diags){.arena = parser->arena};
    copy.diags = ignored;
    copy.status = PARSE_SOUND;
    return copy;
}

/* The best trial has no mistake. The next best reached the end of the text. Otherwise the longest wins. */
static size_t trial_score(const Parser *tried)
{
    if (tried->diags->errors == 0)
        return at_item_end(tried) ? SIZE_MAX : tried->token.span.start;
    return tried->status == PARSE_INCOMPLETE ? SIZE_MAX - 1 : tried->diags->list.items[0]->span.start;
}

/* "f(x)" and "if b then p else q" are both expressions and statements; the checker will choose. */
static Stmt *parse_statement_or_expression(Parser *parser)
{
    if (at_item_end(parser) || parser_at(parser, TOKEN_BEGIN) || parser_at(parser, TOKEN_FOR) ||
        parser_at(parser, TOKEN_WHILE))
        return parse_statement(parser);

    Diags statement_diags, expression_diags;
    Parser as_statement = trial(parser, &statement_diags), as_expression = trial(parser, &expression_diags);
    Stmt *stmt = parse_statement(&as_statement);

    parse_expression(&as_expression);
    if (trial_score(&as_expression) < SIZE_MAX && trial_score(&as_expression) < trial_score(&as_statement))
        return parse_statement(parser);

    Expr *expr = parse_expression(parser);
    Stmt *show = parser_new_statement(parser, STMT_SHOW, expr->span);
    show->show.expr = expr;
    show->show.as_statement = trial_score(&as_statement) == SIZE_MAX ? stmt : NULL;
    return show;
}

static Stmt *open_block(Parser *parser)
{
    Stmt *block = parser_new_statement(parser, STMT_BLOCK, parser->token.span);

    block->block.stays_open = true;
    return block;
}

static Stmt *innermost_open_block(Stmt *block)
{
    while (block->block.statements.count && LAST(block->block.statements)->kind == STMT_BLOCK &&
           LAST(block->block.statements)->block.stays_open)
        block = LAST(block->block.statements);
    return block;
}

/* An entry may come in several texts, each of which goes on where the last has ended. */
ParseStatus parse_entry(Lexer lexer, Diags *diags, Unit *unit)
{
    Parser parser = start(lexer, diags);

    unit->body = unit->body ? unit->body : open_block(&parser);

    Stmt *block = innermost_open_block(unit->body);
    do {
        warn_of_statement_in_comment(&parser);
        if (at_item_end(&parser))
            continue;
        if (!parser_at_declaration(&parser)) {
            PUSH(parser.arena, block->block.statements, parse_statement_or_expression(&parser));
        } else {
            if (block->block.statements.count && parser_within_limit(&parser, ++parser.depth)) {
                PUSH(parser.arena, block->block.statements, open_block(&parser));
                block = LAST(block->block.statements);
            }
            parse_declaration(&parser, &block->block.declarations);
        }
        if (!at_item_end(&parser))
            parser_expected(&parser, parser_show(&parser, TOKEN_SEMICOLON));
        if (parser.is_recovering)
            parser_recover(&parser);
    } while (parser_accept(&parser, TOKEN_SEMICOLON));
    return finish(&parser);
}
