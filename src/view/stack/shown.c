#include "view/stack/shown.h"

#include <stdlib.h>
#include <string.h>

#include "machine/data_text.h"
#include "machine/heap_store.h"
#include "view/naming.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"

/* A heading such as "quicksort(1, 3)" has at most this many actuals, and columns for a value. */
enum { HEADING_ACTUALS = 6, HEADING_VALUE = 20 };
/* Static storage has no recursion to fold, so a picture shows at least this many of its records. */
enum { STATIC_RECORDS = 100 };

static const Cell *newest_thunk_environment(const Machine *machine)
{
    const AuxFrame *frame = machine->registers.aux_frame;

    while (frame != &machine->no_frame && !frame->thunk.code)
        frame = frame->outer;
    return frame->thunk.environment;
}

static int compare_records(const void *a, const void *b)
{
    int64_t left = ((const ShownRecord *)a)->first, right = ((const ShownRecord *)b)->first;

    return (left > right) - (left < right);
}

static ShownRecord live_record(Arena *scratch, const Machine *machine, const Activation *activation,
                               const Cell *last)
{
    return (ShownRecord){.procedure = activation_procedure(activation),
                         .point = activation->point,
                         .first = machine_address(machine, activation_first(activation)),
                         .sp = machine_address(machine, activation->record),
                         .top = machine_address(machine, last),
                         .ranges = map_activation(scratch, machine, activation, last)};
}

/* In a heap, and while the steps of calls are told, a record that is being made stands above its caller's as
 * a record of its own. Returns the last cell that is left for the caller. */
static const Cell *add_pending_records(Arena *scratch, ShownStack *stack, const Activation *caller,
                                       const Cell *last)
{
    const Machine *machine = stack->machine;
    bool stands_apart = machine->tells_steps || machine->storage.keeps_records;

    for (const AuxFrame *frame = caller->frames; stands_apart && frame != caller->older;
         frame = frame->outer) {
        const Procedure *callee = frame->call ? frame->call->procedure : NULL;

        if (!callee)
            continue;

        const Cell *first = frame->call->cells + callee->first;
        /* If nothing lies above it, all its cells are drawn. */
        if (!stack->records.count && frame == caller->frames && last < first + callee->length - 1)
            last = first + callee->length - 1;
        if (last >= first)
            PUSH(scratch, stack->records,
                 (ShownRecord){.procedure = callee,
                               .is_pending = true,
                               .first = machine_address(machine, first),
                               .sp = machine_address(machine, frame->call->cells),
                               .top = machine_address(machine, last),
                               .ranges = map_pending_call(scratch, machine, frame->call, last)});
        last = first - 1;
    }
    return last;
}

/* If there are too many records, one third of those shown are the oldest, and the rest are the newest. */
static void choose_live_records(Arena *scratch, ShownStack *stack, Activation activation,
                                const SnapshotStyle *style)
{
    const Machine *machine = stack->machine;
    const Cell *environment = newest_thunk_environment(machine), *newer = NULL;
    size_t oldest = style->records / 3, newest = style->records - oldest;

    for (size_t age = 0; age < stack->depth; age++, activation_older(&activation)) {
        const Cell *first = activation_first(&activation),
                   *last = activation_top(machine, &activation, newer);

        if (!stack->records.count || age < newest || stack->depth - age <= oldest ||
            activation.record == environment ||
            style_keeps(style, machine_address(machine, first), (size_t)(last - first + 1))) {
            last = add_pending_records(scratch, stack, &activation, last);
            PUSH(scratch, stack->records, live_record(scratch, machine, &activation, last));
        } else {
            LAST(stack->records).omitted++;
        }
        newer = first;
    }
}

static void sort_records(ShownStack *stack)
{
    if (stack->records.count)
        qsort(stack->records.items, stack->records.count, sizeof(ShownRecord), compare_records);
}

/* Each entry at the prompt has added some cells to the program's record, so that record may come in parts. */
static void list_static_records(Arena *scratch, ShownStack *stack, Activation activation)
{
    const Machine *machine = stack->machine;

    for (size_t i = 0; i < machine->declared.procedures.count; i++) {
        const Procedure *procedure = machine->declared.procedures.items[i];
        CellRanges ranges = map_static_record(scratch, machine, procedure);

        if (ranges.count)
            PUSH(scratch, stack->records,
                 (ShownRecord){.procedure = procedure,
                               .first = ranges.items[0].address,
                               .sp = ranges.items[0].address,
                               .top = LAST(ranges).address + (int64_t)LAST(ranges).count - 1,
                               .ranges = ranges});
    }
    sort_records(stack);
    do {
        const ShownRecord *record = shown_record_at(stack, machine_address(machine, activation.record));

        if (record)
            stack->records.items[record - stack->records.items].point = activation.point;
    } while (activation_older(&activation));
}

/* Of very many records, it keeps the first ones, the active ones and the last one. */
static void leave_out_idle_records(ShownStack *stack, const SnapshotStyle *style, size_t most)
{
    size_t kept = 0, omitted = 0;

    for (size_t i = 0; i < stack->records.count; i++) {
        ShownRecord record = stack->records.items[i];

        if (i < most || record.point || record.is_pending || i + 1 == stack->records.count ||
            style_keeps(style, record.sp, (size_t)(record.top - record.sp + 1))) {
            record.omitted += omitted;
            stack->records.items[kept++] = record;
            omitted = 0;
        } else {
            omitted++;
        }
    }
    stack->records.count = kept;
}

/* They follow the live records, with the newest first. They get their cells once it is known which are shown.
 */
static void list_returned_records(Arena *scratch, ShownStack *stack, const ProgramPoint *point, Cell *sp)
{
    const Machine *machine = stack->machine;
    const bool *is_active = kept_records_active(scratch, machine);
    /* While objects move, their pointers cannot be followed. */
    const bool *is_reached =
        heap_is_moving(&machine->heap) ? NULL : kept_records_reached(scratch, machine, point, sp);

    for (size_t i = machine->kept->list.count; i-- > 0;) {
        const KeptRecord *record = &machine->kept->list.items[i];

        if (!is_active[i])
            PUSH(scratch, stack->records,
                 (ShownRecord){.procedure = record->body.scope->procedure,
                               .returned = record,
                               .is_garbage = is_reached && !is_reached[i],
                               .first = machine_address(machine, record->first),
                               .sp = machine_address(machine, record->sp),
                               .top = machine_address(machine, record->last)});
    }
}

/* In a heap, the unused cells above a record are free or belong to others. So the record ends there, and a
 * copy that lies further up stands on its own. */
static void cut_records_at_gaps(Arena *scratch, ShownStack *stack)
{
    for (size_t i = 0; i < stack->records.count; i++) {
        ShownRecord *record = &stack->records.items[i];
        size_t gap = 0;

        if (record->returned && !record->ranges.count)
            record->ranges = map_returned_record(scratch, stack->machine, record->returned);

        const CellRange *ranges = record->ranges.items;
        int64_t end = record->sp + record->procedure->first + record->procedure->length;
        while (gap < record->ranges.count &&
               (ranges[gap].role != ROLE_UNUSED || ranges[gap].address + (int64_t)ranges[gap].count <= end))
            gap++;
        if (gap == record->ranges.count)
            continue;

        ShownRecord rest = *record;
        record->top = ranges[gap].address - 1;
        record->ranges.count = gap;
        rest.ranges.items += gap + 1;
        rest.ranges.count -= gap + 1;
        rest.omitted = 0;
        if (rest.ranges.count) {
            rest.first = rest.ranges.items[0].address;
            PUSH(scratch, stack->records, rest);
        }
    }
    sort_records(stack);
}

/* How many live records have one name. Equal names are the same string, so their addresses are compared. */
typedef struct {
    const char *name;
    size_t count;
} NameCount;

static int compare_names(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const NameCount *)a)->name, right = (uintptr_t)((const NameCount *)b)->name;

    return (left > right) - (left < right);
}

static NameCount *find_count(NameCount *counts, size_t length, const Procedure *procedure)
{
    return bsearch(&(NameCount){.name = procedure->name}, counts, length, sizeof *counts, compare_names);
}

/* The records are still in the order of the walk, with the newest first. */
static void number_records(Arena *scratch, ShownStack *stack, Activation activation)
{
    ShownRecord *records = stack->records.items;
    size_t length = stack->records.count, next = 0;
    NameCount *counts = NEW_ARRAY(scratch, NameCount, length);

    for (size_t i = 0; i < length; i++)
        counts[i].name = records[i].procedure->name;
    qsort(counts, length, sizeof *counts, compare_names);
    do {
        NameCount *found = find_count(counts, length, activation_procedure(&activation));

        if (!found)
            continue;
        while (next < length && records[next].is_pending)
            next++;
        if (next < length && records[next].sp == machine_address(stack->machine, activation.record))
            records[next++].number = found->count; /* for now, how many are newer */
        found->count++;
    } while (activation_older(&activation));
    for (; next < length; next++) {
        if (records[next].returned)
            records[next].number = find_count(counts, length, records[next].procedure)->count++;
    }
    for (size_t i = 0; i < length; i++) {
        size_t count = find_count(counts, length, records[i].procedure)->count;

        records[i].number = count > 1 && !records[i].is_pending ? count - records[i].number : 0;
    }
}

static int compare_with_record(const void *key, const void *item)
{
    int64_t address = *(const int64_t *)key;
    const ShownRecord *record = item;

    return (address > record->top) - (address < record->first);
}

const ShownRecord *shown_record_at(const ShownStack *stack, int64_t address)
{
    if (!stack->records.count)
        return NULL;
    return bsearch(&address, stack->records.items, stack->records.count, sizeof(ShownRecord),
                   compare_with_record);
}

static const CellRange *range_at(const ShownStack *stack, int64_t address)
{
    const ShownRecord *record = shown_record_at(stack, address);

    return map_find(record ? &record->ranges : &stack->statics, address);
}

static const char *plain_cell_name(Arena *arena, const ShownStack *stack, int64_t address,
                                   const DataType *wanted)
{
    if (address >= HEAP_ORIGIN)
        return name_heap_cell(arena, stack->machine, stack->machine->heap.cells + area_address(address),
                              wanted);

    const CellRange *range = range_at(stack, address);

    return range ? caption_name(arena, range, (size_t)(address - range->address), wanted) : "";
}

const char *shown_cell_name(Arena *arena, const ShownStack *stack, int64_t address, const DataType *wanted,
                            const Language *language)
{
    const CellRange *range = range_at(stack, address);

    if (!range)
        return plain_cell_name(arena, stack, address, wanted);

    const ShownRecord *record = shown_record_at(stack, address);
    Row row = caption_row(arena, range, (size_t)(address - range->address), language);
    const char *owner = record && record->number ? record->name : row.owner;

    row.name = plain_cell_name(arena, stack, address, wanted);
    if (!*owner)
        return row.name;
    /* TRANSLATORS: a variable, and the procedure whose record holds it */
    return arena_format(arena, translated(language, "%s in %s"), row.name, owner);
}

static bool describes_actual(const CellRange *formal, size_t index)
{
    FormalCell cell = formal_cell(formal, index);

    if (cell == FORMAL_VALUE)
        return formal->symbols[0]->mode != MODE_NEED;
    return cell != FORMAL_SPARE && cell != FORMAL_ENVIRONMENT;
}

/* The value that the formal holds now, or else the text or the variable that it stands for. */
static const char *actual_text(Arena *arena, const ShownStack *stack, const CellRange *formal)
{
    size_t index = formal->count - 1;

    if (formal->datatype && formal->symbols[0]->mode != MODE_NEED &&
        formal->datatype->kind != DATA_OPEN_ARRAY && range_has_data(formal, index))
        return arena_excerpt(arena,
                             string_of(data_text(arena, stack->machine, formal->datatype,
                                                 formal_find_cell(stack->machine, formal, FORMAL_VALUE))),
                             HEADING_VALUE);
    if (formal->datatype)
        index = 0;
    while (index > 0 && !describes_actual(formal, index))
        index--;

    Row row = contents_row(arena, stack->machine, formal, index, LANGUAGE_ENGLISH);
    if (row.pointer == POINTER_NONE || row.pointer == POINTER_REFERENCE)
        return row.value;

    const char *name = plain_cell_name(arena, stack, row.points_to, row.target_type);
    return *name ? name : "…";
}

static const char *call_text(Arena *arena, const ShownStack *stack, const ShownRecord *record,
                             const char *name)
{
    Text text = {.arena = arena};
    const SymbolList *formals = &record->procedure->formals;
    size_t count = record->point || record->returned ? formals->count : 0;

    text_add(&text, name);
    for (size_t i = 0; i < count && i <= HEADING_ACTUALS; i++) {
        CellRange formal = map_formal(stack->machine, &formals->items[i], stack->machine->base + record->sp);

        text_add(&text, i ? ", " : "(");
        text_add(&text, i < HEADING_ACTUALS ? actual_text(arena, stack, &formal) : "…");
    }
    text_add(&text, count ? ")" : "");
    return text_chars(&text);
}

static bool has_namesake(const char *const *names, size_t count, size_t index)
{
    for (size_t i = 0; i < count; i++) {
        if (i != index && strcmp(names[i], names[index]) == 0)
            return true;
    }
    return false;
}

/* A short figure names a record by its call, unless the formals are what a worksheet asks for. */
static void name_records(Arena *arena, ShownStack *stack, const SnapshotStyle *style)
{
    bool shows_calls = style->show && !style_blanks(style, ROLE_FORMAL);
    size_t count = stack->records.count;
    const char **names = NEW_ARRAY(arena, const char *, count);

    for (size_t i = 0; i < count; i++) {
        const ShownRecord *record = &stack->records.items[i];
        const char *name = caption_procedure(arena, record->procedure, style->language);

        names[i] = shows_calls ? call_text(arena, stack, record, name) : name;
    }
    for (size_t i = 0; i < count; i++) {
        ShownRecord *record = &stack->records.items[i];
        bool needs_number = record->number && (!shows_calls || has_namesake(names, count, i));

        record->name = needs_number ? arena_format(arena, "%s #%zu", names[i], record->number) : names[i];
    }
}

ShownStack shown_stack(Arena *arena, Arena *scratch, const Machine *machine, const ProgramPoint *point,
                       Cell *sp, const SnapshotStyle *style)
{
    Activation newest = activation_newest(machine, point, sp);
    StackTop registers = activation_registers(machine, &newest);
    ShownStack stack = {.machine = machine,
                        .sp = machine_address(machine, registers.record),
                        .top = machine_address(machine, registers.top),
                        .statics = map_owns(scratch, machine),
                        .depth = activation_depth(newest) + 1};

    if (machine->storage.is_permanent) {
        list_static_records(scratch, &stack, newest);
        leave_out_idle_records(&stack, style,
                               style->records > STATIC_RECORDS ? style->records : STATIC_RECORDS);
    } else {
        choose_live_records(scratch, &stack, newest, style);
        if (machine->kept)
            list_returned_records(scratch, &stack, point, sp);
        number_records(scratch, &stack, newest);
        sort_records(&stack);
    }
    if (machine->kept) {
        leave_out_idle_records(&stack, style, style->records);
        cut_records_at_gaps(scratch, &stack);
    }
    if (machine->heap.cells)
        stack.heap = heap_survey(scratch, machine, point, sp, style->heap_progress);
    name_records(arena, &stack, style);
    return stack;
}
