#include "view/compare/cost.h"

#include <string.h>

#include "machine/heap_store.h"
#include "machine/record.h"

typedef struct {
    Observer observer;
    Cost *costs, *cost;
} Counter;

static void count_step(Cost *cost, const TakenStep *taken)
{
    SequenceStep step = taken->step;

    if (step.kind == STEP_FOLLOW_LINKS)
        cost->links_followed += taken->count;
    else if (step.kind == STEP_COPY_DISPLAY || (step.kind == STEP_STORE && step.part != PART_FORMALS))
        cost->link_cells += taken->count;
}

static void count_event(Observer *observer, const Event *event)
{
    Cost *cost = ((Counter *)observer)->cost;
    const Machine *machine = event->origin->machine;
    const Scope *block = event->origin->point->scope->block;

    if (event->kind == EVENT_STEP)
        count_step(cost, event->step);
    cost->records += event->kind == EVENT_CALL;
    cost->kept_records += event->kind == EVENT_RETURN && kept_record_at(machine, event->sp);
    cost->searches += event->kind == EVENT_FOUND && event->symbol->kind != KIND_PROCEDURE;
    cost->saves += event->kind == EVENT_SAVE;
    cost->block_cells += event->kind == EVENT_BLOCK && block->has_top_cell;
    if (machine->storage.is_ordered &&
        (event->kind == EVENT_CALL || event->kind == EVENT_BLOCK || event->kind == EVENT_ARRAY)) {
        int64_t top = machine_address(machine, machine_stack_top(machine, event->sp, block->top).top);

        cost->highest_top = top > cost->highest_top ? top : cost->highest_top;
    }
}

/* Nobody calls the program, so its record is counted here. */
static void start_counting(void *context, const WatchedRun *run)
{
    Counter *counter = context;
    const CompiledUnit *compiled = run->compiled;
    const Procedure *program = compiled->checked->main;

    counter->cost = &counter->costs[run->index];
    counter->cost->records = 1;
    counter->cost->highest_top =
        (compiled->checked->fixed_end ? compiled->checked->fixed_end : program->length) - 1;
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++)
        counter->cost->link_cells +=
            program->offsets[part] != NO_CELL &&
            (part == PART_TOP || part == PART_STATE || part == PART_PARAMETER_COUNT || part_is_link(part));
    session_add_observer(run->session, &counter->observer);
}

static void add_scheme(Arena *arena, Variants *variants, Scheme scheme)
{
    for (size_t i = 0; i < variants->list.count; i++) {
        if (schemes_are_equal(variants->list.items[i].scheme, &scheme))
            return;
    }
    PUSH(arena, variants->list, (Variant){.scheme = memcpy(NEW(arena, Scheme), &scheme, sizeof scheme)});
}

Outcome count_costs(Arena *arena, CompareRequest request, CostTable *table)
{
    static const char *const records[] = {"links", "display", "dragon-display"};
    Counter counter = {.observer.notice = count_event};

    request.variants = (Variants){0};
    add_scheme(arena, &request.variants, (Scheme){0});
    add_scheme(arena, &request.variants, (Scheme){.blocks_are_records = true});
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        Scheme scheme = {0};

        scheme_read_record(arena, records[i], &scheme.record);
        add_scheme(arena, &request.variants, scheme);
    }
    add_scheme(arena, &request.variants, (Scheme){.storage = STATIC_STORAGE});

    /* Under dynamic scope, the chosen scheme gets a row for each way of access. */
    Scheme chosen = request.settings.scheme;
    chosen.has_shallow_access = false;
    add_scheme(arena, &request.variants, chosen);
    chosen.has_shallow_access = request.settings.dynamic_scope && scheme_storage(&chosen)->is_stack;
    add_scheme(arena, &request.variants, chosen);

    table->costs = counter.costs = NEW_ARRAY(arena, Cost, request.variants.list.count);
    request.request.watcher = (RunWatcher){.start = start_counting, .context = &counter};
    request.settings.tells_steps = true;
    return compare_runs(arena, &request, &table->comparison);
}
