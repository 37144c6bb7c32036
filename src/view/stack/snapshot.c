#include "view/stack/snapshot.h"

#include <stdlib.h>

#include "view/stack/caption.h"
#include "view/stack/contents.h"

/* A record may have this many pieces for each cell that the style allows in one piece. */
enum { PIECES_PER_CELL = 8 };

/* A live record that is to be shown. */
typedef struct {
    Activation frame;
    int64_t sp, top;
    size_t omitted;
    const char *procedure;
    Pieces pieces;
} Shown;

typedef struct {
    Arena *arena, scratch;
    const Machine *machine;
    SnapshotStyle style;
    Shown *shown; /* oldest first */
    size_t count;
    Pieces statics;
    size_t rows; /* made so far */
} Taker;

SnapshotStyle snapshot_style(Language language, bool access_links)
{
    return (SnapshotStyle){
        .language = language, .access_links = access_links, .elements = 12, .cells = 32, .records = 12};
}

static size_t at_most(size_t number, size_t limit)
{
    return number < limit ? number : limit;
}

static size_t count_records(Activation frame)
{
    size_t depth = 1;

    for (const Cell *record = frame.record; record[CELL_OLD_SP].address; record = record[CELL_OLD_SP].address)
        depth++;
    return depth;
}

/* Of too many records, a third of those shown are the oldest and the rest the newest. */
static void choose_records(Taker *taker, Activation frame, size_t depth)
{
    const Machine *machine = taker->machine;
    const Cell *last = machine_stack_top(machine, frame.record, frame.point->scope->block->top).top;
    size_t count = at_most(depth, taker->style.records), oldest = count / 3, omitted = depth - count;

    taker->count = count;
    taker->shown = NEW_ARRAY(&taker->scratch, Shown, count);
    for (size_t i = depth; count > 0; activation_older(&frame)) {
        i--;
        if (i < oldest || i >= oldest + omitted) {
            taker->shown[--count] =
                (Shown){.frame = frame,
                        .sp = machine_address(machine, frame.record),
                        .top = machine_address(machine, last),
                        .omitted = i == oldest + omitted ? omitted : 0,
                        .procedure = caption_identifier(taker->arena, activation_procedure(&frame)->name),
                        .pieces = pieces_of_frame(&taker->scratch, machine, &frame, last)};
        }
        last = frame.record - 1;
    }
}

static int compare_with_record(const void *key, const void *item)
{
    int64_t address = *(const int64_t *)key;
    const Shown *shown = item;

    return (address > shown->top) - (address < shown->sp);
}

/* What the row points to, if that is shown and its address alone does not tell. */
static const char *target_text(const Taker *taker, const Row *row)
{
    if (row->pointer == POINTER_NONE || row->pointer == POINTER_TOP)
        return "";

    const Shown *shown =
        bsearch(&row->points_to, taker->shown, taker->count, sizeof(Shown), compare_with_record);
    if (row->pointer != POINTER_DATA)
        return shown ? shown->procedure : "";

    const Piece *piece = pieces_find(shown ? &shown->pieces : &taker->statics, row->points_to);
    if (!piece || row->role == ROLE_DOPE)
        return "";
    return caption_name(taker->arena, piece, (size_t)(row->points_to - piece->address));
}

static void add_cell(Taker *taker, Rows *rows, const Piece *piece, size_t index)
{
    Row row = contents_row(taker->arena, taker->machine, piece, index, taker->style.language);
    const char *target = target_text(taker, &row);

    if (*target)
        row.note = arena_format(taker->arena, "%s%s→ %s", row.note, *row.note ? " " : "", target);
    PUSH(taker->arena, *rows, row);
    taker->rows++;
}

/* It starts at the piece's cell with this index. */
static void add_fold(Taker *taker, Rows *rows, const Piece *piece, size_t index, size_t count)
{
    Language language = taker->style.language;
    Row row = caption_row(taker->arena, piece, index, language);

    row.count = count;
    row.label = "…";
    row.part = row.note = "";
    row.value = arena_format(taker->arena, "… %zu %s …", count, translated(language, "cells"));
    PUSH(taker->arena, *rows, row);
}

static void add_access_link(Taker *taker, Rows *rows, const Piece *display)
{
    if (display->count < 2)
        return;
    add_cell(taker, rows, display, display->count - 2);
    LAST(*rows).label = translated(taker->style.language, "access link");
}

static void add_piece(Taker *taker, Rows *rows, const Piece *piece)
{
    if (piece->role == ROLE_DISPLAY && taker->style.access_links) {
        add_access_link(taker, rows, piece);
        return;
    }

    SnapshotStyle style =
        taker->rows < SNAPSHOT_ROWS ? taker->style : snapshot_style(LANGUAGE_ENGLISH, false);
    size_t limit = piece->role == ROLE_ELEMENT ? style.elements : style.cells;
    /* A fold takes a row itself, so it never stands for just one cell. */
    size_t folded = piece->count - 1 > limit ? piece->count - limit : 0, head = limit - limit / 3;

    for (size_t i = 0; i < piece->count; i++) {
        if (folded && i == head) {
            add_fold(taker, rows, piece, i, folded);
            i += folded - 1;
        } else {
            add_cell(taker, rows, piece, i);
        }
    }
}

static Rows make_rows(Taker *taker, const Pieces *pieces)
{
    size_t cells = taker->style.cells, kept = pieces->count;
    Rows rows = {0};

    if (pieces->count / PIECES_PER_CELL > cells)
        kept = cells * PIECES_PER_CELL / 2;
    for (size_t i = 0; i < pieces->count; i++) {
        const Piece *piece = &pieces->items[i];

        if (i == kept) {
            i = pieces->count - kept;
            add_fold(taker, &rows, piece, 0, (size_t)(pieces->items[i].address - piece->address));
        }
        add_piece(taker, &rows, &pieces->items[i]);
    }
    return rows;
}

static size_t site_line(const ProgramPoint *point)
{
    return point->span.source ? span_line(point->span) : 0;
}

static Record make_record(Taker *taker, const Shown *shown)
{
    const Procedure *procedure = activation_procedure(&shown->frame);
    const Cell *display = shown->frame.record + procedure->display;
    size_t level = procedure->level;

    return (Record){.procedure = shown->procedure,
                    .title = arena_format(taker->arena, "%s, %s %zu", shown->procedure,
                                          translated(taker->style.language, "level"), level),
                    .level = level,
                    .line = site_line(shown->frame.point),
                    .sp = shown->sp,
                    .top = shown->top,
                    .access_link = level ? machine_address(taker->machine, display[level - 1].address) : -1,
                    .omitted = shown->omitted,
                    .rows = make_rows(taker, &shown->pieces)};
}

/* The code that a look-up at run time finds for a variable takes a detour too, but is nobody's actual. */
static bool runs_thunk(const Detour *detour)
{
    const Actual *code = detour->thunk.code;

    return code && (code->argument || code->kind == KIND_SWITCH);
}

static RunningThunk make_thunk(const Taker *taker, const Detour *detour)
{
    const Symbol *formal = detour->origin->symbol;

    return (RunningThunk){.formal = formal ? caption_identifier(taker->arena, formal->name->text) : "",
                          .text = contents_code(taker->arena, detour->thunk.code),
                          .line = site_line(detour->thunk.code->point),
                          .environment = machine_address(taker->machine, detour->thunk.environment),
                          .above = machine_address(taker->machine, detour->record)};
}

static void add_thunks(const Taker *taker, Snapshot *snapshot)
{
    const Machine *machine = taker->machine;
    size_t running = 0;

    for (const Detour *detour = machine->detour; detour != &machine->no_detour; detour = detour->outer)
        running += runs_thunk(detour);

    size_t count = at_most(running, taker->style.records);
    snapshot->omitted_thunks = running - count;
    snapshot->thunks.items = NEW_ARRAY(taker->arena, RunningThunk, count);
    snapshot->thunks.count = snapshot->thunks.capacity = count;
    for (const Detour *detour = machine->detour; count > 0; detour = detour->outer) {
        if (runs_thunk(detour))
            snapshot->thunks.items[--count] = make_thunk(taker, detour);
    }
}

Snapshot *snapshot_take(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                        SnapshotStyle style)
{
    Taker taker = {.arena = arena, .scratch.memory = arena->memory, .machine = machine, .style = style};
    Activation newest = activation_newest(machine, point, sp);
    Snapshot *snapshot = NEW(arena, Snapshot);
    Text file = {.arena = arena};

    text_add_printable(&file, string_of(point->span.source ? point->span.source->name : ""));
    *snapshot = (Snapshot){
        .style = style, .file = text_chars(&file), .line = site_line(point), .depth = count_records(newest)};
    choose_records(&taker, newest, snapshot->depth);
    taker.statics = pieces_of_statics(&taker.scratch, machine);

    snapshot->records.items = NEW_ARRAY(arena, Record, taker.count);
    snapshot->records.count = snapshot->records.capacity = taker.count;
    /* Newest first, so that it is the older records that are folded harder if the rows run out. */
    for (size_t i = taker.count; i-- > 0;) {
        snapshot->records.items[i] = make_record(&taker, &taker.shown[i]);
        snapshot->pieces += taker.shown[i].pieces.count;
    }
    snapshot->pieces += taker.statics.count;
    snapshot->sp = LAST(snapshot->records).sp;
    snapshot->top = LAST(snapshot->records).top;
    snapshot->statics = make_rows(&taker, &taker.statics);
    add_thunks(&taker, snapshot);
    arena_clear(&taker.scratch);
    return snapshot;
}
