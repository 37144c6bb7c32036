/* Any bytes go through the lexer and the parser, as a file or as an entry, and the messages are rendered. */
#include "fuzz/fuzz.h"
#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/parse.h"

typedef struct {
    Arena arena;
    String input;
} Case;

static void read_tokens(Lexer lexer)
{
    uint32_t reached = 0;

    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT; reached = token.span.end)
        require(reached <= token.span.start && token.span.start <= token.span.end &&
                token.span.end <= lexer.source->text.length);
}

static void parse(void *context)
{
    Case *tried = context;
    Arena *arena = &tried->arena;
    uint64_t choices = choices_for(tried->input);
    bool is_entry = choose(&choices, 3) == 0;
    Names names = {.arena = arena};
    Reading reading = {.arena = arena, .names = &names};
    const Source *source = source_new(arena, "fuzz.alg", tried->input);
    Spelling spelling = detect_spelling(source->text, is_entry);
    ParseStatus status;
    Diags diags;

    reading.operator_words = choose(&choices, 2);
    reading.plain_grave = choose(&choices, 2);
    read_tokens(lexer_start(&reading, source, spelling));
    do {
        diags = (Diags){.arena = arena};
        status = (is_entry ? parse_entry : parse_file)(lexer_start(&reading, source, spelling), &diags,
                                                       &(Unit){0});
    } while (status == PARSE_REREAD);
    require(status == PARSE_SOUND || diags.errors);
    for (size_t i = 0; i < diags.list.count; i++) {
        Text text = {.arena = arena};

        diag_render(diags.list.items[i], false, &text);
        require_printable(text_string(&text));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Memory memory = {0};
    Case tried = {.arena.memory = &memory, .input = {(const char *)data, size}};

    require(failure_catch(&memory, parse, &tried) != OUTCOME_NO_MEMORY);
    memory_free_all(&memory);
    return 0;
}
