/* Procedures in variables. Such a value may outlive its environment, so it holds no host address:
 *
 *     code          | place of the declaring call | 1 + the id of the procedure's symbol |
 *     environment   | a pointer to the record that declares the procedure                |
 *
 * The place is an offset in the text, or 0. Only the fault for a value that dangles needs it. */
#include "eval/data_nodes.h"
#include "eval/thunks.h"
#include "machine/record.h"
#include "program/source_language.h"

/* When the value dangles, the record is gone. So its return address must be read now. */
static uint32_t place_of_declaring_call(const Machine *machine, Closure closure)
{
    const Symbol *symbol = closure.code->symbol;
    const ProgramPoint *call =
        machine->storage.is_stack ? record_return_point(symbol->scope->procedure, closure.environment) : NULL;

    return call && call->span.source == symbol->span.source ? call->span.start : 0;
}

static int64_t procedure_value(const Node *node, Cell *sp)
{
    Closure closure = closure_resolve(eval_closure(node->data.base, sp), NULL);
    Cell *cells = node->data.cells;

    if (!nodes_of(closure.code)->routine)
        fault(&node->origin, sp, "'%s' is a standard procedure, so it cannot be stored",
              fault_quote(&node->origin));
    cells[CLOSURE_CODE].integer =
        (int64_t)((uint64_t)place_of_declaring_call(node->origin.machine, closure) << 32 |
                  (1 + closure.code->symbol->id));
    cells[CLOSURE_ENVIRONMENT].integer = pointer_to(node->origin.machine, closure.environment, 1);
    return address_value(cells);
}

Node *node_procedure_value(NodeMaker *maker, const CheckedExpr *expr, const Node *closure)
{
    Node *node = node_for_data(maker, expr, closure);

    node->as.integer = procedure_value;
    node->data.cells = NEW_ARRAY(maker->arena, Cell, CLOSURE_CELLS);
    return node;
}

static _Noreturn void fault_dangling_procedure(const Node *node, Cell *sp, const Symbol *symbol,
                                               uint32_t call)
{
    const char *declarer = symbol->scope->procedure->name;
    Span call_span = {symbol->span.source, call, call + 1};
    Diag *message = fault_message(
        &node->origin,
        "'%s' stands for '%s', but the call of '%s' that declared it has ended, and its record is gone",
        fault_quote(&node->origin), symbol->name->text, declarer);

    if (call && call < symbol->span.source->text.length)
        diag_note(message, call_span, "that call of '%s' was made here", declarer);
    diag_note(message, symbol->span, "'%s' is declared here", symbol->name->text);
    if (!node->origin.machine->storage.keeps_records)
        diag_note(message, (Span){0}, "--storage=heap keeps a record for as long as something reaches it");
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

static Closure stored_closure(const Node *node, Cell *sp)
{
    const Machine *machine = node->origin.machine;
    const Cell *cells = eval_aggregate(node->data.base, sp);
    const ClosureCode *code = data_procedure(machine, cells);

    if (!code)
        fault(&node->origin, sp, "'%s' is %s, so it cannot be called", fault_quote(&node->origin),
              machine->language->words.nil);

    const Symbol *symbol = code->symbol;
    Cell *environment =
        symbol_level(symbol) ? pointer_target(machine, cells[CLOSURE_ENVIRONMENT].integer, 1) : machine->base;
    if (!environment)
        fault_dangling_procedure(node, sp, symbol, (uint32_t)((uint64_t)cells[CLOSURE_CODE].integer >> 32));
    return (Closure){code, environment};
}

Node *node_stored_closure(NodeMaker *maker, const CheckedExpr *expr, const Node *value)
{
    Node *node = node_for_data(maker, expr, value);

    node->as.closure = stored_closure;
    return node;
}
