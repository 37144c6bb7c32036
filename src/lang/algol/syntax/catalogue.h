/* catalogue.h: finds a procedure by name or by number in the files of a library.
 *
 * A library has hundreds of files, and a program needs few of them. So the catalogue reads only the heading
 * of a unit ("code 34010; real procedure VECVEC"), and parses the file when the checker asks for the body. */
#ifndef ALGOL_SYNTAX_CATALOGUE_H
#define ALGOL_SYNTAX_CATALOGUE_H

#include "base/diag.h"
#include "lang/algol/syntax/spelling.h"
#include "lang/algol/syntax/tree.h"

typedef struct {
    Name *name;
    int64_t number; /* 0 if it has none */
    struct CatalogueFile *file;
} CatalogueEntry;

/* Everything lives in the arena. */
typedef struct {
    Arena *arena;
    Names *names;
    LibraryFiles files;
    bool is_indexed;
    VECTOR(CatalogueEntry) entries;
} Catalogue;

/* The catalogue of the session. */
Catalogue *catalogue_of(Lasting *lasting);

/* These return NULL if the library has no such procedure. */
const CatalogueEntry *catalogue_find_name(Catalogue *catalogue, const Name *name, bool in_any_case);
const CatalogueEntry *catalogue_find_number(Catalogue *catalogue, int64_t number);

Spelling catalogue_spelling(const CatalogueEntry *entry);
/* Returns the declaration. It is NULL if its file has a syntax error. `diags` gets the messages for the file.
 */
const Decl *catalogue_parse(Catalogue *catalogue, const CatalogueEntry *entry, const Diags **diags);

#endif
