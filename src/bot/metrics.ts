import { Counter, Gauge, Histogram, Registry } from "prom-client";

const SECONDS: number[] = [0.25, 0.5, 1, 1.5, 2, 3, 5, 10, 30, 60, 300, 1200, 3600];

/** What this process has done, for Prometheus. docs/monitoring.md must list the same. */
export class Metrics {
  readonly registry: Registry = new Registry();
  readonly posts: Counter = this.counter("posts", "Posts and answers that went out", ["platform", "kind"]);
  readonly deliveries: Counter = this.counter("deliveries", "Deliveries by how they ended", ["platform", "status"]);
  readonly failures: Counter = this.counter("failures", "Failed calls, retried or not", ["platform", "kind"]);
  readonly misses: Counter = this.counter("misses", "What may have gone unanswered", ["platform", "reason"]);
  readonly jobs: Counter = this.counter("jobs", "Requests that this worker has answered", []);
  readonly poemSeconds: Histogram = this.histogram("poem", "From joining the queue to a finished poem", ["lane"]);
  readonly deliverySeconds: Histogram = this.histogram("delivery", "From taking a request to its last post", [
    "platform",
    "kind",
  ]);

  /** Read at each scrape: one number, or one for each value of the label. */
  gauge(name: string, help: string, read: () => Promise<number | Record<string, number>>, label?: string): void {
    this.registry.removeSingleMetric(`sonneteer_${name}`);
    new Gauge({
      ...this.named(name, help, label ? [label] : []),
      async collect(): Promise<void> {
        // The other figures matter most just when the store is away.
        const values = await read().catch(() => Number.NaN);
        this.reset();
        if (typeof values === "object") for (const key in values) this.labels(key).set(values[key]);
        else if (!label) this.set(values);
      },
    });
  }

  private counter(name: string, help: string, labels: string[]): Counter {
    return new Counter(this.named(`${name}_total`, help, labels));
  }

  private histogram(name: string, help: string, labels: string[]): Histogram {
    return new Histogram({ ...this.named(`${name}_seconds`, help, labels), buckets: SECONDS });
  }

  private named(
    name: string,
    help: string,
    labelNames: string[],
  ): { name: string; help: string; labelNames: string[]; registers: Registry[] } {
    return { name: `sonneteer_${name}`, help, labelNames, registers: [this.registry] };
  }
}
