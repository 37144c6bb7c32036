#include "cli/html.h"

#include "cli/compare.h"
#include "cli/console.h"
#include "cli/files.h"
#include "view/page/page.h"

enum { SHOWN_ELEMENTS = 32 }; /* a page has room to watch an array being sorted */

typedef struct {
    Arena *arena;
    const Options *options;
    const Input *inputs;
    Sources sources;
    SnapshotStyle style;
    Replay input;
    Recordings runs;
    const char *messages; /* of the last run, if they were not printed */
} Page;

/* One run. It is heard on the console unless it is one of a comparison. */
typedef struct {
    Page *page;
    const char *title;
    Session *session;
    Recorder *recorder;
    Arena arena;
    Text messages;
    Outcome outcome;
    String recording;
} Take;

static int read_input(void *context)
{
    Page *page = ((Take *)context)->page;

    return page->options->compares ? replay_read(&page->input) : console_host().read(NULL);
}

static int write_output(void *context, const char *bytes, size_t length)
{
    Take *take = context;

    recorder_print(take->recorder, (String){bytes, length});
    return take->page->options->compares ? 0 : console_host().write(NULL, bytes, length);
}

static void write_message(void *context, const char *text)
{
    Take *take = context;

    if (take->page->options->compares)
        text_add(&take->messages, text);
    else
        console_host().message(NULL, text);
}

static void record(void *context)
{
    Take *take = context;
    const Page *page = take->page;

    take->recorder = recorder_new(&take->session->memory, page->sources, page->style);
    session_add_observer(take->session, recorder_observer(take->recorder));
    take->outcome =
        session_run(take->session, &(Request){.inputs = page->inputs, .count = page->options->files.count});
    take->recording =
        recorder_finish(take->recorder, take->title, take->outcome, text_string(&take->messages));
}

/* Copies to the page what must outlive the run's session. */
static void keep(void *context)
{
    Take *take = context;
    Page *page = take->page;
    String json = take->recording;

    PUSH(page->arena, page->runs, (String){arena_copy(page->arena, json.bytes, json.length), json.length});
    page->messages = arena_format(page->arena, "%s", text_chars(&take->messages));
}

static Outcome add_run(Page *page, Settings settings, const char *title)
{
    Take take = {.page = page, .title = title};

    settings.is_probed = true;
    take.session = console_open_session(
        &settings,
        (Host){.read = read_input, .write = write_output, .message = write_message, .context = &take});
    if (!take.session)
        return OUTCOME_NO_MEMORY;
    take.arena.memory = &take.session->memory;
    take.messages.arena = &take.arena;
    if (failure_catch(&take.session->memory, record, &take) != OUTCOME_DONE ||
        failure_catch(page->arena->memory, keep, &take) != OUTCOME_DONE) {
        complain_of_memory();
        take.outcome = OUTCOME_NO_MEMORY;
    }
    recorder_free(take.recorder);
    console_close_session(take.session);
    return take.outcome;
}

/* The outcome is DONE if any variant could run. */
static Outcome add_variants(Page *page)
{
    const Options *options = page->options;
    Variants variants = {0};
    bool has_run = false;

    if (!variants_parse(&variants, page->arena, options->compared, &options->settings))
        return OUTCOME_REJECTED;
    for (size_t i = 0; i < variants.count; i++) {
        Variant variant = variants.items[i];
        Settings settings = variant_settings(variant, &options->settings);
        const char *title = arena_format(page->arena, "by %s%s", mode_name(variant.pass),
                                         variant.dynamic_scope ? ", dynamic scope" : "");

        settings.colour = false;
        page->input.position = 0;

        Outcome outcome = add_run(page, settings, title);
        if (console_take_interrupt())
            return OUTCOME_INTERRUPTED;
        if (outcome == OUTCOME_NO_MEMORY)
            return outcome;
        has_run |= outcome != OUTCOME_REJECTED;
    }
    if (!has_run)
        console_host().message(NULL, page->messages);
    return has_run ? OUTCOME_DONE : OUTCOME_REJECTED;
}

int html_program(Arena *arena, const Options *options, const Input *inputs)
{
    Page page = {.arena = arena, .options = options, .inputs = inputs};
    OutputFile file;

    /* Try the path first, but leave no draft behind if the run is killed. */
    if (!output_open(&file, arena, options->html_file))
        return STATUS_FAULT;
    if (file.draft)
        output_abandon(&file);

    page.input = (Replay){.source = console_host(), .bytes.arena = arena};
    page.style = snapshot_style(options_language(options), options->access_links);
    page.style.elements = SHOWN_ELEMENTS;
    for (size_t i = 0; i < options->files.count; i++) {
        if (inputs[i].text.length <= SOURCE_LIMIT) /* the session will refuse a longer one */
            PUSH(arena, page.sources, source_new(arena, inputs[i].name, inputs[i].text));
    }

    Outcome outcome = options->compares ? add_variants(&page) : add_run(&page, options->settings, "");
    if (outcome == OUTCOME_REJECTED || outcome == OUTCOME_NO_MEMORY || !page.runs.count) {
        output_abandon(&file);
        return outcome_status(outcome);
    }
    console_fresh_line();
    if (!file.stream && !output_open(&file, arena, options->html_file))
        return STATUS_FAULT;
    page_write(file.stream, arena, page.sources, page.style, page.runs);
    return output_commit(&file) ? outcome_status(outcome) : STATUS_FAULT;
}
