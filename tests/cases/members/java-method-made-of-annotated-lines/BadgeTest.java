class BadgeTest {
    @Test
    void shines() {
        check(badge.shine());
    }
}
