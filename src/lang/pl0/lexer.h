/* lexer.h: the tokens of PL/0. The lexer reports nothing: a mistake is a token too. */
#ifndef PL0_LEXER_H
#define PL0_LEXER_H

#include "base/source.h"
#include "lang/characters.h"

/* A mark stands before any other mark that it starts with. The keywords come last, from "begin" on. */
/* clang-format off */
#define TOKENS(X)                                                                                    \
    X(ASSIGN, ":=")      X(NOT_EQUAL, "<>")   X(NOT_GREATER, "<=")  X(NOT_LESS, ">=")  X(LESS, "<")  \
    X(GREATER, ">")      X(EQUAL, "=")        X(PLUS, "+")          X(MINUS, "-")      X(TIMES, "*") \
    X(SLASH, "/")        X(OPEN, "(")         X(CLOSE, ")")         X(COMMA, ",")      X(PERIOD, ".") \
    X(SEMICOLON, ";")    X(QUESTION, "?")     X(EXCLAMATION, "!")                                    \
    X(BEGIN, "begin")    X(CALL, "call")      X(CONST, "const")     X(DO, "do")        X(ELSE, "else") \
    X(END, "end")        X(IF, "if")          X(ODD, "odd")         X(PROCEDURE, "procedure")        \
    X(PROGRAM, "program") X(READ, "read")     X(REPEAT, "repeat")   X(THEN, "then")                  \
    X(UNTIL, "until")    X(VAR, "var")        X(WHILE, "while")     X(WRITE, "write")
/* clang-format on */

#define TOKEN_KIND(kind, spelling) TOKEN_##kind,

typedef enum {
    TOKEN_END_OF_TEXT,
    TOKEN_STRAY,        /* a character that starts no token */
    TOKEN_OPEN_COMMENT, /* the start of a comment that never ends */
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKENS(TOKEN_KIND)
} TokenKind;

/* By TokenKind. It ends with NULL. */
extern const char *const pl0_spellings[];

typedef struct {
    TokenKind kind;
    Span span;
    String text; /* of a name or a number */
} Token;

/* Start with the first three members set. A lexer is a value: copy it to look ahead. */
typedef struct {
    Arena *arena;
    const Source *source;
    Cursor cursor;

    /* '#' means "is not equal to" where a comparison can stand. Anywhere else it starts a comment. */
    bool is_in_condition; /* and before its comparison */
    size_t open_brackets;
    bool follows_operand;
} Lexer;

Token pl0_next_token(Lexer *lexer);

#endif
