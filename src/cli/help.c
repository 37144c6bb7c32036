#include "cli/help.h"

#include <string.h>

#include "cli/option_table.h"
#include "session/variant.h"

enum { INDENT = 24, WIDTH = 79 };

/* The start of the text that fits in one line. It ends at a blank. Chinese prose has none, so it may also end
 * between two characters. */
static size_t line_length(String text, bool is_prose)
{
    size_t fitting = string_fit(text, WIDTH - INDENT).length, length = fitting;
    bool is_after_wide = false;

    for (size_t offset = 0; fitting < text.length && offset <= fitting;) {
        size_t start = offset;
        int32_t character = string_next(text, &offset);
        bool is_ideograph = character >= 0x4e00 && character <= 0x9fff;

        if (character == ' ' || (is_prose && is_ideograph && is_after_wide))
            length = start;
        is_after_wide = character >= 0x3000;
    }
    return length;
}

static void add_wrapped(Text *out, const char *text, bool is_prose)
{
    while (*text) {
        size_t length = line_length(string_of(text), is_prose);

        text_format(out, "%.*s\n", (int)length, text);
        text += length + strspn(text + length, " ");
        text_add_blanks(out, *text ? INDENT : 0);
    }
}

static const char *synopsis(Arena *arena, const OptionRow *row)
{
    if (!row->argument)
        return row->name;
    if (row->name[1] != '-')
        return arena_format(arena, "%s %s", row->name, row->argument);

    const char *value = arena_format(arena, "=%s%s", row->argument, row->is_list ? ",..." : "");
    return arena_format(arena, row->is_optional ? "%s[%s]" : "%s%s", row->name, value);
}

/* "name (the default, 传名) | value (传值) | result" */
static const char *values_text(Arena *arena, OptionValues values)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < values.count; i++) {
        const OptionValue *value = &values.items[i];

        text_format(&text, "%s%s", text.length ? " | " : "", value->word);
        if (i == 0 && *value->word)
            text_format(&text, " (%s%s%s)", _("the default"), value->also ? ", " : "",
                        value->also ? value->also : "");
        else if (value->also)
            text_format(&text, " (%s)", value->also);
    }
    return text_chars(&text);
}

static void add_option(Text *out, const OptionRow *row)
{
    Arena *arena = out->arena;
    OptionValues values = option_values(arena, row);

    text_add_padded(out, arena_format(arena, "  %s ", synopsis(arena, row)), INDENT);
    add_wrapped(out, _(row->help), true);
    text_add_blanks(out, values.count ? INDENT : 0);
    add_wrapped(out, values_text(arena, values), false);
}

void help_text(Text *out)
{
    text_add(out, _("Usage: algol60 [OPTION]... FILE...   run the files as one program; - is stdin\n"
                    "       algol60 [OPTION]...           start the REPL\n"));
    for (const OptionGroup *group = option_groups; group->rows; group++) {
        text_format(out, "\n%s\n", _(group->title));
        for (const OptionRow *row = group->rows; row->name; row++) {
            if (row->help)
                add_option(out, row);
        }
    }
    text_format(out, "\n%s",
                _("Exit status: 0 done, 1 fault, 2 rejected or misused, 3 limit, 130 interrupted.\n"
                  "The manual is algol60(1). It leads to a page for each language and subject.\n"
                  "To start, read the guide: examples/GUIDE.md in share/doc/algol60.\n"));
}

void help_list(Text *out)
{
    FOR_EACH_OPTION (row) {
        OptionValues values = option_values(out->arena, row);

        if (!row->help)
            continue;
        text_format(out, "%s%s", row->name,
                    row->argument && !row->is_optional && row->name[1] == '-' ? "=" : "");
        for (size_t i = 0; i < values.count; i++)
            text_format(out, "%s%s", *values.items[i].word ? " " : "", values.items[i].word);
        if (row->ways & COMPARING && row->is_list)
            text_format(out, " %s", variant_words(out->arena, " "));
        text_add(out, "\n");
    }
}
