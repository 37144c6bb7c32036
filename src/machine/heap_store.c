#include "machine/heap_store.h"

/* Finding room */

static KeptRecord *first_obstacle(const Machine *machine, const Cell *first, size_t cells)
{
    const Cell *end = machine->base + machine->kept->owners.count;

    for (; cells && first < end; cells--, first++) {
        if (kept_record_at(machine, first))
            return kept_record_at(machine, first);
    }
    return NULL;
}

static Cell *after_obstacle(const KeptRecord *obstacle, size_t cells)
{
    return obstacle->skip && cells >= obstacle->skipped_size ? obstacle->skip : obstacle->last + 1;
}

/* First fit. Each record on the way gets a short cut, so a long row of records is not passed at every call.
 */
Cell *find_room_in_heap(Machine *machine, Cell *first, size_t cells)
{
    Cell *room = first;

    for (KeptRecord *obstacle; machine->kept && (obstacle = first_obstacle(machine, room, cells));)
        room = after_obstacle(obstacle, cells);
    while (first != room) {
        KeptRecord *obstacle = first_obstacle(machine, first, cells);

        first = after_obstacle(obstacle, cells);
        obstacle->skip = room;
        obstacle->skipped_size = cells;
    }
    return room;
}

/* The table of kept records */

/* Kept records may lie far above the newest call, so the test in machine_has_room must count them too. */
static void claim_memory(Machine *machine)
{
    const KeptRecords *kept = machine->kept;

    machine->claimed_bytes = kept->owners.count * (sizeof(Cell) + sizeof *kept->owners.items) +
                             kept->list.count * sizeof(KeptRecord);
    machine_update_reserve(machine);
}

static void change_owner(Machine *machine, const KeptRecord *record, uint32_t old, uint32_t new)
{
    uint32_t *owners = machine->kept->owners.items;

    for (int64_t i = machine_address(machine, record->first); i <= machine_address(machine, record->last);
         i++)
        owners[i] = owners[i] == old ? new : owners[i];
}

static void add_record(void *context, const Cell *cell)
{
    Machine *machine = context;
    const CallFrame *call = machine->registers.call;

    if (cell <= machine->program_call.top || heap_contains(&machine->heap, cell) ||
        kept_record_at(machine, cell))
        return;
    while (call->record + call->procedure->first > cell)
        call = call->caller;
    if (!call->caller || cell > call->top)
        return;

    KeptRecords *kept = machine->kept;
    const Scope *body = procedure_body_block(call->procedure);
    KeptRecord record = {.body.scope = body ? body : call->procedure->scope,
                         .sp = call->record,
                         .first = call->record + call->procedure->first,
                         .last = call->top,
                         .serial = ++kept->last_serial};

    while (kept->owners.count <= (size_t)machine_address(machine, record.last))
        PUSH(&machine->arena, kept->owners, 0);
    PUSH(&machine->arena, kept->list, record);
    change_owner(machine, &record, 0, (uint32_t)kept->list.count);
    kept->new_cells += (size_t)(record.last + 1 - record.first);
}

void range_visit_links(const Machine *machine, const CellRange *range,
                       void (*visit)(void *context, const Cell *target), void *context)
{
    bool is_holder = range->role == ROLE_TEMPORARY && range->symbols && symbol_is_holder(range->symbols[0]);
    size_t count = range->role == ROLE_DISPLAY || range->role == ROLE_ACCESS || is_holder ? range->count : 0;

    /* A formal has its addresses before its value, which may be long. */
    if (range->role == ROLE_FORMAL)
        count = range->count <= OPEN_CELLS ? range->count : OPEN_CELLS + 1;
    for (size_t i = 0; i < count; i++) {
        CellContents contents = range_contents(machine, range, i);

        if (contents.what == HOLDS_ADDRESS && contents.target)
            visit(context, contents.target);
    }
}

/* Links and formals never change. So what a record leads to now is all that it can need after its return. */
void keep_record_of(Machine *machine, const Cell *cell)
{
    if (!machine->kept)
        machine->kept = NEW(&machine->arena, KeptRecords);

    KeptRecords *kept = machine->kept;
    Arena scratch = {.memory = machine->memory};
    size_t next = kept->list.count;

    for (add_record(machine, cell); next < kept->list.count; next++) {
        const KeptRecord *record = &kept->list.items[next];
        CellRanges ranges = map_scope(&scratch, machine, record->body.scope->procedure->scope, record->sp);

        for (size_t i = 0; i < ranges.count; i++)
            range_visit_links(machine, &ranges.items[i], add_record, machine);
        arena_clear(&scratch);
        claim_memory(machine);
    }
}

static void drop_holds_of_freed_records(Machine *machine)
{
    KeptRecords *kept = machine->kept;
    size_t count = 0;

    for (size_t i = 0; i < kept->holds.count; i++) {
        if (kept_record_at(machine, (const Cell *)kept->holds.items[i].address))
            kept->holds.items[count++] = kept->holds.items[i];
    }
    kept->holds.count = count;
}

void kept_records_sweep(Machine *machine, const bool *is_reached)
{
    KeptRecords *kept = machine->kept;
    uint32_t count = 0;

    for (uint32_t i = 0; i < kept->list.count; i++) {
        KeptRecord record = kept->list.items[i];

        if (!is_reached[i] || count != i)
            change_owner(machine, &record, i + 1, is_reached[i] ? count + 1 : 0);
        record.skip = NULL;
        if (is_reached[i])
            kept->list.items[count++] = record;
    }
    kept->list.count = count;
    while (kept->owners.count && !LAST(kept->owners))
        kept->owners.count--;
    drop_holds_of_freed_records(machine);
    claim_memory(machine);
}

void kept_records_clear(Machine *machine)
{
    KeptRecords *kept = machine->kept;

    if (!kept)
        return;
    kept->list.count = kept->owners.count = kept->holds.count = kept->new_cells = kept->last_effort = 0;
    claim_memory(machine);
}

/* For collectors and views */

bool *kept_records_active(Arena *arena, const Machine *machine)
{
    bool *is_active = NEW_ARRAY(arena, bool, machine->kept->list.count + 1);

    for (const CallFrame *call = machine->registers.call; call; call = call->caller) {
        const KeptRecord *record = kept_record_at(machine, call->record);

        if (record)
            is_active[record - machine->kept->list.items] = true;
    }
    return is_active;
}

static bool ends_with_call(const CellRange *range)
{
    Role role = range->role;

    return role == ROLE_OLD_SP || role == ROLE_RETURN || role == ROLE_GLOBAL_DISPLAY ||
           role == ROLE_OLD_TOP || role == ROLE_STATE || role == ROLE_SEARCH_LINK ||
           (role == ROLE_TEMPORARY && range->symbols && symbol_is_holder(range->symbols[0]));
}

CellRanges map_returned_record(Arena *arena, const Machine *machine, const KeptRecord *record)
{
    Activation activation = {.record = record->sp, .point = &record->body, .innermost = &record->body};
    CellRanges ranges = map_activation(arena, machine, &activation, record->last);

    for (size_t i = 0; i < ranges.count; i++) {
        if (ends_with_call(&ranges.items[i]))
            ranges.items[i].unfilled = ranges.items[i].count;
    }
    return ranges;
}
