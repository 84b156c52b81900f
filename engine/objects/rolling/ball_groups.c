/* Finds the groups of balls, and takes each through a frame. */
#include "objects/rolling/ball_group.h"
#include "pixelstep/math.h"

#include <string.h>

/* A faster ball takes more than a pixel in a part. */
enum { MOST_PARTS = 64 };

/* After so many frames in one place, a ball is getting nowhere. */
enum { QUIET_FRAMES = 4 };

/* ---- Finding a group */

/* Takes in all that the first touches or will touch, and all that those do. */
static void gather_group(psi_group *group, psi_member *first, int64_t frame) {
    group->members[0] = first;
    group->count = 1;
    first->group = first;
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        for (psi_pair *pair = member->pairs; pair; pair = psi_next_pair(pair, member)) {
            psi_member *other = psi_other_in(pair, member);
            if (pair->seen || (other->group && other->group != first)) continue;
            pair->seen = true;
            const bool touching = psi_pair_find_touch(pair);
            if (other->group ||
                !(touching || psi_pair_is_parting(pair, frame) || psi_pair_will_touch(pair)))
                continue;
            other->group = first;
            group->members[group->count++] = other;
        }
    }
}

static void list_pairs(psi_group *group) {
    group->pair_count = 0;
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        for (psi_pair *pair = member->pairs; pair; pair = psi_next_pair(pair, member)) {
            if (pair->a != member || pair->b->group != member->group) continue;
            pair->grip = (pair->a->me->friction + pair->b->me->friction) / 2;
            pair->overlapping = pair->touching && psi_pair_overlaps(pair, psi_pair_offset(pair));
            group->pairs[group->pair_count++] = pair;
        }
    }
}

/* ---- Sleep */

static bool should_sleep(const psi_member *member) {
    const bool weightless = member->me->body.gravity == 0;
    return weightless ? psi_is_zero(member->velocity) : psi_ball_is_drowsy(member->me, 0);
}

/* Lets each ball down on to what is under it. False when one has further to go than its reach. */
static bool sink(ps_world *world, const psi_group *group) {
    for (bool any = true; any;) {
        any = false;
        for (size_t i = 0; i < group->count; i++) {
            psi_member *member = group->members[i];
            const psi_offset down = psi_in_room(member->self, 0, ps_sign(member->me->body.gravity));
            if ((!down.x && !down.y) || member->waits) continue;
            if (!psi_member_can_reach(member, down)) return false;
            any |= psi_member_step(world, member, down);
        }
    }
    return true;
}

/* They will be one group in the next frame. */
static bool touches_another_group(const psi_group *group) {
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        for (const psi_pair *pair = member->pairs; pair; pair = psi_next_pair(pair, member))
            if (pair->a->group != pair->b->group &&
                psi_pair_touches(pair, psi_pair_offset(pair), 0))
                return true;
    }
    return false;
}

static void put_to_sleep(ps_world *world, const psi_group *group) {
    if (!sink(world, group) || touches_another_group(group)) return;
    for (size_t i = 0; i < group->count; i++)
        if (group->members[i]->stepped) psi_member_feel(world, group->members[i]);
    psi_group_share_carrier(group);
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        member->self->cx = member->self->cy = 0;
        psi_ball_sleep(world, member->self, member->touched.sides,
                       group->members[(i + 1) % group->count]->self->id);
    }
}

/* A group has been still only for as long as its least still ball. Each ball keeps that count, so
 * that one whose support rolls away does not fall asleep in the air. */
static void doze(ps_world *world, const psi_group *group) {
    int32_t still = INT32_MAX;
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        /* A neighbour's touch does not start its count again, or two piles with a ball that rocks
         * between them would keep each other awake. */
        if (member->asleep) member->me->support = 0;
        psi_ball_count_stillness(world, member->self);
        if (member->me->still < still) still = member->me->still;
    }
    bool sleeps = true;
    for (size_t i = 0; i < group->count; i++) {
        group->members[i]->me->still = still;
        sleeps &= should_sleep(group->members[i]);
    }
    if (sleeps) put_to_sleep(world, group);
}

/* ---- A frame */

static double sane(double speed) {
    return fabs(speed) <= PS_MAX_SPEED ? speed : ps_sign(speed) * PS_MAX_SPEED;
}

static void load_member(ps_world *world, psi_member *member) {
    ps_instance *self = member->self;
    ps_ball_memory_ *memory = &member->me->memory_;
    if (psi_ball_goes_by_room(member->me) && !memory->carrier.id)
        psi_carrier_start(world, self, &memory->carrier);
    member->asleep = member->asleep && psi_ball_stays_asleep(world, self);
    member->velocity =
        member->asleep ? psi_ball_gravity(self) : (ps_vec){sane(self->vx), sane(self->vy)};
    member->change = (ps_vec){0, 0};
    member->held = memory->held;
    member->settling_speed = psi_ball_settling_speed(member->me);
    member->steps = (psi_offset){0, 0};
    member->knocks = 0;
    member->stepped = false;
    member->falls_across = psi_in_room(self, 0, 1).x != 0;
    member->open = psi_ball_has_room(world, self, member->reach + 1);
    memory->overlapping = !member->open && ps_embedded(world, self);
    if (self->move.drop) memory->overlapping = true;
    psi_member_feel(world, member);
}

/* Pushes that have not converged act like springs, and a tall pile would bob on them. So a ball
 * that is getting nowhere loses half of any rise that is too slow to be a bounce. */
static void damp_rise(psi_member *member) {
    const ps_vec down = psi_normalised(psi_ball_gravity(member->self));
    const double rise = -psi_dot(member->velocity, down);
    if (member->me->still >= QUIET_FRAMES && rise > 0 && rise < member->settling_speed)
        member->velocity = psi_plus(member->velocity, psi_times(down, rise / 2));
}

static void store_members(ps_world *world, const psi_group *group, bool riding) {
    for (size_t i = 0; i < group->count; i++) {
        const psi_member *member = group->members[i];
        ps_ball_memory_ *memory = &member->me->memory_;
        psi_set_velocity(member->self, psi_plus(member->velocity, (ps_vec){0, 0}));
        memory->held = member->held;
        memset(memory->contacts, 0, sizeof memory->contacts);
        if (member->waits) continue;
        memory->moved = ps_time(world);
        psi_carrier_leave(member->self, &memory->carrier, riding);
    }
    for (size_t i = 0; i < group->contact_count; i++) {
        const psi_pair *pair = group->contacts[i];
        psi_pair_remember(pair);
        if (pair->overlapping)
            pair->a->me->memory_.overlapping = pair->b->me->memory_.overlapping = true;
    }
}

static int32_t count_parts(const psi_group *group) {
    double most = 0;
    for (size_t i = 0; i < group->count; i++) {
        const ps_vec velocity = group->members[i]->velocity;
        if (fabs(velocity.x) > most) most = fabs(velocity.x);
        if (fabs(velocity.y) > most) most = fabs(velocity.y);
    }
    return most < MOST_PARTS ? (int32_t)most + 1 : MOST_PARTS;
}

static void move_group(ps_world *world, psi_group *group) {
    for (size_t i = 0; i < group->count; i++) load_member(world, group->members[i]);
    list_pairs(group);
    psi_group_hold_back(world, group);
    psi_group_update_contacts(world, group);
    psi_group_share_carrier(group);
    psi_group_list_contacts(group);
    psi_group_knock(group, 0);
    psi_group_warm_start(group);
    psi_group_solve(group);
    const int32_t parts = count_parts(group);
    for (int32_t part = 1; part <= parts; part++) {
        psi_group_step(world, group, parts);
        if (!psi_group_update_contacts(world, group)) continue;
        psi_group_share_carrier(group);
        psi_group_knock(group, (double)part / parts);
        psi_group_solve(group);
    }
    for (size_t i = 0; i < group->count; i++) damp_rise(group->members[i]);
    store_members(world, group, psi_group_share_carrier(group));
    doze(world, group);
}

/* A type may leave the ball's end step out, always or for a time. Its balls are then left be. */
static bool waits(const ps_ball_memory_ *memory, int64_t frame) {
    return memory->grouped && memory->stepped < frame - 1;
}

void psi_move_ball_groups(ps_world *world, ps_instance *first) {
    const int64_t frame = ps_time(world);
    ((ps_ball *)ps_vars(first))->memory_.crowded = false;
    if (ps_count(world, &ps_ball_type) < 2) return;
    PS_WITH (world, &ps_ball_type, ball) {
        const ps_ball *me = ps_vars(ball);
        if (!waits(&me->memory_, frame)) psi_ball_follow_carrier(world, ball);
    }
    psi_balls balls;
    if (!psi_find_ball_pairs(world, first, &balls)) return;
    psi_member *const end = balls.members + balls.count;
    for (psi_member *member = balls.members; member < end; member++) {
        ps_ball_memory_ *memory = &member->me->memory_;
        member->waits = member->self != first && waits(memory, frame);
        memory->crowded = member->pairs || member->asleep;
        memory->grouped = frame;
    }
    for (psi_member *member = balls.members; member < end; member++) {
        if (member->group || member->asleep || member->waits || !member->pairs) continue;
        gather_group(&balls.group, member, frame);
        if (balls.group.count > 1) move_group(world, &balls.group);
    }
}
