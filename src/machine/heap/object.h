/* object.h: what the machine knows of an object. program/class.h shows how its cells are laid out.
 *
 * The first cell holds the number of the class, and not a pointer, because a session may check and build its
 * classes again while their objects live. A `block` has that cell too, but no view shows it. */
#ifndef MACHINE_HEAP_OBJECT_H
#define MACHINE_HEAP_OBJECT_H

#include "machine/array.h"
#include "machine/pointer.h"
#include "program/class.h"

/* A class that is ready to run. */
typedef struct LoadedClass {
    const Class *class;
    const struct LoadedClass *prefix;
    const ClosureCode *bounds;          /* the code of class->bounds, or NULL */
    VECTOR(const ClosureCode *) bodies; /* from the outermost prefix on */
    const ClosureCode *
        *dispatch;              /* the code of each virtual procedure; NULL if the class does not define it */
    VECTOR(int32_t) references; /* the offsets of the simple attributes that are references */
    SymbolList arrays;          /* with those of its prefixes */
    bool has_pointers;          /* its class has a DataType, and that has pointers */
} LoadedClass;

/* Adds the class to machine->declared. The caller fills in the codes. */
LoadedClass *class_load(Arena *arena, Machine *machine, const Class *class);

ALWAYS_INLINE const LoadedClass *object_class(const Machine *machine, const Cell *object)
{
    return machine->declared.classes.items[object[OBJECT_CLASS].object.class_number];
}

/* The `new` that made it. */
static inline Span object_site(const Heap *heap, const Cell *object)
{
    return heap->sites.items[object[OBJECT_CLASS].object.site];
}

/* The first cell for the objects that this text makes. */
Cell object_header(Machine *machine, const Class *class, Span site);

COLD _Noreturn void fault_reference(const EventOrigin *origin, Cell *sp, Reference reference);

/* The first cell of the object. It is a fault if the reference is `none`, or if it dangles.
 * The text of the origin is the expression that gave the reference. */
ALWAYS_INLINE Cell *object_use(const EventOrigin *origin, Cell *sp, Reference reference)
{
    const Heap *heap = &origin->machine->heap;

    if (UNLIKELY(!heap_key_fits(heap, reference)))
        fault_reference(origin, sp, reference);
    return heap_object(heap, reference);
}

/* Faults if a reference of the class `wanted` cannot have this value. `none` passes, and so does a reference
 * that dangles, because neither can be used. Any reference passes if `wanted` is NULL. */
void object_check_class(const EventOrigin *origin, Cell *sp, Reference reference, const Class *wanted);

/* object_visit, for an object whose class has a DataType. */
void object_visit_data(const Machine *machine, Cell *object, ReferenceVisitor *visit, void *context);

/* In the order of the cells. */
ALWAYS_INLINE void object_visit(const Machine *machine, Cell *object, ReferenceVisitor *visit, void *context)
{
    const LoadedClass *class = object_class(machine, object);

    if (class->has_pointers)
        object_visit_data(machine, object, visit, context);
    for (size_t i = 0; i < class->references.count; i++)
        visit(context, object + class->references.items[i]);
    for (size_t i = 0; i < class->arrays.count; i++) {
        const Cell *dope = object + class->arrays.items[i]->offset;
        size_t count = class->arrays.items[i]->type == TYPE_REFERENCE ? dope_size(dope) : 0;

        for (size_t j = 0; j < count; j++)
            visit(context, dope[DOPE_ELEMENTS].address + j);
    }
}

/* Gives a new object its cells. The draft has all but the elements, and its dope vectors have their bounds.
 */
void object_fill(Machine *machine, const LoadedClass *loaded, Cell *object, const Cell *draft);
/* The object has been copied from `old`, so its dope vectors must point to its new elements. */
void object_follow_elements(const Machine *machine, Cell *object, const Cell *old);
/* Moves a block, with its row of the table, to lower or to free cells. */
void object_move(Machine *machine, HeapAddress from, HeapAddress to);

#endif
