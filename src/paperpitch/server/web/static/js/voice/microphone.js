/** The microphone, and why it cannot be had. */

import { Refusal, unloadable } from "../api.js";
import { gettext } from "../i18n.js";

const HIGHEST_HERTZ = 7000;

/** Why this page cannot take part in a call, if it cannot. */
export function obstacle() {
  if (!isSecureContext) {
    return gettext(
      "Browsers give the microphone only to pages on HTTPS, and this one is not. The host can start the server with --share to get such an address.",
    );
  }
  return navigator.mediaDevices ? null : gettext("This browser cannot use a microphone.");
}

/** @param {unknown} error */
function explained(error) {
  switch (error instanceof Error && error.name) {
    case "NotAllowedError":
      return gettext(
        "The microphone was refused. Allow it in your browser's settings for this site, then try again.",
      );
    case "NotFoundError":
      return gettext("No microphone was found. Plug one in, then try again.");
    case "NotSupportedError":
      return gettext("This browser cannot use a microphone.");
    default:
      return gettext("The microphone cannot be opened. Another program may be using it.");
  }
}

/**
 * Keeps sound within what the relay's sample rate can carry.
 * @param {AudioContext} audio
 */
export function lowPass(audio) {
  const frequency = Math.min(HIGHEST_HERTZ, 0.45 * audio.sampleRate);
  return new BiquadFilterNode(audio, { type: "lowpass", frequency, Q: -3 });
}

export class Microphone {
  #source;
  #tap;

  static async open() {
    let stream;
    try {
      const audio = { echoCancellation: true, noiseSuppression: true, autoGainControl: true };
      stream = await navigator.mediaDevices.getUserMedia({ audio });
    } catch (error) {
      throw new Refusal(explained(error));
    }
    const context = new AudioContext();
    try {
      await context.audioWorklet.addModule(import.meta.resolve("./tap.js"));
    } catch {
      release(stream, context);
      unloadable();
    }
    return new Microphone(stream, context);
  }

  /**
   * @param {MediaStream} stream
   * @param {AudioContext} audio
   */
  constructor(stream, audio) {
    this.stream = stream;
    this.audio = audio;
    // Firefox would collect a source that nothing refers to.
    this.input = new MediaStreamAudioSourceNode(audio, { mediaStream: stream });
    this.#source = this.input.connect(lowPass(audio)).connect(lowPass(audio));
    this.#tap = new AudioWorkletNode(audio, "tap", {
      numberOfOutputs: 0,
      channelCount: 1,
      channelCountMode: "explicit",
    });
  }

  /** It is muted at the source, so that no path can carry what is said. */
  get muted() {
    return !this.stream.getAudioTracks()[0].enabled;
  }

  set muted(muted) {
    this.stream.getAudioTracks()[0].enabled = !muted;
  }

  /** It has been unplugged, or the permission has been taken back. */
  get lost() {
    return !this.stream.active;
  }

  /**
   * @param {(samples: Float32Array<ArrayBuffer>) => void} listener
   * @returns {() => void} Stops it.
   */
  tap(listener) {
    this.#tap.port.onmessage = ({ data }) => listener(data);
    this.#source.connect(this.#tap);
    return () => {
      this.#source.disconnect(this.#tap);
      this.#tap.port.onmessage = null;
    };
  }

  close() {
    release(this.stream, this.audio);
  }
}

/**
 * @param {MediaStream} stream
 * @param {AudioContext} audio
 */
function release(stream, audio) {
  for (const track of stream.getTracks()) track.stop();
  audio.close();
}
