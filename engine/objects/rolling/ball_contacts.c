/* What the balls of a group touch, as they move. */
#include "objects/rolling/ball_group.h"

static void find_normal(psi_pair *pair) {
    if (pair->touching) pair->normal = psi_normalised(psi_pair_line(pair, psi_pair_offset(pair)));
}

/* A contact outlasts the touch of the masks, or a ball that slides round another would lose it at
 * every pixel, and one in a hollow would rock from side to side. */
static int32_t slack_of(const psi_pair *pair, bool touched) {
    return touched && pair->push > 0 ? PSI_CONTACT_SLACK : 0;
}

bool psi_pair_find_touch(psi_pair *pair) {
    const bool remembered = psi_pair_recall(pair);
    pair->touching = psi_pair_touches(pair, psi_pair_offset(pair), slack_of(pair, remembered));
    find_normal(pair);
    return pair->touching;
}

static ps_response solids_but_no_balls(ps_world *world, ps_instance *self, ps_instance *other) {
    return ps_is(other, &ps_ball_type) ? PS_IGNORE : psi_solids_and_balls(world, self, other);
}

void psi_member_feel(ps_world *world, psi_member *member) {
    static const ps_move_request request = {.filter = solids_but_no_balls};
    member->touched.count = 0;
    member->touched.sides = 0;
    if (member->open) return;
    /* A filter costs a search, and is needed only to leave out a ball that is solid. */
    psi_ball_feel(world, member->self, NULL, &member->touched);
    if (member->touched.ball_sides) psi_ball_feel(world, member->self, &request, &member->touched);
}

static ps_vec driven_velocity(const psi_member *member) {
    const psi_surfaces *touched = &member->touched;
    ps_vec sum = {0, 0};
    for (int32_t i = 0; i < touched->count; i++) {
        const ps_vec normal = touched->normals[i];
        const ps_vec motion = psi_ball_surface_motion(member->me, touched, i);
        sum = psi_plus(sum, psi_times(normal, psi_dot(motion, normal)));
    }
    return sum;
}

void psi_group_list_contacts(psi_group *group) {
    group->outer_count = group->contact_count = 0;
    for (size_t i = 0; i < group->count; i++) {
        psi_member *member = group->members[i];
        member->driven = driven_velocity(member);
        if (member->touched.count)
            group->outer[group->outer_count++] = member;
        else
            member->held = (ps_vec){0, 0};
    }
    for (size_t i = 0; i < group->pair_count; i++) {
        psi_pair *pair = group->pairs[i];
        if (pair->touching)
            group->contacts[group->contact_count++] = pair;
        else
            pair->push = pair->friction = 0;
    }
}

bool psi_group_update_contacts(ps_world *world, psi_group *group) {
    bool any = false;
    for (size_t i = 0; i < group->pair_count; i++) {
        psi_pair *pair = group->pairs[i];
        if (!pair->a->stepped && !pair->b->stepped && !pair->claimed) continue;
        const psi_offset at = psi_pair_offset(pair);
        const bool touched = pair->touching;
        pair->touching = pair->claimed || psi_pair_touches(pair, at, slack_of(pair, touched));
        pair->overlapping = pair->overlapping && psi_pair_overlaps(pair, at);
        pair->claimed = false;
        find_normal(pair);
        any |= touched || pair->touching;
    }
    for (size_t i = 0; i < group->count; i++) {
        psi_member *member = group->members[i];
        if (!member->stepped) continue;
        any |= member->touched.count > 0;
        psi_member_feel(world, member);
        any |= member->touched.count > 0;
        member->stepped = false;
    }
    if (any) psi_group_list_contacts(group);
    return any;
}

bool psi_group_share_carrier(const psi_group *group) {
    const ps_surface *ground = NULL;
    bool shared = true;
    for (size_t i = 0; i < group->count; i++) {
        const ps_surface *own = psi_ground_of(&group->members[i]->touched);
        if (!own) continue;
        if (!ground) ground = own;
        shared &= own->other == ground->other && own->velocity.x == ground->velocity.x &&
                  own->velocity.y == ground->velocity.y;
    }
    for (size_t i = 0; ground && i < group->count; i++) {
        psi_member *member = group->members[i];
        const ps_surface *own = shared ? ground : psi_ground_of(&member->touched);
        const ps_vec change =
            psi_carrier_change(member->self, member->velocity, &member->me->memory_.carrier,
                               own ? *own : (ps_surface){0});
        member->velocity = psi_plus(member->velocity, change);
    }
    return ground;
}
