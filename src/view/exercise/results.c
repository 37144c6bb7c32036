/* "Predict": questions about what each run prints, and about the free list that it leaves. */
#include <ctype.h>
#include <string.h>

#include "view/compare/comparison.h"
#include "view/exercise/questions.h"
#include "view/stack/heap_rows.h"

enum { LONGEST_RESULT = 400 }; /* bytes */

typedef struct {
    Exercise *exercise;
    Arena *arena;
    Languages languages;
    Comparison asked;
    Alternatives alternatives;
    bool asks_values;          /* no run prints anything, so the final values are the result */
    VECTOR(size_t) full_heaps; /* the runs, of the last comparison, that have found no room in the heap */
} Predictor;

/* A heap of a given size that is full counts as a limit for the command. But for a student it is a fault,
 * and not an endless run. */
static void note_full_heap(void *context, const WatchedRun *run)
{
    Predictor *predictor = context;
    const Machine *machine = &run->session->machine;
    const HeapOptions *heap = &run->session->settings.heap;

    if (run->outcome == OUTCOME_LIMIT && (heap->chunks.count || heap->fit == FIT_FIXED) &&
        machine->steps_left && machine->thunks_left && !machine->is_out_of_time &&
        !machine->channels.is_over_limit)
        PUSH(predictor->arena, predictor->full_heaps, run->index);
}

/* The ways to write one part of a run's result. The first is the key in English. */
typedef Answers ResultReader(const Predictor *predictor, const ComparedRun *run, Languages languages);

/* The text and then the word, in each language. */
static Answers with_word(Arena *arena, Languages languages, const char *text, const char *word)
{
    Answers answers = {0};

    for (size_t i = 0; i < languages.count; i++)
        answers_add(
            arena, &answers,
            arena_format(arena, "%s%s%s", text, *text ? " " : "", translated(languages.items[i], word)));
    return answers;
}

static const char *final_values(Arena *arena, const ComparedRun *run, bool has_names, bool has_values)
{
    Text text = {.arena = arena};

    for (size_t i = 0; i < run->values.count; i++)
        text_format(&text, "%s%s%s%s", i ? ", " : "", has_names ? run->values.items[i].name : "",
                    has_names && has_values ? " = " : "", has_values ? run->values.items[i].value : "");
    return arena_valid(arena, text_string(&text)).bytes;
}

static bool is_too_long(const Predictor *predictor, const ComparedRun *run)
{
    size_t length = predictor->asks_values
                        ? string_of(final_values(predictor->arena, run, false, true)).length
                        : run->outputs[CHANNEL_OUTPUT].text.length;

    return run->outcome != OUTCOME_LIMIT && length > LONGEST_RESULT;
}

static const char *on_one_line(Arena *arena, String output)
{
    while (output.length && (unsigned char)output.bytes[output.length - 1] <= ' ')
        output.length--;
    return arena_excerpt(arena, output, LONGEST_RESULT);
}

/* "a = 1, b = 2" becomes "1, 2". ALGOL's `print` writes such names, and a student seldom does. */
static const char *without_names(Arena *arena, const char *output)
{
    Text text = {.arena = arena};

    while (*output) {
        size_t length = strcspn(output, " ");

        if (strncmp(output + length, " = ", strlen(" = ")) == 0 && isalpha((unsigned char)*output))
            length += strlen(" =");
        else
            text_format(&text, "%.*s ", (int)length, output);
        output += length + (output[length] == ' ');
    }
    return text_chars(&text);
}

static Answers read_output(const Predictor *predictor, const ComparedRun *run, Languages languages)
{
    Arena *arena = predictor->arena;
    const char *output = on_one_line(arena, run->outputs[CHANNEL_OUTPUT].text);
    Answers answers = {0};

    if (run->outcome == OUTCOME_LIMIT)
        return with_word(arena, languages, "", N_("endless"));
    if (outcome_status(run->outcome) != 0)
        return with_word(arena, languages, output, N_("fault"));
    answers_add(arena, &answers, output);
    if (strstr(output, " = "))
        answers_add(arena, &answers, without_names(arena, output));
    if (predictor->asks_values) {
        answers_add(arena, &answers, final_values(arena, run, false, true));
        answers_add(arena, &answers, final_values(arena, run, true, true));
    }
    return answers.count ? answers : with_word(arena, languages, "", N_("nothing"));
}

static Answers read_free_list(const Predictor *predictor, const ComparedRun *run, Languages languages)
{
    Arena *arena = predictor->arena;
    Chunks chunks = run->heap.free;
    Text sizes = {.arena = arena};
    Answers answers = {0};

    for (size_t i = 0; i < chunks.count; i++)
        text_format(&sizes, "%s%u", i ? ", " : "", chunks.items[i].size);
    answers_add(arena, &answers, text_chars(&sizes));
    for (size_t i = 0; i < languages.count; i++)
        answers_add(
            arena, &answers,
            heap_free_list_text(arena, chunks, 0, run->settings.language->has_bytes, languages.items[i]));
    return answers;
}

static void ask(Predictor *predictor, size_t index, const char *subject, ResultReader *read)
{
    Exercise *exercise = predictor->exercise;
    Arena *arena = predictor->arena;
    const ComparedRun *run = &predictor->asked.runs.items[index];
    const Language *own = language_in_use();
    const char *title = variant_title(arena, run->variant);
    Question question = {
        .label = *title ? arena_format(arena, "%s: %s", title, _(subject)) : _(subject),
        .identity = arena_format(arena, "%s %s",
                                 variant_name(arena, &exercise->request.variants, run->variant), subject),
        .key = read(predictor, run, (Languages){&own, 1, 1}).items[0],
        .right = read(predictor, run, predictor->languages),
        .rule = "",
        .run = index,
        .is_about_end = read == read_free_list};

    for (size_t i = 0; i < predictor->alternatives.count; i++) {
        const Alternative *other = &predictor->alternatives.items[i];

        /* An alternative has low limits, so one that reaches them tells nothing. */
        if (other->asked == index && other->run->outcome != OUTCOME_REJECTED &&
            other->run->outcome != OUTCOME_LIMIT && !is_too_long(predictor, other->run))
            question_explain(arena, &question, read(predictor, other->run, predictor->languages),
                             other->cause);
    }
    PUSH(arena, exercise->rows,
         (SheetRow){"local", "", *title ? title : _(subject), "", "", "", (int)exercise->questions.count});
    PUSH(arena, exercise->questions, question);
}

static void ask_each_run(Predictor *predictor, const char *subject, ResultReader *read)
{
    if (predictor->exercise->request.variants.list.count > 1)
        PUSH(predictor->arena, predictor->exercise->rows,
             (SheetRow){"heading", "", _(subject), "", "", "", NO_QUESTION});
    for (size_t i = 0; i < predictor->asked.runs.count; i++)
        ask(predictor, i, subject, read);
}

/* Every exercise tells how to write a fault, so that this gives no answer away. */
static const char *instructions(const Predictor *predictor, const char *variables)
{
    unsigned blank = predictor->exercise->style.blank;
    Text text = {.arena = predictor->arena};

    if (blank & GROUP_OUTPUT) {
        if (predictor->asks_values)
            text_format(&text, _("Write the final values of these variables, in this order: %s.\n"),
                        variables);
        else
            text_add(&text, _("Write what the program prints, on one line, or the word “nothing”.\n"));
        text_add(&text, _("If a run ends in a fault, add the word “fault”. If it never ends, or reaches a "
                          "limit, write only “endless”.\n"));
    }
    if (blank & GROUP_HEAP)
        text_add(&text, _("For the free list, write the sizes of the free chunks at the end of the run, in "
                          "their order, or the word “(empty)”.\n"));
    return text_chars(&text);
}

Outcome ask_about_results(Exercise *exercise)
{
    Arena *arena = exercise->arena;
    Predictor predictor = {.exercise = exercise, .arena = arena, .languages = all_languages(arena)};
    RunWatcher watcher = {.finish = note_full_heap, .context = &predictor};
    Outcome outcome = run_asked(exercise, watcher, &predictor.asked);
    ComparedRun *runs = predictor.asked.runs.items;
    const char *variables = "";
    bool has_heap = false;

    if (outcome != OUTCOME_DONE)
        return outcome;
    while (predictor.full_heaps.count)
        runs[predictor.full_heaps.items[--predictor.full_heaps.count]].outcome = OUTCOME_FAULT;
    for (size_t i = 0; i < predictor.asked.runs.count; i++) {
        if (!*variables && outcome_status(runs[i].outcome) == 0)
            variables = final_values(arena, &runs[i], true, false);
        has_heap |= runs[i].heap.exists;
    }
    predictor.asks_values = *variables && comparison_is_silent(&predictor.asked);
    for (size_t i = 0; exercise->style.blank & GROUP_OUTPUT && i < predictor.asked.runs.count; i++) {
        if (is_too_long(&predictor, &runs[i]))
            return exercise_refuse(
                exercise, arena_format(arena, _("the result is too long to predict; it may have %d bytes"),
                                       LONGEST_RESULT));
    }
    if (exercise->style.blank & GROUP_HEAP && !has_heap)
        return exercise_refuse(exercise, _("the program has no free list to ask about"));

    outcome = run_alternatives(exercise, &predictor.asked, watcher, &predictor.alternatives);
    if (outcome != OUTCOME_DONE)
        return outcome;
    for (size_t i = 0; i < predictor.full_heaps.count; i++)
        predictor.alternatives.items[predictor.full_heaps.items[i]].run->outcome = OUTCOME_FAULT;
    if (exercise->style.blank & GROUP_OUTPUT)
        ask_each_run(&predictor, predictor.asks_values ? N_("final values") : N_("output"), read_output);
    if (exercise->style.blank & GROUP_HEAP)
        ask_each_run(&predictor, N_("free list"), read_free_list);
    exercise->instructions = instructions(&predictor, variables);
    return OUTCOME_DONE;
}
