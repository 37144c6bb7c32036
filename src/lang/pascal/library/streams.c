/* The table of files, opening and closing them, and the bytes that go in and out. */
#include <errno.h>
#include <string.h>

#include "lang/pascal/library/files.h"
#include "lang/streams.h"

enum { DOS_END_OF_FILE = 0x1A, IN_MEMORY = -1 };
enum { IO_NOT_FOUND = 2, IO_ACCESS_DENIED = 5 };

/* A file that a comparison of runs has written. It stands in for the real one, which must not change. */
typedef struct {
    const char *name;
    Text *contents;
} StandIn;

typedef struct {
    Arena arena;
    VECTOR(PascalFile *) files; /* by their numbers, which start at 1 */
    VECTOR(StandIn) stand_ins;
    char *room;
    size_t room_size;
    size_t bytes; /* that all this takes */
    int io_result;
} FileTable;

static Channels *channels_of(const PrimitiveCall *call)
{
    return &call->origin->machine->channels;
}

static void count_bytes(PrimitiveCall *call, FileTable *table, size_t bytes)
{
    table->bytes += bytes;
    if (table->bytes > call->origin->machine->limit / 2)
        fault_throw(call->origin, call->sp,
                    fault_message(call->origin, "the scratch files do not fit in the memory limit"),
                    OUTCOME_LIMIT);
}

static PascalFile *add_file(FileTable *table, PascalFile file)
{
    PUSH(&table->arena, table->files, NEW(&table->arena, PascalFile));
    *LAST(table->files) = file;
    return LAST(table->files);
}

static FileTable *table_of(const PrimitiveCall *call)
{
    Machine *machine = call->origin->machine;

    if (!machine->language_state) {
        Arena arena = {.memory = machine->memory};
        FileTable *table = NEW(&arena, FileTable);

        table->arena = arena;
        add_file(table, (PascalFile){"", FILE_READING, .channel = CHANNEL_INPUT, .is_text = true,
                                     .is_at_start = true});
        add_file(table, (PascalFile){"", FILE_WRITING, .channel = CHANNEL_OUTPUT, .is_text = true});
        add_file(table, *LAST(table->files))->is_error_stream = true;
        machine->language_state = table;
    }
    return machine->language_state;
}

char *pascal_zeroed_room(PrimitiveCall *call, size_t size)
{
    FileTable *table = table_of(call);

    if (size > table->room_size) {
        count_bytes(call, table, size);
        table->room = arena_allocate(&table->arena, 1, size);
        table->room_size = size;
    }
    return memset(table->room, 0, size);
}

PascalFile *pascal_any_file(PrimitiveCall *call)
{
    FileTable *table = table_of(call);
    const DataType *type = operand_type(call, 0);

    if (type->kind != DATA_FILE)
        return table->files.items[call->operands[0].integer - 1];

    Cell *number = &call->operands[0].address[FILE_HANDLE];
    if (number->integer < 1 || (uint64_t)number->integer > table->files.count) {
        count_bytes(call, table, sizeof(PascalFile) + sizeof(Text));
        add_file(table, (PascalFile){.channel = IN_MEMORY, .is_text = details_of(type)->is_text});
        number->integer = (int64_t)table->files.count;
    }
    return table->files.items[number->integer - 1];
}

const char *pascal_file_name(const PrimitiveCall *call)
{
    if (operand_type(call, 0)->kind == DATA_FILE)
        return pascal_quote_operand(call, 0);
    return call->operands[0].integer == STANDARD_INPUT ? "input" : "output";
}

static int read_raw(PrimitiveCall *call, PascalFile *file)
{
    if (file->channel == IN_MEMORY)
        return file->position < file->contents->length ? (uint8_t)file->contents->bytes[file->position++]
                                                       : EOF;
    return stream_get(call->origin, call->sp, file->channel);
}

/* A text from Windows or DOS reads as a clean one does. In ISO Pascal the last line always has its end. */
static int read_character(PrimitiveCall *call, PascalFile *file)
{
    int byte = read_raw(call, file);

    if (file->is_at_start && byte == 0xEF) {
        file->ahead[1] = read_raw(call, file);
        if (file->ahead[1] == 0xBB && read_raw(call, file) != EOF)
            byte = read_raw(call, file);
        else
            file->ahead_count++;
    }
    if (file->follows_return && byte == '\n')
        byte = read_raw(call, file);
    file->is_at_start = false;
    file->follows_return = byte == '\r';
    if (byte == DOS_END_OF_FILE)
        byte = EOF;
    if (byte == '\r' || (byte == EOF && file->is_mid_line && runs_iso(call)))
        byte = '\n';
    file->is_mid_line = byte != '\n' && byte != EOF;
    return byte;
}

int pascal_peek_byte(PrimitiveCall *call, PascalFile *file)
{
    if (!file->ahead_count) {
        file->ahead[0] = file->is_text && file->name ? read_character(call, file) : read_raw(call, file);
        file->ahead_count++;
    }
    return file->ahead[0];
}

int pascal_take_byte(PrimitiveCall *call, PascalFile *file)
{
    int byte = pascal_peek_byte(call, file);

    if (byte != EOF) {
        file->ahead[0] = file->ahead[1];
        file->ahead_count--;
    }
    file->is_buffer_filled = false;
    return byte;
}

void pascal_put_bytes(PrimitiveCall *call, PascalFile *file, String bytes)
{
    Channels *channels = channels_of(call);

    if (!bytes.length)
        return;
    file->is_mid_line = bytes.bytes[bytes.length - 1] != '\n';
    if (file->channel != IN_MEMORY) {
        if (file->is_error_stream)
            stream_put_error(call->origin, call->sp, bytes);
        else
            stream_put(call->origin, call->sp, file->channel, bytes);
        return;
    }
    if (file->name && channels->host.file_written)
        channels->host.file_written(channels->host.context, CHANNEL_COUNT - 1, bytes.bytes, bytes.length);

    size_t capacity = file->contents->capacity;
    text_add_bytes(file->contents, bytes.bytes, bytes.length);
    if (file->contents->capacity > capacity)
        count_bytes(call, table_of(call), file->contents->capacity);
}

void pascal_close_file(PrimitiveCall *call, PascalFile *file)
{
    int64_t channel = file->channel;

    if (file->mode == FILE_WRITING && file->is_text && file->is_mid_line && runs_iso(call))
        pascal_put_bytes(call, file, string_of("\n"));
    *file = (PascalFile){file->name, .contents = file->contents, .channel = IN_MEMORY,
                         .is_text = file->is_text, .is_at_start = true};
    if (!channel_close(channels_of(call), channel))
        fault_channel(call->origin, call->sp);
}

void pascal_name_file(PrimitiveCall *call, PascalFile *file, const char *name)
{
    FileTable *table = table_of(call);

    pascal_close_file(call, file);
    if (!file->name || strcmp(file->name, name) != 0) {
        count_bytes(call, table, strlen(name) + 1);
        file->name = arena_copy(&table->arena, name, strlen(name));
    }
}

static Text *new_contents(FileTable *table)
{
    Text *contents = NEW(&table->arena, Text);

    contents->arena = &table->arena;
    return contents;
}

static Text *find_stand_in(const FileTable *table, const char *name)
{
    for (size_t i = 0; i < table->stand_ins.count; i++) {
        if (strcmp(table->stand_ins.items[i].name, name) == 0)
            return table->stand_ins.items[i].contents;
    }
    return NULL;
}

/* Returns false and sets errno if the system refuses. */
static bool open_channel(PrimitiveCall *call, PascalFile *file, bool for_writing)
{
    if (channels_of(call)->access == FILES_REFUSED)
        fault(call->origin, call->sp, "'%s' is a file, and files are not allowed in this run", file->name);
    errno = EMFILE; /* it stays so if no channel is free */
    if (!channel_open_named(channels_of(call), file->name, for_writing, &file->channel))
        fault_channel(call->origin, call->sp);
    return file->channel >= 0;
}

static bool make_stand_in(PrimitiveCall *call, PascalFile *file, bool copies_file)
{
    FileTable *table = table_of(call);
    PascalFile copy = {.contents = new_contents(table), .channel = IN_MEMORY};

    if (copies_file) {
        if (!open_channel(call, file, false))
            return false;
        for (int byte; (byte = read_raw(call, file)) != EOF;)
            pascal_put_bytes(call, &copy, (String){&(char){(char)byte}, 1});
        pascal_close_file(call, file);
    }
    file->contents = copy.contents;
    PUSH(&table->arena, table->stand_ins, (StandIn){file->name, file->contents});
    return true;
}

static bool open_named(PrimitiveCall *call, PascalFile *file, FileMode mode, bool appends)
{
    Channels *channels = channels_of(call);

    file->contents = find_stand_in(table_of(call), file->name);
    if (file->contents)
        return true;
    if (mode == FILE_WRITING && channels->access != FILES_ALLOWED && channels->access != FILES_REFUSED)
        return make_stand_in(call, file, appends);
    /* A file to which the program appends must exist. A suspended channel then writes at its end. */
    if (!open_channel(call, file, mode == FILE_WRITING && !appends))
        return false;
    if (appends &&
        !channel_restore(channels, file->channel, (Channel){.name = (char *)file->name, .is_writing = true}))
        failure_throw(call->origin->machine->memory, OUTCOME_NO_MEMORY);
    return true;
}

bool pascal_can_read(PrimitiveCall *call, const char *name)
{
    PascalFile file = {name, .channel = IN_MEMORY};
    bool is_open = open_named(call, &file, FILE_READING, false);

    pascal_close_file(call, &file);
    return is_open;
}

static void note_refusal(PrimitiveCall *call, const PascalFile *file)
{
    if (operand_count(call) == 1)
        fault(call->origin, call->sp, "cannot open the file '%s': %s", file->name, system_error_text(errno));
    table_of(call)->io_result = errno == ENOENT ? IO_NOT_FOUND : IO_ACCESS_DENIED;
}

void pascal_take_io_result(PrimitiveCall *call)
{
    call->result.integer = table_of(call)->io_result;
    table_of(call)->io_result = 0;
}

void pascal_open_file(PrimitiveCall *call, PascalFile *file, FileMode mode, bool appends)
{
    bool is_standard = file->name && !*file->name;

    if (is_standard && file->mode == mode)
        return;
    pascal_close_file(call, file);
    if (file->name && !is_standard && !open_named(call, file, mode, appends)) {
        note_refusal(call, file);
        return;
    }
    if (is_standard)
        file->channel = mode == FILE_READING ? CHANNEL_INPUT : CHANNEL_OUTPUT;
    else if (!file->name && !file->contents && (mode == FILE_READING || appends))
        fault(call->origin, call->sp, "'%s' has never been written, and has no name from 'assign'",
              pascal_file_name(call));
    else if (!file->name && !file->contents)
        file->contents = new_contents(table_of(call));
    if (file->channel == IN_MEMORY && mode == FILE_WRITING && !appends && file->contents->length)
        text_truncate(file->contents, 0);
    file->mode = mode;
}
