/* A small solver that speaks the sudoku-bench protocol. Replace `solve` with your own.
 *
 * cc -O2 -o solver examples/adapters/solver.c
 * sudoku-bench run --solver bitmask --external c=./solver
 */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <string.h>
#include <time.h>

struct search {
    char cells[82], first[82];
    unsigned rows[9], columns[9], boxes[9];
    long long limit, count, guesses;
};

static int box_of(int cell) { return cell / 27 * 3 + cell % 9 / 3; }

static void toggle(struct search *s, int cell) {
    unsigned bit = 1u << (s->cells[cell] - '1');
    s->rows[cell / 9] ^= bit;
    s->columns[cell % 9] ^= bit;
    s->boxes[box_of(cell)] ^= bit;
}

static void fill(struct search *s) {
    int best = -1;
    unsigned digits = 0x3ff;
    for (int cell = 0; cell < 81 && digits & (digits - 1); cell++) {
        unsigned left = 0x1ff & ~(s->rows[cell / 9] | s->columns[cell % 9] | s->boxes[box_of(cell)]);
        if (s->cells[cell] == '.' && __builtin_popcount(left) < __builtin_popcount(digits))
            best = cell, digits = left;
    }
    if (best < 0) {
        if (s->count++ == 0) strcpy(s->first, s->cells);
        return;
    }
    while (digits && s->count < s->limit) {
        s->cells[best] = (char)('1' + __builtin_ctz(digits));
        digits &= digits - 1;
        s->guesses += digits != 0;
        toggle(s, best);
        fill(s);
        toggle(s, best);
    }
    s->cells[best] = '.';
}

static struct search solve(const char *puzzle, long long limit) {
    struct search s = {.first = "-", .limit = limit};
    strcpy(s.cells, puzzle);
    for (int cell = 0; cell < 81; cell++)
        if (s.cells[cell] != '.') toggle(&s, cell);
    fill(&s);
    return s;
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void) {
    char puzzle[82];
    long long limit;
    if (!fgets(puzzle, sizeof puzzle, stdin)) return 0; /* "sudoku-bench 1" */
    puts("ready 1");
    fflush(stdout);
    while (scanf("%81s %lld", puzzle, &limit) == 2) {
        long long start = nanoseconds();
        struct search s = solve(puzzle, limit);
        long long elapsed = nanoseconds() - start;
        printf("%lld %s %lld %lld\n", s.count, s.first, s.guesses, elapsed);
        fflush(stdout);
    }
    return 0;
}
