/* A spray of specks. One instance draws them all, each from its age. */
#include "../game.h"

typedef struct {
    burst_kind kind;
    int32_t age;
} burst;

static const struct {
    int32_t specks, life, size;
    double spread, speed, gravity;
    ps_colour colours[2];
} looks[] = {
    [DUST] = {4, 14, 4, 200, 0.9, 0, {WHITE, MIST}},
    [EARTH] = {7, 20, 3, 150, 2.2, 0.2, {SAND, CLAY}},
    [SPARKLE] = {8, 18, 4, 360, 1.4, 0, {GOLD, WHITE}},
    [SPLASH] = {10, 30, 4, 70, 3.2, 0.2, {WHITE, PALE}},
    [POP] = {10, 22, 7, 360, 1.5, 0, {WHITE, ROSE}},
};

void burst_at(ps_world *world, burst_kind kind, int32_t x, int32_t y) {
    ps_spawn_with(world, &burst_type, x, y, (const ps_setting[]){{"kind", kind}, {NULL, 0}});
}

static void burst_step(ps_world *world, ps_instance *self) {
    burst *me = ps_vars(self);
    if (me->age < 0 || me->age++ >= looks[me->kind].life) ps_destroy(world, self);
}

static void burst_draw(ps_world *world, const ps_instance *self, ps_canvas *canvas) {
    (void)world;
    const burst *me = ps_vars(self);
    const int32_t specks = looks[me->kind].specks;
    const double age = me->age, left = 1 - age / (looks[me->kind].life + 1);
    const int32_t size = 1 + ps_round((looks[me->kind].size - 1) * left);
    for (int32_t i = 0; i < specks; i++) {
        const double angle = 90 + looks[me->kind].spread * ((i + 0.5) / specks - 0.5);
        const double far =
            looks[me->kind].speed * age * (1 + left) * (0.35 + scatter(self->x + i, 30) / 100.0);
        const int32_t x = ps_round(self->x + far * ps_dcos(angle));
        const int32_t y =
            ps_round(self->y - far * ps_dsin(angle) + looks[me->kind].gravity * age * age / 2);
        ps_draw_shape(canvas, ps_shape_ellipse(x - size / 2, y - size / 2, size, size),
                      looks[me->kind].colours[i % 2]);
    }
}

static const char *const kinds[] = {"dust", "earth", "sparkle", "splash", "pop", NULL};

static const ps_field burst_fields[] = {
    PS_DEFAULT("depth", -20),
    PS_CHOICE(burst, kind, DUST, kinds),
    PS_INT(burst, age, 0),
    PS_END_FIELDS,
};

const ps_type burst_type = {
    .name = "burst",
    .vars_size = sizeof(burst),
    .fields = burst_fields,
    .step = burst_step,
    .draw = burst_draw,
};
