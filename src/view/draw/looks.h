/* looks.h: the colours and strokes of a drawing, as SVG attributes.
 * Slide programs and PDF tools ignore a style sheet, so every element carries its own attributes. */
#ifndef VIEW_DRAW_LOOKS_H
#define VIEW_DRAW_LOOKS_H

/* The attributes for the parts of a row. */
typedef struct {
    const char *kind;
    const char *background, *box, *label, *value, *mark;
} RowLook;

typedef struct {
    const char *kind;
    const char *colour, *stroke;
} ArrowLook;

/* They take the `kind` and the `arrow` of a PictureRow. */
const RowLook *row_look(const char *kind);
const ArrowLook *arrow_look(const char *kind);

#define LOOK_FONTS "DejaVu Sans Mono, Menlo, Consolas, Noto Sans Mono CJK SC, monospace"
#define LOOK_TEXT "fill=\"#1b2230\""
#define LOOK_BOLD " font-weight=\"bold\""
#define LOOK_NOTE "fill=\"#4a5467\""
#define LOOK_RULE "stroke=\"#3c465a\" stroke-width=\"2\""

#endif
