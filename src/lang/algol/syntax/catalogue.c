#include "lang/algol/syntax/catalogue.h"

#include <string.h>
#include <strings.h>

#include "lang/algol/syntax/detect.h"
#include "lang/algol/syntax/parse.h"

typedef struct CatalogueFile {
    const Source *source;
    Spelling spelling;
    bool is_parsed;
    DeclList procedures;
    Diags diags;
} CatalogueFile;

static Reading new_reading(const Catalogue *catalogue)
{
    return (Reading){.arena = catalogue->arena, .names = catalogue->names, .operator_words = true};
}

/* The names that the library declares must not change how the user's program is read. */
static void parse(const Catalogue *catalogue, CatalogueFile *file)
{
    size_t mark = catalogue->names->changes.count;
    Reading reading = new_reading(catalogue);
    Unit unit;

    do {
        file->diags = (Diags){.arena = catalogue->arena};
        unit = (Unit){0};
    } while (parse_file(lexer_start(&reading, file->source, file->spelling), &file->diags, &unit) ==
             PARSE_REREAD);
    names_undo(catalogue->names, mark);
    file->procedures = unit.procedures;
    file->is_parsed = true;
}

/* Whether the first word of the file, which is "code", occurs again. The file may then hold more units. */
static bool repeats_first_word(Lexer lexer)
{
    Token first = lexer_next(&lexer);
    String text = lexer.source->text, word = span_text(first.span);

    if (first.kind == TOKEN_NAME)
        word.length = strlen("code");
    for (size_t i = first.span.end; i + word.length <= text.length; i++) {
        if (text.bytes[i] == word.bytes[0] && memcmp(text.bytes + i, word.bytes, word.length) == 0)
            return true;
    }
    return false;
}

static void index_file(Catalogue *catalogue, const LibraryFile *given)
{
    CatalogueFile *file = NEW(catalogue->arena, CatalogueFile);
    Source *source = source_new(catalogue->arena, given->name, given->text);
    CatalogueEntry first = {.file = file};
    Reading reading = new_reading(catalogue);

    source->is_from_library = true;
    file->source = source;
    file->spelling = detect_spelling(file->source->text, false);

    Lexer lexer = lexer_start(&reading, file->source, file->spelling);
    if (parse_unit_heading(lexer, &first.name, &first.number) && !repeats_first_word(lexer)) {
        PUSH(catalogue->arena, catalogue->entries, first);
        return;
    }
    parse(catalogue, file);
    for (size_t i = 0; i < file->procedures.count; i++) {
        const Decl *decl = file->procedures.items[i];

        if (decl->kind == KIND_PROCEDURE && decl->procedure.body)
            PUSH(catalogue->arena, catalogue->entries,
                 (CatalogueEntry){decl->identifiers.items[0].name, decl->procedure.code_number, file});
    }
}

static void index_files(Catalogue *catalogue)
{
    if (catalogue->is_indexed)
        return;
    catalogue->entries.count = 0; /* an earlier attempt may have run out of memory */
    for (size_t i = 0; i < catalogue->files.count; i++) {
        String text = catalogue->files.items[i].text;

        if (text.length && text.length <= SOURCE_LIMIT && !memchr(text.bytes, '\0', text.length))
            index_file(catalogue, &catalogue->files.items[i]);
    }
    catalogue->is_indexed = true;
}

const CatalogueEntry *catalogue_find_name(Catalogue *catalogue, const Name *name, bool in_any_case)
{
    index_files(catalogue);
    for (size_t i = 0; i < catalogue->entries.count; i++) {
        const CatalogueEntry *entry = &catalogue->entries.items[i];

        if (entry->name == name || (in_any_case && entry->name->length == name->length &&
                                    !strcasecmp(entry->name->text, name->text)))
            return entry;
    }
    return NULL;
}

const CatalogueEntry *catalogue_find_number(Catalogue *catalogue, int64_t number)
{
    index_files(catalogue);
    for (size_t i = 0; number && i < catalogue->entries.count; i++) {
        if (catalogue->entries.items[i].number == number)
            return &catalogue->entries.items[i];
    }
    return NULL;
}

Spelling catalogue_spelling(const CatalogueEntry *entry)
{
    return entry->file->spelling;
}

const Decl *catalogue_parse(Catalogue *catalogue, const CatalogueEntry *entry, const Diags **diags)
{
    CatalogueFile *file = entry->file;

    if (!file->is_parsed)
        parse(catalogue, file);
    *diags = &file->diags;
    for (size_t i = 0; !file->diags.errors && i < file->procedures.count; i++) {
        const Decl *decl = file->procedures.items[i];

        if (decl->identifiers.items[0].name == entry->name && decl->procedure.body &&
            decl->procedure.code_number == entry->number)
            return decl;
    }
    return NULL;
}

Catalogue *catalogue_of(Lasting *lasting)
{
    if (!lasting->library_index) {
        Catalogue *catalogue = NEW(lasting->arena, Catalogue);

        *catalogue =
            (Catalogue){.arena = lasting->arena, .names = &lasting->names, .files = lasting->library};
        lasting->library_index = catalogue;
    }
    return lasting->library_index;
}
