/* The line editor of the playground. The page edits each line and keeps the history, so little is left to do.
 */
#include "cli/line_editor.h"

#include <errno.h>

#include "cli/console.h"

LocaleKind locale_kind(void)
{
    return LOCALE_UTF8;
}

void line_editor_open(Memory *memory, Repl *repl, const char *encoding)
{
    (void)memory, (void)repl, (void)encoding;
}

LineStatus line_editor_read(const char *prompt, Text *text)
{
    Host console = console_host();

    console_fresh_line();
    fputs(prompt, stderr);
    for (char last = 0; last != '\n';) {
        errno = 0;

        int byte = console.read(console.context);
        if (byte == EOF)
            return errno == EINTR ? LINE_CANCELLED : LINE_NONE;
        last = (char)byte;
        text_add_bytes(text, &last, 1);
    }
    return LINE_TAKEN;
}

void line_editor_remember(const char *item)
{
    (void)item;
}
