#include "cli/pictures.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "cli/files.h"
#include "machine/fault.h"
#include "view/draw/series.h"
#include "view/draw/svg.h"
#include "view/stack/layout_view.h"

enum { MOST_FILES = 100 };

/* An SVG file holds one picture. So -o x.svg gets the first picture of a run. If the run has more, all of
 * them also go to x-1.svg, x-2.svg and so on. */
struct Pictures {
    PictureSeries *series;
    FILE *stream;
    const char *stem, *suffix; /* of the numbered files; NULL if there can be none */
    String first;              /* it gets a numbered file only when a second picture comes */
    size_t files;              /* the numbered files so far */
};

static const char *numbered_path(const Pictures *pictures, size_t number)
{
    return arena_format(pictures->series->arena, "%s-%zu%s", pictures->stem, number, pictures->suffix);
}

static void write_numbered(Pictures *pictures, const Event *event, String picture)
{
    const char *path = numbered_path(pictures, pictures->files + 1);
    OutputFile file;
    bool is_open = output_open(&file, pictures->series->arena, path);

    if (is_open)
        fwrite(picture.bytes, 1, picture.length, file.stream);
    if (!is_open || !output_commit(&file))
        fault(event->origin, event->sp, "cannot write the picture of the stack to %s", path);
    pictures->files++;
}

static void deliver(void *context, const Event *event, size_t number, String picture)
{
    Pictures *pictures = context;
    bool is_compared = pictures->series->request.variant;

    if (!channels_count_output(&event->origin->machine->channels, picture.length))
        fault_channel(event->origin, event->sp);
    console_fresh_line();
    if (pictures->stem && (number > 1 || is_compared)) {
        if (pictures->files + 1 < number)
            write_numbered(pictures, event, pictures->first);
        write_numbered(pictures, event, picture);
        return;
    }
    if (pictures->stem)
        pictures->first =
            (String){arena_copy(pictures->series->arena, picture.bytes, picture.length), picture.length};
    if (fwrite(picture.bytes, 1, picture.length, pictures->stream) < picture.length && errno != EINTR)
        fault(event->origin, event->sp, "cannot write the picture of the stack: %s",
              system_error_text(errno));
}

/* A device or a pipe has no numbered files beside it, nor has /dev/stdout when the shell sends it to a file.
 */
static bool can_have_series(const char *path)
{
    struct stat status;

    return path && strncmp(path, "/dev/", strlen("/dev/")) != 0 &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

static void name_series(Pictures *pictures, Arena *arena, const char *path, const char *variant)
{
    const char *dot = strrchr(path, '.');

    pictures->suffix = dot && !strchr(dot, '/') ? dot : "";
    pictures->stem = arena_format(arena, "%.*s%s%s", (int)(strlen(path) - strlen(pictures->suffix)), path,
                                  variant ? "-" : "", variant ? variant : "");
}

Pictures *pictures_new(Arena *arena, const Options *options, const CompiledUnit *compiled, FILE *stream,
                       const char *variant)
{
    Pictures *pictures = NEW(arena, Pictures);
    SeriesRequest request = {options->style, options->format, variant, .deliver = deliver,
                             .context = pictures};

    if (options->format == FORMAT_SVG && can_have_series(options->output_file))
        name_series(pictures, arena, options->output_file, variant);
    if (options->format == FORMAT_SVG)
        request.most_pictures = pictures->stem ? MOST_FILES : 1;
    pictures->series = series_new(arena, request);
    pictures->stream = stream;
    for (size_t i = 0; i < options->stack_places.count; i++) {
        const char *text = options->stack_places.items[i];
        const char *problem = series_add_place(pictures->series, text, compiled);

        if (problem) {
            complain("--stack-at=%s: %s", text, problem);
            return NULL;
        }

        const Location *location = &LAST(pictures->series->places).location;
        if (location->has_moved)
            console_note("--stack-at=%s: nothing is executed on that line, so line %zu is used", text,
                         location->line);
    }
    return pictures;
}

Observer *pictures_observer(Pictures *pictures)
{
    return &pictures->series->observer;
}

void pictures_finish(const Pictures *pictures)
{
    const PictureSeries *series = pictures->series;

    console_fresh_line();
    if (pictures->files == 1)
        console_note("the picture is in %s", numbered_path(pictures, 1));
    else if (pictures->files)
        console_note("the pictures are in %s to %s", numbered_path(pictures, 1),
                     numbered_path(pictures, pictures->files));
    for (size_t i = 0; i < series->places.count; i++) {
        const char *missing = series_missing(series, &series->places.items[i]);

        if (missing)
            console_note("--stack-at=%s: %s", series->places.items[i].location.text, missing);
    }
}

void pictures_write_layout(Arena *arena, const Options *options, const CheckedUnit *checked, FILE *stream)
{
    Text out = {.arena = arena};

    if (options->format == FORMAT_JSON)
        layout_json(&out, checked, &options->style);
    else if (options->format == FORMAT_SVG)
        layout_svg(&out, checked, &options->style);
    else
        layout_text(&out, checked, &options->style);
    fputs(text_chars(&out), stream);
}
