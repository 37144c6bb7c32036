#include "cli/output_names.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/option_table.h"
#include "lang/languages.h"

/* Also those of languages that we do not run, because such a file is still somebody's work. */
static const char program_suffixes[] =
    "alg a60 al algol a68 sim cim pl0 pl pas pp p dpr lpr inc c h cc cpp cxx hpp";
static const char foreign_suffixes[] =
    "png jpg jpeg gif bmp tif tiff webp pdf ps eps emf wmf doc docx ppt pptx "
    "xls xlsx odt odp rtf";

/* The part of the file's name after its last dot, or "". */
static const char *suffix_of(const char *path)
{
    const char *dot = strrchr(path, '.');

    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

/* `suffixes` has blanks between them. */
static bool has_suffix(const char *path, const char *suffixes)
{
    const char *suffix = suffix_of(path);

    for (size_t length; *suffixes; suffixes += length + strspn(suffixes + length, " ")) {
        length = strcspn(suffixes, " ");
        if (length == strlen(suffix) && strncasecmp(suffixes, suffix, length) == 0)
            return true;
    }
    return false;
}

static bool is_named_as_program(const char *path)
{
    return language_of_file(path) || has_suffix(path, program_suffixes);
}

/* In the order of Format. */
static OptionValues all_formats(Arena *arena)
{
    FOR_EACH_OPTION (row) {
        if (strcmp(row->name, "--format") == 0)
            return option_values(arena, row);
    }
    return (OptionValues){0};
}

Format format_of_name(Arena *arena, const char *path)
{
    OptionValues formats = all_formats(arena);

    for (size_t i = 0; i < formats.count; i++) {
        if (has_suffix(path, formats.items[i].word))
            return (Format)i;
    }
    return has_suffix(path, "gv") ? FORMAT_DOT : FORMAT_TEXT;
}

const char *format_names(Arena *arena, unsigned formats)
{
    OptionValues all = all_formats(arena);
    Text names = {.arena = arena};

    for (size_t i = 0; i < all.count; i++) {
        if (formats & 1U << i)
            text_format(&names, "%s%s", names.length ? "|" : "", all.items[i].word);
    }
    return text_chars(&names);
}

static bool is_same_file(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* "-o main.alg more.alg" is a slip of the hand that would destroy main.alg. */
static bool holds_program(const Options *options, const char *path)
{
    struct stat output, input;
    char target[PATH_MAX];

    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    if (is_named_as_program(path) || (realpath(path, target) && is_named_as_program(target)))
        return true;
    for (size_t i = 0; i < options->files.count; i++) {
        if (stat(options->files.items[i], &input) == 0 && is_same_file(&input, &output))
            return true;
    }
    return fstat(STDIN_FILENO, &input) == 0 && is_same_file(&input, &output);
}

static bool may_be_written(const Options *options, const char *option, const char *path)
{
    if (!*path || strcmp(path, "-") == 0)
        complain("%s needs the name of a file; standard output is /dev/stdout", option);
    else if (holds_program(options, path))
        complain("%s would write over the program %s", option, path);
    else
        return true;
    return false;
}

static bool is_name_for_view(const Options *options, const char *path)
{
    if (options->mark_folder && has_suffix(path, "csv"))
        return true;
    if (options->mark_folder && *suffix_of(path) && !has_suffix(path, "txt"))
        complain("--mark writes CSV; try -o marks.csv");
    else if (has_suffix(path, "html htm") && !options_find(options, "--format"))
        complain("-o does not write web pages; try --html=%s", path);
    else if (has_suffix(path, "csv tsv xml") && !options_find(options, "--format"))
        complain("-o cannot write .%s files; other programs can read a .json file", suffix_of(path));
    else if (has_suffix(path, foreign_suffixes))
        complain("-o cannot write .%s files; write a .svg file, which a browser or rsvg-convert can convert",
                 suffix_of(path));
    else
        return true;
    return false;
}

static bool is_name_for_page(const Options *options, const char *path)
{
    bool is_like_program = is_named_as_program(path);

    for (size_t i = 0; *suffix_of(path) && i < options->files.count; i++)
        is_like_program = is_like_program || strcmp(suffix_of(path), suffix_of(options->files.items[i])) == 0;
    if (is_like_program)
        complain("--html would write the page to %s, which looks like a program; try --html=page.html", path);
    else if (has_suffix(path, foreign_suffixes) || has_suffix(path, "svg json dot"))
        complain("--html writes a web page, not a .%s file; try --html=page.html", suffix_of(path));
    else
        return true;
    return false;
}

bool output_names_check(const Options *options)
{
    const char *view = options->output_file, *page = options->html_file;

    return (!view || (may_be_written(options, "-o", view) && is_name_for_view(options, view))) &&
           (!page || (may_be_written(options, "--html", page) && is_name_for_page(options, page)));
}
