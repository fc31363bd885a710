package shelf

func same(a, b *Shelf) error {
	a.sort()
	if len(a.jars) != len(b.jars) {
		return fmt.Errorf("shelves differ in size: %d, %d", len(a.jars), len(b.jars))
	}
	return compare(a, b)
}
