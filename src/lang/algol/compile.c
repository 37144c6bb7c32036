#include "lang/algol/compile.h"

#include "lang/algol/check/check.h"
#include "lang/algol/dialect_signs.h"
#include "lang/algol/library/library.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/foreign.h"
#include "lang/algol/syntax/indentation.h"
#include "lang/algol/syntax/parse.h"
#include "lang/pasting.h"

typedef struct {
    const Source *source;
    Spelling spelling;
    unsigned dialect; /* with its guests */
} File;

/* One way to read the files, and its result. */
typedef struct {
    const File *files;
    Reading reading;
    ParseStatus status;
    Diags diags;
    Unit unit;
    CheckedUnit *checked;
    bool could_continue; /* more text could make it valid */
} Attempt;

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

/* The files with the symbols of their dialects. */
static const File *files_with_symbols(Compilation *compilation, const File *files)
{
    Arena *sources = compilation->sources; /* a fault quotes its line after the syntax tree is gone */
    File *copies = NEW_ARRAY(compilation->syntax, File, compilation->count);

    for (size_t i = 0; i < compilation->count; i++) {
        File *copy = &copies[i];

        *copy = files[i];
        copy->spelling = spelling_with_dialect(copy->spelling, dialect_symbols(copy->dialect));
        if (copy->spelling.dialect && copy->spelling.dialect->may_be_latin1) {
            Source *source =
                source_new(sources, copy->source->name, from_latin1(sources, copy->source->text));

            source->first_line = copy->source->first_line;
            copy->source = source;
        }
    }
    return copies;
}

static ParseStatus parse_in_dialect(const Compilation *compilation, const File *file, Attempt *attempt)
{
    Unit *unit = &attempt->unit;
    const Unit before = *unit;

    attempt->reading.plain_grave = dialect_without_guests(file->dialect) == DIALECT_X1;

    Lexer lexer = lexer_start(&attempt->reading, file->source, file->spelling);
    ParseStatus status = (compilation->is_entry ? parse_entry : parse_file)(lexer, &attempt->diags, unit);

    for (size_t i = before.procedures.count; i < unit->procedures.count; i++)
        unit->procedures.items[i]->dialect = file->dialect;
    if (!before.body)
        unit->dialect = file->dialect;
    return status;
}

static void parse_files(const Compilation *compilation, Attempt *attempt)
{
    attempt->status = PARSE_SOUND;
    attempt->diags = (Diags){.arena = compilation->diags->arena};
    attempt->unit = (Unit){0};
    for (size_t i = 0; i < compilation->count; i++) {
        ParseStatus status = parse_in_dialect(compilation, &attempt->files[i], attempt);

        if (status == PARSE_REREAD || (attempt->status != PARSE_REREAD && status > attempt->status))
            attempt->status = status;
    }
}

static void read_as(Compilation *compilation, bool operator_words, Attempt *attempt)
{
    const File *files = attempt->files;

    *attempt = (Attempt){.files = files,
                         .reading = {.arena = compilation->syntax,
                                     .names = &compilation->lasting->names,
                                     .operator_words = operator_words}};
    /* A word in a heading, such as `result`, is a mode unless the program declares it. The parser may meet
     * that declaration later, and then the text is read again. Real programs are read at most twice. */
    do
        parse_files(compilation, attempt);
    while (attempt->status == PARSE_REREAD);
    if (attempt->status != PARSE_SOUND)
        return;

    bool may_lack_block =
        (compilation->options.keeps || compilation->only_checks) && attempt->unit.procedures.count;
    if (!attempt->unit.body && !may_lack_block && compilation->count) {
        diag_error(&attempt->diags, (Span){0},
                   attempt->unit.procedures.count
                       ? _("%s: there is no program here, only procedures")
                       : _("%s: there is no program here, for the text is empty or all comment"),
                   files[0].source->name);
        return;
    }
    compilation->options.has_macros |= attempt->reading.met_macro;

    Compilation trial = *compilation;
    trial.diags = &attempt->diags;
    check_unit(&trial, &attempt->unit);
    attempt->checked = trial.checked;
}

/* A syntax error hides all other errors, so an attempt that parses is better than any that does not. */
static bool is_worse(const Attempt *attempt, const Attempt *other)
{
    if ((attempt->status == PARSE_SOUND) != (other->status == PARSE_SOUND))
        return other->status == PARSE_SOUND;
    return attempt->diags.errors > other->diags.errors;
}

/* Words such as "and" are first read as names. If that gives errors, they are read as operators. */
static Attempt read_words(Compilation *compilation, const File *files)
{
    Attempt as_names = {.files = files};

    read_as(compilation, false, &as_names);
    as_names.could_continue = as_names.status == PARSE_INCOMPLETE;
    if (!as_names.diags.errors || !as_names.reading.met_operator_word)
        return as_names;

    Attempt as_operators = as_names;
    read_as(compilation, true, &as_operators);
    as_names.could_continue = as_operators.could_continue =
        as_names.could_continue || as_operators.status == PARSE_INCOMPLETE;
    return is_worse(&as_operators, &as_names) ? as_names : as_operators;
}

static const File *files_with_classes(const Compilation *compilation, const File *files)
{
    File *copies = NEW_ARRAY(compilation->syntax, File, compilation->count);

    for (size_t i = 0; i < compilation->count; i++)
        copies[i] = (File){files[i].source, spelling_with_classes(files[i].spelling, files[i].source->text),
                           files[i].dialect};
    return copies;
}

static bool declares_classes(const Compilation *compilation, const File *files, Reading reading)
{
    for (size_t i = 0; i < compilation->count; i++) {
        if (parse_finds_classes(lexer_start(&reading, files[i].source, files[i].spelling)))
            return true;
    }
    return false;
}

/* A valid ALGOL 60 text keeps its meaning, so only a text with errors is read again with classes.
 * Once the prompt has classes, that order is reversed. */
static Attempt read_files(Compilation *compilation, const File *files)
{
    size_t mark = compilation->lasting->names.changes.count;
    bool had_classes = compilation->environment->uses_heap;
    const File *plain = files_with_symbols(compilation, files);

    if (had_classes) {
        Attempt attempt = read_words(compilation, files_with_classes(compilation, plain));

        if (!attempt.diags.errors)
            return attempt;
        names_undo(&compilation->lasting->names, mark);
    }

    Attempt attempt = read_words(compilation, plain);
    if (!attempt.diags.errors)
        return attempt;

    const File *with_classes = files_with_classes(compilation, plain);
    if (!had_classes && !declares_classes(compilation, with_classes, attempt.reading))
        return attempt;
    names_undo(&compilation->lasting->names, mark);
    return read_words(compilation, with_classes);
}

/* The search for the dialect of each file. */
typedef struct {
    Compilation *compilation;
    File *files; /* with the dialects of the best attempt */
    size_t mark; /* in the changes of names, before the first attempt */
    Attempt best;
    bool best_is_last;
} Search;

/* SIZE_MAX if the file has no error. */
static size_t first_error_offset(const Attempt *attempt, size_t file)
{
    for (size_t i = 0; i < attempt->diags.list.count; i++) {
        const Diag *diag = attempt->diags.list.items[i];

        if (diag->severity == SEVERITY_ERROR && diag->span.source == attempt->files[file].source)
            return diag->span.start;
    }
    return SIZE_MAX;
}

/* A wrong dialect may skip most of a text, and so find few errors. So of two attempts that do not parse,
 * the one that reads further wins. */
static bool is_worse_dialect(const Attempt *attempt, const Attempt *other, size_t file)
{
    if (attempt->status != PARSE_SOUND && other->status != PARSE_SOUND)
        return first_error_offset(attempt, file) < first_error_offset(other, file);
    return is_worse(attempt, other);
}

/* Reads one file in another dialect, and keeps that dialect if the result is better. */
static void try_dialect(Search *search, size_t file, unsigned dialect, bool wins_tie)
{
    unsigned former = search->files[file].dialect;

    if (!wins_tie && first_error_offset(&search->best, file) == SIZE_MAX)
        return;
    search->files[file].dialect = dialect;
    names_undo(&search->compilation->lasting->names, search->mark);

    Attempt other = read_files(search->compilation, search->files);
    search->best_is_last = wins_tie ? !is_worse_dialect(&other, &search->best, file)
                                    : is_worse_dialect(&search->best, &other, file);
    if (search->best_is_last)
        search->best = other;
    else
        search->files[file].dialect = former;
}

/* A system that had the file's style of keywords may become its dialect.
 * The search goes backwards, so that an underlined text that fits both edinburgh and kdf9 is edinburgh. */
static void choose_dialect(Search *search, size_t index, DialectSigns signs)
{
    const File *file = &search->files[index];
    unsigned first = file->dialect;

    for (Dialect dialect = DIALECT_COUNT - 1; dialect > DIALECT_DEFAULT; dialect--) {
        bool wins_tie = (signs.strong >> dialect & 1) && !(signs.strong >> file->dialect & 1);

        if (dialect != first && (signs.any >> dialect & 1) && dialect_has_style(dialect, file->spelling))
            try_dialect(search, index, dialect, wins_tie);
    }
}

/* Any other system can only be a guest. */
static void choose_guests(Search *search, size_t index, DialectSigns signs)
{
    const File *file = &search->files[index];

    for (Dialect guest = DIALECT_COUNT - 1; guest > DIALECT_DEFAULT; guest--) {
        if ((signs.any >> guest & 1) && !dialect_has_style(guest, file->spelling))
            try_dialect(search, index, dialect_with_guest(file->dialect, guest), signs.channels >> guest & 1);
    }
}

/* The keywords of each file give the first choice. Another is tried only if the file has a sign of it. */
static Attempt read_in_best_dialects(Compilation *compilation, File *files)
{
    Names *names = &compilation->lasting->names;
    Search search = {compilation, files, names->changes.count, .best_is_last = true};
    DialectSigns *signs = NEW_ARRAY(compilation->syntax, DialectSigns, compilation->count);

    search.best = read_files(compilation, files);
    for (size_t i = 0; i < compilation->count; i++) {
        const File *file = &search.best.files[i];

        signs[i] = find_dialect_signs(lexer_start(&search.best.reading, file->source, file->spelling),
                                      file->dialect, catalogue_of(compilation->lasting));
    }
    for (size_t i = 0; i < compilation->count; i++)
        choose_dialect(&search, i, signs[i]);
    for (size_t i = 0; i < compilation->count; i++)
        choose_guests(&search, i, signs[i]);
    if (search.best_is_last)
        return search.best;
    /* The table of names must show what the best attempt declares. */
    names_undo(names, search.mark);
    return read_files(compilation, files);
}

/* Some causes give many syntax errors, and one message about the cause is more useful. */
static void explain_errors(const Compilation *compilation, Attempt *attempt)
{
    for (size_t i = 0; i < compilation->count; i++) {
        const File *file = &attempt->files[i];
        Span place;
        const char *message = foreign_dialect(file->source, &place);

        if (message) {
            attempt->diags = (Diags){.arena = attempt->diags.arena};
            diag_error(&attempt->diags, place, "%s", message);
        } else if (first_error_offset(attempt, i) != SIZE_MAX &&
                   !explain_pasted_text(&attempt->diags, file->source)) {
            explain_by_indentation(&attempt->diags,
                                   lexer_start(&attempt->reading, file->source, file->spelling));
        }
    }
}

void algol_compile(Compilation *compilation)
{
    File *files = NEW_ARRAY(compilation->syntax, File, compilation->count);
    unsigned given = compilation->options.dialect;

    for (size_t i = 0; i < compilation->count; i++) {
        Spelling spelling = detect_spelling(compilation->files[i]->text, compilation->is_entry);

        files[i] = (File){compilation->files[i], spelling, given ? given : dialect_of_keywords(spelling)};
    }

    Attempt best = given ? read_files(compilation, files) : read_in_best_dialects(compilation, files);
    Unit *unit = NEW(compilation->syntax, Unit);

    compilation->is_unreadable = best.status != PARSE_SOUND;
    if (compilation->is_unreadable && !compilation->is_entry)
        explain_errors(compilation, &best);
    *unit = best.unit;
    *compilation->diags = best.diags;
    compilation->tree = unit;
    compilation->data = unit->data;
    compilation->checked = best.checked;
    compilation->ends_too_soon = best.could_continue;
}
