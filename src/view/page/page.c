#include "view/page/page.h"

#include <string.h>

#include "view/assets.h"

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

void page_write(FILE *stream, const json_t *recording)
{
    static const char marker[] = "<!-- The recording goes here. -->";
    const char *page = (const char *)asset_page, *rest = strstr(page, marker);

    fwrite(page, 1, (size_t)(rest - page), stream);
    fputs("<script type=\"application/json\" id=\"recording\">", stream);
    json_dump_callback(recording, write_script_text, stream, JSON_COMPACT);
    fputs("</script>", stream);
    fputs(rest + strlen(marker), stream);
}
