#include "lang/algol/syntax/foreign.h"

#include <string.h>
#include <strings.h>

#include "lang/algol/syntax/cursor.h"

typedef enum { ANYWHERE, AT_LINE_START } Position;

/* A text is in the language if it has `text` and `with`, and does not have `without`. Case does not matter.
 */
typedef struct {
    const char *message;
    Position position;
    const char *text, *with, *without;
} Sign;

static const char c[] =
    N_("this looks like C, not ALGOL 60; an ALGOL 60 program is one block, from 'begin' to "
       "'end'");
static const char pascal[] =
    N_("this looks like Pascal, not ALGOL 60; an ALGOL 60 program has no heading, and "
       "its declarations follow 'begin', as in 'integer x'");
static const char kdf9[] = N_("this procedure body is KDF9 machine code, which this interpreter cannot run");
static const char gier[] = N_("this is GIER ALGOL, a dialect that this interpreter does not have");
static const char elliott[] = N_("this is Elliott ALGOL, a dialect that this interpreter does not have");

static const Sign signs[] = {
    {kdf9, ANYWHERE, "!KDF9", "ALGOL", NULL},
    {kdf9, ANYWHERE, "'KDF9'", "ALGOL", NULL},
    {kdf9, ANYWHERE, "_K_D_F_9", "_A_L_G_O_L", NULL},
    {gier, AT_LINE_START, "algol<", NULL, NULL},
    {gier, AT_LINE_START, "algol,", "<", NULL},
    {gier, ANYWHERE, "|<<", "writecr", NULL},
    {gier, ANYWHERE, "«", "writecr", NULL},
    {elliott, AT_LINE_START, "'PROGRAM'", "'BEGIN'", NULL},
    {elliott, ANYWHERE, "PRINT £", "?", NULL},
    {elliott, ANYWHERE, "SAMELINE", "PRINT", NULL},
    {c, AT_LINE_START, "#include", NULL, NULL},
    {c, AT_LINE_START, "#define", "{", NULL},
    {c, AT_LINE_START, "int main", "{", NULL},
    {c, AT_LINE_START, "void ", "{", "begin"},
    {c, AT_LINE_START, "int ", "{", "begin"},
    {c, AT_LINE_START, "double ", "{", "begin"},
    {c, AT_LINE_START, "static ", "{", "begin"},
    {c, AT_LINE_START, "main(", "{", "begin"},
    {pascal, AT_LINE_START, "program ", "end.", NULL},
    {pascal, AT_LINE_START, "unit ", "implementation", NULL},
    {pascal, AT_LINE_START, "uses ", "end.", NULL},
    {pascal, AT_LINE_START, "var\n", "end.", NULL},
    {pascal, ANYWHERE, "writeln", "end.", NULL},
};

static bool starts_line(String text, size_t offset)
{
    while (offset && (text.bytes[offset - 1] == ' ' || text.bytes[offset - 1] == '\t'))
        offset--;
    return offset == 0 || text.bytes[offset - 1] == '\n';
}

/* The first place of `wanted`. The span has no source if there is no such place. */
static Span find(const Source *source, const char *wanted, Position position)
{
    String text = source->text;
    size_t length = strlen(wanted);

    for (size_t i = 0; i + length <= text.length; i++) {
        if (((text.bytes[i] ^ wanted[0]) & ~0x20) == 0 && strncasecmp(text.bytes + i, wanted, length) == 0 &&
            (position == ANYWHERE || starts_line(text, i)))
            return (Span){source, (uint32_t)i, (uint32_t)(i + length - is_blank(wanted[length - 1]))};
    }
    return (Span){0};
}

const char *foreign_language(const Source *source, Span *place)
{
    for (const Sign *sign = signs; sign < signs + COUNT_OF(signs); sign++) {
        *place = find(source, sign->text, sign->position);
        if (place->source && (!sign->with || find(source, sign->with, ANYWHERE).source) &&
            !(sign->without && find(source, sign->without, ANYWHERE).source))
            return _(sign->message);
    }
    return NULL;
}
