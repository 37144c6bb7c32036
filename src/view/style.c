#include "view/style.h"

#include <string.h>

#include "translations/catalogs.h"

typedef enum { STYLE_LABELS, STYLE_LINKS, STYLE_GROW, STYLE_SHOW, STYLE_BLANK } StyleOption;

const char *const STYLE_OPTIONS[STYLE_OPTION_COUNT] = {"labels", "links", "grow", "show", "blank"};

/* The default comes first. For a list of groups, it is the word for the empty set. */
static const char *const choices[STYLE_OPTION_COUNT][2] = {
    [STYLE_LINKS] = {"display", "access"},
    [STYLE_GROW] = {"down", "up"},
    [STYLE_SHOW] = {"all"},
    [STYLE_BLANK] = {"none"},
};

/* A name for several groups comes before their own names. */
static const struct {
    const char *name;
    unsigned groups;
} group_names[] = {
    {"links", GROUP_LINKS},         {"control", GROUP_CONTROL},         {"access", GROUP_ACCESS},
    {"display", GROUP_DISPLAY},     {"search", GROUP_SEARCH},           {"returns", GROUP_RETURNS},
    {"formals", GROUP_FORMALS},     {"variables", GROUP_VARIABLES},     {"arrays", GROUP_ARRAYS},
    {"tops", GROUP_TOPS},           {"temporaries", GROUP_TEMPORARIES}, {"heap", GROUP_HEAP},
    {"addresses", GROUP_ADDRESSES}, {"array-rows", FORM_ARRAY_ROWS},    {"graph", FORM_GRAPH},
    {"output", GROUP_OUTPUT},
};

enum { GRAPH_PIECES = 60 };

SnapshotStyle snapshot_style(const Language *language, bool access_links)
{
    return (SnapshotStyle){.language = language,
                           .access_links = access_links,
                           .elements = 12,
                           .cells = 32,
                           .records = 12,
                           .pieces = 24};
}

/* Returns `count` if the word is not among them. */
static size_t find_word(const char *const *words, size_t count, String word)
{
    size_t i = 0;

    while (i < count && (strlen(words[i]) != word.length || memcmp(words[i], word.bytes, word.length) != 0))
        i++;
    return i;
}

static StyleOption find_option(const char *option)
{
    return (StyleOption)find_word(STYLE_OPTIONS, STYLE_OPTION_COUNT, string_of(option));
}

bool style_has_option(const char *option)
{
    return (size_t)find_option(option) < STYLE_OPTION_COUNT;
}

/* Either the shortest list for these groups, or every name that one of them has. */
static const char *groups_text(Arena *arena, unsigned groups, bool is_shortest)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < COUNT_OF(group_names); i++) {
        if (group_names[i].groups & ~groups)
            continue;
        text_format(&text, "%s%s", !text.length ? "" : is_shortest ? "," : ", ", group_names[i].name);
        groups &= is_shortest ? ~group_names[i].groups : groups;
    }
    return text_chars(&text);
}

static unsigned groups_named(String word)
{
    for (size_t i = 0; i < COUNT_OF(group_names); i++) {
        if (find_word(&group_names[i].name, 1, word) == 0)
            return group_names[i].groups;
    }
    return 0;
}

static bool set_groups(unsigned *result, StyleOption option, const char *list, Text *complaint)
{
    unsigned allowed = ~(unsigned)(option == STYLE_BLANK ? FORMS : GROUP_ADDRESSES | GROUP_OUTPUT),
             groups = 0;
    const char *rest = strcmp(list, choices[option][0]) == 0 ? NULL : list;

    while (rest) {
        rest += strspn(rest, " ");

        String word = {rest, strcspn(rest, ",")};
        unsigned group = groups_named(word);

        if (!(group & allowed)) {
            text_format(complaint, _("%s takes '%s', or a list of %s; not '%.*s'"), STYLE_OPTIONS[option],
                        choices[option][0], groups_text(complaint->arena, allowed, false), (int)word.length,
                        word.bytes);
            return false;
        }
        groups |= group;
        rest = rest[word.length] ? rest + word.length + 1 : NULL;
    }
    *result = groups;
    return true;
}

/* A form brings its part into a short figure. A graph always has its roots. */
static bool set_shown(SnapshotStyle *style, const char *list, Text *complaint)
{
    unsigned groups;

    if (!set_groups(&groups, STYLE_SHOW, list, complaint))
        return false;
    style->forms = groups & FORMS;
    style->show = groups & ~(unsigned)FORMS;
    style->pieces = groups & FORM_GRAPH ? GRAPH_PIECES : snapshot_style(NULL, false).pieces;
    if (groups & FORM_GRAPH)
        style->show = style->show & ~(unsigned)GROUP_HEAP ? style->show | GROUP_HEAP : 0;
    if (groups & FORM_ARRAY_ROWS && style->show & ~(unsigned)GROUP_HEAP)
        style->show |= GROUP_ARRAYS;
    return true;
}

bool style_set(SnapshotStyle *style, const char *option, const char *value, Text *complaint)
{
    StyleOption which = find_option(option);

    if (which == STYLE_SHOW)
        return set_shown(style, value, complaint);
    if (which == STYLE_BLANK)
        return set_groups(&style->blank, which, value, complaint);

    if (which == STYLE_LABELS) {
        if (language_find(value, &style->language))
            return true;
        text_format(complaint, _("%s takes %s, not '%s'"), option, language_codes(complaint->arena), value);
        return false;
    }

    size_t choice = find_word(choices[which], 2, string_of(value));
    if (choice == 2) {
        text_format(complaint, _("%s takes %s, not '%s'"), option,
                    arena_format(complaint->arena, "%s|%s", choices[which][0], choices[which][1]), value);
        return false;
    }
    if (which == STYLE_LINKS)
        style->access_links = choice;
    else
        style->grows_up = choice;
    return true;
}

const char *style_get(Arena *arena, const SnapshotStyle *style, const char *option)
{
    StyleOption which = find_option(option);
    unsigned groups = which == STYLE_SHOW ? style->show | style->forms : style->blank;

    switch (which) {
    case STYLE_LABELS: return language_code(style->language);
    case STYLE_LINKS: return choices[which][style->access_links];
    case STYLE_GROW: return choices[which][style->grows_up];
    case STYLE_SHOW:
    case STYLE_BLANK: break;
    }
    return groups ? groups_text(arena, groups, true) : choices[which][0];
}

static unsigned group_of(const SnapshotStyle *style, Role role)
{
    switch (role) {
    case ROLE_OLD_SP: return GROUP_CONTROL;
    case ROLE_GLOBAL_DISPLAY:
    case ROLE_DISPLAY:
    case ROLE_SAVED_DISPLAY: return GROUP_DISPLAY | (style->access_links ? GROUP_ACCESS : 0);
    case ROLE_ACCESS: return GROUP_ACCESS;
    case ROLE_SEARCH_LINK: return GROUP_SEARCH;
    case ROLE_STATE:
    case ROLE_RETURN: return GROUP_RETURNS;
    case ROLE_PARAMETER_COUNT:
    case ROLE_FORMAL: return GROUP_FORMALS;
    case ROLE_RESULT:
    case ROLE_LOCAL: return GROUP_VARIABLES;
    case ROLE_DOPE:
    case ROLE_ELEMENT: return GROUP_ARRAYS;
    case ROLE_TOP:
    case ROLE_OLD_TOP: return GROUP_TOPS;
    case ROLE_TEMPORARY: return GROUP_TEMPORARIES;
    case ROLE_CLASS:
    case ROLE_FREE: return GROUP_HEAP;
    case ROLE_UNUSED: break;
    }
    return 0;
}

/* A short figure has no use for the two cells that only help to make the call. A worksheet empties them with
 * their group, because they would give its answers away. */
bool style_shows(const SnapshotStyle *style, Role role)
{
    return !style->show || (style->show & group_of(style, role) && role != ROLE_GLOBAL_DISPLAY &&
                            role != ROLE_PARAMETER_COUNT);
}

bool style_shows_stack(const SnapshotStyle *style, bool has_heap)
{
    return style->show != GROUP_HEAP || !has_heap;
}

bool style_blanks(const SnapshotStyle *style, Role role)
{
    return style->blank & group_of(style, role);
}

bool style_keeps(const SnapshotStyle *style, int64_t address, size_t count)
{
    for (size_t i = 0; i < style->kept_count; i++) {
        const AddressRange *kept = &style->kept[i];

        if (kept->address < address + (int64_t)count && address < kept->address + (int64_t)kept->count)
            return true;
    }
    return false;
}
