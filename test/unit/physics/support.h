/* What the physics tests share. */
#ifndef TEST_PHYSICS_SUPPORT_H
#define TEST_PHYSICS_SUPPORT_H

#include "pixelstep/pixelstep.h"
#include "testing.h"

/* These fail the test where the engine would return an error. */
ps_terrain *make_terrain(int32_t x, int32_t y, int32_t w, int32_t h);
ps_mask *make_mask(ps_shape shape);
ps_mask *make_box(int32_t w, int32_t h);
void fill(ps_terrain *terrain, ps_plane plane, ps_shape shape);

bool same_motion(ps_motion a, ps_motion b);
bool same_moved(ps_moved a, ps_moved b);
bool same_report(ps_move_report a, ps_move_report b);
void print_motion(const char *label, ps_motion motion);

/* How many seeds a property test tries: `usual` times $PIXELSTEP_EFFORT, if that is set.
 * A debug build tries fewer. */
uint64_t seed_count(uint64_t usual);

/* Whether those seeds met a kind of case often enough, given the least for the usual number. */
bool enough(int64_t count, int64_t usual);

int run_classic_tests(void);
int run_fast_path_tests(void);
int run_mask_tests(void);
int run_math_tests(void);
int run_memo_tests(void);
int run_normal_tests(void);
int run_report_tests(void);
int run_request_tests(void);
int run_slope_tests(void);
int run_terrain_tests(void);
int run_crowd_tests(void);
int run_world_tests(void);
int run_crate_tests(void);
int run_rider_tests(void);
int run_shape_tests(void);
int run_yard_tests(void);

#endif
