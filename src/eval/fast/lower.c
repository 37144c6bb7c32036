/* Checked expressions become terms. */
#include "eval/fast/translator.h"
#include "eval/generators.h"
#include "eval/objects.h"
#include "eval/operators.h"
#include "program/walk.h"

/* `expr` may be NULL, if the term cannot fault. */
static Term *term_new(Translator *translator, TermKind kind, Type type, const CheckedExpr *expr)
{
    if (translator->terms_used == translator->terms.count)
        PUSH(translator->arena, translator->terms, NEW(translator->arena, Term));

    Term *term = translator->terms.items[translator->terms_used++];
    const CheckedExpr *use = translator->addressing.use;
    *term = (Term){.kind = kind,
                   .type = type,
                   .size = 1,
                   .replays = use != NULL,
                   .point = expr ? &expr->point : translator->point,
                   .source = use ? use : expr};
    return term;
}

static Term *term_copy(Translator *translator, const Term *original)
{
    Term *term = term_new(translator, original->kind, original->type, NULL);

    *term = *original;
    return term;
}

/* A NULL term or operand gives NULL. */
static Term *with_operand(Term *term, const Term *operand)
{
    if (!term || !operand)
        return NULL;
    term->operands[term->count++] = operand;
    term->size += operand->size;
    term->may_move = term->may_move || operand->may_move;
    term->effect = operand->effect > term->effect ? operand->effect : term->effect;
    return term;
}

const Term *term_place(Translator *translator, Type type, Place place)
{
    Term *term = term_new(translator, TERM_PLACE, type, NULL);

    term->place = place;
    term->is_variable = true;
    return term;
}

const Term *term_node(Translator *translator, Type type, const Fast *node)
{
    Term *term = term_new(translator, TERM_NODE, type, NULL);

    term->node = node;
    term->effect = EFFECT_ANY;
    return term;
}

const Term *term_plain(Translator *translator, Type type, const Node *plain)
{
    Fast *node = fast_new(translator, plain_value, "plain value", translator->point, NULL);

    node->plain = plain;
    return term_node(translator, type, node);
}

const Term *term_constant(Translator *translator, Type type, Cell value)
{
    int32_t *offset = &translator->constants[(uint64_t)value.integer % CACHED_CONSTANTS];

    if (!*offset || translator->machine->base[*offset].integer != value.integer)
        *offset = machine_constant(translator->machine, value);

    Term *term = term_new(translator, *offset ? TERM_PLACE : TERM_NODE, type, NULL);
    if (!*offset) {
        const Node *plain = node_constant(&translator->plain.maker, translator->point, TYPE_INTEGER, value);

        term->node = term_plain(translator, type, plain)->node;
    }
    term->place = place_at(translator->display, *offset);
    term->is_constant = true;
    term->constant = value;
    return term;
}

static const Term *truth(Translator *translator, bool value)
{
    return term_constant(translator, TYPE_BOOLEAN, (Cell){.integer = value});
}

static Term *operation(Translator *translator, const CheckedExpr *expr, Operation which, Type type,
                       Effect effect, const Term *operand)
{
    Term *term = term_new(translator, TERM_OPERATION, type, expr);

    term->operation = which;
    term->effect = effect;
    return with_operand(term, operand);
}

const Term *term_shifted(Translator *translator, Place place, int64_t shift)
{
    const Term *base = term_place(translator, TYPE_INTEGER, place);

    return with_operand(operation(translator, NULL, do_integer_add, TYPE_INTEGER, EFFECT_NONE, base),
                        term_constant(translator, TYPE_INTEGER, (Cell){.integer = shift}));
}

const Term *term_choice(Translator *translator, const Term *condition, const Term *then,
                        const Term *otherwise)
{
    Term *term = then ? term_new(translator, TERM_CHOICE, then->type, NULL) : NULL;

    return with_operand(with_operand(with_operand(term, condition), then), otherwise);
}

const Term *lower_converted(Translator *translator, const Term *term, Type type, const ProgramPoint *point)
{
    if (!term || term->type == type)
        return term;
    if (term->is_constant && type == TYPE_REAL)
        return term_constant(translator, type, (Cell){.real = (double)term->constant.integer});

    Term *converted = type == TYPE_REAL
                          ? operation(translator, NULL, do_widen, type, EFFECT_NONE, term)
                          : operation(translator, NULL, do_real_round, type, EFFECT_FAULT, term);
    converted->point = point;
    return converted;
}

const Term *lower_counted(Translator *translator, const Term *term, const CheckedExpr *actual, Mode mode)
{
    if (!term || !translator->machine->limits.steps || !expr_may_call(actual) || !mode_is_delayed(mode) ||
        actual->kind == CHECKED_VARIABLE)
        return term;
    return operation(translator, actual, do_count_thunk, term->type, EFFECT_ANY, term);
}

bool symbol_place(const Translator *translator, const Symbol *symbol, Place *place)
{
    const Addressing *addressing = &translator->addressing;
    size_t level = symbol->storage == STORAGE_OWN ? 0 : symbol_level(symbol);

    if (level < addressing->shared_levels)
        *place = place_at(translator->display + (int32_t)level, symbol->offset);
    else if (level == addressing->level && addressing->environment != NO_CELL)
        *place = place_at(addressing->environment, symbol->offset);
    else
        return false;
    return true;
}

static bool is_in_running_record(const Translator *translator, const Symbol *formal)
{
    return !translator->addressing.is_foreign && formal->scope->procedure == translator->version->procedure;
}

/* The actual as it looks from here. `environment` is the cell that leads to its record, or NO_CELL. */
static const Term *lower_actual(Translator *translator, const Knowledge *known, const CheckedExpr *use,
                                int32_t environment)
{
    Addressing outer = translator->addressing;
    const CheckedExpr *actual = known->actual;

    if (!outer.use)
        translator->inline_room = LARGEST_COPY;
    translator->addressing =
        (Addressing){known->context,
                     known->shared_levels < outer.shared_levels ? known->shared_levels : outer.shared_levels,
                     actual->point.scope->procedure->level,
                     environment,
                     outer.use ? outer.use : use,
                     .is_foreign = true};

    const Term *term = known->kind == KIND_ARRAY ? lower_array(translator, actual)
                                                 : lower_converted(translator, lower(translator, actual),
                                                                   known->type, &actual->point);
    if (known->kind != KIND_ARRAY && use->type != TYPE_ANY)
        term = lower_converted(translator, term, use->type, &use->point);
    translator->addressing = outer;
    return term && term->effect != EFFECT_ANY ? term : NULL;
}

const Term *lower_in_callee(Translator *translator, const Knowledge *knowledge)
{
    static const CheckedExpr any_use = {.type = TYPE_ANY};

    return lower_actual(translator, knowledge, &any_use, AT_TOP);
}

/* A formal that holds a closure. NULL if its actual cannot be built in. */
static const Term *lower_known_formal(Translator *translator, const CheckedExpr *use)
{
    const Symbol *formal = use->named.use.symbol;
    const Knowledge *known = formal_knowledge(translator->addressing.version, formal);

    if (!known->actual)
        return NULL;
    return lower_actual(translator, known, use,
                        is_in_running_record(translator, formal) ? formal->offset + CLOSURE_ENVIRONMENT
                                                                 : NO_CELL);
}

static const Term *lower_name_formal(Translator *translator, const CheckedExpr *use, Type type)
{
    const Term *known = lower_known_formal(translator, use);

    if (known)
        return known;
    if (translator->addressing.use || type == TYPE_REFERENCE)
        return NULL;

    Fast *node = fast_new(translator, force_value, "force", &use->point, NULL);
    node->type = type;
    node->origin.symbol = use->named.use.symbol;
    symbol_place(translator, node->origin.symbol, &node->formal.place);
    node->formal.otherwise = term_plain(translator, type, build_expr(&translator->plain, use))->node;
    return term_node(translator, type, node);
}

/* An operation that needs an object. Its fault points at the expression that gave the reference. */
static Term *on_object(Translator *translator, Operation which, Type type, const CheckedExpr *object)
{
    return operation(translator, object, which, type, EFFECT_FAULT, lower(translator, object));
}

static const Term *lower_attribute(Translator *translator, const CheckedExpr *expr)
{
    const Symbol *attribute = expr->named.use.symbol;
    Term *term = attribute->storage == STORAGE_ATTRIBUTE
                     ? on_object(translator, do_attribute, expr->type, expr->named.use.object)
                     : NULL;

    if (term) {
        term->offset = attribute->offset;
        term->is_variable = true;
    }
    return term;
}

static const Term *lower_variable(Translator *translator, const CheckedExpr *expr, Type type)
{
    const Symbol *symbol = expr->named.use.symbol;
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;
    Term *term = term_new(translator, TERM_PLACE, type, expr);

    if (expr->named.use.object)
        return lower_attribute(translator, expr);
    if (inlined_formal(translator, symbol))
        return inlined_formal(translator, symbol);
    if (symbol_holds_closure(symbol))
        return lower_name_formal(translator, expr, type);
    if (mode == MODE_NEED || !symbol_place(translator, symbol, &term->place) ||
        (mode == MODE_REFERENCE && !is_in_running_record(translator, symbol)))
        return NULL;
    term->is_variable = true;
    term->may_move = mode == MODE_REFERENCE;
    term->place =
        term->may_move ? place_at(symbol->offset, 0) : term->place + place_at(0, formal_value_cell(mode));
    return term;
}

const Term *lower_array(Translator *translator, const CheckedExpr *expr)
{
    const Symbol *array = expr->named.use.symbol;
    const Term *known = array->kind == KIND_UNSPECIFIED ? lower_known_formal(translator, expr)
                                                        : inlined_formal(translator, array);
    Term *term = term_new(translator, TERM_ELEMENT, array->type, expr);

    if (known || !symbol_place(translator, array, &term->place))
        return known;
    term->rank = array->rank;
    if (array->storage != STORAGE_FORMAL)
        return term;
    term->rank = formal_knowledge(translator->addressing.version, array)->rank;
    if (array->kind == KIND_UNSPECIFIED)
        term->route = DOPE_BY_CLOSURE;
    else if (is_in_running_record(translator, array))
        term->place = place_at(array->offset, 0);
    else
        term->route = DOPE_BY_ADDRESS;
    return term;
}

/* The object must be a variable, because the form reads it after the subscripts. */
static const Term *lower_array_in_object(Translator *translator, const CheckedExpr *expr)
{
    const Term *attribute = lower_attribute(translator, expr);

    if (!attribute || attribute->operands[0]->kind != TERM_PLACE)
        return NULL;

    Term *array = term_copy(translator, attribute->operands[0]);
    array->route = DOPE_IN_OBJECT;
    array->offset = attribute->offset;
    return array;
}

static const Term *lower_element(Translator *translator, const CheckedExpr *expr, Type type)
{
    const CheckedExpr *object = expr->named.use.object;
    const Term *array = object ? lower_array_in_object(translator, expr) : lower_array(translator, expr);
    Term *term = term_new(translator, TERM_ELEMENT, type, expr);

    if (!array || expr->named.subscripts.count > MOST_SUBSCRIPTS)
        return NULL;
    term->place = array->place;
    term->route = array->route;
    term->rank = array->rank;
    term->offset = array->offset;
    term->replays = term->replays || object;
    term->symbol = expr->named.use.symbol;
    term->effect = EFFECT_FAULT;
    term->is_variable = true;
    for (size_t i = 0; i < expr->named.subscripts.count; i++)
        term = with_operand(term, lower(translator, expr->named.subscripts.items[i]));
    return term && object && term->effect == EFFECT_ANY ? NULL : term;
}

static const Term *relation(Translator *translator, Operator op, const Term *left, const Term *right)
{
    static const struct {
        Operation integer, real;
        bool negates_integer;
    } forms[] = {[OP_LESS] = {do_integer_less, do_real_less, false},
                 [OP_NOT_GREATER] = {do_integer_not_greater, do_real_not_greater, false},
                 [OP_EQUAL] = {do_integer_equal, do_real_equal, false},
                 [OP_NOT_LESS] = {do_integer_less, do_real_not_less, true},
                 [OP_GREATER] = {do_integer_not_greater, do_real_greater, true},
                 [OP_NOT_EQUAL] = {do_integer_equal, do_real_equal, true}};
    Term *term = term_new(translator, TERM_RELATION, TYPE_BOOLEAN, NULL);

    term->operation = left->type == TYPE_REAL ? forms[op].real : forms[op].integer;
    term->is_negated = left->type == TYPE_REAL ? op == OP_NOT_EQUAL : forms[op].negates_integer;
    return with_operand(with_operand(term, left), right);
}

/* Both operands are evaluated (Report 3.4.3), but one that has no effect may be left out. */
static const Term *connective(Translator *translator, bool is_or, const Term *left, const Term *right)
{
    const Term *decided = truth(translator, is_or);

    if (right->size > LARGEST_COPY) {
        Term *sum = operation(translator, NULL, do_integer_add, TYPE_INTEGER, EFFECT_NONE, left);

        return relation(translator, OP_GREATER, with_operand(sum, right), truth(translator, !is_or));
    }
    if (right->effect != EFFECT_NONE)
        decided = term_choice(translator, right, decided, decided);
    return is_or ? term_choice(translator, left, decided, right)
                 : term_choice(translator, left, right, decided);
}

static const Term *arithmetic(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                              const Term *right)
{
    bool is_real = left->type == TYPE_REAL;
    Operation which = op == OP_ADD        ? (is_real ? do_real_add : do_integer_add)
                      : op == OP_SUBTRACT ? (is_real ? do_real_subtract : do_integer_subtract)
                      : op == OP_MULTIPLY ? (is_real ? do_real_multiply : do_integer_multiply)
                      : op == OP_DIVIDE   ? do_real_divide
                                          : do_integer_quotient;
    Effect effect = is_real && op != OP_DIVIDE ? EFFECT_NONE : EFFECT_FAULT;

    return with_operand(operation(translator, expr, which, left->type, effect, left), right);
}

static const Term *power(Translator *translator, const CheckedExpr *expr, const Term *base,
                         const Term *exponent)
{
    Operation which = exponent->type == TYPE_REAL ? do_real_power
                      : base->type == TYPE_REAL   ? do_real_power_whole
                                                  : do_integer_power;

    if (which != do_real_power && exponent->is_constant && exponent->constant.integer == 2 &&
        base->effect != EFFECT_ANY && base->size <= 3) {
        Term *square = term_copy(translator, arithmetic(translator, expr, OP_MULTIPLY, base, base));

        square->replays = true;
        return square;
    }
    return with_operand(operation(translator, expr, which, base->type, EFFECT_ANY, base), exponent);
}

static const Term *lower_binary(Translator *translator, const CheckedExpr *expr)
{
    Operator op = expr->operation.op;
    const Term *left = lower(translator, expr->operation.left);
    const Term *right = lower(translator, expr->operation.right);

    if (op > OP_EQUIVALENT)
        return NULL;
    /* A call on the right may move the object on the left. */
    if (!left || !right ||
        (left->type == TYPE_REFERENCE && right->effect == EFFECT_ANY && !left->is_constant))
        return NULL;
    /* Only the operands of unspecified formals may still differ in type. */
    if (right->type == TYPE_REAL)
        left = lower_converted(translator, left, TYPE_REAL, &expr->point);
    if (op == OP_POWER)
        return power(translator, expr, left, right);
    right = lower_converted(translator, right, left->type, &expr->point);
    if (op == OP_AND || op == OP_OR)
        return connective(translator, op == OP_OR, left, right);
    if (op == OP_IMPLIES || op == OP_EQUIVALENT)
        op = op == OP_IMPLIES ? OP_NOT_GREATER : OP_EQUAL;
    return operator_is_relation(op) ? relation(translator, op, left, right)
                                    : arithmetic(translator, expr, op, left, right);
}

static const Term *lower_unary(Translator *translator, const CheckedExpr *expr)
{
    const Term *operand = lower(translator, expr->operation.right);

    if (!operand)
        return NULL;
    if (expr->operation.op == OP_NOT)
        return term_choice(translator, operand, truth(translator, false), truth(translator, true));
    if (expr->operation.op == OP_NEGATE && operand->type == TYPE_REAL)
        return operation(translator, expr, do_real_negate, TYPE_REAL, EFFECT_NONE, operand);
    if (expr->operation.op == OP_NEGATE)
        return arithmetic(translator, expr, OP_SUBTRACT, term_constant(translator, TYPE_INTEGER, (Cell){0}),
                          operand);
    return operand;
}

/* The step is a constant or a variable. Each path evaluates the value and the limit once. */
static const Term *lower_until_test(Translator *translator, const CheckedExpr *expr)
{
    const Term *value = lower(translator, expr->within.value), *limit = lower(translator, expr->within.limit);
    const Term *step = lower(translator, expr->within.step), *yes = truth(translator, true);
    const Term *zero = term_constant(translator, step->type, (Cell){0});
    Type type = value->type == TYPE_REAL ? TYPE_REAL : limit->type;

    value = lower_converted(translator, value, type, &expr->point);
    limit = lower_converted(translator, limit, type, &expr->point);

    const Term *upward = relation(translator, OP_NOT_GREATER, value, limit);
    return term_choice(translator, relation(translator, OP_GREATER, step, zero), upward,
                       term_choice(translator, relation(translator, OP_EQUAL, step, zero),
                                   term_choice(translator, upward, yes, yes),
                                   relation(translator, OP_NOT_LESS, value, limit)));
}

const Term *lower_function(Translator *translator, const CheckedExpr *call, const Builtin *builtin)
{
    static const struct {
        Operation operation;
        Effect effect;
    } forms[] = {
        [INTRINSIC_ABS] = {do_real_abs, EFFECT_NONE},    [INTRINSIC_IABS] = {do_integer_abs, EFFECT_FAULT},
        [INTRINSIC_SIGN] = {do_real_sign, EFFECT_NONE},  [INTRINSIC_ENTIER] = {do_real_floor, EFFECT_FAULT},
        [INTRINSIC_SQRT] = {do_real_sqrt, EFFECT_FAULT}, [INTRINSIC_SIN] = {do_real_sin, EFFECT_NONE},
        [INTRINSIC_COS] = {do_real_cos, EFFECT_NONE},    [INTRINSIC_ARCTAN] = {do_real_arctan, EFFECT_NONE},
        [INTRINSIC_LN] = {do_real_ln, EFFECT_FAULT},     [INTRINSIC_EXP] = {do_real_exp, EFFECT_FAULT}};
    const CheckedExpr *actual = actual_as_value(translator, &call->named.arguments[0]);
    FormalSpec spec = builtin_spec(builtin, 0, 1);

    if (!type_is_arithmetic(known_type(translator, actual)))
        return NULL;

    const Term *operand = lower(translator, actual);
    if (call->named.arguments[0].expr == actual)
        operand = lower_counted(translator, operand, actual, spec.mode);
    if (spec.type != TYPE_ANY)
        operand = lower_converted(translator, operand, spec.type, &actual->point);
    if (!operand || (builtin->intrinsic == INTRINSIC_ENTIER && operand->type == TYPE_INTEGER))
        return operand;

    Term *term = operation(translator, call, forms[builtin->intrinsic].operation, builtin->result,
                           forms[builtin->intrinsic].effect, operand);
    /* These take long, so they count as large, and are not computed twice. */
    term->size += term->operation >= do_real_sqrt ? LARGEST_COPY / 3 : 0;
    return term;
}

static Type known_operation_type(const Translator *translator, const CheckedExpr *expr)
{
    Type right = known_type(translator, expr->operation.right);
    Type left = expr->kind == CHECKED_BINARY ? known_type(translator, expr->operation.left) : right;

    if (expr->kind == CHECKED_CONVERT || expr->operation.op == OP_PLUS)
        return right;
    if (!type_is_arithmetic(left) || !type_is_arithmetic(right))
        return TYPE_ANY;
    /* Such a power is real if no integer can hold it. */
    if (left == TYPE_INTEGER && right == TYPE_INTEGER)
        return expr->kind == CHECKED_BINARY && expr->operation.op == OP_POWER ? TYPE_ANY : TYPE_INTEGER;
    return expr->operation.op == OP_QUOTIENT ? TYPE_ANY : TYPE_REAL;
}

/* The type of an unspecified formal, and of what is computed from it, follows from the version. */
Type known_type(const Translator *translator, const CheckedExpr *expr)
{
    CheckedExprKind kind = expr->kind;

    if (expr->type != TYPE_ANY)
        return expr->type;
    if (kind == CHECKED_CONVERT || kind == CHECKED_UNARY || kind == CHECKED_BINARY)
        return known_operation_type(translator, expr);
    if (kind == CHECKED_CONDITIONAL) {
        Type then = known_type(translator, expr->conditional.then);

        return then == known_type(translator, expr->conditional.otherwise) ? then : TYPE_ANY;
    }
    if (kind != CHECKED_VARIABLE && kind != CHECKED_ELEMENT && kind != CHECKED_CALL)
        return TYPE_ANY;

    const Knowledge *known = formal_knowledge(translator->addressing.version, expr->named.use.symbol);
    Kind needed = kind == CHECKED_VARIABLE  ? KIND_SIMPLE
                  : kind == CHECKED_ELEMENT ? KIND_ARRAY
                                            : KIND_PROCEDURE;
    return known->kind == needed && type_is_simple(known->type) && known->type != TYPE_REFERENCE ? known->type
                                                                                                 : TYPE_ANY;
}

/* Whether the operands have types that suit the expression. The checker has not proved that for TYPE_ANY. */
static bool has_served_operands(const Translator *translator, const CheckedExpr *expr)
{
    const CheckedExpr *operand;

    for (size_t i = 0; (operand = expr_operand(expr, i)); i++) {
        Type type = known_type(translator, operand);

        if (!type_is_simple(type))
            return false;
        if (operand->type == TYPE_ANY &&
            !(expr->kind == CHECKED_CONVERT ? type_converts(type, expr->type) : type_is_arithmetic(type)))
            return false;
    }
    return true;
}

static Node *bridge_operand(Translator *translator, const CheckedExpr *expr, Effect *effect)
{
    /* The plain tree has no node for parentheses, so its faults quote what is inside them. */
    while (expr->kind == CHECKED_UNARY && expr->operation.op == OP_PLUS)
        expr = expr->operation.right;

    const Term *term = lower(translator, expr);
    Node *bridge =
        bridge_value(&translator->plain.maker, term->type, &expr->point, cover_value(translator, term));

    bridge->may_call = expr_may_call(expr);
    *effect = term->effect > *effect ? term->effect : *effect;
    return bridge;
}

/* A plain node makes an object or tests its class, but its operands are fast. */
static const Term *lower_with_class(Translator *translator, const CheckedExpr *expr)
{
    NodeMaker *maker = &translator->plain.maker;
    Effect effect = expr->kind == CHECKED_NEW ? EFFECT_ANY : EFFECT_FAULT;
    const Node *node;

    if (translator->addressing.use)
        return NULL;
    if (expr->kind == CHECKED_NEW) {
        NodeList actuals = {NEW_ARRAY(maker->arena, Node *, expr->named.argument_count),
                            expr->named.argument_count};

        for (size_t i = 0; i < actuals.count; i++)
            actuals.items[i] = bridge_operand(translator, expr->named.arguments[i].expr, &effect);
        node = node_generator(maker, &expr->point, expr->qualification, actuals);
    } else if (expr->kind == CHECKED_CONVERT) {
        node = node_narrow(maker, &expr->point, bridge_operand(translator, expr->operation.right, &effect),
                           expr->qualification);
    } else {
        node = node_class_test(maker, &expr->point, expr->test.kind,
                               bridge_operand(translator, expr->test.object, &effect), expr->test.wanted);
    }

    Term *term = term_copy(translator, term_plain(translator, expr->type, node));
    term->effect = effect;
    return term;
}

static const Term *lower_served(Translator *translator, const CheckedExpr *expr, Type type)
{
    if (expr->kind == CHECKED_CALL)
        return translate_function(translator, expr, type);
    if (expr->type != TYPE_ANY && !has_served_operands(translator, expr))
        return NULL;
    switch (expr->kind) {
    case CHECKED_CONSTANT:
        return term_constant(translator, type,
                             type == TYPE_REAL ? (Cell){.real = expr->real}
                                               : (Cell){.integer = expr->integer});
    case CHECKED_VARIABLE: return lower_variable(translator, expr, type);
    case CHECKED_ELEMENT: return lower_element(translator, expr, type);
    case CHECKED_NEW: return lower_with_class(translator, expr);
    case CHECKED_CLASS_TEST:
        return expr->test.kind == TEST_OBJECT
                   ? on_object(translator, do_check_object, type, expr->test.object)
                   : lower_with_class(translator, expr);
    case CHECKED_CONVERT:
        if (type == TYPE_REFERENCE)
            return lower_with_class(translator, expr);
        return lower_converted(translator, lower(translator, expr->operation.right), type, &expr->point);
    case CHECKED_UNARY: return lower_unary(translator, expr);
    case CHECKED_BINARY: return lower_binary(translator, expr);
    case CHECKED_UNTIL_TEST: return lower_until_test(translator, expr);
    case CHECKED_CONDITIONAL: {
        const Term *condition = lower(translator, expr->conditional.condition);
        const Term *then = lower(translator, expr->conditional.then);

        return term_choice(translator, condition, then, lower(translator, expr->conditional.otherwise));
    }
    default: return NULL; /* every other kind is left to the plain tree */
    }
}

const Term *lower(Translator *translator, const CheckedExpr *expr)
{
    Type type = known_type(translator, expr);

    if (translator->addressing.use && translator->inline_room-- <= 0)
        return NULL;

    const Term *term = lower_served(translator, expr, type);
    if (!term)
        return translator->addressing.use
                   ? NULL
                   : term_plain(translator, type, build_expr(&translator->plain, expr));
    if (!term->is_variable || expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_ELEMENT)
        return term;

    Term *value = term_copy(translator, term);
    value->is_variable = false;
    return value;
}
