#include "session/compile.h"

#include <string.h>

#include "lang/languages.h"

static bool is_readable(Diags *diags, const Input *input)
{
    String text = input->text;
    const Span nowhere = {0};

    if (text.length > SOURCE_LIMIT)
        diag_error(diags, nowhere, "%s: this is larger than 64 MiB, which is the limit", input->name);
    else if (text.length >= 2 &&
             (memcmp(text.bytes, "\xFF\xFE", 2) == 0 || memcmp(text.bytes, "\xFE\xFF", 2) == 0))
        diag_error(diags, nowhere, "%s: this is UTF-16, not UTF-8; give --encoding=UTF-16", input->name);
    else if (text.length && memchr(text.bytes, '\0', text.length))
        diag_error(diags, nowhere,
                   "%s: this is not text: it holds NUL bytes (if it is UTF-16, give --encoding=UTF-16LE)",
                   input->name);
    else
        return true;
    return false;
}

static const Source *new_source(Arena *arena, const Input *input)
{
    Source *source = source_new(arena, input->name, input->text);

    source->first_line = input->first_line ? input->first_line : 1;
    return source;
}

/* Whether the language can take the request as it is put. */
static bool fits_language(const Compilation *compilation, const Request *request)
{
    const SourceLanguage *language = compilation->options.language;

    if (compilation->options.role == UNIT_ENTRY && !language->prompt)
        diag_error(
            compilation->diags, (Span){0},
            "%s: this is %s, but the prompt takes only ALGOL 60; to look into the program, give --debug",
            request->inputs[0].name, language->title);
    else if (request->count > 1 && !language->has_several_files)
        diag_error(compilation->diags, (Span){0}, "%s: a program in %s is one file, and this is a second",
                   request->inputs[1].name, language->title);
    return !compilation->diags->errors;
}

/* Replaces the syntax errors of a text in another language by one message. */
static void name_other_language(const Compilation *compilation)
{
    const SourceLanguage *assumed = compilation->options.language;

    for (size_t i = 0; i < compilation->count; i++) {
        Span place;
        const SourceLanguage *language = language_of_text(compilation->files[i], &place);

        if (language && language != assumed) {
            *compilation->diags = (Diags){.arena = compilation->diags->arena};
            diag_error(compilation->diags, place,
                       "this looks like %s, not %s; give --source=%s, or a file name that ends in %s",
                       language->title, assumed->title, language->name, language->suffixes[0]);
            return;
        }
    }
}

Outcome compile(Compilation *compilation, const Request *request)
{
    const Source **files = NEW_ARRAY(compilation->syntax, const Source *, request->count);

    if (!fits_language(compilation, request))
        return OUTCOME_REJECTED;
    for (size_t i = 0; i < request->count; i++) {
        if (!is_readable(compilation->diags, &request->inputs[i]))
            return OUTCOME_REJECTED;
        files[i] = new_source(compilation->sources, &request->inputs[i]);
    }
    compilation->files = files;
    compilation->count = request->count;
    compilation->is_entry = request->is_entry;
    compilation->only_checks = request->only_checks;
    compilation->options.language->compile(compilation);
    if (compilation->is_unreadable && !request->is_entry)
        name_other_language(compilation);
    if (request->watcher.checked && !compilation->diags->errors)
        request->watcher.checked(request->watcher.context, compilation);
    diags_sort(compilation->diags);
    if (!compilation->diags->errors)
        return OUTCOME_DONE;
    return compilation->ends_too_soon && request->may_continue ? OUTCOME_INCOMPLETE : OUTCOME_REJECTED;
}
