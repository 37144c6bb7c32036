/* The calling sequence and the return sequence of a frame.
 *
 *     caller:  push the actuals, last first      callee:  leave the result in a register
 *              push the return address                    sp := fp
 *              jump                                       pop fp
 *     callee:  push fp                                    pop the return address, and jump there
 *              fp := sp                          caller:  pop the actuals
 *              lower sp for the variables                 take the result
 *
 * `is_plain` is a constant wherever these functions are used. A plain call loses all that it does not need.
 */
#include "eval/bytes/bytes.h"
#include "eval/bytes/calls.h"
#include "eval/statements.h"

/* An entry at a breakpoint runs this far below sp, so that it leaves the dead frames as they are. */
enum { ENTRY_GAP = 4096 };

typedef struct {
    const CallNode *call;
    Cell *sp;
    const Routine *routine;
    ByteFrame *frame;
    Address old_fp;
} Linkage;

/* The variables of the blocks around a return statement live until the frame dies. */
static const ProgramPoint *point_inside(const Linkage *linkage)
{
    return linkage->frame->left_at ? linkage->frame->left_at : &linkage->routine->in_body;
}

/* The value of the step is the index of the actual that it has pushed, or else the caller's fp. */
static NEVER_INLINE void tell_step(const Linkage *linkage, SequenceStep step, size_t actual, ByteRange range)
{
    const SymbolList *formals = &linkage->routine->procedure->formals;
    bool is_actual = step.kind == STEP_PUSH && step.part == PART_FORMALS;
    const ByteMemory *memory = linkage->call->memory;
    Machine *machine = memory->machine;
    bool is_inside = machine->registers.call == &linkage->frame->call;
    TakenStep taken = {step,       range.address, range.size, is_actual ? (int64_t)actual : linkage->old_fp,
                       memory->fp, memory->sp};

    if (machine->tells_steps)
        machine_tell(&(Event){.kind = EVENT_STEP,
                              .origin = is_inside ? &(EventOrigin){machine, point_inside(linkage), NULL}
                                                  : &linkage->call->node.origin,
                              .sp = is_inside ? linkage->frame->links : linkage->sp,
                              .procedure = linkage->routine->procedure,
                              .symbol = is_actual && actual < formals->count ? formals->items[actual] : NULL,
                              .step = &taken,
                              .bytes = &(EventBytes){.range = range}});
}

/* A step that has used `size` bytes at `address`. */
#define TELL(actor, kind, part, address, size)                                                    \
    do {                                                                                          \
        if (!is_plain)                                                                            \
            tell_step(linkage, (SequenceStep){actor, kind, part}, 0, (ByteRange){address, size}); \
    } while (0)

static NEVER_INLINE void tell_call(const Linkage *linkage, EventKind kind)
{
    Machine *machine = linkage->call->memory->machine;

    machine_tell(&(Event){.kind = kind,
                          .origin = &(EventOrigin){machine, point_inside(linkage), NULL},
                          .sp = linkage->frame->links,
                          .procedure = linkage->routine->procedure,
                          .actuals = linkage->call->actuals});
}

ALWAYS_INLINE Address return_address(const CallNode *call)
{
    const ProgramImage *image = call->memory->image;
    Address address = (Address)image->returns + call->node.origin.point->span.end;

    return address < (Address)image->literals_start ? address : (Address)image->returns;
}

ALWAYS_INLINE void push_link(ByteMemory *memory, Address link)
{
    uint8_t *first = memory_at(memory, memory->sp -= (Address)memory->model->word);

    if (memory->model->word == 8)
        scalar_write(SCALAR_BITS64, first, first + memory->distance, link);
    else
        scalar_write(SCALAR_UINT32, first, first + memory->distance, link);
}

/* Makes the hidden record, and makes sure that the whole frame will fit. */
ALWAYS_INLINE void open_frame(Linkage *linkage, uint64_t actuals, uint64_t values)
{
    const CallNode *call = linkage->call;
    const Procedure *callee = linkage->routine->procedure;
    ByteMemory *memory = call->memory;
    CallFrame *caller = memory->machine->registers.call;
    ByteFrame *frame = linkage->frame = memory->newest + 1;
    Address links = 2 * (Address)callee->model->word;

    ensure_room(&call->node.origin, linkage->sp, (Cell *)(frame + 1));
    stack_ensure(memory, user_of(&call->node, linkage->sp),
                 values + actuals + links + (uint64_t)-callee->first);
    frame->links[LINK_CALLER].address = caller->record;
    frame->links[LINK_RETURN].point = call->node.origin.point;
    frame->links[LINK_ACCESS].address = linkage->sp;
    frame->high = memory->sp;
    frame->actuals_end = memory->sp -= (Address)values;
    frame->fp = frame->actuals_end - (Address)actuals - links;
    frame->bytes = memory_at(memory, frame->fp);
    frame->states = frame->bytes + memory->distance;
    frame->objects = 0;
    frame->is_running = frame->has_returned = frame->has_result = false;
    frame->actuals = call->actuals;
    frame->actual_count = call->count;
    frame->left_at = NULL;
    frame->call = (CallFrame){caller, frame->links, (Cell *)(frame + 1) - 1, callee, caller->depth + 1, NULL};
    linkage->old_fp = memory->fp;
    memory->newest = frame;
}

static void push_record(ByteMemory *memory, const ByteActual *actual, Address record)
{
    uint32_t size = (uint32_t)actual->code.datatype->size;

    memory_move(memory, memory->sp -= actual->bytes, record, size);
    if (size < actual->bytes)
        memset(memory_states(memory, memory->sp + size), STATE_UNASSIGNED, actual->bytes - size);
}

ALWAYS_INLINE void push_actuals_plainly(const Linkage *linkage)
{
    ByteMemory *memory = linkage->call->memory;

    for (size_t i = linkage->call->count; i-- > 0;) {
        const ByteActual *actual = actual_of(linkage->call->actuals[i]);
        int64_t value = actual->pushed_as == SCALAR_BITS64
                            ? eval_operand(actual->value, linkage->sp, SCALAR_BITS64)
                            : eval_operand(actual->value, linkage->sp, SCALAR_INT32);

        if (actual->pushed_as == SCALAR_KINDS)
            push_record(memory, actual, (Address)value);
        else
            push_scalar(memory, actual->pushed_as, actual->bytes, value);
        if (UNLIKELY(memory->has_copied_unassigned)) {
            memory->has_copied_unassigned = false;
            memset(memory_states(memory, memory->sp), STATE_UNASSIGNED, actual->bytes);
        }
    }
}

static void push_actuals(const Linkage *linkage, uint64_t missing)
{
    const CallNode *call = linkage->call;
    const SymbolList *formals = &linkage->routine->procedure->formals;
    ByteMemory *memory = call->memory;
    Address spare = linkage->frame->high;

    memory->sp -= (Address)missing;
    memset(memory_states(memory, memory->sp), STATE_UNASSIGNED, spare - memory->sp);
    for (size_t i = call->count; i-- > 0;) {
        const Symbol *formal = i < formals->count ? formals->items[i] : NULL;
        Address end = memory->sp;

        pass_actual(actual_of(call->actuals[i]), linkage->sp, formal, linkage->frame, &spare);
        tell_step(linkage, (SequenceStep){CALLER, STEP_PUSH, PART_FORMALS}, i,
                  (ByteRange){memory->sp, end - memory->sp});
    }
}

ALWAYS_INLINE void enter(const Linkage *linkage, bool is_plain)
{
    ByteMemory *memory = linkage->call->memory;
    ByteFrame *frame = linkage->frame;
    const Routine *routine = linkage->routine;
    uint32_t word = (uint32_t)memory->model->word;

    push_link(memory, return_address(linkage->call));
    TELL(CALLER, STEP_PUSH, PART_RETURN, memory->sp, word);
    TELL(CALLER, STEP_JUMP, PART_RETURN, 0, 0);
    memory->machine->registers.call = &frame->call;
    push_link(memory, memory->fp);
    TELL(CALLEE, STEP_PUSH, PART_OLD_SP, memory->sp, word);
    memory->fp = memory->sp;
    TELL(CALLEE, STEP_SET_SP, PART_OLD_SP, 0, 0);
    memory->sp += (Address)routine->procedure->first;
    frame->is_running = true;
    if (!is_plain && memory->machine->is_probed) {
        start_variables(frame, routine->in_body.scope);
        start_temporaries(frame, routine->procedure->scope);
        TELL(CALLEE, STEP_SET_TOP, PART_OLD_SP, 0, 0);
        tell_call(linkage, EVENT_CALL);
    }
}

/* Only an unchecked run can have overwritten them. */
static NEVER_INLINE void check_links(const Linkage *linkage, const ProgramPoint *end)
{
    const ByteFrame *frame = linkage->frame;
    size_t word = (size_t)linkage->call->memory->model->word;
    EventOrigin origin = {linkage->call->memory->machine, end, NULL};
    const char *name = linkage->routine->procedure->shown_name;

    if (read_bits(frame->bytes + word, word) != return_address(linkage->call))
        fault(&origin, linkage->frame->links,
              "'%s' cannot return, because its return address has been overwritten", name);
    if (read_bits(frame->bytes, word) != linkage->old_fp)
        fault(&origin, linkage->frame->links,
              "'%s' cannot return, because its control link has been overwritten", name);
}

static NEVER_INLINE void remember_dead_frame(ByteMemory *memory, const ByteFrame *frame,
                                             const ProgramPoint *end)
{
    while (memory->dead_frames.count && LAST(memory->dead_frames).high > memory->sp)
        memory->dead_frames.count--;
    PUSH(&memory->machine->arena, memory->dead_frames,
         (DeadFrame){end, memory->sp, frame->fp, frame->actuals_end});
}

ALWAYS_INLINE const ProgramPoint *end_of_call(const Linkage *linkage)
{
    const CheckedStmt *body = linkage->routine->procedure->body;

    if (linkage->frame->left_at)
        return linkage->frame->left_at;
    return body->kind == CHECKED_BLOCK && body->block.end.span.source ? &body->block.end
                                                                      : &linkage->routine->in_body;
}

ALWAYS_INLINE void leave(const Linkage *linkage, bool is_plain)
{
    ByteMemory *memory = linkage->call->memory;
    Machine *machine = memory->machine;
    ByteFrame *frame = linkage->frame;
    const Procedure *callee = linkage->routine->procedure;
    uint32_t word = (uint32_t)memory->model->word;
    bool has_actuals = frame->high > frame->fp + 2 * word;

    if (!is_plain)
        copy_back_formals(linkage->call, linkage->sp, frame);
    if (UNLIKELY(machine->is_unchecked))
        check_links(linkage, end_of_call(linkage));
    if (!is_plain && machine->is_probed)
        tell_call(linkage, EVENT_RETURN);
    if (frame->has_result)
        TELL(CALLEE, STEP_GIVE_RESULT, PART_RESULT, 0, 0);
    if (frame->objects)
        objects_end_in_frame(memory, frame, NULL, end_of_call(linkage));
    if (!is_plain && machine->is_probed && !memory->entry)
        remember_dead_frame(memory, frame, end_of_call(linkage));
    frame->is_running = false;
    frame->has_returned = true;
    memory->sp = frame->fp;
    TELL(CALLEE, STEP_LOWER_TOP, PART_OLD_SP, 0, 0);
    memory->fp = linkage->old_fp;
    memory->sp += word;
    TELL(CALLEE, STEP_RESTORE_SP, PART_OLD_SP, 0, 0);
    memory->sp += word;
    machine->registers.call = frame->call.caller;
    TELL(CALLEE, STEP_JUMP_BACK, PART_RETURN, 0, 0);
    memory->sp = frame->high;
    if (has_actuals)
        TELL(callee->pops_actuals ? CALLEE : CALLER, STEP_RESTORE_TOP, PART_FORMALS, 0, 0);
    if (frame->has_result && linkage->call->is_used)
        TELL(CALLER, STEP_TAKE_RESULT, PART_RESULT, 0, 0);
    memory->newest = frame - 1;
}

static COLD NEVER_INLINE int64_t missing_result(const Linkage *linkage)
{
    const CallNode *call = linkage->call;

    bytes_mistake(user_of(&call->node, linkage->sp),
                  "the result of '%s' is used here, but it ended without giving one",
                  linkage->routine->procedure->shown_name);
    return call->result_in ? eval_integer(call->result_in, linkage->sp) : 0;
}

ALWAYS_INLINE int64_t run_body(const Linkage *linkage, bool is_plain)
{
    ByteFrame *frame = linkage->frame;

    enter(linkage, is_plain);
    run_statements(linkage->routine->body, frame->links);
    leave(linkage, is_plain);
    return frame->has_result || !linkage->call->is_used ? frame->result : missing_result(linkage);
}

int64_t call_routine_plainly(const CallNode *call, Cell *sp, const Routine *routine)
{
    Linkage linkage = {.call = call, .sp = sp, .routine = routine};

    open_frame(&linkage, call->bytes, 0);
    if (call->result_in)
        linkage.frame->result = eval_integer(call->result_in, sp);
    push_actuals_plainly(&linkage);
    return run_body(&linkage, true);
}

int64_t call_plainly(const Node *node, Cell *sp)
{
    return call_routine_plainly((const CallNode *)node, sp, ((const CallNode *)node)->routine);
}

/* If the call has too few actuals, the frame gets unassigned bytes in their place. */
int64_t call_routine(const CallNode *call, Cell *sp, const Routine *routine)
{
    const Procedure *callee = routine->procedure;
    Linkage linkage = {.call = call, .sp = sp, .routine = routine};
    uint64_t values = 0, given = match_actuals(call, sp, callee, &values);
    uint64_t expected = (uint64_t)(formals_end(callee) - 2 * callee->model->word);

    open_frame(&linkage, given > expected ? given : expected, values);
    linkage.frame->result = call->result_in ? eval_integer(call->result_in, sp) : 0;
    push_actuals(&linkage, given < expected ? expected - given : 0);
    return run_body(&linkage, false);
}

/* Starting a unit */

void declare_byte_memory(Machine *machine, const CompiledUnit *unit)
{
    const CheckedUnit *checked = unit->checked;

    if (checked->main->level)
        return;
    memory_close(machine);
    machine->bytes = NEW(&machine->arena, ByteMemory);
    *machine->bytes = (ByteMemory){.machine = machine,
                                   .model = checked->main->model,
                                   .image = checked->image,
                                   .routines = unit->routines};
    for (size_t i = 0; i < checked->procedures.count; i++) {
        const SymbolList *formals = &checked->procedures.items[i]->formals;

        for (size_t j = 0; j < formals->count; j++)
            machine->bytes->has_modes = machine->bytes->has_modes || formals->items[j]->mode != MODE_VALUE;
    }
}

static void run_unit(void *context)
{
    const ByteMemory *memory = context;

    run_statements(memory->routines[0].body, memory->machine->base);
}

void run_in_bytes(Machine *machine, const CompiledUnit *unit, const HeapOptions *heap)
{
    ByteMemory *memory = machine->bytes;
    const Routine *program = &unit->routines[0];
    const Procedure *procedure = program->procedure;
    ByteFrame *frame = memory->newest = memory_frames(memory);

    /* The record is its own caller, because the first value of a static stands in the text of its function.
     */
    *frame = (ByteFrame){.links = {{.address = frame->links}, {.point = &program->point}},
                         .fp = STACK_END,
                         .actuals_end = STACK_END,
                         .high = STACK_END,
                         .is_running = true,
                         .call.procedure = procedure};
    machine->program_call.procedure = procedure;
    machine->program_call.top = (Cell *)(frame + 1) - 1;
    memory_open(memory, heap, procedure->span);
    stack_ensure(memory, (User){&(EventOrigin){machine, &program->point, NULL}, frame->links},
                 (uint64_t)-procedure->first);
    frame->bytes = memory_at(memory, frame->fp);
    frame->states = memory_states(memory, frame->fp);
    memory->sp += (Address)procedure->first;
    memory->fp = 0;

    /* When the first function returns 0, the program has not stopped itself. It has reached its end. */
    Outcome outcome = failure_catch(machine->memory, run_unit, memory);
    if (outcome != OUTCOME_DONE &&
        (outcome != OUTCOME_STOPPED || machine->exit_status || memory->newest != frame))
        failure_throw(machine->memory, outcome);
}

static void call_entry(void *context)
{
    const Linkage *linkage = context;
    ByteMemory *memory = linkage->call->memory;

    stack_ensure(memory, user_of(&linkage->call->node, linkage->sp), ENTRY_GAP);
    memory->sp -= ENTRY_GAP;
    call_routine(linkage->call, linkage->sp, linkage->routine);
}

void run_entry_in_bytes(Machine *machine, const CompiledUnit *unit, const ProgramPoint *point, Cell *sp)
{
    ByteMemory *memory = machine->bytes;
    const ByteMemory before = *memory;
    CallNode call = {.node.origin = {machine, point, NULL}, .memory = memory};

    memory->entry = unit->checked->main;
    memory->stop = point;

    Outcome outcome =
        failure_catch(machine->memory, call_entry, &(Linkage){&call, sp, &unit->routines[0], NULL, 0});
    for (; memory->newest > before.newest; memory->newest--)
        objects_end_in_frame(memory, memory->newest, NULL, point);
    memory->sp = before.sp;
    memory->fp = before.fp;
    memory->old_value = before.old_value;
    memory->write_count = 0;
    memory->entry = NULL;
    if (outcome != OUTCOME_DONE)
        failure_throw(machine->memory, outcome);
}
