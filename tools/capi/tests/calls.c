/* Every call of the header, with good and bad arguments. The one argument is a folder that holds
 * cube-cross, cube-roux-lse, pyraminx, klotski-index, klotski-steps, steps.packed, pyraminx.packed and flipped.pzb. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "puzzlebase.h"

#define FAILS(call, status, words) assert((call) == (status) && strstr(pzb_last_error(), words))

static const char *dir;

static PzbTable *opened(const char *name) {
    PzbTable *table;
    assert(pzb_open(name, dir, &table) == PZB_OK);
    return table;
}

static PzbTable *opened_file(const char *file) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", dir, file);
    return opened(path);
}

static void test_opening(void) {
    PzbTable *table = (PzbTable *)&dir;
    assert(strcmp(pzb_last_error(), "") == 0 && strchr(pzb_version(), '.'));
    FAILS(pzb_open("cube-cros", dir, &table), PZB_UNKNOWN_TABLE, "cube-cross");
    assert(table == NULL);
    FAILS(pzb_open("cube-corners", dir, &table), PZB_NOT_BUILT, "cube-corners has not been built");
    FAILS(pzb_open(NULL, dir, &table), PZB_INVALID_INPUT, "`table` is null");
    FAILS(pzb_open("\xff", dir, &table), PZB_INVALID_INPUT, "UTF-8");
    FAILS(pzb_open("cube-cross", dir, NULL), PZB_INVALID_INPUT, "`out` is null");
    pzb_close(NULL);

    table = opened_file("flipped.pzb");
    FAILS(pzb_verify(table), PZB_DAMAGED, "flipped.pzb");
    PzbCube cube;
    PzbDistance distance;
    assert(pzb_cube_parse("R F", &cube) == PZB_OK);
    FAILS(pzb_cube_lookup(table, &cube, &distance), PZB_DAMAGED, "flipped.pzb");
    FAILS(pzb_cube_lookup_many(table, &cube, 1, &distance), PZB_DAMAGED, "flipped.pzb");
    pzb_close(table);

    char path[4096];
    snprintf(path, sizeof path, "%s/flipped.pzb", dir);
    assert(pzb_open_unchecked(path, NULL, &table) == PZB_OK);
    assert(pzb_cube_lookup(table, &cube, &distance) == PZB_OK && distance.value == (2 ^ 1));
    pzb_close(table);
}

static void test_cube(void) {
    enum { COUNT = 1500 };
    static PzbCube cubes[COUNT];
    static PzbDistance distances[COUNT];
    PzbTable *table = opened("cube-cross");
    PzbDistance one;
    assert(strcmp(pzb_name(table), "cube-cross") == 0 && pzb_verify(table) == PZB_OK && pzb_warm(table) == PZB_OK);

    assert(pzb_cube_parse("", &cubes[0]) == PZB_OK);
    for (uint32_t i = 1; i < COUNT; i++) {
        cubes[i] = cubes[i - 1];
        assert(pzb_cube_turn(&cubes[i], i * i * 7 / 3 % 18) == PZB_OK);
    }
    assert(pzb_cube_lookup_many(table, cubes, COUNT, distances) == PZB_OK);
    for (int i = 0; i < COUNT; i++)
        assert(pzb_cube_lookup(table, &cubes[i], &one) == PZB_OK && one.exact && one.value == distances[i].value);
    assert(pzb_cube_parse("R F", &cubes[0]) == PZB_OK);
    assert(pzb_cube_lookup(table, &cubes[0], &one) == PZB_OK && one.value == 2);

    cubes[700].faces[0] ^= 1;
    FAILS(pzb_cube_lookup_many(table, cubes, COUNT, distances), PZB_INVALID_INPUT, "state 700");
    FAILS(pzb_cube_lookup_many(table, NULL, 1, distances), PZB_INVALID_INPUT, "`cubes` is null");
    assert(pzb_cube_lookup_many(table, NULL, 0, NULL) == PZB_OK);
    FAILS(pzb_cube_lookup(NULL, cubes, &one), PZB_INVALID_INPUT, "`table` is null");
    FAILS(pzb_cube_turn(cubes, 18), PZB_INVALID_INPUT, "0 to 17");
    FAILS(pzb_cube_parse("R Q", cubes), PZB_INVALID_INPUT, "Q");

    uint32_t rank;
    FAILS(pzb_klotski_rank(table, 0, &rank), PZB_WRONG_TABLE, "Klotski");
    pzb_close(table);
}

static void test_moving_centres(void) {
    PzbTable *table = opened("cube-roux-lse");
    PzbCube cubes[2];
    PzbDistance found[2];
    char moves[16];
    assert(pzb_cube_parse("M U2", &cubes[0]) == PZB_OK && pzb_cube_parse("R", &cubes[1]) == PZB_OK);
    assert(pzb_cube_lookup(table, cubes, found) == PZB_OK && found[0].value == 2 && found[0].exact);
    assert(pzb_cube_lookup_many(table, cubes, 2, found) == PZB_OK);
    assert(found[0].value == 2 && found[1].value == PZB_UNSOLVABLE);
    cubes[1].faces[0] ^= 1;
    FAILS(pzb_cube_lookup_many(table, cubes, 2, found), PZB_INVALID_INPUT, "state 1");

    assert(pzb_twisty_solve(table, "M U2", moves, sizeof moves, found) == PZB_OK && strcmp(moves, "U2 M'") == 0);
    assert(pzb_twisty_solve(table, "R", moves, sizeof moves, found) == PZB_OK);
    assert(found[0].value == PZB_UNSOLVABLE && strcmp(moves, "") == 0);
    pzb_close(table);
}

static void test_twisty(void) {
    PzbTable *plain = opened("pyraminx"), *packed = opened_file("pyraminx.packed");
    PzbTable *cross = opened("cube-cross"), *index = opened("klotski-index");
    /* Two edges swapped, which no moves do. */
    const char *swapped = "{\"CORNERS\": {\"pieces\": [0,1,2,3]}, \"EDGES\": {\"pieces\": [1,0,2,3,4,5]}}";
    const char *states[] = {"", "R U' B", swapped};
    PzbDistance found[3];
    char moves[8];

    assert(pzb_twisty_lookup(plain, "R U' B", found) == PZB_OK && found[0].value == 3 && found[0].exact);
    assert(pzb_twisty_lookup(cross, "R U F", found) == PZB_OK && found[0].value == 2);
    assert(pzb_twisty_lookup_many(packed, states, 3, found) == PZB_OK);
    assert(found[0].value == 0 && found[1].value == 3 && found[2].value == PZB_UNSOLVABLE);
    assert(pzb_twisty_lookup_many(plain, NULL, 0, NULL) == PZB_OK);
    states[2] = "R Q";
    FAILS(pzb_twisty_lookup_many(plain, states, 3, found), PZB_INVALID_INPUT, "state 2");
    states[1] = NULL;
    FAILS(pzb_twisty_lookup_many(plain, states, 3, found), PZB_INVALID_INPUT, "state 1");

    assert(pzb_twisty_solve(packed, "R U' B", moves, 8, found) == PZB_OK);
    assert(found[0].value == 3 && strcmp(moves, "B' U R'") == 0);
    FAILS(pzb_twisty_solve(plain, "R U' B", moves, 7, found), PZB_TOO_LARGE, "needs 8 bytes");
    assert(strcmp(moves, "") == 0);
    FAILS(pzb_twisty_solve(plain, "R", NULL, 8, found), PZB_INVALID_INPUT, "`moves` is null");

    PzbCube cube;
    assert(pzb_cube_parse("", &cube) == PZB_OK);
    FAILS(pzb_cube_lookup(plain, &cube, found), PZB_WRONG_TABLE, "of the cube");
    FAILS(pzb_klotski_lookup(plain, 0x1A9BF0C00, &found[0].value), PZB_WRONG_TABLE, "Klotski");
    FAILS(pzb_twisty_lookup(index, "", found), PZB_WRONG_TABLE, "permutation puzzle");
    pzb_close(plain);
    pzb_close(packed);
    pzb_close(cross);
    pzb_close(index);
}

static void test_tiles(void) {
    PzbTable *table = opened("8-puzzle");
    PzbDistance found;
    char moves[8];
    assert(pzb_twisty_lookup(table, "8 6 7 / 2 5 4 / 3 0 1", &found) == PZB_OK && found.value == 31);
    assert(pzb_twisty_solve(table, "1 2 3 4 0 5 7 8 6", moves, sizeof moves, &found) == PZB_OK);
    assert(strcmp(moves, "5 6") == 0);
    FAILS(pzb_twisty_lookup(table, "1 2 3 0", &found), PZB_INVALID_INPUT, "needs 9");
    pzb_close(table);
}

static void test_klotski(void) {
    PzbTable *index = opened("klotski-index"), *plain = opened("klotski-steps"), *packed = opened_file("steps.packed");
    uint64_t codes[3];
    uint32_t rank;
    uint16_t steps[3];
    assert(strcmp(pzb_digest(plain), pzb_digest(packed)) == 0 && strcmp(pzb_digest(plain), pzb_digest(index)) != 0);

    /* The codes and distances are those of dnomd343/klotski. */
    assert(pzb_klotski_parse(index, "4WVE1", &codes[0]) == PZB_OK && codes[0] == 0x1A9BF0C00);
    assert(pzb_klotski_rank(index, 0x4FEA13400, &rank) == PZB_OK && rank == 10399732);
    assert(pzb_klotski_unrank(plain, 20483716, &codes[1]) == PZB_OK && codes[1] == 0xAC56CC400);
    assert(pzb_klotski_parse(plain, "aabb/cddf/cddf/eegg/....", &codes[2]) == PZB_OK);
    assert(pzb_klotski_lookup(plain, codes[0], steps) == PZB_OK && steps[0] == 81);
    assert(pzb_klotski_lookup_many(packed, codes, 3, steps) == PZB_OK && steps[0] == 81 && steps[1] == 30);

    FAILS(pzb_klotski_unrank(index, PZB_KLOTSKI_LAYOUTS, codes), PZB_INVALID_INPUT, "range");
    FAILS(pzb_klotski_rank(index, 0x3A9BF0C00, &rank), PZB_INVALID_INPUT, "2x2");
    FAILS(pzb_klotski_lookup(index, codes[0], steps), PZB_WRONG_TABLE, "distances");
    codes[2] = UINT64_MAX;
    FAILS(pzb_klotski_lookup_many(plain, codes, 3, steps), PZB_INVALID_INPUT, "state 2");
    pzb_close(index);
    pzb_close(plain);
    pzb_close(packed);
}

static void test_bytes(void) {
    char path[4096];
    static char bytes[1 << 20];
    snprintf(path, sizeof path, "%s/pyraminx.packed", dir);
    FILE *file = fopen(path, "rb");
    size_t length = fread(bytes + 1, 1, sizeof bytes - 1, file);
    assert(feof(file) && fclose(file) == 0);

    PzbTable *table;
    PzbDistance found;
    FAILS(pzb_open_bytes(bytes + 1, length - 1, &table), PZB_DAMAGED, "damaged");
    assert(table == NULL);
    FAILS(pzb_open_bytes(NULL, length, &table), PZB_INVALID_INPUT, "`bytes` is null");
    assert(pzb_open_bytes(bytes + 1, length, &table) == PZB_OK);
    memset(bytes, 0, sizeof bytes);
    assert(pzb_twisty_lookup(table, "R U' B", &found) == PZB_OK && found.value == 3);
    pzb_close(table);
}

static void test_klotski_moves(void) {
    PzbTable *table = opened("klotski-steps");
    PzbSlide moves[PZB_KLOTSKI_MAX_MOVES];
    uint64_t code;
    size_t count;
    assert(pzb_klotski_read("4WVE1", &code) == PZB_OK && code == 0x1A9BF0C00);
    FAILS(pzb_klotski_read("clasic", &code), PZB_INVALID_INPUT, "classic");

    /* Each of the four soldiers reaches both empty cells, and one of them directly. */
    assert(pzb_klotski_moves(code, "cells", moves, PZB_KLOTSKI_MAX_MOVES, &count) == PZB_OK && count == 4);
    assert(pzb_klotski_moves(code, NULL, moves, 8, &count) == PZB_OK && count == 8);
    assert(moves[1].from == 13 && moves[1].to == 18 && strcmp(moves[1].route, "DR") == 0 && moves[1].width == 1);
    FAILS(pzb_klotski_moves(code, NULL, moves, 7, &count), PZB_TOO_LARGE, "needs 8 moves");
    assert(count == 8);
    FAILS(pzb_klotski_moves(code, "leaps", moves, 8, &count), PZB_INVALID_INPUT, "leaps");

    /* A game that always takes a hint ends in 81 steps. */
    int steps = 0;
    for (; pzb_klotski_best_moves(table, code, moves, PZB_KLOTSKI_MAX_MOVES, &count) == PZB_OK && count > 0; steps++)
        code = moves[count - 1].after;
    assert(steps == 81 && code >> 32 == 13);
    pzb_close(table);
}

static void test_klotski_solutions(void) {
    PzbTable *table = opened("klotski-steps");
    PzbKlotskiSolution *stored, *searched;
    assert(pzb_klotski_solve(table, 0x1A9BF0C00, &stored) == PZB_OK && pzb_klotski_solution_length(stored) == 81);
    assert(pzb_klotski_search(0x1A9BF0C00, NULL, NULL, &searched) == PZB_OK);
    for (int i = 0; i < 81; i++)
        assert(pzb_klotski_solution_moves(stored)[i].after == pzb_klotski_solution_moves(searched)[i].after);
    pzb_klotski_solution_free(searched);

    size_t needed;
    FAILS(pzb_klotski_solution_svg(stored, 3, NULL, 0, &needed), PZB_TOO_LARGE, "the picture needs");
    char *svg = malloc(needed);
    assert(pzb_klotski_solution_svg(stored, 3, svg, needed, &needed) == PZB_OK && strlen(svg) + 1 == needed);
    assert(strstr(svg, " width=\"304\" "));
    free(svg);
    pzb_klotski_solution_free(stored);

    assert(pzb_klotski_search(0x1A9BF0C00, "bottom", "cells", &searched) == PZB_OK);
    assert(pzb_klotski_solution_length(searched) == 116);
    pzb_klotski_solution_free(searched);
    assert(pzb_klotski_search(0x1A9BF0C00, "top-left,top", NULL, &searched) == PZB_OK && searched != NULL);
    assert(pzb_klotski_solution_length(searched) == 0 && pzb_klotski_solution_moves(searched) == NULL);
    pzb_klotski_solution_free(searched);
    FAILS(pzb_klotski_search(0x1A9BF0C00, "middle", NULL, &searched), PZB_INVALID_INPUT, "middle");

    /* The flat blocks on the left can never leave the 2x2's way. */
    uint64_t stuck;
    assert(pzb_klotski_read("aa../aabb/ccdd/eeff/gghh", &stuck) == PZB_OK);
    assert(pzb_klotski_solve(table, stuck, &stored) == PZB_OK && stored == NULL);
    assert(pzb_klotski_search(stuck, NULL, NULL, &searched) == PZB_OK && searched == NULL);
    pzb_klotski_solution_free(NULL);
    pzb_close(table);
}

int main(int count, char **arguments) {
    assert(count == 2);
    dir = arguments[1];
    test_opening();
    test_cube();
    test_moving_centres();
    test_twisty();
    test_tiles();
    test_klotski();
    test_bytes();
    test_klotski_moves();
    test_klotski_solutions();
    puts("done");
    return 0;
}
