/* option_readers.h: the functions that store the value of an option.
 * Each returns false, with a message, if the value is wrong. */
#ifndef CLI_OPTION_READERS_H
#define CLI_OPTION_READERS_H

#include "cli/option_table.h"

typedef bool ReadOption(const OptionReader *reader);

/* The general readers. INTO names one of them, and the field of Options that it fills. */
#define INTO(field, reader) \
    .read = (reader), .offset = offsetof(Options, field), .size = sizeof(((Options *)0)->field)

ReadOption read_flag;   /* true, into a bool */
ReadOption read_text;   /* the value itself */
ReadOption read_words;  /* one more item of a Words */
ReadOption read_choice; /* the place of the value among the row's values, into a bool or an enum */
ReadOption read_count;  /* 1 or more, such as 500 or 1M, into a uint64_t */

/* Each of these reads one option, except that read_style reads all those of view/style.h. */
ReadOption read_collector, read_colour, read_compared, read_dialect, read_fit, read_heap, read_language,
    read_max_memory, read_max_time, read_min_chunk, read_no_files, read_object_names, read_pass, read_record,
    read_seed, read_source_language, read_style;

/* What --color=auto decides. */
bool terminal_wants_colour(void);

#endif
