#include "cli/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/files.h"

/* In bytes. A file of twice KEPT is shortened to KEPT, so that reading it never delays the prompt. */
enum { KEPT = 256 << 10, LONGEST_ITEM = 64 << 10 };

static const char header[] = "# algol60 history, format 1\n";
static bool is_given_up;

static void give_up(const char *path, const char *reason)
{
    fprintf(stderr, _("algol60: warning: the history is not kept: %s: %s\n"), path, reason);
    is_given_up = true;
}

static const char *history_path(Arena *arena)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");

    if (state && state[0] == '/')
        return arena_format(arena, "%s/algol60/history", state);
    return home && *home ? arena_format(arena, "%s/.local/state/algol60/history", home) : NULL;
}

static void make_folders(Arena *arena, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(arena_copy(arena, path, (size_t)(slash - path)), 0700);
}

/* The last holder of the lock may have replaced the file with a shorter one. Then this tries again. */
static FILE *open_locked(const char *path)
{
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        struct stat status;

        if (descriptor < 0)
            return NULL;
        flock(descriptor, LOCK_EX);
        if (fstat(descriptor, &status) == 0 && status.st_nlink > 0)
            return fdopen(descriptor, "a+");
        close(descriptor);
    }
}

/* Returns the locked file, positioned at its first item; or NULL. */
static FILE *open_history(Arena *arena, const char *path)
{
    char first[sizeof header];

    if (!path || is_given_up)
        return NULL;
    make_folders(arena, path);

    FILE *file = open_locked(path);
    if (!file) {
        give_up(path, system_error_text(errno));
    } else if (!fgets(first, sizeof first, file)) {
        fputs(header, file);
        fflush(file);
    } else if (strcmp(first, header) != 0) {
        give_up(path, _("it is not in a format that this version knows"));
        fclose(file);
        return NULL;
    }
    return file;
}

static void add_items(Arena *arena, FILE *file, void (*add)(const char *item))
{
    Text item = {.arena = arena};

    for (int byte; (byte = getc_unlocked(file)) != EOF;) {
        if (byte == '\n') {
            if (item.length)
                add(text_chars(&item));
            text_truncate(&item, 0);
            continue;
        }
        if (byte == '\\' && (byte = getc_unlocked(file)) == 'n')
            byte = '\n';
        text_add_bytes(&item, &(char){(char)byte}, 1);
    }
}

void history_read(Memory *memory, void (*add)(const char *item))
{
    Arena arena = {.memory = memory};
    FILE *file = open_history(&arena, history_path(&arena));

    if (file) {
        add_items(&arena, file, add);
        fclose(file);
    }
    arena_clear(&arena);
}

static void cut_back(Arena *arena, const char *path, FILE *file)
{
    OutputFile shorter;
    int byte;

    if (fseek(file, -KEPT, SEEK_END) != 0 || !output_open(&shorter, arena, path))
        return;
    while ((byte = getc_unlocked(file)) != EOF && byte != '\n')
        continue;
    fputs(header, shorter.stream);
    while ((byte = getc_unlocked(file)) != EOF)
        putc_unlocked(byte, shorter.stream);
    output_commit(&shorter);
}

static void write_item(FILE *file, const char *item)
{
    /* If an earlier write stopped in the middle of a line, this item must still start a new line. */
    bool is_mid_line = fseek(file, -1, SEEK_END) == 0 && getc(file) != '\n';

    fseek(file, 0, SEEK_END);
    if (is_mid_line)
        putc('\n', file);
    for (; *item; item++) {
        if (*item == '\n' || *item == '\\')
            putc('\\', file);
        putc(*item == '\n' ? 'n' : *item, file);
    }
    putc('\n', file);
}

void history_append(Memory *memory, const char *item)
{
    Arena arena = {.memory = memory};
    const char *path = history_path(&arena);
    FILE *file = strlen(item) <= LONGEST_ITEM ? open_history(&arena, path) : NULL;

    if (file) {
        write_item(file, item);
        if (fflush(file) != 0)
            give_up(path, system_error_text(errno));
        else if (ftell(file) > 2L * KEPT)
            cut_back(&arena, path, file);
        fclose(file);
    }
    arena_clear(&arena);
}
