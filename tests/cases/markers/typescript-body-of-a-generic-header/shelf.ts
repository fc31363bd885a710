export class Shelf<T> {
  items: T[] = [];

  put(item: T) {
    this.items.push(item);
  }
}

export const LIMIT = 10;
