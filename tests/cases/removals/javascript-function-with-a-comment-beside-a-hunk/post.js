// Rates from before the reform.
// They were set by distance,
// in bands of fifty miles,
// and rounded up to a penny.
// Nothing calls this now.
function oldRate(parcel) {
  return Math.ceil(parcel.miles / 50);
}

function weigh(parcel) {
  return parcel.grams / 1000;
}

export function rate(parcel) {
  return weigh(parcel) * 4;
}
