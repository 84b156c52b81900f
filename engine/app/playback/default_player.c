#include "app/playback/default_player.h"
#include "app/load.h"
#include "base/number.h"
#include "level/markers.h"
#include "physics/terrain.h"
#include "pixelstep/objects.h"
#include "pixelstep/query.h"
#include "pixelstep/tiles.h"

#include <stdio.h>

enum { SEARCHED_TILES = 200, ROOMY_TILES = 4, FRONT = -1000000 };
enum { MOST_MARKERS_TRIED = 256 };
#define GROUND (PS_MAIN_LAYER | 1U << PS_ONEWAY_TOP)

typedef struct {
    ps_world *world;
    const ps_mask *mask;
    ps_rect room;
    int32_t w, h, tile;
} search;

static bool fits(const search *in, int32_t x, int32_t y) {
    return !ps_terrain_meets(in->world->terrain, PS_MAIN_LAYER, in->mask, x, y) &&
           !ps_area_meeting(in->world, ps_area_rectangle(x, y, x + in->w - 1, y + in->h - 1),
                            (ps_target){.instances = true, .solid_only = true});
}

static bool is_ground(const search *in, int32_t x, int32_t y) {
    return psi_terrain_column(in->world->terrain, GROUND, x, y) & 1;
}

/* Ground inside the level beats its roof, and a wide floor with room to jump beats a ledge. Any dry
 * place beats one in an area, such as water. */
static int32_t merit(const search *in, int32_t x, int32_t y) {
    int32_t headroom = 0, floor = 0;
    while (headroom < ROOMY_TILES && y - (headroom + 1) * in->tile >= in->room.y &&
           fits(in, x, y - (headroom + 1) * in->tile))
        headroom++;
    for (int32_t step = -1; step <= 3; step++) {
        const int32_t beside = x + step * in->tile;
        floor += is_ground(in, beside + in->w / 2, y + in->h + in->tile / 2) &&
                 fits(in, beside, y - in->tile / 2);
    }
    const bool dry = !(
        psi_terrain_column(in->world->terrain, PSI_MATERIAL_PLANES, x + in->w / 2, y + in->h / 2) &
        1);
    return 1 + (dry ? 32 : 0) + psi_min(headroom, 2) * 8 + floor * 2 + headroom / ROOMY_TILES;
}

static bool find_safe_ground(const search *in, ps_rect *box) {
    const int32_t right = in->room.x + psi_min(in->room.w, SEARCHED_TILES * in->tile);
    const int32_t bottom = in->room.y + psi_min(in->room.h, 10 * SEARCHED_TILES * in->tile);
    int32_t best = 0;
    for (int32_t x = in->room.x + (in->tile - in->w) / 2; x + in->w <= right; x += in->tile) {
        const int32_t middle = x + in->w / 2;
        for (int32_t top = in->room.y + in->h; top < bottom; top++) {
            if (!is_ground(in, middle, top) || is_ground(in, middle, top - 1)) continue;
            int32_t y = top - in->h;
            while (y > top - in->h - in->w && !fits(in, x, y)) y--;
            const int32_t found = fits(in, x, y) ? merit(in, x, y) : 0;
            if (found <= best) continue;
            best = found;
            *box = (ps_rect){x, y, in->w, in->h};
        }
    }
    return best > 0;
}

/* Seen from above: the most open place, and of those the nearest to the room's middle. */
static bool find_open_floor(const search *in, ps_rect *box) {
    const int32_t across = psi_min(in->room.w / in->tile, SEARCHED_TILES);
    const int32_t down = psi_min(in->room.h / in->tile, SEARCHED_TILES);
    int32_t best = 0;
    for (int32_t i = 0; i < across * down; i++) {
        const int32_t column = i % across, row = i / across;
        const int32_t x = in->room.x + column * in->tile + (in->tile - in->w) / 2;
        const int32_t y = in->room.y + (row + 1) * in->tile - in->h;
        if (!fits(in, x, y)) continue;
        int32_t found = 2 * SEARCHED_TILES - psi_abs(column - across / 2) - psi_abs(row - down / 2);
        /* An infinite map's floor does not reach the room's edges. */
        if (ps_tile_at(in->world, NULL, x, y).found) found += 20 * SEARCHED_TILES;
        for (int32_t j = 0; j < 9; j++)
            if (fits(in, x + (j % 3 - 1) * in->tile, y + (j / 3 - 1) * in->tile))
                found += 2 * SEARCHED_TILES;
        if (found <= best) continue;
        best = found;
        *box = (ps_rect){x, y, in->w, in->h};
    }
    return best > 0;
}

static bool stand_at(const search *in, const psi_marker *marker, ps_rect *box) {
    const int32_t x = marker->x - in->w / 2, y = marker->y - in->h;
    for (int32_t away = 0; away <= 4 * in->tile; away++) {
        for (int32_t way = -1; way <= 1; way += 2) {
            if (!fits(in, x, y + way * away)) continue;
            *box = (ps_rect){x, y + way * away, in->w, in->h};
            return true;
        }
    }
    return false;
}

static bool is_over_ground(const search *in, ps_rect box) {
    const int32_t top = psi_max(box.y + box.h, in->room.y), bottom = in->room.y + in->room.h;
    for (int32_t y = top; y < bottom; y += 64)
        for (int32_t x = box.x; x < box.x + box.w; x++)
            if (psi_terrain_column(in->world->terrain, GROUND, x, y)) return true;
    return top < bottom &&
           ps_area_meeting(in->world, ps_area_rectangle(box.x, top, box.x + box.w - 1, bottom - 1),
                           (ps_target){.instances = true, .solid_only = true});
}

/* The likeliest that the player would not fall out of the room from; or NULL. */
static const psi_marker *choose_marker(const search *in, bool top_down, ps_rect *box) {
    const psi_scenery *scenery = &psi_room_now(in->world)->scenery;
    int32_t tries = 0;
    for (psi_start_rank rank = PSI_PLAYERS_START; rank > PSI_NO_START; rank--) {
        for (size_t i = 0; i < scenery->markers.count && tries < MOST_MARKERS_TRIED; i++) {
            const psi_marker *marker = &scenery->markers.items[i];
            ps_rect there;
            if (marker->rank != rank) continue;
            tries++;
            if (!stand_at(in, marker, &there) || !(top_down || is_over_ground(in, there))) continue;
            *box = there;
            return marker;
        }
    }
    return NULL;
}

/* `wanted` is X,Y, or the name of an object. */
static bool start_as_asked(const search *in, const char *wanted, ps_rect *box, ps_error *error) {
    const psi_scenery *scenery = &psi_room_now(in->world)->scenery;
    char x[PSI_NUMBER_SIZE], y[PSI_NUMBER_SIZE], extra = 0;
    if (sscanf(wanted, " %30[-0-9] , %30[-0-9] %c", x, y, &extra) == 2)
        return psi_parse_int(x, "--start's x", -PS_MAX_COORD, PS_MAX_COORD, &box->x, error) &&
               psi_parse_int(y, "--start's y", -PS_MAX_COORD, PS_MAX_COORD, &box->y, error);
    psi_suggestion guess = {.wanted = wanted};
    for (size_t i = 0; i < scenery->markers.count; i++) {
        const psi_marker *marker = &scenery->markers.items[i];
        psi_suggest(&guess, marker->name);
        if (!psi_same_word(marker->name, wanted)) continue;
        return stand_at(in, marker, box) ||
               PSI_FAIL(error, PS_ERROR_INPUT, "--start: there is no room to stand at '%s'",
                        marker->name);
    }
    psi_set_unknown(&guess, "object for --start", error);
    return false;
}

/* Gives the reason for a guess, in words that follow "because". */
static void guess_top_down(const search *in, char *reason, size_t size) {
    const psi_room *room = psi_room_now(in->world);
    const ps_area all = ps_area_rectangle(in->room.x, in->room.y, in->room.x + in->room.w - 1,
                                          in->room.y + in->room.h - 1);
    if (*room->scenery.floor)
        snprintf(reason, size, "'%s' is a floor all over the room", room->scenery.floor);
    else if (!room->world && !(in->world->terrain->present & ~PSI_MATERIAL_PLANES) &&
             !ps_area_meeting(in->world, all, (ps_target){.instances = true, .solid_only = true}))
        snprintf(reason, size, "there is nothing to stand on");
}

static bool choose_kind(const search *in, const char *wanted, psi_default_player *player,
                        ps_error *error) {
    static const char *const kinds[] = {"platformer", "top-down", NULL};
    const psi_viewpoint viewpoint = psi_room_now(in->world)->scenery.viewpoint;
    const int32_t kind = wanted ? psi_choose(kinds, wanted, "kind of --player", error) : 0;
    char reason[120] = "";
    if (!wanted && viewpoint == PSI_VIEWPOINT_UNSAID) guess_top_down(in, reason, sizeof reason);
    player->top_down = wanted ? kind == 1 : viewpoint == PSI_FROM_ABOVE || *reason;
    if (*reason)
        snprintf(player->guesses[0], sizeof player->guesses[0],
                 "the added player is top-down, because %s; --player platformer makes it fall and "
                 "jump",
                 reason);
    return kind >= 0;
}

static void guess_start(const search *in, psi_default_player *player) {
    const psi_marker *marker = choose_marker(in, player->top_down, &player->box);
    char place[100];
    if (marker && marker->rank >= PSI_PLAIN_START) return;
    if (marker) {
        snprintf(place, sizeof place, "'%s'", marker->name);
    } else {
        const bool found =
            (player->top_down ? find_open_floor : find_safe_ground)(in, &player->box);
        snprintf(place, sizeof place, "%d,%d%s", player->box.x, player->box.y,
                 found ? "" : ", as it found nowhere to stand");
    }
    snprintf(player->guesses[1], sizeof player->guesses[1],
             "the added player starts at %s; --start NAME or --start X,Y chooses another place",
             place);
}

bool psi_default_player_plan(psi_default_player *player, ps_world *world,
                             const psi_arguments *arguments, ps_error *error) {
    const int32_t cell = psi_room_now(world)->scenery.cell_h;
    search in = {.world = world, .room = ps_room_bounds(world)};
    in.tile = cell > 0 ? psi_clamp(cell, 4, PSI_LARGEST_TILE) : PSI_USUAL_TILE;
    in.w = in.tile * 3 / 4;
    in.h = in.tile * 15 / 16;
    ps_mask *mask = ps_mask_from_shape(ps_shape_rect(0, 0, in.w, in.h), error);
    if (!mask) return false;
    in.mask = mask;
    *player = (psi_default_player){.box = {in.room.x + in.room.w / 2, in.room.y, in.w, in.h},
                                   .tile = in.tile,
                                   .name = "player"};
    for (int32_t n = 2; psi_names_find(&world->assets->instance_names, player->name) >= 0; n++)
        snprintf(player->name, sizeof player->name, "player%d", n);
    const bool ok =
        choose_kind(&in, arguments->player, player, error) &&
        (!arguments->start || start_as_asked(&in, arguments->start, &player->box, error));
    if (ok && !arguments->start) guess_start(&in, player);
    ps_mask_destroy(mask);
    return ok;
}

char *psi_default_player_statement(const psi_default_player *player, const ps_assets *assets,
                                   ps_error *error) {
    psi_text text = {0};
    /* In front of all the art, which was not layered with it in mind. */
    psi_text_add(&text, "spawn player %s x=%d y=%d w=%d h=%d depth=%d", player->name, player->box.x,
                 player->box.y, player->box.w, player->box.h, FRONT);
    psi_write_player_speeds(&text, assets, player->tile);
    if (player->top_down) psi_text_add(&text, " top_down=true four_way=true");
    return psi_text_finish(&text, error);
}

void psi_say_player_guesses(const psi_default_player *player, const psi_default_player *before,
                            const psi_arguments *arguments, const char *path) {
    const ps_level_options options = psi_level_options(arguments);
    for (size_t i = 0; i < PSI_COUNT(player->guesses); i++)
        if (*player->guesses[i] && strcmp(player->guesses[i], before->guesses[i]) != 0)
            options.warn(options.context, path, player->guesses[i]);
    if (!player->box.w && (arguments->start || arguments->player))
        options.warn(options.context, path ? path : arguments->program,
                     "--start and --player do nothing here: they are for a map that has no player. "
                     "In a scene, write 'spawn player NAME x=X y=Y top_down=true four_way=true'");
}
