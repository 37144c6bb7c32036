#include "lang/algol/algol.h"

#include "lang/algol/check/check.h"
#include "lang/algol/compile.h"
#include "lang/algol/entry_scanner.h"
#include "lang/algol/library/library.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/parse.h"

#define KEYWORD_CASE(kind, spelling) case TOKEN_##kind:
#define KEYWORD_TEXT(kind, spelling) spelling,

static TokenColour colour_of(TokenKind kind)
{
    switch (kind) {
        KEYWORDS(KEYWORD_CASE) CLASS_KEYWORDS(KEYWORD_CASE) return COLOUR_KEYWORD;
    case TOKEN_INTEGER_NUMBER:
    case TOKEN_REAL_NUMBER: return COLOUR_NUMBER;
    case TOKEN_QUOTED: return COLOUR_STRING;
    default: return COLOUR_NONE;
    }
}

static ColouredTokens list_tokens(Arena *arena, const Source *source)
{
    Names names = {.arena = arena};
    Reading reading = {.arena = arena, .names = &names};
    Spelling spelling = detect_spelling(source->text, false);
    Lexer with_classes = lexer_start(&reading, source, spelling_with_classes(spelling, source->text));
    Lexer lexer = parse_finds_classes(with_classes) ? with_classes : lexer_start(&reading, source, spelling);
    ColouredTokens tokens = {0};

    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;)
        PUSH(arena, tokens, (ColouredToken){token.span, colour_of(token.kind)});
    return tokens;
}

static const char *optional_word_at(size_t index)
{
    for (const Word *word = common_symbols.words; word->text; word++) {
        if (word->is_optional && index-- == 0)
            return word->text;
    }
    return class_symbols.words[index].text;
}

static void check_again(Compilation *compilation)
{
    check_unit(compilation, compilation->tree);
}

static const PromptRules prompt_rules = {
    .check_again = check_again,
    .is_program = text_is_program,
    .new_scanner = scanner_new,
    .add_line = scanner_add_line,
    .needs_more = scanner_needs_more,
    .continues_with = scanner_continues_with,
    .starts_with_else = scanner_starts_with_else,
    .find_procedure = library_find,
    .procedure_at = library_at,
    .save_state = library_save_state,
    .restore_state = library_restore_state,
};

/* No other language declares a variable with its type first and `begin` around it. */
static const Sign signs[] = {{AT_LINE_START, "begin",
                              "integer procedure|real procedure|outinteger|outreal|outstring",
                              "end.|#include"},
                             {AT_LINE_START, "integer ", "begin", "end.|#include"},
                             {AT_LINE_START, "begin integer ", NULL, NULL},
                             {AT_LINE_START, "begin real ", NULL, NULL},
                             {AT_LINE_START, "'begin'", "'end'", NULL},
                             {0}};

const SourceLanguage algol_language = {
    .name = "algol",
    .title = "ALGOL 60",
    .suffixes = (const char *const[]){".alg", ".a60", NULL},
    .dialects = (const char *const[]){"marst", "nase", "x1", "cdc", "kdf9", "edinburgh", "ibm", NULL},
    .keywords = (const char *const[]){KEYWORDS(KEYWORD_TEXT) NULL},
    .optional_word_at = optional_word_at,
    .signs = signs,
    .has_several_files = true,
    .pass = MODE_NAME,
    .has_mode_clauses = true,
    .print_example = "print(x, y)",
    .compile = algol_compile,
    .tokens = list_tokens,
    .prompt = &prompt_rules,
};
