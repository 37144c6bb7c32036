/* What stands between tokens: blanks, comments, and the directives that some comments hold (6.1.8). */
#include <string.h>

#include "lang/pascal/syntax/token.h"

enum { DOS_END_OF_FILE = 0x1A, DEFINITION_LIMIT = 1000 };

static const char opening_directives[] = "if ifdef ifndef ifopt";

static bool at_comment(Cursor cursor)
{
    return cursor_take_text(&cursor, "{") || cursor_take_text(&cursor, "(*");
}

/* Returns false if the comment has no end. In ISO Pascal, either kind of bracket closes either kind. */
static bool skip_comment(PascalLexer *lexer)
{
    Cursor *cursor = &lexer->cursor;
    bool has_braces = cursor_peek(*cursor) == '{';
    bool nests = !lexer->mode.is_iso && !lexer->mode.has_flat_comments;

    cursor_take_text(cursor, has_braces ? "{" : "(*");
    for (size_t depth = 1; depth;) {
        if (((has_braces || lexer->mode.is_iso) && cursor_take_text(cursor, "}")) ||
            ((!has_braces || lexer->mode.is_iso) && cursor_take_text(cursor, "*)")) ||
            (!has_braces && cursor_take_text(cursor, "(*)")))
            depth--;
        else if (nests && cursor_take_text(cursor, has_braces ? "{" : "(*"))
            depth++;
        else if (cursor_next(cursor) == END_OF_TEXT)
            return false;
    }
    return true;
}

static Name *take_word(PascalLexer *lexer, Cursor *cursor)
{
    cursor_skip_blanks(cursor);
    return pascal_take_name(lexer, cursor);
}

static bool take_directive_start(Cursor *cursor)
{
    return cursor_take_text(cursor, "{$") || cursor_take_text(cursor, "(*$");
}

static bool is_defined(const PascalLexer *lexer, const Name *name)
{
    for (size_t i = lexer->definitions.count; i > 0; i--) {
        if (lexer->definitions.items[i - 1].name == name)
            return lexer->definitions.items[i - 1].is_defined;
    }
    return is_among_words(name->text, "fpc unix linux cpu64");
}

/* Skips the text that a condition leaves out, with the {$else} or {$endif} after it. */
static const char *skip_branch(PascalLexer *lexer)
{
    for (size_t depth = 0; cursor_peek(lexer->cursor) != END_OF_TEXT;) {
        Cursor rest = lexer->cursor;
        const char *directive = take_directive_start(&rest) ? take_word(lexer, &rest)->text : "";

        if (at_comment(lexer->cursor)) {
            skip_comment(lexer);
        } else if (cursor_take_text(&lexer->cursor, "//")) {
            cursor_skip_line(&lexer->cursor);
        } else if (cursor_next(&lexer->cursor) == '\'') {
            while (cursor_peek(lexer->cursor) > '\n' && cursor_next(&lexer->cursor) != '\'')
                continue;
        }
        if (depth == 0 && is_among_words(directive, "else endif ifend"))
            return NULL;
        depth += is_among_words(directive, opening_directives);
        depth -= is_among_words(directive, "endif ifend");
    }
    return _("this directive has no {$endif}");
}

bool pascal_switch_is_on(PascalMode mode, char letter)
{
    return (strchr("ijqrx", letter) != NULL) != (mode.turned >> (letter - 'a') & 1);
}

static void set_switch(PascalMode *mode, char letter, bool is_on)
{
    mode->turned ^= (uint32_t)(pascal_switch_is_on(*mode, letter) != is_on) << (letter - 'a');
}

/* Takes a switch such as R+, and gives its letter; or 0. */
static char take_switch(PascalLexer *lexer, Cursor *cursor, bool *is_on)
{
    const char *word = take_word(lexer, cursor)->text;

    *is_on = cursor_take_text(cursor, "+");
    return word[0] >= 'a' && word[0] <= 'z' && !word[1] && (*is_on || cursor_take_text(cursor, "-")) ? word[0]
                                                                                                     : '\0';
}

/* For a list such as {$R+,B-}. Returns false if the directive is not one. */
static bool set_switches(PascalLexer *lexer, Cursor list)
{
    bool is_on, has_any = false;

    for (char letter; (letter = take_switch(lexer, &list, &is_on)); has_any = true) {
        set_switch(&lexer->mode, letter, is_on);
        cursor_take_text(&list, ",");
    }
    return has_any;
}

/* The letter of a switch that has this long name, or 0. */
static char long_switch(const char *directive)
{
    static const struct {
        const char *name;
        char letter;
    } switches[] = {{"booleval", 'b'}, {"longstrings", 'h'}, {"overflowchecks", 'q'}, {"rangechecks", 'r'}};

    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (strcmp(directive, switches[i].name) == 0)
            return switches[i].letter;
    }
    return '\0';
}

/* `whole` is the place of the directive's name. */
static const char *obey(PascalLexer *lexer, Cursor whole)
{
    Cursor rest = whole;
    const char *directive = take_word(lexer, &rest)->text;
    Cursor after_name = rest;
    Name *argument = take_word(lexer, &rest);
    bool is_on = strcmp(argument->text, "on") == 0 || cursor_peek(rest) == '+';

    if (set_switches(lexer, whole))
        return NULL;
    if (strcmp(directive, "mode") == 0) {
        bool is_delphi = strcmp(argument->text, "delphi") == 0;

        lexer->mode.is_iso = lexer->mode.has_free_declarations = strcmp(argument->text, "iso") == 0;
        lexer->mode.has_flat_comments = is_delphi || strcmp(argument->text, "tp") == 0;
        set_switch(&lexer->mode, 'h', is_delphi);
    } else if (long_switch(directive)) {
        set_switch(&lexer->mode, long_switch(directive), is_on);
    } else if (strcmp(directive, "push") == 0) {
        PascalPushed *pushed = NEW(lexer->arena, PascalPushed);

        *pushed = (PascalPushed){lexer->mode.turned, lexer->pushed};
        lexer->pushed = pushed;
    } else if (strcmp(directive, "pop") == 0) {
        if (!lexer->pushed)
            return _("this directive has no {$push} before it");
        lexer->mode.turned = lexer->pushed->turned;
        lexer->pushed = lexer->pushed->earlier;
    } else if (strcmp(directive, "i") == 0 || strcmp(directive, "include") == 0) {
        return _("this Pascal includes no files; put the text of that file here");
    } else if (strcmp(directive, "ifopt") == 0) {
        char letter = take_switch(lexer, &after_name, &is_on);

        return letter && pascal_switch_is_on(lexer->mode, letter) == is_on ? NULL : skip_branch(lexer);
    } else if (strcmp(directive, "define") == 0 || strcmp(directive, "undef") == 0) {
        if (lexer->definitions.count == DEFINITION_LIMIT)
            return arena_format(lexer->arena, _("a text may have at most %d such directives"),
                                DEFINITION_LIMIT);
        PUSH(lexer->arena, lexer->definitions, (PascalDefinition){argument, directive[0] == 'd'});
    } else if (strcmp(directive, "if") == 0 || strcmp(directive, "elseif") == 0) {
        return _("this Pascal has no {$if}; use {$ifdef} or {$ifndef}");
    } else if (is_among_words(directive, opening_directives)) {
        return is_defined(lexer, argument) == (strcmp(directive, "ifndef") == 0) ? skip_branch(lexer) : NULL;
    } else if (strcmp(directive, "else") == 0) {
        return skip_branch(lexer);
    }
    return NULL;
}

const char *pascal_skip_separators(PascalLexer *lexer, size_t *start)
{
    for (;;) {
        Cursor rest = lexer->cursor;
        int32_t first = cursor_peek(rest);

        *start = lexer->cursor.offset;
        if (is_blank(first) || first == DOS_END_OF_FILE) {
            cursor_next(&lexer->cursor);
        } else if (cursor_take_text(&rest, "//")) {
            cursor_skip_line(&lexer->cursor);
            if (lexer->mode.is_iso)
                return _("ISO Pascal does not have this extension: a comment with '//'");
        } else if (at_comment(lexer->cursor)) {
            if (!skip_comment(lexer))
                return _("this comment has no end");

            const char *problem =
                !lexer->ignores_directives && take_directive_start(&rest) ? obey(lexer, rest) : NULL;
            if (problem)
                return problem;
        } else {
            return NULL;
        }
    }
}
