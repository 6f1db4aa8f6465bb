"""Synthesises assets/sounds and assets/music. Run it after a change here, and commit what it wrote.

It needs oggenc, from Debian's vorbis-tools. The game does not.
"""

import array
import math
import random
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from synthesis import (
    RATE,
    Sound,
    add,
    at_peak,
    band,
    blown,
    decaying,
    echoed,
    frames,
    hertz,
    high_pass,
    mix,
    oscillator,
    ramped,
    scaled,
    struck,
    sweep,
)

ASSETS = Path(__file__).resolve().parent.parent / "assets"

# Instruments.


@cache
def bell(note: str, time: float = 0.25) -> Sound:
    modes = [(1, 1, time), (2, 0.3, time / 2), (3.01, 0.12, time / 3), (5.4, 0.05, time / 6)]
    return struck(hertz(note), time * 4, modes)


@cache
def lute(note: str) -> Sound:
    modes = [(n, abs(math.sin(n * 0.7)) / n**1.2, 0.42 / n**0.7) for n in range(1, 10)]
    return struck(hertz(note), 1.3, modes)


@cache
def flute(note: str, seconds: float) -> Sound:
    return blown(hertz(note), seconds, [1, 0.22, 0.12, 0.03])


def horn(note: str, seconds: float) -> Sound:
    return blown(hertz(note), seconds, [1, 0.7, 0.45, 0.25, 0.12, 0.05])


def thump(start: float, end: float, time: float) -> Sound:
    return decaying(sweep(time * 5, start, end, time / 2), time)


def burst(low: float, high: float, time: float, seed: int, attack: float = 0.002) -> Sound:
    return decaying(band(time * 5, low, high, seed), time, attack)


def wood(frequency: float, time: float) -> Sound:
    modes = [(1, 1, time), (2.3, 0.5, time / 1.5), (3.9, 0.3, time / 2.5), (6.1, 0.1, time / 4)]
    return struck(frequency, time * 5, modes)


def run_of_bells(notes: str, gap: float, time: float) -> Sound:
    return mix(*((gap * at, 1, bell(note, time)) for at, note in enumerate(notes.split())))


# Effects.


def step(seed: int) -> Sound:
    return mix(
        (0, 0.7, thump(170 + 15 * seed, 85, 0.022)),
        (0, 0.6, burst(250, 1500, 0.018, seed, 0.004)),
        (0.025, 0.2, burst(1500, 5000, 0.025, seed + 10, 0.012)),
    )


def jump(frequency: float) -> Sound:
    return mix(
        (0, 1, decaying(sweep(0.25, frequency, frequency * 2.3, 0.1), 0.08, 0.008)),
        (0, 0.35, burst(700, 3000, 0.05, 20, 0.03)),
    )


def knock(frequency: float, seed: int) -> Sound:
    return mix(
        (0, 1, wood(frequency, 0.035)),
        (0, 0.5, burst(400, 3000, 0.008, seed)),
        (0.085, 0.35, wood(frequency * 1.12, 0.025)),
    )


def blast(time: float, seed: int) -> Sound:
    parts = mix(
        (0, 1, thump(190, 48, time * 0.7)),
        (0, 1.1, burst(50, 450, time, seed)),
        (0, 0.8, burst(300, 2200, time / 3, seed + 1)),
        (0, 0.4, burst(1500, 7000, time / 10, seed + 2)),
    )
    return [math.tanh(1.3 * sample) for sample in parts]


def explosion() -> Sound:
    chance = random.Random(5)
    rubble = [
        (0.25 + 0.08 * at + 0.06 * chance.random(), 0.1 * 0.85**at, wood(frequency, 0.02))
        for at, frequency in enumerate(300 + 500 * chance.random() for _ in range(12))
    ]
    return mix((0, 1, blast(0.36, 40)), *rubble)


def spring() -> Sound:
    def frequency(time: float) -> float:
        wobble = 0.22 * math.exp(-time / 0.3) * math.sin(math.tau * 17 * time)
        return (170 + 420 * time) * (1 + wobble)

    overtone = oscillator(0.6, lambda time: 2 * frequency(time))
    return decaying(mix((0, 1, oscillator(0.6, frequency)), (0, 0.35, overtone)), 0.2)


def reload() -> Sound:
    def clank(frequency: float) -> Sound:
        return struck(frequency, 0.25, [(1, 1, 0.04), (2.76, 0.6, 0.05), (5.4, 0.3, 0.02)])

    return mix((0, 0.7, clank(420)), (0.09, 1, clank(560)), (0.09, 0.8, thump(180, 110, 0.03)))


def fanfare(notes: str, gap: float, chord: str) -> Sound:
    calls = [(gap * at, 1.0, horn(note, gap * 1.1)) for at, note in enumerate(notes.split())]
    end = [(gap * len(calls), 0.7, decaying(horn(note, 1.2), 0.9)) for note in chord.split()]
    return mix(*calls, *end)


def fire() -> Sound:
    """A loop. Every part of it is an overlapping grain, so it has no seam."""
    chance = random.Random(7)
    loop = [0.0] * frames(4)
    for grain in range(16):
        roar = ramped(band(0.75, 70, 650, 100 + grain), 0.37, 0.37)
        add(loop, roar, frames(grain / 4), 0.3 + 0.2 * chance.random())
        add(loop, ramped(band(0.75, 2000, 6000, 200 + grain), 0.37, 0.37), frames(grain / 4), 0.02)
    for crackle in range(70):
        low = 700 + 2000 * chance.random()
        pop = burst(low, low * 3, 0.002 + 0.004 * chance.random(), 300 + crackle, 0.0005)
        add(loop, pop, frames(0.05 + 3.9 * chance.random()), 0.08 + 0.7 * chance.random() ** 4)
    return loop


def effects() -> dict[str, tuple[float, Sound]]:
    """Each with its peak. They are balanced so that the game can play them all at volume 1."""
    return {
        **{f"step_{number}": (0.2, step(number)) for number in (1, 2, 3)},
        "jump": (0.25, jump(220)),
        "air_jump": (0.25, jump(330)),
        "land": (0.4, mix((0, 1, thump(150, 60, 0.045)), (0, 0.6, burst(200, 1800, 0.035, 21)))),
        "kick": (
            0.5,
            mix((0, 0.5, burst(500, 2500, 0.04, 22, 0.04)), (0.05, 1, thump(240, 80, 0.04))),
        ),
        "cannon": (0.75, blast(0.16, 30)),
        "impact": (0.6, mix((0, 1, thump(200, 70, 0.06)), (0, 0.9, burst(200, 2000, 0.04, 23)))),
        "block_1": (0.4, knock(260, 24)),
        "block_2": (0.4, knock(330, 25)),
        "explosion": (0.85, explosion()),
        "score": (0.2, bell("D5", 0.08)),
        "gold": (0.35, run_of_bells("A5 D6", 0.07, 0.16)),
        "crown": (0.45, run_of_bells("D5 F5 A5 D6", 0.075, 0.28)),
        "gem": (0.35, run_of_bells("A5 C6 E6 A6", 0.045, 0.15)),
        "reload": (0.35, reload()),
        "spring": (0.35, spring()),
        "clock": (0.3, wood(880, 0.02)),
        "wave": (0.5, fanfare("A3 D4 A4", 0.14, "D4 A4 D5")),
        "round_end": (0.7, fanfare("A4 G4 E4", 0.22, "D3 A3 D4 F#4")),
    }


# Music: sixteen bars in the Dorian mode on D. A tune has one word for each half of a beat, and a
# dash holds the note before it.

HALF_BEAT = 12250  # Frames, which is 108 beats a minute.
CHORDS = {
    "Dm": "D2 D3 A3 D4 F4",
    "C": "C2 C3 G3 C4 E4",
    "F": "F2 F3 A3 C4 F4",
    "G": "G2 G3 B3 D4 G4",
    "Am": "A2 E3 A3 C4 E4",
}
BARS = [
    ("Dm", "D5 - - E5 F5 - A5 -"),
    ("C", "G5 - E5 - C5 - E5 -"),
    ("Dm", "F5 - E5 D5 A4 - D5 -"),
    ("Am", "E5 - - - - - . ."),
    ("Dm", "D5 - - E5 F5 - A5 -"),
    ("G", "B5 - A5 G5 D5 - G5 -"),
    ("C", "E5 - F5 E5 C5 - E5 -"),
    ("Dm", "D5 - - - - - . ."),
    ("F", "A5 - - G5 F5 - C5 -"),
    ("C", "E5 - G5 - G5 - - -"),
    ("G", "G5 - - A5 B5 - G5 -"),
    ("Am", "A5 - E5 - E5 - . ."),
    ("F", "F5 - G5 A5 C6 - A5 -"),
    ("C", "G5 - E5 - C5 - D5 E5"),
    ("Am", "E5 - C5 - A4 - C5 -"),
    ("Dm", "D5 - - - . . . ."),
]
PICKING = (1, 2, 3, 4, 2, 3, 4, 3)


def music() -> list[Sound]:
    length = len(BARS) * 8 * HALF_BEAT
    left, right = [0.0] * length, [0.0] * length

    def play(sound: Sound, half_beat: int, gain: float, pan: float) -> None:
        add(left, sound, half_beat * HALF_BEAT, gain * math.sqrt(1 - pan))
        add(right, sound, half_beat * HALF_BEAT, gain * math.sqrt(1 + pan))

    drum, shaker = thump(150, 70, 0.07), burst(4000, 9000, 0.025, 50, 0.008)
    for bar, (chord, tune) in enumerate(BARS):
        root, words = CHORDS[chord].split(), tune.split()
        for at, word in enumerate(words):
            now = bar * 8 + at
            play(lute(root[PICKING[at]]), now, 0.4 if at % 2 else 0.55, -0.45)
            play(shaker, now, 0.07 if at % 2 else 0.035, 0.6)
            if at in (0, 4):
                play(lute(root[0]), now, 0.6, 0)
            if at in (0, 3, 4):
                play(drum, now, 0.15 if at == 3 else 0.3, 0)
            if word not in "-.":
                held = next(n for n in range(1, 9) if words[at + n : at + n + 1] != ["-"])
                play(flute(word, held * HALF_BEAT / RATE), now, 0.2, 0.3)
    left = echoed(left, (0.043, 0.097, 0.171, 0.263, 0.389))
    right = echoed(right, (0.059, 0.113, 0.193, 0.293, 0.419))
    gain = 0.4 / max(abs(sample) for sample in left + right)
    return [scaled(left, gain), scaled(right, gain)]


def write(path: Path, channels: list[Sound], quality: int) -> None:
    interleaved = (sample for frame in zip(*channels, strict=True) for sample in frame)
    samples = array.array("h", (round(32767 * sample) for sample in interleaved))
    path.parent.mkdir(parents=True, exist_ok=True)
    options = [
        f"--raw-rate={RATE}",
        f"--raw-chan={len(channels)}",
        f"--raw-endianness={int(sys.byteorder == 'big')}",
        f"--quality={quality}",
    ]
    # With a fixed serial number, the same samples give the same file.
    command = ["oggenc", "--quiet", "--raw", "--serial=1", *options, "-o", str(path), "-"]
    subprocess.run(command, input=samples.tobytes(), check=True)


def main() -> None:
    if not shutil.which("oggenc"):
        sys.exit("oggenc is missing: install vorbis-tools")
    for name, (peak, sound) in effects().items():
        centred = ramped(high_pass(sound, 20), 0.0005, 0.01)
        write(ASSETS / "sounds" / f"{name}.ogg", [at_peak(centred, peak)], 5)
    write(ASSETS / "sounds/fire.ogg", [at_peak(fire(), 0.5)], 4)
    write(ASSETS / "music/courtyard.ogg", music(), 3)


if __name__ == "__main__":
    main()
