/* Terms become nodes: values, stores and branches. */
#include "eval/fast/cover.h"

static const Fast *cover_load(Translator *translator, const Term *term, Destination to)
{
    return cover_node(
        translator,
        (Application){term->type == TYPE_REAL ? do_real_load : do_integer_load, term, .right = term}, to);
}

/* Terms whose nodes have no destination */

static const Fast *cover_element(Translator *translator, const Term *term, bool gives_address,
                                 const Fast *next)
{
    Move *subscripts = NEW_ARRAY(translator->arena, Move, term->count);

    for (size_t i = 0; i < term->count; i++)
        subscripts[i] = cover_move(translator, term->operands[i]);

    Fast *node = node_before(translator, element_form(term->count), "element", term->point, next);
    node->origin.symbol = term->symbol;
    node->element.place = term->place;
    node->element.route = term->route;
    node->element.offset = term->offset;
    node->element.subscripts = subscripts;
    node->element.rank = term->count;
    node->element.gives_address = gives_address;
    return node;
}

static const Fast *cover_formal(Translator *translator, const Term *term, bool gives_address,
                                const Fast *next)
{
    const Fast *otherwise =
        gives_address ? NULL
                      : plain_value_before(translator, build_expr(&translator->plain, term->source), next);
    Fast *node = node_before(translator, gives_address ? force_address : force_value,
                             gives_address ? "force address" : "force", term->point, next);

    node->origin.symbol = term->source->named.use.symbol;
    symbol_place(translator, node->origin.symbol, &node->formal.place);
    node->formal.type = term->type;
    node->formal.otherwise = otherwise;
    return node;
}

static const Fast *cover_literal(Translator *translator, const Term *term, const Fast *next)
{
    Fast *node = node_before(translator, give_literal, "literal", term->point, next);

    node->detail = term->detail;
    return node;
}

/* The successor of such a node, which takes the value to its destination. */
static const Fast *delivery(Translator *translator, const Term *term, Destination to)
{
    if (to.kind == onward_destination)
        return to.next;
    return cover_load(translator, term_new(translator, TERM_ACCUMULATOR, term->type, NULL), to);
}

/* Any term */

static const Fast *cover_operation(Translator *translator, const Term *term, Destination to)
{
    const Term *last = term->operands[term->count - 1];

    if (term->operation == do_address && last->kind == TERM_FORMAL)
        return cover_formal(translator, last, true, delivery(translator, term, to));
    if (term->operation == do_address && unfed_shape(last) == accumulator_shape)
        return cover_element(translator, last, true, delivery(translator, term, to));
    return cover_node(
        translator,
        (Application){term->operation, term, term->count > 1 ? term->operands[0] : NULL, .right = last}, to);
}

static const Fast *cover_check(Translator *translator, const Term *check, Destination to)
{
    if (to.check)
        return cover_load(translator, check, to);
    if (to.kind == onward_destination)
        to.place = reserved_place(translator, SINK);
    to.kind = checked_destination;
    to.check = check;
    to.check_replays = is_replayed(translator);
    return cover_to(translator, check->operands[0], to);
}

static const Fast *cover_entered(Translator *translator, const Term *term, Destination to)
{
    const Term *const *operands = term->operands;

    switch (term->kind) {
    case TERM_ELEMENT:
        if (unfed_shape(term) == accumulator_shape)
            return cover_element(translator, term, false, delivery(translator, term, to));
        return cover_load(translator, term, to);
    case TERM_PLACE:
    case TERM_ITEM:
    case TERM_ATTRIBUTE:
    case TERM_POINTED:
    case TERM_INDIRECT: return cover_load(translator, term, to);
    case TERM_OPERATION: return cover_operation(translator, term, to);
    case TERM_CHECK: return cover_check(translator, term, to);
    case TERM_RELATION:
        return cover_branch(translator, term, cover_to(translator, term_truth(translator, true), to),
                            cover_to(translator, term_truth(translator, false), to));
    case TERM_CHOICE:
        return cover_branch(translator, operands[0], cover_to(translator, operands[1], to),
                            cover_to(translator, operands[2], to));
    case TERM_REGION: return cover_to(translator, operands[0], to);
    case TERM_COUNTED:
        return node_before(translator, spend_thunk, "count thunk", term->point,
                           cover_to(translator, operands[0], to));
    case TERM_ACCESS:
        return to.kind == stored_destination
                   ? cover_access(translator, term, to.place, to.next)
                   : cover_access(translator, term, reserved_place(translator, SINK),
                                  delivery(translator, term, to));
    case TERM_STEPS: return cover_steps(translator, term, cover_to(translator, operands[0], to));
    case TERM_ACCUMULATOR: return delivery(translator, term, to);
    case TERM_LITERAL: return cover_literal(translator, term, delivery(translator, term, to));
    case TERM_FORMAL: return cover_formal(translator, term, false, delivery(translator, term, to));
    case TERM_CALL: return cover_call(translator, term->source, term->type, delivery(translator, term, to));
    case TERM_PLAIN:
        return plain_value_before(translator, build_expr(&translator->mixed, term->source),
                                  delivery(translator, term, to));
    }
    __builtin_unreachable();
}

const Fast *cover_to(Translator *translator, const Term *term, Destination to)
{
    Replay outer = enter(translator, term);
    const Fast *first = cover_entered(translator, term, to);

    translator->replay = outer;
    return first;
}

const Fast *cover(Translator *translator, const Term *term, const Fast *next)
{
    return cover_to(translator, term, (Destination){.next = next});
}

const Fast *cover_alone(Translator *translator, const Term *term)
{
    return with_driver(translator, term->point, cover(translator, term, NULL));
}

Move cover_move(Translator *translator, const Term *term)
{
    Move move;

    return term_is_shifted(term, &move) ? move : (Move){.node = cover_alone(translator, term)};
}

const Fast *cover_store(Translator *translator, const Term *variable, const Term *value, const Fast *next)
{
    if (variable->kind == TERM_PLACE)
        return cover_to(translator, value, (Destination){next, stored_destination, .place = variable->place});
    if (unfed_shape(variable) == accumulator_shape)
        variable = term_indirect(translator, variable->type, term_address(translator, variable));
    return cover_node(translator,
                      (Application){value->type == TYPE_REAL ? do_real_store : do_integer_store, variable,
                                    value, .right = variable},
                      (Destination){.next = next});
}

/* No store may come before a variable is found. So all but one wait as addresses. */
const Fast *cover_stores(Translator *translator, const Term *const *variables, size_t count,
                         const Term *value, const Fast *next)
{
    Pending spilled[MOST_LEFT_PARTS];
    Inputs inputs = {.spilled = spilled};
    const Term *stored = term_new(translator, TERM_ACCUMULATOR, value->type, NULL);
    size_t first = 0;

    for (size_t i = 0; i < count; i++)
        first = variables[i]->kind == TERM_PLACE ? first : i;
    for (size_t i = 0; i < count; i++) {
        const Term *variable = variables[i];

        if (i != first && variable->kind != TERM_PLACE) {
            Place address = as_place(translator, &inputs, term_address(translator, variable));

            variable =
                term_indirect(translator, variable->type, term_place(translator, TYPE_INTEGER, address));
        }
        next = i == first ? next : cover_store(translator, variable, stored, next);
    }
    return cover_inputs(translator, &inputs, cover_store(translator, variables[first], value, next));
}

/* A relation then needs no branch, which would be hard for the processor to predict. */
const Fast *cover_effects(Translator *translator, const Term *term, const Fast *next)
{
    if (term->effect == EFFECT_NONE)
        return next;
    if (term->kind == TERM_STEPS)
        return cover_steps(translator, term, cover_effects(translator, term->operands[0], next));
    if (term->kind != TERM_RELATION)
        return cover(translator, term, next);
    return cover_effects(translator, term->operands[0], cover_effects(translator, term->operands[1], next));
}

static bool is_zero(const Term *term)
{
    return term->is_constant && term->type != TYPE_REAL && !term->detail.literal.integer;
}

static const Fast *cover_relation(Translator *translator, const Term *term, const Fast *then,
                                  const Fast *otherwise)
{
    static const struct {
        Operation integer, real;
        bool negates_integer;
    } forms[] = {[OP_LESS] = {do_integer_less, do_real_less, false},
                 [OP_NOT_GREATER] = {do_integer_greater, do_real_not_greater, true},
                 [OP_EQUAL] = {do_integer_equal, do_real_equal, false},
                 [OP_NOT_LESS] = {do_integer_less, do_real_not_less, true},
                 [OP_GREATER] = {do_integer_greater, do_real_greater, false},
                 [OP_NOT_EQUAL] = {do_integer_equal, do_real_equal, true}};
    const Term *left = term->operands[0], *right = term->operands[1];
    Operator op = term->relation;
    bool is_negated = left->type == TYPE_REAL ? op == OP_NOT_EQUAL : forms[op].negates_integer;

    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && is_zero(right))
        return op == OP_EQUAL ? cover_branch(translator, left, otherwise, then)
                              : cover_branch(translator, left, then, otherwise);
    return cover_node(
        translator,
        (Application){term->operation           ? term->operation
                      : left->type == TYPE_REAL ? forms[op].real
                                                : forms[op].integer,
                      term, left, .right = right},
        (Destination){is_negated ? otherwise : then, .otherwise = is_negated ? then : otherwise});
}

/* Any integer but 0 is true. */
const Fast *cover_branch(Translator *translator, const Term *condition, const Fast *then,
                         const Fast *otherwise)
{
    if (condition->is_constant)
        return condition->detail.literal.integer ? then : otherwise;

    Replay outer = enter(translator, condition);
    const Fast *first;
    if (condition->kind == TERM_CHOICE)
        first = cover_branch(translator, condition->operands[0],
                             cover_branch(translator, condition->operands[1], then, otherwise),
                             cover_branch(translator, condition->operands[2], then, otherwise));
    else if (condition->kind == TERM_STEPS)
        first = cover_steps(translator, condition,
                            cover_branch(translator, condition->operands[0], then, otherwise));
    else if (then == otherwise)
        first = cover_effects(translator, condition, then);
    else if (condition->kind == TERM_RELATION)
        first = cover_relation(translator, condition, then, otherwise);
    else
        first = cover_node(translator, (Application){do_test, condition, .right = condition},
                           (Destination){then, .otherwise = otherwise});
    translator->replay = outer;
    return first;
}

const Fast *cover_choice(Translator *translator, const Term *index, Choices choices, const Fast *otherwise)
{
    return cover_node(translator, (Application){do_choose, index, .right = index},
                      (Destination){otherwise, .choices = &choices});
}
