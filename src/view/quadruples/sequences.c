/* The steps of program/steps.h as instructions. The caller's steps stand under par and call, and the callee's
 * under entry and return.
 *
 * Until SP points to the new record, a cell of that record is found from TOP. So the cell with the offset k
 * is (k + 1)[TOP] for the caller, and k[SP] for the callee. */
#include <assert.h>

#include "program/layout.h"
#include "program/steps.h"
#include "view/quadruples/instructions.h"
#include "view/style.h"

/* A call, and where the registers stand at the step that comes next. */
typedef struct {
    Coder *coder;
    const Quadruple *quadruple; /* par or call; NULL in the callee */
    const Procedure *callee;    /* NULL for a formal procedure, whose offsets are not known */
    const char *name;
    Sequences steps;
    bool pushes; /* the caller pushes the actuals */
    bool has_sp; /* SP points to the callee's record */
    int32_t top; /* the offset of TOP in that record */
} ListedCall;

static ListedCall listed_call(Coder *coder, const Quadruple *quadruple)
{
    assert(coder->here);

    const Procedure *callee = quadruple ? quadruple->callee : coder->here;
    ListedCall call = {coder,
                       quadruple,
                       callee,
                       quadruple && !callee ? operand_value(coder, quadruple->arg1) : callee->name,
                       sequences_for(coder->here->scheme, callee),
                       .top = -1};

    call.pushes = call.steps.call.items[0].kind == STEP_PUSH;
    if (callee)
        call.top = (call.pushes ? layout_formals_end(callee) : callee->first) - 1;
    return call;
}

static const char *callee_cell(const ListedCall *call, int32_t offset)
{
    if (call->has_sp || !scheme_storage(call->callee->scheme)->is_stack)
        return record_cell(call->coder, call->callee, offset);
    return cell_at(call->coder, offset - call->top, call->coder->top);
}

/* For a formal procedure, the place is known only if the parts before it have one size in every record. */
static const char *callee_part(const ListedCall *call, RecordPart part)
{
    const PartList *parts = scheme_parts(call->coder->here->scheme);
    size_t above_top = call->pushes ? parts->below_sp : 0, i = above_top;

    if (call->callee)
        return callee_cell(call, call->callee->offsets[part]);
    for (; parts->items[i] != part; i++) {
        RecordPart before = parts->items[i];

        if (before == PART_FORMALS || before == PART_DISPLAY || before >= PART_RESULT)
            return arena_format(call->coder->arena, "(%s.%s + 1)[%s]", call->name, part_name(part),
                                call->coder->top);
    }
    return cell_at(call->coder, (int32_t)(i - above_top) + 1, call->coder->top);
}

static void raise_top(const ListedCall *call, int32_t cells, const char *purpose)
{
    add_move(call->coder, call->coder->top, plus(call->coder, call->coder->top, cells), purpose);
}

/* The actuals */

/* A call from a thunk or from an actual goes above all cells in use, so it leaves TOP as it finds it. */
static void load_top(Coder *coder, const Quadruple *quadruple)
{
    const Scope *block = quadruple->point->scope->block;

    if (block->top != NO_CELL && !coder->section->thunk_number && !quadruple->keeps_top)
        add_move(coder, coder->top, record_cell(coder, coder->here, block->top), _("the TOP of this block"));
}

/* A thunk, procedure, label or switch is passed as its code and its environment. */
static void pass_closure(Coder *coder, Operand actual, const char *code_cell, const char *environment_cell,
                         const char *name)
{
    Arena *arena = coder->arena;
    const Symbol *symbol = actual.kind == OPERAND_NAME ? actual.name->symbol : NULL;
    const char *text = operand_value(coder, actual);
    bool is_passed_on = actual.kind == OPERAND_TEMPORARY || (symbol && symbol_holds_closure(symbol));
    size_t level = symbol && symbol->kind != KIND_ARRAY ? symbol_level(symbol) : coder->here->level;

    add_move(coder, code_cell, is_passed_on ? arena_format(arena, "%s.code", text) : text,
             arena_format(arena, _("the code for %s"), name));
    add_move(coder, environment_cell,
             is_passed_on ? arena_format(arena, "%s.environment", text)
                          : environment_at(coder, actual.kind == OPERAND_STANDARD ? 0 : level, "X"),
             arena_format(arena, _("the environment for %s"), name));
}

void add_result_room(Coder *coder, const Quadruple *quadruple, int32_t cells)
{
    load_top(coder, quadruple);
    if (cells)
        add_move(coder, coder->top, plus(coder, coder->top, cells), _("room for the result"));
}

/* What comes before the first actual. If that actual makes a call, the result has its room already. */
static void start_call(const ListedCall *call)
{
    bool needs_room = call->pushes && call->callee && call->callee->result && !call->quadruple->actual_calls;

    add_result_room(call->coder, call->quadruple, needs_room ? symbol_cells(call->callee->result) : 0);
}

/* How many cells of the new record lie up to the end of this formal. */
static int32_t cells_up_to(const Procedure *callee, size_t index)
{
    const Symbol *formal = callee->formals.items[index];

    return formal->offset + symbol_cells(formal) - callee->first;
}

static bool has_value_cell(const Symbol *formal)
{
    return formal->kind == KIND_SIMPLE && type_is_simple(formal->type);
}

/* The value that goes with an address, for value-result. */
static const char *copied_in(const Coder *coder, const Quadruple *par)
{
    Operand variable = par->arg1;

    if (par->opcode == QUAD_PAR_WITH_VALUE)
        return operand_value(coder, par->arg2);
    if (!variable.is_address)
        return cell_at(coder, 0, operand_value(coder, variable));
    variable.is_address = false;
    return operand_value(coder, variable);
}

void add_par(Coder *coder, const Quadruple *par)
{
    if (par->is_general) {
        int32_t offset = CLOSURE_CELLS * (int32_t)par->index;

        pass_closure(coder, par->arg1, cell_at(coder, offset + CLOSURE_CODE, "A"),
                     cell_at(coder, offset + CLOSURE_ENVIRONMENT, "A"),
                     arena_format(coder->arena, "#%zu", par->index + 1));
        return;
    }

    ListedCall call = listed_call(coder, par);
    const Symbol *formal = call.callee->formals.items[par->index];
    int32_t protected_cells =
        par->actual_calls && par->index > 0 && !call.pushes ? cells_up_to(call.callee, par->index - 1) : 0;

    if (par->index == 0)
        start_call(&call);
    call.top += protected_cells;
    if (call.pushes) {
        raise_top(&call, symbol_cells(formal), "");
        call.top = formal->offset + symbol_cells(formal) - 1;
    }
    if (symbol_holds_closure(formal))
        pass_closure(coder, par->arg1, callee_cell(&call, formal->offset + CLOSURE_CODE),
                     callee_cell(&call, formal->offset + CLOSURE_ENVIRONMENT), formal->name->text);
    else
        add_move(coder, callee_cell(&call, formal->offset), operand_value(coder, par->arg1),
                 arena_format(coder->arena, _("the formal %s"), formal->name->text));
    if (formal->mode == MODE_VALUE_RESULT && has_value_cell(formal))
        add_move(coder, callee_cell(&call, formal->offset + COPY_VALUE), copied_in(coder, par),
                 arena_format(coder->arena, _("the value of %s"), formal->name->text));
    if (protected_cells)
        raise_top(&call, -protected_cells, _("as it was before this actual"));
    if (par->next_actual_calls && !call.pushes)
        raise_top(&call, cells_up_to(call.callee, par->index),
                  _("the next actual must not overwrite the formals"));
}

void add_copy_back(Coder *coder, const Symbol *formal)
{
    if (!has_value_cell(formal)) {
        add_instruction(coder, arena_format(coder->arena, "COPYBACK %s", formal->name->text), "");
        return;
    }
    add_move(coder, "X", record_cell(coder, coder->here, formal->offset + COPY_ADDRESS),
             _("the address of the actual"));
    add_move(coder, "0[X]", record_cell(coder, coder->here, formal->offset + COPY_VALUE),
             arena_format(coder->arena, _("the value of %s"), formal->name->text));
}

/* The call */

static const char *global_display(const ListedCall *call)
{
    const Coder *coder = call->coder;

    if (call->callee)
        return plus(coder, coder->sp, coder->here->offsets[PART_DISPLAY]);
    return arena_format(coder->arena, "%s.environment + %s.d", call->name, call->name);
}

static const char *display_entry(const ListedCall *call)
{
    return arena_format(call->coder->arena, "display[%zu]", shown_level(call->callee));
}

static void add_store(const ListedCall *call, RecordPart part)
{
    Coder *coder = call->coder;
    const char *value = "", *purpose = "";

    switch (part) {
    case PART_OLD_SP:
        value = coder->section->thunk_number
                    ? with_register_names(coder->arena, coder->here->scheme, _("newest SP"))
                    : coder->sp;
        purpose = _("the control link");
        break;
    case PART_ACCESS:
        value = call->callee ? environment_at(coder, call->callee->level - 1, "X")
                             : arena_format(coder->arena, "%s.environment", call->name);
        purpose = _("the access link");
        break;
    case PART_GLOBAL_DISPLAY: value = global_display(call), purpose = _("the global display"); break;
    case PART_PARAMETER_COUNT:
        assert(call->quadruple);
        value = operand_value(coder, call->quadruple->arg2), purpose = _("the parameter count");
        break;
    case PART_RETURN: value = _("return address"); break;
    case PART_STATE: value = _("machine state"); break;
    case PART_OLD_TOP: value = coder->top, purpose = _("the old TOP"); break;
    case PART_TOP: value = coder->top, purpose = _("the TOP of the procedure"); break;
    case PART_SAVED_DISPLAY: value = display_entry(call), purpose = _("save the entry of this level"); break;
    case PART_DISPLAY:
        add_move(coder, callee_cell(call, call->callee->offsets[part] + (int32_t)call->callee->level),
                 coder->sp, display_entry(call));
        return;
    case PART_SEARCH_LINK:
    case PART_FORMALS:
    case PART_RESULT:
    case PART_LOCALS:
    case PART_TEMPORARIES: return;
    }
    add_move(coder, callee_part(call, part), value, purpose);
}

/* The address of the global display comes in G, if the record has no cell for it. */
static void add_display_copy(const ListedCall *call)
{
    Coder *coder = call->coder;
    bool has_cell = scheme_has(coder->here->scheme, PART_GLOBAL_DISPLAY);

    if (has_cell)
        add_move(coder, "X", callee_part(call, PART_GLOBAL_DISPLAY), _("the global display"));
    for (int32_t level = 0; level < (int32_t)call->callee->level; level++)
        add_move(
            coder, callee_cell(call, call->callee->offsets[PART_DISPLAY] + level),
            cell_at(coder, level, has_cell ? "X" : "G"),
            arena_format(coder->arena, "display[%zu]", (size_t)level + coder->here->scheme->first_level));
}

static bool changes_display(const ListedCall *call)
{
    return !call->callee && call->coder->here->reach == REACH_ONE_DISPLAY;
}

static void add_jump(const ListedCall *call)
{
    Coder *coder = call->coder;
    const Scheme *scheme = coder->here->scheme;

    if (scheme_has(scheme, PART_DISPLAY) && !scheme_has(scheme, PART_GLOBAL_DISPLAY))
        add_move(coder, "G", global_display(call), _("the global display"));
    if (changes_display(call))
        add_instruction(coder, arena_format(coder->arena, "DISPLAY %s.environment", call->name),
                        _("set the display for the callee"));
    add_instruction(coder, arena_format(coder->arena, "JSR %s%s", call->name, call->callee ? "" : ".code"),
                    "");
}

static void add_set_top(const ListedCall *call)
{
    const Procedure *callee = call->callee;
    int32_t cells = callee->first + callee->length - 1 - call->top;

    raise_top(call, cells,
              cells == callee->length ? _("add the length L") : _("room for the rest of the record"));
    for (size_t i = 0; i < callee->formals.count; i++) {
        const Symbol *formal = callee->formals.items[i];

        if (formal->kind == KIND_ARRAY && mode_copies(formal->mode))
            add_instruction(call->coder, arena_format(call->coder->arena, "COPY %s", formal->name->text),
                            _("copy the array above TOP, and raise TOP"));
    }
}

/* The return */

static void add_restore_top(ListedCall *call)
{
    Coder *coder = call->coder;
    const Procedure *callee = call->callee;
    const char *value;

    if (!callee)
        value = arena_format(coder->arena, "%s - %s.pushed", coder->top, call->name);
    else if (callee->offsets[PART_OLD_TOP] != NO_CELL)
        value = callee_part(call, PART_OLD_TOP);
    else if (call->has_sp)
        value = plus(coder, coder->sp, callee->first - 1);
    else
        value = plus(coder, coder->top, callee->first - 1 - call->top);
    if (value != coder->top)
        add_move(coder, coder->top, value, _("free the record"));
    call->top = callee ? callee->first - 1 : -1;
}

static const char *result_place(const ListedCall *call)
{
    const Symbol *result = call->callee->result;

    return result->offset == NO_CELL ? result->name->text : callee_cell(call, result->offset);
}

static void add_step(ListedCall *call, SequenceStep step)
{
    Coder *coder = call->coder;

    switch (step.kind) {
    case STEP_STORE: add_store(call, step.part); break;
    case STEP_SET_SP:
        add_move(coder, coder->sp, plus(coder, coder->top, -call->top),
                 scheme_parts(coder->here->scheme)->below_sp ? "" : _("the new record starts here"));
        call->has_sp = true;
        break;
    case STEP_SET_TOP: add_set_top(call); break;
    case STEP_JUMP: add_jump(call); break;
    case STEP_COPY_DISPLAY: add_display_copy(call); break;
    case STEP_SET_DISPLAY: add_move(coder, display_entry(call), coder->sp, ""); break;
    case STEP_GIVE_RESULT: add_move(coder, "R", result_place(call), _("the result")); break;
    case STEP_LEAVE_RESULT: add_move(coder, result_place(call), call->name, _("the result")); break;
    case STEP_RESTORE_DISPLAY:
        add_move(coder, display_entry(call), callee_part(call, step.part),
                 _("restore the entry of this level"));
        break;
    case STEP_RESTORE_STATE: add_move(coder, _("machine state"), callee_part(call, step.part), ""); break;
    case STEP_LOWER_TOP:
        add_move(coder, coder->top, plus(coder, coder->sp, call->top), _("free the rest of the record"));
        break;
    case STEP_RESTORE_TOP: add_restore_top(call); break;
    case STEP_RESTORE_SP:
        add_move(coder, coder->sp, callee_part(call, step.part), _("follow the control link"));
        call->has_sp = false;
        break;
    case STEP_JUMP_BACK:
        add_move(coder, "X", callee_part(call, step.part), _("the return address"));
        add_instruction(coder, "UJ 0[X]", "");
        break;
    case STEP_TAKE_RESULT:
        assert(call->quadruple);
        if (call->quadruple->opcode == QUAD_CALL_FUNCTION)
            add_move(coder, operand_value(coder, call->quadruple->result),
                     call->pushes ? cell_at(coder, 1, coder->top) : "R", _("the result"));
        break;
    case STEP_PUSH: /* add_par has these three */
    case STEP_PROTECT:
    case STEP_UNPROTECT:
    case STEP_FOLLOW_LINKS: break;
    }
}

static void add_steps(ListedCall *call, const StepList *steps, Actor actor)
{
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->items[i].actor == actor)
            add_step(call, steps->items[i]);
        else if (steps->items[i].kind == STEP_SET_SP || steps->items[i].kind == STEP_RESTORE_SP)
            call->has_sp = steps->items[i].kind == STEP_SET_SP;
    }
}

void add_call(Coder *coder, const Quadruple *quadruple)
{
    ListedCall call = listed_call(coder, quadruple);

    if (quadruple->is_general || quadruple->arg2.integer == 0)
        start_call(&call);
    if (quadruple->is_general && (quadruple->arg2.integer > 0 || (call.pushes && !call.callee)))
        add_instruction(coder, arena_format(coder->arena, "BIND %s, A", call.name),
                        _("fill the formal cells from the list A"));
    add_steps(&call, &call.steps.call, CALLER);
    if (changes_display(&call))
        add_instruction(coder, arena_format(coder->arena, "DISPLAY %s", coder->sp), _("restore the display"));
    add_steps(&call, &call.steps.back, CALLER);
}

void add_entry(Coder *coder)
{
    ListedCall call = listed_call(coder, NULL);

    add_steps(&call, &call.steps.call, CALLEE);
    add_block(coder, coder->section->block);
}

void add_return(Coder *coder)
{
    ListedCall call = listed_call(coder, NULL);

    call.has_sp = true;
    add_steps(&call, &call.steps.back, CALLEE);
}
