/* Gives variables that have been declared again their old values. */
#include "machine/heap/object.h"
#include "machine/marks.h"
#include "machine/record.h"
#include "repl/mending.h"

const Symbol *carry_successor(const Carrier *carrier, const Symbol *old)
{
    const Symbol *now = environment_find(&carrier->session->code.environment, old->name);

    return now != old ? now : NULL;
}

bool reference_fits(const Machine *machine, Reference reference, const Symbol *variable)
{
    return !heap_has_object(&machine->heap, reference) ||
           class_is_in(object_class(machine, heap_object(&machine->heap, reference))->class,
                       variable->qualification);
}

bool carry_cell(const Carrier *carrier, const Symbol *old, const Cell *from, const Symbol *now, Cell *to)
{
    Machine *machine = carrier->machine;
    Cell value = *from;
    bool widens = old->type == TYPE_INTEGER && now->type == TYPE_REAL;

    if (old->type != now->type && !widens)
        return false;
    if (old->type == TYPE_REFERENCE && heap_has_object(&machine->heap, value.integer)) {
        Reference copy = carrier->copies ? carrier->copies[reference_address(value.integer)] : NONE_REFERENCE;

        if (copy != NONE_REFERENCE && reference_fits(machine, copy, now))
            value.integer = copy;
        else if (!reference_fits(machine, value.integer, now))
            return false;
    }
    *to = widens ? (Cell){.real = (double)value.integer} : value;
    mark_unassigned(machine, to, 1, is_unassigned(machine, from));
    return true;
}

bool carry_variable(const Carrier *carrier, const Symbol *old, Cell *from, const Symbol *now, Cell *to)
{
    Machine *machine = carrier->machine;
    const Scope *scope = carrier->session->code.environment.scope;
    bool fits = true;

    if (old->kind != now->kind || old->rank != now->rank)
        return false;
    from = symbol_cell(machine, old, from);
    to = symbol_cell(machine, now, to);
    if (old->kind == KIND_SIMPLE)
        return carry_cell(carrier, old, from, now, to);
    if (!from[DOPE_ELEMENTS].address)
        return true;
    if (!to[DOPE_ELEMENTS].address)
        array_reshape_own(&(EventOrigin){machine, &(ProgramPoint){now->span, scope, NULL}, now},
                          machine->base, to, from, carrier->session->top);
    for (size_t i = 0, size = dope_size(from); i < size && to[DOPE_ELEMENTS].address; i++) {
        size_t index = dope_translate(i, from, to);

        if (index != SIZE_MAX)
            fits &= carry_cell(carrier, old, from[DOPE_ELEMENTS].address + i, now,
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
        PUSH(carrier->arena, variables, (Symbol *)symbol);
        return variables;
    }
    for (size_t i = 0; i < owns->count; i++) {
        Span place = owns->items[i]->span;

        if (place.source == text.source && text.start <= place.start && place.end <= text.end)
            PUSH(carrier->arena, variables, owns->items[i]);
    }
    return variables;
}

static void note_lost(Carrier *carrier, const Symbol *symbol)
{
    size_t count = carrier->lost.count;

    if (names_intern(&carrier->lost, string_of(symbol->name->text))->id == count)
        text_format(&carrier->lost_text, "%s%s", count ? ", " : "", symbol->name->text);
}

static size_t count_named(SymbolList list, size_t end, const Name *name)
{
    size_t count = 0;

    for (size_t i = 0; i < end; i++)
        count += list.items[i]->name == name;
    return count;
}

/* Variables with the same name are paired in the order of the text. */
const Symbol *carry_predecessor(SymbolList old, SymbolList now, const Symbol *variable)
{
    size_t index = 0;

    while (now.items[index] != variable)
        index++;

    size_t earlier = count_named(now, index, variable->name);
    for (size_t i = 0; i < old.count; i++) {
        if (old.items[i]->name == variable->name && earlier-- == 0)
            return old.items[i];
    }

    const Symbol *renamed = index < old.count ? old.items[index] : NULL;
    return renamed && renamed->kind == variable->kind && renamed->type == variable->type &&
                   !count_named(now, now.count, renamed->name)
               ? renamed
               : NULL;
}

void carry_list(Carrier *carrier, SymbolList old, Cell *from, SymbolList now, Cell *to)
{
    for (size_t i = 0; i < now.count; i++) {
        const Symbol *earlier = carry_predecessor(old, now, now.items[i]);

        if (earlier && !carry_variable(carrier, earlier, from, now.items[i], to))
            note_lost(carrier, now.items[i]);
    }
}

static void carry_variables(Carrier *carrier, SymbolList old)
{
    Cell *record = carrier->machine->base;

    for (size_t i = 0; i < old.count; i++) {
        const Symbol *now = carry_successor(carrier, old.items[i]);

        if (now)
            carry_list(carrier, variables_of(carrier, old.items[i]), record, variables_of(carrier, now),
                       record);
    }
    carrier->machine->heap.has_stale_counts = true;
}

/* The bounds of an object may use the variables. The references fit only after the objects have changed. */
void carry_values(Carrier *carrier, SymbolList old)
{
    carrier->lost = (Names){.arena = carrier->arena};
    carrier->lost_text = (Text){.arena = carrier->arena};

    Carrier first = *carrier;
    carry_variables(&first, old);
    carry_objects(carrier, old);
    carry_variables(carrier, old);
}
