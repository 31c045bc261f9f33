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
    unsigned allowed[81], rows[9], columns[9], boxes[9];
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
        unsigned left = s->allowed[cell] & ~(s->rows[cell / 9] | s->columns[cell % 9] | s->boxes[box_of(cell)]);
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

/* A puzzle has a sign for each cell. Pencilmarks have nine: the cell's candidates, and dots. */
static void read_cell(struct search *s, const char *puzzle, int are_pencilmarks, int cell) {
    s->cells[cell] = are_pencilmarks ? '.' : puzzle[cell];
    for (int digit = 0; digit < 9; digit++)
        if (!are_pencilmarks || puzzle[cell * 9 + digit] != '.') s->allowed[cell] |= 1u << digit;
    if (s->cells[cell] != '.') toggle(s, cell);
}

static struct search solve(const char *puzzle, int are_pencilmarks, long long limit) {
    struct search s = {.first = "-", .limit = limit};
    for (int cell = 0; cell < 81; cell++) read_cell(&s, puzzle, are_pencilmarks, cell);
    fill(&s);
    return s;
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void) {
    char line[1024], puzzle[730], kind[16];
    long long limit;
    if (!fgets(line, sizeof line, stdin)) return 0; /* "sudoku-bench 1" */
    puts("ready 1 takes=9,pencilmarks"); /* With "ready 1" alone, it gets only the usual 9x9. */
    fflush(stdout);
    while (fgets(line, sizeof line, stdin)) {
        int words = sscanf(line, "%729s %lld %15s", puzzle, &limit, kind);
        int are_pencilmarks = words == 3 && strcmp(kind, "pencilmarks") == 0;
        long long start = nanoseconds();
        struct search s = solve(puzzle, are_pencilmarks, limit);
        long long elapsed = nanoseconds() - start;
        printf("%lld %s %lld %lld\n", s.count, s.first, s.guesses, elapsed);
        fflush(stdout);
    }
    return 0;
}
