/* entry_scanner.h: follows the tokens of an entry line by line, to tell where the entry cannot end.
 * The parser cannot do this job. It would read the whole entry again for each line. It would also give up at
 * the first mistake, and the remaining lines would then run as separate entries. */
#ifndef REPL_ENTRY_SCANNER_H
#define REPL_ENTRY_SCANNER_H

#include "lang/algol/syntax/lexer.h"

/* Start with (EntryScanner){.memory = memory}. */
typedef struct {
    Memory *memory;
    Spelling spelling;
    bool knows_spelling;
    size_t lines;
    size_t depth, brackets; /* how many begins, and how many brackets, are open */
    TokenKind first, last;  /* TOKEN_END_OF_TEXT until there is a token */
    char open[16];          /* the start of an unfinished comment or string */
} EntryScanner;

void scanner_add_line(EntryScanner *scanner, String line);
bool scanner_needs_more(const EntryScanner *scanner);
/* For a file or a paste: whether this line continues the entry, although the entry could end before it. */
bool scanner_continues_with(const EntryScanner *scanner, String line);

/* Whether a file is a program or holds only procedures. If it is not, it holds entries.
 * This function parses, so it must run on the machine's stack. */
bool text_is_program(Memory *memory, String text);

#endif
