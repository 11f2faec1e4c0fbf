/* exported Speaker */
// Plays the mixer, a little ahead of time and in short pieces. The other way needs a second script file.

const LEAD_SECONDS = 0.07;
const TOP_UP_MS = 20;
/** Music fades out after so long with nothing happening, so that a game that is left alone costs nothing. */
const MUSIC_RESTS_MS = 30_000;
const FADE_MS = 2000;

class Speaker {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** @type {{ context: AudioContext, volume: GainNode } | undefined} */
    this.device = undefined;
    /** The first sample that is not yet queued. */
    this.queued = 0;
    this.timer = 0;
    this.lastActive = 0;
  }

  /** Called after each input, since only then may a page start to sound. */
  wake() {
    this.lastActive = performance.now();
    if (this.game.is_silent() || document.hidden || navigator.userActivation?.hasBeenActive === false) return;
    if (this.device === undefined) {
      const context = new AudioContext({ latencyHint: "interactive" });
      this.device = { context, volume: new GainNode(context) };
      this.device.volume.connect(context.destination);
    }
    if (this.timer === 0 || this.device.context.state !== "running") {
      void this.device.context.resume().catch(() => {});
      this.timer ||= setInterval(() => this.topUp(), TOP_UP_MS);
    }
    this.topUp();
  }

  sleep() {
    clearInterval(this.timer);
    this.timer = 0;
    void this.device?.context.suspend();
  }

  topUp() {
    if (this.device === undefined) return;
    const { context, volume } = this.device;
    const rate = context.sampleRate;
    const now = Math.ceil(context.currentTime * rate);
    if (this.game.is_running()) this.lastActive = performance.now();
    const idle = performance.now() - this.lastActive;
    const loudness = Math.min(1, (MUSIC_RESTS_MS - idle) / FADE_MS);
    if (loudness <= 0) return this.sleep();
    if (this.game.is_silent()) {
      // Starting again takes a moment, so it waits for the next sound a while.
      if (idle > FADE_MS && !this.game.is_running() && now > this.queued) this.sleep();
      return;
    }
    volume.gain.value = loudness;
    const start = Math.max(this.queued, now + Math.ceil(context.baseLatency * rate));
    const length = now + Math.ceil((LEAD_SECONDS + context.baseLatency) * rate) - start;
    if (length < rate / 100) return;
    const lead = LEAD_SECONDS - TOP_UP_MS / 1000 + (context.outputLatency || 0);
    const samples = this.game.sound(length, rate, lead * 1000);
    const buffer = new AudioBuffer({ length, sampleRate: rate, numberOfChannels: 2 });
    [0, 1].forEach((side) => buffer.getChannelData(side).set(samples.subarray(side * length, (side + 1) * length)));
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(volume);
    source.start(start / rate);
    this.queued = start + length;
  }
}
