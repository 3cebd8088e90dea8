//! The workspace's Rust files, and places in them.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
    path::Path,
    rc::Rc,
};

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{
    parse::{ParseStream, Parser},
    spanned::Spanned,
};

/// Bytes of one file, as it is on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Place {
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub(crate) fn holds(self, other: Place) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    pub(crate) fn touches(self, other: Place) -> bool {
        self.file == other.file && self.start <= other.end && other.start <= self.end
    }

    /// The empty place at `offset` of the same file.
    pub(crate) fn at(self, offset: usize) -> Place {
        Place { start: offset, end: offset, ..self }
    }
}

pub(crate) struct File {
    /// From the workspace's root.
    pub(crate) path: String,
    pub(crate) text: String,
    pub(crate) syntax: Rc<syn::File>,
}

#[derive(Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<File>,
    /// By the name that `proc-macro2` gave each text.
    numbers: HashMap<String, usize>,
    /// Texts that are read in place of what is on disk, by their paths from the root.
    pub(crate) overlay: BTreeMap<String, String>,
}

impl Sources {
    /// The number of the file at `path`. `None` if it is no Rust, is empty or past the
    /// limits, or lies outside.
    pub(crate) fn load(&mut self, root: &Path, path: &Path) -> Option<usize> {
        let real = root.join(path).canonicalize().ok()?;
        let path = real.strip_prefix(root).ok()?.to_str()?.to_owned();
        if let Some(known) = self.named(&path) {
            return Some(known);
        }
        let text =
            self.overlay.get(&path).cloned().or_else(|| astgen_cargo::read_source(&real).ok())?;
        self.add(path, text)
    }

    /// Adds a Rust file that need not be on disk. `None` if it does not parse or is empty.
    pub(crate) fn add(&mut self, path: String, text: String) -> Option<usize> {
        // What the lexer does not take is blanked, so that offsets stay those of the file.
        let blanked =
            text.strip_prefix('\u{feff}').map_or(text.clone(), |rest| format!("   {rest}"));
        let blanked =
            if blanked.starts_with("#!/") { blanked.replacen("#!", "//", 1) } else { blanked };
        let tokens: TokenStream = blanked.parse().ok()?;
        let name = tokens.clone().into_iter().next()?.span().file();
        self.files.push(File {
            path,
            text,
            syntax: Rc::new(
                syn::parse2(tokens.clone()).or_else(|_| items_that_parse.parse2(tokens)).ok()?,
            ),
        });
        self.numbers.insert(name, self.files.len() - 1);
        Some(self.files.len() - 1)
    }

    /// Adds a file that is no Rust, such as one with the expected output of a test, and gives all of it.
    pub(crate) fn add_data(&mut self, path: String, text: String) -> Place {
        let place = Place { file: self.files.len(), start: 0, end: text.len() };
        self.files.push(File { path, text, syntax: Rc::new(syn::parse_quote!()) });
        place
    }

    /// Whether the file at `place` is one that [`add_data`](Sources::add_data) added.
    pub(crate) fn is_data(&self, place: Place) -> bool {
        !self.numbers.values().any(|&it| it == place.file)
    }

    pub(crate) fn named(&self, path: &str) -> Option<usize> {
        self.files.iter().position(|it| it.path == path)
    }

    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        let Range { start, end } = span.byte_range();
        Some(Place { file: *self.numbers.get(&span.file())?, start, end })
    }

    pub(crate) fn place_of(&self, node: &impl Spanned) -> Option<Place> {
        self.place(node.span())
    }

    /// The place of `node` in a macro's body, which was parsed without its `$` signs.
    pub(crate) fn written(&self, node: &impl Spanned) -> Option<Place> {
        let place = self.place_of(node)?;
        let start = self.files[place.file].text[..place.start].trim_end_matches('$').len();
        Some(Place { start, ..place })
    }

    pub(crate) fn text(&self, place: Place) -> &str {
        self.files[place.file].text.get(place.range()).unwrap_or_default()
    }

    /// `place` without the blanks at its ends.
    pub(crate) fn trimmed(&self, place: Place) -> Place {
        let text = self.text(place);
        let start = place.end - text.trim_start().len();
        Place { start, end: start + text.trim().len(), ..place }
    }

    pub(crate) fn line(&self, place: Place) -> usize {
        self.files[place.file].text[..place.start].matches('\n').count() + 1
    }

    /// `path:line`.
    pub(crate) fn name(&self, place: Place) -> String {
        format!("{}:{}", self.files[place.file].path, self.line(place))
    }

    /// A line end as the file has them, and the indentation of the line that `place` starts on.
    pub(crate) fn line_break(&self, place: Place) -> String {
        let text = &self.files[place.file].text;
        let line = text[..place.start].rsplit('\n').next().unwrap_or_default();
        let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        format!("{}{indentation}", if text.contains("\r\n") { "\r\n" } else { "\n" })
    }
}

/// A file less the items that `syn` does not know, such as those of the 2015 edition with unnamed parameters.
fn items_that_parse(input: ParseStream<'_>) -> syn::Result<syn::File> {
    let mut file =
        syn::File { attrs: input.call(syn::Attribute::parse_inner)?, ..syn::parse_quote!() };
    let is_end = |tree: &TokenTree| match tree {
        TokenTree::Group(it) => it.delimiter() == Delimiter::Brace,
        other => other.to_string() == ";",
    };
    while !input.is_empty() {
        match input.fork().parse::<syn::Item>() {
            Ok(_) => file.items.push(input.parse()?),
            Err(_) => while !input.is_empty() && !is_end(&input.parse()?) {},
        }
    }
    Ok(file)
}

/// The value of `literal`. rustc reads a file's CR LF as LF, which `syn` does not in a raw string.
pub(crate) fn text_of(literal: &syn::LitStr) -> String {
    let is_raw = literal.token().to_string().starts_with('r');
    if is_raw { literal.value().replace("\r\n", "\n") } else { literal.value() }
}

/// Like [`text_of`]. A raw string can have a CR only at a line's end.
pub(crate) fn bytes_of(literal: &syn::LitByteStr) -> Vec<u8> {
    let is_raw = literal.token().to_string().starts_with("br");
    literal.value().into_iter().filter(|&byte| !is_raw || byte != b'\r').collect()
}
