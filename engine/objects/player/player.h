/* What the parts of the player share. They work in its local frame, where y is towards the ground
 * whatever its gravity_direction, and with its own speed: its velocity less that of the platform
 * that it left. So no rule needs to know which way is down, or whether the ground moves. */
#ifndef PSI_OBJECTS_PLAYER_H
#define PSI_OBJECTS_PLAYER_H

#include "pixelstep/assets.h"
#include "pixelstep/math.h"
#include "pixelstep/motion.h"
#include "pixelstep/player.h"
#include "pixelstep/query.h"

#include <math.h>

/* Speeds that differ by less than this differ only by a base being added and taken away. */
#define PSI_ROUNDING 1e-9

/* A player, for the length of one event. */
typedef struct {
    ps_world *world;
    ps_instance *self;
    ps_player *me;
    bool grounded; /* as the event began */
} psi_player;

/* A game's levels are laid out for its hero's jumps, so a type of its own has to ask for longer
 * ones. */
static inline bool psi_player_flies_by_room(const psi_player *p) {
    return p->me->air_frame == PS_AIR_AUTO ? ps_type_of(p->self) != &ps_player_type
                                           : p->me->air_frame == PS_AIR_ROOM;
}

/* ---- player.c */

/* Fails the world over the value of a field. */
void psi_player_refuse(const psi_player *p, const char *field, const ps_error *error);

/* ---- controls.c */

typedef struct {
    int32_t x, y; /* -1, 0 or 1 */
    double push;  /* x, or a part of it from a stick */
    bool down, jump, jump_pressed;
} psi_controls;

psi_controls psi_player_controls(const psi_player *p);

/* ---- local.c */

static inline bool psi_player_is_turned(const psi_player *p) {
    return __builtin_expect(p->self->move.gravity_direction != PS_GRAVITY_DOWN, 0);
}

static inline ps_vec psi_player_local(const psi_player *p, ps_vec in_room) {
    return psi_player_is_turned(p) ? ps_to_local(&p->self->move, in_room) : in_room;
}

static inline ps_vec psi_player_in_room(const psi_player *p, ps_vec local) {
    return psi_player_is_turned(p) ? ps_from_local(&p->self->move, local) : local;
}

ps_rect psi_player_box(const psi_player *p, const ps_instance *of);
ps_rect psi_player_rect_in_room(const psi_player *p, ps_rect local);
ps_area psi_player_area(const psi_player *p, ps_rect local);
bool psi_player_fits(const psi_player *p, int32_t dx, int32_t dy);
void psi_player_shift(const psi_player *p, int32_t dx, int32_t dy);
ps_surface psi_player_surface(const psi_player *p, int32_t dx, int32_t dy);

static inline bool psi_player_has_base(const ps_player *me) {
    return fabs(me->base_vx) + fabs(me->base_vy) != 0;
}

/* The part of its velocity that it has from a platform. On the ground that is 0: it is carried. */
static inline ps_vec psi_player_base(const psi_player *p) {
    return psi_player_local(p, (ps_vec){p->me->base_vx, p->me->base_vy});
}

/* Leaves its velocity in the room as it is, and so changes its own speed. */
static inline void psi_player_set_base(const psi_player *p, ps_vec base) {
    const ps_vec in_room = psi_player_in_room(p, base);
    p->me->base_vx = in_room.x;
    p->me->base_vy = in_room.y;
}

/* Its whole velocity, and its own speed. */
static inline ps_vec psi_player_velocity(const psi_player *p) {
    return psi_player_local(p, (ps_vec){p->self->vx, p->self->vy});
}

static inline ps_vec psi_player_speed(const psi_player *p) {
    return psi_player_local(p,
                            (ps_vec){p->self->vx - p->me->base_vx, p->self->vy - p->me->base_vy});
}

/* Adding 0 would turn -0 into 0, which a golden trace tells apart. */
static inline double psi_player_plus(double speed, double base) {
    return base != 0 ? speed + base : speed;
}

static inline void psi_player_set_velocity(const psi_player *p, ps_vec local) {
    const ps_vec in_room = psi_player_in_room(p, local);
    p->self->vx = in_room.x;
    p->self->vy = in_room.y;
}

static inline void psi_player_set_speed_x(const psi_player *p, double speed) {
    const ps_vec velocity = psi_player_velocity(p);
    psi_player_set_velocity(p, (ps_vec){psi_player_plus(speed, psi_player_base(p).x), velocity.y});
}

static inline void psi_player_set_speed_y(const psi_player *p, double speed) {
    const ps_vec velocity = psi_player_velocity(p);
    psi_player_set_velocity(p, (ps_vec){velocity.x, psi_player_plus(speed, psi_player_base(p).y)});
}

void psi_player_set_remainder_y(const psi_player *p, double remainder);

/* ---- platform.c */

/* The local velocity that it takes from a surface: none without keep_platform_speed. */
ps_vec psi_player_speed_from(const psi_player *p, ps_surface surface);
/* Settles it on the ground, and notes how that moves. */
void psi_player_stand(const psi_player *p);
/* Adds the speed of the ground that it is leaving, across and upwards. */
void psi_player_take_off(const psi_player *p);
/* The same after a move that has left the ground, and downwards too unless it has jumped. */
void psi_player_leave_ground(const psi_player *p, bool dropped);
/* From here on it goes by the room. */
void psi_player_forget_platform(const psi_player *p);

/* ---- move.c */

typedef enum { PSI_IN_THE_AIR, PSI_BOUNCED, PSI_ON_THE_GROUND } psi_footing;

/* Moves it for this frame, and lands it or takes it off the ground. */
psi_footing psi_player_move(const psi_player *p);

/* ---- four_way.c */

/* The whole step of a player with four_way. */
void psi_player_steer_four_ways(const psi_player *p, psi_controls controls);

/* ---- jump.c */

static inline double psi_player_rise(const psi_player *p) {
    const double speed = psi_player_speed(p).y;
    return speed < 0 ? -speed : 0;
}

static inline void psi_player_remember_rise(ps_player *me, double rise) {
    me->last_rise = rise;
    me->was_rising = me->rising;
}

/* An upward speed that is more than `slack` from the one that it last had is a launch. */
static inline void psi_player_notice_launch(const psi_player *p, double slack) {
    ps_player *me = p->me;
    const double rise = psi_player_rise(p);
    const bool games_own_jump = me->rising && !me->was_rising;
    if (games_own_jump)
        me->launch = 0;
    else if (fabs(rise - me->last_rise) > slack || me->launch > rise)
        me->launch = rise;
    psi_player_remember_rise(me, rise);
}

/* Gives back its jumps and its dash. The count of coyote frames includes this one. */
static inline void psi_player_refill(ps_player *me) {
    me->air_jumps_used = 0;
    me->dash_used = false;
    me->coyote_left = me->coyote < 0 ? 1 : me->coyote + (me->coyote < INT32_MAX);
}

/* For a press of jump, in this frame or in the buffer. */
void psi_player_jump(const psi_player *p, psi_controls controls);
/* For one that is `rising`: ends that when it has run out, or when jump is let go. */
void psi_player_cut_jump(const psi_player *p, psi_controls controls);

/* ---- ladder.c, wall.c, dash.c and crouch.c. Climbing and dashing return whether they have set
 * this frame's speed. */

bool psi_player_climb(const psi_player *p, psi_controls controls);
/* For one that has a `ladder_lead`, or has just jumped off a ladder. */
void psi_player_track_ladder_lead(const psi_player *p, bool was_climbing);
bool psi_player_wall_at(const psi_player *p, int32_t side);
/* For one that is steered to a side in the air. It sets `wall` only if it slides. */
void psi_player_slide(const psi_player *p, psi_controls controls);
void psi_player_hang(const psi_player *p, psi_controls controls);
bool psi_player_dash(const psi_player *p, psi_controls controls);
void psi_player_crouch(const psi_player *p);

static inline bool psi_player_can_crouch(const ps_player *me) {
    return me->crouch_h > 0 || *me->crouch_mask;
}

#endif
