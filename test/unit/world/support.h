/* What the world's tests share: assets and a world that are freed after each test. */
#ifndef TEST_WORLD_SUPPORT_H
#define TEST_WORLD_SUPPORT_H

#include "base/support.h"
#include "pixelstep/pixelstep.h"
#include "testing.h"

#include <string.h>

/* Each test starts with the built-in types, the spy, and an empty 200 x 100 room called "first". */
typedef struct {
    ps_assets *assets;
    ps_terrain *first_room;
    ps_world *world;
    ps_error error;
} test_stage;

extern test_stage stage;

int set_stage(void **state);
int clear_stage(void **state);

#define STAGED(name) cmocka_unit_test_setup_teardown(name, set_stage, clear_stage)

void add_type(const ps_type *type);

/* From a picture in which '#' is white, 'r', 'g' and 'b' are those colours, '1' to '9' are white
 * with that alpha, '.' is clear, and each row ends with a newline. */
ps_sprite_id add_sprite(ps_sprite sprite, const char *picture);

/* Makes stage.world. */
ps_world *start(void);
void steps(int32_t count);

/* An instance with a w x h box. */
ps_instance *spawn_box(const ps_type *type, ps_rect box);

/* A seeded choice from `low` to `high`, apart from any world's generator. */
int32_t pick(int32_t low, int32_t high);

void assert_error(ps_status status, const char *words);

/* The next step fails so. The world is then replaced with a fresh one. */
void assert_step_fails(ps_status status, const char *words);

#define assert_exactly(seen, wanted)                                                               \
    assert_int_equal(psi_double_bits((seen) + 0.0), psi_double_bits((wanted) + 0.0))

int test_alarms(void);
int test_assets(void);
int test_camera(void);
int test_chaos(void);
int test_collisions(void);
int test_crowded_collisions(void);
int test_drawing(void);
int test_events(void);
int test_inheritance(void);
int test_input(void);
int test_instances(void);
int test_masks(void);
int test_memory(void);
int test_numbers(void);
int test_pause(void);
int test_queries(void);
int test_random_queries(void);
int test_rooms(void);
int test_snapshots(void);

#endif
