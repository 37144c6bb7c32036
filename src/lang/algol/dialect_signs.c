#include "lang/algol/dialect_signs.h"

#include "lang/algol/library/library.h"

/* The lexer stands after the "(" of a call. Returns the first actual if it is a constant, or else 0. */
static int64_t first_constant(Lexer lexer)
{
    Token first = lexer_next(&lexer);

    return first.kind == TOKEN_INTEGER_NUMBER && lexer_next(&lexer).kind == TOKEN_COMMA ? first.integer : 0;
}

/* The lexer stands after a name that the program does not declare. */
static void add_signs_of_name(Lexer lexer, const char *name, Dialect assumed, DialectSigns *signs)
{
    TokenKind next = lexer_next(&lexer).kind;
    int64_t channel = next == TOKEN_OPEN ? first_constant(lexer) : 0;
    bool is_known = library_find(name, assumed) != NULL;

    for (Dialect dialect = DIALECT_MARST; dialect < DIALECT_COUNT; dialect++) {
        if (is_known && !dialect_has_own_channel(dialect, channel))
            continue;

        const Builtin *builtin = library_find(name, dialect);
        if (!builtin || next == TOKEN_ASSIGN || (is_known && !builtin_has_channel(builtin)))
            continue;
        if (next == TOKEN_OPEN)
            signs->strong |= 1U << dialect;
        else
            signs->weak |= 1U << dialect;
    }
}

void find_dialect_signs(Lexer lexer, Dialect assumed, DialectSigns *signs)
{
    for (Dialect dialect = DIALECT_MARST; dialect < DIALECT_COUNT; dialect++) {
        const Symbols *symbols = dialect_symbols(dialect);

        if (symbols && (symbols->styles >> lexer.spelling.style & 1))
            signs->weak |= 1U << dialect;
    }
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        if (token.kind == TOKEN_NAME && !(token.name->flags & NAME_DECLARED))
            add_signs_of_name(lexer, token.name->text, assumed, signs);
    }
}
