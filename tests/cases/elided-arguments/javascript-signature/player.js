import { decode } from './codec.js';
import { clamp } from './math.js';

const FADE_MS = 300;

export class Player {
  constructor(output) {
    this.output = output;
    this.queue = [];
    this.volume = 1;
  }

  async play(track, { loop = false, offset = 0 } = {}) {
    const buffer = await decode(track.url);
    this.output.start(buffer, { loop, offset });
    this.current = track;
  }

  pause() {
    this.output.fadeOut(FADE_MS);
  }

  setVolume(value) {
    this.volume = clamp(value, 0, 1);
    this.output.gain = this.volume;
  }
}

export function onKey(player, key) {
  switch (key) {
    case 'ArrowUp':
      player.setVolume(player.volume + 0.1);
      break;
    case ' ':
      player.pause();
      break;
    default:
      return false;
  }
  return true;
}
