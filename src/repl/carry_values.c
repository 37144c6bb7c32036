#include <string.h>

#include "machine/heap/object.h"
#include "machine/marks.h"
#include "machine/record.h"
#include "repl/mending.h"

typedef struct {
    Session *session;
    Machine *machine;
    Text *lost;
} Carrier;

/* NULL if the name has not been declared again. */
static const Symbol *successor(const Carrier *carrier, const Symbol *old)
{
    const Symbol *now = environment_find(&carrier->session->code.environment, old->name);

    return now != old ? now : NULL;
}

/* Objects */

static bool are_alike(const Symbol *a, const Symbol *b)
{
    return a->name == b->name && a->kind == b->kind && a->type == b->type && a->rank == b->rank;
}

bool class_may_replace(const Class *now, const Class *old)
{
    if (strcmp(now->name, old->name) != 0 || now->stored.count != old->stored.count ||
        now->dispatch.count != old->dispatch.count)
        return false;
    for (size_t i = 0; i < now->stored.count; i++) {
        if (!are_alike(now->stored.items[i], old->stored.items[i]))
            return false;
    }
    for (size_t i = 0; i < now->dispatch.count; i++) {
        if (!are_alike(now->dispatch.items[i].specification, old->dispatch.items[i].specification))
            return false;
    }
    return true;
}

/* `numbers` gives the number of each class's successor, or 0. */
static bool continues(const uint32_t *numbers, const Class *now, const Class *old)
{
    return now == old || (now && old && now->number && numbers[old->number] == now->number);
}

static bool takes_old_objects(const uint32_t *numbers, const Class *now, const Class *old)
{
    if (!class_may_replace(now, old) || !continues(numbers, now->prefix, old->prefix))
        return false;
    for (size_t i = 0; i < now->stored.count; i++) {
        if (!continues(numbers, now->stored.items[i]->qualification, old->stored.items[i]->qualification))
            return false;
    }
    return true;
}

/* Objects refer to each other, so either all of them change their class or none does. */
static void carry_objects(const Carrier *carrier, SymbolList old)
{
    Heap *heap = &carrier->machine->heap;
    const Declarations *declared = &carrier->machine->declared;
    uint32_t *numbers = NEW_ARRAY(carrier->lost->arena, uint32_t, declared->classes.count);

    for (size_t i = 0; i < old.count; i++) {
        const Symbol *now = successor(carrier, old.items[i]);

        if (old.items[i]->kind == KIND_CLASS && now && now->kind == KIND_CLASS)
            numbers[old.items[i]->qualification->number] = now->qualification->number;
    }
    for (size_t i = 0; i < declared->classes.count; i++) {
        if (numbers[i] && !takes_old_objects(numbers, declared->classes.items[numbers[i]]->class,
                                             declared->classes.items[i]->class))
            return;
    }
    FOR_EACH_BLOCK (heap, block) {
        uint32_t *number = &heap->cells[block].object.class_number;

        *number = numbers[*number] ? numbers[*number] : *number;
    }
}

/* Variables */

/* False if the value does not fit the new variable. */
static bool carry_cell(Machine *machine, const Symbol *old, const Cell *from, const Symbol *now, Cell *to)
{
    const Heap *heap = &machine->heap;
    bool widens = old->type == TYPE_INTEGER && now->type == TYPE_REAL;

    if (old->type != now->type && !widens)
        return false;
    if (old->type == TYPE_REFERENCE && heap_has_object(heap, from->integer) &&
        !class_is_in(object_class(machine, heap_object(heap, from->integer))->class, now->qualification))
        return false;
    *to = widens ? (Cell){.real = (double)from->integer} : *from;
    mark_unassigned(machine, to, 1, is_unassigned(machine, from));
    return true;
}

static bool carry_variable(const Carrier *carrier, const Symbol *old, const Symbol *now)
{
    Machine *machine = carrier->machine;
    const Cell *from = symbol_cell(machine, old, machine->base);
    Cell *to = symbol_cell(machine, now, machine->base);
    const Scope *scope = carrier->session->code.environment.scope;
    bool fits = true;

    if (old->kind != now->kind || old->rank != now->rank)
        return false;
    if (old->kind == KIND_SIMPLE)
        return carry_cell(machine, old, from, now, to);
    if (!from[DOPE_ELEMENTS].address)
        return true;
    if (!to[DOPE_ELEMENTS].address)
        array_reshape_own(&(EventOrigin){machine, &(ProgramPoint){now->span, scope, NULL}, now},
                          machine->base, to, from, carrier->session->top);
    for (size_t i = 0, size = dope_size(from); i < size && to[DOPE_ELEMENTS].address; i++) {
        size_t index = dope_translate(i, from, to);

        if (index != SIZE_MAX)
            fits &= carry_cell(machine, old, from[DOPE_ELEMENTS].address + i, now,
                               to[DOPE_ELEMENTS].address + index);
    }
    return fits;
}

/* The symbol itself if it is a variable, or else the own variables in its text. */
static SymbolList variables_of(const Carrier *carrier, const Symbol *symbol)
{
    const SymbolList *owns = &carrier->machine->declared.owns;
    Span text = carrier->session->code.declarations.items[symbol->id].text;
    SymbolList variables = {0};

    if (symbol->kind == KIND_SIMPLE || symbol->kind == KIND_ARRAY) {
        PUSH(carrier->lost->arena, variables, (Symbol *)symbol);
        return variables;
    }
    for (size_t i = 0; i < owns->count; i++) {
        Span place = owns->items[i]->span;

        if (place.source == text.source && text.start <= place.start && place.end <= text.end)
            PUSH(carrier->lost->arena, variables, owns->items[i]);
    }
    return variables;
}

/* Variables with the same name are paired in the order of the text. */
static void carry_variables(const Carrier *carrier, SymbolList old, SymbolList now)
{
    for (size_t i = 0; i < old.count; i++) {
        size_t j = 0;

        while (j < now.count && (!now.items[j] || now.items[j]->name != old.items[i]->name))
            j++;
        if (j == now.count)
            continue;
        if (!carry_variable(carrier, old.items[i], now.items[j]))
            text_format(carrier->lost, "%s%s", carrier->lost->length ? ", " : "", old.items[i]->name->text);
        now.items[j] = NULL;
    }
}

void carry_values(Session *session, SymbolList old, Text *lost)
{
    Carrier carrier = {session, &session->machine, lost};

    carry_objects(&carrier, old);
    for (size_t i = 0; i < old.count; i++) {
        const Symbol *now = successor(&carrier, old.items[i]);

        if (now)
            carry_variables(&carrier, variables_of(&carrier, old.items[i]), variables_of(&carrier, now));
    }
    session->machine.heap.has_stale_counts = true;
}
