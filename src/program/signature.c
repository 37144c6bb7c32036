#include "program/signature.h"

#include <string.h>

size_t builtin_parameter_count(const Builtin *builtin)
{
    return strlen(builtin->parameters);
}

bool builtin_takes(const Builtin *builtin, size_t count)
{
    size_t all = builtin_parameter_count(builtin);

    return builtin->parameters[0] == '*' || count == all ||
           (builtin->parameters[0] == 'c' && count + 1 == all);
}

FormalSpec builtin_spec(const Builtin *builtin, size_t index, size_t count)
{
    if (builtin->parameters[0] == '*')
        return (FormalSpec){KIND_UNSPECIFIED, TYPE_ANY, MODE_VALUE};
    switch (builtin->parameters[index + builtin_parameter_count(builtin) - count]) {
    case 'c':
    case 'i': return (FormalSpec){KIND_SIMPLE, TYPE_INTEGER, MODE_VALUE};
    case 'r': return (FormalSpec){KIND_SIMPLE, TYPE_REAL, MODE_VALUE};
    case 's': return (FormalSpec){KIND_STRING, TYPE_STRING, MODE_NAME};
    case 'a': return (FormalSpec){KIND_ARRAY, TYPE_ANY, MODE_NAME};
    default: return (FormalSpec){KIND_SIMPLE, TYPE_ANY, MODE_NAME};
    }
}

bool actual_fits(FormalSpec wanted, Kind kind, Type type)
{
    if (kind == KIND_UNSPECIFIED || type == TYPE_ERROR)
        return true;
    switch (wanted.kind) {
    case KIND_UNSPECIFIED: return true;
    case KIND_SIMPLE:
        return (kind == KIND_SIMPLE || kind == KIND_PROCEDURE) &&
               (type == TYPE_ANY || type_converts(type, wanted.type == TYPE_ANY ? TYPE_REAL : wanted.type));
    case KIND_ARRAY:
        return kind == KIND_ARRAY && (type == wanted.type || wanted.type == TYPE_ANY ||
                                      (mode_copies(wanted.mode) && type_converts(type, wanted.type)));
    case KIND_PROCEDURE:
        return kind == KIND_PROCEDURE && (wanted.type == TYPE_NONE || type_converts(type, wanted.type));
    case KIND_LABEL: return kind == KIND_LABEL || (kind == KIND_SIMPLE && type == TYPE_ANY);
    case KIND_SWITCH:
    case KIND_STRING: return kind == wanted.kind;
    }
    return false;
}

const char *misfit_reason(FormalSpec wanted, Kind kind, Type type)
{
    if (wanted.kind == KIND_ARRAY && kind == KIND_ARRAY && type_converts(type, wanted.type))
        return "; only an array that is copied can change its type";
    return "";
}
