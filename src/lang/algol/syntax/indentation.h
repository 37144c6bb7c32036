/* indentation.h: finds the place of a missing begin or end.
 *
 * The parser notices that mistake only at the end of the text, and reports false errors on its way there.
 * But most writers put each end under its begin, so the indentation shows which of them has no partner. */
#ifndef ALGOL_SYNTAX_INDENTATION_H
#define ALGOL_SYNTAX_INDENTATION_H

#include "base/diag.h"
#include "lang/algol/syntax/lexer.h"

/* Call this for a text with syntax errors. If the indentation shows such a place, one message replaces all
 * those that come after it. */
void explain_by_indentation(Diags *diags, Lexer lexer);

#endif
