#include "cli/run.h"

#include "cli/console.h"
#include "cli/pictures.h"
#include "cli/quadruples.h"
#include "view/draw/svg.h"
#include "view/trace/trace.h"

typedef struct {
    const Options *options;
    FILE *stream;
    Session *session;
    Arena *command_arena; /* for the views that are written before or after the run */
    Arena arena;          /* in the session's memory, because the observers run inside the session */
    Pictures *pictures;
    CallTree *calls;
    bool is_over_limit; /* of output, because of a view that is written after the run */
} Run;

static void show_layout(void *context, const WatchedRun *watched)
{
    Run *run = context;

    pictures_write_layout(run->command_arena, run->options, watched->compiled->checked, run->stream);
}

static void show_quadruples(void *context, const WatchedRun *watched)
{
    Run *run = context;

    if (!quadruples_write(run->command_arena, run->options, watched->compiled->checked, run->stream))
        failure_throw(&run->session->memory, OUTCOME_REJECTED);
}

static void show_calls(Run *run)
{
    Text out = {.arena = run->command_arena};

    if (run->options->format == FORMAT_JSON)
        call_tree_json(&out, run->calls);
    else if (run->options->format == FORMAT_SVG)
        call_tree_svg(&out, run->calls);
    else if (run->options->format == FORMAT_DOT)
        call_tree_dot(&out, run->calls);
    else
        call_tree_text(&out, run->calls);
    console_fresh_line();
    run->is_over_limit = !channels_count_output(&run->session->machine.channels, out.length);
    if (run->is_over_limit)
        complain("the activation tree does not fit under the output limit");
    else
        fputs(text_chars(&out), run->stream);
}

static void start_watching(void *context, const WatchedRun *watched)
{
    Run *run = context;
    Session *session = run->session;

    if (run->options->traces) {
        Observer *trace = trace_new(&session->memory, run->stream, console_fresh_line);

        if (!trace)
            failure_throw(&session->memory, OUTCOME_NO_MEMORY);
        session_add_observer(session, trace);
    }
    if (run->options->stack_places.count) {
        run->pictures = pictures_new(&run->arena, run->options, watched->compiled, run->stream, NULL);
        if (!run->pictures)
            failure_throw(&session->memory, OUTCOME_REJECTED);
        session_add_observer(session, pictures_observer(run->pictures));
    }
    if (run->options->shows_calls) {
        run->calls = call_tree_new(&run->arena);
        session_add_observer(session, &run->calls->observer);
    }
}

static void finish_watching(void *context, const WatchedRun *watched)
{
    Run *run = context;

    (void)watched;
    if (run->calls)
        show_calls(run);
    if (run->pictures)
        pictures_finish(run->pictures);
}

Outcome run_files(Arena *arena, const Options *options, const Input *inputs, FILE *stream, int *status)
{
    Settings settings = options->settings;
    Run run = {.options = options, .stream = stream, .command_arena = arena};
    Request request = {.inputs = inputs,
                       .count = options->files.count,
                       .only_checks =
                           options->only_checks || options->shows_layout || options->shows_quadruples,
                       .watcher.context = &run};

    settings.is_probed = options_watch(options);
    if (options->shows_layout) {
        request.watcher.start = show_layout;
    } else if (options->shows_quadruples) {
        request.watcher.start = show_quadruples;
    } else if (settings.is_probed) {
        request.watcher.start = start_watching;
        request.watcher.finish = finish_watching;
    }
    run.session = console_open_session(&settings, console_host());
    *status = outcome_status(OUTCOME_NO_MEMORY);
    if (!run.session)
        return OUTCOME_NO_MEMORY;
    run.arena.memory = &run.session->memory;

    Outcome outcome = session_run(run.session, &request);
    if (run.is_over_limit && outcome_status(outcome) == 0)
        outcome = OUTCOME_LIMIT;
    *status = session_exit_status(run.session, outcome);
    console_close_session(run.session);
    return outcome;
}
