/* cases.h: runs each row of a folder's cases.tsv: a program, its options, its exit status (or several, as in
 * 1|2) and its output as a JSON string. An output of - is not compared, and ~ before it allows a small error
 * in each number. A program without a suffix has ".alg". NAME.in is its input, if that file exists. */
#ifndef SUPPORT_CASES_H
#define SUPPORT_CASES_H

#include <stddef.h>

/* Returns the number of rows, also if only a sample of them runs (see sweep.h). */
size_t run_cases(const char *folder, const char *more_options);

#endif
