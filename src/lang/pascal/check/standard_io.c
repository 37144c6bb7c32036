/* read, write, val and str (6.9). Each becomes one call of the library for each of its actuals. */
#include "lang/pascal/check/checker.h"

CheckedExpr *pascal_standard_file(PascalChecker *checker, int64_t number, Span span)
{
    if (checker->mode.is_iso && !checker->has_standard_file[number])
        diag_error(checker->diags, span,
                   "in ISO Pascal this needs '%s' in the heading, as in 'program p(input, output);'",
                   number == STANDARD_INPUT ? "input" : "output");
    checker->has_standard_file[number] = true;
    return pascal_ordinal(checker, checker->types.stream, span, number);
}

/* A call of read or write, while it is being checked. */
typedef struct {
    const WrittenCall *call;
    int64_t standard; /* the file, if the call names none */
    CheckedExpr *file;
    CheckedStmt *hold;
    StmtVector steps;
} Transfer;

static CheckedExpr *file_of(PascalChecker *checker, const Transfer *transfer)
{
    return pascal_again(checker, transfer->file, transfer->file->point.span);
}

static bool is_typed(const Transfer *transfer)
{
    return has_kind(transfer->file, DATA_FILE) && !details_of(transfer->file->datatype)->is_text;
}

static void add_call(PascalChecker *checker, Transfer *transfer, const PascalRoutine *routine, Span span,
                     CheckedExprList operands)
{
    PUSH(checker->arena, transfer->steps,
         pascal_evaluate(checker, pascal_apply(checker, routine, NULL, span, operands)));
}

/* `first` is the first actual, or NULL. Returns whether that is the file. */
static bool choose_file(PascalChecker *checker, Transfer *transfer, CheckedExpr *first)
{
    bool is_file = first && has_kind(first, DATA_FILE);

    transfer->file =
        is_file ? first : pascal_standard_file(checker, transfer->standard, transfer->call->span);
    transfer->hold = pascal_hold(checker, &transfer->file);
    return is_file;
}

static CheckedStmt *finish(PascalChecker *checker, Transfer *transfer, bool ends_line,
                           const PascalRoutine *line_end)
{
    Span span = transfer->call->span;

    if (!transfer->file)
        choose_file(checker, transfer, NULL);
    if (ends_line && is_typed(transfer))
        pascal_mismatch(checker, transfer->file, "text");
    if (ends_line)
        add_call(checker, transfer, line_end, span, OPERANDS(checker, file_of(checker, transfer)));
    else if (!transfer->steps.count)
        pascal_check_extension(checker, span, N_("'read' or 'write' with nothing to read or write"));
    return pascal_within(transfer->hold, pascal_steps(checker, span, transfer->steps));
}

static void read_into(PascalChecker *checker, Transfer *transfer, CheckedExpr *target)
{
    const DataType *type = target->datatype;
    CheckedExprList operands = OPERANDS(checker, file_of(checker, transfer));
    Span span = target->point.span;
    CheckedExpr *value;

    if (is_typed(transfer)) {
        value =
            pascal_apply(checker, &pascal_next_element, transfer->file->datatype->element, span, operands);
    } else if (!has_kind(target, DATA_CHARACTER) && pascal_is_text(checker, type) && !checker->mode.is_iso) {
        add_call(checker, transfer, &pascal_read_string, span, OPERANDS(checker, operands.items[0], target));
        return;
    } else if (has_kind(target, DATA_INTEGER) || has_kind(target, DATA_REAL) ||
               has_kind(target, DATA_CHARACTER)) {
        value = pascal_apply(checker, &pascal_read,
                             type->kind == DATA_INTEGER ? checker->types.wide
                             : type->kind == DATA_REAL  ? type
                                                        : checker->types.character,
                             span, operands);
    } else {
        value = pascal_mismatch(checker, target, _("a number, a character or a string"));
    }
    PUSH(checker->arena, transfer->steps,
         new_assignment(&checker->base, span, target, pascal_convert(checker, value, type)));
    if (is_typed(transfer))
        PUSH(checker->arena, transfer->steps,
             pascal_call_routine(checker, "get", span, OPERANDS(checker, file_of(checker, transfer))));
}

CheckedStmt *pascal_check_read(PascalChecker *checker, const WrittenCall *call)
{
    Transfer transfer = {.call = call, .standard = STANDARD_INPUT};

    for (size_t i = 0; i < call->actuals.count; i++) {
        CheckedExpr *target = pascal_check_target(checker, call->actuals.items[i]);

        if (i > 0 || !choose_file(checker, &transfer, target))
            read_into(checker, &transfer, target);
    }
    return finish(checker, &transfer, calls(call, "readln"), &pascal_read_line);
}

static const PascalExpr *without_widths(const PascalExpr *expr)
{
    while (expr->kind == PASCAL_EXPR_WIDTH)
        expr = expr->left;
    return expr;
}

/* Adds the value and its widths to the operands. */
static void add_formatted(PascalChecker *checker, CheckedExprList *operands, const PascalExpr *expr,
                          CheckedExpr *value)
{
    const DataType *type = value->datatype;

    if (expr->kind == PASCAL_EXPR_WIDTH) {
        if (expr->left->kind == PASCAL_EXPR_WIDTH && !has_kind(value, DATA_REAL) && !is_error(value))
            diag_error(checker->diags, expr->right->span,
                       "only a real has decimal places, and '%s' is not one",
                       quote(checker, value->point.span));
        add_formatted(checker, operands, expr->left, value);
        PUSH(checker->arena, *operands,
             pascal_need_host(checker, pascal_check_expression(checker, expr->right), checker->types.whole));
        return;
    }
    if (type->kind == DATA_ENUMERATION)
        pascal_check_extension(checker, expr->span, N_("writing a value of an enumeration"));
    else if (type->kind > DATA_REAL && !pascal_is_text(checker, type))
        value = pascal_mismatch(checker, value, _("a number, a character or a string"));
    PUSH(checker->arena, *operands, value);
}

static void write_from(PascalChecker *checker, Transfer *transfer, const PascalExpr *expr, CheckedExpr *value)
{
    CheckedExprList operands = OPERANDS(checker, file_of(checker, transfer));

    if (!is_typed(transfer)) {
        add_formatted(checker, &operands, expr, value);
        add_call(checker, transfer, &pascal_write, expr->span, operands);
        return;
    }
    if (expr->kind == PASCAL_EXPR_WIDTH)
        pascal_mismatch(checker, transfer->file, "text");

    const DataType *element = transfer->file->datatype->element;
    CheckedExpr *buffer =
        pascal_apply(checker, &pascal_buffer, element, transfer->file->point.span, operands);
    PUSH(checker->arena, transfer->steps,
         new_assignment(&checker->base, expr->span, buffer, pascal_convert(checker, value, element)));
    PUSH(checker->arena, transfer->steps,
         pascal_call_routine(checker, "put", expr->span, OPERANDS(checker, file_of(checker, transfer))));
}

CheckedStmt *pascal_check_write(PascalChecker *checker, const WrittenCall *call)
{
    Transfer transfer = {.call = call, .standard = STANDARD_OUTPUT};

    for (size_t i = 0; i < call->actuals.count; i++) {
        const PascalExpr *actual = call->actuals.items[i];
        size_t busy = checker->block->busy_temporaries.count;
        CheckedExpr *value = pascal_check_expression(checker, without_widths(actual));
        bool may_be_file = actual->kind != PASCAL_EXPR_WIDTH && actual->kind != PASCAL_EXPR_GROUP;

        if (i == 0 && choose_file(checker, &transfer, may_be_file ? value : NULL))
            continue;
        write_from(checker, &transfer, actual, value);
        pascal_release_temporaries(checker, busy);
    }
    return finish(checker, &transfer, calls(call, "writeln"), &pascal_write_line);
}

CheckedStmt *pascal_check_shown(PascalChecker *checker, const PascalExpr *expr)
{
    const Symbol *callee = pascal_named_symbol(checker, expr->kind == PASCAL_EXPR_CALL ? expr->left : expr);

    if (callee && callee->kind == KIND_PROCEDURE && callee->type == TYPE_NONE)
        return pascal_check_procedure_call(checker, expr);
    return pascal_evaluate(checker, pascal_apply(checker, &pascal_show, NULL, expr->span,
                                                 OPERANDS(checker, pascal_check_expression(checker, expr))));
}

CheckedStmt *pascal_check_str(PascalChecker *checker, const WrittenCall *call)
{
    const PascalExpr *formatted = call->actuals.items[0];
    CheckedExpr *value = pascal_check_expression(checker, without_widths(formatted));
    CheckedExpr *string = pascal_check_target(checker, call->actuals.items[1]);
    CheckedExprList operands = OPERANDS(checker, pascal_need_string(checker, string));

    if (datatype_is_aggregate(value->datatype))
        value = pascal_mismatch(checker, value, _("a number"));
    add_formatted(checker, &operands, formatted, value);
    return pascal_evaluate(checker, pascal_apply(checker, &pascal_str, NULL, call->span, operands));
}

CheckedStmt *pascal_check_val(PascalChecker *checker, const WrittenCall *call)
{
    Span span = call->span;
    size_t effects = checker->effects;
    CheckedExpr *text = pascal_check_as(checker, call->actuals.items[0], checker->types.string);
    bool has_effects = checker->effects > effects;
    CheckedExpr *number = pascal_check_target(checker, call->actuals.items[1]);
    bool is_real = has_kind(number, DATA_REAL);
    StmtVector steps = {0};

    if (has_effects) {
        CheckedExpr *copy = pascal_variable(
            checker, pascal_temporary(checker, N_("string"), checker->types.string, MODE_VALUE, span), span);

        PUSH(checker->arena, steps, new_assignment(&checker->base, span, copy, text));
        text = pascal_again(checker, copy, span);
    }

    CheckedExpr *value =
        pascal_apply(checker, &pascal_value_of, is_real ? number->datatype : checker->types.wide, span,
                     OPERANDS(checker, text));
    PUSH(checker->arena, steps,
         new_assignment(&checker->base, span, number, pascal_convert(checker, value, number->datatype)));
    if (call->actuals.count == 3) {
        CheckedExpr *code = pascal_check_target(checker, call->actuals.items[2]);

        value = pascal_apply(checker, &pascal_bad_place, checker->types.wide, span,
                             OPERANDS(checker, text, pascal_integer(checker, span, is_real)));
        PUSH(checker->arena, steps,
             new_assignment(&checker->base, span, code, pascal_convert(checker, value, code->datatype)));
    }
    return pascal_steps(checker, span, steps);
}
