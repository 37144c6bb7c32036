#include "lang/c/library/streams.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lang/streams.h"
#include "platform/platform.h"

enum { ERROR_CHANNEL = -1, NO_CHANNEL = -2 };

/* By their handles. */
struct CStreams {
    CStream all[STREAM_ERROR + CHANNEL_COUNT];
};

static Channels *channels_of(const PrimitiveCall *call)
{
    return &call->origin->machine->channels;
}

static CStream *all_streams(const PrimitiveCall *call)
{
    CLibraryState *state = c_state(call);

    if (!state->streams) {
        state->streams = NEW(&state->arena, struct CStreams);
        state->streams->all[STREAM_INPUT] = (CStream){CHANNEL_INPUT, .may_read = true, .is_at_start = true};
        state->streams->all[STREAM_OUTPUT] = (CStream){CHANNEL_OUTPUT, .may_write = true};
        state->streams->all[STREAM_ERROR] = (CStream){ERROR_CHANNEL, .may_write = true};
    }
    return state->streams->all;
}

static bool is_open(const CStream *stream)
{
    return stream->may_read || stream->may_write;
}

CStream *c_stream(const PrimitiveCall *call, BytePointer handle)
{
    uint64_t number = pointer_bits(handle);

    if (number >= STREAM_ERROR + CHANNEL_COUNT || !is_open(&all_streams(call)[number]))
        fault(call->origin, call->sp,
              number ? _("this stream is not open")
                     : _("this stream is NULL; fopen gives that if it cannot open the file"));
    return &all_streams(call)[number];
}

/* NULL for the input and the output of the host. */
static Channel *file_of(const PrimitiveCall *call, const CStream *stream)
{
    Channel *channel = stream->channel > CHANNEL_OUTPUT ? &channels_of(call)->open[stream->channel] : NULL;

    return channel && channel->file ? channel : NULL;
}

/* Opening and closing */

static void check_access(const PrimitiveCall *call, const char *name)
{
    if (channels_of(call)->access == FILES_REFUSED)
        fault(call->origin, call->sp, "'%s' is a file, and files are not allowed in this run",
              arena_excerpt(call->origin->machine->diags->arena, string_of(name), 100));
}

/* In a comparison of runs no real file changes. A scratch file stands in for it, and stays on its channel.
 * This gives that channel or, without a name, a free one. */
static int64_t find_channel(const Channels *channels, const char *name)
{
    for (int64_t number = CHANNEL_COUNT - 1; number > CHANNEL_OUTPUT; number--) {
        const Channel *channel = &channels->open[number];

        if (name ? channel->is_scratch && channel->name && strcmp(channel->name, name) == 0
                 : !channel_is_open(channel))
            return number;
    }
    return NO_CHANNEL;
}

static void copy_into_stand_in(const PrimitiveCall *call, const char *name, int64_t number)
{
    FILE *file = channels_of(call)->access == FILES_SCRATCH ? platform_open_file(name, "r") : NULL;
    bool is_written = true;
    char bytes[BUFSIZ];

    if (!file)
        return;
    for (size_t count; is_written && (count = fread(bytes, 1, sizeof bytes, file));)
        is_written = channel_write(channels_of(call), number, bytes, count);
    fclose(file);
    if (!is_written)
        fault_channel(call->origin, call->sp);
}

/* `mode` has a letter, and perhaps a plus sign. This sets errno if it fails. */
static int64_t open_channel(const PrimitiveCall *call, const char *name, const char *mode)
{
    Channels *channels = channels_of(call);
    int64_t number = name ? find_channel(channels, name) : NO_CHANNEL;
    bool is_scratch = !name || (channels->access != FILES_ALLOWED && strcmp(mode, "r") != 0);

    if (number != NO_CHANNEL && mode[0] != 'w')
        return number;
    if (number != NO_CHANNEL)
        channel_close(channels, number);
    number = find_channel(channels, NULL);
    errno = number == NO_CHANNEL ? EMFILE : ENOENT;
    if (number == NO_CHANNEL || (!is_scratch && channels->access == FILES_WITHHELD))
        return NO_CHANNEL;

    FILE *file = is_scratch ? platform_open_scratch_file() : platform_open_file(name, mode);
    if (!file)
        return NO_CHANNEL;
    channels->open[number] =
        (Channel){file, strdup(name ? name : "tmpfile"), .is_writing = mode[0] != 'r' || is_scratch,
                  .is_scratch = name && is_scratch};
    if (name && is_scratch && mode[0] != 'w')
        copy_into_stand_in(call, name, number);
    return number;
}

BytePointer c_open(const PrimitiveCall *call, BytePointer handle, const char *name, const char *mode)
{
    CStream *all = all_streams(call);
    bool is_both = strchr(mode, '+');

    check_access(call, name ? name : "tmpfile");
    if (!mode[0] || !strchr("rwa", mode[0]))
        fault(call->origin, call->sp, "the mode of a file starts with 'r', 'w' or 'a'");
    handle = (BytePointer)pointer_bits(handle);
    if (handle)
        c_close(call, c_stream(call, handle));
    for (BytePointer free = STREAM_ERROR + 1; !handle && free < STREAM_ERROR + CHANNEL_COUNT; free++)
        handle = is_open(&all[free]) ? 0 : free;
    errno = EMFILE;

    int64_t channel =
        handle ? open_channel(call, name, (char[]){mode[0], is_both ? '+' : '\0', '\0'}) : NO_CHANNEL;
    if (channel == NO_CHANNEL) {
        c_state(call)->error = errno;
        return 0;
    }
    all[handle] = (CStream){channel,
                            .may_read = is_both || mode[0] == 'r',
                            .may_write = is_both || mode[0] != 'r',
                            .is_binary = strchr(mode, 'b'),
                            .appends = mode[0] == 'a',
                            .is_at_start = true};
    if (channels_of(call)->open[channel].is_scratch)
        c_seek(call, &all[handle], 0, SEEK_SET);
    return handle;
}

void c_close(const PrimitiveCall *call, CStream *stream)
{
    const Channel *channel = file_of(call, stream);

    stream->may_read = stream->may_write = false;
    if (channel && !channel->is_scratch && !channel_close(channels_of(call), stream->channel))
        fault_channel(call->origin, call->sp);
}

bool c_rename(const PrimitiveCall *call, const char *name, const char *new_name)
{
    Channels *channels = channels_of(call);

    check_access(call, name);
    if (channels->access == FILES_ALLOWED) {
        bool is_done = (new_name ? rename(name, new_name) : remove(name)) == 0;

        c_state(call)->error = errno;
        return is_done;
    }

    int64_t number = find_channel(channels, name),
            replaced = new_name ? find_channel(channels, new_name) : NO_CHANNEL;
    if (number == NO_CHANNEL || number == replaced)
        return true;
    channel_close(channels, new_name ? replaced : number);
    if (new_name) {
        free(channels->open[number].name);
        channels->open[number].name = strdup(new_name);
    }
    return true;
}

/* Reading and writing */

/* A channel goes one way at a time. Returns false if the stream may not go this way. */
static bool turn(const PrimitiveCall *call, CStream *stream, bool to_writing)
{
    Channel *channel = file_of(call, stream);
    bool may =
        (to_writing ? stream->may_write : stream->may_read) && (channel || stream->channel <= CHANNEL_OUTPUT);

    stream->has_error |= !may;
    if (!may || !channel)
        return may;
    if (to_writing && stream->appends && channel->is_scratch)
        c_seek(call, stream, 0, SEEK_END);
    else if (channel->is_writing != to_writing)
        c_seek(call, stream, 0, SEEK_CUR);
    channel->is_writing = to_writing;
    return true;
}

int c_read_exactly(const PrimitiveCall *call, CStream *stream)
{
    if (stream->ahead_count)
        return stream->ahead[--stream->ahead_count];
    if (stream->is_at_end || !turn(call, stream, false))
        return EOF;

    int byte = stream_get(call->origin, call->sp, stream->channel);
    stream->is_at_start = false;
    stream->is_at_end = byte == EOF;
    return byte;
}

/* Takes these bytes if they come next. */
static bool skip(const PrimitiveCall *call, CStream *stream, const char *bytes)
{
    int byte = *bytes ? c_read_exactly(call, stream) : EOF;

    if (!*bytes || (byte == (uint8_t)*bytes && skip(call, stream, bytes + 1)))
        return true;
    c_push_back(stream, byte);
    return false;
}

int c_read(const PrimitiveCall *call, CStream *stream)
{
    if (stream->is_at_start && !stream->is_binary)
        skip(call, stream, "\xEF\xBB\xBF");

    int byte = c_read_exactly(call, stream);
    return byte == '\r' && !stream->is_binary && skip(call, stream, "\n") ? '\n' : byte;
}

int c_peek(const PrimitiveCall *call, CStream *stream)
{
    int byte = c_read(call, stream);

    c_push_back(stream, byte);
    return byte;
}

bool c_push_back(CStream *stream, int byte)
{
    if (byte == EOF || stream->ahead_count == sizeof stream->ahead)
        return false;
    stream->ahead[stream->ahead_count++] = (uint8_t)byte;
    stream->is_at_end = false;
    return true;
}

bool c_write(const PrimitiveCall *call, CStream *stream, String bytes)
{
    if (!turn(call, stream, true))
        return false;
    if (stream->channel == ERROR_CHANNEL)
        stream_put_error(call->origin, call->sp, bytes);
    else if (bytes.length)
        stream_put(call->origin, call->sp, stream->channel, bytes);
    return true;
}

int64_t c_position(const PrimitiveCall *call, const CStream *stream)
{
    const Channel *channel = file_of(call, stream);

    return channel ? channel_position(channel) - (int64_t)stream->ahead_count : -1;
}

int c_seek(const PrimitiveCall *call, CStream *stream, int64_t offset, int whence)
{
    const Channel *channel = file_of(call, stream);

    if (!channel || offset > DATA_SIZE_LIMIT || offset < -DATA_SIZE_LIMIT ||
        fseek(channel->file, (long)offset - (whence == SEEK_CUR ? (long)stream->ahead_count : 0), whence) !=
            0)
        return -1;
    stream->ahead_count = 0;
    stream->is_at_end = false;
    stream->is_at_start = channel_position(channel) == 0;
    return 0;
}
