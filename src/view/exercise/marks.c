#include "view/exercise/marks.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "view/json.h"

enum { ANSWERS_VERSION = 1, LONGEST_FIELD = 3000, LONGEST_NUMBER = 9 };

#define DIGITS "0123456789"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Answers */

/* The length of a number such as 12, 1.5 or 1e-3 at the start of the text. */
static size_t number_length(const char *text)
{
    size_t length = strspn(text, DIGITS);

    if (length && text[length] == '.' && strspn(text + length + 1, DIGITS))
        length += 1 + strspn(text + length + 1, DIGITS);
    if (length && (text[length] == 'e' || text[length] == 'E')) {
        size_t start = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');

        length = strspn(text + start, DIGITS) ? start + strspn(text + start, DIGITS) : length;
    }
    return length;
}

/* Two answers are the same if they have the same normal form: their numbers and their other characters,
 * without blanks, commas and quotes, in small letters. A Chinese keyboard's wide characters become the usual
 * ones. `normalForm` in page/sheet.js does the same, and a test holds the two together. */
static const char *normal_form(Arena *arena, const char *answer)
{
    char *composed = (char *)utf8proc_NFKC((const utf8proc_uint8_t *)answer);
    const char *rest = arena_format(arena, "%s", composed ? composed : answer);
    Text form = {.arena = arena};

    free(composed);
    for (size_t length; *rest; rest += length) {
        length = number_length(rest);
        if (length > strspn(rest, DIGITS)) {
            text_format(&form, "%.17g ", strtod(arena_copy(arena, rest, length), NULL));
        } else if (length) {
            text_format(&form, "%.*s ", (int)length, rest);
        } else {
            int32_t character = string_next(string_of(arena_copy(arena, rest, strnlen(rest, 4))), &length);

            if (character <= ' ' || character == 0x3001 || (character < 0x80 && strchr(",;'\"", character)))
                continue;
            text_add_character(&form, character < 0x80 ? utf8proc_tolower(character) : character);
            text_add(&form, " ");
        }
    }
    return text_chars(&form);
}

/* NULL if the answer is right. Otherwise the likely cause, which may be "". */
static const char *mistake_in(Arena *arena, const Question *question, const char *answer)
{
    const char *form = normal_form(arena, answer);

    if (!answer[strspn(answer, " ")])
        return _("There is no answer.");
    for (size_t i = 0; i < question->right.count; i++) {
        if (strcmp(normal_form(arena, question->right.items[i]), form) == 0)
            return NULL;
    }
    for (size_t i = 0; i < question->wrong.count; i++) {
        if (strcmp(normal_form(arena, question->wrong.items[i].answer), form) == 0)
            return question->wrong.items[i].cause;
    }
    return "";
}

/* CSV */

static bool is_plain_text(String text)
{
    size_t digits = strspn(text.bytes, DIGITS), offset = 0;

    if (digits == text.length)
        return digits <= 1 || (digits <= LONGEST_NUMBER && text.bytes[0] != '0');

    utf8proc_category_t category = utf8proc_category(string_next(text, &offset));
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

/* A spreadsheet would run "=1+1" as a formula, and would turn "1/2" into a date and "007" into 7. So an
 * apostrophe goes before such a text. Some spreadsheets split at semicolons, so a formula after one gets an
 * apostrophe too. */
static void add_field(Text *out, const char *field, const char *ending)
{
    Text printable = {.arena = out->arena};

    text_add_printable(&printable, string_of(field));

    const char *text = text_chars(&printable);
    text_add(out, is_plain_text(string_of(text)) ? "\"" : "\"'");
    for (; *text; text++) {
        text_add_bytes(out, text, 1);
        if (*text == '"')
            text_add(out, "\"");
        if (*text == ';' && strspn(text + 1 + strspn(text + 1, " \""), "=+-@"))
            text_add(out, "'");
    }
    text_format(out, "\"%s", ending);
}

/* The byte-order mark tells Excel that the file is UTF-8. */
void marks_add_heading(Text *out, const Exercise *exercise)
{
    text_add(out, BYTE_ORDER_MARK "file,student,status,right,questions,");
    for (size_t i = 0; i < exercise->questions.count; i++)
        add_field(out, exercise->questions.items[i].label, ",");
    text_add(out, "remarks\r\n");
}

static void add_unmarked(Text *out, const Exercise *exercise, const char *file, const char *student,
                         const char *status, const char *reason)
{
    add_field(out, file, ",");
    add_field(out, student, ",");
    text_format(out, "%s,,%zu,", status, exercise->questions.count);
    for (size_t i = 0; i < exercise->questions.count; i++)
        text_add(out, ",");
    add_field(out, reason, "\r\n");
}

void marks_add_skipped(Text *out, const Exercise *exercise, const char *file, const char *reason)
{
    add_unmarked(out, exercise, file, "", "skipped", reason);
}

static void add_marked(Text *out, const Exercise *exercise, const char *file, const char *student,
                       const json_t *answers)
{
    Text fields = {.arena = out->arena}, remarks = {.arena = out->arena};
    size_t right = 0;

    for (size_t i = 0; i < exercise->questions.count; i++) {
        const Question *question = &exercise->questions.items[i];
        const char *answer = json_string_value(json_array_get(answers, i));
        const char *mistake = mistake_in(out->arena, question, answer);

        right += !mistake;
        add_field(&fields, answer, ",");
        if (!mistake)
            continue;
        text_format(&remarks, "%s%s = ", remarks.length ? " | " : "", question->label);
        /* A cause speaks of the student's answer, so that answer must stand just before it. */
        if (*mistake && answer[strspn(answer, " ")])
            text_format(&remarks, _("%s, not %s. %s"), question->key, answer, mistake);
        else
            text_format(&remarks, "%s.%s%s", question->key, *mistake ? " " : "", mistake);
    }
    add_field(out, file, ",");
    add_field(out, student, ",");
    text_format(out, "marked,%zu,%zu,%s", right, exercise->questions.count, text_chars(&fields));
    add_field(out, text_chars(&remarks), "\r\n");
}

/* Files */

static bool is_short_text(const json_t *value)
{
    return json_is_string(value) && json_string_length(value) <= LONGEST_FIELD;
}

static bool are_answers(const json_t *answers, size_t count)
{
    for (size_t i = 0; i < json_array_size(answers); i++) {
        if (!is_short_text(json_array_get(answers, i)))
            return false;
    }
    return json_array_size(answers) == count;
}

void marks_add_row(Text *out, const Exercise *exercise, const char *file, String contents)
{
    size_t mark = strlen(BYTE_ORDER_MARK);
    size_t start = contents.length >= mark && memcmp(contents.bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    json_t *saved = json_loadb(contents.bytes + start, contents.length - start, JSON_REJECT_DUPLICATES, NULL);
    const json_t *name = json_object_get(saved, "student"), *answers = json_object_get(saved, "answers");
    const char *student = is_short_text(name) ? json_string_value(name) : "";
    const char *fingerprint = json_string_value(json_object_get(saved, "exercise"));
    json_int_t version = json_integer_value(json_object_get(saved, "algol60-answers"));

    if (version > ANSWERS_VERSION)
        add_unmarked(out, exercise, file, student, "newer",
                     _("A newer version of algol60 has saved this file."));
    else if (version >= 1 && fingerprint && strcmp(fingerprint, exercise->fingerprint) != 0)
        add_unmarked(out, exercise, file, student, "foreign", _("These answers belong to another exercise."));
    else if (version < 1 || !fingerprint || !are_answers(answers, exercise->questions.count))
        add_unmarked(out, exercise, file, student, "damaged",
                     _("This is not a file of answers, or it is damaged."));
    else
        add_marked(out, exercise, file, student, answers);
    json_decref(saved);
}
