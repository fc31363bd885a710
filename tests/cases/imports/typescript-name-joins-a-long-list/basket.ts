import {
  addItem,
  clearBasket,
  removeItem,
} from "./store";
import { formatPrice } from "./money";
import { track } from "./analytics";

export function label(item: Item): string {
  track("label");
  return `${item.name}: ${formatPrice(item.price)}`;
}

export const actions = { addItem, clearBasket, removeItem };
