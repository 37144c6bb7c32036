#include "view/page/page.h"

#include <jansson.h>
#include <string.h>

#include "view/assets.h"
#include "view/stack/picture.h"

/* JSON has a '<' only in a string, where this spelling keeps it from ending the element. */
static int write_script_text(const char *bytes, size_t length, void *stream)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(bytes[i], stream);
    }
    return 0;
}

/* Writes a pair of strings, in an element from which the page's script will read them. */
static void write_pair(FILE *stream, Arena *arena, const char *kind, String first, String second)
{
    String name = arena_valid(arena, first), text = arena_valid(arena, second);
    json_t *pair = json_pack("[s%s%]", name.bytes, name.length, text.bytes, text.length);

    fprintf(stream, "<script type=\"application/json\" class=\"%s-data\">", kind);
    int failure = json_dump_callback(pair, write_script_text, stream, JSON_COMPACT);
    fputs("</script>\n", stream);
    json_decref(pair);
    if (failure)
        failure_throw(arena->memory, OUTCOME_NO_MEMORY);
}

void page_write(FILE *stream, Arena *arena, Sources sources, SnapshotStyle style, Recordings runs)
{
    const char *page = (const char *)asset_page, *rest = strstr(page, "<!-- The data goes here. -->");

    fwrite(page, 1, (size_t)(rest - page), stream);
    for (size_t i = 0; i < sources.count; i++)
        write_pair(stream, arena, "source", string_of(sources.items[i]->name), sources.items[i]->text);
    for (size_t i = 0; i < ARROW_KINDS; i++) {
        KeyEntry entry = picture_key(style, i);

        write_pair(stream, arena, "key", string_of(entry.arrow), string_of(entry.meaning));
    }
    for (size_t i = 0; i < runs.count; i++) {
        fputs("<script type=\"application/json\" class=\"run-data\">", stream);
        write_script_text(runs.items[i].bytes, runs.items[i].length, stream);
        fputs("</script>\n", stream);
    }
    fputs(strchr(rest, '\n') + 1, stream);
}
