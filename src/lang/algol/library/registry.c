/* Finds a standard procedure by its name. */
#include <string.h>
#include <strings.h>

#include "lang/algol/library/library.h"
#include "lang/algol/library/tables.h"

static const DialectRules marst_dialect = {0};

static const DialectRules *const dialects[DIALECT_COUNT] = {
    [DIALECT_DEFAULT] = &marst_dialect,
    [DIALECT_MARST] = &marst_dialect,
    [DIALECT_NASE] = &nase_dialect,
    [DIALECT_X1] = &x1_dialect,
    [DIALECT_CDC] = &cdc_dialect,
    [DIALECT_KDF9] = &kdf9_dialect,
    [DIALECT_EDINBURGH] = &edinburgh_dialect,
    [DIALECT_IBM] = &ibm_dialect,
};

static const Builtin *const common_tables[] = {
    standard_procedures, marst_procedures,  knuth_procedures, nase_procedures,
    jff_procedures,      racket_procedures, x1_procedures,    heap_procedures,
};

const DialectRules *call_dialect(const Call *call)
{
    return dialects[call_origin(call)->point->scope->procedure->dialect];
}

const Symbols *dialect_symbols(Dialect dialect)
{
    return dialects[dialect]->symbols;
}

bool dialect_has_own_channel(Dialect dialect, int64_t channel)
{
    return channel >= CHANNEL_COUNT && (is_among_channels(channel, dialects[dialect]->inputs) ||
                                        is_among_channels(channel, dialects[dialect]->outputs));
}

/* The dialect's own procedures come first. */
const Builtin *library_at(size_t index, unsigned dialect)
{
    for (size_t i = 0; i <= COUNT_OF(common_tables); i++) {
        const Builtin *builtin = i ? common_tables[i - 1] : dialects[dialect]->procedures;

        for (; builtin && builtin->name; builtin++) {
            if (index-- == 0)
                return builtin;
        }
    }
    return NULL;
}

/* Ignores case. No table has two names that differ only in case. */
static const Builtin *find_in_table(const Builtin *builtin, const char *name)
{
    for (; builtin && builtin->name; builtin++) {
        if (((builtin->name[0] ^ name[0]) & ~0x20) == 0 && strcasecmp(builtin->name, name) == 0)
            return builtin;
    }
    return NULL;
}

/* Among the common procedures, a name in the same case wins: jff has "space" and the X1 has "SPACE". */
const Builtin *library_find(const char *name, unsigned dialect)
{
    const Builtin *found = find_in_table(dialects[dialect]->procedures, name);

    if (found)
        return found;
    for (size_t i = 0; i < COUNT_OF(common_tables); i++) {
        const Builtin *builtin = find_in_table(common_tables[i], name);

        if (builtin && strcmp(builtin->name, name) == 0)
            return builtin;
        found = found ? found : builtin;
    }
    return found;
}

const char *library_absence(const char *name)
{
    static const char *const foreign[] = {
        "inarray",   "outarray", "inboolean",   "outboolean", "intarray", "outtarray",     "inbarray",
        "outbarray", "sysact",   "input",       "inlist",     "outlist",  "runout",        "punch",
        "punlcr",    "puspace",  "putext",      "fixp",       "absfixp",  "flop",          "carriage",
        "pusym",     "stopcode", "tapend",      "xeen",       "hand",     "inbasicsymbol", "outbasicsymbol",
        "charin",    "charout",  "readboolean",
    };

    if (strcmp(name, "inline") == 0 || strcmp(name, "pragma") == 0)
        return _("is GNU MARST's way to put C code into a program, which an interpreter cannot run");
    if (strcasecmp(name, "writeln") == 0 || strcasecmp(name, "readln") == 0)
        return _(
            "is not declared; it is Pascal's, and ALGOL 60 has outinteger, outreal, outstring, ininteger "
            "and inreal");
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        if (strcasecmp(name, foreign[i]) == 0)
            return _("is not declared; some ALGOL 60 systems supply it, but this interpreter does not have "
                     "it in this dialect");
    }
    return NULL;
}
