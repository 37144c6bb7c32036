/* Making pointers: the address of a variable, and arithmetic. Neither checks anything; a use does. */
#include "eval/bytes/nodes.h"

/* `base` plus `count` times `size` bytes. */
typedef struct {
    Node node;
    const Node *size; /* if it is not NULL, it gives a factor of the size at run time */
    int64_t scale;
    uint64_t bound;
} StepNode;

static int64_t to_fixed_object(const Node *node, Cell *sp)
{
    (void)sp;
    return node_memory(node)->fixed.items[node->constant.integer];
}

static Address fixed_address(const ProgramImage *image, size_t index)
{
    size_t literals = image->literals.count;

    return (Address)(index < literals ? image->literals.items[index]->literal.address
                                      : image->statics.items[index - literals]->offset);
}

/* The memory makes its fixed objects in the order of the image. */
static Node *build_fixed(Builder *builder, const CheckedExpr *use, int32_t address)
{
    const ProgramImage *image = builder->maker.machine->bytes->image;
    size_t low = 0, high = image->literals.count + image->statics.count;
    Node *node = node_of(builder, use, to_fixed_object, NULL, NULL);

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;

        if (fixed_address(image, middle) <= (Address)address)
            low = middle;
        else
            high = middle;
    }
    node->constant.integer = (int64_t)low;
    return node;
}

/* The image is loaded already, so it has no place for the literal of an entry. */
static int64_t to_literal_of_entry(const Node *node, Cell *sp)
{
    String bytes = node->data.expr->string;
    BytePointer literal = bytes_of_library(node_user(node, sp), _("a string literal"), bytes.length + 1);

    memcpy(memory_at(node_memory(node), (Address)literal), bytes.bytes, bytes.length);
    return literal;
}

static int64_t to_variable(const Node *node, Cell *sp)
{
    return pointer_to_variable(node_user(node, sp), frame_with_variable(node, sp), node->origin.symbol);
}

Node *build_pointer_to_symbol(Builder *builder, const CheckedExpr *use, const Symbol *symbol)
{
    Node *node = symbol->storage == STORAGE_OWN ? build_fixed(builder, use, symbol->offset)
                                                : node_of(builder, use, to_variable, NULL, NULL);

    node->origin.symbol = symbol;
    return node;
}

static Node *build_pointer_to_name(Builder *builder, const CheckedExpr *use)
{
    const Symbol *symbol = use->named.use.symbol;
    Mode mode = symbol->storage == STORAGE_FORMAL ? symbol->mode : MODE_VALUE;

    if (mode == MODE_NAME)
        return build_use_by_name(builder, use, true);
    if (mode == MODE_REFERENCE || symbol->datatype->size_in)
        return build_load_of_symbol(builder, use, symbol, pointer_scalar(use->point.scope->procedure->model));
    return build_pointer_to_symbol(builder, use, symbol);
}

ALWAYS_INLINE int64_t step_size(const StepNode *step, Cell *sp)
{
    return step->size ? (int64_t)((uint64_t)step->scale * (uint64_t)eval_integer(step->size, sp))
                      : step->scale;
}

static int64_t step_by_count(const Node *node, Cell *sp)
{
    const StepNode *step = (const StepNode *)node;
    BytePointer pointer = eval_integer(node->data.base, sp);
    int64_t count = eval_integer(node->data.other, sp);

    if (UNLIKELY((uint64_t)count >= step->bound) && step->bound != NO_BOUND)
        mistake_in_subscript(node_user(node, sp), node->data.expr, count, step->bound);
    return pointer_plus(pointer, (int64_t)((uint64_t)count * (uint64_t)step_size(step, sp)));
}

static int64_t difference(const Node *node, Cell *sp)
{
    uint64_t left = pointer_bits(eval_integer(node->data.base, sp));
    int64_t bytes = (int64_t)(left - pointer_bits(eval_integer(node->data.other, sp)));
    int64_t size = step_size((const StepNode *)node, sp);

    if (node->data.expr->datatype->size == 4)
        bytes = (int32_t)bytes;
    return size > 1 ? bytes / size : bytes;
}

/* A pointer to nothing in particular moves by bytes. */
static StepNode *new_step(Builder *builder, const CheckedExpr *expr, const DataType *element,
                          const Node *base, const Node *count)
{
    StepNode *step = NEW(builder->maker.arena, StepNode);

    *step = (StepNode){*node_of(builder, expr, step_by_count, base, count), NULL, 1, NO_BOUND};
    if (element && element->size_in)
        step->size =
            build_load_of_symbol(builder, expr, element->size_in, scalar_of(element->size_in->datatype));
    else if (element)
        step->scale = element->size;
    return step;
}

static int64_t as_signed_word(const Node *node, Cell *sp)
{
    return (int32_t)eval_integer(node->data.base, sp);
}

bool subscript_may_wrap(const CheckedExpr *subscript)
{
    return subscript->point.scope->procedure->model->word == 4 &&
           number_kind(subscript->datatype) == UNSIGNED32;
}

Node *build_subscript(Builder *builder, const CheckedExpr *subscript)
{
    Node *value = build_byte_value(builder, subscript);

    return subscript_may_wrap(subscript) ? node_of(builder, subscript, as_signed_word, value, NULL) : value;
}

Node *build_pointer_arithmetic(Builder *builder, const CheckedExpr *expr)
{
    const CheckedExpr *left = expr->operation.left, *right = expr->operation.right;
    bool is_difference = right->type == TYPE_POINTER;
    StepNode *step =
        new_step(builder, expr, left->datatype->element, build_byte_value(builder, left),
                 is_difference ? build_byte_value(builder, right) : build_subscript(builder, right));

    if (is_difference) {
        step->node.as.integer = difference;
        return &step->node;
    }
    if (expr->operation.op == OP_SUBTRACT)
        step->scale = -step->scale;
    return &step->node;
}

/* Programs make the last member longer than its type says, so only the object's own end bounds it. */
uint64_t subscript_bound(const CheckedExpr *element)
{
    const CheckedExpr *array = element->access.base;

    if (array->datatype->kind != DATA_ARRAY || !array->datatype->size)
        return NO_BOUND;
    if (array->kind == CHECKED_FIELD) {
        const DataType *record = array->access.base->datatype;

        if (record->is_union || array->access.member == LAST(record->fields.members))
            return NO_BOUND;
    }
    return (uint64_t)array->datatype->high + 1;
}

static Node *build_pointer_to_element(Builder *builder, const CheckedExpr *element, bool is_for_access)
{
    const CheckedExpr *base = element->access.base;
    StepNode *step = new_step(builder, element, base->datatype->element,
                              base->type == TYPE_POINTER ? build_byte_value(builder, base)
                                                         : build_pointer_to(builder, base, is_for_access),
                              build_subscript(builder, element->access.subscript));

    step->bound = is_for_access ? subscript_bound(element) : NO_BOUND;
    return &step->node;
}

/* A record that is only a value lies in some object too. */
static int64_t to_value(const Node *node, Cell *sp)
{
    return pointer_from_bits(node_user(node, sp), (uint64_t)eval_integer(node->data.base, sp));
}

Node *build_pointer_to(Builder *builder, const CheckedExpr *variable, bool is_for_access)
{
    if (variable->kind == CHECKED_VARIABLE)
        return build_pointer_to_name(builder, variable);
    if (variable->kind == CHECKED_WHOLE_NAME)
        return node_number(builder, variable, variable->named.use.symbol->offset);
    if (variable->kind == CHECKED_DEREFERENCE)
        return build_byte_value(builder, variable->access.base);
    if (variable->kind == CHECKED_INDEX)
        return build_pointer_to_element(builder, variable, is_for_access);
    if (variable->kind == CHECKED_SEQUENCE)
        return build_after_effect(builder, variable,
                                  build_pointer_to(builder, variable->sequence.value, is_for_access));
    if (variable->kind == CHECKED_STRING)
        return builder->compiled->checked->main->level
                   ? node_of(builder, variable, to_literal_of_entry, NULL, NULL)
                   : build_fixed(builder, variable, variable->literal.address);
    if (variable->kind != CHECKED_FIELD)
        return node_of(builder, variable, to_value, build_byte_value(builder, variable), NULL);

    Node *record = build_pointer_to(builder, variable->access.base, is_for_access);
    int32_t offset = variable->access.member->offset;
    return &new_step(builder, variable, NULL, record, node_number(builder, variable, offset))->node;
}
