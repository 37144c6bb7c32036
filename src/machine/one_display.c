#include "machine/one_display.h"

void one_display_open(Machine *machine)
{
    OneDisplay *display = NEW(&machine->arena, OneDisplay);

    PUSH(&machine->arena, display->entries, machine->base);
    PUSH(&machine->arena, display->enclosures, (Enclosure){machine->base, NULL});
    machine->one_display = display;
}

Cell *one_display_entry(const Machine *machine, size_t level)
{
    return level < machine->one_display->entries.count ? machine->one_display->entries.items[level] : NULL;
}

void one_display_set(Machine *machine, size_t level, Cell *record)
{
    OneDisplay *display = machine->one_display;

    while (display->entries.count <= level)
        PUSH(&machine->arena, display->entries, NULL);

    Cell *old = display->entries.items[level];
    PUSH(&machine->arena, display->changes, (DisplayChange){level, old});
    machine->registers.display_changes++;
    display->entries.items[level] = record;
}

void one_display_set_up(Machine *machine, size_t level, Cell *record)
{
    for (; level > 0; level--, record = one_display_enclosing(machine, record)) {
        if (one_display_entry(machine, level) != record)
            one_display_set(machine, level, record);
    }
}

void one_display_undo(Machine *machine, size_t changes)
{
    OneDisplay *display = machine->one_display;

    for (; display->changes.count > changes; display->changes.count--)
        display->entries.items[LAST(display->changes).level] = LAST(display->changes).old;
    machine->registers.display_changes = changes;
}

void one_display_note_call(Machine *machine, Cell *enclosing)
{
    OneDisplay *display = machine->one_display;

    display->enclosures.count = machine_depth(machine);
    PUSH(&machine->arena, display->enclosures, (Enclosure){machine->registers.call->record, enclosing});
}

/* Such a scheme has a stack, so the list is in order of address. */
Cell *one_display_enclosing(const Machine *machine, const Cell *record)
{
    const Enclosure *enclosures = machine->one_display->enclosures.items;
    size_t low = 0, high = machine->one_display->enclosures.count - 1;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (enclosures[middle].record < record)
            low = middle + 1;
        else
            high = middle;
    }
    return enclosures[low].enclosing;
}
