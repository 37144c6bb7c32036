#include "eval/builtin.h"

#include <string.h>

#include "eval/binding.h"
#include "eval/calls.h"
#include "eval/statements.h"
#include "eval/thunks.h"

Value call_builtin(const Node *node, Cell *sp, const Builtin *builtin)
{
    const CallSite *site = node->call.site;
    Call call = {.node = node, .sp = sp, .builtin = builtin};

    if (!site->builtin || site->has_unchecked_actuals) {
        size_t expected = builtin_parameter_count(builtin);

        if (!builtin_takes(builtin, site->count))
            fault(&node->origin, sp,
                  PLURAL("'%s' takes %zu parameter but is given %zu",
                         "'%s' takes %zu parameters but is given %zu", expected),
                  builtin->name, expected, site->count);
        for (size_t i = 0; i < site->count; i++)
            actual_check(node, sp, site->actuals[i], builtin_spec(builtin, i, site->count), builtin->name,
                         NULL, i);
    }
    builtin->run(&call);
    return (Value){.type = builtin->result, .cell = call.result};
}

const ClosureCode *take_actual(Call *call)
{
    return call->node->call.site->actuals[call->taken++];
}

Value take_value(Call *call, Type type)
{
    return actual_value(call->node, call->sp, take_actual(call), type);
}

int64_t take_integer(Call *call)
{
    return take_value(call, TYPE_INTEGER).cell.integer;
}

double take_real(Call *call)
{
    return take_value(call, TYPE_REAL).cell.real;
}

int64_t take_channel(Call *call, int64_t otherwise)
{
    return call->node->call.site->count < builtin_parameter_count(call->builtin) ? otherwise
                                                                                 : take_integer(call);
}

String take_string(Call *call)
{
    return nodes_of(actual_closure(take_actual(call), call->sp).code)->string;
}

const Cell *take_any_array(Call *call, Type *type)
{
    Closure array = actual_closure(take_actual(call), call->sp);

    *type = array.code->type;
    return closure_dope(call->node, call->sp, array);
}

const Cell *take_array(Call *call, Type *type)
{
    const Cell *dope = take_any_array(call, type);

    if (*type == TYPE_REFERENCE)
        fault(call_origin(call), call->sp, "'%s' cannot take an array of references", call->builtin->name);
    return dope;
}

const ClosureCode *peek_actual(const Call *call)
{
    const ClosureCode *actual = call->node->call.site->actuals[call->taken];

    return nodes_of(actual)->value ? actual : actual_code(actual, call->sp);
}

void call_assign(const Call *call, const ClosureCode *actual, Value value)
{
    EventOrigin origin = {call->node->origin.machine, actual->point, NULL};

    assign_to(&origin, call->sp, actual_variable(call->node, call->sp, actual), value);
}

void call_assign_element(const Call *call, const Cell *dope, size_t index, Value value)
{
    LValue element = {.cell = dope[DOPE_ELEMENTS].address + index, .type = value.type};

    assign_to(call_origin(call), call->sp, element, value);
}

/* The program has no text for this call. So its node is made here, and lives until the call ends. */
void call_next_actual(Call *call, const Builtin *argument)
{
    Closure procedure = actual_closure(take_actual(call), call->sp);
    const ProgramPoint *point = call_origin(call)->point;
    const char *text = argument ? argument->name : "";
    Name name = {.text = text, .length = strlen(text)};
    Symbol symbol = {.name = &name, .span = point->span, .kind = KIND_PROCEDURE, .builtin = argument};
    ClosureNodes nodes = {.code = {.kind = KIND_PROCEDURE, .point = point, .symbol = &symbol}};
    const ClosureCode *actual = &nodes.code;
    CallSite site = {.actuals = &actual, .count = argument != NULL};
    Node node = {.top = call->node->top, .type = TYPE_NONE, .origin = call->node->origin, .call.site = &site};

    call_closure(&node, call->sp, procedure);
}
