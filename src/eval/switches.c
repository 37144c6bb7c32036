/* A switch designator, and an unsigned integer that turns out to be a label. */
#include <stdlib.h>

#include "eval/arithmetic.h"
#include "eval/thunk_frame.h"
#include "eval/variables.h"
#include "machine/record.h"

Value integer_as_label(const Node *node, Cell *sp, Closure thunk, int64_t number)
{
    const Machine *machine = node->origin.machine;
    const Argument *argument = thunk.code->argument;

    for (size_t i = 0; i < argument->integer_labels.count; i++) {
        const Symbol *label = argument->integer_labels.items[i];

        if (strtoll(label->name->text, NULL, 10) == number)
            return (Value){TYPE_LABEL,
                           {.code = machine->declared.codes.items[label->id]},
                           record_at_level(machine, argument->point.scope->procedure, thunk.environment,
                                           symbol_level(label))};
    }
    fault_kind(node, sp, thunk, _("a label"));
}

static Value switch_element(const Node *node, Cell *sp, Closure list)
{
    size_t count = list.code->symbol->elements.count;
    int64_t index = eval_integer(node->element.subscripts.items[0], sp);
    ThunkFrame running;

    if (index < 1 || (uint64_t)index > count)
        fault(&node->origin, sp,
              PLURAL("%s[%lld] is outside the switch, which has %zu element",
                     "%s[%lld] is outside the switch, which has %zu elements", count),
              node->origin.symbol->name->text, (long long)index, count);
    thunk_begin(&running, node, sp, list);

    Value label = eval_value(nodes_of(list.code)->elements[index - 1], list.environment);
    thunk_end(&running, NULL, NULL);
    return label;
}

static Value select_item(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->element.array, sp);

    if (closure.code->kind == KIND_SWITCH && node->element.subscripts.count == 1)
        return value_as(&node->origin, sp, switch_element(node, sp, closure), node->type);

    Cell *cell = element_of(node, sp, closure_dope(node, sp, closure));
    if (node->origin.machine->is_probed)
        observe_read(&node->origin, sp, cell, closure.code->type);
    return value_as(&node->origin, sp, (Value){.type = closure.code->type, .cell = *cell}, node->type);
}

TYPED_EVALUATORS(select_item)

Node *node_select(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Type type, Node *source,
                  NodeList subscripts)
{
    Node *node = node_new(maker, type, point, symbol);

    node->as = select_item_for(type);
    node->element.array = source;
    node->element.subscripts = subscripts;
    return node;
}
