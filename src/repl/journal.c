#include "repl/journal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "repl/lines.h"

#define MARK "comment algol60 "
#define HEADER MARK "session, format "

static String copied(Arena *arena, String string)
{
    return (String){arena_copy(arena, string.bytes, string.length), string.length};
}

void journal_add(Journal *journal, const Request *request, Mode pass, bool faults)
{
    Arena *arena = &journal->arena;
    Episode episode = {.is_program = !request->is_entry,
                       .pass = pass,
                       .data = copied(arena, text_string(&journal->data)),
                       .faults = faults};

    for (size_t i = 0; i < request->count; i++)
        PUSH(arena, episode.inputs, (Input){.text = copied(arena, request->inputs[i].text)});
    PUSH(arena, journal->episodes, episode);
}

void journal_clear(Journal *journal)
{
    arena_clear(&journal->arena);
    *journal = (Journal){.arena = journal->arena, .data.arena = &journal->arena};
}

static bool starts_with(String string, const char *start)
{
    return string.length >= strlen(start) && memcmp(string.bytes, start, strlen(start)) == 0;
}

/* Ends a mark, and writes the text under it. Only a text with a line like a mark needs its lines counted,
 * so a saved file can be edited freely. */
static void write_text(String text, FILE *stream)
{
    Lines lines = {.rest = text};
    bool has_mark = false;

    while (lines_take(&lines, NULL) == LINE_TAKEN)
        has_mark = has_mark || starts_with(lines.line, MARK);
    if (has_mark)
        fprintf(stream, " lines=%zu", lines.number);
    fputs(";\n", stream);
    fwrite(text.bytes, 1, text.length, stream);
    if (text.length && text.bytes[text.length - 1] != '\n')
        fputc('\n', stream);
}

static void write_mark(const char *kind, Mode pass, FILE *stream)
{
    fprintf(stream, MARK "%s", kind);
    if (pass != MODE_NAME)
        fprintf(stream, " pass=%s", mode_name(pass));
}

void journal_write(const Journal *journal, Mode pass, FILE *stream)
{
    fputs(HEADER "1;\n", stream);
    for (size_t i = 0; i < journal->episodes.count; i++) {
        const Episode *episode = &journal->episodes.items[i];

        write_mark(episode->is_program ? "program" : "entry", episode->pass, stream);
        fputs(episode->faults ? " faults" : "", stream);
        fputs(episode->data.length ? " input=" : "", stream);
        for (size_t j = 0; j < episode->data.length; j++)
            fprintf(stream, "%02x", (unsigned char)episode->data.bytes[j]);
        for (size_t j = 0; j < episode->inputs.count; j++) {
            fputs(j ? MARK "file" : "", stream);
            write_text(episode->inputs.items[j].text, stream);
        }
    }
    write_mark("end", pass, stream);
    fputs(";\n", stream);
}

bool journal_is_saved(String text)
{
    return starts_with(text, HEADER);
}

typedef struct {
    const char *kind;
    Episode episode;
    size_t lines;
} Mark;

static bool read_bytes(Arena *arena, const char *digits, String *bytes)
{
    Text text = {.arena = arena};

    for (; isxdigit((unsigned char)digits[0]) && isxdigit((unsigned char)digits[1]); digits += 2)
        text_add_bytes(&text, &(char){(char)strtol((char[]){digits[0], digits[1], '\0'}, NULL, 16)}, 1);
    *bytes = text_string(&text);
    return !*digits;
}

static bool read_field(Arena *arena, const char *field, Mark *mark)
{
    const char *value = field + strcspn(field, "=") + 1;
    char *end;

    if (starts_with(string_of(field), "pass="))
        return mode_from_name(value, &mark->episode.pass);
    if (starts_with(string_of(field), "input="))
        return read_bytes(arena, value, &mark->episode.data);
    if (starts_with(string_of(field), "lines=")) {
        mark->lines = strtoul(value, &end, 10);
        return !*end;
    }
    mark->episode.faults = true;
    return strcmp(field, "faults") == 0;
}

static bool read_mark(Arena *arena, String line, Mark *mark)
{
    if (!starts_with(line, MARK))
        return false;

    char *rest, *words = arena_copy(arena, line.bytes, line.length) + strlen(MARK);
    *mark = (Mark){.kind = strtok_r(words, " ;\r", &rest)};
    for (const char *field; mark->kind && (field = strtok_r(NULL, " ;\r", &rest));) {
        if (!read_field(arena, field, mark))
            return false;
    }
    return mark->kind != NULL;
}

static Input read_text(Lines *lines, size_t count)
{
    Input input = {lines->name, {lines->rest.bytes, 0}, lines->number + 1};

    for (size_t i = 0; lines->rest.length && (i < count || !starts_with(lines->rest, MARK)); i++)
        lines_take(lines, NULL);
    input.text.length = (size_t)(lines->rest.bytes - input.text.bytes);
    return input;
}

static bool reject(const Lines *lines, const char *problem)
{
    console_fresh_line();
    fprintf(stderr, "%s:%zu:1: error: %s; nothing was loaded\n", lines->name, lines->number, problem);
    return false;
}

bool journal_read(Journal *journal, const Input *file, Mode *pass)
{
    Lines lines = {.name = file->name, .rest = file->text};
    Mark mark;

    lines_take(&lines, NULL);
    if (!starts_with(lines.line, HEADER "1;"))
        return reject(&lines, "this session was saved in a format that only a later version knows");
    while (lines_take(&lines, NULL) == LINE_TAKEN) {
        if (!trimmed(lines.line).length)
            continue;
        if (!read_mark(&journal->arena, lines.line, &mark))
            return reject(&lines, "this is not one of the comments that :save writes");
        if (strcmp(mark.kind, "end") == 0) {
            *pass = mark.episode.pass;
            return !lines_peek(&lines).length ||
                   reject(&lines, "there is text after this end of the session");
        }
        mark.episode.is_program = strcmp(mark.kind, "program") == 0;
        if (mark.episode.is_program || strcmp(mark.kind, "entry") == 0)
            PUSH(&journal->arena, journal->episodes, mark.episode);
        else if (strcmp(mark.kind, "file") != 0 || !journal->episodes.count ||
                 !LAST(journal->episodes).is_program)
            return reject(&lines, "this is not one of the comments that :save writes");
        PUSH(&journal->arena, LAST(journal->episodes).inputs, read_text(&lines, mark.lines));
    }
    return reject(&lines, "the saved session is cut short here");
}
