/* line_editor.h: editing, history and completion at a terminal, by GNU readline.
 * Readline has one state for the whole process, and so has this module. */
#ifndef CLI_LINE_EDITOR_H
#define CLI_LINE_EDITOR_H

#include "repl/repl.h"

typedef enum {
    LOCALE_ASCII, /* "C", or a locale that is not installed */
    LOCALE_UTF8,
    LOCALE_LEGACY, /* such as zh_CN.GBK */
} LocaleKind;

/* The kind of locale that the environment asks for. */
LocaleKind locale_kind(void);

/* The REPL supplies the words for completion. `encoding` is that of --encoding, or NULL. */
void line_editor_open(Memory *memory, Repl *repl, const char *encoding);
/* Adds the bytes that were typed or pasted, and a line end, to `text`. */
LineStatus line_editor_read(const char *prompt, Text *text);
/* Adds an item in UTF-8 to the history. */
void line_editor_remember(const char *item);

#endif
