/* The probe log of one instance's moves in one frame: its probes, and plain words for each. The
 * inspector, `explain` and its page all tell the same one. */
#ifndef PSI_EXPLAIN_PROBE_LOG_H
#define PSI_EXPLAIN_PROBE_LOG_H

#include "scene/scene.h"

enum { PSI_MAX_PROBES = 1 << 20, PSI_SENTENCE_SIZE = 240 };

/* What a panel must have room for. */
enum { PSI_CODE_LINES = 16, PSI_CODE_COLUMNS = 46, PSI_LONGEST_SENTENCE = 138 };

/* A ps_mover, or one of three more ways to move that have pseudocode of their own. */
typedef uint32_t psi_method;
enum {
    PSI_BY_SMOOTH = PS_SMOOTH,
    PSI_BY_CLASSIC = PS_CLASSIC,
    PSI_BY_TOP_DOWN,
    PSI_BY_SIDEWAYS,
    PSI_BY_OWN_CODE
};

/* How far a move had got at a probe. */
typedef struct {
    bool gathered;
    int32_t x, y; /* the pixels still to go, in the local frame */
} psi_steps_left;

/* An instance nearby that `solids` cannot show: one that is not solid, or is outside the room. */
typedef struct {
    ps_mask *mask;
    int32_t x, y;
    bool solid, oneway;
} psi_nearby_instance;

typedef struct {
    ps_world *world;
    ps_id id;
    PSI_ARRAY(ps_probe) probes;
    PSI_ARRAY(ps_probe) local; /* the same in the mover's local frame, where gravity is down */
    PSI_ARRAY(psi_steps_left) steps_left; /* one for each probe */
    bool cut_short;
    psi_method mover;
    /* As they were at its first probe: */
    ps_mask *mask;
    ps_terrain *solids; /* terrain near it, with the solid instances painted in */
    PSI_ARRAY(psi_nearby_instance) neighbours;
    ps_move_options options;
} psi_probe_log;

/* Empties the probe log and has it hear an instance's next moves. An id of 0 hears nobody. */
void psi_probe_log_start(psi_probe_log *probe_log, ps_world *world, ps_id id);

/* The pixels still to go once a probe has been acted on. */
psi_steps_left psi_steps_left_after(const psi_probe_log *probe_log, size_t index);

/* For a frame without probes: takes the mask and its surroundings as they are now. */
bool psi_probe_log_capture(psi_probe_log *probe_log);

void psi_probe_log_free(psi_probe_log *probe_log);

/* The mover's steps in pseudocode, ending with NULL, and the line that a probe belongs to. That is
 * -1 for what an object's own code does around the engine's mover. */
const char *const *psi_pseudocode(psi_method mover);
int32_t psi_code_line(psi_method mover, const ps_probe *probe);

/* As in "smooth mover". */
const char *psi_method_name(psi_method mover);

/* For a mover whose gravity is not down, what the words "up" and "down" mean; else NULL. */
const char *psi_gravity_note(const psi_probe_log *probe_log);

/* What was asked or done, with its coordinates: "solid at (11, 20)? yes, blocked". */
void psi_probe_fact(const ps_probe *probe, char text[PSI_SENTENCE_SIZE]);

/* What it means: "blocked at x+1, free one pixel up: climb". */
void psi_probe_sentence(const psi_probe_log *probe_log, size_t index, char text[PSI_SENTENCE_SIZE]);

/* What came of the frame that the world has just run, with or without probes. */
void psi_probe_log_summary(const psi_probe_log *probe_log, char text[PSI_SENTENCE_SIZE]);

/* Where the mask is shown for a probe. */
static inline ps_vec psi_probe_place(const ps_probe *probe) {
    return probe->kind == PS_PROBE_GATHER ? (ps_vec){probe->from.x, probe->from.y}
                                          : (ps_vec){probe->x, probe->y};
}

/* What a pixel of the room holds, as a set of these. */
enum {
    PSI_PIXEL_SOLID = 1,
    PSI_PIXEL_ONEWAY = 2,
    PSI_PIXEL_OTHER = 4,   /* an instance that is not solid */
    PSI_PIXEL_BODY = 8,    /* the mask, where the mover is */
    PSI_PIXEL_PROBED = 16, /* the mask, at the probe's place */
    PSI_PIXEL_OVERLAP = 32 /* it is why the answer was "blocked" */
};

/* The first three, which are the same for every probe. */
uint32_t psi_probe_log_pixel(const psi_probe_log *probe_log, int32_t x, int32_t y);
uint32_t psi_probe_pixel(const psi_probe_log *probe_log, size_t index, int32_t x, int32_t y);

#endif
