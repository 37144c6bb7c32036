#include "repl/lines.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "cli/console.h"
#include "repl/terminal.h"

String trimmed(String string)
{
    while (string.length && isspace((unsigned char)string.bytes[string.length - 1]))
        string.length--;
    while (string.length && isspace((unsigned char)string.bytes[0]))
        string = (String){string.bytes + 1, string.length - 1};
    return string;
}

void keyboard_open(Keyboard *keyboard, Arena *arena)
{
    bool is_terminal = isatty(STDIN_FILENO);

    *keyboard = (Keyboard){.lines = {.name = "<stdin>", .is_passage = is_terminal, .keyboard = keyboard},
                           .chunk.arena = arena,
                           .is_terminal = is_terminal};
}

int keyboard_read(Keyboard *keyboard)
{
    if (keyboard->data_taken == keyboard->data_length) {
        Host console = console_host();
        int byte = 0;

        keyboard->data_length = keyboard->data_taken = 0;
        while (byte != '\n' && keyboard->data_length < sizeof keyboard->data &&
               (byte = console.read(console.context)) != EOF)
            keyboard->data[keyboard->data_length++] = (char)byte;
        keyboard->lines.number += byte == '\n' && !keyboard->is_terminal;
    }
    if (keyboard->data_taken == keyboard->data_length)
        return EOF;
    return (unsigned char)keyboard->data[keyboard->data_taken++];
}

void keyboard_settle(Keyboard *keyboard, bool has_failed)
{
    String left = {keyboard->data + keyboard->data_taken, keyboard->data_length - keyboard->data_taken};

    if (has_failed || !trimmed(left).length)
        keyboard->data_taken = keyboard->data_length;
}

/* A line past the limit is cut there, for the session to refuse, and is the last. */
static LineStatus read_piped_line(Keyboard *keyboard)
{
    Host console = console_host();
    Text *chunk = &keyboard->chunk;

    for (char last = 0; last != '\n' && !keyboard->has_ended;) {
        errno = 0;

        int byte = console.read(console.context);
        if (byte == EOF && errno == EINTR)
            return LINE_CANCELLED;
        keyboard->has_ended = byte == EOF || chunk->length > SOURCE_LIMIT;
        last = (char)byte;
        if (!keyboard->has_ended)
            text_add_bytes(chunk, &last, 1);
    }
    return chunk->length ? LINE_TAKEN : LINE_NONE;
}

static LineStatus wait_for_more(Keyboard *keyboard, const char *prompt)
{
    text_truncate(&keyboard->chunk, 0);

    /* Ctrl-C at the debugger's prompt is not meant for the program. */
    bool were_held = console_hold_interrupts(true);
    LineStatus status =
        keyboard->is_terminal ? terminal_read(prompt, &keyboard->chunk) : read_piped_line(keyboard);

    console_hold_interrupts(were_held);
    if (status == LINE_TAKEN)
        keyboard->lines.rest = text_string(&keyboard->chunk);
    return status;
}

static String cut_line(String *text)
{
    const char *end = memchr(text->bytes, '\n', text->length);
    String line = {text->bytes, end ? (size_t)(end - text->bytes) : text->length};
    size_t taken = line.length + (end != NULL);

    *text = (String){text->bytes + taken, text->length - taken};
    return line;
}

LineStatus lines_take(Lines *lines, const char *prompt)
{
    if (!lines->rest.length) {
        LineStatus status = lines->keyboard ? wait_for_more(lines->keyboard, prompt) : LINE_NONE;

        if (status != LINE_TAKEN)
            return status;
    }
    lines->line = cut_line(&lines->rest);
    lines->number++;
    return LINE_TAKEN;
}

void lines_put_back(Lines *lines)
{
    const char *end = lines->rest.bytes + lines->rest.length;

    lines->rest = (String){lines->line.bytes, (size_t)(end - lines->line.bytes)};
    lines->number--;
}

String lines_peek(const Lines *lines)
{
    for (String rest = lines->rest; rest.length;) {
        String line = cut_line(&rest);

        if (trimmed(line).length)
            return line;
    }
    return string_of("");
}
