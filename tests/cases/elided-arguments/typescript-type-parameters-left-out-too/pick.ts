export function pick<T, K extends keyof T>(item: T, key: K): T[K] {
  check(item);
  return item[key];
}
