/* The calling sequence and the return sequence of a frame.
 *
 *     caller:  push the actuals, last first      callee:  leave the result in a register
 *              push the return address                    sp := fp
 *              jump                                       pop fp
 *     callee:  push fp                                    pop the return address, and jump there
 *              fp := sp                          caller:  pop the actuals
 *              lower sp for the variables                 take the result */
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

/* A step that has used `size` bytes at sp. */
ALWAYS_INLINE void tell(const Linkage *linkage, Actor actor, StepKind kind, RecordPart part, uint32_t size)
{
    const ByteMemory *memory = linkage->call->memory;

    if (memory->machine->tells_steps)
        tell_step(linkage, (SequenceStep){actor, kind, part}, 0, (ByteRange){size ? memory->sp : 0, size});
}

static NEVER_INLINE void tell_call(const Linkage *linkage, EventKind kind)
{
    Machine *machine = linkage->call->memory->machine;

    machine_tell(&(Event){.kind = kind,
                          .origin = &(EventOrigin){machine, point_inside(linkage), NULL},
                          .sp = linkage->frame->links,
                          .procedure = linkage->routine->procedure,
                          .actuals = linkage->call->actuals});
}

static Address return_address(const CallNode *call)
{
    const ProgramImage *image = call->memory->image;
    Address address = (Address)image->returns + call->node.origin.point->span.end;

    return address < (Address)image->literals_start ? address : (Address)image->returns;
}

static void push_link(ByteMemory *memory, Address link)
{
    int32_t word = memory->model->word;

    scalar_store(memory, word == 8 ? SCALAR_BITS64 : SCALAR_UINT32, memory->sp -= (Address)word, link);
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

static NEVER_INLINE void enter(const Linkage *linkage)
{
    ByteMemory *memory = linkage->call->memory;
    ByteFrame *frame = linkage->frame;
    const Routine *routine = linkage->routine;
    uint32_t word = (uint32_t)memory->model->word;

    push_link(memory, return_address(linkage->call));
    tell(linkage, CALLER, STEP_PUSH, PART_RETURN, word);
    tell(linkage, CALLER, STEP_JUMP, PART_RETURN, 0);
    memory->machine->registers.call = &frame->call;
    push_link(memory, memory->fp);
    tell(linkage, CALLEE, STEP_PUSH, PART_OLD_SP, word);
    memory->fp = memory->sp;
    tell(linkage, CALLEE, STEP_SET_SP, PART_OLD_SP, 0);
    memory->sp += (Address)routine->procedure->first;
    frame->is_running = true;
    if (memory->machine->is_probed) {
        start_variables(memory, frame, routine->in_body.scope);
        start_temporaries(memory, frame, routine->procedure->scope);
        tell(linkage, CALLEE, STEP_SET_TOP, PART_OLD_SP, 0);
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

static NEVER_INLINE void leave(const Linkage *linkage)
{
    ByteMemory *memory = linkage->call->memory;
    Machine *machine = memory->machine;
    ByteFrame *frame = linkage->frame;
    const Procedure *callee = linkage->routine->procedure;
    uint32_t word = (uint32_t)memory->model->word;
    const ProgramPoint *end = end_of_call(frame, linkage->routine);
    bool has_actuals = frame->high > frame->fp + 2 * word;

    copy_back_formals(linkage->call, linkage->sp, frame);
    if (UNLIKELY(machine->is_unchecked))
        check_links(linkage, end);
    if (machine->is_probed)
        tell_call(linkage, EVENT_RETURN);
    if (frame->has_result)
        tell(linkage, CALLEE, STEP_GIVE_RESULT, PART_RESULT, 0);
    if (frame->objects)
        objects_end_in_frame(memory, frame, NULL, end);
    if (machine->is_probed && !memory->entry)
        remember_dead_frame(memory, frame, end);
    frame->is_running = false;
    frame->has_returned = true;
    memory->sp = frame->fp;
    tell(linkage, CALLEE, STEP_LOWER_TOP, PART_OLD_SP, 0);
    memory->fp = linkage->old_fp;
    memory->sp += word;
    tell(linkage, CALLEE, STEP_RESTORE_SP, PART_OLD_SP, 0);
    memory->sp += word;
    machine->registers.call = frame->call.caller;
    tell(linkage, CALLEE, STEP_JUMP_BACK, PART_RETURN, 0);
    memory->sp = frame->high;
    if (has_actuals)
        tell(linkage, callee->pops_actuals ? CALLEE : CALLER, STEP_RESTORE_TOP, PART_FORMALS, 0);
    if (frame->has_result && linkage->call->is_used)
        tell(linkage, CALLER, STEP_TAKE_RESULT, PART_RESULT, 0);
    memory->newest = frame - 1;
}

int64_t missing_result(const CallNode *call, Cell *sp, const Procedure *callee)
{
    bytes_mistake(node_user(&call->node, sp),
                  "the result of '%s' is used here, but it ended without giving one", callee->shown_name);
    return call->result_in ? eval_integer(call->result_in, sp) : 0;
}

/* If the call has too few actuals, the frame gets unassigned bytes in their place. */
int64_t call_routine(const CallNode *call, Cell *sp, const Routine *routine)
{
    const Procedure *callee = routine->procedure;
    Linkage linkage = {call, sp, routine, .old_fp = call->memory->fp};
    uint64_t values = 0, given = match_actuals(call, sp, callee, &values);
    uint64_t expected = (uint64_t)(formals_end(callee) - 2 * callee->model->word);

    ensure_room(&call->node.origin, sp, (Cell *)(call->memory->newest + 2));

    ByteFrame *frame = linkage.frame =
        open_frame(call, sp, callee, given > expected ? given : expected, values);
    frame->result = call->result_in ? eval_integer(call->result_in, sp) : 0;
    push_actuals(&linkage, given < expected ? expected - given : 0);
    enter(&linkage);
    run_statements(routine->body, frame->links);
    leave(&linkage);
    if (!call->is_used)
        return frame->result;
    if (!frame->has_result)
        return missing_result(call, sp, callee);
    /* Without a prototype, the call may expect another type of integer. */
    return call->result_in ? frame->result
                           : scalar_cut(scalar_of(call->as_primitive.datatype), frame->result);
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

    stack_ensure(memory, node_user(&linkage->call->node, linkage->sp), ENTRY_GAP);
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
