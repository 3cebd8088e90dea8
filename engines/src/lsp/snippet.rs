//! The text that a snippet leaves when the user accepts it as it is.

use std::{iter::Peekable, str::Chars};

pub(super) fn plain_text(snippet: &str) -> String {
    let mut text = String::new();
    append(&mut snippet.chars().peekable(), &mut text, 0);
    text
}

/// Reads to the end, or within `depth` placeholders to the brace that closes the innermost.
fn append(rest: &mut Peekable<Chars<'_>>, text: &mut String, depth: usize) {
    const MAX_DEPTH: usize = 32;
    let skip_number =
        |rest: &mut Peekable<Chars<'_>>| while rest.next_if(char::is_ascii_digit).is_some() {};
    while let Some(c) = rest.next() {
        let mut ahead = rest.clone();
        match (c, ahead.next(), ahead.next()) {
            ('\\', Some('\\' | '$' | '}'), _) => text.extend(rest.next()),
            ('}', ..) if depth > 0 => return,
            ('$', Some('0'..='9'), _) => skip_number(rest),
            ('$', Some('{'), Some('0'..='9')) if depth < MAX_DEPTH => {
                rest.next();
                skip_number(rest);
                match rest.next() {
                    Some(':') => append(rest, text, depth + 1),
                    Some('|') => {
                        let choices: String = rest.take_while(|&c| c != '}').collect();
                        text.extend(choices.split([',', '|']).next());
                    }
                    _ => {}
                }
            }
            _ => text.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tab_stops_go_and_placeholders_stay() {
        for (snippet, text) in [
            ("fn $0f() { ${1:todo!()} }", "fn f() { todo!() }"),
            ("${1:a ${2:b\\}}}${3}${4|x,y|}", "a b}x"),
            ("\\$a $b \"\\\\n\" '\\t'", "$a $b \"\\n\" '\\t'"),
        ] {
            assert_eq!(super::plain_text(snippet), text);
        }
    }
}
