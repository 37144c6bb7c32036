#include "machine/bytes/mistakes.h"

#include <inttypes.h>

#include "machine/bytes/parts.h"

#define TITLE(format, ...) arena_format(user.origin->machine->diags->arena, _(format), __VA_ARGS__)

void bytes_mistake(User user, const char *format, ...)
{
    const Machine *machine = user.origin->machine;
    va_list arguments;

    if (!mistake_is_new(user.origin))
        return;
    va_start(arguments, format);
    Diag *message = diag_vadd(machine->diags, machine->is_unchecked ? SEVERITY_WARNING : SEVERITY_FAULT,
                              user.origin->point->span, format, arguments);
    va_end(arguments);
    mistake_end(user.origin, user.sp, message);
}

static const char *variable_title(User user, const Object *object)
{
    const Symbol *variable = object->symbol;

    if (!variable)
        return _("a variable of an entry");
    if (variable->storage == STORAGE_TEMPORARY)
        return TITLE("the value of '%s'", variable->name->text);
    if (object->fate != DIED_AT_RETURN)
        return arena_format(user.origin->machine->diags->arena, "'%s'", variable->name->text);
    return variable->storage == STORAGE_FORMAL
               ? TITLE("the parameter '%s' of '%s'", variable->name->text, variable->scope->procedure->name)
               : TITLE("the variable '%s' of '%s'", variable->name->text, variable->scope->procedure->name);
}

static const char *object_title(User user, const Object *object)
{
    switch (object->kind) {
    case OBJECT_VARIABLE: return variable_title(user, object);
    case OBJECT_LITERAL: return _("a string literal");
    case OBJECT_BLOCK: return _("a block of the heap");
    case OBJECT_LIBRARY: return object->name;
    case OBJECT_ACTUALS: return TITLE("the further actuals of '%s'", object->procedure->name);
    case OBJECT_VALUE: break;
    }
    return _("a value that was passed by reference");
}

static void note_life(User user, Diag *message, const Object *object)
{
    const Symbol *variable = object->kind == OBJECT_VARIABLE ? object->symbol : NULL;

    if (variable)
        diag_note(message, variable->span, "'%s' was made here", variable->name->text);
    else if (object->made && object->kind == OBJECT_BLOCK)
        diag_note(message, object->made->span,
                  PLURAL("the block was made here, with %u byte", "the block was made here, with %u bytes",
                         object->size),
                  object->size);
    else if (object->made)
        diag_note(message, object->made->span, "it was made here");

    if (object->fate == DIED_AT_RETURN)
        diag_note(message, object->died->span, "it died here, when '%s' returned",
                  object->died->scope->procedure->shown_name);
    else if (object->fate == DIED_WITH_BLOCK)
        diag_note(message, object->died->span, "it died here, when its block ended");
    else if (object->fate == DIED_BY_FREE)
        diag_note(message, object->died->span, "it was freed here");

    const char *heir = object->fate ? bytes_name(message->arena, user, object->base, NULL) : NULL;
    if (heir && object->kind != OBJECT_BLOCK)
        diag_note(message, (Span){0}, "its bytes now belong to '%s'", heir);
    else if (heir)
        diag_note(message, (Span){0}, "its bytes have been given out again");
}

static Diag *dangling_message(User user, const Object *object)
{
    const char *quote = fault_quote(user.origin);

    if (!object)
        return mistake_message(user.origin, "'%s' uses a dangling pointer: its object has died", quote);
    if (object->fate == DIED_BY_FREE)
        return mistake_message(user.origin, "'%s' uses a dangling pointer: its block has been freed", quote);
    return mistake_message(user.origin,
                           object->fate == DIED_AT_RETURN
                               ? _("'%s' uses a dangling pointer: it leads to %s, whose call has returned")
                               : _("'%s' uses a dangling pointer: it leads to %s, whose block has ended"),
                           quote, object_title(user, object));
}

static Diag *stray_message(User user, Address address)
{
    const char *quote = fault_quote(user.origin);
    const Object *private = object_at(user, address);

    if (private && private->kind == OBJECT_VARIABLE && private->symbol)
        return mistake_message(user.origin,
                               "'%s' reaches '%s', but the program never takes the address of that variable",
                               quote, private->symbol->name->text);
    return mistake_message(user.origin, "'%s' uses the address 0x%" PRIx64 ", where no live object lies",
                           quote, (uint64_t)address);
}

static Diag *bounds_message(User user, const Object *object, Address address, uint64_t size, bool is_write)
{
    const char *quote = fault_quote(user.origin), *title = object_title(user, object);
    int64_t first = (int64_t)address - object->base;

    if (object->kind == OBJECT_ACTUALS && first >= 0)
        return mistake_message(user.origin, "'%s' takes another actual, but the call of '%s' has no more",
                               quote, object->procedure->name);
    if (object->kind == OBJECT_LITERAL && is_write)
        return mistake_message(user.origin, "'%s' writes into a string literal, which cannot be changed",
                               quote);
    if (first < 0)
        return mistake_message(user.origin,
                               is_write ? _("'%s' writes before the start of %s, at offset %" PRId64)
                                        : _("'%s' reads before the start of %s, at offset %" PRId64),
                               quote, title, first);
    return mistake_message(
        user.origin,
        is_write ? _("'%s' writes past the end of %s: it needs %" PRIu64 " bytes, and there are only %u")
                 : _("'%s' reads past the end of %s: it needs %" PRIu64 " bytes, and there are only %u"),
        quote, title, size > UINT64_MAX - (uint64_t)first ? size : (uint64_t)first + size, object->size);
}

void check_area(User user, uint64_t address, uint64_t size, bool is_write)
{
    const ByteMemory *memory = user.origin->machine->bytes;

    if (memory_has(memory, address, size, is_write))
        return;
    if (memory_has(memory, address, size, false))
        fault(user.origin, user.sp, "'%s' writes into the code, which cannot be changed",
              fault_quote(user.origin));
    if (address >= CODE_START)
        fault(user.origin, user.sp, "'%s' uses the address 0x%" PRIx64 ", which reaches outside the memory",
              fault_quote(user.origin), address);

    Diag *message = address
                        ? fault_message(user.origin,
                                        "'%s' uses the address %" PRIu64
                                        "; the pointer is null, or a number was taken for a pointer",
                                        fault_quote(user.origin), address)
                        : fault_message(user.origin, "'%s' uses a null pointer", fault_quote(user.origin));
    if (memory->failed_request)
        diag_note(message, memory->failed_request->span, "the heap had no room here, so the result was null");
    fault_throw(user.origin, user.sp, message, OUTCOME_FAULT);
}

void check_access(User user, BytePointer pointer, uint64_t size, bool is_write)
{
    const ByteMemory *memory = user.origin->machine->bytes;
    uint64_t address = pointer_bits(pointer);

    if (!pointer_has_serial(pointer))
        pointer = pointer_from_bits(user, address);
    if (size <= UINT32_MAX && pointer_reaches(memory, pointer, (uint32_t)size, is_write))
        return;
    if (!pointer_has_serial(pointer))
        check_area(user, address, size, is_write);
    if (mistake_is_new(user.origin)) {
        const Object *object = object_of(memory, pointer);
        Diag *message = !pointer_has_serial(pointer) ? stray_message(user, (Address)address)
                        : !object || object->fate
                            ? dangling_message(user, object)
                            : bounds_message(user, object, (Address)address, size, is_write);

        if (object && message)
            note_life(user, message, object);
        mistake_end(user.origin, user.sp, message);
    }
    check_area(user, address, size, is_write);
}

void mistake_in_subscript(User user, const CheckedExpr *element, int64_t subscript, uint64_t count)
{
    if (!mistake_is_new(user.origin))
        return;

    Arena *arena = user.origin->machine->diags->arena;
    const CheckedExpr *array = element->access.base;
    const char *number = datatype_is_signed(element->access.subscript->datatype)
                             ? arena_format(arena, "%" PRId64, subscript)
                             : arena_format(arena, "%" PRIu64, (uint64_t)subscript);
    Diag *message =
        mistake_message(user.origin, "the subscript is %s, but '%s' has only the elements 0 to %" PRIu64,
                        number, span_excerpt(arena, array->point.span), count - 1);

    while (array->kind == CHECKED_INDEX)
        array = array->access.base;
    if (array->kind == CHECKED_VARIABLE)
        diag_note(message, array->named.use.symbol->span, "'%s' was made here",
                  array->named.use.symbol->name->text);
    else if (array->kind == CHECKED_FIELD && array->access.member->name)
        diag_note(message, array->access.member->span, "'%s' is declared here",
                  array->access.member->name->text);
    mistake_end(user.origin, user.sp, message);
}

void mistake_unassigned(User user, Address address, uint64_t size)
{
    const ByteMemory *memory = user.origin->machine->bytes;

    if (!mistake_is_new(user.origin))
        return;

    const uint8_t *states = memory_states(memory, address),
                  *first = memchr(states, STATE_UNASSIGNED, (size_t)size);
    const char *quote = fault_quote(user.origin);
    address += (Address)(first - states);

    const char *name = bytes_name(user.origin->machine->diags->arena, user, address, NULL);
    const Object *object = object_at(user, address);
    Diag *message =
        !name || object == NULL || object->kind == OBJECT_BLOCK
            ? mistake_message(user.origin, "'%s' reads bytes before anything has been assigned to them",
                              quote)
        : strcmp(name, quote) == 0
            ? mistake_message(user.origin, "'%s' is read before anything has been assigned to it", quote)
            : mistake_message(user.origin, "'%s' reads '%s' before anything has been assigned to it", quote,
                              name);

    if (object && message)
        note_life(user, message, object);
    mistake_end(user.origin, user.sp, message);
}

void mistake_in_free(User user, BytePointer pointer)
{
    if (!mistake_is_new(user.origin))
        return;

    const Object *object = object_of(user.origin->machine->bytes, pointer);
    const char *quote = fault_quote(user.origin);
    Diag *message;

    if (!object)
        message =
            mistake_message(user.origin, "'%s' frees the address 0x%" PRIx64 ", where no live block lies",
                            quote, pointer_bits(pointer));
    else if (object->kind != OBJECT_BLOCK)
        message = mistake_message(user.origin, "'%s' frees %s, which is no block of the heap", quote,
                                  object_title(user, object));
    else if (object->fate)
        message = mistake_message(user.origin, "'%s' frees a block that has been freed already", quote);
    else
        message = mistake_message(user.origin,
                                  "'%s' needs the start of a block, but this pointer is at offset %" PRId64,
                                  quote, (int64_t)(Address)pointer - object->base);
    if (object && message)
        note_life(user, message, object);
    mistake_end(user.origin, user.sp, message);
}
