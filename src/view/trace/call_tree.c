#include "view/trace/call_tree.h"

#include <string.h>

#include "machine/bytes/parts.h"
#include "machine/data_text.h"
#include "program/checked.h"
#include "view/bytes/bytes.h"
#include "view/stack/caption.h"
#include "view/stack/contents.h"
#include "view/trace/narration.h"

static CallTreeNode *current_call(const CallTree *tree)
{
    return &tree->calls.items[tree->current];
}

static bool is_formal(const ClosureCode *actual)
{
    const CheckedExpr *expr = actual->argument ? actual->argument->expr : NULL;

    return expr && (expr->kind == CHECKED_VARIABLE || expr->kind == CHECKED_WHOLE_NAME) &&
           expr->named.use.symbol->storage == STORAGE_FORMAL;
}

/* A formal that is passed on by name hands over its own closure, and so the code of its own actual. */
static const char *original_code(Arena *arena, const ClosureCode *written, const ClosureCode *received)
{
    if (received == written || !(received->argument || received->symbol) ||
        (received->symbol && received->symbol->storage == STORAGE_FORMAL))
        return NULL;
    return contents_code(arena, received);
}

/* A shared variable or array has no code, but the caller got the same address and has a name for it. */
static const char *original_name(const CallTreeNode *caller, const Cell *shared)
{
    for (size_t i = 0; i < caller->argument_count; i++) {
        const CallArgument *argument = &caller->arguments[i];

        if (argument->shared == shared)
            return argument->stands_for ? argument->stands_for : argument->actual;
    }
    return NULL;
}

static CallArgument make_argument(const CallTree *tree, const Event *event, size_t index)
{
    Arena *arena = tree->arena;
    const Machine *machine = event->origin->machine;
    const Symbol *formal = event->procedure->formals.items[index];
    CellRange range = map_formal(machine, &event->procedure->formals.items[index], event->sp);
    CallArgument argument = {.formal = caption_identifier(arena, formal->name->text),
                             .mode = formal->mode,
                             .actual = contents_code(arena, event->actuals[index])};

    if (range.kind == KIND_SIMPLE && (formal->mode == MODE_VALUE || formal->mode == MODE_VALUE_RESULT)) {
        argument.value =
            range.datatype
                ? data_text(arena, machine, range.datatype, formal_find_cell(machine, &range, FORMAL_VALUE))
                : contents_row(arena, machine, &range, range.count - 1, LANGUAGE_ENGLISH).value;
        return argument;
    }

    const Cell *address =
        formal_find_cell(machine, &range, range.kind == KIND_ARRAY ? FORMAL_DOPE : FORMAL_ADDRESS);
    const ClosureCode *code = formal_code(machine, &range);
    const char *original = NULL;

    if (address && !mode_copies(formal->mode))
        argument.shared = address->address;
    if (argument.shared)
        original = original_name(current_call(tree), argument.shared);
    else if (code)
        original = original_code(arena, event->actuals[index], code);
    if (original && is_formal(event->actuals[index]) && strcmp(original, argument.actual) != 0)
        argument.stands_for = original;
    return argument;
}

static CallArgument make_byte_argument(const CallTree *tree, const Event *event, size_t index)
{
    const Symbol *formal = event->procedure->formals.items[index];
    const ByteFrame *frame = frame_of(event->sp);

    return (CallArgument){
        .formal = caption_identifier(tree->arena, formal->name->text),
        .mode = formal->mode,
        .actual = index < frame->actual_count ? contents_code(tree->arena, event->actuals[index]) : "?",
        .value = mode_copies(formal->mode)
                     ? bytes_variable_text(tree->arena, event->origin->machine->bytes, frame, formal)
                     : NULL};
}

/* The SP or the fp of the event's record. */
static int64_t record_address(const Event *event)
{
    return event_has_bytes(event) ? frame_of(event->sp)->fp
                                  : machine_address(event->origin->machine, event->sp);
}

static void begin_call(CallTree *tree, const Event *event)
{
    size_t count = event->procedure->formals.count;

    /* The first function is the whole program. */
    if (event_has_bytes(event) && tree->calls.count == 1 && !tree->calls.items[0].sp) {
        tree->calls.items[0].procedure = caption_identifier(tree->arena, event->procedure->name);
        tree->calls.items[0].sp = record_address(event);
        return;
    }
    if (tree->size >= CALL_TREE_LIMIT) {
        current_call(tree)->omitted++;
        return;
    }

    CallTreeNode call = {.procedure = caption_identifier(tree->arena, event->procedure->name),
                         .parent = tree->current,
                         .depth = current_call(tree)->depth + 1,
                         .line = span_line(record_return_point(event->procedure, event->sp)->span),
                         .sp = record_address(event),
                         .arguments = NEW_ARRAY(tree->arena, CallArgument, count),
                         .argument_count = count};
    for (size_t i = 0; i < count; i++)
        call.arguments[i] =
            event_has_bytes(event) ? make_byte_argument(tree, event, i) : make_argument(tree, event, i);
    PUSH(tree->arena, tree->calls, call);
    tree->current = tree->calls.count - 1;
    tree->size += 1 + count;
}

static void end_call(CallTree *tree, const Event *event)
{
    const Machine *machine = event->origin->machine;
    const Symbol *result = event->procedure->result;
    CallTreeNode *call = current_call(tree);

    if (call->sp != record_address(event) || !call->depth)
        return;
    if (result && event_has_bytes(event))
        call->result = bytes_variable_text(tree->arena, machine->bytes, frame_of(event->sp), result);
    else if (result)
        call->result = variable_text(tree->arena, machine, result, symbol_cell(machine, result, event->sp));
    call->end = CALL_RETURNED;
    tree->current = call->parent;
}

static void leave_calls(CallTree *tree, const Event *jump)
{
    const Machine *machine = jump->origin->machine;
    Activation left = activation_newest(machine, jump->origin->point, jump->sp);

    for (bool has_more = true; has_more && left.record != jump->cell; has_more = activation_older(&left)) {
        CallTreeNode *call = current_call(tree);

        /* A full tree lacks the newest calls. */
        if (!call->depth || call->sp != machine_address(machine, left.record))
            continue;
        call->label = caption_identifier(tree->arena, jump->symbol->name->text);
        call->end = CALL_LEFT;
        tree->current = call->parent;
    }
}

static void notice(Observer *observer, const Event *event)
{
    CallTree *tree = (CallTree *)observer;

    if (tree->calls.count == 1 && event->kind == EVENT_BLOCK && !event_has_bytes(event))
        tree->calls.items[0].procedure = caption_identifier(
            tree->arena, procedure_at_level(event->origin->point->scope->procedure, 0)->name);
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
