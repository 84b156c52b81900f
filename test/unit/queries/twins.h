/* Two worlds that are alike, except that the second is plain. */
#ifndef TEST_QUERIES_TWINS_H
#define TEST_QUERIES_TWINS_H

#include "../physics/landscape.h"

enum { FAST, PLAIN, TWINS, RANDOM_MASKS = 4 };

typedef struct {
    ps_assets *assets;
    ps_world *worlds[TWINS];
    ps_snapshot *saved[TWINS];
    ps_rect bounds;
    ps_mask_id masks[RANDOM_MASKS];
} twins;

/* In a random landscape. `types` ends with NULL, and may be NULL. */
twins make_twins(chance *dice, const ps_type *const *types);
void end_twins(const twins *it);

/* Does the same to both near a place: an edit, a coat of some material, a save or a restore. */
void disturb_twins(twins *it, chance *dice, int32_t x, int32_t y);

/* To the bit. */
bool same_vec(ps_vec a, ps_vec b);
bool contacts_agree(ps_contact a, ps_contact b);

int run_contact_tests(void);
int run_nearest_tests(void);
int run_neighbour_tests(void);
int run_ray_tests(void);
int run_steady_tests(void);
int run_transform_tests(void);

#endif
