/* The types of the operands and the result of each operator (6.5). */
#include "lang/c/check/parser.h"

static CheckedExpr *operation(CParser *parser, Operator op, const CType *type, Span span, CheckedExpr *left,
                              CheckedExpr *right)
{
    CheckedExpr *expr = new_operation(parser->checker, op, datatype_held_as(&type->data), span, left, right);

    expr->datatype = &type->data;
    return expr;
}

static CheckedExpr *promoted(CParser *parser, CheckedExpr *value)
{
    return c_converted(parser, value, parser->basic[c_promoted(c_type_of(parser, value))]);
}

static CheckedExpr *compare_with_zero(CParser *parser, CTokenKind mark, CheckedExpr *value, Span span)
{
    CheckedExpr *test = c_binary(parser, mark, c_scalar(parser, value), c_integer(parser, CT_INT, 0, span));

    test->point.span = span;
    return test;
}

/* Unary operators */

static CheckedExpr *address_of(CParser *parser, CheckedExpr *operand, Span span)
{
    const CType *type = c_type_of(parser, operand);
    const CheckedExpr *whole = operand;

    if (operand->kind == CHECKED_DEREFERENCE)
        return c_cast(parser, operand->access.base, c_type_of(parser, operand->access.base), span);
    while (whole->kind == CHECKED_FIELD)
        whole = whole->access.base;
    if (!c_is_lvalue(operand) && operand->kind != CHECKED_WHOLE_NAME)
        return c_mistake(parser, span, "'%s' is not a variable, so it has no address",
                         c_quote(parser, operand));
    if (whole->kind == CHECKED_VARIABLE && c_type_of(parser, whole)->is_register)
        return c_mistake(parser, span, "'%s' is declared register, so it has no address",
                         c_quote(parser, whole));
    return new_address(parser->checker, operand, &c_pointer(parser->checker, type)->data, span);
}

static CheckedExpr *dereference(CParser *parser, CheckedExpr *pointer, Span span)
{
    CheckedExpr *target = c_node(parser, CHECKED_DEREFERENCE, c_type_of(parser, pointer)->target, span);

    target->access.base = pointer;
    return target;
}

CheckedExpr *c_unary(CParser *parser, CTokenKind mark, CheckedExpr *operand, Span span)
{
    CheckedExpr *value = mark == C_AMPERSAND ? operand : c_value(parser, operand);
    const CType *type = c_type_of(parser, value);

    if (type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (mark == C_AMPERSAND)
        return address_of(parser, operand, span);
    if (mark == C_NOT)
        return compare_with_zero(parser, C_EQUAL, value, span);
    if (mark == C_TIMES   ? type->kind != CT_POINTER
        : mark == C_TILDE ? !c_is_integer(type)
                          : !c_is_arithmetic(type))
        return c_mistake(parser, span, "'%s' cannot be applied to the type '%s'", c_spellings[mark],
                         type->data.name);
    if (mark == C_TIMES)
        return dereference(parser, value, span);
    value = promoted(parser, value);
    type = parser->basic[c_promoted(type)];
    if (mark == C_PLUS)
        return c_cast(parser, value, type, span);
    if (mark == C_TILDE)
        return operation(parser, OP_BIT_XOR, type, span, value,
                         c_converted(parser, c_integer(parser, CT_INT, -1, span), type));
    if (value->kind != CHECKED_CONSTANT || (value->type != TYPE_REAL && value->integer <= 0))
        return operation(parser, OP_NEGATE, type, span, NULL, value);

    CheckedExpr *negative = c_node(parser, CHECKED_CONSTANT, type, span);
    if (value->type == TYPE_REAL)
        negative->real = -value->real;
    else
        negative->integer = c_wrapped(&type->data, -value->integer);
    return negative;
}

/* Binary operators */

static CheckedExpr *choice(CParser *parser, const CType *type, CheckedExpr *condition, CheckedExpr *then,
                           CheckedExpr *otherwise, Span span)
{
    CheckedExpr *expr = c_node(parser, CHECKED_CONDITIONAL, type, span);

    expr->conditional.condition = condition;
    expr->conditional.then = then;
    expr->conditional.otherwise = otherwise;
    return expr;
}

/* a && b is a ? b != 0 : 0, and a || b is a ? 1 : b != 0. */
static CheckedExpr *logical(CParser *parser, bool is_and, CheckedExpr *left, CheckedExpr *right, Span span)
{
    CheckedExpr *known = c_integer(parser, CT_INT, !is_and, span);

    left = c_scalar(parser, left);
    if (right->kind != CHECKED_BINARY || !operator_is_relation(right->operation.op))
        right = compare_with_zero(parser, C_NOT_EQUAL, right, right->point.span);
    if (c_has_failed(left) || c_has_failed(right))
        return c_failed(parser, span);
    return choice(parser, parser->basic[CT_INT], left, is_and ? right : known, is_and ? known : right, span);
}

/* The type in which two values meet in == and in ?:, if one is a pointer. NULL if there is none. */
static const CType *common_pointer(CParser *parser, const CheckedExpr *left, const CheckedExpr *right)
{
    const CType *first = c_type_of(parser, left), *second = c_type_of(parser, right);

    if (first->kind == CT_POINTER && c_is_null_constant(right))
        return first;
    if (second->kind == CT_POINTER && c_is_null_constant(left))
        return second;
    if (first->kind != CT_POINTER || second->kind != CT_POINTER)
        return NULL;
    first = first->target;
    second = second->target;

    bool has_void = first->kind == CT_VOID || second->kind == CT_VOID;
    if (has_void ? first->kind == CT_FUNCTION || second->kind == CT_FUNCTION : !c_are_alike(first, second))
        return NULL;
    return c_pointer(
        parser->checker,
        c_qualified(parser->checker,
                    second->kind == CT_VOID || (!has_void && !first->is_complete) ? second : first,
                    first->qualifiers | second->qualifiers));
}

static bool is_literal(const CheckedExpr *value)
{
    return value->kind == CHECKED_ADDRESS && value->access.base->kind == CHECKED_STRING;
}

/* One operand is a pointer. NULL if the operator does not take these two. */
static CheckedExpr *pointer_operation(CParser *parser, Operator op, CheckedExpr *left, CheckedExpr *right,
                                      Span span)
{
    const CType *first = c_type_of(parser, left), *second = c_type_of(parser, right);
    bool are_alike = first->kind == second->kind && c_are_alike(first->target, second->target);

    if (operator_is_relation(op)) {
        const CType *common = op == OP_EQUAL || op == OP_NOT_EQUAL ? common_pointer(parser, left, right)
                              : are_alike && first->target->kind != CT_FUNCTION ? first
                                                                                : NULL;

        if (are_alike && (is_literal(left) || is_literal(right)))
            c_warning(parser, span, "this compares two addresses; strcmp compares the characters of strings");
        return common ? operation(parser, op, parser->basic[CT_INT], span, c_converted(parser, left, common),
                                  c_converted(parser, right, common))
                      : NULL;
    }
    if (op == OP_ADD && c_is_integer(first))
        return pointer_operation(parser, op, right, left, span);
    if (!((op == OP_ADD || op == OP_SUBTRACT) && c_is_integer(second)) && !(op == OP_SUBTRACT && are_alike))
        return NULL;
    if (!c_check_size(parser, first->target, span) ||
        (are_alike && !c_check_size(parser, second->target, span)))
        return c_failed(parser, span);
    return are_alike ? operation(parser, op, parser->basic[CT_LONG], span, left, right)
                     : operation(parser, op, first, span, left, promoted(parser, right));
}

CheckedExpr *c_binary(CParser *parser, CTokenKind mark, CheckedExpr *left, CheckedExpr *right)
{
    static const Operator operators[] = {[C_TIMES] = OP_MULTIPLY,    [C_SLASH] = OP_QUOTIENT,
                                         [C_PERCENT] = OP_REMAINDER, [C_PLUS] = OP_ADD,
                                         [C_MINUS] = OP_SUBTRACT,    [C_LEFT] = OP_SHIFT_LEFT,
                                         [C_RIGHT] = OP_SHIFT_RIGHT, [C_AMPERSAND] = OP_BIT_AND,
                                         [C_CARET] = OP_BIT_XOR,     [C_BAR] = OP_BIT_OR,
                                         [C_EQUAL] = OP_EQUAL,       [C_NOT_EQUAL] = OP_NOT_EQUAL,
                                         [C_LESS] = OP_LESS,         [C_GREATER] = OP_GREATER,
                                         [C_NOT_LESS] = OP_NOT_LESS, [C_NOT_GREATER] = OP_NOT_GREATER};
    Span span = c_span_around(left->point.span, right->point.span);
    Operator op = operators[mark];

    left = c_value(parser, left);
    right = c_value(parser, right);
    if (mark == C_AND || mark == C_OR)
        return logical(parser, mark == C_AND, left, right, span);

    const CType *first = c_type_of(parser, left), *second = c_type_of(parser, right);
    bool (*fits)(const CType *) = op >= OP_REMAINDER ? c_is_integer : c_is_arithmetic;
    if (first->kind == CT_ERROR || second->kind == CT_ERROR)
        return c_failed(parser, span);
    if (!fits(first) || !fits(second)) {
        CheckedExpr *expr = first->kind == CT_POINTER || second->kind == CT_POINTER
                                ? pointer_operation(parser, op, left, right, span)
                                : NULL;

        return expr ? expr
                    : c_mistake(parser, span, "'%s' cannot be applied to the types '%s' and '%s'",
                                c_spellings[mark], first->data.name, second->data.name);
    }
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return operation(parser, op, parser->basic[c_promoted(first)], span, promoted(parser, left),
                         promoted(parser, right));

    const CType *common = parser->basic[c_common_kind(first, second)];
    return operation(parser, op == OP_QUOTIENT && !c_is_integer(common) ? OP_DIVIDE : op,
                     operator_is_relation(op) ? parser->basic[CT_INT] : common, span,
                     c_converted(parser, left, common), c_converted(parser, right, common));
}

CheckedExpr *c_conditional(CParser *parser, CheckedExpr *condition, CheckedExpr *then, CheckedExpr *otherwise)
{
    Span span = c_span_around(condition->point.span, otherwise->point.span);

    condition = c_scalar(parser, condition);
    then = c_value(parser, then);
    otherwise = c_value(parser, otherwise);
    if (c_has_failed(condition) || c_has_failed(then) || c_has_failed(otherwise))
        return c_failed(parser, span);

    const CType *first = c_type_of(parser, then), *second = c_type_of(parser, otherwise);
    const CType *type =
        c_is_arithmetic(first) && c_is_arithmetic(second)   ? parser->basic[c_common_kind(first, second)]
        : !c_is_scalar(first) && c_are_alike(first, second) ? first
                                                            : common_pointer(parser, then, otherwise);
    if (!type)
        return c_mistake(parser, span, "'%s' cannot be applied to the types '%s' and '%s'",
                         "?:", first->data.name, second->data.name);
    return choice(parser, type, condition, c_converted(parser, then, type),
                  c_converted(parser, otherwise, type), span);
}

/* Assignments */

static bool check_target(CParser *parser, const CheckedExpr *target)
{
    const CType *type = c_type_of(parser, target);
    Span span = target->point.span;

    if (!c_is_lvalue(target) || type->kind == CT_FUNCTION) {
        Diag *diag = c_error(parser, span, "'%s' is not a variable, so it cannot be assigned to",
                             c_quote(parser, target));

        if (target->kind == CHECKED_BINARY || target->kind == CHECKED_CONDITIONAL)
            diag_note(diag, (Span){0}, "to compare, write '=='");
    } else if (type->kind == CT_ARRAY) {
        c_error(parser, span,
                "'%s' is an array, so it cannot be assigned to; strcpy and memcpy copy into arrays",
                c_quote(parser, target));
    } else if (type->qualifiers & IS_CONST || type->has_const_member) {
        c_error(parser, span, "'%s' is const, so it cannot be assigned to", c_quote(parser, target));
    } else {
        return c_check_size(parser, type, span);
    }
    return false;
}

CheckedExpr *c_assignment(CParser *parser, CTokenKind mark, CheckedExpr *target, CheckedExpr *value,
                          bool gives_old_value, Span span)
{
    Checker *checker = parser->checker;
    const CType *type = c_type_of(parser, target);

    if (type->kind == CT_ERROR || !check_target(parser, target))
        return c_failed(parser, span);

    bool value_has_effect =
        parser->last_effect.end > value->point.span.start && value->kind != CHECKED_CONSTANT;
    if (!gives_old_value)
        parser->last_effect = span;
    if (mark == C_ASSIGN)
        return new_store(checker, target, c_assigned(parser, value, type), span);
    if (type->kind != CT_POINTER && c_type_of(parser, c_value(parser, value))->kind == CT_POINTER)
        value = c_integer_value(parser, value);

    CheckedExpr *amount =
        value_has_effect && c_is_arithmetic(c_type_of(parser, value)) ? c_value(parser, value) : NULL;
    CheckedExpr *sum =
        c_binary(parser, mark, new_old_value(checker, target), amount ? new_amount(checker, amount) : value);
    CheckedExpr *update = new_update(checker, target, c_assigned(parser, sum, type), gives_old_value, span);

    if (amount)
        PUSH(checker->arena, update->primitive.operands, amount);
    return update;
}

/* Parts of arrays and records */

CheckedExpr *c_subscript(CParser *parser, CheckedExpr *base, CheckedExpr *subscript, Span span)
{
    const CType *type = c_type_of(parser, base), *other = c_type_of(parser, subscript);

    if (c_is_integer(type) && (other->kind == CT_ARRAY || other->kind == CT_POINTER))
        return c_subscript(parser, subscript, base, span);
    if (type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (type->kind != CT_ARRAY && type->kind != CT_POINTER)
        return c_mistake(parser, span, "'%s' has the type '%s', but %s is needed here", c_quote(parser, base),
                         type->data.name, _("an array or a pointer"));
    if (!c_check_size(parser, type->target, span))
        return c_failed(parser, span);

    CheckedExpr *element = c_node(parser, CHECKED_INDEX, type->target, span);
    element->access.base = base;
    element->access.subscript = promoted(parser, c_integer_value(parser, subscript));
    return element;
}

CheckedExpr *c_field(CParser *parser, CheckedExpr *record, const Member *member, Span span)
{
    const CType *type =
        c_qualified(parser->checker, c_type(member->type), c_type_of(parser, record)->qualifiers);
    CheckedExpr *field = c_node(parser, CHECKED_FIELD, type, span);

    field->access.base = record;
    field->access.member = member;
    return field;
}

const Member *c_find_member(CParser *parser, const CType *record, Identifier identifier)
{
    const FieldList *fields = &record->data.fields;
    Nearest nearest = {.wanted = identifier.name->text};

    for (size_t i = 0; i < fields->members.count; i++) {
        if (fields->members.items[i]->name == identifier.name)
            return fields->members.items[i];
    }
    for (size_t i = 0; i < fields->members.count && !diags_full(parser->checker->diags); i++)
        nearest_offer(&nearest, fields->members.items[i]->name->text);
    if (nearest.best)
        c_error(parser, identifier.span, "the type '%s' has no member '%s'; did you mean '%s'?",
                record->data.name, nearest.wanted, nearest.best);
    else
        c_error(parser, identifier.span, "the type '%s' has no member '%s'", record->data.name,
                nearest.wanted);
    return NULL;
}

CheckedExpr *c_member(CParser *parser, CheckedExpr *base, bool is_arrow, Identifier identifier)
{
    Span span = c_span_around(base->point.span, identifier.span);
    CheckedExpr *value = c_value(parser, base);
    const CType *type = c_type_of(parser, value);

    if (type->kind == CT_ERROR)
        return c_failed(parser, span);
    if (type->kind != CT_RECORD && !c_points_to(type, CT_RECORD))
        return c_mistake(parser, span, "'%s' has the type '%s', which has no members", c_quote(parser, base),
                         type->data.name);
    if (is_arrow != (type->kind == CT_POINTER))
        return c_mistake(parser, span, "'%s' has the type '%s', so its members need '%s'",
                         c_quote(parser, base), type->data.name, is_arrow ? "." : "->");
    if (is_arrow)
        value = c_value(parser, dereference(parser, value, base->point.span));

    const Member *member =
        c_has_failed(value) ? NULL : c_find_member(parser, c_type_of(parser, value), identifier);
    return member ? c_field(parser, value, member, span) : c_failed(parser, span);
}

CheckedExpr *c_size_of(CParser *parser, const CType *type, Span span)
{
    if (type->kind == CT_ERROR || !c_check_size(parser, type, span))
        return c_failed(parser, span);
    if (type->data.size_in)
        return c_cast(parser, c_use_symbol(parser, type->data.size_in, span), parser->basic[CT_UNSIGNED_LONG],
                      span);
    return c_integer(parser, CT_UNSIGNED_LONG, type->data.size, span);
}
