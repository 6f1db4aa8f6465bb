// Plays the host's sound frames through Web Audio. src/present/sound/frame.h has the rules.

const RAMP = 0.005; // Seconds. A change that is any quicker clicks.
const CLIP_LIFETIME = 60;

// As platform/web/voices.h has them.
const HEADER = 3;
const FIELDS = /** @type {const} */ ([
  "id",
  "sound",
  "place",
  "gain",
  "pitch",
  "pan",
  "loops",
  "fadesIn",
  "rate",
  "channels",
  "frames",
  "samples",
  "vorbis",
  "vorbisSize",
]);

/** @typedef {Record<(typeof FIELDS)[number], number>} Voice */
/** @typedef {{source: AudioBufferSourceNode, gain: GainNode, panner: StereoPannerNode, voice: Voice}} Playing */
/** @typedef {{buffer?: AudioBuffer, lastUsed: number}} Clip */

/**
 * @param {Uint8Array<ArrayBuffer>} memory
 * @param {number} address
 */
function readFrame(memory, address) {
  const [isPaused, isMuted, count] = new Float64Array(memory.buffer, address, HEADER);
  const numbers = new Float64Array(memory.buffer, address + 8 * HEADER, count * FIELDS.length);
  const voices = Array.from({ length: count }, (_, index) => {
    const entries = FIELDS.map((name, at) => [name, numbers[index * FIELDS.length + at]]);
    return /** @type {Voice} */ (Object.fromEntries(entries));
  });
  return { isPaused, isMuted, voices };
}

export class Sound {
  #context;
  #isOwn;
  /** Shut while paused or muted. */
  #gate;
  #isOpen = false;
  /** @type {Map<number, Playing>} */ #playing = new Map();
  /** @type {Map<number, Clip>} */ #clips = new Map();
  /** @type {Promise<void> | undefined} */ #closing;

  /**
   * @param {import("../shell/protocol.js").SharedAudio | undefined} shared
   * @param {AbortSignal} signal
   */
  constructor(shared, signal) {
    const context = (this.#context = shared?.context ?? new AudioContext());
    this.#isOwn = !shared;
    this.#gate = context.createGain();
    this.#gate.gain.value = 0;
    this.#gate.connect(shared?.channel ?? context.destination);
    // A browser lets a page sound only once the player has done something.
    for (const type of ["keydown", "pointerup", "focus"]) {
      addEventListener(type, () => context.state === "suspended" && context.resume(), { signal });
    }
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} memory
   * @param {number} address
   */
  play(memory, address) {
    const { isPaused, isMuted, voices } = readFrame(memory, address);
    const isOpen = !isPaused && !isMuted;
    if (isOpen !== this.#isOpen) this.#ramp(this.#gate.gain, Number((this.#isOpen = isOpen)));
    // A source cannot hold its place, so after a pause it is begun again from the frame's.
    const heard = isPaused || this.#context.state !== "running" ? [] : voices;
    for (const [id, playing] of this.#playing) {
      if (heard.some((voice) => voice.id === id)) continue;
      this.#ramp(playing.gain.gain, 0);
      playing.source.stop(this.#context.currentTime + RAMP);
      this.#playing.delete(id);
    }
    for (const voice of heard) {
      const { buffer } = this.#clipOf(memory, voice);
      const playing = this.#playing.get(voice.id);
      if (playing) this.#steer(playing, voice);
      else if (buffer && (voice.loops || voice.place < buffer.duration)) this.#begin(voice, buffer);
    }
    for (const [id, clip] of this.#clips) {
      if (clip.lastUsed < this.#context.currentTime - CLIP_LIFETIME) this.#clips.delete(id);
    }
  }

  /** A shared context is its shell's to close. */
  close() {
    for (const { source } of this.#playing.values()) source.stop();
    this.#playing.clear();
    this.#clips.clear();
    this.#gate.disconnect();
    return (this.#closing ??= this.#isOwn ? this.#context.close() : Promise.resolve());
  }

  /**
   * @param {AudioParam} parameter
   * @param {number} to
   */
  #ramp(parameter, to, from = parameter.value) {
    const now = this.#context.currentTime;
    parameter.cancelScheduledValues(now);
    parameter.setValueAtTime(from, now);
    parameter.linearRampToValueAtTime(to, now + RAMP);
  }

  /**
   * A long Ogg file has no buffer until the browser has decoded it.
   * @param {Uint8Array<ArrayBuffer>} memory
   * @param {Voice} voice
   */
  #clipOf(memory, { sound, samples, channels, frames, rate, vorbis, vorbisSize }) {
    const known = this.#clips.get(sound);
    const clip = known ?? { lastUsed: 0 };
    clip.lastUsed = this.#context.currentTime;
    if (known) return clip;
    this.#clips.set(sound, clip);
    try {
      if (samples) {
        const pcm = new Int16Array(memory.buffer, samples, frames * channels);
        clip.buffer = this.#context.createBuffer(channels, frames, rate);
        for (let channel = 0; channel < channels; channel++) {
          const floats = clip.buffer.getChannelData(channel);
          for (let at = 0; at < frames; at++) floats[at] = pcm[at * channels + channel] / 32768;
        }
      } else {
        this.#context.decodeAudioData(memory.slice(vorbis, vorbis + vorbisSize).buffer).then(
          (buffer) => (clip.buffer = buffer),
          (error) => console.warn("A sound is left out:", error),
        );
      }
    } catch (error) {
      console.warn("A sound is left out:", error);
    }
    return clip;
  }

  /**
   * @param {Voice} voice
   * @param {AudioBuffer} buffer
   */
  #begin(voice, buffer) {
    const context = this.#context;
    const source = Object.assign(context.createBufferSource(), {
      buffer,
      loop: Boolean(voice.loops),
    });
    const gain = context.createGain();
    const panner = context.createStereoPanner();
    source.playbackRate.value = voice.pitch;
    panner.pan.value = voice.pan;
    gain.gain.value = voice.gain;
    if (voice.fadesIn || voice.place > 0.1) this.#ramp(gain.gain, voice.gain, 0);
    source.connect(gain).connect(panner).connect(this.#gate);
    source.onended = () => panner.disconnect();
    source.start(0, voice.place);
    this.#playing.set(voice.id, { source, gain, panner, voice });
  }

  /**
   * @param {Playing} playing
   * @param {Voice} voice
   */
  #steer(playing, voice) {
    if (voice.gain !== playing.voice.gain) this.#ramp(playing.gain.gain, voice.gain);
    if (voice.pan !== playing.voice.pan) this.#ramp(playing.panner.pan, voice.pan);
    playing.source.playbackRate.value = voice.pitch;
    playing.voice = voice;
  }
}
