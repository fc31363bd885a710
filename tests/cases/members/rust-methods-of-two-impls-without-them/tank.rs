impl Tank {
    pub fn level(&self) -> u32 {
        self.litres
    }

    pub fn drain(&mut self) {
        self.litres = 0;
    }
}

impl Pump {
    pub fn start(&mut self) {
        self.running = true;
    }

    pub fn rate(&self) -> u32 {
        self.speed
    }
}
