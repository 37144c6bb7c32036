/* Calls of the standard routines that a row of the library describes. */
#include "lang/pascal/check/checker.h"

static bool is_standard_file(char letter)
{
    return letter == '<' || letter == '>';
}

static char letter_at(const PascalRoutine *routine, size_t index)
{
    size_t count = strcspn(routine->parameters, "*");

    return routine->parameters[index < count ? index : count - 1];
}

static bool takes(const PascalRoutine *routine, size_t count)
{
    size_t letters = strcspn(routine->parameters, "*<>?");

    return count == letters || (count > letters && routine->parameters[letters] == '*');
}

/* NULL if the value fits the letter. Otherwise, what is needed. */
static const char *misfit(const PascalChecker *checker, char letter, const CheckedExpr *value)
{
    DataKind kind = value->datatype->kind;

    switch (letter) {
    case 'q':
    case 'i': return kind == DATA_INTEGER ? NULL : "integer";
    case 'r': return kind == DATA_INTEGER || kind == DATA_REAL ? NULL : _("a number");
    case 'R': return kind == DATA_REAL || (kind == DATA_INTEGER && !checker->mode.is_iso) ? NULL : "real";
    case 'b': return kind == DATA_BOOLEAN ? NULL : "boolean";
    case 'c': return kind == DATA_CHARACTER ? NULL : "char";
    case 's': return pascal_is_text(checker, value->datatype) ? NULL : "string";
    case 'S': return is_string(value->datatype) ? NULL : "string";
    case 'F': return kind == DATA_FILE ? NULL : _("a file");
    default: return details_of(value->datatype)->is_text ? NULL : "text";
    }
}

static size_t first_misfit(const PascalChecker *checker, const PascalRoutine *routine,
                           CheckedExprList operands)
{
    size_t i = 0;

    while (i < operands.count && !misfit(checker, letter_at(routine, i), operands.items[i]))
        i++;
    return i;
}

static const DataType *result_type(const PascalChecker *checker, const PascalRoutine *routine,
                                   CheckedExprList operands)
{
    const StandardTypes *types = &checker->types;
    const DataType *real = NULL;

    switch (routine->result) {
    case 'i': return types->wide;
    case 'b': return types->boolean;
    case 'c': return types->character;
    case 's': return pascal_string_result(checker, operands);
    case 'l': return types->long_string;
    case 'x': return types->reals[PASCAL_EXTENDED];
    case '=':
        for (size_t i = 0; i < operands.count; i++) {
            const DataType *type = operands.items[i]->datatype;

            if (type->kind == DATA_REAL &&
                (!real || details_of(type)->precision > details_of(real)->precision))
                real = type;
        }
        return real ? real : types->reals[PASCAL_EXTENDED];
    default: return NULL;
    }
}

static CheckedExpr *call_row(PascalChecker *checker, const PascalRoutine *routine, const WrittenCall *call,
                             CheckedExprList operands)
{
    Span span = call->span;
    const DataType *type = result_type(checker, routine, operands);

    for (size_t i = 0; i < operands.count; i++) {
        if (letter_at(routine, i) == 'i')
            operands.items[i] = pascal_to_signed(checker, operands.items[i]);
        if (letter_at(routine, i) == 'r' || letter_at(routine, i) == 'R')
            operands.items[i] =
                pascal_to_real(checker, operands.items[i], checker->types.reals[PASCAL_DOUBLE]);
    }
    if (is_standard_file(routine->parameters[0]))
        PUSH(checker->arena, operands,
             pascal_standard_file(checker, routine->parameters[0] == '<' ? STANDARD_INPUT : STANDARD_OUTPUT,
                                  span));
    if (strchr(routine->parameters, '?') && !pascal_switch_is_on(call->mode, 'i'))
        PUSH(checker->arena, operands, pascal_ordinal(checker, checker->types.boolean, span, true));

    CheckedExpr *value = pascal_apply(checker, routine, type, span, operands);
    return routine->result == 'i' && checker->mode.is_iso
               ? pascal_retype(checker, CHECKED_RANGE_CHECK, checker->types.integer, value)
               : value;
}

CheckedExpr *pascal_check_routine(PascalChecker *checker, const WrittenCall *call, const PascalRoutine *first)
{
    const PascalRoutine *nearest = NULL;
    CheckedExprList operands = {0};
    size_t count = call->actuals.count;

    for (size_t i = 0; i < count; i++) {
        bool is_changed = i < strlen(first->parameters) && first->parameters[i] == 'S';

        PUSH(checker->arena, operands,
             (is_changed ? pascal_check_target : pascal_check_expression)(checker, call->actuals.items[i]));
        if (is_error(LAST(operands)))
            return pascal_error(checker, call->span);
    }
    if (calls(call, "copy") && count >= 1 && count <= 3 && has_kind(operands.items[0], DATA_DYNAMIC_ARRAY) &&
        !is_string(operands.items[0]->datatype))
        return pascal_copy_of_array(checker, operands, call->span);
    for (const PascalRoutine *row = first; row->primitive.name && calls(call, row->primitive.name); row++) {
        if (!takes(row, count))
            continue;
        if (first_misfit(checker, row, operands) == count)
            return call_row(checker, row, call, operands);
        nearest = row;
    }
    if (!nearest) {
        pascal_report_count(checker, call, first->primitive.name, strcspn(first->parameters, "*?"));
        return pascal_error(checker, call->span);
    }

    size_t wrong = first_misfit(checker, nearest, operands);
    return pascal_mismatch(checker, operands.items[wrong],
                           misfit(checker, letter_at(nearest, wrong), operands.items[wrong]));
}

CheckedStmt *pascal_call_routine(PascalChecker *checker, const char *name, Span span,
                                 CheckedExprList operands)
{
    return pascal_evaluate(checker, pascal_apply(checker, pascal_find_routine(name), NULL, span, operands));
}
