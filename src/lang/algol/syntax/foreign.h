/* foreign.h: recognises a text that is in an ALGOL 60 that we cannot run.
 * Such a text has many syntax errors. One message that names the dialect is more useful. */
#ifndef ALGOL_SYNTAX_FOREIGN_H
#define ALGOL_SYNTAX_FOREIGN_H

#include "base/source.h"

/* Call this only for a text that has errors. Returns the message and sets its place, or returns NULL. */
const char *foreign_dialect(const Source *source, Span *place);

#endif
