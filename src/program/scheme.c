#include "program/scheme.h"

#include <string.h>

#include "base/names.h"

#define PARTS(...)                                                              \
    {                                                                           \
        {__VA_ARGS__}, sizeof((RecordPart[]){__VA_ARGS__}) / sizeof(RecordPart) \
    }

/* The first is the default. */
static const struct {
    const char *name;
    PartList parts;
} named_records[] = {
    {"blocks", PARTS(PART_TOP, PART_OLD_SP, PART_RETURN, PART_GLOBAL_DISPLAY, PART_OLD_TOP,
                     PART_PARAMETER_COUNT, PART_FORMALS, PART_DISPLAY, PART_RESULT, PART_LOCALS)},
    {"simple", PARTS(PART_OLD_SP, PART_RETURN, PART_PARAMETER_COUNT, PART_FORMALS, PART_RESULT, PART_LOCALS,
                     PART_TEMPORARIES)},
    {"links", PARTS(PART_OLD_SP, PART_RETURN, PART_ACCESS, PART_PARAMETER_COUNT, PART_FORMALS, PART_RESULT,
                    PART_LOCALS, PART_TEMPORARIES)},
    {"display", PARTS(PART_OLD_SP, PART_RETURN, PART_GLOBAL_DISPLAY, PART_PARAMETER_COUNT, PART_FORMALS,
                      PART_DISPLAY, PART_RESULT, PART_LOCALS, PART_TEMPORARIES)},
    {"pl0", PARTS(PART_ACCESS, PART_OLD_SP, PART_RETURN, PART_FORMALS, PART_RESULT, PART_LOCALS)},
    {"sebesta", PARTS(PART_RETURN, PART_ACCESS, PART_OLD_SP, PART_FORMALS, PART_LOCALS, PART_RESULT)},
    {"dragon",
     PARTS(PART_FORMALS, PART_RESULT, PART_OLD_SP, PART_ACCESS, PART_RETURN, PART_LOCALS, PART_TEMPORARIES)},
    {"dragon-display", PARTS(PART_FORMALS, PART_RESULT, PART_OLD_SP, PART_SAVED_DISPLAY, PART_RETURN,
                             PART_LOCALS, PART_TEMPORARIES)},
};

static const PartList static_record = PARTS(PART_RETURN, PART_FORMALS, PART_RESULT, PART_LOCALS);

const char *part_name(RecordPart part)
{
    static const char *const names[RECORD_PARTS] = {
        [PART_TOP] = "top",
        [PART_OLD_SP] = "old-sp",
        [PART_RETURN] = "return",
        [PART_GLOBAL_DISPLAY] = "global-display",
        [PART_OLD_TOP] = "old-top",
        [PART_PARAMETER_COUNT] = "count",
        [PART_FORMALS] = "formals",
        [PART_DISPLAY] = "display",
        [PART_ACCESS] = "access",
        [PART_SAVED_DISPLAY] = "saved-display",
        [PART_SEARCH_LINK] = "search-link",
        [PART_RESULT] = "result",
        [PART_LOCALS] = "locals",
        [PART_TEMPORARIES] = "temporaries",
    };

    return names[part];
}

bool part_is_link(RecordPart part)
{
    return part == PART_OLD_SP || part == PART_RETURN || part == PART_GLOBAL_DISPLAY ||
           part == PART_OLD_TOP || part == PART_DISPLAY || part == PART_ACCESS ||
           part == PART_SAVED_DISPLAY || part == PART_SEARCH_LINK;
}

static bool list_has(const PartList *list, RecordPart part)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == part)
            return true;
    }
    return false;
}

static bool lists_are_equal(const PartList *a, const PartList *b)
{
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof a->items[0]) == 0;
}

const PartList *scheme_parts(const Scheme *scheme)
{
    if (scheme->is_static)
        return &static_record;
    return scheme->record.count ? &scheme->record : &named_records[0].parts;
}

bool scheme_has(const Scheme *scheme, RecordPart part)
{
    return list_has(scheme_parts(scheme), part);
}

Reach scheme_reach(const Scheme *scheme)
{
    if (scheme->is_static)
        return REACH_FIXED;
    if (scheme_has(scheme, PART_DISPLAY))
        return REACH_DISPLAY;
    if (scheme_has(scheme, PART_ACCESS))
        return REACH_ACCESS_LINKS;
    return scheme_has(scheme, PART_SAVED_DISPLAY) ? REACH_ONE_DISPLAY : REACH_PROGRAM_ONLY;
}

bool schemes_are_equal(const Scheme *a, const Scheme *b)
{
    return lists_are_equal(scheme_parts(a), scheme_parts(b)) &&
           (a->is_static || a->blocks_are_records == b->blocks_are_records);
}

bool scheme_is_default(const Scheme *scheme)
{
    return schemes_are_equal(scheme, &(Scheme){0});
}

static const char *list_text(Arena *arena, const PartList *list)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < list->count; i++)
        text_format(&text, "%s%s", i ? "," : "", part_name(list->items[i]));
    return text_chars(&text);
}

const char *scheme_record_name(Arena *arena, const Scheme *scheme)
{
    for (size_t i = 0; i < COUNT_OF(named_records); i++) {
        if (lists_are_equal(scheme_parts(scheme), &named_records[i].parts))
            return named_records[i].name;
    }
    return list_text(arena, scheme_parts(scheme));
}

static const char *unknown_word(Arena *arena, const char *word)
{
    Nearest nearest = {.wanted = word};
    Text records = {.arena = arena};
    PartList parts = {0};

    for (size_t i = 0; i < COUNT_OF(named_records); i++) {
        nearest_offer(&nearest, named_records[i].name);
        text_format(&records, "%s%s", i ? ", " : "", named_records[i].name);
    }
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (part != PART_SEARCH_LINK) {
            nearest_offer(&nearest, part_name(part));
            parts.items[parts.count++] = part;
        }
    }
    if (nearest.best && strcmp(nearest.best, word) != 0)
        return arena_format(arena, _("'%s' is not the name of a record or of a part; did you mean '%s'?"),
                            word, nearest.best);
    return arena_format(
        arena, _("'%s' is not the name of a part; give one of the records %s, or a list of the parts %s"),
        word, text_chars(&records), list_text(arena, &parts));
}

static const char *add_part(Arena *arena, PartList *list, const char *word)
{
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (part == PART_SEARCH_LINK || strcmp(part_name(part), word) != 0)
            continue;
        if (list_has(list, part))
            return arena_format(arena, _("the part '%s' is in the list twice"), word);
        list->items[list->count++] = part;
        return NULL;
    }
    return unknown_word(arena, word);
}

static const char *list_problem(Arena *arena, const PartList *list)
{
    static const RecordPart needed[] = {PART_OLD_SP, PART_RETURN, PART_FORMALS, PART_RESULT, PART_LOCALS};

    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!list_has(list, needed[i]))
            return arena_format(
                arena,
                _("the list lacks '%s'; every record needs old-sp, return, formals, result and "
                  "locals, as the record 'simple' has them"),
                part_name(needed[i]));
    }
    if (list_has(list, PART_DISPLAY) + list_has(list, PART_ACCESS) + list_has(list, PART_SAVED_DISPLAY) > 1)
        return _(
            "a record has only one way to reach outer names: 'access' as in the record 'links', 'display' "
            "as in "
            "the record 'display', or 'saved-display' as in the record 'dragon-display'");
    if (list_has(list, PART_GLOBAL_DISPLAY) && !list_has(list, PART_DISPLAY))
        return _(
            "'global-display' is the address from which a display is copied, so the list needs 'display' "
            "too, as "
            "in the record 'display'");
    return NULL;
}

const char *scheme_read_record(Arena *arena, const char *text, PartList *record)
{
    PartList list = {0};
    const char *problem = NULL;

    for (size_t i = 0; i < COUNT_OF(named_records); i++) {
        if (strcmp(named_records[i].name, text) == 0) {
            *record = named_records[i].parts;
            return NULL;
        }
    }
    do {
        text += strspn(text, " ");

        size_t length = strcspn(text, ", ");
        problem = add_part(arena, &list, arena_copy(arena, text, length));
        text += length + strspn(text + length, ", ");
    } while (*text && !problem);
    if (!problem)
        problem = list_problem(arena, &list);
    if (!problem)
        *record = list;
    return problem;
}
