#include "machine/call_chain.h"

#include <assert.h>

enum { SHOWN_NEWEST = 6, SHOWN_OLDEST = 3 };

/* The newest thunk from `frame` on that runs above the activation, or else the activation itself. */
static ChainEntry entry_from(Activation activation, const AuxFrame *frame, const ProgramPoint *point)
{
    while (frame != activation.older && !frame->thunk.code)
        frame = frame->outer;
    if (frame == activation.older)
        return (ChainEntry){point, activation.record, NULL, activation};
    return (ChainEntry){point, frame->thunk.environment, frame, activation};
}

ChainEntry call_chain_first(const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    Activation newest = activation_newest(machine, point, sp);

    return entry_from(newest, newest.frames, point);
}

bool call_chain_next(ChainEntry *entry)
{
    const AuxFrame *frame = entry->thunk_frame;
    Activation caller = entry->activation;

    if (frame)
        *entry = entry_from(caller, frame->outer, frame->origin->point);
    else if (activation_older(&caller))
        *entry = entry_from(
            caller, caller.frames,
            record_return_point(activation_procedure(&entry->activation), entry->activation.record));
    else
        return false;
    return true;
}

/* One call or use of a thunk, or several that are alike and follow each other. */
typedef struct {
    const ProgramPoint *point;
    const Procedure *procedure;
    const AuxFrame *thunk_frame;
    size_t times;
} ChainNote;

typedef struct {
    ChainNote items[SHOWN_NEWEST + SHOWN_OLDEST];
    size_t count, dropped;
} ChainNotes;

static const ClosureCode *thunk_of(const ChainNote *note)
{
    return note->thunk_frame ? note->thunk_frame->thunk.code : NULL;
}

static void add_note(ChainNotes *notes, ChainNote note)
{
    ChainNote *last = notes->count ? &notes->items[notes->count - 1] : NULL;

    if (last && last->point == note.point && last->procedure == note.procedure &&
        thunk_of(last) == thunk_of(&note)) {
        last->times++;
        return;
    }
    if (notes->count == COUNT_OF(notes->items)) {
        notes->dropped += notes->items[SHOWN_NEWEST].times;
        notes->count--;
        for (size_t i = SHOWN_NEWEST; i < notes->count; i++)
            notes->items[i] = notes->items[i + 1];
    }
    notes->items[notes->count++] = note;
}

static void write_note(const ChainNote *note, Diag *diag)
{
    const char *times =
        note->times > 1
            ? arena_format(diag->arena, PLURAL(" (%zu time)", " (%zu times)", note->times), note->times)
            : "";
    const ClosureCode *code = thunk_of(note);
    Span span = note->point->span;

    assert(code || note->procedure);
    if (!code)
        diag_note(diag, span, "in '%s', called here%s", note->procedure->shown_name, times);
    else if (code->kind == KIND_SWITCH)
        diag_note(diag, span, "in the switch '%s', used here%s", code->symbol->name->text, times);
    else
        diag_note(diag, span, "in '%s', the actual for '%s', used here%s",
                  span_excerpt(diag->arena, code->point->span), note->thunk_frame->origin->symbol->name->text,
                  times);
}

void call_chain_describe(const Machine *machine, const ProgramPoint *point, Cell *sp, Diag *diag)
{
    ChainEntry entry = call_chain_first(machine, point, sp), user = entry;
    ChainNotes notes = {0};

    for (; call_chain_next(&user); entry = user) {
        const Procedure *procedure = entry.thunk_frame ? NULL : activation_procedure(&entry.activation);

        /* A unit's first procedure is called only as an entry at a stop. The older calls did not cause it. */
        if (procedure && procedure->index == 0)
            break;
        assert(user.point);
        add_note(&notes, (ChainNote){user.point, procedure, entry.thunk_frame, 1});
    }
    for (size_t i = 0; i < notes.count; i++) {
        if (i == SHOWN_NEWEST && notes.dropped)
            diag_note(diag, (Span){0},
                      PLURAL("… %zu more call and thunk …", "… %zu more calls and thunks …", notes.dropped),
                      notes.dropped);
        write_note(&notes.items[i], diag);
    }
}
