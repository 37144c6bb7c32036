#include <inttypes.h>

#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/lexer.h"
#include "support/testing.h"

static Memory memory;
static Arena arena = {.memory = &memory};

static void add_token(Text *text, const Token *token)
{
    const char *symbol =
        token->kind >= TOKEN_ARRAY ? spelling_show(&arena, (Spelling){0}, token->kind) : NULL;

    if (symbol)
        text_format(text, "%.*s", (int)strlen(symbol) - 2, symbol + 1);
    else if (token->kind == TOKEN_NAME)
        text_format(text, "<%s>", token->name->text);
    else if (token->kind == TOKEN_INTEGER_NUMBER)
        text_format(text, "%" PRId64, token->integer);
    else if (token->kind == TOKEN_REAL_NUMBER)
        text_format(text, "%gr", token->real);
    else if (token->kind == TOKEN_QUOTED)
        text_format(text, "{%s}", token->string.bytes);
    else
        text_add(text, token->kind == TOKEN_UNFINISHED ? "UNFINISHED" : "BAD");
}

/* The tokens in the default spelling, with names as <name> and strings as {string}. */
static const char *tokens(const char *written, bool operator_words)
{
    Names names = {.arena = &arena};
    Reading reading = {.arena = &arena, .names = &names, .operator_words = operator_words};
    const Source *source = source_new(&arena, "test", string_of(written));
    Lexer lexer = lexer_start(&reading, source, detect_spelling(source->text, true));
    Text text = {.arena = &arena};

    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        text_add(&text, text.length ? " " : "");
        add_token(&text, &token);
    }
    return text_chars(&text);
}

#define assert_tokens(written, expected) assert_string_equal(tokens(written, false), expected)

static void a_name_runs_on_to_the_next_keyword(void **state)
{
    (void)state;
    assert_tokens("if two words\n 2 then begins", "if <twowords2> then <begins>");
    assert_tokens("go to go on", "goto <goon>");
    assert_tokens("IF if THEN Then", "if <if> then <Then>");
    assert_tokens("'if'if'Then'then", "if <if> then <then>");
    assert_tokens("r̲e̲a̲l̲ ̲a̲r̲r̲a̲y̲real", "real array <real>");
}

static void numbers_take_every_form(void **state)
{
    (void)state;
    assert_tokens("007, 1 000, .5, #-2, 2.5 # + 1, 1e2", "7 , 1000 , 0.5r , 0.01r , 25r , 100r");
    assert_tokens("1else 2 e2", "1 else 2 <e2>");
    assert_tokens("9223372036854775807, 9223372036854775808", "9223372036854775807 , BAD");
    assert_tokens("'for' 1..2.,3'10'2'step'4'2", "for 1 : 2 ; 300r step 400r");
}

static void some_marks_depend_on_what_precedes(void **state)
{
    (void)state;
    assert_tokens("^a ^ b ! !c ^= d", "! <a> ^ <b> | ! <c> != <d>");
    assert_tokens("a : = b * * c < = d", "<a> := <b> ^ <c> <= <d>");
}

static void operator_words_depend_on_the_reading(void **state)
{
    (void)state;
    assert_string_equal(tokens("not a and b div 2", false), "<notaandbdiv2>");
    assert_string_equal(tokens("not a and b div 2", true), "! <a> & <b> % 2");
    assert_string_equal(tokens("power power 2", true), "<power> ^ 2");
}

static void strings_join_nest_and_take_escapes(void **state)
{
    (void)state;
    assert_tokens("\"a\\t\" \"\\x41\\102\\\"\"", "{a\tAB\"}");
    assert_tokens("`a `b' \\q', ‘c ‘d’’, “e；”", "{a `b' \\q} , {c ‘d’} , {e；}");
    assert_tokens("`a `b'", "UNFINISHED");
}

static void comments_are_dropped(void **state)
{
    (void)state;
    assert_tokens("begin comment a \"; comment b; x end ending, y else z end", "begin <x> end else <z> end");
    assert_tokens("comment 一；二； \n x", "<x>");
    assert_tokens("'comment' a., x", "<x>");
    assert_tokens("'comment' a., x; y", "<y>");
    assert_tokens("comment open", "UNFINISHED");
}

static void the_first_keyword_fixes_the_style(void **state)
{
    (void)state;
    assert_int_equal(detect_spelling(string_of("beginning: BEGIN begin"), false).style, KEYWORDS_UPPER);
    assert_int_equal(detect_spelling(string_of("'Real' 'Procedure' begin"), false).style, KEYWORDS_QUOTED);
    assert_int_equal(detect_spelling(string_of("#!begin\nl:b̲e̲g̲i̲n̲"), false).style, KEYWORDS_UNDERLINED);
    assert_int_equal(detect_spelling(string_of("p(\"begin\"); IF"), true).style, KEYWORDS_UPPER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_runs_on_to_the_next_keyword),
        cmocka_unit_test(numbers_take_every_form),
        cmocka_unit_test(some_marks_depend_on_what_precedes),
        cmocka_unit_test(operator_words_depend_on_the_reading),
        cmocka_unit_test(strings_join_nest_and_take_escapes),
        cmocka_unit_test(comments_are_dropped),
        cmocka_unit_test(the_first_keyword_fixes_the_style),
    };

    return RUN_TESTS(tests);
}
