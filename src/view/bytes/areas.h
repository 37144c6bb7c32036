/* areas.h: the rows of each area of a memory of bytes. */
#ifndef VIEW_BYTES_AREAS_H
#define VIEW_BYTES_AREAS_H

#include "machine/bytes/leaks.h"
#include "view/bytes/rows.h"

/* frames.c */

/* `caller` is the name of the frame that its control link leads to. */
Rows rows_of_frame(ByteRows *maker, LiveFrame live, const char *caller);
/* As far as it lies below `sp`. */
Rows rows_of_dead_frame(ByteRows *maker, const DeadFrame *dead, Address sp);

/* areas.c */

/* Adds the heap, the statics, the literals and the code, as pieces. Call it after the stack has its rows. */
void add_low_areas(ByteRows *maker, Arena *scratch, Snapshot *snapshot, LiveFrames frames);

#endif
