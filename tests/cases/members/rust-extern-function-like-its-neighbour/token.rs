use std::fmt;

pub enum Token {
    Number(f64),
    Plus,
    Minus,
}

impl Token {
    /// Parses one character.
    pub fn from_char(c: char) -> Option<Token> {
        match c {
            '+' => Some(Token::Plus),
            '-' => Some(Token::Minus),
            _ => None,
        }
    }

    pub fn is_operator(&self) -> bool {
        !matches!(self, Token::Number(_))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token")
    }
}

#[no_mangle]
pub extern "C" fn token_size() -> usize {
    std::mem::size_of::<Token>()
}
