/* The instructions behind a call in a memory of bytes. eval/bytes/sequence.c takes the same steps. */
#include "program/bytes.h"
#include "view/quadruples/instructions.h"

static const char *push_of(const Coder *coder, const char *value)
{
    return arena_format(coder->arena, "PUSH %s", value);
}

static int32_t bytes_of_actual(const Coder *coder, const Quadruple *quadruple, size_t index)
{
    const SymbolList *formals = quadruple->callee ? &quadruple->callee->formals : NULL;

    return formals && index < formals->count
               ? formal_bytes(coder->here->model, formals->items[index])
               : actual_bytes(coder->here->model, quadruple->call->named.arguments[index].expr->datatype);
}

static void add_pushes(Coder *coder, const Quadruple *par)
{
    const char *actual = operand_value(coder, par->arg1);
    int32_t bytes = bytes_of_actual(coder, par, par->index);

    if (par->mode == MODE_NAME)
        add_instruction(coder, push_of(coder, "fp"), _("the environment"));
    add_instruction(
        coder, push_of(coder, actual),
        arena_format(coder->arena,
                     PLURAL("actual %zu takes %d byte", "actual %zu takes %d bytes", (size_t)bytes),
                     par->index + 1, bytes));
    if (par->mode == MODE_VALUE_RESULT)
        add_instruction(coder, push_of(coder, cell_at(coder, 0, actual)), _("its value"));
}

static void add_jump_and_pop(Coder *coder, const Quadruple *call)
{
    int64_t bytes = 0;

    for (size_t i = 0; i < call->call->named.argument_count; i++)
        bytes += bytes_of_actual(coder, call, i);
    add_instruction(coder, arena_format(coder->arena, "CALL %s", operand_value(coder, call->arg1)),
                    _("push the return address, and jump"));
    if (bytes && !(call->callee && call->callee->pops_actuals))
        add_move(coder, "sp", arena_format(coder->arena, "sp + %lld", (long long)bytes),
                 _("pop the actuals"));
    if (call->opcode == QUAD_CALL_FUNCTION)
        add_move(coder, operand_value(coder, call->result), "R", _("the result"));
}

static void add_prologue(Coder *coder)
{
    add_instruction(coder, push_of(coder, "fp"), _("the control link"));
    add_move(coder, "fp", "sp", "");
    if (coder->here->first)
        add_move(coder, "sp", plus(coder, "sp", coder->here->first), _("room for the variables"));
}

static void add_epilogue(Coder *coder, const Quadruple *quadruple)
{
    const Procedure *here = coder->here;
    int32_t actuals = here->first + here->length - 2 * here->model->word;

    if (quadruple->opcode == QUAD_RETURN_VALUE)
        add_move(coder, "R", operand_value(coder, quadruple->arg1), _("the result"));
    add_move(coder, "sp", "fp", _("free the variables"));
    add_instruction(coder, "POP fp", _("follow the control link"));
    if (here->pops_actuals && actuals)
        add_instruction(coder, arena_format(coder->arena, "RET %d", actuals),
                        _("pop the return address and the actuals, and jump"));
    else
        add_instruction(coder, "RET", _("pop the return address, and jump"));
}

/* A library function has no frame, and a thunk has none either. */
void add_byte_instructions(Coder *coder, const Quadruple *quadruple)
{
    const CheckedExpr *call = quadruple->call;
    Opcode opcode = quadruple->opcode;

    if (call && !quadruple->callee && call->kind != CHECKED_INDIRECT_CALL)
        return;
    if (call && opcode == QUAD_PAR)
        add_pushes(coder, quadruple);
    else if (call)
        add_jump_and_pop(coder, quadruple);
    else if (opcode == QUAD_ENTRY)
        add_prologue(coder);
    else if ((opcode == QUAD_RETURN || opcode == QUAD_RETURN_VALUE) && !coder->section->thunk_number)
        add_epilogue(coder, quadruple);
    else if (opcode == QUAD_COPY_BACK)
        add_move(coder,
                 cell_at(coder, 0,
                         cell_at(coder,
                                 quadruple->arg1.name->symbol->offset +
                                     actual_bytes(coder->here->model, quadruple->arg1.name->symbol->datatype),
                                 "fp")),
                 operand_value(coder, quadruple->arg1), "");
}
