#include "view/stack/picture.h"

#include <inttypes.h>

#include "view/stack/graph.h"
#include "view/stack/layout_rows.h"
#include "view/stack/rows.h"

enum { LABEL_COLUMNS = 28, VALUE_COLUMNS = 26, NOTE_COLUMNS = 30, HEADING_COLUMNS = 64 };

typedef struct {
    Arena *arena;
    const Snapshot *snapshot; /* NULL for a layout */
    PictureRows rows;
} PictureMaker;

static const char *clipped(Arena *arena, const char *text, size_t columns)
{
    String string = string_of(text);

    return string.length <= columns ? text : arena_excerpt(arena, string, columns);
}

static const char *kind_of(Role role)
{
    switch (role) {
    case ROLE_TOP:
    case ROLE_OLD_SP:
    case ROLE_RETURN:
    case ROLE_GLOBAL_DISPLAY:
    case ROLE_OLD_TOP:
    case ROLE_STATE:
    case ROLE_PARAMETER_COUNT:
    case ROLE_SEARCH_LINK: return "linkage";
    case ROLE_FORMAL: return "formal";
    case ROLE_DISPLAY:
    case ROLE_ACCESS:
    case ROLE_SAVED_DISPLAY: return "entry";
    case ROLE_RESULT:
    case ROLE_LOCAL:
    case ROLE_TEMPORARY: return "local";
    case ROLE_DOPE: return "dope";
    case ROLE_ELEMENT: return "element";
    case ROLE_CLASS: return "object";
    case ROLE_FREE:
    case ROLE_UNUSED: break;
    }
    return "unused";
}

/* A TOP gets no arrow, nor does the entry of a display for its own record. They would hide the useful ones.
 */
static const char *arrow_of(const Row *row, const Record *record)
{
    if (row->is_dangling && row->pointer != POINTER_NONE)
        return "dangling";
    switch (row->pointer) {
    case POINTER_CONTROL: return "control";
    case POINTER_DISPLAY: return record && row->points_to == record->sp ? "" : "access";
    case POINTER_SEARCH: return "dynamic";
    case POINTER_ENVIRONMENT: return "environment";
    case POINTER_DATA: return "data";
    case POINTER_REFERENCE: return "reference";
    case POINTER_NONE:
    case POINTER_TOP:
    case POINTER_COPIED_FROM: break;
    }
    return "";
}

/* A row of bytes also tells its offset and its size. */
static size_t note_columns(const Row *row)
{
    return is_byte_position(row->address) ? NOTE_COLUMNS + 14 : NOTE_COLUMNS;
}

static const char *note_of(Arena *arena, Row row, bool opens_block)
{
    if (row_is_fold(&row))
        return row.value;
    if (row.role == ROLE_TOP || (opens_block && row.role != ROLE_ELEMENT && !*row.note && !*row.detail))
        return row.block_title;

    /* The key names the control link, and the colour names a formal. So these two notes can go. */
    const char *remarks = row_remarks(arena, &row);
    if ((row.pointer == POINTER_CONTROL && *row.target) ||
        (row.role == ROLE_FORMAL && string_width(string_of(remarks)) > note_columns(&row)))
        row.note = "";
    return row_remarks(arena, &row);
}

static void add_rows(PictureMaker *maker, Rows rows, const Record *record)
{
    Arena *arena = maker->arena;

    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];
        bool opens_block = i > 0 && row->block != row[-1].block;

        PUSH(arena, maker->rows,
             (PictureRow){
                 .kind = row->is_dangling ? "dangling"
                         : row->is_dead   ? "garbage"
                                          : kind_of(row->role),
                 .address = row->address,
                 .count = row->count,
                 .opens_block = opens_block,
                 .label = clipped(arena, row->label, LABEL_COLUMNS),
                 .note = clipped(arena, note_of(arena, *row, opens_block && row->block), note_columns(row)),
                 .value = !maker->snapshot ? ""
                          : row_is_fold(row)
                              ? "⋮"
                              : clipped(arena, row->value, row->count > 1 ? HEADING_COLUMNS : VALUE_COLUMNS),
                 .mark = record ? snapshot_mark(arena, maker->snapshot, row) : "",
                 .arrow = arrow_of(row, record),
                 .is_pointer = row->pointer != POINTER_NONE,
                 .target = row->points_to,
                 .is_variable =
                     row->role == ROLE_LOCAL || row->role == ROLE_ELEMENT || row->role == ROLE_RESULT});
    }
}

static void add_heading(PictureMaker *maker, const char *kind, int64_t address, const char *label,
                        const char *mark)
{
    PUSH(maker->arena, maker->rows,
         (PictureRow){.kind = kind,
                      .address = address,
                      .label = clipped(maker->arena, label, HEADING_COLUMNS),
                      .note = "",
                      .value = "",
                      .mark = clipped(maker->arena, mark, NOTE_COLUMNS),
                      .arrow = ""});
}

static void add_gap(PictureMaker *maker, int64_t address, size_t omitted, const char *what)
{
    if (!omitted)
        return;
    add_heading(
        maker, "gap", address,
        arena_format(maker->arena, "⋮ %zu %s", omitted, translated(maker->snapshot->style.language, what)),
        "");
    LAST(maker->rows).records = omitted;
}

static void add_statics(PictureMaker *maker, Rows statics, const Language *language)
{
    if (statics.count)
        add_heading(maker, "heading", statics.items[0].address, translated(language, "static area"), "");
    add_rows(maker, statics, NULL);
}

/* The running code uses the newest record, or the environment of the thunk that runs above that record. */
static void add_record(PictureMaker *maker, const Record *record)
{
    const Snapshot *snapshot = maker->snapshot;
    const Language *language = snapshot->style.language;
    const RunningThunk *thunk = snapshot->thunks.count ? &LAST(snapshot->thunks) : NULL;
    bool is_in_thunk = thunk && thunk->above == snapshot->sp;
    bool is_running = !record->is_dead && record->sp == (is_in_thunk ? thunk->environment : snapshot->sp);
    const char *mark = "";

    add_gap(maker, record->first, record->omitted, N_("records left out"));
    if (is_running && is_in_thunk)
        mark = arena_format(maker->arena, "thunk %s", thunk->formal);
    else if (!snapshot->has_stack && record->is_active)
        mark = translated(language, "active");
    add_heading(maker,
                is_running          ? "heading active"
                : record->is_active ? "heading"
                                    : "heading idle",
                record->first, record->title, mark);
    add_rows(maker, record->rows, record);
}

static void add_display(PictureMaker *maker, Rows entries)
{
    size_t first = maker->rows.count;

    if (entries.count)
        add_heading(maker, "heading", 0, "display", "");
    add_rows(maker, entries, NULL);
    for (size_t i = first; i < maker->rows.count; i++)
        maker->rows.items[i].address += DISPLAY_ORIGIN;
}

static void add_piece(PictureMaker *maker, const ShownPiece *shown)
{
    const SnapshotStyle *style = &maker->snapshot->style;
    const HeapPiece *piece = &shown->piece;
    bool is_garbage = piece->kind == PIECE_BLOCK && !piece->is_reachable && !(style->blank & GROUP_HEAP);
    int64_t address = shown->rows.items[0].address;
    /* A plain heading starts a new column, and the areas below a heap stay in its column. */
    bool goes_on = shown->area && shown != maker->snapshot->heap.pieces.items;
    bool has_own_heading =
        piece->kind == PIECE_BLOCK && maker->snapshot->has_bytes && snapshot_is_graph(maker->snapshot);

    add_gap(maker, address, shown->omitted, N_("blocks and chunks left out"));
    if (*shown->title)
        add_heading(maker, goes_on ? "heading area" : "heading", address, shown->title, "");
    if (has_own_heading)
        add_heading(maker, "heading area", address,
                    arena_format(maker->arena, "0x%" PRIx32 "%s%s", piece->address,
                                 *shown->class_name ? " " : "", shown->class_name),
                    shown->mark);
    add_rows(maker, shown->rows, NULL);

    PictureRow *rows = maker->rows.items + maker->rows.count - shown->rows.count;
    rows->opens_block = true;
    rows->mark = has_own_heading ? "" : shown->mark;
    if (piece->sign == SIGN_MARKED || piece->sign == SIGN_WILL_MOVE)
        rows->kind = "marked";
    for (size_t i = 0; i < shown->rows.count && is_garbage; i++)
        rows[i].kind = "garbage";
    /* Nothing follows the references of a block that has been copied. */
    for (size_t i = 0; i < shown->rows.count && piece->sign == SIGN_COPIED; i++) {
        rows[i].kind = "copied";
        rows[i].arrow = "";
    }
}

PictureRows picture_rows(Arena *arena, const Snapshot *snapshot)
{
    PictureMaker maker = {.arena = arena, .snapshot = snapshot};

    add_statics(&maker, snapshot->statics, snapshot->style.language);
    for (size_t i = 0;
         style_shows_stack(&snapshot->style, snapshot->heap.pieces.count) && i < snapshot->records.count; i++)
        add_record(&maker, &snapshot->records.items[i]);
    add_display(&maker, snapshot->display);
    if (snapshot->results.count)
        add_heading(&maker, "heading", snapshot->results.items[0].address,
                    translated(snapshot->style.language, "register"), "");
    add_rows(&maker, snapshot->results, NULL);
    for (size_t i = 0; i < snapshot->heap.pieces.count; i++)
        add_piece(&maker, &snapshot->heap.pieces.items[i]);
    return snapshot_is_graph(snapshot) ? graph_rows(arena, maker.rows, &snapshot->style) : maker.rows;
}

static void add_layout(PictureMaker *maker, LayoutTable table)
{
    add_heading(maker, "heading", 0, table.title, "");
    for (size_t i = 0; i < table.sections.count; i++) {
        const LayoutSection *section = &table.sections.items[i];

        if (*section->title && section->rows.count)
            add_heading(maker, "subheading", 0, section->title, "");
        add_rows(maker, section->rows, NULL);
        if (*section->title && section->rows.count)
            maker->rows.items[maker->rows.count - section->rows.count].opens_block = true;
    }
}

PictureRows picture_layout_rows(Arena *arena, const CheckedUnit *checked, const SnapshotStyle *style)
{
    PictureMaker maker = {.arena = arena};

    add_statics(&maker, layout_of_statics(arena, checked, style), style->language);
    for (size_t i = first_shown_procedure(checked);
         style_shows_stack(style, checked->classes.count) && i < checked->procedures.count; i++)
        add_layout(&maker, layout_of_record(arena, checked->procedures.items[i], style));
    for (size_t i = 0; style_shows(style, ROLE_CLASS) && i < checked->classes.count; i++)
        add_layout(&maker, layout_of_class(arena, checked->classes.items[i], style));

    RecordTypes types = layout_record_types(arena, checked);
    for (size_t i = 0; style_shows(style, ROLE_LOCAL) && i < types.count; i++)
        add_layout(&maker, layout_of_type(arena, checked, types.items[i], style));
    return maker.rows;
}

KeyEntry picture_key(SnapshotStyle style, size_t index)
{
    KeyEntry entries[ARROW_KINDS] = {
        {"control", N_("control link")},
        {"access", style.access_links ? N_("access link") : "display"},
        {"environment", N_("environment")},
        {"dynamic", N_("search link")},
        {"data", N_("address")},
        /* TRANSLATORS: a value that refers to an object */
        {"reference", style.has_pointers ? "pointer" : N_("reference to an object")},
        {"dangling", N_("dangling pointer")},
    };

    return (KeyEntry){entries[index].arrow, translated(style.language, entries[index].meaning)};
}
