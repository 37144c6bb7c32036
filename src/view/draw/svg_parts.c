#include "view/draw/svg_parts.h"

#include <stdlib.h>
#include <string.h>

#include "view/draw/looks.h"

enum { BASELINE = 17 };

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

void svg_add_text(Text *out, TextStyle style, int x, int y, const char *words)
{
    if (!*words)
        return;
    text_format(out,
                "<text class=\"%s\" x=\"%d\" y=\"%d\" font-family=\"" LOOK_FONTS
                "\" font-size=\"%s\" text-anchor=\"%s\" %s>",
                style.class_name, x, y + BASELINE, style.font.size, style.anchor, style.look);
    add_escaped(out, words);
    text_add(out, "</text>");
}

void svg_add_box(Text *out, const char *class_name, const char *look, int x, int y, int width)
{
    text_format(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" %s/>", class_name, x, y,
                width, ROW_HEIGHT, look);
}

void svg_open(Text *out, Point size, int above, const char *title)
{
    int width = size.x + 2 * MARGIN, height = size.y + 2 * MARGIN;

    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"picture\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\">\n<title>",
                width, height, width, height);
    add_escaped(out, title);
    text_format(out, "</title>\n<rect class=\"paper\" width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n", width,
                height);
    text_format(out, "<g transform=\"translate(%d %d)\">\n", MARGIN, MARGIN + above);
}

void svg_close(Text *out)
{
    text_add(out, "</g>\n</svg>\n");
}

/* Of the element that svg_open writes first. */
static int attribute(String document, const char *start)
{
    return (int)strtol(strstr(document.bytes, start) + strlen(start), NULL, 10);
}

/* Slide programs do not all know an <svg> inside another, so each document becomes a group. */
void svg_side_by_side(Text *out, const String *documents, size_t count)
{
    Text body = {.arena = out->arena};
    Point size = {0};

    for (size_t i = 0; i < count; i++) {
        const char *start = strchr(documents[i].bytes, '>') + 1;
        size_t length = documents[i].length - (size_t)(start - documents[i].bytes) - strlen("</svg>\n");
        int height = attribute(documents[i], "height=\"");

        text_format(&body, "<g class=\"run\" transform=\"translate(%d 0)\">%.*s</g>\n", size.x, (int)length,
                    start);
        size = (Point){size.x + attribute(documents[i], "width=\""), height > size.y ? height : size.y};
    }
    svg_open(out, size, 0, "");
    text_add(out, text_chars(&body));
    svg_close(out);
}
