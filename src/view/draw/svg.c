#include "view/draw/svg.h"

#include <string.h>

#include "view/assets.h"
#include "view/draw/drawing.h"

enum {
    MARGIN = 14,
    BASELINE = 16,
    CAPTION_HEIGHT = 32,
    KEY_HEIGHT = 32,
    SAMPLE_LENGTH = 34,
    HEAD_LENGTH = 9
};

static void add_escaped(Text *out, const char *words)
{
    String string = string_of(words);

    for (size_t offset = 0; offset < string.length;) {
        int32_t character = string_next(string, &offset);

        if (character == '<' || character == '>' || character == '&')
            text_add(out, character == '<' ? "&lt;" : character == '>' ? "&gt;" : "&amp;");
        else if (character < ' ' || character == 0xFFFE || character == 0xFFFF)
            text_add(out, "\uFFFD"); /* XML has no way to write these */
        else
            text_add_character(out, character);
    }
}

static void add_words(Text *out, const char *style, int x, int y, const char *words)
{
    if (!*words)
        return;
    text_format(out, "<text class=\"%s\" x=\"%d\" y=\"%d\">", style, x, y + BASELINE);
    add_escaped(out, words);
    text_add(out, "</text>");
}

static void add_box(Text *out, const char *style, int x, int y, int width)
{
    text_format(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", style, x, y, width,
                BAND_HEIGHT);
}

static int words_width(const char *words)
{
    return (int)string_width(string_of(words)) * LETTER_WIDTH;
}

static void add_band(Text *out, const Band *band, const Column *column, int y)
{
    int label_x = column->x + (band->count ? column->address_width : 0) + PADDING;
    int value_x = column->x + column->width - (band->count ? column->value_width : 0);
    int mark_width = *band->mark ? words_width(band->mark) + PADDING : 0;

    text_format(out, "<g class=\"%s\">", band->kind);
    add_box(out, "band", column->x, y, column->width);
    if (band->count) {
        add_box(out, "box", value_x, y, column->value_width);
        add_words(out, "address", label_x - PADDING, y,
                  arena_format(out->arena, "%lld", (long long)band->address));
    }
    add_words(out, "label", label_x, y, band->label);
    add_words(out, "note", value_x - PADDING - mark_width, y, band->note);
    add_words(out, "mark", value_x - PADDING, y, band->mark);
    add_words(out, "value", value_x + column->value_width / 2, y, band->value);
    if (band->opens_block)
        text_format(out, "<path class=\"rule\" d=\"M%d %dh%d\"/>", column->x, y, column->width);
    text_add(out, "</g>\n");
}

/* The line is drawn from its head, so that dashes coincide where arrows merge. */
static void add_arrow(Text *out, const char *kind, const Point *points, size_t count)
{
    Point start = points[0], end = points[count - 1];
    int back = points[count - 2].x > end.x ? HEAD_LENGTH : -HEAD_LENGTH;

    text_format(out, "<g class=\"arrow %s\"><path class=\"wire\" d=\"M%d %d", kind, end.x + back, end.y);
    for (size_t i = count - 1; i-- > 0;)
        text_format(out, "L%d %d", points[i].x, points[i].y);
    text_format(out, "\"/><path class=\"tip\" d=\"M%d %dl%d -4v8z\"/>", end.x, end.y, back);
    text_format(out, "<circle class=\"tip\" cx=\"%d\" cy=\"%d\" r=\"3\"/></g>\n", start.x, start.y);
}

static bool has_arrow(const Drawing *drawing, const char *kind)
{
    for (size_t i = 0; i < drawing->arrows.count; i++) {
        if (strcmp(drawing->arrows.items[i].from->arrow, kind) == 0)
            return true;
    }
    return false;
}

/* Returns its width. */
static int add_key(Text *out, const Drawing *drawing, SnapshotStyle style)
{
    int x = 0, y = drawing->height + KEY_HEIGHT - BAND_HEIGHT;

    for (size_t i = 0; i < ARROW_KINDS; i++) {
        KeyEntry entry = picture_key(style, i);
        Point sample[] = {{x + PADDING, y + BAND_HEIGHT / 2},
                          {x + PADDING + SAMPLE_LENGTH, y + BAND_HEIGHT / 2}};

        if (!has_arrow(drawing, entry.arrow))
            continue;
        add_arrow(out, entry.arrow, sample, COUNT_OF(sample));
        add_words(out, "key", sample[1].x + PADDING, y, entry.meaning);
        x = sample[1].x + 2 * PADDING + words_width(entry.meaning);
    }
    return x;
}

static void add_drawing(Text *out, const Drawing *drawing)
{
    for (size_t c = 0; c < drawing->columns.count; c++) {
        const Column *column = &drawing->columns.items[c];

        for (size_t i = column->first; i < column->end; i++)
            add_band(out, &drawing->bands.items[i], column,
                     drawing->top + (int)(i - column->first) * BAND_HEIGHT);
    }
    for (size_t i = 0; i < drawing->arrows.count; i++) {
        const Arrow *arrow = &drawing->arrows.items[i];

        add_arrow(out, arrow->from->arrow, arrow->route.items, arrow->route.count);
    }
}

static const char *caption_of(Arena *arena, const Snapshot *snapshot)
{
    const char *slash = strrchr(snapshot->file, '/');

    return arena_format(arena, "%s:%zu · SP = %lld · TOP = %lld", slash ? slash + 1 : snapshot->file,
                        snapshot->line, (long long)snapshot->sp, (long long)snapshot->top);
}

void stack_svg(Text *out, const Snapshot *snapshot)
{
    Drawing drawing = drawing_for_slide(out->arena, picture_bands(out->arena, snapshot));
    const char *caption = caption_of(out->arena, snapshot);
    Text body = {.arena = out->arena};

    add_words(&body, "caption", 0, -CAPTION_HEIGHT, caption);
    add_drawing(&body, &drawing);

    int key_width = add_key(&body, &drawing, snapshot->style);
    int width = drawing.width > key_width ? drawing.width : key_width;
    int height = CAPTION_HEIGHT + drawing.height + (key_width ? KEY_HEIGHT : 0) + 2 * MARGIN;

    width = (width > words_width(caption) ? width : words_width(caption)) + 2 * MARGIN;
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\">\n<title>",
                width, height, width, height);
    add_escaped(out, caption);
    text_format(out, "</title>\n<style>\n%s</style>\n", (const char *)asset_picture_style);
    text_format(out, "<rect class=\"paper\" width=\"%d\" height=\"%d\"/>\n", width, height);
    text_format(out, "<g transform=\"translate(%d %d)\">\n%s\n</g>\n</svg>\n", MARGIN,
                MARGIN + CAPTION_HEIGHT, text_chars(&body));
}
