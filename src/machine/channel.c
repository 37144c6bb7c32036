#include "machine/channel.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "platform/platform.h"

typedef struct {
    char variable[32];
} FileName;

static const char *file_name(FileName *name, const Channels *channels, int64_t number)
{
    if (channels->open[number].name)
        return channels->open[number].name;
    snprintf(name->variable, sizeof name->variable, "FILE_%" PRId64, number);

    const char *chosen = getenv(name->variable);
    return chosen ? chosen : name->variable;
}

static bool refuse(Channels *channels, const char *format, ...) PRINTF_LIKE(2, 3);

static bool refuse(Channels *channels, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(channels->problem, sizeof channels->problem, format, arguments);
    va_end(arguments);
    return false;
}

static bool fail(Channels *channels, int64_t number, bool for_writing, int error)
{
    char reason[128] = "";
    FileName name;

    strerror_r(error, reason, sizeof reason);
    return refuse(channels,
                  for_writing ? _("cannot write %.300s (channel %" PRId64 "): %s")
                              : _("cannot read %.300s (channel %" PRId64 "): %s"),
                  number == CHANNEL_OUTPUT ? _("the output") : file_name(&name, channels, number), number,
                  _(reason));
}

static bool flush(Channels *channels, int64_t number)
{
    Channel *channel = &channels->open[number];

    if (!channel->file || !channel->is_writing || fflush(channel->file) == 0)
        return true;
    return fail(channels, number, true, errno);
}

static void forget(Channel *channel)
{
    if (channel->file)
        fclose(channel->file);
    free(channel->name);
    *channel = (Channel){0};
}

static bool may_read(Channels *channels, const char *name)
{
    if (channels->access != FILES_WITHHELD || channels->permission.allows(channels->permission.context, name))
        return true;
    channels->has_withheld = true;
    return refuse(channels, _("this session was saved without what it read from %.300s"), name);
}

/* Gives the channel its file. It returns false and sets errno if the system refuses. */
static bool attach(const Channels *channels, Channel *channel, const char *name)
{
    const char *mode = !channel->is_writing ? "r" : channel->is_suspended ? "a" : "w";
    bool is_scratch = channel->is_writing && channels->access != FILES_ALLOWED;

    channel->file = is_scratch ? platform_open_scratch_file() : platform_open_file(name, mode);
    if (!channel->file)
        return false;
    /* A pipe has no position, and simply goes on. */
    if (channel->is_suspended && !channel->is_writing)
        (void)fseek(channel->file, channel->position, SEEK_SET);
    channel->is_scratch = is_scratch;
    channel->is_suspended = false;
    return true;
}

static bool open_file(Channels *channels, int64_t number, bool for_writing)
{
    if (number < 0 || number >= CHANNEL_COUNT)
        return refuse(channels, _("channel %" PRId64 " does not exist; channels are 0 to 15"), number);
    if (number <= CHANNEL_OUTPUT)
        return refuse(channels,
                      for_writing ? _("channel %" PRId64 " is the input, and cannot be written")
                                  : _("channel %" PRId64 " is the output, and cannot be read"),
                      number);
    if (channels->access == FILES_REFUSED)
        return refuse(channels, _("channel %" PRId64 " is a file, and files are not allowed in this run"),
                      number);

    Channel *channel = &channels->open[number];
    FileName name;
    if (channel->file && channel->is_writing == for_writing)
        return true;
    if (!flush(channels, number))
        return false;
    if (channel->is_scratch && !for_writing) {
        channel->is_writing = false;
        return fseek(channel->file, 0, SEEK_SET) == 0 || fail(channels, number, false, errno);
    }
    if (!channel->is_suspended || channel->is_writing != for_writing)
        forget(channel);
    if (!for_writing && !may_read(channels, file_name(&name, channels, number)))
        return false;
    channel->is_writing = for_writing;
    return attach(channels, channel, file_name(&name, channels, number)) ||
           fail(channels, number, for_writing, errno);
}

static int read_from_host(Channels *channels)
{
    atomic_store_explicit(&channels->is_in_host_read, true, memory_order_relaxed);

    int byte = channels->host.read ? channels->host.read(channels->host.context) : EOF;
    atomic_store_explicit(&channels->is_in_host_read, false, memory_order_relaxed);
    return byte;
}

static int read_byte(Channels *channels, int64_t number)
{
    if (number == CHANNEL_INPUT && channels->data.length) {
        channels->data.length--;
        return (uint8_t)*channels->data.bytes++;
    }
    if (number == CHANNEL_INPUT)
        return read_from_host(channels);
    if (!open_file(channels, number, false))
        return CHANNEL_FAILED;

    FILE *file = channels->open[number].file;
    int byte = getc(file);
    if (byte != EOF || !ferror(file))
        return byte;
    fail(channels, number, false, errno);
    clearerr(file);
    return CHANNEL_FAILED;
}

int channel_read(Channels *channels, int64_t number)
{
    int byte = read_byte(channels, number);

    if (byte == CHANNEL_FAILED || !channels->open[number].skips_line_feed)
        return byte;
    channels->open[number].skips_line_feed = false;
    return byte == '\n' ? read_byte(channels, number) : byte;
}

static bool write_bytes(Channels *channels, int64_t number, const char *bytes, size_t length)
{
    if (number == CHANNEL_OUTPUT) {
        if (channels->listener.printed && length)
            channels->listener.printed(channels->listener.context, (String){bytes, length});

        int error =
            channels->host.write && length ? channels->host.write(channels->host.context, bytes, length) : 0;

        if (length)
            channels->is_mid_line = bytes[length - 1] != '\n';
        return !error || fail(channels, number, true, error);
    }
    if (!open_file(channels, number, true))
        return false;
    if (channels->host.file_written)
        channels->host.file_written(channels->host.context, (int)number, bytes, length);
    return fwrite(bytes, 1, length, channels->open[number].file) == length ||
           fail(channels, number, true, errno);
}

/* What still fits under the limit is written. */
bool channel_write(Channels *channels, int64_t number, const char *bytes, size_t length)
{
    size_t fitting = length < channels->bytes_left ? length : (size_t)channels->bytes_left;

    channels->is_over_limit = false;
    if (!write_bytes(channels, number, bytes, fitting))
        return false;
    channels->bytes_left -= fitting;
    channels->is_over_limit = fitting < length;
    return !channels->is_over_limit;
}

bool channels_count_output(Channels *channels, size_t length)
{
    channels->is_over_limit = length > channels->bytes_left;
    channels->bytes_left = channels->is_over_limit ? 0 : channels->bytes_left - length;
    return !channels->is_over_limit;
}

bool channel_write_error(Channels *channels, String bytes)
{
    char text[256];

    if (!channels_count_output(channels, bytes.length))
        return false;
    for (size_t done = 0, count; done < bytes.length && channels->host.message; done += count) {
        count = bytes.length - done < sizeof text ? bytes.length - done : sizeof text - 1;
        memcpy(text, bytes.bytes + done, count);
        text[count] = '\0';
        channels->host.message(channels->host.context, text);
    }
    return true;
}

/* The search starts at the highest channel, because programs use the low ones by number. */
bool channel_open_named(Channels *channels, const char *name, bool for_writing, int64_t *number)
{
    for (*number = CHANNEL_COUNT - 1; *number > CHANNEL_OUTPUT && channel_is_open(&channels->open[*number]);)
        --*number;
    if (channels->access == FILES_REFUSED)
        return open_file(channels, CHANNEL_COUNT - 1, for_writing); /* it gives the reason */
    if (!for_writing && !may_read(channels, name))
        return false;

    Channel opened = {.name = strdup(name), .is_writing = for_writing};
    if (*number > CHANNEL_OUTPUT && opened.name && attach(channels, &opened, name)) {
        channels->open[*number] = opened;
    } else {
        forget(&opened);
        *number = -1;
    }
    return true;
}

bool channel_close(Channels *channels, int64_t number)
{
    if (number <= CHANNEL_OUTPUT || number >= CHANNEL_COUNT)
        return true;

    bool is_written = flush(channels, number);
    forget(&channels->open[number]);
    return is_written;
}

bool channel_is_input(const Channels *channels, int64_t number)
{
    return number == CHANNEL_INPUT ||
           (channel_is_open(&channels->open[number]) && !channels->open[number].is_writing);
}

bool channels_flush(Channels *channels)
{
    bool is_sound = true;

    for (int number = 0; number < CHANNEL_COUNT; number++)
        is_sound = flush(channels, number) && is_sound;
    return is_sound;
}

void channels_close(Channels *channels)
{
    for (int number = 0; number < CHANNEL_COUNT; number++)
        forget(&channels->open[number]);
}

long channel_position(const Channel *channel)
{
    long position = channel->file ? ftell(channel->file) : channel->position;

    return position < 0 ? 0 : position;
}

void channels_suspend(Channels *channels)
{
    for (Channel *channel = channels->open; channel < channels->open + CHANNEL_COUNT; channel++) {
        if (!channel->file)
            continue;
        channel->position = channel_position(channel);
        fclose(channel->file);
        channel->file = NULL;
        channel->is_scratch = false;
        channel->is_suspended = true;
    }
}

bool channel_restore(Channels *channels, int64_t number, Channel saved)
{
    if (saved.name && !(saved.name = strdup(saved.name)))
        return false;
    forget(&channels->open[number]);
    saved.is_suspended = true;
    channels->open[number] = saved;
    return true;
}
