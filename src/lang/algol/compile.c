#include "lang/algol/compile.h"

#include "lang/algol/check/check.h"
#include "lang/algol/dialect_signs.h"
#include "lang/algol/library/library.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/foreign.h"
#include "lang/algol/syntax/parse.h"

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

static const File *files_in_dialect(Compilation *compilation, const File *files, Dialect dialect)
{
    Arena *sources = compilation->sources; /* a fault quotes its line after the syntax tree is gone */
    File *copies = NEW_ARRAY(compilation->syntax, File, compilation->count);

    for (size_t i = 0; i < compilation->count; i++) {
        Spelling spelling = spelling_with_dialect(files[i].spelling, dialect_symbols(dialect));

        copies[i] = (File){files[i].source, spelling};
        if (spelling.dialect && spelling.dialect->may_be_latin1) {
            Source *source =
                source_new(sources, files[i].source->name, from_latin1(sources, files[i].source->text));

            source->first_line = files[i].source->first_line;
            copies[i].source = source;
        }
    }
    return copies;
}

/* The first file whose keyword style belongs to a dialect decides. */
static Dialect dialect_of_keywords(const Compilation *compilation, const File *files)
{
    for (size_t i = 0; i < compilation->count; i++) {
        for (Dialect dialect = DIALECT_MARST; files[i].spelling.dialect && dialect < DIALECT_COUNT;
             dialect++) {
            if (dialect_symbols(dialect) == files[i].spelling.dialect)
                return dialect;
        }
    }
    return DIALECT_DEFAULT;
}

static void parse_files(const Compilation *compilation, Attempt *attempt)
{
    const File *files = attempt->files;

    attempt->status = PARSE_SOUND;
    attempt->diags = (Diags){.arena = compilation->diags->arena};
    attempt->unit = (Unit){0};
    for (size_t i = 0; i < compilation->count; i++) {
        Lexer lexer = lexer_start(&attempt->reading, files[i].source, files[i].spelling);
        ParseStatus status =
            (compilation->is_entry ? parse_entry : parse_file)(lexer, &attempt->diags, &attempt->unit);

        if (status == PARSE_REREAD || (attempt->status != PARSE_REREAD && status > attempt->status))
            attempt->status = status;
    }
}

static void read_as(Compilation *compilation, bool operator_words, Attempt *attempt)
{
    const File *files = attempt->files;

    compilation->options.dialect = attempt->dialect;
    *attempt = (Attempt){.dialect = attempt->dialect,
                         .files = files,
                         .reading = {.arena = compilation->syntax,
                                     .names = &compilation->lasting->names,
                                     .operator_words = operator_words,
                                     .plain_grave = compilation->options.dialect == DIALECT_X1}};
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
static Attempt read_words(Compilation *compilation, const File *files, Dialect dialect)
{
    Attempt as_names = {.dialect = dialect, .files = files};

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
        copies[i] = (File){files[i].source, spelling_with_classes(files[i].spelling, files[i].source->text)};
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
static Attempt read_in_dialect(Compilation *compilation, const File *files, Dialect dialect)
{
    size_t mark = compilation->lasting->names.changes.count;
    bool had_classes = compilation->environment->uses_heap;
    const File *plain = files_in_dialect(compilation, files, dialect);

    if (had_classes) {
        Attempt attempt = read_words(compilation, files_with_classes(compilation, plain), dialect);

        if (!attempt.diags.errors)
            return attempt;
        names_undo(&compilation->lasting->names, mark);
    }

    Attempt attempt = read_words(compilation, plain, dialect);
    if (!attempt.diags.errors)
        return attempt;

    const File *with_classes = files_with_classes(compilation, plain);
    if (!had_classes && !declares_classes(compilation, with_classes, attempt.reading))
        return attempt;
    names_undo(&compilation->lasting->names, mark);
    return read_words(compilation, with_classes, dialect);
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
static Attempt read_in_best_dialect(Compilation *compilation, const File *files)
{
    size_t mark = compilation->lasting->names.changes.count;
    Dialect first = dialect_of_keywords(compilation, files), last = first;
    Attempt best = read_in_dialect(compilation, files, first);
    DialectSigns signs = {0};

    for (size_t i = 0; i < compilation->count; i++)
        find_dialect_signs(lexer_start(&best.reading, best.files[i].source, best.files[i].spelling), first,
                           &signs);
    for (Dialect dialect = DIALECT_COUNT - 1; dialect > DIALECT_DEFAULT; dialect--) {
        bool is_strong = signs.strong >> dialect & 1, is_weak = signs.weak >> dialect & 1;

        if (dialect == first || !(is_strong || (is_weak && best.diags.errors)))
            continue;
        names_undo(&compilation->lasting->names, mark);

        Attempt other = read_in_dialect(compilation, files, last = dialect);
        if (is_strong && !(signs.strong >> best.dialect & 1) ? !is_worse_dialect(&other, &best)
                                                             : is_worse_dialect(&best, &other))
            best = other;
    }
    if (best.dialect == last)
        return best;
    /* The table of names must show what the best attempt declares. */
    names_undo(&compilation->lasting->names, mark);
    return read_in_dialect(compilation, files, best.dialect);
}

/* Replaces the syntax errors of a text in a dialect that we lack by one message. */
static void name_foreign_dialect(const Compilation *compilation, const File *files, Attempt *attempt)
{
    for (size_t i = 0; i < compilation->count; i++) {
        Span place;
        const char *message = foreign_dialect(files[i].source, &place);

        if (message) {
            attempt->diags = (Diags){.arena = attempt->diags.arena};
            diag_error(&attempt->diags, place, "%s", message);
            return;
        }
    }
}

void algol_compile(Compilation *compilation)
{
    File *files = NEW_ARRAY(compilation->syntax, File, compilation->count);
    Dialect given = (Dialect)compilation->options.dialect;

    for (size_t i = 0; i < compilation->count; i++)
        files[i] = (File){compilation->files[i],
                          detect_spelling(compilation->files[i]->text, compilation->is_entry)};

    Attempt best = given == DIALECT_DEFAULT ? read_in_best_dialect(compilation, files)
                                            : read_in_dialect(compilation, files, given);
    Unit *unit = NEW(compilation->syntax, Unit);

    compilation->is_unreadable = best.status != PARSE_SOUND;
    if (compilation->is_unreadable && !compilation->is_entry)
        name_foreign_dialect(compilation, best.files, &best);
    *unit = best.unit;
    *compilation->diags = best.diags;
    compilation->tree = unit;
    compilation->data = unit->data;
    compilation->checked = best.checked;
    compilation->ends_too_soon = best.could_continue;
}
