/* The examples print what they should, and print the same in every spelling. */
#include <ctype.h>
#include <glob.h>

#include "lang/algol/syntax/lexer.h"
#include "support/command.h"
#include "support/testing.h"

static const struct {
    const char *name, *output;
} examples[] = {
    {"blocks", "0.25 0.5 0.25 \n0.0625 0.25 0.375 0.25 0.0625 \n"},
    {"hanoi", "disc 1 left -> right\ndisc 2 left -> middle\ndisc 1 right -> middle\ndisc 3 left -> right\n"
              "disc 1 middle -> left\ndisc 2 middle -> right\ndisc 1 left -> right\n"},
    {"hello", "Hello, world!\n"},
    {"integrate", "pi is 3.14159265359 \nan arch of the sine has the area 2 \n"},
    {"jensen", "1/1 + ... + 1/100 = 5.18737751764 \nthe times table up to 10 adds up to 3025 \n"},
    {"man-or-boy", "1 0 -2 0 1 0 1 -1 -10 -30 -67 \n"},
    {"name-and-value", "by value: 2 \nby name:  3 \nunused:   0 \n"},
    {"older-activation", "report sees depth 1 \nreport sees depth 3 \n"},
    {"own", "10 55 \n50 12586269025 \n90 2880067194370816120 \n"},
    {"queens", " Q . . . . . . .\n . . . . Q . . .\n . . . . . . . Q\n . . . . . Q . .\n"
               " . . Q . . . . .\n . . . . . . Q .\n . Q . . . . . .\n . . . Q . . . .\n"},
    {"quicksort", "5 8 23 31 35 41 65 92 97 \n"},
    {"swap", "before: i = 1  a = 3 5 7 \nafter:  i = 3  a = 3 5 1 \n"},
    {"switch", "35 \n"},
};

typedef struct {
    const char *name;
    const char *heading;
    KeywordStyle keywords;
    bool is_upper, is_full_width;
    const char *gap; /* between tokens */
    const char *open_string, *close_string, *ten;
    /* Pairs of a default symbol and what stands for it, with a blank after each. */
    const char *symbols;
} Style;

static const Style styles[] = {
    {"upper", "", KEYWORDS_UPPER, true, false, " ", "\"", "\"", "E", "^ ** != <> % DIV & AND | OR ! NOT "},
    {"words", "", KEYWORDS_LOWER, false, false, " ", "\"", "\"", "e",
     "^ power % div < less <= notgreater = equal >= notless > greater != notequal & and | or ! not -> impl "
     "== equiv "},
    {"jff", "", KEYWORDS_LOWER, false, false, " ", "\"", "\"", "e",
     "procedure proc Boolean boolean % div != ^= ! not -> implies "},
    {"racket", "#lang algol60\n", KEYWORDS_LOWER, false, false, " ", "`", "'", "e", "% div -> => "},
    {"unicode", "", KEYWORDS_LOWER, false, false, "\n", "‘", "’", "₁₀",
     "* · % ÷ ^ ⭡ - − <= ≤ >= ≥ != ≠ ! ¬ & ∧ | ∨ -> ⊃ == ≡ := ≔ "},
    {"full-width", "", KEYWORDS_LOWER, false, true, "　", "“", "”", "＃", ""},
    {"quoted", "", KEYWORDS_QUOTED, false, false, "", "\"", "\"", "'10'", "% 'div' ! 'not' & 'and' | 'or' "},
    {"numal", "", KEYWORDS_QUOTED, true, false, " ", "\"", "\"", "@", "^ ** % 'DIV' != ^= ! ^ | ! == 'EQV' "},
    {"cards", "", KEYWORDS_QUOTED, true, false, "", "'('", "')'", "'",
     "; ., : .. := .= [ (/ ] /) % '/' ^ 'POWER' < 'LESS' <= 'NOTGREATER' = 'EQUAL' >= 'NOTLESS' > 'GREATER' "
     "!= 'NOTEQUAL' ! 'NOT' & 'AND' | 'OR' "},
    {"underlined", "", KEYWORDS_UNDERLINED, false, false, "", "“", "”", "⏨",
     "* × % ÷ ^ ↑ <= ≤ >= ≥ != ≠ ! ¬ & ∧ | ∨ -> ⊃ == ≡ "},
};

static Memory memory;
static Arena arena = {.memory = &memory};

static const char *replacement(const Style *style, const char *symbol)
{
    for (char *rest = (char *)formatted("%s", style->symbols); *rest;) {
        const char *usual = strsep(&rest, " "), *other = strsep(&rest, " ");

        if (strcmp(usual, symbol) == 0)
            return other;
    }
    return NULL;
}

static void add_symbol(Text *text, const Style *style, const char *symbol)
{
    const char *other = replacement(style, symbol);
    const char *quote = isalpha(*symbol) && style->keywords == KEYWORDS_QUOTED ? "'" : "";

    if (other) {
        text_add(text, other);
        return;
    }
    text_add(text, quote);
    for (; *symbol; symbol++) {
        int32_t character = style->is_upper ? toupper(*symbol) : *symbol;

        text_add_character(text,
                           style->is_full_width && ispunct(character) ? character - '!' + 0xFF01 : character);
        if (isalpha(character) && style->keywords == KEYWORDS_UNDERLINED)
            text_add_character(text, UNDERLINE);
    }
    text_add(text, quote);
}

static void add_token(Text *text, const Style *style, const Token *token)
{
    String written = span_text(token->span);
    const char *chars = arena_copy(&arena, written.bytes, written.length), *ten = strchr(chars, '#');

    if (token->kind == TOKEN_QUOTED)
        text_format(text, "%s%.*s%s", style->open_string, (int)written.length - 2, chars + 1,
                    style->close_string);
    else if (token->kind == TOKEN_REAL_NUMBER && ten)
        text_format(text, "%.*s%s%s", (int)(ten - chars), chars, style->ten, ten + 1);
    else if (token->kind >= TOKEN_ARRAY)
        add_symbol(text, style, chars);
    else
        text_add(text, chars);
    text_add(text, style->gap);
}

static const char *respelled(const char *path, const Style *style)
{
    Names names = {.arena = &arena};
    Reading reading = {.arena = &arena, .names = &names};
    const Source *source = source_new(&arena, path, string_of(file_text(path, NULL)));
    Lexer lexer = lexer_start(&reading, source, (Spelling){.style = KEYWORDS_LOWER});
    Text text = {.arena = &arena};

    text_add(&text, style->heading);
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        add_token(&text, style, &token);
        if (token.kind == TOKEN_BEGIN) {
            add_symbol(&text, style, "comment");
            text_add(&text, " the lexer drops them, so here is a new one");
            add_symbol(&text, style, ";");
            text_add(&text, "\n");
        }
    }
    return text_chars(&text);
}

static void each_example_prints_its_answer(void **state)
{
    glob_t found;

    (void)state;
    assert_int_equal(glob("examples/*.alg", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, COUNT_OF(examples));
    globfree(&found);
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *path = formatted("examples/%s.alg", examples[i].name);
        Result runs[] = {ALGOL60("", path), ALGOL60("", "--no-fuse", path)};

        for (size_t j = 0; j < COUNT_OF(runs); j++) {
            assert_string_equal(runs[j].err, "");
            assert_string_equal(runs[j].out, examples[i].output);
            assert_int_equal(runs[j].status, 0);
        }
    }
}

static void each_example_prints_the_same_in_every_spelling(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        for (size_t j = 0; j < COUNT_OF(styles); j++) {
            const char *text = respelled(formatted("examples/%s.alg", examples[i].name), &styles[j]);
            Result result = ALGOL60(text, "-");

            if (*result.err || result.status != 0 || strcmp(result.out, examples[i].output) != 0)
                fail_msg("%s, spelled as %s:\n%s\n%s%s", examples[i].name, styles[j].name, text, result.out,
                         result.err);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_example_prints_its_answer),
        cmocka_unit_test(each_example_prints_the_same_in_every_spelling),
    };

    return RUN_TESTS(tests);
}
