#include "session/session.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "library/library.h"
#include "session/code.h"
#include "session/compile.h"

Session *session_new(const Settings *settings, Host host, Allocator *allocate, void *allocator_context)
{
    Session *session = allocate ? allocate(allocator_context, sizeof *session) : malloc(sizeof *session);

    if (!session)
        return NULL;
    *session =
        (Session){.memory = {.allocate = allocate, .context = allocator_context}, .settings = *settings};
    session->lasting.memory = session->code.arena.memory = &session->memory;
    session->names.arena = &session->lasting;
    session->machine.channels.host = host;
    session->machine.random_state = settings->seed;
    if (machine_open(&session->machine, &session->memory,
                     settings->max_memory ? settings->max_memory : DEFAULT_MEMORY))
        return session;
    free(session);
    return NULL;
}

void session_free(Session *session)
{
    if (!session)
        return;
    channels_close(&session->machine.channels);
    machine_close(&session->machine);
    memory_free_all(&session->memory);
    free(session);
}

void session_add_observer(Session *session, Observer *observer)
{
    Observer **last = &session->machine.observers;

    while (*last)
        last = &(*last)->next;
    observer->next = NULL;
    *last = observer;
}

void session_remove_observer(Session *session, Observer *observer)
{
    for (Observer **link = &session->machine.observers; *link; link = &(*link)->next) {
        if (*link == observer) {
            *link = observer->next;
            return;
        }
    }
}

void session_interrupt(Session *session)
{
    machine_interrupt(&session->machine);
}

/* One request on its way. Its arenas are cleared afterwards, unless the session has adopted them. */
typedef struct {
    Session *session;
    const Request *request;
    Arena syntax, code, messages;
    Diags diags;
    Compilation compilation;
    CompiledUnit *compiled;
    bool is_rehearsal, is_kept;
    const ProgramPoint *point; /* of an inquiry */
    Cell *sp;
} Task;

static void send_message(const Session *session, const char *text)
{
    const Host *host = &session->machine.channels.host;

    if (host->message)
        host->message(host->context, text);
}

static void send_and_clear(const Session *session, Diags *list)
{
    const Host *host = &session->machine.channels.host;
    Diags diags = *list;
    Text text = {.arena = diags.arena};

    *list = (Diags){.arena = diags.arena};
    for (size_t i = 0; i < diags.list.count; i++) {
        if (host->report)
            host->report(host->context, diags.list.items[i]);
        text_truncate(&text, 0);
        diag_render(diags.list.items[i], session->settings.colour, &text);
        send_message(session, text_chars(&text));
    }
    if (diags_full(&diags))
        send_message(session, arena_format(diags.arena, "algol60: stopped after %d errors\n", ERROR_LIMIT));
}

static void send_messages(void *context)
{
    Task *task = context;

    send_and_clear(task->session, &task->diags);
}

static void send_messages_of_run(void *context)
{
    Session *session = context;

    send_and_clear(session, session->machine.diags);
}

void session_send_messages(Session *session)
{
    failure_catch(&session->memory, send_messages_of_run, session);
}

static void prepare(Task *task, UnitRole role, Environment *environment)
{
    Session *session = task->session;
    const Settings *settings = &session->settings;
    Compilation *compilation = &task->compilation;
    int64_t start = role == UNIT_ENTRY ? machine_address(&session->machine, code_top(session)) + 1 : 0;

    if (start > OFFSET_LIMIT - SOURCE_LIMIT) {
        diag_error(&task->diags, (Span){0},
                   "the arrays declared so far leave no addresses for another entry");
        failure_throw(&session->memory, OUTCOME_LIMIT);
    }
    *compilation = (Compilation){.syntax = &task->syntax,
                                 .code = &task->code,
                                 .names = &session->names,
                                 .environment = environment,
                                 .diags = &task->diags};
    compilation->options = (CheckOptions){
        .role = role,
        .pass = settings->pass,
        .dynamic_scope = settings->dynamic_scope,
        .has_search_link = settings->dynamic_scope,
        .has_macros = session->has_macros || settings->pass == MODE_MACRO,
        .keeps = task->request->keeps && role != UNIT_AT_BREAKPOINT,
        .dialect = settings->dialect,
        .start = (int32_t)start,
        .own_cells = session->machine.static_cells,
        .registry = &library_registry,
    };

    Outcome outcome = compile(compilation, task->request);
    if (outcome != OUTCOME_DONE)
        failure_throw(&session->memory, outcome);
    send_messages(task);
    if (task->request->only_checks && !task->request->built)
        return;
    task->compiled = code_build(session, &task->code, compilation->checked, &compilation->options);
    if (task->request->built)
        task->request->built(task->request->context, task->compiled);
}

static void execute(void *context)
{
    Task *task = context;
    Machine *machine = &task->session->machine;
    const CheckedUnit *checked = task->compiled->checked;

    if (!machine_extend_static(machine, checked->own_cells - machine->static_cells)) {
        diag_add(&task->diags, SEVERITY_FAULT, checked->main->span,
                 "the own variables do not fit in the memory limit");
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    for (size_t i = 0; i < checked->owns.count; i++)
        PUSH(&task->session->lasting, machine->owns, checked->owns.items[i]);
    switch (task->compilation.options.role) {
    case UNIT_PROGRAM: run_program(machine, task->compiled); break;
    case UNIT_ENTRY: run_entry(machine, task->compiled); break;
    case UNIT_AT_BREAKPOINT: run_at_breakpoint(machine, task->compiled, task->point, task->sp); break;
    }
}

/* Puts the machine's registers back, whatever the run jumped over. */
static Outcome run(Task *task)
{
    Machine *machine = &task->session->machine;
    const Detour *detour = machine->detour;
    PinnedAddress *holds = machine->pinned;
    struct Landing *landings = machine->landings;

    machine->landings = NULL;

    Outcome outcome = failure_catch(machine->memory, execute, task);
    machine->detour = detour;
    machine->pinned = holds;
    machine->landings = landings;
    if (!channels_flush(&machine->channels) && outcome_status(outcome) == 0) {
        diag_add(&task->diags, SEVERITY_FAULT, task->compiled->checked->main->span, "%s",
                 machine->channels.problem);
        outcome = OUTCOME_FAULT;
    }
    return outcome;
}

static void note_hidden_names(Task *task)
{
    const Environment *environment = &task->session->code.environment;

    for (const Scope *scope = task->compiled->checked->kept; scope != environment->scope;
         scope = scope->parent) {
        for (size_t i = 0; i < scope->symbols.count; i++) {
            const Symbol *symbol = scope->symbols.items[i],
                         *old = environment_find(environment, symbol->name);

            if (old && old->user && symbol->kind != KIND_LABEL)
                diag_add(&task->diags, SEVERITY_NOTE, symbol->span,
                         "this hides the earlier '%s', which '%s' still uses", symbol->name->text,
                         old->user->text);
        }
    }
}

static void note_brief_life(Task *task)
{
    const Stmt *body = task->compilation.unit.body;

    if (body->block.declarations.count && !body->block.statements.count)
        diag_add(&task->diags, SEVERITY_NOTE, body->span,
                 "what is declared at a stop lasts only to the end of its entry");
}

static void keep(Task *task, Outcome outcome)
{
    Session *session = task->session;
    const CompiledUnit *compiled = task->compiled;

    if (!compiled->checked->kept || !compiled->has_declared ||
        (task->request->is_entry && outcome_status(outcome) != 0))
        return;
    note_hidden_names(task);
    PUSH(&session->lasting, session->kept, (KeptUnit){task->compilation.unit, task->compilation.options});
    arena_adopt(&session->lasting, &task->syntax);
    arena_adopt(&session->code.arena, &task->code);
    task->is_kept = true;
    session->has_macros = task->compilation.options.has_macros;
    /* Should memory run out here, the code is built again from the kept units. */
    session->code.is_complete = false;
    code_add(session, compiled);
    session->code.is_complete = true;
}

static void perform(void *context)
{
    Task *task = context;
    Session *session = task->session;
    const Request *request = task->request;

    if (task->point) {
        Environment environment = {.arena = &task->code};

        environment_extend(&environment, (Scope *)task->point->scope);
        prepare(task, UNIT_AT_BREAKPOINT, &environment);
    } else {
        prepare(task, session->code.environment.scope ? UNIT_ENTRY : UNIT_PROGRAM,
                &session->code.environment);
    }
    if (request->only_checks)
        return;

    Outcome outcome = run(task);
    if (task->point)
        note_brief_life(task);
    if (!task->is_rehearsal)
        keep(task, outcome);
    send_messages(task);
    if (request->ended)
        request->ended(request->context, task->compiled, outcome);
    failure_throw(&session->memory, outcome);
}

static void begin_task(Task *task, Session *session, const Request *request)
{
    Arena empty = {.memory = &session->memory};

    *task = (Task){.session = session, .request = request, .syntax = empty, .code = empty, .messages = empty};
    task->diags.arena = &task->messages;
}

static Outcome end_task(Task *task, Outcome outcome)
{
    Session *session = task->session;

    if (outcome != OUTCOME_INCOMPLETE && failure_catch(&session->memory, send_messages, task) != OUTCOME_DONE)
        outcome = OUTCOME_NO_MEMORY;
    if (outcome == OUTCOME_NO_MEMORY)
        send_message(session, "algol60: fault: the system has no more memory to give\n");
    arena_clear(&task->syntax);
    arena_clear(&task->code);
    arena_clear(&task->messages);
    return outcome;
}

/* A unit that is not kept leaves no names, own variables or constants behind. */
static Outcome attempt(Task *task)
{
    Session *session = task->session;
    Machine *machine = &session->machine;
    size_t names = session->names.changes.count, owns = machine->owns.count,
           constants = machine->constant_count;
    Outcome outcome = failure_catch(&session->memory, perform, task);

    if (!task->is_kept) {
        names_undo(&session->names, names);
        machine->owns.count = owns;
        machine->constant_count = constants;
    }
    return outcome;
}

/* Entries are blocks of a program, so before the first there has to be one, with nothing in it. */
static void start_program(Session *session)
{
    static const Request nothing = {.keeps = true};
    Diags *diags = session->machine.diags;
    Task task;

    begin_task(&task, session, &nothing);
    session->machine.diags = &task.diags;

    Outcome outcome = attempt(&task);
    session->machine.diags = diags;
    outcome = end_task(&task, outcome == OUTCOME_NO_MEMORY ? OUTCOME_INCOMPLETE : outcome);
    if (outcome != OUTCOME_DONE)
        failure_throw(&session->memory, outcome == OUTCOME_INCOMPLETE ? OUTCOME_NO_MEMORY : outcome);
}

static void refresh(Task *task, bool needs_program)
{
    Session *session = task->session;

    session->machine.diags = &task->diags;
    code_refresh(session, task->is_rehearsal);
    machine_rearm(&session->machine);
    if (needs_program && !session->kept.count)
        start_program(session);
}

static void host_request(void *context)
{
    Task *task = context;

    refresh(task, task->request->is_entry);
    failure_throw(&task->session->memory, attempt(task));
}

Outcome session_run(Session *session, const Request *request)
{
    Machine *machine = &session->machine;
    Task task;

    begin_task(&task, session, request);

    Outcome outcome = end_task(&task, machine_host(machine, host_request, &task));
    if (outcome == OUTCOME_LIMIT && session->code.is_complete)
        machine_release(machine, code_top(session));
    if (!session->kept.count) {
        channels_close(&machine->channels);
        machine->static_cells = 0;
    }
    return outcome;
}

typedef struct {
    Task task;
    void (*work)(void *);
    void *context;
} Inspection;

static void host_inspection(void *context)
{
    Inspection *inspection = context;

    refresh(&inspection->task, true);
    inspection->work(inspection->context);
}

Outcome session_inspect(Session *session, void (*work)(void *), void *context)
{
    Inspection inspection = {.work = work, .context = context};

    begin_task(&inspection.task, session, NULL);
    return end_task(&inspection.task, machine_host(&session->machine, host_inspection, &inspection));
}

/* The cells in use, in the static area and on the stack. */
typedef struct {
    Session *session;
    Arena arena;
    Cell *first;
    const char *bytes, *marks;
    size_t size, marks_size;
} Backup;

static void back_up(void *context)
{
    Backup *backup = context;
    const Machine *machine = &backup->session->machine;

    backup->first = machine->base - machine->static_cells;
    backup->size = (size_t)(code_top(backup->session) + 1 - backup->first) * sizeof(Cell);
    backup->bytes = arena_copy(&backup->arena, (const char *)backup->first, backup->size);
    backup->marks_size = (size_t)machine_address(machine, code_top(backup->session)) / CHAR_BIT + 1;
    backup->marks = arena_copy(&backup->arena, (const char *)machine->marks, backup->marks_size);
}

Outcome session_run_and_undo(Session *session, const Request *request, const Settings *variant, Host host)
{
    Machine *machine = &session->machine;
    Backup backup = {.session = session, .arena.memory = &session->memory};
    Outcome outcome = session_inspect(session, back_up, &backup);

    if (outcome != OUTCOME_DONE)
        return outcome;

    Settings settings = session->settings;
    Channels channels = machine->channels;
    Observer *observers = machine->observers;
    uint64_t random_state = machine->random_state;
    bool is_probed = machine->is_probed;
    Task task;

    session->settings = *variant;
    machine->channels = (Channels){.host = host};
    machine->observers = NULL;
    begin_task(&task, session, request);
    task.is_rehearsal = true;
    outcome = end_task(&task, machine_host(machine, host_request, &task));

    channels_close(&machine->channels);
    memcpy(backup.first, backup.bytes, backup.size);
    memcpy(machine->marks, backup.marks, backup.marks_size);
    machine->is_probed = is_probed;
    machine->static_cells = (size_t)(machine->base - backup.first);
    machine->random_state = random_state;
    machine->observers = observers;
    machine->channels = channels;
    session->settings = settings;
    code_discard(session);
    arena_clear(&backup.arena);
    return outcome;
}

Outcome session_eval_at_breakpoint(Session *session, const Request *request, const ProgramPoint *point,
                                   Cell *sp)
{
    Machine *machine = &session->machine;
    Observer *observers = machine->observers;
    Diags *diags = machine->diags;
    Cell *last_read = machine->last_read;
    uint64_t steps_left = machine->steps_left, thunks_left = machine->thunks_left;
    Task task;

    begin_task(&task, session, request);
    task.point = point;
    task.sp = sp;
    machine->observers = NULL;
    machine->diags = &task.diags;
    machine_rearm(machine);

    Outcome outcome = end_task(&task, attempt(&task));
    machine_rearm(machine);
    machine->steps_left = steps_left;
    machine->thunks_left = thunks_left;
    machine->last_read = last_read;
    machine->diags = diags;
    machine->observers = observers;
    return outcome;
}
