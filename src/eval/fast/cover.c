/* Terms become nodes. Each node takes in as much of its term as the shapes allow.
 *
 * What does not fit into a shape is computed first. One such value can wait in the accumulator, and the others
 * wait in scratch cells. So `x := (a + b + c) * v[i + j]` becomes
 *
 *     [scratch := i + j] --> [c + (a + b)] --accumulator--> [x := accumulator * v[scratch]]
 *
 * All code shares the scratch cells. So nothing waits there while a procedure or a thunk runs. */
#include <assert.h>

#include "eval/fast/translator.h"

#define OPERATION_TABLE(name, ...) &name##_forms,
#define OPERATION_TEXT(name, ...) #name,

static Form *form_of(Operation operation, Shape left, Shape right, DestinationKind destination)
{
    static FormTable *const tables[] = {ALL_OPERATIONS(OPERATION_TABLE)};

    return (*tables[operation])[left][right][destination];
}

/* Where a value goes, and the successor after that. */
typedef struct {
    const Fast *next;
    DestinationKind kind;
    Place place;
    const Term *check;
    bool check_replays;
    /* The other successors, if the node is a branch. */
    const Fast *otherwise;
    const Choices *choices;
} Destination;

static const Fast *cover_to(Translator *translator, const Term *term, Destination to);

/* Replays */

static bool is_replayed(const Translator *translator)
{
    return translator->replay.expr || translator->replay.assignment;
}

/* Returns what to put back when the term is covered. */
static Replay enter(Translator *translator, const Term *term)
{
    Replay outer = translator->replay;

    if (!is_replayed(translator) && term_is_pure(term))
        translator->replay.expr = term->source;
    return outer;
}

/* Inputs: the terms that are computed before a node */

typedef struct {
    const Term *term;
    Replay replay;
} Input;

typedef struct {
    Input *spilled; /* they go to scratch cells, in this order */
    int32_t count;
    Input accumulated; /* it comes last */
} Inputs;

static Place reserved_place(const Translator *translator, int32_t index)
{
    const Machine *machine = translator->machine;

    assert(index < RESERVED_CONSTANTS);
    return place_at(translator->display, (int32_t)machine_address(machine, machine->constants + index));
}

static Place scratch_place(const Translator *translator, int32_t index)
{
    return reserved_place(translator, FIRST_SCRATCH + index);
}

static Place as_place(Translator *translator, Inputs *inputs, const Term *term)
{
    if (term_is_place(term))
        return term->place;
    inputs->spilled[inputs->count++] = (Input){term, translator->replay};
    return scratch_place(translator, translator->scratch++);
}

static const Fast *cover_inputs(Translator *translator, const Inputs *inputs, const Fast *next)
{
    Replay outer = translator->replay;

    if (inputs->accumulated.term) {
        translator->replay = inputs->accumulated.replay;
        next = cover(translator, inputs->accumulated.term, next);
    }
    for (int32_t i = inputs->count; i-- > 0;) {
        Destination to = {next, stored_destination, .place = scratch_place(translator, --translator->scratch)};

        translator->replay = inputs->spilled[i].replay;
        next = cover_to(translator, inputs->spilled[i].term, to);
    }
    translator->replay = outer;
    return next;
}

/* Shapes */

static bool has_two_places(const Term *term)
{
    return term->count == 2 && term_is_place(term->operands[0]) && term_is_place(term->operands[1]);
}

static bool is_subtraction(const Term *term)
{
    return term_is(term, do_integer_subtract) || term_is(term, do_real_subtract);
}

/* If its keys are places. */
static Shape unfed_shape(const Term *term)
{
    static const Shape variables[] = {
        [TERM_ATTRIBUTE] = attribute_shape, [TERM_POINTED] = pointed_shape, [TERM_INDIRECT] = indirect_shape};

    if (term->kind == TERM_PLACE)
        return term->marked ? marked_shape : place_shape;
    if (term->kind == TERM_ELEMENT) {
        if (term->route != DOPE_IS_THERE || term->rank != term->count || term->count > 2 || !term_is_pure(term))
            return accumulator_shape;
        return term->count == 1 ? vector_shape : matrix_shape;
    }
    if (term->kind == TERM_ITEM)
        return term->count == 1 ? item_shape : grid_shape;
    if (term->kind <= TERM_INDIRECT)
        return variables[term->kind];
    if (!has_two_places(term))
        return accumulator_shape;
    if (term_is(term, do_integer_multiply) || term_is(term, do_real_multiply))
        return product_shape;
    return is_subtraction(term) || term_is(term, do_integer_add) || term_is(term, do_real_add) ? sum_shape
                                                                                               : accumulator_shape;
}

static bool shape_has_keys(Shape shape)
{
    return shape >= matrix_shape;
}

static bool shape_is_fed(Shape shape)
{
    return shape == accumulator_shape || shape >= fed_vector_shape;
}

/* Only a subscript can have a shift. */
static bool is_simple_key(const Term *variable, size_t index, Move *move)
{
    const Term *key = variable->operands[index];

    return term_is_shifted(key, move) &&
           (term_is_place(key) || variable->kind == TERM_ELEMENT || variable->kind == TERM_ITEM);
}

static int computed_keys(const Term *term, Shape shape)
{
    int count = 0;
    Move move;

    for (size_t i = 0; shape_has_keys(shape) && i < term->count; i++)
        count += !is_simple_key(term, i, &move);
    return count;
}

/* The best shape that the operation has for this right operand. */
static Shape choose_shape(Operation operation, const Term *left, const Term *right, DestinationKind destination)
{
    Shape shape = unfed_shape(right), fed = shape + (fed_vector_shape - vector_shape);

    if (shape >= vector_shape && computed_keys(right, shape) && (!left || term_is_place(left)) &&
        form_of(operation, place_shape, fed, destination))
        return fed;
    return form_of(operation, place_shape, shape, destination) ? shape : accumulator_shape;
}

static Key key_of(Translator *translator, Inputs *inputs, const Term *variable, size_t index, bool is_fed)
{
    const DataType *array = variable->kind == TERM_ITEM ? variable->arrays[index] : NULL;
    Key key = {0};
    Move move;

    if (is_fed)
        inputs->accumulated = (Input){variable->operands[index], translator->replay};
    else if (is_simple_key(variable, index, &move))
        key = (Key){.place = move.place, .shift = move.shift};
    else
        key.place = as_place(translator, inputs, variable->operands[index]);
    if (array) {
        key.shift -= array->low;
        key.count = (uint64_t)(array->high - array->low + 1);
        key.bytes = (uint64_t)array->element->size * sizeof(Cell);
    }
    return key;
}

static FastOperand operand_of(Translator *translator, Inputs *inputs, const Term *term, Shape shape)
{
    FastOperand operand = {.place = term->place, .marked = term->marked, .offset = term->offset};

    if (shape == accumulator_shape) {
        inputs->accumulated = (Input){term, translator->replay};
    } else if (shape == node_shape) {
        operand.node = cover_alone(translator, term);
    } else if (shape == product_shape || shape == sum_shape) {
        operand.subtracts = is_subtraction(term);
        operand.keys[0].place = term->operands[0]->place;
        operand.keys[1].place = term->operands[1]->place;
    }
    for (size_t i = 0; shape_has_keys(shape) && i < term->count; i++)
        operand.keys[i] = key_of(translator, inputs, term, i, shape_is_fed(shape));
    if (term->kind == TERM_POINTED)
        operand.size = (uint32_t)term->detail.datatype->size;
    return operand;
}

/* One node */

/* An operation with its operands. The term gives the node its point and its detail. */
typedef struct {
    Operation operation;
    const Term *term, *left, *right;
} Application;

/* About how many nodes it needs beside its own. */
static int cost_of(Application application, DestinationKind destination)
{
    Shape shape = choose_shape(application.operation, application.left, application.right, destination);

    return 2 * (shape == accumulator_shape) +
           (term_is_place(application.left) ? 0 : 2 + shape_is_fed(shape) + computed_keys(application.right, shape));
}

/* Only the right operand has many shapes. So `a[i] - x` becomes `subtract_from(x, a[i])`. */
static Application in_best_order(Application application, DestinationKind destination)
{
    static const Operation mirrors[][2] = {
        {do_integer_add, do_integer_add},           {do_integer_subtract, do_integer_subtract_from},
        {do_integer_multiply, do_integer_multiply}, {do_real_add, do_real_add},
        {do_real_subtract, do_real_subtract_from},  {do_real_multiply, do_real_multiply},
        {do_integer_less, do_integer_greater},      {do_integer_equal, do_integer_equal},
        {do_real_less, do_real_greater},            {do_real_not_greater, do_real_not_less},
        {do_real_equal, do_real_equal}};

    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        Application mirrored = {mirrors[i][mirrors[i][0] == application.operation], application.term,
                                application.right, application.left};

        if (mirrors[i][0] == application.operation || mirrors[i][1] == application.operation)
            return cost_of(mirrored, destination) < cost_of(application, destination) ? mirrored : application;
    }
    return application;
}

static bool is_branch(Operation operation)
{
    return (operation >= do_integer_less && operation <= do_real_greater) || operation == do_test ||
           operation == do_choose;
}

static const char *form_name(Translator *translator, Application application, Shape left, Shape right,
                             DestinationKind destination)
{
    static const char *const operations[] = {ALL_OPERATIONS(OPERATION_TEXT)};
    static const char *const shapes[] = {"place",    "accumulator",   "node",        "product",     "sum",
                                         "marked",   "matrix",        "grid",        "vector",      "item",
                                         "attribute", "pointed",      "indirect",    "fed vector",  "fed item",
                                         "fed attribute", "fed pointed", "fed indirect"};
    static const char *const destinations[] = {"", " -> stored", " -> checked"};

    if (!translator->listing)
        return NULL;
    return arena_format(translator->arena, "%s(%s%s%s)%s", operations[application.operation],
                        application.left ? shapes[left] : "", application.left ? ", " : "", shapes[right],
                        destinations[destination]);
}

static void set_destination(Fast *node, const Destination *to)
{
    if (to->choices) {
        node->choices = to->choices->items;
        node->low = (uint64_t)to->choices->first;
        node->span = to->choices->count - 1;
        for (size_t i = 0; i < to->choices->count; i++)
            may_branch_to(node, to->choices->items[i]);
    } else if (is_branch(node->operation)) {
        node->otherwise = to->otherwise;
        may_branch_to(node, to->otherwise);
    } else {
        node->target = to->place;
    }
    if (to->check) {
        node->low = (uint64_t)to->check->bounds.low;
        node->span = (uint64_t)to->check->bounds.high - node->low;
        node->check = to->check_replays ? NULL : to->check->source;
    }
}

/* Unless they are replayed, the left operand is evaluated before the right one. */
static const Fast *cover_node(Translator *translator, Application application, Destination to)
{
    if (application.left && is_replayed(translator))
        application = in_best_order(application, to.kind);

    const Term *left = application.left, *right = application.right;
    Input spilled[3];
    Inputs inputs = {.spilled = spilled};
    Shape shape = choose_shape(application.operation, left, right, to.kind), left_shape = place_shape;
    Place left_place = 0;

    if (left && !term_is_pure(right))
        shape = left->is_constant && term_is_place(left) ? accumulator_shape : node_shape;
    if (shape == node_shape || (left && !term_is_place(left) && !shape_is_fed(shape) &&
                                (is_replayed(translator) || !computed_keys(right, shape)))) {
        left_shape = accumulator_shape;
        inputs.accumulated = (Input){left, translator->replay};
    } else if (left) {
        left_place = as_place(translator, &inputs, left);
    }

    Replay outer = enter(translator, right), right_replay = translator->replay;
    FastOperand operand = operand_of(translator, &inputs, right, shape);
    translator->replay = outer;

    Fast *node = (is_branch(application.operation) ? branch_before : node_before)(
        translator, form_of(application.operation, left_shape, shape, to.kind),
        form_name(translator, application, left_shape, shape, to.kind), application.term->point, to.next);
    node->operation = (uint8_t)application.operation;
    node->replay = right_replay;
    node->detail = application.term->detail;
    node->left = left_place;
    node->right = operand;
    set_destination(node, &to);
    return cover_inputs(translator, &inputs, node);
}

static const Fast *cover_load(Translator *translator, const Term *term, Destination to)
{
    return cover_node(translator, (Application){term->type == TYPE_REAL ? do_real_load : do_integer_load, term, NULL, term},
                      to);
}

/* Terms whose nodes have no destination */

static const Fast *cover_element(Translator *translator, const Term *term, bool gives_address, const Fast *next)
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

static const Fast *cover_formal(Translator *translator, const Term *term, bool gives_address, const Fast *next)
{
    const Fast *otherwise =
        gives_address ? NULL : plain_value_before(translator, build_expr(&translator->plain, term->source), next);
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
    return cover_node(translator, (Application){term->operation, term, term->count > 1 ? term->operands[0] : NULL, last}, to);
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
        return node_before(translator, spend_thunk, "count thunk", term->point, cover_to(translator, operands[0], to));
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

static const Fast *cover_to(Translator *translator, const Term *term, Destination to)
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
                      (Application){value->type == TYPE_REAL ? do_real_store : do_integer_store, variable, value, variable},
                      (Destination){.next = next});
}

/* No store may come before a variable is found. So all but one wait as addresses. */
const Fast *cover_stores(Translator *translator, const Term *const *variables, size_t count, const Term *value,
                         const Fast *next)
{
    Inputs inputs = {.spilled = NEW_ARRAY(translator->arena, Input, count - 1)};
    const Term *stored = term_new(translator, TERM_ACCUMULATOR, value->type, NULL);
    size_t first = 0;

    for (size_t i = 0; i < count; i++)
        first = variables[i]->kind == TERM_PLACE ? first : i;
    for (size_t i = 0; i < count; i++) {
        const Term *variable = variables[i];

        if (i != first && variable->kind != TERM_PLACE) {
            Place address = as_place(translator, &inputs, term_address(translator, variable));

            variable = term_indirect(translator, variable->type, term_place(translator, TYPE_INTEGER, address));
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
    if (term->kind != TERM_RELATION)
        return cover(translator, term, next);
    return cover_effects(translator, term->operands[0], cover_effects(translator, term->operands[1], next));
}

static bool is_zero(const Term *term)
{
    return term->is_constant && term->type != TYPE_REAL && !term->detail.literal.integer;
}

static const Fast *cover_relation(Translator *translator, const Term *term, const Fast *then, const Fast *otherwise)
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
    return cover_node(translator, (Application){left->type == TYPE_REAL ? forms[op].real : forms[op].integer, term, left, right},
                      (Destination){is_negated ? otherwise : then, .otherwise = is_negated ? then : otherwise});
}

/* Any integer but 0 is true. */
const Fast *cover_branch(Translator *translator, const Term *condition, const Fast *then, const Fast *otherwise)
{
    if (condition->is_constant)
        return condition->detail.literal.integer ? then : otherwise;

    Replay outer = enter(translator, condition);
    const Fast *first;
    if (condition->kind == TERM_CHOICE)
        first = cover_branch(translator, condition->operands[0],
                             cover_branch(translator, condition->operands[1], then, otherwise),
                             cover_branch(translator, condition->operands[2], then, otherwise));
    else if (then == otherwise)
        first = cover_effects(translator, condition, then);
    else if (condition->kind == TERM_RELATION)
        first = cover_relation(translator, condition, then, otherwise);
    else
        first = cover_node(translator, (Application){do_test, condition, NULL, condition},
                           (Destination){then, .otherwise = otherwise});
    translator->replay = outer;
    return first;
}

const Fast *cover_choice(Translator *translator, const Term *index, Choices choices, const Fast *otherwise)
{
    return cover_node(translator, (Application){do_choose, index, NULL, index},
                      (Destination){otherwise, .choices = &choices});
}
