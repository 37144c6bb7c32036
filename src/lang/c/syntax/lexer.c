#include "lang/c/syntax/lexer.h"

#include <string.h>

#define SPELLING(kind, spelling) [C_##kind] = (spelling),

const char *const c_spellings[] = {C_MARKS(SPELLING) C_KEYWORDS(SPELLING) NULL};

/* A backslash at the end of a line joins it to the next, even inside a token. */
static void skip_splices(Cursor *cursor)
{
    for (Cursor ahead = *cursor; cursor_take_bytes(&ahead, "\\"); *cursor = ahead) {
        while (cursor_take_bytes(&ahead, " ") || cursor_take_bytes(&ahead, "\t"))
            continue;
        if (!cursor_take_bytes(&ahead, "\n"))
            return;
    }
}

static int32_t next(Cursor *cursor)
{
    if (cursor->offset < cursor->text.length && cursor->text.bytes[cursor->offset] == '\\')
        skip_splices(cursor);
    return cursor_next(cursor);
}

static int32_t peek(Cursor cursor)
{
    return next(&cursor);
}

static bool take(Cursor *cursor, const char *ascii)
{
    Cursor ahead = *cursor;

    for (; *ascii; ascii++) {
        if (next(&ahead) != *ascii)
            return false;
    }
    *cursor = ahead;
    return true;
}

/* Skips white space and comments. Returns false at a comment that never ends. */
static bool skip_blanks(Cursor *cursor, CToken *token)
{
    for (;; token->follows_blank = true) {
        skip_splices(cursor);
        token->span.start = (uint32_t)cursor->offset;
        if (is_blank(peek(*cursor))) {
            token->starts_line |= next(cursor) == '\n';
        } else if (take(cursor, "//")) {
            while (peek(*cursor) != '\n' && next(cursor) != END_OF_TEXT)
                continue;
        } else if (take(cursor, "/*")) {
            token->span.end = (uint32_t)cursor->offset;
            while (!take(cursor, "*/")) {
                if (next(cursor) == END_OF_TEXT)
                    return false;
            }
        } else {
            return true;
        }
    }
}

static CTokenKind word(CLexer *lexer)
{
    Text *spelling = &lexer->spelling;

    while (is_name_part(peek(lexer->cursor)))
        text_add_character(spelling, next(&lexer->cursor));

    String name = name_normalized(spelling->arena, text_string(spelling));
    if (name.bytes != spelling->bytes) {
        text_truncate(spelling, 0);
        text_add_bytes(spelling, name.bytes, name.length);
    }
    for (CTokenKind kind = C_NAME + 1; c_spellings[kind]; kind++) {
        if (strcmp(c_spellings[kind], text_chars(spelling)) == 0)
            return kind;
    }
    return C_NAME;
}

static CTokenKind number(CLexer *lexer)
{
    for (int32_t last = 0;;) {
        int32_t character = peek(lexer->cursor);
        bool is_sign = (character == '+' || character == '-') && ((last | ' ') == 'e' || (last | ' ') == 'p');

        if (!is_name_part(character) && character != '.' && !is_sign)
            return C_NUMBER;
        text_add_character(&lexer->spelling, last = next(&lexer->cursor));
    }
}

static CTokenKind quoted(CLexer *lexer)
{
    int32_t opening = cursor_next_exact(&lexer->cursor), quote = quote_kind(opening);
    CTokenKind kind = quote == '"' ? C_STRING : C_CHARACTER;

    text_add_character(&lexer->spelling, quote);
    for (bool is_escaped = false;;) {
        skip_splices(&lexer->cursor);
        if (peek(lexer->cursor) == '\n' || peek(lexer->cursor) == END_OF_TEXT)
            return C_OPEN_QUOTE;

        int32_t character = cursor_next_exact(&lexer->cursor);
        if (!is_escaped && quote_closes(opening, character))
            break;
        if (character == NOT_UTF8)
            kind = C_NOT_UTF8;
        else
            text_add_character(&lexer->spelling,
                               is_escaped && quote_kind(character) ? quote_kind(character) : character);
        is_escaped = !is_escaped && character == '\\';
    }
    text_add_character(&lexer->spelling, quote);
    return kind;
}

static CTokenKind mark(CLexer *lexer)
{
    static const struct {
        const char *text;
        CTokenKind kind;
    } other_spellings[] = {
        {"<:", C_OPEN_BRACKET}, {":>", C_CLOSE_BRACKET}, {"<%", C_OPEN_BRACE}, {"%>", C_CLOSE_BRACE},
        {"…", C_ELLIPSIS},      {"⋯", C_ELLIPSIS},       {"≤", C_NOT_GREATER}, {"≥", C_NOT_LESS},
        {"≠", C_NOT_EQUAL},     {"×", C_TIMES},          {"→", C_ARROW},       {"∼", C_TILDE},
    };
    int32_t first = peek(lexer->cursor);

    for (size_t i = 0; i < COUNT_OF(other_spellings); i++) {
        if ((first >= 0x80 || first == other_spellings[i].text[0]) &&
            cursor_take_text(&lexer->cursor, other_spellings[i].text))
            return other_spellings[i].kind;
    }
    for (CTokenKind kind = C_TIMES_ASSIGN; kind < C_NAME; kind++) {
        if (c_spellings[kind][0] == first && take(&lexer->cursor, c_spellings[kind]))
            return kind;
    }
    next(&lexer->cursor);
    if (first < 0)
        return first == NOT_UTF8 ? C_NOT_UTF8 : C_END_OF_TEXT;
    text_add_character(&lexer->spelling, first);
    return C_STRAY;
}

CLexer c_lexer(Arena *arena, Names *names, const Source *source)
{
    return (CLexer){names, source, {source->text, 0}, {.arena = arena}};
}

CToken c_next_token(CLexer *lexer)
{
    CToken token = {.starts_line = lexer->cursor.offset == 0, .span.source = lexer->source};
    bool is_closed = skip_blanks(&lexer->cursor, &token);
    Cursor ahead = lexer->cursor;
    int32_t first = next(&ahead);

    text_truncate(&lexer->spelling, 0);
    token.kind = !is_closed                                                   ? C_OPEN_COMMENT
                 : is_letter(first)                                           ? word(lexer)
                 : is_digit(first) || (first == '.' && is_digit(peek(ahead))) ? number(lexer)
                 : quote_kind(first)                                          ? quoted(lexer)
                                                                              : mark(lexer);
    if (is_closed)
        token.span.end = (uint32_t)lexer->cursor.offset;
    token.text = names_intern(lexer->names, c_spellings[token.kind] ? string_of(c_spellings[token.kind])
                                                                    : text_string(&lexer->spelling));
    return token;
}

CTokens c_tokens_of(Arena *arena, Names *names, const char *text, Span place)
{
    Source source = {.text = string_of(text)};
    CLexer lexer = c_lexer(arena, names, &source);
    CTokens tokens = {0};

    do {
        PUSH(arena, tokens, c_next_token(&lexer));
        LAST(tokens).span = place;
    } while (LAST(tokens).kind != C_END_OF_TEXT);
    return tokens;
}

bool c_is_spelled(CToken token, const char *text)
{
    return strcmp(token.text->text, text) == 0;
}

Span c_span_around(Span first, Span second)
{
    if (first.source != second.source)
        return first;
    return (Span){first.source, first.start < second.start ? first.start : second.start,
                  first.end > second.end ? first.end : second.end};
}
