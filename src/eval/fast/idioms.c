/* Some small trees of terms are so common that one operation stands for each. */
#include "eval/fast/translator.h"

static bool is_operation(const Term *term, Operation operation)
{
    return term->kind == TERM_OPERATION && term->operation == operation;
}

/* Whether both give the same value, if nothing is assigned between them. */
static bool are_equal(const Term *a, const Term *b)
{
    if (a->kind != b->kind || a->kind == TERM_NODE || a->operation != b->operation || a->place != b->place ||
        a->route != b->route || a->offset != b->offset || a->is_negated != b->is_negated ||
        a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++) {
        if (!are_equal(a->operands[i], b->operands[i]))
            return false;
    }
    return true;
}

/* ALGOL has no operator for the remainder, so programs write a - a ÷ b × b, or a - b × (a ÷ b). */
static bool match_remainder(const Term *term, Term *idiom)
{
    if (!is_operation(term, do_integer_subtract) || !is_operation(term->operands[1], do_integer_multiply) ||
        term->effect == EFFECT_ANY)
        return false;
    for (size_t side = 0; side < 2; side++) {
        const Term *quotient = term->operands[1]->operands[side],
                   *divisor = term->operands[1]->operands[!side];

        if (is_operation(quotient, do_integer_quotient) &&
            are_equal(quotient->operands[0], term->operands[0]) &&
            are_equal(quotient->operands[1], divisor)) {
            *idiom = *term;
            idiom->operation = do_integer_remainder;
            idiom->operands[1] = side ? divisor : quotient->operands[1];
            idiom->replays = true;
            return true;
        }
    }
    return false;
}

/* s + x × y, s - x × y and x × y + s, where s is a place. The form reads s last. */
static bool match_accumulation(const Term *term, Term *idiom)
{
    bool adds = is_operation(term, do_real_add);

    for (size_t side = 0; side < (adds ? 2 : is_operation(term, do_real_subtract)); side++) {
        const Term *sum = term->operands[side], *product = term->operands[!side];

        if (sum->kind == TERM_PLACE && is_operation(product, do_real_multiply) && product->size > 3 &&
            (side || sum->is_constant || product->effect != EFFECT_ANY)) {
            *idiom = *product;
            idiom->operation = adds ? do_real_add_product : do_real_subtract_product;
            idiom->place = sum->place;
            return true;
        }
    }
    return false;
}

bool match_idiom(const Term *term, Term *idiom)
{
    return match_remainder(term, idiom) || match_accumulation(term, idiom);
}

/* Granlund and Montgomery (1994) show that this factor is exact for every number of 31 bits. */
Reciprocal reciprocal_of(const Term *divisor)
{
    int64_t value = divisor->constant.integer;
    uint32_t shift = 31;

    if (!divisor->is_constant || value < 1 || value > INT32_MAX)
        return (Reciprocal){0};
    while (INT64_C(1) << (shift - 31) < value)
        shift++;
    return (Reciprocal){(UINT64_C(1) << shift) / (uint64_t)value + 1, UINT32_C(1) << 31, shift};
}
