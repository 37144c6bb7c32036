/* Any bytes are parsed, checked and run as Pascal, in either dialect, with limits and without files. */
#include "fuzz/fuzz.h"
#include "lang/languages.h"
#include "session/session.h"

static void count_message(void *context, const char *text)
{
    ++*(size_t *)context;
    require_printable(string_of(text));
}

static void read_tokens(const SourceLanguage *pascal, String input)
{
    Arena arena = {.memory = &(Memory){.exhausted = abort}};
    const Source *source = source_new(&arena, "fuzz.pas", input);
    ColouredTokens tokens = pascal->tokens(&arena, source);

    for (size_t i = 0, reached = 0; i < tokens.count; reached = tokens.items[i++].span.end)
        require(reached <= tokens.items[i].span.start && tokens.items[i].span.end <= source->text.length);
    arena_clear(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {.name = "fuzz.pas", .text = {(const char *)data, size}};
    uint64_t choices = choices_for(input.text);
    Settings settings = {.files = FILES_REFUSED,
                         .max_memory = 1 << 20,
                         .max_steps = 2000,
                         .max_output = 20000,
                         .max_seconds = 1};
    size_t messages = 0;

    settings.language = language_named("pascal");
    settings.dialect = choose(&choices, 4) ? NULL : "iso";
    settings.pass = choose(&choices, 2) ? MODE_VALUE : (Mode)choose(&choices, MODE_COUNT);
    settings.dynamic_scope = choose(&choices, 8) == 0;
    settings.no_fuse = choose(&choices, 2);
    settings.heap = choose_heap(&choices);
    settings.scheme = choose_scheme(&choices);
    read_tokens(settings.language, input.text);

    Session *session =
        session_new(&settings, (Host){.message = count_message, .context = &messages}, NULL, NULL);
    require(session);
    require(outcome_status(session_run(session, &(Request){.inputs = &input, .count = 1})) == 0 || messages);
    session_free(session);
    return 0;
}
