pub fn weigh(parcel: &Parcel) -> u32 {
    parcel.grams / 1000
}

/// Rates from before the reform.
///
/// They were set by distance,
/// in bands of fifty miles,
/// and rounded up to a penny.
/// Nothing calls this now.
#[inline]
#[deprecated]
pub fn old_rate(parcel: &Parcel) -> u32 {
    parcel.miles.div_ceil(50)
}

/// The price in pence.
pub fn rate(parcel: &Parcel) -> u32 {
    weigh(parcel) * 4
}
