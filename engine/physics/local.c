#include "physics/local.h"

ps_vec ps_to_local(const ps_move_options *options, ps_vec in_room) {
    return psi_vec_to_local(psi_gravity_of(options), in_room);
}

ps_vec ps_from_local(const ps_move_options *options, ps_vec local) {
    return psi_vec_to_room(psi_gravity_of(options), local);
}

ps_rect ps_rect_to_local(const ps_move_options *options, ps_rect in_room) {
    const ps_rect held = {psi_clamp(in_room.x, -INT32_MAX / 2, INT32_MAX / 2),
                          psi_clamp(in_room.y, -INT32_MAX / 2, INT32_MAX / 2), psi_coord(in_room.w),
                          psi_coord(in_room.h)};
    return psi_rect_to_local(psi_gravity_of(options), held);
}
