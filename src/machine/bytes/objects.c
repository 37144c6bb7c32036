#include "machine/bytes/objects.h"

#include <inttypes.h>

#include "machine/bytes/blocks.h"
#include "platform/platform.h"

enum { FIRST_ROWS = 1 << 10, MOST_ROWS = 1 << 26, SERIAL_BITS = 28 };
/* The table grows with the memory in use, so that the search for pointers costs little for each object. */
enum { BYTES_PER_ROW = 512 };

static void keep_serial(const ByteMemory *memory, BytePointer pointer)
{
    Object *object = object_of(memory, pointer);

    if (object)
        object->is_kept = true;
}

static void keep_stored_serials(const ByteMemory *memory, Address first, Address end)
{
    const uint8_t *state = memory_states(memory, first), *last = state + (end - first);

    for (; (state = memchr(state, STATE_POINTER, (size_t)(last - state))); state++)
        keep_serial(memory, (BytePointer)(read_bits(state + memory->distance, 4) << 32));
}

/* Returns how many rows are kept. */
static size_t choose_kept_rows(const ByteMemory *memory)
{
    size_t kept = 0;

    for (size_t i = 0; i <= memory->object_mask; i++)
        memory->objects[i].is_kept = memory->objects[i].serial && memory->objects[i].fate == ALIVE;
    keep_stored_serials(memory, (Address)memory->image->initialised_start, memory_heap_end(memory));
    keep_stored_serials(memory, memory->sp, memory->library_end);
    for (const ByteFrame *frame = memory_frames(memory); frame <= memory->newest; frame++) {
        for (uint32_t i = 0; i < frame->register_count; i++)
            keep_serial(memory, frame->registers.address[i].integer);
    }
    for (size_t i = 0; i <= memory->object_mask; i++)
        kept += memory->objects[i].is_kept;
    return kept;
}

/* Serials that differ in their low bits also differ in more of them, so no two rows meet. */
static bool double_rows(ByteMemory *memory)
{
    size_t old_count = memory->objects ? memory->object_mask + (size_t)1 : 0;
    size_t count = old_count ? 2 * old_count : FIRST_ROWS;
    Object *old = memory->objects, *rows;

    if (count > MOST_ROWS || (old && !memory_claim(memory, old_count * sizeof(Object))) ||
        !(rows = platform_reserve(count * sizeof(Object))))
        return false;
    memory->objects = rows;
    memory->object_mask = (uint32_t)count - 1;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].is_kept)
            *object_row(memory, old[i].serial) = old[i];
    }
    if (old)
        platform_release(old, old_count * sizeof(Object));
    return true;
}

/* The serials go round the table. Before each round, this finds the rows that the round must pass over. */
static NEVER_INLINE void start_round(User user, ByteMemory *memory)
{
    size_t rows = memory->object_mask + (size_t)1, kept = choose_kept_rows(memory);
    size_t used = memory_heap_end(memory) - (Address)memory->image->initialised_start +
                  ((Address)STACK_END - memory->sp);

    if ((kept > rows / 2 || used / BYTES_PER_ROW > rows) && !double_rows(memory) &&
        kept > rows - rows / 8 - 1)
        fault_out_of_memory(user);
}

void objects_open(User user)
{
    ByteMemory *memory = user.origin->machine->bytes;

    if (!double_rows(memory))
        failure_throw(memory->machine->memory, OUTCOME_NO_MEMORY);
    memory->next_serial = 1;
}

BytePointer object_add(User user, Object object)
{
    ByteMemory *memory = user.origin->machine->bytes;
    Object *row;

    do {
        if (UNLIKELY(!(memory->next_serial & memory->object_mask)))
            start_round(user, memory);
        object.serial =
            (uint32_t)SERIAL_TAG << SERIAL_BITS | (memory->next_serial++ & ((1 << SERIAL_BITS) - 1));
        row = object_row(memory, object.serial);
    } while (row->is_kept);
    object.is_kept = true;
    object.readable = object.size;
    object.writable = object.kind == OBJECT_LITERAL ? 0 : object.size;
    if (UNLIKELY(memory->entry) && object.made)
        object.made = memory->stop;
    *row = object;
    return object_pointer(row);
}

BytePointer object_add_fixed(User user, Object object)
{
    Machine *machine = user.origin->machine;
    BytePointer pointer = object_add(user, object);

    PUSH(&machine->arena, machine->bytes->fixed, pointer);
    return pointer;
}

BytePointer object_add_to_frame(User user, ByteFrame *frame, Object object)
{
    object.older = frame->objects;

    BytePointer pointer = object_add(user, object);
    frame->objects = pointer_serial(pointer);
    return pointer;
}

void object_end(ByteMemory *memory, Object *object, ObjectFate fate, const ProgramPoint *point)
{
    object->readable = object->writable = 0;
    object->fate = fate;
    object->died = point;
    if (LIKELY(!memory->entry))
        return;
    object->died = memory->stop;
    if (object->kind == OBJECT_VARIABLE && object->symbol->scope->procedure == memory->entry)
        object->symbol = NULL;
}

void objects_end_in_frame(ByteMemory *memory, ByteFrame *frame, const Scope *block, const ProgramPoint *point)
{
    for (uint32_t *link = &frame->objects; *link;) {
        Object *object = object_row(memory, *link);
        const Symbol *variable = object->kind == OBJECT_VARIABLE ? object->symbol : NULL;

        if (block && !(variable && variable->scope->block == block)) {
            link = &object->older;
            continue;
        }
        if (block && variable->datatype->size_in && object->base != frame_address(frame, variable->offset)) {
            Address end = object->base + (Address)aligned_up(object->size, memory->model->word);

            memory->sp = end > memory->sp ? end : memory->sp;
        }
        *link = object->older;
        object_end(memory, object, block ? DIED_WITH_BLOCK : DIED_AT_RETURN, point);
    }
}

BytePointer pointer_to_variable(User user, ByteFrame *frame, const Symbol *variable)
{
    const ByteMemory *memory = user.origin->machine->bytes;
    Address address = frame_address(frame, variable->offset);

    for (uint32_t serial = frame->objects; serial;) {
        const Object *object = object_row(memory, serial);

        if (object->base == address && object->symbol == variable)
            return object_pointer(object);
        serial = object->older;
    }
    return object_add_to_frame(user, frame,
                               (Object){.kind = OBJECT_VARIABLE,
                                        .base = address,
                                        .size = symbol_bytes(memory->model, variable),
                                        .symbol = variable});
}

/* Finding the object at an address */

static const Object *if_it_holds(const Object *object, uint64_t address)
{
    return object && object->fate == ALIVE && address - object->base < object->size ? object : NULL;
}

const Object *object_outside_stack(const ByteMemory *memory, uint64_t address)
{
    size_t low = 0, high = memory->fixed.count;

    if (address >= (uint64_t)memory->image->heap_start && address < memory_heap_end(memory))
        return if_it_holds(block_around(memory, (Address)address), address);
    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if ((Address)memory->fixed.items[middle] <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? if_it_holds(object_of(memory, memory->fixed.items[low - 1]), address) : NULL;
}

ByteFrame *frame_around(const ByteMemory *memory, uint64_t address)
{
    ByteFrame *low = memory_frames(memory), *high = memory->newest;

    if (address < memory->sp || address >= STACK_END)
        return NULL;
    while (low < high) {
        ByteFrame *middle = low + (high - low + 1) / 2;

        if (middle->high > address)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static const Symbol *listed_around(const ByteFrame *frame, SymbolList variables, uint64_t address)
{
    for (size_t i = 0; i < variables.count; i++) {
        const Symbol *variable = variables.items[i];

        if (address - frame_address(frame, variable->offset) <
            symbol_bytes(frame->call.procedure->model, variable))
            return variable;
    }
    return NULL;
}

const Symbol *variable_around(const ByteFrame *frame, const Scope *scope, uint64_t address)
{
    const Procedure *procedure = frame->call.procedure;
    const Symbol *found = listed_around(frame, procedure->formals, address);

    for (; !found && scope && scope->procedure == procedure; scope = scope->parent) {
        found = listed_around(frame, scope->variables, address);
        found = found ? found : listed_around(frame, scope->temporaries, address);
    }
    return found;
}

const Scope *frame_scope(const ByteMemory *memory, const ByteFrame *frame, User user)
{
    const Procedure *procedure = frame->call.procedure;
    const Scope *body = procedure_body_block(procedure);

    if (frame_of(user.sp) == frame)
        return user.origin->point->scope;
    if (frame < memory->newest && frame_of(frame[1].links[LINK_CALLER].address) == frame &&
        frame[1].links[LINK_RETURN].point->scope->procedure == procedure)
        return frame[1].links[LINK_RETURN].point->scope;
    return body ? body : procedure->scope;
}

static uint32_t serial_in_stack(User user, uint64_t address, bool finds_any)
{
    const ByteMemory *memory = user.origin->machine->bytes;
    ByteFrame *frame = frame_around(memory, address);
    const Symbol *variable =
        frame && frame->is_running ? variable_around(frame, frame_scope(memory, frame, user), address) : NULL;

    if (variable && (finds_any || !variable_is_private(memory->image, variable)))
        return pointer_serial(pointer_to_variable(user, frame, variable));
    for (uint32_t serial = frame ? frame->objects : 0; serial; serial = object_row(memory, serial)->older) {
        if (if_it_holds(object_row(memory, serial), address))
            return serial;
    }
    return 0;
}

static BytePointer *exposed_at(ByteMemory *memory, uint64_t bits)
{
    return &memory->exposed[(bits ^ bits >> 6) % COUNT_OF(memory->exposed)];
}

BytePointer pointer_from_bits(User user, uint64_t bits)
{
    ByteMemory *memory = user.origin->machine->bytes;

    if (pointer_has_serial((BytePointer)bits))
        fault(user.origin, user.sp, "'%s' makes a pointer of the number 0x%" PRIx64 ", which is no address",
              fault_quote(user.origin), bits);
    if (bits < CODE_START || bits >= MEMORY_END)
        return (BytePointer)bits;

    /* The address may be one past the end of an object, and also the start of its neighbour. */
    BytePointer exposed = *exposed_at(memory, bits);
    const Object *object = object_of(memory, exposed);
    if (object && object->fate == ALIVE && (Address)exposed == bits && bits - object->base <= object->size)
        return exposed;
    object = object_outside_stack(memory, bits);
    return pointer_with_serial(object ? object->serial : serial_in_stack(user, bits, memory->entry),
                               (Address)bits);
}

const Object *object_at(User user, Address address)
{
    const ByteMemory *memory = user.origin->machine->bytes;
    const Object *object = object_outside_stack(memory, address);

    return object ? object
                  : object_of(memory, pointer_with_serial(serial_in_stack(user, address, true), address));
}

uint64_t pointer_expose(ByteMemory *memory, BytePointer pointer)
{
    *exposed_at(memory, pointer_bits(pointer)) = pointer;
    return pointer_bits(pointer);
}
