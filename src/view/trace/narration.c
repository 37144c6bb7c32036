#include "view/trace/narration.h"

#include <string.h>

#include "machine/activation.h"
#include "machine/array.h"
#include "machine/bytes/parts.h"
#include "machine/data_text.h"
#include "machine/heap/names.h"
#include "machine/marks.h"
#include "program/class.h"
#include "view/bytes/bytes.h"
#include "view/naming.h"
#include "view/stack/caption.h"

enum { LISTED_NAMES = 8 };

#define SAY(format, ...) arena_format(narrator->arena, _(format), __VA_ARGS__)

/* For a sentence that names SP or TOP. */
#define SAY_REGISTERS(format, ...)                                                                   \
    arena_format(narrator->arena, with_register_names(narrator->arena, scheme_of(event), _(format)), \
                 __VA_ARGS__)

static long long address_of(const Event *event, const Cell *cell)
{
    return machine_address(event->origin->machine, cell);
}

static const Scheme *scheme_of(const Event *event)
{
    return event->origin->point->scope->procedure->scheme;
}

static bool has_stack(const Event *event)
{
    return scheme_storage(scheme_of(event))->is_stack;
}

static bool is_in_heap(const Event *event)
{
    return scheme_storage(scheme_of(event))->keeps_records;
}

typedef struct {
    long long sp, top;
} StackRegisters;

static StackRegisters present_registers(const Event *event)
{
    const Machine *machine = event->origin->machine;
    Activation newest = activation_newest(machine, event->origin->point, event->sp);

    return (StackRegisters){address_of(event, newest.record),
                            address_of(event, activation_top(machine, &newest, NULL))};
}

/* At a call or a return. */
static StackRegisters caller_registers(const Event *event)
{
    const Machine *machine = event->origin->machine;
    Activation caller = activation_newest(machine, event->origin->point, event->sp);

    activation_older(&caller);
    return (StackRegisters){
        address_of(event, caller.record),
        address_of(event, activation_top(machine, &caller, event->sp + event->procedure->first))};
}

/* What the narrator calls the event's cell. */
static const char *narrate_cell(const Narrator *narrator, const Event *event)
{
    if (heap_contains(&event->origin->machine->heap, event->cell))
        return name_heap_cell(narrator->arena, event->origin->machine, event->cell, event_datatype(event));
    if (narrator->cell_name)
        return narrator->cell_name(narrator, event);

    CellName name = name_cell(narrator->arena, event->origin->machine, event->origin->point, event->sp,
                              event->cell, event_datatype(event));
    if (map_fixed_array(event->origin->machine, event->cell))
        return name.text;
    if (result_register_at(event->origin->machine, event->cell))
        return SAY("%s (register R)", name.text);
    return name.text ? SAY("%s (cell %lld)", name.text, address_of(event, event->cell))
                     : SAY("cell %lld", address_of(event, event->cell));
}

static const char *event_value(const Narrator *narrator, const Event *event)
{
    const DataType *type = event_datatype(event);
    Cell value = event->value.cell;

    if (type)
        return data_text(narrator->arena, event->origin->machine, type, data_cells(type, &value));
    if (event->value.type == TYPE_REFERENCE)
        return reference_text(narrator->arena, &event->origin->machine->heap, value.integer);
    return event->value.type == TYPE_STRING
               ? _("a string")
               : value_text(narrator->arena, event->value.type, event->value.cell);
}

static const char *copied_value(const Narrator *narrator, const Event *event)
{
    return event->datatype
               ? event_value(narrator, event)
               : cell_text(narrator->arena, event->origin->machine, event->value.type, event->cell);
}

static const char *result_value(const Narrator *narrator, const Event *event)
{
    const Symbol *result = event->procedure->result;

    if (event_has_bytes(event))
        return bytes_variable_text(narrator->arena, event->origin->machine->bytes, frame_of(event->sp),
                                   result);
    return variable_text(narrator->arena, event->origin->machine, result,
                         symbol_cell(event->origin->machine, result, event->sp));
}

/* Calls */

static const char *short_call(const Narrator *narrator, const Event *event)
{
    const char *text = quoted_text(narrator->arena, record_return_point(event->procedure, event->sp)),
               *name = event->procedure->shown_name;
    const Class *owner = event->procedure->member_of;
    bool has_name = strncmp(text, name, strlen(name)) == 0 && strchr(" (", text[strlen(name)]);

    if (event->procedure->is_block)
        return SAY("make a record for %s", name);
    if (owner && event->procedure == owner->bounds)
        return SAY("find the bounds of the arrays of %s", owner->name);
    if (owner && event->procedure == owner->body)
        return SAY("run the body of %s", owner->name);
    return has_name ? SAY("call %s", text) : SAY("call %s → %s", text, name);
}

static const char *full_call(const Narrator *narrator, const Event *event)
{
    const char *name = event->procedure->shown_name;

    if (is_in_heap(event))
        return narrate_call_in_heap(narrator, event);
    if (!has_stack(event))
        return SAY("%s is called: it uses its one record, at cell %lld.", name, address_of(event, event->sp));
    /* The single steps have told all the rest. */
    if (event->origin->machine->tells_steps)
        return SAY("The record of %s is complete, and its body starts.", name);

    long long first = address_of(event, event->sp + event->procedure->first);
    if (event->procedure->is_block)
        return SAY_REGISTERS("A record for %s starts at cell %lld, and TOP goes from %lld to %lld.", name,
                             first, caller_registers(event).top, present_registers(event).top);
    return SAY_REGISTERS("%s is called: its record starts at cell %lld, and TOP goes from %lld to %lld.",
                         name, first, caller_registers(event).top, present_registers(event).top);
}

static const char *short_return(const Narrator *narrator, const Event *event)
{
    const char *name = event->procedure->shown_name;

    if (event->procedure->is_block)
        return SAY("drop the record of %s", name);
    return narrate_kept_record(narrator, event,
                               event->procedure->result
                                   ? SAY("return from %s with %s", name, result_value(narrator, event))
                                   : SAY("return from %s", name));
}

static const char *full_return(const Narrator *narrator, const Event *event)
{
    const char *name = event->procedure->shown_name;
    const char *returns = event->procedure->result
                              ? SAY("%s returns %s.", name, result_value(narrator, event))
                              : SAY("%s returns.", name);

    if (event->procedure->is_block)
        returns = SAY("The record of %s ends.", name);
    if (is_in_heap(event))
        return narrate_kept_record(narrator, event, returns);
    if (!has_stack(event) || event->origin->machine->tells_steps)
        return returns;

    StackRegisters now = present_registers(event), then = caller_registers(event);
    return SAY_REGISTERS("%s SP will go back from %lld to %lld, and TOP from %lld to %lld.", returns, now.sp,
                         then.sp, now.top, then.top);
}

static const char *sequence_step(const Narrator *narrator, const Event *event)
{
    return narrate_sequence_step(narrator->arena, event);
}

/* Blocks and arrays */

static const char *short_block(const Narrator *narrator, const Event *event)
{
    const Scope *block = event->origin->point->scope;
    Text names = {.arena = narrator->arena};
    size_t count = 0;

    for (size_t i = 0; i < block->symbols.count && count <= LISTED_NAMES; i++) {
        const Symbol *symbol = block->symbols.items[i];

        if (symbol->kind != KIND_SIMPLE && symbol->kind != KIND_ARRAY)
            continue;
        text_add(&names, count ? ", " : "");
        text_add(&names, count++ < LISTED_NAMES ? symbol->name->text : "…");
    }
    return count ? SAY("enter a block with %s", text_chars(&names)) : _("enter a block");
}

static const char *full_block(const Narrator *narrator, const Event *event)
{
    const Scope *block = event->origin->point->scope->block;
    const char *name = caption_block(narrator->arena, block, language_in_use()),
               *owner = procedure_title(block->procedure);

    if (block->is_body)
        return SAY("The body of %s starts.", owner);
    if (!has_stack(event) || !scheme_has(scheme_of(event), PART_TOP))
        return SAY("Control enters %s of %s.", name, owner);
    return SAY("Control enters %s of %s. The block gets its own copy of TOP, which stays at %lld.", name,
               owner, present_registers(event).top);
}

/* What TOP was before the array took its space. */
static long long top_below(const Event *event, const Cell *dope)
{
    return address_of(event, dope[DOPE_ELEMENTS].address) - 1;
}

const char *narrate_leaving(Arena *arena, const Event *stop)
{
    const Scope *block = stop->origin->point->scope;
    const char *name = caption_block(arena, block, language_in_use()),
               *owner = procedure_title(block->procedure);

    /* The block of a body lasts until the return, and that of the program until the end. */
    if (stop->stop->stmt == block->procedure->body)
        return NULL;
    if (!has_stack(stop) || event_has_bytes(stop))
        return arena_format(arena, _("Control leaves %s of %s."), name, owner);
    if (!block->arrays.count)
        return arena_format(
            arena,
            with_register_names(arena, scheme_of(stop), _("Control leaves %s of %s, and TOP stays at %lld.")),
            name, owner, present_registers(stop).top);
    return arena_format(
        arena,
        with_register_names(
            arena, scheme_of(stop),
            _("Control leaves %s of %s. Its arrays end, so TOP goes from %lld back to %lld.")),
        name, owner, present_registers(stop).top,
        top_below(stop, symbol_cell(stop->origin->machine, block->arrays.items[0], stop->sp)));
}

static const char *array_name(const Narrator *narrator, const Event *event)
{
    return SAY("%s%s", event->symbol->name->text, dope_bounds_text(narrator->arena, event->cell));
}

static const char *short_array(const Narrator *narrator, const Event *event)
{
    const char *name = array_name(narrator, event);
    size_t size = dope_size(event->cell);

    if (symbol_is_own(event->symbol))
        return SAY(PLURAL("own array %s has %zu element", "own array %s has %zu elements", size), name, size);
    return SAY(PLURAL("array %s has %zu element", "array %s has %zu elements", size), name, size);
}

static const char *full_array(const Narrator *narrator, const Event *event)
{
    long long below = top_below(event, event->cell);

    if (event->symbol->storage != STORAGE_OWN && is_in_heap(event))
        return SAY("The array %s takes its space at the end of the record.", array_name(narrator, event));
    if (event->symbol->storage == STORAGE_OWN || !has_stack(event))
        return SAY("The array %s lies in the static area.", array_name(narrator, event));
    return SAY_REGISTERS("The array %s takes its space above TOP, so TOP goes from %lld to %lld.",
                         array_name(narrator, event), below, below + (long long)dope_size(event->cell));
}

/* Thunks */

static const char *short_thunk(const Narrator *narrator, const Event *event)
{
    return SAY("%s → %s …", used_formal(narrator->arena, event->origin),
               quoted_text(narrator->arena, event->thunk.code->point));
}

static const char *full_thunk(const Narrator *narrator, const Event *event)
{
    return SAY("The thunk for %s, “%s”, starts to run in the record at %lld.",
               used_formal(narrator->arena, event->origin),
               span_excerpt(narrator->arena, event->thunk.code->point->span),
               address_of(event, event->thunk.environment));
}

static const char *short_thunk_end(const Narrator *narrator, const Event *event)
{
    const Symbol *formal = event->symbol;
    const char *actual = quoted_text(narrator->arena, event->thunk.code->point);
    const char *line =
        SAY("%s → %s", used_formal(narrator->arena, event->origin),
            event->cell ? text_and_name(narrator->arena, actual, narrate_cell(narrator, event)) : actual);

    if (event->value.type != TYPE_NONE && strcmp(actual, event_value(narrator, event)) != 0)
        line = SAY("%s = %s", line, event_value(narrator, event));
    if (formal && formal->storage == STORAGE_FORMAL && formal->mode == MODE_NEED)
        return SAY("%s, kept from now on", line);
    return line;
}

static const char *thunk_value(const Narrator *narrator, const Event *event)
{
    return event->cell && !event_datatype(event) && is_unassigned(event->origin->machine, event->cell)
               ? "?"
               : event_value(narrator, event);
}

static const char *full_thunk_end(const Narrator *narrator, const Event *event)
{
    const char *formal = used_formal(narrator->arena, event->origin);
    const char *actual = span_excerpt(narrator->arena, event->thunk.code->point->span);

    if (type_is_simple(event->value.type) || event->value.type == TYPE_AGGREGATE)
        return SAY("The thunk for %s, “%s”, gives %s.", formal, actual, thunk_value(narrator, event));
    if (event->cell)
        return SAY("The thunk for %s, “%s”, gives the address of %s.", formal, actual,
                   narrate_cell(narrator, event));
    return SAY("The thunk for %s, “%s”, has been evaluated.", formal, actual);
}

/* Assignments */

static const char *short_store(const Narrator *narrator, const Event *event)
{
    const char *name = narrate_cell(narrator, event), *value = event_value(narrator, event);

    if (!narrator->statement)
        return SAY("%s becomes %s", name, value);
    if (strcmp(narrator->statement, SAY("%s := %s", name, value)) == 0)
        return narrator->statement;
    return SAY("%s, so %s becomes %s", narrator->statement, name, value);
}

static const char *full_store(const Narrator *narrator, const Event *event)
{
    return SAY("%s becomes %s.", narrate_cell(narrator, event), event_value(narrator, event));
}

static const char *short_copy_back(const Narrator *narrator, const Event *event)
{
    const char *formal = event->symbol->name->text, *name = narrate_cell(narrator, event);

    if (event->value.type == TYPE_NONE)
        return SAY("copy %s back to the array %s", formal, name);
    return SAY("copy %s back, so %s becomes %s", formal, name, copied_value(narrator, event));
}

static const char *full_copy_back(const Narrator *narrator, const Event *event)
{
    const char *formal = event->symbol->name->text, *name = narrate_cell(narrator, event);

    if (event->value.type == TYPE_NONE)
        return SAY("%s is copied back to %s.", formal, name);
    return SAY("%s is copied back to %s, which becomes %s.", formal, name, copied_value(narrator, event));
}

/* Names that are found at run time */

static const char *short_found(const Narrator *narrator, const Event *event)
{
    return SAY("%s is looked up and found in %s, at line %zu", event->symbol->name->text,
               procedure_title(event->symbol->scope->procedure), span_line(event->symbol->span));
}

static const char *full_found(const Narrator *narrator, const Event *event)
{
    return SAY("The search through the callers finds %s in the record at %lld.", event->symbol->name->text,
               address_of(event, event->cell));
}

static const char *short_captured(const Narrator *narrator, const Event *event)
{
    return SAY("%s is captured by its declaration in %s, at line %zu", event->symbol->name->text,
               procedure_title(event->symbol->scope->procedure), span_line(event->symbol->span));
}

static const char *full_captured(const Narrator *narrator, const Event *event)
{
    return SAY("The name %s is captured by its declaration in the record at %lld.", event->symbol->name->text,
               address_of(event, event->cell));
}

/* Jumps and faults */

static const char *short_jump(const Narrator *narrator, const Event *event)
{
    const char *text = quoted_text(narrator->arena, event->origin->point), *label = event->symbol->name->text;
    const char *left = narrator->procedure_left;
    size_t line = span_line(event->symbol->span);

    switch (narrator->calls_left) {
    case 0: return SAY("%s jumps to %s at line %zu", text, label, line);
    case 1: return SAY("%s jumps to %s at line %zu, leaving %s", text, label, line, left);
    default:
        return SAY(PLURAL("%s jumps to %s at line %zu, leaving %s and %zu more call",
                          "%s jumps to %s at line %zu, leaving %s and %zu more calls",
                          narrator->calls_left - 1),
                   text, label, line, left, narrator->calls_left - 1);
    }
}

static const char *full_jump(const Narrator *narrator, const Event *event)
{
    return SAY("Control jumps to %s, in the record at %lld.", event->symbol->name->text,
               address_of(event, event->cell));
}

static const char *short_fault(const Narrator *narrator, const Event *event)
{
    return SAY("fault: %s", event->fault->message);
}

static const char *full_fault(const Narrator *narrator, const Event *event)
{
    return SAY("The run stops here: %s.", event->fault->message);
}

typedef const char *Wording(const Narrator *narrator, const Event *event);

static const struct {
    Wording *short_line, *full_sentence;
} wordings[] = {
    [EVENT_STOP] = {NULL, NULL},
    [EVENT_CALL] = {short_call, full_call},
    [EVENT_RETURN] = {short_return, full_return},
    [EVENT_BLOCK] = {short_block, full_block},
    [EVENT_ARRAY] = {short_array, full_array},
    [EVENT_THUNK] = {short_thunk, full_thunk},
    [EVENT_THUNK_END] = {short_thunk_end, full_thunk_end},
    [EVENT_STORE] = {short_store, full_store},
    [EVENT_COPY_BACK] = {short_copy_back, full_copy_back},
    [EVENT_FOUND] = {short_found, full_found},
    [EVENT_CAPTURED] = {short_captured, full_captured},
    [EVENT_JUMP] = {short_jump, full_jump},
    [EVENT_STEP] = {sequence_step, NULL},
    [EVENT_COLLECTED] = {narrate_collected, NULL},
    [EVENT_SAVE] = {narrate_save, NULL},
    [EVENT_RESTORE] = {narrate_restore, NULL},
    [EVENT_HEAP] = {narrate_heap_step, NULL},
    [EVENT_FAULT] = {short_fault, full_fault},
};

const char *narrate_event(const Narrator *narrator, const Event *event)
{
    Wording *wording = wordings[event->kind].full_sentence;
    const char *words = narrate_in_bytes(narrator, event);

    if (words)
        return words;
    if (narrator->is_short || !wording)
        wording = wordings[event->kind].short_line;
    return wording ? wording(narrator, event) : NULL;
}

const char *narrate_for_debugger(Arena *arena, const Event *event)
{
    const Narrator *narrator = &(Narrator){.arena = arena};

    if (event->kind == EVENT_RETURN)
        return event->procedure->result
                   ? SAY("%s returns %s", event->procedure->shown_name, result_value(narrator, event))
                   : SAY("%s returns", event->procedure->shown_name);
    if (event->kind != EVENT_THUNK_END || event_has_bytes(event))
        return narrate_event(narrator, event);
    if (type_is_simple(event->value.type) || event->value.type == TYPE_AGGREGATE)
        return SAY("the thunk for %s gives %s", event->symbol->name->text, thunk_value(narrator, event));
    if (heap_contains(&event->origin->machine->heap, event->cell))
        return SAY("the thunk for %s gives the address of %s", event->symbol->name->text,
                   narrate_cell(narrator, event));
    return event->cell ? SAY("the thunk for %s gives the address %lld", event->symbol->name->text,
                             address_of(event, event->cell))
                       : NULL;
}
