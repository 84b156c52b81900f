"""The tunes, as four-channel ProTracker modules: a few kilobytes each, and any tracker opens them.
A tune is a melody over a chord for each bar. The bass, broken chords and drums follow from those."""

import struct
from dataclasses import dataclass
from pathlib import Path

from sounds import Shape, Sound, bell, noise, reed, sine

ROWS_A_BAR, ROWS_A_PATTERN = 16, 64
SCALE = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
REED, BELL, HARP, BASS, KICK, SNARE, HAT = range(1, 8)
Cell = tuple[int, int]  # an instrument, and semitones above its lowest C


@dataclass(frozen=True)
class Tune:
    tempo: int
    lead: int
    chords: str  # a capital is major
    melody: str  # eight quavers a bar; ' is an octave up, and a dot lets the note ring
    bass: str  # a bar in sixteenths: which note of the chord
    harp: str
    drums: str


TUNES = {
    "lullaby": Tune(
        84, BELL, "C a F G C e F G a e F C d G C C",
        """e . g . c' . . b   a . . . e . . .   f . a . c' . d' c'   b . . . g . . .
           e . g . c' . . d'  e' . . . b . g .  a . c' . f' . e' c'  d' . . . . . . .
           e' . . d' c' . a . b . . a g . e .   a . . g f . a c'     g . . . e . . .
           f . a . d' . c' .  b . g . a . b .   c' . . . . . . .     . . . . . . . .""",
        "0.......2.......", "0.2.3.4.3.2.3.2.", "................"),
    "meadow": Tune(
        126, REED, "C F C G C F G C F G e a F G C G",
        """g . e g c' . g .   a . f a c' . a .  g a g e c . e g      d . . e d . . .
           g . e g c' . d' e' f' . e' d' c' . a . b . g a b . d' .   c' . . . . . . .
           a . a b c' . a .   b . b c' d' . b . e' . d' b g . b .    c' . b a e . . .
           f a c' f' e' . c' . d' . b g a . b . c' . g . e . c .     d . . . . . e f""",
        "0...2..20...2.1.", "..3...4...3.4.3.", "k.h.s.h.k.k.s.hh"),
    "mine": Tune(
        100, BELL, "a a F E a a d E F G a a d F E E",
        """a . . c' b . e .   a . . . . . . .   a . . c' f' . e' c'  b . . . g# . . .
           a . . c' b . e .   a . c' . e' . . . f' . e' d' a . d' .  e' . . . . . . .
           c' . a . f . a c'  d' . b . g . b d' e' . . d' c' . b c'  a . . . . . . .
           d' . . a f . a .   c' . . a f . a .  b . g# . e . g# .    b . . . . . . .""",
        "0..0..2.0.....2.", "3..2..4...2..3..", "k.....h.s..h..h."),
    "shore": Tune(
        112, BELL, "F Bb C F F Bb C F Bb F g C Bb F C F",
        """a . . c' . . a f   bb . . d' . . bb . g . . c' . e' d' c' a . f . . . . .
           a . . c' . . f' e' d' . . f' . . d' bb c' . . g . a bb g  f . . . . . . .
           d' d' . f' . d' bb . c' c' . f' . c' a . bb . . d' . bb a g c' . . e' . g' . .
           f' . . d' . bb c' d' c' . . a . f g a g . . e . c' bb g   f . . . . . . .""",
        "0.....1.....2...", "..34..34..34..3.", "k.hs..s.k.hs..sh"),
    "summit": Tune(
        144, REED, "d Bb F C d Bb C C Bb C a d g Bb A A",
        """d' . . a d' e' f' . f' . e' d' bb . . . c' . . a c' f' a' . g' . f' e' c' . . .
           d' . . a d' e' f' . bb' . a' g' f' . d' . e' . . c' e' . g' . g' . . . . . . .
           f' . . f' d' . f' . g' . . g' e' . g' . a' . g' e' c' . e' . f' . e' d' a . . .
           bb . d' . g' . f' . f' . d' . bb . d' . e' . c#' . a . c#' . e' . . . . . . .""",
        "0.0.0.2.0.0.2.3.", "0234023402340432", "k.h.s.hkk.h.s.hh"),
}


def pluck(shape: Shape, cycle: int, length: int) -> Sound:
    """With a cycle of 64 samples, its lowest C is two octaves below middle C."""
    return [shape(n / cycle) * min(1, n / 24) * (1 - n / length) ** 1.7 for n in range(length)]


def instruments() -> list[tuple[Sound, int]]:
    """Each with its volume, out of 64."""
    kick = [sine(7 * (n / 800) ** 0.6) * (1 - n / 800) for n in range(800)]
    return [(pluck(reed, 16, 5000), 26), (pluck(bell, 16, 7000), 36), (pluck(sine, 32, 2000), 15),
            (pluck(bell, 64, 2400), 38), (kick, 36), (pluck(noise, 1, 800), 16),
            (pluck(noise, 1, 240), 9)]


def semitones(name: str) -> int:
    return SCALE[name[0].lower()] + name.count("#") - name[1:].count("b") + 12 * name.count("'")


def row(tune: Tune, number: int) -> list[Cell | None]:
    bar, step = divmod(number, ROWS_A_BAR)
    chord = tune.chords.split()[bar]
    third, root = 4 if chord[0].isupper() else 3, semitones(chord)
    notes = [root + n for n in (0, third, 7, 12, 12 + third)]
    sung = tune.melody.split()[number // 2] if number % 2 == 0 else "."
    bass, harp, drum = tune.bass[step], tune.harp[step], tune.drums[step]
    return [None if sung == "." else (tune.lead, semitones(sung)),
            None if harp == "." else (HARP, notes[int(harp)]),
            None if bass == "." else (BASS, notes[int(bass)]),
            {"k": (KICK, 12), "s": (SNARE, 14), "h": (HAT, 30)}.get(drum)]


def pack(cell: Cell | None, effect: int) -> bytes:
    instrument, period = (cell[0], round(856 / 2 ** (cell[1] / 12))) if cell else (0, 0)
    return struct.pack(">HH", period, instrument << 12 | effect)


def save(name: str, tune: Tune, path: Path) -> None:
    rows, samples = len(tune.chords.split()) * ROWS_A_BAR, instruments()
    if len(tune.melody.split()) * 2 != rows:
        raise ValueError(f"the melody of '{name}' does not have eight quavers for each chord")
    patterns = rows // ROWS_A_PATTERN
    data = struct.pack("20s", name.encode())
    for sound, volume in samples + [([], 0)] * (31 - len(samples)):
        data += struct.pack(">22sHBBHH", b"", len(sound) // 2, 0, volume, 0, 1)
    data += struct.pack("BB128s4s", patterns, 127, bytes(range(patterns)), b"M.K.")
    for number in range(rows):
        # Effect E8 brings the channels in from the far left and right, and F sets the tempo.
        effects = [0xE88, 0xE89, 0xE87, 0xE86 if number else 0xF00 | tune.tempo]
        data += b"".join(map(pack, row(tune, number), effects))
    data += b"".join(struct.pack("b", round(127 * x)) for sound, _ in samples for x in sound)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
