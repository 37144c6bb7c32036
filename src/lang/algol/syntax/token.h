/* token.h: the basic symbols of the Report (section 2), independent of their spelling. */
#ifndef ALGOL_SYNTAX_TOKEN_H
#define ALGOL_SYNTAX_TOKEN_H

#include "base/names.h"
#include "base/source.h"

/* The keywords and the other symbols, each with its default spelling. */
/* clang-format off */
#define KEYWORDS(X)                                                                                        \
    X(ARRAY, "array")          X(BEGIN, "begin")          X(BOOLEAN, "Boolean")      X(COMMENT, "comment") \
    X(DO, "do")                X(ELSE, "else")            X(END, "end")              X(FALSE, "false")     \
    X(FOR, "for")              X(GOTO, "goto")            X(IF, "if")                X(INTEGER, "integer") \
    X(LABEL, "label")          X(OWN, "own")              X(PROCEDURE, "procedure")  X(REAL, "real")       \
    X(STEP, "step")            X(STRING, "string")        X(SWITCH, "switch")        X(THEN, "then")       \
    X(TRUE, "true")            X(UNTIL, "until")          X(VALUE, "value")          X(WHILE, "while")

#define SYMBOLS(X)                                                                                        \
    X(PLUS, "+")               X(MINUS, "-")              X(TIMES, "*")              X(SLASH, "/")        \
    X(DIV, "%")                X(POWER, "^")              X(LESS, "<")               X(NOT_GREATER, "<=") \
    X(EQUAL, "=")              X(NOT_LESS, ">=")          X(GREATER, ">")            X(NOT_EQUAL, "!=")   \
    X(NOT, "!")                X(AND, "&")                X(OR, "|")                 X(IMPLIES, "->")     \
    X(EQUIVALENT, "==")        X(COMMA, ",")              X(COLON, ":")              X(SEMICOLON, ";")    \
    X(ASSIGN, ":=")            X(OPEN, "(")               X(CLOSE, ")")              X(OPEN_BRACKET, "[") \
    X(CLOSE_BRACKET, "]")

/* Those of Simula 67, which only a spelling with classes has. */
#define CLASS_KEYWORDS(X)                                                                                 \
    X(CLASS, "class")          X(IN, "in")                X(IS, "is")                X(NEW, "new")        \
    X(NONE, "none")            X(QUA, "qua")              X(REF, "ref")              X(THIS, "this")      \
    X(VIRTUAL, "virtual")

#define CLASS_SYMBOLS(X)                                                                                  \
    X(DENOTE, ":-")            X(IDENTICAL, "==")         X(NOT_IDENTICAL, "=/=")    X(DOT, ".")
/* clang-format on */

#define TOKEN_KIND(kind, spelling) TOKEN_##kind,

typedef enum {
    TOKEN_END_OF_TEXT,
    TOKEN_BAD,        /* text that is no symbol; it is an error only if the parser reaches it */
    TOKEN_UNFINISHED, /* the text ends inside this string or comment */
    TOKEN_NAME,
    TOKEN_INTEGER_NUMBER,
    TOKEN_REAL_NUMBER,
    TOKEN_QUOTED,
    TOKEN_CODE,
    TOKEN_EOP, /* "end of procedure" closes a unit of a library */
    KEYWORDS(TOKEN_KIND) SYMBOLS(TOKEN_KIND) CLASS_KEYWORDS(TOKEN_KIND) CLASS_SYMBOLS(TOKEN_KIND)
} TokenKind;

enum { TOKEN_KINDS = TOKEN_DOT + 1 };

typedef struct {
    TokenKind kind;
    uint32_t first_word; /* if a name has blanks in it, the length of its first word; otherwise 0 */
    bool spans_lines;    /* of a string: a line ends between its quotes */
    Span span;
    union {
        Name *name;
        int64_t integer;
        double real;
        String string;
        const char *problem; /* TOKEN_BAD and TOKEN_UNFINISHED */
        Span comment;        /* TOKEN_END: the comment that follows it */
    };
} Token;

#endif
