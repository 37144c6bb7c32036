/* Macros (C99 6.10.3). A replacement is put in front of the rest of the text, and is read again from there.
 * A C_END_OF_MACRO follows it. Until that is reached the macro is active, and its name is not replaced:
 *
 *     #define a a + b
 *     #define b 2
 *     a;   →   a + b (end of a) ;   →   a + 2 (end of b) (end of a) ;
 */
#include <inttypes.h>

#include "lang/c/syntax/preprocessor.h"

typedef struct {
    CTokens written, expanded;
} MacroActual;

typedef VECTOR(MacroActual) MacroActuals;

Macro **c_macro(Preprocessor *preprocessor, const Name *name)
{
    while (preprocessor->macros.count <= name->id)
        PUSH(preprocessor->arena, preprocessor->macros, NULL);
    return &preprocessor->macros.items[name->id];
}

/* Its place among the parameters, or their number. */
static size_t parameter_index(const Macro *macro, CToken token)
{
    size_t i = 0;

    while (i < macro->parameters.count && macro->parameters.items[i].text != token.text)
        i++;
    return i;
}

static bool is_parameter(const Macro *macro, CToken token)
{
    return parameter_index(macro, token) < macro->parameters.count;
}

/* parameters = "(" [name {"," name} ["," "..."] | "..."] ")" */
static const CToken *parameters(Preprocessor *preprocessor, Macro *macro, const CToken *token)
{
    enum { MOST_PARAMETERS = 127 };

    if (token[1].kind == C_CLOSE)
        return token + 2;
    do {
        CToken parameter = *++token;

        macro->is_variadic = parameter.kind == C_ELLIPSIS;
        if (macro->is_variadic)
            parameter.text = names_intern(preprocessor->names, string_of("__VA_ARGS__"));
        else if (!c_is_word(parameter) || is_parameter(macro, parameter))
            break;
        PUSH(preprocessor->arena, macro->parameters, parameter);
        if ((++token)->kind == C_CLOSE)
            return token + 1;
    } while (token->kind == C_COMMA && !macro->is_variadic && macro->parameters.count < MOST_PARAMETERS);
    preprocessor_fail(preprocessor, token->span,
                      "the parameters of a macro are up to %d different names, with commas between them",
                      MOST_PARAMETERS);
    return token;
}

static bool are_same_tokens(CTokens first, CTokens second)
{
    for (size_t i = 0; i < first.count && i < second.count; i++) {
        if (first.items[i].text != second.items[i].text)
            return false;
    }
    return first.count == second.count;
}

/* define = "#" "define" name [parameters] {token} */
void c_define(Preprocessor *preprocessor, const CToken *line)
{
    Macro *macro = NEW(preprocessor->arena, Macro), **known = c_macro(preprocessor, line->text);
    const CToken *token = line + 1;

    macro->span = line->span;
    macro->has_parameters = token->kind == C_OPEN && !token->follows_blank;
    if (macro->has_parameters)
        token = parameters(preprocessor, macro, token);
    for (; token->kind != C_END_OF_TEXT; token++) {
        if (token->kind == C_PASTE && (!macro->body.count || token[1].kind == C_END_OF_TEXT))
            preprocessor_fail(preprocessor, token->span, "'##' needs a token on each side");
        if (token->kind == C_HASH && macro->has_parameters && !is_parameter(macro, token[1]))
            preprocessor_fail(preprocessor, token->span, "in a macro, '#' stands before a parameter");
        PUSH(preprocessor->arena, macro->body, *token);
    }
    /* Older books define NULL and the like themselves. */
    if (*known && (*known)->span.source && macro->span.source &&
        !(are_same_tokens(macro->body, (*known)->body) &&
          are_same_tokens(macro->parameters, (*known)->parameters)))
        diag_note(diag_error(preprocessor->diags, line->span, "the macro '%s' has another definition already",
                             line->text->text),
                  (*known)->span, "the other declaration is here");
    *known = macro;
}

static CToken unexpanded_token(Preprocessor *preprocessor)
{
    for (bool follows_blank = false;;) {
        CTokens *pending = &preprocessor->pending;
        CToken token = pending->count && !preprocessor->has_failed ? pending->items[--pending->count]
                                                                   : c_text_token(preprocessor);
        Macro *macro = *c_macro(preprocessor, token.text);

        token.follows_blank = follows_blank |= token.follows_blank;
        if (token.kind != C_END_OF_MACRO) {
            token.is_final |= macro && macro->is_active;
            return token;
        }
        macro->is_active = false;
    }
}

static void count_token(Preprocessor *preprocessor, CToken token, Span use)
{
    preprocessor->tokens_made += 1 + token.text->length / sizeof token;
    if (preprocessor->tokens_made > MACRO_TOKEN_LIMIT)
        preprocessor_fail(preprocessor, use, "the macros make more than %d tokens, which is the limit",
                          MACRO_TOKEN_LIMIT);
}

/* `end` comes after the tokens. */
static void put_back(Preprocessor *preprocessor, CTokens tokens, CToken end)
{
    PUSH(preprocessor->arena, preprocessor->pending, end);
    for (size_t i = tokens.count; i > 0; i--)
        PUSH(preprocessor->arena, preprocessor->pending, tokens.items[i - 1]);
}

CTokens c_expand(Preprocessor *preprocessor, CTokens tokens)
{
    CTokens expanded = {0};

    if (!tokens.count)
        return expanded;
    if (++preprocessor->depth > MACRO_NESTING_LIMIT)
        preprocessor_fail(preprocessor, tokens.items[0].span,
                          "this is nested or chained more than %d deep, which is the limit",
                          MACRO_NESTING_LIMIT);
    put_back(preprocessor, tokens,
             (CToken){.text = names_intern(preprocessor->names, string_of("")), .span = LAST(tokens).span});
    for (CToken token; (token = c_expanded_token(preprocessor)).kind != C_END_OF_TEXT;)
        PUSH(preprocessor->arena, expanded, token);
    preprocessor->depth--;
    return expanded;
}

/* actuals = "(" {token} {"," {token}} ")". The first bracket has been read. This extends the span of `use`.
 */
static MacroActuals macro_actuals(Preprocessor *preprocessor, const Macro *macro, CToken *use)
{
    MacroActuals actuals = {0};
    size_t wanted = macro->parameters.count, depth = 0;
    CToken token;

    PUSH(preprocessor->arena, actuals, (MacroActual){0});
    while ((token = unexpanded_token(preprocessor)).kind != C_CLOSE || depth) {
        if (token.kind == C_END_OF_TEXT) {
            preprocessor_fail(preprocessor, use->span, "this use of the macro '%s' has no ')'",
                              use->text->text);
            return actuals;
        }
        count_token(preprocessor, token, use->span);
        depth += (size_t)((token.kind == C_OPEN) - (token.kind == C_CLOSE));
        if (token.kind == C_COMMA && !depth && !(macro->is_variadic && actuals.count == wanted))
            PUSH(preprocessor->arena, actuals, (MacroActual){0});
        else
            PUSH(preprocessor->arena, LAST(actuals).written, token);
    }
    use->span = c_span_around(use->span, token.span);
    if (macro->is_variadic && actuals.count + 1 == wanted)
        PUSH(preprocessor->arena, actuals, (MacroActual){0});
    if (actuals.count != wanted && (wanted || actuals.count > 1 || LAST(actuals).written.count))
        preprocessor_fail(preprocessor, use->span,
                          PLURAL("'%s' takes %zu parameter but is given %zu",
                                 "'%s' takes %zu parameters but is given %zu", wanted),
                          use->text->text, wanted, actuals.count);
    return actuals;
}

static void add_escaped(Text *text, const char *characters)
{
    for (; *characters; characters++) {
        if (*characters == '"' || *characters == '\\')
            text_add(text, "\\");
        text_add_bytes(text, characters, 1);
    }
}

static CToken made_token(Preprocessor *preprocessor, const char *text, Span use)
{
    CTokens tokens = c_tokens_of(preprocessor->arena, preprocessor->names, text, use);

    if (tokens.count != 2)
        preprocessor_fail(preprocessor, use, "this macro makes '%s', which is not one token",
                          arena_excerpt(preprocessor->arena, string_of(text), 40));
    preprocessor->tokens_made += tokens.capacity;
    return tokens.items[0];
}

/* The operator #. */
static CToken as_string(Preprocessor *preprocessor, CTokens tokens, Span use)
{
    Text text = {.arena = preprocessor->arena};

    text_add(&text, "\"");
    for (size_t i = 0; i < tokens.count; i++) {
        CToken token = tokens.items[i];

        count_token(preprocessor, token, use);
        text_add(&text, i && token.follows_blank ? " " : "");
        (token.kind == C_STRAY ? text_add : add_escaped)(&text, token.text->text);
    }
    text_add(&text, "\"");
    return made_token(preprocessor, text_chars(&text), use);
}

static bool is_beside_paste(const Macro *macro, size_t i)
{
    return (i && macro->body.items[i - 1].kind == C_PASTE) ||
           (i + 1 < macro->body.count && macro->body.items[i + 1].kind == C_PASTE);
}

/* Macros in an actual are replaced first, except where it is an operand of # or ##. */
static void expand_actuals(Preprocessor *preprocessor, const Macro *macro, MacroActuals actuals)
{
    for (size_t i = 0; i < macro->body.count; i++) {
        size_t index = parameter_index(macro, macro->body.items[i]);

        if (index < macro->parameters.count && !actuals.items[index].expanded.count &&
            !is_beside_paste(macro, i) && !(i && macro->body.items[i - 1].kind == C_HASH))
            actuals.items[index].expanded = c_expand(preprocessor, actuals.items[index].written);
    }
}

static void substitute(Preprocessor *preprocessor, const Macro *macro, MacroActuals actuals, CToken use)
{
    CTokens *result = &preprocessor->replacement;
    size_t start = 0;                       /* of the left operand of ##, which may be empty */
    bool follows_blank = use.follows_blank; /* it waits for the next token, because # shows it */

    result->count = 0;
    for (size_t i = 0; i < macro->body.count && !preprocessor->has_failed; i++) {
        bool joins = macro->body.items[i].kind == C_PASTE;
        CToken token = macro->body.items[i += joins];
        CTokens part = {&token, 1, 1};

        token.span = use.span;
        follows_blank |= i && !joins && token.follows_blank;
        count_token(preprocessor, token, use.span);
        if (token.kind == C_HASH && macro->has_parameters) {
            token =
                as_string(preprocessor, actuals.items[parameter_index(macro, macro->body.items[++i])].written,
                          use.span);
        } else if (actuals.count && is_parameter(macro, token)) {
            MacroActual actual = actuals.items[parameter_index(macro, token)];

            part = is_beside_paste(macro, i) ? actual.written : actual.expanded;
        }
        start = joins ? start : result->count;
        for (size_t j = 0; j < part.count; j++) {
            CToken added = part.items[j];

            added.follows_blank = j ? added.follows_blank : follows_blank;
            follows_blank = false;
            if (j == 0 && result->count > start) {
                CToken left = result->items[--result->count];

                added = made_token(
                    preprocessor,
                    arena_format(preprocessor->arena, "%s%s", left.text->text, added.text->text), use.span);
                added.follows_blank = left.follows_blank;
            }
            if (part.items != &token || joins)
                count_token(preprocessor, added, use.span);
            PUSH(preprocessor->arena, *result, added);
        }
    }
}

/* __LINE__ or __FILE__; or else the token itself. */
static CToken place_token(Preprocessor *preprocessor, CToken token)
{
    Text text = {.arena = preprocessor->arena};

    if (c_is_spelled(token, "__LINE__")) {
        text_format(&text, "%" PRId64, (int64_t)span_line(token.span) + preprocessor->line_shift);
    } else if (c_is_spelled(token, "__FILE__")) {
        text_add(&text, "\"");
        add_escaped(&text, arena_valid(preprocessor->arena, string_of(token.span.source->name)).bytes);
        text_add(&text, "\"");
    }
    return text.length ? made_token(preprocessor, text_chars(&text), token.span) : token;
}

CToken c_expanded_token(Preprocessor *preprocessor)
{
    for (;;) {
        CToken use = unexpanded_token(preprocessor);
        Macro *macro = *c_macro(preprocessor, use.text);
        MacroActuals actuals = {0};

        if (!macro || use.is_final || !c_is_word(use))
            return macro && use.kind == C_NAME ? place_token(preprocessor, use) : use;
        if (macro->has_parameters) {
            CToken next = unexpanded_token(preprocessor);

            if (next.kind != C_OPEN) {
                PUSH(preprocessor->arena, preprocessor->pending, next);
                return use;
            }
            actuals = macro_actuals(preprocessor, macro, &use);
            if (preprocessor->has_failed)
                continue;
            expand_actuals(preprocessor, macro, actuals);
        }
        substitute(preprocessor, macro, actuals, use);
        /* A directive among the actuals may have taken the definition away. */
        if (!*c_macro(preprocessor, use.text))
            *c_macro(preprocessor, use.text) = macro;
        (*c_macro(preprocessor, use.text))->is_active = true;
        use.kind = C_END_OF_MACRO;
        use.follows_blank &= !preprocessor->replacement.count;
        put_back(preprocessor, preprocessor->replacement, use);
    }
}
