/* The algol60 command: reads the options and the files, and hands them to the part that was asked for. */
#include <signal.h>

#include "cli/combinations.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/html.h"
#include "cli/run.h"
#include "repl/repl.h"

typedef struct {
    int argc;
    char **argv;
    Arena arena;
    OutputFile output; /* of -o; dropped at the end unless it has been committed */
    int status;
} Invocation;

typedef struct {
    int status;
    bool has_view; /* even after a fault, but not when rejected or cut short by the system */
} Ending;

static Ending run_to_stream(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    if (options->compares) {
        int status = compare_program(arena, options, inputs, stream);

        return (Ending){status, status == 0};
    }

    Outcome outcome = run_files(options, inputs, stream);
    return (Ending){outcome_status(outcome), outcome != OUTCOME_REJECTED && outcome != OUTCOME_NO_MEMORY};
}

static int run_to_file(Invocation *invocation, const Options *options, const Input *inputs)
{
    if (!output_open(&invocation->output, &invocation->arena, options->output_file))
        return STATUS_FAULT;

    Ending ending = run_to_stream(&invocation->arena, options, inputs, invocation->output.stream);
    /* An empty file is no SVG, and must not take the place of an earlier picture. */
    if (options->format == FORMAT_SVG && ftell(invocation->output.stream) == 0)
        ending.has_view = false;
    if (!ending.has_view || output_commit(&invocation->output))
        return ending.status;
    return ending.status ? ending.status : STATUS_FAULT;
}

static int dispatch(Invocation *invocation, const Options *options)
{
    Arena *arena = &invocation->arena;
    Input *inputs = NEW_ARRAY(arena, Input, options->files.count);

    for (size_t i = 0; i < options->files.count; i++) {
        if (!read_source(arena, options->files.items[i], options->encoding, &inputs[i]))
            return STATUS_USAGE;
    }
    if (repl_is_wanted(options))
        return repl_run(arena, options, inputs);
    if (options->html_file)
        return html_program(arena, options, inputs);
    if (options->output_file)
        return run_to_file(invocation, options, inputs);
    if (options->shows_layout || options->compares)
        return run_to_stream(arena, options, inputs, stdout).status;

    int status = run_to_stream(arena, options, inputs, stderr).status;
    /* A view was lost, and there is nowhere left to say so. */
    return !status && ferror(stderr) && options_watch(options) ? STATUS_FAULT : status;
}

static void invoke(void *context)
{
    Invocation *invocation = context;
    Options options;

    invocation->status = options_parse(&options, &invocation->arena, invocation->argc, invocation->argv);
    if (invocation->status < 0)
        invocation->status = combination_is_sound(&options) ? dispatch(invocation, &options) : STATUS_USAGE;
}

int main(int argc, char **argv)
{
    Memory memory = {0};
    Invocation invocation = {.argc = argc, .argv = argv, .arena.memory = &memory};

    /* A file that grows past the system's limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
    if (failure_catch(&memory, invoke, &invocation) != OUTCOME_DONE) {
        complain_of_memory();
        invocation.status = STATUS_LIMIT;
    }
    output_abandon(&invocation.output);
    memory_free_all(&memory);
    return console_finish(invocation.status);
}
