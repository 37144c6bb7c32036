#include "view/stack/snapshot.h"

#include "program/source_language.h"
#include "view/bytes/bytes.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"
#include "view/stack/heap_rows.h"

static size_t point_line(const ProgramPoint *point)
{
    return point && point->span.source ? span_line(point->span) : 0;
}

static int64_t access_link_of(const Machine *machine, const ShownRecord *shown)
{
    const Procedure *procedure = shown->procedure;
    const Cell *enclosing =
        procedure->level && !shown->is_pending
            ? record_at_level(machine, procedure, machine->base + shown->sp, procedure->level - 1)
            : NULL;

    return enclosing ? machine_address(machine, enclosing) : -1;
}

static Record make_record(RowMaker *maker, const ShownRecord *shown)
{
    const Procedure *procedure = shown->procedure;
    const SnapshotStyle *style = maker->style;
    const char *title = style->show
                            ? shown->name
                            : arena_format(maker->arena, "%s, %s %zu", shown->name,
                                           translated(style->language, "level"), shown_level(procedure));
    const char *state = shown->is_pending   ? N_("being made")
                        : shown->is_garbage ? N_("returned, unreachable")
                        : shown->returned   ? N_("returned")
                                            : NULL;
    Rows rows = rows_make(maker, &shown->ranges);

    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].is_dead = shown->is_garbage;
    return (Record){.procedure = caption_identifier(maker->arena, procedure->name),
                    .title =
                        caption_join(maker->arena, title, state ? translated(style->language, state) : ""),
                    .level = shown_level(procedure),
                    .is_active = shown->point || !procedure->level,
                    .line = point_line(shown->point),
                    .first = shown->first,
                    .sp = shown->sp,
                    .top = shown->top,
                    .access_link = access_link_of(maker->stack->machine, shown),
                    .omitted = shown->omitted,
                    .has_returned = shown->returned != NULL,
                    .is_reachable = !shown->is_garbage,
                    .rows = rows};
}

/* A variable that is looked up during the run is also read in a thunk's frame, but it is not an actual. */
static bool runs_thunk(const AuxFrame *frame)
{
    const ClosureCode *code = frame->thunk.code;

    return code && (code->argument || code->kind == KIND_SWITCH);
}

static RunningThunk make_thunk(Arena *arena, const Machine *machine, const AuxFrame *frame)
{
    const Symbol *formal = frame->origin->symbol;

    return (RunningThunk){.formal = formal ? caption_identifier(arena, formal->name->text) : "",
                          .text = contents_code(arena, frame->thunk.code),
                          .line = point_line(frame->thunk.code->point),
                          .environment = machine_address(machine, frame->thunk.environment),
                          .above = machine_address(machine, frame->record)};
}

static void add_thunks(Arena *arena, const Machine *machine, Snapshot *snapshot)
{
    size_t running = 0;

    for (const AuxFrame *frame = machine->registers.aux_frame; frame != &machine->no_frame;
         frame = frame->outer)
        running += runs_thunk(frame);

    size_t count = running < snapshot->style.records ? running : snapshot->style.records;
    snapshot->omitted_thunks = running - count;
    snapshot->thunks.items = NEW_ARRAY(arena, RunningThunk, count);
    snapshot->thunks.count = snapshot->thunks.capacity = count;
    for (const AuxFrame *frame = machine->registers.aux_frame; count > 0; frame = frame->outer) {
        if (runs_thunk(frame))
            snapshot->thunks.items[--count] = make_thunk(arena, machine, frame);
    }
}

static const char *file_of(Arena *arena, const ProgramPoint *point)
{
    Text file = {.arena = arena};

    text_add_printable(&file, string_of(point->span.source ? point->span.source->name : ""));
    return text_chars(&file);
}

static Snapshot *snapshot_of_cells(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                                   SnapshotStyle style)
{
    Arena scratch = {.memory = arena->memory};
    ShownStack stack = shown_stack(arena, &scratch, machine, point, sp, &style);
    RowMaker maker = {.arena = arena, .style = &style, .stack = &stack};
    size_t count = stack.records.count;
    Snapshot *snapshot = NEW(arena, Snapshot);
    const Scheme *scheme = scope_record_owner(point->scope)->scheme;

    *snapshot = (Snapshot){.style = style,
                           .file = file_of(arena, point),
                           .line = point_line(point),
                           .sp = stack.sp,
                           .top = stack.top,
                           .first_level = scheme->first_level,
                           .sp_name = with_register_names(arena, scheme, "SP"),
                           .top_name = with_register_names(arena, scheme, "TOP"),
                           .has_stack = machine->storage.is_stack,
                           .has_only_sp = machine->storage.keeps_records,
                           .depth = stack.depth,
                           .records = {NEW_ARRAY(arena, Record, count), count, count},
                           .ranges = stack.statics.count};
    /* The newest record comes first, so that the older ones are folded more if the rows run out. */
    for (size_t i = count; i-- > 0;) {
        snapshot->records.items[i] = make_record(&maker, &stack.records.items[i]);
        snapshot->ranges += stack.records.items[i].ranges.count;
    }
    snapshot->statics = rows_make(&maker, &stack.statics);
    snapshot->results = rows_of_results(&maker);
    if (machine->one_display)
        snapshot->display = rows_of_display(&maker, machine->one_display, scheme);
    if (machine->heap.cells && style_shows(&style, ROLE_CLASS))
        heap_rows_add(&maker, &scratch, snapshot);
    /* The key to the arrows reads this. */
    snapshot->style.access_links |= scheme_has(point->scope->procedure->scheme, PART_ACCESS);
    snapshot->style.has_pointers = point->scope->procedure->language->words.nil != NULL;
    add_thunks(arena, machine, snapshot);
    arena_clear(&scratch);
    return snapshot;
}

Snapshot *snapshot_take(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                        SnapshotStyle style)
{
    if (!point->scope->procedure->model)
        return snapshot_of_cells(arena, machine, point, sp, style);

    Snapshot *snapshot = NEW(arena, Snapshot);
    *snapshot = (Snapshot){.style = style, .file = file_of(arena, point), .line = point_line(point)};
    snapshot_of_bytes(arena, snapshot, machine, point, sp);
    return snapshot;
}

const char *snapshot_registers(Arena *arena, const Snapshot *snapshot, const char *separator)
{
    if (!(snapshot->has_stack || snapshot->has_only_sp) || snapshot->style.blank & GROUP_ADDRESSES)
        return "";
    if (snapshot->has_only_sp || snapshot->style.blank & GROUP_TOPS)
        return arena_format(arena, "%s = %s", snapshot->sp_name, caption_address(arena, snapshot->sp));
    return arena_format(arena, "%s = %s%s%s = %s", snapshot->sp_name, caption_address(arena, snapshot->sp),
                        separator, snapshot->top_name, caption_address(arena, snapshot->top));
}

const char *snapshot_mark(Arena *arena, const Snapshot *snapshot, const Row *row)
{
    bool holds_top = snapshot->top >= row->address && snapshot->top < row->address + (int64_t)row->count;

    if (!snapshot->has_stack && !snapshot->has_only_sp)
        return "";
    return caption_join(arena,
                        row_position(row->address, row->count) == snapshot->sp ? snapshot->sp_name : "",
                        holds_top && snapshot->has_stack ? snapshot->top_name : "");
}
