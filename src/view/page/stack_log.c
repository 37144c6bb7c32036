#include "view/page/stack_log.h"

#include <string.h>

#include "machine/array.h"
#include "machine/bytes/events.h"
#include "machine/map.h"

enum {
    SHOWN_PIECES = 48,
    OPENED_PIECES = 1000,      /* in a heap with more, the pieces that are left out cannot be opened */
    SHOWN_ELEMENTS = 32,       /* a page has room to show an array while it is sorted */
    OPENED_CELLS = 1000,       /* of one array or one block; the others are recorded only when they change */
    MOST_FOLDED_ROWS = 200000, /* in one run */
};

StackLog stack_log_new(Arena *arena, json_t *run, SnapshotStyle style)
{
    style.elements = SHOWN_ELEMENTS;
    style.pieces = SHOWN_PIECES;
    return (StackLog){.rows = row_log_new(arena, run, "stack"),
                      .style = style,
                      .key = style,
                      .arena = arena,
                      .collection.memory = arena->memory,
                      .pictures = {{.memory = arena->memory}, {.memory = arena->memory}}};
}

static AddressRange elements_of(const Machine *machine, const Cell *dope)
{
    return (AddressRange){shown_address(machine, dope[DOPE_ELEMENTS].address), dope_size(dope)};
}

static void notice_heap_step(StackLog *log, const Machine *machine, const HeapStep *step)
{
    bool has_moved = step->kind == HEAP_MOVE || step->kind == HEAP_FORWARD;
    int64_t block = HEAP_ORIGIN + (has_moved ? step->to : step->block);

    if (step->class)
        PUSH(log->arena, log->named, (AddressRange){block, 1});
    /* The interpreter's own references lie in no cell. */
    if (step->cell && (!step->root || (step->root->symbol && !step->root->address)))
        PUSH(log->arena, log->named, (AddressRange){shown_address(machine, step->cell), 1});
    if (step->kind == HEAP_NEW || step->kind == HEAP_MOVE)
        PUSH(log->arena, log->made, (AddressRange){block, step->size});
}

/* The picture must have each cell that the sentence names, also under --show. */
static void notice_sequence_step(StackLog *log, const TakenStep *taken)
{
    StepKind kind = taken->step.kind;

    for (size_t i = 0; kind != STEP_FOLLOW_LINKS && i < taken->count && i < SHOWN_ELEMENTS; i++)
        PUSH(log->arena, log->named, (AddressRange){taken->cell + (int64_t)i, 1});
    if (kind == STEP_COPY_DISPLAY)
        PUSH(log->arena, log->named, (AddressRange){taken->value, 1});
    if (kind == STEP_SET_SP || kind == STEP_RESTORE_SP)
        PUSH(log->arena, log->named, (AddressRange){taken->sp, 1});
    if (kind == STEP_SET_TOP || kind == STEP_LOWER_TOP || kind == STEP_RESTORE_TOP || kind == STEP_PROTECT ||
        kind == STEP_UNPROTECT)
        PUSH(log->arena, log->named, (AddressRange){taken->top, 1});
}

static void notice_bytes(StackLog *log, const Event *event)
{
    ByteRange range = event->bytes ? event->bytes->range : (ByteRange){0};
    bool is_new = event->kind == EVENT_HEAP && event->heap_step->kind == HEAP_NEW;

    log->heap_progress.in_hand = is_new ? range.address : 0;
    if (range.size && range.address < MEMORY_END)
        PUSH(log->arena, log->named, byte_positions(range.address, 1));
}

void stack_log_notice(StackLog *log, Arena *scratch, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const Scope *scope = event->origin->point->scope;
    CellRanges made = {0};

    if (scope->procedure->model) {
        notice_bytes(log, event);
        return;
    }
    heap_progress_notice(&log->heap_progress, &log->collection, event);
    if (event->kind == EVENT_HEAP)
        notice_heap_step(log, machine, event->heap_step);
    /* The sentence of a call names the first cell of its record, which a short figure may lack. */
    if (event->kind == EVENT_CALL && (log->style.show || log->style.forms & FORM_GRAPH))
        PUSH(log->arena, log->named,
             (AddressRange){shown_address(machine, event->sp + event->procedure->first), 1});
    if (event->kind == EVENT_STEP)
        notice_sequence_step(log, event->step);
    if (event->cell)
        PUSH(log->arena, log->named, (AddressRange){shown_address(machine, event->cell), 1});
    if (event->cell &&
        (event->kind == EVENT_ARRAY || (event->kind == EVENT_COPY_BACK && event->value.type == TYPE_NONE)))
        PUSH(log->arena, log->made, elements_of(machine, event->cell));
    else if (event->kind == EVENT_BLOCK)
        map_add_block(scratch, &made, scope->block, machine_address(machine, event->sp));
    else if (event->kind == EVENT_CALL)
        made = map_scope(scratch, machine, event->procedure->scope, event->sp);
    for (size_t i = 0; i < made.count; i++) {
        if (made.items[i].role == ROLE_LOCAL || made.items[i].role == ROLE_ELEMENT)
            PUSH(log->arena, log->made, (AddressRange){made.items[i].address, made.items[i].count});
    }
}

static PictureRows take_picture(StackLog *log, Arena *arena, const Event *event, SnapshotStyle style)
{
    Snapshot *snapshot = snapshot_take(arena, event->origin->machine, event->origin->point, event->sp, style);

    log->effort += snapshot->ranges;
    log->key = snapshot->style;
    return picture_rows(arena, snapshot);
}

static bool is_fold(const PictureRow *row)
{
    return row->is_variable && strcmp(row->value, "⋮") == 0;
}

static bool is_made(const StackLog *log, const PictureRow *row)
{
    for (size_t i = 0; i < log->made.count; i++) {
        AddressRange made = log->made.items[i];

        if (row->address < made.address + (int64_t)made.count &&
            made.address < row->address + (int64_t)row->count)
            return true;
    }
    return false;
}

/* The rows of the new cells, if the picture folds any of them. */
static PictureRows folded_rows(StackLog *log, Arena *arena, const Event *event, PictureRows picture,
                               SnapshotStyle style)
{
    PictureRows folded = {0};
    bool has_fold = false;

    for (size_t i = 0; i < picture.count; i++)
        has_fold |= is_fold(&picture.items[i]) && is_made(log, &picture.items[i]);
    if (!has_fold)
        return folded;
    /* Past the limit, the folds themselves are logged. That tells the stepper that it cannot open them. */
    if (log->folded_rows < MOST_FOLDED_ROWS) {
        style.elements = style.cells = OPENED_CELLS;
        picture = take_picture(log, arena, event, style);
        log->folded_rows += picture.count;
    }
    for (size_t i = 0; i < picture.count; i++) {
        if (picture.items[i].is_variable && is_made(log, &picture.items[i]))
            PUSH(arena, folded, picture.items[i]);
    }
    return folded;
}

/* The rows inside the folds of bytes. Past the limit, it marks those folds as having nothing to show. */
static PictureRows open_bytes(StackLog *log, Arena *arena, const Event *event, PictureRows picture,
                              SnapshotStyle style)
{
    bool may_open = log->folded_rows < MOST_FOLDED_ROWS && !style.show;
    AddressRanges folds = {0};
    PictureRows opened = {0};

    for (PictureRow *row = picture.items; row < picture.items + picture.count; row++) {
        if (is_fold(row) && !may_open)
            row->is_variable = false;
        if (is_fold(row))
            PUSH(arena, folds, (AddressRange){row->address, row->count});
    }
    if (!folds.count)
        return opened;
    style.kept = folds.items;
    style.kept_count = folds.count;
    style.elements = style.cells = OPENED_CELLS;

    PictureRows all = picture_rows(
        arena, snapshot_take(arena, event->origin->machine, event->origin->point, event->sp, style));
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].count && style_keeps(&style, all.items[i].address, all.items[i].count))
            PUSH(arena, opened, all.items[i]);
    }
    log->folded_rows += all.count;
    return opened;
}

/* Both lists are in order of address. A fold inside a fold may hide any change. */
static PictureRows changed_rows(Arena *arena, PictureRows old, PictureRows rows)
{
    PictureRows changed = {0};

    for (size_t i = 0, passed = 0; i < rows.count; i++) {
        const PictureRow *row = &rows.items[i];

        while (passed < old.count && old.items[passed].address < row->address)
            passed++;
        if (passed == old.count || !is_same_row(&old.items[passed], row) || is_fold(row))
            PUSH(arena, changed, *row);
    }
    return changed;
}

static bool is_same_state(const PieceState *a, const PieceState *b)
{
    return a->piece.address == b->piece.address && a->piece.size == b->piece.size &&
           a->piece.kind == b->piece.kind && a->piece.sign == b->piece.sign &&
           a->piece.count == b->piece.count && a->piece.is_reachable == b->piece.is_reachable &&
           a->live_references == b->live_references && a->is_in_collection == b->is_in_collection;
}

/* The first cells of the pieces whose state is not what it was at the last step. */
static AddressRanges changed_pieces(StackLog *log, Arena *arena, const Event *event)
{
    const Machine *machine = event->origin->machine;
    HeapSurvey survey = heap_survey(arena, machine, event->origin->point, event->sp, &log->heap_progress);
    const PieceState *old = log->pieces.items;
    size_t passed = 0, old_count = log->pieces.count;
    AddressRanges changed = {0};

    memset(&log->pieces, 0, sizeof log->pieces);
    FOR_EACH_PIECE(&survey, piece)
    {
        PieceState state = {piece, heap_live_references(&survey, &piece),
                            piece.kind != PIECE_BLOCK && machine->heap.is_collecting};

        while (passed < old_count && old[passed].piece.address < piece.address)
            passed++;
        if (passed == old_count || !is_same_state(&old[passed], &state))
            PUSH(arena, changed, (AddressRange){HEAP_ORIGIN + piece.address, 1});
        PUSH(arena, log->pieces, state);
    }
    return changed;
}

static bool is_heap_gap(const PictureRow *row)
{
    return row->records && picture_area(row) == AREA_HEAP;
}

/* Adds the rows of the changed pieces that the picture leaves out. Past the limits, it marks the gaps
 * instead. */
static void add_omitted_pieces(StackLog *log, Arena *arena, const Event *event, PictureRows picture,
                               SnapshotStyle style, PictureRows *folded)
{
    size_t omitted = 0;

    for (size_t i = 0; i < picture.count; i++)
        omitted += is_heap_gap(&picture.items[i]) ? picture.items[i].records : 0;
    if (!omitted || omitted > OPENED_PIECES || log->folded_rows >= MOST_FOLDED_ROWS) {
        for (size_t i = 0; i < picture.count; i++)
            picture.items[i].records *= !is_heap_gap(&picture.items[i]);
        log->pieces.count = 0;
        return;
    }

    AddressRanges changed = changed_pieces(log, arena, event);
    style.kept = changed.items;
    style.kept_count = changed.count;
    style.pieces = style.records = 1;
    style.elements = style.cells = OPENED_CELLS;

    PictureRows all = changed.count ? take_picture(log, arena, event, style) : (PictureRows){0};
    bool is_wanted = false;
    for (const PictureRow *row = all.items; row && row < all.items + all.count; row++) {
        if (row->opens_block)
            is_wanted = style_keeps(&style, row->address, 1);
        if (is_wanted && row->count)
            PUSH(arena, *folded, *row);
        log->folded_rows += is_wanted;
    }
}

/* Then the picture has the heap, whatever --show says. */
static bool concerns_heap(const StackLog *log, const Event *event)
{
    for (size_t i = 0; i < log->named.count; i++) {
        if (log->named.items[i].address >= HEAP_ORIGIN)
            return true;
    }
    return event->kind == EVENT_HEAP;
}

void stack_log_add(StackLog *log, const Event *event)
{
    Arena *arena = &log->pictures[json_array_size(log->rows.steps) % 2];
    PictureRows picture = log->rows.last, folded = {0}, opened = {0};
    SnapshotStyle style = log->style;

    arena_clear(arena);
    style.kept = log->named.items;
    style.kept_count = log->named.count;
    style.heap_progress = &log->heap_progress;
    if (event && style.show && concerns_heap(log, event))
        style.show |= GROUP_HEAP;
    if (event)
        picture = take_picture(log, arena, event, style);
    /* A graph has no room in which a fold could open. */
    bool may_open = event && picture.count && !picture.items->is_placed;
    if (may_open && is_byte_position(picture.items->address)) {
        opened = open_bytes(log, arena, event, picture, style);
        folded = changed_rows(arena, log->opened, opened);
    } else if (may_open) {
        folded = folded_rows(log, arena, event, picture, style);
        add_omitted_pieces(log, arena, event, picture, style, &folded);
    }
    row_log_add(&log->rows, arena, picture, log->named, folded);
    log->opened = opened;
    log->named.count = log->made.count = 0;
}
