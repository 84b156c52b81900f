"""Sound effects, each a few swept tones and some noise."""

import math
import wave
from collections.abc import Callable, Sequence
from pathlib import Path

from picture import chance

RATE = 16000
Sound = list[float]
Shape = Callable[[float], float]


def sine(turns: float) -> float:
    return math.sin(math.tau * turns)


def reed(turns: float) -> float:
    """A square wave with its corners taken off."""
    return (sine(turns) + sine(3 * turns) / 3 + sine(5 * turns) / 6) * 0.9


def bell(turns: float) -> float:
    return 0.75 * sine(turns) + 0.25 * sine(2 * turns)


def noise(turns: float) -> float:
    whole, part = int(turns), turns % 1
    return 2 * (chance(whole) * (1 - part) + chance(whole + 1) * part) - 1


def tone(shape: Shape, seconds: float, start: float, end: float = 0, volume: float = 0.3,
         wobble: float = 0) -> Sound:
    """Sweeps from one pitch to another, in hertz, as it dies away."""
    count, turns, samples = int(seconds * RATE), 0.0, []
    for n in range(count):
        pitch = start * ((end or start) / start) ** (n / count)
        turns += pitch * (1 + wobble * sine(24 * n / RATE)) / RATE
        samples.append(volume * shape(turns) * min(1, n / 40) * (1 - n / count) ** 1.6)
    return samples


def mix(sounds: Sequence[Sound], gap: float = 0) -> Sound:
    """Each starts `gap` seconds after the last."""
    step = int(gap * RATE)
    total = [0.0] * max(n * step + len(sound) for n, sound in enumerate(sounds))
    for n, sound in enumerate(sounds):
        for at, sample in enumerate(sound, n * step):
            total[at] += sample
    return total


def chime(semitones: Sequence[int], gap: float, seconds: float) -> Sound:
    return mix([tone(bell, seconds, 523.25 * 2 ** (n / 12), volume=0.22) for n in semitones], gap)


def effects() -> dict[str, Sound]:
    return {
        "jump": tone(reed, 0.14, 260, 640, 0.2),
        "land": mix([tone(sine, 0.08, 150, 60), tone(noise, 0.06, 1500, 500, 0.15)]),
        "star": chime((12, 19, 24), 0.045, 0.2),
        "stomp": mix([tone(reed, 0.1, 520, 130), tone(sine, 0.12, 400, 1100)], 0.06),
        "hurt": tone(reed, 0.45, 620, 110, wobble=0.1),
        "lantern": chime((0, 7, 12, 16), 0.08, 0.45),
        "beacon": chime((-5, 0, 4, 7, 4, 7, 12, 16, 19, 24), 0.11, 0.6),
        "spring": tone(bell, 0.32, 150, 720, 0.4, 0.16),
        "dig": tone(noise, 0.09, 3200, 900, 0.35),
        "slam": mix([tone(sine, 0.3, 110, 35, 0.45), tone(noise, 0.25, 1300, 200, 0.3)]),
        "roll": mix([tone(reed, 0.4, 130, 900, 0.18, 0.2), tone(noise, 0.4, 800, 6000, 0.14)]),
        "kick": tone(bell, 0.11, 420, 170, 0.45),
        "splash": mix([tone(noise, 0.5, 7000, 1400, 0.35), tone(sine, 0.12, 200, 700)]),
    }


def save(sound: Sound, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(b"".join(
            round(sample * 32767).to_bytes(2, "little", signed=True) for sample in sound))
