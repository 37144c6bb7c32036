/* One operation becomes a node, which takes in as much of its operands as the shapes allow.
 *
 * What does not fit into a shape is computed first. One such value can wait in the accumulator, and the
 * others wait in scratch cells. So `x := (a + b + c) * v[i + j]` becomes
 *
 *     [scratch := i + j] --> [c + (a + b)] --accumulator--> [x := accumulator * v[scratch]]
 *
 * All code shares the scratch cells. So nothing waits there while a procedure or a thunk runs. */
#include <assert.h>

#include "eval/fast/cover.h"

#define OPERATION_TABLE(name, ...) &name##_forms,
#define OPERATION_TEXT(name, ...) #name,

/* NULL if there is none. A far form serves in place of a near one. */
static Form *form_of(Operation operation, Shape left, Shape right, DestinationKind destination,
                     Distance distance)
{
    static FormTable *const tables[] = {ALL_OPERATIONS(OPERATION_TABLE)};
    Form *const *forms = (*tables[operation])[left][right][destination];

    return forms[distance] ? forms[distance] : forms[far_distance];
}

/* Inputs */

Place reserved_place(const Translator *translator, int32_t index)
{
    const Machine *machine = translator->machine;

    assert(index < RESERVED_CONSTANTS);
    return place_at(translator->display, (int32_t)machine_address(machine, machine->constants + index));
}

static Place scratch_place(const Translator *translator, int32_t index)
{
    return reserved_place(translator, FIRST_SCRATCH + index);
}

Place as_place(Translator *translator, Inputs *inputs, const Term *term)
{
    if (term_is_place(term))
        return term->place;
    inputs->spilled[inputs->count++] = (Pending){term, translator->replay};
    return scratch_place(translator, translator->scratch++);
}

const Fast *cover_inputs(Translator *translator, const Inputs *inputs, const Fast *next)
{
    Replay outer = translator->replay;

    if (inputs->accumulated.term) {
        translator->replay = inputs->accumulated.replay;
        next = cover(translator, inputs->accumulated.term, next);
    }
    for (int32_t i = inputs->count; i-- > 0;) {
        Destination to = {next, stored_destination,
                          .place = scratch_place(translator, --translator->scratch)};

        translator->replay = inputs->spilled[i].replay;
        next = cover_to(translator, inputs->spilled[i].term, to);
    }
    translator->replay = outer;
    return next;
}

/* Shapes */

static bool is_subtraction(const Term *term)
{
    return term_is(term, do_integer_subtract) || term_is(term, do_real_subtract);
}

Shape unfed_shape(const Term *term)
{
    static const Shape variables[] = {
        [TERM_ATTRIBUTE] = attribute_shape, [TERM_POINTED] = pointed_shape, [TERM_INDIRECT] = indirect_shape};

    if (term->kind == TERM_PLACE)
        return term->marked ? marked_shape : place_shape;
    if (term->kind == TERM_ELEMENT)
        return !term_is_direct_element(term) ? accumulator_shape
               : term->count == 1            ? vector_shape
                                             : matrix_shape;
    if (term->kind == TERM_ITEM)
        return term->count == 1 ? item_shape : grid_shape;
    if (term->kind <= TERM_INDIRECT)
        return variables[term->kind];
    if (term->count != 2 || !term_is_place(term->operands[0]) || !term_is_place(term->operands[1]))
        return accumulator_shape;
    if (term_is(term, do_integer_multiply) || term_is(term, do_real_multiply))
        return product_shape;
    return is_subtraction(term) || term_is(term, do_integer_add) || term_is(term, do_real_add)
               ? sum_shape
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
static Shape choose_shape(Operation operation, const Term *left, const Term *right,
                          DestinationKind destination)
{
    Shape shape = unfed_shape(right), fed = shape + (fed_vector_shape - vector_shape);

    if (shape >= vector_shape && computed_keys(right, shape) && (!left || term_is_place(left)) &&
        form_of(operation, place_shape, fed, destination, far_distance))
        return fed;
    return form_of(operation, place_shape, shape, destination, far_distance) ? shape : accumulator_shape;
}

static Key key_of(Translator *translator, Inputs *inputs, const Term *variable, size_t index, bool is_fed)
{
    const DataType *array = variable->kind == TERM_ITEM ? variable->arrays[index] : NULL;
    Key key = {0};
    Move move;

    if (is_fed)
        inputs->accumulated = (Pending){variable->operands[index], translator->replay};
    else if (is_simple_key(variable, index, &move))
        key = (Key){.place = move.place, .shift = move.shift};
    else
        key.place = as_place(translator, inputs, variable->operands[index]);
    if (array) {
        key.shift -= array->low;
        key.count = (uint32_t)(array->high - array->low + 1);
        key.size = (uint32_t)array->element->size;
    }
    return key;
}

static FastOperand operand_of(Translator *translator, Inputs *inputs, const Term *term, Shape shape)
{
    FastOperand operand = {.place = term->place, .marked = term->marked, .offset = term->offset};

    if (shape == accumulator_shape) {
        inputs->accumulated = (Pending){term, translator->replay};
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

/* About how many nodes it needs beside its own. */
static int cost_of(Application application, DestinationKind destination)
{
    Shape shape = choose_shape(application.operation, application.left, application.right, destination);

    return 2 * (shape == accumulator_shape) +
           (term_is_place(application.left)
                ? 0
                : 2 + shape_is_fed(shape) + computed_keys(application.right, shape));
}

/* Only the right operand has many shapes. So `a[i] - x` becomes `subtract_from(x, a[i])`. */
static Application in_best_order(Application application, DestinationKind destination)
{
    static const Operation mirrors[][2] = {{do_integer_add, do_integer_add},
                                           {do_integer_subtract, do_integer_subtract_from},
                                           {do_integer_multiply, do_integer_multiply},
                                           {do_real_add, do_real_add},
                                           {do_real_subtract, do_real_subtract_from},
                                           {do_real_multiply, do_real_multiply},
                                           {do_integer_less, do_integer_greater},
                                           {do_integer_equal, do_integer_equal},
                                           {do_real_less, do_real_greater},
                                           {do_real_not_greater, do_real_not_less},
                                           {do_real_equal, do_real_equal}};

    for (size_t i = 0; i < COUNT_OF(mirrors); i++) {
        Application mirrored = {mirrors[i][mirrors[i][0] == application.operation], application.term,
                                application.right, application.left};

        if (mirrors[i][0] == application.operation || mirrors[i][1] == application.operation)
            return cost_of(mirrored, destination) < cost_of(application, destination) ? mirrored
                                                                                      : application;
    }
    return application;
}

/* A place that is not in use is 0. A record of bytes has no display. */
static Distance distance_of(const Translator *translator, const Place *places, size_t count)
{
    int32_t running = translator->display + (int32_t)translator->version->procedure->level;

    for (size_t i = 0; i < count; i++) {
        if (translator->bytes || (places[i] && place_base(places[i]) != running))
            return far_distance;
    }
    return near_distance;
}

static bool is_branch(Operation operation)
{
    return (operation >= do_integer_less && operation <= do_pointer_equal) || operation == do_test ||
           operation == do_choose;
}

static const char *form_name(Translator *translator, Application application, Shape left, Shape right,
                             DestinationKind destination)
{
    static const char *const operations[] = {ALL_OPERATIONS(OPERATION_TEXT)};
    static const char *const shapes[] = {
        "place",    "accumulator", "node",     "product",       "sum",         "marked",
        "matrix",   "grid",        "vector",   "item",          "attribute",   "pointed",
        "indirect", "fed vector",  "fed item", "fed attribute", "fed pointed", "fed indirect"};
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

const Fast *cover_node(Translator *translator, Application application, Destination to)
{
    if (application.left && is_replayed(translator))
        application = in_best_order(application, to.kind);

    const Term *left = application.left, *right = application.right;
    Pending spilled[3];
    Inputs inputs = {.spilled = spilled};
    Shape shape = choose_shape(application.operation, left, right, to.kind), left_shape = place_shape;
    Place left_place = 0;

    if (left && !term_is_pure(right))
        shape = left->is_constant && term_is_place(left) ? accumulator_shape : node_shape;
    if (shape == node_shape || (left && !term_is_place(left) && !shape_is_fed(shape) &&
                                (is_replayed(translator) || !computed_keys(right, shape)))) {
        left_shape = accumulator_shape;
        inputs.accumulated = (Pending){left, translator->replay};
    } else if (left) {
        left_place = as_place(translator, &inputs, left);
    }

    Replay outer = enter(translator, right), right_replay = translator->replay;
    FastOperand operand = operand_of(translator, &inputs, right, shape);
    translator->replay = outer;

    Place places[] = {left_place, shape == place_shape ? operand.place : 0, operand.keys[0].place,
                      operand.keys[1].place, to.place};
    Distance distance = distance_of(translator, places, COUNT_OF(places));
    Fast *node = (is_branch(application.operation) ? branch_before : node_before)(
        translator, form_of(application.operation, left_shape, shape, to.kind, distance),
        form_name(translator, application, left_shape, shape, to.kind), application.term->point, to.next);
    node->operation = (uint8_t)application.operation;
    node->replay = right_replay;
    node->detail = application.term->detail;
    node->left = left_place;
    node->right = operand;
    set_destination(node, &to);
    return cover_inputs(translator, &inputs, node);
}
