/* page.h: the self-contained page that steps through recorded runs. */
#ifndef VIEW_PAGE_PAGE_H
#define VIEW_PAGE_PAGE_H

#include "view/page/recorder.h"

typedef VECTOR(String) Recordings;

/* Writes the page, with the runs side by side. It works in the arena; the caller checks the stream. */
void page_write(FILE *stream, Arena *arena, Sources sources, SnapshotStyle style, Recordings runs);

#endif
