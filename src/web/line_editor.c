/* The line editor of the playground. The page edits each line and keeps the history, so little is left to do.
 */
#include "cli/line_editor.h"

#include <errno.h>

#include "cli/console.h"
#include "cli/editor.h"
#include "web/answers.h"

/* Whether the line that was read last came together with the next one. worker/process.js supplies this. */
bool engine_paste_goes_on(void);

static struct {
    Repl *repl;
    Arena arena;
    Text words; /* for completion */
} editor;

LocaleKind locale_kind(void)
{
    return LOCALE_UTF8;
}

void line_editor_open(Memory *memory, Repl *repl, const char *encoding)
{
    (void)encoding;
    editor.repl = repl;
    editor.arena.memory = memory;
    editor.words.arena = &editor.arena;
}

/* As at a terminal, the lines of a paste come together. So the prompt sees that `else` continues an entry. */
LineStatus line_editor_read(const char *prompt, Text *text)
{
    console_fresh_line();
    fputs(prompt, stderr);
    for (char last = 0; last != '\n' || engine_paste_goes_on();) {
        errno = 0;

        int byte = getchar();
        if (byte == EOF) {
            bool is_cancelled = errno == EINTR;

            clearerr(stdin);
            console_take_interrupt();
            fputs(is_cancelled ? "^C" : "\n", stderr);
            return is_cancelled ? LINE_CANCELLED : LINE_NONE;
        }
        last = (char)byte;
        text_add_bytes(text, &last, 1);
    }
    return LINE_TAKEN;
}

void line_editor_remember(const char *item)
{
    (void)item;
}

const char *web_complete(const char *before)
{
    if (!editor.repl)
        return "";
    text_truncate(&editor.words, 0);
    return repl_complete(editor.repl, string_of(before), &editor.words) ? text_chars(&editor.words) : NULL;
}

/* A browser cannot start another program. */
static bool refuse_to_edit(void)
{
    complain("the playground has no other editor. The up arrow brings back your last entry, and Shift+Enter "
             "starts a new line in it");
    return false;
}

bool editor_edit_file(Arena *arena, const char *path)
{
    (void)arena, (void)path;
    return refuse_to_edit();
}

bool editor_edit_text(Arena *arena, String *text)
{
    (void)arena, (void)text;
    return refuse_to_edit();
}
