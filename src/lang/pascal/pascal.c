#include "lang/pascal/pascal.h"

#include "lang/pascal/check/checker.h"
#include "lang/pasting.h"

static void compile(Compilation *compilation)
{
    const Source *source = compilation->files[0];
    const PascalProgram *program = (compilation->is_entry ? pascal_parse_entry : pascal_parse)(
        compilation->syntax, &compilation->lasting->names, compilation->diags, source,
        compilation->options.dialect == PASCAL_DIALECT_ISO);

    compilation->is_unreadable = !program;
    if (program)
        pascal_check(compilation, program);
    else if (!compilation->is_entry)
        explain_pasted_text(compilation->diags, source);
}

static TokenColour colour_of(PascalTokenKind kind)
{
    if (kind >= PASCAL_AND && kind <= PASCAL_XOR)
        return COLOUR_KEYWORD;
    if (kind == PASCAL_INTEGER || kind == PASCAL_REAL)
        return COLOUR_NUMBER;
    return kind == PASCAL_STRING ? COLOUR_STRING : COLOUR_NONE;
}

static ColouredTokens list_tokens(Arena *arena, const Source *source)
{
    Names names = {.arena = arena};
    PascalLexer lexer = {.arena = arena, .names = &names, .source = source, .cursor.text = source->text};
    ColouredTokens tokens = {0};

    for (PascalToken token; (token = pascal_next_token(&lexer)).kind != PASCAL_END_OF_TEXT;)
        PUSH(arena, tokens, (ColouredToken){token.span, colour_of(token.kind)});
    return tokens;
}

#define KEYWORD_TEXT(kind, spelling) spelling,

static const Sign signs[] = {
    {ANYWHERE, "writeln", "end.", "#include"},    {AT_LINE_START, "program ", ": integer|:integer", NULL},
    {AT_LINE_START, "var\n", "end.", NULL},       {ANYWHERE, "longint", "end.", "#include"},
    {AT_LINE_START, "uses ", "end.", NULL},       {AT_LINE_START, "unit ", "implementation", NULL},
    {AT_LINE_START, "program ", "end.", "call "}, {0},
};

const SourceLanguage pascal_language = {
    .name = "pascal",
    .title = "Pascal",
    .suffixes = (const char *const[]){".pas", ".pp", ".p", NULL},
    .dialects = (const char *const[]){"iso", NULL},
    .keywords =
        (const char *const[]){PASCAL_KEYWORDS(KEYWORD_TEXT) PASCAL_EXTENDED_KEYWORDS(KEYWORD_TEXT) NULL},
    .signs = signs,
    .ignores_case = true,
    .record = "links",
    .takes_unchecked = true,
    .collector = "none",
    .pass = MODE_VALUE,
    .words = {"nil", "'", "#"},
    .print_example = "writeln(x, ' ', y)",
    .compile = compile,
    .tokens = list_tokens,
};
