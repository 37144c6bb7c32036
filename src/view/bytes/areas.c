/* The areas below the stack, from the highest to the lowest: the heap, the statics, the literals, the code.
 */
#include "view/bytes/areas.h"

#include "machine/bytes/blocks.h"
#include "view/stack/caption.h"

enum {
    FEW_LITERALS = 3,       /* of more, a picture for a person has only those that its pointers lead to */
    BYTES_PER_RANGE = 2048, /* to search this many costs as much as to make one row */
};

static const char *word(const ByteRows *maker, const char *english)
{
    return translated(maker->style->language, english);
}

/* Whether one of the first `count` pointers of the picture leads into the bytes. */
static bool is_target(const ByteRows *maker, size_t count, Address address, uint32_t size)
{
    for (size_t i = 0; i < count; i++) {
        if ((Address)maker->pointers.items[i] - address < size)
            return true;
    }
    return keeps_bytes(maker->style, address, size);
}

/* The heap */

/* Their addresses and sizes count bytes. A piece of --heap=N,N never merges with the next. */
static HeapPieces heap_pieces(Arena *arena, const ByteMemory *memory)
{
    const Heap *heap = &memory->heap;
    HeapPieces pieces = {0};

    for (HeapAddress first = 0, end; first < heap->size; first = end) {
        bool is_block = heap->flags[first] & FLAG_BLOCK;

        end = is_block ? first + heap->sizes[first] : heap_next_block(heap, first);
        end = end == NO_ADDRESS ? heap->size : end;
        for (HeapAddress border = first + 1; heap->options.chunks.count && !is_block && border < end;
             border++)
            end = heap->flags[border] & FLAG_BORDER ? border : end;
        PUSH(arena, pieces,
             (HeapPiece){.kind = is_block ? PIECE_BLOCK : PIECE_CHUNK,
                         .address = block_address(memory, first),
                         .size = (end - first) * (uint32_t)memory->model->word,
                         .link = first});
    }
    return pieces;
}

static ShownPiece show_block(ByteRows *maker, HeapPiece piece)
{
    const Object *block = block_object(maker->memory, piece.link);
    const DataType *type = object_type(maker->arena, block);
    const DataType *named = block->kind == OBJECT_BLOCK ? block->type : NULL;

    add_value_rows(maker, byte_row(ROLE_LOCAL, 0, 0), type, block->base);
    add_idle_row(maker, block->base + block->size, piece.size - block->size, true);

    ShownPiece shown = {piece,
                        "",
                        named ? caption_identifier(maker->arena, datatype_name(named)) : "",
                        NULL,
                        "",
                        0,
                        take_byte_rows(maker),
                        NULL};
    if (!piece.is_reachable && !maker->style->blank)
        shown.mark = word(maker, N_("leaked"));
    return shown;
}

static ShownPiece show_chunk(ByteRows *maker, HeapPiece piece)
{
    Row row = byte_row(ROLE_FREE, piece.address, piece.size);

    row.is_piece = true;
    row.name = "free";
    row.label = word(maker, row.name);
    row.value = caption_bytes(maker->arena, piece.size, maker->style->language);
    add_byte_row(maker, row);
    return (ShownPiece){piece, "", "", NULL, "", 0, take_byte_rows(maker), NULL};
}

/* If there are too many pieces, a third of the limit goes to each end, and a third to the stack's targets. */
static void add_heap(ByteRows *maker, Arena *scratch, Snapshot *snapshot, LiveFrames frames)
{
    const SnapshotStyle *style = maker->style;
    HeapPieces pieces = heap_pieces(scratch, maker->memory);
    size_t searched = maker->memory->heap.size, omitted = 0;
    Address in_hand = style->heap_progress ? (Address)style->heap_progress->in_hand : 0;
    const bool *is_reached = reachable_blocks(scratch, maker->memory, frames, in_hand, &searched);
    size_t at_each_end = pieces.count > style->pieces ? style->pieces / 3 : pieces.count;
    size_t targets = maker->pointers.count < style->pieces ? maker->pointers.count : style->pieces;

    for (size_t i = pieces.count; i-- > 0;) {
        HeapPiece piece = pieces.items[i];
        bool is_at_end = (i < at_each_end || pieces.count - i <= at_each_end) && maker->made < SNAPSHOT_ROWS;

        if (i && i + 1 < pieces.count && !is_at_end &&
            !is_target(maker, targets, piece.address, piece.size)) {
            omitted++;
            continue;
        }
        piece.is_reachable =
            is_reached[piece.link] ||
            (piece.kind == PIECE_BLOCK && block_object(maker->memory, piece.link)->kind != OBJECT_BLOCK);
        PUSH(maker->arena, snapshot->heap.pieces,
             piece.kind == PIECE_BLOCK ? show_block(maker, piece) : show_chunk(maker, piece));
        LAST(snapshot->heap.pieces).omitted = omitted;
        omitted = 0;
    }
    snapshot->heap.size = memory_heap_end(maker->memory) - (Address)maker->memory->image->heap_start;
    snapshot->heap.pieces.items[0].title = word(maker, "heap");
    snapshot->ranges += pieces.count / 4 + searched / BYTES_PER_RANGE;
}

/* The rest */

static void add_area(ByteRows *maker, Snapshot *snapshot, Rows rows, const char *key, const char *title)
{
    if (rows.count)
        PUSH(maker->arena, snapshot->heap.pieces,
             (ShownPiece){{.kind = PIECE_IDLE}, word(maker, title), "", NULL, "", 0, rows, key});
}

static Rows rows_of_statics(ByteRows *maker, bool are_zeroed)
{
    const SymbolList *statics = &maker->memory->image->statics;
    Address next = 0;

    for (size_t i = 0; i < statics->count; i++) {
        const Symbol *variable = statics->items[i];
        const Procedure *owner = variable->scope->procedure;
        Row like = byte_row(ROLE_LOCAL, 0, 0);

        if (variable->starts_at_zero != are_zeroed)
            continue;
        if (next)
            add_idle_row(maker, next, (Address)variable->offset - next, true);
        like.name = caption_identifier(maker->arena, variable->name->text);
        if (owner->level) {
            like.owner = caption_identifier(maker->arena, owner->name);
            like.note =
                arena_format(maker->arena, translated(maker->style->language, "static in %s"), like.owner);
        }
        add_value_rows(maker, like, variable->datatype, (Address)variable->offset);
        next = (Address)(variable->offset + variable->datatype->size);
    }
    return take_byte_rows(maker);
}

static Rows rows_of_literals(ByteRows *maker)
{
    const CheckedExprList *literals = &maker->memory->image->literals;
    const SnapshotStyle *style = maker->style;
    bool shows_all =
        !style->show && (literals->count <= FEW_LITERALS || style->records > SNAPSHOT_ROWS / 100);
    Address folded = 0, end = 0;

    for (size_t i = 0; i < literals->count; i++) {
        const CheckedExpr *literal = literals->items[i];
        Address address = (Address)literal->literal.address;
        Row row = byte_row(ROLE_ELEMENT, address, (uint32_t)literal->datatype->size);

        end = address + (Address)row.count;
        if (!(shows_all && i < style->elements) &&
            !is_target(maker, maker->pointers.count, address, end - address)) {
            folded = folded ? folded : address;
            continue;
        }
        if (folded && !style->show)
            add_fold_row(maker, ROLE_ELEMENT, "literal", folded, address - folded);
        folded = 0;
        row.name = N_("literal");
        row.label = word(maker, row.name);
        row.value = bytes_text(maker->arena, maker->memory, literal->datatype, address);
        add_byte_row(maker, row);
    }
    if (folded && !style->show)
        add_fold_row(maker, ROLE_ELEMENT, "literal", folded, end - folded);
    return take_byte_rows(maker);
}

static Rows rows_of_code(ByteRows *maker)
{
    const ProgramImage *image = maker->memory->image;
    Row row = byte_row(ROLE_UNUSED, CODE_START, (uint32_t)(image->literals_start - CODE_START));
    Text names = {.arena = maker->arena};

    for (size_t i = 0; i < image->functions.count && names.length < QUOTE_WIDTH; i++) {
        if (image->functions.items[i]->procedure)
            text_format(&names, "%s%s", names.length ? ", " : "", image->functions.items[i]->name->text);
    }
    row.is_piece = true;
    row.name = N_("functions");
    row.label = word(maker, row.name);
    row.value = arena_excerpt(maker->arena, text_string(&names), QUOTE_WIDTH / 3);
    add_byte_row(maker, row);
    return take_byte_rows(maker);
}

void add_low_areas(ByteRows *maker, Arena *scratch, Snapshot *snapshot, LiveFrames frames)
{
    /* The statics are made first, because the heap shows the blocks that they lead to. */
    Rows zeroed = rows_of_statics(maker, true), initialised = rows_of_statics(maker, false);

    if (maker->memory->heap.size && style_shows(maker->style, ROLE_CLASS))
        add_heap(maker, scratch, snapshot, frames);
    else
        snapshot->style.forms &= ~(unsigned)FORM_GRAPH;
    add_area(maker, snapshot, zeroed, "static", N_("statics that start at zero"));
    add_area(maker, snapshot, initialised, "static", N_("initialised statics"));
    if (maker->style->forms & FORM_GRAPH)
        return;
    add_area(maker, snapshot, rows_of_literals(maker), "literals", N_("string literals"));
    add_area(maker, snapshot, rows_of_code(maker), "code", "code");
}
