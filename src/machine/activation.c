#include "machine/activation.h"

enum { SHOWN_NEWEST = 6, SHOWN_OLDEST = 3 };

static Activation frame_of(Cell *record, const ProgramPoint *point, const Detour *detours)
{
    Activation frame = {record, point, detours, detours};

    /* The oldest detour was taken by the record's own code. */
    for (; frame.older->record == record; frame.older = frame.older->outer)
        frame.point = frame.older->origin->point;
    return frame;
}

Activation activation_newest(const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    return frame_of(sp > machine->detour->record ? sp : machine->detour->record, point, machine->detour);
}

bool activation_older(Activation *frame)
{
    Cell *below = frame->record[CELL_OLD_SP].address;

    if (below)
        *frame = frame_of(below, frame->record[CELL_RETURN].point, frame->older);
    return below != NULL;
}

/* One step of the chain, or several alike in a row. */
typedef struct {
    const ProgramPoint *point;
    const Procedure *procedure;
    const Detour *detour;
    size_t times;
} Link;

typedef struct {
    Link links[SHOWN_NEWEST + SHOWN_OLDEST];
    size_t count, dropped;
} Chain;

static const Actual *thunk_of(const Link *link)
{
    return link->detour ? link->detour->thunk.code : NULL;
}

static void add_link(Chain *chain, Link link)
{
    Link *last = chain->count ? &chain->links[chain->count - 1] : NULL;

    if (last && last->point == link.point && last->procedure == link.procedure &&
        thunk_of(last) == thunk_of(&link)) {
        last->times++;
        return;
    }
    if (chain->count == COUNT_OF(chain->links)) {
        chain->dropped += chain->links[SHOWN_NEWEST].times;
        chain->count--;
        for (size_t i = SHOWN_NEWEST; i < chain->count; i++)
            chain->links[i] = chain->links[i + 1];
    }
    chain->links[chain->count++] = link;
}

static void describe_link(const Link *link, Diag *diag)
{
    const char *times = link->times > 1 ? arena_format(diag->arena, " (%zu times)", link->times) : "";
    Span span = link->point->span;

    if (!link->detour) {
        diag_note(diag, span, "in '%s', called here%s", link->procedure->name, times);
        return;
    }

    const Actual *code = link->detour->thunk.code;
    if (code->kind == KIND_SWITCH)
        diag_note(diag, span, "in the switch '%s', used here%s", code->symbol->name->text, times);
    else
        diag_note(diag, span, "in '%s', the actual for '%s', used here%s",
                  span_excerpt(diag->arena, code->point->span), link->detour->origin->symbol->name->text,
                  times);
}

void frames_describe(const Machine *machine, const ProgramPoint *point, Cell *sp, Diag *diag)
{
    Activation frame = activation_newest(machine, point, sp);
    Chain chain = {0};

    do {
        for (const Detour *detour = frame.detours; detour != frame.older; detour = detour->outer) {
            if (detour->thunk.code)
                add_link(&chain, (Link){detour->origin->point, NULL, detour, 1});
        }
        if (frame.record != machine->base)
            add_link(&chain, (Link){frame.record[CELL_RETURN].point, activation_procedure(&frame), NULL, 1});
    } while (activation_older(&frame));

    for (size_t i = 0; i < chain.count; i++) {
        if (i == SHOWN_NEWEST && chain.dropped)
            diag_note(diag, (Span){0}, "… %zu more call%s and thunk%s …", chain.dropped,
                      plural(chain.dropped), plural(chain.dropped));
        describe_link(&chain.links[i], diag);
    }
}
