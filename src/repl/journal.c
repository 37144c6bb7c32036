/* In a saved session, a marker is a line such as "comment algol60 entry pass=value;". Each text follows its
 * marker. */
#include "repl/journal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "lang/languages.h"
#include "repl/lines.h"

#define MARKER "comment algol60 "
#define HEADER MARKER "session, format "

static const char *const kind_words[] = {[JOURNAL_ENTRY] = "entry",
                                         [JOURNAL_PROGRAM] = "program",
                                         [JOURNAL_STATE] = "state",
                                         [JOURNAL_VALUES] = "values"};

void journal_add(Journal *journal, const Request *request, Mode pass, const Settings *settings)
{
    Arena *arena = &journal->arena;
    JournalEntry entry = {.kind = request->is_entry ? JOURNAL_ENTRY : JOURNAL_PROGRAM, .pass = pass};

    entry.formal_modes = settings->formal_modes;
    entry.dialect = settings->dialect ? arena_format(arena, "%s", settings->dialect) : NULL;
    for (size_t i = 0; i < request->count; i++) {
        const Input *input = &request->inputs[i];
        String text = without_byte_order_mark(input->text);
        bool keeps_place = request->count > 1 || (!request->is_entry && input->first_line <= 1);

        PUSH(arena, entry.texts,
             (Input){.name = keeps_place ? arena_format(arena, "%s", input->name) : NULL,
                     .text = {arena_copy(arena, text.bytes, text.length), text.length},
                     .first_line = keeps_place ? input->first_line : 0});
    }
    PUSH(arena, journal->entries, entry);
}

void journal_clear(Journal *journal)
{
    arena_clear(&journal->arena);
    *journal = (Journal){.arena = journal->arena};
}

/* Ends a marker, and writes the text under it. The marker counts the lines only if one of them looks like a
 * marker. So the user can edit almost any saved file freely. */
static void write_text(String text, Text *out)
{
    Lines lines = {.rest = text};
    bool has_marker = false;

    while (lines_take(&lines, NULL) == LINE_TAKEN)
        has_marker = has_marker || starts_with(lines.line, MARKER);
    if (has_marker)
        text_format(out, " lines=%zu", lines.number);
    text_add(out, ";\n");
    text_add_bytes(out, text.bytes, text.length);
    if (text.length && text.bytes[text.length - 1] != '\n')
        text_add(out, "\n");
}

static void start_marker(const char *kind, Mode pass, Text *out)
{
    text_format(out, MARKER "%s", kind);
    if (pass != MODE_NAME)
        text_format(out, " pass=%s", mode_name(pass));
}

void journal_write_start(const Journal *journal, Text *out)
{
    text_add(out, HEADER "3;\n");
    for (size_t i = 0; i < journal->entries.count; i++) {
        const JournalEntry *entry = &journal->entries.items[i];

        start_marker(kind_words[entry->kind], entry->pass, out);
        for (size_t j = 0; j < entry->formal_modes.count; j++) {
            text_format(out, " formal=%s", mode_name(entry->formal_modes.items[j].mode));
            text_add_word(out, string_of(entry->formal_modes.items[j].name));
        }
        if (entry->dialect)
            text_format(out, " dialect=%s", entry->dialect);
        for (size_t j = 0; j < entry->texts.count; j++) {
            text_add(out, j ? MARKER "file" : "");
            if (entry->texts.items[j].name) {
                text_add(out, " from");
                text_add_word(out, string_of(entry->texts.items[j].name));
            }
            if (entry->texts.items[j].first_line > 1)
                text_format(out, " at=%zu", entry->texts.items[j].first_line);
            write_text(entry->texts.items[j].text, out);
        }
    }
    text_add(out, MARKER "state;\n");
}

void journal_write_end(const Settings *settings, Text *out)
{
    start_marker("end", settings->pass, out);
    text_add(out, settings->dynamic_scope ? " scope=dynamic" : "");
    text_add(out, settings->binds_shallow ? " binding=shallow" : "");
    text_add(out, scheme_storage(&settings->scheme)->is_permanent ? " storage=static" : "");
    text_add(out, ";\n");
}

bool journal_is_saved(String text)
{
    return starts_with(without_byte_order_mark(text), HEADER);
}

typedef struct {
    const char *kind;
    JournalEntry entry;
    JournalEnd end;
    size_t lines;
    const char *from;  /* the name of the file in which the text was written, or NULL */
    size_t first_line; /* in that file */
} Marker;

static bool read_hex(Arena *arena, const char *digits, String *bytes)
{
    Text text = {.arena = arena};

    for (; isxdigit((unsigned char)digits[0]) && isxdigit((unsigned char)digits[1]); digits += 2)
        text_add_bytes(&text, &(char){(char)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16)}, 1);
    *bytes = text_string(&text);
    return !*digits;
}

static bool read_field(Arena *arena, const char *field, Marker *marker)
{
    const char *value = field + strcspn(field, "=") + 1;

    if (starts_with(string_of(field), "pass="))
        return mode_from_name(value, &marker->entry.pass);
    if (starts_with(string_of(field), "dialect="))
        return language_dialect(FIRST_LANGUAGE, marker->entry.dialect = value) != 0;
    if (starts_with(string_of(field), "input="))
        return read_hex(arena, value, &marker->entry.input);
    if (starts_with(string_of(field), "lines=") || starts_with(string_of(field), "at=")) {
        WordReader number = {(char *)value, false};

        *(*field == 'l' ? &marker->lines : &marker->first_line) =
            (size_t)words_integer(&number, 0, INT32_MAX);
        return !number.is_damaged;
    }
    if (strcmp(field, "declares") == 0)
        marker->entry.only_declares = true;
    else if (strcmp(field, "faults") == 0)
        marker->entry.faults = true;
    else if (strcmp(field, "scope=dynamic") == 0)
        marker->end.dynamic_scope = true;
    else if (strcmp(field, "binding=shallow") == 0)
        marker->end.binds_shallow = true;
    else if (strcmp(field, "storage=static") == 0)
        marker->end.has_static_storage = true;
    else
        return false;
    return true;
}

static bool read_marker(Arena *arena, String line, Marker *marker)
{
    if (!starts_with(line, MARKER))
        return false;

    char *rest, *words = arena_copy(arena, line.bytes, line.length) + strlen(MARKER);
    *marker = (Marker){.kind = strtok_r(words, " ;", &rest)};
    for (const char *field; marker->kind && (field = strtok_r(NULL, " ;", &rest));) {
        bool is_from = strcmp(field, "from") == 0, is_formal = starts_with(string_of(field), "formal=");
        char *word = is_from || is_formal ? strtok_r(NULL, " ;", &rest) : NULL;
        const char *name = word ? words_string(&(WordReader){word, false}).bytes : NULL;
        Mode mode;

        if (name && is_from)
            marker->from = name;
        else if (name && mode_from_name(field + strlen("formal="), &mode))
            PUSH(arena, marker->entry.formal_modes, (FormalMode){name, mode});
        else if (!read_field(arena, field, marker))
            return false;
    }
    return marker->kind != NULL;
}

/* "file" adds a text to the entry or program before it. Every other marker starts an entry. */
static bool start_text(Journal *journal, Marker *marker)
{
    for (JournalKind kind = 0; kind < COUNT_OF(kind_words); kind++) {
        if (strcmp(marker->kind, kind_words[kind]) == 0) {
            marker->entry.kind = kind;
            PUSH(&journal->arena, journal->entries, marker->entry);
            return true;
        }
    }
    return strcmp(marker->kind, "file") == 0 && journal->entries.count &&
           LAST(journal->entries).kind <= JOURNAL_PROGRAM;
}

static Input read_text(Lines *lines, const Marker *marker)
{
    Input input = {.name = lines->name, .text = {lines->rest.bytes, 0}, .first_line = lines->number + 1};

    for (size_t i = 0; lines->rest.length && (i < marker->lines || !starts_with(lines->rest, MARKER)); i++)
        lines_take(lines, NULL);
    input.text.length = (size_t)(lines->rest.bytes - input.text.bytes);
    return marker->from ? (Input){marker->from, input.text, marker->first_line} : input;
}

static const char *read_entries(Journal *journal, Lines *lines, JournalEnd *end)
{
    const char *bad_marker = _("this is not one of the comments that :save writes");
    Marker marker;

    lines_take(lines, NULL);

    bool needs_state = starts_with(lines->line, HEADER "3;");
    if (!needs_state && !starts_with(lines->line, HEADER "1;") && !starts_with(lines->line, HEADER "2;"))
        return _("this session was saved in a format that only a later version knows");
    while (lines_take(lines, NULL) == LINE_TAKEN) {
        if (!trimmed(lines->line).length)
            continue;
        if (!read_marker(&journal->arena, lines->line, &marker))
            return bad_marker;

        bool is_end = strcmp(marker.kind, "end") == 0, is_state = strcmp(marker.kind, "state") == 0;
        bool has_state = journal->entries.count && LAST(journal->entries).kind == JOURNAL_STATE;
        if (needs_state ? is_end != has_state || strcmp(marker.kind, "values") == 0 : is_state)
            return bad_marker;
        if (is_end) {
            *end = marker.end;
            end->pass = marker.entry.pass;
            return lines_peek(lines).length ? _("there is text after this end of the session") : NULL;
        }
        if (!start_text(journal, &marker))
            return bad_marker;
        PUSH(&journal->arena, LAST(journal->entries).texts, read_text(lines, &marker));
    }
    return _("the saved session is cut short here");
}

const char *journal_read(Journal *journal, const Input *file, JournalEnd *end, size_t *line)
{
    Lines lines = {.name = file->name, .rest = without_byte_order_mark(file->text)};
    const char *problem = read_entries(journal, &lines, end);

    *line = lines.number;
    return problem;
}
