/* Programs and data as editors save them, and files that are no programs at all. */
#include <iconv.h>
#include <stdio.h>

#include "base/text.h"
#include "support/command.h"
#include "support/testing.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SOFT_HYPHEN "\xC2\xAD"
#define NO_BREAK_SPACE "\xC2\xA0"
#define IDEOGRAPHIC_SPACE "\xE3\x80\x80"

static Memory memory;
static Arena arena = {.memory = &memory};

static const char *replaced(const char *text, char old, const char *new)
{
    Text result = {.arena = &arena};

    for (; *text; text++)
        text_add_bytes(&result, *text == old ? new : text, *text == old ? strlen(new) : 1);
    return text_chars(&result);
}

static const char *saved_as(const char *encoding, const char *text)
{
    char bytes[1024], *from = (char *)text, *to = bytes;
    size_t left = strlen(text), room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    FILE *file = fopen(scratch_path("saved.alg"), "w");

    assert_int_equal(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    assert_non_null(file);
    fwrite(bytes, 1, (size_t)(to - bytes), file);
    assert_int_equal(fclose(file), 0);
    return scratch_path("saved.alg");
}

static void assert_prints(Result result, const char *output)
{
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, output);
    assert_int_equal(result.status, 0);
}

static void assert_rejected(Result result, const char *message, size_t lines)
{
    assert_contains(result.err, message);
    assert_int_equal(strlen(result.err) - strlen(replaced(result.err, '\n', "")), lines);
    assert_int_equal(result.status, 2);
}

static void white_space_and_line_ends_change_nothing(void **state)
{
    static const char program[] =
        "#!algol60\nbegin\n comment 和，é；\n integer two words;\n twowords := 1 2;\n"
        " go to l; l: outinteger(1, two words); outstring(1, \"a\nb\")\nend";
    const char *forms[] = {
        program,
        replaced(program, '\n', "\r\n"),
        replaced(program, '\n', "\r"),
        replaced(program, ' ', "\t"),
        replaced(program, ' ', "\f"),
        replaced(program, ' ', NO_BREAK_SPACE),
        replaced(program, ' ', IDEOGRAPHIC_SPACE),
        formatted(BYTE_ORDER_MARK "%s\r\n\r\n", program),
        formatted("%s;\n\x1A", program),
        formatted("%s\n-- \nJos\xE9", program),
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_prints(ALGOL60(forms[i], "-"), "12 a\nb");
}

static void pasted_text_runs_like_clean_text(void **state)
{
    static const char *const programs[] = {
        "begin outinteger(1, 5 – 3) end",
        "begin outinteger(1, 6 — 2 ∗ 2) end",
        "begin integer first; ﬁrst := 2; outinteger(1, first) end",
        "begin integer oﬃce hours; office hours := 2; outinteger(1, oﬃcehours) end",
        "be" SOFT_HYPHEN "gin out" SOFT_HYPHEN "integer(1, 2) end",
        "begin comment a" SOFT_HYPHEN "; outinteger(1, 2)" SOFT_HYPHEN "; end",
        "begin integer é; e\xCC\x81 := 2; outinteger(1, é) end",
        "begin outstring(1, ”2 ”) end",
        "begin if 1 《 2 then outreal（1，2。0） end",
        "procedure p; outinteger(1, 2); begin p end\x1A\r\n",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        assert_prints(ALGOL60(programs[i], "-"), "2 ");
    assert_prints(ALGOL60("begin outstring(1, \"ﬁ–" SOFT_HYPHEN "\") end", "-"), "ﬁ–" SOFT_HYPHEN);
}

static void fences_and_line_numbers_are_named(void **state)
{
    static const char *const numbered[] = {"1. begin\n2. end", "(1) begin\n(2) integer i;\n i := 1\n(3) end",
                                           " 9  begin\n10\n11  end", "（1）begin\n（2）end"};

    (void)state;
    assert_rejected(ALGOL60("```algol\nbegin end\n```\n", "-"), ":1:1: error: this line is a Markdown fence",
                    3);
    assert_rejected(ALGOL60("Try this:\n```\nbegin end\n```\n", "-"), ":2:1: error: this line is a Markdown",
                    3);
    for (size_t i = 0; i < COUNT_OF(numbered); i++)
        assert_rejected(ALGOL60(numbered[i], "-"), "start with line numbers", 3);
    assert_lacks(ALGOL60("1: begin integer i;\ni := ;\ni := 1;\ni := 2;\n2: end", "-").err, "line numbers");
}

static void places_count_characters_whatever_ends_the_lines(void **state)
{
    static const char program[] = BYTE_ORDER_MARK "begin integer 和;\n和 := missing\nend\n";
    static const char message[] = "<stdin>:2:6: error: 'missing' is not declared\n"
                                  "    2 | 和 := missing\n"
                                  "      |       ^~~~~~~\n";

    (void)state;
    assert_string_equal(ALGOL60(program, "-").err, message);
    assert_string_equal(ALGOL60(replaced(program, '\n', "\r\n"), "-").err, message);
    assert_string_equal(ALGOL60(replaced(program, '\n', "\r"), "-").err, message);
}

static void other_encodings_are_harmless_in_comments(void **state)
{
    static const char program[] = "begin comment 注释，é; begin outinteger(1, 1) end 结束; end 完";

    (void)state;
    assert_prints(ALGOL60("", saved_as("GBK", program)), "1 ");
}

static void a_gbk_semicolon_never_lets_a_comment_swallow_a_statement(void **state)
{
    /* The last byte of 组 and the two of ； happen to be a character of UTF-8. */
    static const char *const programs[] = {
        "begin comment 注释；\n outinteger(1, 1); end",
        "begin comment 数组；\r\n outinteger(1, 1); end",
        "begin begin end；\n outinteger(1, 1); end",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        assert_rejected(ALGOL60("", saved_as("GBK", programs[i])), "not UTF-8; name its encoding", 3);
        assert_prints(ALGOL60("", "--encoding=GBK", saved_as("GBK", programs[i])), "1 ");
    }
    assert_prints(ALGOL60("", saved_as("GBK", "begin outinteger(1, 1) end 完；\n")), "1 ");
    assert_prints(ALGOL60("begin comment 棻\n; outinteger(1, 1) end", "-"), "1 ");
}

static void other_encodings_are_named_once_and_read_on_request(void **state)
{
    static const char chinese[] = "begin integer 和；outstring(1, \"你好\"); outstring(1, \"！\") end";
    static const char french[] = "begin outstring(1, \"été\"); outstring(1, \"à\") end";

    (void)state;
    assert_rejected(ALGOL60("", saved_as("GBK", chinese)),
                    "not UTF-8; name its encoding, as in --encoding=", 3);
    assert_prints(ALGOL60("", "--encoding=GBK", saved_as("GBK", chinese)), "你好！");
    assert_rejected(ALGOL60("", saved_as("ISO-8859-1", french)), ":1:21: error: this text is not UTF-8", 3);
    assert_prints(ALGOL60("", "--encoding=Latin-1", saved_as("ISO-8859-1", french)), "étéà");
    assert_rejected(ALGOL60("", saved_as("UTF-16", chinese)), "--encoding=UTF-16", 1);
    assert_prints(ALGOL60("", "--encoding=UTF-16", saved_as("UTF-16", chinese)), "你好！");
    assert_rejected(ALGOL60("", saved_as("UTF-16LE", french)), "--encoding=UTF-16LE", 1);
    assert_prints(ALGOL60("", "--encoding=UTF-16LE", saved_as("UTF-16LE", french)), "étéà");
    assert_rejected(ALGOL60("begin \xFF end", "--encoding=GBK", "-"), ":1:7: error: the text here is not GBK",
                    1);
    assert_rejected(ALGOL60(french, "--encoding=runes", "-"), "'runes'", 1);
}

static void what_is_no_program_gets_one_line(void **state)
{
    (void)state;
    assert_rejected(ALGOL60("", scratch_file("empty.alg", "")), "empty.alg: there is no program here", 1);
    assert_rejected(ALGOL60("", "examples"), "examples: cannot read it", 1);
    assert_rejected(ALGOL60("", "/bin/sh"), "is not text", 1);
}

static void a_nul_does_not_end_a_marked_word(void **state)
{
    static const char word[] = "'else\0if' end";
    const char *path = scratch_file("nul.alg", formatted("begin%5000s", ""));
    FILE *file = fopen(path, "a");

    (void)state;
    assert_non_null(file);
    fwrite(word, 1, sizeof word - 1, file);
    assert_int_equal(fclose(file), 0);

    Result result = ALGOL60("", path);
    assert_lacks(result.err, "is marked as a keyword");
    assert_int_equal(result.status, 2);
}

static void data_is_read_however_it_was_saved(void **state)
{
    static const char data[] = "+1 -2\n\n1.5e3 1.5#3\n -.5 2E-1 ⏨2 −7";
    const char *program =
        scratch_file("read.alg", "begin integer i; real x;"
                                 "for x := 1, 2 do begin ininteger(0, i); outinteger(1, i) end;"
                                 "for i := 1 step 1 until 6 do begin inreal(0, x); outreal(1, x) end end");
    const char *forms[] = {
        data,
        formatted(BYTE_ORDER_MARK "%s\n", data),
        formatted("%s\x1A", data),
        replaced(data, '\n', "\r\n"),
        replaced(data, '\n', "\r"),
        replaced(data, ' ', "\t"),
        replaced(data, ' ', NO_BREAK_SPACE),
        replaced(data, ' ', IDEOGRAPHIC_SPACE),
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_prints(ALGOL60(forms[i], program), "1 -2 1500 1500 -0.5 0.2 100 -7 ");
    assert_contains(ALGOL60(formatted("%01000d", 1), program).err, "is too long for a number");
}

static void inchar_finds_a_nul_byte_after_the_string(void **state)
{
    const char *program = scratch_file(
        "nul.alg", "begin integer i; outstring(2, \"\\0\"); inchar(2, \"abc\", i); outinteger(1, i) end");
    const char *const words[] = {"env", formatted("FILE_2=%s", scratch_path("nul")), algol60_path(), program,
                                 NULL};

    (void)state;
    assert_prints(run_command("", words), "4 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_space_and_line_ends_change_nothing),
        cmocka_unit_test(pasted_text_runs_like_clean_text),
        cmocka_unit_test(fences_and_line_numbers_are_named),
        cmocka_unit_test(places_count_characters_whatever_ends_the_lines),
        cmocka_unit_test(other_encodings_are_harmless_in_comments),
        cmocka_unit_test(a_gbk_semicolon_never_lets_a_comment_swallow_a_statement),
        cmocka_unit_test(other_encodings_are_named_once_and_read_on_request),
        cmocka_unit_test(what_is_no_program_gets_one_line),
        cmocka_unit_test(a_nul_does_not_end_a_marked_word),
        cmocka_unit_test(data_is_read_however_it_was_saved),
        cmocka_unit_test(inchar_finds_a_nul_byte_after_the_string),
    };

    return RUN_TESTS(tests);
}
