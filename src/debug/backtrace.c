#include "debug/backtrace.h"

#include "debug/describe.h"
#include "machine/bytes/parts.h"

enum { SHOWN_NEWEST = 14, SHOWN_OLDEST = 5, SHOWN_FORMALS = 8 };

static void add_call(Text *out, const Machine *machine, const Procedure *procedure, Cell *record)
{
    const SymbolList *formals = &procedure->formals;

    text_add(out, procedure->level ? procedure->shown_name : _("the program"));
    for (size_t i = 0; i < formals->count && i < SHOWN_FORMALS; i++) {
        text_format(out, "%s%s", i ? ", " : "(", formals->items[i]->name->text);
        describe_content(out, machine, formals->items[i], record);
    }
    if (formals->count)
        text_add(out, formals->count > SHOWN_FORMALS ? ", …)" : ")");
}

void backtrace_line(Text *out, const Machine *machine, const ChainEntry *entry, size_t index)
{
    const AuxFrame *frame = entry->thunk_frame;

    text_format(out, "#%-2zu ", index);
    if (!frame)
        add_call(out, machine, entry->point->scope->procedure, entry->sp);
    else if (frame->thunk.code->kind == KIND_SWITCH)
        text_format(out, _("the switch %s"), frame->thunk.code->symbol->name->text);
    else
        text_format(out, _("the thunk for %s, %s"), frame->origin->symbol->name->text,
                    span_excerpt(out->arena, frame->thunk.code->point->span));
    if (entry->point->span.source)
        text_format(out, _(" at %s"), describe_line(out->arena, entry->point->span));
    if (entry->point->scope->procedure->model)
        text_format(out, ", fp %s\n", address_in_hex(out->arena, frame_of(entry->sp)->fp));
    else
        text_format(out, ", %s %lld\n", frame ? _("environment") : "SP",
                    (long long)machine_address(machine, entry->sp));
}

void backtrace_text(Text *out, const Machine *machine, RunPosition at)
{
    ChainEntry first = call_chain_first(machine, at.point, at.sp), entry = first;
    size_t count = 1;

    while (call_chain_next(&entry))
        count++;
    entry = first;
    for (size_t i = 0; i < count; i++, call_chain_next(&entry)) {
        if (i < SHOWN_NEWEST || i + SHOWN_OLDEST >= count)
            backtrace_line(out, machine, &entry, i);
        else if (i == SHOWN_NEWEST)
            text_format(out, _("    … %zu more …\n"), count - SHOWN_NEWEST - SHOWN_OLDEST);
    }
}
