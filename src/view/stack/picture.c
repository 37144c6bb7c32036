#include "view/stack/picture.h"

#include <string.h>

enum { LABEL_COLUMNS = 28, VALUE_COLUMNS = 26, NOTE_COLUMNS = 26, HEADING_COLUMNS = 44 };

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    Bands bands;
} Sketch;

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
    case ROLE_COUNT:
    case ROLE_DYNAMIC_LINK: return "linkage";
    case ROLE_FORMAL: return "formal";
    case ROLE_DISPLAY: return "entry";
    case ROLE_RESULT:
    case ROLE_LOCAL:
    case ROLE_TEMPORARY: return "local";
    case ROLE_DOPE: return "dope";
    case ROLE_ELEMENT: return "element";
    case ROLE_UNUSED: break;
    }
    return "unused";
}

/* Arrows for every TOP, and from each display to its own record, would bury those that tell something. */
static const char *arrow_of(const Row *row, const Record *record)
{
    switch (row->pointer) {
    case POINTER_CONTROL: return "control";
    case POINTER_DISPLAY: return record && row->points_to == record->sp ? "" : "access";
    case POINTER_DYNAMIC: return "dynamic";
    case POINTER_ENVIRONMENT: return "environment";
    case POINTER_DATA: return "data";
    case POINTER_NONE:
    case POINTER_TOP:
    case POINTER_COPIED_FROM: break;
    }
    return "";
}

static const char *mark_of(const Row *row, const Snapshot *snapshot)
{
    bool holds_top = snapshot->top >= row->address && snapshot->top < row->address + (int64_t)row->count;

    return row->address == snapshot->sp ? "SP" : holds_top ? "TOP" : "";
}

static const char *note_of(const Sketch *sketch, const Row *row)
{
    const char *destination = strstr(row->note, "→");

    if (row->count > 1)
        return row->value;
    if (row->role == ROLE_TOP && row->block)
        return arena_format(sketch->arena, "%s %zu", translated(sketch->snapshot->style.language, "block"),
                            row->block);
    /* The key to the arrows already says that this is the control link. */
    if (row->pointer == POINTER_CONTROL && destination)
        return destination;

    /* A note that is too long loses the word "formal", which the colour says too, rather than its end. */
    const char *comma = row->role == ROLE_FORMAL ? strstr(row->note, ", ") : NULL;
    return comma && string_width(string_of(row->note)) > NOTE_COLUMNS ? comma + strlen(", ") : row->note;
}

static void add_rows(Sketch *sketch, Rows rows, const Record *record)
{
    Arena *arena = sketch->arena;

    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = &rows.items[i];

        PUSH(arena, sketch->bands,
             (Band){.kind = kind_of(row->role),
                    .address = row->address,
                    .count = row->count,
                    .opens_block = i > 0 && row->block != row[-1].block,
                    .label = clipped(arena, row->label, LABEL_COLUMNS),
                    .note = clipped(arena, note_of(sketch, row), NOTE_COLUMNS),
                    .value = row->count > 1 ? "⋮" : clipped(arena, row->value, VALUE_COLUMNS),
                    .mark = mark_of(row, sketch->snapshot),
                    .arrow = arrow_of(row, record),
                    .is_pointer = row->pointer != POINTER_NONE,
                    .target = row->points_to});
    }
}

static void add_title(Sketch *sketch, const char *kind, int64_t address, const char *label, const char *mark)
{
    PUSH(sketch->arena, sketch->bands,
         (Band){.kind = kind,
                .address = address,
                .label = clipped(sketch->arena, label, HEADING_COLUMNS),
                .note = "",
                .value = "",
                .mark = clipped(sketch->arena, mark, NOTE_COLUMNS),
                .arrow = ""});
}

static void add_record(Sketch *sketch, const Record *record)
{
    const Snapshot *snapshot = sketch->snapshot;
    Language language = snapshot->style.language;
    const RunningThunk *thunk = snapshot->thunks.count ? &LAST(snapshot->thunks) : NULL;
    bool is_in_thunk = thunk && thunk->above == snapshot->sp;
    bool is_active = record->sp == (is_in_thunk ? thunk->environment : snapshot->sp);
    const char *mark = "";

    if (record->omitted)
        add_title(sketch, "gap", record->sp,
                  arena_format(sketch->arena, "⋮ %zu %s", record->omitted,
                               translated(language, "records left out")),
                  "");
    if (is_active && is_in_thunk)
        mark = arena_format(sketch->arena, "%s %s", translated(language, "thunk"), thunk->formal);
    add_title(sketch, is_active ? "heading active" : "heading", record->sp, record->title, mark);
    add_rows(sketch, record->rows, record);
}

Bands picture_bands(Arena *arena, const Snapshot *snapshot)
{
    Sketch sketch = {.arena = arena, .snapshot = snapshot};

    if (snapshot->statics.count) {
        add_title(&sketch, "heading", snapshot->statics.items[0].address,
                  translated(snapshot->style.language, "static area"), "");
        add_rows(&sketch, snapshot->statics, NULL);
    }
    for (size_t i = 0; i < snapshot->records.count; i++)
        add_record(&sketch, &snapshot->records.items[i]);
    return sketch.bands;
}

KeyEntry picture_key(SnapshotStyle style, size_t index)
{
    KeyEntry entries[ARROW_KINDS] = {
        {"control", "control link"},
        {"access", style.access_links ? "access link" : "display"},
        {"environment", "environment"},
        {"dynamic", "dynamic link"},
        {"data", "address"},
    };

    return (KeyEntry){entries[index].arrow, translated(style.language, entries[index].meaning)};
}
