#include "lang/algol/syntax/spelling.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define RESERVED_WORD(kind, spelling) {spelling, TOKEN_##kind, false},
#define DEFAULT_SPELLING(kind, spelling) [TOKEN_##kind] = (spelling),

static const Word words[] = {
    KEYWORDS(RESERVED_WORD){"div", TOKEN_DIV, true},
    {"power", TOKEN_POWER, true},
    {"less", TOKEN_LESS, true},
    {"notgreater", TOKEN_NOT_GREATER, true},
    {"equal", TOKEN_EQUAL, true},
    {"notless", TOKEN_NOT_LESS, true},
    {"greater", TOKEN_GREATER, true},
    {"notequal", TOKEN_NOT_EQUAL, true},
    {"not", TOKEN_NOT, true},
    {"and", TOKEN_AND, true},
    {"or", TOKEN_OR, true},
    {"impl", TOKEN_IMPLIES, true},
    {"implies", TOKEN_IMPLIES, true},
    {"equiv", TOKEN_EQUIVALENT, true},
    {"eqv", TOKEN_EQUIVALENT, true},
    {"proc", TOKEN_PROCEDURE, true},
    {"code", TOKEN_CODE, true},
    {"eop", TOKEN_EOP, true},
    {0},
};

#define MARK(spelling, token)                     \
    {                                             \
        .text = (spelling), .kind = TOKEN_##token \
    }
#define CARD_MARK(spelling, token)                                       \
    {                                                                    \
        .text = (spelling), .kind = TOKEN_##token, .styles = CARD_STYLES \
    }

static const Mark marks[] = {
    MARK(";", SEMICOLON),
    MARK(",", COMMA),
    MARK(":=", ASSIGN),
    MARK(":", COLON),
    CARD_MARK("(/", OPEN_BRACKET),
    CARD_MARK("/)", CLOSE_BRACKET),
    MARK("(", OPEN),
    MARK(")", CLOSE),
    MARK("[", OPEN_BRACKET),
    MARK("]", CLOSE_BRACKET),
    MARK("+", PLUS),
    MARK("->", IMPLIES),
    MARK("-", MINUS),
    MARK("**", POWER),
    MARK("*", TIMES),
    MARK("//", DIV),
    MARK("/\\", AND),
    MARK("\\/", OR),
    MARK("/", SLASH),
    MARK("~=", NOT_EQUAL),
    MARK("~", NOT),
    MARK("%", DIV),
    MARK("^=", NOT_EQUAL),
    {.text = "^", .kind = TOKEN_POWER, .before_operand = TOKEN_NOT},
    MARK("<=>", EQUIVALENT),
    MARK("<=", NOT_GREATER),
    MARK("<>", NOT_EQUAL),
    MARK("<", LESS),
    MARK(">=", NOT_LESS),
    MARK(">", GREATER),
    MARK("==", EQUIVALENT),
    MARK("=>", IMPLIES),
    MARK("=", EQUAL),
    MARK("!=", NOT_EQUAL),
    {.text = "!", .kind = TOKEN_OR, .before_operand = TOKEN_NOT},
    MARK("&", AND),
    MARK("|", OR),
    MARK("×", TIMES),
    MARK("·", TIMES),
    MARK("÷", DIV),
    MARK("↑", POWER),
    MARK("⭡", POWER),
    MARK("≤", NOT_GREATER),
    MARK("≥", NOT_LESS),
    MARK("≠", NOT_EQUAL),
    MARK("¬=", NOT_EQUAL),
    MARK("¬", NOT),
    MARK("∧", AND),
    MARK("∨", OR),
    MARK("⊃", IMPLIES),
    MARK("≡", EQUIVALENT),
    MARK("≔", ASSIGN),
    CARD_MARK("'/'", DIV),
    CARD_MARK(".,", SEMICOLON),
    CARD_MARK("..=", ASSIGN),
    CARD_MARK("..", COLON),
    CARD_MARK(".=", ASSIGN),
    {0},
};

static const Quote quotes[] = {
    {.open = "\"", .close = "\""},
    {.open = "＂", .close = "＂"},
    {.open = "“", .close = "”"},
    {.open = "”", .close = "”"},
    {.open = "„", .close = "“"},
    {.open = "‘", .close = "’", .nests = true},
    {.open = "«", .close = "»", .nests = true},
    {.open = "`", .close = "'", .nests = true},
    {.open = "'('", .close = "')'", .nests = true},
    {0},
};

static const char *const tens[] = {"#", "⏨", "₁₀", "@", "'10'", NULL};

const Symbols common_symbols = {.words = words, .marks = marks, .quotes = quotes, .tens = tens};

static const Word class_words[] = {CLASS_KEYWORDS(RESERVED_WORD){0}};

static const Mark class_marks[] = {
    MARK(":-", DENOTE), CARD_MARK("..-", DENOTE), MARK("==", IDENTICAL), MARK("=/=", NOT_IDENTICAL), {0},
};

const Symbols class_symbols = {.words = class_words, .marks = class_marks};

const Word *spelling_word_in(const Word *table, const char *letters, size_t length)
{
    if (!table || length < 2 || length > LONGEST_WORD)
        return NULL;
    for (const Word *word = table; word->text; word++) {
        if (((word->text[0] ^ letters[0]) & ~0x20) == 0 && strncasecmp(word->text, letters, length) == 0 &&
            strlen(word->text) == length)
            return word;
    }
    return NULL;
}

const Word *spelling_word(const char *letters, size_t length)
{
    return spelling_word_in(words, letters, length);
}

const char *spelling_show(Arena *arena, Spelling spelling, TokenKind kind)
{
    static const char *const spellings[] = {KEYWORDS(DEFAULT_SPELLING) SYMBOLS(
        DEFAULT_SPELLING) CLASS_KEYWORDS(DEFAULT_SPELLING) CLASS_SYMBOLS(DEFAULT_SPELLING)};
    Text shown = {.arena = arena};

    if (kind == TOKEN_SEMICOLON && spelling.has_no_semicolons)
        return "'.,'";
    text_add(&shown, "'");
    for (const char *c = spellings[kind]; *c; c++) {
        if (spelling.style == KEYWORDS_UNDERSCORED && isalpha(*c))
            text_add(&shown, "_");
        text_add_character(&shown, spelling.is_upper ? toupper(*c) : *c);
        if (spelling.style == KEYWORDS_UNDERLINED && isalpha(*c))
            text_add_character(&shown, UNDERLINE);
    }
    text_add(&shown, "'");
    return text_chars(&shown);
}
