/* Exploring a level for its flaws: what cannot be reached, traps, and ways out of the room. */
#ifndef PSI_AUDIT_AUDIT_H
#define PSI_AUDIT_AUDIT_H

#include "audit/graph.h"

enum { PSI_MAX_WORKERS = 256 };

typedef enum { PSI_UNREACHABLE, PSI_TRAPPED, PSI_ESCAPED, PSI_FLAW_KINDS } psi_flaw_kind;

/* "unreachable", "trapped" and "escaped". */
extern const char *const psi_flaw_names[PSI_FLAW_KINDS];

typedef struct {
    psi_flaw_kind kind;
    int32_t room;
    psi_ivec at;
    ps_rect box;    /* it has no size for a goal, which is nowhere */
    int32_t anchor; /* where its route leads; -1 with none */
    psi_route route;
    char text[1000]; /* a sentence without its kind or its stop */
    char file[32];   /* the name of the scene that replays it, or "" */
} psi_finding;

typedef struct {
    int32_t placement; /* -1 for one that code has made by the start, which has an id */
    ps_id id;
    const psi_kind *kind;
    int32_t room;
    psi_ivec at;
    bool collected;
    int64_t effort; /* frames spent on it in vain */
    char label[PSI_LABEL_SIZE];
} psi_pickup;

/* Why a run is made. */
typedef enum { PSI_FOR_GOAL, PSI_FOR_RESCUE, PSI_FOR_PICKUP, PSI_FOR_FRONTIER, PSI_AIMS } psi_aim;

typedef enum { PSI_SETTLED, PSI_OUT_OF_TIME, PSI_FOUND_ONE } psi_audit_ending;

typedef struct psi_audit {
    const psi_scene *scene;
    const char *collect;       /* types, with commas between; NULL to find out which are pickups */
    int32_t from, wanted_seat; /* as for a search */
    uint64_t seed;
    int32_t jobs;
    double effort;  /* scales the frames that it spends before it gives a question up */
    double seconds; /* nothing else depends on the time, or on `jobs` */
    bool first_only;
    void (*show)(void *context, const struct psi_audit *audit); /* called often, on this thread */
    void *context;

    psi_scene played; /* the scene less its checks; it owns nothing */
    psi_hero hero;
    ps_rect hero_box; /* about its middle */
    int32_t cell;     /* the side of a place, in pixels */
    psi_graph graph;
    PSI_ARRAY(const psi_kind *) pickup_kinds;
    PSI_ARRAY(psi_pickup) pickups;
    int32_t *pickup_by_placement; /* plus one */
    bool goal_reached;
    int64_t goal_effort;
    int64_t frames[PSI_AIMS], runs;
    int64_t last_news; /* how many frames had been run when the last place was found */
    uint64_t random;
    double started, deadline;
    bool shortening;
    psi_audit_ending ending;
    size_t undecided; /* groups of places that had too few runs to be called flaws */
    PSI_ARRAY(psi_finding) findings;
    ps_error error;
} psi_audit;

/* Set the members down to `context`. False on an error. Free it either way. */
bool psi_run_audit(psi_audit *audit);
void psi_audit_free(psi_audit *audit);

int64_t psi_audit_frames(const psi_audit *audit);

/* A sentence on how far it has got, or with `ended` on how hard it looked. */
void psi_audit_summary(const psi_audit *audit, bool ended, char *text, size_t size);

/* Whether the audit may write over or remove this file in its folder. */
bool psi_is_replay_name(const char *name);

/* Writes a scene for each finding that has a route, and removes those of an earlier audit. */
bool psi_write_replays(psi_audit *audit, const char *folder);
bool psi_write_audit_page(psi_audit *audit, const char *folder);

#endif
