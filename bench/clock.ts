/** At the real time `realAt` the clock shows `shownAt`, and it runs `speed` times as fast. */
export interface Clock {
  readonly realAt: number;
  readonly shownAt: number;
  readonly speed: number;
}

const RealDate: DateConstructor = Date;
let clock: Clock = { realAt: 0, shownAt: 0, speed: 1 };

const now = (): number => Math.floor(clock.shownAt + (RealDate.now() - clock.realAt) * clock.speed);

// Timers are left alone, so time-outs and leases keep their real length.
globalThis.Date = new Proxy(RealDate, {
  construct: (target, words) => Reflect.construct(target, words.length > 0 ? words : [now()]),
  get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
});

/** Sets what `Date` shows in this process, and returns the setting, which another process can share. */
export function setClock({ realAt = RealDate.now(), shownAt = now(), speed = 0 }: Partial<Clock>): Clock {
  clock = { realAt, shownAt, speed };
  return clock;
}
