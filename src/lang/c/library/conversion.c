#include "lang/c/library/conversion.h"

#include <string.h>

#include "base/number.h"
#include "lang/characters.h"

static bool take(const char **text, const char *start)
{
    bool is_there = strncmp(*text, start, strlen(start)) == 0;

    *text += is_there ? strlen(start) : 0;
    return is_there;
}

static int number(const char **text, int otherwise)
{
    int value = is_digit(**text) ? 0 : otherwise;

    for (; is_digit(**text); ++*text)
        value = value > FIELD_LIMIT ? value : 10 * value + (**text - '0');
    return value;
}

static const char *flags(Conversion *conversion, const char *text)
{
    for (; *text && strchr("-+ #0", *text); text++) {
        conversion->is_left |= *text == '-';
        conversion->has_plus |= *text == '+';
        conversion->has_blank |= *text == ' ';
        conversion->is_alternate |= *text == '#';
        conversion->has_zeros |= *text == '0';
    }
    return text;
}

/* conversion = "%" flags [width] ["." precision] [length] letter */
Conversion conversion_at(const char *text, bool is_reading)
{
    Conversion conversion = {.precision = NOT_GIVEN};
    const char *at = is_reading ? text + 1 : flags(&conversion, text + 1);

    conversion.is_skipped = is_reading && take(&at, "*");
    conversion.width = !is_reading && take(&at, "*") ? FROM_ACTUAL : number(&at, NOT_GIVEN);
    if (!is_reading && take(&at, "."))
        conversion.precision = take(&at, "*") ? FROM_ACTUAL : number(&at, 0);
    conversion.length = take(&at, "hh")                ? 'H'
                        : take(&at, "ll")              ? 'q'
                        : *at && strchr("hljztL", *at) ? *at++
                                                       : '\0';
    if (*at && strchr(is_reading ? "diouxXnaAeEfFgGcsp%[" : "diouxXnaAeEfFgGcsp%", *at))
        conversion.letter = *at;
    at += *at != '\0';
    if (conversion.letter == '[') {
        /* A bracket at the start belongs to the set. */
        const char *first = at + (*at == '^'), *end = *first ? strchr(first + 1, ']') : NULL;

        conversion.letter = end ? '[' : '\0';
        conversion.set = (String){at, end ? (size_t)(end - at) : 0};
        at = end ? end + 1 : at;
    }
    if (conversion.width > FIELD_LIMIT || conversion.precision > FIELD_LIMIT || conversion.length == 'L' ||
        (conversion.length && strchr("cs[", conversion.letter)))
        conversion.letter = '\0';
    conversion.text = (String){text, (size_t)(at - text)};
    return conversion;
}

ConversionClass conversion_class(Conversion conversion)
{
    if (!conversion.letter || conversion.letter == '%')
        return CONVERTS_NOTHING;
    if (strchr("diouxXnc", conversion.letter))
        return CONVERTS_INTEGER;
    return conversion.letter == 'p'          ? CONVERTS_POINTER
           : strchr("s[", conversion.letter) ? CONVERTS_STRING
                                             : CONVERTS_REAL;
}

int32_t conversion_size(Conversion conversion)
{
    switch (conversion.length) {
    case '\0': return 4;
    case 'H': return 1;
    case 'h': return 2;
    case 'q':
    case 'j': return 8;
    default: return 0;
    }
}

const char *conversion_problem(Arena *arena, Conversion conversion)
{
    const char *shown = arena_excerpt(arena, conversion.text, 20);
    char last = conversion.text.bytes[conversion.text.length - 1];

    if (conversion.width > FIELD_LIMIT || conversion.precision > FIELD_LIMIT)
        return arena_format(arena, _("'%s' is wider than %d, which is the limit"), shown, FIELD_LIMIT);
    if (conversion.length == 'L' || (conversion.length == 'l' && strchr("cs]", last)))
        return arena_format(arena, _("'%s' is refused: this interpreter does not have %s"), shown,
                            conversion.length == 'L' ? "long double" : _("wide characters"));
    return arena_format(arena, _("'%s' in the format is no conversion; write %%%% for a percent sign"),
                        shown);
}

FormatActuals format_actuals(PrimitiveCall *call, size_t index, bool is_list)
{
    Text *copy = &c_state(call)->format;
    String format = string_actual(call, index);

    text_truncate(copy, 0);
    text_add_bytes(copy, format.bytes, format.length);
    return (FormatActuals){
        call, text_chars(copy), index + 1, is_list, is_list ? pointer_actual(call, index + 1) : 0, 0};
}

Conversion next_conversion(FormatActuals *actuals, bool is_reading)
{
    Conversion conversion = conversion_at(actuals->format, is_reading);

    actuals->format += conversion.text.length;
    if (!conversion.letter)
        fault(actuals->call->origin, actuals->call->sp, "%s",
              conversion_problem(actuals->call->origin->machine->diags->arena, conversion));
    return conversion;
}

/* The mistakes that no real machine would forgive. An integer of another size is only a warning. */
static bool fits(const DataType *given, DataKind wanted, Conversion conversion)
{
    const DataType *target = given->kind == DATA_POINTER ? given->element : NULL;

    if (wanted != DATA_POINTER || conversion.letter == 'p')
        return !datatype_is_aggregate(given) && (given->kind == DATA_REAL) == (wanted == DATA_REAL);
    if (target && target->kind <= DATA_REAL && conversion_class(conversion) == CONVERTS_REAL)
        return target->kind == DATA_REAL && target->size == (conversion.length == 'l' ? 8 : 4);
    return given->kind == DATA_POINTER && !(target && target->kind == DATA_REAL);
}

/* An unchecked run finds the caller's own frame where more actuals would be. */
static Cell missing_actual(FormatActuals *actuals, const DataType *type)
{
    int32_t word = c_scalar_type(actuals->call, DATA_POINTER, 0)->size;
    uint64_t bits = bytes_above_sp(user_of(actuals->call), actuals->missing_bytes);

    actuals->missing_bytes += (uint64_t)(type->size > word ? type->size : word);
    bits = type->size == 4 ? (uint32_t)bits : bits;
    return (Cell){.integer = type->kind == DATA_POINTER ? pointer_plus(0, (int64_t)bits) : (int64_t)bits};
}

/* An unchecked run may come here at each call, so this takes no memory of an arena. */
static Numeral shown_conversion(Conversion conversion)
{
    Numeral shown;

    snprintf(shown.chars, sizeof shown.chars, "%.*s", (int)conversion.text.length, conversion.text.bytes);
    return shown;
}

static void report_misfit(PrimitiveCall *call, Conversion conversion, const DataType *given, DataKind kind)
{
    if (kind == DATA_POINTER && given->kind < DATA_POINTER && conversion.letter != 's')
        bytes_mistake(
            user_of(call),
            "'%s' needs the address of a variable, but gets a value of the type '%s'; is '&' missing?",
            shown_conversion(conversion).chars, datatype_name(given));
    else
        bytes_mistake(user_of(call), "'%s' does not fit its actual, which has the type '%s'",
                      shown_conversion(conversion).chars, datatype_name(given));
}

Cell next_format_actual(FormatActuals *actuals, Conversion conversion, DataKind kind, int32_t size)
{
    PrimitiveCall *call = actuals->call;

    if (actuals->is_list) {
        const DataType *given = bytes_actual_type(user_of(call), actuals->list);

        if (given && !fits(given, kind, conversion))
            report_misfit(call, conversion, given, kind);
        return bytes_take_actual(user_of(call), &actuals->list, c_scalar_type(call, kind, size));
    }

    size_t index = actuals->next++;
    const DataType *given = index < operand_count(call) ? operand_type(call, index) : NULL;
    if (given && fits(given, kind, conversion))
        return c_taken_as(call, call->operands[index], given, kind);
    if (!given) {
        bytes_mistake(user_of(call), "the call has no actual for '%s'", shown_conversion(conversion).chars);
        return missing_actual(actuals, c_scalar_type(call, kind, size));
    }
    report_misfit(call, conversion, given, kind);
    /* An unchecked run goes on with the bits that are there. */
    return c_taken_as(call, call->operands[index],
                      given->kind == DATA_POINTER && kind != DATA_REAL
                          ? given
                          : c_scalar_type(call, kind == DATA_REAL ? kind : DATA_INTEGER, 8),
                      kind);
}
