/* languages.h: what the targets for Pascal, C and PL/0 share. */
#ifndef FUZZ_LANGUAGES_H
#define FUZZ_LANGUAGES_H

#include "fuzz/fuzz.h"
#include "lang/languages.h"
#include "session/session.h"

static inline void count_message(void *context, const char *text)
{
    ++*(size_t *)context;
    require_printable(string_of(text));
}

static inline void read_tokens(const SourceLanguage *language, Input input)
{
    Arena arena = {.memory = &(Memory){.exhausted = abort}};
    const Source *source = source_new(&arena, input.name, input.text);
    ColouredTokens tokens = language->tokens(&arena, source);

    for (size_t i = 0, reached = 0; i < tokens.count; reached = tokens.items[i++].span.end)
        require(reached <= tokens.items[i].span.start && tokens.items[i].span.end <= source->text.length);
    arena_clear(&arena);
}

/* With limits and without files. */
static inline Settings limited_settings(const char *language)
{
    return (Settings){.language = language_named(language),
                      .files = FILES_REFUSED,
                      .max_memory = 1 << 20,
                      .max_steps = 2000,
                      .max_output = 20000,
                      .max_seconds = 1};
}

/* A run that fails must say why. */
static inline void read_and_run(const Settings *settings, Input input)
{
    size_t messages = 0;
    Session *session =
        session_new(settings, (Host){.message = count_message, .context = &messages}, NULL, NULL);

    require(session);
    read_tokens(settings->language, input);
    require(outcome_status(session_run(session, &(Request){.inputs = &input, .count = 1})) == 0 || messages);
    session_free(session);
}

#endif
