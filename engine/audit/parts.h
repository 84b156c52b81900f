/* The parts of an audit that audit.c puts together. It goes in rounds: it plans some runs, the
 * threads make them while nothing changes the graph, and then what they saw is added in the order
 * of the plan. So the result does not depend on the number of threads, or on their speed. */
#ifndef PSI_AUDIT_PARTS_H
#define PSI_AUDIT_PARTS_H

#include "audit/audit.h"

/* ---- spot.c */

/* NULL when there is none. */
const ps_instance *psi_audited_hero(const psi_audit *audit, const ps_world *world);

typedef enum {
    PSI_GOES_ON,
    PSI_GAME_TAKES_OVER, /* in a room without the hero, such as a menu */
    PSI_DIES,            /* or the room restarts */
    PSI_WINS
} psi_frame_result;

/* Brings the last frame's spot up to date. */
psi_frame_result psi_locate(const psi_audit *audit, ps_world *world, psi_spot *spot);

/* By room, whether the hero has had a place in it. The caller frees it. */
bool *psi_rooms_entered(const psi_audit *audit, ps_error *error);

/* ---- pickups.c */

/* The world is at the start, and is left so. */
bool psi_list_pickups(psi_audit *audit, psi_search *search, ps_world *world);

/* What one run has collected, with all that was before it. */
typedef struct {
    bool *collected;
    int32_t *left_in; /* by room */
    uint32_t *seen_at, clock;
} psi_haul;

bool psi_haul_init(psi_haul *haul, const psi_audit *audit, ps_error *error);
void psi_collect(psi_haul *haul, const psi_audit *audit, ps_world *world, const psi_spot *spot);
void psi_haul_free(psi_haul *haul);

/* NULL when it is not in this world. */
const ps_instance *psi_pickup_in(const ps_world *world, const psi_pickup *pickup);

/* ---- groups.c: the anchors that are not safe, as the flaws that they would make */

typedef struct {
    psi_flaw_kind kind;
    int32_t end; /* an anchor of it that leads nowhere else, except to those that lead back */
    int32_t size;
    int64_t effort;
    ps_rect box; /* round its anchors, or an escape's exits */
} psi_group;

typedef struct {
    PSI_ARRAY(psi_group) all;
    int32_t *of; /* by anchor, or -1 */
} psi_groups;

/* Free them either way. */
bool psi_find_groups(psi_groups *groups, const psi_audit *audit, ps_error *error);
void psi_groups_free(psi_groups *groups);

/* ---- run.c */

typedef struct {
    psi_visit visits[PSI_KEPT_VISITS]; /* with no segments where it has none better to offer */
    uint64_t key;
    bool safe;
} psi_arrival;

/* One bounded search from a visit. */
typedef struct {
    psi_aim aim;
    int32_t anchor, visit, pickup;
    bool scripted; /* it plays the scene's own input */
    bool has_target;
    int32_t target_room;
    psi_ivec target;
    int64_t budget;
    uint64_t seed;

    int64_t frames;
    bool done, won; /* it did what it was for; it reached the goal */
    ps_snapshot *start;
    psi_keys arrival_keys, edge_keys;
    PSI_ARRAY(psi_arrival) arrivals;
    PSI_ARRAY(psi_edge) edges; /* between arrivals */
    psi_segments segments;
    psi_coverage coverage;
    psi_haul haul;
    ps_error error;
} psi_audit_run;

typedef PSI_ARRAY(psi_audit_run) psi_audit_runs;

/* One thread's share of an audit. */
typedef struct {
    const psi_audit *audit;
    ps_world *world;
    bool shows; /* it is the caller's thread */
} psi_worker;

void psi_make_run(psi_worker *worker, psi_audit_run *run);
/* Adds what it saw to the audit. */
bool psi_merge_run(psi_audit *audit, psi_audit_run *run);
void psi_audit_run_free(psi_audit_run *run);

/* ---- workers.c */

/* Calls `work` for each number below `count`, on all the audit's workers at once. */
void psi_share_work(psi_worker *workers, size_t count,
                    void (*work)(psi_worker *worker, void *context, size_t number), void *context);

/* False once the time is up. */
bool psi_worker_goes_on(const psi_worker *worker);

/* ---- plan.c */

/* Whether so much has been spent on it that it is given up. */
bool psi_goal_is_settled(const psi_audit *audit);
/* 1 when it is. */
double psi_pickup_progress(const psi_audit *audit, const psi_pickup *pickup);
double psi_group_progress(const psi_audit *audit, const psi_group *group);

/* The runs of the next round; none when all is settled. */
bool psi_plan_round(psi_audit *audit, const psi_groups *groups, psi_audit_runs *runs);

/* ---- findings.c */

/* With `early` it leaves out the goal and the pickups too while they have had few runs. */
bool psi_list_findings(psi_audit *audit, const psi_groups *groups, bool early);

/* "1,234,567" */
enum { PSI_FIGURE_SIZE = 32 };
const char *psi_figure(int64_t number, char text[PSI_FIGURE_SIZE]);

/* ---- replays.c */

/* Gives each finding that has an anchor a short route to it. */
bool psi_find_routes(psi_audit *audit, psi_worker *workers);

/* The world at the end of a finding's route, which `each` hears of frame by frame; or NULL. */
ps_world *psi_replay_finding(psi_audit *audit, const psi_finding *finding,
                             void (*each)(void *context, ps_world *world), void *context);

#endif
