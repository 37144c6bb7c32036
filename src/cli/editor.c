#include "cli/editor.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/files.h"
#include "cli/signals.h"

extern char **environ;

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);

    return value && *value ? value : otherwise;
}

/* The variable may hold options too, so a shell reads it. The path is a separate argument of that shell, so
 * the shell never reads the path as code. */
bool editor_edit_file(Arena *arena, const char *path)
{
    const char *script = arena_format(arena, "%s \"$1\"", variable_or("VISUAL", variable_or("EDITOR", "vi")));
    const char *words[] = {"sh", "-c", script, "sh", path, NULL};
    int status = -1;
    pid_t child;

    console_fresh_line();
    if (posix_spawn(&child, "/bin/sh", NULL, NULL, (char *const *)words, environ) == 0) {
        while (waitpid(child, &status, 0) < 0 && errno == EINTR)
            continue;
    }
    console_take_interrupt();
    if (status != 0)
        complain("the editor failed, so nothing is run; $VISUAL or $EDITOR names the one to use");
    return status == 0;
}

bool editor_edit_text(Arena *arena, String *text)
{
    char *path = (char *)arena_format(arena, "%s/algol60-XXXXXX.alg", variable_or("TMPDIR", "/tmp"));
    int descriptor = mkstemps(path, (int)strlen(".alg"));
    bool is_written = descriptor >= 0 && dprintf(descriptor, "%.*s%s", (int)text->length, text->bytes,
                                                 text->length ? "\n" : "") >= 0;
    Input edited;

    if (!is_written)
        complain("%s: cannot write it: %s", path, system_error_text(errno));
    if (descriptor < 0)
        return false;
    close(descriptor);
    signals_add_draft(path);

    bool is_edited = is_written && editor_edit_file(arena, path) && read_source(arena, path, NULL, &edited);
    unlink(path);
    signals_forget_draft(path);
    if (is_edited)
        *text = edited.text;
    return is_edited;
}
