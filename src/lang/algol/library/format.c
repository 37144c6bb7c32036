#include "lang/algol/library/format.h"

#include <ctype.h>
#include <string.h>

#include "lang/algol/library/io.h"
#include "lang/algol/syntax/cursor.h"
#include "machine/array.h"

enum { MOST_REPEATS = 1000000 };

/* One symbol of a format, with the count before it. `letter` is in upper case. It is E for every ten,
 * a quote for an inner string, and 0 at the end. */
typedef struct {
    char letter;
    int64_t count;
    bool has_count;
    String text; /* of a ten or an inner string */
    size_t start, end;
} FormatSymbol;

/* The fault points at the symbol in the program, if the format stands there exactly as it is. */
static _Noreturn void fault_format(const Call *call, const FormatRun *run, size_t offset, const char *message)
{
    const EventOrigin *origin = call_origin(call);
    Diag *diag = fault_message(origin, "%s", _(message));
    String written = span_text(run->place), format = run->format;

    for (size_t i = 0; i + format.length < written.length && i < sizeof "\"(\""; i++) {
        if (diag && memcmp(written.bytes + i, format.bytes, format.length) == 0) {
            uint32_t start = run->place.start + (uint32_t)(i + offset);

            diag->span = (Span){run->place.source, start, start + 1};
            fault_throw(origin, call->sp, diag, OUTCOME_FAULT);
        }
    }
    diag_note(diag, run->place, "the mistake is in this format, at '%s'",
              call_excerpt(call, (String){format.bytes + offset, format.length - offset}));
    fault_throw(origin, call->sp, diag, OUTCOME_FAULT);
}

/* A quote is the ten if it stands between a digit column and the columns of an exponent. */
static bool take_ten(Cursor *cursor, char previous)
{
    static const char *const tens[] = {"⏨", "₁₀", "#", "@", "E", "e"};
    Cursor ahead = *cursor;

    for (size_t i = 0; i < COUNT_OF(tens); i++) {
        if (cursor_take_bytes(cursor, tens[i]))
            return true;
    }
    if (!cursor_take_bytes(&ahead, "\"") && !cursor_take_bytes(&ahead, "'"))
        return false;

    Cursor after = ahead;
    cursor_skip_blanks(&after);

    int32_t next = cursor_peek(after);
    if (!previous || !strchr("DZ.", previous) || next <= 0 || next > 'z' || !strchr("+-DZdz0123456789", next))
        return false;
    *cursor = ahead;
    return true;
}

static bool take_inner_string(const Call *call, const FormatRun *run, Cursor *cursor, String *text)
{
    static const char *const quotes[][2] = {{"\"(\"", "\")\""}, {"'('", "')'"}, {"‘", "’"}, {"`", "'"},
                                            {"'", "'"},         {"\"", "\""},   {"“", "”"}};
    size_t opening = cursor->offset;

    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (!cursor_take_bytes(cursor, quotes[i][0]))
            continue;
        *text = (String){cursor->text.bytes + cursor->offset, 0};
        for (size_t depth = 1, start = cursor->offset; depth > 0;) {
            text->length = cursor->offset - start;
            if (cursor_take_bytes(cursor, quotes[i][1]))
                depth--;
            else if (cursor_take_bytes(cursor, quotes[i][0]))
                depth++;
            else if (cursor->offset++ == cursor->text.length)
                fault_format(call, run, opening, "this string in the format has no closing quote");
        }
        return true;
    }
    return false;
}

/* Reads the symbol that follows `previous`. */
static FormatSymbol next_symbol(const Call *call, const FormatRun *run, FormatSymbol previous)
{
    Cursor cursor = {run->format, previous.end};
    FormatSymbol symbol = {0};

    for (cursor_skip_blanks(&cursor); is_digit(cursor_peek(cursor)); cursor_skip_blanks(&cursor)) {
        symbol.count = 10 * symbol.count + cursor_next(&cursor) - '0';
        symbol.has_count = true;
        if (symbol.count > MOST_REPEATS)
            fault_format(call, run, cursor.offset - 1, "a count in a format must be at most 1000000");
    }
    symbol.count = symbol.has_count ? symbol.count : 1;
    symbol.start = cursor.offset;
    if (take_ten(&cursor, previous.letter)) {
        symbol.letter = 'E';
        symbol.text = (String){run->format.bytes + symbol.start, cursor.offset - symbol.start};
    } else if (take_inner_string(call, run, &cursor, &symbol.text)) {
        symbol.letter = '\'';
    } else if (cursor_peek(cursor) != END_OF_TEXT) {
        int32_t character = cursor_next(&cursor);

        if (character <= 0 || character > 'z' || !strchr("BDZ.+-NSFP/*(),", toupper(character)))
            fault_format(call, run, symbol.start, "this character has no meaning in a format");
        symbol.letter = (char)toupper(character);
    }
    if (symbol.has_count && (!symbol.letter || !strchr("BDZS/*('", symbol.letter)))
        fault_format(call, run, symbol.start, "a count in a format must stand before B, D, Z, S, /, * or (");
    symbol.end = cursor.offset;
    return symbol;
}

static FormatSymbol symbol_at(const Call *call, const FormatRun *run, size_t offset)
{
    return next_symbol(call, run, (FormatSymbol){.end = offset});
}

/* An item is a run of symbols that prints at most one value. */
typedef struct {
    size_t end;
    char kind; /* D for a number; N, S, F or P; or 0 if it takes no value */
    Picture picture;
} FormatItem;

static char kind_of(char letter)
{
    return (char)(strchr("DZ.+-E", letter) ? 'D' : strchr("NSFP", letter) ? letter : 0);
}

static void add_column(const Call *call, const FormatRun *run, FormatSymbol symbol, Picture *picture)
{
    const char *ten = strchr(picture->columns, 'E'), *field = ten ? ten + 1 : picture->columns;
    const char *problem = NULL;

    if (symbol.letter == '.' && (ten || strchr(field, '.')))
        problem = N_("a number in a format has at most one point, and it stands before the ten");
    else if (symbol.letter == 'E' && (ten || !strpbrk(field, "DZ")))
        problem = N_("a number in a format has at most one ten, and it stands after a D or a Z");
    else if ((symbol.letter == '+' || symbol.letter == '-') && strpbrk(field, "+-"))
        problem = N_("a number in a format has at most one sign; is a comma missing before this?");
    else if (!picture_add(picture, symbol.letter, symbol.count))
        problem = N_("this number in the format has too many digits");
    if (problem)
        fault_format(call, run, symbol.start, problem);
}

/* An item ends at a comma or a parenthesis, and also before a symbol that must belong to another value. */
static void read_item(const Call *call, const FormatRun *run, FormatItem *item)
{
    FormatSymbol symbol = {.end = run->offset};
    bool is_complete = false;

    *item = (FormatItem){.end = run->offset};
    while ((symbol = next_symbol(call, run, symbol)).letter && !strchr("(),", symbol.letter)) {
        char kind = kind_of(symbol.letter);

        if (kind && item->kind && (is_complete || kind != item->kind))
            break;
        if (kind == 'D')
            add_column(call, run, symbol, &item->picture);
        item->kind = (char)(kind ? kind : item->kind);
        is_complete = is_complete || (item->kind && strchr("/*NFP", symbol.letter));
        item->end = symbol.end;
    }

    const char *ten = strchr(item->picture.columns, 'E');
    if (item->kind == 'D' && !strpbrk(ten ? ten : item->picture.columns, "DZ"))
        fault_format(call, run, item->end - 1, "a number or an exponent in a format needs a D or a Z");
}

/* What is printed: a number, a Boolean value, or a string. */
typedef struct {
    Value value;
    String string;
} Printed;

static void put_standard(const Call *call, int64_t channel, const Printed *printed)
{
    Picture picture =
        picture_of(printed->value.type == TYPE_INTEGER ? "+ZZZZZZZZZZZZZZZZZZZD" : "+D.DDDDDDDDDDDDDE+DDD");

    if (printed->value.type == TYPE_STRING) {
        put_string(call, channel, printed->string);
        return;
    }
    if (!type_is_arithmetic(printed->value.type) ||
        !put_picture(call, channel, &picture, printed->value, "\""))
        put_value(call, channel, printed->value);
    put_text(call, channel, "  ");
}

/* Prints one character of the string for each S, and blanks after its end. */
static void put_characters(const Call *call, int64_t channel, String *rest, int64_t count)
{
    size_t offset = 0;

    for (; count > 0 && offset < rest->length; count--)
        string_next(*rest, &offset);
    put_bytes(call, channel, rest->bytes, offset);
    put_blanks(call, channel, count);
    *rest = (String){rest->bytes + offset, rest->length - offset};
}

static void check_type(const Call *call, const FormatRun *run, char kind, Type type)
{
    size_t start = symbol_at(call, run, run->offset).start;

    if (kind == 'D' && !type_is_arithmetic(type))
        fault_format(call, run, start, "this item of the format needs a number");
    if (kind == 'S' && type != TYPE_STRING)
        fault_format(call, run, start, "this item of the format needs a string");
    if ((kind == 'F' || kind == 'P') && type != TYPE_BOOLEAN)
        fault_format(call, run, start, "this item of the format needs a Boolean value");
}

/* A number that does not fit is printed in the standard form, in place of its first column. */
static void put_item(const Call *call, FormatRun *run, FormatItem *item, Printed printed)
{
    int64_t channel = run->channel;
    const char *column = item->picture.columns;

    check_type(call, run, item->kind, printed.value.type);

    bool fits = item->kind == 'D' && picture_fill(&item->picture, printed.value);
    for (FormatSymbol symbol = {.end = run->offset}; symbol.end < item->end;) {
        symbol = next_symbol(call, run, symbol);
        run->writes += symbol.count && (symbol.letter != '\'' || symbol.text.length);
        switch (symbol.letter) {
        case 'B': put_blanks(call, channel, symbol.count); break;
        case '/': put_repeated(call, channel, string_of("\n"), symbol.count); break;
        case '*': put_repeated(call, channel, string_of("\f"), symbol.count); break;
        case '\'': put_repeated(call, channel, symbol.text, symbol.count); break;
        case 'N': put_standard(call, channel, &printed); break;
        case 'S': put_characters(call, channel, &printed.string, symbol.count); break;
        case 'F': put_text(call, channel, printed.value.cell.integer ? "TRUE" : "FALSE"); break;
        case 'P': put_text(call, channel, printed.value.cell.integer ? "1" : "0"); break;
        default:
            if (fits)
                put_string(call, channel,
                           symbol.letter == 'E' ? symbol.text : (String){column, (size_t)symbol.count});
            else if (column == item->picture.columns && symbol.count)
                put_standard(call, channel, &printed);
            column += symbol.count;
        }
    }
    run->offset = item->end;
}

/* Moves past the ")" that closes a group whose count is 0. */
static void skip_group(const Call *call, FormatRun *run, FormatSymbol symbol)
{
    for (size_t depth = 1; depth > 0; run->offset = symbol.end) {
        symbol = next_symbol(call, run, symbol);
        depth += symbol.letter == '(';
        depth -= symbol.letter == ')';
    }
}

/* A group without a count repeats while it takes values. A group that does nothing is not repeated. */
static void close_group(FormatRun *run)
{
    FormatGroup *group = &run->groups[run->depth - 1];
    bool took_value = run->values > group->values;

    if (group->remaining < 0 ? took_value
                             : group->remaining > 0 && (took_value || run->writes > group->writes))
        *group = (FormatGroup){run->offset = group->start, group->remaining - 1, run->values, run->writes};
    else
        run->depth--;
}

/* Prints everything before the next item that needs a value. Returns false at the end of the format. */
static bool advance(const Call *call, FormatRun *run, FormatItem *item)
{
    for (FormatSymbol symbol; (symbol = symbol_at(call, run, run->offset)).letter;) {
        call_poll(call);
        if (!strchr("(),", symbol.letter)) {
            read_item(call, run, item);
            if (item->kind)
                return true;
            put_item(call, run, item, (Printed){0});
            continue;
        }
        run->offset = symbol.end;
        if (symbol.letter == '(' && symbol.count == 0)
            skip_group(call, run, symbol);
        else if (symbol.letter == '(')
            run->groups[run->depth++] =
                (FormatGroup){symbol.end, symbol.has_count ? symbol.count - 1 : -1, run->values, run->writes};
        else if (symbol.letter == ')')
            close_group(run);
    }
    return false;
}

/* Reads the whole format once, so that a mistake in it is found before anything is printed. */
static void check_format(const Call *call, FormatRun run)
{
    FormatItem item;

    for (FormatSymbol symbol; (symbol = symbol_at(call, &run, run.offset)).letter;) {
        if (symbol.letter == '(' && run.depth == GROUP_LIMIT)
            fault_format(call, &run, symbol.start, "the groups of a format may be nested at most 16 deep");
        if (symbol.letter == ')' && run.depth == 0)
            fault_format(call, &run, symbol.start, "this ')' in the format has no '('");
        if (symbol.letter == '(')
            run.groups[run.depth++].start = symbol.start;
        run.depth -= symbol.letter == ')';
        item.end = symbol.end;
        if (!strchr("(),", symbol.letter))
            read_item(call, &run, &item);
        run.offset = item.end;
    }
    if (run.depth)
        fault_format(call, &run, run.groups[run.depth - 1].start, "this '(' in the format has no ')'");
}

void format_start(Call *call, FormatRun *run)
{
    *run = (FormatRun){.channel = run->channel, .place = peek_actual(call)->point->span};
    run->format = take_string(call);
    check_format(call, *run);
}

static void print(const Call *call, FormatRun *run, Printed printed)
{
    FormatItem item;

    if (advance(call, run, &item))
        put_item(call, run, &item, printed);
    else
        put_standard(call, run->channel, &printed);
    run->values++;
}

void format_print_next(Call *call, FormatRun *run)
{
    Kind kind = peek_actual(call)->kind;

    if (kind == KIND_STRING) {
        print(call, run, (Printed){{.type = TYPE_STRING}, take_string(call)});
    } else if (kind == KIND_ARRAY) {
        Type type;
        const Cell *dope = take_array(call, &type);

        for (size_t i = 0; i < dope_size(dope); i++)
            print(call, run, (Printed){.value = element_value(call, dope, type, i)});
    } else {
        print(call, run, (Printed){.value = take_value(call, TYPE_ANY)});
    }
}

void format_finish(const Call *call, FormatRun *run)
{
    FormatItem item;

    advance(call, run, &item);
}
