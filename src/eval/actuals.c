#include "eval/actuals.h"

#include "eval/arithmetic.h"
#include "eval/thunks.h"

Node at_actual(const Node *node, const ClosureCode *actual)
{
    return (Node){.top = node->top,
                  .origin = {node->origin.machine, actual->point,
                             actual->symbol ? actual->symbol : node->origin.symbol}};
}

Value actual_value(const Node *node, Cell *sp, const ClosureCode *actual, Type type)
{
    if (nodes_of(actual)->value) {
        EventOrigin origin = {node->origin.machine, actual->point, NULL};

        return value_as(&origin, sp, eval_value(nodes_of(actual)->value, sp), type);
    }

    Node use = at_actual(node, actual);
    return closure_value(&use, sp, actual_closure(actual, sp), type);
}

LValue actual_variable(const Node *node, Cell *sp, const ClosureCode *actual)
{
    if (actual->kind != KIND_UNSPECIFIED)
        return nodes_of(actual)->variable ? eval_lvalue(nodes_of(actual)->variable, sp) : (LValue){0};

    Node use = at_actual(node, actual);
    return closure_variable(&use, sp, actual_closure(actual, sp));
}

bool actual_is_attribute(const ClosureCode *actual)
{
    return actual->argument && actual->argument->expr->kind == CHECKED_WHOLE_NAME &&
           actual->argument->expr->named.use.object;
}

/* To find the closure of an attribute would evaluate its object, which must happen only once. */
const ClosureCode *actual_code(const ClosureCode *actual, Cell *sp)
{
    if (actual->kind == KIND_SIMPLE || actual_is_attribute(actual))
        return actual;
    return closure_resolve(actual_closure(actual, sp), NULL).code;
}

void actual_check(const Node *node, Cell *sp, const ClosureCode *actual, FormalSpec spec, const char *callee,
                  const Symbol *formal, size_t index)
{
    const ClosureCode *code = actual_code(actual, sp);

    if (formal && symbol_is_data(formal) && code->datatype && code->kind == KIND_SIMPLE &&
        !datatype_converts(code->datatype, formal->datatype)) {
        EventOrigin origin = {node->origin.machine, actual->point, NULL};

        fault(&origin, sp, "'%s' has the type %s, but parameter '%s' of '%s' has the type %s",
              fault_quote(&origin), datatype_name(code->datatype), formal->name->text, callee,
              datatype_name(formal->datatype));
    }
    if (actual_fits(spec, code->kind, code->type) || (spec.kind == KIND_LABEL && may_be_label(code)))
        return;

    EventOrigin origin = {node->origin.machine, actual->point, NULL};
    Arena *arena = origin.machine->diags->arena;
    fault(&origin, sp, "'%s' is %s, but parameter %s of '%s' needs %s%s", fault_quote(&origin),
          kind_description(code->kind, code->type),
          formal ? arena_format(arena, "'%s'", formal->name->text) : arena_format(arena, "%zu", index + 1),
          callee, kind_description(spec.kind, spec.type), misfit_reason(spec, code->kind, code->type));
}
