/* The algol60 command: reads the options and the files, and hands them to the part that was asked for. */
#include "cli/combinations.h"
#include "cli/compare.h"
#include "cli/console.h"
#include "cli/exercise.h"
#include "cli/files.h"
#include "cli/html.h"
#include "cli/library.h"
#include "cli/prompt.h"
#include "cli/run.h"

typedef struct {
    Arena arena;
    OutputFile output; /* the file of -o; its draft is removed at the end unless it was committed */
} Invocation;

typedef struct {
    int status;
    bool has_view; /* a run that ends in a fault has one, and a rejected program has none */
} RunResult;

static RunResult run_to_stream(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    if (options->mark_folder || options->compares || options->shows_cost) {
        int status = options->mark_folder ? exercise_mark(arena, options, inputs, stream)
                     : options->compares  ? compare_program(arena, options, inputs, stream)
                                          : compare_costs(arena, options, inputs, stream);

        return (RunResult){status, status == 0};
    }

    int status;
    Outcome outcome = run_files(arena, options, inputs, stream, &status);
    return (RunResult){status, outcome != OUTCOME_REJECTED && outcome != OUTCOME_NO_MEMORY};
}

static int run_to_file(Invocation *invocation, const Options *options, const Input *inputs)
{
    if (!output_open(&invocation->output, &invocation->arena, options->output_file))
        return STATUS_FAULT;

    RunResult result = run_to_stream(&invocation->arena, options, inputs, invocation->output.stream);
    /* An empty file is not valid SVG, and must not replace an earlier picture. */
    if (options->format == FORMAT_SVG && ftell(invocation->output.stream) == 0)
        result.has_view = false;
    if (!result.has_view || output_commit(&invocation->output))
        return result.status;
    return result.status ? result.status : STATUS_FAULT;
}

static int dispatch(Invocation *invocation, const Options *options)
{
    Arena *arena = &invocation->arena;
    Input *inputs = NEW_ARRAY(arena, Input, options->files.count);

    for (size_t i = 0; i < options->files.count; i++) {
        if (!read_source(arena, options->files.items[i], options->encoding, &inputs[i]))
            return STATUS_USAGE;
    }
    if (prompt_is_wanted(options))
        return prompt_run(arena, options, inputs);
    if (options->html_file)
        return html_program(arena, options, inputs);
    if (options->output_file)
        return run_to_file(invocation, options, inputs);
    if (options->shows_layout || options->shows_quadruples || options->compares || options->shows_cost ||
        options->mark_folder)
        return run_to_stream(arena, options, inputs, stdout).status;

    int status = run_to_stream(arena, options, inputs, stderr).status;
    /* If a view could not be written to standard error, only the status can say so. */
    return !status && ferror(stderr) && options_watch(options) ? STATUS_FAULT : status;
}

int main(int argc, char **argv)
{
    Memory memory = {.exhausted = console_exit_without_memory};
    Invocation invocation = {.arena.memory = &memory};
    Options options;

    console_open();

    int status = options_parse(&options, &invocation.arena, argc, argv);
    if (status < 0)
        status = combination_check(&invocation.arena, &options) && library_read(&invocation.arena, &options)
                     ? dispatch(&invocation, &options)
                     : STATUS_USAGE;
    output_abandon(&invocation.output);
    memory_free_all(&memory);
    return console_finish(status);
}
