/* Loads and stores. A variable is reached in one of five ways, and the first three need no object:
 *
 *     AT_FRAME     n, s.x        at a fixed offset from fp
 *     AT_STATIC    total         at a fixed address
 *     IN_ARRAY     a[i].x        in an array of those two kinds; the check of the subscript is enough
 *     AT_POINTER   *p, p->next   the pointer is checked against its object
 *     AT_ELEMENT   p[i]          the same, with the addition
 *
 * A store finds its place first, but checks it last, because the value may free the object. */
#include "eval/bytes/nodes.h"
#include "machine/bytes/events.h"

#define FOR_EACH_WAY(X, scalar) \
    X(AT_FRAME, scalar) X(AT_STATIC, scalar) X(IN_ARRAY, scalar) X(AT_POINTER, scalar) X(AT_ELEMENT, scalar)

typedef enum { AT_FRAME, AT_STATIC, IN_ARRAY, AT_POINTER, AT_ELEMENT, WAYS } Way;

typedef struct {
    Way way;
    int32_t offset;         /* it is added last */
    const Node *base;       /* the pointer. In an array: the array's address, unless these two give it. */
    Address start, fp_mask; /* (fp & fp_mask) + start */
    const Node *subscript;
    uint64_t bound, scale;
    const CheckedExpr *element;
} Place;

typedef struct {
    Node node; /* data.base is the value of a store */
    ByteMemory *memory;
    Place place;
    Scalar scalar; /* SCALAR_KINDS for an aggregate */
    uint32_t size;
    bool only_copies;
} PlaceNode;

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
        return pointer_plus(eval_integer(place->base, sp), place->offset);

    int64_t base = way == AT_ELEMENT || place->base
                       ? eval_integer(place->base, sp)
                       : (Address)((frame_of(sp)->fp & place->fp_mask) + place->start);
    int64_t subscript = eval_integer(place->subscript, sp);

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

ALWAYS_INLINE int64_t load(const Node *node, Cell *sp, Way way, Scalar scalar)
{
    const PlaceNode *access = (const PlaceNode *)node;
    Address address = check(access, sp, way, find(access, sp, way), scalar_size(scalar), false);
    const uint8_t *bytes =
        way == AT_FRAME ? frame_of(sp)->bytes + access->place.offset : memory_at(access->memory, address);
    const uint8_t *states =
        way == AT_FRAME ? frame_of(sp)->states + access->place.offset : bytes + access->memory->distance;

    return LIKELY(scalar_is_whole(scalar, states)) ? scalar_read(scalar, bytes, states)
                                                   : load_slowly(access, sp, address);
}

ALWAYS_INLINE int64_t store(const Node *node, Cell *sp, Way way, Scalar scalar)
{
    const PlaceNode *access = (const PlaceNode *)node;
    int64_t found = way == AT_FRAME ? 0 : find(access, sp, way), value = eval_integer(node->data.base, sp);

    if (way == AT_FRAME) {
        scalar_write(scalar, frame_of(sp)->bytes + access->place.offset,
                     frame_of(sp)->states + access->place.offset, value);
    } else {
        uint8_t *bytes = memory_at(access->memory, check(access, sp, way, found, scalar_size(scalar), true));

        scalar_write(scalar, bytes, bytes + access->memory->distance, value);
    }
    return value;
}

#define DEFINE_ACCESSES(way, scalar)                                  \
    static int64_t load_##scalar##_##way(const Node *node, Cell *sp)  \
    {                                                                 \
        return load(node, sp, way, SCALAR_##scalar);                  \
    }                                                                 \
    static int64_t store_##scalar##_##way(const Node *node, Cell *sp) \
    {                                                                 \
        return store(node, sp, way, SCALAR_##scalar);                 \
    }
#define DEFINE_ALL_WAYS(scalar, size) FOR_EACH_WAY(DEFINE_ACCESSES, scalar)
FOR_EACH_SCALAR(DEFINE_ALL_WAYS)

#define ACCESS_ROW(way, scalar) [SCALAR_##scalar][way] = {load_##scalar##_##way, store_##scalar##_##way},
#define ACCESS_ROWS(scalar, size) FOR_EACH_WAY(ACCESS_ROW, scalar)
static const struct {
    IntegerFunction *load, *store;
} accesses[SCALAR_KINDS][WAYS] = {FOR_EACH_SCALAR(ACCESS_ROWS)};

static int64_t address_of_aggregate(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;
    Way way = access->place.way;

    return check(access, sp, way, find(access, sp, way), access->size, false);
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
    *access = (PlaceNode){header, builder->maker.machine->bytes, place, SCALAR_KINDS, 0, false};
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
        place.base = &new_access(builder, base, array, address_of_aggregate)->node;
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
    int64_t old = eval_integer(node->data.base, sp);

    eval_integer(node->data.other, sp);
    return old;
}

/* A byte may be copied while it is unassigned, also into a character of the other sign. */
static const CheckedExpr *copied_byte(const CheckedExpr *value)
{
    if (value->kind == CHECKED_CONVERT && value->datatype->kind == DATA_CHARACTER)
        value = value->operation.right;
    return expr_is_variable(value) && value->datatype->kind == DATA_CHARACTER ? value : NULL;
}

Node *build_store(Builder *builder, const CheckedExpr *expr, bool is_used)
{
    const CheckedExpr *target = expr->primitive.operands.items[0], *value = expr->primitive.operands.items[1];
    const Primitive *function = expr->primitive.function;
    const CheckedExpr *byte = function == &bytes_store && !is_used ? copied_byte(value) : NULL;
    PlaceNode *access = build_access_to(builder, target, store_in_general);
    bool needs_old_value = function != &bytes_store && !expr_is_plain_variable(target);

    access->node.data.expr = expr;
    if (function == &bytes_fill)
        return &access->node;
    access->node.data.base = byte ? build_load(builder, byte, true) : build_byte_value(builder, value);
    if (byte || needs_old_value || access->scalar == SCALAR_KINDS || is_watched(builder, &expr->point))
        return &access->node;
    access->node.as.integer = accesses[access->scalar][access->place.way].store;
    if (function == &bytes_update_after && is_used)
        return node_of(builder, expr, load_then_store, build_load(builder, target, false), &access->node);
    return &access->node;
}
