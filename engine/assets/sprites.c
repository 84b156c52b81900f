/* Cuts a sheet into frames and makes its masks. */
#include "assets/assets.h"
#include "physics/mask.h"

#include <stdlib.h>
#include <string.h>

/* Which of the frames from `first` on is shown at an image_index. */
static int32_t frame_shown(const psi_sprite *sprite, int32_t index) {
    const int32_t count = sprite->plan.frames, step = (index % count + count) % count;
    return sprite->animation.steps ? sprite->animation.steps[step].frame : step;
}

ps_rect psi_sprite_frame(const psi_sprite *sprite, int32_t frame) {
    const ps_sprite *plan = &sprite->plan;
    const int32_t columns = sprite->sheet.w / plan->frame_w;
    const int32_t cell = plan->first + frame_shown(sprite, frame);
    return (ps_rect){cell % columns * plan->frame_w, cell / columns * plan->frame_h, plan->frame_w,
                     plan->frame_h};
}

void psi_sprite_free(psi_sprite *sprite) {
    free(sprite->animation.steps);
    if (sprite->animation.tag) return; /* the rest is borrowed */
    for (int32_t i = 0; sprite->masks && i < sprite->mask_count; i++)
        ps_mask_destroy(sprite->masks[i]);
    free(sprite->masks);
    free(sprite->sheet.rgba);
}

static ps_mask *mask_of(const ps_sprite *plan, const psi_image *image, ps_rect area,
                        ps_error *error) {
    return ps_mask_from_alpha(image->rgba, (size_t)image->w * 4, area, plan->tolerance,
                              plan->origin_x, plan->origin_y, error);
}

static ps_mask *all_frames_together(const psi_sprite *sprite, ps_error *error) {
    const ps_sprite *plan = &sprite->plan;
    psi_image stack;
    if (!psi_image_init(&stack, plan->frame_w, plan->frame_h, error)) return NULL;
    for (int32_t frame = 0; frame < plan->frames; frame++) {
        const ps_rect part = psi_sprite_frame(sprite, frame);
        for (int32_t i = 0; i < stack.w * stack.h; i++) {
            const uint8_t alpha =
                psi_pixel(&sprite->sheet, part.x + i % stack.w, part.y + i / stack.w)[3];
            if (alpha > stack.rgba[i * 4 + 3]) stack.rgba[i * 4 + 3] = alpha;
        }
    }
    ps_mask *mask = mask_of(plan, &stack, (ps_rect){0, 0, stack.w, stack.h}, error);
    free(stack.rgba);
    return mask;
}

static ps_mask *shared_mask(const psi_sprite *sprite, ps_error *error) {
    ps_mask *precise = all_frames_together(sprite, error);
    const ps_sprite_mask wanted = sprite->plan.mask;
    if (!precise || wanted == PS_MASK_PRECISE || !precise->box.w) return precise;
    ps_shape shape = {.kind = PS_SHAPE_RECT, .rect = precise->box};
    if (wanted == PS_MASK_ELLIPSE) shape.kind = PS_SHAPE_ELLIPSE;
    if (wanted == PS_MASK_DIAMOND) shape.kind = PS_SHAPE_DIAMOND;
    ps_mask_destroy(precise);
    return ps_mask_from_shape(shape, error);
}

static bool make_masks(psi_sprite *sprite, ps_error *error) {
    const bool per_frame = sprite->plan.mask == PS_MASK_PRECISE_PER_FRAME;
    sprite->mask_count = per_frame ? sprite->plan.frames : 1;
    sprite->masks = psi_alloc((size_t)sprite->mask_count, sizeof(void *), error);
    for (int32_t i = 0; sprite->masks && i < sprite->mask_count; i++) {
        sprite->masks[i] =
            per_frame ? mask_of(&sprite->plan, &sprite->sheet, psi_sprite_frame(sprite, i), error)
                      : shared_mask(sprite, error);
        if (!sprite->masks[i]) return false;
    }
    return sprite->masks != NULL;
}

static bool complete_plan(ps_sprite *plan, int32_t w, int32_t h, ps_error *error) {
    if (!plan->frame_w) plan->frame_w = w;
    if (!plan->frame_h) plan->frame_h = h;
    const int32_t cells =
        plan->frame_w > 0 && plan->frame_h > 0 ? (w / plan->frame_w) * (h / plan->frame_h) : 0;
    if (!plan->frames && plan->first >= 0) plan->frames = cells - plan->first;
    if (plan->first < 0 || plan->frames < 1 || plan->frames > cells - plan->first)
        return PSI_FAIL(error, PS_ERROR_INPUT,
                        "the sprite '%s' asks for frames that its %d x %d sheet does not have",
                        plan->name ? plan->name : "", w, h);
    if ((uint32_t)plan->mask > PS_MASK_PRECISE_PER_FRAME)
        return PSI_FAIL(error, PS_ERROR_INPUT, "the sprite '%s' has an unknown kind of mask",
                        plan->name ? plan->name : "");
    plan->name = plan->file = NULL;
    return true;
}

ps_sprite_id ps_assets_add_sprite(ps_assets *assets, const ps_sprite *sprite, const uint8_t *rgba,
                                  int32_t w, int32_t h, ps_error *error) {
    psi_sprite made = {.plan = *sprite};
    if (!psi_image_init(&made.sheet, w, h, error)) return 0;
    memcpy(made.sheet.rgba, rgba, (size_t)w * (size_t)h * 4);
    if (!complete_plan(&made.plan, w, h, error) || !make_masks(&made, error) ||
        !PSI_RESERVE(assets->sprites, assets->sprites.count + 1, error) ||
        !psi_claim_name(&assets->sprite_names, sprite->name, "sprite", error)) {
        psi_sprite_free(&made);
        return 0;
    }
    assets->sprites.items[assets->sprites.count++] = made;
    return (ps_sprite_id)assets->sprites.count;
}

/* The sprite whose mask the instance has, if that is where its shape comes from. */
static const psi_sprite *shaping_sprite(const ps_assets *assets, const ps_instance *self) {
    return self->mask || (self->w > 0 && self->h > 0) ? NULL : psi_sprite_of(assets, self->sprite);
}

int32_t psi_mask_frame(const ps_assets *assets, const ps_instance *self) {
    const psi_sprite *sprite = shaping_sprite(assets, self);
    if (!sprite || sprite->mask_count == 1) return -1;
    return frame_shown(sprite, psi_floor(self->image_index));
}

bool psi_base_mask(const ps_assets *assets, const ps_instance *self, ps_mask *base,
                   ps_error *error) {
    if (self->mask < 0 || (size_t)self->mask > assets->masks.count)
        return PSI_FAIL(error, PS_ERROR_INPUT, "there is no mask with the id %d", self->mask);
    const psi_sprite *sprite = shaping_sprite(assets, self);
    const ps_rect box =
        self->w > 0 && self->h > 0 ? (ps_rect){0, 0, self->w, self->h} : (ps_rect){0};
    *base = self->mask ? *assets->masks.items[self->mask - 1]
            : sprite   ? *sprite->masks[psi_max(psi_mask_frame(assets, self), 0)]
                       : psi_box_mask(box);
    return true;
}

ps_mask *psi_make_mask(const ps_assets *assets, const ps_instance *self, ps_error *error) {
    ps_mask base;
    if (!psi_base_mask(assets, self, &base, error)) return NULL;
    return ps_mask_transform(&base, self->xscale, self->yscale, self->angle, error);
}
