/* Classes, and the expressions that use them. */
#include "eval/block_variants.h"
#include "eval/builder.h"
#include "eval/generators.h"
#include "eval/objects.h"

static const ClosureCode *build_member_code(Builder *builder, const Procedure *procedure)
{
    Routine *routine = &builder->compiled->routines[procedure->index];
    ClosureNodes *nodes = closure_nodes_new(&builder->maker, KIND_PROCEDURE, TYPE_NONE, &routine->point);

    nodes->routine = routine;
    return &nodes->code;
}

static void build_class(Builder *builder, const Class *class)
{
    Arena *arena = builder->maker.arena;
    LoadedClass *loaded = class_load(arena, builder->maker.machine, class);

    for (size_t i = 0; i < class->dispatch.count; i++) {
        const Symbol *definition = class->dispatch.items[i].definition;

        loaded->dispatch[i] = definition ? &declared_nodes(builder, definition)->code : NULL;
    }
    if (class->bounds)
        loaded->bounds = build_member_code(builder, class->bounds);
    for (size_t i = 0; loaded->prefix && i < loaded->prefix->bodies.count; i++)
        PUSH(arena, loaded->bodies, loaded->prefix->bodies.items[i]);
    if (class->body)
        PUSH(arena, loaded->bodies, build_member_code(builder, class->body));
}

void build_classes(Builder *builder, const CheckedUnit *checked)
{
    const Declarations *declared = &builder->maker.machine->declared;

    if (checked->uses_heap && !declared->classes.count)
        build_class(builder, &block_class);
    for (size_t i = 0; i < checked->classes.count; i++) {
        checked->classes.items[i]->number = (uint32_t)declared->classes.count;
        build_class(builder, checked->classes.items[i]);
    }
}

Node *build_new(Builder *builder, const CheckedExpr *expr)
{
    size_t count = expr->named.argument_count;
    NodeList actuals = {NEW_ARRAY(builder->maker.arena, Node *, count), count};

    for (size_t i = 0; i < count; i++)
        actuals.items[i] = build_expr(builder, expr->named.arguments[i].expr);
    return node_generator(&builder->maker, &expr->point, expr->qualification, actuals);
}

/* Its point is at level 0, because its environment is no record for which a display could be set up. */
static const ClosureCode *build_array_code(Builder *builder, Span span, const Symbol *array)
{
    const ProgramPoint *point = point_new(builder, span, array->scope->procedure->scope);
    ClosureNodes *nodes = closure_nodes_new(&builder->maker, KIND_ARRAY, array->type, point);

    nodes->code.symbol = array;
    nodes->code.qualification = array->qualification;
    nodes->dope = node_dope_in_object(&builder->maker, point, array);
    return &nodes->code;
}

Node *build_attribute_closure(Builder *builder, const ProgramPoint *point, const Symbol *attribute,
                              const CheckedExpr *object)
{
    const ClosureCode *code = NULL;

    if (attribute->kind == KIND_ARRAY)
        code = build_array_code(builder, point->span, attribute);
    else if (attribute->storage != STORAGE_VIRTUAL)
        code = &declared_nodes(builder, attribute)->code;
    return node_attribute_closure(&builder->maker, point, attribute, code, build_expr(builder, object));
}

static bool counts_references(const Builder *builder)
{
    return builder->maker.machine->collector == COLLECT_COUNT && builder->compiled->checked->uses_heap;
}

Node *with_block_exits(Builder *builder, const ProgramPoint *point, Node *next)
{
    if (point->scope->procedure->scheme->has_shallow_access)
        next = node_restore_names(&builder->maker, point, next);
    return counts_references(builder) ? node_count_exits(&builder->maker, point, next) : next;
}

/* The variables of the outermost block, and all variables under static storage, last to the end of the run.
 */
Node *with_counted_block(Builder *builder, const ProgramPoint *inside, Node *next)
{
    const Scope *block = inside->scope;
    const Procedure *procedure = block->procedure;
    bool is_outermost =
        procedure->level == 0 && (block == procedure->scope || block->stays_open || block->is_entered_once ||
                                  block == builder->compiled->checked->kept);

    if (!counts_references(builder) || is_outermost || scheme_storage(procedure->scheme)->is_permanent)
        return next;
    return node_count_block(&builder->maker, inside, next);
}
