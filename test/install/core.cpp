// Uses the public macros from C++, and a built-in type across the shared library's edge.
#include <pixelstep/pixelstep.h>

#include <cstdio>

struct counter {
    ps_body body;
    int32_t steps;
    char label[8];
};

static void count(ps_world *world, ps_instance *self) {
    ps_event_inherited(world);
    static_cast<counter *>(ps_vars(self))->steps++;
}

int main() {
    const ps_field fields[] = {PS_INT(counter, steps, 0), PS_TEXT(counter, label),
                               PS_DEFAULT("gravity", 0.5), PS_END_FIELDS};
    ps_type type = {};
    type.name = "counter";
    type.parent = &ps_body_type;
    type.vars_size = sizeof(counter);
    type.fields = fields;
    type.step = count;

    ps_assets *assets = ps_assets_create(nullptr);
    ps_terrain *terrain = ps_assets_add_room(assets, "room", {0, 0, 100, 100}, nullptr);
    if (!ps_terrain_fill(terrain, PS_SOLID, ps_shape_rect(0, 50, 100, 50), nullptr) ||
        !ps_assets_add_builtins(assets, nullptr) ||
        !ps_assets_place(assets, &type, nullptr, 0, 0, nullptr, nullptr))
        return 1;
    ps_world *world = ps_world_create(assets, nullptr, nullptr);
    while (ps_frame(world) < 60 && ps_world_step(world, nullptr)) {
    }
    PS_WITH (world, &ps_body_type, body) {
        const ps_instance *seen = body;
        std::printf("rests at %d after %d steps\n", seen->y,
                    static_cast<const counter *>(ps_vars(seen))->steps);
    }
    ps_world_destroy(world);
    ps_assets_destroy(assets);
}
