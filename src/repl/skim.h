/* skim.h: what can be told of a text without checking it, or touching the names of a session. */
#ifndef REPL_SKIM_H
#define REPL_SKIM_H

#include "syntax/lexer.h"

/* Follows an entry line by line, each read once, to tell where it cannot end. The parser would have to read
 * all of it again for each line, and would give up at a mistake, leaving the rest to be run in pieces.
 * Start with (Skim){.heap = heap}. */
typedef struct {
    Memory *memory;
    Spelling spelling;
    bool knows_spelling;
    size_t lines;
    size_t depth, brackets; /* how many begins, and how many brackets, are open */
    TokenKind first, last;  /* TOKEN_END_OF_TEXT until there is one */
    char open[16];          /* the start of an unfinished comment or string */
} Skim;

void skim_line(Skim *skim, String line);
bool skim_needs_more(const Skim *skim);
/* Whether, in a text that was written as a whole, the entry goes on with this line although it could end. */
bool skim_goes_on(const Skim *skim, String line);

/* Whether a file is a program, or procedures alone, as opposed to entries.
 * It parses, so it belongs on the machine's stack. */
bool skim_is_program(Memory *memory, String text);

typedef struct {
    bool assigns;       /* it has an assignment */
    bool assigns_early; /* it may change a variable, or take input, before its last step */
} Effects;

/* `declared` tells which names are procedures. */
Effects skim_effects(Memory *memory, Names *declared, String entry);

#endif
