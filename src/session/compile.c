#include "session/compile.h"

#include <string.h>

#include "lang/algol/library/library.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/foreign.h"
#include "lang/algol/syntax/parse.h"
#include "session/dialect_signs.h"

typedef struct {
    const Source *source;
    Spelling spelling;
} File;

/* One way to read the files, and its result. */
typedef struct {
    Dialect dialect;
    const File *files;
    Reading reading;
    ParseStatus status;
    Diags diags;
    Unit unit;
    CheckedUnit *checked;
    bool could_continue; /* more text could make it valid */
} Attempt;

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

static const Source *new_source(Arena *arena, const Input *input, String text)
{
    Source *source = source_new(arena, input->name, text);

    source->first_line = input->first_line ? input->first_line : 1;
    return source;
}

static File *open_files(Compilation *compilation, const Request *request)
{
    File *files = NEW_ARRAY(compilation->syntax, File, request->count);

    for (size_t i = 0; i < request->count; i++) {
        const Input *input = &request->inputs[i];

        if (!is_readable(compilation->diags, input))
            return NULL;
        files[i].source = new_source(compilation->sources, input, input->text);
        files[i].spelling = detect_spelling(files[i].source->text, request->is_entry);
    }
    return files;
}

/* Reads each byte that is not UTF-8 as a character of Latin-1. */
static String from_latin1(Arena *arena, String bytes)
{
    Text text = {.arena = arena};

    for (size_t offset = 0; offset < bytes.length;) {
        int32_t character = string_next(bytes, &offset);

        text_add_character(&text, character == NOT_UTF8 ? (uint8_t)bytes.bytes[offset - 1] : character);
    }
    return text_string(&text);
}

static const File *files_in_dialect(Compilation *compilation, const Request *request, const File *files,
                                    Dialect dialect)
{
    Arena *sources = compilation->sources; /* a fault quotes its line after the syntax tree is gone */
    File *copies = NEW_ARRAY(compilation->syntax, File, request->count);

    for (size_t i = 0; i < request->count; i++) {
        Spelling spelling = spelling_with_dialect(files[i].spelling, dialect_symbols(dialect));

        copies[i] = (File){files[i].source, spelling};
        if (spelling.dialect && spelling.dialect->may_be_latin1)
            copies[i].source =
                new_source(sources, &request->inputs[i], from_latin1(sources, files[i].source->text));
    }
    return copies;
}

/* The first file whose keyword style belongs to a dialect decides. */
static Dialect dialect_of_keywords(const Request *request, const File *files)
{
    for (size_t i = 0; i < request->count; i++) {
        for (Dialect dialect = DIALECT_MARST; files[i].spelling.dialect && dialect < DIALECT_COUNT;
             dialect++) {
            if (dialect_symbols(dialect) == files[i].spelling.dialect)
                return dialect;
        }
    }
    return DIALECT_DEFAULT;
}

static void parse_files(const Compilation *compilation, const Request *request, Attempt *attempt)
{
    const File *files = attempt->files;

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

static void read_as(Compilation *compilation, const Request *request, bool operator_words, Attempt *attempt)
{
    const File *files = attempt->files;

    compilation->options.dialect = attempt->dialect;
    *attempt = (Attempt){.dialect = attempt->dialect,
                         .files = files,
                         .reading = {.arena = compilation->syntax,
                                     .names = compilation->names,
                                     .operator_words = operator_words,
                                     .plain_grave = compilation->options.dialect == DIALECT_X1}};
    /* Each round makes at least one more word a name. Real programs need at most two rounds. */
    do
        parse_files(compilation, request, attempt);
    while (attempt->status == PARSE_REREAD);
    if (attempt->status != PARSE_SOUND)
        return;

    bool may_lack_block = (request->keeps || request->only_checks) && attempt->unit.procedures.count;
    if (!attempt->unit.body && !may_lack_block && request->count) {
        diag_error(&attempt->diags, (Span){0},
                   attempt->unit.procedures.count
                       ? _("%s: there is no program here, only procedures")
                       : _("%s: there is no program here, for the text is empty or all comment"),
                   files[0].source->name);
        return;
    }
    compilation->options.has_macros |= attempt->reading.met_macro;
    attempt->checked = check_unit(compilation->code, compilation->names, &attempt->diags,
                                  compilation->environment, &attempt->unit, &compilation->options);
}

/* A syntax error hides all other errors, so an attempt that parses is better than any that does not. */
static bool is_worse(const Attempt *attempt, const Attempt *other)
{
    if ((attempt->status == PARSE_SOUND) != (other->status == PARSE_SOUND))
        return other->status == PARSE_SOUND;
    return attempt->diags.errors > other->diags.errors;
}

/* Words such as "and" are first read as names. If that gives errors, they are read as operators. */
static Attempt read_words(Compilation *compilation, const Request *request, const File *files,
                          Dialect dialect)
{
    Attempt as_names = {.dialect = dialect, .files = files};

    read_as(compilation, request, false, &as_names);
    as_names.could_continue = as_names.status == PARSE_INCOMPLETE;
    if (!as_names.diags.errors || !as_names.reading.met_operator_word)
        return as_names;

    Attempt as_operators = as_names;
    read_as(compilation, request, true, &as_operators);
    as_names.could_continue = as_operators.could_continue =
        as_names.could_continue || as_operators.status == PARSE_INCOMPLETE;
    return is_worse(&as_operators, &as_names) ? as_names : as_operators;
}

static const File *files_with_classes(Arena *arena, const Request *request, const File *files)
{
    File *copies = NEW_ARRAY(arena, File, request->count);

    for (size_t i = 0; i < request->count; i++)
        copies[i] = (File){files[i].source, spelling_with_classes(files[i].spelling, files[i].source->text)};
    return copies;
}

static bool declares_classes(const Request *request, const File *files, Reading reading)
{
    for (size_t i = 0; i < request->count; i++) {
        if (parse_finds_classes(lexer_start(&reading, files[i].source, files[i].spelling)))
            return true;
    }
    return false;
}

/* A valid ALGOL 60 text keeps its meaning, so only a text with errors is read again with classes.
 * Once the prompt has classes, that order is reversed. */
static Attempt read_in_dialect(Compilation *compilation, const Request *request, const File *files,
                               Dialect dialect)
{
    size_t mark = compilation->names->changes.count;
    bool had_classes = compilation->environment->uses_heap;
    const File *plain = files_in_dialect(compilation, request, files, dialect);

    if (had_classes) {
        Attempt attempt = read_words(compilation, request,
                                     files_with_classes(compilation->syntax, request, plain), dialect);

        if (!attempt.diags.errors)
            return attempt;
        names_undo(compilation->names, mark);
    }

    Attempt attempt = read_words(compilation, request, plain, dialect);
    if (!attempt.diags.errors)
        return attempt;

    const File *with_classes = files_with_classes(compilation->syntax, request, plain);
    if (!had_classes && !declares_classes(request, with_classes, attempt.reading))
        return attempt;
    names_undo(compilation->names, mark);
    return read_words(compilation, request, with_classes, dialect);
}

static size_t first_error_offset(const Attempt *attempt)
{
    for (size_t i = 0; i < attempt->diags.list.count; i++) {
        if (attempt->diags.list.items[i]->severity == SEVERITY_ERROR)
            return attempt->diags.list.items[i]->span.start;
    }
    return 0;
}

/* A wrong dialect may skip most of a text, and so find few errors. So of two attempts that do not parse,
 * the one that reads further wins. */
static bool is_worse_dialect(const Attempt *attempt, const Attempt *other)
{
    if (attempt->status != PARSE_SOUND && other->status != PARSE_SOUND)
        return first_error_offset(attempt) < first_error_offset(other);
    return is_worse(attempt, other);
}

/* The keywords give the first choice. Another dialect is tried only if the text has a sign of it.
 * With a strong sign it wins a tie. With a weak sign it must give fewer errors.
 * The search goes backwards, so that an underlined text that fits both edinburgh and kdf9 is edinburgh. */
static Attempt read_in_best_dialect(Compilation *compilation, const Request *request, const File *files)
{
    size_t mark = compilation->names->changes.count;
    Dialect first = dialect_of_keywords(request, files), last = first;
    Attempt best = read_in_dialect(compilation, request, files, first);
    DialectSigns signs = {0};

    for (size_t i = 0; i < request->count; i++)
        find_dialect_signs(lexer_start(&best.reading, best.files[i].source, best.files[i].spelling), first,
                           &signs);
    for (Dialect dialect = DIALECT_COUNT - 1; dialect > DIALECT_DEFAULT; dialect--) {
        bool is_strong = signs.strong >> dialect & 1, is_weak = signs.weak >> dialect & 1;

        if (dialect == first || !(is_strong || (is_weak && best.diags.errors)))
            continue;
        names_undo(compilation->names, mark);

        Attempt other = read_in_dialect(compilation, request, files, last = dialect);
        if (is_strong && !(signs.strong >> best.dialect & 1) ? !is_worse_dialect(&other, &best)
                                                             : is_worse_dialect(&best, &other))
            best = other;
    }
    if (best.dialect == last)
        return best;
    /* The table of names must show what the best attempt declares. */
    names_undo(compilation->names, mark);
    return read_in_dialect(compilation, request, files, best.dialect);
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
    Dialect given = compilation->options.dialect;

    if (!files)
        return OUTCOME_REJECTED;

    Attempt best = given == DIALECT_DEFAULT ? read_in_best_dialect(compilation, request, files)
                                            : read_in_dialect(compilation, request, files, given);
    if (best.status != PARSE_SOUND && !request->is_entry)
        name_foreign_language(request, best.files, &best);
    *compilation->diags = best.diags;
    diags_sort(compilation->diags);
    compilation->unit = best.unit;
    compilation->checked = best.checked;
    if (!best.diags.errors)
        return OUTCOME_DONE;
    return best.could_continue && request->may_continue ? OUTCOME_INCOMPLETE : OUTCOME_REJECTED;
}
