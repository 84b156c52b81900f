#include "assets/assets.h"
#include "base/text.h"

#include <stdlib.h>

/* Time is counted in whole ticks, so no error builds up. A frame's ticks have many divisors, which
 * makes speeds such as 1/3 exact too. */
enum { TICKS_A_MILLISECOND = 2160, TICKS_A_FRAME = TICKS_A_MILLISECOND * 1000 / 60 };

/* A ping-pong shows the frame at which it turns only once. */
static int32_t count_steps(const psi_tag *tag) {
    const int32_t frames = tag->to - tag->from + 1;
    if (!tag->ping_pong || frames == 1) return frames * psi_max(tag->repeats, 1);
    return tag->repeats ? 1 + (frames - 1) * tag->repeats : 2 * (frames - 1);
}

static int32_t frame_at_step(const psi_tag *tag, int32_t step) {
    const int32_t last = tag->to - tag->from;
    const int32_t along =
        tag->ping_pong && last ? last - psi_abs(step % (2 * last) - last) : step % (last + 1);
    return tag->reverse ? tag->to - along : tag->from + along;
}

/* A sprite that states its own speed shows each frame for the same time. */
static bool lay_out(psi_sprite *sprite, const psi_tag *tag, const psi_timing *timing,
                    ps_error *error) {
    const double speed = sprite->plan.speed;
    const int32_t count = count_steps(tag);
    psi_timed_frame *steps = psi_alloc((size_t)count, sizeof *steps, error);
    if (!steps) return false;
    int64_t start = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t frame = frame_at_step(tag, i);
        const int64_t length =
            speed != 0 ? TICKS_A_FRAME : (int64_t)timing->milliseconds[frame] * TICKS_A_MILLISECOND;
        steps[i] = (psi_timed_frame){frame - sprite->plan.first, start, length};
        start += length;
    }
    sprite->plan.frames = count;
    sprite->animation.steps = steps;
    sprite->animation.rate = TICKS_A_FRAME * (speed != 0 ? speed : 1);
    sprite->animation.stops = tag->repeats > 0;
    return true;
}

static bool add_tag(ps_assets *assets, ps_sprite_id whole, const psi_tag *tag,
                    const psi_timing *timing, ps_error *error) {
    const char *prefix = assets->sprite_names.list.items[whole - 1];
    psi_text text = {0};
    psi_text_add(&text, "%s/%s", prefix, tag->name);
    char *name = psi_text_finish(&text, error);
    psi_sprite made = assets->sprites.items[whole - 1];
    made.animation.steps = NULL;
    const bool ok = name && lay_out(&made, tag, timing, error) &&
                    PSI_RESERVE(assets->sprites, assets->sprites.count + 1, error) &&
                    psi_claim_name(&assets->sprite_names, name, "sprite", error);
    free(name);
    if (!ok) return free(made.animation.steps), false;
    made.animation.tag =
        assets->sprite_names.list.items[assets->sprites.count] + strlen(prefix) + 1;
    assets->sprites.items[assets->sprites.count++] = made;
    return true;
}

ps_sprite_id psi_add_timed_sprite(ps_assets *assets, const ps_sprite *sprite,
                                  const psi_image *sheet, const psi_timing *timing,
                                  ps_error *error) {
    int64_t steps = 0;
    for (size_t i = 0; i < timing->tag_count; i++) steps += count_steps(&timing->tags[i]);
    if (steps > PSI_MAX_STEPS)
        return PSI_FAIL(error, PS_ERROR_LIMIT,
                        "the tags, with their repeats, are past the limit of %d frames",
                        PSI_MAX_STEPS);
    const ps_sprite_id id =
        ps_assets_add_sprite(assets, sprite, sheet->rgba, sheet->w, sheet->h, error);
    if (!id) return 0;
    psi_sprite *whole = &assets->sprites.items[id - 1];
    const psi_tag all = {.from = whole->plan.first,
                         .to = whole->plan.first + whole->plan.frames - 1};
    whole->animation.whole = id;
    bool ok = lay_out(whole, &all, timing, error);
    for (size_t i = 0; ok && i < timing->tag_count; i++) {
        const psi_tag *tag = &timing->tags[i];
        if (tag->from >= all.from && tag->to <= all.to)
            ok = add_tag(assets, id, tag, timing, error);
    }
    return ok ? id : 0;
}

static int64_t time_at(const psi_timed_frame *steps, int32_t count, double image_index) {
    const double index = psi_within(image_index, PS_MAX_COORD);
    const int32_t whole = psi_floor(index);
    const psi_timed_frame *step = &steps[(whole % count + count) % count];
    const int64_t into = (int64_t)psi_nearest((index - whole) * (double)step->length);
    return step->start + (into < step->length ? into : step->length - 1);
}

static double index_at(const psi_timed_frame *steps, int32_t count, int64_t time) {
    int32_t low = 0;
    for (int32_t high = count; high - low > 1;) {
        const int32_t middle = low + (high - low) / 2;
        if (steps[middle].start <= time)
            low = middle;
        else
            high = middle;
    }
    return low + (double)(time - steps[low].start) / (double)steps[low].length;
}

bool psi_animation_advance(const psi_animation *animation, int32_t count, ps_instance *self) {
    const psi_timed_frame *steps = animation->steps;
    const int64_t total = steps[count - 1].start + steps[count - 1].length;
    const int64_t before = time_at(steps, count, self->image_index);
    const double ticks = psi_within(self->image_speed * animation->rate, 1e15);
    const int64_t after = before + (int64_t)psi_nearest(ticks);
    if (!animation->stops) {
        self->image_index = index_at(steps, count, (after % total + total) % total);
        return after < 0 || after >= total;
    }
    /* It rests on its last tick, or backwards on its first, so it comes to its end only once. */
    const int64_t held = after < 0 ? 0 : after < total ? after : total - 1;
    self->image_index = index_at(steps, count, held);
    return held != before && (held == 0 || held == total - 1);
}
