/* Runs each benchmark in three ways under algol60, its twin under Lua, and a peer, and prints a table. The
 * peer of an ALGOL program is LuaJIT's interpreter. That of any other FILE is the compiled program
 * PEERS/FILE.run. usage: bench ALGOL60 PEERS ROUNDS FILE... */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ALGOL, COUNTED, PLAIN, LUA, PEER, SYSTEMS, LONGEST_OUTPUT = 4096 };

typedef struct {
    double seconds;
    long kibibytes;
} Cost;

static _Noreturn void give_up(const char *problem, const char *subject)
{
    fprintf(stderr, "bench: %s: %s\n", subject, problem);
    exit(1);
}

static void read_text(FILE *stream, const char *name, char text[LONGEST_OUTPUT])
{
    if (!stream)
        give_up("cannot be read", name);
    text[fread(text, 1, LONGEST_OUTPUT - 1, stream)] = '\0';
    fclose(stream);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static Cost measure(char *const *command, const char *file, const char *expected)
{
    char output[LONGEST_OUTPUT];
    struct rusage usage;
    int ends[2], status;
    pid_t child = pipe(ends) == 0 ? fork() : -1;

    if (child < 0)
        give_up("cannot be started", command[0]);
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execvp(command[0], command);
        give_up("cannot be started; is it installed?", command[0]);
    }
    close(ends[1]);
    read_text(fdopen(ends[0], "r"), file, output);
    if (wait4(child, &status, 0, &usage) != child || status != 0 || strcmp(output, expected) != 0)
        give_up("failed, or printed the wrong result", file);
    return (Cost){seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime), usage.ru_maxrss};
}

static const char *peer_name(const char *program)
{
    const char *suffix = strrchr(program, '.');

    return strcmp(suffix, ".pas") == 0 ? "fpc" : strcmp(suffix, ".c") == 0 ? "gcc" : NULL;
}

/* The quickest of the rounds is the one least disturbed by whatever else the machine was doing. */
static void race(char *algol60, const char *peers, char *program, long rounds, Cost best[SYSTEMS])
{
    int stem = (int)(strrchr(program, '.') - program);
    char twin[1024], results[1024], compiled[1024], expected[LONGEST_OUTPUT];
    char *commands[SYSTEMS][4] = {{algol60, program},
                                  {algol60, "--max-steps=1000000000000", program},
                                  {algol60, "--no-fuse", program},
                                  {"lua5.4", twin},
                                  {"luajit", "-joff", twin}};

    if (peer_name(program)) {
        commands[PEER][0] = compiled;
        commands[PEER][1] = NULL;
    }
    snprintf(compiled, sizeof compiled, "%s/%s.run", peers, program);
    snprintf(twin, sizeof twin, "%.*s.lua", stem, program);
    snprintf(results, sizeof results, "%.*s.out", stem, program);
    read_text(fopen(results, "r"), results, expected);
    for (long round = 0; round < rounds; round++) {
        for (int system = 0; system < SYSTEMS; system++) {
            /* One round of the plain tree takes as long as several of the others. */
            if (system == PLAIN && round > 0)
                continue;

            Cost cost = measure(commands[system], system < LUA ? program : twin, expected);

            if (round == 0 || cost.seconds < best[system].seconds)
                best[system] = cost;
        }
    }
}

/* The columns of ratios: the first system's time over the second's. */
static const int ratios[][2] = {{ALGOL, LUA}, {PEER, LUA}, {PLAIN, LUA}, {COUNTED, ALGOL}};
enum { RATIOS = sizeof ratios / sizeof *ratios };

int main(int argc, char **argv)
{
    double logarithms[RATIOS] = {0};
    long rounds = argc > 4 ? strtol(argv[3], NULL, 10) : 0;

    if (rounds < 1)
        give_up("ALGOL60 PEERS ROUNDS FILE...", "usage");
    printf("| program | algol60, s | Lua, s | algol60 ÷ Lua | %s ÷ Lua | --no-fuse ÷ Lua "
           "| --max-steps ÷ algol60 | algol60, MiB | Lua, MiB |\n",
           peer_name(argv[4]) ? peer_name(argv[4]) : "LuaJIT -joff");
    puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (int i = 4; i < argc; i++) {
        const char *name = strrchr(argv[i], '/') ? strrchr(argv[i], '/') + 1 : argv[i];
        Cost best[SYSTEMS];

        race(argv[1], argv[2], argv[i], rounds, best);
        printf("| %-10.*s | %.3f | %.3f |", (int)strcspn(name, "."), name, best[ALGOL].seconds,
               best[LUA].seconds);
        for (int column = 0; column < RATIOS; column++) {
            double ratio = best[ratios[column][0]].seconds / best[ratios[column][1]].seconds;

            logarithms[column] += log(ratio);
            printf(" %.2f |", ratio);
        }
        printf(" %.1f | %.1f |\n", (double)best[ALGOL].kibibytes / 1024, (double)best[LUA].kibibytes / 1024);
        fflush(stdout);
    }
    printf("| **geometric mean** | | |");
    for (int column = 0; column < RATIOS; column++)
        printf(" **%.2f** |", exp(logarithms[column] / (argc - 4)));
    puts(" | |");
    return 0;
}
