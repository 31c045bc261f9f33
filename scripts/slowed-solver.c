/* The example adapter for measure-verdicts.py: slower by a known share of its time, or as a filter.
 *
 * slowed-solver 0.03
 * slowed-solver filter
 */
#define main adapter_main
#include "../examples/adapters/solver.c"
#undef main
#include <stdlib.h>

static long long cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* The extra work is a share of its CPU time, as a share of the wall's would grow with the load. */
static struct search solve_slowly(const char *puzzle, long long limit, double share) {
    long long start = cpu_nanoseconds();
    struct search s = solve(puzzle, 0, limit);
    long long end = start + (long long)((double)(cpu_nanoseconds() - start) * (1 + share));
    while (cpu_nanoseconds() < end) {}
    return s;
}

int main(int argc, char **argv) {
    const char *argument = argc > 1 ? argv[1] : "0";
    char puzzle[82];
    long long limit;
    if (strcmp(argument, "filter") == 0) {
        while (scanf("%81s", puzzle) == 1) puts(solve(puzzle, 0, 1).first);
        return 0;
    }
    double share = atof(argument);
    if (!fgets(puzzle, sizeof puzzle, stdin)) return 0;
    puts("ready 1");
    fflush(stdout);
    while (scanf("%81s %lld", puzzle, &limit) == 2) {
        long long start = nanoseconds();
        struct search s = solve_slowly(puzzle, limit, share);
        long long elapsed = nanoseconds() - start;
        printf("%lld %s %lld %lld\n", s.count, s.first, s.guesses, elapsed);
        fflush(stdout);
    }
    return 0;
}
