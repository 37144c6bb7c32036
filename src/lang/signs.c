#include "lang/signs.h"

#include <string.h>
#include <strings.h>

static bool starts_line(String text, size_t offset)
{
    while (offset && (text.bytes[offset - 1] == ' ' || text.bytes[offset - 1] == '\t'))
        offset--;
    return offset == 0 || text.bytes[offset - 1] == '\n';
}

/* The first place of `wanted`, without a blank at its end. The span has no source if there is none. */
static Span find(const Source *source, String wanted, bool at_line_start)
{
    String text = source->text;
    size_t shown = wanted.length - (strchr(" \n", wanted.bytes[wanted.length - 1]) != NULL);

    for (size_t i = 0; i + wanted.length <= text.length; i++) {
        if (((text.bytes[i] ^ wanted.bytes[0]) & ~0x20) == 0 &&
            strncasecmp(text.bytes + i, wanted.bytes, wanted.length) == 0 &&
            (!at_line_start || starts_line(text, i)))
            return (Span){source, (uint32_t)i, (uint32_t)(i + shown)};
    }
    return (Span){0};
}

static bool has_any(const Source *source, const char *list)
{
    while (list && *list) {
        size_t length = strcspn(list, "|");

        if (find(source, (String){list, length}, false).source)
            return true;
        list += length + (list[length] == '|');
    }
    return false;
}

bool signs_find(const Sign *signs, const Source *source, Span *place)
{
    for (const Sign *sign = signs; sign && sign->text; sign++) {
        *place = find(source, string_of(sign->text), sign->position == AT_LINE_START);
        if (place->source && (!sign->with || has_any(source, sign->with)) && !has_any(source, sign->without))
            return true;
    }
    return false;
}
