#include "view/stack/graph.h"

#include <string.h>

#include "view/stack/caption.h"

enum { CHAIN_COLUMNS = 5 };

/* An object, or the gap for those that are left out. */
typedef struct Vertex {
    PictureRow *rows;
    int height; /* the number of its rows */
    int depth;  /* from 1; 0 until the search has found it */
    int line;
    bool has_referrer;
    struct Vertex *root;              /* of its tree */
    VECTOR(struct Vertex *) children; /* what the search found from it */
} Vertex;

typedef struct {
    Arena *arena;
    VECTOR(Vertex) vertices; /* in order of address */
    VECTOR(Vertex *) found;  /* in the order of the search */
    size_t searched;         /* how many of those have had their references followed */
} Graph;

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static bool is_kind(const PictureRow *row, const char *kind)
{
    return strcmp(row->kind, kind) == 0;
}

static bool leads_into_heap(const PictureRow *row)
{
    return *row->arrow && row->target >= HEAP_ORIGIN;
}

/* If --show names parts of the stack too, all of those stay. */
static bool belongs_to_graph(const PictureRow *row, const SnapshotStyle *style)
{
    if (row->count && style_keeps(style, row->address, row->count))
        return true;
    if (picture_area(row) == AREA_HEAP)
        return !is_kind(row, "heading") && !(row->opens_block && is_kind(row, "unused"));
    return style->show || !row->count || leads_into_heap(row) || is_kind(row, "dangling");
}

static PictureRows chosen_rows(Arena *arena, PictureRows picture, const SnapshotStyle *style)
{
    PictureRows rows = {0};

    for (size_t i = 0; i < picture.count; i++) {
        PictureRow row = picture.items[i];
        bool follows_empty_record = rows.count && !LAST(rows).count &&
                                    picture_area(&LAST(rows)) != AREA_HEAP &&
                                    (!row.count || picture_area(&row) == AREA_HEAP);

        if (follows_empty_record && !style->show && !is_kind(&LAST(rows), "gap") &&
            !is_kind(&LAST(rows), "heading active"))
            rows.count--;
        if (belongs_to_graph(&row, style))
            PUSH(arena, rows, row);
    }
    return rows;
}

static Vertex *target_of(const Graph *graph, const PictureRow *row)
{
    for (size_t i = 0; leads_into_heap(row) && i < graph->vertices.count; i++) {
        const PictureRow *last = &graph->vertices.items[i].rows[graph->vertices.items[i].height - 1];

        if (row->target < last->address + (int64_t)last->count)
            return &graph->vertices.items[i];
    }
    return NULL;
}

/* `parent` is NULL for the root of a tree. */
static void find(Graph *graph, Vertex *vertex, Vertex *parent)
{
    if (!vertex || vertex->depth)
        return;
    vertex->depth = parent ? parent->depth + 1 : 1;
    vertex->root = parent ? parent->root : vertex;
    PUSH(graph->arena, graph->found, vertex);
    if (parent)
        PUSH(graph->arena, parent->children, vertex);
}

static void follow_references(Graph *graph)
{
    while (graph->searched < graph->found.count) {
        Vertex *vertex = graph->found.items[graph->searched++];

        for (int i = 0; i < vertex->height; i++)
            find(graph, target_of(graph, &vertex->rows[i]), vertex);
    }
}

/* First the roots, then the garbage that nothing refers to, and then the cycles that are left. */
static void search(Graph *graph, PictureRows rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        Vertex *target = target_of(graph, &rows.items[i]);

        if (picture_area(&rows.items[i]) != AREA_HEAP)
            find(graph, target, NULL);
        else if (target)
            target->has_referrer = true;
    }
    follow_references(graph);
    for (int takes_any = 0; takes_any <= 1; takes_any++) {
        for (size_t i = 0; i < graph->vertices.count; i++) {
            if (takes_any || !graph->vertices.items[i].has_referrer)
                find(graph, &graph->vertices.items[i], NULL);
            follow_references(graph);
        }
    }
}

/* Each parent stands beside the middle of its children. Returns the first free line below them all. */
static int spread(Vertex *vertex, int top)
{
    int bottom = top;

    for (size_t i = 0; i < vertex->children.count; i++)
        bottom = spread(vertex->children.items[i], bottom);
    bottom = larger(bottom, top + vertex->height + 1);
    vertex->line = (top + bottom - vertex->height - 1) / 2;
    return bottom;
}

static bool is_in_band(const Vertex *vertex, const Vertex *root, int band)
{
    return vertex->root == root && (vertex->depth - 1) / CHAIN_COLUMNS == band;
}

/* A band is as many depths of one tree as there are columns. Returns the first free line below it. */
static int place_band(const Graph *graph, const Vertex *root, int band, int top)
{
    int highest = INT32_MAX, bottom = top;

    for (size_t i = 0; i < graph->found.count; i++) {
        if (is_in_band(graph->found.items[i], root, band) && graph->found.items[i]->line < highest)
            highest = graph->found.items[i]->line;
    }
    for (size_t i = 0; i < graph->found.count; i++) {
        const Vertex *vertex = graph->found.items[i];
        int step = (vertex->depth - 1) % CHAIN_COLUMNS;

        for (int j = 0; is_in_band(vertex, root, band) && j < vertex->height; j++) {
            vertex->rows[j].column = band % 2 ? CHAIN_COLUMNS - step : 1 + step;
            vertex->rows[j].line = top + vertex->line - highest + j;
            bottom = larger(bottom, vertex->rows[j].line + 2);
        }
    }
    return bottom;
}

static bool starts_vertex(const PictureRow *row)
{
    /* A block of bytes has no cell for its class, so it starts with a heading. */
    return picture_area(row) == AREA_HEAP &&
           (!row->count || (row->opens_block && !is_byte_position(row->address)));
}

PictureRows graph_rows(Arena *arena, PictureRows picture, const SnapshotStyle *style)
{
    PictureRows rows = chosen_rows(arena, picture, style);
    Graph graph = {.arena = arena};
    int top = 0;

    for (size_t i = 0; i < rows.count; i++) {
        PictureRow *row = &rows.items[i];

        row->is_placed = true;
        row->line = (int)i;
        if (starts_vertex(row))
            PUSH(arena, graph.vertices, (Vertex){.rows = row});
        if (graph.vertices.count)
            LAST(graph.vertices).height++;
    }
    search(&graph, rows);
    for (size_t i = 0; i < graph.found.count; i++) {
        Vertex *root = graph.found.items[i];

        if (root->depth > 1)
            continue;
        spread(root, 0);
        for (int band = 0, bottom; (bottom = place_band(&graph, root, band, top)) > top; band++)
            top = bottom;
    }
    return rows;
}

void graph_text(Text *out, PictureRows graph)
{
    const char *separator = "";

    for (const PictureRow *row = graph.items; row && row < graph.items + graph.count; row++) {
        const char *remarks = caption_join(out->arena, row->note, starts_vertex(row) ? row->mark : "");

        if (!row->count || starts_vertex(row))
            text_add(out, row == graph.items ? "" : "\n");
        if (!row->count)
            text_add(out, row->label);
        else if (starts_vertex(row))
            text_format(out, "%s %s %s", caption_address(out->arena, row_position(row->address, row->count)),
                        row->label, row->value);
        else
            text_format(out, "%s%s %s %s", separator, row->label, *row->arrow ? "-->" : "=", row->value);
        if (*remarks)
            text_format(out, " (%s)", remarks);
        separator = !row->count || starts_vertex(row) ? ": " : ", ";
    }
    text_add(out, graph.count ? "\n" : "");
}
