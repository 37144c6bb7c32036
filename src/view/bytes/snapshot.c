/* Which frames a picture shows, and what it calls them. */
#include "machine/activation.h"
#include "view/bytes/areas.h"
#include "view/bytes/bytes.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"
#include "view/stack/rows.h"

/* A heading such as "quicksort(1, 3)" has at most this many actuals, and columns for a value. */
enum { HEADING_ACTUALS = 6, HEADING_VALUE = 20 };

typedef struct {
    LiveFrames frames;
    size_t *numbers; /* for each: the oldest frame of a function is 1. It is 0 for the only one. */
    Address sp, fp;
} Stack;

static int64_t position(Address address)
{
    return byte_positions(address, 1).address;
}

static void number_frames(Arena *scratch, Stack *stack)
{
    size_t procedures = 0;

    for (size_t i = 0; i < stack->frames.count; i++) {
        if (stack->frames.items[i].frame->call.procedure->index >= procedures)
            procedures = stack->frames.items[i].frame->call.procedure->index + 1;
    }

    size_t *counts = NEW_ARRAY(scratch, size_t, procedures);
    stack->numbers = NEW_ARRAY(scratch, size_t, stack->frames.count);
    for (size_t i = 0; i < stack->frames.count; i++)
        stack->numbers[i] = ++counts[stack->frames.items[i].frame->call.procedure->index];
    for (size_t i = 0; i < stack->frames.count; i++)
        stack->numbers[i] *= counts[stack->frames.items[i].frame->call.procedure->index] > 1;
}

static Stack find_stack(Arena *scratch, const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    const ByteMemory *memory = machine->bytes;
    const ByteFrame *first = memory_frames(memory) + 1, *last = memory->newest;
    Stack stack = {.sp = memory->sp, .fp = memory->fp};
    Activation activation = activation_newest(machine, point, sp);

    /* The debugger may show the stack as it will be after a return. */
    if (last >= first && last->is_running && last->links != machine->registers.call->record) {
        stack.sp = last->high;
        stack.fp = frame_of(last->links[LINK_CALLER].address)->fp;
        last--;
    }
    for (const ByteFrame *frame = first; frame <= last; frame++)
        PUSH(scratch, stack.frames, (LiveFrame){frame, NULL, frame < last ? frame[1].high : stack.sp});
    do {
        const ByteFrame *frame = frame_of(activation.record);

        if (frame >= first && frame <= last)
            stack.frames.items[frame - first].point = activation.point;
    } while (activation_older(&activation));
    number_frames(scratch, &stack);
    return stack;
}

static const char *call_text(const ByteRows *maker, const ByteFrame *frame)
{
    const SymbolList *formals = &frame->call.procedure->formals;
    Text text = {.arena = maker->arena};

    for (size_t i = 0; i < formals->count && i <= HEADING_ACTUALS; i++) {
        const char *value = bytes_variable_text(maker->arena, maker->memory, frame, formals->items[i]);

        text_format(&text, "%s%s", i ? ", " : "(",
                    i < HEADING_ACTUALS ? arena_excerpt(maker->arena, string_of(value), HEADING_VALUE) : "…");
    }
    text_add(&text, formals->count ? ")" : "");
    return text_chars(&text);
}

/* "fib #2". A short figure names a frame by its call, unless the formals are what a worksheet asks for. */
static const char *frame_name(const ByteRows *maker, const Stack *stack, const ByteFrame *frame)
{
    size_t index = (size_t)(frame - memory_frames(maker->memory));

    if (!index)
        return "";

    const char *name = caption_identifier(maker->arena, frame->call.procedure->shown_name);
    if (maker->style->show && !style_blanks(maker->style, ROLE_FORMAL) && frame->is_running)
        return arena_format(maker->arena, "%s%s", name, call_text(maker, frame));
    return stack->numbers[index - 1] ? arena_format(maker->arena, "%s #%zu", name, stack->numbers[index - 1])
                                     : name;
}

static Record make_record(ByteRows *maker, const Stack *stack, LiveFrame live)
{
    const ByteFrame *frame = live.frame;
    const char *state = frame->is_running ? "" : frame->has_returned ? N_("being removed") : "being made";

    return (Record){.procedure = caption_identifier(maker->arena, frame->call.procedure->name),
                    .title = caption_join(maker->arena, frame_name(maker, stack, frame),
                                          *state ? translated(maker->style->language, state) : ""),
                    .level = frame->call.procedure->level,
                    .is_active = live.point != NULL,
                    .line = live.point && live.point->span.source ? span_line(live.point->span) : 0,
                    .first = position(frame->high - 1),
                    .sp = position(frame->fp),
                    .top = position(live.low),
                    .access_link = -1,
                    .rows = rows_of_frame(
                        maker, live, frame_name(maker, stack, frame_of(frame->links[LINK_CALLER].address)))};
}

/* If there are too many frames, one third of those shown are the oldest, and the rest are the newest. */
static void add_live_records(ByteRows *maker, const Stack *stack, Snapshot *snapshot)
{
    const SnapshotStyle *style = maker->style;
    size_t oldest = style->records / 3, newest = style->records - oldest, omitted = 0;

    for (size_t i = 0; i < stack->frames.count; i++) {
        LiveFrame live = stack->frames.items[i];

        if (live.low == live.frame->high)
            continue;
        if (i >= oldest && stack->frames.count - i > newest &&
            !keeps_bytes(style, live.low, live.frame->high - live.low)) {
            omitted++;
            continue;
        }
        PUSH(maker->arena, snapshot->records, make_record(maker, stack, live));
        LAST(snapshot->records).omitted = omitted;
        omitted = 0;
    }
}

static bool is_dangling_target(const ByteRows *maker, Address low, Address high)
{
    for (size_t i = 0; i < maker->dangling.count; i++) {
        if ((Address)maker->dangling.items[i] >= low && (Address)maker->dangling.items[i] < high)
            return true;
    }
    return false;
}

/* A frame that has returned is drawn below sp while a pointer leads into it. */
static void add_dead_records(ByteRows *maker, const Stack *stack, Snapshot *snapshot)
{
    const ByteMemory *memory = maker->memory;
    size_t shown = 0;

    for (size_t i = memory->dead_frames.count;
         maker->dangling.count && shown < maker->style->records && i-- > 0;) {
        const DeadFrame *dead = &memory->dead_frames.items[i];
        const char *name = caption_identifier(maker->arena, dead->point->scope->procedure->shown_name);
        Address high = dead->high < stack->sp ? dead->high : stack->sp;

        if (!is_dangling_target(maker, dead->low, high))
            continue;
        PUSH(maker->arena, snapshot->records,
             (Record){.procedure = name,
                      .title = caption_join(maker->arena, name, translated(maker->style->language, "dead")),
                      .level = dead->point->scope->procedure->level,
                      .is_dead = true,
                      .first = position(high - 1),
                      .sp = position(dead->fp),
                      .top = position(dead->low),
                      .access_link = -1,
                      .rows = rows_of_dead_frame(maker, dead, stack->sp)});
        shown++;
    }
}

static Rows rows_of_result(ByteRows *maker, const ByteFrame *frame)
{
    const Symbol *result = frame->call.procedure->result;
    Row row = byte_row(ROLE_RESULT, 0, 1);
    Rows rows = {0};

    if (!frame->has_result || !style_shows(maker->style, ROLE_RESULT))
        return rows;
    row.address = REGISTER_ORIGIN;
    row.name = row.label = caption_identifier(maker->arena, frame->call.procedure->shown_name);
    row.note = translated(maker->style->language, "result");
    row.value = bytes_variable_text(maker->arena, maker->memory, frame, result);
    if (result->type == TYPE_POINTER)
        follow_pointer(maker, &row, frame->result, result->datatype->element);
    row_blank(&row, maker->style);
    PUSH(maker->arena, rows, row);
    return rows;
}

static void add_thunks(Arena *arena, const Machine *machine, Snapshot *snapshot)
{
    const AuxFrame *frame = machine->registers.aux_frame;

    while (frame != &machine->no_frame && !frame->thunk.code)
        frame = frame->outer;
    if (!frame->thunk.code)
        return;
    PUSH(arena, snapshot->thunks,
         (RunningThunk){.formal = caption_identifier(arena, frame->origin->symbol->name->text),
                        .text = contents_code(arena, frame->thunk.code),
                        .line = span_line(frame->thunk.code->point->span),
                        .environment = position(frame_of(frame->thunk.environment)->fp),
                        .above = position(frame_of(frame->record)->fp)});
    while ((frame = frame->outer))
        snapshot->omitted_thunks += frame->thunk.code != NULL;
}

static void add_rows(ByteRows *maker, Arena *scratch, const Stack *stack, Snapshot *snapshot)
{
    add_live_records(maker, stack, snapshot);
    add_dead_records(maker, stack, snapshot);
    if (stack->frames.count)
        snapshot->results = rows_of_result(maker, LAST(stack->frames).frame);
    add_low_areas(maker, scratch, snapshot, stack->frames);
    snapshot->ranges += maker->made + stack->frames.count / 4;
}

void snapshot_of_bytes(Arena *arena, Snapshot *snapshot, const Machine *machine, const ProgramPoint *point,
                       Cell *sp)
{
    Arena scratch = {.memory = arena->memory};
    Stack stack = find_stack(&scratch, machine, point, sp);
    EventOrigin origin = {(Machine *)machine, point, NULL};
    ByteRows maker = {arena, &snapshot->style, machine->bytes, .user = {&origin, sp}};

    snapshot->has_bytes = snapshot->has_stack = snapshot->style.has_pointers = true;
    snapshot->sp = position(stack.fp);
    snapshot->top = position(stack.sp);
    snapshot->sp_name = "fp";
    snapshot->top_name = "sp";
    snapshot->depth = machine_depth(machine);
    add_thunks(arena, machine, snapshot);

    /* Only the rows tell which pointers dangle. If some do, the rows are made again, with what they lead to.
     */
    const Snapshot empty = *snapshot;
    add_rows(&maker, &scratch, &stack, snapshot);
    for (size_t i = 0; i < maker.pointers.count && maker.dangling.count < snapshot->style.cells; i++) {
        const Object *object = object_of(machine->bytes, maker.pointers.items[i]);

        if (object && object->fate && object->kind != OBJECT_BLOCK)
            PUSH(&scratch, maker.dangling, maker.pointers.items[i]);
    }
    if (maker.dangling.count) {
        *snapshot = empty;
        maker.pointers.count = maker.made = 0;
        add_rows(&maker, &scratch, &stack, snapshot);
    }
    arena_clear(&scratch);
}
