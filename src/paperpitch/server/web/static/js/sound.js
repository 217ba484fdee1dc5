/** Sounds, made on the spot. One switch mutes them on every page. */

/**
 * @typedef {object} Note
 * @property {number} frequency In hertz: a tone's pitch, or the middle of a noise.
 * @property {number} seconds
 * @property {number} [to] The frequency at its end.
 * @property {number} [volume] From 0 to 1.
 * @property {number} [delay] In seconds.
 */

/** @type {AudioContext | undefined} */
let context;

function wake() {
  if (isMuted()) return;
  context ??= new AudioContext();
  context.resume();
}

// Browsers let a page make sound only once it has been touched. Some count a touch on the page
// that led to it, so that a rematch or a quick game need not begin in silence.
// Making the context takes a frame or two, so that is done at the press, and holds up no move.
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake);
if (document.referrer.startsWith(`${location.origin}/`)) wake();

export function isMuted() {
  return localStorage.getItem("muted") === "true";
}

/** @param {boolean} muted */
export function setMuted(muted) {
  localStorage.setItem("muted", String(muted));
  wake();
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {AudioParam} pitch
 * @param {Note} note
 */
function strike(source, output, pitch, { frequency, seconds, to, volume = 0.2, delay = 0 }) {
  const audio = source.context;
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  pitch.setValueAtTime(frequency, start);
  pitch.exponentialRampToValueAtTime(to ?? frequency, start + seconds);
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

/**
 * A knock or a chime.
 * @param {Note & {shape?: OscillatorType}} note
 */
export function tone(note) {
  if (context?.state !== "running" || isMuted()) return;
  const oscillator = new OscillatorNode(context, { type: note.shape ?? "sine" });
  strike(oscillator, oscillator, oscillator.frequency, note);
}

/**
 * A rustle or a scratch.
 * @param {Note} note
 */
export function noise(note) {
  if (context?.state !== "running" || isMuted()) return;
  const { sampleRate } = context;
  const buffer = context.createBuffer(1, Math.ceil(note.seconds * sampleRate), sampleRate);
  const samples = Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass" });
  source.connect(filter);
  strike(source, filter, filter.frequency, note);
}

/** @param {number[]} frequencies */
export function jingle(frequencies) {
  frequencies.forEach((frequency, index) => {
    tone({ frequency, seconds: 0.35, delay: 0.11 * index, shape: "triangle", volume: 0.16 });
  });
}

/** A ballpoint's stroke. */
export function pen() {
  noise({ frequency: 2600, to: 4200, seconds: 0.13, volume: 0.14 });
}

/** For a goal that does not end the game; the page sounds the end itself. */
export function cheer() {
  jingle([523, 659, 784]);
}
