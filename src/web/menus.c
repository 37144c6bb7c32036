#include "web/menus.h"

#include "cli/combinations.h"
#include "cli/option_table.h"
#include "lang/languages.h"

static json_t *describe_option(Arena *arena, const OptionRow *row)
{
    OptionValues values = option_values(arena, row);
    json_t *list = json_array();

    for (size_t i = 0; i < values.count; i++)
        json_array_append_new(list, json_pack("{ss ss}", "word", values.items[i].word, "description",
                                              _(values.items[i].description)));
    return json_pack("{ss ss? ss ss* sb sb so}", "option", row->name, "argument", row->argument, "help",
                     _(row->help), "label", row->menu ? _(row->menu) : NULL, "is_action", row->ways != 0,
                     "is_optional", row->is_optional, "values", list);
}

json_t *option_menus(Arena *arena)
{
    json_t *groups = json_array();

    for (const OptionGroup *group = option_groups; group->rows; group++) {
        json_t *options = json_array();

        for (const OptionRow *row = group->rows; row->name; row++) {
            if (row->help)
                json_array_append_new(options, describe_option(arena, row));
        }
        json_array_append_new(groups, json_pack("{ss so}", "title", _(group->title), "options", options));
    }
    return groups;
}

json_t *source_menu(void)
{
    json_t *list = json_array();

    for (const SourceLanguage *const *language = source_languages; *language; language++) {
        json_t *suffixes = json_array();

        for (const char *const *suffix = (*language)->suffixes; *suffix; suffix++)
            json_array_append_new(suffixes, json_string(*suffix));
        json_array_append_new(list, json_pack("{ss ss so sb}", "name", (*language)->name, "title",
                                              (*language)->title, "suffixes", suffixes, "has_bytes",
                                              (*language)->has_bytes));
    }
    return list;
}

json_t *idle_options(Arena *arena, const Options *options)
{
    json_t *list = json_array();

    for (size_t i = 0; i < options->given.count; i++) {
        const GivenOption *given = &options->given.items[i];
        const char *reason = combination_no_effect(arena, options, given);

        if (reason)
            json_array_append_new(list, json_pack("{ss ss}", "option", given->row->name, "reason", reason));
    }
    return list;
}
