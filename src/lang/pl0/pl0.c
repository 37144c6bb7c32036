#include "lang/pl0/pl0.h"

#include "lang/pl0/lexer.h"
#include "lang/pl0/parser.h"

static ColouredTokens list_tokens(Arena *arena, const Source *source)
{
    Lexer lexer = {.arena = arena, .source = source, .cursor.text = source->text};
    ColouredTokens tokens = {0};

    for (Token token; (token = pl0_next_token(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        TokenColour colour = token.kind >= TOKEN_BEGIN    ? COLOUR_KEYWORD
                             : token.kind == TOKEN_NUMBER ? COLOUR_NUMBER
                                                          : COLOUR_NONE;

        PUSH(arena, tokens, (ColouredToken){token.span, colour});
    }
    return tokens;
}

/* Pascal and ALGOL name the type of each variable, and PL/0 never does. */
#define TYPES "integer|real|char|boolean|string|longint|int64|byte|word|double|array|writeln|#include"

static const Sign signs[] = {
    {ANYWHERE, "call ", "procedure ", TYPES}, {AT_LINE_START, "var ", "begin", TYPES}, {0}};

const SourceLanguage pl0_language = {
    .name = "pl0",
    .title = "PL/0",
    .suffixes = (const char *const[]){".pl0", NULL},
    .keywords = pl0_spellings + TOKEN_BEGIN,
    .signs = signs,
    .ignores_case = true,
    .record = "pl0",
    .pass = MODE_VALUE,
    .part_labels = {[PART_ACCESS] = "SL", [PART_OLD_SP] = "DL", [PART_RETURN] = "RA"},
    .print_example = "write(x, y)",
    .compile = pl0_compile,
    .tokens = list_tokens,
};
