/* The algol60 command: reads the options and the files, and hands them to the part that was asked for. */
#include "cli/console.h"
#include "cli/files.h"
#include "cli/options.h"

typedef struct {
    int argc;
    char **argv;
    Arena arena;
    int status;
} Invocation;

static int run_files(const Options *options, const Input *inputs)
{
    Session *session = console_open_session(&options->settings, console_host());
    Request request = {.inputs = inputs, .count = options->files.count, .only_checks = options->only_checks};

    if (!session)
        return STATUS_LIMIT;

    Outcome outcome = session_run(session, &request);
    console_close_session(session);
    return outcome_status(outcome);
}

static int dispatch(Arena *arena, const Options *options)
{
    Input *inputs = NEW_ARRAY(arena, Input, options->files.count);

    for (size_t i = 0; i < options->files.count; i++) {
        if (!read_source(arena, options->files.items[i], options->encoding, &inputs[i]))
            return STATUS_USAGE;
    }
    return run_files(options, inputs);
}

static void invoke(void *context)
{
    Invocation *invocation = context;
    Options options;

    invocation->status = options_parse(&options, &invocation->arena, invocation->argc, invocation->argv);
    if (invocation->status < 0)
        invocation->status = dispatch(&invocation->arena, &options);
}

int main(int argc, char **argv)
{
    Heap heap = {0};
    Invocation invocation = {.argc = argc, .argv = argv, .arena.heap = &heap};

    if (heap_try(&heap, invoke, &invocation) != OUTCOME_DONE) {
        complain("the system has no more memory to give");
        invocation.status = STATUS_LIMIT;
    }
    heap_free_all(&heap);
    return console_finish(invocation.status);
}
