/* The rows of one frame. All that lies in it is listed and sorted, and the rest is padding or unused. */
#include <stdlib.h>

#include "view/bytes/areas.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"

typedef struct {
    Address address;
    uint32_t size;
    Row like;
    const DataType *type; /* NULL if `like` is the whole row */
} Item;

typedef struct {
    ByteRows *maker;
    const ByteFrame *frame;
    VECTOR(Item) items;
    DataType pointer; /* to nothing in particular */
} Listing;

static const char *word(const Listing *listing, const char *english)
{
    return translated(listing->maker->style->language, english);
}

static Row *list_value(Listing *listing, Role role, const char *name, const DataType *type, Address address)
{
    Item item = {address, (uint32_t)type->size, byte_row(role, address, (uint32_t)type->size), type};

    item.like.name = caption_identifier(listing->maker->arena, name);
    PUSH(listing->maker->arena, listing->items, item);
    return &LAST(listing->items).like;
}

/* A word of a formal or a variable that leads to the value. */
static Row *list_part(Listing *listing, Role role, const Symbol *symbol, const char *part, Address address)
{
    Arena *arena = listing->maker->arena;
    DataType *pointer = NEW(arena, DataType);

    *pointer = listing->pointer;
    pointer->element = symbol->datatype->size_in ? NULL : symbol->datatype;

    Row *row = list_value(listing, role, symbol->name->text, pointer, address);
    row->part = part;
    row->label = arena_format(arena, "%s %s", row->name, word(listing, part));
    return row;
}

static void list_formal(Listing *listing, const Symbol *formal, size_t index)
{
    const ByteFrame *frame = listing->frame;
    const DataModel *model = listing->maker->memory->model;
    Address address = frame_address(frame, formal->offset);
    Row *row;

    if (formal->mode == MODE_VALUE_RESULT)
        list_part(listing, ROLE_FORMAL, formal, "address",
                  address + (Address)actual_bytes(model, formal->datatype));
    if (formal->mode == MODE_NAME) {
        list_part(listing, ROLE_FORMAL, formal, "environment", address + (Address)model->word);
        LAST(listing->items).type = NULL;
        point_row_at(listing->maker, &LAST(listing->items).like, POINTER_ENVIRONMENT,
                     read_bits(memory_at(listing->maker->memory, address + (Address)model->word),
                               (size_t)model->word));
        row = list_part(listing, ROLE_FORMAL, formal, "code", address);
        LAST(listing->items).type = NULL;
        row->value = frame->actuals ? contents_code(listing->maker->arena, frame->actuals[index]) : "";
    } else if (formal->mode == MODE_REFERENCE) {
        row = list_part(listing, ROLE_FORMAL, formal, "address", address);
        row->label = row->name;
    } else {
        row = list_value(listing, ROLE_FORMAL, formal->name->text, formal->datatype, address);
    }
    row->note = word(listing, "formal");
    row->detail = formal->mode == MODE_VALUE ? "" : word(listing, mode_phrase(formal->mode));
}

static void list_actuals(Listing *listing)
{
    const ByteFrame *frame = listing->frame;
    const Procedure *procedure = frame->call.procedure;
    Address address = frame_address(frame, formals_end(procedure));

    for (size_t i = 0; i < procedure->formals.count; i++)
        list_formal(listing, procedure->formals.items[i], i);
    for (size_t i = procedure->formals.count; i < frame->actual_count; i++) {
        const ClosureCode *actual = frame->actuals[i];
        const char *name = arena_format(listing->maker->arena,
                                        translated(listing->maker->style->language, "actual %zu"), i + 1);

        list_value(listing, ROLE_FORMAL, name, actual->datatype, address)->note =
            word(listing, N_("has no formal"));
        address += (Address)actual_bytes(procedure->model, actual->datatype);
    }
}

/* Both are read from their bytes, which an unchecked run may have overwritten. */
static void list_links(Listing *listing, const char *caller, bool is_first)
{
    ByteRows *maker = listing->maker;
    const ByteMemory *memory = maker->memory;
    const ByteFrame *frame = listing->frame;
    const Source *source = frame->call.procedure->span.source;
    uint32_t size = (uint32_t)memory->model->word;
    uint64_t old_fp = read_bits(memory_at(memory, frame->fp), size);
    uint64_t address = read_bits(memory_at(memory, frame->fp + size), size);
    uint64_t place = address - (uint64_t)memory->image->returns;
    Row link = byte_row(ROLE_OLD_SP, frame->fp, size), back = byte_row(ROLE_RETURN, frame->fp + size, size);

    link.name = N_("old fp");
    link.note = word(listing, "control link");
    point_row_at(maker, &link, POINTER_CONTROL, old_fp);
    link.value = old_fp ? link.value : word(listing, "none");
    link.target = link.pointer && frame->links[LINK_CALLER].address &&
                          frame_of(frame->links[LINK_CALLER].address)->fp == old_fp
                      ? caller
                      : "";
    back.name = "return address";
    if (!source || place > source->text.length)
        back.value = address_in_hex(maker->arena, address);
    else if (is_first)
        back.value = word(listing, N_("start-up code"));
    else
        back.value = caption_line(maker->arena, span_line((Span){source, (uint32_t)place, (uint32_t)place}),
                                  maker->style->language);
    link.label = word(listing, link.name);
    back.label = word(listing, back.name);
    PUSH(maker->arena, listing->items, (Item){frame->fp, size, link, NULL});
    PUSH(maker->arena, listing->items, (Item){frame->fp + size, size, back, NULL});
}

static void put_in_block(const Listing *listing, Row *row, const Scope *block)
{
    row->block = block->number;
    if (block->number)
        row->block_title = caption_block(listing->maker->arena, block, listing->maker->style->language);
}

static void list_variables(Listing *listing, const Scope *scope)
{
    const ByteFrame *frame = listing->frame;

    for (; scope && scope->procedure == frame->call.procedure; scope = scope->parent) {
        for (size_t i = 0; i < scope->variables.count; i++) {
            const Symbol *variable = scope->variables.items[i];
            Address address = frame_address(frame, variable->offset);

            put_in_block(
                listing,
                variable->datatype->size_in
                    ? list_part(listing, ROLE_DOPE, variable, "elements", address)
                    : list_value(listing, ROLE_LOCAL, variable->name->text, variable->datatype, address),
                scope);
        }
        for (size_t i = 0; i < scope->temporaries.count; i++) {
            const Symbol *temporary = scope->temporaries.items[i];

            list_value(listing, ROLE_TEMPORARY, temporary->name->text, temporary->datatype,
                       frame_address(frame, temporary->offset))
                ->note = word(listing, "temporary");
        }
    }
}

/* Those that lie outside the fixed part of the frame. */
static void list_objects(Listing *listing)
{
    const ByteMemory *memory = listing->maker->memory;
    const ByteFrame *frame = listing->frame;
    Arena *arena = listing->maker->arena;

    for (uint32_t serial = frame->objects; serial; serial = object_row(memory, serial)->older) {
        const Object *object = object_row(memory, serial);

        if (object->kind == OBJECT_VALUE)
            list_value(listing, ROLE_TEMPORARY, span_excerpt(arena, object->made->span), object->type,
                       object->base)
                ->note = word(listing, "temporary");
        else if (object->kind == OBJECT_VARIABLE &&
                 object->base < frame_address(frame, frame->call.procedure->first))
            list_value(listing, ROLE_LOCAL, object->symbol->name->text, object_type(arena, object),
                       object->base);
    }
}

static bool is_free(const Listing *listing, const Object *object)
{
    for (size_t i = 0; i < listing->items.count; i++) {
        const Item *item = &listing->items.items[i];

        if (item->address < object->base + object->size && object->base < item->address + item->size)
            return false;
    }
    return true;
}

/* The variable of a block that has ended is drawn while a pointer leads to it and nothing has its bytes. */
static void list_dead_variables(Listing *listing, Address low)
{
    const ByteRows *maker = listing->maker;

    for (size_t i = 0; i < maker->dangling.count; i++) {
        const Object *object = object_of(maker->memory, maker->dangling.items[i]);

        if (!object || object->kind != OBJECT_VARIABLE || !object->symbol || object->base < low ||
            object->base + object->size > listing->frame->fp ||
            object->symbol->scope->procedure != listing->frame->call.procedure || !is_free(listing, object))
            continue;

        Row *row = list_value(listing, ROLE_LOCAL, object->symbol->name->text,
                              object_type(maker->arena, object), object->base);
        row->is_dead = true;
        row->note = word(listing, N_("dead"));
        put_in_block(listing, row, object->symbol->scope);
    }
}

static int compare_items(const void *a, const void *b)
{
    Address left = ((const Item *)a)->address, right = ((const Item *)b)->address;

    return (left > right) - (left < right);
}

static void add_gap(ByteRows *maker, Address first, Address end)
{
    add_idle_row(maker, first, end - first, end - first < (Address)maker->memory->model->wide_alignment);
}

/* An item that does not lie wholly between the two addresses has not been pushed, or has been popped. */
static Rows rows_between(Listing *listing, Address low, Address high)
{
    ByteRows *maker = listing->maker;

    qsort(listing->items.items, listing->items.count, sizeof(Item), compare_items);
    maker->frame = listing->frame;
    for (const Item *item = listing->items.items; item < listing->items.items + listing->items.count;
         item++) {
        if (item->address < low || item->address > high || item->size > high - item->address)
            continue;
        add_gap(maker, low, item->address);
        if (item->type)
            add_value_rows(maker, item->like, item->type, item->address);
        else
            add_byte_row(maker, item->like);
        low = item->address + item->size;
    }
    add_gap(maker, low, high);
    return take_byte_rows(maker);
}

static Listing new_listing(ByteRows *maker, const ByteFrame *frame)
{
    return (Listing){maker, frame, .pointer = {.kind = DATA_POINTER, .size = maker->memory->model->word}};
}

Rows rows_of_frame(ByteRows *maker, LiveFrame live, const char *caller)
{
    Listing listing = new_listing(maker, live.frame);

    list_actuals(&listing);
    list_links(&listing, caller, live.frame == memory_frames(maker->memory) + 1);
    list_objects(&listing);
    if (live.point) {
        list_variables(&listing, live.point->scope);
        list_dead_variables(&listing, live.low);
    }
    return rows_between(&listing, live.low, live.frame->high);
}

Rows rows_of_dead_frame(ByteRows *maker, const DeadFrame *dead, Address sp)
{
    ByteFrame frame = {.fp = dead->fp, .call.procedure = dead->point->scope->procedure};
    Listing listing = new_listing(maker, &frame);
    size_t pointers = maker->pointers.count;

    list_actuals(&listing);
    list_links(&listing, "", false);
    list_variables(&listing, dead->point->scope);
    list_dead_variables(&listing, dead->low);

    Rows rows = rows_between(&listing, dead->low, dead->high < sp ? dead->high : sp);
    for (size_t i = 0; i < rows.count; i++) {
        rows.items[i].is_dead = true;
        rows.items[i].is_dangling = false;
        rows.items[i].pointer = POINTER_NONE;
    }
    maker->pointers.count = pointers;
    return rows;
}
