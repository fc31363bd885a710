export interface CacheOptions {
  maxEntries: number;
  ttlMs: number;
}

export class Cache<T> {
  private entries = new Map<string, { value: T; expires: number }>();

  constructor(private options: CacheOptions) {}

  /** Gets a value. */
  get(key: string): T | undefined {
    const entry = this.entries.get(key);
    return entry && entry.expires > Date.now() ? entry.value : undefined;
  }

  put(key: string, value: T): void {
    const expires = Date.now() + this.options.ttlMs;
    this.entries.set(key, { value, expires });
  }

  clear(): void {
    this.entries.clear();
  }
}

export function keyOf(id: number): string;
export function keyOf(id: string): string;
export function keyOf(id: unknown): string {
  return `item:${String(id)}`;
}
