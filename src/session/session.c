#include "session/session.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lang/languages.h"
#include "machine/bytes/memory.h"
#include "machine/heap/count.h"
#include "machine/heap/holds.h"
#include "machine/marks.h"
#include "machine/record_store.h"
#include "session/code.h"
#include "session/task.h"

void settings_choose_language(Settings *settings, const char *path)
{
    if (!settings->language && path)
        settings->language = language_of_file(path);
    if (!settings->language)
        settings->language = FIRST_LANGUAGE;
    if (!settings->has_pass)
        settings->pass = settings->language->pass;
    if (!settings->has_collector && settings->language->collector)
        heap_read_collector(&settings->heap, settings->language->collector);
    settings->takes_any_record = scheme_is_default(&settings->scheme) && !settings->scheme.record.count;
    if (settings->language->record && !settings->scheme.record.count &&
        !scheme_storage(&settings->scheme)->is_permanent)
        scheme_read_record(NULL, settings->language->record,
                           &settings->scheme.record); /* a name needs no arena */
}

Session *session_new(const Settings *settings, Host host, Allocator *allocate, void *allocator_context)
{
    Session *session = allocate ? allocate(allocator_context, sizeof *session) : malloc(sizeof *session);

    if (!session)
        return NULL;
    *session =
        (Session){.memory = {.allocate = allocate, .context = allocator_context}, .settings = *settings};
    session->lasting.memory = session->code.arena.memory = &session->memory;
    session->shared =
        (Lasting){.arena = &session->lasting, .names.arena = &session->lasting, .library = settings->library};
    session->machine.channels.host = host;
    session->machine.random_state = settings->seed;
    machine_choose_storage(&session->machine, settings->scheme.storage);
    if (!machine_open(&session->machine, &session->memory,
                      settings->max_memory ? settings->max_memory : DEFAULT_MEMORY)) {
        free(session);
        return NULL;
    }
    session->top = session->machine.base;
    return session;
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

/* The settings may have changed since the last request, and its variables may be gone. */
static void refresh_heap(Session *session, bool was_probed)
{
    Machine *machine = &session->machine;
    const Scope *scope = session->code.environment.scope;
    ProgramPoint prompt = {.scope = scope};
    bool is_probed = machine->is_probed;

    heap_open(machine, &session->settings.heap, prompt.span);
    holds_release(machine, 0);
    if (!was_probed)
        mark_unassigned(machine, machine->heap.cells, machine->heap.size, false);
    /* The observers are not told, because this is no part of the program's run. */
    machine->is_probed = false;
    if (machine->heap.counts_references && machine->heap.has_stale_counts)
        count_again(&(EventOrigin){machine, &prompt, NULL}, machine->base);
    machine->is_probed = is_probed;
}

static void refresh_and_work(void *context)
{
    Task *task = context;
    Machine *machine = &task->session->machine;
    bool was_probed = machine->is_probed;

    if (machine->collector != task->session->settings.heap.collector)
        code_discard(task->session);
    machine->collector = task->session->settings.heap.collector;
    code_refresh(task->session, task->is_undone);
    if (machine->heap.cells)
        refresh_heap(task->session, was_probed);
    machine_reset_limits(&task->session->machine);
    task->work(task->context);
}

/* Does the task's work on the machine's stack, between requests. */
static Outcome run_on_machine(Task *task)
{
    Machine *machine = &task->session->machine;
    const Settings *settings = &task->session->settings;
    const Task untouched = *task;

    machine->limits = (Limits){settings->max_steps, settings->max_output, settings->max_seconds};
    task_begin(task);

    Outcome outcome = task_end(task, machine_host(machine, refresh_and_work, task));
    if (!task->must_repeat)
        return outcome;
    code_discard(task->session);
    *task = untouched;
    return run_on_machine(task);
}

/* Entries are blocks of a program. So before the first entry there has to be a program, with nothing in it.
 */
static Outcome ensure_program(Session *session)
{
    return session->kept.count ? OUTCOME_DONE : session_run(session, &(Request){.keeps = true});
}

Outcome session_run(Session *session, const Request *request)
{
    Machine *machine = &session->machine;
    Task task = {.session = session, .request = request, .work = task_perform, .context = &task};
    Outcome outcome = request->is_entry ? ensure_program(session) : OUTCOME_DONE;

    if (outcome == OUTCOME_DONE)
        outcome = run_on_machine(&task);
    machine->program_call.top = session->top;
    if (outcome == OUTCOME_LIMIT)
        machine_release(machine, session->top);
    if (!session->kept.count) {
        channels_close(&machine->channels);
        machine->static_cells = 0;
        memory_close(machine);
        heap_close(machine);
    }
    return outcome;
}

Outcome session_inspect(Session *session, void (*work)(void *), void *context)
{
    Outcome outcome = ensure_program(session);

    return outcome == OUTCOME_DONE
               ? run_on_machine(&(Task){.session = session, .work = work, .context = context})
               : outcome;
}

/* All that a run can change and that a later run can see. */
typedef struct {
    Session *session;
    Arena arena;
    Cell *first; /* the cells in use, from the own variables up to the top */
    const char *cells, *marks;
    size_t cell_bytes, mark_bytes;
    Heap heap;
    Settings settings;
    Channels channels;
    Observer *observers;
    uint64_t random_state;
    bool is_probed;
} Backup;

static void back_up(void *context)
{
    Backup *backup = context;
    const Session *session = backup->session;
    const Machine *machine = &session->machine;

    backup->first = machine->base - machine->static_cells;
    backup->cell_bytes = (size_t)(session->top + 1 - backup->first) * sizeof(Cell);
    backup->cells = arena_copy(&backup->arena, (const char *)backup->first, backup->cell_bytes);
    backup->mark_bytes = (size_t)machine_address(machine, session->top) / CHAR_BIT + 1;
    backup->marks = arena_copy(&backup->arena, (const char *)machine->marks, backup->mark_bytes);
    backup->settings = session->settings;
    backup->channels = machine->channels;
    backup->observers = machine->observers;
    backup->random_state = machine->random_state;
    backup->is_probed = machine->is_probed;
    heap_back_up(&backup->session->machine, &backup->arena, &backup->heap);
}

static void restore(const Backup *backup)
{
    Session *session = backup->session;
    Machine *machine = &session->machine;

    memcpy(backup->first, backup->cells, backup->cell_bytes);
    memcpy(machine->marks, backup->marks, backup->mark_bytes);
    machine->static_cells = (size_t)(machine->base - backup->first);
    session->settings = backup->settings;
    machine->channels = backup->channels;
    machine->observers = backup->observers;
    machine->random_state = backup->random_state;
    machine->is_probed = backup->is_probed;
    heap_restore(machine, &backup->heap);
}

Outcome session_run_and_undo(Session *session, const Request *request, const Settings *variant, Host host)
{
    Machine *machine = &session->machine;
    Backup backup = {.session = session, .arena.memory = &session->memory};
    Task task = {
        .session = session, .request = request, .work = task_perform, .context = &task, .is_undone = true};
    Outcome outcome = session_inspect(session, back_up, &backup);

    if (outcome == OUTCOME_DONE) {
        session->settings = *variant;
        session->settings.scheme = backup.settings.scheme; /* the kept cells lie as that scheme put them */
        machine->channels = (Channels){.host = host};
        machine->observers = NULL;
        outcome = run_on_machine(&task);
        channels_close(&machine->channels);
        restore(&backup);
        code_discard(session);
    }
    arena_clear(&backup.arena);
    return outcome;
}

Outcome session_eval_at_breakpoint(Session *session, const Request *request, const ProgramPoint *point,
                                   Cell *sp)
{
    Machine *machine = &session->machine;
    Task task = {.session = session, .request = request, .point = point, .sp = sp};
    Observer *observers = machine->observers;
    Cell *last_read = machine->last_read;
    Allowance allowance = machine_allowance(machine);
    bool was_paused = machine->is_paused;

    machine->observers = NULL;
    machine->is_paused = false;
    machine_reset_limits(machine);
    task_begin(&task);

    Outcome outcome = task_end(&task, failure_catch(&session->memory, task_perform, &task));
    machine->is_paused = was_paused;
    machine_set_allowance(machine, allowance);
    machine->last_read = last_read;
    machine->observers = observers;
    return outcome;
}
