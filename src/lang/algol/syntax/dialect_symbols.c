/* The symbols that only some ALGOL 60 systems have. algol60-dialects(7) describes them. */
#include "lang/algol/syntax/spelling.h"

#define UNDERLINED(mark) mark "\xCC\xB2"

/* The Flexowriter of the X1 printed "_" and "|" without moving, so they combine with the next character. */
const Symbols x1_symbols = {
    .styles = STYLE(UNDERLINED) | STYLE(UNDERSCORED),
    .marks =
        (const Mark[]){
            {.text = "|=", .kind = TOKEN_NOT_EQUAL},
            {.text = "|∧", .kind = TOKEN_POWER},
            {.text = UNDERLINED("<"), .kind = TOKEN_NOT_GREATER},
            {.text = UNDERLINED(">"), .kind = TOKEN_NOT_LESS},
            {.text = UNDERLINED("="), .kind = TOKEN_EQUIVALENT},
            {.text = UNDERLINED(":"), .kind = TOKEN_DIV},
            {.text = UNDERLINED("¬"), .kind = TOKEN_IMPLIES},
            {.text = "_<", .kind = TOKEN_NOT_GREATER, .styles = STYLE(UNDERSCORED)},
            {.text = "_>", .kind = TOKEN_NOT_LESS, .styles = STYLE(UNDERSCORED)},
            {.text = "_=", .kind = TOKEN_EQUIVALENT, .styles = STYLE(UNDERSCORED)},
            {.text = "_:", .kind = TOKEN_DIV, .styles = STYLE(UNDERSCORED)},
            {.text = "_¬", .kind = TOKEN_IMPLIES, .styles = STYLE(UNDERSCORED)},
            {0},
        },
    .quotes = (const Quote[]){{.open = "|<", .close = "|>", .nests = true, .is_plain = true}, {0}},
};

const Symbols cdc_symbols = {
    .styles = STYLE(DOUBLE_QUOTED),
    .marks = (const Mark[]){{.text = "\"/\"", .kind = TOKEN_DIV}, {0}},
    .quotes = (const Quote[]){{.open = "\"(\"", .close = "\")\"", .nests = true, .is_plain = true}, {0}},
    .tens = (const char *const[]){"\"", NULL},
};

#define KDF9_QUOTE(its_open, its_close, its_blanks)                                                      \
    {                                                                                                    \
        .open = (its_open), .close = (its_close), .nests = true, .is_plain = true, .is_rewritten = true, \
        .drops_blanks = true, .blanks = (its_blanks)                                                     \
    }

/* The Whetstone compiler had only the underscored style, which stands for underlining on paper.
 * The Kidsgrove compiler also had the flagged and the quoted style. */
const Symbols kdf9_symbols = {
    .styles = STYLE(UNDERSCORED) | STYLE(FLAGGED) | STYLE(QUOTED) | STYLE(UNDERLINED),
    .mixes_styles = true,
    .words =
        (const Word[]){
            {"up", TOKEN_POWER, true},
            {"ne", TOKEN_NOT_EQUAL, true},
            {"ge", TOKEN_NOT_LESS, true},
            {"le", TOKEN_NOT_GREATER, true},
            {"imp", TOKEN_IMPLIES, true},
            {"library", TOKEN_COMMENT, true}, /* every procedure is always there, so the list is skipped */
            {0},
        },
    .marks =
        (const Mark[]){
            {.text = "±", .kind = TOKEN_NOT_EQUAL},
            {.text = "#", .kind = TOKEN_NOT_EQUAL},
            {.text = "/=", .kind = TOKEN_NOT_EQUAL},
            {.text = "_>", .kind = TOKEN_NOT_LESS},
            {.text = "_<", .kind = TOKEN_NOT_GREATER},
            {0},
        },
    .quotes = (const Quote[]){KDF9_QUOTE("_[", "_]", "*_"), KDF9_QUOTE("{", "}", "$_"), {0}},
    .tens = (const char *const[]){"º", "~", NULL},
    .section_end = "|",
    .may_be_latin1 = true,
};

#define EDINBURGH_QUOTE(its_open, its_close)                                                             \
    {                                                                                                    \
        .open = (its_open), .close = (its_close), .nests = true, .is_plain = true, .is_rewritten = true, \
        .starts_actual = true, .blanks = "_"                                                             \
    }

const Symbols edinburgh_symbols = {
    .styles = STYLE(UNDERLINED) | STYLE(QUOTED),
    .words = (const Word[]){{"external", TOKEN_CODE, true}, {0}},
    .marks =
        (const Mark[]){
            {.text = "#", .kind = TOKEN_NOT_EQUAL},
            {.text = "\\=", .kind = TOKEN_NOT_EQUAL},
            {.text = "(/", .kind = TOKEN_OPEN_BRACKET},
            {.text = "/)", .kind = TOKEN_CLOSE_BRACKET},
            {.text = "'/'", .kind = TOKEN_DIV},
            {0},
        },
    .quotes =
        (const Quote[]){
            EDINBURGH_QUOTE("{", "}"), EDINBURGH_QUOTE("<", ">"), EDINBURGH_QUOTE("'('", "')'"), {0}},
    .tens = (const char *const[]){"&", NULL},
};
