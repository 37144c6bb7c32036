/* Operations on one number: conversions, squares and the standard functions. */
#include "eval/fuse/shapes.h"

ALWAYS_INLINE int64_t integer_square(const Node *node, Cell *sp, int64_t x)
{
    int64_t square;

    return __builtin_mul_overflow(x, x, &square) ? integer_power(node, sp, x, 2) : square;
}

#define OF_REAL(function) real_function(&node->origin, sp, INTRINSIC_##function, x)

/* X(name, operand type, result type, the result for x) */
#define FUNCTIONS(X)                                                 \
    X(WIDEN, integer, real, (double)x)                               \
    X(NARROW, real, integer, real_round(&node->origin, sp, x))       \
    X(INTEGER_SQUARE, integer, integer, integer_square(node, sp, x)) \
    X(REAL_SQUARE, real, real, (x * x))                              \
    X(IABS, integer, integer, integer_abs(node, sp, x))              \
    X(SIGN, real, integer, real_sign(x))                             \
    X(ENTIER, real, integer, real_floor(&node->origin, sp, x))       \
    X(ABS, real, real, OF_REAL(ABS))                                 \
    X(SQRT, real, real, OF_REAL(SQRT))                               \
    X(SIN, real, real, OF_REAL(SIN))                                 \
    X(COS, real, real, OF_REAL(COS))                                 \
    X(ARCTAN, real, real, OF_REAL(ARCTAN))                           \
    X(LN, real, real, OF_REAL(LN))                                   \
    X(EXP, real, real, OF_REAL(EXP))

#define EVALUATOR(S, name, operand, result, expression)                   \
    static result##_number name##_##S(const Node *node, Cell *sp)         \
    {                                                                     \
        operand##_number x = fetch_##operand(&node->left, SHAPE_##S, sp); \
        return expression;                                                \
    }
#define FORM(S, name, result) [SHAPE_##S][SHAPE_NODE] = {.result = name##_##S},
#define DEFINE(name, operand, result, expression)            \
    EACH_SHAPE(EVALUATOR, name, operand, result, expression) \
    static const Forms name##_forms = {EACH_SHAPE(FORM, name, result)};

FUNCTIONS(DEFINE)

static void take_form(Fuser *fuser, Node *node, const Forms forms)
{
    node->as = best_form(forms, shape_operand(fuser, &node->left), SHAPE_NODE);
}

void fuse_conversion(Fuser *fuser, Node *node)
{
    take_form(fuser, node, node->type == TYPE_REAL ? WIDEN_forms : NARROW_forms);
}

void fuse_square(Fuser *fuser, Node *node)
{
    const Node *exponent = node->right.node;

    if (exponent->kind != NODE_CONSTANT || exponent->type != TYPE_INTEGER || exponent->constant.integer != 2)
        return;
    take_form(fuser, node, node->type == TYPE_REAL ? REAL_SQUARE_forms : INTEGER_SQUARE_forms);
}

void fuse_intrinsic(Fuser *fuser, Node *node)
{
    static const Forms *const forms[] = {
        [INTRINSIC_ABS] = &ABS_forms,   [INTRINSIC_IABS] = &IABS_forms,
        [INTRINSIC_SIGN] = &SIGN_forms, [INTRINSIC_ENTIER] = &ENTIER_forms,
        [INTRINSIC_SQRT] = &SQRT_forms, [INTRINSIC_SIN] = &SIN_forms,
        [INTRINSIC_COS] = &COS_forms,   [INTRINSIC_ARCTAN] = &ARCTAN_forms,
        [INTRINSIC_LN] = &LN_forms,     [INTRINSIC_EXP] = &EXP_forms,
    };
    Intrinsic function = node->call->builtin->intrinsic;

    if (!function || node->type == TYPE_NONE ||
        node->call->actuals[0]->value_type != (function == INTRINSIC_IABS ? TYPE_INTEGER : TYPE_REAL))
        return;
    node->left.node = node->call->actuals[0]->value;
    take_form(fuser, node, *forms[function]);
}
