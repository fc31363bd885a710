class Box<T> { item: T }
let count = 1;
