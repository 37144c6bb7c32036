/* A formal without a specification may get any actual, so its first two cells always hold a closure.
 *
 * If its mode is not name or macro, it also has the cells of that mode. It has a binding for each case: an
 * integer, a real array, and so on. The actual chooses the case, which fills those cells. The closure then
 * gets code that reads them:
 *
 *     procedure p(x); value x; ...  p(i + 1)        x: | "read my integer" | this record | 8 |
 */
#include <string.h>

#include "eval/arithmetic.h"
#include "eval/binding.h"
#include "eval/objects.h"
#include "eval/thunks.h"

const FormalSpec case_specs[CASE_COUNT] = {
    {.kind = KIND_SIMPLE, .type = TYPE_INTEGER}, {.kind = KIND_SIMPLE, .type = TYPE_REAL},
    {.kind = KIND_SIMPLE, .type = TYPE_BOOLEAN}, {.kind = KIND_SIMPLE, .type = TYPE_REFERENCE},
    {.kind = KIND_ARRAY, .type = TYPE_INTEGER},  {.kind = KIND_ARRAY, .type = TYPE_REAL},
    {.kind = KIND_ARRAY, .type = TYPE_BOOLEAN},  {.kind = KIND_ARRAY, .type = TYPE_REFERENCE},
};

const Binding *binding_case(const Binding *binding, Kind kind, Type type)
{
    size_t index = kind == KIND_ARRAY ? CASE_COUNT / 2 : 0;

    while (case_specs[index].type != type)
        index++;
    return &binding->cases[index];
}

/* The code of a case, for a formal that must take only references of this class. */
static const ClosureCode *case_code(Machine *machine, const Binding *chosen, const Class *class)
{
    ClassCodes *codes = chosen->class_codes;

    if (!class)
        return chosen->code;
    while (codes->by_number.count <= class->number)
        PUSH(&machine->arena, codes->by_number, chosen->code);
    if (codes->by_number.items[class->number]->qualification != class) {
        ClosureNodes *nodes = NEW(&machine->arena, ClosureNodes);

        *nodes = *nodes_of(chosen->code);
        nodes->code.qualification = class;
        if (nodes->variable)
            nodes->variable =
                node_qualified_variable(&(NodeMaker){&machine->arena, machine}, nodes->variable, class);
        codes->by_number.items[class->number] = &nodes->code;
    }
    return codes->by_number.items[class->number];
}

static Closure known_closure(const Node *node, Cell *sp)
{
    (void)sp;
    return node->closure;
}

/* The actual decides: expressions and arrays get the formal's mode, and the other kinds are left alone. */
void bind_unspecified(Linkage *linkage, const Binding *binding, const ClosureCode *actual, Cell *cells)
{
    Closure closure = actual_closure(actual, linkage->sp);
    const ClosureCode *code = closure_resolve(closure, NULL).code;
    const Routine *routine = code->kind == KIND_PROCEDURE ? nodes_of(code)->routine : NULL;
    bool is_function = routine && code->type != TYPE_NONE &&
                       routine->procedure->formals.count == routine->procedure->has_this;
    const Binding *chosen = NULL;
    const Class *class = NULL;
    Node known = {.as.closure = known_closure, .closure = closure};
    ClosureNodes evaluated_once;

    if (actual_is_attribute(actual)) {
        evaluated_once = *nodes_of(actual);
        evaluated_once.pass = &known;
        actual = &evaluated_once.code;
    }
    closure_store(cells, closure);
    memset(cells + CLOSURE_CELLS, 0, (size_t)(symbol_cells(binding->formal) - CLOSURE_CELLS) * sizeof(Cell));
    if (code->kind == KIND_ARRAY) {
        chosen = binding_case(binding, KIND_ARRAY, code->type);
        class = code->qualification;
        chosen->bind(linkage, chosen, actual, cells + CLOSURE_CELLS);
    } else if ((code->kind != KIND_SIMPLE && !is_function) || may_be_label(code)) {
        return;
    } else if (binding->spec.mode == MODE_NEED) {
        /* The actual may not be evaluated yet. So if its type is not known, the formal is taken as real. */
        chosen = binding_case(binding, KIND_SIMPLE, code->type == TYPE_ANY ? TYPE_REAL : code->type);
        chosen->bind(linkage, chosen, actual, cells + CLOSURE_CELLS);
    } else {
        EvaluatedActual evaluated = evaluate_actual(linkage, actual, TYPE_ANY);

        if (evaluated.value.type == TYPE_LABEL) {
            closure_store(cells, (Closure){evaluated.value.cell.code, evaluated.value.environment});
            return;
        }
        if (evaluated.value.type == TYPE_NONE)
            value_converted(&linkage->node->origin, linkage->sp, evaluated.value, TYPE_REAL);
        chosen = binding_case(binding, KIND_SIMPLE, evaluated.value.type);
        if (binding->spec.mode == MODE_REFERENCE)
            class = lvalue_class(machine_of(linkage), evaluated.lvalue);
        bind_evaluated(linkage, chosen, actual, evaluated, cells + CLOSURE_CELLS);
    }
    closure_store(cells, (Closure){case_code(machine_of(linkage), chosen, class), linkage->record});
}
