#include "lang/pl0/parser.h"

#include <errno.h>
#include <stdlib.h>

#include "lang/pasting.h"
#include "lang/pl0/lexer.h"
#include "lang/pl0/library.h"
#include "program/checker.h"

typedef struct {
    Compilation *compilation;
    Checker *checker;
    Lexer lexer;
    Token token;   /* the next one */
    Span previous; /* of the one before it */
    size_t depth;  /* the open blocks and statements, and the operands of the statement in hand */
} Parser;

static CheckedExpr *expression(Parser *parser);
static CheckedStmt *statement(Parser *parser);

/* Tokens */

/* After a syntax error the text seems to end. So every loop stops, and the calls return one by one. */
static void give_up(Parser *parser)
{
    parser->compilation->is_unreadable = true;
    parser->token.kind = TOKEN_END_OF_TEXT;
}

static void expected(Parser *parser, const char *wanted)
{
    Diags *diags = parser->checker->diags;
    Token token = parser->token;

    if (parser->compilation->is_unreadable)
        return;
    parser->compilation->ends_too_soon = token.kind == TOKEN_END_OF_TEXT || token.kind == TOKEN_OPEN_COMMENT;
    if (token.kind == TOKEN_END_OF_TEXT)
        diag_error(diags, parser->previous, "expected %s, but the text ends here", wanted);
    else if (token.kind == TOKEN_OPEN_COMMENT)
        diag_error(diags, token.span, "this comment never ends");
    else if (cursor_peek((Cursor){span_text(token.span), 0}) == NOT_UTF8)
        diag_error(diags, token.span, "%s", _(not_utf8_message));
    else
        diag_error(diags, token.span, "expected %s, but found '%s'", wanted,
                   checker_quote(parser->checker, token.span));
    give_up(parser);
}

static bool take(Parser *parser, TokenKind kind)
{
    if (parser->token.kind != kind)
        return false;
    parser->previous = parser->token.span;
    parser->token = pl0_next_token(&parser->lexer);
    return true;
}

static void expect(Parser *parser, TokenKind kind)
{
    if (!take(parser, kind))
        expected(parser, arena_format(parser->checker->arena, "'%s'", pl0_spellings[kind]));
}

/* One that is missing at the end of a line is reported, and the reading goes on. */
static bool take_semicolon(Parser *parser, bool may_be_missing)
{
    if (take(parser, TOKEN_SEMICOLON))
        return true;
    if (!may_be_missing || span_line(parser->token.span) == span_line(parser->previous))
        return false;
    diag_error(parser->checker->diags,
               (Span){parser->previous.source, parser->previous.end, parser->previous.end},
               "expected %s, but found '%s'", "';'", checker_quote(parser->checker, parser->token.span));
    return true;
}

static void end_declaration(Parser *parser)
{
    if (!take_semicolon(parser, parser->token.kind >= TOKEN_BEGIN))
        expected(parser, "';'");
}

static TokenKind token_after_next(const Parser *parser)
{
    Lexer ahead = parser->lexer;

    return pl0_next_token(&ahead).kind;
}

static Span span_from(const Parser *parser, Span start)
{
    return parser->previous.end > start.start ? span_join(start, parser->previous) : start;
}

static void descend(Parser *parser)
{
    if (++parser->depth <= NESTING_LIMIT || parser->compilation->is_unreadable)
        return;
    diag_error(parser->checker->diags, parser->previous,
               "this is nested or chained more than %d deep, which is the limit", NESTING_LIMIT);
    give_up(parser);
}

static Identifier name(Parser *parser)
{
    Token token = parser->token;

    if (!take(parser, TOKEN_NAME)) {
        expected(parser, _("a name"));
        token.text = string_of("?");
    }
    return (Identifier){names_intern_any_case(parser->checker->names, token.text), token.span};
}

static CheckedExpr *number(Parser *parser)
{
    Token token = parser->token;

    if (!take(parser, TOKEN_NUMBER)) {
        expected(parser, _("a number"));
        return error_expr(parser->checker, token.span);
    }
    errno = 0;

    int64_t value = strtoll(token.text.bytes, NULL, 10);
    if (errno == ERANGE)
        diag_error(parser->checker->diags, token.span, "this integer does not fit in 64 bits");
    return new_constant(parser->checker, TYPE_INTEGER, token.span, value);
}

/* Names */

/* The symbol is NULL after a mistake. Under dynamic scope a caller may declare the name, so the run decides.
 */
static NameUse use_as(Parser *parser, Identifier identifier, Kind kind, const char *misuse)
{
    Checker *checker = parser->checker;
    const Symbol *symbol = environment_find(checker->environment, identifier.name);

    if (parser->compilation->is_unreadable)
        return (NameUse){0};
    if (symbol && symbol->kind == kind)
        return checker_use(checker, identifier.span, symbol);
    if (!symbol && checker_may_search(checker))
        return (NameUse){.symbol = symbol_without_scope(checker, identifier, NULL), .is_dynamic = true};
    if (symbol)
        note_declaration(diag_error(checker->diags, identifier.span, "'%s' is %s, %s", symbol->name->text,
                                    symbol_description(symbol), misuse),
                         symbol);
    else if (checker_is_new_mistake(checker, identifier.name))
        report_undeclared(checker, identifier.span, checker_nearest_name(checker, identifier.name).best);
    return (NameUse){0};
}

static CheckedExpr *variable(Parser *parser, Identifier identifier, const char *misuse)
{
    NameUse use = use_as(parser, identifier, KIND_SIMPLE, misuse);

    return use.symbol ? named_expr(parser->checker, CHECKED_VARIABLE, use, identifier.span)
                      : error_expr(parser->checker, identifier.span);
}

/* Expressions */

/* The type of a name that is found during the run is not known before, so it needs a conversion. */
static CheckedExpr *integer(Parser *parser, CheckedExpr *operand)
{
    return new_conversion(parser->checker, operand, TYPE_INTEGER);
}

static CheckedExpr *binary(Parser *parser, Operator op, CheckedExpr *left, CheckedExpr *right)
{
    return new_operation(parser->checker, op, operator_is_relation(op) ? TYPE_BOOLEAN : TYPE_INTEGER,
                         span_join(left->point.span, right->point.span), integer(parser, left),
                         integer(parser, right));
}

/* factor = name | number | "(" expression ")" */
static CheckedExpr *factor(Parser *parser)
{
    Checker *checker = parser->checker;
    Span start = parser->token.span;

    descend(parser);
    if (take(parser, TOKEN_OPEN)) {
        CheckedExpr *inner = expression(parser);

        expect(parser, TOKEN_CLOSE);
        return as_value(checker, integer(parser, inner), span_from(parser, start));
    }
    if (parser->token.kind == TOKEN_NUMBER)
        return number(parser);
    if (parser->token.kind != TOKEN_NAME)
        expected(parser, _("an expression"));

    Identifier identifier = name(parser);
    const Symbol *symbol = environment_find(checker->environment, identifier.name);
    if (symbol && symbol->kind == KIND_CONSTANT)
        return new_constant(checker, TYPE_INTEGER, identifier.span, symbol->value->integer);
    return variable(parser, identifier, _("so it has no value"));
}

/* term = factor {("*" | "/") factor} */
static CheckedExpr *term(Parser *parser)
{
    CheckedExpr *left = factor(parser);

    for (bool is_times; (is_times = take(parser, TOKEN_TIMES)) || take(parser, TOKEN_SLASH);)
        left = binary(parser, is_times ? OP_MULTIPLY : OP_QUOTIENT, left, factor(parser));
    return left;
}

/* expression = ["+" | "-"] term {("+" | "-") term} */
static CheckedExpr *expression(Parser *parser)
{
    Span start = parser->token.span;
    bool is_negative = take(parser, TOKEN_MINUS), has_sign = is_negative || take(parser, TOKEN_PLUS);
    CheckedExpr *left = term(parser);

    if (has_sign)
        left = new_operation(parser->checker, is_negative ? OP_NEGATE : OP_PLUS, TYPE_INTEGER,
                             span_from(parser, start), NULL, integer(parser, left));
    for (bool is_plus; (is_plus = take(parser, TOKEN_PLUS)) || take(parser, TOKEN_MINUS);)
        left = binary(parser, is_plus ? OP_ADD : OP_SUBTRACT, left, term(parser));
    return left;
}

/* The rest of a comparison; or NULL if no comparison follows. */
static CheckedExpr *comparison(Parser *parser, CheckedExpr *left)
{
    static const Operator relations[] = {
        [TOKEN_NOT_EQUAL] = OP_NOT_EQUAL, [TOKEN_NOT_GREATER] = OP_NOT_GREATER,
        [TOKEN_NOT_LESS] = OP_NOT_LESS,   [TOKEN_LESS] = OP_LESS,
        [TOKEN_GREATER] = OP_GREATER,     [TOKEN_EQUAL] = OP_EQUAL};
    TokenKind kind = parser->token.kind;

    if (kind < TOKEN_NOT_EQUAL || kind > TOKEN_EQUAL)
        return NULL;
    take(parser, kind);
    return binary(parser, relations[kind], left, expression(parser));
}

/* condition = "odd" expression | expression ("=" | "#" | "<>" | "<" | "<=" | ">" | ">=") expression */
static CheckedExpr *condition(Parser *parser)
{
    Checker *checker = parser->checker;
    Span start = parser->token.span;

    if (take(parser, TOKEN_ODD)) {
        CheckedExpr *operand = expression(parser);
        Span span = span_from(parser, start);

        return binary(parser, OP_NOT_EQUAL,
                      binary(parser, OP_REMAINDER, operand, new_constant(checker, TYPE_INTEGER, span, 2)),
                      new_constant(checker, TYPE_INTEGER, span, 0));
    }

    CheckedExpr *test = comparison(parser, expression(parser));
    if (!test)
        expected(parser, _("a comparison, such as '=' or '<'"));
    return test ? test : error_expr(checker, start);
}

/* Statements */

static CheckedStmt *call_library(Parser *parser, const Builtin *builtin, CheckedExpr *actual, Span span)
{
    CheckedExprList actuals = {&actual, 1, 1};

    return new_procedure_statement(parser->checker,
                                   new_builtin_call(parser->checker, builtin, span, actuals));
}

/* assignment = name ":=" expression */
static CheckedStmt *assignment(Parser *parser)
{
    Identifier identifier = name(parser);
    const Symbol *symbol = environment_find(parser->checker->environment, identifier.name);

    if (symbol && symbol->kind == KIND_PROCEDURE && parser->token.kind != TOKEN_ASSIGN)
        expected(parser, _("':=' here, or 'call' before the name of the procedure"));
    expect(parser, TOKEN_ASSIGN);

    CheckedExpr *target = variable(parser, identifier, _("so it cannot be assigned to"));
    CheckedExpr *value = integer(parser, expression(parser));
    return new_assignment(parser->checker, span_from(parser, identifier.span), target, value);
}

/* No comma stands inside an expression. So this is at least the number of actuals in the call in hand. */
static size_t most_actuals(const Parser *parser)
{
    Lexer ahead = parser->lexer;
    size_t count = 1;

    for (TokenKind kind = parser->token.kind; kind >= TOKEN_NAME && kind < TOKEN_PERIOD;
         kind = pl0_next_token(&ahead).kind)
        count += kind == TOKEN_COMMA;
    return count;
}

/* call = "call" name ["(" [expression {"," expression}] ")"] */
static CheckedStmt *call(Parser *parser)
{
    Checker *checker = parser->checker;
    Span start = parser->token.span;
    NameUse use = use_as(parser, name(parser), KIND_PROCEDURE, _("so it cannot be called"));
    const Symbol *callee = use_is_static(use) ? use.symbol : NULL; /* if it is known before the run */
    FormalSpec formal = {.kind = KIND_SIMPLE, .type = TYPE_INTEGER, .mode = MODE_NAME};
    Argument *actuals = NEW_ARRAY(checker->arena, Argument, most_actuals(parser));
    size_t count = 0;

    if (take(parser, TOKEN_OPEN) && !take(parser, TOKEN_CLOSE)) {
        do {
            Argument *actual = &actuals[count++];

            if (callee && callee->procedure && count <= callee->procedure->formals.count)
                formal.mode = callee->procedure->formals.items[count - 1]->mode;
            open_argument(checker, actual, parser->token.span, formal, callee != NULL);
            actual->expr = expression(parser);
            actual->point.span = actual->expr->point.span;
            close_argument(checker, actual, formal, callee);
        } while (take(parser, TOKEN_COMMA));
        expect(parser, TOKEN_CLOSE);
    }
    if (!use.symbol || parser->compilation->is_unreadable)
        return new_stmt(checker, CHECKED_DUMMY, start);
    if (callee && count != callee->procedure->formals.count)
        report_count(checker, span_from(parser, start), callee, callee->procedure->formals.count, count);

    CheckedExpr *checked = named_expr(checker, CHECKED_CALL, use, span_from(parser, start));
    checked->named.arguments = actuals;
    checked->named.argument_count = count;
    return new_procedure_statement(checker, checked);
}

static CheckedStmt *read_one(Parser *parser, Span start)
{
    Checker *checker = parser->checker;
    CheckedExpr *target = variable(parser, name(parser), _("so it cannot be assigned to"));
    Span span = span_from(parser, start);

    return new_assignment(checker, span, target,
                          new_builtin_call(checker, &pl0_read, span, (CheckedExprList){0}));
}

static CheckedStmt *write_one(Parser *parser, Span start)
{
    CheckedExpr *value = integer(parser, expression(parser));

    return call_library(parser, &pl0_write, value, span_from(parser, start));
}

/* Whether a list in brackets follows, and not an expression such as (a + b) * c. */
static bool at_list(const Parser *parser)
{
    Lexer ahead = parser->lexer;
    size_t depth = 1;

    if (parser->token.kind != TOKEN_OPEN)
        return false;
    for (TokenKind kind; depth && (kind = pl0_next_token(&ahead).kind) >= TOKEN_NAME && kind < TOKEN_PERIOD;)
        depth += (size_t)((kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE));

    TokenKind after = pl0_next_token(&ahead).kind;
    return depth || after < TOKEN_PLUS || after > TOKEN_SLASH;
}

/* read  = ("?" | "read") name | "read" "(" name {"," name} ")"
 * write = ("!" | "write") expression | "write" "(" expression {"," expression} ")" */
static CheckedStmt *read_or_write(Parser *parser, Span start, CheckedStmt *(*one)(Parser *, Span))
{
    if (!at_list(parser))
        return one(parser, start);

    CheckedStmt *list = new_stmt(parser->checker, CHECKED_BLOCK, start);
    take(parser, TOKEN_OPEN);
    do
        PUSH(parser->checker->arena, list->block.statements, one(parser, start));
    while (take(parser, TOKEN_COMMA));
    expect(parser, TOKEN_CLOSE);
    if (list->block.statements.count == 1)
        LAST(list->block.statements)->point.span = span_from(parser, start);
    return list;
}

static bool starts_statement(TokenKind kind)
{
    return kind == TOKEN_NAME || kind == TOKEN_CALL || kind == TOKEN_BEGIN || kind == TOKEN_IF ||
           kind == TOKEN_WHILE || kind == TOKEN_REPEAT || kind == TOKEN_QUESTION || kind == TOKEN_READ ||
           kind == TOKEN_EXCLAMATION || kind == TOKEN_WRITE;
}

/* statements = statement {";" statement}, and then the closing word */
static CheckedStmt *statements(Parser *parser, Span start, TokenKind closing)
{
    CheckedStmt *list = new_stmt(parser->checker, CHECKED_BLOCK, start);

    do
        PUSH(parser->checker->arena, list->block.statements, statement(parser));
    while (take_semicolon(parser, starts_statement(parser->token.kind)));
    if (!take(parser, closing))
        expected(parser, closing == TOKEN_END ? _("';' or 'end'") : _("';' or 'until'"));
    if (closing == TOKEN_END)
        list->block.end = checker_point(parser->checker, parser->previous);
    return list;
}

/* "if" condition "then" statement [[";"] "else" statement] */
static CheckedStmt *if_statement(Parser *parser, Span start)
{
    CheckedStmt *checked = new_stmt(parser->checker, CHECKED_IF, start);

    checked->branch.condition = condition(parser);
    expect(parser, TOKEN_THEN);
    checked->branch.then = statement(parser);
    if (token_after_next(parser) == TOKEN_ELSE)
        take(parser, TOKEN_SEMICOLON);
    if (take(parser, TOKEN_ELSE))
        checked->branch.otherwise = statement(parser);
    return checked;
}

/* "while" condition "do" statement | "repeat" statements "until" condition */
static CheckedStmt *loop(Parser *parser, Span start, bool is_while)
{
    CheckedStmt *checked = new_stmt(parser->checker, CHECKED_LOOP, start);

    if (is_while) {
        checked->repeat.test = condition(parser);
        expect(parser, TOKEN_DO);
        checked->repeat.body = statement(parser);
    } else {
        checked->repeat.body = statements(parser, start, TOKEN_UNTIL);
        checked->repeat.until = condition(parser);
    }
    return checked;
}

/* statement = [assignment | call | "begin" statements "end" | if | while | repeat | read | write] */
static CheckedStmt *statement(Parser *parser)
{
    size_t depth = parser->depth;
    Span start = parser->token.span;
    CheckedStmt *checked;

    descend(parser);
    if (parser->token.kind == TOKEN_NAME)
        checked = assignment(parser);
    else if (take(parser, TOKEN_CALL))
        checked = call(parser);
    else if (take(parser, TOKEN_BEGIN))
        checked = statements(parser, start, TOKEN_END);
    else if (take(parser, TOKEN_IF))
        checked = if_statement(parser, start);
    else if (take(parser, TOKEN_WHILE))
        checked = loop(parser, start, true);
    else if (take(parser, TOKEN_REPEAT))
        checked = loop(parser, start, false);
    else if (take(parser, TOKEN_QUESTION) || take(parser, TOKEN_READ))
        checked = read_or_write(parser, start, read_one);
    else if (take(parser, TOKEN_EXCLAMATION) || take(parser, TOKEN_WRITE))
        checked = read_or_write(parser, start, write_one);
    else
        checked = new_stmt(parser->checker, CHECKED_DUMMY, start);
    checked->point.span = span_from(parser, start);
    parser->depth = depth;
    return checked;
}

/* Declarations */

static void block(Parser *parser, Procedure *procedure);

/* constants = "const" name ("=" | ":=") number {"," name ("=" | ":=") number} ";" */
static void constants(Parser *parser)
{
    do {
        Symbol *constant = checker_declare(parser->checker, name(parser), KIND_CONSTANT, TYPE_INTEGER);

        if (!take(parser, TOKEN_ASSIGN))
            expect(parser, TOKEN_EQUAL);
        constant->value = number(parser);
    } while (take(parser, TOKEN_COMMA));
    end_declaration(parser);
}

/* variables = "var" name {"," name} ";" */
static void variables(Parser *parser)
{
    do
        checker_allocate(parser->checker,
                         checker_declare(parser->checker, name(parser), KIND_SIMPLE, TYPE_INTEGER));
    while (take(parser, TOKEN_COMMA));
    end_declaration(parser);
}

/* procedure = "procedure" name ["(" [name {"," name}] ")"] ";" block [";"] */
static void procedure_declaration(Parser *parser)
{
    Checker *checker = parser->checker;
    Symbol *symbol = checker_declare(checker, name(parser), KIND_PROCEDURE, TYPE_NONE);

    symbol->procedure = new_procedure(checker, symbol->name->text, symbol->span, checker->scope->procedure);
    if (take(parser, TOKEN_OPEN) && !take(parser, TOKEN_CLOSE)) {
        do {
            Identifier formal = name(parser);

            add_formal(checker, symbol->procedure, formal, KIND_SIMPLE, TYPE_INTEGER,
                       checker_formal_mode(checker, formal.name->text, checker->options->pass));
        } while (take(parser, TOKEN_COMMA));
        expect(parser, TOKEN_CLOSE);
    }
    end_declaration(parser);
    block(parser, symbol->procedure);
    take(parser, TOKEN_SEMICOLON);
}

/* block = {constants | variables} {procedure} statement */
static void block(Parser *parser, Procedure *procedure)
{
    Checker *checker = parser->checker;
    Span start = parser->token.span;
    size_t depth = parser->depth, outer = open_procedure(checker, procedure);

    descend(parser);
    open_body(checker, procedure);
    for (bool is_const; (is_const = take(parser, TOKEN_CONST)) || take(parser, TOKEN_VAR);)
        (is_const ? constants : variables)(parser);
    while (take(parser, TOKEN_PROCEDURE))
        procedure_declaration(parser);
    if (parser->token.kind == TOKEN_VAR || parser->token.kind == TOKEN_CONST)
        expected(parser, _("a statement, since constants and variables are declared before the procedures"));

    CheckedStmt *body = statement(parser);
    close_body(checker, procedure, span_from(parser, start), body);
    close_procedure(checker, procedure, outer);
    parser->depth = depth;
}

/* program = ["program" name ";"] block ["."] */
static void program(Parser *parser, Procedure *main)
{
    if (take(parser, TOKEN_PROGRAM)) {
        main->name = main->shown_name = name(parser).name->text;
        end_declaration(parser);
    }
    if (parser->token.kind == TOKEN_END_OF_TEXT)
        expected(parser, _("a program"));
    block(parser, main);
    if (!take(parser, TOKEN_PERIOD) && parser->token.kind != TOKEN_END_OF_TEXT)
        expected(parser, "'.'");
}

/* What is typed at a stop of the debugger: a statement, or an expression or a condition to show. */
static void entry(Parser *parser, Procedure *main)
{
    Span start = parser->token.span;
    TokenKind kind = parser->token.kind;
    size_t outer = open_procedure(parser->checker, main);

    if (kind == TOKEN_NAME ? token_after_next(parser) == TOKEN_ASSIGN
                           : kind >= TOKEN_QUESTION && kind != TOKEN_ODD) {
        main->body = statement(parser);
    } else {
        CheckedExpr *value = kind == TOKEN_ODD ? condition(parser) : integer(parser, expression(parser));
        CheckedExpr *test = kind == TOKEN_ODD ? NULL : comparison(parser, value);

        main->body = call_library(parser, &pl0_show, test ? test : value, span_from(parser, start));
    }
    take(parser, TOKEN_SEMICOLON);
    close_procedure(parser->checker, main, outer);
}

void pl0_compile(Compilation *compilation)
{
    const Source *source = compilation->files[0];
    Checker checker = checker_start(compilation, (Span){source, 0, (uint32_t)source->text.length});
    Parser parser = {.compilation = compilation,
                     .checker = &checker,
                     .lexer = {.arena = compilation->syntax,
                               .source = source,
                               .cursor.text = source->text,
                               .is_in_condition = compilation->is_entry},
                     .previous.source = source};

    parser.token = pl0_next_token(&parser.lexer);
    (compilation->is_entry ? entry : program)(&parser, checker.unit->main);
    if (parser.token.kind != TOKEN_END_OF_TEXT)
        expected(&parser, _("the end of the text"));
    if (compilation->is_unreadable && !compilation->is_entry)
        explain_pasted_text(compilation->diags, source);
    checker_finish(&checker);
}
