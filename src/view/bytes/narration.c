/* The words for the events of a run in a memory of bytes. Those that name no address are the shared ones. */
#include <inttypes.h>

#include "machine/bytes/events.h"
#include "machine/bytes/parts.h"
#include "view/bytes/bytes.h"
#include "view/bytes/rows.h"

#define SAY(format, ...) arena_format(arena, _(format), __VA_ARGS__)
#define HEX(address) address_in_hex(arena, (uint64_t)(address))

static User user_at(const Event *event)
{
    return (User){event->origin, event->sp};
}

static const ByteMemory *memory_at_event(const Event *event)
{
    return event->origin->machine->bytes;
}

/* "x", or "x of main" if it lies in another frame. */
static const char *short_name(Arena *arena, const Event *event, Address address, const DataType *type)
{
    Holder holder = holder_of(arena, user_at(event), address);

    if (!holder.name)
        return SAY("the memory at %s", HEX(address));

    const char *name = bytes_name(arena, user_at(event), address, type);
    if (!holder.frame || holder.frame == frame_of(event->sp))
        return name;
    return SAY("%s of %s", name, holder.frame->call.procedure->shown_name);
}

static const char *name_of(const Narrator *narrator, const Event *event, Address address,
                           const DataType *type)
{
    Arena *arena = narrator->arena;
    const char *name = short_name(arena, event, address, type);

    return narrator->is_short || !holder_of(arena, user_at(event), address).name
               ? name
               : SAY("%s (at %s)", name, HEX(address));
}

/* A library function tells only which bytes it wrote. This finds the smallest part that holds them all. */
static bool find_written_part(Arena *arena, const Event *event, EventBytes *bytes)
{
    Holder holder = holder_of(arena, user_at(event), bytes->range.address);
    uint32_t first = bytes->range.address - holder.base, end = first + bytes->range.size;
    const DataType *type = holder.type;

    if (!holder.name || end > (uint32_t)type->size)
        return false;
    for (uint32_t start = 0;;) {
        BytePart inner = part_inside(type, first - start);

        if (!inner.type || start + inner.offset + inner.size < end) {
            *bytes = (EventBytes){.range = {holder.base + start, (uint32_t)type->size}, .type = type};
            return true;
        }
        type = inner.type;
        start += inner.offset;
    }
}

static const char *store_words(const Narrator *narrator, const Event *event)
{
    Arena *arena = narrator->arena;
    EventBytes bytes = *event->bytes;

    if (!bytes.type && !find_written_part(arena, event, &bytes))
        return narrator->is_short
                   ? SAY("write %s at %s", caption_bytes(arena, bytes.range.size, language_in_use()),
                         HEX(bytes.range.address))
                   : SAY("The program writes %s at %s.",
                         caption_bytes(arena, bytes.range.size, language_in_use()), HEX(bytes.range.address));

    const char *name = name_of(narrator, event, bytes.range.address, bytes.type);
    const char *value = bytes_text(arena, memory_at_event(event), bytes.type, bytes.range.address);

    if (event->kind == EVENT_COPY_BACK)
        return narrator->is_short
                   ? SAY("copy %s back, so %s becomes %s", event->symbol->name->text, name, value)
                   : SAY("%s is copied back to %s, which becomes %s.", event->symbol->name->text, name,
                         value);
    if (!narrator->is_short)
        return SAY("%s becomes %s.", name, value);
    if (!narrator->statement)
        return SAY("%s becomes %s", name, value);

    /* A statement that ends with the store itself says it all. */
    String statement = string_of(narrator->statement),
           store = string_of(arena_format(arena, "%s = %s", name, value));
    statement.length -= statement.length && statement.bytes[statement.length - 1] == ';';
    if (statement.length >= store.length &&
        !memcmp(statement.bytes + statement.length - store.length, store.bytes, store.length) &&
        (statement.length == store.length || statement.bytes[statement.length - store.length - 1] == ' '))
        return arena_copy(arena, statement.bytes, statement.length);
    return SAY("%s, so %s becomes %s", arena_copy(arena, statement.bytes, statement.length), name, value);
}

static const char *thunk_end_words(const Narrator *narrator, const Event *event)
{
    Arena *arena = narrator->arena;
    const EventBytes *bytes = event->bytes;
    const char *formal = used_formal(arena, event->origin),
               *actual = quoted_text(arena, event->thunk.code->point);
    const char *name = bytes->range.size
                           ? name_of(narrator, event, bytes->range.address, event->thunk.code->datatype)
                           : NULL;
    const char *value =
        bytes->type ? bytes_value_text(arena, event->origin->machine, bytes->type, bytes->value) : NULL;

    if (!narrator->is_short)
        return value ? SAY("The thunk for %s, “%s”, gives %s.", formal, actual, value)
                     : SAY("The thunk for %s, “%s”, gives the address of %s.", formal, actual,
                           name ? name : "?");

    const char *line = SAY("%s → %s", formal, name ? text_and_name(arena, actual, name) : actual);
    return value && strcmp(actual, value) != 0 ? SAY("%s = %s", line, value) : line;
}

static const char *call_sentence(Arena *arena, const Event *event)
{
    const ByteFrame *frame = frame_of(event->sp);
    const char *name = event->procedure->shown_name;

    if (event->origin->machine->tells_steps)
        return SAY("The frame of %s is complete, and its body starts.", name);
    return SAY("%s is called: fp becomes %s, and sp goes from %s to %s.", name, HEX(frame->fp),
               HEX(frame->high), HEX(memory_at_event(event)->sp));
}

static const char *return_sentence(Arena *arena, const Event *event)
{
    const ByteFrame *frame = frame_of(event->sp);
    const char *name = event->procedure->shown_name;
    const char *returns =
        frame->has_result
            ? SAY("%s returns %s.", name,
                  bytes_variable_text(arena, memory_at_event(event), frame, event->procedure->result))
            : SAY("%s returns.", name);

    if (event->origin->machine->tells_steps)
        return returns;
    return SAY("%s Its frame will die, and sp will go back from %s to %s.", returns,
               HEX(memory_at_event(event)->sp), HEX(frame->high));
}

static const char *push_sentence(Arena *arena, const Event *event, const char *actor)
{
    const TakenStep *taken = event->step;

    if (taken->step.part == PART_RETURN)
        return SAY("%s pushes the return address, so sp becomes %s.", actor, HEX(taken->top));
    if (taken->step.part == PART_OLD_SP)
        return SAY("%s pushes fp = %s as its control link, so sp becomes %s.", actor, HEX(taken->value),
                   HEX(taken->top));

    const char *actual = quoted_text(arena, memory_at_event(event)->newest->actuals[taken->value]->point);
    const char *size = caption_bytes(arena, taken->count, language_in_use());
    if (!event->symbol)
        return SAY("%s pushes “%s” (%s), which has no formal, so sp becomes %s.", actor, actual, size,
                   HEX(taken->top));
    if (event->symbol->mode == MODE_REFERENCE)
        return SAY("%s pushes the address of “%s” for %s (%s), so sp becomes %s.", actor, actual,
                   event->symbol->name->text, size, HEX(taken->top));
    return SAY("%s pushes “%s” for %s (%s), so sp becomes %s.", actor, actual, event->symbol->name->text,
               size, HEX(taken->top));
}

static const char *step_sentence(Arena *arena, const Event *event)
{
    const TakenStep *taken = event->step;
    const char *callee = event->procedure->shown_name,
               *actor = taken->step.actor == CALLER ? _("The caller") : callee;
    StepKind kind = taken->step.kind;

    if (kind == STEP_PUSH)
        return push_sentence(arena, event, actor);
    if (kind == STEP_JUMP)
        return SAY("%s jumps to %s.", actor, callee);
    if (kind == STEP_SET_SP)
        return SAY("%s copies sp to fp, so fp becomes %s.", actor, HEX(taken->sp));
    if (kind == STEP_SET_TOP)
        return taken->top == taken->sp
                   ? SAY("%s has no variables, so sp stays at %s.", actor, HEX(taken->top))
                   : SAY("%s lowers sp by %s for its variables, so sp becomes %s.", actor,
                         caption_bytes(arena, (uint64_t)(taken->sp - taken->top), language_in_use()),
                         HEX(taken->top));
    if (kind == STEP_GIVE_RESULT)
        return SAY("%s leaves its result in the register R.", actor);
    if (kind == STEP_LOWER_TOP)
        return SAY("%s copies fp to sp, which frees its variables, so sp becomes %s.", actor,
                   HEX(taken->top));
    if (kind == STEP_RESTORE_SP)
        return SAY("%s pops its control link, so fp becomes %s again, and sp becomes %s.", actor,
                   HEX(taken->sp), HEX(taken->top));
    if (kind == STEP_JUMP_BACK)
        return SAY("%s pops the return address and jumps there, so sp becomes %s.", actor, HEX(taken->top));
    if (kind == STEP_RESTORE_TOP)
        return SAY("%s pops the actuals, so sp becomes %s.", actor, HEX(taken->top));
    return SAY("%s takes the result of %s.", actor, callee);
}

static const char *heap_words(const Narrator *narrator, const Event *event)
{
    Arena *arena = narrator->arena;
    const char *size = caption_bytes(arena, event->bytes->range.size, language_in_use()),
               *address = HEX(event->bytes->range.address);

    if (event->heap_step->kind == HEAP_NEW)
        return narrator->is_short ? SAY("the heap gives out %s at %s", size, address)
                                  : SAY("The heap gives out a block of %s at %s.", size, address);
    return narrator->is_short ? SAY("free the %s at %s", size, address)
                              : SAY("The block of %s at %s is freed.", size, address);
}

static const char *array_words(const Narrator *narrator, const Event *event)
{
    Arena *arena = narrator->arena;
    const char *size = caption_bytes(arena, event->bytes->range.size, language_in_use());

    return narrator->is_short ? SAY("the array %s takes %s", event->symbol->name->text, size)
                              : SAY("The array %s takes %s from the stack, so sp becomes %s.",
                                    event->symbol->name->text, size, HEX(event->bytes->range.address));
}

static const char *own_words(const Narrator *narrator, const Event *event)
{
    Arena *arena = narrator->arena;
    bool is_full = !narrator->is_short;

    switch (event->kind) {
    case EVENT_STORE:
    case EVENT_COPY_BACK: return store_words(narrator, event);
    case EVENT_THUNK_END: return thunk_end_words(narrator, event);
    case EVENT_STEP: return step_sentence(arena, event);
    case EVENT_HEAP: return heap_words(narrator, event);
    case EVENT_ARRAY: return array_words(narrator, event);
    case EVENT_CALL:
        if (is_full)
            return call_sentence(arena, event);
        return frame_of(event->sp)->call.depth == 1 ? SAY("call %s", event->procedure->shown_name) : NULL;
    case EVENT_RETURN:
        if (is_full)
            return return_sentence(arena, event);
        return frame_of(event->sp)->has_result ? NULL : SAY("return from %s", event->procedure->shown_name);
    case EVENT_THUNK:
        return is_full ? SAY("The thunk for %s, “%s”, starts to run in the frame whose fp is %s.",
                             used_formal(arena, event->origin), quoted_text(arena, event->thunk.code->point),
                             HEX(frame_of(event->thunk.environment)->fp))
                       : NULL;
    case EVENT_JUMP:
        return is_full ? SAY("Control jumps to line %zu.", span_line(event->symbol->span)) : NULL;
    case EVENT_STOP:
    case EVENT_BLOCK:
    case EVENT_COLLECTED:
    case EVENT_SAVE:
    case EVENT_RESTORE:
    case EVENT_FOUND:
    case EVENT_CAPTURED:
    case EVENT_FAULT: break;
    }
    return NULL;
}

const char *narrate_in_bytes(const Narrator *narrator, const Event *event)
{
    return event_has_bytes(event) ? own_words(narrator, event) : NULL;
}

const char *narrate_byte_binding(Arena *arena, const Event *call, size_t index)
{
    const ByteFrame *frame = frame_of(call->sp);
    const Symbol *formal = call->procedure->formals.items[index];
    const char *actual = index < frame->actual_count ? quoted_text(arena, call->actuals[index]->point) : "?";
    Holder value = variable_value(arena, memory_at_event(call), frame, formal);
    const char *text = bytes_variable_text(arena, memory_at_event(call), frame, formal);
    bool is_from_library = index < frame->actual_count && !call->actuals[index]->argument; /* as from qsort */

    if (formal->mode == MODE_REFERENCE && value.type)
        actual = text_and_name(arena, actual, short_name(arena, call, value.base, value.type));
    if (formal->mode == MODE_NAME)
        text = SAY("%s, evaluated at each use", actual);
    else if (strcmp(actual, text) != 0 && frame->call.depth > 1 && !is_from_library)
        text = arena_format(arena, "%s = %s", actual, text);
    if (formal->mode == MODE_VALUE_RESULT)
        text = SAY("%s, to be copied back", text);
    return arena_format(arena, "%s %s: %s", formal->name->text, _(mode_phrase(formal->mode)), text);
}
