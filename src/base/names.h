/* names.h: one copy of each distinct string, so that names compare by address and index tables. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/text.h"

/* What the program declares with a name, anywhere. The meaning of a few words depends on it. */
typedef enum { NAME_DECLARED = 1, NAME_CALLABLE = 2, NAME_CLASS = 4 } NameFlag;

typedef struct Name {
    const char *text;
    size_t length;
    uint32_t id; /* 0, 1, 2 … in order of arrival */
    uint32_t hash;
    unsigned flags;
} Name;

typedef struct {
    Name *name;
    unsigned old_flags;
} NameChange;

/* An empty table is (Names){.arena = arena}. Names live as long as that arena. */
typedef struct {
    Arena *arena;
    Name **slots;
    size_t count, capacity;
    VECTOR(NameChange) changes;
} Names;

Name *names_intern(Names *names, String text);
/* For a language in which the case of letters does not matter. The name keeps its spelling, so that views can
 * show it. All the spellings of one word have the same id, so compare such names by that. */
Name *names_intern_any_case(Names *names, String text);
void names_flag(Names *names, Name *name, unsigned flags);
/* Takes back every names_flag since changes.count was `mark`. */
void names_undo(Names *names, size_t mark);

/* Finds the nearest of some candidates, for "did you mean". Start with (Nearest){.wanted = …}. */
typedef struct {
    const char *wanted, *best;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate);

#endif
