#include "eval/fast/translator.h"

Term *term_new(Translator *translator, TermKind kind, Type type, const CheckedExpr *expr)
{
    if (translator->terms_used == translator->terms.count)
        PUSH(translator->arena, translator->terms, NEW(translator->arena, Term));

    Term *term = translator->terms.items[translator->terms_used++];
    const CheckedExpr *use = translator->addressing.use;
    *term = (Term){.kind = kind,
                   .type = type,
                   .size = 1,
                   .point = expr ? &expr->point : translator->point,
                   .source = use ? use : expr};
    return term;
}

Term *term_copy(Translator *translator, const Term *original)
{
    Term *term = original ? term_new(translator, original->kind, original->type, NULL) : NULL;

    if (term)
        *term = *original;
    return term;
}

Term *with_operand(Term *term, const Term *operand)
{
    if (!term || !operand)
        return NULL;
    term->operands[term->count++] = operand;
    term->size += operand->size;
    term->height = operand->height >= term->height ? operand->height + 1 : term->height;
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

const Term *term_constant(Translator *translator, Type type, Cell value)
{
    int32_t *offset = &translator->constants[(uint64_t)value.integer % CACHED_CONSTANTS];

    if (!*offset || translator->machine->base[*offset].integer != value.integer)
        *offset = machine_constant(translator->machine, value);

    Term *term = term_new(translator, *offset ? TERM_PLACE : TERM_LITERAL, type, NULL);
    term->place = place_at(translator->display, *offset);
    term->is_constant = true;
    term->detail.literal = value;
    return term;
}

const Term *term_integer(Translator *translator, int64_t value)
{
    return term_constant(translator, TYPE_INTEGER, (Cell){.integer = value});
}

const Term *term_truth(Translator *translator, bool value)
{
    return term_constant(translator, TYPE_BOOLEAN, (Cell){.integer = value});
}

Term *term_operation(Translator *translator, const CheckedExpr *expr, Operation operation, Type type,
                     Effect effect, const Term *operand)
{
    Term *term = term_new(translator, TERM_OPERATION, type, expr);

    term->operation = operation;
    term->effect = effect;
    return with_operand(term, operand);
}

const Term *term_relation(Translator *translator, const CheckedExpr *expr, Operator op, const Term *left,
                          const Term *right)
{
    Term *term = term_new(translator, TERM_RELATION, TYPE_BOOLEAN, expr);

    term->relation = op;
    return with_operand(with_operand(term, left), right);
}

const Term *term_choice(Translator *translator, const Term *condition, const Term *then,
                        const Term *otherwise)
{
    Term *term = then ? term_new(translator, TERM_CHOICE, then->type, NULL) : NULL;

    return with_operand(with_operand(with_operand(term, condition), then), otherwise);
}

const Term *term_converted(Translator *translator, const Term *term, Type type, const ProgramPoint *point)
{
    if (!term || term->type == type)
        return term;
    if (term->is_constant && type == TYPE_REAL)
        return term_constant(translator, type, (Cell){.real = (double)term->detail.literal.integer});

    Term *converted = type == TYPE_REAL
                          ? term_operation(translator, NULL, do_widen, type, EFFECT_NONE, term)
                          : term_operation(translator, NULL, do_real_round, type, EFFECT_FAULT, term);
    converted->point = point;
    return converted;
}

const Term *term_address(Translator *translator, const Term *variable)
{
    if (variable && variable->kind == TERM_INDIRECT && term_is(variable->operands[0], do_address) &&
        !variable->offset && !variable->marked)
        return variable->operands[0];

    Term *term = term_operation(translator, NULL, do_address, TYPE_AGGREGATE, EFFECT_NONE, variable);
    if (term) {
        term->source = variable->source;
        term->point = variable->point;
    }
    return term;
}

Term *term_indirect(Translator *translator, Type type, const Term *address)
{
    Term *term = with_operand(term_new(translator, TERM_INDIRECT, type, NULL), address);

    if (term) {
        term->source = address->source;
        term->is_variable = true;
    }
    return term;
}

const Term *term_unmarked(Translator *translator, const Term *term)
{
    if (!term || !term->marked)
        return term;

    Term *unmarked = term_copy(translator, term);
    unmarked->marked = NULL;
    if (term->kind == TERM_PLACE)
        unmarked->effect = EFFECT_NONE;
    return unmarked;
}

const Term *term_impure(Translator *translator, TermKind kind, const Term *operand)
{
    Term *term = operand ? with_operand(term_new(translator, kind, operand->type, NULL), operand) : NULL;

    if (term) {
        term->effect = EFFECT_ANY;
        term->point = operand->point;
    }
    return term;
}

const Term *term_opaque(Translator *translator, TermKind kind, Type type, const CheckedExpr *expr)
{
    Term *term = translator->addressing.use ? NULL : term_new(translator, kind, type, expr);

    if (term)
        term->effect = EFFECT_ANY;
    return term;
}

static bool has_equal_operands(const Term *a, const Term *b)
{
    for (size_t i = 0; i < a->count; i++) {
        if (!terms_are_equal(a->operands[i], b->operands[i]))
            return false;
    }
    return true;
}

bool terms_are_equal(const Term *a, const Term *b)
{
    return a->kind == b->kind && term_is_pure(a) && a->operation == b->operation &&
           a->relation == b->relation && a->place == b->place && a->route == b->route &&
           a->offset == b->offset && a->detail.literal.integer == b->detail.literal.integer &&
           a->arrays[0] == b->arrays[0] && a->arrays[1] == b->arrays[1] && a->bounds.low == b->bounds.low &&
           a->bounds.high == b->bounds.high && a->count == b->count && has_equal_operands(a, b);
}

static bool is_small_constant(const Term *term)
{
    return term->is_constant && term->detail.literal.integer >= -INT32_MAX &&
           term->detail.literal.integer <= INT32_MAX;
}

bool term_is_shifted(const Term *term, Move *move)
{
    const Term *left = term->operands[0], *right = term->operands[1];
    bool adds = term_is(term, do_integer_add);

    *move = (Move){.place = term->place, .source = term->source};
    if (adds && left->is_constant) {
        left = right;
        right = term->operands[0];
    }
    if ((!adds && !term_is(term, do_integer_subtract)) || !term_is_place(left) || !is_small_constant(right))
        return term_is_place(term);
    move->place = left->place;
    move->shift = (int32_t)(adds ? right->detail.literal.integer : -right->detail.literal.integer);
    return true;
}
