/* lexer.h: turns text in any spelling into tokens, on demand, and drops the comments (Report 2.3).
 * A lexer is a value: copy it to look ahead. It reports nothing; mistakes become tokens. */
#ifndef SYNTAX_LEXER_H
#define SYNTAX_LEXER_H

#include "syntax/cursor.h"

/* A name such as "resultx" that was read as two words, which is right unless the program gives it `flag`. */
typedef struct {
    Name *name;
    NameFlag flag;
} Guess;

/* What can differ between two readings of one text. */
typedef struct {
    Arena *arena; /* for strings and the wording of problems */
    Names *names;
    bool operator_words;    /* "and", "div" and the like are operators unless declared */
    bool plain_grave;       /* no escapes in `…' */
    bool met_operator_word; /* set by the lexer: the other reading would differ */
    bool met_macro;         /* set by the parser: some heading has a macro clause */
    VECTOR(Guess) guesses;  /* made by the parser, in all the files so far */
    Text scratch;
} Reading;

typedef struct {
    Reading *reading;
    const Source *source;
    Spelling spelling;
    Cursor cursor;
    TokenKind previous;
} Lexer;

Lexer lexer_start(Reading *reading, const Source *source, Spelling spelling);
/* A lexer for a part of the same text. */
Lexer lexer_within(const Lexer *lexer, Span span);
Token lexer_next(Lexer *lexer);
/* Makes the first word of the name just read a token of this kind, and goes on after that word. */
void lexer_split_name(Lexer *lexer, Token *token, TokenKind kind);
/* If the ")" at `close` opens a delimiter ") letters :(", goes on after that and returns true. */
bool lexer_take_delimiter(Lexer *lexer, Span close);

#endif
