/* What the blocks did to a body before its own move. */
#include "explain/contacts.h"
#include "explain/sentences.h"

/* A body and a block, each before and after the blocks' moves. */
typedef struct {
    const psi_probe_log *probe_log;
    const ps_instance *body;
    const ps_mask *mask; /* the block's */
    psi_ivec body_was, body_is, block_was, block_is;
} meeting;

bool psi_is_block_for(const psi_probe_log *probe_log, const ps_instance *other) {
    return other->id != probe_log->id && ps_is_solid(other) && !psi_is_mover(other) &&
           (other->move.layers & probe_log->options.layers);
}

static psi_ivec place_of(int32_t x, int32_t y) { return (psi_ivec){psi_coord(x), psi_coord(y)}; }

static bool differ(psi_ivec a, psi_ivec b) { return a.x != b.x || a.y != b.y; }

static meeting meeting_with(const psi_probe_log *probe_log, const ps_instance *block) {
    const ps_instance *body = psi_by_id(probe_log->world, probe_log->id);
    const ps_motion *start = probe_log->probes.count ? &probe_log->probes.items[0].from : NULL;
    return (meeting){probe_log,
                     body,
                     ps_instance_mask(probe_log->world, block),
                     place_of(body->xprevious, body->yprevious),
                     start ? place_of(start->x, start->y) : place_of(body->x, body->y),
                     place_of(block->xprevious, block->yprevious),
                     place_of(block->x, block->y)};
}

static bool meet(const meeting *it, psi_ivec body, psi_ivec block) {
    return ps_masks_meet(it->probe_log->mask, body.x, body.y, it->mask, block.x, block.y);
}

/* Whether the block came to the body's place. A fast one may have gone right past it. */
static bool runs_into(const meeting *it) {
    const int32_t dx = it->block_is.x - it->block_was.x, dy = it->block_is.y - it->block_was.y;
    const int64_t steps = psi_min(psi_max(psi_abs(dx), psi_abs(dy)), PS_MAX_SPEED);
    for (int64_t step = 1; step <= steps; step++)
        if (meet(it, it->body_was,
                 (psi_ivec){it->block_was.x + (int32_t)(dx * step / steps),
                            it->block_was.y + (int32_t)(dy * step / steps)}))
            return true;
    return false;
}

/* A psi_encounter_kind, or -1 when the block did nothing to it. */
static int32_t kind_of(const meeting *it, const ps_instance *block) {
    if (!psi_is_mover(it->body) || !differ(it->block_was, it->block_is)) return -1;
    const psi_ivec down = psi_to_room(psi_gravity_of(&it->probe_log->options), (psi_ivec){0, 1});
    const psi_ivec lower = {it->body_was.x + down.x, it->body_was.y + down.y};
    const bool rode = meet(it, lower, it->block_was) && !meet(it, it->body_was, it->block_was);
    const bool moved = differ(it->body_was, it->body_is);
    const bool inside = !block->oneway && meet(it, it->body_is, it->block_is);
    if (inside && it->body->crushed) return PSI_CRUSHES;
    if (rode && moved) return PSI_CARRIES;
    if (!block->oneway && runs_into(it)) return moved ? PSI_PUSHES : PSI_RUNS_OVER;
    return rode ? PSI_LEAVES_BEHIND : -1;
}

bool psi_was_pushed(const psi_probe_log *probe_log) {
    PSI_EACH (probe_log->world, NULL, block) {
        if (!psi_is_block_for(probe_log, block)) continue;
        const meeting it = meeting_with(probe_log, block);
        const int32_t kind = kind_of(&it, block);
        if (kind == PSI_PUSHES || kind == PSI_CRUSHES) return true;
    }
    return false;
}

static void say(psi_encounter *contact, const meeting *it, bool was_crushed) {
    const psi_probe_log *probe_log = it->probe_log;
    const psi_phrase went =
        psi_distance_phrase(it->block_is.x - it->block_was.x, it->block_is.y - it->block_was.y);
    const psi_phrase taken =
        psi_distance_phrase(it->body_is.x - it->body_was.x, it->body_is.y - it->body_was.y);
    char *text = contact->sentence;
    psi_add_words(contact->fact, "%.100s goes %s", contact->block, went.text);
    psi_add_words(text, "the block %.100s ", contact->block);
    if (contact->kind == PSI_CARRIES) {
        psi_add_words(text, "moves under it, and carries it %s", taken.text);
    } else if (contact->kind == PSI_LEAVES_BEHIND) {
        psi_add_words(text, "moves under it, and leaves it behind");
    } else if (contact->kind == PSI_RUNS_OVER) {
        psi_add_words(text, "moves into it without pushing it, so they overlap");
    } else if (contact->kind == PSI_CRUSHES) {
        psi_add_words(text, was_crushed ? "goes on into it: it is crushed already"
                                        : "presses it against a solid: with nowhere to go, it is "
                                          "crushed");
    } else {
        psi_add_words(text, "runs into it, and pushes it %s", taken.text);
        if (!probe_log->options.centre_foot &&
            ps_terrain_meets(probe_log->world->terrain, probe_log->options.layers, probe_log->mask,
                             it->body_is.x, it->body_is.y))
            psi_add_words(text, ", into a solid");
    }
}

bool psi_find_blocks(psi_explained *it, ps_error *error) {
    const psi_probe_log *probe_log = &it->probe_log;
    char label[PSI_LABEL_SIZE];
    PSI_EACH (probe_log->world, NULL, block) {
        if (!psi_is_block_for(probe_log, block)) continue;
        const meeting met = meeting_with(probe_log, block);
        const int32_t kind = kind_of(&met, block);
        if (kind < 0) continue;
        psi_encounter contact = {(psi_encounter_kind)kind, .from = it->before,
                                 .place = met.body_is};
        contact.from.x = met.body_was.x;
        contact.from.y = met.body_was.y;
        snprintf(contact.block, sizeof contact.block, "%s",
                 psi_label(probe_log->world, block, label));
        say(&contact, &met, it->was_crushed);
        if (!PSI_PUSH(it->contacts, contact, error)) return false;
    }
    return true;
}
