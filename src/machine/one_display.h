/* one_display.h: the display of the schemes that have one for the whole machine.
 *
 * A direct call changes one entry, which it saves in its record. A thunk or a passed procedure runs in
 * another environment, so it must set up all the entries of that environment. For that, the machine remembers
 * which record encloses each live record. It also logs every change, so that a jump can put the display back.
 */
#ifndef MACHINE_ONE_DISPLAY_H
#define MACHINE_ONE_DISPLAY_H

#include "machine/machine.h"

typedef struct {
    size_t level;
    Cell *old;
} DisplayChange;

typedef struct {
    Cell *record, *enclosing;
} Enclosure;

typedef struct OneDisplay {
    VECTOR(Cell *) entries; /* up to the highest level that was ever set; NULL is unset */
    VECTOR(DisplayChange) changes;
    VECTOR(Enclosure) enclosures; /* by depth */
} OneDisplay;

/* Gives the machine a display that holds the program's record.   */
void one_display_open(Machine *machine);
/* NULL if it is unset. */
Cell *one_display_entry(const Machine *machine, size_t level);
void one_display_set(Machine *machine, size_t level, Cell *record);
/* Sets the entries up to `level` for the environment `record`. */
void one_display_set_up(Machine *machine, size_t level, Cell *record);
/* Takes back the changes that were made since registers.display_changes had this value. */
void one_display_undo(Machine *machine, size_t changes);

/* Every call reports its record, which is then the newest. */
void one_display_note_call(Machine *machine, Cell *enclosing);
Cell *one_display_enclosing(const Machine *machine, const Cell *record);

#endif
