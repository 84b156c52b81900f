/* The player and its ladder. docs/player.md lists their fields and defaults. */
#ifndef PIXELSTEP_PLAYER_H
#define PIXELSTEP_PLAYER_H

#include "body.h"
#include "input.h"

/* What `run` counts from in the air: the platform that it left, or the room. PS_AIR_AUTO is the
 * platform for ps_player_type itself, and the room for a type that is built on it. */
typedef enum ps_air_frame { PS_AIR_AUTO, PS_AIR_PLATFORM, PS_AIR_ROOM } ps_air_frame;

/* A body driven by the actions. */
PS_API const ps_type ps_player_type;
typedef struct ps_player {
    ps_body body;
    double run, acceleration, air_control;
    double jump, jump_cut;
    int32_t coyote, jump_buffer;
    double wall_slide, wall_jump;
    double ladder_speed;
    bool drop_through, keep_platform_speed;

    int32_t facing; /* -1 or 1 */
    int32_t wall;   /* the side of the wall that it slides down, or 0 */
    int32_t coyote_left, buffer_left, steer_lock;
    double platform_vx, platform_vy;
    bool rising, climbing;
    bool jumped, landed; /* in this frame, for sounds and effects */
    bool airborne;

    ps_air_frame air_frame;
    int32_t air_jumps;
    char dash_action[32]; /* empty for no dash */
    double dash_speed;
    int32_t dash_frames, dash_cooldown;
    int32_t crouch_h;     /* the height of a crouching box; 0 for none */
    char crouch_mask[32]; /* or the name of a crouching mask */
    double crouch_run;
    bool ledge_grab;
    int32_t ledge_hands; /* how far its hands are below its top */
    bool driven;         /* it follows `drive`, and not the controls */
    uint32_t drive;      /* the actions that it holds, as bits from ps_action */

    int32_t air_jumps_used;
    int32_t dash_left; /* frames of a dash, with this one */
    int32_t hanging;   /* the side of the ledge that it hangs from, or 0 */
    bool crouching;

    /* The rest is the player's own memory. */
    bool dash_used, was_rising;
    int32_t dash_wait;
    int32_t stand_w, stand_h, stand_mask;
    uint32_t drive_held, drive_pressed;
    int32_t last_gravity;
    ps_id platform;          /* the moving solid that it last touched */
    double platform_fall;    /* that one's downward speed, which a jump does not take on */
    double base_vx, base_vy; /* in the air, the part of its velocity that it has from that one */
    double last_speed, last_rise;
    double launch;      /* what is left of an upward speed that something else gave it */
    double ladder_lead; /* pixels by which a jump off a ladder is ahead of climbing */

    int32_t seat; /* whose controls it follows: from 1, or PS_ANY_SEAT */
    bool analog;  /* a stick that is pushed part of the way gives that part of `run` */

    bool four_way; /* up and down steer it as left and right do, and it neither falls nor jumps */
} ps_player;

/* Whether a player holds an action in this frame, by its seat or by its `drive`. A move of your
 * own asks after ps_event_inherited in the step event, and so works for both. */
PS_API bool ps_player_held(ps_world *world, const ps_instance *self, const char *action);

/* Whether it pressed the action in this frame, in the same way. */
PS_API bool ps_player_pressed(ps_world *world, const ps_instance *self, const char *action);

/* An area that a player can climb. */
PS_API const ps_type ps_ladder_type;

#endif
