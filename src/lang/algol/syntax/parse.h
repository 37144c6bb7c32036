/* parse.h: builds the syntax tree, in the reading's arena.
 * The parser adds each mistake to the diagnostic list, and continues at the next statement. */
#ifndef ALGOL_SYNTAX_PARSE_H
#define ALGOL_SYNTAX_PARSE_H

#include "base/diag.h"
#include "lang/algol/syntax/lexer.h"
#include "lang/algol/syntax/tree.h"

typedef enum {
    PARSE_SOUND,      /* the tree is what the writer meant, even if errors were repaired */
    PARSE_REREAD,     /* a later declaration changes the meaning of a heading, so parse again */
    PARSE_DAMAGED,    /* text was skipped, so the checker would report false errors */
    PARSE_INCOMPLETE, /* the first mistake is that the text ends */
} ParseStatus;

/* Adds the file's procedures, and its block if it has one, to the unit. */
ParseStatus parse_file(Lexer lexer, Diags *diags, Unit *unit);
/* An entry holds declarations, statements and expressions in any order. They become nested open blocks. */
ParseStatus parse_entry(Lexer lexer, Diags *diags, Unit *unit);
/* Reads only the start of a unit of a library: "code 34010; real procedure name". False if it is no unit. */
bool parse_unit_heading(Lexer lexer, Name **name, int64_t *number);
/* Whether a declaration starts with "class", a name and "class", or "ref(". The spelling must have classes.
 */
bool parse_finds_classes(Lexer lexer);

#endif
