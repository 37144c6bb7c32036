#include "program/scheme.h"

#include <ctype.h>
#include <string.h>

#include "base/names.h"
#include "program/steps.h"

#define PARTS(...) .items = {__VA_ARGS__}, .count = sizeof((RecordPart[]){__VA_ARGS__}) / sizeof(RecordPart)

/* The first is the default. */
static const struct {
    const char *name;
    PartList parts;
} named_records[] = {
    {"blocks",
     {PARTS(PART_TOP, PART_OLD_SP, PART_RETURN, PART_GLOBAL_DISPLAY, PART_OLD_TOP, PART_PARAMETER_COUNT,
            PART_FORMALS, PART_DISPLAY, PART_RESULT, PART_LOCALS)}},
    {"simple",
     {PARTS(PART_OLD_SP, PART_RETURN, PART_PARAMETER_COUNT, PART_FORMALS, PART_LOCALS, PART_TEMPORARIES)}},
    {"links",
     {PARTS(PART_OLD_SP, PART_RETURN, PART_ACCESS, PART_PARAMETER_COUNT, PART_FORMALS, PART_LOCALS,
            PART_TEMPORARIES)}},
    {"display",
     {PARTS(PART_OLD_SP, PART_RETURN, PART_GLOBAL_DISPLAY, PART_PARAMETER_COUNT, PART_FORMALS, PART_DISPLAY,
            PART_LOCALS, PART_TEMPORARIES)}},
    {"pl0",
     {PARTS(PART_ACCESS, PART_OLD_SP, PART_RETURN, PART_FORMALS, PART_RESULT, PART_LOCALS),
      .sequences = &caller_links}},
    {"sebesta",
     {PARTS(PART_RETURN, PART_ACCESS, PART_OLD_SP, PART_FORMALS, PART_LOCALS, PART_RESULT),
      .sequences = &caller_links}},
    {"dragon",
     {PARTS(PART_FORMALS, PART_RESULT, PART_OLD_SP, PART_ACCESS, PART_RETURN, PART_LOCALS, PART_TEMPORARIES),
      .sequences = &caller_links}},
    {"dragon-display",
     {PARTS(PART_FORMALS, PART_RESULT, PART_OLD_SP, PART_SAVED_DISPLAY, PART_RETURN, PART_LOCALS,
            PART_TEMPORARIES),
      .sequences = &caller_links}},
    {"ustc",
     {PARTS(PART_RESULT, PART_FORMALS, PART_OLD_SP, PART_ACCESS, PART_RETURN, PART_STATE, PART_LOCALS,
            PART_TEMPORARIES),
      .below_sp = 2, .sequences = &caller_pushes, .labels[PART_OLD_SP] = N_("control link"),
      .sp_name = "base_sp", .top_name = "top_sp"}},
};

static const PartList static_record = {PARTS(PART_RETURN, PART_FORMALS, PART_RESULT, PART_LOCALS)};

const char *part_name(RecordPart part)
{
    static const char *const names[RECORD_PARTS] = {
        [PART_TOP] = "top",
        [PART_OLD_SP] = "old-sp",
        [PART_RETURN] = "return",
        [PART_GLOBAL_DISPLAY] = "global-display",
        [PART_OLD_TOP] = "old-top",
        [PART_STATE] = "state",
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
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof a->items[0]) == 0 &&
           a->below_sp == b->below_sp && a->sequences == b->sequences &&
           memcmp(a->labels, b->labels, sizeof a->labels) == 0 && strcmp(a->sp_name, b->sp_name) == 0 &&
           strcmp(a->top_name, b->top_name) == 0;
}

const PartList *scheme_parts(const Scheme *scheme)
{
    if (scheme_storage(scheme)->is_permanent)
        return &static_record;
    return scheme->record.count ? &scheme->record : &named_records[0].parts;
}

bool scheme_has(const Scheme *scheme, RecordPart part)
{
    return list_has(scheme_parts(scheme), part);
}

Reach scheme_reach(const Scheme *scheme)
{
    if (scheme_storage(scheme)->is_permanent)
        return REACH_FIXED;
    if (scheme_has(scheme, PART_DISPLAY))
        return REACH_DISPLAY;
    if (scheme_has(scheme, PART_ACCESS))
        return REACH_ACCESS_LINKS;
    return scheme_has(scheme, PART_SAVED_DISPLAY) ? REACH_ONE_DISPLAY : REACH_PROGRAM_ONLY;
}

bool scheme_gives_blocks_records(const Scheme *scheme)
{
    return scheme->blocks_are_records && !scheme_storage(scheme)->is_permanent;
}

bool schemes_are_equal(const Scheme *a, const Scheme *b)
{
    return lists_are_equal(scheme_parts(a), scheme_parts(b)) && a->storage == b->storage &&
           a->has_shallow_access == b->has_shallow_access &&
           scheme_gives_blocks_records(a) == scheme_gives_blocks_records(b);
}

bool scheme_is_default(const Scheme *scheme)
{
    return schemes_are_equal(scheme, &(Scheme){0});
}

static bool is_word_at(const char *text, const char *at, const char *word)
{
    size_t length = strlen(word);

    return strncmp(at, word, length) == 0 && (at == text || !isalnum((unsigned char)at[-1])) &&
           !isalnum((unsigned char)at[length]);
}

const char *with_register_names(Arena *arena, const Scheme *scheme, const char *text)
{
    const PartList *parts = scheme_parts(scheme);
    Text named = {.arena = arena};

    for (const char *at = text; *at;) {
        if (*parts->sp_name && is_word_at(text, at, "SP")) {
            text_add(&named, parts->sp_name);
            at += strlen("SP");
        } else if (*parts->top_name && is_word_at(text, at, "TOP")) {
            text_add(&named, parts->top_name);
            at += strlen("TOP");
        } else {
            text_add_bytes(&named, at++, 1);
        }
    }
    return text_chars(&named);
}

static void add_item(Text *text, const char *word, const char *label)
{
    text_format(text, "%s%s%s%s", text->length ? "," : "", word, *label ? "=" : "", label);
}

static const char *list_text(Arena *arena, const PartList *list)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < list->count; i++) {
        if (i == list->below_sp && (i > 0 || *list->sp_name))
            add_item(&text, "sp", list->sp_name);
        add_item(&text, part_name(list->items[i]), list->labels[list->items[i]]);
    }
    if (*list->top_name)
        add_item(&text, "end", list->top_name);
    return text_chars(&text);
}

const char *scheme_known_record(size_t index)
{
    return index < COUNT_OF(named_records) ? named_records[index].name : NULL;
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

/* A register's name goes into the formats of sentences, so no label may have a percent sign. */
static const char *set_label(Arena *arena, char *place, String label)
{
    Text printable = {.arena = arena};

    text_add_printable(&printable, label);
    if (label.length >= LABEL_SIZE || memchr(label.bytes, '%', label.length) ||
        strncmp(text_chars(&printable), label.bytes, label.length) != 0)
        return arena_format(arena,
                            _("'%s' cannot be a label; give plain text of at most %d bytes, without '%%'"),
                            text_chars(&printable), LABEL_SIZE - 1);
    memset(place, 0, LABEL_SIZE);
    memcpy(place, label.bytes, label.length);
    return NULL;
}

/* The words `sp` and `end` are no parts. They stand where SP and TOP point. */
static const char *add_word(Arena *arena, PartList *list, const char *word, String label)
{
    if (strcmp(word, "sp") == 0) {
        list->below_sp = list->count;
        return set_label(arena, list->sp_name, label);
    }
    if (strcmp(word, "end") == 0)
        return set_label(arena, list->top_name, label);
    for (RecordPart part = 0; part <= PART_TEMPORARIES; part++) {
        if (part == PART_SEARCH_LINK || strcmp(part_name(part), word) != 0)
            continue;
        if (list_has(list, part))
            return arena_format(arena, _("the part '%s' is in the list twice"), word);
        if (label.length && (part == PART_FORMALS || part == PART_DISPLAY || part >= PART_RESULT))
            return arena_format(
                arena, _("the part '%s' takes no label, because each of its cells has a name"), word);
        list->items[list->count++] = part;
        return set_label(arena, list->labels[part], label);
    }
    return unknown_word(arena, word);
}

static const char *list_problem(Arena *arena, const PartList *list)
{
    static const RecordPart needed[] = {PART_OLD_SP, PART_RETURN, PART_FORMALS, PART_LOCALS};

    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (!list_has(list, needed[i]))
            return arena_format(arena,
                                _("the list lacks '%s'; every record needs old-sp, return, formals and "
                                  "locals, as the record 'simple' has them"),
                                part_name(needed[i]));
    }
    for (size_t i = 0; i < list->below_sp; i++) {
        RecordPart part = list->items[i];

        if (part == PART_TOP || part == PART_DISPLAY || part >= PART_LOCALS)
            return arena_format(arena, _("'sp' must come before '%s'"), part_name(part));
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

        const char *word = arena_copy(arena, text, strcspn(text, "=, "));
        String label = {"", 0};

        text += strlen(word);
        if (*text == '=') {
            label = (String){text + 1, strcspn(text + 1, ",")};
            text = label.bytes + label.length;
        }
        problem = add_word(arena, &list, word, label);
        text += strspn(text, ", ");
    } while (*text && !problem);
    if (!problem)
        problem = list_problem(arena, &list);
    if (!problem)
        *record = list;
    return problem;
}
