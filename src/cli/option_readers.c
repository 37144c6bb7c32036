#include "cli/option_readers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/console.h"
#include "lang/languages.h"

static void *field_of(const OptionReader *reader)
{
    return (char *)reader->options + reader->row->offset;
}

/* These two say what the option takes, and return false. */
static bool reject_value(const OptionReader *reader, const char *wanted)
{
    complain("%s takes %s, not '%s'", reader->row->name, wanted, reader->value);
    return false;
}

static bool reject_choice(const OptionReader *reader)
{
    OptionValues values = option_values(reader->arena, reader->row);
    Text words = {.arena = reader->arena};

    for (size_t i = 0; i < values.count; i++)
        text_format(&words, "%s%s", words.length ? "|" : "", values.items[i].word);
    return reject_value(reader, text_chars(&words));
}

static bool find_choice(const OptionReader *reader, unsigned *place)
{
    OptionValues values = option_values(reader->arena, reader->row);

    for (*place = 0; *place < values.count; ++*place) {
        if (*reader->value && strcmp(values.items[*place].word, reader->value) == 0)
            return true;
    }
    return reject_choice(reader);
}

static bool is_count(const char *text, uint64_t *count)
{
    const char *rest = count_read(text, count);

    return rest && !*rest;
}

/* The general readers */

bool read_flag(const OptionReader *reader)
{
    *(bool *)field_of(reader) = true;
    return true;
}

bool read_text(const OptionReader *reader)
{
    *(const char **)field_of(reader) = reader->value;
    return true;
}

bool read_words(const OptionReader *reader)
{
    Words *words = field_of(reader);

    PUSH(reader->arena, *words, reader->value);
    return true;
}

bool read_choice(const OptionReader *reader)
{
    unsigned place;

    if (!find_choice(reader, &place))
        return false;
    if (reader->row->size == sizeof(bool))
        *(bool *)field_of(reader) = place;
    else
        memcpy(field_of(reader), &place, sizeof place);
    return true;
}

bool read_count(const OptionReader *reader)
{
    uint64_t *count = field_of(reader);

    return (is_count(reader->value, count) && *count > 0) ||
           reject_value(reader, _("a positive whole number, such as 500 or 1M"));
}

/* Running */

bool read_source_language(const OptionReader *reader)
{
    reader->options->settings.language = language_named(reader->value);
    return reader->options->settings.language || reject_choice(reader);
}

bool read_dialect(const OptionReader *reader)
{
    unsigned place;

    reader->options->settings.dialect = reader->value;
    return find_choice(reader, &place);
}

bool read_seed(const OptionReader *reader)
{
    return is_count(reader->value, &reader->options->settings.seed) ||
           reject_value(reader, _("a whole number"));
}

bool read_max_memory(const OptionReader *reader)
{
    uint64_t size;

    if (!is_count(reader->value, &size) || size < 1024)
        return reject_value(reader, _("a size of 1K or more, such as 64M"));
    reader->options->settings.max_memory = size < SIZE_MAX ? (size_t)size : SIZE_MAX;
    return true;
}

bool read_max_time(const OptionReader *reader)
{
    char *end;
    double seconds = strtod(reader->value, &end);

    if (*end || reader->value[strspn(reader->value, "0123456789.")] || !(seconds > 0))
        return reject_value(reader, _("a positive number of seconds, such as 5 or 0.5"));
    reader->options->settings.max_seconds = seconds;
    return true;
}

bool read_no_files(const OptionReader *reader)
{
    reader->options->settings.files = FILES_REFUSED;
    return true;
}

/* Modes, schemes and the heap */

bool read_pass(const OptionReader *reader)
{
    Settings *settings = &reader->options->settings;
    const char *rest = reader->value;

    do {
        rest += strspn(rest, " ");

        const char *item = arena_copy(reader->arena, rest, strcspn(rest, ",")), *equals = strchr(item, '=');
        Mode mode;

        if (equals == item || !mode_from_name(equals ? equals + 1 : item, &mode))
            return reject_choice(reader);
        if (equals) {
            PUSH(reader->arena, settings->formal_modes,
                 (FormalMode){arena_copy(reader->arena, item, (size_t)(equals - item)), mode});
        } else {
            settings->has_pass = true;
            settings->pass = mode;
        }
        rest += strlen(item);
    } while (*rest++);
    return true;
}

bool read_object_names(const OptionReader *reader)
{
    return heap_read_names(&reader->options->settings.heap, reader->arena, reader->value) ||
           reject_value(reader, _("up to 64 different names, with commas between them"));
}

bool read_compared(const OptionReader *reader)
{
    const char *problem = variants_parse(&reader->options->variants, reader->arena, reader->value);

    reader->options->compares = true;
    if (problem)
        complain("%s", problem);
    return !problem;
}

bool read_record(const OptionReader *reader)
{
    const char *problem =
        scheme_read_record(reader->arena, reader->value, &reader->options->settings.scheme.record);

    if (problem)
        complain("--record: %s", problem);
    return !problem;
}

bool read_heap(const OptionReader *reader)
{
    return heap_read_chunks(&reader->options->settings.heap, reader->arena, reader->value) ||
           reject_value(reader,
                        _("a number of cells, or several with commas between them, up to 2^30 in all"));
}

bool read_fit(const OptionReader *reader)
{
    return heap_read_fit(&reader->options->settings.heap, reader->value) ||
           reject_value(reader, "first|next|best|worst|fixed:N");
}

bool read_min_chunk(const OptionReader *reader)
{
    return heap_read_min_chunk(&reader->options->settings.heap, reader->value) ||
           reject_value(reader, _("a positive number of cells"));
}

bool read_collector(const OptionReader *reader)
{
    reader->options->settings.has_collector = true;
    return heap_read_collector(&reader->options->settings.heap, reader->value) || reject_choice(reader);
}

/* How things are shown */

bool read_style(const OptionReader *reader)
{
    Text complaint = {.arena = reader->arena};

    if (style_set(&reader->options->style, reader->row->name + strlen("--"), reader->value, &complaint))
        return true;
    complain("--%s", text_chars(&complaint));
    return false;
}

bool read_language(const OptionReader *reader)
{
    (void)reader; /* options_parse has read it before all others */
    return true;
}

bool terminal_wants_colour(void)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");

    return isatty(STDERR_FILENO) && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool read_colour(const OptionReader *reader)
{
    enum { AUTO, ALWAYS, NEVER };
    unsigned choice;

    if (!find_choice(reader, &choice))
        return false;
    reader->options->settings.colour = choice == AUTO ? terminal_wants_colour() : choice == ALWAYS;
    return true;
}
