/* The words for the steps of the heap: a new object, a freed one, and each step of a collection. */
#include "machine/heap/names.h"
#include "machine/heap/roots.h"
#include "view/naming.h"
#include "view/trace/narration.h"

/* The line of the trace and the sentence of the page take the same arguments. */
#define SAY_EITHER(line, sentence, ...) \
    arena_format(narrator->arena, narrator->is_short ? (line) : (sentence), __VA_ARGS__)

/* The variable or the attribute that holds the reference. */
static const char *holder_name(Arena *arena, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const HeapStep *step = event->heap_step;
    const Root *root = step->root;

    if (!root)
        return name_heap_cell(arena, machine, step->cell, NULL);
    if (!root->symbol)
        return _("a reference that the running statement holds");

    const Cell *cell = root->address ? (const Cell *)root->address : step->cell;
    const char *name = root->symbol->name->text;

    if (root->symbol->datatype && !root->address)
        name = name_cell(arena, machine, event->origin->point, event->sp, cell, NULL).text;
    return arena_format(arena, _("%s (cell %lld)"), name ? name : root->symbol->name->text,
                        (long long)machine_address(machine, cell));
}

/* "node", or "node A" if the object has a name. */
static const char *object_title(Arena *arena, const Heap *heap, const HeapStep *step)
{
    const char *name = heap_object_name(heap, step->kind == HEAP_MOVE ? step->to : step->block);

    return name ? arena_format(arena, "%s %s", step->class->name, name) : step->class->name;
}

static const char *narrate_collection(const Narrator *narrator, const Heap *heap)
{
    if (heap->options.collector == COLLECT_COPY)
        return narrator->is_short ? _("collect by copying")
                                  : _("A collection starts. It copies each object that the roots lead to "
                                      "into the other half.");
    if (heap->options.collector == COLLECT_COMPACT)
        return narrator->is_short ? _("collect by marking and compacting")
                                  : _("A collection starts. It marks each object that the roots lead to, and "
                                      "then slides those objects down to H0.");
    return narrator->is_short ? _("collect by marking and sweeping")
                              : _("A collection starts. It marks each object that the roots lead to, and "
                                  "then frees the others.");
}

const char *narrate_heap_step(const Narrator *narrator, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const HeapStep *step = event->heap_step;
    const char *class = step->class ? object_title(narrator->arena, &machine->heap, step) : "";
    /* A root may hold the address of a cell that lies so far inside the object. */
    uint32_t inside = step->root && step->root->address
                          ? heap_address(&machine->heap, *step->root->address) -
                                (step->kind == HEAP_FORWARD ? step->to : step->block)
                          : 0;

    switch (step->kind) {
    case HEAP_NEW:
        return SAY_EITHER(_("new %s at H%u, size %u"), _("A new %s gets the block at H%u, of size %u."),
                          class, step->block, step->size);
    case HEAP_DISPOSE:
        return SAY_EITHER(_("dispose of the %s at H%u"),
                          _("The %s at H%u is disposed of. Every reference to it now dangles."), class,
                          step->block);
    case HEAP_UNREFERENCED:
        return SAY_EITHER(_("free the %s at H%u, because its count is 0"),
                          _("The count of the %s at H%u is 0, so it is freed."), class, step->block);
    case HEAP_GROW:
        return SAY_EITHER(_("the heap grows to size %u"), _("The heap grows to size %u."), step->size);
    case HEAP_COLLECT: return narrate_collection(narrator, &machine->heap);
    case HEAP_ROOT:
        if (inside)
            return SAY_EITHER(_("root: %s holds an address inside %s"),
                              _("The next root is %s. It holds an address inside %s."),
                              holder_name(narrator->arena, event),
                              heap_block_text(narrator->arena, &machine->heap, step->block));
        return SAY_EITHER(_("root: %s refers to %s"), _("The next root is %s. It refers to %s."),
                          holder_name(narrator->arena, event),
                          heap_block_text(narrator->arena, &machine->heap, step->block));
    case HEAP_MARK:
        return SAY_EITHER(_("mark the %s at H%u"), _("The %s at H%u has been reached, so it is marked."),
                          class, step->block);
    case HEAP_KEEP:
        return SAY_EITHER(_("keep the %s at H%u"),
                          _("The sweep keeps the %s at H%u, and takes its mark off."), class, step->block);
    case HEAP_SWEEP:
        return SAY_EITHER(_("free the %s at H%u, because it has no mark"),
                          _("The %s at H%u has no mark, because no root leads to it. So it is freed."), class,
                          step->block);
    case HEAP_ABANDON:
        return SAY_EITHER(
            _("leave the %s at H%u behind, because no root leads to it"),
            _("The %s at H%u was not copied, because no root leads to it. It ends with this half."), class,
            step->block);
    case HEAP_PLAN:
        return SAY_EITHER(_("the %s at H%u gets the address H%u"),
                          _("The %s at H%u gets the address H%u. Nothing has moved yet."), class, step->block,
                          step->to);
    case HEAP_MOVE:
        if (machine->heap.options.collector == COLLECT_COPY)
            return SAY_EITHER(_("copy the %s from H%u to H%u"),
                              _("The %s at H%u is copied to H%u. The old block remembers that address."),
                              class, step->block, step->to);
        return SAY_EITHER(_("move the %s from H%u to H%u"), _("The %s moves from H%u to H%u."), class,
                          step->block, step->to);
    case HEAP_SCAN:
        return SAY_EITHER(_("scan the %s at H%u"),
                          _("The scan comes to the %s at H%u, and follows its references."), class,
                          step->block);
    case HEAP_FORWARD:
        return SAY_EITHER(_("forward %s from H%u to H%u"), _("The collector changes %s from H%u to H%u."),
                          holder_name(narrator->arena, event), step->block + inside, step->to + inside);
    case HEAP_COLLECTED: break;
    }
    return SAY_EITHER(
        PLURAL("the collection has freed %u cell", "the collection has freed %u cells", step->size),
        PLURAL("The collection ends. It has freed %u cell.", "The collection ends. It has freed %u cells.",
               step->size),
        step->size);
}
