/* The values of cells as words. The map says what each cell holds. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "machine/heap/object.h"
#include "machine/marks.h"
#include "repl/image_parts.h"
#include "repl/mending.h"

void image_write_bounds(Text *out, const Cell *dope)
{
    for (size_t i = 0; i < dope_rank(dope); i++)
        text_format(out, " [%" PRId64 ":%" PRId64 "]", dope_dimension(dope, i)[DIMENSION_LOWER].integer,
                    dope_dimension(dope, i)[DIMENSION_UPPER].integer);
}

/* Format 2 has two plain numbers for each dimension. */
void image_read_bounds(WordReader *words, Cell *dope, size_t rank)
{
    dope[DOPE_RANK].integer = (int64_t)rank;
    for (size_t i = 0; i < rank; i++) {
        char *colon = words->rest + strcspn(words->rest, ": "), *end = colon + strcspn(colon, "] ");

        if (*words->rest == '[' && *colon == ':' && *end == ']') {
            memmove(words->rest + 1, words->rest, (size_t)(end - words->rest));
            colon[1] = ' ';
            words->rest += 2;
        }

        int64_t lower = words_integer(words, INT64_MIN, INT64_MAX);
        int64_t upper = words_integer(words, INT64_MIN, INT64_MAX);
        dope_set_bounds(dope, i, words->is_damaged ? 1 : lower, words->is_damaged ? 0 : upper);
    }
}

/* Goes through the cells of one variable. */
typedef struct {
    const Machine *machine;
    const CellRanges *map;
    const CellRange *range;
    int64_t address, end;
} CellWalk;

static CellWalk walk_start(const Machine *machine, const CellRanges *map, const Symbol *symbol,
                           const Cell *cell)
{
    const Heap *heap = &machine->heap;
    size_t count = symbol->kind == KIND_ARRAY ? dope_size(cell) : (size_t)symbol_cells(symbol);
    const Cell *first = symbol->kind == KIND_ARRAY ? cell[DOPE_ELEMENTS].address : cell;
    int64_t address = heap_contains(heap, cell) ? first - heap->cells : machine_address(machine, first);

    return (CellWalk){machine, map, NULL, address, address + (int64_t)count};
}

static CellContents walk_contents(CellWalk *walk)
{
    if (!walk->range || walk->address >= walk->range->address + (int64_t)walk->range->count)
        walk->range = map_find(walk->map, walk->address);
    return range_contents(walk->machine, walk->range, (size_t)(walk->address - walk->range->address));
}

void image_write_reference(Text *out, const Heap *heap, Reference reference)
{
    if (reference == NONE_REFERENCE)
        text_add(out, " none");
    else if (heap_has_object(heap, reference))
        text_format(out, " @%" PRIu32, reference_address(reference));
    else
        text_format(out, " !%" PRIu32 ".%" PRIu64, reference_address(reference), (uint64_t)reference >> 32);
}

static void write_value(Text *out, const Machine *machine, CellContents contents)
{
    if (contents.what != HOLDS_VALUE)
        text_add(out, " ?");
    else if (contents.type == TYPE_REFERENCE)
        image_write_reference(out, &machine->heap, contents.cell->integer);
    else if (contents.type == TYPE_REAL)
        text_format(out, " %.17g", contents.cell->real);
    else
        text_format(out, " %" PRId64, contents.cell->integer);
}

static bool are_alike(CellContents a, CellContents b)
{
    return a.what == b.what && a.type == b.type && a.cell->integer == b.cell->integer;
}

/* "0*500" stands for 500 cells that hold 0. */
void image_write_values(Text *out, const Machine *machine, const CellRanges *map, const Symbol *symbol,
                        const Cell *cell)
{
    for (CellWalk walk = walk_start(machine, map, symbol, cell); walk.address < walk.end;) {
        CellContents contents = walk_contents(&walk);
        size_t times = 1;

        while (++walk.address < walk.end && are_alike(contents, walk_contents(&walk)))
            times++;
        write_value(out, machine, contents);
        if (times > 1)
            text_format(out, "*%zu", times);
    }
}

/* After :edit, a hidden variable may refer to an object whose class has replaced its own. */
static bool fits_qualification(const Class *class, const Class *qualification)
{
    while (class && class != qualification && !class_may_replace(class, qualification))
        class = class->prefix;
    return class != NULL;
}

/* False if the word is no value for this cell. */
static bool read_value(Image *image, const char *word, Type type, const Symbol *symbol, Cell *value)
{
    const Machine *machine = image->machine;
    char *end;

    if (type == TYPE_REFERENCE) {
        value->integer = image_reference(image, word);
        if (!heap_has_object(&machine->heap, value->integer))
            return value->integer != NONE_REFERENCE || strcmp(word, "none") == 0;
        return fits_qualification(object_class(machine, heap_object(&machine->heap, value->integer))->class,
                                  symbol->qualification);
    }
    if (type == TYPE_REAL) {
        value->real = strtod(word, &end);
        return *word && !*end;
    }
    value->integer = strtoll(word, &end, 10);
    return *word && !*end && (type != TYPE_BOOLEAN || (uint64_t)value->integer <= 1);
}

void image_read_values(Image *image, WordReader *words, const CellRanges *map, const Symbol *symbol,
                       const Cell *cell)
{
    CellWalk walk = walk_start(image->machine, map, symbol, cell);

    while (walk.address < walk.end && !words->is_damaged) {
        char *word = words_next(words), *star = strchr(word, '*');
        WordReader count = {star ? star + 1 : (char[]){"1"}, false};
        int64_t end = walk.address + words_integer(&count, 1, walk.end - walk.address);
        Type type = TYPE_NONE;
        Cell value = {0};

        if (star)
            *star = '\0';
        words->is_damaged |= count.is_damaged;
        for (; walk.address < end && strcmp(word, "?") != 0; walk.address++) {
            CellContents contents = walk_contents(&walk);

            if (contents.type != type && !read_value(image, word, contents.type, symbol, &value)) {
                words->is_damaged = true;
                return;
            }
            type = contents.type;
            *contents.cell = value;
            mark_unassigned(image->machine, contents.cell, 1, false);
        }
        walk.address = end;
    }
}
