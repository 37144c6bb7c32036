/* page.h: one HTML file that holds the stepper and a recording. */
#ifndef VIEW_PAGE_PAGE_H
#define VIEW_PAGE_PAGE_H

#include <jansson.h>
#include <stdio.h>

/* The caller checks the stream for a failed write. */
void page_write(FILE *stream, const json_t *recording);

#endif
