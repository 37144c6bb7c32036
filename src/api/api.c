/* The public interface. A handle holds settings and callbacks, and each run gets a session of its own. */
#include "algol60.h"

#include <sched.h>
#include <stdlib.h>

#include "session/session.h"

struct algol60 {
    Settings settings;
    algol60_input *input;
    algol60_output *output;
    algol60_message *message;
    void *input_context, *output_context, *message_context;
    int exit_status;

    /* A signal handler cannot take a lock. So each interrupter counts itself, and the session is freed only
     * when that count is zero. */
    Session *_Atomic running;
    atomic_uint interrupters;
    atomic_bool is_interrupted;
};

algol60 *algol60_new(void)
{
    algol60 *handle = calloc(1, sizeof *handle);

    if (handle)
        handle->settings.files = FILES_REFUSED;
    return handle;
}

void algol60_free(algol60 *handle)
{
    free(handle);
}

void algol60_set_max_memory(algol60 *handle, size_t bytes)
{
    handle->settings.max_memory = bytes;
}

void algol60_set_max_steps(algol60 *handle, size_t steps)
{
    handle->settings.max_steps = steps;
}

void algol60_set_max_time(algol60 *handle, double seconds)
{
    handle->settings.max_seconds = seconds;
}

void algol60_set_max_output(algol60 *handle, size_t bytes)
{
    handle->settings.max_output = bytes;
}

void algol60_set_files(algol60 *handle, bool allowed)
{
    handle->settings.files = allowed ? FILES_ALLOWED : FILES_REFUSED;
}

void algol60_set_strict(algol60 *handle, bool strict)
{
    handle->settings.is_strict = strict;
}

bool algol60_set_modes(algol60 *handle, algol60_pass pass, algol60_scope scope)
{
    static const Mode modes[] = {
        [ALGOL60_BY_NAME] = MODE_NAME,           [ALGOL60_BY_VALUE] = MODE_VALUE,
        [ALGOL60_BY_REFERENCE] = MODE_REFERENCE, [ALGOL60_BY_VALUE_RESULT] = MODE_VALUE_RESULT,
        [ALGOL60_BY_RESULT] = MODE_RESULT,       [ALGOL60_BY_NEED] = MODE_NEED,
        [ALGOL60_BY_MACRO] = MODE_MACRO,
    };

    if ((size_t)pass >= COUNT_OF(modes) || (size_t)scope > ALGOL60_DYNAMIC_SHALLOW)
        return false;
    handle->settings.has_pass = true;
    handle->settings.pass = modes[pass];
    handle->settings.dynamic_scope = scope != ALGOL60_STATIC;
    handle->settings.binds_shallow = scope == ALGOL60_DYNAMIC_SHALLOW;
    return true;
}

void algol60_on_input(algol60 *handle, algol60_input *callback, void *context)
{
    handle->input = callback;
    handle->input_context = context;
}

void algol60_on_output(algol60 *handle, algol60_output *callback, void *context)
{
    handle->output = callback;
    handle->output_context = context;
}

void algol60_on_message(algol60 *handle, algol60_message *callback, void *context)
{
    handle->message = callback;
    handle->message_context = context;
}

static int read_input(void *context)
{
    const algol60 *handle = context;
    int byte = handle->input ? handle->input(handle->input_context) : EOF;

    return byte < 0 ? EOF : (unsigned char)byte;
}

static int write_output(void *context, const char *bytes, size_t length)
{
    const algol60 *handle = context;

    return handle->output ? handle->output(handle->output_context, bytes, length) : 0;
}

static void send_message(void *context, const char *text)
{
    const algol60 *handle = context;

    if (handle->message)
        handle->message(handle->message_context, text);
}

/* A session forgets an interrupt that comes before it has begun the request, so the handle sends it again. */
static void repeat_interrupt(void *context, const WatchedRun *run)
{
    algol60 *handle = context;

    if (handle->is_interrupted)
        session_interrupt(run->session);
}

static algol60_status perform(algol60 *handle, Input input, Request request)
{
    Host host = {.read = read_input, .write = write_output, .message = send_message, .context = handle};
    Settings settings = handle->settings;

    handle->is_interrupted = false;
    handle->exit_status = ALGOL60_LIMIT;
    settings_choose_language(&settings, input.name);

    Session *session = session_new(&settings, host, NULL, NULL);
    if (!session) {
        send_message(handle, "algol60: fault: the system has too little memory to start\n");
        return ALGOL60_LIMIT;
    }
    input.name = input.name ? input.name : "program";
    request.inputs = &input;
    request.count = 1;
    handle->running = session;

    Outcome outcome = session_run(session, &request);
    handle->exit_status = session_exit_status(session, outcome);
    handle->running = NULL;
    while (handle->interrupters)
        sched_yield();
    session_free(session);
    return (algol60_status)outcome_status(outcome);
}

algol60_status algol60_run(algol60 *handle, const char *name, const char *text, size_t length)
{
    return perform(handle, (Input){.name = name, .text = {text, length}},
                   (Request){.watcher = {.start = repeat_interrupt, .context = handle}});
}

algol60_status algol60_check(algol60 *handle, const char *name, const char *text, size_t length)
{
    return perform(handle, (Input){.name = name, .text = {text, length}}, (Request){.only_checks = true});
}

int algol60_exit_status(algol60 *handle)
{
    return handle->exit_status;
}

void algol60_interrupt(algol60 *handle)
{
    handle->is_interrupted = true;
    if (!handle->running)
        return;
    handle->interrupters++;

    Session *session = handle->running;
    if (session)
        session_interrupt(session);
    handle->interrupters--;
}
