#include "lang/streams.h"

#include <inttypes.h>
#include <string.h>

#include "machine/fault.h"

enum { CTRL_Z = 0x1A }; /* MS-DOS ended a file with it */

void stream_put(const EventOrigin *origin, Cell *sp, int64_t channel, String bytes)
{
    if (!channel_write(&origin->machine->channels, channel, bytes.bytes, bytes.length))
        fault_channel(origin, sp);
}

void stream_put_error(const EventOrigin *origin, Cell *sp, String bytes)
{
    if (!channel_write_error(&origin->machine->channels, bytes))
        fault_channel(origin, sp);
}

int stream_get(const EventOrigin *origin, Cell *sp, int64_t channel)
{
    int byte = channel_read(&origin->machine->channels, channel);

    if (byte == CHANNEL_FAILED)
        fault_channel(origin, sp);
    fault_if_interrupted(origin, sp);
    return byte;
}

_Noreturn void fault_end_of_input(const Call *call, int64_t channel)
{
    fault(call_origin(call), call->sp, "'%s' found the end of the input on channel %" PRId64,
          call->builtin->name, channel);
}

static bool drop_suffix(DataItem *item, const char *suffix)
{
    size_t length = strlen(suffix);

    if (item->length < length || memcmp(item->bytes + item->length - length, suffix, length) != 0)
        return false;
    item->length -= length;
    return true;
}

bool item_takes(DataItem *item, int byte)
{
    /* The byte-order mark, the no-break space and the ideographic space. */
    static const char *const blanks[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE3\x80\x80"};
    bool separates = byte == EOF || byte == ' ' || byte == CTRL_Z || (byte >= '\t' && byte <= '\r');

    if (!separates)
        item->bytes[item->length++] = (char)byte;
    for (size_t i = 0; byte >= 0x80 && i < COUNT_OF(blanks); i++)
        separates = separates || drop_suffix(item, blanks[i]);
    item->bytes[item->length] = '\0';
    return byte == EOF || (separates && item->length) || item->length == LONGEST_ITEM;
}

_Noreturn void fault_item(const Call *call, const DataItem *item, ItemProblem problem)
{
    const EventOrigin *origin = call_origin(call);
    const char *name = call->builtin->name,
               *shown = arena_excerpt(origin->machine->diags->arena, (String){item->bytes, item->length}, 40);

    if (memchr(item->bytes, ',', item->length))
        fault(origin, call->sp,
              "'%s' read '%s', which has a comma; numbers are separated by blanks, and a fraction follows a "
              "point",
              name, shown);
    if (memchr(item->bytes, '\0', item->length))
        fault(origin, call->sp, "'%s' read '%s', which has NUL bytes, as UTF-16 does; data must be UTF-8",
              name, shown);
    fault(origin, call->sp,
          problem == ITEM_TOO_LONG     ? _("'%s' read '%s', which is too long for a number")
          : problem == ITEM_NO_NUMBER  ? _("'%s' read '%s', which is not a number")
          : problem == ITEM_NO_INTEGER ? _("'%s' read '%s', which is not an integer")
                                       : _("'%s' read '%s', which is too large"),
          name, shown);
}

DataItem stream_read_item(const Call *call, int64_t channel)
{
    DataItem item = {0};

    while (!item_takes(&item, stream_get(call_origin(call), call->sp, channel)))
        continue;
    if (!item.length)
        fault_end_of_input(call, channel);
    if (item.length == LONGEST_ITEM)
        fault_item(call, &item, ITEM_TOO_LONG);
    return item;
}
