#include "machine/heap/object.h"

#include <string.h>

#include "machine/data.h"
#include "machine/fault.h"
#include "machine/heap/dispose.h"
#include "machine/heap/names.h"
#include "machine/marks.h"

LoadedClass *class_load(Arena *arena, Machine *machine, const Class *class)
{
    LoadedClass *loaded = NEW(arena, LoadedClass);
    Declarations *declared = &machine->declared;

    loaded->class = class;
    loaded->has_pointers =
        class->datatype && (class->holds_elements ? class->datatype->element : class->datatype)->has_pointers;
    loaded->prefix = class->prefix ? declared->classes.items[class->prefix->number] : NULL;
    loaded->dispatch = NEW_ARRAY(arena, const ClosureCode *, class->dispatch.count);
    for (size_t i = 0; i < class->stored.count; i++) {
        Symbol *attribute = class->stored.items[i];

        if (attribute->kind == KIND_ARRAY)
            PUSH(arena, loaded->arrays, attribute);
        else if (attribute->type == TYPE_REFERENCE)
            PUSH(arena, loaded->references, attribute->offset);
    }
    PUSH(&machine->arena, declared->classes, loaded);
    return loaded;
}

Cell object_header(Machine *machine, const Class *class, Span site)
{
    Heap *heap = &machine->heap;

    PUSH(&heap->arena, heap->sites, site);
    heap->spans_stored++;
    return (Cell){.object = {class->number, (uint32_t)heap->sites.count - 1}};
}

void fault_reference(const EventOrigin *origin, Cell *sp, Reference reference)
{
    if (reference == NONE_REFERENCE)
        fault(origin, sp, "'%s' is none, but an object is needed here", fault_quote(origin));
    fault_dangling(origin, sp, reference,
                   fault_message(origin, "'%s' is a dangling reference: its object has been disposed of",
                                 fault_quote(origin)));
}

void object_check_class(const EventOrigin *origin, Cell *sp, Reference reference, const Class *wanted)
{
    const Heap *heap = &origin->machine->heap;

    if (!wanted || !heap_key_fits(heap, reference))
        return;

    const Cell *object = heap_object(heap, reference);
    const Class *class = object_class(origin->machine, object)->class;
    if (class_is_in(class, wanted))
        return;

    Diag *message =
        fault_message(origin, "'%s' must refer to an object in the class '%s', but this one is a '%s'",
                      fault_quote(origin), wanted->name, class->name);
    diag_note(message, object_site(heap, object), "the object was made here");
    fault_throw(origin, sp, message, OUTCOME_FAULT);
}

typedef struct {
    const Heap *heap;
    ReferenceVisitor *visit;
    void *context;
} PointerVisit;

static void visit_pointer(void *context, Cell *cell)
{
    const PointerVisit *pointers = context;

    if (!pointer_is_stale(pointers->heap, cell->integer))
        pointer_visit(pointers->heap, cell, pointers->visit, pointers->context);
}

void object_visit_data(const Machine *machine, Cell *object, ReferenceVisitor *visit, void *context)
{
    const Class *class = object_class(machine, object)->class;
    PointerVisit pointers = {&machine->heap, visit, context};

    if (class->holds_elements)
        data_visit(class->datatype->element, object + DYNAMIC_ELEMENTS,
                   (size_t)object[DYNAMIC_LENGTH].integer, visit_pointer, &pointers);
    else
        data_visit(class->datatype, object + VARIABLE_HEADER, 1, visit_pointer, &pointers);
}

void object_fill(Machine *machine, const LoadedClass *loaded, Cell *object, const Cell *draft)
{
    Cell *end = object + loaded->class->cells;

    memcpy(object, draft, (size_t)(end - object) * sizeof(Cell));
    for (size_t i = 0; i < loaded->arrays.count; i++) {
        Cell *dope = object + loaded->arrays.items[i]->offset;

        dope[DOPE_ELEMENTS].address = memset(end, 0, dope_size(dope) * sizeof(Cell));
        end += dope_size(dope);
    }
    if (machine->is_probed && end > object + OBJECT_ATTRIBUTES)
        mark_unassigned(machine, object + OBJECT_ATTRIBUTES, (size_t)(end - object) - OBJECT_ATTRIBUTES,
                        true);
}

void object_follow_elements(const Machine *machine, Cell *object, const Cell *old)
{
    const SymbolList *arrays = &object_class(machine, object)->arrays;

    for (size_t i = 0; i < arrays->count; i++) {
        Cell **elements = &object[arrays->items[i]->offset + DOPE_ELEMENTS].address;

        *elements = object + (*elements - old);
    }
}

void object_move(Machine *machine, HeapAddress from, HeapAddress to)
{
    Heap *heap = &machine->heap;
    uint32_t size = heap->sizes[from];

    memmove(heap->cells + to, heap->cells + from, size * sizeof(Cell));
    memmove(heap->flags + to, heap->flags + from, size);
    heap_describe_block(heap, to, size);
    if (heap->named_count)
        heap_move_name(heap, from, to);
    object_follow_elements(machine, heap->cells + to, heap->cells + from);
}
