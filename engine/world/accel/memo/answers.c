/* Puts the memo's questions to the plain loop. */
#include "world/accel/memo/reader.h"
#include "world/motion/materials.h"
#include "world/motion/surface.h"

enum { NEARBY = 6 }; /* the other places that a move is likely to ask about */

/* How far from its mask one step, or any other question, can look. */
static psi_ivec reach_of(const ps_move_options *options, ps_rect box) {
    enum { SLOPE_SURVEY = 76 };
    const int32_t around =
        2 * options->climb + (options->top_down ? options->corner : 0) + PSI_WALL_SURVEY + 4;
    const bool surveys = options->slide_angle > 0 || options->uphill > 0;
    const int32_t followed = options->centre_foot ? (box.w / 2 + 1) * (options->climb + 1) : 0;
    return (psi_ivec){around, around + (surveys ? SLOPE_SURVEY : 0) + followed};
}

ps_rect psi_memo_area(const psi_slot *slot, ps_rect places) {
    const ps_move_options options = psi_effective_options(&slot->self.move);
    const ps_gravity gravity = psi_gravity_of(&options);
    const ps_rect box = psi_rect_to_local(gravity, slot->cached_mask->box);
    const ps_rect swept = {places.x + box.x, places.y + box.y, box.w + places.w - 1,
                           box.h + places.h - 1};
    const psi_ivec reach = reach_of(&options, box);
    return psi_rect_to_room(gravity, psi_rect_grow(swept, reach.x, reach.y));
}

bool psi_memo_prepare(psi_memo_reader *reader, ps_rect places) {
    ps_world *world = reader->world;
    psi_memo *memo = &world->accel.memo;
    const size_t first = world->found.count;
    if (!(reader->key.options & PSI_TERRAIN_ALONE))
        psi_find_solids(world, psi_memo_area(reader->slot, places));
    bool lasting = world->error.status == PS_OK;
    memo->obstacles.count = 0;
    for (size_t i = first; i < world->found.count; i++) {
        psi_slot *other = world->found.items[i];
        if (other->self.move.layers & reader->slot->self.move.layers)
            lasting &= !other->blocks && PSI_PUSH(memo->obstacles, psi_obstacle_of(world, other),
                                                  psi_error_slot(world));
    }
    world->found.count = first;
    const ps_move_extras extras = {memo->obstacles.items, memo->obstacles.count,
                                   .terrain_response = PS_SLIDE};
    reader->prepared = places;
    reader->plain = psi_mover_for(world, reader->slot, &extras);
    return lasting && !(extras.obstacle_count &&
                        psi_is_short_sighted(&reader->plain.options, reader->plain.mask->box));
}

static psi_ivec way_numbered(int32_t number) {
    const int32_t sign = number % 2 ? 1 : -1;
    return number < 2 ? (psi_ivec){sign, 0} : (psi_ivec){0, sign};
}

static int32_t step_across(psi_mover *move, int32_t number) {
    const int32_t y = move->at.y;
    const psi_ivec way = way_numbered(number % 2);
    move->at.vy = number < 2 ? 0 : -1;
    const psi_outcome outcome = move->options.mover == PS_CLASSIC ? psi_classic_step(move, way)
                                                                  : psi_smooth_step(move, way);
    return PSI_ANSWER_ZERO + 2 * (move->at.y - y) + (outcome == PSI_BLOCKED);
}

static int32_t detour(const psi_mover *move, int32_t number) {
    const psi_ivec ahead = way_numbered(number / 2);
    const psi_ivec side = way_numbered((ahead.x ? 2 : 0) + number % 2);
    const int32_t distance =
        psi_detour(move, ahead, side, psi_max(move->options.climb, move->options.corner));
    const bool slides = distance && distance <= move->options.climb;
    return 16 * distance +
           (slides ? psi_free_run(move, ahead, side, distance, PSI_WALL_SURVEY) : 0);
}

static int32_t what_is_near(ps_world *world, const psi_mover *move) {
    const psi_ivec at = psi_in_room(move, move->at.x, move->at.y);
    const ps_rect area = psi_rect_grow(psi_rect_at(move->mask->box, at.x, at.y), 1, 1);
    int32_t near =
        psi_terrain_in_rect(world->terrain, PSI_MATERIAL_PLANES, area) ? PSI_NEAR_MATERIAL : 0;
    for (size_t i = 0; i < move->extras.obstacle_count; i++) {
        const ps_obstacle *other = &move->extras.obstacles[i];
        if (psi_rects_meet(area, psi_rect_at(other->mask->box, other->x, other->y)))
            near |= PSI_NEAR_SOLID;
    }
    return near;
}

/* The materials are only ever wanted where the instance is. */
static int32_t answer(psi_memo_reader *reader, psi_ivec at, int32_t question) {
    psi_mover *move = &reader->plain;
    move->at = (ps_motion){at.x, at.y, .vx = 1}; /* gaps are crossed only by what is moving */
    if (question == PSI_ASK_SOLID) return psi_solid(move, at.x, at.y);
    if (question < PSI_ASK_STANDS)
        return psi_can_step(move, at.x, at.y, way_numbered(question - PSI_ASK_CAN_STEP));
    if (question == PSI_ASK_NEAR) return what_is_near(reader->world, move);
    if (question == PSI_ASK_MEDIUM) return psi_terrain_medium(reader->world, reader->slot);
    if (question == PSI_ASK_STANDS) return psi_stands(move, at.x, at.y);
    if (move->options.top_down) return detour(move, question - PSI_ASK_DETOUR);
    if (question == PSI_ASK_UNDERFOOT) return psi_material_under(reader->world, reader->slot);
    if (question < PSI_ASK_SLIDE) return step_across(move, question - PSI_ASK_ACROSS);
    if (question == PSI_ASK_SLIDE) return psi_slide_direction(move, at.x, at.y) + 1;
    return PSI_ANSWER_ZERO + psi_survey_rise(move, way_numbered(question - PSI_ASK_RISE).x);
}

/* The first place in a column where it is known to stand, and to be free, is the column's ground.
 */
static void keep_if_ground(psi_memo_cursor cursor, bool classic) {
    const uint8_t *answers = cursor.place->answers;
    const uint32_t column = psi_memo_column(cursor.at);
    uint8_t *row = &cursor.tile->rows[PSI_MEMO_MARGIN + column];
    if (answers[PSI_ASK_CAN_FALL] != PSI_KNOWN_FALSE ||
        (!classic && answers[PSI_ASK_SOLID] != PSI_KNOWN_FALSE) || *row)
        return;
    *row = (uint8_t)(PSI_FIRST_ROW + psi_memo_row(cursor.at));
    cursor.tile->ground[column] = *cursor.place;
}

int32_t psi_memo_learn(psi_memo_reader *reader, psi_memo_cursor cursor, int32_t question) {
    if (!psi_rect_has(reader->prepared, cursor.at.x, cursor.at.y))
        psi_memo_prepare(reader,
                         psi_rect_grow((ps_rect){cursor.at.x, cursor.at.y, 1, 1}, NEARBY, NEARBY));
    const int32_t found = answer(reader, cursor.at, question);
    if (reader->world->error.status != PS_OK) return found;
    cursor.place->answers[question] = (uint8_t)(found + 1); /* the last material comes to 0 */
    keep_if_ground(cursor, reader->plain.options.mover == PS_CLASSIC);
    return found;
}

bool psi_memo_is_open(ps_world *world, psi_slot *slot, ps_rect area) {
    const uint32_t planes = (slot->self.move.layers & PS_ALL_LAYERS) | PSI_ONEWAY_PLANES;
    return !psi_terrain_in_rect(world->terrain, planes, area) &&
           !(world->lists[PSI_SOLID_LIST].count && psi_any_solid_in(world, slot, area));
}
