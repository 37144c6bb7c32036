#include "cli/compare.h"

#include "cli/console.h"
#include "view/compare/comparison.h"

static Frontend console_frontend(Host host)
{
    return (Frontend){host, console_open_session, console_close_session, console_take_interrupt};
}

static bool read_variants(Variants *variants, Arena *arena, const char *list)
{
    const char *mistake = variants_parse(variants, arena, list);

    if (mistake)
        complain("%s", mistake);
    return !mistake;
}

bool compare_request(CompareRequest *request, Arena *arena, const Options *options, const Input *inputs)
{
    *request = (CompareRequest){.frontend = console_frontend(console_host()),
                                .settings = options->settings,
                                .request = {.inputs = inputs, .count = options->files.count}};
    return !options->compares || read_variants(&request->variants, arena, options->compared);
}

static Outcome compare_and_write(Arena *arena, const CompareRequest *request, Format format, FILE *stream)
{
    const Host *host = &request->frontend.host;
    Comparison comparison;
    Text out = {.arena = arena};
    Outcome outcome = compare_runs(arena, request, &comparison);

    if (outcome == OUTCOME_INTERRUPTED)
        host->message(host->context, "algol60: the comparison was interrupted\n");
    if (outcome == OUTCOME_NO_MEMORY)
        complain_of_memory();
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (format == FORMAT_JSON)
        comparison_json(&out, &comparison);
    else if (format == FORMAT_TEXT)
        comparison_table(&out, &comparison);
    console_fresh_line();
    fputs(text_chars(&out), stream);
    return outcome;
}

int compare_program(Arena *arena, const Options *options, const Input *inputs, FILE *stream)
{
    CompareRequest request;

    if (!compare_request(&request, arena, options, inputs))
        return STATUS_USAGE;
    return outcome_status(compare_and_write(arena, &request, options->format, stream));
}
