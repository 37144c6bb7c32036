/* Loads and stores. A variable is reached in one of five ways, and the first three need no object:
 *
 *     AT_FRAME     n, s.x        at a fixed offset from fp
 *     AT_STATIC    total         at a fixed address
 *     IN_ARRAY     a[i].x        in an array of those two kinds; the check of the subscript is enough
 *     AT_POINTER   *p, p->next   the pointer is checked against its object
 *     AT_ELEMENT   p[i]          the same, with the addition
 *
 * A store finds its place first, but checks the pointer last, because the value may free the object. */
#include "eval/bytes/nodes.h"
#include "machine/bytes/events.h"

typedef enum { AT_FRAME, AT_STATIC, IN_ARRAY, AT_POINTER, AT_ELEMENT } Way;

typedef struct {
    Way way;
    int32_t offset;   /* it is added last */
    const Node *base; /* the pointer, or the address of the array */
    const Node *subscript;
    uint64_t bound, scale;
    const CheckedExpr *element;
} Place;

typedef struct {
    Node node; /* data.base is the value of a store, and data.other is its amount */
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
    User user = node_user(&access->node, sp);
    uint64_t address = array + (uint64_t)subscript * place->scale;

    mistake_in_subscript(user, place->element, subscript, place->bound);
    check_area(user, address, place->scale, true);
    return (Address)address;
}

static int64_t find_element(const PlaceNode *access, Cell *sp)
{
    const Place *place = &access->place;
    int64_t base = eval_integer(place->base, sp), subscript = eval_integer(place->subscript, sp);

    if (UNLIKELY((uint64_t)subscript >= place->bound) && place->bound != NO_BOUND) {
        if (place->way == IN_ARRAY)
            return outside_array(access, sp, (Address)base, subscript) + (Address)place->offset;
        mistake_in_subscript(node_user(&access->node, sp), place->element, subscript, place->bound);
    }

    int64_t bytes = (int64_t)((uint64_t)subscript * place->scale + (uint64_t)place->offset);
    return place->way == IN_ARRAY ? base + bytes : pointer_plus(base, bytes);
}

/* An address for the first three ways, and a pointer for the others. */
ALWAYS_INLINE int64_t find(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;
    const Place *place = &access->place;

    if (place->way == AT_FRAME)
        return frame_address(frame_of(sp), place->offset);
    if (place->way == AT_STATIC)
        return (Address)place->offset;
    if (place->way == AT_POINTER)
        return pointer_plus(eval_integer(place->base, sp), place->offset);
    return find_element(access, sp);
}

ALWAYS_INLINE Address check(const PlaceNode *access, Cell *sp, int64_t found, bool is_write)
{
    return access->place.way < AT_POINTER
               ? (Address)found
               : checked_address(access->memory, node_user(&access->node, sp), found, access->size, is_write);
}

static int64_t address_of_aggregate(const Node *node, Cell *sp)
{
    return check((const PlaceNode *)node, sp, find(node, sp), false);
}

static int64_t load(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;

    return scalar_load(node_user(node, sp), access->scalar, check(access, sp, find(node, sp), false),
                       access->only_copies);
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
        tell_bytes(EVENT_STORE, node_user(&access->node, sp), access->node.origin.symbol,
                   (EventBytes){.range = {address, access->size}, .type = target->datatype});
}

static int64_t store(const Node *node, Cell *sp)
{
    const PlaceNode *access = (const PlaceNode *)node;
    const CheckedExpr *expr = node->data.expr;
    const Primitive *function = expr->primitive.function;
    ByteMemory *memory = access->memory;
    int64_t found = find(node, sp), old = 0;

    if (node->data.other)
        memory->amount = eval_integer(node->data.other, sp);
    if (function == &bytes_update || function == &bytes_update_after)
        memory->old_value = old =
            scalar_load(node_user(node, sp), access->scalar, check(access, sp, found, true), false);

    int64_t value = function == &bytes_fill ? 0 : eval_integer(node->data.base, sp);
    Address address = check(access, sp, found, true);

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

bool needs_no_object(const CheckedExpr *variable)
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

    if (is_direct)
        place.base =
            &new_access(builder, base, build_place_of(builder, base, true), address_of_aggregate)->node;
    else if (base->type == TYPE_POINTER)
        place.base = build_byte_value(builder, base);
    else
        place.base = build_pointer_to(builder, base, true);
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
    if (expr_is_formal_by_name(variable))
        return build_use_by_name(builder, variable, false);

    PlaceNode *access = build_access_to(
        builder, variable, datatype_is_aggregate(variable->datatype) ? address_of_aggregate : load);
    access->only_copies = only_copies;
    return &access->node;
}

Node *build_load_of_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol, Scalar scalar)
{
    PlaceNode *access = new_access(builder, use, place_of_symbol(builder, use, symbol), load);

    access->scalar = scalar;
    access->size = scalar_size(scalar);
    return &access->node;
}

/* All three character types count, also the two whose values are shown as numbers. */
static bool is_byte(const DataType *type)
{
    return type->size == 1 && (type->kind == DATA_CHARACTER || type->kind == DATA_INTEGER);
}

/* It may go into a character of the other sign. */
const CheckedExpr *copied_byte(const CheckedExpr *store, Usage usage)
{
    const CheckedExpr *value = store->primitive.operands.items[1];

    if (store->primitive.function != &bytes_store || usage != VALUE_IS_DROPPED)
        return NULL;
    if (value->kind == CHECKED_CONVERT && is_byte(value->datatype))
        value = value->operation.right;
    return expr_is_variable(value) && is_byte(value->datatype) ? value : NULL;
}

Node *build_store(Builder *builder, const CheckedExpr *expr, Usage usage)
{
    CheckedExprList operands = expr->primitive.operands;
    const CheckedExpr *byte = copied_byte(expr, usage);
    Node *node = &build_access_to(builder, operands.items[0], store)->node;

    node->data.expr = expr;
    if (operands.count > 2)
        node->data.other = build_byte_value(builder, operands.items[2]);
    if (expr->primitive.function != &bytes_fill)
        node->data.base = byte ? build_byte_operand(builder, byte, VALUE_IS_COPIED)
                               : build_byte_value(builder, operands.items[1]);
    return node;
}
