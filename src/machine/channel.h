/* channel.h: bytes in and out. Channels 0 and 1 belong to the host; 2 to 15 are files. */
#ifndef MACHINE_CHANNEL_H
#define MACHINE_CHANNEL_H

#include <stdatomic.h>
#include <stdio.h>

#include "base/diag.h"

enum { CHANNEL_INPUT, CHANNEL_OUTPUT, CHANNEL_COUNT = 16 };

/* The program that we run in. Without a function, input is empty and output is dropped. */
typedef struct {
    int (*read)(void *context);                                    /* a byte, or EOF */
    int (*write)(void *context, const char *bytes, size_t length); /* 0, or an errno value */
    void (*message)(void *context, const char *text);
    void *context;
    /* A host that compares runs also wants each message as data, and a copy of what goes to each file. */
    void (*report)(void *context, const Diag *diag);
    void (*file_written)(void *context, int channel, const char *bytes, size_t length);
    /* Optional. Another thread calls it when the run must end, so that the host can end a read or write
     * that waits. */
    void (*wake)(void);
} Host;

typedef enum {
    FILES_ALLOWED,
    FILES_REFUSED,
    FILES_SCRATCH,  /* what is written can be read back, but no file changes */
    FILES_WITHHELD, /* the same, and a real file is read only if `permission` allows it */
} FileAccess;

/* A channel of a saved session is suspended: it is open, but has no `file` until the program next uses it.
 * Reading then goes on at `position`, and writing at the end of the file. */
typedef struct {
    FILE *file;
    char *name; /* from malloc, if the program gave one; otherwise NULL */
    long position;
    bool is_suspended;
    bool is_writing, is_scratch;
    bool skips_line_feed; /* a number ended at the CR of a CR LF */
} Channel;

/* It gets a copy of what goes to the host's output. */
typedef struct {
    void (*printed)(void *context, String bytes);
    void *context;
} OutputListener;

/* Under FILES_WITHHELD, it decides whether a real file may be read. */
typedef struct {
    bool (*allows)(void *context, const char *name);
    void *context;
} ReadPermission;

typedef struct {
    Host host;
    OutputListener listener;
    ReadPermission permission;
    FileAccess access;
    Channel open[CHANNEL_COUNT];
    String data;         /* it stands in the program's file, and is read before the host's input */
    bool is_mid_line;    /* the host's output does not end with a line end */
    uint64_t bytes_left; /* that may still be written, to all channels together */
    bool is_over_limit;  /* the last write failed because of that */
    bool has_withheld;   /* a read failed because of FILES_WITHHELD */
    atomic_bool is_in_host_read;
    char problem[512]; /* why the last call failed */
} Channels;

enum { CHANNEL_FAILED = EOF - 1 };

/* A byte, EOF or CHANNEL_FAILED. */
int channel_read(Channels *channels, int64_t number);
bool channel_write(Channels *channels, int64_t number, const char *bytes, size_t length);
/* Counts text that is about to be written elsewhere, such as a view. False if it is over the limit. */
bool channels_count_output(Channels *channels, size_t length);
/* Writes to the place where the host shows its messages. */
bool channel_write_error(Channels *channels, String bytes);
/* Opens the file on a free channel, and sets `number` to that channel or to -1. */
bool channel_open_named(Channels *channels, const char *name, bool for_writing, int64_t *number);
bool channel_close(Channels *channels, int64_t number);
/* Whether it is standard input, or a file that is being read. */
bool channel_is_input(const Channels *channels, int64_t number);
/* Brings to light any write that has failed late. */
bool channels_flush(Channels *channels);
void channels_close(Channels *channels);

static inline bool channel_is_open(const Channel *channel)
{
    return channel->file || channel->is_suspended;
}

/* How many bytes have been read or written. */
long channel_position(const Channel *channel);
void channels_suspend(Channels *channels);
/* Replaces a channel by a suspended one, with a copy of the name. False if there is no memory for that. */
bool channel_restore(Channels *channels, int64_t number, Channel saved);

#endif
