/* lexer.h: turns text in any spelling into tokens, on demand, and drops the comments (Report 2.3).
 * A lexer is a value: copy it to look ahead. It prints no message. It returns a mistake as a token. */
#ifndef ALGOL_SYNTAX_LEXER_H
#define ALGOL_SYNTAX_LEXER_H

#include "lang/algol/syntax/cursor.h"

/* The parser read a name such as "result x" as two words. That is wrong if the name later gets `flag`. */
typedef struct {
    Name *name;
    NameFlag flag;
} Guess;

/* One text can be read in more than one way. A reading holds the choices, and what was found with them. */
typedef struct {
    Arena *arena; /* for strings and messages */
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
    Span comment; /* the comments before the last token, if there were any */
} Lexer;

Lexer lexer_start(Reading *reading, const Source *source, Spelling spelling);
/* The text between the end of the program and the next section end. Call this at TOKEN_END_OF_TEXT. */
String lexer_data(const Lexer *lexer);
/* A lexer for a part of the same text. */
Lexer lexer_within(const Lexer *lexer, Span span);
Token lexer_next(Lexer *lexer);
/* For a lexer within Lexer.comment: the text of its next comment. After the last, the span has no source. */
Span lexer_next_comment(Lexer *lexer);
/* Changes the first word of the last name into a token of this kind. The lexer continues after that word. */
void lexer_split_name(Lexer *lexer, Token *token, TokenKind kind);
/* Changes the last token, a ":-", into a colon. The lexer continues at the minus sign. */
void lexer_split_denote(Lexer *lexer, Token *token);
/* If the ")" at `close` opens a delimiter ") letters :(", skips the delimiter and returns true. */
bool lexer_take_delimiter(Lexer *lexer, Span close);

/* unknown.c: takes the text at the cursor as a TOKEN_BAD. */
void lexer_scan_unknown(Lexer *lexer, Token *token);

#endif
