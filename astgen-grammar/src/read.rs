//! Reads the text of a grammar. Each format has a file of its own, and all give [`Definitions`].

mod abnf;
mod antlr;
mod bnf;
mod cursor;
mod pest;
mod ungrammar;
mod w3c;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    definition::{Definitions, Expr, Tokenising},
    error::{Error, Place},
};

/// Of one file.
const MOST_BYTES: usize = 1 << 20;

/// The notation of a grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// ANTLR 4.
    Antlr,
    /// RFC 5234 and RFC 7405.
    Abnf,
    /// The EBNF of the W3C's specifications.
    W3c,
    /// pest.
    Pest,
    /// Ungrammar.
    Ungrammar,
    /// What [`Grammar`](astgen_core::Grammar) reads.
    Bnf,
}

impl Format {
    /// The format that the extension of `path` names. `.bnf` and `.ebnf` give [`Format::Bnf`], although
    /// the text of such a file may show that it is the W3C's.
    pub fn of_path(path: &Path) -> Option<Format> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "g4" => Format::Antlr,
            "abnf" => Format::Abnf,
            "pest" => Format::Pest,
            "ungram" | "ungrammar" => Format::Ungrammar,
            "bnf" | "ebnf" => Format::Bnf,
            _ => return None,
        })
    }

    /// The format of the file at `path`, which holds `text`.
    ///
    /// BNF puts spaces between tokens. So a file that reads both ways is the W3C's if it has code
    /// points, or says itself where white space goes.
    pub fn of_file(path: &Path, text: &str) -> Option<Format> {
        let by_name = Format::of_path(path)?;
        if by_name != Format::Bnf || text.len() > MOST_BYTES || !text.contains("::=") {
            return Some(by_name);
        }
        let (text, place) = (with_plain_lines(text), Place::default());
        let is_w3c = match (bnf::read(&text, &place), w3c::read(&text, &place)) {
            (Ok(_), Ok(w3c)) => {
                let mut parts = w3c.rules.iter().flat_map(|it| it.body.all());
                matches!(w3c.tokenising, Tokenising::None)
                    && (text.contains("#x")
                        || w3c::spells_out_space(&w3c.rules)
                        || parts.any(|it| *it == Expr::text(" ")))
            }
            (Ok(_), Err(_)) => false,
            // Without such notation, what BNF has to say of it fits best.
            (Err(_), _) => has_w3c_notation(&text),
        };
        Some(if is_w3c { Format::W3c } else { Format::Bnf })
    }
}

fn has_w3c_notation(text: &str) -> bool {
    let is_numbered = |line: &str| line.trim_start().starts_with('[') && line.contains("::=");
    ["#x", " - ", "<?TOKENS?>", "@terminals", "/* ws:"].iter().any(|it| text.contains(it))
        || text.lines().any(is_numbered)
}

fn with_plain_lines(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Gives the text of a file, or says why it cannot.
pub(crate) type ReadFile<'r> = &'r mut dyn FnMut(&Path) -> Result<String, String>;

/// Reads the other files of a grammar.
struct Loader<'r>(ReadFile<'r>);

impl Loader<'_> {
    /// The text and the place of the file called `name` in the folder of `file`.
    fn beside(&mut self, file: &Place, name: &str) -> Result<(String, Place), String> {
        if name.contains(['/', '\\']) {
            return Err("that is no name of a grammar".to_owned());
        }
        let path = Path::new(&*file.file).with_file_name(name);
        let place = place_of(&path);
        let text = within_limit(&(self.0)(&path)?, &place).map_err(|it| it.to_string())?;
        Ok((text, place))
    }
}

pub(crate) fn place_of(path: &Path) -> Place {
    Place { file: path.to_string_lossy().into(), line: 0 }
}

fn within_limit(text: &str, file: &Place) -> Result<String, Error> {
    let too_large = || file.error("a grammar may have at most 1 MiB");
    (text.len() <= MOST_BYTES).then(|| with_plain_lines(text)).ok_or_else(too_large)
}

pub(crate) fn read(
    text: &str,
    format: Format,
    file: &Place,
    read_file: ReadFile<'_>,
) -> Result<Definitions, Error> {
    let text = within_limit(text, file)?;
    match format {
        Format::Antlr => antlr::read(&text, file, &mut Loader(read_file)),
        Format::Abnf => abnf::read(&text, file),
        Format::W3c => w3c::read(&text, file),
        Format::Pest => pest::read(&text, file),
        Format::Ungrammar => ungrammar::read(&text, file),
        Format::Bnf => bnf::read(&text, file),
    }
}
