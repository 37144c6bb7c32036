/* Entering and leaving a block. Its variables have their bytes for the whole call, so sp does not move,
 * except for an array of variable length. */
#include "eval/bytes/bytes.h"
#include "eval/bytes/nodes.h"
#include "machine/bytes/events.h"

void start_variables(const ByteMemory *memory, const ByteFrame *frame, const Scope *block)
{
    memset(frame->bytes + memory->distance + block->start, STATE_UNASSIGNED,
           (size_t)(block->end - block->start));
}

void start_temporaries(const ByteMemory *memory, const ByteFrame *frame, const Scope *block)
{
    for (size_t i = 0; i < block->temporaries.count; i++) {
        const Symbol *temporary = block->temporaries.items[i];

        memset(frame->bytes + memory->distance + temporary->offset, STATE_UNASSIGNED,
               (size_t)temporary->datatype->size);
    }
    for (size_t i = 0; i < block->inner_blocks.count; i++)
        start_temporaries(memory, frame, block->inner_blocks.items[i]);
}

static const Node *enter(const Node *node, Cell *sp, unsigned fuel)
{
    start_variables(node_memory(node), frame_of(sp), node->origin.point->scope);
    return proceed(node->next, sp, fuel);
}

static NEVER_INLINE void tell_block_entered(const Node *node, Cell *sp)
{
    machine_tell(&(Event){.kind = EVENT_BLOCK, .origin = &node->origin, .sp = sp});
}

static const Node *enter_and_tell(const Node *node, Cell *sp, unsigned fuel)
{
    start_variables(node_memory(node), frame_of(sp), node->origin.point->scope);
    tell_block_entered(node, sp);
    return proceed(node->next, sp, fuel);
}

/* The node's scope is the block, and its span is the place where control leaves it. */
static const Node *leave(const Node *node, Cell *sp, unsigned fuel)
{
    if (frame_of(sp)->objects)
        objects_end_in_frame(node_memory(node), frame_of(sp), node->origin.point->scope, node->origin.point);
    return proceed(node->next, sp, fuel);
}

static size_t scope_depth(const Scope *scope)
{
    size_t depth = 0;

    while ((scope = scope->parent))
        depth++;
    return depth;
}

static Node *with_entry(Builder *builder, const Scope *block, Node *next)
{
    const ProgramPoint *inside = point_new(builder, block->span, block);
    bool is_told = is_watched(builder, inside) && !block->is_body;

    if (block->kind != SCOPE_BLOCK || !block->variables.count)
        return next;
    return node_statement(&builder->maker, inside, is_told ? enter_and_tell : enter, next);
}

/* The return ends the objects of a body, and the unit's never end. */
static Node *with_exits(Builder *builder, Span place, const Scope *block, const Scope *kept, Node *next)
{
    if (block == kept)
        return next;
    next = with_exits(builder, place, block->parent, kept, next);
    /* The debugger may take the address of any variable. */
    if (!(block->has_objects || builder->maker.machine->is_probed) || block->kind != SCOPE_BLOCK ||
        block->is_body || !block->procedure->level)
        return next;
    return node_statement(&builder->maker, point_new(builder, place, block), leave, next);
}

Node *with_block_changes(Builder *builder, const ProgramPoint *from, const Scope *to, Node *next)
{
    const Scope *kept = from->scope;
    size_t from_depth = scope_depth(kept), to_depth = scope_depth(to);

    for (; from_depth > to_depth; from_depth--)
        kept = kept->parent;
    for (; to != kept; to = to->parent, to_depth--) {
        next = with_entry(builder, to, next);
        if (to_depth == from_depth) {
            kept = kept->parent;
            from_depth--;
        }
    }
    return with_exits(builder, from->span, from->scope, kept, next);
}

/* A jump back may come to the declaration again. Its array then ends, and so do those that came after it. */
static void end_earlier_elements(ByteMemory *memory, ByteFrame *frame, const Symbol *array,
                                 const ProgramPoint *point)
{
    const Object *earlier = NULL;

    for (uint32_t serial = frame->objects; serial && !earlier; serial = object_row(memory, serial)->older) {
        const Object *object = object_row(memory, serial);

        earlier =
            object->symbol == array && object->base != frame_address(frame, array->offset) ? object : NULL;
    }
    if (!earlier)
        return;
    memory->sp = earlier->base + (Address)aligned_up(earlier->size, memory->model->word);
    for (uint32_t *link = &frame->objects; *link;) {
        Object *object = object_row(memory, *link);

        if (object->base >= memory->sp) {
            link = &object->older;
        } else {
            *link = object->older;
            object_end(memory, object, DIED_WITH_BLOCK, point);
        }
    }
}

static int64_t make_elements(const Node *node, Cell *sp)
{
    ByteMemory *memory = node_memory(node);
    ByteFrame *frame = frame_of(sp);
    const Symbol *array = node->origin.symbol;
    User user = node_user(node, sp);
    int64_t size = eval_integer(node->data.base, sp);

    if (size <= 0 || (memory->model->word == 4 && size > INT32_MAX))
        fault(&node->origin, sp, "the array '%s' must have at least one element", array->name->text);
    end_earlier_elements(memory, frame, array, node->origin.point);
    stack_ensure(memory, user, (uint64_t)size + (uint64_t)memory->model->word);
    memory->sp -= (Address)aligned_up(size, memory->model->word);
    memset(memory_states(memory, memory->sp), STATE_UNASSIGNED, (size_t)size);
    scalar_store(memory, pointer_scalar(memory->model), frame_address(frame, array->offset),
                 object_add_to_frame(user, frame,
                                     (Object){.base = memory->sp, .size = (uint32_t)size, .symbol = array}));
    if (memory->machine->is_probed)
        tell_bytes(EVENT_ARRAY, user, array, (EventBytes){.range = {memory->sp, (uint32_t)size}});
    return 0;
}

Node *build_variable_array(Builder *builder, const CheckedExpr *expr)
{
    const Symbol *array = expr->primitive.operands.items[0]->named.use.symbol,
                 *size = array->datatype->size_in;
    Node *node = node_of(builder, expr, make_elements,
                         build_load_of_symbol(builder, expr, size, scalar_of(size->datatype)), NULL);

    node->origin.symbol = array;
    return node;
}
