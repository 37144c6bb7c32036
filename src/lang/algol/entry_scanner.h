/* entry_scanner.h: follows the tokens of an entry line by line, to tell where the entry cannot end.
 * The parser cannot do this job. It would read the whole entry again for each line. It would also give up at
 * the first mistake, and the remaining lines would then run as separate entries. */
#ifndef ALGOL_ENTRY_SCANNER_H
#define ALGOL_ENTRY_SCANNER_H

#include "program/source_language.h"

/* PromptRules says what these do. */
EntryScanner *scanner_new(Arena *arena);
void scanner_add_line(EntryScanner *scanner, String line);
bool scanner_needs_more(const EntryScanner *scanner);
bool scanner_continues_with(const EntryScanner *scanner, String line);
bool scanner_starts_with_else(const EntryScanner *scanner);
bool text_is_program(Memory *memory, String text);

#endif
