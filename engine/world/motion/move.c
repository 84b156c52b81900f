/* Moving one instance. */
#include "world/motion/pushing.h"
#include "world/motion/reshape.h"
#include "world/motion/surface.h"

/* How far a normal, or a survey of a slope, looks beyond the mask. */
enum { OUTLINE_REACH = 32, SURVEY_REACH = 80 };
enum { CARRIER_SLIP = 34 }; /* a pixel for each carrier and conveyor that can be counted */

ps_move_request ps_default_move_request(void) { return (ps_move_request){.restitution = 1}; }

void ps_world_watch(ps_world *world, ps_id id, ps_watch_fn *watch, void *context) {
    psi_slot *slot = psi_lookup(world, id);
    if (slot) psi_accel_forget_ground(slot);
    world->watched = watch ? id : 0;
    world->watch = watch;
    world->watch_context = context;
}

void psi_crush(ps_world *world, psi_slot *slot) {
    slot->self.crushed = slot->pinned = true;
    psi_accel_forget_ground(slot);
    if (slot->alive) psi_fire(world, slot, PSI_CRUSH);
}

static int32_t most_pixels(double velocity, double remainder) {
    return psi_ceil(psi_within(fabs(velocity), PS_MAX_SPEED) +
                    psi_within(fabs(remainder), PS_MAX_SPEED)) +
           1;
}

/* A bound on how far from its box a move can go or look, if it starts `shift` pixels off. */
static psi_ivec reach_of(const ps_instance *self, int32_t shift, bool contacts) {
    const ps_motion local =
        psi_motion_to_local(psi_gravity_of(&self->move), psi_clamp_motion(psi_motion_of(self)));
    const ps_move_options *options = &self->move;
    const int32_t climb = psi_clamp(options->climb, 1, PS_MAX_REACH);
    const int32_t corner = psi_clamp(options->corner, 0, PS_MAX_REACH);
    /* A steady move may trade remainders between its axes, and with its carriers. */
    const int32_t slip = options->steady ? most_pixels(local.cx, local.cy) + CARRIER_SLIP : 0;
    int32_t across = most_pixels(local.vx, local.cx) + slip;
    int32_t around =
        psi_clamp(options->escape, 0, PS_MAX_REACH) + 2 + shift + (contacts ? OUTLINE_REACH : 0);
    if (options->slide_angle > 0) across += most_pixels(options->slide_speed, 0);
    if (options->slide_angle > 0 || options->uphill > 0) around += SURVEY_REACH;
    const int32_t down = most_pixels(local.vy, local.cy) + slip;
    const int32_t aside = options->top_down ? psi_max(climb, corner) : corner;
    return (psi_ivec){across + down * aside + around,
                      down + across * psi_max(climb + 1, options->top_down ? aside : 0) + around};
}

ps_rect psi_move_area(ps_world *world, psi_slot *slot) {
    return psi_nearby_area(world, slot, reach_of(&slot->self, 0, false));
}

typedef struct {
    ps_world *world;
    psi_slot *slot;
    const ps_move_request *request;
} callback_context;

static ps_response respond(void *context, const ps_contact *contact, ps_vec *velocity) {
    const callback_context *on = context;
    return on->request->respond(on->world, &on->slot->self, contact, velocity);
}

static void watch(void *context, const ps_probe *probe) {
    const ps_world *world = ((const callback_context *)context)->world;
    if (world->watch) world->watch(world->watch_context, probe);
}

static void list_crossed(const psi_obstacles *obstacles, const ps_move_request *request) {
    for (size_t i = 0; request->crossed && i < obstacles->count; i++) {
        const size_t place = obstacles->items[i].crossed;
        if (place && place <= request->crossed_capacity)
            request->crossed[place - 1] = obstacles->items[i].id;
    }
}

/* For what stands on it. `start` is where the move began. */
static void note_move(const ps_world *world, psi_slot *slot, ps_motion start, ps_motion end) {
    psi_last_move *last = &psi_cold_of(slot)->last_move;
    last->frame = (uint32_t)world->state.time;
    last->velocity = (ps_vec){end.vx, end.vy};
    last->stopped_x = start.vx != 0 && end.vx == 0;
    last->stopped_y = start.vy != 0 && end.vy == 0;
    last->dx = end.vx != 0 ? psi_gather(&start.cx, start.vx) : 0;
    last->dy = end.vy != 0 ? psi_gather(&start.cy, start.vy) : 0;
}

/* A block that has gone down past its feet in this frame is not under them, though it is below. */
static void ignore_overtakers(const ps_world *world, const psi_slot *slot,
                              psi_obstacles *obstacles) {
    for (size_t i = 0; slot->overtaken && i < world->overtaken.count; i++) {
        const psi_errand *passed = &world->overtaken.items[i];
        for (size_t k = 0; passed->body == slot && k < obstacles->count; k++)
            if (obstacles->items[k].id == passed->by->self.id)
                obstacles->items[k].response = PS_IGNORE;
    }
}

static ps_move_report run(ps_world *world, psi_slot *slot, ps_motion motion,
                          const ps_move_options *options, const ps_move_extras *extras,
                          bool contacts) {
    psi_cached_mask *shape = psi_cached_mask_of(world, slot);
    const bool among_bodies = psi_may_move_others(world, slot, extras);
    if (!among_bodies && !options->steady)
        return psi_move(world->terrain, shape->mask, &shape->view, &motion, options, extras,
                        contacts);
    psi_mover move = psi_mover_start(world->terrain, shape->mask, motion, options, extras);
    move.want_contacts = contacts;
    if (move.options.steady && move.at.vx != 0) psi_find_carrier_speed(world, slot, &move);
    if (among_bodies)
        psi_run_among_bodies(world, slot, &move, extras->dry_run);
    else
        psi_mover_run(&move);
    return move.report;
}

/* What the ground does to a move's velocity. All of these are in the local frame. */
typedef struct {
    ps_world *world;
    psi_slot *slot;
    ps_motion start, end;
} landing;

/* A drop that has begun would end at once if the block it goes through left it behind. */
static void fall_with(landing *it, ps_surface floor) {
    const psi_slot *block = psi_lookup(it->world, floor.other);
    const ps_move_options *options = &it->slot->self.move;
    const double speed = ps_to_local(options, floor.velocity).y;
    if (!block || !block->self.oneway || it->end.y <= it->start.y || !(speed > 0)) return;
    it->end.vy += speed;
    it->end.cy += ps_to_local(options, (ps_vec){block->self.cx, block->self.cy}).y;
}

static void bounce(landing *it) {
    const ps_surface floor = ps_surface_under(it->world, &it->slot->self);
    const double own = ps_to_local(&it->slot->self.move, floor.velocity).y;
    const double speed = (it->start.vy - own) * ps_material_info(it->world, floor.material)->bounce;
    if (!(speed >= 1)) return;
    /* One that stood on terrain already has not landed. */
    const psi_mover alone =
        psi_mover_for(it->world, it->slot, &(ps_move_extras){.terrain_response = PS_SLIDE});
    if (!psi_can_step(&alone, it->start.x, it->start.y, PSI_DOWN)) return;
    it->end.vy = psi_within(own - speed, PS_MAX_SPEED);
    it->end.cy = 0;
}

/* Leaves the instance where a move has ended. `dropped` is what it meant to drop through. */
static void keep_result(ps_world *world, psi_slot *slot, ps_move_report *report, ps_surface dropped,
                        bool bounces) {
    ps_instance *self = &slot->self;
    const ps_gravity gravity = psi_gravity_of(&self->move);
    const ps_motion start = psi_clamp_motion(psi_motion_of(self));
    landing it = {world, slot, psi_motion_to_local(gravity, start),
                  psi_motion_to_local(gravity, report->end)};
    ps_moved *moved = &report->moved;
    psi_set_position(world, slot, report->end.x, report->end.y);
    if (slot->overtaken && !moved->grounded && psi_blocked(world, slot, true)) {
        moved->grounded = true;
        if (it.end.vy >= 0 && self->move.mover != PS_CLASSIC && !self->move.top_down)
            it.end.vy = it.end.cy = 0;
    }
    if (dropped.found && !moved->grounded && self->move.mover != PS_CLASSIC)
        fall_with(&it, dropped);
    if (bounces && moved->grounded && !moved->crushed && !self->move.top_down &&
        psi_may_bounce(world, it.start.vy))
        bounce(&it);
    report->end = psi_motion_to_room(gravity, it.end);
    psi_set_motion(self, report->end);
    if (slot->blocks) note_move(world, slot, start, report->end);

    const bool newly_crushed = moved->crushed && !slot->pinned;
    self->move.drop = false;
    psi_note_shape(world, slot);
    psi_note_mover(world, slot);
    slot->pinned = moved->crushed;
    if (newly_crushed) psi_crush(world, slot);
}

static bool check_options(ps_world *world, const ps_move_options *options) {
    return options->gravity_direction <= PS_GRAVITY_LEFT ||
           PSI_FAIL(
               psi_error_slot(world), PS_ERROR_INPUT,
               "move.gravity_direction is %d; in C it is one of the PS_GRAVITY_ names, not degrees",
               options->gravity_direction);
}

/* `contacts` is true for ps_move_with. */
static ps_move_report move_fully(ps_world *world, psi_slot *slot, const ps_move_request *request,
                                 bool contacts) {
    ps_instance *self = &slot->self;
    const ps_motion start = psi_clamp_motion(psi_motion_of(self));
    if ((!request->dry_run && !psi_may_change(world, "ps_move")) ||
        !check_options(world, &self->move))
        return (ps_move_report){.end = start};
    if (!request->dry_run) psi_note_roles(world, slot);
    const bool own = self->id == world->watched && psi_own_code_runs(world, self, false);
    const ps_surface dropped = self->move.drop ? ps_surface_under(world, self) : (ps_surface){0};
    ps_move_options options = self->move;
    if (slot->pinned) options.escape = 0;
    const ps_motion motion = psi_refitted(world, slot, request, &options.escape);
    const int32_t shift =
        psi_max(psi_abs(psi_coord(motion.x) - start.x), psi_abs(psi_coord(motion.y) - start.y));

    psi_nearby nearby = psi_nearby_begin(world, slot, reach_of(self, shift, contacts), request);
    ignore_overtakers(world, slot, &nearby.obstacles);
    callback_context on = {world, slot, request};
    ps_move_extras *extras = &nearby.extras;
    extras->restitution = request->restitution;
    extras->respond = request->respond ? respond : NULL;
    extras->watch = self->id == world->watched && !request->dry_run ? watch : NULL;
    extras->context = &on;
    extras->plain = world->plain;
    extras->dry_run = request->dry_run;

    ps_move_report report = run(world, slot, motion, &options, extras, contacts);
    report.moved.dx = report.end.x - start.x;
    report.moved.dy = report.end.y - start.y;
    list_crossed(&nearby.obstacles, request);
    psi_nearby_end(world, &nearby);
    if (!request->dry_run) keep_result(world, slot, &report, dropped, !contacts);
    if (own) psi_own_code_runs(world, self, true);
    return report;
}

ps_move_report psi_move_with_fully(ps_world *world, ps_instance *self,
                                   const ps_move_request *request) {
    const ps_move_request defaults = ps_default_move_request();
    return move_fully(world, psi_slot_of(self), request ? request : &defaults, true);
}

ps_moved psi_move_fully(ps_world *world, psi_slot *slot) {
    const ps_move_request defaults = ps_default_move_request();
    return move_fully(world, slot, &defaults, false).moved;
}

ps_contact psi_feel_fully(ps_world *world, ps_instance *self, int32_t dx, int32_t dy,
                          const ps_move_request *request) {
    const psi_ivec way =
        psi_to_local(psi_gravity_of(&self->move), (psi_ivec){psi_sign(dx), dx ? 0 : psi_sign(dy)});
    if (!way.x && !way.y) return (ps_contact){0};
    psi_slot *slot = psi_slot_of(self);
    const psi_ivec reach = {OUTLINE_REACH, OUTLINE_REACH + psi_step_reach(self).y};
    psi_nearby nearby = psi_nearby_begin(world, slot, reach, request);
    const psi_mover move = psi_mover_for(world, slot, &nearby.extras);
    const ps_contact contact =
        psi_can_step(&move, move.at.x, move.at.y, way) ? (ps_contact){0} : psi_contact(&move, way);
    psi_nearby_end(world, &nearby);
    return contact;
}

bool psi_blocked(ps_world *world, psi_slot *slot, bool below) {
    psi_nearby nearby = psi_nearby_begin(world, slot, psi_step_reach(&slot->self), NULL);
    const psi_mover move = psi_mover_for(world, slot, &nearby.extras);
    const bool blocked = below ? !psi_can_step(&move, move.at.x, move.at.y, PSI_DOWN)
                               : psi_solid(&move, move.at.x, move.at.y);
    psi_nearby_end(world, &nearby);
    return blocked;
}
