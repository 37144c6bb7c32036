/* spelling.h: the ways in which ALGOL 60 has been written down. Only the lexer reads these tables. */
#ifndef SYNTAX_SPELLING_H
#define SYNTAX_SPELLING_H

#include "syntax/token.h"

enum { UNDERLINE = 0x332, LONGEST_WORD = 10 };

typedef enum { KEYWORDS_LOWER, KEYWORDS_UPPER, KEYWORDS_QUOTED, KEYWORDS_UNDERLINED } KeywordStyle;

/* How one file or entry is written. */
typedef struct {
    KeywordStyle style;
    bool is_upper;          /* its first keyword is, so messages write keywords that way too */
    bool has_no_semicolons; /* so ".," ends a comment */
} Spelling;

typedef struct {
    const char *text; /* in lower case */
    TokenKind kind;
    bool is_optional; /* an operator word, which is a name in a program that is valid that way */
} Word;

typedef struct {
    const char *text;
    TokenKind kind;
    TokenKind before_operand; /* what it means where an operand must come, if that differs */
    bool is_quoted_only;
} Mark;

typedef struct {
    const char *open, *close;
    bool nests;
} Quote;

/* Each table ends with a NULL text. A mark comes before those that it starts with. */
extern const Mark spelling_marks[];
extern const Quote spelling_quotes[];
extern const char *const spelling_tens[];
extern const Word spelling_words[];

/* The word with these letters, whatever their case; or NULL. */
const Word *spelling_word(const char *letters, size_t length);
/* The ASCII twin of a full-width form; any other character as it is. */
int32_t spelling_fold(int32_t character);
/* A keyword or symbol in quotes for a message, as a file of this spelling would have it. */
const char *spelling_show(Arena *arena, Spelling spelling, TokenKind kind);

#endif
