fn trace_heat(degrees: u32) {
    println!("heat: {degrees}");
}

pub fn preheat(oven: &mut Oven) {
    oven.close();
    oven.set(180);
    oven.wait();
}
