/* map_layout.h: what map.c takes from map_layout.c. All other files use map.h. */
#ifndef MACHINE_MAP_LAYOUT_H
#define MACHINE_MAP_LAYOUT_H

#include "machine/map.h"

CellRange plain_range(Role role, int64_t address, size_t count);
/* The cells of the symbol, in a record at the address `sp`. */
CellRange symbol_range(Role role, Symbol *const *symbol, int64_t sp);

/* A range without cells is left out. */
void ranges_add(Arena *arena, CellRanges *ranges, CellRange range);
/* Puts the ranges from `first` on in order of address. */
void ranges_sort(CellRanges *ranges, size_t first);

/* One part of a record. It adds nothing if the record lacks that part, or for the locals. */
void map_add_part(Arena *arena, CellRanges *ranges, const Procedure *procedure, RecordPart part, int64_t sp);

#endif
