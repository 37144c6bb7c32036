/* image_parts.h: what the files that write and read an image share. */
#ifndef REPL_IMAGE_PARTS_H
#define REPL_IMAGE_PARTS_H

#include "base/words.h"
#include "machine/map.h"
#include "repl/image.h"

/* A line without its first word, which tells its kind. */
typedef struct {
    const char *kind;
    WordReader words;
} ImageLine;

/* The names of variables in an image: "i", "f.count" for a variable of f, and "i#2" for the second "i". */
typedef struct {
    Names names;
    VECTOR(size_t) counts;      /* by the id of a name */
    VECTOR(const char *) by_id; /* of a symbol; NULL for all but the variables that outlive a run */
} VariableKeys;

struct Image {
    Arena *arena;
    Session *session;
    Machine *machine;
    bool is_partial;
    size_t first_line;
    VECTOR(ImageLine) lines;
    ProgramPoint prompt; /* while the values are restored */

    Names variable_names;
    VECTOR(size_t) variable_lines; /* by the id of such a name: an index in `lines` */
    VariableKeys keys;

    size_t earlier_classes; /* those that the session had already */
    Names labels;           /* "@12" and the like */
    VECTOR(size_t) holds;   /* by the id of a label: the hold that has its reference */
};

/* image_values.c */

/* " [1:10] [0:3]" */
void image_write_bounds(Text *out, const Cell *dope);
/* Fills in all but the address of the elements. */
void image_read_bounds(WordReader *words, Cell *dope, size_t rank);
/* The values of a variable or of the elements of an array, given its first cell and a map that has them. */
void image_write_values(Text *out, const Machine *machine, const CellRanges *map, const Symbol *symbol,
                        const Cell *cell);
void image_read_values(Image *image, WordReader *words, const CellRanges *map, const Symbol *symbol,
                       const Cell *cell);
/* Adds a blank and the word for a reference. */
void image_write_reference(Text *out, const Heap *heap, Reference reference);

/* image_heap.c */

void image_write_heap(Text *out, const Machine *machine);
void image_restore_heap(Image *image);
/* The reference that the word stands for. */
Reference image_reference(Image *image, const char *word);

#endif
