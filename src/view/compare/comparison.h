/* comparison.h: the results of a comparison, as a table or as JSON. */
#ifndef VIEW_COMPARE_COMPARISON_H
#define VIEW_COMPARE_COMPARISON_H

#include "session/compare.h"

/* Each adds whole lines to `out`, and works in its arena. */
void comparison_table(Text *out, const Comparison *comparison);
/* The part of that table which lists the heaps, if fits or collectors are compared. */
void comparison_heap_table(Text *out, const Comparison *comparison);
void comparison_json(Text *out, const Comparison *comparison);

/* Whether no run printed anything. The final values are then the result. */
bool comparison_is_silent(const Comparison *comparison);
/* The index of the first run that has the same result as this one. */
size_t comparison_result_number(const Comparison *comparison, const ComparedRun *run);

#endif
