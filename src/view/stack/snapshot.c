#include "view/stack/snapshot.h"

#include <inttypes.h>

#include "view/stack/caption.h"
#include "view/stack/contents.h"
#include "view/stack/rows.h"

static size_t point_line(const ProgramPoint *point)
{
    return point->span.source ? span_line(point->span) : 0;
}

static Record make_record(RowMaker *maker, const ShownRecord *shown)
{
    const Procedure *procedure = shown->procedure;
    const Cell *display = shown->activation.record + procedure->display;
    const SnapshotStyle *style = maker->style;
    size_t level = procedure->level;

    return (Record){.procedure = caption_identifier(maker->arena, procedure->name),
                    .title = style->show ? shown->name
                                         : arena_format(maker->arena, "%s, %s %zu", shown->name,
                                                        translated(style->language, "level"), level),
                    .level = level,
                    .is_active = true,
                    .line = point_line(shown->activation.point),
                    .sp = shown->sp,
                    .top = shown->top,
                    .access_link =
                        level ? machine_address(maker->stack->machine, display[level - 1].address) : -1,
                    .omitted = shown->omitted,
                    .rows = rows_make(maker, &shown->ranges)};
}

/* The code that a look-up at run time finds for a variable takes a detour too, but is nobody's actual. */
static bool runs_thunk(const Detour *detour)
{
    const Actual *code = detour->thunk.code;

    return code && (code->argument || code->kind == KIND_SWITCH);
}

static RunningThunk make_thunk(Arena *arena, const Machine *machine, const Detour *detour)
{
    const Symbol *formal = detour->origin->symbol;

    return (RunningThunk){.formal = formal ? caption_identifier(arena, formal->name->text) : "",
                          .text = contents_code(arena, detour->thunk.code),
                          .line = point_line(detour->thunk.code->point),
                          .environment = machine_address(machine, detour->thunk.environment),
                          .above = machine_address(machine, detour->record)};
}

static void add_thunks(Arena *arena, const Machine *machine, Snapshot *snapshot)
{
    size_t running = 0;

    for (const Detour *detour = machine->detour; detour != &machine->no_detour; detour = detour->outer)
        running += runs_thunk(detour);

    size_t count = running < snapshot->style.records ? running : snapshot->style.records;
    snapshot->omitted_thunks = running - count;
    snapshot->thunks.items = NEW_ARRAY(arena, RunningThunk, count);
    snapshot->thunks.count = snapshot->thunks.capacity = count;
    for (const Detour *detour = machine->detour; count > 0; detour = detour->outer) {
        if (runs_thunk(detour))
            snapshot->thunks.items[--count] = make_thunk(arena, machine, detour);
    }
}

Snapshot *snapshot_take(Arena *arena, const Machine *machine, const ProgramPoint *point, Cell *sp,
                        SnapshotStyle style)
{
    Arena scratch = {.memory = arena->memory};
    ShownStack stack = shown_stack(arena, &scratch, machine, point, sp, &style);
    RowMaker maker = {.arena = arena, .style = &style, .stack = &stack};
    size_t count = stack.records.count;
    Snapshot *snapshot = NEW(arena, Snapshot);
    Text file = {.arena = arena};

    text_add_printable(&file, string_of(point->span.source ? point->span.source->name : ""));
    *snapshot = (Snapshot){.style = style,
                           .file = text_chars(&file),
                           .line = point_line(point),
                           .sp = LAST(stack.records).sp,
                           .top = LAST(stack.records).top,
                           .depth = stack.depth,
                           .records = {NEW_ARRAY(arena, Record, count), count, count},
                           .pieces = stack.statics.count};
    /* The newest record comes first, so that the older ones are folded more if the rows run out. */
    for (size_t i = count; i-- > 0;) {
        snapshot->records.items[i] = make_record(&maker, &stack.records.items[i]);
        snapshot->pieces += stack.records.items[i].ranges.count;
    }
    snapshot->statics = rows_make(&maker, &stack.statics);
    add_thunks(arena, machine, snapshot);
    arena_clear(&scratch);
    return snapshot;
}

const char *snapshot_registers(Arena *arena, const Snapshot *snapshot, const char *separator)
{
    if (snapshot->style.blank & GROUP_ADDRESSES)
        return "";
    if (snapshot->style.blank & GROUP_TOPS)
        return arena_format(arena, "SP = %" PRId64, snapshot->sp);
    return arena_format(arena, "SP = %" PRId64 "%sTOP = %" PRId64, snapshot->sp, separator, snapshot->top);
}

const char *snapshot_mark(const Snapshot *snapshot, const Row *row)
{
    bool holds_top = snapshot->top >= row->address && snapshot->top < row->address + (int64_t)row->count;

    return row->address == snapshot->sp ? "SP" : holds_top ? "TOP" : "";
}
