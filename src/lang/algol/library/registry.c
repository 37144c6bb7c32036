/* The dialects, and what a name or a channel means in each. */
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

static const DialectRules *rules_of(unsigned dialect)
{
    return dialects[dialect_without_guests(dialect)];
}

static bool has_guest(unsigned dialect, Dialect guest)
{
    return dialect_with_guest(dialect, guest) == dialect;
}

static unsigned dialect_of_call(const Call *call)
{
    return call_origin(call)->point->scope->procedure->dialect;
}

const DialectRules *call_dialect(const Call *call)
{
    return rules_of(dialect_of_call(call));
}

const Symbols *dialect_symbols(unsigned dialect)
{
    return rules_of(dialect)->symbols;
}

bool dialect_has_style(unsigned dialect, Spelling spelling)
{
    const DialectRules *rules = rules_of(dialect);

    return (rules->styles | (rules->symbols ? rules->symbols->styles : 0)) >> spelling.style & 1;
}

Dialect dialect_of_keywords(Spelling spelling)
{
    for (Dialect dialect = DIALECT_MARST; spelling.dialect && dialect < DIALECT_COUNT; dialect++) {
        if (dialect_symbols(dialect) == spelling.dialect)
            return dialect;
    }
    return DIALECT_MARST;
}

static bool is_among_channels(int64_t channel, const int64_t aliases[MOST_ALIASES])
{
    return channel != 0 && (channel == aliases[0] || channel == aliases[1]);
}

/* A guest cannot give a new meaning to a channel that exists anyway. */
static bool is_standard_channel(unsigned dialect, int64_t channel, bool is_input)
{
    for (Dialect guest = DIALECT_MARST; channel >= CHANNEL_COUNT && guest < DIALECT_COUNT; guest++) {
        if (has_guest(dialect, guest) && is_standard_channel(guest, channel, is_input))
            return true;
    }
    return is_among_channels(channel, is_input ? rules_of(dialect)->inputs : rules_of(dialect)->outputs);
}

int64_t input_channel(const Call *call, int64_t channel)
{
    return is_standard_channel(dialect_of_call(call), channel, true) ? CHANNEL_INPUT : channel;
}

int64_t output_channel(const Call *call, int64_t channel)
{
    return is_standard_channel(dialect_of_call(call), channel, false) ? CHANNEL_OUTPUT : channel;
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
        const Builtin *builtin = i ? common_tables[i - 1] : rules_of(dialect)->procedures;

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
    const Builtin *found = find_in_table(rules_of(dialect)->procedures, name);

    if (found)
        return found;
    for (size_t i = 0; i < COUNT_OF(common_tables); i++) {
        const Builtin *builtin = find_in_table(common_tables[i], name);

        if (builtin && strcmp(builtin->name, name) == 0)
            return builtin;
        found = found ? found : builtin;
    }
    for (Dialect guest = DIALECT_MARST; !found && guest < DIALECT_COUNT; guest++)
        found = has_guest(dialect, guest) ? find_in_table(dialects[guest]->procedures, name) : NULL;
    return found;
}

static bool is_listed(const char *name, const char *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(name, list[i]) == 0)
            return true;
    }
    return false;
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
    static const char *const simula[] = {
        "outtext", "outint",  "outfix",   "outfrac", "outimage", "breakoutimage", "inint",   "infrac",
        "intext",  "inimage", "lastitem", "endfile", "sysin",    "sysout",        "randint", "negexp",
    };

    if (strcmp(name, "inline") == 0 || strcmp(name, "pragma") == 0)
        return _("is GNU MARST's way to put C code into a program, which an interpreter cannot run");
    if (strcasecmp(name, "writeln") == 0 || strcasecmp(name, "readln") == 0)
        return _(
            "is not declared; it is Pascal's, and ALGOL 60 has outinteger, outreal, outstring, ininteger "
            "and inreal");
    if (is_listed(name, foreign, COUNT_OF(foreign)))
        return _("is not declared; some ALGOL 60 systems supply it, but this interpreter does not have "
                 "it in this dialect");
    if (is_listed(name, simula, COUNT_OF(simula)))
        return _("belongs to the library of Simula, which this interpreter does not have; ALGOL 60 has "
                 "outinteger, outreal, outstring, ininteger and inreal");
    return NULL;
}
