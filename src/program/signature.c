#include "program/signature.h"

#include <string.h>

#include "base/language.h"

size_t builtin_parameter_count(const Builtin *builtin)
{
    return strcspn(builtin->parameters, "*");
}

bool builtin_has_channel(const Builtin *builtin)
{
    return builtin->parameters[0] == 'c' || builtin->parameters[0] == 'C';
}

bool builtin_takes(const Builtin *builtin, size_t count)
{
    size_t all = builtin_parameter_count(builtin);
    bool has_optional = builtin->parameters[0] == 'c' || builtin->parameters[0] == 'o';

    return count == all || (count > all && builtin->parameters[all] == '*') ||
           (has_optional && count + 1 == all);
}

FormalSpec builtin_spec(const Builtin *builtin, size_t index, size_t count)
{
    size_t all = builtin_parameter_count(builtin);

    if (index >= all)
        return (FormalSpec){KIND_UNSPECIFIED, TYPE_ANY, MODE_VALUE, NULL};
    switch (builtin->parameters[index + (count < all)]) {
    case 'b': return (FormalSpec){KIND_SIMPLE, TYPE_BOOLEAN, MODE_VALUE, NULL};
    case 'p': return (FormalSpec){KIND_PROCEDURE, TYPE_NONE, MODE_NAME, NULL};
    case 'C':
    case 'o':
    case 'c':
    case 'i': return (FormalSpec){KIND_SIMPLE, TYPE_INTEGER, MODE_VALUE, NULL};
    case 'R': return (FormalSpec){KIND_SIMPLE, TYPE_REFERENCE, MODE_VALUE, NULL};
    case 'r': return (FormalSpec){KIND_SIMPLE, TYPE_REAL, MODE_VALUE, NULL};
    case 's': return (FormalSpec){KIND_STRING, TYPE_STRING, MODE_NAME, NULL};
    case 'a': return (FormalSpec){KIND_ARRAY, TYPE_ANY, MODE_NAME, NULL};
    default: return (FormalSpec){KIND_SIMPLE, TYPE_ANY, MODE_NAME, NULL};
    }
}

bool actual_fits(FormalSpec spec, Kind kind, Type type)
{
    if (kind == KIND_UNSPECIFIED || type == TYPE_ERROR || spec.type == TYPE_ERROR)
        return true;
    switch (spec.kind) {
    case KIND_UNSPECIFIED: return true;
    case KIND_SIMPLE:
        return (kind == KIND_SIMPLE || kind == KIND_PROCEDURE) &&
               (type == TYPE_ANY || type_converts(type, spec.type == TYPE_ANY ? TYPE_REAL : spec.type));
    case KIND_ARRAY:
        return kind == KIND_ARRAY && (type == spec.type || spec.type == TYPE_ANY ||
                                      (mode_copies(spec.mode) && type_converts(type, spec.type)));
    case KIND_PROCEDURE:
        return kind == KIND_PROCEDURE && (spec.type == TYPE_NONE || type_converts(type, spec.type));
    case KIND_LABEL: return kind == KIND_LABEL || (kind == KIND_SIMPLE && type == TYPE_ANY);
    case KIND_SWITCH:
    case KIND_CONSTANT:
    case KIND_TYPE:
    case KIND_CLASS:
    case KIND_STRING: return kind == spec.kind;
    }
    return false;
}

const char *misfit_reason(FormalSpec spec, Kind kind, Type type)
{
    if (spec.kind == KIND_ARRAY && kind == KIND_ARRAY && type_converts(type, spec.type))
        return _("; only an array that is copied can change its type");
    return "";
}
