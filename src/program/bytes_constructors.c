/* Makes the declarations and expressions that only a memory of bytes has. */
#include <string.h>

#include "program/bytes.h"

const Primitive bytes_store = {.name = ":=", .variables = 1};
const Primitive bytes_update = {.name = ":=", .variables = 1};
const Primitive bytes_update_after = {.name = ":=", .variables = 1};
const Primitive bytes_old_value = {.name = "old value"};
const Primitive bytes_amount = {.name = "amount"};
const Primitive bytes_fill = {.name = "fill", .variables = 1};
const Primitive bytes_elements = {.name = "allocate", .variables = 1};
const Primitive bytes_further_actuals = {.name = "further actuals"};
const Primitive bytes_next_actual = {.name = "next actual", .variables = 1};

static void refuse_options(Checker *checker)
{
    const CheckOptions *options = checker->options;
    const char *title = options->language->title;
    Span place = checker->unit->main->span;
    Mode mode = options->pass;

    place.end = place.start;
    for (size_t i = 0; i < options->formal_modes.count && bytes_have_mode(mode); i++)
        mode = options->formal_modes.items[i].mode;
    if (!scheme_is_default(&options->scheme) || options->scheme.record.count)
        diag_error(checker->diags, place,
                   "%s runs only on its own frames, because a program can see their addresses; "
                   "--data-model chooses the sizes",
                   title);
    else if (options->has_collector)
        diag_error(checker->diags, place,
                   "%s has no collector, because a program may hide a pointer in any bytes; "
                   "pictures mark the blocks that have leaked",
                   title);
    else if (options->dynamic_scope)
        diag_error(checker->diags, place,
                   "%s has no dynamic scope, because the type of a name decides how its text is read", title);
    else if (!bytes_have_mode(mode))
        diag_error(checker->diags, place,
                   "%s passes parameters by value, by reference, by value-result or by name, but not %s",
                   title, _(mode_phrase(mode)));
}

void bytes_start(Checker *checker)
{
    Procedure *main = checker->unit->main;
    Scheme *scheme = NEW(checker->arena, Scheme);

    scheme_read_record(checker->arena, "pl0", &scheme->record);
    strcpy(scheme->record.sp_name, "fp");
    strcpy(scheme->record.top_name, "sp");
    main->scheme = checker->scheme = scheme;
    main->reach = scheme_reach(scheme);
    main->model = main->enclosing ? main->enclosing->model : data_model(checker->options->data_model);
    checker->unit->image = NEW(checker->arena, ProgramImage);
    checker->unit->has_datatypes = true;
    if (!main->enclosing)
        refuse_options(checker);
}

void give_bytes(Checker *checker, Symbol *variable)
{
    if (variable->storage != STORAGE_OWN)
        PUSH(checker->arena, checker->scope->block->variables, variable);
    else if (checker->options->role == UNIT_AT_BREAKPOINT)
        diag_error(checker->diags, variable->span, "a static variable cannot be declared at a stop");
    else
        PUSH(checker->arena, checker->unit->image->statics, variable);
    if (variable->datatype->size_in)
        checker->scope->block->has_objects = true;
}

void give_code(Checker *checker, Symbol *function)
{
    SymbolList *functions = &checker->unit->image->functions;

    /* The program is loaded already, so a function that only an entry names has no address. */
    if (checker->options->role == UNIT_AT_BREAKPOINT)
        return;
    function->offset = CODE_START + FUNCTION_BYTES * (int32_t)functions->count;
    PUSH(checker->arena, *functions, function);
}

Symbol *new_label(Checker *checker, Identifier identifier)
{
    Symbol *label = checker_new_symbol(checker, identifier, KIND_LABEL, TYPE_LABEL);

    label->id = checker->unit->next_id++;
    PUSH(checker->arena, checker->unit->image->labels, label);
    return label;
}

void place_label(Checker *checker, Symbol *label, CheckedStmt *stmt)
{
    label->scope = checker->scope;
    PUSH(checker->arena, stmt->labels, label);
}

CheckedStmt *new_jump(Checker *checker, const Symbol *label, Span span)
{
    CheckedStmt *jump = new_stmt(checker, CHECKED_GOTO, span);

    jump->expr = named_expr(checker, CHECKED_LABEL, (NameUse){.symbol = label}, span);
    return jump;
}

static CheckedExpr *new_bytes(Checker *checker, String bytes, const DataType *type, Span span)
{
    CheckedExpr *literal = new_typed_expr(checker, CHECKED_STRING, type, span);

    literal->string =
        (String){bytes.length ? arena_copy(checker->arena, bytes.bytes, bytes.length) : "", bytes.length};
    return literal;
}

CheckedExpr *new_literal(Checker *checker, String bytes, const DataType *type, Span span)
{
    CheckedExpr *literal = new_bytes(checker, bytes, type, span);

    PUSH(checker->arena, checker->unit->image->literals, literal);
    return literal;
}

/* The variable's block will have to end the object that the pointer leads to. */
static void note_address(const CheckedExpr *variable)
{
    while (variable->kind == CHECKED_FIELD || variable->kind == CHECKED_SEQUENCE ||
           (variable->kind == CHECKED_INDEX && variable->access.base->type == TYPE_AGGREGATE))
        variable = variable->kind == CHECKED_SEQUENCE ? variable->sequence.value : variable->access.base;

    Symbol *symbol = variable->kind == CHECKED_VARIABLE ? (Symbol *)variable->named.use.symbol : NULL;
    if (symbol && symbol->scope && symbol->storage != STORAGE_OWN)
        symbol->is_addressed = symbol->scope->block->has_objects = true;
}

CheckedExpr *new_address(Checker *checker, CheckedExpr *variable, const DataType *type, Span span)
{
    CheckedExpr *address = new_typed_expr(checker, CHECKED_ADDRESS, type, span);

    address->access.base = variable;
    note_address(variable);
    return address;
}

static CheckedExpr *apply(Checker *checker, const Primitive *function, const DataType *type, Span span,
                          CheckedExpr *first, CheckedExpr *second)
{
    CheckedExpr *call = new_typed_expr(checker, CHECKED_PRIMITIVE, type, span);
    CheckedExpr **operands = first ? NEW_ARRAY(checker->arena, CheckedExpr *, 2) : NULL;
    size_t count = (size_t)(first != NULL) + (second != NULL);

    if (first) {
        operands[0] = first;
        operands[1] = second;
    }
    call->primitive.function = function;
    call->primitive.operands = (CheckedExprList){operands, count, count};
    return call;
}

CheckedExpr *new_store(Checker *checker, CheckedExpr *target, CheckedExpr *value, Span span)
{
    return apply(checker, &bytes_store, target->datatype, span, target, value);
}

CheckedExpr *new_update(Checker *checker, CheckedExpr *target, CheckedExpr *value, bool gives_old_value,
                        Span span)
{
    return apply(checker, gives_old_value ? &bytes_update_after : &bytes_update, target->datatype, span,
                 target, value);
}

bool expr_is_plain_variable(const CheckedExpr *expr)
{
    while (expr->kind == CHECKED_FIELD)
        expr = expr->access.base;
    return expr->kind == CHECKED_VARIABLE && !expr_is_formal_by_name(expr);
}

CheckedExpr *new_old_value(Checker *checker, const CheckedExpr *target)
{
    if (expr_is_plain_variable(target))
        return (CheckedExpr *)target;
    return apply(checker, &bytes_old_value, target->datatype, target->point.span, NULL, NULL);
}

CheckedExpr *new_amount(Checker *checker, const CheckedExpr *amount)
{
    return apply(checker, &bytes_amount, amount->datatype, amount->point.span, NULL, NULL);
}

CheckedExpr *new_fill(Checker *checker, CheckedExpr *variable, String bytes, Span span)
{
    return apply(checker, &bytes_fill, NULL, span, variable,
                 new_bytes(checker, bytes, variable->datatype, span));
}

CheckedExpr *new_elements(Checker *checker, CheckedExpr *array, Span span)
{
    return apply(checker, &bytes_elements, NULL, span, array, NULL);
}

CheckedExpr *new_call(Checker *checker, CheckedExpr *callee, CheckedExprList actuals, const DataType *result,
                      Span span)
{
    bool is_direct = callee->kind == CHECKED_WHOLE_NAME;
    CheckedExpr *call =
        new_typed_expr(checker, is_direct ? CHECKED_CALL : CHECKED_INDIRECT_CALL, result, span);

    call->named.use = is_direct ? callee->named.use : (NameUse){.object = callee};
    call->named.argument_count = actuals.count;
    call->named.arguments = NEW_ARRAY(checker->arena, Argument, actuals.count);
    for (size_t i = 0; i < actuals.count; i++) {
        call->named.arguments[i] =
            (Argument){.point = actuals.items[i]->point, .kind = KIND_SIMPLE, .expr = actuals.items[i]};
        if (checker->options->pass != MODE_VALUE)
            note_address(actuals.items[i]);
    }
    give_result_cells(checker, call);
    return call;
}

CheckedExpr *new_further_actuals(Checker *checker, const DataType *pointer, Span span)
{
    return apply(checker, &bytes_further_actuals, pointer, span, NULL, NULL);
}

CheckedExpr *new_next_actual(Checker *checker, CheckedExpr *list, const DataType *type, Span span)
{
    return apply(checker, &bytes_next_actual, type, span, list, NULL);
}
