"""Writes tones.ogg, the streamed sound of these tests. It needs oggenc, from vorbis-tools.

The sound is two seconds at 48 kHz, at half of full scale. The left channel is 440 Hz throughout.
The right one is 300 Hz for a second and then 600 Hz, so that a listener can tell where it is.
"""

import math
import struct
import subprocess
from pathlib import Path

RATE = 48000


def sample(frequency: float, frame: int) -> int:
    return round(16384 * math.sin(2 * math.pi * frequency * frame / RATE))


def main() -> None:
    frames = b"".join(
        struct.pack("<hh", sample(440, frame), sample(300 if frame < RATE else 600, frame))
        for frame in range(2 * RATE)
    )
    output = Path(__file__).with_name("tones.ogg")
    options = ["--quiet", "--raw", f"--raw-rate={RATE}", "--quality=8", "--serial=1"]
    subprocess.run(["oggenc", *options, "-o", str(output), "-"], input=frames, check=True)


if __name__ == "__main__":
    main()
