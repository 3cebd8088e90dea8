//! Converts between offsets in bytes and the protocol's lines and characters.

use serde::Deserialize;

/// Wider than the protocol's position, since a server may write any huge number for "the end".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(super) struct Position {
    line: usize,
    character: usize,
}

impl From<Position> for gen_lsp_types::Position {
    fn from(position: Position) -> Self {
        let narrow = |number: usize| number.try_into().unwrap_or(u32::MAX);
        Self { line: narrow(position.line), character: narrow(position.character) }
    }
}

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug)]
pub(super) enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    fn units(self, c: char) -> usize {
        match self {
            Encoding::Utf8 => c.len_utf8(),
            Encoding::Utf16 => c.len_utf16(),
        }
    }

    pub(super) fn position(self, text: &str, offset: usize) -> Position {
        let (line, start) = line_starts(text)
            .take_while(|&start| start <= offset)
            .enumerate()
            .last()
            .unwrap_or_default();
        let before = text.get(start..offset).unwrap_or_default();
        Position { line, character: before.chars().map(|c| self.units(c)).sum() }
    }

    /// `None` inside a character. As the protocol has it, a position past the end of a line or of
    /// the text is that end.
    pub(super) fn offset(self, text: &str, position: Position) -> Option<usize> {
        let mut offset = line_starts(text).nth(position.line).unwrap_or(text.len());
        let mut left = position.character;
        for c in text[offset..].chars().take_while(|c| !matches!(c, '\n' | '\r')) {
            if left == 0 {
                break;
            }
            (offset, left) = (offset + c.len_utf8(), left.checked_sub(self.units(c))?);
        }
        Some(offset)
    }
}

/// A line ends with `\n`, `\r\n` or `\r`.
fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}

#[cfg(test)]
mod tests {
    use super::{Encoding::*, Position};

    #[test]
    fn positions_count_units_and_every_kind_of_line_end() {
        let text = "a\r\nb\rö🦀x\n";
        let x = text.find('x').unwrap();
        for (encoding, character) in [(Utf8, 6), (Utf16, 3)] {
            let position = Position { line: 2, character };
            assert_eq!(encoding.position(text, x), position);
            assert_eq!(encoding.offset(text, position), Some(x));
            assert_eq!(encoding.offset(text, Position { line: 2, character: character - 1 }), None);
            assert_eq!(encoding.offset(text, Position { line: 0, character: 9 }), Some(1));
            assert_eq!(encoding.offset(text, Position { line: 9, character: 0 }), Some(text.len()));
        }
    }
}
