/* Variables in the bytes, and pointers to them.
 *
 * A load or a store is one node. The fields on the way to the variable add up to one offset, and each
 * subscript is a key. So `p[i + 1].row[j]` is the pointer p, the key i with a shift of 1, the key j, and the
 * offset of `row`. A shift is a small constant that the node adds to its key. */
#include "eval/fast/bytes.h"

static bool is_array_element(const CheckedExpr *variable)
{
    return variable->kind == CHECKED_INDEX && variable->access.base->type != TYPE_POINTER;
}

static bool has_constant_subscript(const CheckedExpr *element)
{
    const CheckedExpr *subscript = element->access.subscript;

    return subscript->kind == CHECKED_CONSTANT && (uint64_t)subscript->integer < subscript_bound(element) &&
           (uint64_t)subscript->integer <= INT32_MAX;
}

/* How many keys lead to the variable. SIZE_MAX means that it is a part of a value, as in f().x. */
static size_t count_keys(const CheckedExpr *variable)
{
    size_t count = 0;

    for (;; variable = variable->access.base) {
        count += variable->kind == CHECKED_INDEX &&
                 (variable->datatype->size_in || !has_constant_subscript(variable));
        if (variable->kind != CHECKED_FIELD && !is_array_element(variable))
            break;
    }
    return variable->kind == CHECKED_STRING ||
                   (expr_is_variable(variable) && (variable->kind != CHECKED_VARIABLE ||
                                                   variable->named.use.symbol->storage != STORAGE_RESULT))
               ? count
               : SIZE_MAX;
}

ByteOperand lower_subscript(Translator *translator, const CheckedExpr *subscript)
{
    static const DataType signed_word = {.low = INT32_MIN, .high = INT32_MAX};
    ByteOperand operand = lower_operand(translator, subscript, VALUE_IS_USED);

    if (subscript_may_wrap(subscript)) {
        Term *cut = term_operation(translator, subscript, do_wrap, TYPE_INTEGER, EFFECT_NONE, operand.term);

        cut->detail.datatype = &signed_word;
        operand.term = cut;
    }
    return operand;
}

/* An array of variable length has its size, and the pointer to its elements, in the frame. */
static const Term *load_about_array(Translator *translator, const CheckedExpr *array, const Symbol *cell,
                                    Scalar scalar)
{
    Site site = {array, .access = {.origin = offsetof(ByteFrame, bytes),
                                   .offset = (uint64_t)(int64_t)cell->offset,
                                   .memory = translator->machine->bytes,
                                   .scalar = (uint8_t)scalar}};

    return term_access(translator, &site, array, NULL);
}

/* To make this pointer cannot fault. */
static const Term *pointer_to_whole(Translator *translator, const CheckedExpr *variable)
{
    if (variable->kind == CHECKED_VARIABLE && variable->datatype->size_in)
        return load_about_array(translator, variable, variable->named.use.symbol,
                                pointer_scalar(translator->machine->bytes->model));
    return term_plain(translator, TYPE_INTEGER, EFFECT_NONE,
                      build_pointer_to(&translator->plain, variable, false));
}

/* The count of elements becomes a count of bytes, if their size is known only during the run. */
static const Term *times_variable_size(Translator *translator, const CheckedExpr *element, const Term *count)
{
    const Symbol *size = element->datatype->size_in;
    Term *product = term_operation(translator, NULL, do_wrapping_multiply, TYPE_INTEGER, EFFECT_NONE, count);

    product->detail.mask = -1;
    return with_operand(product, load_about_array(translator, element, size, scalar_of(size->datatype)));
}

/* Splits the subscript of a[i + 1] into i and the shift 1. If that sum overflows, the element is 2G bytes or
 * more away from `a`. Unless `a` points that far outside its object, the check of the element then fails, and
 * its replay reports the overflow. */
static const CheckedExpr *without_shift(const CheckedExpr *subscript, int32_t *shift)
{
    NumberKind kind = number_kind(subscript->datatype);

    if (subscript->kind != CHECKED_BINARY || subscript->operation.right->kind != CHECKED_CONSTANT ||
        (subscript->operation.op != OP_ADD && subscript->operation.op != OP_SUBTRACT) ||
        (kind != SIGNED32 && kind != UNSIGNED64) || subscript->operation.left->type != TYPE_INTEGER ||
        (uint64_t)subscript->operation.right->integer > INT16_MAX)
        return subscript;
    *shift = (int32_t)subscript->operation.right->integer * (subscript->operation.op == OP_ADD ? 1 : -1);
    return subscript->operation.left;
}

static ByteOperand as_place_if(Translator *translator, bool once, ByteOperand operand)
{
    if (!once || term_is_place(operand.term))
        return operand;
    return operand_now(translator, operand.expr,
                       in_register(translator, translator->bytes->end, operand.expr, operand.term));
}

static void add_key(Translator *translator, const CheckedExpr *element, bool once, Site *site)
{
    const CheckedExpr *subscript = element->access.subscript;
    uint64_t bound = subscript_bound(element);
    AccessKey key = {.last = bound == NO_BOUND ? bound : bound - 1,
                     .size = (uint32_t)element->datatype->size};
    ByteOperand operand;

    if (element->datatype->size_in) {
        operand = lower_subscript(translator, subscript);
        operand = operand_now(translator, subscript,
                              in_register(translator, translator->bytes->end, subscript, operand.term));
        site->row_numbers[site->access.key_count] = operand;
        operand = operand_now(translator, NULL, times_variable_size(translator, element, operand.term));
        key.size = 1;
    } else if (has_constant_subscript(element)) {
        site->access.offset += (uint64_t)subscript->integer * key.size;
        return;
    } else {
        operand = lower_subscript(translator, without_shift(subscript, &key.shift));
    }
    site->keys[site->access.key_count] = as_place_if(translator, once, operand);
    site->access.keys[site->access.key_count++] = key;
}

static void add_parts(Translator *translator, const CheckedExpr *variable, bool once, Site *site)
{
    if (variable->kind == CHECKED_FIELD || is_array_element(variable)) {
        add_parts(translator, variable->access.base, once, site);
    } else if (variable->kind == CHECKED_INDEX || variable->kind == CHECKED_DEREFERENCE) {
        site->pointer =
            as_place_if(translator, once, lower_operand(translator, variable->access.base, VALUE_IS_USED));
    } else if (site->access.is_pointed) {
        site->pointer = as_place_if(translator, once,
                                    operand_now(translator, NULL, pointer_to_whole(translator, variable)));
    } else {
        const Symbol *symbol = variable->named.use.symbol;

        site->access.origin =
            symbol->storage == STORAGE_OWN ? offsetof(ByteFrame, statics) : offsetof(ByteFrame, bytes);
        site->access.offset = (uint64_t)(int64_t)symbol->offset;
    }
    if (variable->kind == CHECKED_FIELD)
        site->access.offset += (uint64_t)variable->access.member->offset;
    if (variable->kind == CHECKED_INDEX)
        add_key(translator, variable, once, site);
}

bool lower_site(Translator *translator, const CheckedExpr *variable, bool once, Site *site)
{
    if (!variable->datatype || variable->datatype->kind == DATA_PROCEDURE || count_keys(variable) > MOST_KEYS)
        return false;
    *site = (Site){variable, .access = {.memory = translator->machine->bytes,
                                        .scalar = (uint8_t)scalar_of(variable->datatype),
                                        .is_pointed = !needs_no_object(variable)}};
    add_parts(translator, variable, once, site);
    return true;
}

/* The values of the key for which its subscript is no fault. Returns false if that is every value. */
static bool key_has_bounds(const Site *site, size_t index, Interval *bounds)
{
    AccessKey key = site->access.keys[index];

    if (key.last != NO_BOUND) {
        *bounds = (Interval){-key.shift, (int64_t)key.last - key.shift};
        return true;
    }
    *bounds = (Interval){(int64_t)INT32_MIN - key.shift, (int64_t)INT32_MAX - key.shift};
    return key.shift && number_kind(site->keys[index].expr->datatype) == SIGNED32;
}

/* The plain tree checks a subscript as soon as it has its value. So if steps follow it, as the call does in
 * a[i] = f(), a check of its own must come before them. */
void settle_site(Translator *translator, Site *site, const CheckedExpr *user)
{
    for (size_t i = site->access.key_count; i-- > 0;) {
        ByteOperand *key = &site->keys[i];
        Step **turn = key->turn;
        const Term *before = key->term;
        bool is_followed = turn != translator->bytes->end;
        Interval bounds;

        if (settled(translator, key) != before)
            turn = &(*turn)->link;
        if (is_followed && key_has_bounds(site, i, &bounds))
            add_step(translator, turn, lower_bounded(translator, user, key->term, bounds), NULL);
        if (site->row_numbers[i].term)
            settled(translator, &site->row_numbers[i]);
    }
    if (site->access.is_pointed)
        settled(translator, &site->pointer);
}

const Term *term_access(Translator *translator, const Site *site, const CheckedExpr *user, const Term *value)
{
    Term *term = term_new(translator, TERM_ACCESS, held_type(site->variable), user);
    ByteAccess *access = NEW(translator->arena, ByteAccess);

    *access = site->access;
    access->is_store = value != NULL;
    term->detail.access = access;
    term->point = &site->variable->point;
    term->effect = EFFECT_FAULT;
    if (access->is_pointed)
        with_operand(term, site->pointer.term);
    for (size_t i = 0; i < access->key_count; i++)
        with_operand(term, site->keys[i].term);
    return value ? with_operand(term, value) : term;
}

/* Pointers */

/* An address is a pointer, followed by some counts. Each count moves the pointer by so many times `size`. */
typedef struct {
    ByteOperand operand;
    int64_t size;
} AddressPart;

/* Returns the number of parts. */
static size_t lower_address_parts(Translator *translator, const CheckedExpr *variable, AddressPart *parts)
{
    size_t count = 1;

    if (variable->kind == CHECKED_FIELD || is_array_element(variable))
        count = lower_address_parts(translator, variable->access.base, parts);
    else if (variable->kind == CHECKED_INDEX || variable->kind == CHECKED_DEREFERENCE)
        parts[0].operand = lower_operand(translator, variable->access.base, VALUE_IS_USED);
    else
        parts[0].operand = operand_now(translator, NULL, pointer_to_whole(translator, variable));
    if (variable->kind == CHECKED_FIELD)
        parts[count++] = (AddressPart){
            operand_now(translator, NULL, term_integer(translator, variable->access.member->offset)), 1};
    if (variable->kind == CHECKED_INDEX)
        parts[count++] =
            (AddressPart){lower_subscript(translator, variable->access.subscript), variable->datatype->size};
    return count;
}

const Term *lower_address(Translator *translator, const CheckedExpr *address)
{
    const CheckedExpr *variable = address->access.base;
    AddressPart parts[MOST_SUBSCRIPTS + 1];
    size_t count = 0;

    if (variable->kind == CHECKED_WHOLE_NAME)
        return term_integer(translator, variable->named.use.symbol->offset);
    for (const CheckedExpr *part = variable; part->kind == CHECKED_FIELD || part->kind == CHECKED_INDEX;
         part = part->access.base) {
        if (part->datatype->size_in || ++count > MOST_SUBSCRIPTS)
            return NULL;
    }
    if (count_keys(variable) == SIZE_MAX)
        return NULL;
    count = lower_address_parts(translator, variable, parts);
    /* Each part waits by itself, because a replay can read a kept subscript but not half of an address. */
    for (size_t i = count; i-- > 0;)
        settled(translator, &parts[i].operand);

    const Term *pointer = parts[0].operand.term;
    for (size_t i = 1; i < count; i++)
        pointer = lower_step_of_pointer(translator, address, pointer, parts[i].operand.term, parts[i].size);
    return pointer;
}
