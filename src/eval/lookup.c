#include "eval/lookup.h"

#include "eval/probes.h"
#include "eval/thunks.h"
#include "program/checked.h"

typedef struct {
    const Symbol *symbol;
    Cell *record;
} Found;

static Closure closure_of(Found found)
{
    const Symbol *symbol = found.symbol;

    if (symbol_holds_closure(symbol))
        return closure_at(found.record + symbol->offset);
    if (symbol->kind == KIND_STRING)
        return (Closure){found.record[symbol->offset].code, found.record};
    return (Closure){symbol->code, found.record};
}

static void tell_found(EventKind kind, const Node *node, Cell *sp, Found found)
{
    if (node->origin.machine->is_probed)
        machine_tell(&(Event){
            .kind = kind, .origin = &node->origin, .sp = sp, .symbol = found.symbol, .cell = found.record});
}

/* Labels stay static, and a heading with the body "code" declares nothing that could be called. */
static const Symbol *declared_in(const Scope *scope, const Name *name)
{
    const Symbol *symbol = scope_find(scope, name);

    if (!symbol || symbol->storage == STORAGE_FORMAL)
        return symbol;
    return symbol->kind == KIND_LABEL || !symbol->code ? NULL : symbol;
}

static SearchLink *link_of(Cell *record, const Scope *scope)
{
    return scope->procedure->level ? record[scope->procedure->search_link].link : NULL;
}

static Found search_record(const SearchLink *link, const Name *name)
{
    const Scope *scope = link->scope;
    const Symbol *symbol = declared_in(scope, name);

    while (!symbol && (scope = scope_outer_in_record(scope)))
        symbol = declared_in(scope, name);
    return (Found){symbol, link->record};
}

/* Searches the chain of calls from `first` on, and leaves the answer in the links that it passed. */
static Found search_callers(SearchLink *first, const Name *name)
{
    size_t slot = name->id % LINK_MEMOS;
    Found found = {0};
    SearchLink *link = first;

    for (; link && !found.symbol; link = link_of(link->record, link->scope)) {
        if (link->memos[slot].symbol && link->memos[slot].symbol->name == name) {
            found = (Found){link->memos[slot].symbol, link->memos[slot].record};
            break;
        }
        found = search_record(link, name);
    }
    for (SearchLink *passed = first; found.symbol && passed != link;
         passed = link_of(passed->record, passed->scope)) {
        passed->memos[slot].symbol = found.symbol;
        passed->memos[slot].record = found.record;
    }
    return found;
}

static bool can_stand_for(const Symbol *expected, const Symbol *found)
{
    if (!expected->scope || expected->kind == KIND_UNSPECIFIED || found->kind == KIND_UNSPECIFIED)
        return true;
    return found->kind == expected->kind && type_converts(found->type, expected->type);
}

static _Noreturn void fault_mismatch(const Node *node, Cell *sp, const Symbol *found)
{
    const Symbol *expected = node->origin.symbol;
    Diag *message =
        fault_message(&node->origin, "'%s' is used as %s, but the newest declaration of it is %s",
                      expected->name->text, symbol_description(expected), symbol_description(found));

    diag_note(message, found->span, "dynamic scope finds this declaration");
    diag_note(message, expected->span, "the text around the use has this one");
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

static Closure dynamic(const Node *node, Cell *sp)
{
    const Symbol *expected = node->origin.symbol;
    Found found = search_callers(link_of(sp, node->origin.point->scope), expected->name);

    if (!found.symbol && node->left.node)
        return eval_closure(node->left.node, sp);
    if (!found.symbol)
        fault(&node->origin, sp, "no declaration of '%s' is alive in the chain of calls",
              expected->name->text);
    if (!can_stand_for(expected, found.symbol))
        fault_mismatch(node, sp, found.symbol);
    tell_found(EVENT_FOUND, node, sp, found);
    return closure_of(found);
}

/* A declaration in the callee's body around the place where it uses its macro formal. */
static Found search_body(const Detour *use, const Name *name)
{
    const Symbol *formal = use->origin->symbol;
    const Scope *inner = use->origin->point->scope;
    size_t level = formal->scope ? symbol_level(formal) : inner->procedure->level;

    for (const Scope *scope = inner; scope && scope->procedure->level >= level; scope = scope->parent) {
        const Symbol *symbol = declared_in(scope, name);

        if (symbol && symbol->storage != STORAGE_FORMAL)
            return (Found){symbol, use->sp[(size_t)inner->procedure->display + symbol_level(symbol)].address};
    }
    return (Found){0};
}

/* The detour on which a macro formal is evaluating this actual in this environment, or NULL. */
static const Detour *macro_use(const Detour *detour, const Argument *actual, const Cell *sp)
{
    for (; detour->record >= sp; detour = detour->outer) {
        if (detour->thunk.code && detour->thunk.code->argument == actual && detour->thunk.environment == sp) {
            const Symbol *formal = detour->origin->symbol;

            return formal->mode == MODE_MACRO || formal->storage != STORAGE_FORMAL ? detour : NULL;
        }
    }
    return NULL;
}

/* The text at `site` has been put, in effect, wherever its macro formal is being used. That use may itself
 * stand in a macro's actual, and so have been put somewhere else again: the last place is searched first. */
static Found search_uses(const Node *node, Cell *node_sp, const Detour *from, const ProgramPoint *point,
                         const Cell *sp)
{
    Machine *machine = node->origin.machine;
    Found found = {0};

    if (!machine_has_room(machine, machine_stack_top(machine, node_sp, node->top).top))
        fault_no_room(&node->origin, node_sp);
    for (const Argument *actual = point->macro; actual && !found.symbol; actual = actual->point.macro) {
        const Detour *use = macro_use(from, actual, sp);

        if (!use)
            continue;
        if (machine->max_steps)
            count_thunk(node, node_sp);
        found = search_uses(node, node_sp, use->outer, use->origin->point, use->sp);
        if (!found.symbol)
            found = search_body(use, node->origin.symbol->name);
    }
    return found;
}

static Closure capturable(const Node *node, Cell *sp)
{
    Found found = search_uses(node, sp, node->origin.machine->detour, node->origin.point, sp);

    if (!found.symbol)
        return eval_closure(node->left.node, sp);
    tell_found(EVENT_CAPTURED, node, sp, found);
    return closure_of(found);
}

static Node *node_search(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Node *otherwise,
                         ClosureFunction *search)
{
    Node *node = node_new(pool, NODE_OTHER, TYPE_NONE, point, otherwise, NULL);

    node->as.closure = search;
    node->origin.symbol = symbol;
    return node;
}

Node *node_dynamic(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Node *otherwise)
{
    return node_search(pool, point, symbol, otherwise, dynamic);
}

Node *node_capturable(NodeList *pool, const ProgramPoint *point, const Symbol *symbol, Node *otherwise)
{
    return node_search(pool, point, symbol, otherwise, capturable);
}
