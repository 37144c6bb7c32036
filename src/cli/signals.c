#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/attributes.h"

/* The file of -o can be open together with a numbered picture, a saved session or the history. */
static const char *_Atomic drafts[4];
static void (*_Atomic interrupt_handler)(void);
static atomic_bool came_from_keyboard;

static void replace_draft(const char *old, const char *new)
{
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        if (drafts[i] == old) {
            drafts[i] = new;
            return;
        }
    }
}

void signals_add_draft(const char *path)
{
    replace_draft(NULL, path);
}

void signals_forget_draft(const char *path)
{
    replace_draft(path, NULL);
}

void signals_remove_drafts(void)
{
    for (size_t i = 0; i < COUNT_OF(drafts); i++) {
        const char *path = drafts[i];

        if (path)
            unlink(path);
    }
}

static void die_of(int number)
{
    signals_remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_unless_ignored(int number, const struct sigaction *action)
{
    struct sigaction old;

    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction(number, action, NULL);
}

void signals_open(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU};

    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        catch_unless_ignored(fatal[i], &(struct sigaction){.sa_handler = die_of});
    /* A file that grows past the system's limit is then a failed write like any other. */
    signal(SIGXFSZ, SIG_IGN);
}

static void interrupt(int number, siginfo_t *info, void *context)
{
    (void)number;
    (void)context;
    came_from_keyboard = info->si_code != SI_USER && info->si_pid == 0;
    interrupt_handler();
}

void signals_catch_interrupt(void (*handler)(void))
{
    interrupt_handler = handler;
    catch_unless_ignored(SIGINT, &(struct sigaction){.sa_sigaction = interrupt, .sa_flags = SA_SIGINFO});
}

void signals_repeat_keyboard_interrupt(void)
{
    if (came_from_keyboard)
        die_of(SIGINT);
}

static void do_nothing(int number)
{
    (void)number;
}

/* SIGURG is ignored by default, so nobody else relies on it. */
void signals_end_waiting(void)
{
    sigaction(SIGURG, &(struct sigaction){.sa_handler = do_nothing}, NULL);
    kill(getpid(), SIGURG);
}
