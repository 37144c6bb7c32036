#include "cli/pictures.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "cli/files.h"
#include "machine/fault.h"
#include "view/draw/series.h"
#include "view/draw/svg.h"
#include "view/draw/svg_parts.h"
#include "view/stack/layout_view.h"
#include "view/stack/stack_text.h"

enum { MOST_FILES = 100 };

/* An SVG file holds one picture. So -o x.svg gets the first picture of a run. If the run has more, all of
 * them also go to x-1.svg, x-2.svg and so on. */
struct Pictures {
    Arena *arena;
    PictureSeries *series;
    FILE *stream;
    const char *stem, *suffix; /* of the numbered files; NULL if there can be none */
    String first;              /* it gets a numbered file only when a second picture comes */
    bool keeps;                /* its pictures, and writes none */
    PictureList kept;
    size_t files; /* the numbered files so far */
};

static const char *numbered_path(const Pictures *pictures, size_t number)
{
    return arena_format(pictures->arena, "%s-%zu%s", pictures->stem, number, pictures->suffix);
}

static bool write_next_file(Pictures *pictures, String picture)
{
    OutputFile file;

    if (!output_open(&file, pictures->arena, numbered_path(pictures, pictures->files + 1)))
        return false;
    fwrite(picture.bytes, 1, picture.length, file.stream);
    if (!output_commit(&file))
        return false;
    pictures->files++;
    return true;
}

static void write_numbered(Pictures *pictures, const Event *event, String picture)
{
    if (!write_next_file(pictures, picture))
        fault(event->origin, event->sp, "cannot write the picture of the stack to %s",
              numbered_path(pictures, pictures->files + 1));
}

static String copy_of(Arena *arena, String picture)
{
    return (String){arena_copy(arena, picture.bytes, picture.length), picture.length};
}

static void deliver(void *context, const Event *event, size_t number, String picture)
{
    Pictures *pictures = context;
    bool is_compared = pictures->series->request.variant;

    if (!channels_count_output(&event->origin->machine->channels, picture.length))
        fault_channel(event->origin, event->sp);
    if (pictures->keeps) {
        PUSH(pictures->arena, pictures->kept, copy_of(pictures->arena, picture));
        return;
    }
    console_fresh_line();
    if (pictures->stem && (number > 1 || is_compared)) {
        if (pictures->files + 1 < number)
            write_numbered(pictures, event, pictures->first);
        write_numbered(pictures, event, picture);
        return;
    }
    if (pictures->stem)
        pictures->first = copy_of(pictures->arena, picture);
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
    SeriesRequest request = {options->style,
                             options->format,
                             variant,
                             .is_narrow = pictures_stand_side_by_side(options),
                             .stops = options->stops,
                             .deliver = deliver,
                             .context = pictures};

    if (options->format == FORMAT_SVG && can_have_series(options->output_file))
        name_series(pictures, arena, options->output_file, variant);
    if (options->format == FORMAT_SVG)
        request.most_pictures = pictures->stem ? MOST_FILES : 1;
    pictures->series = series_new(arena, request);
    pictures->arena = arena;
    pictures->stream = stream;
    pictures->keeps = pictures_stand_side_by_side(options);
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

static void note_files(const Pictures *pictures)
{
    if (pictures->files == 1)
        console_note("the picture is in %s", numbered_path(pictures, 1));
    else if (pictures->files)
        console_note("the pictures are in %s to %s", numbered_path(pictures, 1),
                     numbered_path(pictures, pictures->files));
}

void pictures_finish(const Pictures *pictures)
{
    const PictureSeries *series = pictures->series;

    console_fresh_line();
    note_files(pictures);
    for (size_t i = 0; i < series->places.count; i++) {
        const char *missing = series_missing(series, &series->places.items[i]);

        if (missing)
            console_note("--stack-at=%s: %s", series->places.items[i].location.text, missing);
    }
}

bool pictures_stand_side_by_side(const Options *options)
{
    return options->variants.counts[AXIS_RECORD] > 1 && options->format != FORMAT_JSON;
}

PictureList pictures_kept(Arena *arena, const Pictures *pictures)
{
    PictureList kept = {0};

    for (size_t i = 0; i < pictures->kept.count; i++)
        PUSH(arena, kept, copy_of(arena, pictures->kept.items[i]));
    return kept;
}

/* It is empty if no run has so many pictures. */
static String joined_picture(Arena *arena, Format format, const PictureList *runs, size_t count, size_t index)
{
    PictureList parts = {0};
    Text joined = {.arena = arena};

    for (size_t i = 0; i < count; i++) {
        if (index < runs[i].count)
            PUSH(arena, parts, runs[i].items[index]);
    }
    if (format == FORMAT_SVG && parts.count)
        svg_side_by_side(&joined, parts.items, parts.count);
    for (size_t i = 0; format == FORMAT_TEXT && i < parts.count; i++) {
        String left = text_string(&joined);

        joined = (Text){.arena = arena};
        text_side_by_side(&joined, left, parts.items[i]);
    }
    return text_string(&joined);
}

bool pictures_write_side_by_side(Arena *arena, const Options *options, const PictureList *runs, size_t count,
                                 FILE *stream)
{
    Pictures pictures = {.arena = arena};
    bool is_svg = options->format == FORMAT_SVG;
    String picture;

    if (is_svg && joined_picture(arena, FORMAT_SVG, runs, count, 1).length)
        name_series(&pictures, arena, options->output_file, NULL);
    for (size_t i = 0; (picture = joined_picture(arena, options->format, runs, count, i)).length; i++) {
        if (!i || !is_svg)
            fwrite(picture.bytes, 1, picture.length, stream);
        if (pictures.stem && !write_next_file(&pictures, picture))
            return false;
    }
    fputs(is_svg ? "" : "\n", stream);
    note_files(&pictures);
    return true;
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
