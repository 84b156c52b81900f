/* Marks a mover: runs it on cases, holds it to the path that the engine's own mover takes, and
 * names its mistake. The C project and the course's page share all of this. */
#ifndef MARKER_H
#define MARKER_H

#include "targets.h"

enum { EXERCISES = 10, ROOM_W = 48, ROOM_H = 30, BOX_W = 4, BOX_H = 6 };
enum { MOST_FRAMES = 40, MOST_WALLS = 40, MOST_LEDGES = 2, TEXT_SIZE = 200 };
enum { FIRST_WITH_LIFT = 9 };

/* ---- cases.c */

typedef struct {
    char name[TEXT_SIZE];
    int32_t exercise;
    bool example; /* the learner sees it before marking */
    int32_t frames;
    ps_motion start;
    double gravity, walk; /* as for a `body` */
    ps_rect walls[MOST_WALLS], ledges[MOST_LEDGES], lift;
    size_t wall_count, ledge_count;
    ps_vec lift_speed;
} test_case;

/* An exercise's cases are numbered from 0, the examples first. False past the last. */
bool make_case(int32_t exercise, int32_t number, test_case *made);

/* ---- run.c */

/* Code for the box. It runs in the end-step event, or with a lift in the motion event. A world that
 * has a box keeps one as its user data. */
typedef struct mover {
    void (*move)(ps_world *world, ps_instance *self, int32_t exercise, const void *context);
    const void *context;
} mover;

extern const ps_type box_type;
extern const mover engine_mover;

typedef struct {
    ps_motion box;
    int32_t lift_x, lift_y;
    bool crushed, embedded;
} state;

typedef struct {
    state after[MOST_FRAMES + 1]; /* each frame, from 0 */
    int32_t frames;               /* that were finished; a crush is the last */
    bool failed;                  /* the next one ended in `error` */
    ps_error error;
} path;

void run_case(const test_case *it, mover code, path *taken);

/* ---- faulty_mover.c */

typedef enum {
    NO_FAULT,
    STAYS,
    NO_VERTICAL,
    NO_ACROSS,
    Y_IS_UP,
    Y_BY_VX,
    ONE_PIXEL,
    NO_PROBES,
    ONLY_THE_END,
    END_THEN_CLOSES_UP,
    STEPS_THEN_ASKS,
    ASKS_WHERE_IT_IS,
    NEVER_LEFT,
    ALWAYS_RIGHT,
    ONE_TOO_MANY,
    KEEPS_VX,
    STOPS_EARLY,
    INVERTED,
    SPENDS_SPEED,
    ONE_TOO_FEW,
    ASKS_ONE_WAY,
    ASKS_A_MOVE_AHEAD,
    ASKS_ONCE,
    STEPS_BY_SPEED,
    MOVES_TWICE,
    NO_VERTICAL_PROBES,
    VERTICAL_END_ONLY,
    ACROSS_FIRST,
    KEEPS_VY,
    NEVER_UP,
    FLOOR_ENDS_MOVE,
    CLEARS_BOTH_SPEEDS,
    ADDS_GRAVITY,
    DOWN_COUNTS_VX,
    DOWN_ASKS_ACROSS,
    DOWN_MOVES_X,
    DOWN_CLEARS_VX,
    TRUNCATES,
    ROUNDS_SPEED,
    TRUNCATES_REMAINDER,
    FLOORS_REMAINDER,
    TIES_AWAY,
    TIES_UP,
    NEVER_PAYS,
    DROPS_THE_REST,
    NO_CY,
    FORGETS_REMAINDER,
    PAYS_FIRST,
    PAYS_THE_SPEED,
    COUNTS_SPEED,
    HIT_CLEARS_REMAINDER,
    PAYS_BY_STEP,
    NEVER_GATHERS,
    NO_CLIMB,
    CLIMBS_WALLS,
    CLIMBS_TWO,
    CLIMB_COSTS_STEP,
    CLIMBS_ONCE,
    CLIMBS_RIGHT_ONLY,
    CLIMBS_DOWN,
    CLIMBS_ALWAYS,
    CLIMB_ADDS_STEP,
    CLIMBS_AFTER,
    NO_DESCENT,
    DIVES,
    DESCENDS_TWO,
    DESCENT_COSTS_STEP,
    DESCENDS_ONCE,
    SLOPES_ON_GROUND_ONLY,
    DIGS,
    DUCKS,
    NO_LEDGES,
    LEDGE_IS_SOLID,
    LEDGE_IS_FLOOR_AND_CEILING,
    SOLID_WHILE_FALLING,
    LEDGE_HOLDS_A_JUMP,
    LIFT_STAYS,
    NO_CARRY,
    CARRIES_BLINDLY,
    CARRIES_FROM_ANY_GROUND,
    ASKS_TOO_LATE,
    BOX_BEFORE_LIFT,
    ADDS_LIFT_SPEED,
    CARRIES_ACROSS_ONLY,
    CARRY_CHECKS_THE_END,
    CARRIES_ALWAYS,
    LIFT_MOVES_TWICE,
    NO_PUSH,
    PUSHES_BLINDLY,
    NEVER_CRUSHES,
    TOUCH_CRUSHES,
    CARRY_CRUSHES,
    LIFT_LEAPS,
    PUSHES_AND_CARRIES,
    CRUSH_MOVES,
    CARRIES_WHOLE_FRAME,
    FAULTS
} fault;

/* An answer with one fault, which must outlive it. It does no more than the exercise asks. */
mover faulty_mover(const fault *which);

/* ---- mistakes.c */

typedef struct {
    fault fault;
    int32_t exercise; /* the first in which it is a mistake */
    const char *text; /* with `code` between backticks */
} mistake;

/* In the order of the exercises, ending with a NULL text. */
extern const mistake mistakes[];

/* Whether an exercise takes in all that an earlier one asks. Each includes itself. */
bool includes(int32_t exercise, int32_t earlier);

/* ---- mark.c */

/* Runs the engine's mover on a case, and cuts the case short where anything would leave the room.
 * False when the case is not fit for marking, since right answers could differ on it. */
bool find_right_path(test_case *it, path *right);

/* The first frame after which a path is not the right one, or 0. */
int32_t first_difference(const path *taken, const path *right);

/* As in "After frame 4, `x` is 29 and should be 32." */
void describe_difference(const path *taken, const path *right, int32_t frame, char text[TEXT_SIZE]);

typedef struct {
    int32_t cases, passed; /* marking ends at the first case that ends in an error */
    int32_t failed_case;   /* the number of the first, or -1 */
    const mistake *mistake;
    bool certain; /* the mistake accounts for every frame, from that case on */
} verdict;

verdict mark(int32_t exercise, mover code);

#endif
