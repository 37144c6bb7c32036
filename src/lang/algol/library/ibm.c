/* The procedures of ALGOL F for IBM's OS/360. Its output is a page of lines that have a fixed length. */
#include <inttypes.h>
#include <string.h>

#include "lang/algol/library/tables.h"
#include "machine/array.h"

enum { LINE_LENGTH = 132, GAP = 2, INTEGER_WIDTH = 11, REAL_WIDTH = 13, MOST_COLUMNS = 32760 };

static Page *page_of(const Call *call, int64_t channel)
{
    if (channel < 0 || channel >= CHANNEL_COUNT)
        fault(call_origin(call), call->sp, "channel %" PRId64 " does not exist; channels are 0 to 15",
              channel);

    Page *page = &library_state(call)->pages[channel];
    if (!page->line_length)
        *page = (Page){.line_length = LINE_LENGTH, .gap = GAP};
    return page;
}

static void count_line(Page *page)
{
    page->column = 0;
    page->line = page->line + 1 == page->page_length ? 0 : page->line + 1;
}

/* Follows the position, and continues on the next line when a line is full. */
static void write_on_page(const Call *call, int64_t channel, String bytes)
{
    Page *page = page_of(call, channel);
    size_t written = 0;

    for (size_t offset = 0; offset < bytes.length;) {
        size_t start = offset;
        int32_t character = string_next(bytes, &offset);

        if (character == '\n') {
            count_line(page);
        } else if (character == '\f') {
            page->column = page->line = 0;
        } else if (page->column++ >= page->line_length) {
            stream_put(call_origin(call), call->sp, channel,
                       (String){bytes.bytes + written, start - written});
            stream_put(call_origin(call), call->sp, channel, string_of("\n"));
            written = start;
            count_line(page);
            page->column = 1;
        }
    }
    stream_put(call_origin(call), call->sp, channel, (String){bytes.bytes + written, bytes.length - written});
}

/* A value is never split over two lines. The gap after it stops at the end of the line. */
static void put_item(const Call *call, int64_t channel, Value value)
{
    const Page *page = page_of(call, channel);
    Picture real = picture_of("+D.DDDDDDE+DD"), huge_real = picture_of("+D.DDDDDE+DDD");
    int64_t width = value.type == TYPE_INTEGER ? INTEGER_WIDTH
                    : value.type == TYPE_REAL  ? REAL_WIDTH
                                               : (int64_t)strlen("'FALSE'");

    if (page->column && page->column + width > page->line_length)
        put_text(call, channel, "\n");
    if (value.type == TYPE_BOOLEAN)
        put_text(call, channel, value.cell.integer ? "'TRUE' " : "'FALSE'");
    else if (value.type == TYPE_INTEGER)
        put_format(call, channel, value.cell.integer ? "%+*" PRId64 : "%*" PRId64, INTEGER_WIDTH,
                   value.cell.integer);
    else if (!put_picture(call, channel, &real, value, "'") &&
             !put_picture(call, channel, &huge_real, value, "'"))
        put_value(call, channel, value);

    int64_t room = page->line_length - page->column;
    put_blanks(call, channel, page->gap < room ? page->gap : room);
}

static void write_value(Call *call, Type type)
{
    int64_t channel = take_channel(call, CHANNEL_OUTPUT);

    put_item(call, channel, take_value(call, type));
}

static void outinteger(Call *call)
{
    write_value(call, TYPE_INTEGER);
}

static void outreal(Call *call)
{
    write_value(call, TYPE_REAL);
}

static void outboolean(Call *call)
{
    write_value(call, TYPE_BOOLEAN);
}

static void outarray(Call *call)
{
    int64_t channel = take_integer(call);
    Type type;
    const Cell *dope = take_array(call, &type);

    for (size_t i = 0; i < dope_size(dope); i++)
        put_item(call, channel, element_value(call, dope, type, i));
}

static void inarray(Call *call)
{
    int64_t channel = take_integer(call);
    Type type;
    const Cell *dope = take_array(call, &type);

    for (size_t i = 0; i < dope_size(dope); i++)
        call_assign_element(call, dope, i,
                            type == TYPE_BOOLEAN ? get_boolean(call, channel)
                                                 : get_number(call, channel, type));
}

static void inboolean(Call *call)
{
    Value value = get_boolean(call, take_integer(call));

    call_assign(call, take_actual(call), value);
}

/* Place 0 is a blank. */
static void outsymbol(Call *call)
{
    int64_t channel = take_integer(call);
    String string = take_string(call);
    int64_t place = take_integer(call);

    if (place == 0)
        put_text(call, channel, " ");
    else
        put_character(call, channel, string, place);
}

/* Reading a number takes the line end after it, so that line end counts as the first. */
static void skip_lines(const Call *call, int64_t channel, int64_t count)
{
    if (!channel_is_input(call_channels(call), channel)) {
        put_repeated(call, channel, string_of("\n"), count);
        return;
    }
    count -= library_state(call)->inputs[channel].last_byte == '\n';
    for (int byte; count > 0 && (byte = get_byte(call, channel)) != EOF;)
        count -= byte == '\n';
    library_state(call)->inputs[channel].last_byte = 0;
}

/* The functions of SYSACT that give a result. */
static int64_t get_setting(const Page *page, int64_t function)
{
    switch (function) {
    case 1: return page->column + 1;
    case 3: return page->line + 1;
    case 5: return page->line_length;
    case 7: return page->page_length;
    case 9: return page->gap;
    default: return 1; /* 11: a channel is always open */
    }
}

/* The functions of SYSACT that take a quantity. */
static void change_setting(const Call *call, int64_t channel, int64_t function, int64_t quantity)
{
    Page *page = page_of(call, channel);

    if (quantity < (function == 12 ? 0 : 1) || quantity > MOST_COLUMNS)
        fault(call_origin(call), call->sp,
              "function %" PRId64 " of 'SYSACT' cannot take the quantity %" PRId64, function, quantity);
    switch (function) {
    case 2:
        skip_lines(call, channel, quantity <= page->column);
        put_blanks(call, channel, quantity - 1 - page->column);
        break;
    case 4:
        if (quantity - 1 < page->line + (page->column > 0))
            put_text(call, channel, page->column ? "\n\f" : "\f");
        skip_lines(call, channel, quantity - 1 - page->line);
        break;
    case 6: page->line_length = quantity; break;
    case 8: page->page_length = quantity; break;
    case 10: page->gap = quantity; break;
    case 12: skip_lines(call, channel, quantity == 0 && page->column > 0); break;
    case 14: skip_lines(call, channel, quantity); break;
    default: /* 15 */
        put_text(call, channel, page->column ? "\n\f" : "\f");
        skip_lines(call, channel, quantity - 1);
    }
}

static void sysact(Call *call)
{
    int64_t channel = take_integer(call), function = take_integer(call);

    if (function < 1 || function > 15 || function == 13)
        fault(call_origin(call), call->sp, "'SYSACT' has the functions 1 to 12, 14 and 15, but not %" PRId64,
              function);
    if (function % 2 && function != 15)
        call_assign(call, take_actual(call), integer_value(get_setting(page_of(call, channel), function)));
    else
        change_setting(call, channel, function, take_integer(call));
}

static const Builtin procedures[] = {
    PROCEDURE("SYSACT", "Civ", sysact,
              "(channel, f, q): controls the page; f = 6 sets the line length and f = 14 skips q lines"),
    PROCEDURE("OUTINTEGER", "ci", outinteger, "(channel, n): writes n in 11 columns, and two blanks"),
    PROCEDURE("OUTREAL", "cr", outreal, "(channel, x): writes x in 13 columns, and two blanks"),
    PROCEDURE("OUTBOOLEAN", "Cb", outboolean, "(channel, b): writes 'TRUE' or 'FALSE', and two blanks"),
    PROCEDURE("OUTARRAY", "Ca", outarray, "(channel, array): writes all the elements"),
    PROCEDURE("OUTTARRAY", "Ca", outarray, "(channel, array): writes all the elements of an integer array"),
    PROCEDURE("OUTBARRAY", "Ca", outarray, "(channel, array): writes all the elements of a Boolean array"),
    PROCEDURE("INARRAY", "Ca", inarray, "(channel, array): reads all the elements"),
    PROCEDURE("INTARRAY", "Ca", inarray, "(channel, array): reads all the elements of an integer array"),
    PROCEDURE("INBARRAY", "Ca", inarray, "(channel, array): reads all the elements of a Boolean array"),
    PROCEDURE("INBOOLEAN", "Cb", inboolean, "(channel, v): reads true or false into v"),
    PROCEDURE("OUTSYMBOL", "Csi", outsymbol, "(channel, string, n): writes byte n, counting from 1"),
    PROCEDURE("INSYMBOL", "Csv", run_inchar,
              "(channel, string, v): reads a byte; v becomes its place in the string, or 0"),
    {0},
};

const DialectRules ibm_dialect = {
    .styles = STYLE(QUOTED),
    .procedures = procedures,
    .write = write_on_page,
    .ten = "'",
    .separators = ",",
};
