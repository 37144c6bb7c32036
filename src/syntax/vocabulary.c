#include "syntax/vocabulary.h"

#include <string.h>

#include "base/attributes.h"
#include "base/language.h"

enum { NAMES_PER_MODE = 5 };

static const char *const mode_names[MODE_COUNT][NAMES_PER_MODE] = {
    [MODE_NAME] = {"name", "传名"},
    [MODE_VALUE] = {"value", "传值"},
    [MODE_REFERENCE] = {"reference", "var", "传地址"},
    [MODE_VALUE_RESULT] = {"value-result", "value result", "copy-restore", "传结果", "得结果"},
    [MODE_RESULT] = {"result"},
    [MODE_NEED] = {"need", "lazy"},
    [MODE_MACRO] = {"macro"},
};

const char *type_name(Type type)
{
    static const char *const names[] = {
        [TYPE_NONE] = "no value",   [TYPE_INTEGER] = "integer", [TYPE_REAL] = "real",
        [TYPE_BOOLEAN] = "Boolean", [TYPE_LABEL] = "label",     [TYPE_STRING] = "string",
        [TYPE_ANY] = "unspecified", [TYPE_ERROR] = "wrong",     [TYPE_REFERENCE] = "reference",
    };

    return names[type];
}

const char *kind_description(Kind kind, Type type)
{
    static const char *const descriptions[][TYPE_REFERENCE + 1] = {
        [KIND_UNSPECIFIED] = {"an unspecified parameter"},
        [KIND_SIMPLE] = {"a value", "an integer value", "a real value", "a Boolean value", "a reference"},
        [KIND_ARRAY] = {"an array", "an integer array", "a real array", "a Boolean array",
                        "an array of references"},
        [KIND_PROCEDURE] = {"a procedure", "an integer procedure", "a real procedure", "a Boolean procedure",
                            "a reference procedure"},
        [KIND_LABEL] = {"a label"},
        [KIND_SWITCH] = {"a switch"},
        [KIND_STRING] = {"a string"},
        [KIND_CLASS] = {"a class"},
    };

    if (kind == KIND_SIMPLE && (type == TYPE_LABEL || type == TYPE_STRING))
        kind = type == TYPE_LABEL ? KIND_LABEL : KIND_STRING;
    if (kind == KIND_SIMPLE && type == TYPE_ANY)
        return "a number";
    return descriptions[kind][type <= TYPE_REFERENCE && descriptions[kind][type] ? type : TYPE_NONE];
}

const char *mode_name(Mode mode)
{
    return mode_names[mode][0];
}

const char *mode_phrase(Mode mode)
{
    static const char *const phrases[MODE_COUNT] = {
        [MODE_NAME] = N_("by name"),           [MODE_VALUE] = N_("by value"),
        [MODE_REFERENCE] = N_("by reference"), [MODE_VALUE_RESULT] = N_("by value-result"),
        [MODE_RESULT] = N_("by result"),       [MODE_NEED] = N_("by need"),
        [MODE_MACRO] = N_("by macro")};

    return phrases[mode];
}

bool mode_from_name(const char *name, Mode *mode)
{
    for (Mode each = MODE_NAME; each <= MODE_MACRO; each++) {
        for (size_t i = 0; i < NAMES_PER_MODE && mode_names[each][i]; i++) {
            if (strcmp(mode_names[each][i], name) == 0) {
                *mode = each;
                return true;
            }
        }
    }
    return false;
}
