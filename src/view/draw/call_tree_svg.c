/* The activation tree as a drawing. Each call stands beside the middle of the calls that it makes. The tree
 * grows downward, as books draw it, unless it is so wide that it fits a slide better if it grows to the
 * right. */
#include "view/draw/looks.h"
#include "view/draw/svg.h"
#include "view/draw/svg_parts.h"

enum { MOST_CALLS = 200, LABEL_COLUMNS = 48, GAP = 12, BRANCH_LENGTH = 36 };
enum { WIDEST_TREE = 1500 }; /* on a slide, the type of a wider one is too small to read */

static const Font font = {"14.5", 9};

/* `across` is the direction in which the calls of one procedure follow each other. */
typedef struct {
    const char *label;
    int width;
    int breadth, inner_breadth; /* across: of its whole subtree, and of the subtrees of its calls */
    int next;                   /* where the subtree of its next call starts */
    Point at;                   /* its top left corner */
} CallBox;

typedef struct {
    const CallTreeNode *calls;
    CallBox *boxes;
    size_t count;
    bool grows_down;
} TreeDrawing;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

/* A call that is not drawn counts for its nearest ancestor that is. */
static CallBox *make_boxes(Arena *arena, const CallTree *tree, size_t count)
{
    CallBox *boxes = NEW_ARRAY(arena, CallBox, count);
    size_t *omitted = NEW_ARRAY(arena, size_t, tree->calls.count);

    for (size_t i = tree->calls.count; i-- > 0;) {
        CallTreeNode call = tree->calls.items[i];

        call.omitted += omitted[i];
        if (i >= count) {
            omitted[call.parent] += call.omitted + 1;
            continue;
        }
        boxes[i].label = call_label(arena, &call, LABEL_COLUMNS);
        boxes[i].width = font_width(font, boxes[i].label) + 2 * PADDING;
    }
    return boxes;
}

/* A parent comes before its children in the list, so neither pass needs recursion. Returns the size. */
static Point place_boxes(Arena *arena, const TreeDrawing *drawing)
{
    int *depths = NEW_ARRAY(arena, int, drawing->count + 1); /* where each generation starts */
    bool grows_down = drawing->grows_down;
    Point size = {0};

    for (size_t i = 0; i < drawing->count; i++)
        drawing->boxes[i].inner_breadth = 0;
    for (size_t i = drawing->count; i-- > 0;) {
        CallBox *box = &drawing->boxes[i];
        int *thickness = &depths[drawing->calls[i].depth + 1];

        box->breadth = larger(box->inner_breadth, GAP + (grows_down ? box->width : ROW_HEIGHT));
        drawing->boxes[drawing->calls[i].parent].inner_breadth += i ? box->breadth : 0;
        *thickness = larger(*thickness, BRANCH_LENGTH + (grows_down ? ROW_HEIGHT : box->width));
    }
    for (size_t depth = 1; depth <= drawing->count; depth++)
        depths[depth] += depths[depth - 1];
    for (size_t i = 0; i < drawing->count; i++) {
        CallBox *box = &drawing->boxes[i], *parent = &drawing->boxes[drawing->calls[i].parent];
        int start = i ? parent->next : 0, middle = start + (box->breadth - GAP) / 2;
        int depth = depths[drawing->calls[i].depth];

        parent->next = start + box->breadth;
        box->next = start + (box->breadth - box->inner_breadth) / 2;
        box->at =
            grows_down ? (Point){middle - box->width / 2, depth} : (Point){depth, middle - ROW_HEIGHT / 2};
        size = (Point){larger(size.x, box->at.x + box->width), larger(size.y, box->at.y + ROW_HEIGHT)};
    }
    return size;
}

static void add_branch(Text *out, const CallBox *from, const CallBox *to, bool grows_down)
{
    text_add(out, "<path class=\"branch\" fill=\"none\" " LOOK_RULE " d=\"");
    if (grows_down)
        text_format(out, "M%d %dL%d %d", from->at.x + from->width / 2, from->at.y + ROW_HEIGHT,
                    to->at.x + to->width / 2, to->at.y);
    else
        text_format(out, "M%d %dH%dV%dH%d", from->at.x + from->width, from->at.y + ROW_HEIGHT / 2,
                    to->at.x - BRANCH_LENGTH / 2, to->at.y + ROW_HEIGHT / 2, to->at.x);
    text_add(out, "\"/>");
}

void call_tree_svg(Text *out, const CallTree *tree)
{
    size_t count = tree->calls.count < MOST_CALLS ? tree->calls.count : MOST_CALLS;
    TreeDrawing drawing = {tree->calls.items, make_boxes(out->arena, tree, count), count, false};
    Point sideways = place_boxes(out->arena, &drawing), size;

    drawing.grows_down = true;
    size = place_boxes(out->arena, &drawing);
    if (size.x > WIDEST_TREE && fits_slide_better(sideways, size)) {
        drawing.grows_down = false;
        size = place_boxes(out->arena, &drawing);
    }
    svg_open(out, size, 0, _("the activation tree"));
    for (size_t i = 0; i < count; i++) {
        const CallBox *box = &drawing.boxes[i];
        const RowLook *look = row_look(!i || drawing.calls[i].end == CALL_RETURNED ? "local" : "unused");

        text_add(out, "<g class=\"call\">");
        if (i)
            add_branch(out, &drawing.boxes[drawing.calls[i].parent], box, drawing.grows_down);
        svg_add_box(out, "band", look->background, box->at.x, box->at.y, box->width);
        svg_add_text(out, (TextStyle){"label", LOOK_TEXT, "middle", font}, box->at.x + box->width / 2,
                     box->at.y, box->label);
        text_add(out, "</g>\n");
    }
    svg_close(out);
}
