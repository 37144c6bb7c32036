/* row_log.h: the picture of the memory at every step. Each step holds only what it changed.
 * row_log.js reads the log, and describes its fields. */
#ifndef VIEW_PAGE_ROW_LOG_H
#define VIEW_PAGE_ROW_LOG_H

#include "view/page/value_table.h"
#include "view/stack/picture.h"

typedef struct {
    json_t *steps;
    ValueTable notes, looks, rows;
    PictureRows last; /* the picture of the last step */
    size_t steps_size;
} RowLog;

typedef VECTOR(AddressRange) AddressRanges;

/* Adds an empty log to `owner` under this key. The log's own data lives in the arena. */
RowLog row_log_new(Arena *arena, json_t *owner, const char *key);
/* `named` has the cells that the step's sentences name. `folded` has the rows of new cells that the picture
 * hides in folds. The rows of the picture must stay valid until the next step has been added. */
void row_log_add(RowLog *log, Arena *scratch, PictureRows picture, AddressRanges named, PictureRows folded);
bool is_same_row(const PictureRow *a, const PictureRow *b);
/* The length of the log as JSON text. */
size_t row_log_size(const RowLog *log);

#endif
