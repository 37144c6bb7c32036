#include "repl/lines.h"

#include <string.h>

static bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

String trimmed(String string)
{
    while (string.length && is_blank(string.bytes[string.length - 1]))
        string.length--;
    while (string.length && is_blank(string.bytes[0]))
        string = (String){string.bytes + 1, string.length - 1};
    return string;
}

bool starts_with(String string, const char *start)
{
    return string.length >= strlen(start) && memcmp(string.bytes, start, strlen(start)) == 0;
}

void shared_input_open(SharedInput *input, Arena *arena, const ReplHost *host)
{
    *input = (SharedInput){.host = host,
                           .lines = {.name = "<stdin>", .reads_ahead = host->is_interactive, .input = input},
                           .arrived.arena = arena,
                           .typed.arena = arena};
}

int shared_input_read(SharedInput *input)
{
    if (input->data_taken == input->data_length) {
        const Host *host = &input->host->frontend.host;
        int byte = 0;

        input->data_length = input->data_taken = 0;
        while (byte != '\n' && input->data_length < sizeof input->data &&
               (byte = host->read(host->context)) != EOF)
            input->data[input->data_length++] = (char)byte;
        input->lines.number += byte == '\n' && !input->host->is_interactive;
    }
    if (input->data_taken == input->data_length)
        return EOF;
    return (unsigned char)input->data[input->data_taken++];
}

void shared_input_end_run(SharedInput *input, bool has_failed)
{
    String left = {input->data + input->data_taken, input->data_length - input->data_taken};

    if (has_failed || !trimmed(left).length)
        input->data_taken = input->data_length;
}

void shared_input_remember(SharedInput *input)
{
    String item = trimmed(text_string(&input->typed));

    if (item.length) {
        size_t start = (size_t)(item.bytes - input->typed.bytes);

        text_truncate(&input->typed, start + item.length);
        input->host->remember(text_chars(&input->typed) + start);
    }
    shared_input_forget(input);
}

void shared_input_forget(SharedInput *input)
{
    text_truncate(&input->typed, 0);
}

static LineStatus wait_for_lines(SharedInput *input, const char *prompt)
{
    text_truncate(&input->arrived, 0);

    LineStatus status = input->host->read_lines(prompt, &input->arrived);
    if (status != LINE_TAKEN)
        return status;
    input->lines.rest = text_string(&input->arrived);
    if (input->host->remember)
        text_add_bytes(&input->typed, input->arrived.bytes, input->arrived.length);
    return status;
}

static String cut_line(String *text)
{
    String line = {text->bytes, 0};

    while (line.length < text->length && line.bytes[line.length] != '\n' && line.bytes[line.length] != '\r')
        line.length++;

    String rest = {line.bytes + line.length, text->length - line.length};
    size_t end = starts_with(rest, "\r\n") ? 2 : rest.length > 0;

    *text = (String){rest.bytes + end, rest.length - end};
    return line;
}

LineStatus lines_take(Lines *lines, const char *prompt)
{
    if (!lines->rest.length) {
        LineStatus status = lines->input ? wait_for_lines(lines->input, prompt) : LINE_NONE;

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
