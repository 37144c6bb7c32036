/* check.h: binds names, gives every expression a type and lays out the records (Report 4.1.3, 5).
 * Leaves the syntax tree as it is. Mistakes go to the diagnostic list; nothing here prints or exits. */
#ifndef ALGOL_CHECK_CHECK_H
#define ALGOL_CHECK_CHECK_H

#include "lang/algol/syntax/tree.h"

/* Sets compilation->checked. The environment is left as it was. */
void check_unit(Compilation *compilation, const Unit *unit);

#endif
