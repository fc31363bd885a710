class Dock:
    def load(self, crate, deck,
             fragile=False, cold=False):
        self.check(crate)
        deck.append(crate)
        return deck
