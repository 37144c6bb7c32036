#include "program/vocabulary.h"

#include <string.h>

#include "base/attributes.h"
#include "base/language.h"

enum { NAMES_PER_MODE = 5 };

/* The first name is the usual one. Unless it has a hyphen, it also starts a clause in a heading. */
static const struct {
    const char *phrase;
    const char *names[NAMES_PER_MODE];
} modes[MODE_COUNT] = {
    [MODE_NAME] = {N_("by name"), {"name", "传名"}},
    [MODE_VALUE] = {N_("by value"), {"value", "传值"}},
    [MODE_REFERENCE] = {N_("by reference"), {"reference", "var", "传地址"}},
    [MODE_VALUE_RESULT] = {N_("by value-result"),
                           {"value-result", "value result", "copy-restore", "传结果", "得结果"}},
    [MODE_RESULT] = {N_("by result"), {"result"}},
    [MODE_NEED] = {N_("by need"), {"need", "lazy"}},
    [MODE_MACRO] = {N_("by macro"), {"macro"}},
};

const char *type_name(Type type)
{
    static const char *const names[] = {
        [TYPE_NONE] = N_("no value"),
        [TYPE_INTEGER] = N_("integer"),
        [TYPE_REAL] = N_("real"),
        [TYPE_BOOLEAN] = N_("Boolean"),
        [TYPE_LABEL] = N_("label"),
        [TYPE_STRING] = N_("string"),
        [TYPE_ANY] = N_("unspecified"),
        [TYPE_ERROR] = "wrong",
        [TYPE_REFERENCE] = N_("reference"),
        [TYPE_POINTER] = N_("pointer"),
        [TYPE_AGGREGATE] = N_("structured"),
    };

    return names[type];
}

const char *kind_description(Kind kind, Type type)
{
    static const char *const descriptions[][TYPE_REFERENCE + 1] = {
        [KIND_UNSPECIFIED] = {N_("an unspecified parameter")},
        [KIND_SIMPLE] = {N_("a value"), N_("an integer value"), N_("a real value"), N_("a Boolean value"),
                         N_("a reference")},
        [KIND_ARRAY] = {N_("an array"), N_("an integer array"), N_("a real array"), N_("a Boolean array"),
                        N_("an array of references")},
        [KIND_PROCEDURE] = {N_("a procedure"), N_("an integer procedure"), N_("a real procedure"),
                            N_("a Boolean procedure"), N_("a reference procedure")},
        [KIND_LABEL] = {N_("a label")},
        [KIND_SWITCH] = {N_("a switch")},
        [KIND_STRING] = {N_("a string")},
        [KIND_CLASS] = {N_("a class")},
        [KIND_CONSTANT] = {N_("a constant")},
        [KIND_TYPE] = {N_("a type")},
    };

    if (kind == KIND_SIMPLE && (type == TYPE_LABEL || type == TYPE_STRING))
        kind = type == TYPE_LABEL ? KIND_LABEL : KIND_STRING;
    if (kind == KIND_SIMPLE && type == TYPE_ANY)
        return _("a number");
    return _(descriptions[kind][type <= TYPE_REFERENCE && descriptions[kind][type] ? type : TYPE_NONE]);
}

const char *mode_name(Mode mode)
{
    return modes[mode].names[0];
}

const char *mode_phrase(Mode mode)
{
    return modes[mode].phrase;
}

bool mode_from_name(const char *name, Mode *mode)
{
    for (Mode each = 0; each < (Mode)MODE_COUNT; each++) {
        for (size_t i = 0; i < NAMES_PER_MODE && modes[each].names[i]; i++) {
            if (strcmp(modes[each].names[i], name) == 0) {
                *mode = each;
                return true;
            }
        }
    }
    return false;
}
