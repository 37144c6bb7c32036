#include "eval/declare.h"

#include "eval/blocks.h"
#include "eval/run.h"
#include "eval/sequence.h"
#include "eval/statements.h"

typedef struct {
    NodeMaker maker;
    ArrayMaker *make_array;
    void *context;
} Declarer;

static void enter_blocks(Declarer *declarer, const Scope *scope)
{
    Machine *machine = declarer->maker.machine;
    ProgramPoint point = {.span = scope->span, .scope = scope};

    if (scope != scope->procedure->scope)
        enter_blocks(declarer, scope->parent);
    if (scope->kind != SCOPE_BLOCK)
        return;
    run_statements(node_enter(&declarer->maker, &point, node_end(&declarer->maker, &point)), machine->base);
    for (size_t i = 0; i < scope->symbols.count; i++) {
        if (scope->symbols.items[i]->kind == KIND_ARRAY)
            declarer->make_array(declarer->context, &(EventOrigin){machine, &point, scope->symbols.items[i]});
    }
}

void declare_without_running(Arena *arena, Machine *machine, CompiledUnit *unit, ArrayMaker *make_array,
                             void *context)
{
    const Scope *outermost = unit->checked->main->scope;
    bool is_program = outermost->kind == SCOPE_PROCEDURE;

    if (!unit->checked->kept)
        return;
    if (is_program)
        program_sequence(machine, &unit->routines[0]);
    load_records(machine, unit, is_program ? 0 : outermost->start);
    enter_blocks(&(Declarer){{arena, machine}, make_array, context}, unit->checked->kept);
    unit->has_declared = true;
}
