#include "view/page/page.h"

#include <string.h>

#include "view/assets.h"

static const char *const start_tags[] = {
    [PAGE_OF_RECORDING] = "<script type=\"application/json\" id=\"recording\">",
    [PAGE_OF_SHEET] = "<script type=\"application/json\" id=\"sheet\">",
};

/* A "</script>" in a program's text must not end the element. JSON has '<' only inside strings, so it is safe
 * to write every '<' as an escape. */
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

void page_write(FILE *stream, PageKind kind, const json_t *data)
{
    static const char marker[] = "<!-- The recording goes here. -->";
    const char *page = (const char *)asset_page, *rest = strstr(page, marker);

    fwrite(page, 1, (size_t)(rest - page), stream);
    fputs(start_tags[kind], stream);
    json_dump_callback(data, write_script_text, stream, JSON_COMPACT);
    fputs("</script>", stream);
    fputs(rest + strlen(marker), stream);
}

json_t *page_read_sheet(String page)
{
    const char *tag = strstr(page.bytes, start_tags[PAGE_OF_SHEET]);

    return tag ? json_loads(tag + strlen(start_tags[PAGE_OF_SHEET]), JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL,
                            NULL)
               : NULL;
}
