/* A game for the tests of worlds. Its files are in the current folder: $WORLD names its world,
 * $ROOM and $OTHER_ROOM the files of two more rooms, and $EDITION its edition. */
#include <pixelstep/pixelstep.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    ps_id destination, others[2];
    bool linked_at_create, linked;
} teleporter;

static void teleporter_create(ps_world *world, ps_instance *self) {
    teleporter *me = ps_vars(self);
    me->linked_at_create = ps_get(world, me->destination) != NULL;
}

static void teleporter_start(ps_world *world, ps_instance *self) {
    teleporter *me = ps_vars(self);
    me->linked = me->destination && ps_id_of(ps_get(world, me->destination)) == me->destination;
}

static void teleporter_meets_player(ps_world *world, ps_instance *self, ps_instance *player) {
    const teleporter *me = ps_vars(self);
    if (ps_player_pressed(world, player, "down")) ps_travel(world, me->destination);
}

static const ps_type teleporter_type = {
    .name = "teleporter",
    .vars_size = sizeof(teleporter),
    .fields = (const ps_field[]){PS_ID(teleporter, destination), PS_ID(teleporter, others[0]),
                                 PS_ID(teleporter, others[1]),
                                 PS_BOOL(teleporter, linked_at_create, false),
                                 PS_BOOL(teleporter, linked, false), PS_END_FIELDS},
    .create = teleporter_create,
    .room_start = teleporter_start,
    .collisions =
        (const ps_collision_event[]){{&ps_player_type, teleporter_meets_player}, {NULL, NULL}},
};

static void key_meets_player(ps_world *world, ps_instance *self, ps_instance *player) {
    (void)player;
    ps_destroy(world, self);
}

static const ps_type key_type = {
    .name = "key",
    .fields = (const ps_field[]){PS_DEFAULT("remembered", true), PS_END_FIELDS},
    .collisions = (const ps_collision_event[]){{&ps_player_type, key_meets_player}, {NULL, NULL}},
};

/* It opens when its key, wherever that lay, is gone. */
typedef struct {
    ps_id key;
    bool open;
    int32_t strength_left, visits;
    char sign[40];
} gate;

static void gate_create(ps_world *world, ps_instance *self) {
    (void)world;
    ((gate *)ps_vars(self))->strength_left = 3;
}

static void gate_start(ps_world *world, ps_instance *self) {
    (void)world;
    ((gate *)ps_vars(self))->visits++;
}

static void gate_step(ps_world *world, ps_instance *self) {
    gate *me = ps_vars(self);
    me->open |= ps_map_object_of(world, me->key).gone;
    self->move.layers = !me->open;
}

static const ps_type gate_type = {
    .name = "gate",
    .solid = true,
    .vars_size = sizeof(gate),
    .fields = (const ps_field[]){PS_DEFAULT("remembered", true), PS_ID(gate, key),
                                 PS_BOOL(gate, open, false), PS_INT(gate, strength_left, 0),
                                 PS_INT(gate, visits, 0), PS_TEXT(gate, sign), PS_END_FIELDS},
    .create = gate_create,
    .room_start = gate_start,
    .step = gate_step,
};

/* It obeys each order that a scene gives it, and prints what it is asked. */
typedef struct {
    char order[256];
    ps_id subject;
} agent;

static void print_object(ps_map_object it) {
    fprintf(stderr, "object %s in %s at %d,%d,%d,%d%s from %g,%g:", it.id ? it.id : "none",
            it.room ? it.room : "none", it.box.x, it.box.y, it.box.w, it.box.h,
            it.path.closed ? " closed" : "", it.path.start.x, it.path.start.y);
    for (size_t i = 0; i < it.path.count; i++)
        fprintf(stderr, " %g,%g", it.path.points[i].x, it.path.points[i].y);
    fputc('\n', stderr);
}

static void print_rooms(ps_world *world) {
    for (size_t i = 0; ps_room_numbered(world, i).name; i++) {
        const ps_room it = ps_room_named(world, ps_room_numbered(world, i).name);
        fprintf(stderr, "room %s at %d,%d,%d,%d world %d depth %d\n", it.name, it.place.x,
                it.place.y, it.place.w, it.place.h, it.world, it.depth);
    }
}

/* Of the Ground layer, under the agent. */
static void set_tile(ps_world *world, const ps_instance *self, const char *name, bool remembered) {
    ps_set_tile(world, "Ground", self->x, self->y,
                (ps_tile){.class_name = name, .remembered = remembered});
}

static void obey(ps_world *world, ps_instance *self, const char *verb, const char *rest) {
    const agent *me = ps_vars(self);
    if (!strcmp(verb, "goto")) ps_room_goto(world, rest);
    if (!strcmp(verb, "restart")) ps_room_restart(world);
    if (!strcmp(verb, "travel")) ps_travel_to(world, rest, self->x, self->y);
    if (!strcmp(verb, "rooms")) print_rooms(world);
    if (!strcmp(verb, "subject")) print_object(ps_map_object_of(world, me->subject));
    if (!strcmp(verb, "object"))
        print_object(ps_map_object_of(world, ps_id_of(ps_find(world, rest))));
    if (!strcmp(verb, "tile"))
        fprintf(stderr, "tile '%s'\n", ps_tile_at(world, "Ground", self->x, self->y).class_name);
    if (!strcmp(verb, "set") || !strcmp(verb, "keep")) set_tile(world, self, rest, *verb == 'k');
    if (!strcmp(verb, "save")) fprintf(stderr, "saved %s\n", ps_rooms_to_text(world));
    if (!strcmp(verb, "load") && !ps_rooms_from_text(world, rest)) fputs("not loaded\n", stderr);
}

static void agent_step(ps_world *world, ps_instance *self) {
    agent *me = ps_vars(self);
    char verb[sizeof me->order];
    memcpy(verb, me->order, sizeof verb);
    memset(me->order, 0, sizeof me->order);
    char *rest = verb + strcspn(verb, " ");
    if (*rest) *rest++ = '\0';
    obey(world, self, verb, rest);
}

static const ps_type agent_type = {
    .name = "agent",
    .vars_size = sizeof(agent),
    .fields = (const ps_field[]){PS_DEFAULT("persistent", true), PS_TEXT(agent, order),
                                 PS_ID(agent, subject), PS_END_FIELDS},
    .step = agent_step,
};

/* Down digs the rock to its right away. */
static void miner_step(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    if (ps_player_pressed(world, self, "down"))
        ps_set_tile(world, NULL, self->x + self->w, self->y, (ps_tile){.remembered = true});
}

static const ps_type miner_type = {.name = "miner", .parent = &ps_player_type, .step = miner_step};

static const ps_type beetle_type = {.name = "beetle", .parent = &ps_body_type, .sprite = "beetle"};
static const ps_type boxed_type = {
    .name = "boxed",
    .parent = &beetle_type,
    .fields = (const ps_field[]){PS_DEFAULT("w", 10), PS_END_FIELDS},
};

int main(int argc, char **argv) {
    char folder[4096];
    const char *room = getenv("ROOM"), *other = getenv("OTHER_ROOM"), *edition = getenv("EDITION");
    const bool has_art = access("beetle.png", R_OK) == 0;
    const ps_sprite sprites[] = {{"beetle", "beetle.png", .origin_x = 10, .origin_y = 16}, {0}};
    const ps_game game = {
        .name = "explorer",
        .resources = getcwd(folder, sizeof folder),
        .types =
            (const ps_type *const[]){&teleporter_type, &key_type, &gate_type, &agent_type,
                                     &miner_type, has_art ? &beetle_type : NULL, &boxed_type, NULL},
        .sprites = has_art ? sprites : NULL,
        .rooms = (const ps_named_file[]){{room ? "one" : NULL, room},
                                         {other ? "other" : NULL, other},
                                         {0}},
        .world = getenv("WORLD"),
        .edition = edition && *edition == '1' ? 1 : 2,
    };
    return ps_main(argc, argv, &game);
}
