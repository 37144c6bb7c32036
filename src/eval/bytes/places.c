/* Loads and stores. A store finds its place first, but checks it last, because the value may free the object.
 */
#include "eval/bytes/places.h"

#include "machine/bytes/events.h"

#define FOR_EACH_WAY(X, scalar) \
    X(AT_FRAME, scalar) X(AT_STATIC, scalar) X(IN_ARRAY, scalar) X(AT_POINTER, scalar) X(AT_ELEMENT, scalar)

static COLD NEVER_INLINE Address outside_array(const PlaceNode *access, Cell *sp, Address array,
                                               int64_t subscript)
{
    const Place *place = &access->place;
    User user = user_of(&access->node, sp);
    uint64_t address = array + (uint64_t)subscript * place->scale;

    mistake_in_subscript(user, place->element, subscript, place->bound);
    check_area(user, address, place->scale, true);
    return (Address)address;
}

/* An address for the first three ways, and a pointer for the others. */
ALWAYS_INLINE int64_t find(const PlaceNode *access, Cell *sp, Way way)
{
    const Place *place = &access->place;

    if (way == AT_FRAME || way == AT_STATIC)
        return way == AT_FRAME ? frame_address(frame_of(sp), place->offset) : (Address)place->offset;
    if (way == AT_POINTER)
        return pointer_plus(eval_operand(place->base, sp, SCALAR_POINTER64), place->offset);

    int64_t base = way == AT_ELEMENT ? eval_operand(place->base, sp, SCALAR_POINTER64)
                   : place->base     ? eval_integer(place->base, sp)
                                     : (Address)((frame_of(sp)->fp & place->fp_mask) + place->start);
    int64_t subscript = eval_operand(place->subscript, sp, SCALAR_INT32);

    if (UNLIKELY((uint64_t)subscript >= place->bound) && place->bound != NO_BOUND) {
        if (way == IN_ARRAY)
            return outside_array(access, sp, (Address)base, subscript) + (Address)place->offset;
        mistake_in_subscript(user_of(&access->node, sp), place->element, subscript, place->bound);
    }

    int64_t bytes = (int64_t)((uint64_t)subscript * place->scale + (uint64_t)place->offset);
    return way == IN_ARRAY ? base + bytes : pointer_plus(base, bytes);
}

ALWAYS_INLINE Address check(const PlaceNode *access, Cell *sp, Way way, int64_t found, uint32_t size,
                            bool is_write)
{
    return way < AT_POINTER
               ? (Address)found
               : checked_address(access->memory, user_of(&access->node, sp), found, size, is_write);
}

static NEVER_INLINE int64_t load_slowly(const PlaceNode *access, Cell *sp, Address address)
{
    return scalar_load(user_of(&access->node, sp), access->scalar, address, access->only_copies);
}

ALWAYS_INLINE int64_t load_found(const PlaceNode *access, Cell *sp, Way way, Scalar scalar, Address address)
{
    const uint8_t *bytes =
        way == AT_FRAME ? frame_of(sp)->bytes + access->place.offset : memory_at(access->memory, address);
    const uint8_t *states =
        way == AT_FRAME ? frame_of(sp)->states + access->place.offset : bytes + access->memory->distance;

    return LIKELY(scalar_is_whole(scalar, states)) ? scalar_read(scalar, bytes, states)
                                                   : load_slowly(access, sp, address);
}

ALWAYS_INLINE int64_t load(const Node *node, Cell *sp, Way way, Scalar scalar)
{
    const PlaceNode *access = (const PlaceNode *)node;

    return load_found(access, sp, way, scalar,
                      check(access, sp, way, find(access, sp, way), scalar_size(scalar), false));
}

/* A byte that was copied while it was unassigned stays so. */
ALWAYS_INLINE void write_scalar(ByteMemory *memory, Scalar scalar, uint8_t *bytes, uint8_t *states,
                                int64_t value)
{
    scalar_write(scalar, bytes, states, value);
    if (scalar_size(scalar) == 1 && UNLIKELY(memory->has_copied_unassigned)) {
        memory->has_copied_unassigned = false;
        *states = STATE_UNASSIGNED;
    }
}

ALWAYS_INLINE int64_t store(const Node *node, Cell *sp, Way way, Scalar scalar)
{
    const PlaceNode *access = (const PlaceNode *)node;
    int64_t found = way == AT_FRAME ? 0 : find(access, sp, way);

    if (way > AT_STATIC && access->updates)
        access->memory->old_value =
            load_found(access, sp, way, scalar, check(access, sp, way, found, scalar_size(scalar), true));

    int64_t value = eval_integer(node->data.base, sp);
    if (way == AT_FRAME) {
        write_scalar(access->memory, scalar, frame_of(sp)->bytes + access->place.offset,
                     frame_of(sp)->states + access->place.offset, value);
    } else {
        uint8_t *bytes = memory_at(access->memory, check(access, sp, way, found, scalar_size(scalar), true));

        write_scalar(access->memory, scalar, bytes, bytes + access->memory->distance, value);
    }
    return value;
}

#define DEFINE_ACCESSES(way, scalar)                                                   \
    static int64_t load_##scalar##_##way(const Node *node, Cell *sp)                   \
    {                                                                                  \
        return load(node, sp, way, SCALAR_##scalar);                                   \
    }                                                                                  \
    static int64_t store_##scalar##_##way(const Node *node, Cell *sp)                  \
    {                                                                                  \
        return store(node, sp, way, SCALAR_##scalar);                                  \
    }                                                                                  \
    static const Node *run_##scalar##_##way(const Node *node, Cell *sp, unsigned fuel) \
    {                                                                                  \
        store(node->expression, sp, way, SCALAR_##scalar);                             \
        return proceed(node->next, sp, fuel);                                          \
    }
#define DEFINE_ALL_WAYS(scalar, size) FOR_EACH_WAY(DEFINE_ACCESSES, scalar)
FOR_EACH_SCALAR(DEFINE_ALL_WAYS)

#define ACCESS_ROW(way, scalar) \
    [SCALAR_##scalar][way] = {load_##scalar##_##way, store_##scalar##_##way, run_##scalar##_##way},
#define ACCESS_ROWS(scalar, size) FOR_EACH_WAY(ACCESS_ROW, scalar)
static const struct {
    IntegerFunction *load, *store;
    RunFunction *run; /* the store as a statement */
} accesses[SCALAR_KINDS][WAYS] = {FOR_EACH_SCALAR(ACCESS_ROWS)};

#define LOAD_AT_FRAME(scalar, size) load_##scalar##_AT_FRAME,
IntegerFunction *const loads_at_frame[SCALAR_KINDS] = {FOR_EACH_SCALAR(LOAD_AT_FRAME)};

RunFunction *statement_for_store(const Node *node)
{
    for (Scalar scalar = 0; scalar < SCALAR_KINDS; scalar++) {
        for (Way way = 0; way < WAYS; way++) {
            if (node->as.integer == accesses[scalar][way].store)
                return accesses[scalar][way].run;
        }
    }
    return NULL;
}

static int64_t address_of_aggregate(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;
    Way way = access->place.way;

    return check(access, sp, way, find(access, sp, way), access->size, false);
}

static int64_t address_in_frame(const Node *node, Cell *sp)
{
    return find((const PlaceNode *)node, sp, AT_FRAME);
}

static int64_t address_in_array(const Node *node, Cell *sp)
{
    return find((const PlaceNode *)node, sp, IN_ARRAY);
}

static void fill(const PlaceNode *access, Address address, String bytes)
{
    uint8_t *first = memory_at(access->memory, address);

    memset(first, 0, access->size);
    memcpy(first, bytes.bytes, bytes.length < access->size ? bytes.length : access->size);
    memset(memory_states(access->memory, address), STATE_ASSIGNED, access->size);
}

static NEVER_INLINE void tell_store(const PlaceNode *access, Cell *sp, Address address)
{
    const CheckedExpr *target = access->node.data.expr->primitive.operands.items[0];

    if (target->point.scope->procedure->level)
        tell_bytes(EVENT_STORE, user_of(&access->node, sp), access->node.origin.symbol,
                   (EventBytes){.range = {address, access->size}, .type = target->datatype});
}

/* This is the definition of every store. The functions above do the same for the common cases. */
static int64_t store_in_general(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;
    const CheckedExpr *expr = node->data.expr;
    const Primitive *function = expr->primitive.function;
    ByteMemory *memory = access->memory;
    Way way = access->place.way;
    int64_t found = find(access, sp, way), old = 0;

    if (node->data.other)
        memory->amount = eval_integer(node->data.other, sp);
    if (function == &bytes_update || function == &bytes_update_after)
        memory->old_value = old = load_slowly(access, sp, check(access, sp, way, found, access->size, true));

    int64_t value = function == &bytes_fill ? 0 : eval_integer(node->data.base, sp);
    Address address = check(access, sp, way, found, access->size, true);

    if (function == &bytes_fill)
        fill(access, address, expr->primitive.operands.items[1]->string);
    else if (access->scalar == SCALAR_KINDS)
        memory_move(memory, address, (Address)value, access->size);
    else
        scalar_store(memory, access->scalar, address, value);
    if (UNLIKELY(memory->has_copied_unassigned)) {
        memory->has_copied_unassigned = false;
        memset(memory_states(memory, address), STATE_UNASSIGNED, access->size);
    }
    if (UNLIKELY(memory->machine->is_probed))
        tell_store(access, sp, address);
    return function == &bytes_update_after ? old : access->scalar == SCALAR_KINDS ? address : value;
}

/* Building */

static bool lies_in_own_bytes(const CheckedExpr *use, const Symbol *symbol)
{
    return symbol->storage == STORAGE_OWN || symbol->scope->procedure == use->point.scope->procedure;
}

/* Whether it is reached in one of the first three ways. */
static bool needs_no_object(const CheckedExpr *variable)
{
    while (variable->kind == CHECKED_FIELD ||
           (variable->kind == CHECKED_INDEX && subscript_bound(variable) != NO_BOUND))
        variable = variable->access.base;
    if (variable->kind != CHECKED_VARIABLE)
        return false;

    const Symbol *symbol = variable->named.use.symbol;
    /* An earlier declaration of a static may have given it another size. */
    return lies_in_own_bytes(variable, symbol) && !symbol->datatype->size_in &&
           variable->datatype->size <= symbol->datatype->size &&
           (symbol->storage != STORAGE_FORMAL || mode_copies(symbol->mode));
}

static PlaceNode *new_access(Builder *builder, const CheckedExpr *variable, Place place,
                             IntegerFunction *function)
{
    PlaceNode *access = NEW(builder->maker.arena, PlaceNode);
    const DataType *type = variable->datatype;
    Node header = {.as.integer = function, .top = NO_CELL, .type = TYPE_INTEGER};

    header.origin = (EventOrigin){builder->maker.machine, &variable->point,
                                  variable->kind == CHECKED_VARIABLE ? variable->named.use.symbol : NULL};
    *access = (PlaceNode){header, builder->maker.machine->bytes, place, SCALAR_KINDS, 0, false, false};
    if (type) {
        access->scalar = datatype_is_aggregate(type) ? SCALAR_KINDS : scalar_of(type);
        access->size = (uint32_t)type->size;
    }
    return access;
}

static Place place_of_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol)
{
    if (!lies_in_own_bytes(use, symbol))
        return (Place){AT_POINTER, .base = build_pointer_to_symbol(builder, use, symbol)};
    return (Place){symbol->storage == STORAGE_OWN ? AT_STATIC : AT_FRAME, .offset = symbol->offset};
}

static Place build_place_of(Builder *builder, const CheckedExpr *variable, bool is_direct);

static Place place_of_element(Builder *builder, const CheckedExpr *element, bool is_direct)
{
    const CheckedExpr *base = element->access.base;
    Place place = {
        is_direct ? IN_ARRAY : AT_ELEMENT, .subscript = build_subscript(builder, element->access.subscript),
        .bound = subscript_bound(element), .scale = (uint64_t)element->datatype->size, .element = element};

    if (!is_direct) {
        place.base = base->type == TYPE_POINTER ? build_byte_value(builder, base)
                                                : build_pointer_to(builder, base, true);
        return place;
    }

    Place array = build_place_of(builder, base, true);
    if (place.subscript->is_leaf && (uint64_t)place.subscript->constant.integer < place.bound) {
        array.offset += (int32_t)place.subscript->constant.integer * element->datatype->size;
        return array;
    }
    if (array.way == IN_ARRAY)
        place.base = &new_access(builder, base, array, address_in_array)->node;
    place.start = (Address)array.offset;
    place.fp_mask = array.way == AT_FRAME ? UINT32_MAX : 0;
    return place;
}

static Place build_place_of(Builder *builder, const CheckedExpr *variable, bool is_direct)
{
    if (variable->kind == CHECKED_VARIABLE && is_direct)
        return place_of_symbol(builder, variable, variable->named.use.symbol);
    if (variable->kind == CHECKED_INDEX && !variable->datatype->size_in)
        return place_of_element(builder, variable, is_direct);
    if (variable->kind != CHECKED_FIELD)
        return (Place){AT_POINTER, .base = build_pointer_to(builder, variable, true)};

    Place place = build_place_of(builder, variable->access.base, is_direct);
    place.offset += variable->access.member->offset;
    return place;
}

static PlaceNode *build_access_to(Builder *builder, const CheckedExpr *variable, IntegerFunction *function)
{
    return new_access(builder, variable, build_place_of(builder, variable, needs_no_object(variable)),
                      function);
}

Node *build_load(Builder *builder, const CheckedExpr *variable, bool only_copies)
{
    const Symbol *symbol = variable->kind == CHECKED_VARIABLE ? variable->named.use.symbol : NULL;

    if (symbol && symbol->storage == STORAGE_FORMAL && symbol->mode == MODE_NAME)
        return build_use_by_name(builder, variable, false);

    PlaceNode *access = build_access_to(builder, variable, address_of_aggregate);
    if (access->scalar != SCALAR_KINDS)
        access->node.as.integer = accesses[access->scalar][access->place.way].load;
    else if (access->place.way == AT_FRAME)
        access->node.as.integer = address_in_frame;
    access->only_copies = only_copies;
    return &access->node;
}

Node *build_load_of_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol, Scalar scalar)
{
    Place place = place_of_symbol(builder, use, symbol);
    PlaceNode *access = new_access(builder, use, place, accesses[scalar][place.way].load);

    access->scalar = scalar;
    return &access->node;
}

/* Gives what the load gave before the store. */
static int64_t load_then_store(const Node *node, Cell *sp)
{
    int64_t old = eval_operand(node->data.base, sp, SCALAR_INT32);

    eval_integer(node->data.other, sp);
    return old;
}

static int64_t amount_then_value(const Node *node, Cell *sp)
{
    node_memory(node)->amount = eval_integer(node->data.other, sp);
    return eval_integer(node->data.base, sp);
}

/* All three character types count, also the two whose values are shown as numbers. */
static bool is_byte(const DataType *type)
{
    return type->size == 1 && (type->kind == DATA_CHARACTER || type->kind == DATA_INTEGER);
}

/* A byte may be copied while it is unassigned, also into a character of the other sign. */
static const CheckedExpr *copied_byte(const CheckedExpr *value)
{
    if (value->kind == CHECKED_CONVERT && is_byte(value->datatype))
        value = value->operation.right;
    return expr_is_variable(value) && is_byte(value->datatype) ? value : NULL;
}

Node *build_store(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    const CheckedExpr *target = expr->primitive.operands.items[0], *value = expr->primitive.operands.items[1];
    const Primitive *function = expr->primitive.function;
    const CheckedExpr *byte = function == &bytes_store && !is_used ? copied_byte(value) : NULL;
    PlaceNode *access = build_access_to(builder, target, store_in_general);

    access->node.data.expr = expr;
    if (function == &bytes_fill)
        return &access->node;
    access->node.data.base = byte ? build_load(builder, byte, true) : build_byte_value(builder, value);
    access->updates = function != &bytes_store && !expr_is_plain_variable(target);
    if (LAST(expr->primitive.operands) != value) {
        access->node.data.other = build_byte_value(builder, LAST(expr->primitive.operands));
        if (access->updates || is_watched(builder, &expr->point))
            return &access->node;
        access->node.data.base =
            node_of(builder, expr, amount_then_value, access->node.data.base, access->node.data.other);
    }
    if (access->scalar == SCALAR_KINDS || is_watched(builder, &expr->point) || (byte && access->size > 1) ||
        (access->updates && (access->place.way <= AT_STATIC || (is_used && function == &bytes_update_after))))
        return &access->node;
    access->node.as.integer = accesses[access->scalar][access->place.way].store;
    if (function == &bytes_update_after && is_used)
        return node_of(builder, expr, load_then_store, build_load(builder, target, false), &access->node);
    return &access->node;
}
