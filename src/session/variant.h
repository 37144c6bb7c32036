/* variant.h: the ways in which the runs of a comparison differ.
 *
 * An axis is one thing that can vary, such as the parameter mode. A choice is one value on an axis, such as
 * "by name". A variant has at most one choice for each axis, and the settings decide the other axes.
 * To compare something new, add an axis here and its rows to the tables in variant.c. */
#ifndef SESSION_VARIANT_H
#define SESSION_VARIANT_H

#include "session/session.h"

/* A later axis varies faster from run to run. */
typedef enum { AXIS_STORAGE, AXIS_RECORD, AXIS_SCOPE, AXIS_MODE, AXIS_COLLECTOR, AXIS_FIT, AXIS_COUNT } Axis;

typedef struct {
    Axis axis;
    int value;
    const char *word;  /* in a list and in a table: "name" */
    const char *title; /* above a run on the page: "by name" */
} Choice;

typedef struct {
    const Choice *choices[AXIS_COUNT]; /* NULL where the list has no choice for the axis */
    const Scheme *scheme;              /* or NULL; only the table of costs varies the whole scheme */
} Variant;

typedef struct {
    VECTOR(Variant) list;
    size_t counts[AXIS_COUNT]; /* how many choices each axis has in the list */
} Variants;

/* Reads a list such as "name,value,dynamic", and makes every combination of its choices. The name of an
 * option, such as "fit", stands for all its values. If the list is NULL, or if it names no mode and nothing
 * else varies, every mode is chosen.
 * Returns NULL, or a sentence that says what is wrong with the list. Everything lives in the arena. */
const char *variants_parse(Variants *variants, Arena *arena, const char *list);

/* If the variants have every mode, this drops those that the language lacks. */
void variants_suit_language(Variants *variants, const SourceLanguage *language);

/* The words of all the choices. */
const char *variant_words(Arena *arena, const char *separator);
/* The choice that an option makes, such as "pass" with "var". NULL if the option is on no axis. */
const Choice *choice_of_option(Arena *arena, const char *option, const char *value);
/* Whether a run with `other` has what `choice` asks for. Both are on one axis. */
bool choice_includes(const Choice *choice, const Choice *other);

/* Whether the runs differ on this axis. With only one run, the last axis that has a choice counts. */
bool variants_vary(const Variants *variants, Axis axis);

/* Whether the list names a fit or a collector. */
bool variants_concern_heap(const Variants *variants);

/* Whether both have the same choices on the axes before this one. */
bool variants_agree_before(Variant a, Variant b, Axis axis);

/* The settings with the variant's choices in them. */
Settings variant_apply(Variant variant, Settings settings);
/* The choices on the axes that vary, as words: "dynamic-value". */
const char *variant_name(Arena *arena, const Variants *variants, Variant variant);
/* All of its choices, for a person to read: "by value, dynamic scope". */
const char *variant_title(Arena *arena, Variant variant);

/* What a table calls one choice: in English the word of its option, and in other languages its title. */
const char *variant_label(Variant variant, Axis axis);
/* "mode", "scope". */
const char *axis_heading(Axis axis);

#endif
