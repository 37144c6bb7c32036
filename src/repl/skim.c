#include "repl/skim.h"

#include <ctype.h>
#include <string.h>

#include "syntax/detect.h"
#include "syntax/parse.h"

enum { SHORT_ENTRY = 20 }; /* lines */

/* A lexer with memory of its own, which is given back by clearing the arena. */
typedef struct {
    Arena arena;
    Names names;
    Reading reading;
    Lexer lexer;
} Scan;

static void scan_start(Scan *scan, Memory *memory, const char *prefix, String text, bool is_entry)
{
    *scan = (Scan){.arena.memory = memory,
                   .names.arena = &scan->arena,
                   .reading = {.arena = &scan->arena, .names = &scan->names, .operator_words = true}};

    Text whole = {.arena = &scan->arena};
    text_add(&whole, prefix);
    text_add_bytes(&whole, text.bytes, text.length <= SOURCE_LIMIT ? text.length : 0);

    const Source *source = source_new(&scan->arena, "", text_string(&whole));
    scan->lexer = lexer_start(&scan->reading, source, detect_spelling(source->text, is_entry));
}

static void scan_line(Scan *scan, const Skim *skim, String line)
{
    scan_start(scan, skim->memory, skim->open, line, true);
    if (skim->knows_spelling)
        scan->lexer.spelling = skim->spelling;
    if (skim->last != TOKEN_END_OF_TEXT)
        scan->lexer.previous = skim->last;
}

#define KEYWORD_CASE(kind, spelling) case TOKEN_##kind:

static bool is_keyword(TokenKind kind)
{
    switch (kind) {
        KEYWORDS(KEYWORD_CASE) return true;
    default: return false;
    }
}

/* Enough of its start to open it again in front of the next line. */
static void keep_open(Skim *skim, String unfinished)
{
    size_t length = 0;

    while (length < unfinished.length && length < sizeof skim->open - 2 && unfinished.bytes[length] != '\n')
        length++;
    memcpy(skim->open, unfinished.bytes, length);
    memcpy(skim->open + length, "\n", 2);
}

void skim_line(Skim *skim, String line)
{
    Scan scan;

    scan_line(&scan, skim, line);
    skim->open[0] = '\0';
    skim->spelling = scan.lexer.spelling;
    skim->lines++;
    for (Token token; (token = lexer_next(&scan.lexer)).kind != TOKEN_END_OF_TEXT;) {
        if (token.kind == TOKEN_UNFINISHED) {
            keep_open(skim, span_text((Span){token.span.source, token.span.start,
                                             (uint32_t)token.span.source->text.length}));
            break;
        }
        skim->knows_spelling = skim->knows_spelling || is_keyword(token.kind);
        if (token.kind == TOKEN_BEGIN)
            skim->depth++;
        else if (token.kind == TOKEN_END && skim->depth)
            skim->depth--;
        else if (token.kind == TOKEN_OPEN || token.kind == TOKEN_OPEN_BRACKET)
            skim->brackets++;
        else if ((token.kind == TOKEN_CLOSE || token.kind == TOKEN_CLOSE_BRACKET) && skim->brackets)
            skim->brackets--;
        else if (token.kind == TOKEN_SEMICOLON)
            skim->brackets = 0;
        if (skim->first == TOKEN_END_OF_TEXT)
            skim->first = token.kind;
        skim->last = token.kind;
    }
    arena_clear(&scan.arena);
}

/* It stands between two things. */
static bool is_joint(TokenKind kind)
{
    return (kind >= TOKEN_TIMES && kind <= TOKEN_COMMA && kind != TOKEN_NOT) || kind == TOKEN_ASSIGN ||
           kind == TOKEN_THEN || kind == TOKEN_ELSE || kind == TOKEN_DO || kind == TOKEN_STEP ||
           kind == TOKEN_UNTIL;
}

bool skim_needs_more(const Skim *skim)
{
    bool dangles =
        skim->brackets || is_joint(skim->last) || skim->last == TOKEN_PLUS || skim->last == TOKEN_MINUS;

    /* In a short entry that may be a slip, which must not swallow the entries after it. */
    return skim->depth || skim->open[0] || (dangles && skim->lines > SHORT_ENTRY);
}

bool skim_goes_on(const Skim *skim, String line)
{
    Scan scan;

    scan_line(&scan, skim, line);

    TokenKind first = lexer_next(&scan.lexer).kind;
    bool is_indented = line.length && isspace((unsigned char)line.bytes[0]);

    arena_clear(&scan.arena);
    if (first == TOKEN_COLON)
        return false;
    return skim->last == TOKEN_SEMICOLON || first == TOKEN_SEMICOLON || is_joint(first) ||
           is_joint(skim->last) || (is_indented && (first == TOKEN_PLUS || first == TOKEN_MINUS));
}

bool skim_is_program(Memory *memory, String text)
{
    Scan scan;

    scan_start(&scan, memory, "", text, false);

    Diags diags = {.arena = &scan.arena};
    Unit unit = {0};

    parse_file(scan.lexer, &diags, &unit);
    arena_clear(&scan.arena);
    return unit.body || (unit.procedures.count && !diags.errors) || text.length > SOURCE_LIMIT;
}

Effects skim_effects(Memory *memory, Names *declared, String entry)
{
    Effects effects = {0};
    Scan scan;

    scan_start(&scan, memory, "", entry, true);
    scan.reading.names = declared;
    for (Token token, last = {0}; (token = lexer_next(&scan.lexer)).kind != TOKEN_END_OF_TEXT; last = token) {
        bool calls = token.kind == TOKEN_NAME && (token.name->flags & NAME_CALLABLE);

        if (calls || token.kind == TOKEN_FOR || token.kind == TOKEN_PROCEDURE || token.kind == TOKEN_WHILE ||
            (effects.assigns && last.kind == TOKEN_SEMICOLON))
            effects.assigns_early = true;
        effects.assigns = effects.assigns || token.kind == TOKEN_ASSIGN;
    }
    arena_clear(&scan.arena);
    return effects;
}
