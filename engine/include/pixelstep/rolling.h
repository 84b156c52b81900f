/* What follows the ground's normal: balls and runners. docs/rolling.md lists their fields. */
#ifndef PIXELSTEP_ROLLING_H
#define PIXELSTEP_ROLLING_H

#include "body.h"

/* What is named with a final underscore here is private, and may differ between releases. It is in
 * snapshots and hashes, but no field declares it, so it is in no trace. */

/* The moving surface that a ball or a runner last stood on. */
typedef struct ps_carrier_ {
    ps_id id;
    ps_vec velocity;
    bool riding; /* it is still there, so its own velocity leaves the surface's out */
} ps_carrier_;

typedef struct ps_ball_memory_ {
    int64_t stepped, grouped, moved, carried, slept; /* the last frame in which each happened */
    uint32_t pull, size; /* these three are as they were when it fell asleep */
    uint64_t surroundings;
    ps_id next; /* in the ring of balls that sleep together */
    ps_carrier_ carrier;
    bool crowded, overlapping; /* another ball is near it, or in it */
    ps_vec drift; /* how far `still_x` and `still_y` have gone in the last `confined` frames */
    int32_t confined;
    ps_vec held; /* the push that surfaces last gave it */
    struct {
        ps_id other;
        float push, friction;
    } contacts[6]; /* with balls no smaller than itself, of which six fit round it */
} ps_ball_memory_;

typedef struct ps_runner_memory_ {
    ps_carrier_ carrier;
    bool started;
    bool attached; /* this and `speed` are as its last end step left them */
    double speed;
    ps_vec place;    /* how far it has gone on its ground */
    double turns[2]; /* how far out and up it last turned back, on its left and its right */
    bool turned[2], resting;
    ps_vec landing; /* the place where it last landed */
    int32_t heading, stalls;
    bool on_wall;
    int32_t x, y, nudge_x, nudge_y; /* where it is shown, and how far that is from its path */
} ps_runner_memory_;

/* Bounces by the normal, rolls, and knocks other balls. */
PS_API const ps_type ps_ball_type;
typedef struct ps_ball {
    ps_body body;
    double restitution, friction;

    int32_t still, still_x, still_y; /* the frames that it has spent at one place */
    int32_t support;                 /* not 0 while it sleeps: the sides that touch something */
    bool keep_platform_speed;        /* alone too, it bounces relative to a block that moves */
    ps_ball_memory_ memory_;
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
    bool cling;
    ps_runner_memory_ memory_;
} ps_runner;

/* An area that changes the collision layers of a runner that crosses it. */
PS_API const ps_type ps_layer_switch_type;
typedef struct ps_layer_switch {
    int32_t leftwards, rightwards;
} ps_layer_switch;

#endif
