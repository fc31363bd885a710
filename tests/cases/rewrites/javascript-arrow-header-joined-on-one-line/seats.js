import { Hall } from "./hall.js";

export const reserve = async (
  hall,
  row,
  count
) => {
  const seats = await hall.free(row, count);
  await hall.hold(seats);
  return seats;
};
