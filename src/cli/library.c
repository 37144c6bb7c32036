#include "cli/library.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"

typedef VECTOR(LibraryFile) FileList;

/* A file that cannot be read is left out, so that it harms only the programs that need it. */
static void add_file(Arena *arena, FileList *files, const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > SOURCE_LIMIT)
        return;

    char *bytes = NEW_ARRAY(arena, char, (size_t)status.st_size + 1);
    FILE *stream = fopen(path, "r");
    if (!stream)
        return;

    size_t length = fread(bytes, 1, (size_t)status.st_size, stream);
    fclose(stream);
    PUSH(arena, *files, (LibraryFile){path, {bytes, length}});
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

bool library_read(Arena *arena, Options *options)
{
    FileList files = {0};

    for (size_t i = 0; i < options->libraries.count; i++) {
        const char *folder = options->libraries.items[i];
        struct dirent **entries;
        int count = scandir(folder, &entries, is_visible, alphasort);

        if (count < 0) {
            complain("--library: cannot read the folder %s: %s", folder, system_error_text(errno));
            return false;
        }
        for (int j = 0; j < count; j++) {
            add_file(arena, &files, arena_format(arena, "%s/%s", folder, entries[j]->d_name));
            free(entries[j]);
        }
        free(entries);
    }
    options->settings.library = (LibraryFiles){files.items, files.count};
    return true;
}
