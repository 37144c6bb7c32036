#include "lang/algol/entry_scanner.h"

#include <ctype.h>
#include <string.h>

#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/parse.h"

enum { SHORT_ENTRY = 20 }; /* lines */

struct EntryScanner {
    Memory *memory;
    Spelling spelling;
    bool knows_spelling;
    size_t lines;
    size_t depth, brackets; /* how many begins, and how many brackets, are open */
    TokenKind first, last;  /* TOKEN_END_OF_TEXT until there is a token */
    char open[16];          /* the start of an unfinished comment or string */
};

EntryScanner *scanner_new(Arena *arena)
{
    EntryScanner *scanner = NEW(arena, EntryScanner);

    scanner->memory = arena->memory;
    return scanner;
}

bool scanner_starts_with_else(const EntryScanner *scanner)
{
    return scanner->first == TOKEN_ELSE;
}

/* A lexer that does not touch the session's names. Clearing its arena frees it. */
typedef struct {
    Arena arena;
    Names names;
    Reading reading;
    Lexer lexer;
} ScratchLexer;

static void scratch_open(ScratchLexer *scratch, Memory *memory, const char *prefix, String text,
                         bool is_entry)
{
    *scratch = (ScratchLexer){
        .arena.memory = memory,
        .names.arena = &scratch->arena,
        .reading = {.arena = &scratch->arena, .names = &scratch->names, .operator_words = true}};

    Text whole = {.arena = &scratch->arena};
    text_add(&whole, prefix);
    text_add_bytes(&whole, text.bytes, text.length <= SOURCE_LIMIT ? text.length : 0);

    const Source *source = source_new(&scratch->arena, "", text_string(&whole));
    scratch->lexer = lexer_start(&scratch->reading, source, detect_spelling(source->text, is_entry));
}

static void scratch_open_line(ScratchLexer *scratch, const EntryScanner *scanner, String line)
{
    scratch_open(scratch, scanner->memory, scanner->open, line, true);
    if (scanner->knows_spelling)
        scratch->lexer.spelling = scanner->spelling;
    if (scanner->last != TOKEN_END_OF_TEXT)
        scratch->lexer.previous = scanner->last;
}

#define KEYWORD_CASE(kind, spelling) case TOKEN_##kind:

static bool is_keyword(TokenKind kind)
{
    switch (kind) {
        KEYWORDS(KEYWORD_CASE) return true;
    default: return false;
    }
}

/* Keeps the start of an unfinished comment or string. The next line is read with that start before it. */
static void keep_open(EntryScanner *scanner, String unfinished)
{
    size_t length = 0;

    while (length < unfinished.length && length < sizeof scanner->open - 2 &&
           unfinished.bytes[length] != '\n')
        length++;
    memcpy(scanner->open, unfinished.bytes, length);
    memcpy(scanner->open + length, "\n", 2);
}

void scanner_add_line(EntryScanner *scanner, String line)
{
    ScratchLexer scratch;

    scratch_open_line(&scratch, scanner, line);
    scanner->open[0] = '\0';
    scanner->spelling = scratch.lexer.spelling;
    scanner->lines++;
    for (Token token; (token = lexer_next(&scratch.lexer)).kind != TOKEN_END_OF_TEXT;) {
        if (token.kind == TOKEN_UNFINISHED) {
            keep_open(scanner, span_text((Span){token.span.source, token.span.start,
                                                (uint32_t)token.span.source->text.length}));
            break;
        }
        scanner->knows_spelling = scanner->knows_spelling || is_keyword(token.kind);
        if (token.kind == TOKEN_BEGIN)
            scanner->depth++;
        else if (token.kind == TOKEN_END && scanner->depth)
            scanner->depth--;
        else if (token.kind == TOKEN_OPEN || token.kind == TOKEN_OPEN_BRACKET)
            scanner->brackets++;
        else if ((token.kind == TOKEN_CLOSE || token.kind == TOKEN_CLOSE_BRACKET) && scanner->brackets)
            scanner->brackets--;
        else if (token.kind == TOKEN_SEMICOLON)
            scanner->brackets = 0;
        if (scanner->first == TOKEN_END_OF_TEXT)
            scanner->first = token.kind;
        scanner->last = token.kind;
    }
    arena_clear(&scratch.arena);
}

/* Whether the token needs something on both sides. */
static bool is_infix(TokenKind kind)
{
    return (kind >= TOKEN_TIMES && kind <= TOKEN_COMMA && kind != TOKEN_NOT) || kind == TOKEN_ASSIGN ||
           kind == TOKEN_THEN || kind == TOKEN_ELSE || kind == TOKEN_DO || kind == TOKEN_STEP ||
           kind == TOKEN_UNTIL;
}

bool scanner_needs_more(const EntryScanner *scanner)
{
    bool ends_open = scanner->brackets || is_infix(scanner->last) || scanner->last == TOKEN_PLUS ||
                     scanner->last == TOKEN_MINUS;

    /* In a short entry, an open end may be a typing mistake. The parser decides, so that the mistake does not
     * take the following entries with it. */
    return scanner->depth || scanner->open[0] || (ends_open && scanner->lines > SHORT_ENTRY);
}

bool scanner_continues_with(const EntryScanner *scanner, String line)
{
    ScratchLexer scratch;

    scratch_open_line(&scratch, scanner, line);

    TokenKind first = lexer_next(&scratch.lexer).kind;
    bool is_indented = line.length && isspace((unsigned char)line.bytes[0]);

    arena_clear(&scratch.arena);
    if (first == TOKEN_COLON)
        return false;
    return scanner->last == TOKEN_SEMICOLON || first == TOKEN_SEMICOLON || is_infix(first) ||
           is_infix(scanner->last) || (is_indented && (first == TOKEN_PLUS || first == TOKEN_MINUS));
}

bool text_is_program(Memory *memory, String text)
{
    ScratchLexer scratch;

    scratch_open(&scratch, memory, "", text, false);

    Diags diags = {.arena = &scratch.arena};
    Unit unit = {0};

    parse_file(scratch.lexer, &diags, &unit);
    arena_clear(&scratch.arena);
    return unit.body || (unit.procedures.count && !diags.errors) || text.length > SOURCE_LIMIT;
}
