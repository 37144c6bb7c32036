#include "debug/watch_bytes.h"

#include "machine/bytes/parts.h"

typedef struct {
    BytePart part;
    Text text; /* of its last value */
} WatchedPart;

struct ByteWatch {
    const ByteMemory *memory;
    Arena *arena;
    BytePointer pointer;
    uint32_t size;
    uint8_t *bytes, *states; /* as they were */
    VECTOR(WatchedPart) parts;
};

static bool is_alive(const ByteWatch *watch)
{
    return pointer_reaches(watch->memory, watch->pointer, watch->size, false);
}

static bool has_changed(const ByteWatch *watch, BytePart part)
{
    Address address = (Address)watch->pointer + part.offset;

    return memcmp(watch->bytes + part.offset, memory_at(watch->memory, address), part.size) != 0 ||
           memcmp(watch->states + part.offset, memory_states(watch->memory, address), part.size) != 0;
}

static void remember(ByteWatch *watch, WatchedPart *watched)
{
    BytePart part = watched->part;
    Address address = (Address)watch->pointer + part.offset;
    Arena scratch = {.memory = watch->arena->memory};

    memcpy(watch->bytes + part.offset, memory_at(watch->memory, address), part.size);
    memcpy(watch->states + part.offset, memory_states(watch->memory, address), part.size);
    text_truncate(&watched->text, 0);
    text_add(&watched->text, bytes_text(&scratch, watch->memory, part.type, address));
    arena_clear(&scratch);
}

ByteWatch *byte_watch_new(Arena *arena, const Machine *machine, const Evaluation *variable)
{
    const Object *object = object_of(machine->bytes, variable->value.integer);
    const DataType *type =
        variable->datatype->size_in && object ? object_type(arena, object) : variable->datatype;
    ByteWatch *watch = NEW(arena, ByteWatch);

    *watch = (ByteWatch){machine->bytes, arena, variable->value.integer, .size = (uint32_t)type->size};
    watch->bytes = NEW_ARRAY(arena, uint8_t, watch->size);
    watch->states = NEW_ARRAY(arena, uint8_t, watch->size);
    for (uint32_t offset = 0; offset < watch->size && is_alive(watch) && watch->parts.count < WATCH_LIMIT;) {
        BytePart part = part_around(arena, type, offset, NULL);

        offset = part.offset + part.size;
        if (!part.type)
            continue;
        PUSH(arena, watch->parts, (WatchedPart){part, {.arena = arena}});
        remember(watch, &LAST(watch->parts));
    }
    return watch;
}

bool byte_watch_refresh(ByteWatch *watch)
{
    for (size_t i = 0; is_alive(watch) && i < watch->parts.count; i++) {
        if (has_changed(watch, watch->parts.items[i].part))
            remember(watch, &watch->parts.items[i]);
    }
    return is_alive(watch);
}

WatchNews byte_watch_notice(ByteWatch *watch, const char *name, const Event *event, Text *out)
{
    WatchNews news = WATCH_SAME;

    if (!is_alive(watch))
        return WATCH_GONE;
    if (event->kind != EVENT_STORE && event->kind != EVENT_STOP && event->kind != EVENT_RETURN)
        return WATCH_SAME;
    for (size_t i = 0; i < watch->parts.count; i++) {
        WatchedPart *watched = &watch->parts.items[i];

        if (!has_changed(watch, watched->part))
            continue;

        const char *old = arena_format(out->arena, "%s", text_chars(&watched->text));
        remember(watch, watched);
        if (strcmp(old, text_chars(&watched->text)) == 0)
            continue;
        text_add(out, news == WATCH_CHANGED ? "; " : "");
        text_format(out, _("%s%s changed from %s to %s"), name, watched->part.path, old,
                    text_chars(&watched->text));
        news = WATCH_CHANGED;
    }
    return news;
}

bool byte_watch_ends(const ByteWatch *watch, const Event *event)
{
    return event->kind == EVENT_RETURN &&
           frame_around(watch->memory, pointer_bits(watch->pointer)) == frame_of(event->sp);
}
