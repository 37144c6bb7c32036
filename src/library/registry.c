#include <string.h>
#include <strings.h>

#include "library/library.h"
#include "library/tables.h"

/* Shelf 0 holds what the dialect does differently. NULL past the last. */
static const Builtin *shelf_at(size_t index, Dialect dialect)
{
    static const Builtin none[] = {{0}};
    static const Builtin *const shelves[] = {
        none,           standard_procedures, marst_procedures, nase_procedures,
        jff_procedures, racket_procedures,   x1_procedures,    NULL};

    if (index == 0 && (dialect == DIALECT_X1 || dialect == DIALECT_NASE))
        return dialect == DIALECT_X1 ? x1_dialect : nase_dialect;
    return shelves[index];
}

static const Builtin *builtin_at(size_t index, Dialect dialect)
{
    const Builtin *builtin;

    for (size_t i = 0; (builtin = shelf_at(i, dialect)); i++) {
        for (; builtin->name; builtin++) {
            if (index-- == 0)
                return builtin;
        }
    }
    return NULL;
}

static const Builtin *builtin_find(const char *name, Dialect dialect)
{
    const Builtin *builtin, *in_other_case = NULL;

    for (size_t i = 0; (builtin = shelf_at(i, dialect)); i++) {
        for (; builtin->name; builtin++) {
            if (((builtin->name[0] ^ name[0]) & ~0x20) != 0 || strcasecmp(builtin->name, name) != 0)
                continue;
            if (strcmp(builtin->name, name) == 0)
                return builtin;
            in_other_case = in_other_case ? in_other_case : builtin;
        }
    }
    return in_other_case;
}

static const char *absence(const char *name)
{
    static const char *const foreign[] = {
        "inarray", "outarray", "inboolean", "outboolean", "intarray", "outtarray", "inbarray", "outbarray",
        "sysact",  "input",    "output",    "inlist",     "outlist",  "format",    "runout",   "punch",
        "punlcr",  "puspace",  "putext",    "fixp",       "absfixp",  "flop",      "carriage", "newpage",
        "resym",   "prsym",    "pusym",     "stopcode",   "tapend",   "xeen",      "hand",     "setrandom",
    };

    if (strcmp(name, "inline") == 0 || strcmp(name, "pragma") == 0)
        return "is GNU MARST's way to put C code into a program, which an interpreter cannot run";
    if (strcasecmp(name, "writeln") == 0 || strcasecmp(name, "readln") == 0)
        return "is not declared; it is Pascal's, and ALGOL 60 has outinteger, outreal, outstring, ininteger "
               "and inreal";
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        if (strcasecmp(name, foreign[i]) == 0)
            return "is not declared; it is a procedure of another ALGOL 60 system, which this one does not "
                   "have";
    }
    return NULL;
}

const Registry library_registry = {builtin_find, builtin_at, absence, &show_procedure};
