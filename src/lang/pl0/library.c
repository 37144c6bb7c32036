#include "lang/pl0/library.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "lang/streams.h"

static void read_integer(Call *call)
{
    DataItem item = stream_read_item(call, CHANNEL_INPUT);
    char *end;

    errno = 0;
    call->result.integer = strtoll(item.bytes, &end, 10);
    if (end != item.bytes + item.length || errno == ERANGE)
        fault_item(call, &item, end == item.bytes + item.length ? ITEM_TOO_LARGE : ITEM_NO_INTEGER);
}

static void write_line(Call *call)
{
    Value value = take_value(call, TYPE_ANY);
    char line[32];

    if (value.type == TYPE_BOOLEAN)
        snprintf(line, sizeof line, "%s\n", value.cell.integer ? "true" : "false");
    else
        snprintf(line, sizeof line, "%" PRId64 "\n", value.cell.integer);
    stream_put(call_origin(call), call->sp, CHANNEL_OUTPUT, string_of(line));
}

const Builtin pl0_read = {.name = "read", .result = TYPE_INTEGER, .parameters = "", .run = read_integer};
const Builtin pl0_write = {.name = "write", .parameters = "*", .run = write_line};
const Builtin pl0_show = {.name = "write", .parameters = "*", .run = write_line, .shows_entry = true};
