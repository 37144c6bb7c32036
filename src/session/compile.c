#include "session/compile.h"

#include <string.h>

#include "syntax/detect.h"
#include "syntax/foreign.h"
#include "syntax/parse.h"

typedef struct {
    const Source *source;
    Spelling spelling;
} File;

typedef struct {
    Reading reading;
    ParseStatus status;
    Diags diags;
    Unit unit;
    CheckedUnit *checked;
} Attempt;

static const char *unreadable(String text)
{
    if (text.length > SOURCE_LIMIT)
        return "is larger than 64 MiB, which is the limit";
    if (text.length >= 2 &&
        (memcmp(text.bytes, "\xFF\xFE", 2) == 0 || memcmp(text.bytes, "\xFE\xFF", 2) == 0))
        return "is UTF-16, not UTF-8; give --encoding=UTF-16";
    if (text.length && memchr(text.bytes, '\0', text.length))
        return "is not text: it holds NUL bytes (if it is UTF-16, give --encoding=UTF-16LE)";
    return NULL;
}

static File *open_files(Compilation *compilation, const Request *request)
{
    File *files = NEW_ARRAY(compilation->syntax, File, request->count);

    for (size_t i = 0; i < request->count; i++) {
        const Input *input = &request->inputs[i];
        const char *problem = unreadable(input->text);

        if (problem) {
            diag_error(compilation->diags, (Span){0}, "%s: this %s", input->name, problem);
            return NULL;
        }

        Source *source = source_new(compilation->syntax, input->name, input->text);
        source->first_line = input->first_line ? input->first_line : 1;
        files[i] = (File){source, detect_spelling(source->text, request->is_entry)};
        if (compilation->options.dialect == DIALECT_DEFAULT && files[i].spelling.style == KEYWORDS_UNDERLINED)
            compilation->options.dialect = DIALECT_X1;
    }
    return files;
}

static void parse_files(const Compilation *compilation, const Request *request, const File *files,
                        Attempt *attempt)
{
    attempt->status = PARSE_SOUND;
    attempt->diags = (Diags){.arena = compilation->diags->arena};
    attempt->unit = (Unit){0};
    for (size_t i = 0; i < request->count; i++) {
        Lexer lexer = lexer_start(&attempt->reading, files[i].source, files[i].spelling);
        ParseStatus status =
            (request->is_entry ? parse_entry : parse_file)(lexer, &attempt->diags, &attempt->unit);

        if (status == PARSE_REREAD || (attempt->status != PARSE_REREAD && status > attempt->status))
            attempt->status = status;
    }
}

static void read_as(Compilation *compilation, const Request *request, const File *files, bool operator_words,
                    Attempt *attempt)
{
    *attempt = (Attempt){.reading = {.arena = compilation->syntax,
                                     .names = compilation->names,
                                     .operator_words = operator_words,
                                     .plain_grave = compilation->options.dialect == DIALECT_X1}};
    /* Each round makes at least one more word a name, and two rounds are all that real programs need. */
    do
        parse_files(compilation, request, files, attempt);
    while (attempt->status == PARSE_REREAD);
    if (attempt->status != PARSE_SOUND)
        return;

    bool may_lack_block = (request->keeps || request->only_checks) && attempt->unit.procedures.count;
    if (!attempt->unit.body && !may_lack_block && request->count) {
        diag_error(&attempt->diags, (Span){0}, "%s: there is no program here, %s", files[0].source->name,
                   attempt->unit.procedures.count ? "only procedures"
                                                  : "for the text is empty or all comment");
        return;
    }
    compilation->options.has_macros |= attempt->reading.met_macro;
    attempt->checked = check_unit(compilation->code, compilation->names, &attempt->diags,
                                  compilation->environment, &attempt->unit, &compilation->options);
}

/* A syntax error hides whatever else is wrong, so a reading that parses is better than any that does not. */
static bool is_better(const Attempt *second, const Attempt *first)
{
    if ((first->status == PARSE_SOUND) != (second->status == PARSE_SOUND))
        return second->status == PARSE_SOUND;
    return second->diags.errors <= first->diags.errors;
}

/* Replaces the syntax errors of a text in another language by one message. */
static void name_foreign_language(const Request *request, const File *files, Attempt *attempt)
{
    for (size_t i = 0; i < request->count; i++) {
        Span place;
        const char *message = foreign_language(files[i].source, &place);

        if (message) {
            attempt->diags = (Diags){.arena = attempt->diags.arena};
            diag_error(&attempt->diags, place, "%s", message);
            return;
        }
    }
}

Outcome compile(Compilation *compilation, const Request *request)
{
    const File *files = open_files(compilation, request);
    Attempt best, other;

    if (!files)
        return OUTCOME_REJECTED;
    read_as(compilation, request, files, false, &best);

    bool could_continue = best.status == PARSE_INCOMPLETE;
    if (best.diags.errors && best.reading.met_operator_word) {
        read_as(compilation, request, files, true, &other);
        could_continue = could_continue || other.status == PARSE_INCOMPLETE;
        if (is_better(&other, &best))
            best = other;
    }
    if (best.status != PARSE_SOUND && !request->is_entry)
        name_foreign_language(request, files, &best);
    *compilation->diags = best.diags;
    diags_sort(compilation->diags);
    compilation->unit = best.unit;
    compilation->checked = best.checked;
    if (!best.diags.errors)
        return OUTCOME_DONE;
    return could_continue && request->may_continue ? OUTCOME_INCOMPLETE : OUTCOME_REJECTED;
}
