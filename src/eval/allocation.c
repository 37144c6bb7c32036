/* The primitives that make and free variables in the heap. Each type that a program allocates gets a class,
 * so the collectors and the views treat such a variable as they treat any object. */
#include <inttypes.h>
#include <string.h>

#include "eval/data_nodes.h"
#include "eval/primitive.h"
#include "machine/fault.h"
#include "machine/heap/allocate.h"
#include "machine/heap/collection.h"
#include "machine/heap/count.h"
#include "machine/heap/dispose.h"
#include "machine/heap/fit.h"
#include "machine/heap/holds.h"

static const Class *class_for(NodeMaker *maker, const DataType *type, bool holds_elements)
{
    const Declarations *declared = &maker->machine->declared;

    for (size_t i = 0; i < declared->classes.count; i++) {
        const Class *class = declared->classes.items[i]->class;

        if (class->datatype == type && class->holds_elements == holds_elements)
            return class;
    }

    Class *class = NEW(maker->arena, Class);
    *class = (Class){.name = datatype_name(type),
                     .number = (uint32_t)declared->classes.count,
                     .cells = holds_elements ? DYNAMIC_ELEMENTS : VARIABLE_HEADER + type->size,
                     .datatype = type,
                     .holds_elements = holds_elements};
    class_load(maker->arena, maker->machine, class);
    return class;
}

/* The type of the first block that a primitive may allocate, or NULL. */
static const DataType *allocated_type(const CheckedExpr *expr)
{
    const Primitive *function = expr->primitive.function;

    if (function == &primitive_new)
        return expr->datatype->element;
    if (expr->datatype && datatype_is_long_string(expr->datatype))
        return expr->datatype;
    for (size_t i = 0; function->variables && i < expr->primitive.operands.count; i++) {
        const DataType *type = expr->primitive.operands.items[i]->datatype;

        if (primitive_assigns(function, i) && type->kind == DATA_DYNAMIC_ARRAY)
            return type;
    }
    return NULL;
}

const Cell *allocation_headers(NodeMaker *maker, const CheckedExpr *expr)
{
    const Primitive *function = expr->primitive.function;
    const DataType *type = allocated_type(expr);

    if (!type)
        return NULL;

    size_t count = function == &primitive_set_length ? expr->primitive.operands.count - 1 : 1;
    Cell *headers = NEW_ARRAY(maker->arena, Cell, count);
    for (size_t i = 0; i < count; i++, type = type->element)
        headers[i] = object_header(maker->machine, class_for(maker, type, function != &primitive_new),
                                   expr->point.span);
    return headers;
}

static HeapAddress allocate(const PrimitiveCall *call, uint64_t size)
{
    Heap *heap = &call->origin->machine->heap;
    HeapAddress block = size < SMALL_BLOCK ? heap_allocate_quickly(heap, (uint32_t)size) : NO_ADDRESS;

    return block != NO_ADDRESS ? block : heap_allocate(call->origin, call->sp, size);
}

static void tell_new(const PrimitiveCall *call, HeapAddress block)
{
    if (call->origin->machine->is_probed)
        heap_tell(call->origin, call->sp, heap_step(call->origin->machine, HEAP_NEW, block));
}

/* new and dispose */

static const VariantPart *outermost_part(const DataType *type)
{
    return type->kind == DATA_RECORD ? type->fields.variants : NULL;
}

static void new_variable(PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;
    const DataType *type = call->expr->datatype->element;
    HeapAddress block = allocate(call, VARIABLE_HEADER + (uint64_t)type->size);
    Cell *variable = machine->heap.cells + block + VARIABLE_HEADER;
    const VariantPart *part = outermost_part(type);

    machine->heap.cells[block] = call->headers[0];
    data_start(type, variable);
    for (size_t i = 0; part && part->is_strict && i < call->expr->primitive.operands.count; i++) {
        const Arm *arm = variant_arm_for(part, call->operands[i].integer);

        data_change_arm(machine, part, arm, variable);
        variable[part->offset].integer |= ARM_IS_FIXED;
        part = arm ? arm->fields.variants : NULL;
    }
    tell_new(call, block);
    call->result.integer = heap_reference(&machine->heap, block);
}

/* The variable that is to be disposed of. */
static Cell *whole_variable(const PrimitiveCall *call)
{
    const Machine *machine = call->origin->machine;
    const CheckedExpr *operand = call->expr->primitive.operands.items[0];
    EventOrigin origin = {call->origin->machine, &operand->point, NULL};
    Pointer pointer = call->operands[0].integer;
    Cell *variable = pointer_target(machine, pointer, operand->datatype->element->size);

    if (!variable)
        fault_pointer(&origin, call->sp, pointer);
    if (!heap_has_object(&machine->heap, pointer))
        fault(&origin, call->sp,
              "'%s' points to a variable that was not made by 'new', so it cannot be disposed of",
              fault_quote(&origin));
    return variable;
}

static void dispose(PrimitiveCall *call)
{
    whole_variable(call);
    holds_lose_object(call->origin->machine, call->operands[0].integer);
    heap_dispose(call->origin, call->sp, call->operands[0].integer);
}

static bool has_these_tags(const PrimitiveCall *call, const Cell *variable)
{
    const VariantPart *part = outermost_part(operand_type(call, 0)->element);
    /* If `new` was given no tags, they may name the arms that are active now. */
    int64_t fixed = part ? variable[part->offset].integer & ARM_IS_FIXED : 0;

    for (size_t i = 1; i < call->expr->primitive.operands.count; i++) {
        const Arm *arm = part ? data_active_arm(part, variable) : NULL;

        if (!arm || (variable[part->offset].integer & ARM_IS_FIXED) != fixed ||
            arm != variant_arm_for(part, call->operands[i].integer))
            return false;
        part = arm->fields.variants;
    }
    return !part || !(variable[part->offset].integer & ARM_IS_FIXED);
}

static void dispose_strictly(PrimitiveCall *call)
{
    Pointer pointer = call->operands[0].integer;

    if (!has_these_tags(call, whole_variable(call)))
        fault(call->origin, call->sp, "'dispose' must be given the same tags as 'new' was");
    if (call->origin->machine->heap.flags[reference_address(pointer)] & FLAG_IN_USE)
        fault(call->origin, call->sp,
              "the variable cannot be disposed of while a formal or a 'with' stands for it");
    heap_dispose(call->origin, call->sp, pointer);
}

/* Dynamic arrays */

/* One dimension of one call. The variable may lie in the heap, and is held then. */
typedef struct {
    const PrimitiveCall *call;
    const DataType *type;
    Cell **variable;
    const Cell *lengths;
    size_t dimension, dimensions;
} Resizing;

static void set_count(Machine *machine, const DataType *element, Cell *block, int64_t length)
{
    int64_t old = block[DYNAMIC_LENGTH].integer;
    Cell *elements = block + DYNAMIC_ELEMENTS;

    if (length > old)
        memset(elements + old * element->size, 0, (size_t)((length - old) * element->size) * sizeof(Cell));
    else if (machine->heap.counts_references)
        count_down_data(&machine->heap, element, elements + length * element->size, (size_t)(old - length));
    block[DYNAMIC_LENGTH].integer = length;
}

static bool is_only_owner(const Heap *heap, const Cell *variable)
{
    return heap_has_object(heap, variable->integer) &&
           !(heap->flags[reference_address(variable->integer)] & FLAG_SHARED);
}

/* An array that grows gets room for half as many again, so a loop that adds one element at a time is linear.
 */
static void move_elements(const Resizing *resizing, int64_t length)
{
    const PrimitiveCall *call = resizing->call;
    Machine *machine = call->origin->machine;
    Heap *heap = &machine->heap;
    const DataType *element = resizing->type->element;
    int64_t old_length = data_elements(machine, resizing->type, *resizing->variable).count;
    int64_t ample = heap->options.chunks.count || old_length < 8 ? 0 : old_length + old_length / 2;
    int64_t room = length > old_length && length < ample ? ample : length;

    heap->has_dynamic_arrays = true;

    HeapAddress address = allocate(
        call, DYNAMIC_ELEMENTS + (uint64_t)(room < HEAP_LIMIT ? room : HEAP_LIMIT) * (uint64_t)element->size);
    Cell *block = heap->cells + address, *variable = *resizing->variable;
    Elements old = data_elements(machine, resizing->type, variable);
    size_t kept = (size_t)(old.count < length ? old.count : length);
    bool frees_old = is_only_owner(heap, variable);
    Reference old_block = variable->integer;

    *block = call->headers[resizing->dimension];
    block[DYNAMIC_LENGTH].integer = (int64_t)kept;
    if (kept)
        memcpy(block + DYNAMIC_ELEMENTS, old.first, kept * (size_t)element->size * sizeof(Cell));
    if (!frees_old)
        data_share(machine, element, block + DYNAMIC_ELEMENTS, kept);
    set_count(machine, element, block, length);
    if (heap->counts_references) {
        count_up_data(heap, element, block + DYNAMIC_ELEMENTS, kept);
        count_assignment(heap, variable, heap_reference(heap, address));
    }
    variable->integer = heap_reference(heap, address);
    tell_new(call, address);
    if (frees_old) {
        holds_lose_object(machine, old_block);
        heap_dispose(call->origin, call->sp, old_block);
    }
}

static void resize(const Resizing *resizing);

static void resize_elements(const Resizing *outer, int64_t length)
{
    Machine *machine = outer->call->origin->machine;

    for (int64_t i = 0; i < length; i++) {
        Cell *element = data_elements(machine, outer->type, *outer->variable).first + i;
        size_t hold = hold_address(machine, &element);

        fault_if_interrupted(outer->call->origin, outer->call->sp);
        resize(&(Resizing){outer->call, outer->type->element, &element, outer->lengths, outer->dimension + 1,
                           outer->dimensions});
        holds_release(machine, hold);
    }
}

static void resize(const Resizing *resizing)
{
    const PrimitiveCall *call = resizing->call;
    Machine *machine = call->origin->machine;
    const Heap *heap = &machine->heap;
    const DataType *element = resizing->type->element;
    int64_t length = resizing->lengths[resizing->dimension].integer;
    Cell *variable = *resizing->variable;

    if (length < 0)
        fault(call->origin, call->sp, "an array cannot have the length %" PRId64, length);
    if (is_only_owner(heap, variable) &&
        length <=
            (heap->sizes[reference_address(variable->integer)] - DYNAMIC_ELEMENTS) / (uint32_t)element->size)
        set_count(machine, element, heap_object(heap, variable->integer), length);
    else if (length)
        move_elements(resizing, length);
    else
        data_unassign(machine, resizing->type, variable);
    if (resizing->dimension + 1 < resizing->dimensions)
        resize_elements(resizing, length);
}

/* The operands follow their objects, because the primitive and the observers use them afterwards. */
static void resize_with_holds(const Resizing *resizing)
{
    const PrimitiveCall *call = resizing->call;
    Machine *machine = call->origin->machine;
    size_t holds = machine->registers.holds;

    for (size_t i = 0; i < operand_count(call); i++) {
        if (datatype_is_aggregate(operand_type(call, i)) &&
            heap_contains(&machine->heap, call->operands[i].address))
            hold_address(machine, (Cell **)&call->operands[i].address);
    }
    resize(resizing);
    holds_release(machine, holds);
}

void primitive_resize_string(PrimitiveCall *call, const DataType *type, Cell **variable, int64_t length)
{
    resize_with_holds(&(Resizing){call, type, variable, &(Cell){.integer = length}, 0, 1});
}

static void set_length(PrimitiveCall *call)
{
    resize_with_holds(&(Resizing){call, operand_type(call, 0), (Cell **)&call->operands[0].address,
                                  call->operands + 1, 0, operand_count(call) - 1});
}

const Primitive primitive_new = {.name = "new", .run = new_variable};
const Primitive primitive_dispose = {.name = "dispose", .run = dispose};
const Primitive primitive_dispose_strictly = {.name = "dispose", .run = dispose_strictly};
const Primitive primitive_set_length = {.name = "setlength", .run = set_length, .variables = 1};
