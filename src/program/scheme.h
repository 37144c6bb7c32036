/* scheme.h: a storage scheme says which parts an activation record has, and in which order.
 * It is only data. layout.c turns it into offsets, and eval/reach.c into a way of reaching a name.
 * algol60-schemes(7) describes each part. */
#ifndef PROGRAM_SCHEME_H
#define PROGRAM_SCHEME_H

#include "base/text.h"
#include "program/storage.h"

typedef enum {
    PART_TOP,
    PART_OLD_SP, /* the control link */
    PART_RETURN,
    PART_GLOBAL_DISPLAY,
    PART_OLD_TOP,
    PART_STATE,           /* the saved machine state */
    PART_PARAMETER_COUNT, /* of the parameters */
    PART_FORMALS,
    PART_DISPLAY,
    PART_ACCESS,
    PART_SAVED_DISPLAY,
    PART_SEARCH_LINK, /* no list names it: dynamic scope adds it after the last link */
    PART_RESULT,
    PART_LOCALS,
    PART_TEMPORARIES,
} RecordPart;

enum { RECORD_PARTS = PART_TEMPORARIES + 1 };

enum { LABEL_SIZE = 40 };

/* A record as one book has it. A name that is empty means the usual one. */
typedef struct {
    RecordPart items[RECORD_PARTS]; /* from the lowest address upward */
    size_t count;
    size_t below_sp;                   /* how many of them lie before the cell that SP points to */
    const struct Sequences *sequences; /* see steps.h; NULL for the usual ones */
    char labels[RECORD_PARTS][LABEL_SIZE];
    char sp_name[LABEL_SIZE], top_name[LABEL_SIZE];
} PartList;

/* All zero is the default scheme. */
typedef struct {
    PartList record;         /* empty for the default record */
    bool blocks_are_records; /* an inner block is a procedure without parameters */
    StorageKind storage;     /* permanent records have their own parts, and hold all their blocks */
    bool has_shallow_access; /* under dynamic scope; see machine/shallow_access.h */
    unsigned first_level;    /* the number that views give to the program's level: 0 or 1 */
} Scheme;

/* How code finds the record of a procedure that encloses it. */
typedef enum {
    REACH_DISPLAY,      /* in the display of its own record */
    REACH_ACCESS_LINKS, /* along the static chain */
    REACH_ONE_DISPLAY,  /* in the one display of the machine */
    REACH_PROGRAM_ONLY, /* it finds only the program's record */
    REACH_FIXED,        /* at an address that is known before the run */
} Reach;

static inline const StorageRules *scheme_storage(const Scheme *scheme)
{
    return storage_rules(scheme->storage);
}

/* Whether an inner block really gets a record of its own. */
bool scheme_gives_blocks_records(const Scheme *scheme);
/* The parts that the records really have under this scheme. */
const PartList *scheme_parts(const Scheme *scheme);
bool scheme_has(const Scheme *scheme, RecordPart part);
Reach scheme_reach(const Scheme *scheme);
bool schemes_are_equal(const Scheme *a, const Scheme *b);
bool scheme_is_default(const Scheme *scheme);

/* Reads the name of a record, or a list of parts with commas between them.
 * Returns NULL, or a sentence in the arena that says what is wrong. */
const char *scheme_read_record(Arena *arena, const char *text, PartList *record);
/* The names of the records that have one. NULL after the last. */
const char *scheme_known_record(size_t index);
/* The name of the scheme's record, or else its list of parts. */
const char *scheme_record_name(Arena *arena, const Scheme *scheme);
/* The text, with the scheme's own names in place of the words SP and TOP. */
FORMAT_LIKE(3) const char *with_register_names(Arena *arena, const Scheme *scheme, const char *text);
/* As a list spells it: "old-sp". */
const char *part_name(RecordPart part);
/* Whether the part links its record to another record, or to the code of the caller. */
bool part_is_link(RecordPart part);

#endif
