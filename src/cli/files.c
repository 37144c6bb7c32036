#include "cli/files.h"

#include <errno.h>
#include <iconv.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/signals.h"
#include "repl/journal.h"

/* Reading stops just past the limit. The session then reports that the text is too long.
 * A saved session has no limit, because its arrays may be as large as the memory. */
static bool read_all(FILE *stream, Text *text)
{
    char block[1 << 16];

    for (size_t count; (text->length <= SOURCE_LIMIT || journal_is_saved(text_string(text))) &&
                       (count = fread(block, 1, sizeof block, stream)) > 0;)
        text_add_bytes(text, block, count);
    return !ferror(stream);
}

static const char *iconv_name(const char *encoding)
{
    return strcasecmp(encoding, "Latin-1") == 0 ? "ISO-8859-1" : encoding;
}

Conversion convert_text(Text *out, String text, const char *from, const char *to)
{
    iconv_t converter = iconv_open(iconv_name(to), iconv_name(from));
    char *next = (char *)text.bytes;
    size_t left = text.length;

    if ((intptr_t)converter == -1)
        return CONVERSION_UNKNOWN;
    /* The last round has no input. It fetches the letter that some encodings keep back for an accent. */
    for (bool is_last = false, is_bad = false; !is_last;) {
        char block[4096], *end = block;
        size_t room = sizeof block;

        is_last = !left || is_bad;
        is_bad = iconv(converter, is_last ? NULL : &next, &left, &end, &room) == (size_t)-1 && errno != E2BIG;
        text_add_bytes(out, block, (size_t)(end - block));
    }
    iconv_close(converter);
    return left ? CONVERSION_STOPPED : CONVERSION_DONE;
}

static bool decode_input(Arena *arena, const char *encoding, Input *input)
{
    Text decoded = {.arena = arena};
    Conversion conversion = convert_text(&decoded, input->text, encoding, "UTF-8");

    input->text = text_string(&decoded);
    if (conversion == CONVERSION_UNKNOWN)
        complain("--encoding: this system does not know '%s'; 'iconv -l' lists those it does", encoding);
    if (conversion == CONVERSION_STOPPED) {
        const Source *source = source_new(arena, input->name, input->text);
        Span end = {source, (uint32_t)source->text.length, (uint32_t)source->text.length};

        fprintf(stderr, _("%s:%zu:%zu: error: the text here is not %s; is --encoding right?\n"), input->name,
                span_line(end), span_column(end), encoding);
    }
    return conversion == CONVERSION_DONE;
}

bool read_source(Arena *arena, const char *path, const char *encoding, Input *input)
{
    bool is_standard = strcmp(path, "-") == 0;
    FILE *stream = is_standard ? stdin : fopen(path, "r");
    Text text = {.arena = arena};
    bool is_read = stream && read_all(stream, &text);

    if (!is_read)
        complain("%s: cannot read it: %s", path, system_error_text(errno));
    if (stream && !is_standard)
        fclose(stream);
    *input = (Input){.name = is_standard ? "<stdin>" : path, .text = text_string(&text)};
    if (!is_read || !encoding || text.length > SOURCE_LIMIT || journal_is_saved(input->text))
        return is_read;
    return decode_input(arena, encoding, input);
}

static bool fail(OutputFile *file)
{
    complain("%s: cannot write it: %s", file->path, system_error_text(errno));
    output_abandon(file);
    return false;
}

static mode_t usual_mode(void)
{
    mode_t mask = umask(0);

    umask(mask);
    return 0666 & ~mask;
}

/* The descriptor of standard output or error, if the shell has sent it to this file; otherwise -1. */
static int standard_descriptor_of(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat stream;

        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev && stream.st_ino == file->st_ino)
            return descriptor;
    }
    return -1;
}

static bool adopt(OutputFile *file, int descriptor)
{
    file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file->stream && descriptor >= 0)
        close(descriptor);
    return file->stream || fail(file);
}

bool output_open(OutputFile *file, Arena *arena, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    char resolved[PATH_MAX];

    *file = (OutputFile){.path = path, .replaces_text = exists && status.st_size > 0};
    if (exists && !S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "w");
        return file->stream || fail(file);
    }

    /* The file behind /dev/stdout must not be replaced, because it also receives the program's output. */
    int standard = exists ? standard_descriptor_of(&status) : -1;
    if (standard >= 0)
        return adopt(file, dup(standard));
    if (exists && (access(path, W_OK) != 0 || !realpath(path, resolved)))
        return fail(file);
    file->target = arena_format(arena, "%s", exists ? resolved : path);

    char *draft = (char *)arena_format(arena, "%s.XXXXXX", file->target);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return fail(file);
    file->draft = draft;
    signals_add_draft(draft);
    fchmod(descriptor, exists ? status.st_mode & 0777 : usual_mode());
    return adopt(file, descriptor);
}

bool output_commit(OutputFile *file)
{
    FILE *stream = file->stream;

    if (fflush(stream) != 0 || ferror(stream))
        return fail(file);
    if (file->draft && ftell(stream) == 0 && file->replaces_text) {
        console_note("there is nothing to write, so %s stays as it was", file->path);
        output_abandon(file);
        return true;
    }
    file->stream = NULL;
    if (fclose(stream) != 0 || (file->draft && rename(file->draft, file->target) != 0))
        return fail(file);
    signals_forget_draft(file->draft);
    file->draft = NULL;
    return true;
}

void output_abandon(OutputFile *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->draft)
        unlink(file->draft);
    signals_forget_draft(file->draft);
    file->stream = NULL;
    file->draft = NULL;
}
