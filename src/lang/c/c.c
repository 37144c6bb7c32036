#include "lang/c/c.h"

#include "lang/c/check/parser.h"
#include "lang/pasting.h"

/* The expression of an #if. The parser reads it before it starts on the program. */
static bool holds(void *context, CTokens expression)
{
    CParser *parser = context;
    size_t errors = parser->checker->diags->errors;

    parser->token = expression.items;
    parser->previous = parser->token->span;
    parser->is_in_directive = true;
    c_check_tokens(parser);

    bool value = c_constant_expression(parser);
    if (!c_at(parser, C_END_OF_TEXT))
        c_expected(parser, _("the end of the line"));
    parser->is_in_directive = false;
    parser->preprocessor->has_failed |= parser->checker->diags->errors > errors;
    return value;
}

static void program(CParser *parser, Procedure *main)
{
    open_body(parser->checker, main);
    parser->file_scope = parser->checker->scope;
    c_translation_unit(parser);
    if (!parser->compilation->is_unreadable)
        c_link(parser);

    CheckedStmt *body = c_group(parser, parser->statics, main->span);
    close_body(parser->checker, main, main->span, body);
    main->body->is_implicit = true;
}

/* What is typed at a stop of the debugger: a statement, or an expression to show. */
static void entry(CParser *parser, Procedure *main)
{
    CTokenKind first = parser->token->kind;

    /* The scopes of the program must not change, so the library's names get one that is no part of it. */
    parser->file_scope = NEW(parser->checker->arena, Scope);
    *parser->file_scope = (Scope){.procedure = main, .block = parser->file_scope};
    if (first == C_OPEN_BRACE || first == C_SEMICOLON || (first > C_NAME && first != C_SIZEOF)) {
        main->body = c_statement(parser);
    } else {
        CheckedExpr *expr = c_expression(parser);
        CheckedExprList shown = {0};
        bool is_effect = !expr->datatype || (expr->kind == CHECKED_PRIMITIVE && expr != parser->bracketed);

        PUSH(parser->checker->arena, shown,
             expr->datatype && expr->datatype->kind == DATA_ARRAY ? expr : c_value(parser, expr));
        expr = is_effect ? LAST(shown)
                         : new_primitive_call(parser->checker, &c_show, NULL, expr->point.span, shown);
        main->body = c_evaluation(parser, expr, false);
        c_take(parser, C_SEMICOLON);
    }
    if (!c_at(parser, C_END_OF_TEXT))
        c_expected(parser, _("the end of the text"));
    c_finish_labels(parser);
    c_link(parser);
}

/* An entry has the macros and headers of the program. They come from reading its text again. */
static void read_directives(Preprocessor *preprocessor, const Procedure *stopped)
{
    c_preprocess(preprocessor, procedure_at_level(stopped, 0)->span.source);
}

static void compile(Compilation *compilation)
{
    const Source *source = compilation->files[0];
    Checker checker = checker_start(compilation, (Span){source, 0, (uint32_t)source->text.length});
    Procedure *main = checker.unit->main;
    CParser parser = {.checker = &checker, .compilation = compilation};
    Preprocessor preprocessor = {compilation->syntax, checker.names, checker.diags, holds,
                                 .context = &parser};

    if (checker.diags->errors)
        return;
    parser.preprocessor = &preprocessor;
    for (CTypeKind kind = CT_ERROR; kind <= CT_DOUBLE; kind++)
        parser.basic[kind] = c_new_basic(&checker, kind);
    c_index_library(&parser);
    c_predefine(&preprocessor, checker_model(&checker)->word);

    size_t outer = open_procedure(&checker, main);
    if (main->enclosing)
        read_directives(&preprocessor, main->enclosing);

    CTokens tokens = c_preprocess(&preprocessor, source);
    parser.token = tokens.items;
    parser.previous = (Span){.source = source};
    if (preprocessor.has_failed)
        c_give_up(&parser);
    c_check_tokens(&parser);
    (compilation->is_entry ? entry : program)(&parser, main);
    if (checker.diags->errors && !compilation->is_entry && !c_explain_cplusplus(checker.diags, tokens) &&
        compilation->is_unreadable)
        explain_pasted_text(checker.diags, source);
    close_procedure(&checker, main, outer);
    checker_finish(&checker);
}

static TokenColour colour_of(CToken token, CToken before)
{
    if (token.kind > C_NAME || (token.kind == C_HASH && token.starts_line) ||
        (token.kind == C_NAME && before.kind == C_HASH && before.starts_line && !token.starts_line))
        return COLOUR_KEYWORD;
    if (token.kind == C_NUMBER)
        return COLOUR_NUMBER;
    return token.kind == C_STRING || token.kind == C_CHARACTER ? COLOUR_STRING : COLOUR_NONE;
}

static ColouredTokens list_tokens(Arena *arena, const Source *source)
{
    Names names = {.arena = arena};
    CLexer lexer = c_lexer(arena, &names, source);
    ColouredTokens tokens = {0};

    for (CToken before = {0}, token; (token = c_next_token(&lexer)).kind != C_END_OF_TEXT; before = token)
        PUSH(arena, tokens, (ColouredToken){token.span, colour_of(token, before)});
    return tokens;
}

static const Sign signs[] = {{AT_LINE_START, "#include", NULL, NULL},
                             {AT_LINE_START, "#define", "{", NULL},
                             {AT_LINE_START, "int main", "{", NULL},
                             {AT_LINE_START, "void ", "{", "begin"},
                             {AT_LINE_START, "int ", "{", "begin"},
                             {AT_LINE_START, "double ", "{", "begin"},
                             {AT_LINE_START, "static ", "{", "begin"},
                             {AT_LINE_START, "main(", "{", "begin"},
                             {0}};

const SourceLanguage c_language = {
    .name = "c",
    .title = "C",
    .suffixes = (const char *const[]){".c", NULL},
    .keywords = c_spellings + C_NAME + 1,
    .signs = signs,
    .has_bytes = true,
    .pass = MODE_VALUE,
    .takes_unchecked = true,
    .collector = "none",
    .words = {"NULL", "'", "\\"},
    .print_example = "printf(\"%d %d\", x, y)",
    .compile = compile,
    .tokens = list_tokens,
};
