/* rows.h: turns the values in a memory of bytes into the rows of a picture.
 *
 * A picture has the high addresses at the top, as the books do, so that the stack grows down the page. Each
 * list of rows is made from its lowest address upward, and is then turned over. */
#ifndef VIEW_BYTES_ROWS_H
#define VIEW_BYTES_ROWS_H

#include "machine/bytes/parts.h"
#include "view/stack/snapshot.h"

typedef VECTOR(BytePointer) BytePointers;

typedef struct {
    Arena *arena;
    const SnapshotStyle *style;
    const ByteMemory *memory;
    User user;
    BytePointers pointers; /* those in the rows so far */
    BytePointers dangling; /* what these lead to is drawn too, although it is dead */
    size_t made;

    /* Of the list in hand. */
    Rows rows;
    const ByteFrame *frame; /* offsets count from its fp; NULL outside the stack */
} ByteRows;

/* A row for these bytes, with no texts. */
Row byte_row(Role role, Address address, uint32_t size);
/* Adds the row, unless the style leaves it out. It gets its offset and its size as a detail. */
void add_byte_row(ByteRows *maker, Row row);
/* One row for each part of a value. `like` gives the role, the name, and the note of the first part. */
void add_value_rows(ByteRows *maker, Row like, const DataType *type, Address address);
/* Bytes that hold nothing. A few are padding. */
void add_idle_row(ByteRows *maker, Address address, uint32_t size, bool is_padding);
void add_fold_row(ByteRows *maker, Role role, const char *name, Address address, uint32_t size);
/* Makes the row an arrow to the address. */
void point_row_at(const ByteRows *maker, Row *row, PointerKind kind, uint64_t address);
/* The same for a pointer of the program, which may dangle. The type of its target may be NULL. */
void follow_pointer(ByteRows *maker, Row *row, BytePointer pointer, const DataType *target);
/* Ends the list in hand, and gives it with its highest address first. */
Rows take_byte_rows(ByteRows *maker);

bool keeps_bytes(const SnapshotStyle *style, Address address, uint32_t size);
/* "4 bytes" */
const char *caption_bytes(Arena *arena, uint64_t count, const Language *language);

#endif
