/* The optional kernel: the simulator's four hottest jobs, with exactly the dice that NumPy gives.

   throw   is Dice.throw, in engine/dice.py
   play    is tenzi/simulate.py, with Dice.chase
   walk    is games/walker.py
   count   is engine/counting.py

   Those files explain the method, and tests hold this one to them. Words are drawn in the same order as there,
   and then worked on in tiles, by loops that stay in the cache and that a compiler can vectorise. */

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if PY_BIG_ENDIAN
#error "The kernel reads words as little-endian. NumPy will serve instead."
#endif

/* Where the loader can choose between copies of a function, there are some for AVX2 and AVX-512. */
#ifndef VECTORISED
#if !defined(__x86_64__) || !defined(__GLIBC__)
#define VECTORISED
#elif __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#endif
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define restrict __restrict
#define INLINE __forceinline
static INLINE unsigned lowest_bit(uint64_t bits) { unsigned long place; _BitScanForward64(&place, bits); return place; }
#else
#define INLINE inline __attribute__((always_inline))
#define lowest_bit __builtin_ctzll
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define EACH(i, count) for (size_t i = 0; i < (size_t)(count); i++)
#define TILES(start, size, count) \
    for (size_t start = 0, size; size = MIN(TILE, (count) - start), start < (count); start += size)

enum { TILE = 2048, CHASED_AT_ONCE = 1 << 20, WALKED_AT_ONCE = 1 << 13, MAX_DICE = 100, MAX_SIDES = 20 };

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;

/* A face of a watched game. Lines from 0 are its whole rolls; line -1 - k is its k-th chased die. */
typedef struct { int32_t game, line, face; } Note;

/* A watched game or die, and its place among those being thrown. Lists of them are in order of place. */
typedef struct { size_t place; int32_t game, line; } Watch;

typedef struct { u64 a, b, c, counter; } Generator; /* NumPy's SFC64. */

typedef struct {
    Generator state;
    int sides, per_word, limit;
    Note *notes;
    size_t noted, room;
    bool out_of_memory;
} Dice;

/* Scratch memory, with room for a last word to be written whole. On failure, later requests fail too. */
static void *scratch(Dice *dice, size_t bytes) {
    void *memory = dice->out_of_memory ? NULL : malloc(bytes + sizeof(u64));
    dice->out_of_memory = !memory;
    return memory;
}

/* ---- Masks: one bit for each of a row of things ---- */

/* Packs a tile of flags, each 0 or 1, into a mask. Returns how many are set. */
static INLINE size_t pack(u8 *restrict flags, size_t size, u64 *restrict mask) {
    u16 set = 0;
    EACH(i, size) set += flags[i];
    memset(flags + size, 0, -size % 64);
    EACH(i, (size + 63) / 64 * 8) {
        u64 eight;
        memcpy(&eight, flags + 8 * i, 8);
        ((u8 *)mask)[i] = (u8)(eight * 0x0102040810204080 >> 56); /* Gathers each byte's low bit in the top byte. */
    }
    return set;
}

/* Adds the next of `extra` to each value whose bit is set. Returns the rest of `extra`. */
static const u16 *spread(u16 *restrict values, const u64 *mask, size_t count, const u16 *restrict extra) {
    EACH(word, (count + 63) / 64)
        for (u64 bits = mask[word]; bits; bits &= bits - 1) values[64 * word + lowest_bit(bits)] += *extra++;
    return extra;
}

static INLINE u16 bits_set(u16 bits) {
    bits -= bits >> 1 & 0x5555;
    bits = (bits & 0x3333) + (bits >> 2 & 0x3333);
    bits = (u16)(bits + (bits >> 4)) & 0x0F0F;
    return (bits + (bits >> 8)) & 0x1F; /* Given the usual product, GCC calls popcnt, which it cannot vectorise. */
}

/* Keeps the watches whose bit is set, each at its place among the set bits. Returns how many are kept. */
static size_t follow(Watch *watches, size_t count, const u64 *mask) {
    const u8 *bytes = (const u8 *)mask;
    size_t kept = 0, passed = 0, before = 0;
    EACH(i, count) {
        Watch watch = watches[i];
        size_t byte = watch.place / 8, bit = (size_t)1 << watch.place % 8;
        for (; passed < byte; passed++) before += bits_set(bytes[passed]);
        watch.place = before + bits_set(bytes[byte] & (bit - 1));
        if (bytes[byte] & bit) watches[kept++] = watch;
    }
    return kept;
}

static void note(Dice *dice, Watch watch, int face) {
    if (dice->noted == dice->room) {
        Note *notes = realloc(dice->notes, (2 * dice->room + 1024) * sizeof(Note));
        if (!notes) { dice->out_of_memory = true; return; }
        dice->notes = notes;
        dice->room = 2 * dice->room + 1024;
    }
    dice->notes[dice->noted++] = (Note){watch.game, watch.line, face};
}

/* ---- Dice ---- */

static INLINE u64 next_raw(Generator *bits) {
    u64 raw = bits->a + bits->b + bits->counter++;
    bits->a = bits->b ^ bits->b >> 11;
    bits->b = bits->c + (bits->c << 3);
    bits->c = (bits->c << 24 | bits->c >> 40) + raw;
    return raw;
}

static void draw(Dice *dice, u16 *words, size_t count) {
    Generator bits = dice->state;
    for (size_t i = 0; i < count; i += 4) {
        u64 raw = next_raw(&bits);
        memcpy(words + i, &raw, 8);
    }
    dice->state = bits;
}

/* Zeroes and marks the words above `highest`. Returns how many there were. */
VECTORISED static size_t reject(u16 *restrict words, size_t count, u16 highest, u64 *restrict mask) {
    size_t rejected = 0;
    TILES(start, size, count) {
        u8 flags[TILE];
        EACH(i, size) {
            u16 word = words[start + i];
            flags[i] = word > highest;
            words[start + i] = word > highest ? 0 : word;
        }
        rejected += pack(flags, size, mask + start / 64);
    }
    return rejected;
}

/* Words below the limit, for the caller to free. */
static u16 *accepted(Dice *dice, size_t count) {
    u16 *words = scratch(dice, 2 * count);
    u64 *mask = scratch(dice, count / 8);
    if (mask) {
        draw(dice, words, count);
        size_t rejected = reject(words, count, (u16)(dice->limit - 1), mask);
        u16 *replacements = rejected ? accepted(dice, rejected) : NULL;
        if (replacements) spread(words, mask, count, replacements);
        free(replacements);
    }
    free(mask);
    return words;
}

/* Takes the lowest digit off each word. Multiplying by the `inverse` of the base divides, or falls one short. */
VECTORISED static void next_digit(u16 *restrict words, size_t size, u16 base, u16 inverse, u8 *restrict digits) {
    EACH(i, size) {
        u16 quotient = (u16)((u32)words[i] * inverse >> 16), rest = words[i] - (u16)(quotient * base);
        u16 reduced = rest - base;
        words[i] = quotient + (reduced < rest);
        digits[i] = (u8)MIN(rest, reduced);
    }
}

static void throw_dice(Dice *dice, u8 *faces, size_t count) {
    size_t length = (count + dice->per_word - 1) / dice->per_word;
    u16 *words = accepted(dice, length), inverse = (u16)(65536 / dice->sides);
    if (!dice->out_of_memory)
        TILES(start, size, length)
            for (size_t first = start; first < count; first += length)
                next_digit(words + start, MIN(size, count - first), (u16)dice->sides, inverse, faces + first);
    free(words);
}

static INLINE void first_hit(u16 *bits, size_t stride, size_t size, int sides, int width, u8 *restrict unfinished) {
    u16 throws[TILE], either[5], possible = sides == 1 << width ? 0 : 0xFFFF;
    EACH(place, width) either[place] = sides >> place & 1 ? 0 : possible;
    EACH(i, size) {
        u16 missed = 0, rejected = possible;
        EACH(place, width) {
            u16 word = bits[place * stride + i];
            missed |= word;
            rejected = (rejected & word) | ((rejected | word) & either[place]);
        }
        throws[i] = bits_set(((u16)(missed + 1) ^ missed) & ~rejected);
        unfinished[i] = missed == 0xFFFF;
    }
    memcpy(bits, throws, 2 * size);
}

/* Counts each die's throws in its 16, over its first word, and marks those with no hit. Returns how many those are. */
VECTORISED static size_t first_hits(u16 *bits, size_t count, int sides, int width, u64 *mask) {
    size_t unfinished = 0;
    TILES(start, size, count) {
        u8 flags[TILE];
        switch (width) { /* A constant width unrolls the inner loop. */
        case 1: first_hit(bits + start, count, size, sides, 1, flags); break;
        case 2: first_hit(bits + start, count, size, sides, 2, flags); break;
        case 3: first_hit(bits + start, count, size, sides, 3, flags); break;
        case 4: first_hit(bits + start, count, size, sides, 4, flags); break;
        default: first_hit(bits + start, count, size, sides, 5, flags);
        }
        unfinished += pack(flags, size, mask + start / 64);
    }
    return unfinished;
}

static void note_throws(Dice *dice, Watch watch, const u16 *bits, size_t stride, int width) {
    EACH(throw, 16) {
        int face = 0;
        EACH(place, width) face |= (bits[place * stride] >> throw & 1) << place;
        if (face < dice->sides) note(dice, watch, face);
        if (face == 0) return;
    }
}

/* How often each die is thrown until it shows face 0, for the caller to free. */
static u16 *chase(Dice *dice, size_t count, Watch *watches, size_t watched) {
    int width = 1;
    while (1 << width < dice->sides) width++;
    /* The words are drawn where their counts will go, so that a block takes less of the cache. */
    u16 *throws = scratch(dice, 2 * (count + (width - 1) * MIN(count, CHASED_AT_ONCE)));
    u64 *mask = scratch(dice, count / 8);
    size_t unfinished = 0, next = 0;
    for (size_t start = 0; mask && start < count; start += CHASED_AT_ONCE) {
        size_t size = MIN(CHASED_AT_ONCE, count - start);
        draw(dice, throws + start, width * size);
        for (; next < watched && watches[next].place < start + size; next++)
            note_throws(dice, watches[next], throws + watches[next].place, size, width);
        unfinished += first_hits(throws + start, size, dice->sides, width, mask + start / 64);
    }
    if (unfinished) {
        u16 *more = chase(dice, unfinished, watches, follow(watches, watched, mask));
        if (!dice->out_of_memory) spread(throws, mask, count, more);
        free(more);
    }
    free(mask);
    return throws;
}

/* ---- Tenzi ---- */

typedef struct {
    int dice, splitzi, fixed, switches;
    size_t games, watched;
    const u32 *watched_games;
    u8 *first_roll, *chased;
    u16 *rolls, *thrown, *last_die, *milestones; /* Milestones have a row for each die, or are NULL. */
} Block;

/* The games that are still choosing, and the dice that each holds of its targets. */
typedef struct { size_t count; u32 *games; u8 *fewer, *more, *loose; u64 *going_on; } Choosers;

/* Takes in a roll of `rows` dice, and marks the games that are still choosing after it. Returns how many. */
VECTORISED static size_t hold(const Block *block, Choosers choosers, u8 *faces, size_t rows, int options, bool first) {
    const u8 dice = (u8)block->dice, quota = dice / 2, splitzi = (u8)block->splitzi, switches = (u8)block->switches;
    size_t going_on = 0;
    TILES(start, size, choosers.count) {
        u8 *restrict fewer = choosers.fewer + start, *restrict more = choosers.more + start;
        u8 *restrict loose = choosers.loose + start;
        u8 best[TILE] = {0}, second[TILE] = {0}, group[TILE], flags[TILE];
        for (u8 row = 0; !first && row < rows; row++) {
            u8 *restrict shown = faces + row * choosers.count + start;
            EACH(i, size) shown[i] |= row < loose[i] ? 0 : 255;
        }
        for (u8 face = 0; face < options; face++) {
            if (face < 2 && !first) memcpy(group, face ? more : fewer, size);
            else memset(group, 0, size);
            EACH(row, rows) {
                const u8 *restrict shown = faces + row * choosers.count + start;
                EACH(i, size) group[i] += shown[i] == face;
            }
            EACH(i, size) {
                u8 smaller = MIN(best[i], group[i]);
                second[i] = MAX(second[i], smaller);
                best[i] = MAX(best[i], group[i]);
            }
        }
        if (splitzi) EACH(i, size) fewer[i] = MIN(second[i], quota), more[i] = MIN(best[i], quota);
        else EACH(i, size) fewer[i] = best[i], more[i] = 0;
        EACH(i, size) {
            loose[i] = dice - fewer[i] - more[i];
            flags[i] = (splitzi & (more[i] < quota)) | (switches & (loose[i] > fewer[i]));
        }
        u8 *restrict chased = block->chased, *restrict first_roll = block->first_roll;
        if (first) EACH(i, size) chased[start + i] = loose[i], first_roll[start + i] = dice - loose[i];
        else EACH(i, size) chased[choosers.games[start + i]] = loose[i];
        going_on += pack(flags, size, choosers.going_on + start / 64);
    }
    return going_on;
}

/* Keeps the marked games, and counts the roll that each is about to make. Returns the most dice that any throws. */
static size_t go_on(Block block, Choosers choosers, bool first) {
    size_t kept = 0;
    u8 most = 0;
    EACH(word, (choosers.count + 63) / 64)
        for (u64 bits = choosers.going_on[word]; bits; bits &= bits - 1, kept++) {
            size_t i = 64 * word + lowest_bit(bits);
            u32 game = choosers.games[kept] = first ? (u32)i : choosers.games[i];
            u8 loose = choosers.loose[kept] = choosers.loose[i];
            choosers.fewer[kept] = choosers.fewer[i];
            choosers.more[kept] = choosers.more[i];
            block.rolls[game]++;
            block.thrown[game] += loose;
            most = MAX(most, loose);
            if (block.milestones) EACH(k, loose) block.milestones[k * block.games + game]++;
        }
    return most;
}

/* Throws whole rolls until no game is choosing. The measures count the rolls after the first. */
static void choose(Dice *dice, Block block) {
    size_t games = block.games, rows = block.dice, watched = block.watched;
    Choosers choosers = {.count = games};
    choosers.games = scratch(dice, 4 * games);
    choosers.fewer = scratch(dice, games);
    choosers.more = scratch(dice, games);
    choosers.loose = scratch(dice, games);
    choosers.going_on = scratch(dice, games / 8);
    Watch *watches = scratch(dice, watched * sizeof(Watch));
    u8 *faces = scratch(dice, rows * games);
    if (faces) EACH(i, watched) watches[i] = (Watch){block.watched_games[i], (int32_t)i, 0};
    for (bool first = true; faces && choosers.count; first = false) {
        throw_dice(dice, faces, rows * choosers.count);
        if (dice->out_of_memory) break;
        for (Watch *watch = watches; watch < watches + watched; watch++->line++)
            EACH(row, first ? rows : choosers.loose[watch->place])
                note(dice, *watch, faces[row * choosers.count + watch->place]);
        bool any_face = first ? !block.fixed : block.switches;
        size_t going_on = hold(&block, choosers, faces, rows, any_face ? dice->sides : 1 + block.splitzi, first);
        watched = follow(watches, watched, choosers.going_on);
        rows = go_on(block, choosers, first);
        choosers.count = going_on;
    }
    free(faces), free(watches), free(choosers.going_on);
    free(choosers.loose), free(choosers.more), free(choosers.fewer), free(choosers.games);
}

/* Counts the games that chase more than `k` dice, and marks them if there is a mask. */
VECTORISED static size_t needing(const u8 *restrict chased, size_t games, u8 k, u64 *restrict mask) {
    size_t count = 0;
    TILES(start, size, games) {
        u8 flags[TILE];
        u16 sum = 0;
        EACH(i, size) sum += flags[i] = chased[start + i] > k;
        if (mask) pack(flags, size, mask + start / 64);
        count += sum;
    }
    return count;
}

/* Puts a tile's k-th waits among its earlier ones, which are in rows from longest to shortest. */
static INLINE void insert(u16 *restrict sorted, const u16 *restrict row, const u8 *restrict chased, u8 k, size_t size) {
    u16 waits[TILE];
    EACH(i, size) waits[i] = row[i] & -(chased[i] > k);
    for (u16 *kept = sorted; kept <= sorted + k * TILE; kept += TILE)
        EACH(i, size) {
            u16 shorter = MIN(kept[i], waits[i]);
            kept[i] = MAX(kept[i], waits[i]);
            waits[i] = shorter;
        }
}

/* Adds the chase to the measures. The first `common` of the rows of `throws` have a die for every game. */
VECTORISED static void measure(Block block, const u16 **throws, int rows, int common, u16 *sorted) {
    const u16 dice = (u16)block.dice;
    TILES(start, size, block.games) {
        const u8 *restrict chased = block.chased + start;
        u16 *restrict rolls = block.rolls + start, *restrict thrown = block.thrown + start;
        u16 *restrict last_die = block.last_die + start;
        u16 longest[TILE] = {0}, runner_up[TILE] = {0}, total[TILE] = {0}, rare[TILE];
        if (block.milestones) memset(sorted, 0, dice * sizeof rare);
        for (u8 k = 0; k < rows; k++) {
            if (k >= common) {
                u64 mask[TILE / 64];
                if (!needing(chased, size, k, mask)) break;
                throws[k] = spread(memset(rare, 0, sizeof rare), mask, size, throws[k]);
            }
            const u16 *row = k < common ? throws[k] + start : rare;
            EACH(i, size) {
                u16 wait = row[i] & -(chased[i] > k), shorter = MIN(longest[i], wait);
                total[i] += wait;
                runner_up[i] = MAX(runner_up[i], shorter);
                longest[i] = MAX(longest[i], wait);
            }
            if (block.milestones) insert(sorted, row, chased, k, size);
        }
        /* Only with two dice can a whole roll be of a single die. */
        EACH(i, size) last_die[i] = longest[i] - runner_up[i] + (dice == 2 ? 2 * rolls[i] - thrown[i] : dice == 1);
        EACH(i, size) rolls[i] += 1 + longest[i];
        EACH(i, size) thrown[i] += dice + total[i];
        if (block.milestones)
            EACH(k, dice) EACH(i, size) block.milestones[k * block.games + start + i] += 1 + sorted[k * TILE + i];
    }
}

/* Chases every loose die. Row k has each game's k-th; where most games need one, it has one for every game. */
static void finish(Dice *dice, Block block) {
    int rows = 0, common = 0;
    size_t starts[MAX_DICE + 1] = {0}, watched = 0;
    u16 *sorted = scratch(dice, 2 * block.dice * TILE);
    u64 *mask = scratch(dice, block.games / 8);
    Watch *watches = scratch(dice, block.watched * block.dice * sizeof(Watch));
    for (; watches && rows < block.dice; rows++) {
        size_t count = needing(block.chased, block.games, (u8)rows, block.watched ? mask : NULL), added = 0;
        if (!count) break;
        bool everyone = 2 * count > block.games;
        common += everyone;
        starts[rows + 1] = starts[rows] + (everyone ? block.games : count);
        EACH(i, block.watched)
            if (block.chased[block.watched_games[i]] > rows)
                watches[watched + added++] = (Watch){block.watched_games[i], (int32_t)i, -1 - rows};
        if (!everyone) follow(watches + watched, added, mask);
        EACH(i, added) watches[watched++].place += starts[rows];
    }
    u16 *throws = chase(dice, starts[rows], watches, watched);
    if (!dice->out_of_memory) {
        const u16 *by_row[MAX_DICE];
        EACH(k, rows) by_row[k] = throws + starts[k];
        measure(block, by_row, rows, common, sorted);
    }
    free(throws), free(watches), free(mask), free(sorted);
}

/* ---- The table walker ---- */

typedef struct {
    u32 end, most_deals; /* The rows from `end` on are endings. */
    const u8 *columns;
    const u32 *moves;
    const u64 *gains;
} Table;

/* Plays a deal of eight bytes. No branch depends on a die, so the processor overlaps several trials. */
static INLINE void step(Table table, u64 deal, size_t place, u64 score, u32 *next_place, u64 *next_score) {
    EACH(byte, 8) {
        size_t cell = place + table.columns[(u8)(deal >> 8 * byte)];
        place = table.moves[cell];
        score += table.gains[cell];
    }
    *next_place = (u32)place, *next_score = score;
}

/* Plays a group of trials to their ends, unless it has to give up. The deals of any that are `watched` are noted. */
static INLINE bool walk_group(Dice *dice, Table table, size_t count, const u8 *watched, size_t first,
                              u32 *restrict places, u64 *restrict scores) {
    u16 going[WALKED_AT_ONCE];
    Generator bits = dice->state;
    EACH(i, count) going[i] = (u16)i;
    for (u32 deal = 0; count && deal < table.most_deals; deal++) {
        size_t kept = 0;
        TILES(start, size, count) {
            const u16 *trials = going + start;
            u8 flags[TILE];
            u64 dealt[TILE], mask[TILE / 64];
            if (deal) {
                EACH(i, size) {
                    size_t trial = trials[i];
                    dealt[i] = next_raw(&bits);
                    step(table, dealt[i], places[trial], scores[trial], places + trial, scores + trial);
                    flags[i] = places[trial] < table.end;
                }
            } else {
                EACH(i, size) step(table, dealt[i] = next_raw(&bits), 0, 0, places + start + i, scores + start + i);
                EACH(i, size) flags[i] = places[start + i] < table.end;
            }
            EACH(i, watched ? size : 0)
                if (watched[first + trials[i]])
                    EACH(byte, 8) note(dice, (Watch){0, (int32_t)(first + trials[i]), 0}, ((u8 *)dealt)[8 * i + byte]);
            pack(flags, size, mask);
            EACH(word, (size + 63) / 64)
                for (u64 set = mask[word]; set; set &= set - 1) going[kept++] = trials[64 * word + lowest_bit(set)];
        }
        count = kept;
    }
    dice->state = bits;
    return !count;
}

VECTORISED static bool walk(Dice *dice, Table table, size_t trials, const u8 *watched, u32 *places, u16 *fields) {
    u64 *scores = scratch(dice, WALKED_AT_ONCE * sizeof(u64));
    bool ended = scores != NULL;
    for (size_t first = 0; ended && first < trials; first += WALKED_AT_ONCE) {
        size_t count = MIN(WALKED_AT_ONCE, trials - first);
        ended = walk_group(dice, table, count, watched, first, places + first, scores);
        EACH(field, 4) EACH(i, count) fields[field * trials + first + i] = (u16)(scores[i] >> 16 * field);
    }
    free(scores);
    return ended;
}

/* ---- Counting ---- */

/* A value of one or two bytes. Flipping its sign bit puts a signed one in order. */
static INLINE u16 value_at(const void *values, size_t i, int width, u16 flip) {
    return (width == 1 ? ((const u8 *)values)[i] : ((const u16 *)values)[i]) ^ flip;
}

static INLINE int64_t *count_of_width(const void *values, size_t count, int width, u16 flip, int *low, size_t *span) {
    u16 least = 0xFFFF, most = 0;
    EACH(i, count) {
        u16 value = value_at(values, i, width, flip);
        least = MIN(least, value);
        most = MAX(most, value);
    }
    *low = least - flip;
    size_t length = *span = (size_t)(u16)(most - least) + 1;
    /* Four counters for each value, so that a run of equal values does not wait on one. */
    int64_t *counts = calloc(4 * length, sizeof(int64_t));
    if (!counts) return NULL;
    size_t i = length == 1 ? (size_t)(counts[0] = count) : 0; /* Values that are all alike need no second look. */
    for (; i + 4 <= count; i += 4)
        EACH(lane, 4) counts[4 * ((size_t)value_at(values, i + lane, width, flip) - least) + lane]++;
    for (; i < count; i++) counts[4 * ((size_t)value_at(values, i, width, flip) - least)]++;
    EACH(k, length) counts[k] = counts[4 * k] + counts[4 * k + 1] + counts[4 * k + 2] + counts[4 * k + 3];
    return counts;
}

/* How often each of `span` values from `low` occurs, for the caller to free. */
VECTORISED static int64_t *count_values(const void *values, size_t count, int width, bool sign, int *low, size_t *span) {
    if (width == 1) return count_of_width(values, count, 1, sign ? 0x80 : 0, low, span);
    if (sign) return count_of_width(values, count, 2, 0x8000, low, span);
    return count_of_width(values, count, 2, 0, low, span);
}

/* ---- Python: _kernel.pyi describes these ---- */

static PyObject *refuse(void) { return PyErr_Format(PyExc_ValueError, "The kernel's arguments do not fit together."); }

static bool load(Dice *dice, const Py_buffer *state, int most_sides) {
    if (state->len != sizeof dice->state) return false;
    memcpy(&dice->state, state->buf, sizeof dice->state);
    return 2 <= dice->sides && dice->sides <= most_sides && dice->per_word > 0 && 32768 < dice->limit
        && dice->limit <= 65536;
}

static PyObject *py_throw(PyObject *Py_UNUSED(module), PyObject *args) {
    Dice dice = {0};
    Py_buffer state, faces;
    if (!PyArg_ParseTuple(args, "w*(iii)w*", &state, &dice.sides, &dice.per_word, &dice.limit, &faces)) return NULL;
    bool fits = load(&dice, &state, 255);
    if (fits) {
        Py_BEGIN_ALLOW_THREADS
        throw_dice(&dice, faces.buf, faces.len);
        memcpy(state.buf, &dice.state, sizeof dice.state);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&state), PyBuffer_Release(&faces);
    return !fits ? refuse() : dice.out_of_memory ? PyErr_NoMemory() : Py_NewRef(Py_None);
}

static PyObject *py_play(PyObject *Py_UNUSED(module), PyObject *args) {
    Dice dice = {0};
    Block block = {0};
    Py_buffer state, watched, first_roll, measures;
    if (!PyArg_ParseTuple(args, "w*(iii)(ippp)y*w*w*", &state, &dice.sides, &dice.per_word, &dice.limit, &block.dice,
                          &block.splitzi, &block.fixed, &block.switches, &watched, &first_roll, &measures))
        return NULL;
    size_t games = block.games = first_roll.len, room = measures.len / 2;
    block.watched = watched.len / 4;
    block.watched_games = watched.buf;
    bool fits = load(&dice, &state, MAX_SIDES) && 1 <= block.dice && block.dice <= MAX_DICE && games <= INT32_MAX
        && !(block.splitzi && block.dice % 2) && (room == 3 * games || room == (3 + block.dice) * games);
    EACH(i, block.watched) fits &= block.watched_games[i] < games && block.watched_games[i] >= block.watched_games[i - !!i];
    if (fits) {
        Py_BEGIN_ALLOW_THREADS
        block.first_roll = first_roll.buf;
        block.rolls = memset(measures.buf, 0, measures.len);
        block.thrown = block.rolls + games;
        block.last_die = block.thrown + games;
        block.milestones = room > 3 * games ? block.last_die + games : NULL;
        block.chased = scratch(&dice, games);
        choose(&dice, block);
        finish(&dice, block);
        free(block.chased);
        memcpy(state.buf, &dice.state, sizeof dice.state);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&state), PyBuffer_Release(&watched), PyBuffer_Release(&first_roll), PyBuffer_Release(&measures);
    PyObject *notes = !fits ? refuse() : dice.out_of_memory ? PyErr_NoMemory()
        : PyBytes_FromStringAndSize((char *)dice.notes, dice.noted * sizeof(Note));
    free(dice.notes);
    return notes;
}

static PyObject *py_walk(PyObject *Py_UNUSED(module), PyObject *args) {
    Dice dice = {0};
    unsigned end, most_deals;
    Py_buffer state, columns, moves, gains, watched, places, fields;
    if (!PyArg_ParseTuple(args, "w*(IIy*y*y*)y*w*w*", &state, &end, &most_deals, &columns, &moves, &gains, &watched,
                          &places, &fields))
        return NULL;
    bool ended = false, fits = state.len == sizeof dice.state && columns.len == 256 && gains.len == 2 * moves.len
        && fields.len == 2 * places.len && (!watched.len || 4 * watched.len == places.len);
    if (fits) {
        Table table = {end, most_deals, columns.buf, moves.buf, gains.buf};
        Py_BEGIN_ALLOW_THREADS
        memcpy(&dice.state, state.buf, sizeof dice.state);
        ended = walk(&dice, table, places.len / 4, watched.len ? watched.buf : NULL, places.buf, fields.buf);
        memcpy(state.buf, &dice.state, sizeof dice.state);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&state), PyBuffer_Release(&columns), PyBuffer_Release(&moves), PyBuffer_Release(&gains);
    PyBuffer_Release(&watched), PyBuffer_Release(&places), PyBuffer_Release(&fields);
    PyObject *notes = !fits ? refuse() : dice.out_of_memory ? PyErr_NoMemory() : !ended ? Py_NewRef(Py_None)
        : PyBytes_FromStringAndSize((char *)dice.notes, dice.noted * sizeof(Note));
    free(dice.notes);
    return notes;
}

static PyObject *py_count(PyObject *Py_UNUSED(module), PyObject *args) {
    Py_buffer values;
    int width, sign, low = 0;
    if (!PyArg_ParseTuple(args, "y*ip", &values, &width, &sign)) return NULL;
    bool fits = (width == 1 || width == 2) && values.len >= width;
    int64_t *counts = NULL;
    size_t span = 0;
    if (fits) {
        Py_BEGIN_ALLOW_THREADS
        counts = count_values(values.buf, values.len / width, width, sign, &low, &span);
        Py_END_ALLOW_THREADS
    }
    PyBuffer_Release(&values);
    PyObject *result = !fits ? refuse() : !counts ? PyErr_NoMemory()
        : Py_BuildValue("iy#", low, counts, (Py_ssize_t)(span * sizeof *counts));
    free(counts);
    return result;
}

static PyMethodDef functions[] = {
    {"throw", py_throw, METH_VARARGS, NULL},
    {"play", py_play, METH_VARARGS, NULL},
    {"walk", py_walk, METH_VARARGS, NULL},
    {"count", py_count, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = functions};

PyMODINIT_FUNC PyInit__kernel(void) { return PyModuleDef_Init(&definition); }
