/* Where a name lies in a memory of bytes. */
#include "debug/describe.h"
#include "debug/explain.h"
#include "machine/bytes/parts.h"
#include "machine/bytes/scalars.h"

static void explain_pointer(Text *out, User user, BytePointer pointer, const DataType *target)
{
    const Object *object = object_of(user.origin->machine->bytes, pointer);
    const char *name = pointer ? bytes_name(out->arena, user, pointer_bits(pointer), target) : NULL;

    if (object && object->fate)
        text_format(out, _("  target    none, so it dangles: its object died at %s\n"),
                    describe_line(out->arena, object->died->span));
    else if (name)
        text_format(out, _("  target    %s\n"), name);
}

void explain_bytes(Text *out, const Machine *machine, RunPosition at, const Symbol *symbol)
{
    const ByteMemory *memory = machine->bytes;
    const ByteFrame *frame = frame_of(at.sp);
    Arena *arena = out->arena;

    if (symbol->procedure)
        text_format(out, _("  address   %s, in the code\n"), address_in_hex(arena, (uint64_t)symbol->offset));
    if (!symbol_is_data(symbol))
        return;

    const char *address = address_in_hex(arena, variable_address(frame, symbol));
    Holder value = variable_value(arena, memory, frame, symbol);

    if (symbol->storage == STORAGE_OWN)
        text_format(out, _("  address   %s, among the statics\n"), address);
    else
        text_format(out, _("  address   fp %s + offset %d = %s\n"), address_in_hex(arena, frame->fp),
                    symbol->offset, address);
    if (!value.type)
        return;
    text_format(out, PLURAL("  size      %d byte\n", "  size      %d bytes\n", (size_t)value.type->size),
                value.type->size);
    if (value.base != variable_address(frame, symbol))
        text_format(out, _("  value     lies at %s\n"), address_in_hex(arena, value.base));
    if (value.type->kind == DATA_POINTER &&
        memory_is_assigned(memory, value.base, (uint64_t)value.type->size))
        explain_pointer(out, (User){&(EventOrigin){memory->machine, at.point, NULL}, at.sp},
                        scalar_peek(memory, scalar_of(value.type), value.base), value.type->element);
}
