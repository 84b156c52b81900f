/* The calls that ask for sound. All of them go through `send`. */
#include "world/io/audio.h"
#include "world/access.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void psi_soundtrack_assign(psi_soundtrack **soundtrack, psi_soundtrack *from) {
    if (from) atomic_fetch_add(&from->users, 1);
    if (*soundtrack && atomic_fetch_sub(&(*soundtrack)->users, 1) == 1) free(*soundtrack);
    *soundtrack = from;
}

bool psi_loop_is_on(const ps_world *world, const psi_track *loop) {
    return *loop->name && (!loop->owner || psi_by_id(world, loop->owner));
}

static const psi_soundtrack *soundtrack_of(const ps_world *world) {
    static const psi_soundtrack silence;
    return world->soundtrack ? world->soundtrack : &silence;
}

/* The world's soundtrack, to change; or NULL. */
static psi_soundtrack *own_soundtrack(ps_world *world) {
    const psi_soundtrack *old = soundtrack_of(world);
    if (atomic_load(&old->users) == 1) return world->soundtrack;
    psi_soundtrack *copy = psi_alloc(1, sizeof *copy, psi_error_slot(world));
    if (!copy) return NULL;
    atomic_init(&copy->users, 0);
    copy->music = old->music;
    copy->fade_end = old->fade_end;
    memcpy(copy->loops, old->loops, sizeof copy->loops);
    psi_soundtrack_assign(&world->soundtrack, copy);
    return copy;
}

static bool has_name(const psi_track *track, const char *name) {
    return strncmp(track->name, name ? name : "", sizeof track->name - 1) == 0;
}

static bool is_as_asked(const psi_track *track, const ps_audio_request *request) {
    return has_name(track, request->name) && track->owner == request->owner &&
           track->volume == request->volume && track->pitch == request->pitch &&
           track->pan == request->pan;
}

static void set_track(psi_track *track, const ps_audio_request *request) {
    *track = (psi_track){"", request->owner, request->volume, request->pitch, request->pan};
    snprintf(track->name, sizeof track->name, "%s", request->name ? request->name : "");
}

static void note_music(ps_world *world, const ps_audio_request *request) {
    const psi_soundtrack *old = soundtrack_of(world);
    /* Asking again leaves a fade alone, unless this one would end sooner. */
    const bool sooner = request->frame + request->fade < old->fade_end;
    psi_soundtrack *soundtrack =
        is_as_asked(&old->music, request) && !sooner ? NULL : own_soundtrack(world);
    if (!soundtrack) return;
    set_track(&soundtrack->music, request);
    soundtrack->fade_end = request->frame + request->fade;
}

/* The place of this loop, or else a free one, or else that of the quietest, if that is quieter.
 * -1 when there is none. */
static int32_t place_for_loop(const ps_world *world, const ps_audio_request *request) {
    int32_t place = -1;
    double least = request->volume;
    for (int32_t i = 0; i < PSI_MAX_LOOPS; i++) {
        const psi_track *loop = &soundtrack_of(world)->loops[i];
        if (loop->owner == request->owner && has_name(loop, request->name)) return i;
        const double volume = psi_loop_is_on(world, loop) ? loop->volume : -1;
        if (volume >= least) continue;
        least = volume;
        place = i;
    }
    return place;
}

/* True when the loop was not playing, and now is. */
static bool note_loop(ps_world *world, const ps_audio_request *request) {
    const int32_t place = place_for_loop(world, request);
    if (place < 0) return false;
    const psi_track *old = &soundtrack_of(world)->loops[place];
    const bool begins = old->owner != request->owner || !has_name(old, request->name);
    psi_soundtrack *soundtrack = is_as_asked(old, request) ? NULL : own_soundtrack(world);
    if (soundtrack) set_track(&soundtrack->loops[place], request);
    return begins;
}

static void note_stop(ps_world *world, const ps_audio_request *request) {
    for (size_t i = 0; i < PSI_MAX_LOOPS; i++) {
        const psi_track *loop = &soundtrack_of(world)->loops[i];
        if (*loop->name && loop->owner == request->owner &&
            (!request->name || has_name(loop, request->name)) && own_soundtrack(world))
            world->soundtrack->loops[i] = (psi_track){0};
    }
}

/* A test draws only now and then, so what a draw event plays cannot count. */
static void note_heard(ps_world *world, const ps_audio_request *request) {
    const int32_t number = psi_names_find(&world->assets->tested_sounds, request->name);
    if (number >= 0 && number < PSI_MAX_TESTED_SOUNDS && request->volume > 0 && !world->drawing)
        world->state.heard |= UINT64_C(1) << number;
}

static double held(double value, double low, double high, double if_nan) {
    return isnan(value) ? if_nan : value < low ? low : value > high ? high : value;
}

static void send(ps_world *world, ps_audio_request request) {
    const ps_audio_verb verb = request.verb;
    request.volume = held(request.volume, verb == PS_AUDIO_CHANGE_VOLUME ? -1 : 0, 1, 0);
    request.pitch = held(request.pitch, 1.0 / 8, 8, 1);
    request.pan = held(request.pan, -1, 1, 0);
    request.frame = world->state.frame;
    if (verb == PS_AUDIO_PLAY) note_heard(world, &request);
    if (verb == PS_AUDIO_MUSIC) note_music(world, &request);
    if (verb == PS_AUDIO_STOP_LOOP) note_stop(world, &request);
    const bool begins = verb == PS_AUDIO_LOOP && note_loop(world, &request);
    if (world->audio) world->audio(world->sound_context, &request);
    if (world->sound && (begins || verb == PS_AUDIO_PLAY || verb == PS_AUDIO_MUSIC))
        world->sound(world->sound_context, request.name, verb == PS_AUDIO_MUSIC);
}

void ps_play_sound(ps_world *world, const char *name) { ps_play_sound_with(world, name, 1, 1, 0); }

void ps_play_sound_with(ps_world *world, const char *name, double volume, double pitch,
                        double pan) {
    if (name) send(world, (ps_audio_request){PS_AUDIO_PLAY, name, volume, pitch, .pan = pan});
}

void ps_loop_sound(ps_world *world, const ps_instance *owner, const char *name, double volume,
                   double pitch, double pan) {
    if (name)
        send(world,
             (ps_audio_request){PS_AUDIO_LOOP, name, volume, pitch, pan, .owner = ps_id_of(owner)});
}

void ps_stop_loop(ps_world *world, const ps_instance *owner, const char *name) {
    send(world, (ps_audio_request){PS_AUDIO_STOP_LOOP, name, .pitch = 1, .owner = ps_id_of(owner)});
}

void ps_play_music(ps_world *world, const char *name) { ps_fade_music(world, name, 1, 0); }

void ps_fade_music(ps_world *world, const char *name, double volume, int32_t frames) {
    send(world,
         (ps_audio_request){PS_AUDIO_MUSIC, name, volume, .pitch = 1, .fade = psi_max(frames, 0)});
}

static bool check_bus(ps_world *world, ps_bus bus) {
    return (uint32_t)bus < PSI_BUSES ||
           PSI_FAIL(psi_error_slot(world), PS_ERROR_INPUT, "there is no bus %d", (int)bus);
}

double ps_volume(ps_world *world, ps_bus bus) {
    if (!world->drawing)
        psi_set_error(psi_error_slot(world), PS_ERROR_USAGE,
                      "ps_volume is allowed only in a draw event, since a replay would get "
                      "another answer; ps_change_volume needs none");
    return world->drawing && check_bus(world, bus) && world->volumes ? world->volumes[bus] : 1;
}

void ps_set_volume(ps_world *world, ps_bus bus, double volume) {
    if (psi_may_change(world, "ps_set_volume") && check_bus(world, bus))
        send(world, (ps_audio_request){PS_AUDIO_SET_VOLUME, NULL, volume, .pitch = 1, .bus = bus});
}

void ps_change_volume(ps_world *world, ps_bus bus, double change) {
    if (psi_may_change(world, "ps_change_volume") && check_bus(world, bus))
        send(world,
             (ps_audio_request){PS_AUDIO_CHANGE_VOLUME, NULL, change, .pitch = 1, .bus = bus});
}
