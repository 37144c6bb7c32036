/* Prints what the lexer makes of a file, with one letter for each byte: k keyword, n number, s string, t any
 * other token, and c for what stands between tokens. The editors' colours are held against this. */
#include <stdio.h>
#include <string.h>

#include "lang/languages.h"
#include "support/command.h"

int main(int argc, char **argv)
{
    static const char letters[] = {
        [COLOUR_NONE] = 't', [COLOUR_KEYWORD] = 'k', [COLOUR_NUMBER] = 'n', [COLOUR_STRING] = 's'};
    Memory memory = {0};
    Arena arena = {.memory = &memory};

    for (int i = 1; i < argc; i++) {
        const Source *source = source_new(&arena, argv[i], string_of(file_text(argv[i], NULL)));
        ColouredTokens tokens = language_of_file(argv[i])->tokens(&arena, source);
        char *line = memset(NEW_ARRAY(&arena, char, source->text.length + 1), 'c', source->text.length);

        for (size_t j = 0; j < tokens.count; j++) {
            Span span = tokens.items[j].span;

            memset(line + span.start, letters[tokens.items[j].colour], span.end - span.start);
        }
        puts(line);
    }
    memory_free_all(&memory);
    return 0;
}
