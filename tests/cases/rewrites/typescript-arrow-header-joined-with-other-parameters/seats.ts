import { Hall, Seat } from "./hall";

export const reserve = async (
  hall: Hall,
  row: number,
  count: number,
  holdMinutes: number,
): Promise<Seat[]> => {
  const seats = await hall.free();
  await hall.hold(seats);
  return seats;
};
