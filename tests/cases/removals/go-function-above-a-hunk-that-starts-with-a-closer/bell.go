package bell

func Ring(b *Bell) {
	b.Strike(1)
}

func ringTwice(b *Bell) {
	b.Strike(2)
}

func Mute(b *Bell) {
	b.muted = true
}
