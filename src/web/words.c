#include "web/words.h"

#include "base/attributes.h"

static const struct {
    const char *key, *text;
} words[] = {
    {"title", "ALGOL 60 playground"},
    {"examples", "Examples…"},
    {"earlier", "Your earlier programs"},
    {"fileMenu", "File"},
    {"optionsMenu", "Options"},
    {"language", "Language"},
    {"theme", "Light / dark"},
    {"program", "Program"},
    {"result", "Result"},
    {"welcome", "Run shows what the program prints.\n\n"
                "Compare runs it once for each way of passing parameters.\n\n"
                "Step shows the stack, one step at a time.\n\n"
                "You can change the program. This browser keeps what you type."},

    {"run", "Run"},
    {"runKey", "Ctrl+Enter"},
    {"compare", "Compare"},
    {"step", "Step"},
    {"stop", "Stop"},
    {"stepCompared", "Step through these runs"},
    {"edit", "Back to the editor"},
    {"views", "Other views"},
    {"layout", "Layout"},
    {"calls", "Activation tree"},
    {"trace", "Trace"},
    {"cost", "Costs"},
    {"quadruples", "Quadruples"},
    {"prompt", "Prompt"},
    {"tour", "Tour"},
    {"readTour", "Read the tour"},
    {"tryCommand", "Try it"},

    {"input", "Input"},
    {"send", "Enter"},
    {"endInput", "End of input"},
    {"running", "Running…"},
    {"waiting", "The program waits for your input."},
    {"prompting", "Type an expression, a statement or :help."},
    {"finished", "Finished."},
    {"faulted", "The run ended in a fault."},
    {"rejected", "Nothing was run."},
    {"limited", "The run reached a limit."},
    {"stopped", "Stopped."},
    {"flooded", "The run was stopped, because it wrote more than this page can show."},
    {"silent", "The run was stopped, because it took too long."},
    {"crashed", "The browser could not finish the run: {reason}"},
    {"problem", "Line {line}: {message}"},

    {"pass", "Parameters"},
    {"scope", "Scope"},
    {"binding", "Binding"},
    {"compared", "What to compare"},
    {"record", "Record"},
    {"blocks", "Blocks"},
    {"storage", "Storage"},
    {"fit", "Fit"},
    {"collect", "Collector"},
    {"otherOptions", "Other options"},
    {"resetOptions", "Reset"},
    {"commandLine", "The same at a command line"},

    {"open", "Open…"},
    {"save", "Save"},
    {"encoding", "Encoding"},
    {"link", "Link"},
    {"licences", "Licences"},
    {"close", "Close"},
    {"undo", "Undo"},
    {"replaced", "The editor now holds {file}."},
    {"linkCopied", "The link is copied. It holds the program, the options and the step."},
    {"linkMade", "Copy this link. It holds the program, the options and the step."},
    {"linkDamaged", "This link is damaged; perhaps a part of it was lost. Your own program is unchanged."},
    {"linkNewer", "This link needs a newer playground. Your own program is unchanged."},
    {"tooLarge", "The playground takes programs of at most {count} characters."},
    {"wrongEncoding", "{file} is not in {encoding}. Choose its encoding, and it will be opened again."},
    {"cannotEncode", "{encoding} has no character {character}, so nothing was saved. Choose UTF-8."},
    {"notKept", "This browser does not keep your program. Save it as a file before you leave."},
};

json_t *playground_words(void)
{
    json_t *object = json_object();

    for (size_t i = 0; i < COUNT_OF(words); i++)
        json_object_set_new(object, words[i].key, json_string(words[i].text));
    return object;
}
