/* preprocessor.h: from a text to its tokens, with the directives obeyed and the macros replaced (C99 6.10).
 * It reads no file. It stops at its first error. */
#ifndef C_PREPROCESSOR_H
#define C_PREPROCESSOR_H

#include "base/diag.h"
#include "lang/c/syntax/lexer.h"

/* All the macros of a program together may make this many tokens. A long token counts as several. */
enum { MACRO_TOKEN_LIMIT = 500000, MACRO_NESTING_LIMIT = 200 };

typedef struct {
    Span span; /* of its name; it has no source if the macro is built in */
    bool has_parameters, is_variadic;
    bool is_active; /* its replacement is being read */
    CTokens parameters, body;
} Macro;

/* An #if whose #endif has not come yet. */
typedef struct {
    Span span;
    bool is_taken; /* the group in hand */
    bool is_done;  /* no later group can be taken */
    bool has_else;
} Conditional;

/* Start with the first five members set. */
typedef struct {
    Arena *arena;
    Names *names;
    Diags *diags;
    /* The parser finds the value of the expression after #if. */
    bool (*holds)(void *context, CTokens expression);
    void *context;

    bool has_failed;
    unsigned headers; /* a bit for each CHeader that is included */
    CLexer lexer;
    CToken ahead; /* the next token of the text */
    VECTOR(Conditional) conditionals;
    int64_t line_shift; /* what #line adds to __LINE__ */

    VECTOR(Macro *) macros; /* by the id of the name */
    CTokens pending;        /* to be read before the rest of the text; the last comes first */
    CTokens replacement;    /* the one that is being made */
    size_t tokens_made, depth;
} Preprocessor;

/* preprocessor.c */

/* Defines the macros that need no header. */
void c_predefine(Preprocessor *preprocessor, int32_t long_size);
/* The last token is C_END_OF_TEXT. The macros stay defined for the next text. */
CTokens c_preprocess(Preprocessor *preprocessor, const Source *source);
/* The next token of the text that is neither in a directive nor skipped. */
CToken c_text_token(Preprocessor *preprocessor);
void preprocessor_fail(Preprocessor *preprocessor, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* macros.c */

/* Where the definition of this name is kept. That is NULL if there is none. */
Macro **c_macro(Preprocessor *preprocessor, const Name *name);
/* `line` starts at the name of the macro, and ends with C_END_OF_TEXT. */
void c_define(Preprocessor *preprocessor, const CToken *line);
CToken c_expanded_token(Preprocessor *preprocessor);
/* Replaces the macros in a list of tokens, as if no text came after it. */
CTokens c_expand(Preprocessor *preprocessor, CTokens tokens);

#endif
