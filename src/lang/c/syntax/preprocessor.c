/* The directives (C99 6.10). */
#include "lang/c/syntax/preprocessor.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lang/c/syntax/headers.h"

void preprocessor_fail(Preprocessor *preprocessor, Span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (!preprocessor->has_failed)
        diag_vadd(preprocessor->diags, SEVERITY_ERROR, span, format, arguments);
    va_end(arguments);
    preprocessor->has_failed = true;
}

/* Each line of the text is a definition without its "#define". */
static void define_all(Preprocessor *preprocessor, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *line = arena_copy(preprocessor->arena, text, length);

        c_define(preprocessor, c_tokens_of(preprocessor->arena, preprocessor->names, line, (Span){0}).items);
        text += length + (text[length] == '\n');
    }
}

void c_predefine(Preprocessor *preprocessor, int32_t long_size)
{
    time_t now = time(NULL);
    struct tm parts;
    char date[64] = "";

    if (localtime_r(&now, &parts))
        strftime(date, sizeof date, "__DATE__ \"%b %e %Y\"\n__TIME__ \"%H:%M:%S\"", &parts);
    define_all(preprocessor, date);
    define_all(preprocessor, c_predefined_macros(long_size));
}

/* include = "#" "include" ("<" header ">" | string) */
static void include(Preprocessor *preprocessor, CTokens line, Span span)
{
    Text written = {.arena = preprocessor->arena};

    if (c_is_word(line.items[0]))
        line = c_expand(preprocessor, line);
    for (size_t i = 0; i < line.count; i++)
        text_add(&written, line.items[i].text->text);
    if (written.length < 3 ||
        !(line.items[0].kind == C_LESS ? LAST(line).kind == C_GREATER
                                       : line.items[0].kind == C_STRING && line.count == 1)) {
        preprocessor_fail(preprocessor, span,
                          "#include takes one header and no ';', as in #include <stdio.h>");
        return;
    }

    const char *name = arena_copy(preprocessor->arena, written.bytes + 1, written.length - 2);
    unsigned headers = c_headers_named(name);
    if (!headers)
        preprocessor_fail(preprocessor, span, "%s", c_why_no_header(preprocessor->arena, name));
    for (CHeader header = 0; header < HEADER_COUNT; header++) {
        if (headers & ~preprocessor->headers & 1U << header)
            define_all(preprocessor, c_header_macros(header));
    }
    preprocessor->headers |= headers;
    if (headers & 1U << HEADER_ASSERT)
        define_all(preprocessor,
                   *c_macro(preprocessor, names_intern(preprocessor->names, string_of("NDEBUG")))
                       ? "assert(test) ((void)0)"
                       : c_header_macros(HEADER_ASSERT));
}

static CToken truth(Preprocessor *preprocessor, bool value, Span span)
{
    return (CToken){.kind = C_NUMBER,
                    .text = names_intern(preprocessor->names, string_of(value ? "1" : "0")),
                    .span = span};
}

/* defined = "defined" (name | "(" name ")"). Any name that is left after the macros is 0. */
static bool condition(Preprocessor *preprocessor, CTokens line)
{
    CTokens tokens = {0};

    for (const CToken *token = line.items; token->kind != C_END_OF_TEXT; token++) {
        size_t brackets = token[1].kind == C_OPEN;

        if (c_is_spelled(*token, "defined") && c_is_word(token[1 + brackets]) &&
            (!brackets || token[3].kind == C_CLOSE)) {
            PUSH(preprocessor->arena, tokens,
                 truth(preprocessor, *c_macro(preprocessor, token[1 + brackets].text), token->span));
            token += 1 + 2 * brackets;
        } else {
            PUSH(preprocessor->arena, tokens, *token);
        }
    }
    tokens = c_expand(preprocessor, tokens);
    for (size_t i = 0; i < tokens.count; i++) {
        if (c_is_word(tokens.items[i]))
            tokens.items[i] = truth(preprocessor, false, tokens.items[i].span);
    }
    PUSH(preprocessor->arena, tokens, line.items[line.count]);
    return !preprocessor->has_failed && preprocessor->holds(preprocessor->context, tokens);
}

static bool has_macro_name(Preprocessor *preprocessor, CToken word, CTokens line)
{
    if (!c_is_word(line.items[0]))
        preprocessor_fail(preprocessor, word.span, "#%s needs the name of a macro", word.text->text);
    return c_is_word(line.items[0]);
}

static bool is_skipping(const Preprocessor *preprocessor)
{
    return preprocessor->conditionals.count && !LAST(preprocessor->conditionals).is_taken;
}

/* conditional = "#" ("if" expression | "ifdef" name | "ifndef" name | "elif" expression | "else" | "endif")
 * Returns false if the directive is none of these. */
static bool conditional(Preprocessor *preprocessor, CToken word, CTokens line)
{
    bool asks_name = c_is_spelled(word, "ifdef") || c_is_spelled(word, "ifndef");
    bool is_end = c_is_spelled(word, "endif");

    if (asks_name || word.kind == C_IF)
        PUSH(preprocessor->arena, preprocessor->conditionals,
             (Conditional){.span = word.span, .is_done = is_skipping(preprocessor)});
    else if (!is_end && word.kind != C_ELSE && !c_is_spelled(word, "elif"))
        return false;

    if (!preprocessor->conditionals.count || (LAST(preprocessor->conditionals).has_else && !is_end)) {
        preprocessor_fail(preprocessor, word.span, "this #%s belongs to no #if", word.text->text);
    } else if (is_end) {
        preprocessor->conditionals.count--;
    } else {
        Conditional *open = &LAST(preprocessor->conditionals);

        open->has_else = word.kind == C_ELSE;
        if (open->is_done || open->has_else)
            open->is_taken = !open->is_done;
        else if (asks_name)
            open->is_taken = has_macro_name(preprocessor, word, line) &&
                             !*c_macro(preprocessor, line.items[0].text) == c_is_spelled(word, "ifndef");
        else
            open->is_taken = condition(preprocessor, line);
        open->is_done |= open->is_taken;
    }
    return true;
}

/* Any pragma may be ignored. These few would change the results, so they are refused. */
static void pragma(Preprocessor *preprocessor, CTokens line, Span span)
{
    CToken word = line.items[0];

    if (c_is_spelled(word, "pack") || c_is_spelled(word, "push_macro") || c_is_spelled(word, "pop_macro"))
        preprocessor_fail(preprocessor, span, "this interpreter does not have %s",
                          arena_format(preprocessor->arena, "#pragma %s", word.text->text));
}

/* `line` is what follows the word. C_END_OF_TEXT comes after it, and is not counted. */
static void obey(Preprocessor *preprocessor, CToken word, CTokens line, Span span)
{
    if (c_is_spelled(word, "include")) {
        include(preprocessor, line, span);
    } else if (c_is_spelled(word, "define")) {
        if (has_macro_name(preprocessor, word, line))
            c_define(preprocessor, line.items);
    } else if (c_is_spelled(word, "undef")) {
        if (has_macro_name(preprocessor, word, line))
            *c_macro(preprocessor, line.items[0].text) = NULL;
    } else if (c_is_spelled(word, "error")) {
        preprocessor_fail(preprocessor, span, "%s", arena_excerpt(preprocessor->arena, span_text(span), 200));
    } else if (c_is_spelled(word, "line")) {
        line = c_expand(preprocessor, line);
        if (line.count && line.items[0].kind == C_NUMBER && line.items[0].text->length < 10)
            preprocessor->line_shift =
                strtol(line.items[0].text->text, NULL, 10) - (int64_t)span_line(span) - 1;
        else
            preprocessor_fail(preprocessor, span, "#line needs the number of a line");
    } else if (c_is_spelled(word, "pragma")) {
        pragma(preprocessor, line, span);
    } else {
        preprocessor_fail(preprocessor, word.span, "'#%s' is not a directive", word.text->text);
    }
}

static void directive(Preprocessor *preprocessor, Span span)
{
    CTokens line = {0};
    CToken *ahead = &preprocessor->ahead;

    for (; !ahead->starts_line && ahead->kind != C_END_OF_TEXT && ahead->kind != C_OPEN_COMMENT;
         *ahead = c_next_token(&preprocessor->lexer))
        PUSH(preprocessor->arena, line, *ahead);
    if (!line.count)
        return;
    span = span_join(span, LAST(line).span);
    PUSH(preprocessor->arena, line,
         (CToken){.text = names_intern(preprocessor->names, string_of("")), .span = LAST(line).span});

    CTokens rest = {line.items + 1, line.count - 2, line.count - 2};
    if (!conditional(preprocessor, line.items[0], rest) && !is_skipping(preprocessor))
        obey(preprocessor, line.items[0], rest, span);
}

CToken c_text_token(Preprocessor *preprocessor)
{
    for (;;) {
        CToken token = preprocessor->ahead;

        if (token.kind == C_OPEN_COMMENT)
            preprocessor_fail(preprocessor, token.span, "this comment never ends");
        if (token.kind == C_END_OF_TEXT || preprocessor->has_failed)
            return (CToken){.text = token.text, .span = token.span};
        preprocessor->ahead = c_next_token(&preprocessor->lexer);
        if (token.kind == C_HASH && token.starts_line)
            directive(preprocessor, token.span);
        else if (!is_skipping(preprocessor))
            return token;
    }
}

CTokens c_preprocess(Preprocessor *preprocessor, const Source *source)
{
    CTokens tokens = {0};

    preprocessor->lexer = c_lexer(preprocessor->arena, preprocessor->names, source);
    preprocessor->ahead = c_next_token(&preprocessor->lexer);
    do
        PUSH(preprocessor->arena, tokens, c_expanded_token(preprocessor));
    while (LAST(tokens).kind != C_END_OF_TEXT);
    if (preprocessor->conditionals.count)
        preprocessor_fail(preprocessor, LAST(preprocessor->conditionals).span, "this #if has no #endif");
    return tokens;
}
