/* A d6 until all six faces have come up: the loop a C programmer would write, counting rolls, totals and last faces.
   Prints trials per second, then the mean number of rolls. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t a = 1, b = 2, c = 3, counter = 1;
long by_rolls[1000], by_total[6000], by_last[6];

/* One SFC64 word, scaled to 0..5. */
static inline int die(void) {
    uint64_t word = a + b + counter++;
    a = b ^ (b >> 11);
    b = c + (c << 3);
    c = ((c << 24) | (c >> 40)) + word;
    return (int)(((__uint128_t)word * 6) >> 64);
}

int main(int argc, char **argv) {
    long trials = argc > 1 ? atol(argv[1]) : 10000000, all_rolls = 0;
    clock_t start = clock();
    for (long trial = 0; trial < trials; trial++) {
        int seen = 0, rolls = 0, total = 0, face;
        do {
            face = die();
            seen |= 1 << face;
            total += face + 1;
            rolls++;
        } while (seen != 63);
        by_rolls[rolls]++, by_total[total]++, by_last[face]++;
        all_rolls += rolls;
    }
    printf("%.0f %.4f\n", trials / ((double)(clock() - start) / CLOCKS_PER_SEC), (double)all_rolls / trials);
}
