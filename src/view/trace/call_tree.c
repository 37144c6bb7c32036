#include "view/trace/call_tree.h"

#include "view/stack/caption.h"
#include "view/stack/contents.h"

static CallTreeNode *current_call(const CallTree *tree)
{
    return &tree->calls.items[tree->current];
}

static CallArgument make_argument(Arena *arena, const Event *event, size_t index)
{
    const Machine *machine = event->origin->machine;
    const Symbol *formal = event->procedure->formals.items[index];
    Piece piece = piece_of_formal(machine, &event->procedure->formals.items[index], event->sp);
    CallArgument argument = {.formal = caption_identifier(arena, formal->name->text),
                             .mode = formal->mode,
                             .actual = contents_code(arena, event->actuals[index])};

    if (piece.kind == KIND_SIMPLE && (formal->mode == MODE_VALUE || formal->mode == MODE_VALUE_RESULT))
        argument.value = contents_row(arena, machine, &piece, piece.count - 1, LANGUAGE_ENGLISH).value;
    return argument;
}

static void begin_call(CallTree *tree, const Event *event)
{
    size_t count = event->procedure->formals.count;

    if (tree->size >= CALL_TREE_LIMIT) {
        current_call(tree)->omitted++;
        return;
    }

    CallTreeNode call = {.procedure = caption_identifier(tree->arena, event->procedure->name),
                         .parent = tree->current,
                         .depth = current_call(tree)->depth + 1,
                         .line = span_line(event->sp[CELL_RETURN].point->span),
                         .sp = machine_address(event->origin->machine, event->sp),
                         .arguments = NEW_ARRAY(tree->arena, CallArgument, count),
                         .argument_count = count};
    for (size_t i = 0; i < count; i++)
        call.arguments[i] = make_argument(tree->arena, event, i);
    PUSH(tree->arena, tree->calls, call);
    tree->current = tree->calls.count - 1;
    tree->size += 1 + count;
}

static void end_call(CallTree *tree, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const Symbol *result = event->procedure->result;
    CallTreeNode *call = current_call(tree);

    if (call->sp != machine_address(machine, event->sp))
        return;
    if (result)
        call->result = contents_value(tree->arena, machine, result->type, event->sp + result->offset);
    call->end = CALL_RETURNED;
    tree->current = call->parent;
}

static void leave_calls(CallTree *tree, const Event *jump)
{
    int64_t target = machine_address(jump->origin->machine, jump->cell);

    for (CallTreeNode *call = current_call(tree); call->sp > target; call = current_call(tree)) {
        call->label = caption_identifier(tree->arena, jump->symbol->name->text);
        call->end = CALL_LEFT;
        tree->current = call->parent;
    }
}

static void notice(Observer *observer, const Event *event)
{
    CallTree *tree = (CallTree *)observer;

    if (event->kind == EVENT_CALL)
        begin_call(tree, event);
    else if (event->kind == EVENT_RETURN)
        end_call(tree, event);
    else if (event->kind == EVENT_JUMP)
        leave_calls(tree, event);
}

CallTree *call_tree_new(Arena *arena)
{
    CallTree *tree = NEW(arena, CallTree);

    *tree = (CallTree){.observer.notice = notice, .arena = arena};
    PUSH(arena, tree->calls, (CallTreeNode){.procedure = "program"});
    return tree;
}
