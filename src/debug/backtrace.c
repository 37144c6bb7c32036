#include "debug/backtrace.h"

#include "debug/describe.h"
#include "machine/activation.h"

enum { SHOWN_NEWEST = 14, SHOWN_OLDEST = 5, SHOWN_FORMALS = 8 };

/* A record's own code, or a thunk. */
typedef struct {
    const ProgramPoint *point;
    Cell *sp;
    const Detour *thunk;
} BacktraceEntry;

typedef struct {
    BacktraceEntry newest[SHOWN_NEWEST];
    BacktraceEntry oldest[SHOWN_OLDEST]; /* a ring */
    size_t count;
} Chain;

static BacktraceEntry *chain_at(Chain *chain, size_t index)
{
    return index < SHOWN_NEWEST ? &chain->newest[index] : &chain->oldest[index % SHOWN_OLDEST];
}

static void follow(Chain *chain, const Machine *machine, const ProgramPoint *point, Cell *sp)
{
    Activation frame = activation_newest(machine, point, sp);

    do {
        for (const Detour *detour = frame.detours; detour != frame.older; detour = detour->outer) {
            if (!detour->thunk.code)
                continue;
            *chain_at(chain, chain->count++) = (BacktraceEntry){point, detour->thunk.environment, detour};
            point = detour->origin->point;
        }
        *chain_at(chain, chain->count++) = (BacktraceEntry){point, frame.record, NULL};
        point = frame.record[CELL_RETURN].point;
    } while (activation_older(&frame));
}

static void add_call(Text *out, const Machine *machine, const Procedure *procedure, Cell *record)
{
    const SymbolList *formals = &procedure->formals;

    text_add(out, procedure->level ? procedure->name : "the program");
    for (size_t i = 0; i < formals->count && i < SHOWN_FORMALS; i++) {
        text_format(out, "%s%s", i ? ", " : "(", formals->items[i]->name->text);
        describe_content(out, machine, formals->items[i], record);
    }
    if (formals->count)
        text_add(out, formals->count > SHOWN_FORMALS ? ", …)" : ")");
}

static void add_activation(Text *out, const Machine *machine, const BacktraceEntry *activation, size_t index)
{
    const Detour *detour = activation->thunk;

    text_format(out, "#%-2zu ", index);
    if (!detour)
        add_call(out, machine, activation->point->scope->procedure, activation->sp);
    else if (detour->thunk.code->kind == KIND_SWITCH)
        text_format(out, "the switch %s", detour->thunk.code->symbol->name->text);
    else
        text_format(out, "the thunk for %s, %s", detour->origin->symbol->name->text,
                    span_excerpt(out->arena, detour->thunk.code->point->span));
    if (activation->point->span.source)
        text_format(out, " at %s", describe_line(out->arena, activation->point->span));
    text_format(out, ", %s %lld\n", detour ? "environment" : "SP",
                (long long)machine_address(machine, activation->sp));
}

void backtrace_text(Text *out, const Machine *machine, RunPosition at)
{
    Chain chain = {0};

    follow(&chain, machine, at.point, at.sp);
    for (size_t i = 0; i < chain.count; i++) {
        if (i == SHOWN_NEWEST && chain.count > SHOWN_NEWEST + SHOWN_OLDEST) {
            i = chain.count - SHOWN_OLDEST;
            text_format(out, "    … %zu more …\n", i - SHOWN_NEWEST);
        }
        add_activation(out, machine, chain_at(&chain, i), i);
    }
}
