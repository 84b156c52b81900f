/* The built-in objects. They use the public API alone, so each is also an example. To build on
 * one, name it as your type's parent and start your variables with its struct.
 * docs/objects.md lists their fields and defaults. */
#ifndef PIXELSTEP_OBJECTS_H
#define PIXELSTEP_OBJECTS_H

#include "assets.h"

/* Falls, walks and turns at walls. */
PS_API const ps_type ps_body_type;
typedef struct ps_body {
    double gravity, max_fall, walk;
    bool turn;
} ps_body;

/* A solid that moves by its velocity, and may go to and fro. */
PS_API const ps_type ps_block_type;
typedef struct ps_block {
    int32_t travel, rest;
    int32_t clock;
} ps_block;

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
} ps_player;

/* An area that a player can climb. */
PS_API const ps_type ps_ladder_type;

/* Bounces by the normal, rolls, and knocks other balls. */
PS_API const ps_type ps_ball_type;
typedef struct ps_ball {
    ps_body body;
    double restitution, friction;

    int32_t still, still_x, still_y; /* the frames that it has spent at one place */
    int32_t support;                 /* not 0 while it sleeps: the sides that touch something */
} ps_ball;

/* Runs along floor, wall and ceiling. */
PS_API const ps_type ps_runner_type;
typedef struct ps_runner {
    ps_body body;
    double speed; /* along the ground; positive is rightwards on a floor */
    double acceleration, top_speed, friction, grip_speed, jump;
    bool controlled;
    bool attached;
    double nx, ny; /* the ground's normal */
    double progress;
} ps_runner;

/* An area that changes the collision layers of a runner that crosses it. */
PS_API const ps_type ps_layer_switch_type;
typedef struct ps_layer_switch {
    int32_t leftwards, rightwards;
} ps_layer_switch;

/* Terrain in the shape of a travelling sine wave. */
PS_API const ps_type ps_wave_type;
typedef struct ps_wave {
    int32_t thickness;
    double amplitude, wavelength, speed, phase;
} ps_wave;

/* Adds all of these types, and the mask that balls and runners use. ps_main does this itself. */
PS_API bool ps_assets_add_builtins(ps_assets *assets, ps_error *error);

#endif
