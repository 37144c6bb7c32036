#include "cli/html.h"

#include "cli/compare.h"
#include "cli/console.h"
#include "cli/exercise.h"
#include "cli/files.h"
#include "view/page/page.h"
#include "view/page/recording.h"

int html_program(Arena *arena, const Options *options, const Input *inputs)
{
    CompareRequest request = compare_request(options, inputs);
    OutputFile file;
    PageKind kind = options->style.blank ? PAGE_OF_SHEET : PAGE_OF_RECORDING;
    json_t *data;

    /* Find a bad path before the run. Remove the draft again, so that a run that is killed leaves none. */
    if (!output_open(&file, arena, options->html_file))
        return STATUS_FAULT;
    if (file.draft)
        output_abandon(&file);

    int status = kind == PAGE_OF_SHEET
                     ? exercise_sheet(arena, options, inputs, &data)
                     : outcome_status(recording_make(arena, &request, options->style, NULL, &data));
    if (!data) {
        output_abandon(&file);
        return status;
    }
    console_fresh_line();

    bool is_open = file.stream || output_open(&file, arena, options->html_file);
    if (is_open)
        page_write(file.stream, kind, data);
    json_decref(data);
    return is_open && output_commit(&file) ? status : STATUS_FAULT;
}
