#include "lang/algol/dialect_signs.h"

#include "lang/algol/library/library.h"

/* The lexer stands after the "(" of a call. Returns the first actual if it is a constant, or else 0. */
static int64_t first_constant(Lexer lexer)
{
    Token first = lexer_next(&lexer);

    return first.kind == TOKEN_INTEGER_NUMBER && lexer_next(&lexer).kind == TOKEN_COMMA ? first.integer : 0;
}

/* The lexer stands after a name that the program does not declare. */
static void add_signs_of_name(Lexer lexer, const Name *name, unsigned assumed, Catalogue *library,
                              DialectSigns *signs)
{
    TokenKind next = lexer_next(&lexer).kind;
    int64_t channel = next == TOKEN_OPEN ? first_constant(lexer) : 0;
    bool is_known = library_find(name->text, assumed) != NULL;

    for (Dialect dialect = DIALECT_MARST; dialect < DIALECT_COUNT; dialect++) {
        bool has_channel = dialect_has_own_channel(dialect, channel);
        const Builtin *builtin = is_known && !has_channel ? NULL : library_find(name->text, dialect);

        if (!builtin || next == TOKEN_ASSIGN || (is_known && !builtin_has_channel(builtin)) ||
            catalogue_find_name(library, name, !is_known))
            continue;
        signs->any |= 1U << dialect;
        if (next == TOKEN_OPEN)
            signs->strong |= 1U << dialect;
        if (has_channel && builtin_has_channel(builtin))
            signs->channels |= 1U << dialect;
    }
}

DialectSigns find_dialect_signs(Lexer lexer, unsigned assumed, Catalogue *library)
{
    DialectSigns signs = {0};

    for (Dialect dialect = DIALECT_MARST; dialect < DIALECT_COUNT; dialect++) {
        const Symbols *symbols = dialect_symbols(dialect);

        if (symbols && (symbols->styles >> lexer.spelling.style & 1))
            signs.any |= 1U << dialect;
    }
    for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END_OF_TEXT;) {
        if (token.kind == TOKEN_NAME && !(token.name->flags & NAME_DECLARED))
            add_signs_of_name(lexer, token.name, assumed, library, &signs);
    }
    return signs;
}
