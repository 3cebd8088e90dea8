//! A differential test of two parsers, by a grammar. It needs neither rust-analyzer nor rustc.
//!
//! ```sh
//! alias two='cargo run -q -p astgen-examples --no-default-features --bin two_parsers --'
//! two run accept reject --grammar examples/address.abnf --engine std --engine hasty --same-output
//! ```

use std::{net::Ipv4Addr, process::ExitCode};

use astgen::grammar::Parser;

/// It allows a `+` and leading zeros, takes 255 for too large, and swaps the middle numbers.
fn hasty(text: &str) -> Result<Ipv4Addr, String> {
    let numbers: Result<Vec<u8>, _> = text.split('.').map(str::parse).collect();
    match numbers.map_err(|error| error.to_string())?[..] {
        [a, b, c, d] if [a, b, c, d].iter().all(|&it| it < u8::MAX) => {
            Ok(Ipv4Addr::new(a, c, b, d))
        }
        _ => Err("no address".to_owned()),
    }
}

fn main() -> ExitCode {
    let registry = astgen::registry()
        .with_engine("std", "the standard library's parser of IPv4 addresses", |_| {
            Ok(Parser::new("std", str::parse::<Ipv4Addr>))
        })
        .with_engine("hasty", "one that was written in a hurry", |_| Ok(Parser::new("0.1", hasty)));
    astgen::main(registry)
}
