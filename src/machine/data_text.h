/* data_text.h: a value that has a DataType, in the words of the program's language. */
#ifndef MACHINE_DATA_TEXT_H
#define MACHINE_DATA_TEXT_H

#include "machine/data.h"

/* "?" if it is unassigned. A long array or record is cut short with "...". The text lives in the arena. */
const char *data_text(Arena *arena, const Machine *machine, const DataType *type, const Cell *cells);

const char *ordinal_text(Arena *arena, const SourceLanguage *language, const DataType *type, int64_t value);
/* The same before there is a machine. */
const char *data_constant_text(Arena *arena, const SourceLanguage *language, const DataType *type,
                               const Cell *cells);
/* The address that it holds, which is that of the block for a whole new variable. */
const char *pointer_text(Arena *arena, const Machine *machine, Pointer pointer);
/* The value in these cells of a variable or a result, whether it has a DataType or not. */
const char *variable_text(Arena *arena, const Machine *machine, const Symbol *symbol, const Cell *cells);

#endif
