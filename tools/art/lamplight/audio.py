"""The sounds and the tunes."""

from music import BELL, REED, Tune
from sounds import Sound, bell, chime, mix, noise, reed, sine, tone

TUNES = {
    "tide": Tune(
        92, BELL, "d F C g d F C A Bb F g d Bb C d d",
        """a . . d' f' . e' d'  c' . a . . . f .   g . . c' e' . d' c'  bb . g . . . . .
           a . . d' f' . g' a'  a' . f' . c' . . .  e' . g' . e' . c' d' e' . . . c#' . . .
           d' . f' . bb' . a' g' a' . . f' c' . . . bb . d' . g' . f' e' f' . . d' a . . .
           bb . . d' f' . d' .  e' . . c' g . e' .  d' . . . . . . .     . . . . . . . .""",
        "0.....2.3.....2.", "0.2.3.2.4.2.3.2.", "k.......h.....h."),
    "depths": Tune(
        104, BELL, "e e C D e e a B C G a e C D B B",
        """e . . . b . a g     f# . g . e . . .    e . . . c' . b a     a . f# . d . . .
           e . g . b . e' .    d' . b . g . b .    c' . . a e . a c'    b . . . d#' . . .
           e' . . c' g . c' e' d' . . b g . . .    c' . . a e . a c'    b . g . e . . .
           g . c' . e' . g' .  f#' . d' . a . d' . d#' . . b f# . b .   b . . . . . . .""",
        "0..0....2..2..0.", "..3...2...4...2.", "k..h..h.s.....h."),
    "tower": Tune(
        120, REED, "g g Eb F g g c D Eb Bb c g Eb F D D",
        """g . bb . d' . . c'   bb . a . g . d .    eb . g . bb . . g    a . c' . f . . .
           g . bb . d' . g' .   f' . d' . bb . d' . eb' . . d' c' . g .  a . . . f# . . .
           g' . . f' eb' . bb . d' . . c' bb . f .  eb' . . d' c' . eb' . d' . bb . g . . .
           bb . eb' . g' . eb' . c' . f' . a' . f' . f#' . . d' a . c' . d' . . . . . . .""",
        "0...0.2.0...2.3.", ".2.3.2.4.2.3.2.4", "k.h.s.h.k.h.s.hk"),
    "duel": Tune(
        156, REED, "c c Ab G c c f G",
        """c' c' . g c' . eb' d'  c' . g . eb . g .  ab ab . eb ab . c' eb' d' . b . g . b d'
           eb' eb' . c' eb' . g' f' eb' . c' . g . c' . f' . ab' . f' . c' ab g . b . d' f' eb' d'""",
        "0.00.0.20.00.2.3", "3.2.3.4.3.2.4.2.", "k.hks.h.k.hks.ss"),
}


def effects() -> dict[str, Sound]:
    return {
        "jump": tone(bell, 0.12, 330, 700, 0.25),
        "swipe": mix([tone(noise, 0.16, 1200, 6500, 0.3), tone(sine, 0.1, 180, 320, 0.12)]),
        "hit": mix([tone(reed, 0.12, 700, 160), tone(noise, 0.08, 5000, 1500)]),
        "hurt": mix([tone(reed, 0.3, 440, 140, wobble=0.15), tone(noise, 0.45, 7500, 5000, 0.2)]),
        "ember": chime((14, 21, 26), 0.05, 0.25),
        "prize": chime((2, 5, 9, 14, 17, 21), 0.08, 0.5),
        "light": mix([tone(noise, 0.3, 600, 3000, 0.25), tone(bell, 0.35, 294, 587, 0.22)]),
        "open": mix([tone(reed, 0.07, 110 + 12 * n, 70, 0.25) for n in range(7)], 0.06),
        "slam": mix([tone(sine, 0.45, 95, 30, 0.45), tone(bell, 0.7, 233, 228, 0.2), tone(noise, 0.3, 1800, 200, 0.25)]),
        "warn": tone(reed, 0.4, 200, 620, 0.18, 0.12),
        "tick": tone(bell, 0.05, 880, volume=0.2),
    }
