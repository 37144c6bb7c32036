/* page.h: one HTML file that holds the stepper, and a recording or the sheet of an exercise. */
#ifndef VIEW_PAGE_PAGE_H
#define VIEW_PAGE_PAGE_H

#include <jansson.h>
#include <stdio.h>

#include "base/text.h"

typedef enum { PAGE_OF_RECORDING, PAGE_OF_SHEET } PageKind;

/* The caller checks the stream for a failed write. */
void page_write(FILE *stream, PageKind kind, const json_t *data);
/* The sheet in a page that page_write has written, or NULL. The caller owns it. The page ends with a NUL. */
json_t *page_read_sheet(String page);

#endif
