/* bytes.h: the parts of each view that read a memory of bytes. The shared views call these, and do the rest.
 */
#ifndef VIEW_BYTES_BYTES_H
#define VIEW_BYTES_BYTES_H

#include <jansson.h>

#include "view/stack/layout_rows.h"
#include "view/trace/narration.h"

static inline bool event_has_bytes(const Event *event)
{
    return event->origin->point->scope->procedure->model != NULL;
}

/* snapshot.c */

/* Fills a snapshot that has only its style, its file and its line. */
void snapshot_of_bytes(Arena *arena, Snapshot *snapshot, const Machine *machine, const ProgramPoint *point,
                       Cell *sp);

/* json.c */

/* Adds the fields that tell what the memory holds. */
json_t *with_byte_memory(json_t *object, const Snapshot *snapshot);

/* layout.c; see layout_rows.h */

LayoutTable layout_of_frame(Arena *arena, const Procedure *procedure, const SnapshotStyle *style);
LayoutTable layout_of_byte_record(Arena *arena, const DataType *type, const SnapshotStyle *style);
Rows layout_of_byte_statics(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style);

/* narration.c */

/* NULL if the shared words serve for the event, as they do in every other kind of memory. */
const char *narrate_in_bytes(const Narrator *narrator, const Event *event);
/* How a call has bound its formal, for the trace. */
const char *narrate_byte_binding(Arena *arena, const Event *call, size_t index);

#endif
