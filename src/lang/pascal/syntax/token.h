/* token.h: the tokens of Pascal (ISO 7185, 6.1), and the lexer that reads them. */
#ifndef PASCAL_SYNTAX_TOKEN_H
#define PASCAL_SYNTAX_TOKEN_H

#include "base/names.h"
#include "base/source.h"
#include "lang/characters.h"

/* clang-format off */
#define PASCAL_KEYWORDS(X)                                                                              \
    X(AND, "and")            X(ARRAY, "array")        X(BEGIN, "begin")          X(CASE, "case")        \
    X(CONST, "const")        X(DIV, "div")            X(DO, "do")                X(DOWNTO, "downto")    \
    X(ELSE, "else")          X(END, "end")            X(FILE, "file")            X(FOR, "for")          \
    X(FUNCTION, "function")  X(GOTO, "goto")          X(IF, "if")                X(IN, "in")            \
    X(LABEL, "label")        X(MOD, "mod")            X(NIL, "nil")              X(NOT, "not")          \
    X(OF, "of")              X(OR, "or")              X(PACKED, "packed")        X(PROCEDURE, "procedure") \
    X(PROGRAM, "program")    X(RECORD, "record")      X(REPEAT, "repeat")        X(SET, "set")          \
    X(THEN, "then")          X(TO, "to")              X(TYPE, "type")            X(UNTIL, "until")      \
    X(VAR, "var")            X(WHILE, "while")        X(WITH, "with")

/* In ISO Pascal these are ordinary names. */
#define PASCAL_EXTENDED_KEYWORDS(X)                                                                     \
    X(OTHERWISE, "otherwise") X(SHL, "shl")           X(SHR, "shr")              X(USES, "uses")        \
    X(XOR, "xor")

/* A longer symbol stands before a shorter one that it starts with. */
#define PASCAL_SYMBOLS(X)                                                                               \
    X(ELLIPSIS, "...")       X(RANGE, "..")           X(ASSIGN, ":=")            X(NOT_EQUAL, "<>")     \
    X(NOT_GREATER, "<=")     X(NOT_LESS, ">=")        X(POWER, "**")             X(PLUS, "+")           \
    X(MINUS, "-")            X(TIMES, "*")            X(SLASH, "/")              X(EQUAL, "=")          \
    X(LESS, "<")             X(GREATER, ">")          X(OPEN, "(")               X(CLOSE, ")")          \
    X(OPEN_BRACKET, "[")     X(CLOSE_BRACKET, "]")    X(DOT, ".")                X(COMMA, ",")          \
    X(COLON, ":")            X(SEMICOLON, ";")        X(ARROW, "^")              X(AT, "@")
/* clang-format on */

#define PASCAL_TOKEN_KIND(kind, spelling) PASCAL_##kind,

typedef enum {
    PASCAL_END_OF_TEXT,
    PASCAL_BAD, /* text that is no token; it is an error only if the parser reaches it */
    PASCAL_NAME,
    PASCAL_INTEGER,
    PASCAL_REAL,
    PASCAL_STRING,
    PASCAL_KEYWORDS(PASCAL_TOKEN_KIND) PASCAL_EXTENDED_KEYWORDS(PASCAL_TOKEN_KIND)
        PASCAL_SYMBOLS(PASCAL_TOKEN_KIND)
} PascalTokenKind;

typedef struct {
    PascalTokenKind kind;
    Span span;
    bool is_unsigned;      /* an integer above the largest int64 */
    const char *extension; /* if ISO Pascal has no such token: what it is, for a message */
    union {
        Name *name; /* in lower case */
        int64_t integer;
        double real;
        String string;
        const char *problem;
    };
} PascalToken;

/* What the options and the directives of the text have chosen. */
typedef struct {
    bool is_iso;
    /* A text with {$mode iso} was written for Free Pascal. So its declarations may come in any order, and use
     * all the integer types. */
    bool has_free_declarations;
    bool has_flat_comments; /* they do not nest */

    uint32_t turned; /* a bit for each switch, such as {$B+}, that differs from its usual state; A is bit 0 */
} PascalMode;

/* `letter` is in lower case. The usual state is that of fpc -Mobjfpc -Cr -Co. */
bool pascal_switch_is_on(PascalMode mode, char letter);

/* A {$define} or an {$undef}. */
typedef struct {
    const Name *name;
    bool is_defined;
} PascalDefinition;

/* The switches that a {$push} has saved. */
typedef struct PascalPushed {
    uint32_t turned;
    const struct PascalPushed *earlier;
} PascalPushed;

/* A lexer is a value: copy it to look ahead. */
typedef struct {
    Arena *arena;
    Names *names;
    const Source *source;
    Cursor cursor;
    PascalMode mode;
    const PascalPushed *pushed;
    bool ignores_directives; /* under --dialect=iso they are only comments */
    VECTOR(PascalDefinition) definitions;
} PascalLexer;

PascalToken pascal_next_token(PascalLexer *lexer);
/* Skips blanks and comments, and obeys the directives. Returns NULL, or a problem that starts at `start`. */
const char *pascal_skip_separators(PascalLexer *lexer, size_t *start);
/* Of a keyword or a symbol. */
const char *pascal_spelling(PascalTokenKind kind);
/* Gives the name in lower case, in which Pascal compares it. */
Name *pascal_take_name(PascalLexer *lexer, Cursor *cursor);

#endif
