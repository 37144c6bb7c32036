/* lexer.h: the tokens of C, as the preprocessor sees them. The lexer reports nothing: a mistake is a token
 * too, because a skipped part of the text may hold anything. */
#ifndef C_LEXER_H
#define C_LEXER_H

#include "base/names.h"
#include "base/source.h"
#include "lang/characters.h"

/* A mark stands before any other mark that it starts with. The assignments come first. */
/* clang-format off */
#define C_MARKS(X)                                                                                          \
    X(TIMES_ASSIGN, "*=")  X(SLASH_ASSIGN, "/=")  X(PERCENT_ASSIGN, "%=")  X(PLUS_ASSIGN, "+=")             \
    X(MINUS_ASSIGN, "-=")  X(LEFT_ASSIGN, "<<=")  X(RIGHT_ASSIGN, ">>=")   X(AMPERSAND_ASSIGN, "&=")        \
    X(CARET_ASSIGN, "^=")  X(BAR_ASSIGN, "|=")                                                              \
    X(ARROW, "->")         X(INCREMENT, "++")     X(DECREMENT, "--")       X(AND, "&&")     X(OR, "||")     \
    X(TIMES, "*")          X(SLASH, "/")          X(PERCENT, "%")          X(PLUS, "+")     X(MINUS, "-")   \
    X(LEFT, "<<")          X(RIGHT, ">>")         X(AMPERSAND, "&")        X(CARET, "^")    X(BAR, "|")     \
    X(EQUAL, "==")         X(NOT_EQUAL, "!=")     X(NOT_GREATER, "<=")     X(NOT_LESS, ">=")                \
    X(LESS, "<")           X(GREATER, ">")        X(ASSIGN, "=")           X(NOT, "!")      X(TILDE, "~")   \
    X(OPEN, "(")           X(CLOSE, ")")          X(OPEN_BRACKET, "[")     X(CLOSE_BRACKET, "]")            \
    X(OPEN_BRACE, "{")     X(CLOSE_BRACE, "}")    X(ELLIPSIS, "...")       X(DOT, ".")      X(COMMA, ",")   \
    X(QUESTION, "?")       X(COLON, ":")          X(SEMICOLON, ";")        X(PASTE, "##")   X(HASH, "#")

/* From "void" on, each can start the name of a type. From "typedef" on, each can start a declaration. */
#define C_KEYWORDS(X)                                                                                       \
    X(BREAK, "break")      X(CASE, "case")        X(CONTINUE, "continue")  X(DEFAULT, "default")            \
    X(DO, "do")            X(ELSE, "else")        X(FOR, "for")            X(GOTO, "goto")  X(IF, "if")     \
    X(RETURN, "return")    X(SIZEOF, "sizeof")    X(SWITCH, "switch")      X(WHILE, "while")                \
    X(TYPEDEF, "typedef")  X(EXTERN, "extern")    X(STATIC, "static")      X(AUTO, "auto")                  \
    X(REGISTER, "register")  X(INLINE, "inline")  X(STDCALL, "__stdcall")                                   \
    X(VOID, "void")        X(BOOL, "_Bool")       X(CHAR, "char")          X(SHORT, "short")                \
    X(INT, "int")          X(LONG, "long")        X(FLOAT, "float")        X(DOUBLE, "double")              \
    X(SIGNED, "signed")    X(UNSIGNED, "unsigned")  X(STRUCT, "struct")    X(UNION, "union")                \
    X(ENUM, "enum")        X(CONST, "const")      X(VOLATILE, "volatile")  X(RESTRICT, "restrict")
/* clang-format on */

#define C_TOKEN_KIND(kind, spelling) C_##kind,

typedef enum {
    C_END_OF_TEXT,
    C_END_OF_MACRO, /* only the preprocessor sees it */
    C_STRAY,        /* a character that starts no token */
    C_NOT_UTF8,
    C_OPEN_COMMENT, /* these two never end */
    C_OPEN_QUOTE,
    C_NUMBER, /* anything that starts like one, such as 1x2 */
    C_CHARACTER,
    C_STRING,
    C_MARKS(C_TOKEN_KIND) C_NAME,
    C_KEYWORDS(C_TOKEN_KIND)
} CTokenKind;

/* Of the marks and the keywords, by their kind. It ends with NULL. */
extern const char *const c_spellings[];

typedef struct {
    CTokenKind kind;
    bool starts_line, follows_blank;
    bool is_final; /* it came out of the macro that has its name, so it is never replaced */
    Name *text;    /* with ASCII marks and quotes */
    Span span;     /* of a token from the body of a macro: the use of that macro */
} CToken;

typedef VECTOR(CToken) CTokens;

typedef struct {
    Names *names;
    const Source *source;
    Cursor cursor;
    Text spelling; /* of the token in hand */
} CLexer;

CLexer c_lexer(Arena *arena, Names *names, const Source *source);
CToken c_next_token(CLexer *lexer);
/* All the tokens of a text that is no part of the program, with C_END_OF_TEXT last. They stand at `place`. */
CTokens c_tokens_of(Arena *arena, Names *names, const char *text, Span place);

/* The preprocessor knows no keywords. */
static inline bool c_is_word(CToken token)
{
    return token.kind >= C_NAME;
}

bool c_is_spelled(CToken token, const char *text);
/* The least span that holds both. A macro can put tokens in any order. */
Span c_span_around(Span first, Span second);

#endif
