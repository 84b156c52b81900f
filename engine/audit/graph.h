/* What an audit knows of a level. An anchor is a place that the hero has been in, an edge is a way
 * that it went from one to the next, and an anchor is safe when edges lead from it to the goal, a
 * restart or a death. Places in the air are no anchors, since speed decides where they lead. */
#ifndef PSI_AUDIT_GRAPH_H
#define PSI_AUDIT_GRAPH_H

#include "solve/keys.h"
#include "solve/search.h"

typedef enum {
    PSI_HERO_FLIES,
    PSI_HERO_STANDS,
    PSI_HERO_IS_GONE,
    PSI_HERO_IS_OUT,
    PSI_HERO_IS_EMBEDDED
} psi_standing;

static inline bool psi_is_escape(psi_standing standing) { return standing >= PSI_HERO_IS_OUT; }

/* Where the hero is, with the little that has to be remembered of how it got there. */
typedef struct {
    psi_standing standing;
    uint64_t key;   /* of the anchor */
    uint64_t patch; /* of the anchors round it; 0 where there is nothing to explore from */
    int32_t room;
    psi_ivec at;             /* its middle */
    psi_ivec exit;           /* where it was last inside the room */
    int32_t airborne;        /* frames */
    bool leftwards, upwards; /* how it last went from one cell to another */
    bool teleported;         /* lately, to `put_at` */
    psi_ivec put_at;
    uint64_t footing; /* a hash of where it last stood while outside, or 0 */
    bool had_hero;    /* in this room */
    uint64_t entry;   /* changes whenever a room is entered */
} psi_spot;

typedef PSI_ARRAY(psi_segment) psi_segments;

/* One state of the world at an anchor, as the input that leads to it from another. */
typedef struct {
    psi_spot spot;
    int32_t frame, subgoals;
    double distance; /* from the goal */
    int32_t parent;  /* -1 for the start */
    size_t first_segment, segment_count;
    ps_snapshot *snapshot; /* or NULL */
} psi_visit;

/* The quickest visit makes short routes. The richest, which has most picked up, opens doors. */
enum { PSI_QUICKEST, PSI_RICHEST, PSI_KEPT_VISITS };

/* Whether a visit should take the place of an older one as that. */
bool psi_is_better_visit(int32_t as, const psi_visit *visit, const psi_visit *old);

typedef struct {
    int32_t visits[PSI_KEPT_VISITS];
    int32_t patch;   /* or -1 */
    int32_t last_in; /* the newest edge that leads here, or -1 */
    int32_t runs;    /* that have started here */
    int64_t effort;  /* frames spent in vain on finding a way on */
    bool safe;
} psi_anchor;

typedef struct {
    int32_t from, to;
    int32_t next_in; /* the edge before it that leads to the same anchor, or -1 */
} psi_edge;

typedef struct {
    int64_t effort;
    int32_t subgoals; /* the most that a run from here has started with */
    int32_t returns;  /* runs that it was given for having been reached with more */
} psi_anchor_patch;

/* A small square that the hero's middle has passed through, in the air too. */
typedef struct {
    int32_t room;
    psi_ivec corner;
    int64_t passes;
} psi_square;

enum { PSI_SQUARE_SIDE = 8 };

typedef struct {
    psi_keys keys;
    PSI_ARRAY(psi_square) all;
} psi_coverage;

uint64_t psi_square_key(int32_t room, psi_ivec at);
bool psi_cover(psi_coverage *coverage, int32_t room, psi_ivec at, int64_t passes, ps_error *error);
void psi_coverage_free(psi_coverage *coverage);

typedef struct {
    psi_keys anchor_keys, edge_keys, patch_keys;
    PSI_ARRAY(psi_anchor) anchors;
    PSI_ARRAY(psi_edge) edges;
    PSI_ARRAY(psi_anchor_patch) patches;
    PSI_ARRAY(psi_visit) visits;
    psi_segments segments;
    psi_coverage coverage;
    psi_tally memory;    /* that the snapshots hold */
    size_t next_dropped; /* the visit that loses its snapshot next */
} psi_graph;

static inline const psi_visit *psi_visit_at(const psi_graph *graph, size_t anchor, int32_t which) {
    return &graph->visits.items[graph->anchors.items[anchor].visits[which]];
}

static inline const psi_spot *psi_spot_at(const psi_graph *graph, size_t anchor) {
    return &psi_visit_at(graph, anchor, PSI_QUICKEST)->spot;
}

/* Keeps a visit if it is the first or the best at its anchor. Its input is among `segments`. */
bool psi_add_visit(psi_graph *graph, psi_visit visit, const psi_segment *segments, ps_error *error);
bool psi_add_edge(psi_graph *graph, int32_t from, int32_t to, ps_error *error);
/* Makes an anchor safe, with all that lead to it. */
bool psi_make_safe(psi_graph *graph, int32_t anchor, ps_error *error);
/* Gives `label` to an anchor and to all that lead to it, but for those that are safe or whose label
 * is not -1. */
bool psi_label_back(const psi_graph *graph, int32_t anchor, int32_t *labels, int32_t label,
                    ps_error *error);

/* Takes a snapshot over. Others may be dropped to make room. */
void psi_keep_snapshot(psi_graph *graph, int32_t visit, ps_snapshot *snapshot);
/* The input that leads to a visit from an ancestor of it. */
bool psi_route_between(const psi_graph *graph, int32_t ancestor, int32_t visit, psi_route *route,
                       ps_error *error);

void psi_graph_free(psi_graph *graph);

#endif
