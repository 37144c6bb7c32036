#include "lang/algol/syntax/hints.h"

#include <string.h>
#include <strings.h>

#include "lang/algol/syntax/cursor.h"

typedef struct {
    const char *text, *advice;
} Hint;

const char hint_counted_loop[] = N_("a counted loop is written 'for i := 1 step 1 until n do'");
static const char jump[] = N_("a loop is left by a goto to a label after it");
static const char branch[] = N_("a further branch is written 'else if'");
static const char comment[] = N_("a comment starts with the keyword 'comment' and ends at the next ';'");
static const char change[] = N_("a variable is changed by an assignment, as in 'i := i + 1'");

static const Hint first_words[] = {
    {"program", N_("a program has no heading; it is one block, from 'begin' to 'end'")},
    {"var", N_("ALGOL 60 has no 'var'; declarations follow 'begin', type first, as in 'integer x'")},
    {"const", N_("ALGOL 60 has no constants; declare a variable and assign to it")},
    {"function", N_("a function is a procedure with a type, as in 'real procedure f(x)'")},
    {"return", N_("a procedure gives its result by assigning to its own name, and returns at its end")},
    {"repeat", N_("ALGOL 60 has no 'repeat'; write 'again: …; if … then goto again'")},
    {"case", N_("ALGOL 60 has no 'case'; use 'if … then … else', or a switch of labels")},
    {"break", jump},
    {"elif", branch},
    {"elsif", branch},
    {"elseif", branch},
    {0},
};

static const char coroutines[] =
    N_("this interpreter does not have the coroutines of Simula ('detach', 'resume' and 'call')");
static const char simulation[] =
    N_("this interpreter does not have the processes of Simula ('activate' and 'reactivate')");
static const char texts[] = N_("this interpreter does not have the types 'text' and 'character' of Simula; a "
                               "string can only be passed on");
static const char protection[] =
    N_("this interpreter does not have 'hidden' and 'protected' of Simula; every attribute is visible");
static const char sizes[] =
    N_("this interpreter does not have 'short' and 'long' of Simula; every number has 64 bits");

static const Hint simula_words[] = {
    {"inspect", N_("this interpreter does not have 'inspect' of Simula; use a dot, and test the class with "
                   "'is' or 'in'")},
    {"inner",
     N_("this interpreter does not have 'inner' of Simula; the body of a subclass runs after that of "
        "its prefix")},
    {"text", texts},
    {"notext", texts},
    {"character", texts},
    {"detach", coroutines},
    {"resume", coroutines},
    {"call", coroutines},
    {"activate", simulation},
    {"reactivate", simulation},
    {"hidden", protection},
    {"protected", protection},
    {"short", sizes},
    {"long", sizes},
    {"external",
     N_("this interpreter does not have 'external' of Simula; give all the files in one command")},
    {0},
};

static const char relations[] = N_("the relations are written < <= = >= > and !=");

static const Hint later_words[] = {
    {"lt", relations},
    {"le", relations},
    {"eq", relations},
    {"ge", relations},
    {"gt", relations},
    {"ne", relations},
    {"mod", N_("ALGOL 60 has no 'mod'; the remainder of a by b is a - a % b * b")},
    {"to", hint_counted_loop},
    {"downto", N_("a loop counts down with 'for i := n step -1 until 1 do'")},
    {0},
};

static const Hint marks[] = {
    {"//", comment},
    {"/*", comment},
    {"(*", comment},
    {"# ", comment},
    {"{", N_("statements are grouped by 'begin' and 'end'; a comment starts with 'comment' and ends at ';'")},
    {"&&", N_("'and' is a single '&'")},
    {"||", N_("'or' is a single '|'")},
    {"++", change},
    {"+=", change},
    {"-=", change},
    {"*=", change},
    {"][", N_("the subscripts of an array share one pair of brackets, as in a[i, j]")},
    {"=<", N_("'not greater' is written '<='")},
    {0},
};

static bool is_word(String word, const char *text)
{
    return word.length == strlen(text) && strncasecmp(word.bytes, text, word.length) == 0;
}

/* An operator word that is written like the keywords is simply a name in this reading. */
static bool is_keyword_in_other_style(const Word *keyword, String word, Spelling spelling)
{
    if (!keyword || keyword->kind == TOKEN_CODE || keyword->kind == TOKEN_EOP)
        return false;
    return !keyword->is_optional || !cursor_take_word(&(Cursor){word, 0}, spelling);
}

static const char *advice_for_word(Arena *arena, String word, Spelling spelling, const Hint *hints)
{
    const Word *keyword = spelling_word(word.bytes, word.length);

    for (; hints->text; hints++) {
        if (is_word(word, hints->text))
            return _(hints->advice);
    }
    if (!is_keyword_in_other_style(keyword, word, spelling))
        return NULL;
    return arena_format(arena,
                        _("'%.*s' is no keyword here: all keywords are written in the way of the first"),
                        (int)word.length, word.bytes);
}

const char *hint_in_name(Arena *arena, Span name, Spelling spelling)
{
    Cursor cursor = {span_text(name), 0};
    const char *advice = NULL;

    while (!advice && is_name_part(cursor_peek(cursor))) {
        size_t start = cursor.offset;

        while (is_name_part(cursor_peek(cursor)))
            cursor_next(&cursor);
        advice = advice_for_word(arena, (String){cursor.text.bytes + start, cursor.offset - start}, spelling,
                                 start ? later_words : first_words);
        cursor_skip_blanks(&cursor);
    }
    return advice;
}

const char *hint_simula_word(String word)
{
    for (const Hint *hint = simula_words; hint->text; hint++) {
        if (is_word(word, hint->text))
            return _(hint->advice);
    }
    return NULL;
}

bool hint_is_simula_class(const char *name)
{
    static const char *const classes[] = {"simset",  "head",   "link",    "linkage",   "simulation",
                                          "process", "infile", "outfile", "printfile", "directfile"};

    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (strcasecmp(name, classes[i]) == 0)
            return true;
    }
    return false;
}

const char *hint_in_marks(Span place)
{
    for (const Hint *hint = marks; hint->text; hint++) {
        Cursor cursor = {place.source->text, place.start};

        if (cursor_take_bytes(&cursor, hint->text))
            return _(hint->advice);
    }
    return NULL;
}

TokenKind hint_declarator(const char *word)
{
    static const Word foreign[] = {
        {"int", TOKEN_INTEGER, false}, {"float", TOKEN_REAL, false},   {"double", TOKEN_REAL, false},
        {"real", TOKEN_REAL, false},   {"bool", TOKEN_BOOLEAN, false},
    };
    static const char *const long_ones[] = {"integer", "boolean", "procedure"};
    Nearest nearest = {.wanted = word};

    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        if (strcasecmp(word, foreign[i].text) == 0)
            return foreign[i].kind;
    }
    for (size_t i = 0; i < COUNT_OF(long_ones); i++)
        nearest_offer(&nearest, long_ones[i]);
    return nearest.best ? spelling_word(nearest.best, strlen(nearest.best))->kind : TOKEN_NAME;
}
