/* The lines of an image that describe the heap.
 *
 * Each object comes back at its old address if the heap is empty and has that room. Otherwise it is allocated
 * like a new one. Either way, all objects are made before any value is read, because a reference may lead to
 * a later line. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "machine/heap/allocate.h"
#include "machine/heap/dispose.h"
#include "machine/heap/free_list.h"
#include "machine/heap/holds.h"
#include "machine/heap/object.h"
#include "repl/image_parts.h"

/* Writing */

/* Messages show where an object was made and disposed of. That entry may not be saved, so its line is. */
static uint32_t write_place(Text *out, Names *written, Span span)
{
    size_t count = written->count;
    uint32_t number = names_intern(written, (String){(const char *)&span, sizeof span})->id;

    if (number < count)
        return number;
    text_add(out, "place");
    if (span.source) {
        String line = source_line(span.source, span_line(span));
        size_t start = (size_t)(span_text(span).bytes - line.bytes), end = start + (span.end - span.start);

        text_add_word(out, string_of(span.source->name));
        text_add_word(out, line);
        text_format(out, " %zu %zu %zu", span_line(span), start, end < line.length ? end : line.length);
    }
    text_add(out, "\n");
    return number;
}

static void write_object(Text *out, const Machine *machine, Names *places, HeapAddress block)
{
    Arena scratch = {.memory = out->arena->memory};
    const Cell *object = machine->heap.cells + block;
    const LoadedClass *loaded = object_class(machine, object);
    const SymbolList *attributes = &loaded->class->stored;
    CellRanges map = map_object(&scratch, machine, block);
    uint32_t place = write_place(out, places, object_site(&machine->heap, object));

    text_format(out, "object @%" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32, block, loaded->class->number,
                machine->heap.sizes[block], place);
    for (size_t i = 0; i < loaded->arrays.count; i++)
        image_write_bounds(out, object + loaded->arrays.items[i]->offset);
    for (size_t i = 0; i < attributes->count; i++)
        image_write_values(out, machine, &map, attributes->items[i], object + attributes->items[i]->offset);
    text_add(out, "\n");
    arena_clear(&scratch);
}

/* A name that has been given has the address of its block. That block may be free by now. */
static void write_names(Text *out, const Heap *heap)
{
    for (size_t i = 0; i < heap->options.names.count; i++) {
        text_add(out, "name");
        text_add_word(out, string_of(heap->options.names.items[i]));
        if (i < heap->named_count && heap->named[i] == NO_ADDRESS)
            text_add(out, " none");
        else if (i < heap->named_count)
            text_format(out, " @%" PRIu32, heap->named[i]);
        text_add(out, "\n");
    }
}

void image_write_heap(Text *out, const Machine *machine)
{
    const Heap *heap = &machine->heap;
    Names places = {.arena = out->arena};

    if (!heap->cells)
        return;
    text_format(out, "heap %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", heap->size, heap->start, heap->rover);
    FOR_EACH_BLOCK (heap, block)
        write_object(out, machine, &places, block);
    write_names(out, heap);
    for (HeapAddress block = heap->recycled; block != NO_ADDRESS;
         block = (HeapAddress)heap->cells[block].integer)
        text_format(out, "free @%" PRIu32 "\n", block);
    for (size_t i = 0; i < heap->tombstones.count; i++) {
        const Tombstone *tombstone = &heap->tombstones.items[i];
        uint32_t made = write_place(out, &places, tombstone->made);
        uint32_t disposed = write_place(out, &places, tombstone->disposed);

        text_add(out, "disposed");
        image_write_reference(out, heap, tombstone->object);
        text_format(out, " %" PRIu32 " %" PRIu32 "\n", made, disposed);
    }
}

/* Reading */

/* An object, or else a fixed block that waits to be used again. */
typedef struct {
    WordReader *words;
    const char *label;
    uint64_t address, size;
    const LoadedClass *loaded; /* NULL if it is no object */
    Cell *draft;               /* its cells without the elements */
    uint64_t needed;           /* its size without a remainder that went with it */
} SavedBlock;

typedef struct {
    Image *image;
    Heap *heap;
    uint32_t size, start, rover; /* of the saved heap */
    size_t first_site;           /* of its places, in heap->sites */
    VECTOR(SavedBlock) blocks;
} HeapReader;

static void read_place(HeapReader *reader, WordReader *words)
{
    Span span = {0};

    if (*words->rest) {
        const char *name = words_string(words).bytes;
        String line = words_string(words);
        Source *source = source_new(&reader->image->session->lasting, name, line);
        int64_t length = (int64_t)source->text.length;

        source->first_line = (size_t)words_integer(words, 1, INT32_MAX);
        span = (Span){source, (uint32_t)words_integer(words, 0, length), 0};
        span.end = (uint32_t)words_integer(words, span.start, length);
    }
    object_header(reader->image->machine, &block_class, span);
}

static uint32_t read_site(const HeapReader *reader, WordReader *words)
{
    return (uint32_t)words_integer(words, 0, (int64_t)(reader->heap->sites.count - reader->first_site) - 1) +
           (uint32_t)reader->first_site;
}

static SavedBlock read_label(WordReader *words)
{
    const char *label = words_next(words);

    words->is_damaged |= *label != '@';
    return (SavedBlock){words, label, .address = *label ? strtoull(label + 1, NULL, 10) : 0};
}

/* Format 2 has no place, and has the size only of a `block`. */
static void read_object(HeapReader *reader, WordReader *words)
{
    Image *image = reader->image;
    Machine *machine = image->machine;
    SavedBlock block = read_label(words);
    size_t classes = machine->declared.classes.count - image->earlier_classes;
    size_t number = (size_t)words_integer(words, 0, (int64_t)classes - 1);

    if (words->is_damaged)
        return;
    block.loaded = machine->declared.classes.items[number ? number + image->earlier_classes : 0];

    const Class *class = block.loaded->class;
    if (!image->is_partial || !number)
        block.size = (uint64_t)words_integer(words, 1, HEAP_LIMIT);
    block.needed = number ? (uint64_t) class->cells : block.size;
    block.draft = NEW_ARRAY(image->arena, Cell, (size_t) class->cells + 1);
    if (image->is_partial)
        block.draft[OBJECT_CLASS] = object_header(machine, class, class->span);
    else
        block.draft[OBJECT_CLASS].object = (ObjectHeader){class->number, read_site(reader, words)};
    for (size_t i = 0; i < block.loaded->arrays.count; i++) {
        Cell *dope = block.draft + block.loaded->arrays.items[i]->offset;

        image_read_bounds(words, dope, block.loaded->arrays.items[i]->rank);
        block.needed += dope_size(dope) < HEAP_LIMIT ? dope_size(dope) : HEAP_LIMIT;
    }
    if (!words->is_damaged)
        PUSH(image->arena, reader->blocks, block);
}

static void read_line(HeapReader *reader, ImageLine *line)
{
    WordReader *words = &line->words;

    if (strcmp(line->kind, "heap") == 0) {
        reader->size = (uint32_t)words_integer(words, 1, HEAP_LIMIT);
        reader->start = (uint32_t)words_integer(words, 0, reader->size);
        reader->rover = (uint32_t)words_integer(words, 0, reader->size);
    } else if (strcmp(line->kind, "place") == 0) {
        read_place(reader, words);
    } else if (strcmp(line->kind, "object") == 0) {
        read_object(reader, words);
    } else if (strcmp(line->kind, "free") == 0 && reader->heap->options.fit == FIT_FIXED) {
        SavedBlock block = read_label(words);

        block.size = reader->heap->options.fixed_size;
        PUSH(reader->image->arena, reader->blocks, block);
    }
}

/* Gives an empty heap the saved size, and the saved half if it has two. */
static void shape_heap(HeapReader *reader)
{
    Machine *machine = reader->image->machine;
    Heap *heap = reader->heap;

    if (!heap->options.chunks.count && reader->size > heap->size &&
        reader->size <= heap_size_limit(machine, reader->image->session->top))
        heap_resize(machine, reader->size);

    uint32_t space = heap->options.collector == COLLECT_COPY ? heap->size / 2 : heap->size;
    heap->start = reader->start == space && space < heap->size ? space : 0;
    heap->end = heap->start + space;
    free_list_rebuild(heap);
}

static bool fit_their_addresses(const HeapReader *reader)
{
    const Heap *heap = reader->heap;
    bool *is_taken = NEW_ARRAY(reader->image->arena, bool, heap->size);

    for (size_t i = 0; i < reader->blocks.count; i++) {
        const SavedBlock *block = &reader->blocks.items[i];

        if (block->address < heap->start || block->address >= heap->end ||
            block->size > heap->end - block->address || block->size < block->needed ||
            (heap->options.fit == FIT_FIXED && block->size != heap->options.fixed_size))
            return false;
        for (uint64_t address = block->address; address < block->address + block->size; address++) {
            if (is_taken[address] || (address > block->address && heap->flags[address] & FLAG_BORDER))
                return false;
            is_taken[address] = true;
        }
    }
    return true;
}

static void take_saved_addresses(const HeapReader *reader)
{
    Heap *heap = reader->heap;
    const SavedBlock *blocks = reader->blocks.items;

    for (size_t i = 0; i < reader->blocks.count; i++)
        heap_describe_block(heap, (HeapAddress)blocks[i].address, (uint32_t)blocks[i].size);
    free_list_rebuild(heap);
    for (size_t i = reader->blocks.count; i-- > 0;) {
        if (!blocks[i].loaded)
            free_blocks(heap, (HeapAddress)blocks[i].address, (uint32_t)blocks[i].size);
    }
    heap->rover = reader->rover <= heap->end ? reader->rover : 0;
}

static void add_label(Image *image, const char *label, Reference reference)
{
    size_t id = names_intern(&image->labels, string_of(label))->id;

    while (image->holds.count <= id)
        PUSH(image->arena, image->holds, SIZE_MAX);
    image->holds.items[id] = hold_reference(image->machine, reference);
}

/* A dangling reference gets a key that no lock will reach in any real run, and that no other one has. */
Reference image_reference(Image *image, const char *word)
{
    const Heap *heap = &image->machine->heap;
    size_t id = names_intern(&image->labels, string_of(word))->id;

    if (id < image->holds.count && image->holds.items[id] != SIZE_MAX)
        return held_reference(image->machine, image->holds.items[id]);
    if (*word != '!' || !heap->cells)
        return NONE_REFERENCE;

    uint64_t address = strtoull(word + 1, NULL, 10);
    uint64_t key = UINT32_MAX - id;
    add_label(image, word, (Reference)(key << 32 | (address < heap->size ? address : 0)));
    return image_reference(image, word);
}

static void make_object(Image *image, const SavedBlock *saved, bool keeps_address)
{
    Machine *machine = image->machine;
    HeapAddress block = keeps_address ? (HeapAddress)saved->address
                                      : heap_allocate(&(EventOrigin){machine, &image->prompt, NULL},
                                                      machine->base, saved->needed);

    object_fill(machine, saved->loaded, machine->heap.cells + block, saved->draft);
    machine->heap.cells[block] = saved->draft[OBJECT_CLASS];
    add_label(image, saved->label, heap_reference(&machine->heap, block));
}

static void read_attributes(Image *image, const SavedBlock *saved)
{
    Arena scratch = {.memory = image->arena->memory};
    HeapAddress block = reference_address(image_reference(image, saved->label));
    const Cell *object = image->machine->heap.cells + block;
    const SymbolList *attributes = &object_class(image->machine, object)->class->stored;
    CellRanges map = map_object(&scratch, image->machine, block);

    for (size_t i = 0; i < attributes->count; i++)
        image_read_values(image, saved->words, &map, attributes->items[i],
                          object + attributes->items[i]->offset);
    arena_clear(&scratch);
}

static void read_tombstone(const HeapReader *reader, WordReader *words)
{
    Heap *heap = reader->heap;
    Reference object = image_reference(reader->image, words_next(words));
    uint32_t made = read_site(reader, words), disposed = read_site(reader, words);

    if (!words->is_damaged)
        PUSH(&heap->arena, heap->tombstones,
             (Tombstone){.object = object, .made = heap->sites.items[made], heap->sites.items[disposed]});
}

/* If this session has names of its own, they take the places of the saved ones. */
static void read_names(Image *image)
{
    Heap *heap = &image->machine->heap;
    HeapOptions *options = &image->session->settings.heap;
    bool has_own = options->names.count > 0;
    uint32_t count = 0;

    for (size_t i = 0; i < image->lines.count; i++) {
        WordReader *words = &image->lines.items[i].words;

        if (strcmp(image->lines.items[i].kind, "name") != 0)
            continue;

        Text name = {.arena = &image->session->lasting};
        text_add_printable(&name, words_string(words));
        if (!has_own && options->names.count < MOST_OBJECT_NAMES)
            PUSH(name.arena, options->names, text_chars(&name));
        if (*words->rest && count < options->names.count) {
            Reference object = image_reference(image, words_next(words));

            heap->named[count++] = object == NONE_REFERENCE ? NO_ADDRESS : reference_address(object);
            heap->named_count = count;
        }
    }
    if (!has_own && options->names.count)
        heap_open(image->machine, options, image->prompt.span);
}

void image_restore_heap(Image *image)
{
    Heap *heap = &image->machine->heap;
    HeapReader reader = {image, heap, .first_site = heap->sites.count};
    bool has_given_names = heap->named_count > 0;

    if (!heap->cells)
        return;
    for (size_t i = 0; i < image->lines.count; i++)
        read_line(&reader, &image->lines.items[i]);
    /* In format 2, these objects replace those that the earlier entries have made again. */
    if (image->is_partial && reader.blocks.count)
        heap_dispose_of_classes(image->machine, 0);

    bool may_keep_addresses = !image->is_partial && !heap->used;
    if (may_keep_addresses)
        shape_heap(&reader);

    bool keeps_addresses = may_keep_addresses && fit_their_addresses(&reader);
    if (keeps_addresses)
        take_saved_addresses(&reader);
    for (size_t i = 0; i < reader.blocks.count; i++) {
        if (reader.blocks.items[i].loaded)
            make_object(image, &reader.blocks.items[i], keeps_addresses);
    }
    for (size_t i = 0; i < reader.blocks.count; i++) {
        if (reader.blocks.items[i].loaded)
            read_attributes(image, &reader.blocks.items[i]);
    }
    for (size_t i = 0; i < image->lines.count; i++) {
        if (strcmp(image->lines.items[i].kind, "disposed") == 0)
            read_tombstone(&reader, &image->lines.items[i].words);
    }
    if (!has_given_names)
        read_names(image);
    heap->has_stale_counts = true;
}
