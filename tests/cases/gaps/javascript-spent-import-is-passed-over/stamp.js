import { pad } from "./text.js";
import moment from "moment";

export function stamp(date) {
  return pad(moment(date).format());
}

export function blank() {
  return pad("");
}
