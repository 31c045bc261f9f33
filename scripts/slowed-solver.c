/* The example adapter, slower by a known share of its time, for measure-verdicts.py.
 *
 * slowed-solver 0.03
 */
#define main adapter_main
#include "../examples/adapters/solver.c"
#undef main
#include <stdlib.h>

int main(int argc, char **argv) {
    double share = argc > 1 ? atof(argv[1]) : 0;
    char puzzle[82];
    long long limit;
    if (!fgets(puzzle, sizeof puzzle, stdin)) return 0;
    puts("ready 1");
    fflush(stdout);
    while (scanf("%81s %lld", puzzle, &limit) == 2) {
        long long start = nanoseconds();
        struct search s = solve(puzzle, limit);
        long long elapsed = nanoseconds() - start;
        long long wanted = (long long)((double)elapsed * (1 + share));
        while (elapsed < wanted) elapsed = nanoseconds() - start;
        printf("%lld %s %lld %lld\n", s.count, s.first, s.guesses, elapsed);
        fflush(stdout);
    }
    return 0;
}
