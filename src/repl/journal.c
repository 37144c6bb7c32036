/* In a saved session, a marker is a line such as "comment algol60 entry pass=value;". Each text follows its
 * marker. */
#include "repl/journal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "repl/lines.h"

#define MARKER "comment algol60 "
#define HEADER MARKER "session, format "

static const char *const kind_words[] = {
    [JOURNAL_ENTRY] = "entry", [JOURNAL_PROGRAM] = "program", [JOURNAL_VALUES] = "values"};

static String copied(Arena *arena, String string)
{
    return (String){arena_copy(arena, string.bytes, string.length), string.length};
}

void journal_add(Journal *journal, JournalEntry entry, const Input *texts, size_t count)
{
    Arena *arena = &journal->arena;

    entry.input = copied(arena, entry.input);
    for (size_t i = 0; i < count; i++)
        PUSH(arena, entry.texts, (Input){.text = copied(arena, without_byte_order_mark(texts[i].text))});
    PUSH(arena, journal->entries, entry);
    journal->has_values = journal->has_values || entry.kind == JOURNAL_VALUES || entry.only_declares;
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

void journal_write(const Journal *journal, Mode pass, Text *out)
{
    /* Format 2 adds only "values" and "declares". A file without them stays readable by older versions. */
    text_format(out, HEADER "%d;\n", journal->has_values ? 2 : 1);
    for (size_t i = 0; i < journal->entries.count; i++) {
        const JournalEntry *entry = &journal->entries.items[i];

        start_marker(kind_words[entry->kind], entry->pass, out);
        text_add(out, entry->faults ? " faults" : "");
        text_add(out, entry->only_declares ? " declares" : "");
        text_add(out, entry->input.length ? " input=" : "");
        for (size_t j = 0; j < entry->input.length; j++)
            text_format(out, "%02x", (unsigned char)entry->input.bytes[j]);
        for (size_t j = 0; j < entry->texts.count; j++) {
            text_add(out, j ? MARKER "file" : "");
            write_text(entry->texts.items[j].text, out);
        }
    }
    start_marker("end", pass, out);
    text_add(out, ";\n");
}

bool journal_is_saved(String text)
{
    return starts_with(without_byte_order_mark(text), HEADER);
}

typedef struct {
    const char *kind;
    JournalEntry entry;
    size_t lines;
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
    char *end;

    if (starts_with(string_of(field), "pass="))
        return mode_from_name(value, &marker->entry.pass);
    if (starts_with(string_of(field), "input="))
        return read_hex(arena, value, &marker->entry.input);
    if (starts_with(string_of(field), "lines=")) {
        marker->lines = strtoul(value, &end, 10);
        return !*end;
    }
    if (strcmp(field, "declares") == 0)
        marker->entry.only_declares = true;
    else if (strcmp(field, "faults") == 0)
        marker->entry.faults = true;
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
        if (!read_field(arena, field, marker))
            return false;
    }
    return marker->kind != NULL;
}

/* "file" adds a text to the program before it. Every other marker starts an entry. */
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
           LAST(journal->entries).kind == JOURNAL_PROGRAM;
}

static Input read_text(Lines *lines, size_t least_lines)
{
    Input input = {.name = lines->name, .text = {lines->rest.bytes, 0}, .first_line = lines->number + 1};

    for (size_t i = 0; lines->rest.length && (i < least_lines || !starts_with(lines->rest, MARKER)); i++)
        lines_take(lines, NULL);
    input.text.length = (size_t)(lines->rest.bytes - input.text.bytes);
    return input;
}

static const char *read_entries(Journal *journal, Lines *lines, Mode *pass)
{
    const char *bad_marker = _("this is not one of the comments that :save writes");
    Marker marker;

    lines_take(lines, NULL);
    if (!starts_with(lines->line, HEADER "1;") && !starts_with(lines->line, HEADER "2;"))
        return _("this session was saved in a format that only a later version knows");
    while (lines_take(lines, NULL) == LINE_TAKEN) {
        if (!trimmed(lines->line).length)
            continue;
        if (!read_marker(&journal->arena, lines->line, &marker))
            return bad_marker;
        if (strcmp(marker.kind, "end") == 0) {
            *pass = marker.entry.pass;
            return lines_peek(lines).length ? _("there is text after this end of the session") : NULL;
        }
        if (!start_text(journal, &marker))
            return bad_marker;
        PUSH(&journal->arena, LAST(journal->entries).texts, read_text(lines, marker.lines));
    }
    return _("the saved session is cut short here");
}

const char *journal_read(Journal *journal, const Input *file, Mode *pass, size_t *line)
{
    Lines lines = {.name = file->name, .rest = without_byte_order_mark(file->text)};
    const char *problem = read_entries(journal, &lines, pass);

    *line = lines.number;
    return problem;
}
