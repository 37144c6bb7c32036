#include "machine/shallow_access.h"

#include "machine/marks.h"
#include "machine/observer.h"

static ShallowName *find_entry(const ShallowAccess *shallow, const Name *name)
{
    return shallow && name->id < shallow->by_id.count ? shallow->by_id.items[name->id] : NULL;
}

static ShallowName *entry_for(ShallowAccess *shallow, const Name *name)
{
    while (shallow->by_id.count <= name->id)
        PUSH(&shallow->arena, shallow->by_id, NULL);
    if (!shallow->by_id.items[name->id])
        shallow->by_id.items[name->id] = NEW(&shallow->arena, ShallowName);
    return shallow->by_id.items[name->id];
}

bool shallow_open(Machine *machine)
{
    ShallowAccess *shallow = memory_allocate(machine->memory, sizeof *shallow);

    *shallow = (ShallowAccess){.arena.memory = machine->memory};
    machine->shallow = shallow;
    for (size_t i = 0; i < machine->declared.codes.count; i++) {
        const ClosureCode *code = machine->declared.codes.items[i];
        ShallowName *name =
            code && symbol_has_static_cell(code->symbol) ? entry_for(shallow, code->symbol->name) : NULL;

        if (name && !name->first_variable) {
            name->first_variable = (Symbol *)code->symbol;
            PUSH(&shallow->arena, shallow->by_cell, name);
        }
    }

    Cell *cells = machine_extend_static(machine, shallow->by_cell.count);
    for (size_t i = 0; cells && i < shallow->by_cell.count; i++) {
        shallow->by_cell.items[i]->cell = cells + i;
        shallow->by_cell.items[i]->is_unassigned = true;
    }
    return cells != NULL;
}

void shallow_close(Machine *machine)
{
    ShallowAccess *shallow = machine->shallow;

    if (!shallow)
        return;
    /* An own array may have taken cells below them. */
    if (shallow->by_cell.count && shallow->by_cell.items[0]->cell == machine->base - machine->static_cells)
        machine->static_cells -= shallow->by_cell.count;
    machine->shallow = NULL;
    arena_clear(&shallow->arena);
    memory_free(machine->memory, shallow);
}

/* Saving and restoring */

static Cell *saving_cell(Declared variable)
{
    return variable.record + variable.symbol->offset;
}

/* The value of the last owner goes to `home`, and the two cells exchange what they hold. */
static void exchange(Machine *machine, ShallowName *name, Cell *in_record, Cell *home)
{
    Cell value = *name->cell;
    bool was_unassigned = name->is_unassigned;

    *name->cell = *in_record;
    name->is_unassigned = is_unassigned(machine, in_record);
    *in_record = value;
    mark_unassigned(machine, in_record, 1, was_unassigned);
    for (size_t i = name->owners.count ? LAST(name->owners).first_alias : 0; i < name->aliases.count; i++)
        *name->aliases.items[i] = home;
}

static void note_change(Machine *machine, TableChange change)
{
    PUSH(&machine->shallow->arena, machine->shallow->changes, change);
    machine->registers.name_changes++;
}

void shallow_enter(Machine *machine, const Scope *scope, Cell *record)
{
    Arena *arena = &machine->shallow->arena;

    for (size_t i = 0; i < scope->symbols.count; i++) {
        Declared declared = {scope->symbols.items[i], record};

        if (!symbol_is_found_by_name(declared.symbol))
            continue;

        ShallowName *name = entry_for(machine->shallow, declared.symbol->name);
        PUSH(arena, name->declarations, declared);
        if (name->cell && symbol_has_static_cell(declared.symbol)) {
            exchange(machine, name, saving_cell(declared), saving_cell(declared));
            PUSH(arena, name->owners, (CellOwner){declared, !name->owners.count, name->aliases.count});
        }
    }
    note_change(machine, (TableChange){.scope = scope, .record = record, .depth = machine_depth(machine)});
}

void shallow_tell_saves(const EventOrigin *origin, const Scope *scope, Cell *record)
{
    for (size_t i = 0; i < scope->symbols.count; i++) {
        const Symbol *variable = scope->symbols.items[i];
        const CellOwner *owner = shallow_owner(origin->machine, variable, record);

        if (owner)
            machine_tell(&(Event){.kind = EVENT_SAVE,
                                  .origin = origin,
                                  .sp = record,
                                  .symbol = owner->is_first ? NULL : owner[-1].variable.symbol,
                                  .cell = record + variable->offset});
    }
}

void shallow_note_alias(Machine *machine, Cell **address)
{
    ShallowName *name = shallow_name_at(machine, *address);

    if (!name)
        return;
    PUSH(&machine->shallow->arena, name->aliases, address);
    note_change(machine, (TableChange){.name = name, .depth = machine_depth(machine) + 1});
}

static void leave_scope(Machine *machine, const Scope *scope)
{
    for (size_t i = scope->symbols.count; i-- > 0;) {
        const Symbol *symbol = scope->symbols.items[i];
        ShallowName *name =
            symbol_is_found_by_name(symbol) ? find_entry(machine->shallow, symbol->name) : NULL;

        if (!name)
            continue;
        name->declarations.count--;
        if (name->cell && symbol_has_static_cell(symbol))
            exchange(machine, name, saving_cell(name->owners.items[--name->owners.count].variable),
                     name->cell);
    }
}

static void tell_restored(const EventOrigin *origin, Cell *sp, const Scope *scope)
{
    for (size_t i = 0; i < scope->symbols.count; i++) {
        const Symbol *symbol = scope->symbols.items[i];
        const ShallowName *name = find_entry(origin->machine->shallow, symbol->name);

        if (symbol_has_static_cell(symbol) && name->owners.count)
            machine_tell(&(Event){.kind = EVENT_RESTORE,
                                  .origin = origin,
                                  .sp = sp,
                                  .symbol = LAST(name->owners).variable.symbol,
                                  .cell = name->cell});
    }
}

void shallow_undo(Machine *machine, size_t changes, const EventOrigin *origin, Cell *sp)
{
    while (machine->registers.name_changes > changes) {
        TableChange change = machine->shallow->changes.items[--machine->shallow->changes.count];

        machine->registers.name_changes--;
        if (change.name) {
            change.name->aliases.count--;
            continue;
        }
        leave_scope(machine, change.scope);
        if (origin && machine->is_probed)
            tell_restored(origin, sp, change.scope);
    }
}

static bool has_ended(const TableChange *change, size_t depth, const Scope *here)
{
    if (change->depth != depth || !change->scope)
        return change->depth > depth;
    while (here && here != change->scope)
        here = scope_outer_in_record(here);
    return !here;
}

void shallow_leave_blocks(const EventOrigin *origin, Cell *sp)
{
    Machine *machine = origin->machine;
    size_t changes = machine->registers.name_changes;

    /* A statement inside an actual must leave the aliases of the pending call alone. */
    while (changes && machine_runs_own_code(machine, sp) &&
           has_ended(&machine->shallow->changes.items[changes - 1], machine_depth(machine),
                     origin->point->scope))
        changes--;
    shallow_undo(machine, changes, origin, sp);
}

/* Questions */

bool shallow_is_newest(const Machine *machine, const Scope *scope, const Cell *record)
{
    for (size_t i = machine->registers.name_changes; i-- > 0;) {
        const TableChange *change = &machine->shallow->changes.items[i];

        if (change->scope)
            return change->scope == scope && change->record == record;
    }
    return false;
}

Declared shallow_newest_declaration(const Machine *machine, const Name *name)
{
    const ShallowName *entry = find_entry(machine->shallow, name);

    return entry && entry->declarations.count ? LAST(entry->declarations) : (Declared){0};
}

static const CellOwner *owner_saving_in(const ShallowName *name, const Cell *cell)
{
    size_t low = 0, high = name ? name->owners.count : 0;

    /* Nearly every question is about the newest. */
    if (high && saving_cell(LAST(name->owners).variable) <= cell)
        low = high - 1;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;

        if (saving_cell(name->owners.items[middle].variable) <= cell)
            low = middle;
        else
            high = middle;
    }
    return low < high && saving_cell(name->owners.items[low].variable) == cell ? &name->owners.items[low]
                                                                               : NULL;
}

const CellOwner *shallow_owner(const Machine *machine, const Symbol *variable, const Cell *record)
{
    return symbol_has_static_cell(variable)
               ? owner_saving_in(find_entry(machine->shallow, variable->name), record + variable->offset)
               : NULL;
}

Cell *shallow_home(const Machine *machine, const Symbol *variable, const Cell *record)
{
    const CellOwner *owner = shallow_owner(machine, variable, record);

    if (!owner)
        return (Cell *)record + variable->offset;

    const ShallowName *name = find_entry(machine->shallow, variable->name);
    return owner == &LAST(name->owners) ? name->cell : saving_cell(owner[1].variable);
}

Declared shallow_variable_in(const Machine *machine, const Cell *cell)
{
    for (size_t i = 0; machine->shallow && i < machine->shallow->by_cell.count; i++) {
        const ShallowName *name = machine->shallow->by_cell.items[i];
        const CellOwner *saver = owner_saving_in(name, cell);

        if (name->cell == cell && name->owners.count)
            return LAST(name->owners).variable;
        if (saver && !saver->is_first)
            return saver[-1].variable;
    }
    return (Declared){0};
}

bool shallow_moves_cell(const Machine *machine, const Cell *cell)
{
    for (size_t i = 0; machine->shallow && i < machine->shallow->by_cell.count; i++) {
        const ShallowName *name = machine->shallow->by_cell.items[i];

        if (name->cell == cell || owner_saving_in(name, cell))
            return true;
    }
    return false;
}
