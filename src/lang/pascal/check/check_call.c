/* Calls of the program's own procedures and functions, and their actuals (6.6.3, 6.7.3, 6.8.2.3). */
#include "lang/pascal/check/checker.h"

static Mode written_mode(const PascalChecker *checker, const PascalFormal *formal)
{
    DataKind kind = formal->type->kind;

    if (formal->passing == PASCAL_BY_DEFAULT)
        return checker->base.options->pass;
    if (formal->passing != PASCAL_BY_CONST)
        return MODE_REFERENCE;
    return kind == DATA_ARRAY || kind == DATA_RECORD || kind == DATA_OPEN_ARRAY || kind == DATA_FILE
               ? MODE_REFERENCE
               : MODE_VALUE;
}

static Mode formal_mode(const PascalChecker *checker, const PascalFormal *formal)
{
    Mode mode = written_mode(checker, formal);

    return !formal->name.name || formal->type->kind == DATA_FILE
               ? mode
               : checker_formal_mode(&checker->base, formal->name.name->text, mode);
}

/* The procedure that `f` or `@f` names, or NULL. */
static const Symbol *named_procedure(PascalChecker *checker, const PascalExpr *expr)
{
    const Symbol *symbol = pascal_named_symbol(
        checker, expr->kind == PASCAL_EXPR_UNARY && expr->op == PASCAL_AT ? expr->right : expr);

    return symbol && symbol->kind == KIND_PROCEDURE && symbol->scope ? symbol : NULL;
}

static CheckedExpr *other_heading(PascalChecker *checker, Span span, const Symbol *procedure)
{
    pascal_note_declaration(
        diag_error(checker->diags, span,
                   "the parameters or the result of '%s' differ from those that are needed here",
                   procedure->name->text),
        procedure);
    return pascal_error(checker, span);
}

CheckedExpr *pascal_procedure_value(PascalChecker *checker, const PascalExpr *expr, const DataType *type)
{
    const Symbol *procedure = named_procedure(checker, expr);

    if (!procedure)
        return NULL;
    if (!pascal_congruent(checker, procedure->datatype, type)) {
        const DataType *result = procedure->datatype->element;

        return result && result->kind == DATA_PROCEDURE && expr->kind == PASCAL_EXPR_NAME
                   ? NULL
                   : other_heading(checker, expr->span, procedure);
    }

    NameUse use = checker_use(&checker->base, expr->span, procedure);
    CheckedExpr *value =
        pascal_typed(named_expr(&checker->base, CHECKED_PROCEDURE_VALUE, use, expr->span), type);
    return value;
}

static CheckedExpr *procedure_actual(PascalChecker *checker, const PascalExpr *expr, const DataType *type)
{
    const Symbol *procedure = named_procedure(checker, expr);

    if (!procedure) {
        if (expr->kind != PASCAL_EXPR_NAME || pascal_resolve(checker, expr->name))
            diag_error(checker->diags, expr->span,
                       "this parameter needs the name of a procedure or function that the program declares");
        return pascal_error(checker, expr->span);
    }
    if (!pascal_congruent(checker, procedure->datatype, type))
        return other_heading(checker, expr->span, procedure);

    NameUse use = checker_use(&checker->base, expr->span, procedure);
    return pascal_typed(named_expr(&checker->base, CHECKED_WHOLE_NAME, use, expr->span), type->element);
}

static CheckedExpr *variable_actual(PascalChecker *checker, const PascalExpr *expr, const DataType *type)
{
    CheckedExpr *variable = pascal_check_target(checker, expr);

    if (is_error(variable) || details_of(type)->is_error)
        return variable;
    if (!pascal_same_type(checker, variable->datatype, type)) {
        diag_error(checker->diags, expr->span,
                   "'%s' has the type %s, but a 'var' parameter needs exactly its own type, %s",
                   quote(checker, expr->span), variable->datatype->name, type->name);
    } else if (variable->kind == CHECKED_FIELD || variable->kind == CHECKED_INDEX) {
        if (details_of(variable->access.base->datatype)->is_packed)
            pascal_check_extension(checker, expr->span,
                                   N_("a part of a packed variable as a 'var' parameter"));
        else if (variable->kind == CHECKED_FIELD && variable->access.member->selects)
            pascal_check_extension(checker, expr->span, N_("a tag field as a 'var' parameter"));
    }
    return variable;
}

static CheckedExpr *open_array_actual(PascalChecker *checker, const PascalExpr *expr,
                                      const PascalFormal *formal)
{
    bool is_variable = formal->passing == PASCAL_BY_VAR || formal->passing == PASCAL_BY_OUT;

    if (expr->kind == PASCAL_EXPR_SET && !is_variable)
        return pascal_array_constructor(checker, expr, formal->type->element);

    CheckedExpr *array =
        is_variable ? pascal_check_target(checker, expr) : pascal_check_expression(checker, expr);
    bool is_array = has_kind(array, DATA_ARRAY) ||
                    (has_kind(array, DATA_DYNAMIC_ARRAY) && !is_string(array->datatype)) ||
                    has_kind(array, DATA_OPEN_ARRAY);
    return is_array && pascal_alike(array->datatype->element, formal->type->element)
               ? array
               : pascal_mismatch(checker, array, formal->type->name);
}

/* Under any mode but value, the formal may reach the actual itself. That is safe only if the types are alike.
 */
static CheckedExpr *plain_actual(PascalChecker *checker, const PascalExpr *expr, const DataType *type,
                                 Mode mode)
{
    if (details_of(type)->has_file)
        return variable_actual(checker, expr, type);

    CheckedExpr *value = pascal_check_as(checker, expr, type);
    if (mode == MODE_VALUE || is_error(value))
        return value;
    if (type->kind == DATA_STRING && !pascal_alike(value->datatype, type))
        return pascal_primitive(checker, &pascal_concatenate.primitive, type, expr->span,
                                OPERANDS(checker, value));
    if (!pascal_is_variable(value) ||
        (pascal_alike(value->datatype, type) && expr->kind != PASCAL_EXPR_GROUP))
        return pascal_unshared(checker, value);
    if (datatype_is_ordinal(type))
        return pascal_retype(checker, CHECKED_RANGE_CHECK, type, value);
    return type->kind == DATA_REAL ? pascal_typed(as_value(&checker->base, value, expr->span), type) : value;
}

static void check_actual(PascalChecker *checker, Argument *argument, const PascalExpr *expr,
                         const PascalFormal *formal, const Symbol *direct_callee)
{
    FormalSpec spec = pascal_formal_spec(checker, formal);

    open_argument(&checker->base, argument, expr->span, spec, true);
    argument->kind = spec.kind;
    if (formal->is_heading)
        argument->expr = procedure_actual(checker, expr, formal->type);
    else if (formal->type->kind == DATA_OPEN_ARRAY)
        argument->expr = open_array_actual(checker, expr, formal);
    else if (formal->passing == PASCAL_BY_VAR || formal->passing == PASCAL_BY_OUT)
        argument->expr = variable_actual(checker, expr, formal->type);
    else
        argument->expr = plain_actual(checker, expr, formal->type, spec.mode);
    close_argument(&checker->base, argument, spec, direct_callee);
}

FormalSpec pascal_formal_spec(const PascalChecker *checker, const PascalFormal *formal)
{
    if (!formal->is_heading)
        return (FormalSpec){.kind = KIND_SIMPLE,
                            .type = datatype_held_as(formal->type),
                            .mode = formal_mode(checker, formal)};

    const DataType *result = formal->type->element;
    return (FormalSpec){
        .kind = KIND_PROCEDURE, .type = result ? datatype_held_as(result) : TYPE_NONE, .mode = MODE_NAME};
}

void pascal_report_count(PascalChecker *checker, const WrittenCall *call, const char *name, size_t expected)
{
    pascal_note_declaration(diag_error(checker->diags, call->span,
                                       PLURAL("'%s' takes %zu parameter but is given %zu",
                                              "'%s' takes %zu parameters but is given %zu", expected),
                                       name, expected, call->actuals.count),
                            call->callee);
}

/* Completes a call whose callee has this type. */
static CheckedExpr *with_actuals(PascalChecker *checker, CheckedExpr *checked, const WrittenCall *call,
                                 const DataType *type)
{
    const PascalDetails *details = details_of(type);
    const Symbol *callee = checked->named.use.symbol;
    bool is_direct = callee && callee->procedure && use_is_static(checked->named.use);

    if (call->actuals.count != details->formals.count) {
        pascal_report_count(checker, call,
                            callee ? callee->name->text
                                   : quote(checker, checked->named.use.object->point.span),
                            details->formals.count);
        return pascal_error(checker, call->span);
    }
    checked->named.argument_count = call->actuals.count;
    checked->named.arguments = NEW_ARRAY(checker->arena, Argument, call->actuals.count);
    for (size_t i = 0; i < call->actuals.count; i++)
        check_actual(checker, &checked->named.arguments[i], call->actuals.items[i],
                     &details->formals.items[i], is_direct ? callee : NULL);
    checker->effects++;
    if (pascal_typed(checked, type->element)->type == TYPE_AGGREGATE && type->element->kind != DATA_PROCEDURE)
        checked->result_in = pascal_temporary(checker, N_("result"), type->element, MODE_VALUE, call->span);
    return checked;
}

static CheckedExpr *indirect_call(PascalChecker *checker, const PascalExpr *callee, const WrittenCall *call)
{
    CheckedExpr *value = pascal_check_expression(checker, callee);

    if (has_kind(value, DATA_ARRAY) && call->actuals.count) {
        diag_error(checker->diags, call->span, "'%s' is an array, so its subscripts stand in square brackets",
                   quote(checker, callee->span));
        return pascal_error(checker, call->span);
    }
    if (!has_kind(value, DATA_PROCEDURE))
        return pascal_mismatch(checker, value, _("a procedure"));

    CheckedExpr *checked = pascal_node(checker, CHECKED_INDIRECT_CALL, NULL, call->span);
    checked->named.use.object = value;
    return with_actuals(checker, checked, call, value->datatype);
}

static bool takes_actuals(PascalChecker *checker, const WrittenCall *call, const SpecialRoutine *special)
{
    size_t count = call->actuals.count;

    if (count < special->fewest || count > special->most)
        pascal_report_count(checker, call, special->name,
                            count < special->fewest ? special->fewest : special->most);
    return count >= special->fewest && count <= special->most;
}

static const SpecialRoutine *special_of(const Symbol *callee)
{
    return callee && callee->kind == KIND_PROCEDURE && !callee->scope
               ? ((const StandardSymbol *)callee)->special
               : NULL;
}

static WrittenCall written_call(PascalChecker *checker, const PascalExpr *expr)
{
    if (expr->kind == PASCAL_EXPR_CALL)
        return (WrittenCall){pascal_named_symbol(checker, expr->left), expr->span, expr->list, expr->mode};
    return (WrittenCall){
        .callee = pascal_named_symbol(checker, expr), .span = expr->span, .mode = expr->mode};
}

/* Of a procedure or a function, but not of a special procedure. */
static CheckedExpr *any_call(PascalChecker *checker, const PascalExpr *expr, const WrittenCall *call)
{
    const Symbol *callee = call->callee;
    const SpecialRoutine *special = special_of(callee);

    if (callee && callee->kind == KIND_TYPE && call->actuals.count == 1)
        return pascal_cast(checker, pascal_check_expression(checker, call->actuals.items[0]),
                           callee->datatype, call->span);
    if (!callee || callee->kind != KIND_PROCEDURE)
        return indirect_call(checker, expr->kind == PASCAL_EXPR_CALL ? expr->left : expr, call);
    if (special)
        return takes_actuals(checker, call, special) ? special->function(checker, call)
                                                     : pascal_error(checker, call->span);
    if (!callee->scope)
        return pascal_check_routine(checker, call, ((const StandardSymbol *)callee)->routine);

    NameUse use = checker_use(&checker->base, call->span, callee);
    return with_actuals(checker, named_expr(&checker->base, CHECKED_CALL, use, call->span), call,
                        callee->datatype);
}

CheckedExpr *pascal_check_function_call(PascalChecker *checker, const PascalExpr *expr)
{
    WrittenCall call = written_call(checker, expr);

    if (call.callee && call.callee->kind == KIND_PROCEDURE && call.callee->type == TYPE_NONE)
        return pascal_misuse(checker, expr->span, call.callee, N_("a value"));

    CheckedExpr *value = any_call(checker, expr, &call);
    if (value->type != TYPE_NONE)
        return value;
    diag_error(checker->diags, expr->span, "'%s' calls a procedure, so it has no value",
               quote(checker, expr->span));
    return pascal_error(checker, expr->span);
}

CheckedStmt *pascal_check_procedure_call(PascalChecker *checker, const PascalExpr *expr)
{
    WrittenCall call = written_call(checker, expr);
    const SpecialRoutine *special = special_of(call.callee);

    if (special && special->procedure)
        return takes_actuals(checker, &call, special) ? special->procedure(checker, &call)
                                                      : new_stmt(&checker->base, CHECKED_DUMMY, expr->span);

    CheckedExpr *value = any_call(checker, expr, &call);
    if (value->type != TYPE_NONE && !is_error(value))
        pascal_check_extension(checker, expr->span, N_("a call of a function as a statement"));
    return pascal_evaluate(checker, value);
}
