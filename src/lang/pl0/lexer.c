#include "lang/pl0/lexer.h"

#include <strings.h>

#define TOKEN_SPELLING(kind, spelling) [TOKEN_##kind] = (spelling),

const char *const pl0_spellings[] = {TOKENS(TOKEN_SPELLING) NULL};

static bool can_compare(const Lexer *lexer)
{
    return lexer->is_in_condition && lexer->follows_operand && !lexer->open_brackets;
}

/* Returns false if the text ends first. */
static bool skip_past(Cursor *cursor, const char *end)
{
    while (!cursor_take_text(cursor, end)) {
        if (cursor_next(cursor) == END_OF_TEXT)
            return false;
    }
    return true;
}

static TokenKind word_kind(String word)
{
    for (TokenKind kind = TOKEN_BEGIN; pl0_spellings[kind]; kind++) {
        if (word.length == string_of(pl0_spellings[kind]).length &&
            strncasecmp(word.bytes, pl0_spellings[kind], word.length) == 0)
            return kind;
    }
    return TOKEN_NAME;
}

static String take_digits(Lexer *lexer)
{
    Text digits = {.arena = lexer->arena};

    while (is_digit(cursor_peek(lexer->cursor)))
        text_add_character(&digits, cursor_next(&lexer->cursor));
    return text_string(&digits);
}

static TokenKind take_mark(Cursor *cursor)
{
    for (TokenKind kind = TOKEN_ASSIGN; kind < TOKEN_BEGIN; kind++) {
        if (cursor_take_text(cursor, pl0_spellings[kind]))
            return kind;
    }
    switch (cursor_next(cursor)) {
    case END_OF_TEXT: return TOKEN_END_OF_TEXT;
    case '#':
    case U'≠': return TOKEN_NOT_EQUAL;
    case U'≤': return TOKEN_NOT_GREATER;
    case U'≥': return TOKEN_NOT_LESS;
    case U'×': return TOKEN_TIMES;
    default: return TOKEN_STRAY;
    }
}

static void follow_condition(Lexer *lexer, TokenKind kind)
{
    bool is_operand = kind == TOKEN_NAME || kind == TOKEN_NUMBER;

    lexer->follows_operand = is_operand || kind == TOKEN_CLOSE;
    if (kind == TOKEN_OPEN) {
        lexer->open_brackets++;
    } else if (kind == TOKEN_CLOSE) {
        lexer->open_brackets--;
    } else if (!is_operand && !(kind >= TOKEN_PLUS && kind <= TOKEN_SLASH)) {
        lexer->is_in_condition = kind == TOKEN_IF || kind == TOKEN_WHILE || kind == TOKEN_UNTIL;
        lexer->open_brackets = 0;
    }
}

Token pl0_next_token(Lexer *lexer)
{
    Cursor *cursor = &lexer->cursor;
    Token token = {.span.source = lexer->source};

    for (;;) {
        cursor_skip_blanks(cursor);
        token.span.start = (uint32_t)cursor->offset;

        const char *comment_end = cursor_take_text(cursor, "{")    ? "}"
                                  : cursor_take_text(cursor, "(*") ? "*)"
                                                                   : NULL;
        token.span.end = (uint32_t)cursor->offset;
        if (comment_end && !skip_past(cursor, comment_end))
            return (Token){.kind = TOKEN_OPEN_COMMENT, .span = token.span};
        if (!comment_end && cursor_peek(*cursor) == '#' && !can_compare(lexer))
            cursor_skip_line(cursor);
        else if (!comment_end)
            break;
    }
    if (is_letter(cursor_peek(*cursor))) {
        token.text = cursor_take_name(cursor, lexer->arena);
        token.kind = word_kind(token.text);
    } else if (is_digit(cursor_peek(*cursor))) {
        token.text = take_digits(lexer);
        token.kind = TOKEN_NUMBER;
    } else {
        token.kind = take_mark(cursor);
    }
    token.span.end = (uint32_t)cursor->offset;
    follow_condition(lexer, token.kind);
    return token;
}
