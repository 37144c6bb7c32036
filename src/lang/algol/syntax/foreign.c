#include "lang/algol/syntax/foreign.h"

#include "lang/signs.h"

static const Sign kdf9[] = {{ANYWHERE, "!KDF9", "ALGOL", NULL},
                            {ANYWHERE, "'KDF9'", "ALGOL", NULL},
                            {ANYWHERE, "_K_D_F_9", "_A_L_G_O_L", NULL},
                            {0}};
static const Sign gier[] = {{AT_LINE_START, "algol<", NULL, NULL},
                            {AT_LINE_START, "algol,", "<", NULL},
                            {ANYWHERE, "|<<", "writecr", NULL},
                            {ANYWHERE, "«", "writecr", NULL},
                            {0}};
static const Sign elliott[] = {{AT_LINE_START, "'PROGRAM'", "'BEGIN'", NULL},
                               {ANYWHERE, "PRINT £", "?", NULL},
                               {ANYWHERE, "SAMELINE", "PRINT", NULL},
                               {0}};

const char *foreign_dialect(const Source *source, Span *place)
{
    if (signs_find(kdf9, source, place))
        return _("this procedure body is KDF9 machine code, which this interpreter cannot run");
    if (signs_find(gier, source, place))
        return _("this is GIER ALGOL, a dialect that this interpreter does not have");
    if (signs_find(elliott, source, place))
        return _("this is Elliott ALGOL, a dialect that this interpreter does not have");
    return NULL;
}
