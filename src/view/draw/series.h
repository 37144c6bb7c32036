/* series.h: an observer that takes a picture of the stack at each place that the user has named (--stack-at).
 * It hands every finished picture to its host, and writes nothing itself. */
#ifndef VIEW_DRAW_SERIES_H
#define VIEW_DRAW_SERIES_H

#include "debug/location.h"
#include "view/style.h"

typedef struct {
    SnapshotStyle style;
    Format format;
    const char *variant;  /* it names the run in a comparison, and is otherwise NULL */
    size_t most_pictures; /* 0 if only their size limits them */
    bool is_narrow;       /* a text is to stand beside others, so its heading takes several lines */
    bool stops; /* the run ends after its last picture. A place without a count is then drawn once. */
    /* The first picture has the number 1. The text is valid only during the call, which may throw. */
    void (*deliver)(void *context, const Event *event, size_t number, String picture);
    void *context;
} SeriesRequest;

typedef struct {
    Location location;
    size_t skipped; /* arrivals that a limit kept from being drawn */
} SeriesPlace;

typedef struct {
    Observer observer;
    SeriesRequest request;
    Arena *arena;
    VECTOR(SeriesPlace) places;
    size_t count;  /* of the pictures so far */
    size_t effort; /* their bytes, and the records and ranges that were visited for them */
} PictureSeries;

/* After this much effort, only a place that has a count is drawn. */
enum { SERIES_EFFORT_LIMIT = 64 << 20 };

/* The arena must use the memory of the session that runs the program. */
PictureSeries *series_new(Arena *arena, SeriesRequest request);
/* Returns NULL, or a sentence that says why the program has no such place. */
const char *series_add_place(PictureSeries *series, const char *text, const CompiledUnit *compiled);
/* Call it after the run. Returns NULL, or a sentence on the pictures of this place that are missing. */
const char *series_missing(const PictureSeries *series, const SeriesPlace *place);

#endif
