/* The sentences for records in a heap, and for shallow access. */
#include "machine/data_text.h"
#include "machine/heap_store.h"
#include "view/trace/narration.h"

#define SAY(format, ...) arena_format(narrator->arena, _(format), __VA_ARGS__)

static long long address_of(const Event *event, const Cell *cell)
{
    return machine_address(event->origin->machine, cell);
}

const char *narrate_call_in_heap(const Narrator *narrator, const Event *event)
{
    return SAY("%s is called: its record gets room in the heap, from address %lld.",
               event->procedure->shown_name, address_of(event, event->sp + event->procedure->first));
}

const char *narrate_kept_record(const Narrator *narrator, const Event *event, const char *returns)
{
    if (!kept_record_at(event->origin->machine, event->sp))
        return narrator->is_short ? returns
                                  : SAY("%s Nothing reaches its record, so that is freed.", returns);
    return narrator->is_short ? SAY("%s; its record stays", returns)
                              : SAY("%s Its record stays, because something may still reach it.", returns);
}

const char *narrate_collected(const Narrator *narrator, const Event *event)
{
    const char *name = event->procedure->shown_name;

    return narrator->is_short
               ? SAY("collect the record of %s at %lld", name, address_of(event, event->cell))
               : SAY("Nothing reaches the record of %s at address %lld any more, so it is collected.", name,
                     address_of(event, event->cell));
}

static const char *value_in_cell(const Narrator *narrator, const Event *event)
{
    return variable_text(narrator->arena, event->origin->machine, event->symbol, event->cell);
}

/* The first variable of a name has nothing to save. */
const char *narrate_save(const Narrator *narrator, const Event *event)
{
    if (!event->symbol)
        return NULL;

    const char *name = event->symbol->name->text, *value = value_in_cell(narrator, event);
    return narrator->is_short
               ? SAY("save the old %s = %s", name, value)
               : SAY("A new %s takes over the static cell. Its old value %s is saved in cell %lld.", name,
                     value, address_of(event, event->cell));
}

const char *narrate_restore(const Narrator *narrator, const Event *event)
{
    const char *name = event->symbol->name->text, *value = value_in_cell(narrator, event);

    return narrator->is_short ? SAY("restore %s = %s", name, value)
                              : SAY("The saved value of %s is restored, so cell %lld has %s again.", name,
                                    address_of(event, event->cell), value);
}
