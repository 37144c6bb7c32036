#include "machine/data.h"

#include <string.h>

#include "machine/activation.h"
#include "machine/fault.h"
#include "machine/heap/count.h"

void data_read_unassigned(const EventOrigin *origin, Cell *sp, const char *what)
{
    if (!mistake_is_new(origin))
        return;

    const Symbol *symbol = origin->symbol;
    const char *name = what ? what : fault_quote(origin);
    Diag *message = mistake_message(origin, "'%s' is read before anything has been assigned to it", name);
    if (symbol && symbol->storage == STORAGE_RESULT &&
        names_match(symbol->scope->procedure, name, symbol->name->text))
        diag_note(message, (Span){0},
                  "inside its function, '%s' alone is the result; a call is written '%s()'", name, name);
    mistake_end(origin, sp, message);
}

void data_missing_result(const EventOrigin *origin, Cell *sp, const char *function)
{
    if (mistake_is_new(origin))
        mistake_end(origin, sp,
                    mistake_message(origin, "'%s' ended without assigning its result",
                                    function ? function : fault_quote(origin)));
}

Elements data_elements(const Machine *machine, const DataType *type, const Cell *array)
{
    const Heap *heap = &machine->heap;

    if (type->kind == DATA_OPEN_ARRAY)
        return (Elements){array[OPEN_ELEMENTS].address, 0, array[OPEN_LENGTH].integer};
    if (type->kind != DATA_DYNAMIC_ARRAY)
        return (Elements){(Cell *)array, type->low, type->high - type->low + 1};
    if (!heap_has_object(heap, array->integer))
        return (Elements){0};

    Cell *block = heap_object(heap, array->integer);
    return (Elements){block + DYNAMIC_ELEMENTS, type->low, block[DYNAMIC_LENGTH].integer};
}

/* Finding the pointers */

typedef struct {
    ReferenceVisitor *visit;
    void *context;
    bool wants_only_arrays;
} Search;

static void search_variables(const Search *search, const DataType *type, Cell *cells, size_t count);

static void search_fields(const Search *search, const FieldList *fields, Cell *record)
{
    while (fields) {
        const Arm *arm = fields->variants ? data_active_arm(fields->variants, record) : NULL;

        for (size_t i = 0; i < fields->members.count; i++)
            search_variables(search, fields->members.items[i]->type,
                             record + fields->members.items[i]->offset, 1);
        fields = arm ? &arm->fields : NULL;
    }
}

static void search_variables(const Search *search, const DataType *type, Cell *cells, size_t count)
{
    if (!type->has_pointers || (search->wants_only_arrays && !type->has_handles))
        return;
    for (; count; count--, cells += type->size) {
        if (type->kind == DATA_RECORD)
            search_fields(search, &type->fields, cells);
        else if (type->kind == DATA_ARRAY)
            search_variables(search, type->element, cells, (size_t)(type->size / type->element->size));
        else if (type->kind == DATA_FILE)
            search_variables(search, type->element, cells + FILE_BUFFER, 1);
        else
            search->visit(search->context, cells + (type->kind == DATA_PROCEDURE ? CLOSURE_ENVIRONMENT : 0));
    }
}

void data_visit(const DataType *type, Cell *cells, size_t count, ReferenceVisitor *visit, void *context)
{
    search_variables(&(Search){visit, context, false}, type, cells, count);
}

/* First contents */

static void fill_unassigned(Cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i].integer = UNASSIGNED;
}

static void start_handles(const DataType *type, Cell *cells);

static void start_field_handles(const FieldList *fields, Cell *record)
{
    for (size_t i = 0; i < fields->members.count; i++)
        start_handles(fields->members.items[i]->type, record + fields->members.items[i]->offset);
    if (fields->variants)
        record[fields->variants->offset].integer = 0;
}

static void start_handles(const DataType *type, Cell *cells)
{
    if (!type->has_handles)
        return;
    if (type->kind == DATA_RECORD) {
        start_field_handles(&type->fields, cells);
    } else if (type->kind == DATA_ARRAY) {
        for (int32_t offset = 0; offset < type->size; offset += type->element->size)
            start_handles(type->element, cells + offset);
    } else {
        cells->integer = 0;
        if (type->kind == DATA_FILE)
            start_handles(type->element, cells + FILE_BUFFER);
    }
}

void data_start(const DataType *type, Cell *cells)
{
    fill_unassigned(cells, (size_t)type->size);
    start_handles(type, cells);
}

static void start_symbol(const Symbol *symbol, Cell *record)
{
    Cell *cells = record + symbol->offset;

    if (symbol->datatype && !symbol->starts_at_zero && !symbol_is_holder(symbol))
        data_start(symbol->datatype, cells);
    else
        memset(cells, 0, (size_t)symbol_cells(symbol) * sizeof(Cell));
}

static bool any_has_data(const SymbolList *symbols)
{
    for (size_t i = 0; i < symbols->count; i++) {
        if (symbols->items[i]->datatype)
            return true;
    }
    return false;
}

bool block_has_data(const Scope *block)
{
    return any_has_data(&block->variables) || any_has_data(&block->temporaries);
}

void data_start_block(const Machine *machine, const Scope *block, Cell *record)
{
    for (size_t i = 0; i < block->variables.count; i++)
        start_symbol(block->variables.items[i], record);
    for (size_t i = 0; i < block->temporaries.count; i++) {
        const Symbol *temporary = block->temporaries.items[i];

        /* A temporary is written before it is read. Only a view or a collector could see it earlier. */
        if (machine->is_probed || symbol_cells(temporary) == 1 || temporary->datatype->has_pointers)
            start_symbol(temporary, record);
    }
}

/* Changing the contents */

static void count_down_variable(Machine *machine, const DataType *type, Cell *cells)
{
    if (machine->heap.counts_references)
        count_down_data(&machine->heap, type, cells, 1);
}

void data_unassign(Machine *machine, const DataType *type, Cell *cells)
{
    count_down_variable(machine, type, cells);
    data_start(type, cells);
}

void data_change_arm(Machine *machine, const VariantPart *part, const Arm *arm, Cell *record)
{
    const Arm *old = data_active_arm(part, record);

    if (old)
        count_down_variable(
            machine, &(DataType){.kind = DATA_RECORD, .fields = old->fields, .has_pointers = true}, record);
    record[part->offset].integer = arm ? arm->number : 0;
    if (old && arm && variant_keeps_bytes(old, arm)) {
        part->carry_bytes(machine, old, arm, record);
        return;
    }
    /* A record that started at zero stays so in its first arm. */
    if (!part->is_strict && arm && !old && part->end > part->offset + 1 && !record[part->offset + 1].integer)
        return;
    fill_unassigned(record + part->offset + 1, (size_t)(part->end - part->offset - 1));
    if (arm)
        start_field_handles(&arm->fields, record);
}

static void share_array(void *context, Cell *cell)
{
    Heap *heap = context;

    if (heap_has_object(heap, cell->integer))
        heap->flags[reference_address(cell->integer)] |= FLAG_SHARED;
}

void data_share(Machine *machine, const DataType *type, Cell *cells, size_t count)
{
    search_variables(&(Search){share_array, &machine->heap, true}, type, cells, count);
}

static void copy_string(const DataType *type, Cell *to, const Cell *from)
{
    size_t length = data_string_length(type, from);

    memmove(to + 1, from + 1, length * sizeof(Cell));
    to->integer = from->integer == UNASSIGNED ? UNASSIGNED : (int64_t)length;
}

static void copy_variables(Machine *machine, const DataType *type, Cell *to, const Cell *from, size_t count)
{
    memmove(to, from, count * (size_t)type->size * sizeof(Cell));
    data_share(machine, type, to, count);
}

void data_start_as_copy(Machine *machine, const DataType *type, Cell *to, const Cell *from, size_t count)
{
    if (type->kind == DATA_STRING && count == 1) {
        copy_string(type, to, from);

        size_t used = 1 + data_string_length(type, to);
        fill_unassigned(to + used, (size_t)type->size - used);
    } else if (count) {
        copy_variables(machine, type, to, from, count);
    }
}

void data_copy(Machine *machine, const DataType *type, Cell *to, const Cell *from)
{
    if (machine->heap.counts_references) {
        count_up_data(&machine->heap, type, (Cell *)from, 1);
        count_down_data(&machine->heap, type, to, 1);
    }
    if (type->kind == DATA_STRING)
        copy_string(type, to, from);
    else
        copy_variables(machine, type, to, from, 1);
}

void data_assign(Machine *machine, const DataType *type, Cell *to, Cell value)
{
    if (type->kind <= DATA_REAL)
        data_store(machine, to, value);
    else
        data_copy(machine, type, to, data_cells(type, &value));
}

/* Questions */

const ClosureCode *data_procedure(const Machine *machine, const Cell *cells)
{
    uint32_t id = (uint32_t)cells[CLOSURE_CODE].integer - 1; /* see eval/procedure_values.c */
    const ClosureCode *code = id < machine->declared.codes.count ? machine->declared.codes.items[id] : NULL;

    return code && code->kind == KIND_PROCEDURE ? code : NULL;
}

bool data_is_all_unassigned(const Machine *machine, const DataType *type, const Cell *cells)
{
    if (type->kind == DATA_ARRAY) {
        for (int32_t offset = 0; offset < type->size; offset += type->element->size) {
            if (!data_is_all_unassigned(machine, type->element, cells + offset))
                return false;
        }
        return true;
    }
    if (type->kind != DATA_RECORD)
        return data_is_unassigned(machine, type, cells);
    for (size_t i = 0; i < type->fields.members.count; i++) {
        const Member *member = type->fields.members.items[i];

        if (!data_is_all_unassigned(machine, member->type, cells + member->offset))
            return false;
    }
    return type->fields.variants ? !data_active_arm(type->fields.variants, cells)
                                 : type->fields.members.count > 0;
}

static bool any_leads_into(const SymbolList *symbols, const Cell *record, const Cell *first, size_t count)
{
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];

        if (symbol->kind == KIND_SIMPLE && symbol->mode == MODE_REFERENCE &&
            (uintptr_t)record[symbol->offset].address - (uintptr_t)first < count * sizeof(Cell))
            return true;
    }
    return false;
}

bool data_is_referenced(const EventOrigin *origin, Cell *sp, const Cell *first, size_t count)
{
    const Machine *machine = origin->machine;
    Activation activation = activation_newest(machine, origin->point, sp);

    do {
        if (any_leads_into(&activation_procedure(&activation)->formals, activation.record, first, count))
            return true;
        for (const Scope *scope = activation.point->scope; scope; scope = scope_outer_in_record(scope)) {
            if (any_leads_into(&scope->temporaries, activation.record, first, count))
                return true;
        }
        /* A call that is older than a variable cannot hold its address. */
        if (machine->storage.is_stack && !heap_contains(&machine->heap, first) && first >= activation.record)
            break;
    } while (activation_older(&activation));
    return false;
}

/* The offset after the first fields of `from`, as far as `to` has fields of the same types. */
static int32_t end_of_common_fields(const Arm *from, const Arm *to)
{
    int32_t end = from->part->offset + 1;

    for (size_t i = 0; i < from->fields.members.count && i < to->fields.members.count; i++) {
        const Member *field = from->fields.members.items[i];

        if (field->type != to->fields.members.items[i]->type)
            break;
        end = field->offset + field->type->size;
    }
    return end;
}

bool data_arm_is_in_use(const EventOrigin *origin, Cell *sp, const Arm *active, const Arm *next,
                        const Cell *record)
{
    const VariantPart *part = active->part;
    int32_t start = part->is_strict || !next ? part->offset + 1 : end_of_common_fields(active, next);

    return start < part->end && data_is_referenced(origin, sp, record + start, (size_t)(part->end - start));
}

bool data_copy_ends_used_arm(const EventOrigin *origin, Cell *sp, const DataType *type, const Cell *to,
                             const Cell *from)
{
    if (!type->has_variants)
        return false;
    for (int32_t at = 0; type->kind == DATA_ARRAY && at < type->size; at += type->element->size) {
        if (data_copy_ends_used_arm(origin, sp, type->element, to + at, from + at))
            return true;
    }
    for (const FieldList *fields = &type->fields; fields;) {
        const Arm *active = fields->variants ? data_active_arm(fields->variants, to) : NULL;
        const Arm *next = active ? data_active_arm(fields->variants, from) : NULL;

        if (next != active && data_arm_is_in_use(origin, sp, active, next, to))
            return true;
        for (size_t i = 0; i < fields->members.count; i++) {
            const Member *member = fields->members.items[i];

            if (data_copy_ends_used_arm(origin, sp, member->type, to + member->offset, from + member->offset))
                return true;
        }
        fields = active ? &active->fields : NULL;
    }
    return false;
}
