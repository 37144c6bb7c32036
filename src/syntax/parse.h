/* parse.h: builds the syntax tree, in the reading's arena.
 * Mistakes go to the diagnostic list, and parsing goes on at the next statement. */
#ifndef SYNTAX_PARSE_H
#define SYNTAX_PARSE_H

#include "base/diag.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"

typedef enum {
    PARSE_SOUND,      /* the tree is what the writer meant, even if slips were reported */
    PARSE_REREAD,     /* a later declaration changes what a heading meant: parse once more */
    PARSE_DAMAGED,    /* text was skipped, so checking the tree would only add confusion */
    PARSE_INCOMPLETE, /* the first mistake is that the text ends */
} ParseStatus;

/* Adds the file's procedures, and its block if it has one, to the unit. */
ParseStatus parse_file(Lexer lexer, Diags *diags, Unit *unit);
/* Declarations, statements and expressions in any order, as nested blocks that stay open. */
ParseStatus parse_entry(Lexer lexer, Diags *diags, Unit *unit);

#endif
