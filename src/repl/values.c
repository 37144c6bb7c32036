#include "repl/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "machine/heap/allocate.h"
#include "machine/heap/dispose.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"
#include "machine/marks.h"
#include "machine/record.h"
#include "repl/lines.h"

/* A line that starts with this describes an object. No name does. */
#define OBJECT_SIGN '@'

typedef struct {
    Cell *first;
    size_t count;
} ValueCells;

/* `owner` is the program's record, or an object. */
static ValueCells cells_of(const Machine *machine, const Symbol *symbol, Cell *owner)
{
    if (!symbol || (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_ARRAY))
        return (ValueCells){0};

    Cell *cell = symbol_cell(machine, symbol, owner);
    if (symbol->kind == KIND_SIMPLE)
        return (ValueCells){cell, 1};
    return (ValueCells){cell[DOPE_ELEMENTS].address, dope_size(cell)};
}

/* Writing */

static void write_cells(Text *out, const Machine *machine, Type type, ValueCells cells)
{
    const Heap *heap = &machine->heap;

    for (const Cell *cell = cells.first; cell < cells.first + cells.count; cell++) {
        if (type == TYPE_REFERENCE && heap_has_object(heap, cell->integer))
            text_format(out, " %c%u", OBJECT_SIGN, reference_address(cell->integer));
        else if (type == TYPE_REFERENCE)
            text_add(out, " none");
        else if (is_unassigned(machine, cell))
            text_add(out, " ?");
        else if (type == TYPE_REAL)
            text_format(out, " %.17g", cell->real);
        else
            text_format(out, " %lld", (long long)cell->integer);
    }
}

static void write_object(Text *out, const Machine *machine, HeapAddress block)
{
    Cell *object = machine->heap.cells + block;
    const LoadedClass *loaded = object_class(machine, object);
    const SymbolList *attributes = &loaded->class->stored;

    text_format(out, "%c%u %u", OBJECT_SIGN, block, loaded->class->number);
    if (loaded->class == &block_class)
        text_format(out, " %u", machine->heap.sizes[block]);
    for (size_t i = 0; i < loaded->arrays.count; i++) {
        const Cell *dope = object + loaded->arrays.items[i]->offset;

        for (size_t j = 0; j < dope_rank(dope); j++)
            text_format(out, " %lld %lld", (long long)dope_dimension(dope, j)[DIMENSION_LOWER].integer,
                        (long long)dope_dimension(dope, j)[DIMENSION_UPPER].integer);
    }
    for (size_t i = 0; i < attributes->count; i++)
        write_cells(out, machine, attributes->items[i]->type,
                    cells_of(machine, attributes->items[i], object));
    text_add(out, "\n");
}

void values_write(Text *out, const Machine *machine, RunPosition at)
{
    SymbolList symbols = visible_symbols(out->arena, at.point->scope);
    bool has_objects = machine->heap.used <= SAVED_ELEMENTS;
    size_t room = SAVED_ELEMENTS;

    if (has_objects) {
        FOR_EACH_BLOCK (&machine->heap, block)
            write_object(out, machine, block);
    }
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        ValueCells cells = cells_of(machine, symbol, machine->base);
        size_t elements = symbol->kind == KIND_ARRAY ? cells.count : 0;

        if (!cells.count || elements > room || (symbol->type == TYPE_REFERENCE && !has_objects))
            continue;
        room -= elements;
        text_add(out, symbol->name->text);
        write_cells(out, machine, symbol->type, cells);
        text_add(out, "\n");
    }
}

/* Reading. All objects are made first, because a reference may lead to a later line. */

typedef struct {
    size_t hold;
    char *words; /* those of its attributes */
} SavedObject;

typedef struct {
    Arena *arena;
    Machine *machine;
    RunPosition at;
    Names labels; /* the first words of the objects; the id of each is its index */
    VECTOR(SavedObject) objects;
} ValueReader;

static int64_t read_integer(char **words)
{
    const char *word = strsep(words, " ");

    return word ? strtoll(word, NULL, 10) : 0;
}

/* Returns the size of the object, or 0 if the text cannot be right. */
static size_t read_shape(const LoadedClass *loaded, Cell *draft, char **words)
{
    uint64_t size =
        loaded->class == &block_class ? (uint64_t)read_integer(words) : (uint64_t)loaded->class->cells;

    for (size_t i = 0; i < loaded->arrays.count && size <= SAVED_ELEMENTS; i++) {
        Cell *dope = draft + loaded->arrays.items[i]->offset;

        dope[DOPE_RANK].integer = (int64_t)loaded->arrays.items[i]->rank;
        for (size_t j = 0; j < dope_rank(dope); j++) {
            int64_t lower = read_integer(words);

            dope_set_bounds(dope, j, lower, read_integer(words));
        }
        size += dope_size(dope) <= SAVED_ELEMENTS ? dope_size(dope) : SAVED_ELEMENTS;
    }
    return size <= SAVED_ELEMENTS ? (size_t)size : 0;
}

static void make_object(ValueReader *reader, char *words)
{
    Machine *machine = reader->machine;
    const char *label = strsep(&words, " ");
    uint64_t number = (uint64_t)read_integer(&words);

    if (!machine->heap.cells || number >= machine->declared.classes.count)
        return;

    const LoadedClass *loaded = machine->declared.classes.items[number];
    Cell *draft = NEW_ARRAY(reader->arena, Cell, (size_t)loaded->class->cells + 1);
    size_t size = read_shape(loaded, draft, &words);

    if (!size || names_intern(&reader->labels, string_of(label))->id < reader->objects.count)
        return;
    if (!reader->objects.count)
        heap_dispose_of_classes(machine, 0);

    HeapAddress block = heap_allocate(&(EventOrigin){machine, reader->at.point, NULL}, reader->at.sp, size);
    object_fill(machine, loaded, machine->heap.cells + block, draft);
    machine->heap.cells[block] = object_header(machine, loaded->class, loaded->class->span);
    PUSH(reader->arena, reader->objects,
         (SavedObject){hold_reference(machine, heap_reference(&machine->heap, block)), words});
}

static Reference read_reference(ValueReader *reader, const char *word, const Class *qualification)
{
    const Machine *machine = reader->machine;
    size_t index = names_intern(&reader->labels, string_of(word))->id;

    if (index >= reader->objects.count)
        return NONE_REFERENCE;

    Reference object = held_reference(machine, reader->objects.items[index].hold);
    const Class *class = object_class(machine, heap_object(&machine->heap, object))->class;
    return class_is_in(class, qualification) ? object : NONE_REFERENCE;
}

static void read_value(ValueReader *reader, const char *word, const Symbol *symbol, Cell *cell)
{
    char *end = "";
    Cell value;

    if (symbol->type == TYPE_REFERENCE)
        value.integer = read_reference(reader, word, symbol->qualification);
    else if (symbol->type == TYPE_REAL)
        value.real = strtod(word, &end);
    else
        value.integer = strtoll(word, &end, 10);
    if (!*word || *end || (symbol->type == TYPE_REAL && !isfinite(value.real)))
        return;
    *cell = symbol->type == TYPE_BOOLEAN ? (Cell){.integer = value.integer != 0} : value;
    mark_unassigned(reader->machine, cell, 1, false);
}

static void read_cells(ValueReader *reader, const Symbol *symbol, Cell *owner, char **words)
{
    ValueCells cells = cells_of(reader->machine, symbol, owner);

    for (size_t i = 0; i < cells.count && *words; i++)
        read_value(reader, strsep(words, " "), symbol, &cells.first[i]);
}

static void read_attributes(ValueReader *reader, SavedObject *saved)
{
    const Machine *machine = reader->machine;
    Cell *object = heap_object(&machine->heap, held_reference(machine, saved->hold));
    const SymbolList *attributes = &object_class(machine, object)->class->stored;

    for (size_t i = 0; i < attributes->count; i++)
        read_cells(reader, attributes->items[i], object, &saved->words);
}

void values_read(Arena *arena, String text, Machine *machine, RunPosition at)
{
    ValueReader reader = {arena, machine, at, .labels.arena = arena};
    SymbolList symbols = visible_symbols(arena, at.point->scope);
    Names names = {.arena = arena};
    VECTOR(char *) variables = {0};

    for (Lines lines = {.rest = text}; lines_take(&lines, NULL) == LINE_TAKEN;) {
        char *words = arena_copy(arena, lines.line.bytes, lines.line.length);

        if (*words == OBJECT_SIGN)
            make_object(&reader, words);
        else
            PUSH(arena, variables, words);
    }
    for (size_t i = 0; i < reader.objects.count; i++)
        read_attributes(&reader, &reader.objects.items[i]);
    /* The names are distinct, so each name's id is the index of its symbol. */
    for (size_t i = 0; i < symbols.count; i++)
        names_intern(&names, string_of(symbols.items[i]->name->text));
    for (size_t i = 0; i < variables.count; i++) {
        size_t index = names_intern(&names, string_of(strsep(&variables.items[i], " ")))->id;

        if (index < symbols.count)
            read_cells(&reader, symbols.items[index], machine->base, &variables.items[i]);
    }
    machine->heap.has_stale_counts = true;
}
