/* Solves a cube's cross by walking down its table, and looks a Klotski layout up.
 *
 *   puzzlebase build cube-cross klotski-steps
 *   ./lookup "R U F' D2 L" classic */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "puzzlebase.h"

enum { TURNS = 18 };

static void check(PzbStatus status) {
    if (status != PZB_OK) {
        fprintf(stderr, "error: %s\n", pzb_last_error());
        exit(1);
    }
}

static void solve_cross(const char *scramble) {
    static const char *const AMOUNTS[] = {"", "2", "'"};
    PzbTable *table;
    PzbCube cube;
    PzbDistance distance;
    check(pzb_open("cube-cross", NULL, &table));
    check(pzb_cube_parse(scramble, &cube));
    check(pzb_cube_lookup(table, &cube, &distance));
    printf("cross in %d:", distance.value);
    while (distance.value > 0) {
        PzbCube next[TURNS];
        PzbDistance distances[TURNS];
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            next[turn] = cube;
            check(pzb_cube_turn(&next[turn], turn));
        }
        check(pzb_cube_lookup_many(table, next, TURNS, distances));
        int best = 0;
        for (int turn = 1; turn < TURNS; turn++)
            if (distances[turn].value < distances[best].value) best = turn;
        printf(" %c%s", "URFDLB"[best / 3], AMOUNTS[best % 3]);
        cube = next[best];
        distance = distances[best];
    }
    printf("\n");
    pzb_close(table);
}

static void look_up_layout(const char *layout) {
    PzbTable *table;
    uint64_t code;
    uint32_t rank;
    uint16_t steps;
    check(pzb_open("klotski-steps", NULL, &table));
    check(pzb_klotski_parse(table, layout, &code));
    check(pzb_klotski_rank(table, code, &rank));
    check(pzb_klotski_lookup(table, code, &steps));
    printf("%09" PRIX64 " has rank %" PRIu32, code, rank);
    if (steps == PZB_UNSOLVABLE)
        printf(" and no solution\n");
    else
        printf(" and takes %d steps\n", steps);
    pzb_close(table);
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: lookup SCRAMBLE LAYOUT\n");
        return 2;
    }
    solve_cross(arguments[1]);
    look_up_layout(arguments[2]);
    return 0;
}
