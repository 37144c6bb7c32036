/* Procedures in variables. Such a value may outlive its environment, so it holds no host address:
 *
 *     | 1 + the id of the procedure's symbol | a pointer to the record that declares it |  */
#include "eval/data_nodes.h"
#include "eval/thunks.h"
#include "program/source_language.h"

static int64_t procedure_value(const Node *node, Cell *sp)
{
    Closure closure = closure_resolve(eval_closure(node->data.base, sp), NULL);
    Cell *cells = node->data.cells;

    if (!nodes_of(closure.code)->routine)
        fault(&node->origin, sp, "'%s' is a standard procedure, so it cannot be stored",
              fault_quote(&node->origin));
    cells[CLOSURE_CODE].integer = 1 + (int64_t)closure.code->symbol->id;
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
    if (!environment) {
        Diag *message = fault_message(
            &node->origin,
            "'%s' stands for '%s', but the call of '%s' that declared it has ended, and its record is gone",
            fault_quote(&node->origin), symbol->name->text, symbol->scope->procedure->name);

        diag_note(message, symbol->span, "'%s' is declared here", symbol->name->text);
        if (!machine->storage.keeps_records)
            diag_note(message, (Span){0},
                      "--storage=heap keeps a record for as long as something reaches it");
        fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
    }
    return (Closure){code, environment};
}

Node *node_stored_closure(NodeMaker *maker, const CheckedExpr *expr, const Node *value)
{
    Node *node = node_for_data(maker, expr, value);

    node->as.closure = stored_closure;
    return node;
}
