/* What stands between tokens: blanks, comments, and the directives that some comments hold (6.1.8). */
#include <string.h>

#include "lang/pascal/syntax/token.h"

enum { DOS_END_OF_FILE = 0x1A, DEFINITION_LIMIT = 1000 };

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

/* The name of the directive that starts here, or "". `rest` is set to the place after that name. */
static const char *directive_name(PascalLexer *lexer, Cursor *rest)
{
    *rest = lexer->cursor;
    return cursor_take_text(rest, "{$") || cursor_take_text(rest, "(*$") ? take_word(lexer, rest)->text : "";
}

static bool is_defined(const PascalLexer *lexer, const Name *name)
{
    static const char *const predefined[] = {"fpc", "unix", "linux", "cpu64"};

    for (size_t i = lexer->definitions.count; i > 0; i--) {
        if (lexer->definitions.items[i - 1].name == name)
            return lexer->definitions.items[i - 1].is_defined;
    }
    for (size_t i = 0; i < COUNT_OF(predefined); i++) {
        if (strcmp(name->text, predefined[i]) == 0)
            return true;
    }
    return false;
}

static bool opens_condition(const char *directive)
{
    return strcmp(directive, "ifdef") == 0 || strcmp(directive, "ifndef") == 0 ||
           strcmp(directive, "ifopt") == 0 || strcmp(directive, "if") == 0;
}

static bool closes_condition(const char *directive)
{
    return strcmp(directive, "endif") == 0 || strcmp(directive, "ifend") == 0;
}

/* Skips the text that a condition leaves out, with the {$else} or {$endif} after it. */
static const char *skip_branch(PascalLexer *lexer)
{
    for (size_t depth = 0; cursor_peek(lexer->cursor) != END_OF_TEXT;) {
        Cursor rest;
        const char *directive = directive_name(lexer, &rest);

        if (at_comment(lexer->cursor)) {
            skip_comment(lexer);
        } else if (cursor_take_text(&lexer->cursor, "//")) {
            cursor_skip_line(&lexer->cursor);
        } else if (cursor_next(&lexer->cursor) == '\'') {
            while (cursor_peek(lexer->cursor) > '\n' && cursor_next(&lexer->cursor) != '\'')
                continue;
        }
        if (depth == 0 && (closes_condition(directive) || strcmp(directive, "else") == 0))
            return NULL;
        depth += opens_condition(directive);
        depth -= closes_condition(directive);
    }
    return _("this directive has no {$endif}");
}

static const char *obey(PascalLexer *lexer, const char *directive, Cursor rest)
{
    int32_t sign = cursor_peek(rest);
    Name *argument = take_word(lexer, &rest);
    bool is_switch = sign == '+' || sign == '-', is_on = sign == '+' || strcmp(argument->text, "on") == 0;

    if (strcmp(directive, "mode") == 0) {
        lexer->mode.is_iso = lexer->mode.has_free_declarations = strcmp(argument->text, "iso") == 0;
        lexer->mode.has_long_strings = strcmp(argument->text, "delphi") == 0;
        lexer->mode.has_flat_comments = lexer->mode.has_long_strings || strcmp(argument->text, "tp") == 0;
    } else if (strcmp(directive, "h") == 0 || strcmp(directive, "longstrings") == 0) {
        lexer->mode.has_long_strings = is_on;
    } else if (strcmp(directive, "define") == 0 || strcmp(directive, "undef") == 0) {
        if (lexer->definitions.count == DEFINITION_LIMIT)
            return arena_format(lexer->arena, _("a text may have at most %d such directives"),
                                DEFINITION_LIMIT);
        PUSH(lexer->arena, lexer->definitions, (PascalDefinition){argument, directive[0] == 'd'});
    } else if (strcmp(directive, "if") == 0 || strcmp(directive, "elseif") == 0) {
        return _("this Pascal has no {$if}; use {$ifdef} or {$ifndef}");
    } else if (strcmp(directive, "ifopt") == 0) {
        return _("this Pascal has no {$ifopt}; use {$ifdef} or {$ifndef}");
    } else if (strcmp(directive, "include") == 0 || (strcmp(directive, "i") == 0 && !is_switch)) {
        return _("this Pascal includes no files; put the text of that file here");
    } else if (is_on && (strcmp(directive, "b") == 0 || strcmp(directive, "booleval") == 0)) {
        return _("this Pascal has no {$B+}: 'and' and 'or' skip their right side if the left side decides");
    } else if (opens_condition(directive)) {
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
            const char *directive = directive_name(lexer, &rest);

            if (!skip_comment(lexer))
                return _("this comment has no end");

            const char *problem =
                lexer->ignores_directives || !*directive ? NULL : obey(lexer, directive, rest);
            if (problem)
                return problem;
        } else {
            return NULL;
        }
    }
}
