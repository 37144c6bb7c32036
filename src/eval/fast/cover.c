/* Terms become nodes. Each node takes in as much of its term as the shapes allow. */
#include "eval/fast/translator.h"

Fast *fast_new_call(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
                    const Fast *next, size_t moves)
{
    Fast *node = arena_allocate(translator->arena, 1, sizeof(Fast) + moves * sizeof(Move));

    node->run = form;
    node->next = next;
    node->origin = (EventOrigin){translator->machine, point, NULL};
    node->top = point->scope->block->top;
    node->skip = translator->skip;
    fast_may_follow(node, next);
    if (translator->version->formals && translator->spare_nodes)
        translator->spare_nodes--;
    if (translator->listing)
        text_format(translator->listing, "  %s\n", name);
    return node;
}

Fast *fast_new(Translator *translator, Form *form, const char *name, const ProgramPoint *point,
               const Fast *next)
{
    return fast_new_call(translator, form, name, point, next, 0);
}

void fast_may_follow(Fast *node, const Fast *successor)
{
    if (successor && successor->chain >= node->chain)
        node->chain = successor->chain + 1;
}

static bool is_small_constant(const Term *term)
{
    return term->is_constant && term->constant.integer >= -INT32_MAX && term->constant.integer <= INT32_MAX;
}

bool match_shifted(const Term *term, Move *move)
{
    const Term *left = term->operands[0], *right = term->operands[1];
    bool adds = term->kind == TERM_OPERATION && term->operation == do_integer_add;
    bool subtracts = term->kind == TERM_OPERATION && term->operation == do_integer_subtract;

    *move = (Move){.place = term->place, .source = term->source};
    if (adds && left->is_constant) {
        left = right;
        right = term->operands[0];
    }
    if ((!adds && !subtracts) || left->kind != TERM_PLACE || !is_small_constant(right))
        return term->kind == TERM_PLACE;
    move->place = left->place;
    move->shift = (int32_t)(adds ? right->constant.integer : -right->constant.integer);
    return true;
}

Move cover_move(Translator *translator, const Term *term)
{
    Move move;

    if (!match_shifted(term, &move))
        move = (Move){.node = cover_value(translator, term), .is_real = term->type == TYPE_REAL};
    return move;
}

/* The shape that the term has. Unless that is node_shape, this also fills the operand. */
static Shape match_shape(const Term *term, FastOperand *operand)
{
    *operand = (FastOperand){.place = term->place, .source = term->source};
    if (term->kind == TERM_PLACE)
        return place_shape;
    if (term->kind == TERM_OPERATION && term->count == 2 && term->operands[0]->kind == TERM_PLACE &&
        term->operands[1]->kind == TERM_PLACE) {
        Operation op = term->operation;

        operand->parts[0] = term->operands[0]->place;
        operand->parts[1] = term->operands[1]->place;
        operand->subtracts = op == do_integer_subtract || op == do_real_subtract;
        if (operand->subtracts || op == do_integer_add || op == do_real_add)
            return sum_shape;
        return op == do_integer_multiply || op == do_real_multiply ? product_shape : node_shape;
    }
    if (term->kind != TERM_ELEMENT || term->route != DOPE_IS_THERE || term->rank != term->count ||
        term->count > 2)
        return node_shape;
    for (size_t i = 0; i < term->count; i++) {
        Move subscript;

        if (!match_shifted(term->operands[i], &subscript))
            return node_shape;
        operand->parts[i] = subscript.place;
        operand->shifts[i] = subscript.shift;
    }
    return term->count == 1 ? vector_shape : matrix_shape;
}

/* Where a value goes, and the statement after that. */
typedef struct {
    Shape shape;
    FastOperand operand;
    const Fast *next;
} Destination;

static const char *form_name(Translator *translator, const Term *term, const Shape *shapes, Shape destination)
{
#define OPERATION_TEXT(name, operand, result) #name,
    static const char *const operations[] = {ALL_OPERATIONS(OPERATION_TEXT)};
    static const char *const names[] = {"place",   "node", "vector", "matrix",
                                        "product", "sum",  "result", "address"};

    if (!translator->listing)
        return NULL;
    return arena_format(translator->arena, "%s(%s%s%s) -> %s", operations[term->operation], names[shapes[0]],
                        term->count > 1 ? ", " : "", term->count > 1 ? names[shapes[1]] : "",
                        term->kind == TERM_RELATION ? "branch" : names[destination]);
}

static Fast *node_for(Translator *translator, Form *form, const char *name, const Term *term,
                      const Fast *next)
{
    Fast *node = fast_new(translator, form, name, term->point, next);

    node->origin.symbol = term->symbol;
    node->source = term->replays ? term->source : NULL;
    node->operation = (int32_t)term->operation;
    node->place = term->place;
    node->route = term->route;
    node->offset = term->offset;
    if (term->kind == TERM_OPERATION &&
        (term->operation == do_integer_quotient || term->operation == do_integer_remainder))
        node->reciprocal = reciprocal_of(term->operands[1]);
    return node;
}

/* NULL if the operation has no form with this destination. */
static Fast *cover_form(Translator *translator, const Term *term, const Destination *to)
{
    bool is_rare = operation_form(term->operation, place_shape, place_shape, place_shape) == NULL &&
                   term->kind == TERM_OPERATION;
    Shape shapes[2] = {is_rare ? node_shape : place_shape, is_rare ? node_shape : place_shape};
    FastOperand operands[2] = {0};

    if (!operation_form(term->operation, shapes[0], shapes[1], to->shape))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(operands) && i < term->count; i++) {
        if (!is_rare)
            shapes[i] = match_shape(term->operands[i], &operands[i]);
        if (shapes[i] == node_shape)
            operands[i].node = cover_value(translator, term->operands[i]);
    }

    Fast *node = node_for(translator, operation_form(term->operation, shapes[0], shapes[1], to->shape),
                          form_name(translator, term, shapes, to->shape), term, to->next);
    node->left = operands[0];
    node->right = operands[1];
    node->target = to->operand;
    return node;
}

static const Fast *cover_element(Translator *translator, const Term *term, const Destination *to)
{
    if (term->count <= 2) {
        Term element = *term;

        element.operation = term->count == 1 ? do_element_1 : do_element_2;
        return cover_form(translator, &element, to);
    }
    if (to->next)
        return NULL;

    Move *subscripts = NEW_ARRAY(translator->arena, Move, term->count);
    for (size_t i = 0; i < term->count; i++)
        subscripts[i] = cover_move(translator, term->operands[i]);

    Fast *node = node_for(translator, element_n, "element_n", term, NULL);
    node->subscripts.items = subscripts;
    node->subscripts.count = term->count;
    node->type = to->shape == address_shape ? TYPE_NONE : term->type;
    return node;
}

static const Fast *cover_copy(Translator *translator, const Term *term, const Destination *to)
{
    static const Operation copies[2][2] = {{do_integer_copy, do_real_copy},
                                           {do_integer_relay, do_real_relay}};
    Term copy = {.kind = TERM_OPERATION,
                 .operation = copies[to->shape != result_shape && !to->next][term->type == TYPE_REAL],
                 .count = 1,
                 .operands = {term},
                 .point = translator->point};

    return cover_form(translator, &copy, to);
}

static const Fast *cover(Translator *translator, const Term *term, const Destination *to)
{
    const Fast *node = NULL;
    FastOperand unused;
    Term idiom;

    /* Each arm stores its own value. An element must be found before the condition, so it cannot do that. */
    if (to->shape == result_shape || to->shape == place_shape) {
        if (term->kind == TERM_CHOICE)
            return cover_branch(translator, term->operands[0], cover(translator, term->operands[1], to),
                                cover(translator, term->operands[2], to));
        if (term->kind == TERM_RELATION)
            return cover_branch(
                translator, term,
                cover(translator, term_constant(translator, TYPE_BOOLEAN, (Cell){.integer = 1}), to),
                cover(translator, term_constant(translator, TYPE_BOOLEAN, (Cell){0}), to));
    }
    if (term->kind == TERM_NODE && to->shape == result_shape)
        return term->node;
    if (term->kind == TERM_OPERATION)
        node = cover_form(translator, match_idiom(term, &idiom) ? &idiom : term, to);
    else if (term->kind == TERM_ELEMENT && match_shape(term, &unused) == node_shape)
        node = cover_element(translator, term, to);
    return node ? node : cover_copy(translator, term, to);
}

const Fast *cover_value(Translator *translator, const Term *term)
{
    return cover(translator, term, &(Destination){.shape = result_shape});
}

const Fast *cover_address(Translator *translator, const Term *variable)
{
    if (variable->kind == TERM_ELEMENT)
        return cover_element(translator, variable, &(Destination){.shape = address_shape});
    if (variable->kind == TERM_OPERATION)
        return cover_form(translator, variable, &(Destination){.shape = address_shape});
    if (variable->kind == TERM_NODE)
        return variable->node;
    return node_for(translator, place_address, "place_address", variable, NULL);
}

const Fast *cover_store(Translator *translator, const Term *variable, const Term *value, const Fast *next)
{
    Destination to = {.next = next};

    to.shape = match_shape(variable, &to.operand);
    if (to.shape == node_shape)
        to.operand.node = cover_address(translator, variable);
    return next ? cover(translator, value, &to) : cover_copy(translator, value, &to);
}

/* Evaluates the term only for its faults and its side effects. That needs no branch, which would be hard for
 * the processor to predict. */
const Fast *cover_effects(Translator *translator, const Term *term, const Fast *next)
{
    if (term->effect == EFFECT_NONE)
        return next;
    if (term->kind == TERM_RELATION)
        return cover_effects(translator, term->operands[0],
                             cover_effects(translator, term->operands[1], next));
    return cover_store(translator,
                       term_place(translator, term->type, place_at(translator->display, translator->sink)),
                       term, next);
}

const Fast *cover_branch(Translator *translator, const Term *condition, const Fast *then,
                         const Fast *otherwise)
{
    if (condition->is_constant || (then == otherwise && condition->effect == EFFECT_NONE))
        return condition->constant.integer ? then : otherwise;
    if (condition->kind == TERM_CHOICE)
        return cover_branch(translator, condition->operands[0],
                            cover_branch(translator, condition->operands[1], then, otherwise),
                            cover_branch(translator, condition->operands[2], then, otherwise));
    if (then == otherwise && translator->sink)
        return cover_effects(translator, condition, then);

    Term test = {.kind = TERM_RELATION,
                 .operation = do_integer_equal,
                 .is_negated = true,
                 .count = 2,
                 .operands = {condition, term_constant(translator, TYPE_BOOLEAN, (Cell){0})},
                 .point = translator->point};
    if (condition->kind == TERM_RELATION)
        test = *condition;

    Fast *node = cover_form(translator, &test, &(Destination){.next = test.is_negated ? otherwise : then});
    node->otherwise = test.is_negated ? then : otherwise;
    fast_may_follow(node, node->otherwise);
    return node;
}
