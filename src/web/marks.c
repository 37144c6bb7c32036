#include "web/marks.h"

#include "lang/languages.h"
#include "view/json.h"

typedef struct {
    Arena *arena;
    const Source *source;
    uint32_t *places; /* by the offset of a byte in the source */
    json_t *tokens, *problems;
} TokenMarker;

/* The source has lost its byte-order mark, but the editor still counts it. */
static uint32_t *find_places(Arena *arena, String text, bool had_mark)
{
    uint32_t *places = NEW_ARRAY(arena, uint32_t, text.length + 1), place = had_mark;

    for (size_t offset = 0, next = 0; offset < text.length;) {
        int32_t character = string_next(text, &next);

        while (offset < next)
            places[offset++] = place;
        place += character > UINT16_MAX ? 2 : 1;
    }
    places[text.length] = place;
    return places;
}

static void mark(TokenMarker *marker, uint32_t start, uint32_t end, const char *style)
{
    if (style && start < end)
        json_array_append_new(
            marker->tokens, json_pack("[iis]", (int)marker->places[start], (int)marker->places[end], style));
}

/* The lexer drops comments, so they are whatever stands between two tokens. */
static void mark_comment(TokenMarker *marker, uint32_t start, uint32_t end)
{
    while (start < end && (unsigned char)marker->source->text.bytes[start] <= ' ')
        start++;
    mark(marker, start, end, "comment");
}

static void mark_tokens(TokenMarker *marker, const SourceLanguage *language)
{
    static const char *const styles[] = {
        [COLOUR_KEYWORD] = "keyword", [COLOUR_NUMBER] = "number", [COLOUR_STRING] = "string"};
    ColouredTokens tokens = language->tokens(marker->arena, marker->source);
    uint32_t end_of_last = 0;

    for (size_t i = 0; i < tokens.count; i++) {
        Span span = tokens.items[i].span;

        mark_comment(marker, end_of_last, span.start);
        mark(marker, span.start, span.end, styles[tokens.items[i].colour]);
        end_of_last = span.end;
    }
    mark_comment(marker, end_of_last, (uint32_t)marker->source->text.length);
}

static void note_problem(void *context, const Diag *diag)
{
    static const char *const severities[] = {[SEVERITY_NOTE] = "info",
                                             [SEVERITY_WARNING] = "warning",
                                             [SEVERITY_ERROR] = "error",
                                             [SEVERITY_FAULT] = "error"};
    TokenMarker *marker = context;
    Text message = {.arena = marker->arena};
    bool has_place = diag->span.source && diag->span.end <= marker->source->text.length;
    Span span = has_place ? diag->span : (Span){0};

    text_add(&message, diag->message);
    for (size_t i = 0; i < diag->notes.count; i++)
        text_format(&message, "\n%s", diag->notes.items[i]->message);
    json_array_append_new(marker->problems,
                          json_pack("{si si ss so}", "from", (int)marker->places[span.start], "to",
                                    (int)marker->places[span.end], "severity", severities[diag->severity],
                                    "message", valid_json_string(marker->arena, text_string(&message))));
}

json_t *editor_marks(Arena *arena, const Settings *settings, const Input *input)
{
    if (input->text.length > SOURCE_LIMIT)
        return NULL;

    const Source *source = source_new(arena, input->name, input->text);
    bool had_mark = without_byte_order_mark(input->text).length < input->text.length;
    TokenMarker marker = {arena, source, find_places(arena, source->text, had_mark), json_array(),
                          json_array()};
    Session *session = session_new(settings, (Host){.report = note_problem, .context = &marker}, NULL, NULL);

    if (session)
        session_run(session, &(Request){.inputs = input, .count = 1, .only_checks = true});
    session_free(session);
    mark_tokens(&marker, settings->language);

    Span place;
    const SourceLanguage *seeming = language_of_text(source, &place);
    return json_pack("{so so ss?}", "tokens", marker.tokens, "problems", marker.problems, "looks_like",
                     seeming ? seeming->name : NULL);
}
