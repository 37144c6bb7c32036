#include "view/stack/shown.h"

#include <stdlib.h>
#include <string.h>

#include "view/stack/caption.h"
#include "view/stack/contents.h"

/* A heading such as "quicksort(1, 3)" has at most this many actuals. */
enum { HEADING_ACTUALS = 6 };

static size_t count_records(Activation activation)
{
    size_t depth = 1;

    while (activation_older(&activation))
        depth++;
    return depth;
}

static const Cell *newest_thunk_environment(const Machine *machine)
{
    const Detour *detour = machine->detour;

    while (detour != &machine->no_detour && !detour->thunk.code)
        detour = detour->outer;
    return detour->thunk.environment;
}

static int compare_records(const void *a, const void *b)
{
    int64_t left = ((const ShownRecord *)a)->sp, right = ((const ShownRecord *)b)->sp;

    return (left > right) - (left < right);
}

/* If there are too many records, one third of those shown are the oldest, and the rest are the newest. */
static void choose_records(Arena *scratch, ShownStack *stack, Activation activation,
                           const SnapshotStyle *style)
{
    const Machine *machine = stack->machine;
    const Cell *last = machine_stack_top(machine, activation.record, activation.point->scope->block->top).top;
    const Cell *environment = newest_thunk_environment(machine);
    size_t oldest = style->records / 3, newest = style->records - oldest;

    for (size_t depth = stack->depth; depth-- > 0; activation_older(&activation)) {
        int64_t sp = machine_address(machine, activation.record), top = machine_address(machine, last);

        if (depth < oldest || stack->depth - depth <= newest || activation.record == environment ||
            style_keeps(style, sp, (size_t)(top - sp + 1)))
            PUSH(scratch, stack->records,
                 (ShownRecord){.activation = activation,
                               .procedure = activation_procedure(&activation),
                               .sp = sp,
                               .top = top,
                               .ranges = pieces_of_frame(scratch, machine, &activation, last)});
        else
            LAST(stack->records).omitted++;
        last = activation.record - 1;
    }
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
        if (next < length && records[next].activation.record == activation.record)
            records[next++].number = found->count; /* for now, how many are newer */
        found->count++;
    } while (activation_older(&activation));
    for (size_t i = 0; i < length; i++) {
        size_t count = find_count(counts, length, records[i].procedure)->count;

        records[i].number = count > 1 ? count - records[i].number : 0;
    }
}

static int compare_with_record(const void *key, const void *item)
{
    int64_t address = *(const int64_t *)key;
    const ShownRecord *record = item;

    return (address > record->top) - (address < record->sp);
}

const ShownRecord *shown_record_at(const ShownStack *stack, int64_t address)
{
    return bsearch(&address, stack->records.items, stack->records.count, sizeof(ShownRecord),
                   compare_with_record);
}

static const Piece *range_at(const ShownStack *stack, int64_t address)
{
    const ShownRecord *record = shown_record_at(stack, address);

    return pieces_find(record ? &record->ranges : &stack->statics, address);
}

static const char *plain_cell_name(Arena *arena, const ShownStack *stack, int64_t address)
{
    const Piece *range = range_at(stack, address);

    return range ? caption_name(arena, range, (size_t)(address - range->address)) : "";
}

const char *shown_cell_name(Arena *arena, const ShownStack *stack, int64_t address, Language language)
{
    const Piece *range = range_at(stack, address);

    if (!range)
        return "";

    const ShownRecord *record = shown_record_at(stack, address);
    Row row = caption_row(arena, range, (size_t)(address - range->address), language);
    const char *owner = record && record->number ? record->name : row.owner;

    if (!*owner)
        return row.name;
    return language == LANGUAGE_CHINESE ? arena_format(arena, "%s 的 %s", owner, row.name)
                                        : arena_format(arena, "%s in %s", row.name, owner);
}

/* The value that the formal holds now, or else the text or the variable that it stands for. */
static const char *actual_text(Arena *arena, const ShownStack *stack, const Piece *formal)
{
    size_t index = 0;

    for (size_t i = 0; i < formal->count; i++) {
        if (formal_part(formal, i) == FORMAL_VALUE && !symbol_holds_closure(formal->symbols[0]))
            index = i;
    }

    Row row = contents_row(arena, stack->machine, formal, index, LANGUAGE_ENGLISH);
    if (row.pointer == POINTER_NONE)
        return row.value;

    const char *name = plain_cell_name(arena, stack, row.points_to);
    return *name ? name : "…";
}

static const char *call_text(Arena *arena, const ShownStack *stack, const ShownRecord *record)
{
    Text text = {.arena = arena};
    size_t count = 0;

    text_add(&text, caption_identifier(arena, record->procedure->name));
    for (size_t i = 0; i < record->ranges.count && count <= HEADING_ACTUALS; i++) {
        const Piece *range = &record->ranges.items[i];

        if (caption_role(range) != ROLE_FORMAL)
            continue;
        text_add(&text, count ? ", " : "(");
        text_add(&text, count++ < HEADING_ACTUALS ? actual_text(arena, stack, range) : "…");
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

        names[i] = shows_calls ? call_text(arena, stack, record)
                               : caption_identifier(arena, record->procedure->name);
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
    ShownStack stack = {
        .machine = machine, .statics = pieces_of_statics(scratch, machine), .depth = count_records(newest)};

    choose_records(scratch, &stack, newest, style);
    number_records(scratch, &stack, newest);
    qsort(stack.records.items, stack.records.count, sizeof(ShownRecord), compare_records);
    name_records(arena, &stack, style);
    return stack;
}
