/* data_text.h: a value that has a DataType, in the words of the program's language. */
#ifndef MACHINE_DATA_TEXT_H
#define MACHINE_DATA_TEXT_H

#include "machine/data.h"

/* "?" if it is unassigned. A long array or record is cut short with "...". The text lives in the arena. */
const char *data_text(Arena *arena, const Machine *machine, const DataType *type, const Cell *cells);

#endif
