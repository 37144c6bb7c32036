#include "lang/algol/syntax/indentation.h"

/* A begin or an end. */
typedef struct {
    Span span;
    bool is_begin, starts_line;
    size_t column, indentation; /* of the keyword, and of its line */
} Bracket;

typedef VECTOR(Bracket) Brackets;

enum { MOST_SUSPECTS = 16 };     /* each costs one pass over the brackets */
enum { MOST_BRACKETS = 100000 }; /* nobody has indented a text with more */

typedef struct {
    const Bracket *bracket; /* it seems to have no partner */
    const Bracket *end;     /* the first that does not stand under its begin because of that */
} Suspect;

/* The result of pairing each end with a begin. */
typedef struct {
    size_t misfits;
    size_t count;
    Suspect suspects[MOST_SUSPECTS];
} Pairing;

/* Moves along the text, and knows where it is in its line. */
typedef struct {
    Cursor cursor;
    size_t column, indentation;
    bool is_indenting;
} Ruler;

static void move_ruler(Ruler *ruler, size_t offset)
{
    while (ruler->cursor.offset < offset) {
        int32_t character = cursor_next(&ruler->cursor);

        if (character == '\n')
            ruler->column = 0;
        else if (character != UNDERLINE)
            ruler->column += character == '\t' ? 8 - ruler->column % 8 : 1;
        ruler->is_indenting = character == '\n' || (ruler->is_indenting && is_blank(character));
        if (ruler->is_indenting)
            ruler->indentation = ruler->column;
    }
}

/* After a missing quote the tokens mean nothing, and then the list is empty. */
static Brackets find_brackets(Lexer lexer)
{
    Ruler ruler = {.cursor.text = lexer.source->text, .is_indenting = true};
    Brackets brackets = {0};

    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        if (token.kind == TOKEN_UNFINISHED || brackets.count == MOST_BRACKETS)
            return (Brackets){0};
        if (token.kind != TOKEN_BEGIN && token.kind != TOKEN_END)
            continue;
        move_ruler(&ruler, token.span.start);
        PUSH(lexer.reading->arena, brackets,
             (Bracket){token.span, token.kind == TOKEN_BEGIN, ruler.is_indenting, ruler.column,
                       ruler.indentation});
    }
    return brackets;
}

static bool fits(const Bracket *begin, const Bracket *end)
{
    if (!end->starts_line)
        return end->indentation >= begin->indentation;
    return end->column == begin->indentation || end->column == begin->column;
}

/* `open` has room for all the brackets. An end that stands too far left accuses its begin, and one that
 * stands too far right accuses itself. */
static Pairing pair_brackets(Brackets brackets, const Bracket *left_out, const Bracket **open)
{
    Pairing pairing = {0};
    size_t depth = 0;

    for (const Bracket *each = brackets.items; each < brackets.items + brackets.count; each++) {
        if (each == left_out || (!each->is_begin && !depth))
            continue;
        if (each->is_begin) {
            open[depth++] = each;
            continue;
        }

        const Bracket *begin = open[--depth];
        if (fits(begin, each))
            continue;
        pairing.misfits++;
        if (pairing.count < MOST_SUSPECTS)
            pairing.suspects[pairing.count++] =
                (Suspect){each->indentation < begin->indentation ? begin : each, each};
    }
    return pairing;
}

/* The suspect without which most ends fit. Its bracket is NULL if the text is not indented in the usual way.
 */
static Suspect find_culprit(Arena *arena, Brackets brackets)
{
    const Bracket **open = NEW_ARRAY(arena, const Bracket *, brackets.count);
    Pairing written = pair_brackets(brackets, NULL, open);
    size_t ends = 0, fewest = written.misfits;
    Suspect culprit = {0};

    for (size_t i = 0; i < brackets.count; i++)
        ends += !brackets.items[i].is_begin;
    for (size_t i = 0; i < written.count; i++) {
        const Bracket *bracket = written.suspects[i].bracket;
        size_t misfits = pair_brackets(brackets, bracket, open).misfits;
        bool is_surplus = bracket->is_begin ? 2 * ends < brackets.count : 2 * ends > brackets.count;

        if (is_surplus && misfits < fewest && 4 * misfits <= ends) {
            fewest = misfits;
            culprit = written.suspects[i];
        }
    }
    return culprit;
}

/* The first token of the lines that are indented more than `end` and stand directly before it. */
static Span start_of_body(Lexer lexer, const Bracket *end)
{
    Ruler ruler = {.cursor.text = lexer.source->text, .is_indenting = true};
    Span start = {0};

    for (Token token; (token = lexer_next(&lexer)).span.start < end->span.start;) {
        move_ruler(&ruler, token.span.start);
        if (ruler.indentation <= end->indentation)
            start = (Span){0};
        else if (!start.source)
            start = token.span;
    }
    return start;
}

static void drop_messages(Diags *diags, Span from)
{
    Diags kept = {.arena = diags->arena};

    for (size_t i = 0; i < diags->list.count; i++) {
        Diag *diag = diags->list.items[i];
        bool is_later = diag->span.source == from.source && diag->span.start >= from.start;

        /* The parser reports a missing end at a begin, with a note at the end of the text. */
        if (is_later || (diag->notes.count && LAST(diag->notes)->span.source == from.source &&
                         LAST(diag->notes)->span.start >= from.start))
            continue;
        PUSH(kept.arena, kept.list, diag);
        kept.errors += diag->severity == SEVERITY_ERROR;
        kept.warnings += diag->severity == SEVERITY_WARNING;
    }
    *diags = kept;
}

void explain_by_indentation(Diags *diags, Lexer lexer)
{
    Arena *arena = lexer.reading->arena;
    Brackets brackets = find_brackets(lexer);
    Suspect culprit = brackets.count ? find_culprit(arena, brackets) : (Suspect){0};
    const char *begin = spelling_show(arena, lexer.spelling, TOKEN_BEGIN),
               *end = spelling_show(arena, lexer.spelling, TOKEN_END);

    if (!culprit.bracket)
        return;
    drop_messages(diags, culprit.end->span);
    if (culprit.bracket->is_begin) {
        diag_note(diag_error(diags, culprit.bracket->span, "this %s has no matching %s", begin, end),
                  culprit.end->span, "by its indentation, this %s belongs to an earlier %s", end, begin);
        return;
    }

    Span body = start_of_body(lexer, culprit.end);
    if (body.source)
        diag_note(diag_error(diags, body, "by the indentation, a %s is missing before this", begin),
                  culprit.end->span, "this %s has no matching %s", end, begin);
    else
        diag_error(diags, culprit.end->span, "this %s has no matching %s", end, begin);
}
