struct Span { start: u32, end: u32 }

fn make(start: u32, end: u32, quoted: bool) -> Token {
    Token {
        start,
        end,
        text: String::new(),
    }
}
