"""The small synthesiser of make_sounds.py. A sound is a list of samples from -1 to 1."""

import math
import random
from collections.abc import Callable, Sequence

Sound = list[float]

RATE = 44100


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def hertz(note: str) -> float:
    """Of a note such as "A4" or "F#5"."""
    step = "C D EF G A B".index(note[0]) + note.count("#")
    return 440 * math.pow(2, (step - 9) / 12 + int(note[-1]) - 4)


def oscillator(seconds: float, frequency: Callable[[float], float]) -> Sound:
    """A sine whose frequency is a function of time."""
    phase = 0.0
    sound = []
    for frame in range(frames(seconds)):
        sound.append(math.sin(phase))
        phase += math.tau * frequency(frame / RATE) / RATE
    return sound


def sweep(seconds: float, start: float, end: float, time: float) -> Sound:
    """A sine that covers two thirds of the way from one frequency to the other in `time`."""
    return oscillator(seconds, lambda t: end + (start - end) * math.exp(-t / time))


def noise(seconds: float, seed: int) -> Sound:
    source = random.Random(seed)
    return [source.random() * 2 - 1 for _ in range(frames(seconds))]


def low_pass(sound: Sound, cutoff: float) -> Sound:
    share = 1 - math.exp(-math.tau * cutoff / RATE)
    first = second = 0.0
    result = []
    for sample in sound:
        first += share * (sample - first)
        second += share * (first - second)
        result.append(second)
    return result


def high_pass(sound: Sound, cutoff: float) -> Sound:
    return [whole - low for whole, low in zip(sound, low_pass(sound, cutoff), strict=True)]


def band(seconds: float, low: float, high: float, seed: int) -> Sound:
    """Noise between two frequencies, at full level."""
    return at_peak(high_pass(low_pass(noise(seconds, seed), high), low), 1)


def scaled(sound: Sound, gain: float) -> Sound:
    return [sample * gain for sample in sound]


def at_peak(sound: Sound, peak: float) -> Sound:
    return scaled(sound, peak / max(abs(sample) for sample in sound))


def ramped(sound: Sound, attack: float, release: float) -> Sound:
    """Rises from silence and falls back to it, so that neither end clicks."""
    result = list(sound)
    for count, place in ((frames(attack), 1), (frames(release), -1)):
        for frame in range(min(count, len(sound))):
            index = frame if place > 0 else -1 - frame
            result[index] *= 0.5 - 0.5 * math.cos(math.pi * frame / count)
    return result


def decaying(sound: Sound, time: float, attack: float = 0.002) -> Sound:
    """Falls to about a third in each `time`."""
    fading = [sample * math.exp(-frame / RATE / time) for frame, sample in enumerate(sound)]
    return ramped(fading, attack, len(sound) / RATE / 4)


def add(into: Sound, sound: Sound, start: int, gain: float) -> None:
    """What runs past the end goes on at the beginning, as a loop needs."""
    start %= len(into)
    fits = min(len(sound), len(into) - start)
    there = into[start : start + fits]
    into[start : start + fits] = [a + b * gain for a, b in zip(there, sound, strict=False)]
    if fits < len(sound):
        add(into, sound[fits:], 0, gain)


def mix(*parts: tuple[float, float, Sound]) -> Sound:
    """Each part is its start in seconds, its gain, and its sound."""
    result = [0.0] * max(frames(start) + len(sound) for start, _, sound in parts)
    for start, gain, sound in parts:
        add(result, sound, frames(start), gain)
    return result


def struck(frequency: float, seconds: float, modes: Sequence[tuple[float, float, float]]) -> Sound:
    """Something that rings. Each mode is a multiple of the frequency, a gain and a decay time."""
    result = [0.0] * frames(seconds)
    for multiple, gain, time in modes:
        step = math.tau * frequency * multiple / RATE
        if step < math.pi * 0.8:
            sine = [math.sin(step * frame) for frame in range(len(result))]
            add(result, decaying(sine, time), 0, gain)
    return result


def blown(frequency: float, seconds: float, harmonics: Sequence[float]) -> Sound:
    """A held note, with a vibrato that sets in slowly."""

    def waver(time: float) -> float:
        return 1 + 0.004 * min(time / 0.4, 1) * math.sin(math.tau * 5.2 * time)

    result = [0.0] * frames(seconds)
    for number, gain in enumerate(harmonics, 1):
        pitch = frequency * number

        def wavering(time: float, pitch: float = pitch) -> float:
            return pitch * waver(time)

        add(result, oscillator(seconds, wavering), 0, gain)
    return ramped(result, 0.035, min(0.12, seconds / 2))


def echoed(loop: Sound, delays: Sequence[float]) -> Sound:
    """A loop with dull, ever fainter echoes, as between stone walls."""
    dull = low_pass(loop[-RATE:] + loop, 2500)[RATE:]
    result = list(loop)
    for number, delay in enumerate(delays):
        add(result, dull, frames(delay), 0.2 * (-0.75) ** number)
    return result
