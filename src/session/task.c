#include "session/task.h"

#include "eval/bytes/bytes.h"
#include "eval/run.h"
#include "lang/languages.h"
#include "machine/fault.h"
#include "machine/heap/dispose.h"
#include "machine/heap_store.h"
#include "platform/platform.h"
#include "program/layout.h"
#include "session/code.h"
#include "session/declarations.h"
#include "session/refusals.h"

/* The trees of a program may take as much memory as its run, and always this much. */
enum { LEAST_TREE_BUDGET = 64 << 20 };

static void send_text(const Session *session, const char *text)
{
    const Host *host = &session->machine.channels.host;

    if (host->message)
        host->message(host->context, text);
}

/* Sends the machine's messages to the host, and clears their list. */
static void send_messages(void *context)
{
    const Session *session = context;
    const Host *host = &session->machine.channels.host;
    Diags diags = *session->machine.diags;
    Text text = {.arena = diags.arena};

    *session->machine.diags = (Diags){.arena = diags.arena};
    for (size_t i = 0; i < diags.list.count; i++) {
        if (host->report)
            host->report(host->context, diags.list.items[i]);
        text_truncate(&text, 0);
        diag_render(diags.list.items[i], session->settings.colour, &text);
        send_text(session, text_chars(&text));
    }
    if (diags_full(&diags))
        send_text(session, arena_format(diags.arena, _("algol60: stopped after %d errors\n"), ERROR_LIMIT));
}

void session_send_messages(Session *session)
{
    failure_catch(&session->memory, send_messages, session);
}

static size_t tree_budget(const Session *session)
{
    size_t limit = session->settings.max_memory ? session->settings.max_memory : DEFAULT_MEMORY;

    if (limit > SIZE_MAX / 2)
        return SIZE_MAX / 2;
    return limit > LEAST_TREE_BUDGET ? limit : LEAST_TREE_BUDGET;
}

static const SourceLanguage *task_language(const Task *task)
{
    const SourceLanguage *chosen = task->session->settings.language;
    const Request *request = task->request;

    if (task->point)
        return task->point->scope->procedure->language;
    if (request->is_entry || request->is_replayed || !request->count)
        return FIRST_LANGUAGE;

    const SourceLanguage *named = language_of_file(request->inputs[0].name);
    /* At the prompt, the settings were not made for the file that is loaded. */
    return chosen && !(named && task->session->code.environment.scope) ? chosen
           : named                                                     ? named
                                                                       : FIRST_LANGUAGE;
}

/* Only the default record has a fast tree. So a run that nobody can look into uses that one. */
static Scheme task_scheme(const Task *task)
{
    const Settings *settings = &task->session->settings;
    bool is_unseen =
        !task->session->machine.is_probed && !task->request->only_checks && !task->request->keeps;
    Scheme scheme = settings->scheme;

    scheme.has_shallow_access = scheme.has_shallow_access && settings->dynamic_scope;
    return settings->takes_any_record && is_unseen && !settings->no_fuse &&
                   scheme_storage(&scheme)->is_stack && !scheme.has_shallow_access
               ? (Scheme){0}
               : scheme;
}

static bool gives_macros(FormalModes modes)
{
    for (size_t i = 0; i < modes.count; i++) {
        if (modes.items[i].mode == MODE_MACRO)
            return true;
    }
    return false;
}

static CheckOptions check_options(const Task *task, UnitRole role)
{
    const Session *session = task->session;
    const Settings *settings = &session->settings;
    const Machine *machine = &session->machine;
    const SourceLanguage *language = task_language(task);

    return (CheckOptions){
        .language = language,
        .role = role,
        .pass = settings->pass,
        .formal_modes = settings->formal_modes,
        .dynamic_scope = settings->dynamic_scope,
        .has_search_link = settings->dynamic_scope,
        .awaits_callers = role == UNIT_ENTRY || task->request->is_replayed,
        .has_macros =
            session->has_macros || settings->pass == MODE_MACRO || gives_macros(settings->formal_modes),
        .keeps = task->request->keeps && role != UNIT_AT_BREAKPOINT && language->prompt,
        .dialect = language_dialect(language, settings->dialect),
        .start = role == UNIT_ENTRY ? (int32_t)machine_address(machine, machine->program_call.top) + 1 : 0,
        .own_cells = machine->static_cells,
        .first_id = (uint32_t)machine->declared.codes.count,
        .scheme = task_scheme(task),
        .data_model = settings->data_model,
        .has_collector = settings->heap.collector != COLLECT_NONE,
    };
}

static Outcome compile_and_build(Task *task)
{
    Session *session = task->session;
    const Request *request = task->request;
    Compilation *compilation = &task->compilation;
    Environment *environment = &session->code.environment;
    UnitRole role = environment->scope ? UNIT_ENTRY : UNIT_PROGRAM;

    if (task->point) {
        role = UNIT_AT_BREAKPOINT;
        environment = NEW(&task->code, Environment);
        environment->arena = &task->code;
        environment_extend(environment, task->point->scope);
    }
    if (role == UNIT_ENTRY &&
        machine_address(&session->machine, session->top) >= OFFSET_LIMIT - SOURCE_LIMIT) {
        diag_error(&task->diags, (Span){0},
                   "the arrays declared so far leave no addresses for another entry");
        return OUTCOME_LIMIT;
    }
    *compilation = (Compilation){.sources = &task->sources,
                                 .syntax = &task->syntax,
                                 .code = &task->code,
                                 .lasting = &session->shared,
                                 .environment = environment,
                                 .diags = &task->diags,
                                 .options = check_options(task, role)};

    const char *refusal =
        storage_refusal(&compilation->options, session->settings.heap.collector == COLLECT_COUNT);
    if (refusal) {
        diag_error(&task->diags, (Span){0}, "%s", refusal);
        return OUTCOME_REJECTED;
    }

    Outcome outcome = compile(compilation, request);
    /* The nodes can then use the memory of a syntax tree that will not be checked again. */
    if (role == UNIT_PROGRAM && !compilation->options.keeps)
        arena_clear(&task->syntax);
    /* The fast tree of the kept code was built for a session without objects. */
    if (outcome == OUTCOME_DONE && compilation->checked->uses_heap && !session->uses_heap && !task->point) {
        session->uses_heap = true;
        task->must_repeat = session->kept.count > 0;
    }
    if (outcome == OUTCOME_DONE && !task->must_repeat && (request->watcher.start || !request->only_checks))
        task->compiled = code_build(session, &task->code, compilation->checked, &compilation->options);
    return outcome;
}

static void execute(void *context)
{
    Task *task = context;
    Machine *machine = &task->session->machine;
    const CheckedUnit *checked = task->compiled->checked;

    if (checked->image) {
        if (task->point)
            run_entry_in_bytes(machine, task->compiled, task->point, task->sp);
        else
            run_in_bytes(machine, task->compiled, &task->session->settings.heap);
        return;
    }
    if (!machine_extend_static(machine, checked->own_cells - machine->static_cells)) {
        diag_add(&task->diags, SEVERITY_FAULT, checked->main->span,
                 "the own variables do not fit in the memory limit");
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    if (checked->uses_heap && !machine->heap.cells)
        heap_open(machine, &task->session->settings.heap, checked->main->span);
    if (task->request->declare) {
        task->request->declare(task->request->declare_context, task->compiled);
        return;
    }
    /* An entry under static scope may call a procedure that was declared under dynamic scope. */
    if (task->session->settings.scheme.has_shallow_access && !task->point && !shallow_open(machine)) {
        diag_add(&task->diags, SEVERITY_FAULT, checked->main->span,
                 "the static cells of the names do not fit in the memory limit");
        failure_throw(machine->memory, OUTCOME_LIMIT);
    }
    switch (task->compilation.options.role) {
    case UNIT_PROGRAM: run_program(machine, task->compiled); break;
    case UNIT_ENTRY: run_entry(machine, task->compiled); break;
    case UNIT_AT_BREAKPOINT: run_at_breakpoint(machine, task->compiled, task->point, task->sp); break;
    }
}

static Outcome run(Task *task)
{
    Machine *machine = &task->session->machine;
    Registers registers = machine->registers;

    /* No jump may leave an entry at a breakpoint. */
    machine->registers.landings = NULL;
    machine->registers.unfinished_jump.code = NULL;

    /* The data in a file belongs to the run of that file. An entry at a breakpoint leaves it alone. */
    if (!task->point)
        machine->channels.data = task->compilation.data;

    uint32_t last_kept = machine->kept ? machine->kept->last_serial : 0;
    Outcome outcome = failure_catch(machine->memory, execute, task);

    machine_restore(machine, &registers);
    if (!task->point)
        shallow_close(machine);
    task->leaves_records = task->point && machine->kept && machine->kept->last_serial != last_kept;
    if (!channels_flush(&machine->channels) && outcome_status(outcome) == 0) {
        diag_add(&task->diags, SEVERITY_FAULT, task->compiled->checked->main->span, "%s",
                 machine->channels.problem);
        return OUTCOME_FAULT;
    }
    return outcome;
}

static void note_useless_declarations(Task *task)
{
    const CheckedStmt *body = task->compiled->checked->main->body;

    if (body->kind == CHECKED_BLOCK && body->block.scope && body->block.scope->symbols.count &&
        !body->block.statements.count)
        diag_add(&task->diags, SEVERITY_NOTE, body->point.span,
                 "what is declared at a stop lasts only to the end of its entry");
}

static bool is_worth_keeping(const Task *task)
{
    return !task->is_undone && task->compiled->checked->kept && task->compiled->has_declared &&
           (!task->request->is_entry || outcome_status(task->outcome) == 0);
}

static void keep(Task *task)
{
    Session *session = task->session;
    Machine *machine = &session->machine;

    PUSH(&session->lasting, session->kept, (KeptUnit){task->compilation.tree, task->compilation.options});
    arena_adopt(&session->lasting, &task->sources);
    arena_adopt(&session->lasting, &task->syntax);
    arena_adopt(&session->code.arena, &task->code);
    task->must_forget = false;
    session->has_macros = task->compilation.options.has_macros;
    session->top = *machine_block_top(machine, machine->base, task->compiled->checked->kept->block->top);
    /* If memory runs out here, the next request builds the code again from the kept units. */
    session->code.is_complete = false;
    code_add(session, task->compiled);
    session->code.is_complete = true;
    note_hidden_names(&session->code, task->request, &task->diags);
}

static void stop_if_interrupted(void *context)
{
    Task *task = context;
    Session *session = task->session;
    const Machine *machine = &session->machine;

    platform_poll();
    if (!machine->is_interrupted)
        return;
    session->memory.poll = NULL;
    task->diags = (Diags){.arena = &task->messages};
    if (machine->is_out_of_time)
        diag_add(&task->diags, SEVERITY_FAULT, (Span){0}, "stopped at the time limit of %g s",
                 machine->limits.seconds);
    else
        diag_add(&task->diags, SEVERITY_FAULT, (Span){0}, "interrupted");
    failure_throw(&session->memory, machine->is_out_of_time ? OUTCOME_LIMIT : OUTCOME_INTERRUPTED);
}

/* The limits hold before the run too. Every front end obeys them, because it takes its memory from arenas. */
static void limit_compiling(Task *task, bool is_compiling)
{
    Memory *memory = &task->session->memory;

    memory->budget = is_compiling ? memory->used + tree_budget(task->session) : 0;
    memory->poll = is_compiling ? stop_if_interrupted : NULL;
    memory->poll_context = task;
}

void task_perform(void *context)
{
    Task *task = context;
    Session *session = task->session;
    const Request *request = task->request;
    const RunWatcher *watcher = &request->watcher;

    task->must_forget = true;
    task->name_changes = session->shared.names.changes.count;
    task->declared = session->machine.declared;
    task->spans_stored = session->machine.heap.spans_stored;

    limit_compiling(task, true);
    task->outcome = compile_and_build(task);
    limit_compiling(task, false);
    if (task->outcome != OUTCOME_DONE || task->must_repeat)
        return;
    send_messages(session);
    if (watcher->start)
        watcher->start(watcher->context, &(WatchedRun){.session = session, .compiled = task->compiled});
    if (request->only_checks)
        return;

    session->machine.channels.listener = (OutputListener){watcher->printed, watcher->context};
    task->outcome = run(task);
    session->machine.channels.listener = (OutputListener){0};
    if (task->point)
        note_useless_declarations(task);
    if (is_worth_keeping(task))
        keep(task);
    send_messages(session);
    if (watcher->finish)
        watcher->finish(watcher->context, &(WatchedRun){session, task->compiled, .outcome = task->outcome});
}

void task_begin(Task *task)
{
    Session *session = task->session;

    task->sources = task->syntax = task->code = task->messages = (Arena){.memory = &session->memory};
    task->diags.arena = &task->messages;
    task->outer_diags = session->machine.diags;
    session->machine.diags = &task->diags;
}

static void send_last_messages(void *context)
{
    Task *task = context;

    if (task->outcome == OUTCOME_OVER_BUDGET) {
        task->outcome = OUTCOME_LIMIT;
        task->diags = (Diags){.arena = &task->messages};
        diag_error(&task->diags, (Span){0},
                   "%s: the program is too large: it takes more than %s of memory before it runs; "
                   "--max-memory sets the limit",
                   task->request->count ? task->request->inputs[0].name : "",
                   size_text(&task->messages, tree_budget(task->session)));
    }
    if (task->outcome != OUTCOME_INCOMPLETE && !task->must_repeat)
        send_messages(task->session);
}

/* The objects that a unit has made stay in the heap, unless their class goes with the unit. A message about
 * one of them quotes the unit's text. */
static void leave_objects(Task *task)
{
    Session *session = task->session;
    Machine *machine = &session->machine;

    if (task->is_undone || (!session->kept.count && !task->point))
        return;
    machine->heap.has_stale_counts = true;
    if (machine->declared.classes.count > task->declared.classes.count)
        heap_dispose_of_classes(machine, task->declared.classes.count);
    if (machine->heap.spans_stored != task->spans_stored)
        arena_adopt(&session->lasting, &task->sources);
}

Outcome task_end(Task *task, Outcome thrown)
{
    Session *session = task->session;

    limit_compiling(task, false);
    if (thrown != OUTCOME_DONE)
        task->outcome = thrown;
    if (failure_catch(&session->memory, send_last_messages, task) != OUTCOME_DONE)
        task->outcome = OUTCOME_NO_MEMORY;
    if (task->outcome == OUTCOME_NO_MEMORY)
        send_text(session, _("algol60: fault: the system has no more memory to give\n"));
    if (task->must_forget) {
        leave_objects(task);
        names_undo(&session->shared.names, task->name_changes);
        machine_forget_declarations(&session->machine, &task->declared);
    }
    if (!task->point)
        kept_records_clear(&session->machine);
    /* A record that outlives an entry at a breakpoint may still need the code of its actuals. */
    if (task->leaves_records) {
        arena_adopt(&session->lasting, &task->sources);
        arena_adopt(&session->lasting, &task->code);
    }
    session->machine.diags = task->outer_diags;
    arena_clear(&task->sources);
    arena_clear(&task->syntax);
    arena_clear(&task->code);
    arena_clear(&task->messages);
    return task->outcome;
}
