#include "app/devices/mixer.h"

#include <math.h>

/* A gain takes RAMP samples to go from 0 to 1, since a jump would click. */
enum { RAMP = 256, BLOCK = 256 };

static void tune(psi_voice *voice, double volume, double pitch, double pan) {
    voice->step = (uint64_t)(pitch * 0x1p32);
    voice->wanted[0] = (float)(volume * fmin(1, 1 - pan));
    voice->wanted[1] = (float)(volume * fmin(1, 1 + pan));
}

static psi_voice *voice_to_take(psi_mixer *mixer) {
    psi_voice *best = mixer->voices;
    size_t most = 0;
    for (psi_voice *it = mixer->voices; it < mixer->voices + PSI_VOICES; it++) {
        if (!it->clip.length) return it;
        size_t copies = 0;
        for (size_t i = 0; i < PSI_VOICES; i++)
            copies += mixer->voices[i].clip.samples == it->clip.samples;
        if (copies < most || (copies == most && it->serial > best->serial)) continue;
        best = it;
        most = copies;
    }
    return best;
}

void psi_mixer_play(psi_mixer *mixer, psi_clip clip, double volume, double pitch, double pan) {
    if (!clip.length || volume == 0) return;
    psi_voice *voice = voice_to_take(mixer);
    *voice = (psi_voice){clip, .serial = ++mixer->serial};
    tune(voice, volume, pitch, pan);
    memcpy(voice->gains, voice->wanted, sizeof voice->gains);
}

void psi_mixer_end_loops(psi_mixer *mixer) {
    for (size_t i = 0; i < PSI_LOOP_VOICES; i++) mixer->loops[i].ending = true;
}

void psi_mixer_loop(psi_mixer *mixer, psi_clip clip, const psi_track *loop) {
    psi_voice *voice = NULL;
    for (psi_voice *it = mixer->loops; it < mixer->loops + PSI_LOOP_VOICES; it++)
        if ((it->clip.samples == clip.samples && it->owner == loop->owner) ||
            (!voice && !it->clip.length))
            voice = it;
    if (!voice || !clip.length) return;
    if (!voice->clip.length) *voice = (psi_voice){clip, .owner = loop->owner, .loops = true};
    voice->ending = false;
    tune(voice, loop->volume, loop->pitch, loop->pan);
}

void psi_mixer_fade(psi_mixer *mixer, double gain, double samples) {
    mixer->music_wanted = gain;
    if (samples < 1)
        mixer->music_gain = gain;
    else
        mixer->music_slope = fabs(gain - mixer->music_gain) / samples;
}

static double approach(double value, double wanted, double step) {
    return value + step < wanted ? value + step : value - step > wanted ? value - step : wanted;
}

/* Adds a voice to `sums`, reading between its samples in a straight line. */
static void add_voice(psi_voice *voice, float *sums, size_t length) {
    const uint64_t end = (uint64_t)voice->clip.length << 32;
    for (size_t i = 0; i < length && voice->clip.length; i++) {
        const size_t at = (size_t)(voice->position >> 32);
        const size_t next = at + 1 < voice->clip.length ? at + 1 : voice->loops ? 0 : at;
        const float share = (float)(uint32_t)voice->position * 0x1p-32F;
        for (size_t side = 0; side < 2; side++) {
            const float a = voice->clip.samples[2 * at + side],
                        b = voice->clip.samples[2 * next + side];
            voice->gains[side] = (float)approach(
                voice->gains[side], voice->ending ? 0 : voice->wanted[side], 1.0 / RAMP);
            sums[2 * i + side] += (a + (b - a) * share) * voice->gains[side];
        }
        voice->position += voice->step;
        const bool over = voice->position >= end;
        if (over) voice->position %= end;
        if (voice->loops ? voice->ending && voice->gains[0] + voice->gains[1] == 0 : over)
            *voice = (psi_voice){0};
    }
}

static void mix_block(psi_mixer *mixer, int16_t *stream, size_t length) {
    float sums[2 * BLOCK] = {0};
    for (size_t i = 0; i < PSI_VOICES; i++) add_voice(&mixer->voices[i], sums, length);
    for (size_t i = 0; i < PSI_LOOP_VOICES; i++) add_voice(&mixer->loops[i], sums, length);
    for (size_t i = 0; i < 2 * length; i++) {
        if (i % 2 == 0)
            mixer->music_gain =
                approach(mixer->music_gain, mixer->music_wanted, mixer->music_slope);
        const double sum = stream[i] * mixer->music_gain * mixer->volumes[PS_MUSIC_BUS] +
                           sums[i] * mixer->volumes[PS_SOUND_BUS];
        stream[i] = (int16_t)psi_nearest(psi_within(sum, INT16_MAX));
    }
}

void psi_mixer_mix(psi_mixer *mixer, int16_t *stream, size_t length) {
    for (size_t done = 0; done < length; done += BLOCK)
        mix_block(mixer, stream + 2 * done, length - done < BLOCK ? length - done : BLOCK);
}
