#include "session/variant.h"

#include "program/bytes.h"

#include <string.h>

enum { SCOPE_STATIC, SCOPE_DYNAMIC, SCOPE_DEEP, SCOPE_SHALLOW };
enum { QUOTED_COLUMNS = 40 };

static const Choice choices[] = {
    {AXIS_MODE, MODE_NAME, "name", N_("by name")},
    {AXIS_MODE, MODE_VALUE, "value", N_("by value")},
    {AXIS_MODE, MODE_REFERENCE, "reference", N_("by reference")},
    {AXIS_MODE, MODE_VALUE_RESULT, "value-result", N_("by value-result")},
    {AXIS_MODE, MODE_RESULT, "result", N_("by result")},
    {AXIS_MODE, MODE_NEED, "need", N_("by need")},
    {AXIS_MODE, MODE_MACRO, "macro", N_("by macro")},
    {AXIS_SCOPE, SCOPE_STATIC, "static", N_("static scope")},
    {AXIS_SCOPE, SCOPE_DYNAMIC, "dynamic", N_("dynamic scope")},
    {AXIS_SCOPE, SCOPE_DEEP, "deep", N_("dynamic scope, deep binding")},
    {AXIS_SCOPE, SCOPE_SHALLOW, "shallow", N_("dynamic scope, shallow binding")},
    {AXIS_STORAGE, STACK_STORAGE, "stack", N_("on a stack")},
    {AXIS_STORAGE, STATIC_STORAGE, "static-storage", N_("in static storage")},
    {AXIS_STORAGE, HEAP_STORAGE, "heap", N_("in a heap")},
    {AXIS_FIT, FIT_FIRST, "first", N_("first fit")},
    {AXIS_FIT, FIT_NEXT, "next", N_("next fit")},
    {AXIS_FIT, FIT_BEST, "best", N_("best fit")},
    {AXIS_FIT, FIT_WORST, "worst", N_("worst fit")},
    {AXIS_COLLECTOR, COLLECT_NONE, "none", N_("no collector")},
    {AXIS_COLLECTOR, COLLECT_COUNT, "count", N_("reference counting")},
    {AXIS_COLLECTOR, COLLECT_MARK_SWEEP, "mark-sweep", N_("mark and sweep")},
    {AXIS_COLLECTOR, COLLECT_COMPACT, "compact", N_("mark and compact")},
    {AXIS_COLLECTOR, COLLECT_COPY, "copy", N_("copying")},
};

/* In a list, the name of an option stands for all its values. */
static const struct {
    const char *option, *list;
} wholes[] = {
    {"pass", "name,value,reference,value-result,result,need,macro"},
    {"scope", "static,dynamic"},
    {"binding", "deep,shallow"},
    {"storage", "stack,static-storage,heap"},
    {"fit", "first,next,best,worst"},
    {"collect", "none,count,mark-sweep,compact,copy"},
};

static void set_mode(Settings *settings, int value)
{
    settings->pass = (Mode)value;
}

static void set_scope(Settings *settings, int value)
{
    settings->dynamic_scope = value != SCOPE_STATIC;
    if (value == SCOPE_DEEP || value == SCOPE_SHALLOW)
        settings->binds_shallow = value == SCOPE_SHALLOW;
}

static void set_storage(Settings *settings, int value)
{
    settings->scheme.storage = (StorageKind)value;
}

/* The value is the place of its name, from 1. */
static void set_record(Settings *settings, int value)
{
    scheme_read_record(NULL, scheme_known_record((size_t)value - 1),
                       &settings->scheme.record); /* a name needs no arena */
    settings->takes_any_record = false;
}

/* A value above FIT_FIXED adds the size of the blocks to it. */
static void set_fit(Settings *settings, int value)
{
    settings->heap.fit = value < FIT_FIXED ? (Fit)value : FIT_FIXED;
    settings->heap.fixed_size = value < FIT_FIXED ? 0 : (uint32_t)(value - FIT_FIXED);
}

static void set_collector(Settings *settings, int value)
{
    settings->heap.collector = (Collector)value;
}

static const struct {
    const char *heading;
    void (*set)(Settings *settings, int value);
} axes[AXIS_COUNT] = {
    [AXIS_STORAGE] = {N_("storage"), set_storage},
    [AXIS_RECORD] = {N_("record"), set_record},
    [AXIS_SCOPE] = {N_("scope"), set_scope},
    [AXIS_MODE] = {N_("mode"), set_mode},
    [AXIS_COLLECTOR] = {N_("collector"), set_collector},
    [AXIS_FIT] = {N_("fit"), set_fit},
};

typedef VECTOR(const Choice *) ChoiceList;

/* "fixed:N" has no row in the table. NULL if the word is something else. */
static const Choice *fixed_fit_choice(Arena *arena, const char *word)
{
    HeapOptions options = {0};

    if (!heap_read_fit(&options, word))
        return NULL;

    Choice *choice = NEW(arena, Choice);
    *choice = (Choice){AXIS_FIT, FIT_FIXED + (int)options.fixed_size, word,
                       arena_format(arena, _("fixed blocks of size %u"), options.fixed_size)};
    return choice;
}

/* A list of parts has the value -1, and is in no comparison. */
static const Choice *record_choice(Arena *arena, const char *word)
{
    Choice *choice = NEW(arena, Choice);

    *choice = (Choice){AXIS_RECORD, -1, word, arena_format(arena, _("record '%s'"), word)};
    for (size_t i = 0; scheme_known_record(i); i++) {
        if (strcmp(scheme_known_record(i), word) == 0)
            choice->value = (int)i + 1;
    }
    return choice;
}

static const char *record_words(Arena *arena, const char *separator)
{
    Text words = {.arena = arena};

    for (size_t i = 0; scheme_known_record(i); i++)
        text_format(&words, "%s%s", i ? separator : "", scheme_known_record(i));
    return text_chars(&words);
}

static const Choice *find_choice(Arena *arena, const char *word)
{
    Mode mode;

    /* A mode has several names, such as "var" for "reference". */
    if (mode_from_name(word, &mode))
        word = mode_name(mode);
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (strcmp(choices[i].word, word) == 0)
            return &choices[i];
    }

    const Choice *record = record_choice(arena, word);
    return record->value > 0 ? record : fixed_fit_choice(arena, word);
}

const char *variant_words(Arena *arena, const char *separator)
{
    Text words = {.arena = arena};

    for (size_t i = 0; i < COUNT_OF(choices); i++)
        text_format(&words, "%s%s", choices[i].word, separator);
    text_add(&words, record_words(arena, separator));
    return text_chars(&words);
}

static const char *unknown_word(Arena *arena, const char *word)
{
    Text known = {.arena = arena};

    text_format(&known, "%s, fixed:N, record", variant_words(arena, ", "));
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        text_format(&known, ", %s", wholes[i].option);
    return arena_format(arena, _("cannot compare '%s'; choose from %s"),
                        arena_excerpt(arena, string_of(word), QUOTED_COLUMNS), text_chars(&known));
}

/* The list that the name of an option stands for, or NULL. */
static const char *whole_list(const char *option)
{
    for (size_t i = 0; i < COUNT_OF(wholes); i++) {
        if (strcmp(wholes[i].option, option) == 0)
            return wholes[i].list;
    }
    return NULL;
}

const Choice *choice_of_option(Arena *arena, const char *option, const char *value)
{
    if (strcmp(option, "record") == 0)
        return record_choice(arena, value);
    if (!whole_list(option))
        return NULL;
    return find_choice(
        arena, strcmp(option, "storage") == 0 && strcmp(value, "static") == 0 ? "static-storage" : value);
}

bool choice_includes(const Choice *choice, const Choice *other)
{
    /* "dynamic" takes its binding from the settings, and a binding means dynamic scope. */
    if (choice->axis == AXIS_SCOPE && (choice->value == SCOPE_DYNAMIC || other->value == SCOPE_DYNAMIC))
        return choice->value != SCOPE_STATIC && other->value != SCOPE_STATIC;
    return choice->value == other->value;
}

static void add_once(Arena *arena, ChoiceList *list, const Choice *choice)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->value == choice->value)
            return;
    }
    PUSH(arena, *list, choice);
}

/* Replaces each variant by one for each of these choices. */
static void multiply(Variants *variants, Arena *arena, Axis axis, ChoiceList chosen)
{
    Variants before = *variants;

    variants->counts[axis] = chosen.count;
    if (!chosen.count)
        return;
    memset(&variants->list, 0, sizeof variants->list);
    for (size_t i = 0; i < before.list.count; i++) {
        for (size_t j = 0; j < chosen.count; j++) {
            PUSH(arena, variants->list, before.list.items[i]);
            LAST(variants->list).choices[axis] = chosen.items[j];
        }
    }
}

/* Adds each choice to the list of its axis. Returns NULL, or a sentence about a wrong word. */
static const char *add_choices(Arena *arena, ChoiceList *chosen, const char *list)
{
    while (list) {
        size_t length = strcspn(list, ",");
        const char *word = arena_copy(arena, list, length);
        const Choice *choice = find_choice(arena, word);

        if (choice)
            add_once(arena, &chosen[choice->axis], choice);
        else if (strcmp(word, "record") == 0)
            add_choices(arena, chosen, record_words(arena, ","));
        else if (whole_list(word))
            add_choices(arena, chosen, whole_list(word));
        else
            return unknown_word(arena, word);
        list = list[length] ? list + length + 1 : NULL;
    }
    return NULL;
}

static bool is_only(ChoiceList list, int value)
{
    return list.count == 1 && list.items[0]->value == value;
}

const char *variants_parse(Variants *variants, Arena *arena, const char *list)
{
    ChoiceList chosen[AXIS_COUNT] = {0};
    const char *problem = add_choices(arena, chosen, list);
    bool needs_modes = !chosen[AXIS_MODE].count;

    if (problem)
        return problem;
    if (is_only(chosen[AXIS_SCOPE], SCOPE_STATIC) && is_only(chosen[AXIS_STORAGE], false))
        return _("in this list 'static' is static scope; to compare storage, write stack,static-storage");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        needs_modes = needs_modes && chosen[axis].count <= 1;
    if (needs_modes)
        add_choices(arena, chosen, "pass");

    *variants = (Variants){0};
    PUSH(arena, variants->list, (Variant){0});
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        multiply(variants, arena, axis, chosen[axis]);
    return NULL;
}

void variants_suit_language(Variants *variants, const SourceLanguage *language)
{
    size_t kept = 0, before = variants->list.count;

    if (!language->has_bytes || !before || variants->counts[AXIS_MODE] != MODE_COUNT)
        return;
    for (size_t i = 0; i < before; i++) {
        if (bytes_have_mode((Mode)variants->list.items[i].choices[AXIS_MODE]->value))
            variants->list.items[kept++] = variants->list.items[i];
    }
    variants->list.count = kept;
    variants->counts[AXIS_MODE] = MODE_COUNT * kept / before;
}

bool variants_vary(const Variants *variants, Axis axis)
{
    if (variants->list.count > 1)
        return variants->counts[axis] > 1;
    for (Axis later = axis + 1; later < AXIS_COUNT; later++) {
        if (variants->counts[later])
            return false;
    }
    return variants->counts[axis] > 0;
}

bool variants_concern_heap(const Variants *variants)
{
    return variants->counts[AXIS_COLLECTOR] || variants->counts[AXIS_FIT];
}

bool variants_agree_before(Variant a, Variant b, Axis axis)
{
    for (Axis earlier = 0; earlier < axis; earlier++) {
        if (a.choices[earlier] != b.choices[earlier])
            return false;
    }
    return true;
}

Settings variant_apply(Variant variant, Settings settings)
{
    if (variant.scheme)
        settings.scheme = *variant.scheme;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (variant.choices[axis])
            axes[axis].set(&settings, variant.choices[axis]->value);
    }
    return settings;
}

const char *variant_name(Arena *arena, const Variants *variants, Variant variant)
{
    Text name = {.arena = arena};

    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (variants_vary(variants, axis))
            text_format(&name, "%s%s", name.length ? "-" : "", variant.choices[axis]->word);
    }
    return text_chars(&name);
}

const char *variant_title(Arena *arena, Variant variant)
{
    Text title = {.arena = arena};

    for (size_t axis = AXIS_COUNT; axis-- > 0;) {
        if (variant.choices[axis])
            text_format(&title, "%s%s", title.length ? ", " : "", _(variant.choices[axis]->title));
    }
    return text_chars(&title);
}

const char *axis_heading(Axis axis)
{
    return _(axes[axis].heading);
}

const char *variant_label(Variant variant, Axis axis)
{
    return language_in_use() ? _(variant.choices[axis]->title) : variant.choices[axis]->word;
}
