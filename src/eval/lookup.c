#include "eval/lookup.h"

#include "eval/probes.h"
#include "eval/thunk_frame.h"
#include "machine/record.h"
#include "program/checked.h"

/* A declaration, and the record that holds it. */
typedef struct {
    const Symbol *symbol;
    Cell *record;
} FoundName;

/* What a search for a name gave when it started at some search link or thunk's frame. The answer cannot
 * change while that link or frame lives, so a deep recursion is not searched again at every level. */
typedef struct SearchMemo {
    uint64_t serial;
    const Name *name;
    FoundName found;
} SearchMemo;

enum { MEMO_BITS = 14 };

/* The table is a cache: the slot may hold another search, which a new answer then replaces. */
static SearchMemo *memo_slot(Machine *machine, uint64_t serial, const Name *name)
{
    if (!machine->search_memos)
        machine->search_memos = NEW_ARRAY(&machine->arena, SearchMemo, 1 << MEMO_BITS);
    return &machine->search_memos[(serial * 0x9E3779B97F4A7C15U + name->id * 0xC2B2AE3D27D4EB4FU) >>
                                  (64 - MEMO_BITS)];
}

static bool memo_answers(const SearchMemo *memo, uint64_t serial, const Name *name)
{
    return memo->serial == serial && memo->name->id == name->id;
}

static Closure closure_of(const Machine *machine, FoundName found)
{
    const Symbol *symbol = found.symbol;

    if (symbol_holds_closure(symbol))
        return closure_at(found.record + symbol->offset);
    if (symbol->kind == KIND_STRING)
        return (Closure){found.record[symbol->offset].code, found.record};
    return (Closure){machine->declared.codes.items[symbol->id], found.record};
}

static void tell_found(EventKind kind, const Node *node, Cell *sp, FoundName found)
{
    if (node->origin.machine->is_probed)
        machine_tell(&(Event){
            .kind = kind, .origin = &node->origin, .sp = sp, .symbol = found.symbol, .cell = found.record});
}

static const Symbol *declared_in(const Scope *scope, const Name *name)
{
    const Symbol *symbol = scope_find(scope, name);

    return symbol && symbol_is_found_by_name(symbol) ? symbol : NULL;
}

static const SearchLink *link_after(const SearchLink *link)
{
    return record_search_link(link->scope->procedure, link->record);
}

static FoundName search_record(const SearchLink *link, const Name *name)
{
    const Scope *scope = link->scope;
    const Symbol *symbol = declared_in(scope, name);

    while (!symbol && (scope = scope_outer_in_record(scope)))
        symbol = declared_in(scope, name);
    return (FoundName){symbol, link->record};
}

/* Searches the chain of calls from `first` on. It leaves the answer at the 1st, 2nd, 4th, 8th … link that it
 * passed. So a recursion finds an answer nearby both on its way down and on its way back. */
static FoundName search_callers(Machine *machine, const SearchLink *first, const Name *name)
{
    FoundName found = {0};
    size_t passed = 0;

    for (const SearchLink *link = first; link; link = link_after(link), passed++) {
        const SearchMemo *memo = memo_slot(machine, link->serial, name);
        bool is_known = memo_answers(memo, link->serial, name);

        found = is_known ? memo->found : search_record(link, name);
        if (is_known || found.symbol)
            break;
    }
    for (size_t i = 1; i <= passed; i++, first = link_after(first)) {
        if ((i & (i - 1)) == 0)
            *memo_slot(machine, first->serial, name) = (SearchMemo){first->serial, name, found};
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

/* An integer can be read as a real, and a short string as one of any length. */
static bool can_be_read_as(const DataType *found, const DataType *expected)
{
    return datatype_shares_cells(found, expected) ||
           (found->kind == DATA_INTEGER && !found->is_unsigned && expected->kind == DATA_REAL) ||
           (found->kind == DATA_STRING && expected->kind == DATA_STRING);
}

/* The type of a variable or of a function's result; NULL if it has no DataType. */
static const DataType *value_type(const Symbol *symbol)
{
    return symbol->datatype && symbol->kind == KIND_PROCEDURE ? symbol->datatype->element : symbol->datatype;
}

/* The code around the use was built for one type. */
static void check_datatype(const Node *node, Cell *sp, const Symbol *found)
{
    const Symbol *expected = node->origin.symbol;
    const DataType *wanted = value_type(expected), *type = value_type(found);

    if (symbol_is_data(expected) != symbol_is_data(found) && expected->scope)
        fault_mismatch(node, sp, found);
    if (!wanted || !type || can_be_read_as(type, wanted))
        return;

    Diag *message = fault_message(
        &node->origin, "'%s' is used with the type %s, but it now stands for a variable of the type %s",
        expected->name->text, datatype_name(wanted), datatype_name(type));
    diag_note(message, found->span, "'%s' is declared here", found->name->text);
    fault_throw(&node->origin, sp, message, OUTCOME_FAULT);
}

bool sees_newest_declarations(const Machine *machine, const Scope *scope, const Cell *record)
{
    if (scope->kind == SCOPE_BOUNDS || !shallow_is_newest(machine, scope->block, record))
        return false;

    const SearchLink *link = record_search_link(scope->procedure, record);
    return !link || !link->skips_calls;
}

/* Its symbol is NULL if the records must be searched. */
static FoundName find_without_search(const Node *node, const Cell *sp)
{
    const Machine *machine = node->origin.machine;

    if (!machine->shallow || !sees_newest_declarations(machine, node->origin.point->scope, sp))
        return (FoundName){0};

    Declared newest = shallow_newest_declaration(machine, node->origin.symbol->name);
    return newest.record == sp ? (FoundName){0} : (FoundName){newest.symbol, newest.record};
}

static Closure dynamic(const Node *node, Cell *sp)
{
    const Symbol *expected = node->origin.symbol;
    FoundName found = find_without_search(node, sp);
    bool searches = !found.symbol;

    if (searches)
        found = search_callers(node->origin.machine,
                               record_search_link(node->origin.point->scope->procedure, sp), expected->name);
    if (!found.symbol && node->operand)
        return eval_closure(node->operand, sp);
    if (!found.symbol)
        fault(&node->origin, sp, "no declaration of '%s' is alive in the chain of calls",
              expected->name->text);
    check_datatype(node, sp, found.symbol);
    if (!can_stand_for(expected, found.symbol))
        fault_mismatch(node, sp, found.symbol);
    if (searches)
        tell_found(EVENT_FOUND, node, sp, found);
    return closure_of(node->origin.machine, found);
}

/* A declaration in the callee's body, around the place where it uses its macro formal. */
static FoundName search_body(const AuxFrame *use, const Name *name)
{
    const Symbol *formal = use->origin->symbol;
    const Scope *inner = use->origin->point->scope;
    size_t level = formal->scope ? symbol_level(formal) : procedure_as_written(inner->procedure)->level;

    for (const Scope *scope = inner; scope && scope->procedure->level >= level; scope = scope->parent) {
        const Symbol *symbol = declared_in(scope, name);

        if (symbol && symbol->storage != STORAGE_FORMAL)
            return (FoundName){symbol, record_at_level(use->origin->machine, inner->procedure, use->sp,
                                                       symbol_level(symbol))};
    }
    return (FoundName){0};
}

/* The frame in which a macro formal is evaluating this actual in this environment, or NULL. */
static const AuxFrame *macro_use(const Machine *machine, const AuxFrame *frame, const Argument *actual,
                                 const Cell *sp)
{
    for (; machine_frame_may_use(machine, frame, sp); frame = frame->outer) {
        if (frame->thunk.code && frame->thunk.code->argument == actual && frame->thunk.environment == sp) {
            const Symbol *formal = frame->origin->symbol;

            return formal->mode == MODE_MACRO || formal->storage != STORAGE_FORMAL ? frame : NULL;
        }
    }
    return NULL;
}

static FoundName search_uses(const Node *node, Cell *node_sp, const AuxFrame *from, const ProgramPoint *point,
                             const Cell *sp);

/* The use of a macro formal may itself stand in a macro's actual, and so have been put somewhere else again.
 * The place where the text ends up is searched first. */
static FoundName search_use(const Node *node, Cell *node_sp, const AuxFrame *use)
{
    Machine *machine = node->origin.machine;
    const Name *name = node->origin.symbol->name;
    SearchMemo *memo = memo_slot(machine, use->serial, name);

    if (memo_answers(memo, use->serial, name))
        return memo->found;
    ensure_room(&node->origin, node_sp, machine_stack_top(machine, node_sp, node->top).top);
    if (machine->limits.steps)
        count_thunk(node, node_sp);

    FoundName found = search_uses(node, node_sp, use->outer, use->origin->point, use->sp);
    *memo = (SearchMemo){use->serial, name, found.symbol ? found : search_body(use, name)};
    return memo->found;
}

/* The text at `point` acts as if it stood where its macro formal is being used. */
static FoundName search_uses(const Node *node, Cell *node_sp, const AuxFrame *from, const ProgramPoint *point,
                             const Cell *sp)
{
    FoundName found = {0};

    for (const Argument *actual = point->macro; actual && !found.symbol; actual = actual->point.macro) {
        const AuxFrame *use = macro_use(node->origin.machine, from, actual, sp);

        if (use)
            found = search_use(node, node_sp, use);
    }
    return found;
}

static Closure capturable(const Node *node, Cell *sp)
{
    FoundName found =
        search_uses(node, sp, node->origin.machine->registers.aux_frame, node->origin.point, sp);

    if (!found.symbol)
        return eval_closure(node->operand, sp);
    check_datatype(node, sp, found.symbol);
    tell_found(EVENT_CAPTURED, node, sp, found);
    return closure_of(node->origin.machine, found);
}

static Node *node_search(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Node *otherwise,
                         ClosureFunction *search)
{
    Node *node = node_new(maker, TYPE_NONE, point, symbol);

    node->as.closure = search;
    node->operand = otherwise;
    return node;
}

Node *node_dynamic(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Node *otherwise)
{
    return node_search(maker, point, symbol, otherwise, dynamic);
}

Node *node_capturable(NodeMaker *maker, const ProgramPoint *point, const Symbol *symbol, Node *otherwise)
{
    return node_search(maker, point, symbol, otherwise, capturable);
}

/* A procedure that was passed under dynamic scope */

Closure closure_resolve(Closure closure, SearchLink *link)
{
    for (const Node *search; (search = nodes_of(closure.code)->looks_up);) {
        size_t changes = enter_environment(search->origin.machine, closure);

        if (link) {
            link->record = closure.environment;
            link->scope = closure.code->point->scope;
        }
        closure = eval_closure(search, closure.environment);
        leave_environment(search->origin.machine, changes);
    }
    return closure;
}

static Closure rewrap(const Node *node, Cell *sp)
{
    Closure closure = eval_closure(node->rewrap.source, sp);

    if (closure.code->kind != node->rewrap.instead->kind || nodes_of(closure.code)->looks_up)
        return closure;
    return (Closure){node->rewrap.instead, sp};
}

Node *node_rewrap(NodeMaker *maker, const ProgramPoint *point, Node *source, const ClosureCode *instead)
{
    Node *node = node_new(maker, TYPE_NONE, point, NULL);

    node->as.closure = rewrap;
    node->rewrap.source = source;
    node->rewrap.instead = instead;
    return node;
}
