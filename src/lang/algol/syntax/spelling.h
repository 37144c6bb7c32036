/* spelling.h: the ways in which people have written ALGOL 60. Only the lexer reads these tables.
 * Every text may use the common tables. A dialect adds tables of its own, which the lexer tries first. */
#ifndef ALGOL_SYNTAX_SPELLING_H
#define ALGOL_SYNTAX_SPELLING_H

#include "lang/algol/syntax/token.h"
#include "lang/characters.h"

enum { LONGEST_WORD = 10 };

typedef enum {
    KEYWORDS_LOWER,         /* begin */
    KEYWORDS_UPPER,         /* BEGIN */
    KEYWORDS_QUOTED,        /* 'begin' */
    KEYWORDS_UNDERLINED,    /* U+0332 follows each letter */
    KEYWORDS_DOUBLE_QUOTED, /* "BEGIN" */
    KEYWORDS_UNDERSCORED,   /* _b_e_g_i_n */
    KEYWORDS_FLAGGED,       /* !begin */
} KeywordStyle;

/* A set of keyword styles has one bit for each. */
#define STYLE(name) (1U << KEYWORDS_##name)
enum { CARD_STYLES = STYLE(QUOTED) | STYLE(DOUBLE_QUOTED) }; /* the styles of punched cards */

typedef struct {
    const char *text; /* in lower case */
    TokenKind kind;
    bool is_optional; /* an operator word; it is a name if the program is valid that way */
} Word;

typedef struct {
    const char *text;
    TokenKind kind;
    TokenKind before_operand; /* its meaning where an operand must come, if that differs */
    unsigned styles;          /* the keyword styles that have this mark; 0 means all */
} Mark;

typedef struct {
    const char *open, *close;
    bool nests;
    bool is_plain;      /* a backslash does not start an escape */
    bool starts_actual; /* it opens a string only where an actual parameter starts */
    bool is_rewritten;  /* the value of the string has ‘ and ’ for the inner quotes */
    bool drops_blanks;  /* real blanks and line ends are not part of the string */
    const char *blanks; /* the characters that stand for a blank, or NULL */
} Quote;

/* The symbols of one dialect. Each table ends with a NULL text, and may itself be NULL. */
typedef struct {
    unsigned styles;   /* a text has these symbols only if it has one of these keyword styles */
    bool mixes_styles; /* one text may use all of those styles */
    const Word *words;
    const Mark *marks; /* a mark comes before the shorter marks that it starts with */
    const Quote *quotes;
    const char *const *tens;
    const char *section_end; /* the mark that ends the title, the program and the data, or NULL */
    bool may_be_latin1;
} Symbols;

/* How one file or entry is written. */
typedef struct {
    KeywordStyle style;
    bool has_keywords;      /* false if the style is only the default */
    bool is_upper;          /* its first keyword is in upper case, so messages write keywords that way */
    bool has_no_semicolons; /* so ".," ends a comment */
    bool has_classes;       /* it has class_symbols too, and they come first */
    const Symbols *dialect; /* NULL if it has only the common symbols */
} Spelling;

extern const Symbols common_symbols, class_symbols;                            /* spelling.c */
extern const Symbols x1_symbols, cdc_symbols, kdf9_symbols, edinburgh_symbols; /* dialect_symbols.c */

/* The set of keyword styles that the text may use. */
static inline unsigned spelling_styles(Spelling spelling)
{
    return 1U << spelling.style |
           (spelling.dialect && spelling.dialect->mixes_styles ? spelling.dialect->styles : 0);
}

/* Whether keywords look like names, so that no name may be a keyword. */
static inline bool spelling_reserves_words(Spelling spelling)
{
    return spelling.style <= KEYWORDS_UPPER;
}

static inline bool spelling_is_for_cards(Spelling spelling)
{
    return CARD_STYLES >> spelling.style & 1;
}

/* The word of the table that has these letters in any case, or NULL. */
const Word *spelling_word_in(const Word *table, const char *letters, size_t length);
/* The same for the common words. */
const Word *spelling_word(const char *letters, size_t length);
/* A keyword or symbol in quotes, for a message about a text with this spelling. */
const char *spelling_show(Arena *arena, Spelling spelling, TokenKind kind);

#endif
